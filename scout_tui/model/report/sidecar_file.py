"""The file beside a report, as the app knows it: what is on disk, with the changes that are still to be written.

Any thread may call `change`, which never waits for the disk, and `sync`, which does.
"""

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from engine.errors import InputError
from scout_tui.model.observed import Observed
from sessions import disk, sidecar
from sessions.sidecar import EMPTY, Sidecar

Change = Callable[[Sidecar], Sidecar]
Stamp = tuple[int, int, int]


class SidecarFile(Observed):
    def __init__(self, report: Path) -> None:
        super().__init__()
        self.report, self.value = report, EMPTY
        self.edits = 0
        """How many changes have been made here, as against read from the disk."""
        self.trouble: str | None = None
        """Why the file cannot be read or written, for as long as that lasts."""
        self._on_disk = EMPTY
        self._changes: list[Change] = []
        self._stamp: Stamp | None = None
        self._changing, self._syncing = threading.Lock(), threading.RLock()

    @property
    def path(self) -> Path:
        return sidecar.path_for(self.report)

    @property
    def has_unsaved_work(self) -> bool:
        return (self.value.readings, self.value.names) != (self._on_disk.readings, self._on_disk.names)

    def change(self, change: Change) -> None:
        """It is later made to the file as that then is, so that an edit by hand or by `check` is kept."""
        with self._changing:
            self.value = change(self.value)
            self._changes.append(change)
            self.edits += 1

    def follow(self, report: Path) -> None:
        """Goes with a report that has had to take another name. The old file stays with the old report."""
        with self._syncing, self._changing:
            if report != self.report:
                self.report, self._stamp, self._on_disk = report, None, EMPTY
                self._changes = [partial(_merged, self.value)]

    def sync(self, create: bool) -> str | None:
        """Takes in what is on disk, and writes the changes. Returns what the user must be told, once."""
        with self._syncing:
            before = self.trouble
            try:
                self._sync(create)
                self.trouble = None
            except InputError as error:
                cause = str(error).rstrip(".")
                self.trouble = f"{cause}. It is left as it is, and readings are not saved until that is mended."
            return self.trouble if self.trouble != before else None

    def _sync(self, create: bool) -> None:
        with self._changing:
            changes, value = list(self._changes), self.value
        stamp = self._stamp_now()
        if stamp is None and create and value != EMPTY:  # new, or deleted since
            found = sidecar.update(self.report, lambda _: value)
        elif stamp is not None and (changes or stamp != self._stamp):
            found = sidecar.update(self.report, lambda old: _changed(self._usable(old), changes))
        else:
            return
        with self._changing:
            del self._changes[: len(changes)]
            # The stamp is from before the writing, so that a change just after it is not missed.
            self._on_disk, self._stamp = found, stamp
            self.value = _changed(found, self._changes)

    def _stamp_now(self) -> Stamp | None:
        with disk.naming(self.path, "read"), suppress(FileNotFoundError, NotADirectoryError):
            status = self.path.stat()
            if not self.path.is_file():
                raise InputError(f"{self.path}: is not an ordinary file")
            return status.st_ino, status.st_mtime_ns, status.st_size
        return None

    def _usable(self, found: Sidecar) -> Sidecar:
        for name in (*found.evidence, found.main or ""):
            try:
                (self.report.parent / name).resolve()
            except (OSError, RuntimeError, ValueError):
                raise InputError(f"{self.path}: “{name}” cannot be a file's name") from None
        return found

    def rescue(self, beside: Path) -> Path:
        """Writes it for the first report of that name, numbered, that has no such file."""
        report = next(path for path in disk.numbered(beside) if not sidecar.path_for(path).exists())
        sidecar.update(report, lambda _: self.value)
        return sidecar.path_for(report)


def _changed(value: Sidecar, changes: Iterable[Change]) -> Sidecar:
    for change in changes:
        value = change(value)
    return value


def _merged(ours: Sidecar, theirs: Sidecar) -> Sidecar:
    return replace(ours, names=theirs.names | ours.names, readings=theirs.readings).with_readings(*ours.readings)
