"""A table of text, which each face draws in its own way."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Table:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    labels: int = 1
    """How many leading columns are names, set flush left. The rest are figures."""
    notes: Sequence[str] = ()
    name: str = ""
    """A word or two for a list of contents, where the title is too long."""
