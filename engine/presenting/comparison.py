"""Any number of sessions side by side, and what can fairly be said of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise
from typing import NamedTuple

from engine.errors import InputError
from engine.evidence.design import Design, Metric
from engine.evidence.results import Evidence, Key, Sample
from engine.evidence.settings import Setting, Value
from engine.presenting import notices
from engine.presenting.diff import changed_settings, settings_of
from engine.presenting.display import decimals_for, setting_text
from engine.statistics.intervals import chance_of_a_false_positive
from engine.text.phrases import capitalised, counted, listed
from engine.text.table import Table

DIFFERENT_TASKS = "These sessions come from different tasks, so only those of one task are set side by side."


class Row(NamedTuple):
    """A configuration: one method under one session's settings."""

    file: Evidence
    key: Key
    setup: str
    """What sets its session apart."""

    @property
    def sample(self) -> Sample:
        return self.file.samples[self.key]

    @property
    def label(self) -> str:
        return f"{self.key.method}, {self.setup}" if self.setup else self.key.method


@dataclass(frozen=True, eq=False)
class Comparison:
    """Sessions of one task."""

    files: Sequence[Evidence]

    @property
    def design(self) -> Design:
        return self.files[0].design

    @property
    def task(self) -> str:
        return "imported results" if self.files[0].round is None else f"{self.design.name} lab"

    @cached_property
    def methods(self) -> list[str]:
        return list(dict.fromkeys(method.name for file in self.files for method in file.design.methods))

    @cached_property
    def conditions(self) -> list[str | None]:
        return list(dict.fromkeys(name for file in self.files for name in file.design.condition_names))

    @cached_property
    def metrics(self) -> list[Metric]:
        named: dict[str, Metric] = {}
        for metric in (own for file in self.files for own in file.design.results):
            named.setdefault(metric.name, metric)
        return list(named.values())

    @property
    def main_condition(self) -> str | None:
        return self.design.criterion_condition or self.conditions[0]

    @cached_property
    def varied(self) -> dict[str, list[Value | None]]:
        """Each setting that differs, with its value in each session."""
        names = dict.fromkeys(name for file in self.files for name in settings_of(file))
        whole = [{"round": file.round, **file.settings} for file in self.files]
        columns = {name: [own.get(name) for own in whole] for name in names}
        return {name: values for name, values in columns.items() if len(set(values)) > 1}

    @property
    def confounded(self) -> bool:
        return len(self.varied) > 1

    @property
    def swept(self) -> Setting | None:
        """The one setting that differs, if each session has a value of its own."""
        if len(self.varied) != 1 or "seeds" in self.varied:
            return None
        ((name, values),) = self.varied.items()
        declared = (setting for setting in self.design.settings if setting.name == name)
        return next(declared, None) if len(set(values)) == len(values) else None

    def positions(self) -> tuple[dict[Value, float], bool]:
        """Where each value of the swept setting goes on an axis, and whether they are merely evenly spaced.

        They are, where they are words or would be crowded on a true scale, as 0, 0.01, 1 and 10 would.
        """
        (values,) = self.varied.values()
        numbers = sorted(value for value in values if isinstance(value, int | float))
        if numbers and min(b - a for a, b in pairwise(numbers)) * 4 * len(numbers) >= numbers[-1] - numbers[0]:
            return {number: float(number) for number in numbers}, False
        ordered: Sequence[Value | None] = numbers or values
        return {value: float(place) for place, value in enumerate(ordered) if value is not None}, True

    @cached_property
    def setups(self) -> list[str]:
        """For each session, the settings that differ; or its file's name, where those do not tell it apart."""
        said = [
            ", ".join(f"{_label(name)} {self._shown(name, index)}" for name in self.varied)
            for index in range(len(self.files))
        ]
        return [own if said.count(own) == 1 else file.name for own, file in zip(said, self.files, strict=True)]

    def _shown(self, name: str, index: int) -> str:
        return setting_text(self.design, name, self.varied[name][index])

    def rows(self, metric: Metric, condition: str | None) -> list[Row]:
        return [
            Row(file, key, setup)
            for method in self.methods
            for file, setup in zip(self.files, self.setups, strict=True)
            if (key := Key(method, condition, metric.name)) in file.samples
        ]

    def title(self, metric: Metric, condition: str | None) -> str:
        phrases = {own.name: own.phrase for file in self.files for own in file.design.conditions}
        return capitalised(f"{metric.label} {phrases[condition]}" if condition else metric.label)

    def bar(self, metric: Metric, condition: str | None) -> float | None:
        """The criterion, where it applies and every session declared the same."""
        bars = {file.criterion.bar if file.criterion else None for file in self.files}
        applies = metric.name == self.design.headline.name and self.design.criterion_condition in (None, condition)
        return bars.pop() if applies and len(bars) == 1 else None

    def decimals(self, metric: Metric) -> int:
        having = (file for file in self.files if any(file.measured(metric)))
        return max(decimals_for(file, file.design.metric(metric.name)) for file in having)

    def settings_table(self) -> Table:
        rows = [
            [file.name, *(self._shown(name, index) for name in self.varied)] for index, file in enumerate(self.files)
        ]
        title = "The settings that differ" if self.varied else "No setting differs"
        return Table(title, ["session", *map(_label, self.varied)], rows)

    def cautions(self) -> list[str]:
        notes = list(filter(None, [self.confounding()]))
        if "seeds" in self.varied:
            notes.append("The sessions do not share their seeds, so part of any gap is the luck of the seeds.")
        for file in self.files:
            own = (notices.failed_runs(file), notices.missing_runs(file), notices.selection(file))
            notes += [f"In {file.name}: {note}" for note in own if note]
        return notes

    def left_out(self, metric: Metric, condition: str | None, shown: Sequence[Row]) -> str:
        count = len(self.rows(metric, condition))
        return f"{len(shown)} of {count} configurations are shown." if len(shown) < count else ""

    def confounding(self) -> str:
        if not self.confounded:
            return ""
        changes = (list(changed_settings(a, b)) for a, b in combinations(self.files, 2))
        isolated = {names[0] for names in changes if len(names) == 1}
        opening = f"{len(self.varied)} settings differ ({listed([_label(name) for name in self.varied])})"
        if not isolated:
            return f"{opening}, so a change cannot be credited to any one of them."
        return f"{opening}. A change can be credited to one of them only between rows that differ in nothing else."


def _label(name: str) -> str:
    return name.replace("_", "-")


def by_task(files: Sequence[Evidence]) -> list[Comparison]:
    """Imports count as one task when they have the same headline metric."""
    groups: dict[tuple[str, str], list[Evidence]] = {}
    for file in files:
        groups.setdefault((file.design.name, file.design.headline.name), []).append(file)
    return [_in_order(Comparison(group)) for group in groups.values()]


def _in_order(task: Comparison) -> Comparison:
    """A sweep runs from its lowest value to its highest, however its files are named."""
    if (setting := task.swept) is None:
        return task
    places, _ = task.positions()
    return Comparison(sorted(task.files, key=lambda file: places[file.settings[setting.name]]))


def chosen_rows(rows: list[Row], numbers: str) -> list[Row]:
    """Those with the numbers that were typed, from 1; or all, if none were."""
    numbered = {str(number): row for number, row in enumerate(rows, 1)}
    wanted = dict.fromkeys(numbers.replace(",", " ").split())
    if not wanted.keys() <= numbered.keys():
        raise InputError(f"rows must be numbers from 1 to {len(rows)}, with commas between them")
    return [numbered[number] for number in wanted] or rows


def invited(count: int, things: str, of: str = "") -> str:
    """What looking at `count` results costs. Nothing is said where they make a single comparison."""
    pairs = count * (count - 1) // 2
    if pairs < 2:
        return ""
    chance = chance_of_a_false_positive(pairs)
    odds = f"a {chance:.0%}" if chance < 0.99 else "over a 99%"
    return (
        f"{count:,} {things} invite {counted(pairs, 'comparison')}{of}. If nothing differed, so many independent "
        f"tests would have {odds} chance of a false positive, so confirm the best on fresh seeds."
    )
