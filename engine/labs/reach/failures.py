"""Where the failures are: by distance from the pillar's line, and by what each seed was shown."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from engine.labs.reach import BANDS, COVERAGE, world
from engine.labs.simulation import Runs
from engine.statistics.intervals import Floats
from engine.text.table import Table


def band_members(starts: Floats) -> NDArray[np.int64]:
    """1 where a start (row) lies in a band (column)."""
    bands = np.digitize(abs(starts[1] - world.PILLAR.y), BANDS[1:-1])
    return np.asarray(np.eye(len(BANDS) - 1, dtype=np.int64)[bands])


def expert_outcomes(hidden: Floats) -> NDArray[np.int64]:
    return np.asarray(world.roll_out(world.expert, np.empty((0, hidden.shape[1])), hidden), dtype=np.int64)


def demonstrations_within(runs: Runs) -> list[NDArray[np.int64]]:
    """For each distance of COVERAGE, each seed's count."""
    distances = abs(next(iter(runs.values()))["demonstration_starts"][..., 1] - world.PILLAR.y)
    return [(distances <= metres).sum(axis=1) for metres in COVERAGE]


def by_distance(runs: Runs, hidden: Floats) -> Table:
    starts = band_members(hidden).sum(axis=0)
    expert_failed = expert_outcomes(hidden) != world.SUCCESS
    failed = {method: columns["failures_by_distance"].mean(axis=0) for method, columns in runs.items()}
    failed["expert"] = expert_failed @ band_members(hidden)
    rows = [
        (f"{low:g} to {high:g} m", str(starts[band]), *(f"{mean[band] / starts[band]:.0%}" for mean in failed.values()))
        for band, (low, high) in enumerate(pairwise(BANDS))
        if starts[band]
    ]
    note = "The share of test episodes that fail, by how far to one side of the pillar they start."
    return Table(
        "Failures by distance from the pillar's line", ("distance", "starts", *failed), rows, 1, [note], "Distance"
    )


def by_coverage(runs: Runs, seeds: tuple[int, ...]) -> Table:
    columns = [np.array(seeds), *demonstrations_within(runs), *(own["near.success"] for own in runs.values())]
    return Table(
        "Demonstrations that start near the pillar's line",
        ("seed", *(f"within {metres:g} m" for metres in COVERAGE), *runs),
        [[str(value) for value in row] for row in zip(*columns, strict=True)],
        notes=["Under each policy is the number of near starts from which it succeeded."],
        name="Demos",
    )
