"""The stratified bootstrap's resamples, as how often each run is drawn. They depend on the seed counts alone."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.progress import Progress, batches

Counts = NDArray[np.uint8]
"""Indexed [run, resample], with the runs of one condition after those of another."""

RESAMPLES = 10_000
FEWEST_RESAMPLES = 1_000
MOST_DRAWS = 20_000_000
"""Beyond so many draws of a run, fewer resamples are taken, so that time grows no faster than the data."""
BATCH_DRAWS = 2**22


def resamples_for(runs: int) -> int:
    return min(RESAMPLES, max(FEWEST_RESAMPLES, MOST_DRAWS // runs // 1000 * 1000))


def resampled(sides: Sequence[tuple[int, ...]], resamples: int, progress: Progress) -> Iterator[list[Counts]]:
    """Independent resamples of each side, whose conditions have so many runs, in batches that bound the memory."""
    for batch in batches(resamples, max(1, BATCH_DRAWS // max(map(sum, sides))), progress):
        yield [counts(sizes, side, batch.start, batch.stop) for side, sizes in enumerate(sides)]


@lru_cache(maxsize=32)
def counts(sizes: tuple[int, ...], side: int, start: int, stop: int) -> Counts:
    """Resamples `start` to `stop`, seeded. Each draws as many runs from a condition as it has, with replacement."""
    generator, width = np.random.default_rng([start, side]), stop - start
    columns = np.arange(width)
    drawn = (generator.integers(size, size=(size, width)) * width + columns for size in sizes)
    tallies = [np.bincount(cells.ravel(), minlength=cells.size).astype(np.uint8) for cells in drawn]
    return np.concatenate(tallies).reshape(-1, width)
