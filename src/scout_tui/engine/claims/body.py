"""The body of evidence: several sessions, looked up by name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from scout_tui.engine.claims.claims import FAILURE, SAMPLED_FAILURE, Scope, Subject
from scout_tui.engine.design import Condition, Method, Metric
from scout_tui.engine.diff import changed_settings
from scout_tui.engine.evidence import Evidence, Key, Sample
from scout_tui.engine.permutation import PermutationTest, permutation_test
from scout_tui.engine.settings import Setting, Value
from scout_tui.engine.stats import Estimate


class Cell(NamedTuple):
    file: int
    key: Key


@dataclass(frozen=True)
class Measure:
    """One sample, or the difference of two: a - b."""

    a: Cell
    b: Cell | None = None

    @property
    def cells(self) -> tuple[Cell, ...]:
        return (self.a,) if self.b is None else (self.a, self.b)

    def flipped(self) -> "Measure":
        return self if self.b is None else Measure(self.b, self.a)


class Body:
    def __init__(self, files: Sequence[Evidence]) -> None:
        self.files = tuple(files)
        self.every_file = frozenset(range(len(files)))
        designs = [file.design for file in files]
        self.methods: dict[str, Method] = {m.name: m for design in designs for m in design.methods}
        self.conditions: dict[str, Condition] = {c.name: c for design in designs for c in design.conditions}
        self.metrics: dict[str, Metric] = {m.name: m for design in reversed(designs) for m in design.metrics}
        self.settings: dict[str, Setting] = {s.name: s for design in designs for s in design.settings}
        self._samples = [_with_failure(file) for file in files]
        if any(key.metric == FAILURE for samples in self._samples for key in samples):
            self.metrics[FAILURE] = Metric(FAILURE, "failure rate", role="detail", lower_is_better=True, bounds=(0, 1))
        if any(key.metric == SAMPLED_FAILURE for samples in self._samples for key in samples):
            self.metrics[SAMPLED_FAILURE] = replace(
                self.metrics[FAILURE], name=SAMPLED_FAILURE, label="sampled failure rate"
            )
            self.metrics[FAILURE] = replace(self.metrics[FAILURE], counted_as=SAMPLED_FAILURE)
        self._estimates: dict[Measure, Estimate] = {}
        self._percents: dict[tuple[int, str], float | None] = {}
        self._tests: dict[Measure, PermutationTest] = {}

    def sample(self, cell: Cell) -> Sample:
        return self._samples[cell.file][cell.key]

    def has(self, cell: Cell) -> bool:
        return cell.key in self._samples[cell.file]

    def metric(self, cell: Cell) -> Metric:
        name = cell.key.metric
        return self.metrics[name] if name in (FAILURE, SAMPLED_FAILURE) else self.files[cell.file].design.metric(name)

    def counted(self, cell: Cell) -> Cell | None:
        """The cell that holds this one's episode counts, if any does."""
        counted = Cell(cell.file, cell.key._replace(metric=self.metric(cell).counted_as or cell.key.metric))
        counted = counted if self.has(counted) else cell
        return counted if self.sample(counted).trials else None

    def is_rate(self, scope: Scope) -> bool:
        """Whether a percentage of the metric is one of its own values, not a share of another."""
        return all(self.percent(cell) for cell in self.cells(scope))

    def percent(self, cell: Cell) -> float | None:
        """What 1% is in the cell's units: 0.01 for a rate, 1 for an imported percentage, else None."""
        metric, evidence = self.metric(cell), self.files[cell.file]
        if metric.bounds or metric.help:
            return 0.01 if metric.bounds == (0, 1) else None
        if (cell.file, metric.name) not in self._percents:
            values = np.concatenate([evidence.samples[key].values for key in evidence.measured(metric)])
            named = re.search("pct|percent|%|acc|rate|wer|cer", metric.name.lower())
            scale = 1.0 if named and values.max() <= 100 else None
            if values.max() <= 1 and not (named and named[0] in ("pct", "percent")):
                scale = 0.01
            self._percents[cell.file, metric.name] = scale if values.min() >= 0 else None
        return self._percents[cell.file, metric.name]

    def is_counted(self, scope: Scope) -> bool:
        """Whether the metric is a rate whose episodes were counted."""
        return any(self.counted(cell) for cell in self.cells(scope))

    def estimate(self, measure: Measure) -> Estimate:
        if measure not in self._estimates:
            first = self.sample(measure.a)
            self._estimates[measure] = first.minus(self.sample(measure.b)) if measure.b else first.estimate
        return self._estimates[measure]

    def permutation(self, measure: Measure) -> PermutationTest:
        if measure not in self._tests:
            first, second = (self.sample(cell).values for cell in measure.cells)
            self._tests[measure] = permutation_test(first, second)
        return self._tests[measure]

    def setting(self, file: int, name: str) -> Value | None:
        evidence = self.files[file]
        return {"round": evidence.round, "rounds": evidence.last_round}.get(name, evidence.settings.get(name))

    def changed(self, a: int, b: int) -> frozenset[str]:
        return frozenset(changed_settings(self.files[a], self.files[b]))

    @cached_property
    def varied(self) -> frozenset[str]:
        """The settings that differ between files of one lab."""
        first: dict[str, int] = {}
        return frozenset[str]().union(
            *(self.changed(first.setdefault(file.design.name, index), index) for index, file in enumerate(self.files))
        )

    def files_with(self, method: str | None, files: frozenset[int]) -> frozenset[int]:
        """Those of `files` that ran the method."""
        return frozenset(f for f in files if method is None or method in self.methods_in(frozenset({f})))

    def methods_in(self, files: frozenset[int]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(m.name for file in sorted(files) for m in self.files[file].design.methods))

    def cells(self, scope: Scope) -> Iterator[Cell]:
        for file in sorted(scope.files):
            design = self.files[file].design
            conditions = [scope.condition] if scope.condition else design.condition_names
            for method in [scope.method] if scope.method else [method.name for method in design.methods]:
                for condition in [None] if self.metrics[scope.metric].role == "cost" else conditions:
                    if self.has(cell := Cell(file, Key(method, condition, scope.metric))):
                        yield cell

    def measures(self, subject: Subject) -> list[Measure]:
        """Everything that a subject covers."""
        if (other := subject.other) is None:
            return [Measure(cell) for cell in self.cells(subject.scope)]
        pairs = []
        for a in self.cells(subject.scope):
            files = frozenset({a.file}) if other.files == subject.scope.files else other.files - {a.file}
            alike = replace(other, method=other.method or a.key.method, condition=other.condition or a.key.condition)
            partners = list(self.cells(replace(alike, files=files)))
            if not partners and other.method not in self.methods_in(files):  # imported one method to a file
                partners = list(self.cells(alike))
            pairs += [Measure(a, b) for b in partners if b != a]
        distance = {pair: len(self.changed(*(cell.file for cell in pair.cells))) for pair in pairs}
        nearest = min(distance.values(), default=0)
        return [pair for pair in pairs if distance[pair] == nearest]


def _with_failure(evidence: Evidence) -> dict[Key, Sample]:
    samples = dict(evidence.samples)
    if (headline := evidence.design.headline).name.lower().startswith("success"):
        for key in evidence.measured(headline):
            if ((values := samples[key].values) >= 0).all() and (values <= 1).all():
                samples[key._replace(metric=FAILURE)] = replace(samples[key], values=1 - values)
                if headline.counted_as:
                    counted = samples[key._replace(metric=headline.counted_as)]
                    samples[key._replace(metric=SAMPLED_FAILURE)] = replace(counted, values=1 - counted.values)
    return samples
