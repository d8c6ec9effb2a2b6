"""Rules on a claim over everything that it covers."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.body import Body, Measure
from scout_tui.engine.claims.findings import Verdict
from scout_tui.engine.claims.judging import intervals, quantities, seeds, setups
from scout_tui.engine.claims.judging.rulings import Ground, Ruling

SUPPORTED, OVERCLAIMED, CONTRADICTED = Verdict.SUPPORTED, Verdict.OVERCLAIMED, Verdict.CONTRADICTED


def judge(claim: c.Claim, body: Body) -> Ruling:
    ruling = _judge(claim, body)
    measures = [leaf.measure for leaf in ruling.leaves()]
    files = (
        body.every_file
        if None in measures
        else {cell.file for measure in measures if measure for cell in measure.cells}
    )
    if ruling.verdict is SUPPORTED and any(body.files[file].doubt for file in files):
        return replace(ruling, verdict=Verdict.UNCHECKED, ground=Ground.DOUBTED)
    return ruling


def worst(rulings: Sequence[Ruling]) -> Ruling:
    return min(rulings, key=lambda ruling: ruling.verdict)


def _judge(claim: c.Claim, body: Body) -> Ruling:
    match claim:
        case c.Measured():
            return _cover(claim, body)
        case c.Readings():
            return _choose(claim, body)
        case c.Sweeping():
            inner = _judge(claim.inner, body)
            if exception := next(
                (leaf for leaf in inner.leaves() if leaf.verdict in (CONTRADICTED, Verdict.UNCHECKED)), None
            ):
                return replace(exception, claim=replace(exception.claim, span=claim.span))
            return Ruling(OVERCLAIMED, claim, Ground.UNPROVABLE, parts=(inner,))
        case c.Failed():
            return seeds.rule_failed(claim, body)
        case c.Setup():
            return setups.rule_setup(claim, body)
        case c.Tally():
            return setups.rule_tally(claim, body)
        case c.Changed():
            return setups.rule_changed(claim, body)
        case c.Matched():
            return setups.rule_matched(claim, body)
        case c.Beyond():
            return Ruling(OVERCLAIMED, claim)
        case c.Implied():
            least = worst([_judge(inner, body) for inner in claim.claims])
            if least.verdict is SUPPORTED:
                return least
            return Ruling(Verdict.UNCHECKED, claim, Ground.NOT_IMPLIED, worst(least.leaves()).measure)
        case c.Remark():
            return Ruling(Verdict.PROSE, claim)
    return Ruling(Verdict.UNCHECKED, claim)


def _rule(claim: c.Measured, measure: Measure, body: Body) -> Ruling:
    sign = claim.subject.sign
    if sign < 0 or (sign == 0 and body.estimate(measure).mean < 0):
        measure = measure.flipped()
    match claim:
        case c.Quantity():
            ruling = quantities.rule_quantity(claim, measure, body)
        case c.Target():
            ruling = quantities.rule_target(claim, measure, body)
        case c.Contains():
            ruling = quantities.rule_contains(claim, measure, body)
        case c.Null():
            ruling = quantities.rule_null(claim, measure, body)
        case c.Interval():
            ruling = intervals.rule_interval(claim, measure, body)
        case c.Count():
            ruling = seeds.rule_count(claim, measure, body)
        case c.Rank():
            ruling = seeds.rule_rank(claim, measure, body)
        case _:
            assert isinstance(claim, c.SeedCount)
            ruling = seeds.rule_seed_count(claim, measure, body)
    credited = claim.subject.credited
    if (
        ruling.verdict is SUPPORTED
        and credited
        and measure.b
        and body.changed(measure.a.file, measure.b.file) - credited - {"seeds"}
    ):
        return replace(ruling, verdict=OVERCLAIMED, ground=Ground.CONFOUNDED)
    return ruling


def _cover(claim: c.Measured, body: Body) -> Ruling:
    """A claim that names no condition or file covers them all."""
    measures = body.measures(claim.subject)
    if not measures:
        return Ruling(Verdict.UNCHECKED, claim, Ground.NOT_RUN)
    if claim.subject.scope.condition is None and _may_be_overall(claim):
        overall = [m for m in measures if m.a.key.condition and body.conditions[m.a.key.condition].overall]
        if (
            overall
            and (ruling := _combine(claim, [_rule(claim, measure, body) for measure in overall], body)).verdict
            is SUPPORTED
        ):
            return ruling
        measures = [*overall, *(measure for measure in measures if measure not in overall)]
    return _combine(claim, [_rule(claim, measure, body) for measure in measures], body)


def _may_be_overall(claim: c.Measured) -> bool:
    """Whether it is a bare figure, not a bound or a claim of "none"."""
    match claim:
        case c.Quantity(test=c.Number() as number) | c.Count(test=c.Number() as number):
            return number.step > 1e-6 and (number.value != 0 or number.step < 1)
    return isinstance(claim, c.Interval) or (
        isinstance(claim, c.Quantity) and claim.statistic in ("share", *quantities.P_VALUES)
    )


def _combine(claim: c.Measured, rulings: list[Ruling], body: Body) -> Ruling:
    if isinstance(claim, c.Quantity) and claim.statistic == "share":  # where nothing failed, there is no share
        rulings = [ruling for ruling in rulings if ruling.ground is not Ground.NOT_DEFINED] or rulings
    verdicts = {ruling.verdict for ruling in rulings}
    if len(rulings) == 1:
        return rulings[0]
    if len(verdicts) == 1 or Verdict.UNCHECKED in verdicts:
        lead = next((ruling for ruling in rulings if ruling.verdict is Verdict.UNCHECKED), None) or next(
            (ruling for ruling in rulings if ruling.slip), rulings[0]
        )
        return replace(lead, parts=tuple(rulings))
    universal = isinstance(claim, c.SeedCount) or (
        (chosen := claim.subject.scope.seeds) and (chosen.kind == "every" or chosen.count == c.Number(0))
    )
    test = claim.test if isinstance(claim, c.Count | c.Quantity) else None
    none = isinstance(test, c.Number) and test.value == 0 and (isinstance(claim, c.Count) or test.step < 1e-6)
    if none and CONTRADICTED in verdicts:
        return worst(rulings)  # "no collisions" is a count over all of them
    if claim.subject.scope.method is None:

        def method(ruling: Ruling) -> str:
            return ruling.measure.a.key.method if ruling.measure else ""

        each = [
            _combine(
                replace(claim, subject=replace(claim.subject, scope=replace(claim.subject.scope, method=name))),
                list(group),
                body,
            )
            for name, group in groupby(sorted(rulings, key=method), method)
        ]
        if len(each) > 1 and universal:
            return worst(each)
        if len({ruling.verdict for ruling in each}) > 1 and not (
            claim.subject.other or isinstance(claim, c.Target | c.Rank)
        ):
            return Ruling(Verdict.UNCHECKED, claim, Ground.WHICH_METHOD, parts=tuple(rulings))
    if SUPPORTED not in verdicts:
        return replace(next(ruling for ruling in rulings if ruling.verdict is OVERCLAIMED), parts=tuple(rulings))
    return Ruling(OVERCLAIMED, claim, Ground.PARTLY, parts=tuple(rulings))


def _choose(claim: c.Readings, body: Body) -> Ruling:
    readings = []
    for option in claim.options:
        rulings = [_judge(replace(inner, span=claim.span), body) for inner in option]
        lead = worst(rulings)
        readings.append(
            lead if len(rulings) == 1 or lead.verdict is not SUPPORTED else replace(lead, parts=tuple(rulings))
        )
    first, holding = readings[0], [reading for reading in readings if reading.verdict is SUPPORTED]
    if claim.needs == "any":
        return holding[0] if holding else next((r for r in readings if r.ground is Ground.PARTLY), first)
    if not holding or len(holding) == len(readings) or (claim.needs == "first" and first.verdict is SUPPORTED):
        return first
    return (
        first
        if first.verdict is OVERCLAIMED
        else Ruling(Verdict.UNCHECKED, claim, Ground.AMBIGUOUS, parts=tuple(readings))
    )
