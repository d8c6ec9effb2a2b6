"""True sentences that sum conditions up. Each is empty where the evidence has no such figure.

Their cells name a method and a metric, and no condition.
"""

from collections.abc import Iterator, Sequence

from engine.claims.body import Cell
from engine.claims.judging.judge import Judge
from engine.claims.judging.measures import Plain, Summed
from engine.claims.notation import readings as r
from engine.claims.notation.readings import Relation
from engine.claims.notation.readings import Statistic as S
from engine.claims.reading.phrasebook import THE_FIELD, Form
from engine.claims.selections import selection_of
from engine.claims.wording.statements import Statements, figure
from engine.text.markup import escaped_name


class Overview:
    def __init__(self, judge: Judge, say: Statements) -> None:
        self._judge, self._body, self.say = judge, judge.body, say

    def _value(self, quantity: r.Quantity) -> Plain | None:
        found = self._judge.rule(r.Comparison(quantity, Relation.IS, r.Number("0"))).found
        return found if isinstance(found, Plain) else None

    def _counted(self, quantity: r.Quantity) -> str:
        return f"{found.value:,.0f}" if (found := self._value(quantity)) else ""

    def _gap(self, a: Cell, b: Cell | None) -> r.Arithmetic:
        """With no `b`, against the field."""
        ours = selection_of(a, self._body)
        return r.Arithmetic(ours, r.Operator.MINUS, selection_of(b, self._body) if b else r.Selection(ours.parts[1:]))

    def _foe(self, cell: Cell | None) -> str:
        return escaped_name(self._body.methods[cell.method].label) if cell else THE_FIELD

    def aggregate(self, cell: Cell, statistic: S | None = None) -> Summed | None:
        """With no statistic, the cell's metric is itself an aggregate."""
        selection = selection_of(cell, self._body)
        found = self._value(r.Summary(statistic, selection) if statistic else selection)
        return found if isinstance(found, Summed) else None

    def level(self, cell: Cell, statistic: S | None = None) -> str:
        found, form = self.aggregate(cell, statistic), Form[statistic.name] if statistic else Form.LEVEL
        return self.say.worded(form, cell, figure=figure(found)) if found else ""

    def contrast(self, a: Cell, b: Cell) -> str:
        """The difference in an aggregate, as strongly as its interval allows."""
        if not isinstance(gap := self._value(self._gap(a, b)), Summed):
            return ""
        if (interval := gap.figure.firm_interval) is None:
            return self.say.against(Form.OBSERVED, a, b, figure=figure(gap))
        if interval[1] < 0 and isinstance(turned := self._value(self._gap(b, a)), Summed):
            return self.say.against(Form.LOWER, a, b, figure=figure(turned))
        return self.say.against(Form.HIGHER if interval[0] > 0 else Form.UNDETECTED, a, b, figure=figure(gap))

    def improvement(self, a: Cell, b: Cell) -> str:
        if not isinstance(found := self._value(r.Summary(S.IMPROVEMENT, self._gap(a, b))), Summed):
            return ""
        return self.say.worded(Form.IMPROVEMENT, a, foe=self._foe(b), figure=figure(found))

    def record(self, a: Cell, b: Cell | None = None) -> str:
        """Wins, ties and losses against one method, or against them all."""
        gap, directed = self._gap(a, b), self._body.metric(a).direction_known
        up, down = (Relation.BETTER, Relation.WORSE) if directed else (Relation.ABOVE, Relation.BELOW)
        claims: dict[str, r.Claim] = {
            "n": r.Comparison(gap.left, up, gap.right),
            "losses": r.Comparison(gap.left, down, gap.right),
            "ties": r.Has(r.Quality.UNDETECTED, gap),
        }
        counts = {name: self._counted(r.Count(r.Counted.CONDITIONS, claim)) for name, claim in claims.items()}
        counts["m"] = self._counted(r.Summary(S.TASKS, gap))
        form = Form.RECORD if directed else Form.TALLY
        return self.say.worded(form, a, foe=self._foe(b), **counts) if all(counts.values()) else ""

    def criterion(self, cell: Cell) -> str:
        selection = selection_of(cell, self._body)
        met = self._counted(r.Count(r.Counted.CONDITIONS, r.Met(selection)))
        of = self._counted(r.Summary(S.TASKS, selection))
        return self.say.worded(Form.MET_ON, cell, n=met, m=of) if met and of else ""

    def on(self, claim: r.Claim, cells: Sequence[Cell]) -> Iterator[str]:
        """Sentences on the subject of a claim that sums up, the nearest first."""
        first, *others = dict.fromkeys(Cell(cell.file, cell.method, None, cell.metric) for cell in cells)
        statistics, counted = r.statistics_in(claim), [own for own in r.walk(claim) if isinstance(own, r.Count)]
        if self._body.is_aggregate(first):
            yield from (self.contrast(first, other) for other in others[:1])
            yield self.level(first)
            return
        if S.IMPROVEMENT in statistics and others:
            yield self.improvement(first, others[0])
        if counted and isinstance(counted[0].claim, r.Met):
            yield self.criterion(first)
        if counted and counted[0].what is r.Counted.CONDITIONS:
            yield self.record(first, others[0] if len(others) == 1 else None)
        yield self.level(first, S.TASK_MEDIAN if S.TASK_MEDIAN in statistics else S.AVERAGE)
