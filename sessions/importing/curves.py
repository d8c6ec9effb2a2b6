"""A run's traces as one curve, with one value for each step."""

import math
from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

import numpy as np

from engine.errors import InputError
from engine.statistics.intervals import Floats
from engine.text.phrases import plain
from sessions.importing.factors import remedies
from sessions.importing.naming import RunName
from sessions.importing.observations import Observations
from sessions.importing.options import Options, flag
from sessions.importing.sheet import Mask
from sessions.importing.traces import Trace
from sessions.importing.vocabulary import HEADINGS, key_of


class Curve(NamedTuple):
    steps: Floats
    """Rising."""
    values: Floats

    def at(self, step: float) -> float:
        place = self.steps.searchsorted(step)
        return float(self.values[place]) if place < self.steps.size and self.steps[place] == step else math.nan


EMPTY = Curve(np.empty(0), np.empty(0))


def shared_steps(steps: Iterable[Floats]) -> Floats:
    return reduce(lambda a, b: a if np.array_equal(a, b) else np.intersect1d(a, b, assume_unique=True), steps)


def merged(run: RunName, traces: list[Trace], seen: Observations, options: Options) -> Curve:
    """The same step twice is a repeat, never another seed."""
    if not (traces := [trace for trace in traces if trace.steps.size]):
        return EMPTY
    steps, values = traces[0].steps, traces[0].values
    if len(traces) > 1:
        steps, values = np.concatenate([own.steps for own in traces]), np.concatenate([own.values for own in traces])
    if seen.logger.order and not options.step:
        return Curve(np.arange(1.0, steps.size + 1), values[steps.argsort(kind="stable")])
    if steps.size == 1 or (steps[1:] > steps[:-1]).all():
        return Curve(steps, values)

    repeats = options.repeats or seen.logger.repeats
    if repeats == "mean":
        distinct, places, counts = np.unique(steps, return_inverse=True, return_counts=True)
        seen.notes.append("A run's several values at one step were averaged.")
        return Curve(distinct, np.bincount(places, values) / counts)
    rows = np.arange(steps.size)
    if not traces[0].splitter and (kept := _after_resuming(steps, repeats == "last")) is not None:
        seen.notes.append("Where a run was resumed from an earlier step, its later rows were used.")
        rows = rows[kept]
    rows = rows[steps[rows].argsort(kind="stable")]
    again = np.flatnonzero(steps[rows[1:]] == steps[rows[:-1]])
    clashes = again[~np.isclose(values[rows[again]], values[rows[again + 1]], 0, 0, equal_nan=True)]
    if clashes.size and not (options.repeats or (repeats and len(traces) == 1)):
        raise _clash(run, traces, rows[clashes[0] :][:2].tolist(), float(steps[rows[clashes[0]]]), seen)
    if again.size:
        exact = "Rows that repeat another exactly were counted once."
        seen.notes.append("Of a run's several values at one step, the last was used." if clashes.size else exact)
    rows = np.delete(rows, again)
    return Curve(steps[rows], values[rows])


def _after_resuming(steps: Floats, surely: bool) -> Mask | None:
    """The rows that no later one supersedes, if the run went back to checkpoints and then got further than before."""
    backs = np.flatnonzero(steps[1:] < steps[:-1]) + 1
    if not 0 < 3 * backs.size < steps.size or steps[backs].min() <= steps[0]:
        return None
    if steps[-1] <= steps[: backs[-1]].max() and not (surely or steps.size - backs[-1] > 2):
        return None
    if steps[-1] < steps.max():
        return None
    return np.append(steps[:-1] < np.minimum.accumulate(steps[::-1])[::-1][1:], True)


def _clash(run: RunName, traces: list[Trace], rows: list[int], step: float, seen: Observations) -> InputError:
    places = [(trace, row) for trace in traces for row in range(trace.steps.size)]
    (first, at_first), (second, at_second) = (places[row] for row in rows)
    if first.path != second.path:
        ways = ["say where the names are with --pattern, like '{condition}/*' or '{method}_{seed}.csv'"]
    elif first.splitter and key_of(first.splitter[0]) in HEADINGS["inner"]:
        name = first.splitter[0]
        ways = [f"if {name!r} counts training, say {flag('step', name)}"] * (seen.step_name is None)
    elif first.splitter:
        name, value = first.splitter
        ways = [f"they differ by {name!r}, so {remedies(name, value, seen.method_columns)}"]
        ways += [f"if it counts training, say {flag('step', name)}"] * (seen.step_name is None and value.isdecimal())
    elif seen.step_name is None:
        ways = ["if a run's rows are its curve, say --rows steps"]
    else:
        ways = ["if a column tells them apart, name it with --method, --condition or --seed"]
    ways += ["if each row is a run, say --rows runs"] * (not seen.seeded or seen.seeds_are_guessed)
    ways += ["if they belong to one run, --repeats mean averages them and --repeats last keeps the later"]
    when = f" at {seen.step_name} {plain(step)}" if seen.step_name else ""
    clash = f"{first.at(at_first)} and {second.at(at_second)}: two different values for {run}{when}"
    return InputError("; ".join([clash, *ways]))
