"""Settings, declared once: the form, the flags, validation and the file all read these."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

from engine.errors import InputError
from engine.text.phrases import listed, plain

Value = int | float | str | tuple[int, ...]
Settings = Mapping[str, Value]

LARGEST_SEED = 2**32 - 1


@dataclass(frozen=True, kw_only=True)
class Setting(ABC):
    name: str
    default: Value
    presets: tuple[Value, ...]
    help: str
    phrase: str = ""
    """How a sentence says it, with {} for the value. The default is the name and the value."""
    words: tuple[str, ...] = ()
    """What people call it."""
    counter: str | None = None
    """The counter that people quote in its place, as in "with 32 episodes"."""

    @property
    def label(self) -> str:
        return self.name.replace("_", "-")

    @property
    @abstractmethod
    def accepted(self) -> str:
        """The accepted range, in words."""

    @abstractmethod
    def _read(self, text: str) -> Value:
        """The value of `text`; raises ValueError when it is not accepted."""

    def parse(self, text: str) -> Value:
        try:
            return self._read(text.strip())
        except ValueError:
            shown = text if len(text) <= 30 else f"{text[:30]}..."
            raise InputError(f"{self.label} must be {self.accepted}, not {shown!r}") from None

    def show(self, value: Value) -> str:
        """The value as it is typed: `parse` reads it back exactly."""
        return str(value)

    def say(self, value: Value) -> str:
        return (self.phrase or f"{self.label} {{}}").format(self.show(value))


@dataclass(frozen=True, kw_only=True)
class Whole(Setting):
    low: int
    high: int
    step: int = 1

    @property
    def accepted(self) -> str:
        kind = "a whole number" if self.step == 1 else f"a multiple of {self.step}"
        return f"{kind} from {self.low:,} to {self.high:,}"

    def _read(self, text: str) -> int:
        value = int(re.sub(r"(?<=\d),(?=\d{3}$)", "", text))
        if not self.low <= value <= self.high or value % self.step:
            raise ValueError
        return value


@dataclass(frozen=True, kw_only=True)
class Real(Setting):
    low: float = -math.inf
    high: float = math.inf
    above_low: bool = False

    @property
    def accepted(self) -> str:
        if math.isinf(self.low):
            return "a finite number"
        start = f"above {plain(self.low)}, up" if self.above_low else f"from {plain(self.low)}"
        return f"a number {start} to {plain(self.high)}"

    def _read(self, text: str) -> float:
        value = float(text.replace("−", "-")) + 0.0  # adding zero turns -0.0 into 0.0
        if not (math.isfinite(value) and self.low <= value <= self.high):
            raise ValueError
        if self.above_low and value == self.low:
            raise ValueError
        return value

    def show(self, value: Value) -> str:
        return str(value).removesuffix(".0")


@dataclass(frozen=True, kw_only=True)
class OneOf(Setting):
    @property
    def accepted(self) -> str:
        return listed(self.presets, last="or")

    def _read(self, text: str) -> str:
        if text.lower() not in self.presets:
            raise ValueError
        return text.lower()


@dataclass(frozen=True, kw_only=True)
class Seeds(Setting):
    most: int
    name: str = "seeds"
    help: str = (
        "Each seed is one repeat of the experiment, with its own random draws. "
        "Seeds are declared before training and never dropped. More seeds give a narrower interval."
    )

    @property
    def accepted(self) -> str:
        return f"1 to {self.most:,} distinct whole numbers from 0 to {LARGEST_SEED:,}, like 7,19,41 or 1-10"

    def _read(self, text: str) -> tuple[int, ...]:
        seeds: list[int] = []
        for piece in re.sub(r" ?[-–] ?", "-", " ".join(text.split())).replace(",", " ").split():
            start, dash, end = piece.partition("-")
            first, last = int(start), int(end if dash else start)
            # Measured before it is expanded, so that 1-4000000000 is refused at once.
            if not first <= last <= LARGEST_SEED or len(seeds) + last - first >= self.most:
                raise ValueError
            seeds.extend(range(first, last + 1))
        if not seeds or len(set(seeds)) < len(seeds):
            raise ValueError
        return tuple(seeds)

    def show(self, value: Value) -> str:
        assert isinstance(value, tuple)
        pieces: list[str] = []
        for _, group in groupby(enumerate(value), key=lambda pair: pair[1] - pair[0]):
            run = [str(seed) for _, seed in group]
            pieces += [f"{run[0]}-{run[-1]}"] if len(run) > 2 else run
        return ",".join(pieces)


def seed_range(first: int, last: int) -> tuple[int, ...]:
    return tuple(range(first, last + 1))


def seeds_of(settings: Settings) -> tuple[int, ...]:
    seeds = settings["seeds"]
    assert isinstance(seeds, tuple)
    return seeds


def real(settings: Settings, name: str) -> float:
    value = settings[name]
    assert isinstance(value, int | float)
    return float(value)


def whole(settings: Settings, name: str) -> int:
    return int(real(settings, name))


def same_value(actual: Value | None, stated: Value) -> bool:
    if isinstance(actual, tuple) and isinstance(stated, tuple):
        return sorted(actual) == sorted(stated)
    if isinstance(actual, int | float) and isinstance(stated, int | float):
        return abs(actual - stated) <= 1e-12 * abs(actual)
    return actual == stated
