"""What a quantity comes to in one case."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from engine.claims.body import Body, Cell
from engine.claims.judging import sums
from engine.claims.judging.measures import (
    Ends,
    Plain,
    Seedwise,
    Summed,
    Value,
    difference,
    in_units,
    lower_is_better,
    measured,
)
from engine.claims.notation import readings as r
from engine.claims.notation.readings import Statistic as S
from engine.claims.scopes import Axis, Case, Untied, shared_conditions
from engine.evidence.results import Sample
from engine.statistics import intervals
from engine.statistics.aggregates import Aggregate

Counter = Callable[[r.Count, Case], Plain]
OF_SEEDS = (S.SD, S.SE, S.PM, S.MIN, S.MAX, S.RANGE, S.SPREAD, S.WORST, S.BEST, S.SEEDS)
"""Of a mean over conditions, these are of each seed's own mean."""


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
            case r.Selection() if self.body.is_aggregate(cell := self.case[quantity].cells[0]):
                return sums.aggregated([cell], self.body.benchmark(cell), Aggregate(cell.metric), self.body)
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
            case r.Summary(S.RUNS | S.TESTS | S.FALSE_POSITIVE):
                return self._gathered(quantity)
            case r.Summary(S.AVERAGE | S.TASK_MEDIAN as statistic, of):
                return self._over_conditions(statistic, of)
            case r.Summary(S.IMPROVEMENT, r.Arithmetic(r.Selection() as a, r.Operator.MINUS, r.Selection() as b)):
                return sums.improvement(self.case[a], self.case[b], self.body)
            case r.Summary(S.IMPROVEMENT):
                raise Untied("improvement takes a difference of two methods, as in improvement([ant] - [bee])")
            case r.Summary(S.TASKS, of):
                return self._tasks(of)
            case r.Summary(S.SEEDS, r.Selection() as of):  # there may be none with that status
                found = self.of_cell(self.case[of].cells[0])
                return Plain(len(found.first.seeds), whole=True, cells=found.cells)
            case r.Summary(statistic, r.Summary(S.AVERAGE, r.Selection() as of) as mean) if statistic in OF_SEEDS:
                self(mean)  # the scores must be ones that may be averaged
                if self.body.files[self.case[of].cells[0].file].scales:
                    raise Untied(f"{statistic} is not worked out for normalised scores")
                return self._summary(statistic, self._average(self.case[of].cells))
            case r.Summary(statistic, of):
                return self._summary(statistic, self.single(of))

    def single(self, quantity: r.Quantity) -> Plain | Seedwise:
        if isinstance(value := self(quantity), Ends):
            raise Untied("a pair of numbers stands where one number is needed")
        return value

    def of_cell(self, cell: Cell) -> Seedwise:
        if self.body.is_aggregate(cell):
            raise Untied(f"the {self.body.metric(cell).label} has no value for each seed")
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
        if isinstance(left, Seedwise | Summed) and isinstance(node.right, r.Number):
            return replace(left.changed(factor), percent=percent and percent * factor)
        return Plain(left.value * factor, cells=cells)

    def _gathered(self, node: r.Summary) -> Value:
        cells = tuple(cell for part in r.walk(node) if isinstance(part, r.Selection) for cell in self.case[part].cells)
        if node.statistic is S.RUNS:
            imported = [self.body.files[cell.file].round is None for cell in cells]
            runs = {(c.file, c.method, own and c.condition, c.seed): c for c, own in zip(cells, imported, strict=True)}
            return Plain(sum(len(self.of_cell(cell).first.seeds) for cell in runs.values()), whole=True, cells=cells)
        methods: dict[tuple[object, ...], set[str]] = {}
        for cell in cells:
            methods.setdefault((cell.file, cell.condition, cell.metric), set()).add(cell.method)
        tests = sum(math.comb(len(compared), 2) for compared in methods.values())
        if node.statistic is S.TESTS:
            return Plain(tests, whole=True, cells=cells)
        return Plain(intervals.chance_of_a_false_positive(tests), cells=cells, percent=0.01)

    def _tasks(self, of: r.Quantity) -> Plain:
        scopes = [self.case[own] for own in r.selections_in(of)]
        if not (shared := shared_conditions(scopes)):
            raise Untied("it covers no conditions to count")
        return Plain(len(shared), whole=True, cells=scopes[0].cells[:1])

    def _over_conditions(self, statistic: S, of: r.Quantity) -> Value:
        if isinstance(of, r.Arithmetic) and of.operator is r.Operator.MINUS:
            return difference(*(self.single(r.Summary(statistic, side)) for side in (of.left, of.right)))
        if not isinstance(of, r.Selection) or self.body.is_aggregate(self.case[of].cells[0]):
            raise Untied(f"{statistic} takes a result, or a difference of two")
        scope = self.case[of]
        if statistic is S.AVERAGE and (len(scope.cells) == 1 or not self.body.benchmark(scope.cells[0])):
            return self._average(scope.cells)
        benchmark = sums.benchmark_of(scope, self.body)
        if benchmark and benchmark.left_out and Axis.CONDITION not in scope.left_out:
            raise Untied(f"not every method has a result on {benchmark.left_out[0]}")
        return sums.aggregated(scope.cells, benchmark, sums.AGGREGATE_OF[statistic], self.body)

    def _average(self, cells: tuple[Cell, ...]) -> Seedwise:
        """Seed by seed. In a lab, where one run meets every condition, this is the mean and gives its interval."""
        first, *others = map(self.of_cell, cells)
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
            if statistic is S.ABS and isinstance(of, Seedwise | Summed):
                return of.changed(-1) if of.value < 0 else of
            return Plain(value, cells=of.cells, percent=of.percent)
        if isinstance(of, Summed) and statistic in (S.CI, S.LOW, S.HIGH, S.MARGIN, S.PM):
            return _bootstrapped(statistic, of)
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


def _bootstrapped(statistic: S, of: Summed) -> Value:
    if of.figure.interval is None:
        raise Untied("one seed has no interval and no spread")
    low, high = of.figure.interval
    if statistic is S.CI:
        return Ends(low, high, cells=of.cells, percent=of.percent)
    value = {S.LOW: low, S.HIGH: high}.get(statistic, (high - low) / 2)
    return Plain(value, cells=of.cells, percent=of.percent)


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
