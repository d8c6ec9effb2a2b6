"""A sheet of any shape as traces: the values of one run and metric, over its steps."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa

from engine.errors import InputError
from engine.statistics.intervals import Floats
from sessions.importing import vocabulary
from sessions.importing.layout import Layout, Measurement
from sessions.importing.numbers import NumberReader, Numbers
from sessions.importing.roles import is_index
from sessions.importing.sheet import NUMERIC, Column, Indices, Sheet
from sessions.importing.vocabulary import ROLES, Names

MOST_RUNS = 200_000
JOINER = "/"


@dataclass(frozen=True, eq=False, slots=True)
class Trace:
    """In the order of the file. Blank cells are left out; a NaN is kept."""

    path: Path
    unit: str
    lines: Indices
    steps: Floats
    values: Floats
    splitter: tuple[str, str] | None = None
    """The heading and a value of a column that tells apart its rows of one step."""

    def at(self, row: int) -> str:
        return f"{self.path} {self.unit} {self.lines[row]}" if self.lines.size else str(self.path)


class Groups:
    """The rows of a sheet that share their names, in the order in which the names first appear."""

    def __init__(self, sheet: Sheet, layout: Layout, each_row: bool) -> None:
        self.sheet, self.layout = sheet, layout
        self._naming = {role: own for role in (*ROLES, "run", "metric") if (own := layout.roles.of.get(role))}
        count = len(sheet.lines)
        codes = np.arange(count) if each_row else _combined([c for own in self._naming.values() for c in own], count)
        if codes.max() >= MOST_RUNS:
            raise InputError(f"{sheet.path}: makes more than the limit of {MOST_RUNS:,} runs")
        in_order = bool((codes[1:] >= codes[:-1]).all())
        small = codes if in_order else codes.astype(np.min_scalar_type(codes.max()))  # which sorts by radix
        self.order: Indices | slice = slice(None) if in_order else small.argsort(kind="stable")
        self.starts = codes[self.order].searchsorted(np.arange(codes.max() + 1, dtype=codes.dtype))
        self.rows = [slice(start, end) for start, end in pairwise([*self.starts.tolist(), count])]

    def firsts(self, column: Column) -> list[str]:
        """Each group's first cell."""
        codes, texts = column.coded
        return [texts[code] for code in codes[self.order][self.starts].tolist()]

    def varies_within(self, column: Column) -> bool:
        codes = column.coded[0][self.order]
        return bool((np.minimum.reduceat(codes, self.starts) != np.maximum.reduceat(codes, self.starts)).any())

    @cached_property
    def names(self) -> list[Names]:
        names: list[Names] = [{} for _ in self.rows]
        for role, columns in self._naming.items():
            for group, parts in enumerate(zip(*map(self.firsts, columns), strict=True)):
                if not any(parts):
                    row = np.arange(len(self.sheet.lines))[self.order][self.starts[group]]
                    raise InputError(f"{self.sheet.at(row)}: has no {role}; fill in every row")
                names[group][role] = JOINER.join(filter(None, parts))
        return names


def _combined(columns: list[Column], count: int) -> Indices:
    """A number for each row, equal where all the columns are. Only the rows at which one changes are hashed."""
    changes = np.zeros(count, dtype=bool)
    changes[0] = True
    for codes, _ in (column.coded for column in columns):
        changes[1:] |= codes[1:] != codes[:-1]
    starts = np.flatnonzero(changes)
    combined = np.zeros(len(starts), dtype=np.int32)
    for codes, texts in (column.coded for column in columns):
        combined = pa.array(combined * np.int64(len(texts)) + codes[starts]).dictionary_encode().indices.to_numpy()
    return np.repeat(combined, np.diff(starts, append=count))


def traces_of(groups: Groups, decimal: str | None, numbered: bool) -> Iterator[tuple[int, Measurement, Trace]]:
    """For each group and measurement. Rows without steps are `numbered` in their order, or else all at step 0."""
    sheet, order, step = groups.sheet, groups.order, groups.layout.roles.step
    reader, lines = NumberReader(sheet, decimal), sheet.lines[order]
    steps = np.zeros(len(lines)) if step is None else reader.read(step).values[order]
    if step is None and numbered:
        steps = np.arange(1.0, len(lines) + 1) - np.repeat(groups.starts, np.diff(groups.starts, append=len(lines)))
    splitter = _splitter(groups, steps)
    columns = []
    for measurement in groups.layout.measurements:
        read = reader.read(measurement.column)
        numbers = Numbers(read.values[order], read.blank[order])
        own = np.full(len(lines), _step_of(measurement, sheet)) if "step" in measurement.names else steps
        if (stepless := np.isnan(own) & ~numbers.blank).any():
            raise InputError(f"{sheet.path} {sheet.unit} {lines[stepless.argmax()]}: has no step")
        columns.append((measurement, own, numbers, numbers.blank.any()))
    for group, rows in enumerate(groups.rows):
        for measurement, own, numbers, has_blanks in columns:
            kept = ~numbers.blank[rows] if has_blanks else slice(None)
            values = numbers.values[rows][kept]
            places = lines[rows][kept] if values.size else lines[rows][:1]
            yield group, measurement, Trace(sheet.path, sheet.unit, places, own[rows][kept], values, splitter)


def _step_of(measurement: Measurement, sheet: Sheet) -> float:
    if not (found := NUMERIC.search(measurement.column.heading)):
        raise InputError(f"{sheet.path}: --columns steps: the heading {measurement.column.heading!r} holds no number")
    return float(found[0].replace(",", ""))


def _splitter(groups: Groups, steps: Floats) -> tuple[str, str] | None:
    """An unused column that makes each step's rows differ, in the longest group. A setting comes before an id."""
    rows = max(groups.rows, key=lambda rows: rows.stop - rows.start)
    own = steps[rows]
    if (own[1:] > own[:-1]).all() or (distinct := len(np.unique(own))) == len(own):
        return None
    found = []
    for column in groups.layout.roles.free:
        if not (vocabulary.is_measure(column.heading) or vocabulary.is_bookkeeping(column.heading) or is_index(column)):
            codes, texts = column.coded[0][groups.order][rows], column.coded[1]
            few = len(np.unique(codes)) <= np.unique(own, return_counts=True)[1].max()
            if few and len(np.unique(own + 1j * codes)) > distinct:
                found.append((len(texts), column.heading, texts[codes[0]]))
    return min(found)[1:] if found else None
