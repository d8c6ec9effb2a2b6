"""What would make a sentence better, whatever its verdict."""

from collections.abc import Iterator, Sequence

from scout_tui.engine import notices
from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.judging.rulings import Ruling
from scout_tui.engine.claims.wording.statements import Statements
from scout_tui.engine.wording import counted, p_value

FEW_SEEDS = 5
MOST_SEEDS_TO_TEST = 100
"""With more, the two tests agree and the permutation test is slow."""


def has_interval(claims: Sequence[c.Claim]) -> bool:
    return any(
        (isinstance(claim, c.Interval) and claim.kind == "t")
        or (isinstance(claim, c.Quantity) and claim.statistic in ("margin", "spread"))
        for claim in claims
    )


def advice(rulings: Sequence[Ruling], say: Statements) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_advice([leaf for ruling in rulings for leaf in ruling.leaves()], say)))


def _advice(leaves: list[Ruling], say: Statements) -> Iterator[str]:
    body = say.body
    quoted = has_interval([leaf.claim for leaf in leaves])
    conditions = {leaf.measure.a.key.condition for leaf in leaves if leaf.measure}
    for leaf in leaves[:12]:
        claim, measure = leaf.claim, leaf.measure
        if measure is None or not isinstance(claim, c.Quantity | c.Target | c.Null) or claim.subject.scope.seeds:
            continue
        if body.metric(measure.a).role == "cost":
            continue
        found = body.estimate(measure)
        figure = isinstance(claim, c.Quantity) and isinstance(claim.test, c.Number)
        if figure and not quoted and found.interval and isinstance(claim, c.Quantity) and claim.statistic == "mean":
            yield f"Give the interval: {say.figure(measure)}."
        if found.n < FEW_SEEDS:
            yield f"Only {counted(found.n, 'seed')}: confirm it on more."
        for cell in measure.cells:
            if failed := sum(run.method == cell.key.method for run in body.files[cell.file].failed_runs):
                yield f"This mean includes {counted(failed, 'failed run')}."
        matching = notices.matching(body.files[measure.a.file]) or ""
        if measure.b and measure.a.key.method != measure.b.key.method and matching.startswith("Not"):
            yield matching
        evidence, key = body.files[measure.a.file], measure.a.key
        if figure and not measure.b and key.condition and body.conditions[key.condition].overall:
            if (weakest := evidence.weakest(key.method).condition) not in conditions:
                yield f"Name the weakest {evidence.design.condition_noun} too: {weakest}."
        if measure.b and not figure and found.error and found.n <= MOST_SEEDS_TO_TEST:
            test = body.permutation(measure)
            if (test.p < 0.05) != found.excludes_zero:
                why = (
                    f"these few seeds cannot go below {test.floor:.2g}"
                    if test.floor >= 0.05
                    else "it ignores the pairing of seeds"
                    if found.paired
                    else "it assumes less about the spread"
                )
                yield f"The permutation test {'does not detect' if found.excludes_zero else 'detects'} this difference ({p_value(test.p)}): {why}. The interval decides."
