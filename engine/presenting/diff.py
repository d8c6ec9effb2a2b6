"""What changed between two results, and what can fairly be said of it."""

from dataclasses import dataclass
from functools import cached_property

from engine.evidence.design import Metric
from engine.evidence.results import Evidence, Key
from engine.evidence.settings import Value
from engine.presenting import notices
from engine.presenting.display import (
    bar_text,
    cost_text,
    decimals_for,
    difference_decimals,
    interval_text,
    key_text,
    setting_text,
)
from engine.progress import Progress, unwatched
from engine.statistics.intervals import Estimate
from engine.statistics.permutation import PermutationTest, permutation_tests
from engine.text.phrases import capitalised, fixed, listed, p_cell
from engine.text.table import Table


def settings_of(evidence: Evidence) -> dict[str, Value]:
    """The settings, with the round where it is not the last that they allow."""
    if evidence.round is None or evidence.round == evidence.last_round:
        return dict(evidence.settings)
    return {**evidence.settings, "round": evidence.round}


def departures(evidence: Evidence) -> list[str]:
    """Each setting that is not the default, as `bonus 8`."""
    defaults = {setting.name: setting.default for setting in evidence.design.settings}
    return [
        f"{name.replace('_', '-')} {setting_text(evidence.design, name, value)}"
        for name, value in settings_of(evidence).items()
        if value != defaults.get(name)
    ]


def changed_settings(a: Evidence, b: Evidence) -> dict[str, tuple[Value | None, Value | None]]:
    if a.design.name != b.design.name:
        return {"lab": (a.design.name, b.design.name)}
    names = dict.fromkeys([*settings_of(a), *settings_of(b)])
    first, second = ({"round": side.round, **side.settings} for side in (a, b))
    return {name: (first.get(name), second.get(name)) for name in names if first.get(name) != second.get(name)}


@dataclass(frozen=True)
class Diff:
    a: Evidence
    b: Evidence

    @cached_property
    def settings(self) -> dict[str, tuple[Value | None, Value | None]]:
        return changed_settings(self.a, self.b)

    @property
    def confounded(self) -> bool:
        return len(self.settings) > 1 or "lab" in self.settings

    @cached_property
    def results(self) -> dict[Key, Estimate]:
        """b - a, for each result that both have."""
        shared = [] if "lab" in self.settings else [key for key in self.a.measured() if key in self.b.samples]
        return {key: self.b.samples[key].minus(self.a.samples[key]) for key in shared}

    @property
    def differs(self) -> bool:
        a, b = self.a, self.b
        if self.settings or a.samples.keys() != b.samples.keys() or a.doubt != b.doubt:
            return True
        if (a.criterion, a.design.metrics, a.scales) != (b.criterion, b.design.metrics, b.scales):
            return True
        if (a.failed_runs, a.missing_runs) != (b.failed_runs, b.missing_runs):
            return True
        return not all(sample.same_as(b.samples[key]) for key, sample in a.samples.items())

    def changes(self) -> list[str]:
        """What was set differently."""
        lines = [
            f"{name.replace('_', '-')}: {setting_text(self.a.design, name, a)} "
            f"-> {setting_text(self.b.design, name, b)}"
            for name, (a, b) in self.settings.items()
        ]
        if self.a.criterion != self.b.criterion:
            lines.append(f"criterion: {_criterion(self.a)} -> {_criterion(self.b)}")
        if self.a.scales != self.b.scales:
            lines.append("The scores are not normalised alike, which changes the aggregates.")
        return lines or ["No setting differs."]

    def cautions(self) -> list[str]:
        if "lab" in self.settings:
            return ["These come from different tasks, so no result of one can be compared with the other's."]
        notes = []
        if self.confounded:
            notes.append(f"{len(self.settings)} settings differ, so a change cannot be credited to any one of them.")
        if not all(gap.paired for gap in self.results.values()):
            notes.append("The runs do not share their seeds, so the intervals are Welch's, not paired.")
        for name, side, other in (("A", self.a, self.b), ("B", self.b, self.a)):
            if only := [f"{key_text(key)} {key.metric}" for key in side.measured() if key not in other.samples]:
                notes.append(f"Only in {name}: {listed(only, most=4)}.")
            if missing := notices.missing_runs(side):
                notes.append(f"In {name}: {missing}")
        return notes

    def tests(self, only: Metric | None = None, progress: Progress = unwatched) -> dict[Key, PermutationTest]:
        keys = [key for key in self.results if only is None or key.metric == only.name]
        pairs = [(self.a.samples[key].values, self.b.samples[key].values) for key in keys]
        return dict(zip(keys, permutation_tests(pairs, progress), strict=True))

    def result_table(self, only: Metric | None = None, progress: Progress = unwatched) -> Table:
        rows, tests = [], self.tests(only, progress)
        precisions = {metric.name: self._decimals(metric) for metric in self.a.design.results}
        for key, test in tests.items():
            gap, metric, decimals = self.results[key], self.a.design.metric(key.metric), precisions[key.metric]
            means = (fixed(side.samples[key].estimate.mean, decimals) for side in (self.a, self.b))
            row = [metric.label, key_text(key), *means, fixed(gap.mean, decimals, signed=bool(gap.mean))]
            rows.append([*row, interval_text(gap, decimals), p_cell(test.p), _direction(gap)])
        notes = notices.about_tests(list(tests.values()))
        if any(_disagree(self.results[key], test) for key, test in tests.items()):
            notes.append("Where p and the interval disagree, the interval decides: p takes no account of paired seeds.")
        return Table("", ("metric", "method", "A", "B", "B - A", "95% interval", "p", ""), rows, 2, notes)

    def metric_table(self, metric: Metric, progress: Progress = unwatched) -> Table:
        """Narrower, since the metric is the title and not a column."""
        wide = self.result_table(metric, progress)
        return Table(capitalised(metric.label), wide.headings[1:], [row[1:] for row in wide.rows], 1, wide.notes)

    def _decimals(self, metric: Metric) -> int:
        gaps = [gap for key, gap in self.results.items() if key.metric == metric.name]
        return difference_decimals(gaps, decimals_for(self.a, metric))

    def run_changes(self) -> list[str]:
        """The counters and statuses that differ."""
        if "lab" in self.settings or not self.a.design.costs:
            return []
        lines = []
        for method in self.a.design.methods:
            counts = {
                counter.label: [cost_text(side, method.name, counter.name) for side in (self.a, self.b)]
                for counter in self.a.design.costs
            }
            changed = [f"{label} {a} -> {b}" for label, (a, b) in counts.items() if a != b]
            before, after = (
                listed([run.seed for run in side.failed_runs if run.method == method.name], most=5) or "none"
                for side in (self.a, self.b)
            )
            if before != after:
                changed.append(f"failed seeds {before} -> {after}")
            if changed:
                lines.append(f"{method.name}: {', '.join(changed)}")
        return lines or ["Counters and statuses are the same."]


def _criterion(evidence: Evidence) -> str:
    if evidence.criterion is None:
        return "none"
    late = "" if evidence.criterion.declared_before_run else " (set after the first step)"
    return bar_text(evidence.criterion.bar) + late


def _disagree(gap: Estimate, test: PermutationTest) -> bool:
    return gap.paired and test.floor <= 0.05 and bool(gap.error) and gap.excludes_zero != (test.p < 0.05)


def _direction(gap: Estimate) -> str:
    if gap.excludes_zero and gap.error:  # with no spread, an interval establishes nothing
        return "up" if gap.mean > 0 else "down"
    return "unchanged" if not (gap.mean or gap.error) else "unclear"
