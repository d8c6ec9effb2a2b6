"""The sentences of a draft that claim nothing: its question, its criterion and its limits."""

from collections.abc import Iterator

from engine.claims.body import Body
from engine.claims.parts import PARTS
from engine.claims.wording.english import session_words
from engine.evidence.benchmark import benchmark
from engine.evidence.design import Limit
from engine.evidence.results import Evidence
from engine.presenting import notices
from engine.presenting.display import criterion_text
from engine.text.phrases import listed, plural

FEW_SEEDS = 30

FEW = Limit(
    "With so few seeds, the intervals are themselves uncertain.",
    r"\bseeds?\b|\bruns\b|sample size|\bn ?=",
    "that there are few seeds",
)
PICKED = Limit(
    "The round is not the planned last one, and a round picked after looking may flatter the result.",
    r"\b(round|checkpoint|step)s?\b.*\b(pick|cho[os]|select|look|seen|saw)"
    r"|\b(pick|cho[os]|select).*\b(round|checkpoint)|development selection",
    "that the round was picked after looking",
)
BEST = Limit(
    "Each run's best value was picked after looking at its curve, which flatters the result.",
    r"\b(best|peak|max\w*)\b.*\b(pick|cho[os]|select|look|flatter|optimistic|bias|inflat|overstat)"
    r"|\b(pick|cho[os]|select).*\b(best|peak|checkpoint)",
    "that each run's best value was picked after looking",
)
LATE = Limit(
    "The criterion was set after the first step, so it may have been fitted to the result.",
    r"(criterion|target|threshold|\bbar\b).*\b(after|post|late)",
    "that the criterion was set after the first step",
)


def limits_of(evidence: Evidence) -> list[Limit]:
    late = evidence.criterion is not None and not evidence.criterion.declared_before_run
    picked = PICKED if evidence.picked_early else BEST
    known = ((FEW, evidence.seed_counts[0] < FEW_SEEDS), (picked, evidence.picked_after_looking), (LATE, late))
    return [*evidence.design.limits, *(limit for limit, applies in known if applies)]


def question(body: Body) -> str:
    methods = list(dict.fromkeys(method.label for file in body.files for method in file.design.methods))
    metrics = listed(list(dict.fromkeys(file.design.headline.label for file in body.files)))
    asked = (
        f"How do {listed(methods)} compare in {metrics}"
        if len(methods) > 1
        else f"What {metrics} does {methods[0]} reach"
    )
    varied = listed(sorted(name.replace("_", " ") for name in body.varied))
    return f"{asked}{f', and what changes with the {varied}' if varied else ' here'}?"


def criteria(body: Body) -> Iterator[str]:
    for file in body.files:
        if file.criterion:
            yield f"The criterion is {criterion_text(file)}, which the whole 95% interval must clear."
        else:
            yield "The criterion is that the 95% interval for a difference must exclude zero."


def caption(body: Body, file: int) -> str:
    return f"Results {when}:" if (when := session_words(body, [file])) else ""


def measuring(body: Body, file: int) -> str:
    """How a value was taken from each run's curve."""
    summary, when = body.files[file].summary, session_words(body, [file])
    return f"A result{f' {when}' * bool(when)} is {summary.phrase}." if summary else ""


def summing(evidence: Evidence) -> Iterator[str]:
    """How the conditions are summed up."""
    if (found := benchmark(evidence, evidence.design.headline)) is None:
        return
    noun = evidence.design.condition_noun
    if found.scale is None:
        yield f"The scores are not averaged, since they are not known to be on one scale in every {noun}."
    else:
        scores = "normalised scores" if found.scale.ends else "scores"
        over = f"the {plural(noun)} that every method has" if found.left_out else f"all {plural(noun)}"
        yield f"Aggregates are of the {scores} on {over}, with stratified bootstrap intervals."
    yield f"Two methods tie on any {noun} where the 95% interval for their difference holds zero."


def limits(body: Body) -> Iterator[str]:
    yield from (limit.sentence for file in body.files for limit in limits_of(file))
    if len(body.varied) > 1:
        yield "Several settings differ, so this design cannot tell which one is responsible."
    if any(map(notices.costs_differ, body.files)):
        yield "We did not count what the methods' supervision costs, and we make no claim about time or energy."
    if any(file.round is None for file in body.files):
        yield "These results were imported, not replayed, and may not hold on other tasks."
    yield "The next step is to repeat the study on fresh seeds."


def remarks(body: Body) -> Iterator[str]:
    """All that a draft may hold, also one that was made before the other sessions joined the main one."""
    yield from PARTS
    for own in [body] if body.main is None else [body, Body([body.files[body.main]])]:
        yield from (question(own), *criteria(own), *limits(own))
        for index, file in enumerate(own.files):
            yield from (caption(own, index), measuring(own, index), *summing(file))
