"""Files that are copies of one another, which would count the same runs twice."""

import hashlib
import re
from pathlib import Path

from sessions.importing.layout import Layout
from sessions.importing.paths import Names
from sessions.importing.sheet import Sheet

COPY_MARK = re.compile(r"copy of |[ ._-]+(copy( \d+)?|backup|bak)(?![a-z])| ?\(\d+\)", re.IGNORECASE)
TELLING_VALUES = 5
"""Two runs may well end at the same value. They do not share a curve of this many different ones."""


def original_of(path: Path) -> Path:
    """`a.csv`, for `a copy.csv`, `a (1).csv` and the like."""
    return Path(COPY_MARK.sub("", str(path)))


class Copies:
    def __init__(self, notes: list[str]) -> None:
        self._notes = notes
        self._by_names: dict[tuple[str | None, str | None, bytes], Path] = {}
        self._by_path: dict[tuple[Path, bytes], Path] = {}
        self._doubted = False

    def is_copy(self, sheet: Sheet, layout: Layout, in_path: Names) -> bool:
        """Whether these very rows were read before, from this file's original or for its method and condition."""
        path, digest = sheet.path, _digest(sheet)
        first = self._by_path.setdefault((original_of(path), digest), path)
        if first == path:
            first = self._by_names.setdefault((in_path.get("method"), in_path.get("condition"), digest), path)
            if first == path:
                return False
            if _could_be_chance(sheet, layout):
                self._doubt(path, first)
                return False
        self._notes.append(f"Left out {path}, which is a copy of {first}.")
        return True

    def _doubt(self, path: Path, first: Path) -> None:
        if not self._doubted:
            self._doubted = True
            self._notes.append(f"{path} holds the same as {first}. If it is a copy, remove it and import again.")


def _could_be_chance(sheet: Sheet, layout: Layout) -> bool:
    """Whether the file is one run, with so few values that another run might match them."""
    names_seeds = "seed" in {*layout.roles, *layout.measurements[0].names}
    one_run = not names_seeds and ("step" in layout.roles or len(sheet.lines) == 1)
    return one_run and all(len(set(sheet.columns[m.column].tolist())) < TELLING_VALUES for m in layout.measurements)


def _digest(sheet: Sheet) -> bytes:
    """Of the cells, so that a copy saved with other line ends or delimiters is still one."""
    digest = hashlib.sha256()
    for heading, cells in zip(sheet.header, sheet.columns, strict=True):
        digest.update("\0".join([heading, *cells.tolist(), ""]).encode())
    return digest.digest()
