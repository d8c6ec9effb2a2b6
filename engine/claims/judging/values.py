"""What a quantity comes to in one case."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.claims.body import Body, Cell
from engine.claims.notation import readings as r
from engine.claims.notation.readings import Statistic as S
from engine.claims.scopes import Case, Untied
from engine.evidence.design import Metric
from engine.evidence.results import Interval, Sample
from engine.statistics import intervals
from engine.statistics.intervals import Estimate


@dataclass(frozen=True, kw_only=True)
class Measured:
    cells: tuple[Cell, ...] = ()
    """Where it comes from."""
    percent: float | None = None
    """What 1% is in its units, where that has a meaning."""


@dataclass(frozen=True)
class Plain(Measured):
    """A value with no interval."""

    value: float
    also: tuple[float, ...] = ()
    """Other values that the same words may mean: the population's sd, a tied seed."""
    slack: float = 0.0
    """Monte Carlo error."""
    whole: bool = False
    """Whether it is a count, so that it is never rounded to."""


@dataclass(frozen=True)
class Ends(Measured):
    low: float
    high: float


@dataclass(frozen=True)
class Seedwise(Measured):
    """A value for each seed, or the difference of two such."""

    metric: Metric
    first: Sample
    second: Sample | None = None

    @cached_property
    def estimate(self) -> Estimate:
        return self.first.minus(self.second) if self.second else self.first.estimate

    @property
    def value(self) -> float:
        return self.estimate.mean

    @property
    def exact(self) -> bool:
        """A counter, or one named seed: a plain value, with no interval to ask for."""
        return self.metric.exact or all(cell.seed is not None for cell in self.cells)

    @property
    def interval(self) -> Interval | None:
        """The interval that may establish a claim."""
        return self.first.firm_interval(self.metric, self.second)

    @property
    def each(self) -> Sample:
        if self.second is None:
            return self.first
        if (aligned := self.first.aligned(self.second)) is None:
            raise Untied("the two sides do not share their seeds, so they cannot be compared seed by seed")
        return Sample(self.first.seeds, intervals.gaps(self.first.values, aligned))

    def changed(self, scale: float, shift: float = 0.0) -> "Seedwise":
        first = Sample(self.first.seeds, self.first.values * scale + shift, seeded=self.first.seeded)
        metric = replace(self.metric, lower_is_better=self.metric.lower_is_better != (scale < 0), counted_as=None)
        if (scale, shift) == (-1, 1):  # a rate's complement is of the same episodes
            first = replace(first, trials=self.first.trials)
        second = self.second and Sample(self.second.seeds, self.second.values * scale, seeded=self.second.seeded)
        return replace(self, metric=metric, first=first, second=second)


Value = Plain | Ends | Seedwise
Counter = Callable[[r.Count, Case], Plain]


def measured(cell: Cell, body: Body) -> Seedwise:
    return Seedwise(body.metric(cell), body.sample(cell), cells=(cell,), percent=body.percent(cell))


def in_units(number: r.Number, percent: float | None) -> float:
    """What one written unit is in the quantity's own. No rate is 86.2, so that is a percentage."""
    return (percent or 0.01) if number.percent or (percent == 0.01 and 1.5 < abs(number.value) <= 100) else 1.0


def lower_is_better(metric: Metric) -> bool:
    if not metric.direction_known:
        raise Untied(f"it is not known whether a higher or a lower {metric.label} is better")
    return metric.lower_is_better or metric.role == "cost"


@dataclass(frozen=True)
class Evaluator:
    body: Body
    case: Case
    count: Counter
    pooled: bool = False
    """Whether a confirmation's seeds are joined by those of its other attempts."""

    def __call__(self, quantity: r.Quantity) -> Value:
        match quantity:
            case r.Number():
                return Plain(quantity.value * in_units(quantity, None))
            case r.Span(low, high):
                return Ends(*(end.value * in_units(end, None) for end in (low, high)))
            case r.Selection():
                if not (found := self.of_cell(self.case[quantity].cells[0])).first.seeds:
                    raise Untied("no run has that status")
                return found
            case r.Arithmetic():
                return self._arithmetic(quantity)
            case r.Ratio(of, to, change):
                first, base = self.single(of), self.single(to)
                if not base.value:
                    raise Untied("a ratio to zero is not defined")
                ratio = (first.value - base.value) / abs(base.value) if change else first.value / base.value
                return Plain(ratio, cells=first.cells + base.cells)
            case r.Count():
                return self.count(quantity, self.case)
            case r.Summary(S.RUNS | S.TESTS | S.FALSE_POSITIVE | S.AVERAGE):
                return self._gathered(quantity)
            case r.Summary(S.SEEDS, r.Selection() as of):  # there may be none with that status
                found = self.of_cell(self.case[of].cells[0])
                return Plain(len(found.first.seeds), whole=True, cells=found.cells)
            case r.Summary(statistic, of):
                return self._summary(statistic, self.single(of))

    def single(self, quantity: r.Quantity) -> Plain | Seedwise:
        if isinstance(value := self(quantity), Ends):
            raise Untied("a pair of numbers stands where one number is needed")
        return value

    def of_cell(self, cell: Cell) -> Seedwise:
        found = measured(cell, self.body)
        if self.pooled and cell.seed is None and len(attempts := self.body.attempts(cell.file) or ()) > 1:
            parts = [Body([attempt]).sample(cell._replace(file=0)) for attempt in attempts]
            seeds = tuple(seed for part in parts for seed in part.seeds)
            values = np.concatenate([part.values for part in parts])
            return replace(found, first=replace(found.first, seeds=seeds, values=values))
        return found

    def _arithmetic(self, node: r.Arithmetic) -> Value:
        left, right = self.single(node.left), self.single(node.right)
        cells, percent = left.cells + right.cells, left.percent or right.percent
        if node.operator is r.Operator.MINUS:
            sides = (
                Plain(side.value * in_units(side, percent)) if isinstance(side, r.Number) else value
                for side, value in ((node.left, left), (node.right, right))
            )
            return difference(*sides)
        if node.operator is r.Operator.TIMES and isinstance(node.left, r.Number) and right.cells:
            return self._arithmetic(r.Arithmetic(node.right, node.operator, node.left))
        if node.operator is r.Operator.OVER and not right.value:
            raise Untied("it divides by zero")
        factor = right.value if node.operator is r.Operator.TIMES else 1 / right.value
        if isinstance(left, Seedwise) and isinstance(node.right, r.Number):
            return replace(left.changed(factor), percent=percent and percent * factor)
        return Plain(left.value * factor, cells=cells)

    def _gathered(self, node: r.Summary) -> Value:
        cells = tuple(cell for part in r.walk(node) if isinstance(part, r.Selection) for cell in self.case[part].cells)
        if node.statistic is S.AVERAGE:
            return self._average(node.of)
        if node.statistic is S.RUNS:
            imported = [self.body.files[cell.file].round is None for cell in cells]
            runs = {(c.file, c.method, own and c.condition, c.seed): c for c, own in zip(cells, imported, strict=True)}
            return Plain(sum(len(self.body.sample(cell).seeds) for cell in runs.values()), whole=True, cells=cells)
        methods: dict[tuple[object, ...], set[str]] = {}
        for cell in cells:
            methods.setdefault((cell.file, cell.condition, cell.metric), set()).add(cell.method)
        tests = sum(math.comb(len(compared), 2) for compared in methods.values())
        if node.statistic is S.TESTS:
            return Plain(tests, whole=True, cells=cells)
        return Plain(intervals.chance_of_a_false_positive(tests), cells=cells, percent=0.01)

    def _average(self, of: r.Quantity) -> Value:
        if isinstance(of, r.Arithmetic) and of.operator is r.Operator.MINUS:
            return difference(*(self.single(r.Summary(S.AVERAGE, side)) for side in (of.left, of.right)))
        if not isinstance(of, r.Selection):
            raise Untied("average takes a result, or a difference of two")
        first, *others = (self.of_cell(cell) for cell in self.case[of].cells)
        if not all(own.first.seeds for own in (first, *others)):
            raise Untied("no run has that status")
        aligned = [
            o.first.values if o.first.seeds == first.first.seeds else first.first.aligned(o.first) for o in others
        ]
        if any(values is None for values in aligned):
            raise Untied("the conditions do not share their seeds, so their average has no interval")
        values = np.mean([first.first.values, *(values for values in aligned if values is not None)], axis=0)
        return replace(first, first=Sample(first.first.seeds, values, seeded=first.first.seeded))

    def _summary(self, statistic: S, of: Plain | Seedwise) -> Value:
        if statistic is S.SEEDS and isinstance(of, Seedwise):
            sizes = [len(side.seeds) for side in (of.first, of.second) if side]
            if len(set(sizes)) > 1:
                raise Untied("the two sides have different numbers of seeds")
            return Plain(sizes[0], whole=True, cells=of.cells)
        if statistic in (S.MEAN, S.ABS):
            value = abs(of.value) if statistic is S.ABS else of.value
            if statistic is S.ABS and isinstance(of, Seedwise):
                return of.changed(-1) if of.value < 0 else of
            return Plain(value, cells=of.cells, percent=of.percent)
        if isinstance(of, Plain):
            raise Untied(f"{statistic} needs a value for each seed")
        if statistic in (S.TOTAL, S.TRIALS, S.WILSON):
            return self._episodes(statistic, of)
        if statistic in (S.P, S.P_T, S.T):
            return self._test(statistic, of)
        if statistic in (S.CI, S.LOW, S.HIGH, S.MARGIN, S.SE, S.SD, S.PM):
            return _uncertainty(statistic, of)
        return _order(statistic, of)

    def _episodes(self, statistic: S, of: Seedwise) -> Value:
        if of.metric.counted_as and not of.second:
            of = self.of_cell(of.cells[0]._replace(metric=of.metric.counted_as))
        if statistic is S.TOTAL and of.metric.exact:
            return Plain(float(of.each.values.sum()), whole=True, cells=of.cells)
        if of.second or (pooled := of.first.pooled) is None:
            raise Untied(f"the episodes behind {of.metric.label} were not counted")
        if statistic is S.WILSON:
            return Ends(*intervals.wilson(*pooled), cells=of.cells, percent=of.percent)
        return Plain(pooled[statistic is S.TRIALS], whole=True, cells=of.cells)

    def _test(self, statistic: S, of: Seedwise) -> Plain:
        if of.second is None:
            raise Untied("a test needs a difference of two results")
        if statistic is S.P:
            test = self.body.permutation(of.first, of.second)
            return Plain(test.p, slack=test.error, cells=of.cells)
        if not of.estimate.error or (p := intervals.t_test(of.estimate)) is None:
            raise Untied("a t-test needs values that vary over seeds")
        if statistic is S.T:
            t = of.value / of.estimate.error
            return Plain(t, also=(abs(t),), cells=of.cells)
        welch = intervals.t_test(intervals.welch_difference(of.first.values, of.second.values))
        return Plain(p, also=(welch,) if welch else (), cells=of.cells)


def difference(left: Plain | Seedwise, right: Plain | Seedwise) -> Plain | Seedwise:
    cells, percent = left.cells + right.cells, left.percent or right.percent
    if all(cell.seed is not None for cell in left.cells) and isinstance(right, Plain) and right.cells:
        left = Plain(left.value)  # one seed against a statistic of them all
    if isinstance(left, Seedwise) and isinstance(right, Seedwise):
        metric = right.metric if left.metric.exact else left.metric
        if left.exact == right.exact or left.first.seeds == right.first.seeds:
            return Seedwise(metric, left.each, right.each, cells=cells, percent=percent)
    if isinstance(left, Seedwise) and not (left.exact and isinstance(right, Seedwise)):
        return replace(left.changed(1, -right.value), cells=cells)
    if isinstance(right, Seedwise):
        return replace(right.changed(-1, left.value), cells=cells)
    gap = float(intervals.gaps(np.array(left.value), np.array(right.value)))
    return Plain(gap, cells=cells, percent=percent)


def _uncertainty(statistic: S, of: Seedwise) -> Value:
    found = of.estimate
    if found.interval is None or found.error is None or found.margin is None:
        raise Untied("one seed has no interval and no spread")
    if statistic is S.CI:
        return Ends(*found.interval, cells=of.cells, percent=of.percent)
    sds = (found.error * math.sqrt(found.n), found.error * math.sqrt(found.n - 1))
    if statistic is S.SD and of.second and not found.paired:
        raise Untied("an unpaired difference has no standard deviation")
    first, *also = {
        S.LOW: found.interval[:1],
        S.HIGH: found.interval[1:],
        S.MARGIN: (found.margin,),
        S.SE: (found.error,),
        S.SD: sds,
        S.PM: (*sds, found.error, found.margin),
    }[statistic]
    return Plain(first, tuple(also), cells=of.cells, percent=of.percent)


def _order(statistic: S, of: Seedwise) -> Value:
    each = of.each
    low, high = float(each.values.min()), float(each.values.max())
    if statistic is S.RANGE:
        return Ends(low, high, cells=of.cells, percent=of.percent)
    if statistic in (S.MEDIAN, S.SPREAD, S.MIN, S.MAX):
        value = {S.MEDIAN: float(np.median(each.values)), S.SPREAD: high - low, S.MIN: low, S.MAX: high}[statistic]
        return Plain(value, cells=of.cells, percent=of.percent)
    end = low if (statistic in (S.BEST, S.BEST_SEED)) == lower_is_better(of.metric) else high
    if statistic in (S.BEST, S.WORST):
        return Plain(end, cells=of.cells, percent=of.percent)
    seeds = [float(seed) for seed in each.only(each.values == end).seeds if isinstance(seed, int)]
    if not seeds or not each.seeded:
        raise Untied("the runs have no numbered seeds")
    return Plain(seeds[0], tuple(seeds[1:]), whole=True, cells=of.cells)
