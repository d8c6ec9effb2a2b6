"""The part of a draft that sums a benchmark up. It grows with the methods, and not with the conditions."""

from collections.abc import Iterator

import numpy as np

from engine.claims.body import AGGREGATES, Cell
from engine.claims.judging.measures import Summed, measured
from engine.claims.judging.sums import merit
from engine.claims.notation.readings import Statistic as S
from engine.claims.reading.phrasebook import Form
from engine.claims.wording.overview import Overview
from engine.claims.wording.statements import decimals
from engine.evidence.benchmark import Benchmark
from engine.evidence.design import Metric
from engine.text.markup import markdown_table
from engine.text.phrases import fixed
from engine.text.table import Table

MOST_LOSSES, MOST_FAILED = 3, 12
IQM, OPTIMALITY_GAP = AGGREGATES
Paragraphs = Iterator[list[str]]


class Standings:
    def __init__(self, overview: Overview, file: int, benchmark: Benchmark) -> None:
        self._overview, self._say, self._body = overview, overview.say, overview.say.body
        self._file, self._evidence, self._benchmark = file, self._body.files[file], benchmark

    def _cell(self, method: str, metric: Metric | None = None) -> Cell:
        return Cell(self._file, method, None, (metric or self._benchmark.metric).name)

    def _cells(self, method: str) -> list[Cell]:
        """Its headline in each condition."""
        keys = self._evidence.measured(self._benchmark.metric)
        return [Cell(self._file, *key) for key in keys if key.method == method]

    def _iqm(self, method: str) -> Cell | None:
        return cell if self._body.is_aggregate(cell := self._cell(method, IQM)) else None

    def table(self) -> str:
        wanted = {IQM.label: (IQM, None), "mean": (None, S.AVERAGE), "median": (None, S.TASK_MEDIAN)}
        columns = {}
        for heading, (metric, statistic) in (wanted | {OPTIMALITY_GAP.label: (OPTIMALITY_GAP, None)}).items():
            found = [
                self._overview.aggregate(self._cell(method, metric), statistic) for method in self._benchmark.ranked
            ]
            if summed := list(filter(None, found)):
                count = max(map(decimals, summed))
                columns[heading] = [_with_interval(own, count) if own else "" for own in found]
        rows = [list(row) for row in zip(self._benchmark.ranked, *columns.values(), strict=True)]
        return markdown_table(Table("", ["method", *columns], rows)) if columns else ""

    def results(self) -> Paragraphs:
        """The leader against the field in each metric, and against each rival in the headline."""
        overview, (leader, *rivals) = self._overview, self._benchmark.ranked
        if self._evidence.criterion:
            yield [overview.criterion(self._cell(method)) for method in self._benchmark.ranked]
        if not rivals:
            yield [overview.level(self._cell(leader), S.AVERAGE)]
        for rival in rivals:
            a, b, ours, theirs = self._cell(leader), self._cell(rival), self._iqm(leader), self._iqm(rival)
            summed = overview.contrast(ours, theirs) if ours and theirs else ""
            yield [summed, overview.improvement(a, b), overview.record(a, b)]
        metrics = self._evidence.design.results[len(rivals) < 2 :] if rivals else ()
        yield [overview.record(self._cell(leader, metric)) for metric in metrics]

    def changes_from(self, file: int) -> Iterator[str]:
        """Each method's IQM against its own in another session."""
        for cell in filter(None, map(self._iqm, self._benchmark.ranked)):
            if self._body.has(other := cell._replace(file=file)) and self._body.is_aggregate(other):
                yield self._overview.contrast(cell, other)

    def failures(self) -> Paragraphs:
        """Each method's weakest condition where they can be ranked, the leader's losses, and the failed runs."""
        say, losses = self._say, self._losses()
        if self._benchmark.scale and self._benchmark.metric.direction_known:
            for method in self._benchmark.ranked:
                weakest = min(self._cells(method), key=lambda cell: merit(measured(cell, self._body), self._body))
                yield [say.level(weakest, Form.WEAKEST), say.extreme_seed(weakest, best=False)]
        else:
            yield [say.extreme_seed(self._least_steady(self._benchmark.ranked[0]), best=False)]
        yield [say.contrast(*pair) for pair in losses]
        failed = [cell for method in self._benchmark.ranked for cell in self._cells(method) if self._body.missing(cell)]
        yield [say.failed_runs(cell) for cell in failed[:MOST_FAILED]]

    def _least_steady(self, method: str) -> Cell:
        """Where its seeds differ most for their size."""

        def unsteadiness(cell: Cell) -> float:
            values = self._body.sample(cell).values
            return float(np.ptp(values) / (abs(values).max() or 1))

        return max(self._cells(method), key=unsteadiness)

    def _losses(self) -> list[tuple[Cell, Cell]]:
        """The conditions in which the leader is most surely behind, each with the rival that is ahead."""
        (leader, *rivals), metric = self._benchmark.ranked, self._benchmark.metric
        sign, behind = 1 if metric.lower_is_better else -1, {}
        for ours in self._cells(leader) if metric.direction_known else ():
            others = (cell for rival in rivals if self._body.has(cell := ours._replace(method=rival)))
            for theirs in sorted(others, key=lambda cell: sign * self._body.sample(cell).estimate.mean)[:1]:
                gap = self._say.gap(ours, theirs).estimate
                if gap.margin and sign * gap.mean > gap.margin:
                    behind[ours, theirs] = abs(gap.mean) / gap.margin
        return sorted(behind, key=lambda pair: -behind[pair])[:MOST_LOSSES]


def _with_interval(found: Summed, count: int) -> str:
    interval = found.figure.interval
    return fixed(found.value, count) + (
        " ({} to {})".format(*(fixed(end, count) for end in interval)) if interval else ""
    )
