"""What a lab can say about how its task looks. The app draws each kind, whichever lab it comes from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.statistics.intervals import Floats


@dataclass(frozen=True)
class Ending:
    """One of the few ways in which an episode can go."""

    name: str
    pays: float
    succeeds: bool
    chances: Mapping[str, float]
    """By method, averaged over the seeds."""


@dataclass(frozen=True)
class Odds:
    endings: Sequence[Ending]


@dataclass(frozen=True)
class Disc:
    name: str
    x: float
    y: float
    radius: float


@dataclass(frozen=True)
class Episode:
    path: Floats
    """Indexed [move, x or y]."""
    outcome: str
    failed: bool


@dataclass(frozen=True)
class Scene:
    """One run seen from above."""

    width: float
    height: float
    obstacle: Disc
    goal: Disc
    demonstrations: Sequence[Floats]
    episodes: Sequence[Episode]


@dataclass(frozen=True)
class Routes:
    """A few episodes of each method, on one seed and from the same starts."""

    seed: int
    scenes: Mapping[str, Scene]


Picture = Odds | Routes
