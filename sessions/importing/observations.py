"""The traces of all the files, by run and metric."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from engine.errors import InputError
from engine.progress import Progress
from engine.text.phrases import counted, listed
from sessions.importing import questions
from sessions.importing.copies import Copies
from sessions.importing.factors import Factors
from sessions.importing.layout import Layout, chosen_metrics
from sessions.importing.loggers import Logger
from sessions.importing.naming import Namer, RunName, Spellings
from sessions.importing.options import Options, flag
from sessions.importing.sources import Source, Sources
from sessions.importing.traces import MOST_RUNS, Groups, Trace, traces_of
from sessions.importing.vocabulary import ROLES, Names, is_setting, is_spread, squeezed
from sessions.schema import LONGEST_NAME


@dataclass
class Observations:
    notes: list[str] = field(default_factory=list)
    account: list[str] = field(default_factory=list)
    """How the files were read."""
    runs: dict[RunName, dict[str, list[Trace]]] = field(default_factory=dict)
    metrics: list[str] = field(default_factory=list)
    """The headline first."""
    logger: Logger = field(default_factory=Logger)
    step_name: str | None = None
    condition_name: str | None = None
    method_columns: tuple[str, ...] = ()
    seeded: bool = True
    seeds_are_guessed: bool = False
    rows_are_runs: bool = False


def observe(paths: Sequence[Path], options: Options, progress: Progress) -> Observations:
    seen = Observations()
    observer = _Observer(seen, Sources(paths, options, seen.notes), options)
    for source in observer.sources.each(progress):
        observer.add(source)
    observer.finish()
    return seen


class _Observer:
    def __init__(self, seen: Observations, sources: Sources, options: Options) -> None:
        self.seen, self.sources, self.options = seen, sources, options
        self.spellings, self.copies, self.factors = Spellings(seen.notes), Copies(seen.notes), Factors()
        self.step_names: dict[Path, str | None] = {}
        self.header: tuple[str, ...] = ()
        self._numbers: dict[tuple[object, ...], int] = {}
        self._counts = Counter[tuple[str, str | None]]()

    def add(self, source: Source) -> None:
        seen, options, sheet, alone = self.seen, self.options, source.sheet, len(self.sources.files) == 1
        layout = source.layout(options)
        namer = Namer(source, layout, options, self.sources.pattern, alone)
        each_row = not namer.has_seeds and (options.rows == "runs" or not (namer.has_curves or options.repeats))
        questions.about_the_sheet(sheet, layout, options, namer.has_seeds, each_row)
        groups = Groups(sheet, layout, each_row)
        found = [
            (group, {"metric": measurement.metric} | groups.names[group] | measurement.names, trace)
            for group, measurement, trace in traces_of(groups, options.decimal, namer.has_curves)
        ]
        one_run = len(groups.rows) == 1 and not layout.headed and not layout.gives("seed")
        in_path = source.in_path or {role: name for role, name in source.guess.names.items() if not layout.gives(role)}
        if not alone and self.copies.is_copy(sheet.path, in_path, [own[1:] for own in found], one_run):
            return
        self._describe(source, layout, namer, in_path)
        seen.seeded &= namer.has_seeds
        seen.seeds_are_guessed |= "seed" in in_path and not source.in_path
        seen.rows_are_runs |= each_row
        self.spellings.guessed_encoding = sheet.guessed_encoding
        runs: dict[int, set[RunName]] = {}
        for group, in_sheet, trace in found or ((group, own, None) for group, own in enumerate(groups.names)):
            if (names := namer.complete(in_sheet)) is None:
                continue
            if trace and not trace.values.size and layout.headed and not (layout.gives("step") and "seed" in names):
                seen.notes.append(f"{sheet.path.name}: blank cells were taken as runs not made.")
                continue
            run = self._run(names, (sheet.path, group) if each_row else (source.label,))
            traces = seen.runs.setdefault(run, {})
            if trace:
                traces.setdefault(self.spellings.of("metric", names["metric"]), []).append(trace)
            runs.setdefault(group, set()).add(run)
            self.factors.add_words(run, names, batch=len(groups.rows) > 1 and namer.has_seeds)
        if len(seen.runs) > MOST_RUNS:
            raise InputError(f"{sheet.path}: makes more than the limit of {MOST_RUNS:,} runs")
        self.factors.add_columns(groups, runs)

    def _describe(self, source: Source, layout: Layout, namer: Namer, in_path: Names) -> None:
        seen, sheet, roles = self.seen, source.sheet, layout.roles
        seen.account.append(layout.describe(sheet) + (f" From the path: {listed(list(in_path))}." if in_path else ""))
        seen.notes += sheet.notes
        seen.logger, self.header = roles.logger, self.header or sheet.header
        seen.method_columns = tuple(column.heading for column in roles.of.get("method", []))
        if (columns := roles.of.get("condition")) and not columns[0].invented:
            seen.condition_name = " and ".join(column.heading for column in columns)[:LONGEST_NAME]
        step = "episode" if roles.logger.order and not self.options.step else roles.step and roles.step.heading
        self.step_names[sheet.path] = step or ("step" if namer.has_curves else None)

    def _run(self, names: Names, origin: tuple[object, ...]) -> RunName:
        """Runs with no seed are numbered, by where they come from."""
        method, condition = (names.get(role) and self.spellings.of(role, names[role]) for role in ROLES[:2])
        assert method is not None
        if "seed" in names:
            return RunName(method, condition, self.spellings.seed(names["seed"]))
        if (key := (*origin, method, condition)) not in self._numbers:
            self._counts[method, condition] += 1
            self._numbers[key] = self._counts[method, condition]
        return RunName(method, condition, self._numbers[key])

    def finish(self) -> None:
        seen, first = self.seen, self.sources.files[0]
        if not seen.runs:
            raise InputError(f"{first}: holds no values")
        if len({name is None for name in self.step_names.values()}) > 1:
            bare = next(path for path, name in self.step_names.items() if name is None)
            raise InputError(f"{bare}: has no step column, but other files have one; choose the files with --pattern")
        if len({run.condition is None for run in seen.runs}) > 1:
            raise InputError(f"{first}: some files name a condition and others do not; choose the files with --pattern")
        seen.step_name = next(iter(self.step_names.values()))
        seen.metrics = self._metrics()
        seen.account = [f"Read {counted(len(self.step_names), 'file')}.", *list(dict.fromkeys(seen.account))[:3]]
        if self.options.where:
            seen.notes.append(f"Kept only the rows with {listed(self.options.where)}.")
        self.factors.ask(seen.method_columns, seen.seeded)

    def _metrics(self) -> list[str]:
        first = self.sources.files[0]
        offered = list(dict.fromkeys(metric for traces in self.seen.runs.values() for metric in traces))
        if not self.options.metric:
            results = [name for name in offered if not (is_setting(name) or is_spread(name))]
            if not (chosen := chosen_metrics(results or offered, self.seen.logger)):
                raise InputError(f"{first}: name the column of results with --metric; it has {listed(self.header, 25)}")
            return chosen
        by_key = {squeezed(name): name for name in offered}
        if odd := [name for name in self.options.metric if squeezed(name) not in by_key]:
            known = listed(list(dict.fromkeys([*offered, *self.header])), 25)
            raise InputError(f"{first}: {flag('metric', odd[0])}: no such column; it has {known}")
        return list(dict.fromkeys(name if name in offered else by_key[squeezed(name)] for name in self.options.metric))
