"""What a reader hands to the checker."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.claims.findings import Source, Span
from engine.claims.notation import readings as r
from engine.claims.reading.tokens import Token


class Placed(NamedTuple):
    claim: r.Claim
    span: Span
    """The words that make it, in their passage."""
    label: str = ""
    """For a cell, its column's heading."""


@dataclass(frozen=True)
class Interpretation:
    claims: tuple[Placed, ...] = ()
    """The reading, if the reader is sure of it."""
    source: Source = Source.BUILT_IN
    proposals: tuple[r.Reading, ...] = ()
    doubt: str = ""
    """Why it is not sure."""
    marks: tuple[Span, ...] = ()

    @property
    def reading(self) -> r.Reading:
        return tuple(dict.fromkeys(placed.claim for placed in self.claims))

    @property
    def likeliest(self) -> r.Reading:
        return self.reading or (self.proposals[0] if self.proposals else ())


def numbers_in(claim: r.Claim) -> list[r.Number]:
    if isinstance(claim, r.Used):
        values = (re.fullmatch(r"(-?\d*\.?\d+)(%?)", name) for part in claim.settings for name in part.names)
        return [r.Number(value[1], bool(value[2])) for value in values if value]
    return [node for node in r.walk(claim) if isinstance(node, r.Number)]


def gives(token: Token, number: r.Number) -> bool:
    """Whether the token is that number, but for its sign or for being a percentage."""
    own = token.number
    sizes = {abs(number.value) * scale for scale in (1, 100, 0.01)[: 3 if own and own.percent != number.percent else 1]}
    return own is not None and any(abs(abs(own.value) - size) <= 1e-9 * size for size in sizes)


def placed(reading: r.Reading, tokens: Sequence[Token]) -> tuple[Placed, ...]:
    """Each claim at its figures or, lacking any, at the whole passage."""
    found = []
    for claim in reading:
        own = [next((token for token in tokens if gives(token, number)), None) for number in numbers_in(claim)[-2:]]
        covered = [token for token in own if token] or tokens
        span = (min(token.start for token in covered), max(token.end for token in covered)) if covered else (0, 0)
        found.append(Placed(claim, span))
    return tuple(found)
