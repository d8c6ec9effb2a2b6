"""Cells as numbers, with a decimal point or a decimal comma."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from engine.errors import InputError
from engine.statistics.intervals import Floats
from sessions.importing.sheet import NUMERIC, Cells, Sheet
from sessions.schema import LARGEST

MISSING = {"nan", "na", "n/a", "#n/a", "null", "none", "-", "--", "–", "—", "inf", "-inf", "#div/0!", "#num!"}
TRUTHS = {"true": 1.0, "false": 0.0}
GROUPED = {mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+") for mark in ",."}
OTHER_MARK = {",": ".", ".": ","}


@dataclass(frozen=True, eq=False)
class Numbers:
    values: Floats
    """NaN where a cell is blank or says that its value is missing."""
    blank: NDArray[np.bool_]


def looks_numeric(cells: Cells) -> bool:
    """Whether most of a column's first filled cells are numbers, so that one typo does not hide it."""
    sample = [cell.lower() for cell in cells[cells != ""][:200].tolist()]
    numeric = sum(bool(NUMERIC.fullmatch(cell)) or cell in MISSING or cell in TRUTHS for cell in sample)
    return 2 * numeric > len(sample)


class NumberReader:
    def __init__(self, sheet: Sheet, decimal: str | None) -> None:
        self.sheet, self._decimal = sheet, decimal

    @cached_property
    def decimal(self) -> str | None:
        """The decimal mark, if a cell that can be read only one way shows it."""
        if self._decimal:
            return self._decimal
        marks = set()
        for column in self.sheet.columns:
            for cell in filter(NUMERIC.fullmatch, column[:2000].tolist()):
                digits = _bare(cell)
                if found := re.findall("[.,]", digits):
                    if found.count(found[-1]) == 1 and not GROUPED[found[-1]].fullmatch(digits):
                        marks.add(found[-1])
                    elif len(found) > 1 and GROUPED[found[-1]].fullmatch(digits):
                        marks.add(OTHER_MARK[found[-1]])
        return marks.pop() if len(marks) == 1 else None

    def read(self, column: int) -> Numbers:
        cells = self.sheet.columns[column]
        blank = cells == ""
        values = None
        if self.decimal == "." or (self.decimal is None and self.sheet.delimiter != ";"):
            with suppress(ValueError):
                values = np.where(blank, "nan", cells).astype(float)
        if values is None:
            values = np.array([self._cell(cell, row, column) for row, cell in enumerate(cells.tolist())])
        return Numbers(np.where(abs(values) <= LARGEST, values, np.nan), blank)

    def _cell(self, cell: str, row: int, column: int) -> float:
        if not cell or cell.lower() in MISSING:
            return np.nan
        digits, decimal = _bare(cell), self.decimal
        if decimal is None:
            doubtful = ",." if self.sheet.delimiter == ";" else ","
            if any(GROUPED[mark].fullmatch(digits) for mark in doubtful):
                cause = "could be a decimal or a number in thousands; say which mark is decimal with --decimal"
                raise self._error(row, column, cause)
            decimal = "," if digits.rfind(",") > digits.rfind(".") else "."
        whole, mark, fraction = digits.partition(decimal)
        if GROUPED[OTHER_MARK[decimal]].fullmatch(whole):
            whole = whole.replace(OTHER_MARK[decimal], "")
        try:
            if OTHER_MARK[decimal] in whole:
                raise ValueError
            return float(whole + ("." if mark else "") + fraction) / (100 if cell.endswith("%") else 1)
        except ValueError:
            if cell.lower() in TRUTHS:
                return TRUTHS[cell.lower()]
            raise self._error(row, column, "is not a number") from None

    def _error(self, row: int, column: int, cause: str) -> InputError:
        cell = str(self.sheet.columns[column][row])[:40]
        return InputError(f"{self.sheet.at(row)}: {cell!r} under {self.sheet.header[column]!r} {cause}")


def _bare(cell: str) -> str:
    return re.sub(r"[\s'%]", "", cell).replace("−", "-")
