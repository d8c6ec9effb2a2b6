"""One study for each value of a setting, or for each combination of several settings' values."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product

from engine.errors import InputError
from engine.evidence.settings import Seeds, Setting, Settings, Value, seeds_of
from engine.labs.lab import Lab

MOST_SESSIONS = 64
MOST_SEEDS = 20_000
"""Over all the sessions of a sweep."""


def can_be_swept(setting: Setting) -> bool:
    """Seeds are a study's repeats, and trying several sets of them is cherry-picking."""
    return not isinstance(setting, Seeds)


def parse_values(setting: Setting, text: str) -> tuple[Value, ...]:
    """Values with commas or spaces between them."""
    if found := re.search(r"\d{1,9},0\d{1,9}", text):
        raise InputError(f"{setting.label}: commas part the values, so write {found[0]!r} with a point or no comma")
    pieces = text.replace(",", " ").split(maxsplit=MOST_SESSIONS)
    if len(pieces) > MOST_SESSIONS:
        raise InputError(f"{setting.label} has more values than a sweep's limit of {MOST_SESSIONS} sessions")
    values = tuple(map(setting.parse, pieces or [text]))
    if repeated := [value for value in values if values.count(value) > 1]:
        raise InputError(f"{setting.label} is given {setting.show(repeated[0])} twice")
    return values


@dataclass(frozen=True)
class Sweep:
    """Refuses, as it is made, what is no sweep or is too large."""

    lab: Lab
    base: Settings
    values: Mapping[str, tuple[Value, ...]]
    """These take the place of the base's."""

    def __post_init__(self) -> None:
        size, seeds = len(self), len(seeds_of(self.base))
        if size < 2:
            raise InputError("a sweep needs two or more values of a setting, with commas between them")
        if size > MOST_SESSIONS:
            raise InputError(f"this sweep has {size:,} sessions, and the limit is {MOST_SESSIONS}; give fewer values")
        if size * seeds > MOST_SEEDS:
            raise InputError(
                f"this sweep has {size} sessions of {seeds:,} seeds, and the limit is {MOST_SEEDS:,} seeds in all"
            )

    def __len__(self) -> int:
        return math.prod(map(len, self.values.values()))

    def __iter__(self) -> Iterator[Settings]:
        for chosen in product(*self.values.values()):
            yield {**self.base, **dict(zip(self.values, chosen, strict=True))}
