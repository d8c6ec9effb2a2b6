"""Means, differences and rates with their intervals."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

CONFIDENCE = 0.95
SHUFFLES = 10_000
Z = 1.959963984540054  # the normal distribution's 97.5% point
ROUND_OFF = 1e-12


@lru_cache(maxsize=1024)
def t_quantile(df: float) -> float:
    """The multiplier of a two-sided 95% Student-t interval."""
    from scipy.special import stdtrit  # a quarter of a second to import, so only when it is needed

    return float(stdtrit(df, (1 + CONFIDENCE) / 2))


@dataclass(frozen=True)
class Estimate:
    """A mean, or a difference of means, with its 95% t-interval. One seed has no interval."""

    mean: float
    n: int
    error: float | None
    """The standard error."""
    df: float
    paired: bool = False

    @property
    def margin(self) -> float | None:
        return self.error and t_quantile(self.df) * self.error

    @property
    def interval(self) -> tuple[float, float] | None:
        margin = self.margin
        return None if margin is None else (self.mean - margin, self.mean + margin)

    @property
    def excludes_zero(self) -> bool:
        return self.margin is not None and abs(self.mean) > self.margin

    def __neg__(self) -> "Estimate":
        return Estimate(-self.mean, self.n, self.error, self.df, self.paired)


def deviation(values: Floats) -> float:
    """The sample standard deviation; exactly 0 for equal values, whatever the round-off in their mean."""
    return 0.0 if values.min() == values.max() else float(values.std(ddof=1))


def estimate(values: Floats, paired: bool = False) -> Estimate:
    n, sd = len(values), deviation(values)
    mean = float(values.mean() if sd else values[0])
    return Estimate(mean, n, sd / math.sqrt(n) if n > 1 else None, n - 1, paired)


def gaps(a: Floats, b: Floats) -> Floats:
    """a - b, seed by seed. Differences that are only round-off count as none, or as equal to each other."""
    found, noise = a - b, ROUND_OFF * np.maximum(abs(a), abs(b))
    if found.size and np.ptp(found) <= noise.max():
        found = np.full_like(found, found.flat[0])
    return np.where(abs(found) <= noise, 0.0, found)


def paired_difference(a: Floats, b: Floats) -> Estimate:
    return estimate(gaps(a, b), paired=True)


def welch_difference(a: Floats, b: Floats) -> Estimate:
    """a - b for samples that do not share their seeds."""
    first, second = estimate(a), estimate(b)
    mean, n = first.mean - second.mean, min(first.n, second.n)
    if first.error is None or second.error is None:
        return Estimate(mean, n, None, 0)
    error = math.hypot(first.error, second.error)
    if not error:
        return Estimate(mean, n, 0.0, first.df + second.df)
    df = 1 / ((first.error / error) ** 4 / first.df + (second.error / error) ** 4 / second.df)
    return Estimate(mean, n, error, df)


def t_test(difference: Estimate) -> float | None:
    """The two-sided p-value that goes with a difference's interval."""
    from scipy.special import stdtr

    if not difference.error:
        return None
    return float(2 * stdtr(difference.df, -abs(difference.mean) / difference.error))


def wilson(count: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson interval for a rate of `count` in `trials` episodes."""
    centre = (count + Z * Z / 2) / (trials + Z * Z)
    margin = Z * math.sqrt(max(0, count * (trials - count)) / trials + Z * Z / 4) / (trials + Z * Z)
    return (centre - margin if count else 0.0), (centre + margin if count < trials else 1.0)


def wilson_difference(a: tuple[int, int], b: tuple[int, int]) -> tuple[float, float]:
    """Newcombe's 95% interval for the difference of two rates, each given as (count, trials)."""
    first, second = a[0] / a[1], b[0] / b[1]
    (low_a, high_a), (low_b, high_b) = wilson(*a), wilson(*b)
    gap = first - second
    return gap - math.hypot(first - low_a, high_b - second), gap + math.hypot(high_a - first, second - low_b)


def chance_of_a_false_positive(tests: int) -> float:
    """The chance that at least one of several independent 95% tests finds what is not there."""
    return 1 - CONFIDENCE**tests


def seeds_to_settle(found: Estimate, bound: float, most: int = 100_000) -> int | None:
    """Seeds at which the interval would leave `bound` out, if the mean and the spread stayed."""
    gap = abs(found.mean - bound)
    if not found.error or not gap:
        return None
    sd = found.error * math.sqrt(found.n)
    if Z * sd / gap > math.sqrt(most):
        return None
    n = max(found.n + 1, math.floor((Z * sd / gap) ** 2))  # t > z, so fewer cannot do
    while t_quantile((n - 1) * found.df / (found.n - 1)) * sd / math.sqrt(n) >= gap:
        n += 1
    return n
