"""What a reader must be told beside the figures."""

from collections.abc import Sequence

from engine.evidence.results import Evidence, Key, Sample
from engine.presenting.display import PAST_BOUNDS, cost_range, cost_text, criterion_text, key_text, passes_bounds
from engine.statistics.intervals import chance_of_a_false_positive, wilson
from engine.statistics.permutation import PermutationTest
from engine.text.phrases import counted, listed, plain


def matching(evidence: Evidence) -> str | None:
    """Whether the methods have had the same data, and what even that leaves out."""
    design = evidence.design
    if not any(counter.name == "episodes" for counter in design.costs):
        return None
    ranges = [cost_range(evidence, method.name, "episodes") for method in design.methods]
    had = ranges[0][0]
    if {end for ends in ranges for end in ends} != {had}:
        (first, count), *others = ((m.label, cost_text(evidence, m.name, "episodes")) for m in design.methods)
        rest = ", ".join(f"{label} {count}" for label, count in others)
        return f"Not data-matched: {first} has had {count} episode{'s' * (count != '1')}, {rest}."
    if costs_differ(evidence):
        return f"Data-matched ({plain(had)} episodes), not cost-matched: a teacher is not priced."
    return f"Data-matched: every method is fitted to the same {counted(had, 'episode')}."


def costs_differ(evidence: Evidence) -> bool:
    design = evidence.design
    return len({method.supervision for method in design.methods}) > 1 or any(
        len({cost_range(evidence, method.name, counter.name) for method in design.methods}) > 1
        for counter in design.costs
    )


def failed_runs(evidence: Evidence) -> str | None:
    if not (failed := evidence.failed_runs):
        return None
    named = listed([f"{run.method} seed {run.seed} in round {run.round}" for run in failed], most=1)
    return f"Failed: {named}. Failed runs stay in every mean."


def missing_runs(evidence: Evidence) -> str | None:
    if not (missing := evidence.missing_runs):
        return None
    names = [f"{run.method}{f' on {run.condition}' if run.condition else ''} seed {run.seed}" for run in missing]
    return f"{counted(len(missing), 'run')} skipped or stopped short, and so counted as failed: {listed(names, 5)}."


def unknown_directions(evidence: Evidence) -> str | None:
    if not (unknown := [metric.name for metric in evidence.design.results if not metric.direction_known]):
        return None
    return (
        f"Which way is better is unknown for {listed(unknown, 5)}. Say so with import's --higher-is-better "
        "or --lower-is-better, or with d in the app's Evidence tab."
    )


def criterion(evidence: Evidence) -> str | None:
    if evidence.criterion is None:
        return None
    when = "set before the run" if evidence.criterion.declared_before_run else "set after the first step"
    verdicts = [f"{key_text(key)} {verdict(evidence, key)}" for key in evidence.criterion_keys()]
    return f"Criterion ({when}): {criterion_text(evidence)}. Result: {listed(verdicts)}."


def verdict(evidence: Evidence, key: Key) -> str:
    met = evidence.meets_criterion(key) if evidence.design.headline.direction_known else None
    return {True: "met", False: "not met", None: "unsettled"}[met]


def selection(evidence: Evidence) -> str | None:
    if evidence.origin:
        return f"Attempt {evidence.origin.attempt} to confirm {evidence.origin.file} on fresh seeds."
    if evidence.picked_early:
        return (
            f"Round {evidence.round} is not the planned last round. "
            "A round picked after seeing the curve is development selection."
        )
    return None


def intervals(evidence: Evidence) -> list[str]:
    found = [(evidence.samples[key].estimate, evidence.design.metric(key.metric)) for key in evidence.measured()]
    notes = {
        f"{PAST_BOUNDS} runs past what the metric can be; it is shown and judged as computed.": any(
            passes_bounds(estimate, metric) for estimate, metric in found
        ),
        "One seed has no interval, so it supports no bound and no comparison.": 1 in evidence.seed_counts,
        'An interval of no width means no spread in these seeds, not "always".': any(
            estimate.error == 0 for estimate, _ in found
        ),
    }
    return [note for note, applies in notes.items() if applies]


def about_tests(tests: Sequence[PermutationTest]) -> list[str]:
    notes = []
    if (floor := max((test.floor for test in tests), default=0)) > 0.05:
        notes.append(f"With so few seeds the permutation p cannot go below {floor:.2g}.")
    if len(tests) > 1:
        chance = chance_of_a_false_positive(len(tests))
        notes.append(f"{len(tests):,} tests: a {chance:.0%} chance of at least one false positive.")
    return notes


def pooled(samples: Sequence[Sample]) -> str:
    """What the pooled interval is, beside these rates' intervals over seeds."""
    narrower = {
        high - low < 2 * margin
        for sample in samples
        if sample.pooled and (margin := sample.estimate.margin) is not None
        for low, high in [wilson(*sample.pooled)]
    }
    if True not in narrower:
        return "pooled Wilson interval, which counts episodes, not seeds"
    if False in narrower:
        return "pooled Wilson interval; where it is the narrower, that is because it ignores that seeds differ"
    return "pooled Wilson interval, too narrow because it ignores that seeds differ"


def every_notice(evidence: Evidence) -> list[str]:
    notices = (criterion, unknown_directions, matching, failed_runs, missing_runs, selection)
    return [*filter(None, (notice(evidence) for notice in notices)), *evidence.notes]
