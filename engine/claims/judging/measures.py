"""The kinds of value that a quantity can have."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.claims.body import Body, Cell
from engine.claims.notation import readings as r
from engine.claims.scopes import Untied
from engine.evidence.design import Metric
from engine.evidence.results import Interval, Sample
from engine.statistics import intervals
from engine.statistics.aggregates import Bootstrapped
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
    observed: int | None = None
    """For a count of conditions in which something is established, the count that the observed means give."""


@dataclass(frozen=True, kw_only=True)
class Summed(Plain):
    """A figure over conditions, or the difference of two such. Its interval is the bootstrap's."""

    figure: Bootstrapped
    metric: Metric
    """Its name tells the aggregates apart, and its direction is theirs."""

    @classmethod
    def of(cls, figure: Bootstrapped, metric: Metric, cells: tuple[Cell, ...], percent: float | None) -> "Summed":
        return cls(figure.value, figure=figure, metric=metric, cells=cells, percent=percent)

    def changed(self, scale: float, shift: float = 0.0) -> "Summed":
        metric = replace(self.metric, lower_is_better=self.metric.lower_is_better != (scale < 0))
        return Summed.of(self.figure.changed(scale, shift), metric, self.cells, self.percent)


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
        return self.estimate.interval if self.estimate.error else self.first.firm_interval(self.metric, self.second)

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


def measured(cell: Cell, body: Body) -> Seedwise:
    return Seedwise(body.metric(cell), body.sample(cell), cells=(cell,), percent=body.percent(cell))


def in_units(number: r.Number, percent: float | None) -> float:
    """What one written unit is in the quantity's own. No rate is 86.2, so that is a percentage."""
    return (percent or 0.01) if number.percent or (percent == 0.01 and 1.5 < abs(number.value) <= 100) else 1.0


def lower_is_better(metric: Metric) -> bool:
    if not metric.direction_known:
        raise Untied(f"it is not known whether a higher or a lower {metric.label} is better")
    return metric.lower_is_better or metric.role == "cost"


def difference(left: Plain | Seedwise, right: Plain | Seedwise) -> Plain | Seedwise:
    cells, percent = left.cells + right.cells, left.percent or right.percent
    if isinstance(left, Summed) or isinstance(right, Summed):
        return replace(_summed_difference(left, right), cells=cells, percent=percent)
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


def _summed_difference(left: Plain | Seedwise, right: Plain | Seedwise) -> Plain:
    match left, right:
        case Summed(), Summed() if left.metric.name == right.metric.name:
            return Summed.of(left.figure.minus(right.figure), left.metric, (), None)
        case Summed(), Summed() if left.cells[0][:2] == right.cells[0][:2]:  # two summaries of the same runs
            return Plain(left.value - right.value)
        case Summed(), Plain(cells=()):
            return left.changed(1, -right.value)
        case Plain(cells=()), Summed():
            return right.changed(-1, left.value)
    raise Untied("an aggregate can be set only against the same aggregate, or against a number")
