"""What the reader makes of a sentence, before anything is decided."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.claims.reading.names import Named
from engine.claims.reading.shapes import Filling


class Option(NamedTuple):
    chance: float
    """Given that its anchor holds a claim."""
    filling: Filling


@dataclass(frozen=True)
class Anchor:
    """A word or number at which a claim seems to be made."""

    place: int
    chance: float
    options: tuple[Option, ...]


class Hunch(NamedTuple):
    chance: float
    place: int


@dataclass(frozen=True)
class Guess:
    named: Named
    asserts: float
    beyond: Hunch
    outside: Hunch
    anchors: tuple[Anchor, ...]
