"""Claims that sum conditions up. Expected figures come from scipy, or from the table below by hand."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from engine.claims.checker import Checker
from engine.claims.draft import draft_report
from engine.claims.findings import StoredReading, Verdict
from engine.claims.notation.parsing import parse
from engine.claims.notation.printing import notation
from engine.claims.reading.names import Names
from engine.evidence.curve_summary import CurveSummary
from engine.evidence.design import Criterion
from engine.presenting.diff import Diff
from engine.studies.session import ImportedRun, ImportedSession
from tests.engine.claims.test_whole_report import passes_strictly
from tests.support import benchmarked, imported
from training.targets import target_of

S, O, C, U = Verdict.SUPPORTED, Verdict.OVERCLAIMED, Verdict.CONTRADICTED, Verdict.UNCHECKED  # noqa: E741
TASKS = ("lift", "push", "pour", "stack", "wipe", "peg", "door", "sweep")
MEANS = {
    "ours": (0.90, 0.85, 0.80, 0.80, 0.75, 0.70, 0.20, 0.10),
    "ppo": (0.50, 0.45, 0.40, 0.79, 0.74, 0.71, 0.60, 0.11),  # ours: 3 clear wins, 2 slight, 2 slight losses, 1 clear
    "dqn": (0.30, 0.30, 0.79, 0.30, 0.30, 0.30, 0.10, 0.50),
}
NOISE = {"ours": (-2, -1, 0, 1, 2), "ppo": (2, -2, 1, -1, 0), "dqn": (1, 2, -2, 0, -1)}
SCORES = {name: np.add.outer(MEANS[name], np.array(NOISE[name]) / 50) for name in MEANS}


def study(metric="success_rate", factors=(1,) * 8, **more):
    runs = tuple(
        ImportedRun(name, task, seed, {metric: float(value * factor)})
        for name, scores in SCORES.items()
        for task, row, factor in zip(TASKS, scores, factors, strict=True)
        for seed, value in enumerate(row)
    )
    return ImportedSession(runs=runs, metrics=(metric,), condition_name="task", **more)


FACTORS = (10, 5000, 300, 40, 1000, 20, 700, 90000)
RATES, RAW = study(), study("return", FACTORS)
NORMALISED = replace(RAW, scales={task: (0.0, float(top)) for task, top in zip(TASKS, FACTORS, strict=True)})
CHECKER = Checker([RATES.evidence])
IQM, MEAN = stats.trim_mean(SCORES["ours"], 0.25, axis=None), SCORES["ours"].mean()
CHANCE = np.mean(stats.mannwhitneyu(SCORES["ours"].round(9), SCORES["dqn"].round(9), axis=1).statistic) / 25


@pytest.mark.parametrize("session", [RATES, NORMALISED])
@pytest.mark.parametrize(
    ("reading", "verdict"),
    [
        (f"[ours, iqm] = {IQM:.3f}", S),
        (f"[ours, iqm] = {MEAN:.3f}", C),
        (f"average([ours]) = {MEAN:.3f}", S),
        (f"[ours, optimality_gap] = {1 - MEAN:.3f}", S),
        ("task_median([ours]) = 0.775", S),
        ("average([ours, lift|door]) = 0.55", S),
        ("[ours, iqm] > [ppo|dqn, iqm]", S),
        ("[ours, optimality_gap] better [ppo, optimality_gap]", S),
        ("[ours, optimality_gap] > [ppo, optimality_gap]", C),
        (f"[ours, iqm] > {IQM - 0.002:.3f}", O),
        (f"[ours, iqm] * 100 > {100 * IQM - 0.2:.1f}", O),
        ("undetected(average([ours]) - average([ppo]))", C),
        ("[ours, iqm] > [ppo, lift]", U),
        (f"[ours, iqm, lift] = {IQM:.3f}", U),
        (f"[ours, iqm, seed=1] = {IQM:.3f}", U),
        ("sd([ours, iqm]) = 0.01", U),
        ("share([ours] > 0.5) = 75%", S),
        ("share([ours] > 0.5) = 60%", C),
        ("weakest([ours, sweep])", S),
    ],
)
def test_aggregates(session, reading, verdict):
    assert Checker([session.evidence]).claim(parse(reading)).verdict is verdict


def test_the_interval_is_that_of_a_stratified_bootstrap():
    def iqm(*tasks, axis):
        return stats.trim_mean(np.concatenate(tasks, axis=axis), 0.25, axis=axis)

    low, high = stats.bootstrap(tuple(SCORES["ours"]), iqm, method="percentile", random_state=0).confidence_interval
    found = CHECKER.judge.rule(parse("ci([ours, iqm]) = 0..1")[0]).found
    assert (found.low, found.high) == pytest.approx((low, high), abs=0.002)


@pytest.mark.parametrize("session", [RATES, RAW])
@pytest.mark.parametrize(
    ("reading", "verdict"),
    [
        ("conditions([ours] better [ppo]) = 3", S),
        ("conditions([ours] better [ppo]) = 5", O),
        ("conditions([ours] better [ppo]) = 6", C),
        ("conditions([ours] better [ppo]) = 2", C),
        ("conditions([ours] better [ppo]) > 4", O),
        ("conditions(undetected([ours] - [ppo])) = 4; conditions([ours] worse [ppo]) = 1", S),
        ("conditions([ours] better [ppo]) > conditions([ppo] better [ours])", S),
        ("conditions([ours] better []) = 2; conditions([ours] better [ppo|dqn]) = 2", S),
        ("conditions([ours] worse []) = 2; conditions(undetected([ours] - [])) = 4", S),
        ("conditions([ours] worse [ppo|dqn]) = 0", S),
        ("tasks([]) = 8", S),
        ("tasks([ours]) = 12", C),
        (f"improvement([ours] - [dqn]) = {CHANCE:.3f}; improvement([ours] - [dqn]) > 0.5", S),
        (f"improvement([dqn] - [ours]) = {CHANCE:.3f}", C),
        ("improvement([ours]) = 0.5", U),
    ],
)
def test_what_needs_no_common_scale(session, reading, verdict):
    assert Checker([session.evidence]).claim(parse(reading)).verdict is verdict


@pytest.mark.parametrize("quantity", ["[ours, iqm]", "average([ours])", "task_median([ours])", "share([ours] > 1)"])
def test_scores_on_different_scales_are_not_summed_up(quantity):
    found = Checker([RAW.evidence]).claim(parse(f"{quantity} > 0"))
    assert found.verdict is U
    assert "--normalise" in found.reason


def finding(sentence, reading=None, checker=CHECKER):
    stored = [StoredReading(sentence, reading)] if reading else []
    return checker.check(sentence, stored=stored).findings[0]


@pytest.mark.parametrize(("total", "verdict"), [(8, S), (5, U), (12, U)])
def test_a_wrong_number_of_tasks_withholds_the_tick(total, verdict):
    assert finding(f"Ours beats PPO on 3 of {total} tasks.", "conditions([ours] better [ppo]) = 3").verdict is verdict
    assert verdict is S or finding(f"Ours beats PPO on 3 of {total} tasks.").verdict is not S


def test_wins_by_the_means_are_rewritten_with_their_ties():
    found = finding("Ours beats PPO on 5 of 8 tasks.", "conditions([ours] better [ppo]) = 5")
    assert found.rewrite == "ours beat ppo in success rate on 3 of 8 tasks, tied on 4 and lost on 1."


def test_a_wrong_aggregate_is_traced_to_the_one_that_it_is():
    found = finding(f"Its IQM is {MEAN:.4f}.", f"[ours, iqm] = {MEAN:.4f}")
    assert f"{MEAN:.4f} is the mean over tasks of our method's success rate" in found.reason
    assert CHECKER.verdict(found.rewrite) is S


@pytest.mark.parametrize("words", ["an IQM", "an interquartile mean", "an optimality gap"])
@pytest.mark.parametrize("figure", ["0.60", "0.83"])
def test_an_aggregate_is_never_taken_for_the_plain_mean(words, figure):
    checker = Checker([imported(accuracy={"ours": [0.0, 0.7, 0.8, 0.9], "ppo": [0.1, 0.2, 0.3, 0.4]}).evidence])
    assert finding(f"Ours has {words} of {figure}.", checker=checker).verdict is U


@pytest.mark.parametrize(
    "sentence", ["The median success rate of ours across tasks is 0.78.", "Ours has a mean success rate of 0.64."]
)
def test_a_true_figure_over_tasks_is_not_held_against_each_task(sentence):
    assert not finding(sentence).verdict.flagged


def test_the_reader_points_at_an_aggregate():
    found = finding(f"Ours has an IQM of {IQM:.2f}.")
    assert (found.reading or found.proposals[0].reading) == parse(f"[ours, iqm] = {IQM:.2f}")


@pytest.mark.parametrize(
    ("sentence", "reading", "shapes"),
    [
        ("Ours has an IQM of 0.64.", "[ours, iqm] = 0.64", ["[{a}] = {n0}"]),
        (
            "Ours wins on 5 of 8 tasks.",
            "conditions([ours] better []) = 5; tasks([]) = 8",
            ["conditions([{a}] better [{b}]) = {n0}", "tasks([]) = {n0}"],
        ),
        ("Ours improves on PPO at 0.71.", "improvement([ours] - [ppo]) = 0.71", ["improvement([{a}] - [{b}]) = {n0}"]),
        ("60% of its runs pass 0.5.", "share([ours] > 0.5) = 60%", ["share([{a}] > {n1}) = {n0}"]),
    ],
)
def test_training_finds_their_shapes(sentence, reading, shapes):
    names = Names(CHECKER.body)
    target = target_of(parse(reading), names.find(sentence), names)
    assert ([frame.shape for frame in target.frames], target.outside) == (shapes, False)


@pytest.mark.parametrize(
    "sessions",
    [
        [RATES],
        [RAW],
        [NORMALISED],
        [study("zeta")],
        [study("wer", criterion=Criterion(0.5))],
        [replace(RATES, runs=RATES.runs[6:])],
        [replace(RATES, runs=RATES.runs[:40])],
        [replace(RAW, runs=RAW.runs[:40])],
        [replace(RATES, runs=RATES.runs[::5])],
        [replace(RATES, runs=tuple(run for run in RATES.runs if run.condition in TASKS[:4]))],
        [replace(RATES, summary=CurveSummary(best=True)), replace(RATES, summary=CurveSummary())],
    ],
)
def test_a_benchmarks_draft_passes(sessions):
    passes_strictly(*sessions)


def test_a_large_draft_does_not_grow_with_the_conditions():
    noise = np.random.default_rng(0)
    runs = tuple(
        ImportedRun(f"m{method}", f"task{task}", seed, {"accuracy": noise.uniform(0.1 * method, 0.5 + 0.1 * method)})
        for method in range(4)
        for task in range(60)
        for seed in range(3)
    )
    assert len(passes_strictly(ImportedSession(runs=runs, metrics=("accuracy",))).splitlines()) < 80


def test_a_large_study_must_be_summed_up_or_gone_through():
    def omissions(sentence):
        return {item.rule: item.message for item in CHECKER.check(sentence).checklist}.get("condition-omitted")

    assert "all 8 tasks together" in omissions("Our method's success rate on lift was 0.90.")
    assert omissions(f"Our method's IQM was {IQM:.2f}.") == "Report a result for ppo and dqn."


def test_a_best_value_is_not_a_final_one():
    session = replace(imported(accuracy={"ours": [0.7, 0.8, 0.9]}), summary=CurveSummary(best=True))
    assert "Each run's best value was picked" in draft_report([session.evidence])
    checker = Checker([session.evidence])
    assert finding("The accuracy of ours was 0.80.", checker=checker).verdict is S
    assert "is not each run's best value" in finding("The final accuracy of ours was 0.80.", checker=checker).reason


def test_the_field_is_met_in_the_metric_that_is_named():
    runs = tuple(
        replace(run, results=run.results | {"latency": 100 * run.results["success_rate"]}) for run in RATES.runs
    )
    checker = Checker([replace(RATES, runs=runs, metrics=("success_rate", "latency")).evidence])
    # Lower is better, and dqn is clearly lowest on lift, push, stack, wipe, peg and door.
    assert checker.claim(parse("conditions([dqn, latency] better []) = 6")).verdict is S


@pytest.mark.parametrize("group", ["hard", "easy", "contact-rich"])
def test_a_group_of_tasks_that_nothing_names_is_not_guessed(group):
    found = finding(f"Ours beats DQN on the {group} tasks.")
    for reading in filter(None, [found.reading, *(own.reading for own in found.proposals)]):
        assert sum(task in notation(reading) for task in TASKS) < 2


def test_a_claim_that_some_tasks_refute_says_how_many():
    reason = CHECKER.claim(parse("same([ours] - [ppo])")).reason
    assert "refuted in 4 of 8 cases" in reason
    assert "No difference" not in reason


def test_the_draft_leads_with_the_highest_iqm():
    # Steady is a little ahead on five tasks, and bold far ahead on three: IQMs of 0.52 and 0.60.
    means = {"steady": [0.52] * 8, "bold": [0.5] * 5 + [0.9] * 3}
    values = {name: np.add.outer(own, [-0.001, 0, 0.001]) for name, own in means.items()}
    assert "bold beat steady" in draft_report([benchmarked("success", values).evidence])


def test_sessions_that_differ_only_in_their_scales_differ():
    assert Diff(RAW.evidence, NORMALISED.evidence).differs


def test_a_wrong_count_of_a_wrong_total_is_rewritten_as_the_record():
    found = finding("Ours beats PPO on 5 of 12 tasks.", "conditions([ours] better [ppo]) = 5; tasks([]) = 12")
    assert found.rewrite.startswith("ours beat ppo in success rate on 3 of 8 tasks")


@pytest.mark.parametrize(
    ("sentence", "verdict"),
    [
        ("Ours wins on 2 of 8 tasks.", S),
        ("Ours wins on 7 of 8 tasks.", C),
        (f"Ours has an IQM of {IQM:.2f}.", S),
        ("Ours has an IQM of 0.83.", C),
    ],
)
def test_the_built_in_reader_settles_the_usual_sentences(sentence, verdict):
    assert finding(sentence).verdict is verdict
