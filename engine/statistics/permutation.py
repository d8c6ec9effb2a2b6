"""The two-sided permutation test on the absolute difference of means."""

import math
import operator
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from engine.progress import Progress, batches, part, unwatched
from engine.statistics.intervals import SHUFFLES, Floats

TESTS_AT_ONCE = 200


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
    return permutation_tests([(a, b)], progress)[0]


def permutation_tests(pairs: Sequence[tuple[Floats, Floats]], progress: Progress = unwatched) -> list[PermutationTest]:
    """Each as if it were tested alone. Pairs of the same sizes share the work of dealing the groups."""
    alike: dict[tuple[int, int], list[int]] = {}
    for place, (a, b) in enumerate(pairs):
        alike.setdefault((len(a), len(b)), []).append(place)
    lots = [places[batch] for places in alike.values() for batch in batches(len(places), TESTS_AT_ONCE, unwatched)]
    found: dict[int, PermutationTest] = {}
    for index, places in enumerate(lots):
        progress(index / len(lots))
        a, b = (np.array([pairs[place][side] for place in places]) for side in (0, 1))
        found.update(zip(places, _tests(a, b, part(progress, index, len(lots))), strict=True))
    return [found[place] for place in range(len(pairs))]


def dealt_gaps(a: Floats, b: Floats, progress: Progress = unwatched) -> Floats:
    """The absolute difference of means in each of the splits or shuffles that the test counts."""
    size, pools = min(len(a), len(b)), np.sort([np.concatenate([a, b])])
    pools -= pools.mean()
    sums = _every_sum(pools, size)
    return abs(_shuffled_sums(pools, size, progress) if sums is None else sums).ravel() * (1 / len(a) + 1 / len(b))


def tie_tolerance(pools: Floats) -> Floats:
    """Sums of groups that are this close differ only by round-off, and count as ties. A pool is the last axis."""
    centres = pools.mean(axis=-1, keepdims=True)
    return np.asarray(1e-13 * pools.shape[-1] * (abs(centres) + abs(pools - centres)).max(axis=-1))


def _tests(a: Floats, b: Floats, progress: Progress) -> list[PermutationTest]:
    """A test for each row."""
    size, total = min(a.shape[1], b.shape[1]), a.shape[1] + b.shape[1]
    # Once a pool is centred, a group's sum is in proportion to the difference of the means.
    pools = np.sort(np.hstack([a, b]))
    centres = pools.mean(axis=1, keepdims=True)
    observed = abs((a - centres).sum(axis=1)) - tie_tolerance(pools)
    pools -= centres

    if (sums := _every_sum(pools, size)) is not None:
        splits = sums.shape[1]
        floor = (2 if a.shape == b.shape else 1) / splits
        return [PermutationTest(count / splits, True, floor) for count in _as_large(sums, observed)]

    counts = np.where(observed <= 0, SHUFFLES, 0)  # every shuffle is as far apart as no gap at all
    # Serfling's bound on a sum drawn without replacement: below 1e-12, no shuffle will reach it.
    spread = np.ptp(pools, axis=1) ** 2 * size * (1 - (size - 1) / total)
    if (open_ := (observed > 0) & (2 * observed**2 < 29 * spread)).any():
        counts[open_] = _as_large(_shuffled_sums(pools[open_], size, progress), observed[open_])
    return [PermutationTest((count + 1) / (SHUFFLES + 1), False, 1 / (SHUFFLES + 1)) for count in counts.tolist()]


def _as_large(sums: Floats, observed: Floats) -> list[int]:
    return [int(np.count_nonzero(abs(row) >= least)) for row, least in zip(sums, observed, strict=True)]


def _every_sum(pools: Floats, size: int) -> Floats | None:
    """For each pool, the sum of every group of `size` values, unless there are too many groups."""
    if size >= 10 or math.comb(pools.shape[1], size) > SHUFFLES:
        return None
    return np.asarray(sum(pools[:, members] for members in _every_group(pools.shape[1], size)))


@lru_cache(maxsize=16)
def _every_group(total: int, size: int) -> NDArray[np.intp]:
    """Indexed [member, group]."""
    return np.array(list(combinations(range(total), size))).T


def _shuffled_sums(pools: Floats, size: int, progress: Progress) -> Floats:
    """For each pool, the sums of 10,000 random groups of `size` values, by selection sampling.

    Each value in turn joins a group with probability (places left) / (values left),
    which makes every group equally likely and needs no sort.
    """
    generator, total = np.random.default_rng(0), pools.shape[1]
    places = np.full(SHUFFLES, float(size))

    def sums_over(batch: slice) -> Floats:
        joins = generator.random((batch.stop - batch.start, SHUFFLES))
        for index, row in enumerate(joins, batch.start):
            np.less(row * (total - index), places, out=row)
            np.subtract(places, row, out=places)
        return pools[:, batch] @ joins

    return reduce(operator.iadd, map(sums_over, batches(total, 32, progress)))
