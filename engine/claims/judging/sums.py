"""Figures that sum results up over conditions."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.claims.body import Body, Cell
from engine.claims.judging.measures import Plain, Seedwise, Summed, lower_is_better
from engine.claims.notation.readings import Statistic
from engine.claims.scopes import Axis, Scope, Untied
from engine.errors import InputError
from engine.evidence.benchmark import Benchmark
from engine.evidence.design import Metric
from engine.statistics.aggregates import Aggregate

AGGREGATE_OF = {Statistic.AVERAGE: Aggregate.MEAN, Statistic.TASK_MEDIAN: Aggregate.MEDIAN}
CHANCE = Metric("improvement", "probability of improvement", bounds=(0, 1))


def benchmark_of(scope: Scope, body: Body) -> Benchmark | None:
    """Over the conditions that are named; or, as `show` has it, over those that every method has."""
    cell, named = scope.cells[0], Axis.CONDITION not in scope.left_out
    if any(own.seed is not None or own.failed is not None or own.without for own in scope.cells):
        return None
    return body.benchmark(cell, [own.condition for own in scope.cells if own.condition] if named else None)


def usable(benchmark: Benchmark | None, statistic: Aggregate = Aggregate.MEAN) -> Benchmark:
    if benchmark is None:
        raise Untied("only all the runs of a result in several separate conditions can be summed up")
    if obstacle := benchmark.obstacle(statistic):
        raise Untied(obstacle)
    return benchmark


def aggregated(cells: Sequence[Cell], benchmark: Benchmark | None, statistic: Aggregate, body: Body) -> Summed:
    benchmark = usable(benchmark, statistic)
    lower = benchmark.lower_is_better(statistic)
    metric = replace(benchmark.metric, name=statistic, lower_is_better=bool(lower), direction_known=lower is not None)
    figure = benchmark.aggregate(cells[0].method, statistic)
    return Summed.of(figure, metric, tuple(cells), body.percent_on(benchmark, cells[0].file))


def improvement(ours: Scope, theirs: Scope, body: Body) -> Summed:
    a, b, benchmark = ours.cells[0], theirs.cells[0], benchmark_of(ours, body)
    if a.method == b.method or (a.file, a.metric, a.moment) != (b.file, b.metric, b.moment):
        raise Untied("a probability of improvement is between two methods, in one metric and one session")
    if benchmark is None or benchmark is not benchmark_of(theirs, body):
        raise Untied("a probability of improvement is over all the runs in several separate conditions")
    lower_is_better(benchmark.metric)  # it must be known
    try:
        return Summed.of(benchmark.improvement(a.method, b.method), CHANCE, ours.cells + theirs.cells, 0.01)
    except InputError as error:
        raise Untied(str(error)) from None


def merit(found: Plain | Seedwise, body: Body) -> float:
    """How good one condition's result is beside another's: by its normalised score, where scales were given."""
    cell = found.cells[0]
    if (
        (benchmark := body.benchmark(cell))
        and (scale := benchmark.scale)
        and cell.condition
        and cell.condition in scale.ends
    ):
        return float(scale.scores(cell.condition, np.array(found.value))) * (-1 if scale.lower_is_better else 1)
    return -found.value if lower_is_better(body.metric(cell)) else found.value
