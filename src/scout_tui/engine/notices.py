"""What a reader must be told beside the figures."""

from scout_tui.engine.display import PAST_BOUNDS, criterion_text, key_text, passes_bounds
from scout_tui.engine.evidence import Evidence
from scout_tui.engine.wording import counted, listed, plain


def matching(evidence: Evidence) -> str | None:
    """Whether the methods have had the same data, and what even that leaves out."""
    design = evidence.design
    if not any(counter.name == "episodes" for counter in design.costs):
        return None
    episodes = {method.label: evidence.cost(method.name, "episodes") for method in design.methods}
    (first, had), *others = episodes.items()
    if len(set(episodes.values())) > 1:
        rest = ", ".join(f"{label} {plain(count)}" for label, count in others)
        return f"Not data-matched: {first} has had {counted(had, 'episode')}, {rest}."
    if costs_differ(evidence):
        return f"Data-matched ({plain(had)} episodes), not cost-matched: a teacher is not priced."
    return f"Data-matched: every method is fitted to the same {counted(had, 'episode')}."


def costs_differ(evidence: Evidence) -> bool:
    design = evidence.design
    return len({method.supervision for method in design.methods}) > 1 or any(
        len({evidence.cost(method.name, counter.name) for method in design.methods}) > 1 for counter in design.costs
    )


def failed_runs(evidence: Evidence) -> str | None:
    if not (failed := evidence.failed_runs):
        return None
    named = listed([f"{run.method} seed {run.seed} in round {run.round}" for run in failed], most=1)
    return f"Failed: {named}. Failed runs stay in every mean."


def criterion(evidence: Evidence) -> str | None:
    if evidence.criterion is None:
        return None
    when = "set before the run" if evidence.criterion.declared_before_run else "set after the first step"
    verdicts = [f"{key_text(key)} {verdict(evidence.meets_criterion(key))}" for key in evidence.criterion_keys()]
    return f"Criterion ({when}): {criterion_text(evidence)}. Result: {listed(verdicts)}."


def verdict(met: bool | None) -> str:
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


def every_notice(evidence: Evidence) -> list[str]:
    found = (criterion(evidence), matching(evidence), failed_runs(evidence), selection(evidence))
    return [*filter(None, found), *evidence.notes]
