"""Everything but its text that a report's verdicts depend on."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from engine.claims.findings import StoredReading
    from sessions.store import Saved


class Subject(NamedTuple):
    """What a report is about. One checker serves for as long as this stays the same."""

    evidence: tuple["Saved", ...] = ()
    main: int | None = None
    nicknames: tuple[tuple[str, tuple[str, ...]], ...] = ()


class Basis(NamedTuple):
    subject: Subject = Subject()
    readings: tuple["StoredReading", ...] = ()
