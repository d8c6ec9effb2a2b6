"""Cells as numbers, with a decimal point or a decimal comma."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.errors import InputError
from engine.statistics.intervals import Floats
from sessions.importing.sheet import MISSING, NUMERIC, TRUTHS, Column, Mask, Sheet
from sessions.schema import LARGEST

GROUPED = {mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+") for mark in ",."}
OTHER_MARK = {",": ".", ".": ","}


@dataclass(frozen=True, eq=False)
class Numbers:
    values: Floats
    """NaN where a cell is blank or says that its value is missing."""
    blank: Mask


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
            for cell in filter(NUMERIC.fullmatch, column.sample):
                digits = _bare(cell)
                if found := re.findall("[.,]", digits):
                    if found.count(found[-1]) == 1 and not GROUPED[found[-1]].fullmatch(digits):
                        marks.add(found[-1])
                    elif len(found) > 1 and GROUPED[found[-1]].fullmatch(digits):
                        marks.add(OTHER_MARK[found[-1]])
        return marks.pop() if len(marks) == 1 else None

    def read(self, column: Column) -> Numbers:
        if self._takes_points(column) and column.floats is not None:
            numbers = Numbers(column.floats, column.blank)
        else:
            codes, texts = column.coded
            numbers = Numbers(np.array([self._cell(text, column) for text in texts])[codes], column.among({""}))
        huge = (numbers.values > LARGEST) | (numbers.values < -LARGEST)
        return Numbers(np.where(huge, np.nan, numbers.values), numbers.blank) if huge.any() else numbers

    def _takes_points(self, column: Column) -> bool:
        """Whether a point in its cells is surely a decimal point."""
        if self._decimal or self.sheet.delimiter == ";":
            return self.decimal == "."
        return not (self._has_commas and self.decimal == "," and "." in "".join(column.sample))

    @cached_property
    def _has_commas(self) -> bool:
        return any("," in "".join(column.sample) for column in self.sheet.columns if not column.is_plain)

    def _cell(self, cell: str, column: Column) -> float:
        if not cell or cell.lower() in MISSING:
            return np.nan
        digits, decimal = _bare(cell), self.decimal
        if decimal is None:
            doubtful = ",." if self.sheet.delimiter == ";" else ","
            if any(GROUPED[mark].fullmatch(digits) for mark in doubtful):
                cause = "could be a decimal or a number in thousands; say which mark is decimal with --decimal"
                raise self._error(cell, column, cause)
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
            raise self._error(cell, column, "is not a number") from None

    def _error(self, cell: str, column: Column, cause: str) -> InputError:
        row = int(column.among({cell}).argmax())
        return InputError(f"{self.sheet.at(row)}: {cell[:40]!r} under {column.heading!r} {cause}")


def _bare(cell: str) -> str:
    return re.sub(r"[\s'%]", "", cell).replace("−", "-")
