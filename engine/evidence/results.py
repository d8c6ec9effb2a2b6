"""Evidence: per-seed values by method, condition and metric. Everything downstream reads only this."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, compress
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from engine.evidence.curve_summary import CurveSummary
from engine.evidence.design import Criterion, Design, Metric
from engine.evidence.settings import Settings
from engine.statistics import intervals
from engine.statistics.intervals import Estimate, Floats

Seed = int | str
Interval = tuple[float, float]

AGREEING_SEEDS = 3
"""So many seeds with one exactly computed value show that chance plays no part in it."""


class Key(NamedTuple):
    method: str
    condition: str | None
    metric: str


@dataclass(frozen=True, eq=False)
class Sample:
    """One value for each seed."""

    seeds: tuple[Seed, ...]
    values: Floats
    trials: int | None = None
    """For a rate, the episodes behind each value."""
    seeded: bool = True
    """False where `seeds` only numbers the runs, so that they cannot be paired."""

    @cached_property
    def estimate(self) -> Estimate:
        return intervals.estimate(self.values)

    @property
    def pooled(self) -> tuple[int, int] | None:
        """For a rate: the count of events and of episodes over all seeds."""
        if self.trials is None:
            return None
        return round(float(self.values.sum()) * self.trials), self.trials * len(self.seeds)

    @property
    def events(self) -> tuple[int, int] | None:
        """What a Wilson interval can be built on: the pooled episodes, or seeds that are each 0 or 1."""
        if self.trials is None and np.isin(self.values, (0, 1)).all():
            return int(self.values.sum()), len(self.seeds)
        return self.pooled

    def firm_interval(self, metric: Metric, other: "Sample | None" = None) -> Interval | None:
        """The interval that may establish a claim on the mean, or on its difference from `other`.

        A t-interval of no width establishes nothing, so Wilson's takes its place where there is one.
        """
        found = self.estimate if other is None else self.minus(other)
        if found.error != 0 or (metric.computed and found.n >= AGREEING_SEEDS):
            return found.interval
        if other is None:
            return self.events and intervals.wilson(*self.events)
        return self.events and other.events and intervals.wilson_difference(self.events, other.events)

    def only(self, kept: NDArray[np.bool_]) -> "Sample":
        return Sample(tuple(compress(self.seeds, kept)), self.values[kept], self.trials, self.seeded)

    def place(self, metric: Metric, best: bool) -> int:
        """The index of the best or the worst seed."""
        return int(self.values.argmax() if best != metric.lower_is_better else self.values.argmin())

    def aligned(self, other: "Sample") -> Floats | None:
        """The other's values in this one's seed order, if both have the same seeds."""
        if not (self.seeded and other.seeded):
            return None
        if self.seeds == other.seeds:
            return other.values
        places = {seed: place for place, seed in enumerate(other.seeds)}
        if places.keys() != set(self.seeds):
            return None
        return other.values[[places[seed] for seed in self.seeds]]

    def same_as(self, other: "Sample") -> bool:
        """Whether every seed has the same value in both, but for round-off."""
        values = other.values if self.seeds == other.seeds else self.aligned(other)
        return values is not None and bool(np.allclose(self.values, values, rtol=intervals.ROUND_OFF, atol=0))

    def minus(self, other: "Sample") -> Estimate:
        """Paired when both have the same seeds, Welch's otherwise."""
        if (found := self._differences.get(other)) is None:
            if (aligned := self.aligned(other)) is None:
                found = intervals.welch_difference(self.values, other.values)
            else:
                found = intervals.paired_difference(self.values, aligned)
            self._differences[other] = found
        return found

    @cached_property
    def _differences(self) -> "WeakKeyDictionary[Sample, Estimate]":
        return WeakKeyDictionary()


class FailedRun(NamedTuple):
    method: str
    seed: Seed
    round: int


class MissingRun(NamedTuple):
    """An imported run that was skipped or stopped short."""

    method: str
    condition: str | None
    seed: Seed


@dataclass(frozen=True, eq=False)
class Curve:
    """One method's values over training."""

    method: str
    steps: Floats
    values: Floats
    """Indexed [step, seed]."""
    costs: Mapping[str, Floats] = field(default_factory=dict)
    """Each counter at each step, for the run that has used most."""
    failures: Mapping[int, int] = field(default_factory=dict)
    """The round in which a run failed, by its seed's index."""


@dataclass(frozen=True)
class Origin:
    """The study that a session repeats on fresh seeds."""

    file: str
    fingerprint: str
    attempt: int


@dataclass(frozen=True, eq=False, kw_only=True)
class Evidence:
    design: Design
    samples: Mapping[Key, Sample]
    """Counters are here too, under the condition None."""
    settings: Settings = field(default_factory=dict)
    round: int | None = None
    last_round: int | None = None
    criterion: Criterion | None = None
    failed_runs: tuple[FailedRun, ...] = ()
    missing_runs: tuple[MissingRun, ...] = ()
    summary: CurveSummary | None = None
    """Where each run's value was taken from its own curve, and not at a shared step."""
    scales: Mapping[str, Interval] = field(default_factory=dict)
    """By condition, the headline's values that count as 0 and as 1 when conditions are summed up."""
    origin: Origin | None = None
    aliases: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The user's own words for a method, condition or metric, by its name."""
    notes: tuple[str, ...] = ()
    """What a reader must know about how the values came to be."""
    name: str = ""
    doubt: str | None = None
    """Why these values cannot be trusted. Doubted evidence earns no tick."""
    other_attempts: tuple["Evidence", ...] = ()
    """For a confirmation, those of its other attempts that are known without being evidence themselves."""
    facts: Callable[[], Mapping[Key, Sample]] = dict
    """Works out the values of the design's facts and references."""
    earlier: Callable[[float], "Evidence | None"] = lambda moment: None
    """The same runs at an earlier round or step, where that is known."""

    @property
    def picked_early(self) -> bool:
        """Whether the round is an earlier one than planned, which is development selection."""
        return self.round != self.last_round and self.origin is None

    @property
    def picked_after_looking(self) -> bool:
        """Whether the moment of measuring was chosen by its result: an early round, or each run's best value."""
        return self.picked_early or bool(self.summary and self.summary.best)

    @cached_property
    def seed_counts(self) -> list[int]:
        return sorted({len(sample.seeds) for sample in self.samples.values()})

    def measured(self, metric: Metric | None = None) -> Iterator[Key]:
        """The measured results, by metric, then condition, then method."""
        for measured in [metric] if metric else self.design.results:
            for condition in self.design.condition_names:
                for method in self.design.methods:
                    if (key := Key(method.name, condition, measured.name)) in self.samples:
                        yield key

    def pairs(self, metric: Metric | None = None) -> Iterator[tuple[Key, Key]]:
        """Each pair of methods to compare, the later one first."""
        groups: dict[tuple[str | None, str], list[Key]] = {}
        for key in self.measured(metric):
            groups.setdefault((key.condition, key.metric), []).append(key)
        for group in groups.values():
            yield from ((later, earlier) for earlier, later in combinations(group, 2))

    def cost(self, method: str, counter: str) -> float:
        """A counter, for the method's run that has used most."""
        return float(np.max(self.samples[Key(method, None, counter)].values))

    def criterion_keys(self) -> list[Key]:
        """The results that the criterion was declared for."""
        return [key for key in self.measured(self.design.headline) if self._is_for_the_criterion(key)]

    def _is_for_the_criterion(self, key: Key) -> bool:
        design = self.design
        return design.criterion_method in (None, key.method) and design.criterion_condition in (None, key.condition)

    def judges(self, key: Key) -> bool:
        """Whether there is a criterion, and it was declared for this result."""
        return bool(self.criterion) and key.metric == self.design.headline.name and self._is_for_the_criterion(key)

    def meets_criterion(self, key: Key) -> bool | None:
        """True or False when the whole interval is on one side of the bar, None when it cannot tell."""
        interval = self.samples[key].firm_interval(self.design.headline)
        if self.criterion is None or interval is None:
            return None
        sign = -1 if self.design.headline.lower_is_better else 1
        clears = {sign * (end - self.criterion.bar) >= 0 for end in interval}
        return clears.pop() if len(clears) == 1 else None

    def weakest(self, method: str) -> Key:
        """The method's headline result in the condition where its mean is worst."""
        sign = -1 if self.design.headline.lower_is_better else 1
        keys = (key for key in self.measured(self.design.headline) if key.method == method)
        return min(keys, key=lambda key: sign * self.samples[key].estimate.mean)
