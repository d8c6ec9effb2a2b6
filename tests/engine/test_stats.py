import numpy as np
import pytest
from pytest import approx
from scipy import stats as scipy_stats

from engine.evidence.results import Sample
from engine.statistics import intervals
from engine.statistics.permutation import dealt_gaps, permutation_test, permutation_tests

RATES = np.array([0.97, 0.61, 1, 0.74, 0.73, 1, 0.69, 0.71, 1, 0.49])


def test_the_worked_example():
    found = intervals.estimate(RATES)
    assert (found.mean, intervals.deviation(RATES), *found.interval) == approx((0.794, 0.1854, 0.661, 0.927), abs=5e-4)
    assert [intervals.t_quantile(n - 1) for n in (3, 5, 10)] == approx([4.303, 2.776, 2.262], abs=5e-4)
    assert intervals.estimate(np.array([0.1, 0.9, 0.5, 0.2, 0.8])).interval == approx((0.061, 0.939), abs=5e-4)


@pytest.mark.parametrize("size", [2, 3, 10, 57])
def test_intervals_and_t_tests_agree_with_scipy(size):
    random = np.random.default_rng(size)
    a, b, c = random.normal(size=size), random.normal(1, 3, size), random.normal(size=size + 4)
    assert intervals.estimate(a).interval == approx(tuple(scipy_stats.ttest_1samp(a, 0).confidence_interval()))
    for ours, theirs in (
        (intervals.paired_difference(a, b), scipy_stats.ttest_rel(a, b)),
        (intervals.welch_difference(b, c), scipy_stats.ttest_ind(b, c, equal_var=False)),
    ):
        assert ours.interval == approx(tuple(theirs.confidence_interval()))
        assert intervals.t_test(ours) == approx(theirs.pvalue)


@pytest.mark.parametrize(("count", "trials"), [(794, 1000), (200, 200), (0, 32), (30, 32)])
def test_wilson_agrees_with_scipy(count, trials):
    expected = scipy_stats.binomtest(count, trials).proportion_ci(method="wilson")
    assert intervals.wilson(count, trials) == approx(tuple(expected))


def test_equal_values_have_an_interval_of_no_width():
    assert intervals.estimate(np.ones(10)).interval == (1, 1)
    assert intervals.estimate(np.full(3, 0.1)).interval == (0.1, 0.1)


def test_one_seed_has_no_interval_and_no_comparison():
    assert intervals.estimate(np.array([8.0])).interval is None
    assert intervals.welch_difference(np.array([8.0]), np.array([5.0, 5, 8, 7, 8])).interval is None


def test_pairing_goes_by_seed_not_by_position():
    a, b = Sample((1, 2, 3), np.array([1.0, 5, 9])), Sample((3, 1, 2), np.array([8.0, 0, 4]))
    assert a.minus(b).interval == (1, 1)
    assert not a.minus(Sample((1, 2, 4), b.values)).paired


@pytest.mark.parametrize(
    ("a", "b", "p"),
    [
        ([1, 0.7, 0.8, 1], [0.3, 0.6, 0.5, 0.7], 4 / 70),
        ([1, 2, 10], [0, 0, 1, 1, 2], 0.125),
        ([7, 8, 9], [1, 2, 3], 0.1),
        ([1] * 10, [1] * 10, 1),
    ],
)
def test_permutation_p_by_hand(a, b, p):
    a, b = np.array(a, dtype=float), np.array(b, dtype=float)
    assert permutation_test(a, b).p == approx(p) == permutation_test(b, a).p


@pytest.mark.parametrize("sizes", [(7, 7), (10, 10), (6, 14)])
def test_permutation_p_agrees_with_scipy(sizes):
    random = np.random.default_rng(5)
    a, b = random.normal(0.5, 1, sizes[0]), random.normal(0, 1, sizes[1])
    exact = scipy_stats.permutation_test(
        (a, b), lambda x, y, axis: abs(x.mean(axis) - y.mean(axis)), alternative="greater", n_resamples=np.inf
    )
    test = permutation_test(a, b)
    assert test.exact == (sizes == (7, 7))
    assert test.p == approx(exact.pvalue, abs=1e-12 if test.exact else 0.015)


def test_a_sampled_p_is_never_zero():
    assert permutation_test(np.arange(500.0), np.arange(500.0) + 1000).p == 1 / 10_001
    assert permutation_test(np.arange(500.0), np.arange(500.0)).p == 1


def test_seeds_to_settle_is_the_fewest_that_do():
    found, sd = intervals.estimate(RATES), RATES.std(ddof=1)
    n = intervals.seeds_to_settle(found, 0.75)
    margins = [scipy_stats.t.ppf(0.975, size - 1) * sd / size**0.5 for size in (n - 1, n)]
    assert margins[0] >= 0.794 - 0.75 > margins[1]


def test_pairs_that_are_tested_together_get_what_each_would_alone():
    generator = np.random.default_rng(0)
    sizes = [(3, 3), (10, 10), (4, 2), (10, 10), (40, 9), (3, 3)] * 2
    pairs = [(generator.random(n).round(1), generator.random(m).round(1)) for n, m in sizes]
    assert permutation_tests(pairs) == [permutation_test(a, b) for a, b in pairs]


def test_dealt_gaps_by_hand():
    # Of 1, 2 and 6, each in turn stands alone against the mean of the others.
    assert sorted(dealt_gaps(np.array([1.0, 2.0]), np.array([6.0]))) == approx([1.5, 3, 4.5])
