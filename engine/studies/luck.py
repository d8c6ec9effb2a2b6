"""How lucky were these seeds? The same study on many other cohorts of the same size."""

from dataclasses import dataclass

import numpy as np

from engine.errors import InputError
from engine.evidence.results import Interval, Key
from engine.evidence.settings import seeds_of
from engine.progress import Progress, unwatched
from engine.statistics import intervals
from engine.statistics.intervals import Floats
from engine.studies.session import LabSession

FIRST_SEED = 3_000_000_000
"""Far from the seeds that people type and from those that a confirmation uses."""
MOST_COHORTS, FEWEST_COHORTS, MOST_SEEDS = 200, 20, 20_000
SECONDS = 10.0


@dataclass(frozen=True)
class Luck:
    """One result, over the other cohorts."""

    own_mean: float
    means: Floats
    large_sample_mean: float
    intervals: list[Interval]
    """Each cohort's; none for cohorts of one."""
    best_seed_inflation: float
    """On average, a cohort's best seed minus its mean."""

    def covers(self, interval: Interval) -> bool:
        return interval[0] <= self.large_sample_mean <= interval[1]

    @property
    def share_below(self) -> float:
        return float(np.mean(self.means < self.own_mean))


def repeat(session: LabSession, progress: Progress = unwatched) -> dict[Key, Luck]:
    own = seeds_of(session.settings)
    size, evidence = len(own), session.evidence
    if size * FEWEST_COHORTS > MOST_SEEDS:
        raise InputError(f"Only a study of up to {MOST_SEEDS // FEWEST_COHORTS:,} seeds can be repeated like this.")
    effort = session.lab.simulate(session.settings).round_effort()
    cohorts = max(FEWEST_COHORTS, min(MOST_COHORTS, MOST_SEEDS // size, int(SECONDS / effort)))
    others = sorted(set(range(FIRST_SEED, FIRST_SEED + (cohorts + 1) * size)) - set(own))[: cohorts * size]
    simulation = session.lab.simulate({**session.settings, "seeds": tuple(others)})
    samples = simulation.measure(simulation.runs_at(session.round, progress))

    found = {}
    for key in evidence.measured():
        values = samples[key].values.reshape(cohorts, size)
        truth, means = intervals.estimate(samples[key].values).mean, values.mean(axis=1)
        ends = [interval for cohort in values if (interval := intervals.estimate(cohort).interval)]
        best = values.min(axis=1) if session.lab.metric(key.metric).lower_is_better else values.max(axis=1)
        found[key] = Luck(evidence.samples[key].estimate.mean, means, truth, ends, float((best - means).mean()))
    return found
