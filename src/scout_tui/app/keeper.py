"""Keeps the report and the learner's place on disk. Any thread may ask it to save."""

import json
import tempfile
import threading
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from scout_tui.app.report.model import Report
from scout_tui.engine.errors import InputError
from scout_tui.engine.wording import printable
from scout_tui.sessions import disk
from scout_tui.sessions.report import DEFAULT_NAME

PLACE_FILE = ".resume.json"


@dataclass(frozen=True)
class Place:
    """Where the learner was, for the next start to offer."""

    lab: str
    settings: dict[str, str]
    round: int
    bar: float
    declared_before_run: bool
    evidence: list[str]
    report: str = DEFAULT_NAME


class Keeper:
    def __init__(self, folder: Path, report: Report) -> None:
        self._folder, self._report = folder, report
        self.place: Place | None = None
        self._saved_place: Place | None = None
        self._rescued: tuple[str, str] | None = None
        self._lock = threading.RLock()

    def last_place(self) -> Place | None:
        if not (self._folder / PLACE_FILE).is_file():
            return None
        import msgspec

        with suppress(InputError, msgspec.DecodeError):
            return msgspec.json.decode(disk.read_text(self._folder / PLACE_FILE, disk.MIB), type=Place)
        return None

    def save(self, insist: bool = False) -> str | None:
        """Returns what the user must be told."""
        with self._lock:
            notice = self._report.save(insist)
            place = self.place and replace(self.place, report=str(self._report.path.resolve()))
            if place and place != self._saved_place:
                with suppress(InputError, OSError):  # a convenience; its loss is not worth a message
                    self._folder.mkdir(parents=True, exist_ok=True)
                    disk.replace(self._folder / PLACE_FILE, json.dumps(asdict(place)))
                    self._saved_place = place
            return notice

    def save_at_exit(self) -> str | None:
        """Saves somewhere, whatever it takes. Returns what the user must be told."""
        with self._lock:
            try:
                return self.save()
            except InputError as error:
                cause = str(error)
            text = self._report.text
            if self._rescued is None or self._rescued[0] != text:
                self._rescued = (text, _rescue(text))
            return f"{printable(cause)}. {self._rescued[1]}"


def _rescue(text: str) -> str:
    for folder in (Path.home, lambda: Path(tempfile.gettempdir())):
        with suppress(InputError, OSError, RuntimeError):
            return f"The report is saved as {disk.write_numbered(folder() / 'scout-report-rescued.md', text)}."
    return "Here is the report:\n" + "\n".join(map(printable, text.splitlines()))
