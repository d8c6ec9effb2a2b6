"""Observations as a session: one value for each run and metric."""

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from engine.errors import InputError
from engine.evidence import direction
from engine.evidence.design import Criterion
from engine.evidence.results import MissingRun
from engine.progress import Progress, unwatched
from engine.studies.session import Aliases, ImportedRun, ImportedSession
from engine.text.phrases import counted, listed, plain
from sessions.importing import questions
from sessions.importing.curves import Curve, merged, shared_steps
from sessions.importing.moment import Moment, choose
from sessions.importing.naming import RunName, group_name
from sessions.importing.observations import Observations, observe
from sessions.importing.options import Options, flag
from sessions.importing.scales import read_scales
from sessions.importing.vocabulary import squeezed
from sessions.schema import LONGEST_NAME

CURVE_POINTS, ALL_CURVE_POINTS = 60, 100_000
"""Curves are kept only to be plotted, so they are thinned to these sizes."""

Curves = dict[RunName, dict[str, Curve]]
Results = dict[RunName, dict[str, float]]
Groups = dict[tuple[str, str | None], list[RunName]]


def import_results(
    paths: Sequence[Path], options: Options, progress: Progress = unwatched
) -> tuple[ImportedSession, list[str]]:
    """The session, and an account of how the files were read."""
    seen = observe(paths, options, progress)
    said = _directions(options, seen)
    curves = {
        run: {metric: merged(run, traces.get(metric, []), seen, options) for metric in seen.metrics}
        for run, traces in seen.runs.items()
    }
    moment = choose({run: own[seen.metrics[0]] for run, own in curves.items()}, seen, options)
    for run in moment.short:
        del curves[run]
    results = _results(curves, moment, said, seen, options)
    skipped = _drop_the_incomplete(results, moment, seen, options)

    groups: Groups = {}
    for run in results:
        groups.setdefault(run[:2], []).append(run)
    if seen.rows_are_runs and not options.rows:
        questions.about_the_rows(
            {group: np.array([results[run][seen.metrics[0]] for run in runs]) for group, runs in groups.items()}
        )
    seen.notes += _gaps(groups) if seen.seeded else ["The files name no seeds: runs are numbered, and not paired."]
    said = {metric: lower for metric, lower in said.items() if metric in seen.metrics}
    session = ImportedSession(
        runs=_runs(groups, results, curves, moment, seen),
        metrics=tuple(seen.metrics),
        lower_is_better=tuple(metric for metric, lower in said.items() if lower),
        higher_is_better=tuple(metric for metric, lower in said.items() if not lower),
        missing_runs=tuple(MissingRun(*run) for run in (*moment.short, *skipped)),
        seeded=seen.seeded and not options.unpaired,
        condition_name=seen.condition_name,
        step_name=seen.step_name,
        step=moment.step if seen.step_name and not moment.summary else None,
        summary=moment.summary,
        scales=read_scales(options.normalise, (name for _, name in groups), options) if options.normalise else {},
        criterion=None if options.criterion is None else Criterion(options.criterion),
        notes=tuple(dict.fromkeys(seen.notes)),
    )
    return replace(session, aliases=_aliases(options.alias, session)) if options.alias else session, seen.account


def _results(curves: Curves, moment: Moment, said: dict[str, bool], seen: Observations, options: Options) -> Results:
    lower = {metric: said.get(metric, direction.lower_is_better(metric)) for metric in seen.metrics}
    for metric in [
        metric for metric in seen.metrics if lower[metric] is None and moment.summary and moment.summary.best
    ]:
        if metric == seen.metrics[0] or options.metric:
            raise InputError(
                f"--summary best: nothing says which way is better for {metric}; give "
                f"{flag('higher-is-better', metric)} or {flag('lower-is-better', metric)}"
            )
        seen.notes.append(f"Left out the metric {metric}: nothing says which of its values is best.")
        seen.metrics.remove(metric)
    return {
        run: {metric: moment.value(own[metric], bool(lower[metric])) for metric in seen.metrics}
        for run, own in curves.items()
    }


def _drop_the_incomplete(results: Results, moment: Moment, seen: Observations, options: Options) -> list[RunName]:
    """Takes out the unasked metrics that a run lacks, and gives the runs that --skip-missing took out."""
    skipped = []
    when = f" at {seen.step_name} {plain(moment.step)}" if seen.step_name and not moment.summary else ""
    for metric in list(seen.metrics):
        lacking = [run for run, values in results.items() if math.isnan(values[metric])]
        if lacking and metric != seen.metrics[0] and not options.metric:
            seen.notes.append(f"Left out the metric {metric}: {lacking[0]} has no value for it{when}.")
            seen.metrics.remove(metric)
        elif lacking and (not options.skip_missing or len(lacking) == len(results)):
            problem = f"{_where(seen, lacking[0], metric, moment)}{lacking[0]} has a missing or NaN {metric}{when}"
            others = ["choose a step with --at", "take each run's own last value with --summary last"] * bool(when)
            if len(lacking) == len(results):
                raise InputError(f"{problem}, and so has every run; {listed([*others, 'choose --metric'], last='or')}")
            ways = ["leave it out on the record with --skip-missing", "give it a value", *others]
            raise InputError(f"{problem}. Dropping a run biases the mean: {listed(ways, last='or')}")
        elif lacking:
            seen.notes.append(f"Left out {counted(len(lacking), 'run')} with no {metric}{when}: {listed(lacking)}.")
            skipped += lacking
            for run in lacking:
                del results[run]
    return skipped


def _where(seen: Observations, run: RunName, metric: str, moment: Moment) -> str:
    for trace in seen.runs[run].get(metric) or next(iter(seen.runs[run].values()), []):
        rows = np.flatnonzero(trace.steps == moment.step) if trace.steps.size else np.zeros(1, dtype=int)
        return f"{trace.at(rows[0]) if rows.size else trace.path}: "
    return ""


def _runs(
    groups: Groups, results: Results, curves: Curves, moment: Moment, seen: Observations
) -> tuple[ImportedRun, ...]:
    points = min(CURVE_POINTS, ALL_CURVE_POINTS // (len(results) * len(seen.metrics))) if seen.step_name else 0
    runs = []
    for group in groups.values():
        steps = _plotted_steps([curves[run][seen.metrics[0]] for run in group], points, bool(moment.summary))
        for run in sorted(group, key=lambda run: (isinstance(run.seed, str), run.seed)):
            drawn = {name: _drawn(curves[run][name], steps, bool(moment.summary)) for name in seen.metrics if steps}
            values = {name: results[run][name] for name in seen.metrics}
            runs.append(ImportedRun(*run, values, steps, {name: own for name, own in drawn.items() if own}))
    return tuple(runs)


def _plotted_steps(curves: list[Curve], points: int, interpolated: bool) -> tuple[float, ...]:
    if points < 2:
        return ()
    logged = [steps if (finite := np.isfinite(values)).all() else steps[finite] for steps, values in curves]
    if interpolated:
        start, end = max(steps[0] for steps in logged), min(steps[-1] for steps in logged)
        logged = [(own := min(logged, key=lambda steps: steps[-1]))[(start <= own) & (own <= end)]]
    shared = shared_steps(logged)
    return tuple(shared[np.linspace(0, shared.size - 1, min(points, shared.size)).round().astype(int)].tolist())


def _drawn(curve: Curve, steps: tuple[float, ...], interpolated: bool) -> tuple[float, ...]:
    """Nothing if a value is missing."""
    values = np.interp(steps, *curve, left=np.nan, right=np.nan)
    places = curve.steps.searchsorted(steps)
    whole = np.isfinite(values).all() and (interpolated or (curve.steps[places] == steps).all())
    return tuple(values.tolist()) if whole else ()


def _gaps(groups: Groups) -> list[str]:
    """Runs that the other methods and conditions lead one to expect."""
    seeds = {name: {run.seed for run in runs} for name, runs in groups.items()}
    fullest = max(seeds.values(), key=len)
    gaps = [
        f"{group_name(group)} has no seed {listed(sorted(fullest - own, key=str), 5)}"
        for group, own in seeds.items()
        if own < fullest
    ]
    methods, conditions = (dict.fromkeys(names) for names in zip(*groups, strict=True))
    absent = ((m, c) for m in methods for c in conditions if (m, c) not in groups)
    gaps += [f"{method} has no runs on {condition}" for method, condition in islice(absent, 100)]
    return [f"Missing runs: {listed(gaps, 6)}."] if gaps else []


def _directions(options: Options, seen: Observations) -> dict[str, bool]:
    """Whether lower is better, for the metrics that a flag or the logger speaks of."""
    lower = [_metric("--lower-is-better", name, seen.metrics) for name in options.lower_is_better]
    higher = [_metric("--higher-is-better", name, seen.metrics) for name in options.higher_is_better]
    if both := set(lower) & set(higher):
        raise InputError(f"--lower-is-better and --higher-is-better both name {min(both)}")
    return dict.fromkeys([*seen.logger.higher_is_better, *higher], False) | dict.fromkeys(lower, True)


def _metric(option: str, name: str, metrics: list[str]) -> str:
    if found := next((metric for metric in metrics if squeezed(metric) == squeezed(name)), None):
        return found
    raise InputError(f"{option} {name}: no such metric; there is {listed(metrics)}")


def _aliases(given: tuple[str, ...], session: ImportedSession) -> Aliases:
    """A name may itself hold `=`, so the text is cut after the longest name that it starts with."""
    names = {*session.metrics, *(name for run in session.runs for name in (run.method, run.condition))}
    aliases: dict[str, tuple[str, ...]] = {}
    for text in (unicodedata.normalize("NFC", text) for text in given):
        cuts = [(text[:at].strip(), text[at + 1 :].strip()) for at, mark in enumerate(text) if mark == "="]
        name, words = next((cut for cut in reversed(cuts) if cut[0] in names), cuts[0] if cuts else ("", ""))
        if not 0 < len(words) <= LONGEST_NAME:
            raise InputError(f"--alias must be like 'PPO=the baseline', not {text[:40]!r}")
        aliases[name] = (*aliases.get(name, ()), words)
    session.evidence.design.check_aliases(aliases)
    return aliases
