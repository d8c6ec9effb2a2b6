"""Sheets of any shape as one list of observations for each run and metric."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.errors import InputError
from engine.evidence.results import Seed
from engine.statistics.intervals import Floats
from engine.text.phrases import listed, printable
from sessions.importing.layout import SUMMARY, Layout, squeezed
from sessions.importing.numbers import NumberReader
from sessions.importing.paths import ROLES, Names
from sessions.importing.sheet import Sheet
from sessions.schema import LONGEST_NAME

MOST_RUNS = 200_000
TOTALS = ("total", "sum", "average", "mean")

Rows = NDArray[np.int64]


class RunName(NamedTuple):
    method: str
    condition: str | None
    seed: Seed

    def __str__(self) -> str:
        return f"{self.method}{f' on {self.condition}' if self.condition else ''} seed {self.seed}"


@dataclass(frozen=True, eq=False)
class Series:
    """Values of one run and metric from one file. Blank cells are left out; a NaN is kept."""

    path: Path
    lines: Rows
    steps: Floats
    values: Floats


@dataclass
class Observations:
    notes: list[str]
    runs: dict[RunName, dict[str, list[Series]]] = field(default_factory=dict)
    metrics: list[str] = field(default_factory=list)
    step_names: dict[Path, str | None] = field(default_factory=dict)
    condition_name: str | None = None
    seeded: bool = True
    _spellings: dict[tuple[str, str], str] = field(default_factory=dict)
    _numbered: dict[tuple[str, str | None], int] = field(default_factory=dict)

    def add(self, sheet: Sheet, layout: Layout, in_path: Names, decimal: str | None) -> None:
        if sheet.skipped:
            self.notes.append(f"{sheet.path.name}: left out the remark on line {listed(sheet.skipped, 5)}.")
        sheet = self._without_summaries(sheet, layout)
        reader, step = NumberReader(sheet, decimal), layout.roles.get("step")
        self.step_names[sheet.path] = None if step is None else sheet.header[step]
        if "condition" in layout.roles:
            self.condition_name = sheet.header[layout.roles["condition"]][:LONGEST_NAME] or None
        steps = np.zeros(len(sheet.lines)) if step is None else reader.read(step).values
        if np.isnan(steps).any():
            raise InputError(f"{sheet.at(int(np.isnan(steps).argmax()))}: has no step")
        measured = [(m, self._spelled("metric", m.metric), reader.read(m.column)) for m in layout.measurements]
        self.metrics += dict.fromkeys(metric for _, metric, _ in measured if metric not in self.metrics)

        seeded = "seed" in {*layout.roles, *in_path, *layout.measurements[0].names}
        self.seeded &= seeded
        for in_row, rows in _groups(sheet, layout, each_row=not seeded and step is None):
            numbered: dict[str, RunName] = {}
            for measurement, metric, numbers in measured:
                names = in_path | in_row | measurement.names
                filled = rows[~numbers.blank[rows]]
                if not filled.size and measurement.names and (step is None or "seed" not in measurement.names):
                    self.notes.append(f"{sheet.header[measurement.column]} has blank cells, taken as runs not made.")
                    continue
                if names["method"] not in numbered or seeded:
                    numbered[names["method"]] = self._run(names)
                series = Series(sheet.path, sheet.lines[filled], steps[filled], numbers.values[filled])
                if not filled.size:
                    series = Series(sheet.path, sheet.lines[rows[:1]], steps[filled], steps[filled])
                self.runs.setdefault(numbered[names["method"]], {}).setdefault(metric, []).append(series)
            if len(self.runs) > MOST_RUNS:
                raise InputError(f"{sheet.path}: makes more than the limit of {MOST_RUNS:,} runs")

    def _run(self, names: Names) -> RunName:
        method = self._spelled("method", names["method"])
        condition = self._spelled("condition", names["condition"]) if "condition" in names else None
        if "seed" not in names:
            number = self._numbered[method, condition] = self._numbered.get((method, condition), 0) + 1
            return RunName(method, condition, number)
        whole = re.fullmatch(r"(-?\d{1,18})([.,]0+)?", names["seed"])
        return RunName(method, condition, int(whole[1]) if whole else self._spelled("seed", names["seed"]))

    def _spelled(self, role: str, name: str) -> str:
        """The first spelling met, so that "ppo" and "PPO" are one method."""
        name = printable(unicodedata.normalize("NFC", name))  # macOS decomposes the names in paths
        if not 0 < len(name) <= LONGEST_NAME:
            raise InputError(f"the {role} {name[:30]!r} must have 1 to {LONGEST_NAME} characters")
        first = self._spellings.setdefault((role, " ".join(name.casefold().split())), name)
        if first != name:
            self.notes.append(f"Took {name!r} for the {role} {first!r}.")
        return first

    def _without_summaries(self, sheet: Sheet, layout: Layout) -> Sheet:
        """The sheet less rows like "mean" and "total", which are not runs."""
        summary = np.zeros(len(sheet.lines), dtype=bool)
        for role, column in [*layout.roles.items(), ("label", layout.label)]:
            if column is not None and role != "condition":
                cells = sheet.columns[column]
                worded = set(cells[np.strings.isalpha(cells.astype("U1"))].tolist())
                for word in worded:
                    if SUMMARY.fullmatch(squeezed(word)) and (role != "method" or word.lower() in TOTALS):
                        summary |= cells == word
        if not summary.any():
            return sheet
        if summary.all():
            raise InputError(f"{sheet.path}: holds summaries over runs, not a value for each seed")
        lines = listed(sheet.lines[summary].tolist(), 5)
        self.notes.append(f"{sheet.path.name}: left out the summary on line {lines}, which is no run.")
        return replace(sheet, columns=[cells[~summary] for cells in sheet.columns], lines=sheet.lines[~summary])


def _groups(sheet: Sheet, layout: Layout, each_row: bool) -> Iterator[tuple[Names, Rows]]:
    """The rows that share their names, in the order in which the names first appear."""
    roles = [role for role in ROLES if role in layout.roles]
    columns = [sheet.columns[layout.roles[role]] for role in roles]
    for role, cells in zip(roles, columns, strict=True):
        if (blank := cells == "").any():
            raise InputError(f"{sheet.at(int(blank.argmax()))}: has no {role}; fill in every row")
    codes = np.arange(len(sheet.lines)) if each_row else np.zeros(len(sheet.lines), dtype=np.int64)
    if columns and not each_row:
        known: dict[tuple[str, ...], int] = {}
        codes = np.array([known.setdefault(names, len(known)) for names in zip(*columns, strict=True)])
    if codes.max() >= MOST_RUNS:
        raise InputError(f"{sheet.path}: makes more than the limit of {MOST_RUNS:,} runs")
    for rows in np.split(codes.argsort(kind="stable"), np.bincount(codes).cumsum()[:-1]):
        yield {role: str(cells[rows[0]]) for role, cells in zip(roles, columns, strict=True)}, rows
