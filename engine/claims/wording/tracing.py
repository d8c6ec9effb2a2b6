"""Finds the fact that a figure matches, whatever its sentence says of it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, islice, permutations
from typing import NamedTuple

import numpy as np

from engine.claims.body import Cell
from engine.claims.judging.judge import Judge
from engine.claims.judging.measures import Summed, difference, measured
from engine.claims.judging.ranges import figure
from engine.claims.judging.rulings import Ruling
from engine.claims.notation import readings as r
from engine.claims.notation.readings import Statistic as S
from engine.claims.selections import narrowed, selection_of
from engine.statistics.intervals import Floats

MOST_GAPS, MOST_NEAR, MOST_SUMMED = 600, 40, 3
MISTAKEN_FOR = {
    None: (S.BEST, S.WORST, S.MEDIAN),
    S.CI: (S.RANGE, S.WILSON),
    S.RANGE: (S.CI,),
    S.SD: (S.SE, S.MARGIN),
    S.SE: (S.SD, S.MARGIN),
    S.MARGIN: (S.SD, S.SE),
    S.P: (S.P_T,),
    S.P_T: (S.P,),
}
"""What people quote in place of each statistic; None is the mean."""


class Fact(NamedTuple):
    value: float
    cells: tuple[Cell, ...]
    statistic: S | None = None


class Tracer:
    def __init__(self, judge: Judge) -> None:
        self._judge, self._body = judge, judge.body

    def slip(self, ruling: Ruling) -> r.Comparison | None:
        """What a wrong figure really is, where that is another statistic of the same result."""
        claim = narrowed(ruling.claim, ruling.case, self._body)
        if not isinstance(claim, r.Comparison) or not claim.relation.is_figure:
            return None
        statistic, of = (
            (claim.left.statistic, claim.left.of) if isinstance(claim.left, r.Summary) else (None, claim.left)
        )
        tried: list[r.Quantity] = [r.Summary(other, of) for other in MISTAKEN_FOR.get(statistic, ())]
        if isinstance(of, r.Arithmetic):
            turned = r.Arithmetic(of.right, of.operator, of.left)
            tried = [r.Summary(statistic, turned) if statistic else turned, *(tried if statistic else ())]
        if isinstance(ruling.found, Summed):
            tried += self._sums(ruling.found.cells)
        claims = (r.Comparison(quantity, r.Relation.IS, claim.right) for quantity in tried)
        return next(filter(self._judge.supports, claims), None)

    def trace(self, number: r.Number, near: Sequence[Cell], summed: bool = False) -> r.Comparison | None:
        """`summed` is for a sentence that sums conditions up, where some one condition would match by chance."""
        if not summed and (found := self._nearest(number, near)):
            return found
        sums = self._sums(near)
        ends = [r.Summary(end, own) for own in sums for end in (S.LOW, S.HIGH)] * summed
        return next(
            filter(self._judge.supports, (r.Comparison(own, r.Relation.IS, number) for own in sums + ends)), None
        )

    def _sums(self, near: Sequence[Cell]) -> list[r.Quantity]:
        """The headline's aggregates, for the first few methods that are spoken of."""
        body = self._body
        headlines = (Cell(own.file, own.method, None, body.files[own.file].design.headline.name) for own in near)
        cells = [cell for cell in dict.fromkeys(headlines) if body.benchmark(cell)][:MOST_SUMMED]
        sides = [selection_of(cell, body) for cell in cells]
        return [
            *(selection_of(cell._replace(metric=name), body) for cell in cells for name in sorted(body.aggregates)),
            *(r.Summary(statistic, side) for side in sides for statistic in (S.AVERAGE, S.TASK_MEDIAN)),
            *(r.Summary(S.IMPROVEMENT, r.Arithmetic(a, r.Operator.MINUS, b)) for a, b in permutations(sides, 2)),
        ]

    def _nearest(self, number: r.Number, near: Sequence[Cell]) -> r.Comparison | None:
        """Of the facts that round to the number, the one that has most in common with the results `near`."""
        near = list(dict.fromkeys(near))[:MOST_NEAR]
        facts, values, percents = self._index
        matches = np.zeros(len(facts), bool)
        for percent in set(percents.tolist()) - ({0.0} if number.percent else set()):
            matches |= (percents == percent) & figure(number, r.Relation.IS, percent or None).holds(values)

        def likeness(fact: Fact) -> tuple[int, bool]:
            shared = (sum(a == b for a, b in zip(fact.cells[0][:4], cell[:4], strict=True)) for cell in near)
            return max(shared, default=0) - (fact.statistic is not None) - len(fact.cells), not fact.statistic

        best = max((facts[place] for place in np.flatnonzero(matches)), key=likeness, default=None)
        if best is None:
            return None
        first, *second = (selection_of(cell, self._body) for cell in best.cells)
        quantity: r.Quantity = r.Arithmetic(first, r.Operator.MINUS, second[0]) if second else first
        return r.Comparison(r.Summary(best.statistic, quantity) if best.statistic else quantity, r.Relation.IS, number)

    @cached_property
    def _index(self) -> tuple[list[Fact], Floats, Floats]:
        facts = list(self._facts())
        percents = [0.0 if fact.statistic is S.TOTAL else self._body.percent(fact.cells[0]) or 0.0 for fact in facts]
        return facts, np.array([fact.value for fact in facts]), np.array(percents)

    def _facts(self) -> Iterator[Fact]:
        body = self._body
        for file, evidence in enumerate(body.files):
            for key, sample in evidence.samples.items():
                cells, found = (Cell(file, *key),), sample.estimate
                yield Fact(found.mean, cells)
                if found.error and found.interval and not body.metric(cells[0]).exact:
                    values = (*found.interval, sample.values.min(), sample.values.max(), found.error * found.n**0.5)
                    for statistic, value in zip((S.LOW, S.HIGH, S.MIN, S.MAX, S.SD), values, strict=True):
                        yield Fact(value, cells, statistic)
                if sample.pooled:
                    yield Fact(sample.pooled[0], cells, S.TOTAL)
        for a, b in islice(self._pairs(), MOST_GAPS):
            gap = difference(measured(a, body), measured(b, body)).value
            yield Fact(abs(gap), (a, b) if gap >= 0 else (b, a))

    def _pairs(self) -> Iterator[tuple[Cell, Cell]]:
        files = self._body.files
        for file, evidence in enumerate(files):
            yield from ((Cell(file, *a), Cell(file, *b)) for a, b in evidence.pairs())
        for first, second in combinations(range(len(files)), 2):
            shared = (key for key in files[first].measured() if key in files[second].samples)
            yield from ((Cell(first, *key), Cell(second, *key)) for key in shared)
