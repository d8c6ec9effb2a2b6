"""Files that are copies of one another, which would count the same runs twice."""

import hashlib
import re
from pathlib import Path

import numpy as np

from sessions.importing.traces import Trace
from sessions.importing.vocabulary import Names

COPY_MARK = re.compile(r"copy of |[ ._-]+(copy( \d+)?|backup|bak)(?![a-z])| ?\(\d+\)", re.IGNORECASE)
TELLING_VALUES = 5
"""Two runs may well end at the same value. They do not share a curve of this many different ones."""


def original_of(path: Path) -> Path:
    """`a.csv`, for `a copy.csv`, `a (1).csv` and the like."""
    return Path(COPY_MARK.sub("", str(path)))


class Copies:
    def __init__(self, notes: list[str]) -> None:
        self._notes = notes
        self._by_names: dict[tuple[str | None, str | None, str | None, bytes], Path] = {}
        self._by_path: dict[tuple[Path, bytes], Path] = {}
        self._doubted = False

    def is_copy(self, path: Path, in_path: Names, traces: list[tuple[Names, Trace]], one_run: bool) -> bool:
        """Whether these very values were read before, from this file's original or for its method and condition."""
        digest = _digest(traces)
        first = self._by_path.setdefault((original_of(path), digest), path)
        if first == path:
            names = in_path.get("method"), in_path.get("condition"), in_path.get("metric")
            if (first := self._by_names.setdefault((*names, digest), path)) == path:
                return False
            if one_run and all(len(np.unique(trace.values)) < TELLING_VALUES for _, trace in traces):
                self._doubt(path, first)
                return False
        self._notes.append(f"Left out {path}, which is a copy of {first}.")
        return True

    def _doubt(self, path: Path, first: Path) -> None:
        if not self._doubted:
            self._doubted = True
            self._notes.append(f"{path} holds the same as {first}. If it is a copy, remove it and import again.")


def _digest(traces: list[tuple[Names, Trace]]) -> bytes:
    """Of what was read, so that a copy saved with other line ends or delimiters is still one."""
    digest = hashlib.sha256()
    for names, trace in traces:
        digest.update(repr(names).encode() + trace.steps.tobytes() + trace.values.tobytes())
    return digest.digest()
