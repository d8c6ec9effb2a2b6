"""Keeps the report, the file beside it and the learner's place on disk. Any thread may ask it to save."""

import json
import os
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import InputError
from engine.text.phrases import printable
from scout_tui.model.report.text import Report
from sessions import disk
from sessions.report import DEFAULT_NAME, SIDECAR_SUFFIX

if TYPE_CHECKING:
    from scout_tui.model.report.sidecar_file import SidecarFile

PLACE_FILE = ".resume.json"
RESCUE_FILE = "scout-report-rescued.md"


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
    def __init__(self, folder: Path, report: Report, watcher: Callable[[], object]) -> None:
        """`watcher` watches each file that is beside a report."""
        self._folder, self._report, self._watcher = folder, report, watcher
        self.place: Place | None = None
        self._saved_place: Place | None = None
        self._rescued: tuple[str, str] | None = None
        self._sidecar: SidecarFile | None = None
        self._set_aside: dict[Path, SidecarFile] = {}
        """The files beside the reports that were open earlier."""
        self._rescued_readings: dict[Path, tuple[object, str]] = {}
        self._lock = threading.RLock()

    @property
    def sidecar(self) -> "SidecarFile":
        """Made on first use, by the thread that edits, since its imports would delay the first frame."""
        if self._sidecar is None:
            from scout_tui.model.report.sidecar_file import SidecarFile

            self._sidecar = SidecarFile(self._report.path)
            self._sidecar.watchers.append(self._watcher)
        return self._sidecar

    @property
    def has_sidecar(self) -> bool:
        """On disk, or as yet only here."""
        return self._sidecar is not None or has_sidecar_file(self._report.path)

    @property
    def edits(self) -> int:
        return sum(kept.edits for kept in self.sidecars.values())

    @property
    def sidecars(self) -> dict[Path, "SidecarFile"]:
        """Those that have been in use since the app started, by their reports."""
        return {kept.report: kept for kept in (*self._set_aside.values(), self._sidecar) if kept}

    def rename(self, new: Path) -> None:
        """Moves the report to a free name in its folder. The file beside it is written anew if it cannot be moved."""
        with self._lock:
            self.save(insist=True)
            old = self._report.path
            self._report.move_to(new)
            self._set_aside.pop(new, None)
            with suppress(InputError):
                if has_sidecar_file(old):
                    disk.rename(*(path.with_name(path.stem + SIDECAR_SUFFIX) for path in (old, new)))
            self.save()

    def turn_to(self, report: Path) -> None:
        """Saves this report with its file, and takes up another."""
        with self._lock:
            self.save()
            self._report.turn_to(report)
            if self._sidecar:
                self._set_aside[self._sidecar.report] = self._sidecar
            self._sidecar = self._set_aside.pop(report, None)

    def sync_sidecars(self) -> str | None:
        """Returns what the user must be told. A blank report is given no file."""
        with self._lock:
            for earlier in self._set_aside.values():
                earlier.sync(create=earlier.has_unsaved_work)
            if self._sidecar is None:
                return None
            self._sidecar.follow(self._report.path)
            return self._sidecar.sync(create=not self._report.is_blank)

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
            notice = " ".join(filter(None, (self._report.save(insist), self.sync_sidecars()))) or None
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
            notices = [self._save_or_rescue_text()]
            self.sync_sidecars()
            for kept in filter(None, (*self._set_aside.values(), self._sidecar)):
                if kept.trouble and kept.has_unsaved_work:
                    if self._rescued_readings.get(kept.path, (None,))[0] != kept.value:
                        self._rescued_readings[kept.path] = (kept.value, _rescue_readings(kept))
                    notices.append(self._rescued_readings[kept.path][1])
            return "\n".join(filter(None, notices)) or None

    def _save_or_rescue_text(self) -> str | None:
        try:
            notice = self.save()
        except InputError as error:
            text = self._report.text
            if self._rescued is None or self._rescued[0] != text:
                self._rescued = (text, _rescue(text))
            return f"{printable(str(error))}. {self._rescued[1]}"
        return notice and printable(notice)


def has_sidecar_file(report: Path) -> bool:
    return os.path.lexists(report.with_name(report.stem + SIDECAR_SUFFIX))


def _refuges() -> Iterator[Path]:
    for folder in (Path.home, tempfile.gettempdir):
        with suppress(OSError, RuntimeError):
            yield Path(folder())


def _rescue(text: str) -> str:
    for folder in _refuges():
        with suppress(InputError, OSError):
            return f"The report is saved as {disk.write_numbered(folder / RESCUE_FILE, text)}."
    return "Here is the report:\n" + "\n".join(map(printable, text.splitlines()))


def _rescue_readings(kept: "SidecarFile") -> str:
    for folder in (kept.report.parent, *_refuges()):
        with suppress(InputError, OSError):
            return printable(
                f"{kept.path} cannot be saved, so its readings are in {kept.rescue(folder / RESCUE_FILE)}."
            )
    return printable(f"{kept.path} cannot be saved, and neither can a copy of it.")
