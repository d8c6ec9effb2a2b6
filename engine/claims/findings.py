"""What the checker hands back."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from engine.claims.notation.readings import Reading

Span = tuple[int, int]
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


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


class Source(StrEnum):
    """Who read a sentence."""

    BUILT_IN = "built-in"
    WRITER = "writer"
    MODEL = "model"


@dataclass(frozen=True)
class StoredReading:
    text: str
    reading: str
    by: Source = Source.WRITER
    context: str | None = None
    """A digest of what came before the sentence. Without one, the reading applies wherever the sentence stands."""

    @property
    def key(self) -> str:
        return key_of(self.text)


def key_of(sentence: str) -> str:
    """The same however an editor has wrapped the sentence, or curled its quotes."""
    return " ".join(sentence.split()).translate(_STRAIGHT)


@dataclass(frozen=True)
class Proposal:
    reading: Reading
    says: str
    verdict: Verdict


@dataclass(frozen=True)
class Figure:
    """A figure of the sentence, and the fact that it matches, if any does."""

    text: str
    reading: Reading | None
    says: str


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
    reading: Reading | None = None
    says: str = ""
    """The reading in plain English."""
    read_by: Source | None = None
    proposals: tuple[Proposal, ...] = ()
    """For an unchecked sentence, the likeliest readings; for any other, the runners-up."""
    figures: tuple[Figure, ...] = ()
    context: str = ""
    """The digest to store a reading with."""
    rewrite: str | None = None
    advice: tuple[str, ...] = ()
    marks: tuple[Span, ...] = ()
    """The offending words."""
    picture: Picture | None = None
    about: frozenset[str] = frozenset()
    """The metrics that it speaks of, and "failed runs" if it speaks of those."""
    results: frozenset[tuple[int, str, str | None, str]] = frozenset()
    """The frozen results that it speaks of: the session's place, the method, the condition and the metric."""
    replaceable: bool = True
    """False where a table row's rewrite is a sentence, which cannot take the row's place."""


@dataclass(frozen=True)
class Omission:
    rule: str
    message: str


@dataclass(frozen=True)
class Checked:
    findings: tuple[Finding, ...]
    checklist: tuple[Omission, ...]

    @property
    def tally(self) -> str:
        verdicts = [finding.verdict for finding in self.findings]
        return ", ".join(f"{verdicts.count(verdict)} {verdict.word}" for verdict in reversed(Verdict))
