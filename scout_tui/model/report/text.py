"""The report: its text, its history and its file. Whatever was written is on disk or can be undone to.

One thread edits, and editing never waits for the disk. Any thread may call `save` and `look`.
"""

import re
import threading
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from engine.claims.parts import BLANK_REPORT
from scout_tui.model.observed import Observed
from scout_tui.model.report.history import Change, History, Step
from sessions import disk
from sessions.report import ReportFile
from sessions.text import Decoded

BREAKS = re.compile(r"\r\n?|[\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")


class Sighting(NamedTuple):
    """Another program's version of the file, and what was known when it was seen."""

    file: ReportFile
    known: Decoded | None
    found: Decoded


class Report(Observed):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.text = BLANK_REPORT
        self._opened_at = path
        self._file, self._history = ReportFile(path), History()
        self._writing = threading.RLock()

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def opened_at(self) -> Path:
        """Unlike `path`, it stays when the report has to be saved under another name."""
        return self._opened_at

    @property
    def is_blank(self) -> bool:
        headings = BLANK_REPORT.split()
        return self.text.split(maxsplit=len(headings)) in ([], headings)

    @property
    def unsaved(self) -> bool:
        return self.text != (self._file.known.text if self._file.known else BLANK_REPORT)

    def replace(self, start: int, end: int, text: str, typed: bool = False, cursor: int | None = None) -> int:
        """One step of the history or, when `typed`, part of one. Returns where the new text ends."""
        change = Change(start, self.text[start:end], BREAKS.sub("\n", text).replace("\0", ""))
        self._record(Step(change, cursor), typed)
        return change.end

    def undo(self) -> Step | None:
        return self._apply(self._history.undo())

    def redo(self) -> Step | None:
        return self._apply(self._history.redo())

    def _record(self, step: Step, typed: bool = False) -> None:
        if step.change.removed != step.change.inserted:
            self._history.record(step, typed)
            self._apply(step)

    def _apply(self, step: Step | None) -> Step | None:
        if step:
            self.text = step.change.applied_to(self.text)
        return step

    def save(self, insist: bool = False) -> str | None:
        """Writes unsaved words, and those whose file was deleted or ruined. Returns what the user must be told.

        With `insist`, the text is at `path` afterwards, even if it is blank or that takes a new name.
        """
        with self._writing:
            due = insist or self.unsaved or (not self.is_blank and self._file.is_lost())
            return self._file.write(self.text) if due else None

    def look(self) -> Sighting | None:
        """Whether another program has changed the file. It changes nothing; `take_in` does."""
        file, known = self._file, self._file.known
        return Sighting(file, known, found) if (found := file.changed()) else None

    def take_in(self, seen: Sighting | None) -> str | None:
        """Makes that version the text, as a step to undo, unless words were written since. Returns a notice."""
        if seen is None or not self._writing.acquire(blocking=False):
            return None
        try:
            if self.unsaved or seen.file is not self._file or seen.known is not self._file.known:
                return None
            self._file.known, step = seen.found, Step(Change.between(self.text, seen.found.text))
            opening = seen.known is None and not self._history
            self._apply(step) if opening else self._record(step)
        finally:
            self._writing.release()
        if not seen.found.is_unicode:
            return f"{self.path.name} is not UTF-8, so some letters may look wrong here. They stay as they are on disk."
        return None if opening else f"Another program changed {self.path.name}. ctrl+z undoes that."

    def reload(self) -> str | None:
        with self._writing:
            return self.take_in(self.look())

    def turn_to(self, path: Path) -> None:
        """Saves this report and takes up another, which need not exist yet."""
        with self._writing:
            self.save()
            file = ReportFile(path)
            file.known = file.changed()
            self._file, self._history, self._opened_at = file, History(), path
            self.text = file.known.text if file.known else BLANK_REPORT

    def move_to(self, path: Path) -> None:
        """Renames its file, which must be there. The history stays."""
        with self._writing:
            disk.rename(self.path, path)
            self._file.path = self._opened_at = path

    def edit_with(self, editor: Callable[[Path], int]) -> str:
        """Hands the file to an editor, which returns its exit code. Returns what to tell the user."""
        with self._writing:
            self.reload()
            notice = self.save(insist=True)
        before = self.text
        code = editor(self.path)
        with self._writing:
            if code:
                return f"Your editor failed (exit code {code}), so the report is as it was.{self._put_back()}"
            self.reload()
        return notice or "Back from your editor." + " ctrl+z undoes its changes." * (self.text != before)

    def _put_back(self) -> str:
        """Saves the text over a failed editor's version. If that has words they get a file, which this names."""
        kept = ""
        if theirs := self._file.changed():
            if theirs.text.strip():
                kept = f" Its version is in {disk.write_numbered(self.path, theirs.data).name}."
            self._file.known = theirs
        self.save()
        return kept
