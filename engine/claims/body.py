"""The body of evidence: several sessions, and every value in them that can be claimed."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from engine.evidence.benchmark import Benchmark, benchmark
from engine.evidence.design import Condition, Method, Metric
from engine.evidence.results import Evidence, Key, Sample
from engine.evidence.settings import Setting, Value
from engine.presenting.diff import changed_settings
from engine.statistics.permutation import PermutationTest, permutation_test

RATE = re.compile(
    r"acc|rate|succ|prec|recall|f1|auc|iou|dice|m?ap\b|ndcg|mrr|frac|share|win|top|err|[wc]er|score|collis",
    re.IGNORECASE,
)
"""A metric so named whose values are at most 1 is a rate. A loss of 0.5 is not."""
FAILURE = Metric("failure", "failure rate", words=("fail",), role="detail", lower_is_better=True, bounds=(0, 1))
FAILED = Metric(
    "failed", "failed status", words=("rejected", "blow up"), role="fact", lower_is_better=True, bounds=(0, 1)
)
FAILED_ROUND = Metric("failed_round", "round of failure", role="fact")
"""These three are quoted, though no file stores them."""
AGGREGATES = (
    Metric(
        "iqm", "IQM", "The headline's interquartile mean over all conditions", ("interquartile mean",), role="detail"
    ),
    Metric(
        "optimality_gap",
        "optimality gap",
        "How far the headline falls short of its top, over all conditions",
        role="detail",
        lower_is_better=True,
    ),
)
"""People name these as they name a metric, so a study of several conditions offers them as metrics."""


class Cell(NamedTuple):
    """The values of one method, condition and metric, narrowed to some runs and to one moment."""

    file: int
    method: str
    condition: str | None
    metric: str
    seed: str | None = None
    moment: float | None = None
    """An earlier round or step."""
    failed: bool | None = None
    """Only the runs that failed, or only those that did not."""
    without: tuple[str, ...] = ()
    """Seeds left out."""

    @property
    def key(self) -> Key:
        return Key(self.method, self.condition, self.metric)


class Body:
    def __init__(self, files: Sequence[Evidence], main: int | None = None) -> None:
        """`main` is the session that a claim is about when it names none."""
        self.files, self.main = tuple(files), main if len(files) > 1 else None
        designs = [file.design for file in files]
        self.methods: dict[str, Method] = {m.name: m for d in designs for m in (*d.methods, *d.references)}
        self.conditions: dict[str, Condition] = {c.name: c for design in designs for c in design.conditions}
        self.settings: dict[str, Setting] = {s.name: s for design in designs for s in design.settings}
        self._metrics = [_metrics_of(file) for file in files]
        self.metrics: dict[str, Metric] = {}
        for metrics in self._metrics:
            self.metrics |= {name: metric for name, metric in metrics.items() if name not in self.metrics}
        self.aggregates = frozenset(name for name, metric in self.metrics.items() if metric in AGGREGATES)
        self._at = cache(self._evidence_at)
        self._further = cache(self._further_samples)
        self._percents = cache(self._percent)
        self._changes = cache(lambda a, b: frozenset(changed_settings(self.files[a], self.files[b])))
        self._tests: dict[tuple[bytes, bytes], PermutationTest] = {}

    def metric(self, cell: Cell) -> Metric:
        return self._metrics[cell.file][cell.metric]

    def metrics_in(self, file: int) -> Mapping[str, Metric]:
        return self._metrics[file]

    def is_aggregate(self, cell: Cell) -> bool:
        return cell.condition is None and self._metrics[cell.file].get(cell.metric) in AGGREGATES

    def benchmark(self, cell: Cell, conditions: Sequence[str] | None = None) -> Benchmark | None:
        """Of the cell's metric or, for an aggregate, of the headline."""
        if (evidence := self._at(cell.file, cell.moment)) is None:
            return None
        metric = evidence.design.headline if self.is_aggregate(cell) else self.metric(cell)
        return benchmark(evidence, metric, conditions)

    def has(self, cell: Cell) -> bool:
        if self.is_aggregate(cell):
            return (found := self.benchmark(cell)) is not None and cell.method in found.methods
        return self.whole(cell) is not None

    def _evidence_at(self, file: int, moment: float | None) -> Evidence | None:
        return self.files[file] if moment is None else self.files[file].earlier(moment)

    def _further_samples(self, file: int, moment: float | None) -> Mapping[Key, Sample]:
        evidence = self._at(file, moment)
        return {**_derived(evidence), **evidence.facts()} if evidence else {}

    def knows(self, file: int, moment: float) -> bool:
        return self._at(file, moment) is not None

    def whole(self, cell: Cell) -> Sample | None:
        """The cell's values for all seeds, if the evidence has them."""
        evidence = self._at(cell.file, cell.moment)
        stored = evidence.samples.get(cell.key) if evidence else None
        return stored or self._further(cell.file, cell.moment).get(cell.key)

    def sample(self, cell: Cell) -> Sample:
        sample = self.whole(cell)
        assert sample is not None
        if cell.seed is None and cell.failed is None and not cell.without:
            return sample
        seeds = np.array(sample.seeds, dtype=str)
        kept = ~np.isin(seeds, cell.without) & (True if cell.seed is None else seeds == cell.seed)
        if cell.failed is not None:
            failed = [str(run.seed) for run in self.files[cell.file].failed_runs if run.method == cell.method]
            kept &= np.isin(seeds, failed) == cell.failed
        return sample.only(kept)

    def missing(self, cell: Cell) -> list[str]:
        """The seeds of runs that belong in the cell, but were skipped or stopped short."""
        runs = self.files[cell.file].missing_runs if cell.seed is None and cell.failed is None else ()
        seeds = (str(run.seed) for run in runs if (run.method, run.condition) == (cell.method, cell.condition))
        return [seed for seed in seeds if seed not in cell.without]

    def attempts(self, file: int) -> list[Evidence] | None:
        """The sessions whose seeds are judged together as this one's; None if one of its attempts is not here."""
        evidence = self.files[file]
        if (origin := evidence.origin) is None:
            return [evidence]
        found = {
            other.origin.attempt: other
            for other in (*evidence.other_attempts, *self.files)
            if other.origin and other.origin.fingerprint == origin.fingerprint
        }
        return list(found.values()) if len(found) == max(found) else None

    def percent(self, cell: Cell) -> float | None:
        """What 1% is in the cell's units: 0.01 for a rate, 1 for an imported percentage, else None."""
        return self._percents(cell.file, cell.metric)

    def percent_on(self, summed: Benchmark, file: int) -> float | None:
        """The same on a benchmark's scale. A normalised score of 2.3 is no percentage."""
        if (scale := summed.scale) is None or scale.ends:
            return None
        return 1.0 if scale.top == 100 else 0.01 if self._percents(file, summed.metric.name) == 0.01 else None

    def is_fraction(self, metric: str | None) -> bool:
        """Whether the metric, or with None the headline, is a rate that is stored as 0.91 rather than as 91."""
        name = metric or self.files[self.main or 0].design.headline.name
        return any(self._percents(file, name) == 0.01 for file, own in enumerate(self._metrics) if name in own)

    def _percent(self, file: int, name: str) -> float | None:
        evidence, metric = self.files[file], self._metrics[file][name]
        if metric in AGGREGATES and (summed := benchmark(evidence, evidence.design.headline)):
            return self.percent_on(summed, file)
        if evidence.round is not None or metric.role != "result":
            return 0.01 if metric.bounds == (0, 1) else None
        largest = max(abs(evidence.samples[key].values).max() for key in evidence.measured(metric))
        if re.search(r"(?<!\d)(pct|percent|%)", name.lower()):
            return 1.0
        if largest <= 1:
            return 0.01 if RATE.search(name) else None
        return 1.0 if largest <= 100 else None

    def permutation(self, a: Sample, b: Sample) -> PermutationTest:
        key = (a.values.tobytes(), b.values.tobytes())
        if key not in self._tests:
            self._tests[key] = permutation_test(a.values, b.values)
        return self._tests[key]

    def setting(self, file: int, name: str) -> Value | None:
        evidence = self.files[file]
        known = {"round": evidence.round, "rounds": evidence.last_round, "lab": evidence.design.name}
        if name == "criterion":
            return evidence.criterion.bar if evidence.criterion else None
        return known.get(name, evidence.settings.get(name))

    def changed(self, a: int, b: int) -> frozenset[str]:
        return self._changes(a, b)

    @cached_property
    def varied(self) -> frozenset[str]:
        """The settings that differ between files of one lab."""
        first: dict[str, int] = {}
        return frozenset[str]().union(
            *(self.changed(first.setdefault(file.design.name, index), index) for index, file in enumerate(self.files))
        )

    def file_name(self, file: int) -> str:
        """Its name; or its number, from 1, where it has none or shares it."""
        name = self.files[file].name
        return name if name and sum(other.name == name for other in self.files) == 1 else str(file + 1)

    def peers(self, file: int) -> list[int]:
        """The other sessions that ran one of this one's methods, and so must be told from it."""
        own = {method.name for method in self.files[file].design.methods}
        return [
            index
            for index, other in enumerate(self.files)
            if index != file and not own.isdisjoint(method.name for method in other.design.methods)
        ]

    def distinction(self, file: int) -> dict[str, Value]:
        """The settings that set a session apart from its peers. Where none do, its file's name."""
        evidence = self.files[file]
        differences = [self.changed(file, other) - {"lab"} for other in self.peers(file)]
        if any(not names - {"seeds"} for names in differences):
            return {"file": self.file_name(file)}
        names = frozenset[str]().union(*differences) - {"seeds"}
        values = {name: self.setting(file, name) for name in (*evidence.settings, "round") if name in names}
        return {name: value for name, value in values.items() if value is not None}


def _metrics_of(evidence: Evidence) -> dict[str, Metric]:
    design = evidence.design
    derived = [FAILED, *([FAILED_ROUND] if evidence.failed_runs else [])]
    if _has_failure(evidence):
        derived.append(replace(FAILURE, computed=design.headline.computed))
    own = {metric.name: metric for metric in (*design.metrics, *design.facts)}
    if benchmark(evidence, design.headline):
        derived[:0] = (metric for metric in AGGREGATES if not is_logged(metric.name, evidence))
    return own | {metric.name: metric for metric in derived if metric.name not in own}


def is_logged(aggregate: str, evidence: Evidence) -> bool:
    """Whether an aggregate's words may mean one of the study's own metrics, as "optimality gap" does `gap_pct`."""
    return any(aggregate.split("_")[-1] in metric.name.lower() for metric in evidence.design.metrics)


def _has_failure(evidence: Evidence) -> bool:
    headline = evidence.design.headline
    values = (evidence.samples[key].values for key in evidence.measured(headline))
    return headline.name.lower().startswith("success") and all(((v >= 0) & (v <= 1)).all() for v in values)


def _derived(evidence: Evidence) -> dict[Key, Sample]:
    samples, has_failure = {}, _has_failure(evidence)
    for key in evidence.measured(evidence.design.headline):
        sample = evidence.samples[key]
        if has_failure:
            samples[key._replace(metric=FAILURE.name)] = replace(sample, values=1 - sample.values)
        rounds = {run.seed: float(run.round) for run in evidence.failed_runs if run.method == key.method}
        missing = tuple(run.seed for run in evidence.missing_runs if (run.method, run.condition) == key[:2])
        seeds = tuple(dict.fromkeys(sample.seeds + missing))
        failed = np.array([seed in rounds or seed in missing for seed in seeds], dtype=float)
        run = key if evidence.round is None else key._replace(condition=None)  # a lab's run meets every condition
        samples[run._replace(metric=FAILED.name)] = Sample(seeds, failed, seeded=sample.seeded)
        if rounds:
            samples[run._replace(metric=FAILED_ROUND.name)] = Sample(tuple(rounds), np.array(list(rounds.values())))
    return samples
