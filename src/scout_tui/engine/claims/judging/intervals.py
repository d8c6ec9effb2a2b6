"""Rules on quoted intervals, and tells a range or a pooled interval from the real one."""

import math

from scout_tui.engine import stats
from scout_tui.engine.claims.body import Body, Measure
from scout_tui.engine.claims.claims import Interval
from scout_tui.engine.claims.findings import Verdict
from scout_tui.engine.claims.judging.quantities import neighbours
from scout_tui.engine.claims.judging.ranges import allowed
from scout_tui.engine.claims.judging.rulings import Ground, Ruling, Slip
from scout_tui.engine.claims.judging.seeds import chosen

Ends = tuple[float, float]
KINDS = {"t": Slip.T_INTERVAL, "range": Slip.RANGE, "wilson": Slip.POOLED}


def rule_interval(claim: Interval, measure: Measure, body: Body) -> Ruling:
    percent = body.percent(measure.a)
    low, high = allowed(claim.low, percent), allowed(claim.high, percent)

    def matches(ends: Ends | None) -> bool:
        return ends is not None and bool(low.holds(ends[0]) and high.holds(ends[1]))

    candidates = _candidates(claim, measure, body)
    right = candidates.get(KINDS[claim.kind])
    claimed = ((low.low + low.high) / 2, (high.low + high.high) / 2)
    if right is None:
        one_seed = claim.kind == "t" and body.estimate(measure).interval is None
        return Ruling(
            Verdict.CONTRADICTED if one_seed else Verdict.UNCHECKED,
            claim,
            Ground.ONE_SEED if one_seed else Ground.NOT_DEFINED,
            measure,
        )
    if matches(right):
        return Ruling(Verdict.SUPPORTED, claim, measure=measure, found=right, claimed=claimed)
    slip = next((slip for slip, ends in candidates.items() if matches(ends)), None)
    really = (
        None
        if slip
        else next((other for other in neighbours(measure, body) if matches(body.estimate(other).interval)), None)
    )
    slip = Slip.ANOTHER_RESULT if really else slip
    return Ruling(Verdict.CONTRADICTED, claim, measure=measure, found=right, claimed=claimed, slip=slip, really=really)


def _candidates(claim: Interval, measure: Measure, body: Body) -> dict[Slip, Ends | None]:
    found, sample = body.estimate(measure), body.sample(measure.a)
    values = sample.values
    if measure.b:
        aligned = sample.aligned(body.sample(measure.b))
        values = values[:0] if aligned is None else values - aligned
    counted = None if measure.b else body.counted(measure.a)
    pooled = body.sample(counted).pooled if counted else None
    if seeds := claim.subject.scope.seeds:
        mask = chosen(seeds, measure.a, body)
        if mask is None or not counted or not (trials := body.sample(counted).trials):
            return {}
        return {
            Slip.POOLED: stats.wilson(
                round(float(body.sample(counted).values[mask].sum()) * trials), trials * int(mask.sum())
            )
        }
    error = found.error or 0.0
    return {
        Slip.T_INTERVAL: found.interval,
        Slip.RANGE: (float(values.min()), float(values.max())) if values.size else None,
        Slip.POOLED: pooled and stats.wilson(*pooled),
        Slip.SD: (found.mean - error * math.sqrt(found.n), found.mean + error * math.sqrt(found.n)),
        Slip.STANDARD_ERROR: (found.mean - error, found.mean + error),
    }
