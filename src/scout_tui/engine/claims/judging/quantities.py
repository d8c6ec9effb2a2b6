"""Rules on figures, bounds, comparisons and p-values for one measure."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from scout_tui.engine import stats
from scout_tui.engine.claims.body import Body, Cell, Measure
from scout_tui.engine.claims.claims import FAILURE, Contains, Null, Number, Quantity, Range, Target
from scout_tui.engine.claims.findings import Verdict
from scout_tui.engine.claims.judging.ranges import Allowed, allowed, scale_of
from scout_tui.engine.claims.judging.rulings import Ground, Ruling, Slip, either
from scout_tui.engine.claims.judging.seeds import rule_on_seeds

P_VALUES = ("permutation", "t-test", "paired t-test", "welch")


def rule_quantity(claim: Quantity, measure: Measure, body: Body) -> Ruling:
    test, statistic = claim.test, claim.statistic
    if statistic in P_VALUES:
        return _rule_p(claim, measure, body)
    limits = allowed(test, 0.01 if statistic in ("relative", "share") else body.percent(measure.a))
    if claim.subject.sign == 0 and isinstance(test, Range) and test.low is None:
        limits = replace(limits, low=-limits.high)  # a gap below 0.1 is below it either way
    if claim.subject.scope.seeds and statistic in ("mean", "observed"):
        return rule_on_seeds(claim, measure, body, limits)
    ruling = Ruling(Verdict.UNCHECKED, claim, measure=measure, claimed=(limits.low, limits.high))
    if statistic == "mean" and isinstance(test, Range) and body.metric(measure.a).role != "cost":
        return _rule_bound(ruling, limits, body)
    value = _value(claim, measure, body)
    if value is None:
        return replace(ruling, ground=Ground.NOT_DEFINED)
    if (
        statistic == "spread"
        and not limits.holds(value)
        and limits.holds(_value(replace(claim, statistic="sd"), measure, body) or 0)
    ):
        return replace(ruling, ground=Ground.UNLABELLED_SPREAD)
    ruling = replace(ruling, verdict=either(bool(limits.holds(value))), found=(value,))
    if ruling.verdict is Verdict.CONTRADICTED and isinstance(test, Number) and statistic == "mean":
        return _with_slip(ruling, measure, limits, body)
    return ruling


def _rule_bound(ruling: Ruling, limits: Allowed, body: Body) -> Ruling:
    assert ruling.measure is not None
    interval = body.estimate(ruling.measure).interval
    if interval is None:
        return replace(ruling, verdict=Verdict.OVERCLAIMED, ground=Ground.ONE_SEED)
    return replace(ruling, verdict=limits.judge(*interval))


def _value(claim: Quantity, measure: Measure, body: Body) -> float | None:
    found, first = body.estimate(measure), body.sample(measure.a)
    base = body.sample(measure.b).estimate.mean if measure.b else 0.0
    match claim.statistic:
        case "median":
            return None if measure.b else float(np.median(first.values))
        case "sd":
            return found.error and found.error * math.sqrt(found.n) if found.paired or not measure.b else None
        case "se":
            return found.error
        case "margin" | "spread":
            return found.margin
        case "width":
            return found.margin and 2 * found.margin
        case "low" | "high":
            return found.interval and found.interval[claim.statistic == "high"]
        case "ratio":
            return first.estimate.mean / base if base > 0 and first.estimate.mean >= 0 else None
        case "relative":  # of the side that it is compared with, whichever way the measure was turned
            other = claim.subject.other
            against = (
                base
                if other is None
                or claim.subject.sign > 0
                or (claim.subject.sign == 0 and measure.b in list(body.cells(other)))
                else first.estimate.mean
            )
            return found.mean / abs(against) if against else None
        case "share":
            failures = Cell(measure.a.file, measure.a.key._replace(metric=FAILURE))
            failed = body.sample(failures).estimate.mean if body.has(failures) else 0
            return found.mean / failed if failed else None
    return found.mean


def _with_slip(ruling: Ruling, measure: Measure, limits: Allowed, body: Body) -> Ruling:
    """Finds what a wrong figure really is."""
    if measure.b and limits.holds(-body.estimate(measure).mean):
        return replace(ruling, slip=Slip.REVERSED)
    rivals = [other for other in neighbours(measure, body) if limits.holds(body.estimate(other).mean)]
    if rivals and rivals[0].a.key.method != measure.a.key.method:
        return replace(ruling, slip=Slip.ANOTHER_RESULT, really=rivals[0])
    sample = body.sample(measure.a)
    for slip, best in ((Slip.BEST_SEED, True), (Slip.WORST_SEED, False)):
        if not measure.b and limits.holds(sample.values[place := sample.place(body.metric(measure.a), best)]):
            return replace(ruling, slip=slip, seeds=(sample.seeds[place],))
    return replace(ruling, slip=Slip.ANOTHER_RESULT, really=rivals[0]) if rivals else ruling


def neighbours(measure: Measure, body: Body) -> Iterator[Measure]:
    """The measures that differ from this one in one name: method, metric, condition or file."""
    design = body.files[measure.a.file].design
    changes: list[dict[str, str]] = [] if measure.b else [{"method": method.name} for method in design.methods]
    changes += [{"metric": metric.name} for metric in design.metrics if metric.role == body.metric(measure.a).role]
    changes += [{"condition": condition.name} for condition in design.conditions]
    others = [Measure(*(Cell(cell.file, cell.key._replace(**change)) for cell in measure.cells)) for change in changes]
    others += [Measure(*(Cell(file, cell.key) for cell in measure.cells)) for file in sorted(body.every_file)]
    return (other for other in others if other != measure and other.a != other.b and all(map(body.has, other.cells)))


def _rule_p(claim: Quantity, measure: Measure, body: Body) -> Ruling:
    seeds = claim.subject.scope.seeds
    if measure.b is None or (seeds and seeds.kind != "every"):
        return Ruling(Verdict.UNCHECKED, claim, Ground.NOT_DEFINED, measure)
    found, error = body.estimate(measure), 0.0
    if claim.statistic == "permutation":
        test = body.permutation(measure)
        p: float | None = test.p
        error = test.error
    elif claim.statistic == "welch":
        p = stats.t_test(stats.welch_difference(*(body.sample(cell).values for cell in measure.cells)))
    else:
        p = stats.t_test(found) if found.paired or claim.statistic == "t-test" else None
    if p is None:
        return Ruling(Verdict.UNCHECKED, claim, Ground.NOT_DEFINED, measure)
    limits = allowed(claim.test, slack=error)
    return Ruling(either(bool(limits.holds(p))), claim, measure=measure, found=(p,))


def rule_target(claim: Target, measure: Measure, body: Body) -> Ruling:
    criterion, metric = body.files[measure.a.file].criterion, body.metric(measure.a)
    bar = claim.bar or (
        Number(criterion.bar) if criterion and metric == body.files[measure.a.file].design.headline else None
    )
    if bar is None:
        return Ruling(Verdict.UNCHECKED, claim, Ground.NOT_DEFINED, measure)
    meets = Range(high=bar) if metric.lower_is_better else Range(low=bar)
    by_seed = claim.subject.scope.seeds is not None
    test = meets.opposite() if claim.opposite or (by_seed and not claim.met) else meets
    ruling = replace(rule_quantity(Quantity(claim.subject, test), measure, body), claim=claim)
    if claim.met or by_seed:
        return ruling
    return replace(ruling, verdict=either(ruling.verdict is not Verdict.SUPPORTED), ground=Ground.MEASURED)


def rule_contains(claim: Contains, measure: Measure, body: Body) -> Ruling:
    interval = body.estimate(measure).interval
    if interval is None:
        return Ruling(Verdict.UNCHECKED, claim, Ground.ONE_SEED, measure)
    value = claim.number.value * scale_of(claim.number, body.percent(measure.a))
    inside = interval[0] <= value <= interval[1]
    verdict = either(inside) if claim.holds else Verdict.OVERCLAIMED if inside and value else either(not inside)
    return Ruling(verdict, claim, measure=measure, claimed=(value, value))


def rule_null(claim: Null, measure: Measure, body: Body) -> Ruling:
    found = body.estimate(measure)
    first, second = (body.sample(cell) for cell in measure.cells)
    identical = first.same_as(second)
    if claim.subject.scope.seeds and claim.kind == "same":
        return rule_on_seeds(claim, measure, body, Allowed(0, 0))
    if body.metric(measure.a).role == "cost":
        return Ruling(either(identical == (claim.kind in ("same", "undetected"))), claim, measure=measure)
    if found.interval is None:
        return Ruling(Verdict.OVERCLAIMED, claim, Ground.ONE_SEED, measure)
    apart = found.excludes_zero
    overlap = abs(found.mean) <= (first.estimate.margin or 0) + (second.estimate.margin or 0)
    verdict = {
        "undetected": either(not apart),
        "unshown": either(not (apart and found.mean > 0)),
        "same": either(not apart) if apart or identical else Verdict.OVERCLAIMED,
        "detected": either(apart),
        "overlap": either(overlap),
        "apart": either(not overlap),
        "differs": either(apart) if apart or identical else Verdict.OVERCLAIMED,
    }[claim.kind]
    return Ruling(verdict, claim, measure=measure, claimed=(0, 0))
