"""The report's file, which is never overwritten when another program has changed it."""

import threading
from pathlib import Path

from scout_tui.engine.errors import InputError
from scout_tui.sessions import disk

DEFAULT_NAME = "report.md"
SIZE_LIMIT = 4 * disk.MIB


def read_report(path: Path) -> str:
    return disk.read_text(path, SIZE_LIMIT)


class ReportFile:
    """Remembers what it last read or wrote. Any thread may call it."""

    def __init__(self, path: Path, blank: str) -> None:
        self.path = path
        self.saved = blank
        """The text that needs no saving."""
        self._on_disk: bytes | None = None
        self._lock = threading.Lock()

    def reload(self) -> str | None:
        """The file's text, if that is not what this last read or wrote."""
        with self._lock:
            current = self._current()
            if current is None or current == self._on_disk:
                return None
            self.saved, self._on_disk = read_report(self.path), current
            return self.saved

    def save(self, text: str, even_blank: bool = False) -> None:
        """Writes the text. Where the file is no longer this one's, `path` moves to a new file beside it."""
        with self._lock:
            if text == self.saved and (self._on_disk is not None or not even_blank):
                return
            try:
                ours = self._on_disk is not None and self._current() == self._on_disk
            except InputError:
                ours = False
            if ours:
                disk.replace(self.path, text)
            else:
                self.path = disk.write_numbered(self.path, text)
            self.saved, self._on_disk = text, text.encode(errors="replace")

    def _current(self) -> bytes | None:
        with disk.naming(self.path, "read"):
            if not self.path.exists():
                return None
            with self.path.open("rb") as file:
                return file.read(SIZE_LIMIT + 1)
