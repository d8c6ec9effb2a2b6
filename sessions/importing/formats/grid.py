"""Rows as people type them: a title above the header, and empty rows, remarks and repeated headers below it."""

import unicodedata
from dataclasses import replace

import numpy as np
import pyarrow as pa

from engine.errors import InputError
from engine.text.phrases import listed
from sessions.importing.sheet import MISSING, NUMERIC, Column, Sheet

TOP_ROWS = 40
COMMENTS = ("# ", "#{", "sep=")

Row = tuple[int, list[str]]
"""Its line, and its cells."""


def holds_data(cells: list[str]) -> bool:
    return any(map(str.strip, cells)) and not cells[0].startswith(COMMENTS)


def header_of(top: list[Row]) -> Row:
    """The fullest row before the numbers begin. A title has fewer cells than the header under it."""
    filled = [sum(bool(cell.strip()) for cell in cells) for _, cells in top]
    start = next(index for index, count in enumerate(filled) if count >= min(max(filled), max(2, max(filled) - 1)))
    for index in range(start + 1, len(top)):
        if any(NUMERIC.fullmatch(cell.strip()) for cell in top[index][1]):
            break
        if filled[index] > filled[start]:
            start = index
    line, cells = _stacked_header(top, start) or top[start]
    header = [" ".join(unicodedata.normalize("NFC", cell).split()) for cell in cells]
    if not all(NUMERIC.fullmatch(name) or name.lower() in MISSING for name in header):
        return line, header
    if len(header) > 1:
        raise InputError("has no header row; add one that names the columns")
    return line - 1, ["score"]


def _stacked_header(top: list[Row], start: int) -> Row | None:
    """Where the row at `start` is already one of data: the gappy rows that pandas heads a grouped table with."""
    cells = top[start][1]
    above = [row for row in top[:start] if len(row[1]) == len(cells) and sum(map(bool, row[1])) > 1]
    joined = [" ".join(parts).strip() for parts in zip(*(own for _, own in above), strict=True)]
    over_numbers = [name for name, cell in zip(joined, cells, strict=False) if NUMERIC.fullmatch(cell.strip())]
    return (above[-1][0], joined) if over_numbers and all(over_numbers) and not above[0][1][0] else None


def tidied(sheet: Sheet) -> Sheet:
    """Less the rows and columns that hold no data, and with a heading for each column that lacks one."""
    sheet = _data_rows(sheet)
    if not sheet.lines.size:
        raise InputError("has a header but no rows")
    columns = [
        column if column.heading else replace(column, heading=f"column {place}", invented=True)
        for place, column in enumerate(sheet.columns, 1)
        if column.heading or column.sample
    ]
    return replace(sheet, columns=columns)


def _data_rows(sheet: Sheet) -> Sheet:
    """Only the rows whose first two cells are odd are looked at in full, since there may be millions."""
    first, *others = sheet.columns
    if (
        first.is_plain
        and not first.cells.null_count
        and not NUMERIC.fullmatch(first.heading)
        and first.floats is not None
    ):
        return sheet
    comments = first.among({text for text in first.coded[1] if text.startswith(COMMENTS)})
    odd = first.among({"", first.heading})
    if len(others) > 1:
        worded = first.among({text for text in first.coded[1] if " " in text and not NUMERIC.fullmatch(text)})
        odd |= worded & others[0].blank
    if not odd.any():
        return sheet.only(~comments)
    columns = [Column(column.heading, column.cells.filter(pa.array(odd))) for column in sheet.columns]
    blank = np.array([column.among({""}) for column in columns])
    repeated = np.all([column.among({column.heading}) for column in columns], axis=0)  # as in files that were joined
    alone = blank[1:].all(axis=0)
    if (remarks := sheet.lines[odd][alone & ~blank[0] & ~repeated & ~comments[odd]]).size:
        sheet = sheet.noting(f"left out the remark on {sheet.unit} {listed(remarks.tolist(), 5)}.")
    odd[odd] = alone | repeated
    return sheet.only(~odd & ~comments)
