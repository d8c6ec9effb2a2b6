"""Observations as a session: one value for each run, at a step that all runs share."""

import math
from collections.abc import Sequence
from functools import reduce
from itertools import islice
from pathlib import Path

import numpy as np

from engine.errors import InputError
from engine.evidence.design import Criterion
from engine.evidence.results import MissingRun
from engine.progress import Progress, unwatched
from engine.statistics.intervals import Floats
from engine.studies.session import SHORT_SHARE, ImportedRun, ImportedSession
from engine.text.phrases import counted, listed, plain
from sessions.importing.copies import Copies, original_of
from sessions.importing.layout import read_layout, squeezed
from sessions.importing.observations import Observations, RunName, Series
from sessions.importing.options import Options
from sessions.importing.paths import find_files, guess_names
from sessions.importing.sheet import read_sheet

CURVE_POINTS, ALL_CURVE_POINTS = 60, 100_000
"""Curves are kept only to be plotted, so they are thinned to these sizes."""

Curve = tuple[Floats, Floats]
Curves = dict[RunName, dict[str, Curve]]


def import_results(
    paths: Sequence[Path], options: Options, progress: Progress = unwatched
) -> tuple[ImportedSession, list[str]]:
    """The session, and an account of how the columns were read."""
    seen, account = _observe(paths, options, progress)
    notes, metrics = seen.notes, seen.metrics
    step_name = next(iter(seen.step_names.values()))
    curves = {
        run: {metric: _merged(run, found.get(metric, []), step_name, notes) for metric in metrics}
        for run, found in seen.runs.items()
    }
    step = _step(curves, metrics[0], step_name, options, notes)
    results = {run: {name: _at(curve, step) for name, curve in own.items()} for run, own in curves.items()}
    missing = _stopped_short(curves, metrics[0]) if options.at is None else []

    for metric in list(metrics):
        lacking = [run for run, values in results.items() if math.isnan(values[metric])]
        if lacking and metric != metrics[0] and not options.metrics:
            notes.append(f"Left out the metric {metric}: {lacking[0]} has no value for it.")
            metrics.remove(metric)
        elif lacking:
            where = _where(seen, lacking[0], metric, step)
            when = f" at {step_name} {plain(step)}" if step_name else ""
            if not options.skip_missing or len(lacking) == len(results):
                raise InputError(
                    f"{where}: {lacking[0]} has a missing or NaN {metric}{when}. Dropping a run biases the mean: "
                    f"give it a value{', choose a step with --at' if step_name else ''}, "
                    "or leave it out on the record with --skip-missing"
                )
            notes.append(f"Left out {counted(len(lacking), 'run')} with no {metric}{when}: {listed(lacking)}.")
            missing += lacking
            for run in lacking:
                del results[run], curves[run]

    groups: dict[tuple[str, str | None], list[RunName]] = {}
    for run in results:
        groups.setdefault(run[:2], []).append(run)
    notes += _gaps(groups) if seen.seeded else ["The files name no seeds: runs are numbered, and not paired."]
    points = min(CURVE_POINTS, ALL_CURVE_POINTS // (len(results) * len(metrics))) if step_name else 0
    runs = []
    for group in groups.values():
        steps = _plotted_steps([curves[run][metrics[0]] for run in group], points)
        for run in sorted(group, key=lambda run: (isinstance(run.seed, str), run.seed)):
            drawn = {name: [_at(curves[run][name], at) for at in steps] for name in metrics}
            whole = {name: tuple(curve) for name, curve in drawn.items() if curve and np.isfinite(curve).all()}
            runs.append(ImportedRun(*run, {name: results[run][name] for name in metrics}, steps, whole))
    lower, higher = _directions(options, metrics)
    session = ImportedSession(
        runs=tuple(runs),
        metrics=tuple(metrics),
        lower_is_better=lower,
        higher_is_better=higher,
        missing_runs=tuple(MissingRun(*run) for run in dict.fromkeys(missing)),
        seeded=seen.seeded,
        condition_name=seen.condition_name,
        step_name=step_name,
        step=step if step_name else None,
        criterion=None if options.criterion is None else Criterion(options.criterion),
        notes=tuple(dict.fromkeys(notes)),
    )
    return session, account


def _observe(paths: Sequence[Path], options: Options, progress: Progress) -> tuple[Observations, list[str]]:
    seen, account = Observations([]), []
    files = find_files(paths, options.pattern, seen.notes)
    guessed, copies = guess_names(list(files)), Copies(seen.notes)
    originals_first = sorted(files.items(), key=lambda file: original_of(file[0]) != file[0])
    for index, (path, in_path) in enumerate(originals_first):
        progress(index / len(files))
        sheet, guess = read_sheet(path), guessed[path] if guessed else {}
        layout = read_layout(sheet, options, in_path)
        given = {*layout.roles, *in_path, *layout.measurements[0].names}
        if "seed" not in given and "seed" in guess and "step" in given:
            in_path = in_path | {"seed": guess["seed"]}
        if "method" not in given:
            if guessed is None and not options.pattern:
                raise InputError(
                    f"{path}: has no method column, and the paths differ in more than a method and a seed; "
                    "say where the names are with --pattern, like '{method}/{condition}.csv'"
                )
            in_path = in_path | {"method": "results" if options.pattern else guess["method"]}
        account.append(layout.describe(sheet) + (f" From the path: {listed(list(in_path))}." if in_path else ""))
        if len(files) == 1 or not copies.is_copy(sheet, layout, in_path):
            seen.add(sheet, layout, in_path, options.decimal)
    if not seen.runs:
        raise InputError(f"{paths[0]}: holds no values")
    if len({name is None for name in seen.step_names.values()}) > 1:
        bare = next(path for path, name in seen.step_names.items() if name is None)
        raise InputError(f"{bare}: has no step column, but other files have one")
    if len({run.condition is None for run in seen.runs}) > 1:
        raise InputError(f"{paths[0]}: some files name a condition and others do not; name it in all")
    return seen, [f"Read {counted(len(files), 'file')}.", *list(dict.fromkeys(account))[:3]]


def _merged(run: RunName, found: list[Series], step_name: str | None, notes: list[str]) -> Curve:
    """One value for each step, in order. The same step twice is a repeat, never another seed."""
    found = [series for series in found if series.steps.size]
    if len(found) == 1 and found[0].steps.size == 1:
        return found[0].steps, found[0].values
    steps = np.concatenate([np.empty(0), *(series.steps for series in found)])
    order = steps.argsort(kind="stable")
    steps, values = steps[order], np.concatenate([np.empty(0), *(series.values for series in found)])[order]
    repeats = np.flatnonzero(steps[1:] == steps[:-1])
    if (clashes := repeats[~np.isclose(values[repeats], values[repeats + 1], 0, 0, equal_nan=True)]).size:
        places = [(series.path, line) for series in found for line in series.lines.tolist()]
        first, second = ("{} line {}".format(*places[order[clashes[0] + next_]]) for next_ in (0, 1))
        when = f" at {step_name} {plain(steps[clashes[0]])}" if step_name else ""
        raise InputError(
            f"{first} and {second}: two different values for {run}{when}; if something tells "
            "these rows apart, name it with --method, --condition, --seed, --step or --pattern"
        )
    if repeats.size:
        notes.append("Rows that repeat another exactly were counted once.")
    return np.delete(steps, repeats), np.delete(values, repeats)


def _step(curves: Curves, metric: str, step_name: str | None, options: Options, notes: list[str]) -> float:
    if step_name is None:
        if options.at is not None:
            raise InputError("--at: the files have no step column; name it with --step")
        return 0.0
    if options.at is not None:
        notes.append(f"Compared at {step_name} {plain(options.at)}, chosen with --at.")
        return options.at
    logged = {run: own[metric][0] for run, own in curves.items() if own[metric][0].size}
    shared = reduce(np.intersect1d, logged.values()) if logged else np.empty(0)
    shortest = min(logged, key=lambda run: logged[run][-1], default=None)
    if shortest is None or not shared.size or (shared.size == 1 and shared[0] == 0 < logged[shortest][-1]):
        raise InputError(f"the runs share no {step_name} to be compared at; log them at the same steps, or use --at")
    last = max(steps[-1] for steps in logged.values())
    early = f" The longest goes on to {plain(last)}; {shortest} stops at {plain(logged[shortest][-1])}."
    notes.append(
        f"Compared at {step_name} {plain(shared[-1])}, the last that all runs share.{early * bool(last > shared[-1])}"
    )
    if broken := [run for run, own in curves.items() if np.isnan(own[metric][1]).any()]:
        notes.append(f"NaN values are in the curve of {listed(broken, 5)}.")
    return float(shared[-1])


def _stopped_short(curves: Curves, metric: str) -> list[RunName]:
    """Runs whose values end well before another's of the same method and condition. Methods' budgets may differ."""
    headline = {run: own[metric] for run, own in curves.items()}
    ends = {run: steps[np.isfinite(values)].max(initial=0) for run, (steps, values) in headline.items()}
    longest: dict[tuple[str, str | None], float] = {}
    for run, end in ends.items():
        longest[run[:2]] = max(end, longest.get(run[:2], 0))
    return [run for run, end in ends.items() if end < SHORT_SHARE * longest[run[:2]]]


def _at(curve: Curve, step: float) -> float:
    steps, values = curve
    place = steps.searchsorted(step)
    return float(values[place]) if place < steps.size and steps[place] == step else math.nan


def _where(seen: Observations, run: RunName, metric: str, step: float) -> str:
    series = (seen.runs[run].get(metric) or next(iter(seen.runs[run].values())))[0]
    lines = series.lines[series.steps == step] if series.steps.size else series.lines
    return f"{series.path} line {lines[0]}" if lines.size else str(series.path)


def _plotted_steps(curves: list[Curve], points: int) -> tuple[float, ...]:
    if points < 2:
        return ()
    shared = reduce(np.intersect1d, (steps[np.isfinite(values)] for steps, values in curves))
    return tuple(shared[np.linspace(0, shared.size - 1, min(points, shared.size)).round().astype(int)].tolist())


def _gaps(groups: dict[tuple[str, str | None], list[RunName]]) -> list[str]:
    """Runs that the other methods and conditions lead one to expect."""
    seeds = {name: {run.seed for run in runs} for name, runs in groups.items()}
    fullest = max(seeds.values(), key=len)
    gaps = [
        f"{method}{f' on {condition}' if condition else ''} has no seed {listed(sorted(fullest - own, key=str), 5)}"
        for (method, condition), own in seeds.items()
        if own < fullest
    ]
    methods, conditions = (dict.fromkeys(names) for names in zip(*groups, strict=True))
    absent = ((m, c) for m in methods for c in conditions if (m, c) not in groups)
    gaps += [f"{method} has no runs on {condition}" for method, condition in islice(absent, 100)]
    return [f"Missing runs: {listed(gaps, 6)}."] if gaps else []


def _directions(options: Options, metrics: list[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The metrics that the flags call better when lower, and when higher."""
    lower = tuple(_metric("--lower-is-better", name, metrics) for name in options.lower_is_better)
    higher = tuple(_metric("--higher-is-better", name, metrics) for name in options.higher_is_better)
    if both := set(lower) & set(higher):
        raise InputError(f"--lower-is-better and --higher-is-better both name {min(both)}")
    return lower, higher


def _metric(flag: str, name: str, metrics: list[str]) -> str:
    if found := next((metric for metric in metrics if squeezed(metric) == squeezed(name)), None):
        return found
    raise InputError(f"{flag} {name}: no such metric; there is {listed(metrics)}")
