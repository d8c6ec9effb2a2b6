"""A sentence that the writer is settling, and what can be said of it. Its words are never touched."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from engine.claims.checker import Checker
from engine.claims.deciding.accounting import strange_words, unheld_figures
from engine.claims.deciding.stored import Shelf
from engine.claims.document import masked
from engine.claims.findings import Finding, Source, StoredReading
from engine.claims.notation import readings as r
from engine.claims.notation.printing import notation
from engine.claims.reading.context import LONGEST
from engine.claims.reading.model import trained
from engine.claims.scopes import Untied
from engine.errors import InputError
from engine.text.phrases import listed
from scout_tui.model.report.sidecar_changes import forget_nickname
from scout_tui.model.report.sidecar_file import Change, SidecarFile
from scout_tui.model.status import Status


class Described(NamedTuple):
    reading: r.Reading
    says: str
    warning: str


@dataclass(frozen=True)
class Sentence:
    finding: Finding
    checker: Checker
    sidecar: SidecarFile
    status: Status

    @property
    def stored(self) -> StoredReading | None:
        return Shelf(self.sidecar.value.readings, ()).applying(self.finding.text, self.finding.context)

    @property
    def has_tried_first_proposal(self) -> bool:
        stored, first = self.stored, [notation(own.reading) for own in self.finding.proposals[:1]]
        return stored is not None and stored.by is Source.WRITER and stored.reading in first

    @property
    def unknown_word(self) -> str:
        """The first that the reader does not know."""
        named = self.checker.names.find(masked(self.finding.text[:LONGEST]))
        return next((token.text for token in strange_words(named, trained().lexicon.harmless)), "")

    def to_edit(self, reading: r.Reading, chosen: bool) -> str:
        """Unless the writer has `chosen` that reading, a stored one that could not be used comes first."""
        unused = None if chosen or self.finding.reading else self.stored
        return unused.reading if unused else notation(reading)

    def described(self, reading: r.Reading) -> Described:
        """In English, with no verdict. It may be slow, and refuses a reading that names what is not there."""
        checker = self.checker
        try:
            for node in (node for claim in reading for node in r.walk(claim) if isinstance(node, r.Selection)):
                checker.judge.scope(node)
        except Untied as missing:
            raise InputError(str(missing)) from None
        claims = any(not isinstance(claim, r.Prose | r.Beyond | r.Outside) for claim in reading)
        left_out = unheld_figures(checker.names.find(masked(self.finding.text[:LONGEST])), reading, checker.body)
        warning = f"It leaves out {listed([token.text for token in left_out], 4)}, so it can earn no tick."
        return Described(reading, checker.explainer.english.reading(reading), warning * bool(left_out and claims))

    def confirm(self, reading: r.Reading) -> None:
        entry = StoredReading(self.finding.text, notation(reading), Source.WRITER, self.finding.context)
        self._change(lambda kept: kept.with_readings(entry), "Confirmed. F8 goes to the next problem.")

    def forget(self) -> None:
        text, context = self.finding.text, self.finding.context
        self._change(lambda kept: kept.without_reading(text, context), "Forgotten. The built-in reader reads it again.")

    def teach(self, nickname: str, name: str) -> None:
        self._change(lambda kept: kept.with_nickname(name, nickname), f"In this report, “{nickname}” now means {name}.")

    def unteach(self, nickname: str) -> None:
        self._change(partial(forget_nickname, nickname), f"“{nickname}” is no longer a nickname.")

    def _change(self, change: Change, message: str) -> None:
        self.sidecar.change(change)
        self.status.say(self.sidecar.trouble or message, error=bool(self.sidecar.trouble))
