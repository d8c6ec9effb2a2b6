"""Frozen results, from a lab or from a user's own files. Both kinds yield evidence."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from engine.evidence import direction
from engine.evidence.curve_summary import CurveSummary
from engine.evidence.design import Condition, Criterion, Design, Method, Metric
from engine.evidence.results import Curve, Evidence, FailedRun, Interval, Key, MissingRun, Origin, Sample, Seed
from engine.evidence.settings import Settings, seeds_of
from engine.labs.lab import Lab
from engine.labs.simulation import FAILED_IN, Runs, Simulation
from engine.progress import unwatched
from engine.text.table import Table

Aliases = Mapping[str, tuple[str, ...]]
SHORT_SHARE = 0.9
"""A run stopped short if it ends before this share of the longest. Logs seldom end at the very same step."""


@dataclass(frozen=True, eq=False)
class LabSession:
    """Every run of a lab at one common round."""

    lab: Lab
    settings: Settings
    round: int
    criterion: Criterion
    runs: Runs
    origin: Origin | None = None
    aliases: Aliases = field(default_factory=dict)

    @cached_property
    def _simulation(self) -> Simulation:
        return self.lab.simulate(self.settings)

    @cached_property
    def evidence(self) -> Evidence:
        seeds = seeds_of(self.settings)
        return Evidence(
            design=self.lab,
            samples=self._simulation.measure(self.runs),
            settings=self.settings,
            round=self.round,
            last_round=self.lab.rounds(self.settings)[-1],
            criterion=self.criterion,
            failed_runs=tuple(
                FailedRun(method, seeds[place], int(columns[FAILED_IN][place]))
                for method, columns in self.runs.items()
                for place in np.flatnonzero(columns.get(FAILED_IN, 0))
            ),
            origin=self.origin,
            aliases=self.aliases,
            facts=partial(self._simulation.facts, self.runs),
            earlier=self._at,
        )

    def _at(self, round_: float) -> Evidence | None:
        if round_ > self.round or round_ not in self.lab.rounds(self.settings):
            return None
        return replace(self, round=int(round_), runs=self._simulation.runs_at(int(round_), unwatched)).evidence

    def breakdowns(self) -> list[Table]:
        return self._simulation.breakdowns(self.runs)


@dataclass(frozen=True)
class ImportedRun:
    method: str
    condition: str | None
    seed: Seed
    results: Mapping[str, float]
    steps: tuple[float, ...] = ()
    curves: Mapping[str, tuple[float, ...]] = field(default_factory=dict)
    """Each metric's value at `steps`: a thinned set, which a method's runs in one condition share."""


@dataclass(frozen=True, eq=False, kw_only=True)
class ImportedSession:
    """A user's own results."""

    runs: tuple[ImportedRun, ...]
    metrics: tuple[str, ...]
    """The first is the headline."""
    lower_is_better: tuple[str, ...] = ()
    higher_is_better: tuple[str, ...] = ()
    """These two hold what the user said. Any other metric goes by its name."""
    missing_runs: tuple[MissingRun, ...] = ()
    """Skipped, or stopped short. One that stopped short is also in `runs` if it reached the compared step."""
    seeded: bool = True
    """False where the files name no seeds, so that runs are only numbered and cannot be paired."""
    condition_name: str | None = None
    """The heading of the column that named the conditions."""
    step_name: str | None = None
    step: float | None = None
    """Where curves were compared."""
    summary: CurveSummary | None = None
    """In place of `step`. The curves are then only drawn, since their points may be interpolated."""
    scales: Mapping[str, Interval] = field(default_factory=dict)
    criterion: Criterion | None = None
    notes: tuple[str, ...] = ()
    aliases: Aliases = field(default_factory=dict)

    @cached_property
    def _groups(self) -> dict[tuple[str, str | None], list[ImportedRun]]:
        groups: dict[tuple[str, str | None], list[ImportedRun]] = {}
        for run in self.runs:
            groups.setdefault((run.method, run.condition), []).append(run)
        return groups

    @cached_property
    def evidence(self) -> Evidence:
        samples = {
            Key(method, condition, metric): Sample(
                tuple(run.seed for run in runs),
                np.array([run.results[metric] for run in runs], dtype=float),
                seeded=self.seeded,
            )
            for (method, condition), runs in self._groups.items()
            for metric in self.metrics
        }
        methods = dict.fromkeys(method for method, _ in self._groups)
        conditions = dict.fromkeys(condition for _, condition in self._groups if condition is not None)
        design = Design(
            name="imported",
            condition_noun=(self.condition_name or "condition").replace("_", " ").lower(),
            methods=tuple(Method(name, name) for name in methods),
            conditions=tuple(Condition(name, f"on {name}") for name in conditions),
            metrics=tuple(map(self._metric, self.metrics)),
        )
        step = self.step if self.step is None or self.step % 1 else int(self.step)
        return Evidence(
            design=design,
            samples=samples,
            settings={"summary": str(self.summary)} if self.summary else {} if step is None else {"step": step},
            criterion=self.criterion,
            aliases=self.aliases,
            notes=self.notes,
            missing_runs=self.missing_runs,
            summary=self.summary,
            scales=self.scales,
            earlier=self._at,
        )

    def _at(self, step: float) -> Evidence | None:
        if self.summary or not all(step in run.steps and run.curves.keys() >= set(self.metrics) for run in self.runs):
            return None
        runs = (
            replace(run, results={name: curve[run.steps.index(step)] for name, curve in run.curves.items()})
            for run in self.runs
        )
        return replace(self, runs=tuple(runs), step=step).evidence

    def _metric(self, name: str) -> Metric:
        said = dict.fromkeys(self.higher_is_better, False) | dict.fromkeys(self.lower_is_better, True)
        lower = said.get(name, direction.lower_is_better(name))
        return Metric(name, name.replace("_", " "), lower_is_better=bool(lower), direction_known=lower is not None)

    def directed(self, metric: str, lower_is_better: bool) -> "ImportedSession":
        lower, higher = (
            tuple(name for name in names if name != metric) + (metric,) * chosen
            for names, chosen in ((self.lower_is_better, lower_is_better), (self.higher_is_better, not lower_is_better))
        )
        return replace(self, lower_is_better=lower, higher_is_better=higher)

    def breakdowns(self) -> list[Table]:
        return []

    def curves(self, condition: str | None, metric: str) -> list[Curve]:
        return [
            Curve(method, np.array(drawn[0].steps), np.array([run.curves[metric] for run in drawn]).T)
            for (method, where), runs in self._groups.items()
            if where == condition and (drawn := [run for run in runs if run.curves.get(metric)])
        ]


Session = LabSession | ImportedSession
