"""What a reader must be told beside the figures."""

from collections.abc import Sequence

from engine.evidence.results import Evidence, Key, Sample
from engine.presenting.display import PAST_BOUNDS, cost_range, cost_text, criterion_text, passes_bounds
from engine.statistics.intervals import chance_of_a_false_positive, wilson
from engine.statistics.permutation import PermutationTest
from engine.text.phrases import counted, listed

MOST_NAMED = 4
"""The criterion's results are counted where there are more to name."""


def same_episodes(evidence: Evidence) -> bool:
    ranges = (cost_range(evidence, method.name, "episodes") for method in evidence.design.methods)
    return len({end for ends in ranges for end in ends}) == 1


def matching(evidence: Evidence, brief: bool = False) -> str | None:
    """Whether the methods have had the same data, and what even that leaves out. A brief one fits on a border."""
    methods = evidence.design.methods
    if not any(counter.name == "episodes" for counter in evidence.design.costs):
        return None
    counts = [cost_text(evidence, method.name, "episodes") for method in methods]
    had = f"{counts[0]} episode{'s' * (counts[0] != '1')}"
    if not same_episodes(evidence):
        if brief:
            return "Unequal data: the episodes differ"
        rest = ", ".join(f"{method.label} {count}" for method, count in zip(methods[1:], counts[1:], strict=True))
        return f"Unequal data: {methods[0].label} has had {had}, {rest}."
    if not costs_differ(evidence):
        return f"Equal data: {had} each" if brief else f"Equal data: every method learns from the same {had}."
    if brief:
        return "Equal data, but unequal cost"
    sources = [f"{method.label} learns from {method.supervision}" for method in methods if method.supervision]
    return f"Equal data, at {had} each, but unequal cost: {listed(sources) or 'the other counters differ'}."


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
    when = "given at import" if evidence.round is None and evidence.criterion.declared_before_run else when
    return f"The criterion, {when}, is {criterion_text(evidence)}. {_outcome(evidence)}"


def _outcome(evidence: Evidence) -> str:
    design, keys = evidence.design, evidence.criterion_keys()
    if design.criterion_method and len(keys) == 1:
        return f"It is {verdict(evidence, keys[0])}."
    parts = []
    for word, link, last in (("met", "by", "and"), ("unsettled", "for", "and"), ("not met", "by", "or")):
        if names := [_subject(evidence, key) for key in keys if verdict(evidence, key) == word]:
            who = listed(names, last=last) if len(keys) <= MOST_NAMED else counted(len(names), "result")
            parts.append(f"{word} {link} {who}")
    *first, last = parts
    return f"It is {', '.join([*first, 'and ' * bool(first) + last])}."


def _subject(evidence: Evidence, key: Key) -> str:
    label = evidence.design.method(key.method).label
    return f"{label} {evidence.design.condition(key.condition).phrase}" if key.condition else label


def verdict(evidence: Evidence, key: Key) -> str:
    met = evidence.meets_criterion(key) if evidence.design.headline.direction_known else None
    return {True: "met", False: "not met", None: "unsettled"}[met]


def selection(evidence: Evidence) -> str | None:
    if evidence.origin:
        return f"Attempt {evidence.origin.attempt} to confirm {evidence.origin.file} on fresh seeds."
    if evidence.picked_early:
        return (
            f"Round {evidence.round} is not the planned last round. "
            "Picking a round after seeing the curve can flatter the result."
        )
    if evidence.picked_after_looking:
        return "Each run's best value was picked after looking at its curve, which flatters the result."
    return None


def intervals(evidence: Evidence, marked: bool = True) -> list[str]:
    """`marked` is for a table, in which an interval that passes its bounds has a mark."""
    found = [(evidence.samples[key].estimate, evidence.design.metric(key.metric)) for key in evidence.measured()]
    notes = {
        f"{PAST_BOUNDS} " * marked + "With few seeds, an interval can reach past the values that are possible.": any(
            passes_bounds(estimate, metric) for estimate, metric in found
        ),
        "One seed has no interval, so it supports no bound and no comparison.": 1 in evidence.seed_counts,
        "An interval of no width means that these seeds agreed, not that every seed would.": any(
            estimate.error == 0 for estimate, _ in found
        ),
    }
    return [note for note, applies in notes.items() if applies]


def about_tests(tests: Sequence[PermutationTest]) -> list[str]:
    notes = []
    if (floor := max((test.floor for test in tests), default=0)) > 0.05:
        notes.append(f"With so few seeds, p cannot go below {floor:.2g}.")
    if len(tests) > 1:
        chance = chance_of_a_false_positive(len(tests))
        share = "over 99%" if chance > 0.99 else f"{chance:.0%}"
        notes.append(f"With {len(tests):,} tests, luck alone shows at least one gap {share} of the time.")
    return notes


def pooled(sample: Sample) -> str | None:
    """What the interval over all episodes together is, beside this rate's interval over seeds."""
    if sample.pooled is None:
        return None
    (low, high), margin = wilson(*sample.pooled), sample.estimate.margin
    what = f"The pooled (Wilson) interval treats all {counted(sample.pooled[1], 'episode')} as one sample"
    if margin is not None and high - low < 2 * margin:
        return f"{what}. It is too narrow, because it ignores that seeds differ."
    return f"{what}, so it counts episodes and not seeds."


def every_notice(evidence: Evidence) -> list[str]:
    notices = (criterion, unknown_directions, matching, failed_runs, missing_runs, selection)
    return [*filter(None, (notice(evidence) for notice in notices)), *evidence.notes]
