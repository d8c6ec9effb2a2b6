import re

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from engine.errors import InputError
from engine.evidence.benchmark import benchmark
from engine.presenting.display import headline_text
from engine.presenting.standings import standings
from engine.progress import Cancelled, unwatched
from engine.statistics import resampling
from engine.statistics.aggregates import Aggregate, Scores, probability_of_improvement
from tests.support import benchmarked, frozen

IQM, MEAN, MEDIAN, GAP = Aggregate
_SPREAD = np.arange(2 * 6 * 7).reshape(2, 6, 7) * 37 % 101 / 100 * 0.6
A, B = (_SPREAD + np.arange(7) / 10 + np.array([0.1, 0])[:, None, None]).round(1).transpose(0, 2, 1)
"""Seven tasks of six seeds, with many ties. The figures said to be rliable's are from its version 1.2.0."""


def suite_of(metric, values, **more):
    evidence = benchmarked(metric, values, **more).evidence
    return benchmark(evidence, evidence.design.headline)


def scores(*tasks):
    return Scores([np.array(values, dtype=float) for values in tasks])


@pytest.mark.parametrize(
    ("statistic", "value", "interval"),
    [
        (IQM, 0.7, (0.6364, 0.7636)),
        (MEAN, 0.6952380952, (0.6429, 0.7476)),
        (MEDIAN, 0.7166666667, (0.6167, 0.8)),
        (GAP, 0.3214285714, (0.2738, 0.369)),
    ],
)
def test_aggregates_agree_with_rliable(statistic, value, interval):
    found = scores(*A).aggregate(statistic)
    assert found.value == approx(value)
    assert found.interval == approx(interval, abs=0.017 if statistic is MEDIAN else 0.005)  # one step of each


def test_comparisons_and_profiles_agree_with_rliable():
    suite = suite_of("normalised_score", {"a": A, "b": B})
    chance, gap = suite.improvement("a", "b"), suite.difference("a", "b", IQM)
    assert (chance.value, gap.value) == approx((0.628968254, 0.0954545455))
    assert (*chance.interval, *gap.interval) == approx((0.504, 0.7421, 0.0045, 0.1909), abs=0.01)
    assert suite.profile("a", np.array([0.3, 0.7, 1.0])) == approx([0.88095238, 0.45238095, 0.0952381])


@pytest.mark.parametrize(("tasks", "seeds"), [(2, 1), (3, 1), (2, 2), (3, 5), (9, 7), (4, 300), (2, 11_000)])
def test_each_resample_is_what_scipy_makes_of_it(tasks, seeds):
    own = scores(*np.random.default_rng(0).lognormal(size=(tasks, seeds)).round(2) - 0.5)
    rival = scores(*np.random.default_rng(1).lognormal(size=(tasks, seeds + 1)).round(2) - 0.5)

    def plainly(runs):
        means = runs.mean(axis=1)
        return [stats.trim_mean(runs, 0.25, axis=None), means.mean(), np.median(means), 1 - np.minimum(runs, 1).mean()]

    def chance(first, second):
        return stats.mannwhitneyu(first, second, axis=1).statistic.mean() / seeds / (seeds + 1)

    found, improvement = [own.aggregate(statistic) for statistic in Aggregate], probability_of_improvement(own, rival)
    assert [figure.value for figure in found] == approx(plainly(np.array(own.conditions)))
    assert improvement.value == approx(chance(own.conditions, rival.conditions))
    if seeds == 1:
        assert {figure.interval for figure in (*found, improvement)} == {None}
        return
    (alone,) = next(resampling.resampled([own.sizes], len(found[0].draws), unwatched))
    both = np.vstack(next(resampling.resampled([own.sizes, rival.sizes], len(improvement.draws), unwatched)))
    for draw in range(10):
        runs = np.repeat(own.values, alone[:, draw]).reshape(tasks, seeds)
        assert [figure.draws[draw] for figure in found] == approx(plainly(runs))
        drawn = np.split(np.repeat([*own.values, *rival.values], both[:, draw]), [tasks * seeds])
        assert improvement.draws[draw] == approx(chance(*(side.reshape(tasks, -1) for side in drawn)))


def test_each_condition_weighs_the_same_whatever_its_seeds():
    uneven = scores([0, 0.4], [0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.2])
    # The middle half is 0.4, which is a quarter of the whole, and 0.5 to 0.8, which are another.
    assert [uneven.aggregate(statistic).value for statistic in Aggregate] == approx([0.525, 0.525, 0.525, 0.49375])
    assert uneven.profile(np.array([0.45])) == approx([0.5])
    assert probability_of_improvement(uneven, scores([0.2], [0, 0, 0])).value == approx(0.75)


def test_seed_counts_with_no_small_common_multiple():
    primes = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    assert scores(*([task**2] * size for task, size in enumerate(primes))).aggregate(IQM).value == approx(199 / 6)


def test_a_wild_run_does_not_touch_the_iqm():
    assert scores([-1e18, 0.1], [0.3, 1e18]).aggregate(IQM).value == approx(0.2)


def test_seeds_that_agree_establish_nothing():
    suite = suite_of("score", {"a": [[0.1] * 3, [-0.1] * 3, [0.7] * 3], "b": [[0] * 3, [-0.2] * 3, [0.3] * 3]})
    found = [suite.difference("a", "b", statistic) for statistic in Aggregate]
    for figure in (*found, suite.aggregate("a", MEAN), suite.improvement("a", "b"), suite.improvement("b", "a")):
        assert (figure.interval, figure.firm_interval) == ((figure.value, figure.value), None)
    assert (suite.record("a", "b"), suite.record("a", "b", by_means=True)) == ((0, 3, 0), (3, 0, 0))


def test_a_method_whose_every_run_is_ahead_has_an_exact_bound():
    suite = suite_of("score", {"a": [[5, 6, 7, 8]] * 2, "b": [[1, 2, 3, 4]] * 2})
    exact = stats.binomtest(8, 8).proportion_ci()
    assert suite.improvement("a", "b").interval == (1, 1)
    assert suite.improvement("a", "b").firm_interval == approx(exact)
    assert suite.improvement("b", "a").firm_interval == approx((0, 1 - exact.low))


def test_a_task_that_every_run_solves_does_not_take_that_bound_away():
    suite = suite_of("score", {"a": [[5, 6, 7, 8]] * 4 + [[9] * 4], "b": [[1, 2, 3, 4]] * 4 + [[9] * 4]})
    assert suite.improvement("a", "b").firm_interval == approx(stats.binomtest(18, 20).proportion_ci())


def test_with_two_seeds_luck_still_shows_a_difference_only_one_time_in_twenty():
    generator, means = np.random.default_rng(5), np.linspace(0.2, 0.8, 4)[:, None]
    studies = ([scores(*generator.normal(means, 0.15, (4, 2))).aggregate(IQM) for _ in "ab"] for _ in range(300))
    ends = np.array([(gap.interval, gap.firm_interval) for gap in (a.minus(b) for a, b in studies)])
    as_shown, as_judged = (ends.prod(axis=2) > 0).mean(axis=0)
    assert as_judged < 0.07 < 0.15 < as_shown


def test_figures_do_not_depend_on_the_other_methods_or_on_any_order():
    one, other = suite_of("hns", {"a": A, "b": B}), suite_of("hns", {"c": A / 2, "b": B[:, ::-1], "a": A})
    other.work_out(unwatched)
    assert one.aggregate("b", IQM).interval == other.aggregate("b", IQM).interval
    assert one.improvement("a", "b").interval == other.improvement("a", "b").interval
    assert one.difference("a", "b", IQM).interval == approx(
        [-end for end in other.difference("b", "a", IQM).interval][::-1]
    )
    assert one.improvement("a", "b").interval == approx([1 - end for end in one.improvement("b", "a").interval][::-1])


def test_a_copy_of_a_method_is_not_told_apart_from_it():
    low, high = suite_of("hns", {"a": A, "b": A}).difference("a", "b", MEAN).interval
    margin = 1.96 * np.sqrt(2 * A.var(axis=1).sum() / 6) / 7
    assert (low, high) == approx((-margin, margin), rel=0.06)


def test_aggregates_are_over_the_conditions_that_every_method_has():
    values = {"a": [[0.2, 0.4], [0.4, 0.6], [1, 1]], "b": [[0, 0.2], [0, 0.2], [0, 0.1]], "c": [[0.5, 0.7], [0.5, 0.7]]}
    evidence = benchmarked("success", values).evidence
    found = standings(evidence, evidence.design.headline)
    assert found.suite.aggregate("a", MEAN).value == approx(0.4)
    assert (sum(found.suite.record("a", "b")), sum(found.suite.record("a", "c"))) == (3, 2)
    assert found.cautions()[0].startswith("Aggregates leave out task2, which some method lacks.")
    assert suite_of("success", {"a": [[0.1], [0.2]], "b": [[], [0.3]]}).statistics == ()


def test_wins_need_an_interval_and_follow_the_direction():
    values = {"a": [[1, 2, 3], [1, 2, 3], [10, 20, 30]], "b": [[11, 12.1, 13], [3, 1, 2.3], [1, 11, 21.1]]}
    assert suite_of("return", values).record("a", "b") == (1, 1, 1)
    assert suite_of("return", values).record("a", "b", by_means=True) == (1, 0, 2)
    assert suite_of("loss", values).record("a", "b", by_means=True) == (2, 0, 1)
    assert suite_of("return", values).improvement("a", "b").value == approx((0 + 4 + 6) / 27)
    assert suite_of("loss", values).improvement("a", "b").value == approx((9 + 5 + 3) / 27)


@pytest.mark.parametrize(
    ("metric", "tops", "kind", "goal"),
    [
        ("success", (0.5, 1), "rate", 1),
        ("test_error", (0.5, 0.1), "rate", None),
        ("value", (0.5, 0.9), "rate", None),
        ("accuracy", (55, 90), "percentage", 100),
        ("HumanNormalizedScore", (0.5, 12), "normalised", 1),
        ("normalised_return", (45, 110), "normalised", 100),
        ("score", (0.5, 1.6), "normalised", 1),
        ("return", (3000, 10_000), None, None),
        ("return", (30, 35), None, None),
        ("score", (21, 90), None, None),
        ("accuracy", (0.9, 90), None, None),
        ("val_loss", (0.001, 0.9), None, None),
        ("tracking_error", (0.001, 0.9), None, None),
        ("steps_to_success", (20, 90), None, None),
        ("un-normalised return", (30, 900), None, None),
        ("grad_norm", (3, 90), None, None),
    ],
)
def test_which_scores_are_on_one_scale(metric, tops, kind, goal):
    suite = suite_of(metric, {"a": [[0.9 * top, top] for top in tops]})
    assert ((suite.scale.kind, suite.scale.goal) if suite.scale else (None, None)) == (kind, goal)
    assert len(suite.statistics) == (0 if not kind else 4 if goal else 3)
    if not kind:
        with pytest.raises(InputError, match="--normalise"):
            suite.aggregate("a", MEAN)


def test_given_scales_put_raw_scores_on_one():
    values, rising = {"a": [[1000, 2000], [4000, 12_000]]}, {"task0": (1000, 3000), "task1": (0, 10_000)}
    suite = suite_of("return", values, scales=rising)  # 0, 0.5, 0.4 and 1.2
    assert [suite.aggregate("a", statistic).value for statistic in Aggregate] == approx([0.45, 0.525, 0.525, 0.525])
    turned = suite_of("cost", values, scales={name: ends[::-1] for name, ends in rising.items()})
    assert (turned.aggregate("a", MEAN).value, turned.lower_is_better(MEAN)) == (approx(0.475), False)
    unturned = suite_of("cost", values, scales=rising)
    assert (unturned.lower_is_better(MEAN), GAP in unturned.statistics) == (True, False)


def test_a_labs_overlapping_conditions_are_no_benchmark():
    evidence = frozen("reach").evidence
    assert benchmark(evidence, evidence.design.headline) is None


def test_a_large_input_is_worked_in_batches_and_can_be_stopped():
    def stop(fraction):
        if 0 < fraction < 0.2:
            raise Cancelled

    with pytest.raises(Cancelled):
        scores(*np.random.default_rng(0).random((50, 1000))).aggregate(IQM, progress=stop)


@pytest.mark.parametrize(
    ("metric", "values", "answer"),
    [
        (
            "success",
            {"a": [[0.1, 0.2]] * 2, "b": [[0.8, 0.9]] * 2},
            "b has the highest IQM.*clearly higher than that of a",
        ),
        ("test_error", {"a": [[0.1, 0.2]] * 2, "b": [[0.8, 0.9]] * 2}, "a has the lowest IQM.*clearly lower"),
        ("success", {"a": [[0.1, 0.8]] * 2, "b": [[0.2, 0.9]] * 2}, "b has the highest.*No difference from a was"),
        ("success", {"a": [[0.1, 0.8]] * 2, "b": [[0.1, 0.8]] * 2}, "a shares the highest"),
        ("success", {"a": [[0.1]] * 2, "b": [[0.9]] * 2}, r"success: 0\.90\. One seed cannot show"),
        ("loss", {"a": [[5, 9]] * 2, "b": [[2, 6]] * 2}, "b tends to have the lower loss. No difference from a"),
    ],
)
def test_the_answer_says_no_more_than_the_intervals(metric, values, answer):
    evidence = benchmarked(metric, values).evidence
    assert re.search(answer, " ".join(standings(evidence, evidence.design.headline).answer()))


def test_a_benchmark_is_listed_by_its_iqms_and_not_by_its_first_task():
    values = {"a": [[0.7, 0.9], [0.1, 0.1]], "b": [[0.5, 0.5], [0.6, 0.8]]}
    assert headline_text(benchmarked("success", values).evidence) == "IQM: b 0.55, a 0.40"
