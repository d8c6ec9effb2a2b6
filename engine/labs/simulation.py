"""What a lab computes: every run's state at a round, as columns over seeds."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.evidence.results import Key, Sample
from engine.evidence.settings import Settings, seeds_of
from engine.labs.pictures import Picture, Scene
from engine.progress import Progress
from engine.statistics.intervals import Floats
from engine.text.table import Table

Columns = Mapping[str, NDArray[Any]]
"""Arrays whose first axis is the seed. A dot in a name nests it in the session file."""
Runs = Mapping[str, Columns]
"""Columns by method."""

FAILED_IN = "failure.round"
"""The column that holds the round in which a run failed, or 0. `failure.*` is stored only for those."""


@dataclass(frozen=True)
class Field:
    """The type of one run's entry in a column."""

    kind: type[int] | type[float]
    shape: tuple[int, ...] = ()
    tolerance: float = 1e-9
    """How far a replay on another machine may differ, relative to the entry's size."""


class Simulation(ABC):
    """One lab with its settings fixed. Making one is free; the work is done on demand."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.seeds = seeds_of(settings)

    @abstractmethod
    def runs_at(self, round_: int, progress: Progress) -> Runs:
        """Train to a round and evaluate."""

    @abstractmethod
    def fields(self, method: str, round_: int) -> Mapping[str, Field]:
        """The columns that `runs_at` gives for a method, in order."""

    @abstractmethod
    def measure(self, runs: Runs) -> dict[Key, Sample]:
        """The results and counters that the columns hold."""

    @abstractmethod
    def facts(self, runs: Runs) -> dict[Key, Sample]:
        """The values of the lab's further facts, and of its references."""

    @abstractmethod
    def picture(self, runs: Runs, condition: str | None) -> Picture:
        """The task, and what each method does in it."""

    @abstractmethod
    def round_effort(self) -> float:
        """Roughly how many seconds each `runs_at` takes."""

    def training_effort(self) -> float:
        """Roughly how many seconds the next `runs_at` takes on top of that."""
        return 0.0

    def breakdowns(self, runs: Runs) -> list[Table]:
        """Tables that look inside the results."""
        return []

    def inspect(self, method: str, place: int, round_: int) -> list[Table] | None:
        """The arithmetic of one run's round, where it can be redone on paper."""
        return None

    def scene(self, method: str, place: int, round_: int, condition: str | None) -> Scene | None:
        """One run's demonstrations and test paths, where the lab has a place to draw."""
        return None


def draws(seed: int, stream: int, rows: int) -> Floats:
    """Uniform numbers, two a row, that depend on the seed and the stream alone."""
    return np.random.Generator(np.random.PCG64([seed, stream])).random((rows, 2))


def joined(parts: Sequence[Columns]) -> Columns:
    """The columns of several batches of seeds, end to end."""
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
