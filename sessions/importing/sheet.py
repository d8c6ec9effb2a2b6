"""A table from any kind of file: named columns of cells, and where each row came from."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from engine.statistics.intervals import Floats
from sessions.importing.vocabulary import key_of, squeezed

NUMERIC = re.compile(r"[-+−]?\s*[\d.,][\d.,' \xa0\u202f]*([eE][-+]?\d+)?\s*%?")
MISSING = {"nan", "na", "n/a", "#n/a", "null", "none", "-", "--", "–", "—", "inf", "-inf", "#div/0!", "#num!"}
TRUTHS = {"true": 1.0, "false": 0.0}
SAMPLED_CELLS = 200
SHARE = 250_000
"""The rows of a long column that one core takes at a time."""

Indices = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Column:
    heading: str
    cells: pa.ChunkedArray
    """Text or numbers; null where blank."""
    invented: bool = False
    """Whether the file gave it no heading, as with the keys of a JSON object."""
    aside: bool = False
    """Whether it is a setting from a file beside the table."""

    @classmethod
    def of(cls, heading: str, cells: Sequence[object], invented: bool = False, aside: bool = False) -> "Column":
        texts = [None if cell is None or cell == "" else str(cell) for cell in cells]
        return cls(heading, pa.chunked_array([texts], pa.string()), invented, aside)

    @cached_property
    def coded(self) -> tuple[Indices, list[str]]:
        """Each row's place among the distinct texts, and those texts."""
        encoded = _on_every_core(self.cells, pa.ChunkedArray.dictionary_encode).combine_chunks()
        codes, texts = encoded.indices, _texts(encoded.dictionary)
        return (codes.fill_null(len(texts)).to_numpy(), [*texts, ""]) if codes.null_count else (codes.to_numpy(), texts)

    @cached_property
    def distinct(self) -> list[str]:
        """The texts of the filled cells."""
        return list(dict.fromkeys(filter(None, self.coded[1])))

    @cached_property
    def sample(self) -> list[str]:
        """The first filled cells."""
        return list(filter(None, _texts(self.cells.drop_null()[:SAMPLED_CELLS])))

    @cached_property
    def is_plain(self) -> bool:
        """Whether it starts with numbers as programs write them, which need not be looked at one by one."""
        top = self.cells[:SAMPLED_CELLS]
        return top.null_count == 0 < len(top) and _floats(top) is not None

    @cached_property
    def floats(self) -> Floats | None:
        """If every cell is such a number, or blank."""
        return _floats(self.cells)

    @cached_property
    def is_numeric(self) -> bool:
        """Whether most cells are numbers, so that one typo does not hide a column."""
        if self.is_plain:
            return True
        lowered = map(str.lower, self.sample)
        numbers = sum(bool(NUMERIC.fullmatch(cell)) or cell in MISSING or cell in TRUTHS for cell in lowered)
        return 2 * numbers > len(self.sample)

    def head(self, count: int) -> list[str]:
        return _texts(self.cells[:count])

    def first_distinct(self, count: int) -> list[str]:
        """Among the first rows only if it holds numbers, which may be millions."""
        cells = self.cells[: 50 * count] if self.is_plain else self.cells
        return list(dict.fromkeys(filter(None, _texts(cells.unique()[:count]))))

    def text(self, row: int) -> str:
        return _texts(self.cells[row : row + 1])[0]

    @property
    def blank(self) -> Mask:
        return np.asarray(self.cells.is_null()) if self.cells.null_count else np.zeros(len(self.cells), dtype=bool)

    def among(self, texts: set[str]) -> Mask:
        codes, own = self.coded
        found = np.array([text in texts for text in own], dtype=bool)
        return found[codes] if found.any() else np.zeros(len(codes), dtype=bool)


@dataclass(frozen=True, eq=False)
class Sheet:
    path: Path
    columns: list[Column]
    lines: Indices
    """Each row's number in the file, as a count of `unit`."""
    unit: str = "line"
    delimiter: str | None = None
    guessed_encoding: bool = False
    notes: tuple[str, ...] = ()

    @property
    def header(self) -> tuple[str, ...]:
        return tuple(column.heading for column in self.columns)

    def at(self, row: int) -> str:
        return f"{self.path} {self.unit} {self.lines[row]}"

    def find(self, name: str) -> Column | None:
        """By its heading, or by that but for case, punctuation and a prefix like `params.`."""
        exact = (column for column in self.columns if column.heading == name)
        alike = (
            column for column in self.columns if squeezed(name) in (squeezed(column.heading), key_of(column.heading))
        )
        return next(exact, None) or next(alike, None)

    def only(self, kept: Mask) -> "Sheet":
        if kept.all():
            return self
        mask = pa.array(kept)
        columns = [replace(column, cells=column.cells.filter(mask)) for column in self.columns]
        return replace(self, columns=columns, lines=self.lines[kept])

    def noting(self, note: str) -> "Sheet":
        return replace(self, notes=(*self.notes, f"{self.path.name}: {note}"))


def _on_every_core(cells: pa.ChunkedArray, change: Callable[[pa.ChunkedArray], pa.ChunkedArray]) -> pa.ChunkedArray:
    if len(cells) < 2 * SHARE:
        return change(cells)
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        parts = pool.map(change, (cells[start : start + SHARE] for start in range(0, len(cells), SHARE)))
        return pa.chunked_array([chunk for part in parts for chunk in part.chunks])


def _floats(cells: pa.ChunkedArray) -> Floats | None:
    try:
        return np.asarray(_on_every_core(cells, lambda part: part.cast(pa.float64(), safe=False)))
    except pa.ArrowInvalid:
        return None


def _texts(cells: pa.Array | pa.ChunkedArray) -> list[str]:
    return [unicodedata.normalize("NFC", cell.strip()) if cell else "" for cell in cells.cast(pa.string()).to_pylist()]
