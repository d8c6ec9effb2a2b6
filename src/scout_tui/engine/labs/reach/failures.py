"""Where the failures are: by distance from the pillar's line, and by what each seed was shown."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from scout_tui.engine.labs.reach import world
from scout_tui.engine.labs.simulation import Runs
from scout_tui.engine.stats import Floats
from scout_tui.engine.table import Table

BANDS = (0.0, 0.25, 0.5, 1.0, 1.5, 2.5)
"""Edges, in metres from the line y = 3."""


def band_members(starts: Floats) -> NDArray[np.int64]:
    """1 where a start (row) lies in a band (column)."""
    bands = np.digitize(abs(starts[1] - world.PILLAR.y), BANDS[1:-1])
    return np.asarray(np.eye(len(BANDS) - 1, dtype=np.int64)[bands])


def by_distance(runs: Runs, hidden: Floats) -> Table:
    starts = band_members(hidden).sum(axis=0)
    expert_failed = world.roll_out(world.expert, np.empty((0, hidden.shape[1])), hidden) != world.SUCCESS
    failed = {method: columns["failures_by_distance"].mean(axis=0) for method, columns in runs.items()}
    failed["expert"] = expert_failed @ band_members(hidden)
    rows = [
        (f"{low:g} to {high:g} m", str(starts[band]), *(f"{mean[band] / starts[band]:.0%}" for mean in failed.values()))
        for band, (low, high) in enumerate(pairwise(BANDS))
        if starts[band]
    ]
    note = "The share of episodes that fail, over all three regions' hidden starts. The expert is the ceiling."
    return Table("Failures by distance from the pillar line", ("start", "starts", *failed), rows, notes=[note])


def by_coverage(runs: Runs, seeds: tuple[int, ...]) -> Table:
    distances = abs(next(iter(runs.values()))["demonstration_starts"][..., 1] - world.PILLAR.y)
    columns = [
        np.array(seeds),
        (distances <= 0.5).sum(axis=1),
        (distances <= world.REGIONS["near"][1]).sum(axis=1),
        *(columns["near.success"] for columns in runs.values()),
    ]
    return Table(
        "Demonstrations that start near the pillar line",
        ("seed", "within 0.5 m", "within 1 m", *runs),
        [[str(value) for value in row] for row in zip(*columns, strict=True)],
        notes=["Under each policy, its successes from near starts."],
    )
