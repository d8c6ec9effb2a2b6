"""Delimited text as a header and columns of cells, without the titles and empty rows around them."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.errors import InputError
from sessions import disk

SIZE_LIMIT = 512 * disk.MIB
DELIMITERS = "\t;,| "
ROWS_PER_BATCH = 2000
NUMERIC = re.compile(r"[-+−]?\s*[\d.,][\d.,' \xa0\u202f]*([eE][-+]?\d+)?\s*%?")

Cells = NDArray[Any]
Row = tuple[int, list[str]]


@dataclass(frozen=True, eq=False)
class Sheet:
    path: Path
    delimiter: str
    header: list[str]
    columns: list[Cells]
    lines: NDArray[np.int64]
    """Each row's line in the file."""
    skipped: list[int]
    """Lines below the header that hold a remark and no data."""

    def at(self, row: int) -> str:
        return f"{self.path} line {self.lines[row]}"


def read_sheet(path: Path) -> Sheet:
    text = unicodedata.normalize("NFC", disk.read_text(path, SIZE_LIMIT))
    try:
        delimiter = _delimiter(text[:200_000])
        top = list(islice(_rows(text[:200_000], delimiter), 40))
        if not top:
            raise InputError(f"{path}: is empty")
        line, header = _header(top)
        rows = (row for row in _rows(text, delimiter, strict=True) if row[0] > line)
        return _sheet(path, delimiter, header, rows)
    except csv.Error as error:
        raise InputError(f"{path}: is not delimited text, or is cut short: {error}") from None


def _rows(text: str, delimiter: str, strict: bool = False) -> Iterator[Row]:
    """The rows that hold something, with their line numbers."""
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8")  # a quarter of StringIO's memory
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    for cells in reader:
        if "".join(cells).strip() and not cells[0].startswith(("# ", "#{", "sep=")):
            if strict and reader.line_num > 1 and cells[-1].count("\n") > 20:
                raise csv.Error(f"a quotation mark is never closed, before line {reader.line_num}")
            yield reader.line_num, cells


def _delimiter(sample: str) -> str:
    """The delimiter that splits most rows, the header among them, into the same number of cells."""

    def fit(delimiter: str) -> tuple[bool, int]:
        rows = [cells for _, cells in islice(_rows(sample, delimiter), 40)]
        width, count = max(Counter(map(len, rows)).items(), key=lambda pair: pair[::-1], default=(0, 0))
        headed = any(len(cells) >= width and not NUMERIC.fullmatch("".join(cells)) for cells in rows)
        splits = width > 1 and headed and (delimiter != " " or "," not in sample)
        return splits, count * splits

    best = max(DELIMITERS, key=fit)
    return best if fit(best)[0] else "\t"


def _header(top: list[Row]) -> tuple[int, list[str]]:
    """The fullest row before the numbers begin. A title has fewer cells than the header under it."""
    filled = [sum(bool(cell.strip()) for cell in cells) for _, cells in top]
    start = next(index for index, count in enumerate(filled) if count >= min(max(filled), max(2, max(filled) - 1)))
    for index in range(start + 1, len(top)):
        if any(NUMERIC.fullmatch(cell.strip()) for cell in top[index][1]):
            break
        if filled[index] > filled[start]:
            start = index
    line, cells = top[start]
    return line, [" ".join(cell.split()) for cell in cells]


def _sheet(path: Path, delimiter: str, header: list[str], rows: Iterator[Row]) -> Sheet:
    width, batches, lines = len(header), [], []
    while batch := list(islice(rows, ROWS_PER_BATCH)):
        for line, cells in batch:
            if len(cells) != width:
                if "".join(cells[width:]).strip():
                    raise InputError(
                        f"{path} line {line}: has {len(cells)} cells under {width} headings; "
                        f"a cell that holds {delimiter!r} must be in quotation marks"
                    )
                cells[:] = (cells + [""] * width)[:width]
        batches.append(np.strings.strip(np.array([cells for _, cells in batch], dtype="T")))
        lines.append(np.array([line for line, _ in batch]))
    if not batches:
        raise InputError(f"{path}: has a header but no rows")
    if all(NUMERIC.fullmatch(name) for name in header):
        raise InputError(f"{path}: has no header row; add one that names the columns")

    table, numbers = np.concatenate(batches), np.concatenate(lines)
    batches.clear()
    filled = table != ""
    remark = (filled.sum(axis=1) == 1) & filled[:, 0] & (filled.any(axis=0).sum() > 2)
    remark[remark] = [" " in cell and not NUMERIC.fullmatch(cell) for cell in table[remark, 0].tolist()]
    dropped = remark | (table == np.array(header, dtype="T")).all(axis=1)  # joined files repeat their header
    if dropped.all():
        raise InputError(f"{path}: has a header but no rows")
    if dropped.any():
        table = table[~dropped]
    used = [index for index in range(width) if header[index] or filled[:, index].any()]
    columns = [table[:, index] for index in used]
    return Sheet(path, delimiter, [header[i] for i in used], columns, numbers[~dropped], numbers[remark].tolist())
