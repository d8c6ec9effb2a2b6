"""The report's file, which is never overwritten when it is read-only or another program has changed it."""

from pathlib import Path

from engine.errors import InputError
from sessions import disk
from sessions.text import Decoded, decoded

DEFAULT_NAME = "report.md"
REPORT_SUFFIXES = (".md", ".markdown", ".txt")
SIDECAR_SUFFIX = ".scout.toml"
SIZE_LIMIT = 4 * disk.MIB


def read_report(path: Path) -> str:
    return disk.read_text(path, SIZE_LIMIT)


class ReportFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.known: Decoded | None = None
        """What was last read from it or written to it."""

    def changed(self) -> Decoded | None:
        """What the file holds, if it is there and that is not what is known."""
        known, data = self.known, self._current()
        return None if data is None or (known and data == known.data) else decoded(data, self.path)

    def is_lost(self) -> bool:
        """Whether it is gone or can no longer be read."""
        try:
            return self.changed() is None and self._current() is None
        except InputError:
            return True

    def write(self, text: str) -> str | None:
        """Saves the text, to a new `path` beside the old if need be. Returns what the user must be told."""
        before, old = self.path, self.known or Decoded()
        new = old if text == old.text else old.edited(text)
        try:
            current = self._current()
        except InputError:
            current = None  # whatever has the name keeps it
        with disk.naming(before, "written"):
            ours = self.known is not None and current == old.data
            read_only = ours and disk.is_read_only(before)
        if ours and new is old:
            return None
        if ours and not read_only:
            if not old.is_unicode and not (original := before.with_name(f"{before.name}.original")).exists():
                disk.write_new(original, old.data)
            disk.replace(before, new.data)
        else:
            self.path = disk.write_numbered(before, new.data)
        self.known = new
        if self.path != before:
            cause = f"{before.name} is read-only" if read_only else f"Another program changed {before.name}"
            return f"{cause}, so your text is now saved as {self.path.name}."
        if len(old.data) <= SIZE_LIMIT < len(new.data):
            return f"Saved, but a report over {SIZE_LIMIT // disk.MIB} MiB cannot be opened here again."
        return None

    def _current(self) -> bytes | None:
        with disk.naming(self.path, "read"):
            if not self.path.exists():
                return None
            if not self.path.is_file():
                raise InputError(f"{self.path}: is not an ordinary file")
        return disk.read_bytes(self.path, max(SIZE_LIMIT, len(self.known.data) if self.known else 0))
