"""Where curves are compared: at a step near all their ends, or by a summary of each."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from engine.errors import InputError
from engine.evidence.curve_summary import CurveSummary
from engine.statistics.intervals import Floats
from engine.studies.session import SHORT_SHARE
from engine.text.phrases import counted, listed, plain
from sessions.importing.curves import Curve, shared_steps
from sessions.importing.naming import RunName
from sessions.importing.observations import Observations
from sessions.importing.options import Options

LONGEST_PAUSE = 0.15
"""A run that logs at steps of its own may have gone on for one more gap, but for no more than this share."""

Logged = dict[RunName, Floats]


@dataclass(frozen=True)
class Moment:
    step: float = 0.0
    summary: CurveSummary | None = None
    loosely: bool = False
    """Whether a run's latest value before `step` stands for it."""
    short: list[RunName] = field(default_factory=list)
    """The runs that are left out, having stopped well before the rest."""

    def value(self, curve: Curve, lower_is_better: bool) -> float:
        if self.summary:
            return self.summary.of(curve.values, lower_is_better) if curve.values.size else np.nan
        before = curve.steps[: curve.steps.searchsorted(self.step, "right")]
        if self.loosely and before.size and before[-1] >= (SHORT_SHARE - LONGEST_PAUSE) * self.step:
            return float(curve.values[before.size - 1])
        return curve.at(self.step)


def choose(headline: dict[RunName, Curve], seen: Observations, options: Options) -> Moment:
    name, notes = seen.step_name, seen.notes
    if options.at is not None and options.summary:
        raise InputError("--at and --summary each say where to compare; give one")
    if name is None:
        if options.at is not None:
            raise InputError("--at: the files have no step column; name it with --step")
        return Moment()
    if not (logged := {run: curve.steps for run, curve in headline.items() if curve.steps.size}):
        return Moment()
    if broken := [run for run, curve in headline.items() if np.isnan(curve.values).any()]:
        notes.append(f"NaN values are in the curve of {listed(broken, 5)}.")
    if options.at is not None:
        loosely = 2 * sum(options.at in steps for steps in logged.values()) < len(logged)
        how = " Runs log at steps of their own, so each gives its latest value by then." * loosely
        notes.append(f"Compared at {name} {plain(options.at)}, chosen with --at.{how}")
        return Moment(options.at, loosely=loosely)

    short = [] if seen.logger.order else _short(logged, _alike(logged, 2))
    if short and options.skip_missing:
        notes.append(f"Left out {counted(len(short), 'run')} that stopped short: {listed(short)}.")
        logged = {run: logged[run] for run in logged.keys() - set(short)}
    left_out = short if options.skip_missing else []
    first, last = (pick(logged, key=lambda run: (logged[run][-1], str(run))) for pick in (min, max))
    earliest, latest = logged[first][-1], logged[last][-1]
    ends = f" The longest goes on to {plain(latest)}; {first} stops at {plain(earliest)}." * bool(earliest < latest)
    shared = shared_steps(logged.values())
    summary = CurveSummary.parse(options.summary or "last")
    if not (options.summary or seen.logger.order):
        if shared.size and shared[-1] >= SHORT_SHARE * latest:
            notes.append(f"Compared at {name} {plain(shared[-1])}, the last that all runs share.{ends}")
            return Moment(float(shared[-1]), short=left_out)
        tested_once = seen.logger.name and all(steps.size == 1 for steps in logged.values())
        if not tested_once and (early := _short(logged, _alike(logged, 1))):
            raise _far_from_the_ends(early, logged, name, shared, droppable=bool(short) and not left_out)
    if (fewest := min(logged, key=lambda run: logged[run].size)) and logged[fewest].size < summary.count:
        raise InputError(f"--summary {summary}: {fewest} has only {counted(logged[fewest].size, 'value')}")
    notes.append(f"Compared by {summary.phrase}.{ends}")
    return Moment(summary=summary, short=left_out)


def _alike(logged: Logged, names: int) -> Iterable[list[RunName]]:
    """The runs of each condition, or with two `names` of each method in each condition."""
    groups: dict[object, list[RunName]] = {}
    for run in logged:
        groups.setdefault((run.condition, run.method)[:names], []).append(run)
    return groups.values()


def _short(logged: Logged, groups: Iterable[list[RunName]]) -> list[RunName]:
    found = []
    for runs in groups:
        longest = max((logged[run] for run in runs), key=lambda steps: steps[-1])
        found += [run for run in runs if _stopped_short(logged[run], longest)]
    return found


def _stopped_short(steps: Floats, longest: Floats) -> bool:
    end, enough = steps[-1], SHORT_SHARE * longest[-1]
    if end >= min(enough, longest[-1]):
        return False
    pause = 0 if end in longest else min(np.diff(steps).max(initial=0), LONGEST_PAUSE * longest[-1])
    return bool(end + pause < enough)


def _far_from_the_ends(early: list[RunName], logged: Logged, name: str, shared: Floats, droppable: bool) -> InputError:
    run = min(early, key=lambda run: logged[run][-1])
    latest = max(steps[-1] for other, steps in logged.items() if other.condition == run.condition)
    ways = [
        *["count the short runs as failed and compare the rest with --skip-missing"] * droppable,
        "take each run's own last value with --summary last",
        f"compare them all early with --at {(shared[-1] if shared.size and shared[-1] else logged[run][-1]):.15g}",
    ]
    return InputError(
        f"the runs end too far apart to be compared: {run} stops at {name} {plain(logged[run][-1])}, and another goes "
        f"on to {plain(latest)}; {listed(ways, last='or')}"
    )
