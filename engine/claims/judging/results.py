"""Rules on a claim about results, in one case."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from engine.claims.body import Body
from engine.claims.findings import Verdict
from engine.claims.judging import counts, sums
from engine.claims.judging.measures import Ends, Plain, Seedwise, Summed, difference, in_units, lower_is_better
from engine.claims.judging.ranges import Allowed, bound, figure
from engine.claims.judging.rulings import Ground, Ruling, either
from engine.claims.judging.values import Evaluator
from engine.claims.notation import readings as r
from engine.claims.notation.readings import Quality, Relation
from engine.claims.notation.readings import Statistic as S
from engine.claims.scopes import GATHERED, Case, Untied

SUPPORTED, OVERCLAIMED, CONTRADICTED = Verdict.SUPPORTED, Verdict.OVERCLAIMED, Verdict.CONTRADICTED


@dataclass(frozen=True)
class Test:
    """A measured value, and the values that the claim allows it."""

    found: Plain | Seedwise
    allowed: Allowed
    is_figure: bool = False


@dataclass(frozen=True)
class CaseJudge:
    body: Body
    case: Case
    tally: counts.Tally

    def rule(self, claim: r.Claim) -> Ruling:
        return replace(self._rule(claim), claim=claim, case=self.case)

    def _value(self, pooled: bool = False) -> Evaluator:
        return Evaluator(self.body, self.case, self._count, pooled)

    def _rule(self, claim: r.Claim) -> Ruling:
        match claim:
            case r.Not(inner):
                ruling = self._rule(inner)
                if ruling.verdict in (Verdict.UNCHECKED, Verdict.PROSE):
                    return ruling
                return replace(ruling, verdict=either(ruling.verdict is not SUPPORTED))
            case r.Every(inner):
                return self._every(inner)
            case r.Comparison(r.Summary() | r.Span() as left, relation, right) if isinstance(self._value()(left), Ends):
                return self._firmly(self._ends(claim, self._value()(left), relation, right))
            case r.Comparison(left, Relation.WITHIN, right) if not isinstance(right, r.Span):
                return self._contains(claim, left, right)
            case r.Comparison(r.Selection() as left, Relation.IS | Relation.EXACTLY, r.Selection() as right):
                return self._null(claim, Quality.SAME, r.Arithmetic(left, r.Operator.MINUS, right))
            case r.Comparison() | r.Met():
                return self._firmly(self._tested(claim))
            case r.Has(Quality.ALWAYS | Quality.NEVER as quality, of):
                return self._absolute(quality, of)
            case r.Has(Quality.WEAKEST | Quality.STRONGEST as quality, of):
                return self._rank(claim, quality, of)
            case r.Has(quality, of):
                return self._null(claim, quality, of)
        raise Untied("a statement about the setup cannot stand inside another claim")

    def _test(self, claim: r.Claim, pooled: bool = False) -> Test:
        if isinstance(claim, r.Met):
            return self._criterion(claim, pooled)
        if not isinstance(claim, r.Comparison):
            raise Untied("only a figure, a bound or a comparison can be judged seed by seed")
        left, relation, right = claim.left, claim.relation, claim.right
        if isinstance(left, r.Number):
            left, relation, right = right, relation.mirrored, left
        value = self._value(pooled and not relation.is_figure)
        found = value.single(left)
        if not found.cells:
            raise Untied("it names no result")
        if relation in (Relation.BETTER, Relation.WORSE):
            lower = lower_is_better(
                found.metric if isinstance(found, Seedwise | Summed) else self.body.metric(found.cells[0])
            )
            relation = Relation.BELOW if lower == (relation is Relation.BETTER) else Relation.ABOVE
        if isinstance(right, r.Span) != (relation is Relation.WITHIN):
            raise Untied("a range of values goes with “in”, as in [reward] in 0.6..0.7")
        if isinstance(right, r.Span):
            return Test(found, _either_way(_between(right, found.percent), left))
        if not isinstance(right, r.Number):
            other = value.single(right)
            if relation is Relation.ABOUT:
                return Test(found, figure(r.Number(f"{other.value:e}"), relation, None), is_figure=True)
            return Test(difference(found, other), bound(relation, 0.0), relation.is_figure)
        if relation.is_figure:
            is_p = isinstance(left, r.Summary) and left.statistic in (S.P, S.P_T)
            relation = Relation.EXACTLY if is_p and right.digits == "0" else relation
            is_ratio = isinstance(left, r.Ratio) or (
                isinstance(left, r.Arithmetic) and len(found.cells) > 1 and left.operator == "/"
            )
            return Test(found, figure(right, relation, found.percent, is_ratio), is_figure=True)
        limit = right.value * in_units(right, found.percent)
        return Test(found, _either_way(_bound(relation, limit, found), left))

    def _criterion(self, claim: r.Met, pooled: bool) -> Test:
        found = self._value(pooled).single(claim.of)
        if not found.cells:
            raise Untied("it names no result")
        evidence, metric = self.body.files[found.cells[0].file], self.body.metric(found.cells[0])
        if isinstance(found, Summed):
            metric = found.metric  # no criterion is declared for an aggregate
        if claim.bar:
            bar = claim.bar.value * in_units(claim.bar, found.percent)
        elif evidence.criterion and metric == evidence.design.headline:
            bar = evidence.criterion.bar
        else:
            raise Untied(f"no criterion was declared for {metric.label}")
        return Test(found, _bound(Relation.AT_MOST if lower_is_better(metric) else Relation.AT_LEAST, bar, found))

    def _tested(self, claim: r.Comparison | r.Met) -> Ruling:
        test = self._test(claim, pooled=True)
        found, allowed = test.found, test.allowed
        ruling = Ruling(SUPPORTED, claim, found=found, claimed=allowed)
        if isinstance(found, Seedwise) and not (test.is_figure or found.exact):
            if (interval := found.interval) is None:
                return _without_interval(ruling, found, plausible=bool(allowed.holds(found.value)))
            tied = found.estimate.error == 0 and not allowed.holds(found.value)
            return self._unless_retried(replace(ruling, verdict=CONTRADICTED if tied else allowed.judge(*interval)))
        if isinstance(found, Summed) and not test.is_figure:
            return _on_the_bootstrap(ruling, found, allowed)
        values = [found.value]
        if isinstance(found, Plain) and test.is_figure:
            values += found.also
            allowed = Allowed(allowed.low - found.slack, allowed.high + found.slack)
        if allowed.holds(np.array(values)).any():
            return ruling
        if isinstance(found, Plain) and found.observed is not None:
            fewest, most = sorted((found.value, found.observed))
            if allowed.holds(np.arange(fewest, most + 1)).any():
                return replace(ruling, verdict=OVERCLAIMED, ground=Ground.ONLY_OBSERVED)
        return replace(ruling, verdict=CONTRADICTED)

    def _firmly(self, ruling: Ruling) -> Ruling:
        """A bound on the end of an interval, or of the seeds' range, claims what a bound on the mean or on all does."""
        claim, allowed = ruling.claim, ruling.claimed
        if ruling.verdict is not SUPPORTED or not isinstance(claim, r.Comparison) or claim.relation.is_figure:
            return ruling
        if not isinstance(claim.left, r.Summary) or claim.left.statistic in GATHERED:
            return ruling
        of = self._value()(claim.left.of)
        if isinstance(of, Summed) and claim.left.statistic in (S.CI, S.LOW, S.HIGH) and not of.figure.firm_interval:
            return replace(ruling, verdict=OVERCLAIMED, ground=Ground.NO_SPREAD)
        if not isinstance(of, Seedwise):
            return ruling
        statistic, floor = claim.left.statistic, allowed is not None and math.isfinite(allowed.low)
        if statistic in (S.CI, S.LOW, S.HIGH):
            flat = of.estimate.error == 0 and not (allowed and of.interval and allowed.judge(*of.interval) is SUPPORTED)
            return (
                replace(ruling, verdict=OVERCLAIMED, ground=Ground.NO_SPREAD) if flat else self._unless_retried(ruling)
            )
        lowest = statistic is S.MIN or (statistic is S.WORST and not of.metric.lower_is_better)
        about_all = statistic is S.RANGE or (statistic in (S.MIN, S.MAX, S.WORST) and floor == lowest)
        if about_all and (missing := self._missing(of)):
            return replace(ruling, verdict=OVERCLAIMED, ground=Ground.MISSING_RUNS, seeds=missing)
        return ruling

    def _missing(self, found: Plain | Seedwise) -> tuple[str, ...]:
        cells = (cell for cell in found.cells if not self.body.metric(cell).exact)
        return tuple(seed for cell in cells for seed in self.body.missing(cell))

    def _unless_retried(self, ruling: Ruling) -> Ruling:
        cells = ruling.found.cells if ruling.found else ()
        if ruling.verdict is SUPPORTED and any(self.body.attempts(cell.file) is None for cell in cells):
            return replace(ruling, verdict=OVERCLAIMED, ground=Ground.RETRIED)
        return ruling

    def _ends(self, claim: r.Claim, found: object, relation: Relation, right: r.Quantity) -> Ruling:
        if not isinstance(found, Ends) or not found.cells:
            raise Untied("it names no result")
        if isinstance(right, r.Span) and relation.is_figure:
            low, high = (figure(end, relation, found.percent) for end in _ends(right, found.percent))
            holds = bool(low.holds(found.low) and high.holds(found.high))
            claimed = Allowed((low.low + low.high) / 2, (high.low + high.high) / 2)
            return Ruling(either(holds), claim, found=found, claimed=claimed)
        if isinstance(right, r.Span) and relation is Relation.WITHIN:
            claimed = _between(right, found.percent)
        elif isinstance(right, r.Number) and relation in ("<", "<=", ">", ">="):
            claimed = bound(relation, right.value * in_units(right, found.percent))
        else:
            raise Untied("a pair of numbers is claimed as in ci([reward]) = 0.90..0.92")
        return Ruling(either(claimed.judge(found.low, found.high) is SUPPORTED), claim, found=found, claimed=claimed)

    def _contains(self, claim: r.Claim, left: r.Quantity, right: r.Quantity) -> Ruling:
        if not isinstance(ends := self._value()(right), Ends):
            raise Untied("“in” needs a range or an interval on its right")
        value = self._value().single(left).value
        if isinstance(left, r.Number):
            value = left.value * in_units(left, ends.percent)
        holds = bool(Allowed(ends.low, ends.high).holds(value))
        return Ruling(either(holds), claim, found=ends, claimed=Allowed(value, value))

    def _each_seed(self, claim: r.Claim) -> tuple[Test, Seedwise, NDArray[np.bool_]]:
        if isinstance(claim, r.Not):
            test, found, holds = self._each_seed(claim.claim)
            return test, found, ~holds
        if isinstance(claim, r.Has) and claim.quality is Quality.SAME:
            claim = r.Comparison(claim.of, Relation.EXACTLY, r.Number("0"))
        test = self._test(claim)
        if not isinstance(test.found, Seedwise):
            raise Untied("it has no value for each seed")
        return test, test.found, test.allowed.holds(test.found.each.values)

    def _every(self, claim: r.Claim) -> Ruling:
        test, found, holds = self._each_seed(claim)
        exceptions = tuple(map(str, found.each.only(~holds).seeds))
        ruling = Ruling(either(not exceptions), claim, found=found, claimed=test.allowed, seeds=exceptions)
        if not exceptions and (missing := self._missing(found)):
            return replace(ruling, verdict=CONTRADICTED, ground=Ground.MISSING_RUNS, seeds=missing)
        return ruling

    def _count(self, node: r.Count, case: Case) -> Plain:
        if node.what is r.Counted.SEEDS:
            _, found, holds = self._each_seed(node.claim)
            if holds.any() == holds.all() and (missing := self._missing(found)):
                raise Untied(f"seed {missing[0]} is missing, so nothing can be said of all the runs")
            return Plain(int(holds.sum()), whole=True, cells=found.cells)
        if node.what is r.Counted.SHARE:
            return counts.share_of_runs(node.claim, case, self.body)
        return self.tally.conditions_in_which(node.claim, case)

    def _absolute(self, quality: Quality, of: r.Quantity) -> Ruling:
        found = self._value().single(of)
        if not found.percent:
            raise Untied("“always” and “never” are said of a rate")
        ruling = self._every(r.Comparison(of, Relation.EXACTLY, r.Number("100" if quality == "always" else "0", True)))
        return ruling if ruling.verdict.flagged else replace(ruling, verdict=OVERCLAIMED, ground=Ground.UNPROVABLE)

    def _rank(self, claim: r.Claim, quality: Quality, of: r.Quantity) -> Ruling:
        found = self._value().single(of)
        if not isinstance(of, r.Selection) or (cell := found.cells[0]).condition is None:
            raise Untied("the weakest or strongest is one of several conditions")
        rivals = (cell._replace(condition=name) for name in self.body.files[cell.file].design.condition_names)
        means = [self._value().of_cell(rival) for rival in rivals if self.body.whole(rival)]
        pick = max if quality is Quality.STRONGEST else min
        end = pick(means, key=lambda mean: sums.merit(mean, self.body))
        holds = math.isclose(sums.merit(end, self.body), sums.merit(found, self.body))
        return Ruling(either(holds), claim, found=found if holds else end)

    def _null(self, claim: r.Claim, quality: Quality, of: r.Quantity) -> Ruling:
        found = self._value(pooled=True).single(of)
        if not (isinstance(of, r.Arithmetic) and of.operator is r.Operator.MINUS and found.cells):
            raise Untied(f"{quality} needs a difference of two results")
        ruling = Ruling(SUPPORTED, claim, found=found, claimed=Allowed(0, 0))
        if isinstance(found, Summed):
            return _null_on_the_bootstrap(ruling, found, quality)
        counters = all(self.body.metric(cell).exact for cell in found.cells)
        if (isinstance(found, Plain) or found.exact) and not counters and quality is not Quality.SAME:
            return replace(ruling, verdict=OVERCLAIMED, ground=Ground.ONE_SEED)
        if isinstance(found, Plain) or found.exact:
            return replace(ruling, verdict=either(bool(found.value) == (quality is Quality.DETECTED)))
        first, second = found.first, found.second
        identical = second is not None and first.same_as(second)
        if identical and found.estimate.n > 1 and (first.estimate.error or first.trials or found.metric.computed):
            return replace(ruling, verdict=either(quality is not Quality.DETECTED))
        if (interval := found.interval) is None:
            if quality is Quality.UNDETECTED and identical and found.estimate.n > 1:
                return ruling
            return _without_interval(
                ruling, found, plausible=quality is Quality.UNDETECTED or identical != (quality is Quality.DETECTED)
            )
        apart = not interval[0] <= 0 <= interval[1]
        if quality is Quality.SAME:
            return replace(ruling, verdict=CONTRADICTED if apart else OVERCLAIMED)
        return self._unless_retried(replace(ruling, verdict=either(apart == (quality is Quality.DETECTED))))


def _bound(relation: Relation, limit: float, found: Plain | Seedwise) -> Allowed:
    if found.percent == 1 and len(found.cells) == 1 and 0.5 <= limit < 1 and found.value > 50:
        raise Untied(f"the values are percentages, so it is not clear what {limit:g} means; write it with %")
    return bound(relation, limit)


def _either_way(allowed: Allowed, left: r.Quantity) -> Allowed:
    """A gap whose size is below 0.1 may lie on either side of zero."""
    is_size = isinstance(left, r.Summary) and left.statistic is S.ABS
    return Allowed(-allowed.high, allowed.high) if is_size and allowed.low <= 0 else allowed


def _ends(span: r.Span, percent: float | None) -> list[r.Number]:
    """The lower end first. If either is a percentage, both are."""
    both = any(in_units(end, percent) != 1 for end in (span.low, span.high))
    return sorted(
        (replace(end, percent=end.percent or both) for end in (span.low, span.high)), key=lambda end: end.value
    )


def _between(span: r.Span, percent: float | None) -> Allowed:
    low, high = (end.value * in_units(end, percent) for end in _ends(span, percent))
    return Allowed(low, high)


def _on_the_bootstrap(ruling: Ruling, found: Summed, allowed: Allowed) -> Ruling:
    if interval := found.figure.firm_interval:
        return replace(ruling, verdict=allowed.judge(*interval))
    if found.figure.draws is None:
        return replace(ruling, verdict=OVERCLAIMED, ground=Ground.ONE_SEED)
    if allowed.holds(found.value):
        return replace(ruling, verdict=OVERCLAIMED, ground=Ground.NO_SPREAD)
    return replace(ruling, verdict=CONTRADICTED)


def _null_on_the_bootstrap(ruling: Ruling, found: Summed, quality: Quality) -> Ruling:
    if (interval := found.figure.firm_interval) is None:
        ground = Ground.ONE_SEED if found.figure.draws is None else Ground.NO_SPREAD
        return replace(ruling, verdict=OVERCLAIMED, ground=ground)
    apart = not interval[0] <= 0 <= interval[1]
    if quality is Quality.SAME:
        return replace(ruling, verdict=CONTRADICTED if apart else OVERCLAIMED)
    return replace(ruling, verdict=either(apart == (quality is Quality.DETECTED)))


def _without_interval(ruling: Ruling, found: Seedwise, plausible: bool) -> Ruling:
    if found.estimate.n == 1:
        return replace(ruling, verdict=OVERCLAIMED, ground=Ground.ONE_SEED)
    if not plausible:
        return replace(ruling, verdict=CONTRADICTED)
    return replace(ruling, verdict=OVERCLAIMED, ground=Ground.NO_SPREAD)
