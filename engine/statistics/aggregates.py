"""One method's scores summed up over conditions, with stratified-bootstrap percentile intervals.

The definitions are those of rliable. Where seed counts differ, which it does not allow, each condition weighs the same.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.progress import Progress, batches, unwatched
from engine.statistics import resampling
from engine.statistics.intervals import CONFIDENCE, ROUND_OFF, Floats, Z, t_quantile
from engine.statistics.resampling import Counts

IMPROVEMENT_RESAMPLES = 2_000
"""Fewer than for an aggregate, since there is a probability for every pair of methods."""
CACHE_SIZED = 2**16
"""So many floats stay in the processor's cache."""


class Aggregate(StrEnum):
    IQM = "iqm"
    """The mean of the middle half of all runs."""
    MEAN = "mean"
    MEDIAN = "median"
    """These two are of the conditions' means."""
    OPTIMALITY_GAP = "optimality_gap"
    """How far a run falls short of the goal, on average. Passing the goal earns nothing."""


@dataclass(frozen=True, eq=False)
class Bootstrapped:
    """A figure and its value in each resample. There are none if a condition has only one seed."""

    value: float
    draws: Floats | None = None
    widening: float = 1.0
    """By how much the interval is too narrow, for having few seeds."""
    stand_in: tuple[float, float] | None = None
    """An exact interval, for where every resample agrees though the seeds do not."""

    @cached_property
    def interval(self) -> tuple[float, float] | None:
        if self.draws is None:
            return None
        low, high = np.quantile(self.draws, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2]).tolist()
        return low, high

    @property
    def firm_interval(self) -> tuple[float, float] | None:
        """The interval that may establish a claim, widened for few seeds. One of no width establishes nothing."""
        if not self.interval or self.interval[0] == self.interval[1]:
            return self.stand_in
        low, high = (end + (self.widening - 1) * (end - self.value) for end in self.interval)
        return min(low, self.interval[0]), max(high, self.interval[1])

    def changed(self, scale: float, shift: float) -> "Bootstrapped":
        draws = None if self.draws is None else self.draws * scale + shift
        ends = sorted(end * scale + shift for end in self.stand_in or ())
        return Bootstrapped(self.value * scale + shift, draws, self.widening, (ends[0], ends[1]) if ends else None)

    def minus(self, other: "Bootstrapped") -> "Bootstrapped":
        """The difference, with the two resampled independently."""
        if self.draws is None or other.draws is None:
            return Bootstrapped(self.value - other.value)
        # Methods share their resamples, so the first of one is set against the last of the other.
        shared = min(len(self.draws), len(other.draws))
        draws = self.draws[:shared] - other.draws[:shared][::-1]
        return Bootstrapped(self.value - other.value, draws, max(self.widening, other.widening))


class Scores:
    """One method's runs in each of several conditions."""

    def __init__(self, by_condition: Sequence[Floats]) -> None:
        self.conditions = [np.sort(values) for values in by_condition]
        self.sizes = tuple(map(len, by_condition))
        self.values = np.concatenate(self.conditions)
        self.starts = np.cumsum([0, *self.sizes])
        self.weights = np.repeat(1 / np.array(self.sizes) / len(self.sizes), self.sizes)
        """Each run's share of the whole."""

    def value(self, statistic: Aggregate, goal: float = 1.0) -> float:
        return float(self._of(statistic, goal, self.as_observed)[0])

    def aggregate(self, statistic: Aggregate, goal: float = 1.0, progress: Progress = unwatched) -> Bootstrapped:
        value = self.value(statistic, goal)
        if min(self.sizes) < 2:
            return Bootstrapped(value)
        resamples = resampling.resampled([self.sizes], resampling.resamples_for(len(self.values)), progress)
        draws = [self._of(statistic, goal, counts) for (counts,) in resamples]
        return _settled(value, draws, float(np.median(abs(self.values))), self.widening)

    @cached_property
    def widening(self) -> float:
        """A resample varies less than new seeds would, by (n - 1) / n, and takes no account of Student's t."""
        sizes = np.array(self.sizes)
        return math.sqrt(np.mean(sizes / (sizes - 1))) * t_quantile(float(np.sum(sizes - 1))) / Z

    def profile(self, thresholds: Floats) -> Floats:
        """The performance profile: the share of runs that score above each threshold."""
        shares = [1 - np.searchsorted(values, thresholds, side="right") / len(values) for values in self.conditions]
        return np.asarray(np.mean(shares, axis=0))

    @property
    def as_observed(self) -> Counts:
        return np.ones((len(self.values), 1), np.uint8)

    def _of(self, statistic: Aggregate, goal: float, counts: Counts) -> Floats:
        match statistic:
            case Aggregate.IQM:
                return self._interquartile_mean(counts)
            case Aggregate.MEAN:
                return _weighted(self.weights * self.values, counts)
            case Aggregate.MEDIAN:
                means = [_weighted(self.values[a:b], counts[a:b]) / (b - a) for a, b in pairwise(self.starts)]
                middle = slice((len(means) - 1) // 2, len(means) // 2 + 1)
                return np.asarray(np.sort(np.column_stack(means))[:, middle].mean(axis=1))
            case Aggregate.OPTIMALITY_GAP:
                return _weighted(self.weights * np.maximum(goal - self.values, 0), counts)

    def _interquartile_mean(self, counts: Counts) -> Floats:
        """Walks out from the middle run: each step counts for the share of the middle half that lies beyond it.

        So no resample is sorted. Weights are whole numbers where they can be, since small ones add up far faster.
        """
        runs, order = len(self.values), np.argsort(self.values)
        whole = 4 * len(self.sizes) * math.lcm(*self.sizes)
        if whole < 2**32:
            weights = np.rint(self.weights * whole).astype(np.min_scalar_type(whole))
        else:
            weights, whole = 4 * self.weights, 4
        cut = 4 * (runs // 4) if len(set(self.sizes)) == 1 else whole // 4  # whole runs, as scipy's trim_mean cuts
        below = _accumulated(counts[order[:-1]] * weights[order[:-1], None])
        below.clip(cut, whole - cut, out=below)
        middle, steps = runs // 2, np.diff(self.values[order]) / (whole - 2 * cut)
        down = _weighted(steps[:middle], below[:middle] - cut)
        up = _weighted(steps[middle:], whole - cut - below[middle:])
        return np.asarray(self.values[order[middle]] - down + up)


def _settled(value: float, batched: list[Floats], size: float, widening: float) -> Bootstrapped:
    """Draws that differ from the value only by round-off, among figures of this size, are made equal to it."""
    draws = np.concatenate(batched)
    is_equal = abs(draws - value) <= ROUND_OFF * max(size, abs(value))
    return Bootstrapped(value, np.where(is_equal, value, draws), widening)


def _weighted(weights: Floats, rows: NDArray[Any]) -> Floats:
    """`weights @ rows`, with no copy of all the rows as floats."""
    pieces = batches(len(rows), max(1, CACHE_SIZED // rows.shape[1]), unwatched)
    return sum((weights[piece] @ rows[piece].astype(float) for piece in pieces), np.zeros(rows.shape[1]))


def _accumulated(rows: NDArray[Any]) -> NDArray[Any]:
    """Running totals down the rows, in place. For long rows, a loop is several times as fast as `cumsum`."""
    if rows.shape[1] < 200:
        return np.cumsum(rows, axis=0, dtype=rows.dtype, out=rows)
    for before, row in pairwise(rows):
        row += before
    return rows


def probability_of_improvement(a: Scores, b: Scores, progress: Progress = unwatched) -> Bootstrapped:
    """The chance that a run of `a` scores above a run of `b` in a condition picked at random. A tie counts half."""
    # For each run of a, the places among b's runs at which those equal to it begin and end.
    begins, ends = (
        np.concatenate([np.searchsorted(y, x, side) for x, y in zip(a.conditions, b.conditions, strict=True)])
        for side in ("left", "right")
    )
    offsets, rivals = np.repeat(b.starts[:-1], a.sizes), np.repeat(b.sizes, a.sizes)
    value = float(np.mean(np.add.reduceat(begins + ends, a.starts[:-1]) / 2 / a.sizes / b.sizes))
    if min(*a.sizes, *b.sizes) < 2:
        return Bootstrapped(value)

    def draws() -> Iterator[Floats]:
        resamples = min(IMPROVEMENT_RESAMPLES, resampling.resamples_for(len(a.values) + len(b.values)))
        kind = np.min_scalar_type(2 * len(b.values) * max(a.sizes))
        for own, theirs in resampling.resampled([a.sizes, b.sizes], resamples, progress):
            below = np.zeros((len(b.values) + 1, own.shape[1]), kind)
            below[1:] = theirs
            _accumulated(below)
            twice_beaten = below[offsets + begins] + below[offsets + ends] - 2 * offsets[:, None].astype(kind)
            yield _weighted(a.weights / rivals / 2, twice_beaten * own)

    found = _settled(value, [chances.clip(0, 1) for chances in draws()], 1.0, max(a.widening, b.widening))
    if found.firm_interval or not any(np.ptp(values) for values in (*a.conditions, *b.conditions)):
        return found
    # In each condition every run of one is ahead, or all tie. So any pairing of the runs gives this share of wins.
    return replace(found, stand_in=_clopper_pearson(value, len(a.sizes) * min(*a.sizes, *b.sizes)))


def _clopper_pearson(share: float, trials: int) -> tuple[float, float]:
    from scipy.special import betaincinv  # slow to import

    wins, losses, tail = share * trials, (1 - share) * trials, (1 - CONFIDENCE) / 2
    low, shortfall = (float(betaincinv(x, y + 1, tail)) if x else 0.0 for x, y in ((wins, losses), (losses, wins)))
    return low, 1 - shortfall
