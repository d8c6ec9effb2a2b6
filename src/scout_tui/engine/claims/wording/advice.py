"""What would make a sentence better, whatever its verdict."""

from collections.abc import Iterator, Sequence

from scout_tui.engine import notices
from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.body import Body, Measure
from scout_tui.engine.claims.judging.rulings import Ruling
from scout_tui.engine.claims.wording.statements import Statements
from scout_tui.engine.wording import counted, p_value

FEW_SEEDS = 5
MOST_ADVISED = 12
MOST_SEEDS_TO_TEST = 100
"""With more, the two tests agree and the permutation test is slow."""


def has_interval(claims: Sequence[c.Claim]) -> bool:
    return any(
        (isinstance(claim, c.Interval) and claim.kind == "t")
        or (isinstance(claim, c.Quantity) and claim.statistic in ("margin", "spread"))
        for claim in claims
    )


def advice(rulings: Sequence[Ruling], say: Statements) -> tuple[str, ...]:
    leaves, tips = [leaf for ruling in rulings for leaf in ruling.leaves()], list[str]()
    for leaf in leaves[:MOST_ADVISED]:
        claim, measure = leaf.claim, leaf.measure
        if measure is None or not isinstance(claim, c.Quantity | c.Target | c.Null) or claim.subject.scope.seeds:
            continue
        if say.body.metric(measure.a).role == "cost":
            continue
        if isinstance(claim, c.Quantity) and isinstance(claim.test, c.Number):
            tips += [*_on_a_figure(claim, measure, leaves, say), *_on_the_runs(measure, say.body)]
        else:
            tips += [*_on_the_runs(measure, say.body), *_on_the_other_test(measure, say.body)]
    return tuple(dict.fromkeys(tips))


def _on_a_figure(claim: c.Quantity, measure: Measure, leaves: list[Ruling], say: Statements) -> Iterator[str]:
    body, evidence, key = say.body, say.body.files[measure.a.file], measure.a.key
    quoted = has_interval([leaf.claim for leaf in leaves])
    if claim.statistic == "mean" and not quoted and body.estimate(measure).interval:
        yield f"Give the interval: {say.figure(measure)}."
    if not measure.b and key.condition and body.conditions[key.condition].overall:
        weakest = evidence.weakest(key.method).condition
        if weakest not in {leaf.measure.a.key.condition for leaf in leaves if leaf.measure}:
            yield f"Name the weakest {evidence.design.condition_noun} too: {weakest}."


def _on_the_runs(measure: Measure, body: Body) -> Iterator[str]:
    if (seeds := body.estimate(measure).n) < FEW_SEEDS:
        yield f"Only {counted(seeds, 'seed')}: confirm it on more."
    for cell in measure.cells:
        if failed := sum(run.method == cell.key.method for run in body.files[cell.file].failed_runs):
            yield f"This mean includes {counted(failed, 'failed run')}."
    matching = notices.matching(body.files[measure.a.file]) or ""
    if measure.b and measure.a.key.method != measure.b.key.method and matching.startswith("Not"):
        yield matching


def _on_the_other_test(measure: Measure, body: Body) -> Iterator[str]:
    """Says so where the permutation test and the interval disagree."""
    found = body.estimate(measure)
    if not (measure.b and found.error and found.n <= MOST_SEEDS_TO_TEST):
        return
    test = body.permutation(measure)
    if (test.p < 0.05) == found.excludes_zero:
        return
    why = "it ignores the pairing of seeds" if found.paired else "it assumes less about the spread"
    if test.floor >= 0.05:
        why = f"these few seeds cannot go below {test.floor:.2g}"
    detects = "does not detect" if found.excludes_zero else "detects"
    yield f"The permutation test {detects} this difference ({p_value(test.p)}): {why}. The interval decides."
