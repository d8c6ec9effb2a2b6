"""The two-sided permutation test on the absolute difference of means."""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from engine.progress import Progress, batches, unwatched
from engine.statistics.intervals import SHUFFLES, Floats


@dataclass(frozen=True)
class PermutationTest:
    p: float
    exact: bool
    floor: float
    """The smallest p that samples of these sizes can give."""

    @property
    def error(self) -> float:
        """How far another set of shuffles could plausibly land from `p`."""
        return 0.0 if self.exact else 3.5 * math.sqrt(2 * self.p * (1 - self.p) / SHUFFLES)


def permutation_test(a: Floats, b: Floats, progress: Progress = unwatched) -> PermutationTest:
    """Exact up to 10,000 splits, else 10,000 seeded shuffles. Swapping a and b changes nothing."""
    size = min(len(a), len(b))
    # Once the pool is centred, a group's sum is in proportion to the difference of the means.
    pool = np.sort(np.concatenate([a, b]))
    centre = pool.mean()
    observed = abs((a - centre).sum()) - tie_tolerance(pool)
    pool -= centre

    if size < 10 and (splits := math.comb(len(pool), size)) <= SHUFFLES:
        sums = pool[np.array(list(combinations(range(len(pool)), size)))].sum(axis=1)
        mirrored = 2 if len(a) == len(b) else 1
        return PermutationTest(float((abs(sums) >= observed).mean()), True, mirrored / splits)

    count = SHUFFLES if observed <= 0 else 0  # every shuffle is as far apart as no gap at all
    # Serfling's bound on a sum drawn without replacement: below 1e-12, no shuffle will reach it.
    spread = float(np.ptp(pool)) ** 2 * size * (1 - (size - 1) / len(pool))
    if observed > 0 and 2 * observed**2 < 29 * spread:
        count = int((abs(_shuffled_sums(pool, size, progress)) >= observed).sum())
    return PermutationTest((count + 1) / (SHUFFLES + 1), False, 1 / (SHUFFLES + 1))


def tie_tolerance(pool: Floats) -> float:
    """Sums of groups that are this close differ only by round-off, and count as ties."""
    centre = pool.mean()
    return float(1e-13 * len(pool) * (abs(centre) + abs(pool - centre).max()))


def _shuffled_sums(pool: Floats, size: int, progress: Progress) -> Floats:
    """Sums of 10,000 random groups of `size` values, by selection sampling.

    Each value in turn joins a group with probability (places left) / (values left),
    which makes every group equally likely and needs no sort.
    """
    generator = np.random.default_rng(0)
    sums, places = np.zeros(SHUFFLES), np.full(SHUFFLES, float(size))
    for batch in batches(len(pool), 100, progress):
        for index in range(batch.start, batch.stop):
            joins = generator.random(SHUFFLES) * (len(pool) - index) < places
            places -= joins
            sums += joins * pool[index]
    return sums
