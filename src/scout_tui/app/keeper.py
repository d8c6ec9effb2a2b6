"""Keeps the report and the learner's place on disk. Any thread may ask it to save."""

import json
import tempfile
import threading
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from scout_tui.engine.errors import InputError
from scout_tui.engine.parts import BLANK_REPORT
from scout_tui.engine.wording import printable
from scout_tui.sessions import disk
from scout_tui.sessions.report import DEFAULT_NAME, ReportFile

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
    def __init__(self, folder: Path, report: Path | None) -> None:
        self._folder = folder
        self.file = ReportFile(report or folder / DEFAULT_NAME, BLANK_REPORT)
        self.text = BLANK_REPORT
        self.place: Place | None = None
        self._saved_place: Place | None = None
        self._rescued: tuple[str, str] | None = None
        self._lock = threading.RLock()

    @property
    def unsaved(self) -> bool:
        return self.text != self.file.saved

    def last_place(self) -> Place | None:
        if not (self._folder / PLACE_FILE).is_file():
            return None
        import msgspec

        with suppress(InputError, msgspec.DecodeError):
            return msgspec.json.decode(disk.read_text(self._folder / PLACE_FILE, disk.MIB), type=Place)
        return None

    def reload(self, path: Path | None = None) -> bool:
        """Takes in what is on disk, unless that would drop unsaved words. Returns whether the text changed."""
        with self._lock:
            if self.unsaved:
                return False
            file = self.file if path in (None, self.file.path) else ReportFile(path or self.file.path, self.text)
            if (text := file.reload()) is None:
                return False
            self.file, self.text = file, text
            return True

    def turn_to(self, path: Path) -> None:
        """Saves this report and takes up another, which need not exist yet."""
        with self._lock:
            self.save()
            file = ReportFile(path, BLANK_REPORT)
            self.file, self.text = file, file.reload() or BLANK_REPORT

    def save(self, even_blank: bool = False) -> str | None:
        """Returns a notice if the report had to take a new name."""
        with self._lock:
            before = self.file.path
            self.file.save(self.text, even_blank)
            place = self.place and replace(self.place, report=str(self.file.path.resolve()))
            if place and place != self._saved_place:
                with suppress(InputError, OSError):  # a convenience; its loss is not worth a message
                    self._folder.mkdir(parents=True, exist_ok=True)
                    disk.replace(self._folder / PLACE_FILE, json.dumps(asdict(place)))
                    self._saved_place = place
            if self.file.path != before:
                return f"Another program changed {before.name}, so your text is now saved as {self.file.path.name}."
            return None

    def save_at_exit(self) -> str | None:
        """Saves somewhere, whatever it takes. Returns what the user must be told."""
        with self._lock:
            try:
                return self.save()
            except InputError as error:
                cause = str(error)
            if self._rescued is None or self._rescued[0] != self.text:
                self._rescued = (self.text, self._rescue())
            return f"{printable(cause)}. {self._rescued[1]}"

    def _rescue(self) -> str:
        for folder in (Path.home, lambda: Path(tempfile.gettempdir())):
            with suppress(InputError, OSError, RuntimeError):
                return f"The report is saved as {disk.write_numbered(folder() / 'scout-report-rescued.md', self.text)}."
        return "Here is the report:\n" + "\n".join(map(printable, self.text.splitlines()))
