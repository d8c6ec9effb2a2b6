"""What the checker hands back."""

from dataclasses import dataclass
from enum import IntEnum

Span = tuple[int, int]


class Verdict(IntEnum):
    """Worst first, so that `min` gives a sentence's verdict."""

    CONTRADICTED = 0
    OVERCLAIMED = 1
    UNCHECKED = 2
    PROSE = 3
    SUPPORTED = 4

    @property
    def word(self) -> str:
        return self.name.lower()

    @property
    def flagged(self) -> bool:
        return self <= Verdict.OVERCLAIMED


@dataclass(frozen=True)
class Picture:
    """A measured interval beside the range that a sentence claims. Either end of that may be infinite."""

    mean: float
    interval: tuple[float, float]
    claimed: tuple[float, float]


@dataclass(frozen=True)
class Finding:
    text: str
    line: int
    column: int
    span: Span
    """Offsets into the report, like `marks`."""
    verdict: Verdict
    reason: str
    rewrite: str | None = None
    advice: tuple[str, ...] = ()
    marks: tuple[Span, ...] = ()
    """The offending words."""
    picture: Picture | None = None
    about: frozenset[str] = frozenset()
    """The metrics that it speaks of, and "failed runs" if it speaks of those."""
    in_table: bool = False
    """A row's rewrite is a sentence, so it cannot take the row's place."""


@dataclass(frozen=True)
class Omission:
    rule: str
    message: str


@dataclass(frozen=True)
class Checked:
    findings: tuple[Finding, ...]
    checklist: tuple[Omission, ...]
