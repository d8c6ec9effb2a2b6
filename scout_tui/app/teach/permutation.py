"""The arithmetic behind a p-value."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from engine.evidence.design import Metric
from engine.evidence.results import Evidence
from engine.presenting.worked_permutation import permutation_working
from scout_tui.app.drawing.panels import table_section
from scout_tui.app.teach.closeup import Closeup, Drawing
from scout_tui.model.cycle import following
from scout_tui.model.model import Model


class PermutationPage(Closeup):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n,m", "pair(1)", "next comparison"),
        Binding("p", "pair(-1)", "previous"),
    ]

    def __init__(self, model: Model, evidence: Evidence, metric: Metric) -> None:
        super().__init__(model)
        self._evidence, self._metric, self._pairs = evidence, metric, list(evidence.pairs(metric))
        judged = (pair for pair in self._pairs if pair[0].condition == evidence.design.criterion_condition)
        self._pair = next(judged, self._pairs[0])

    def footer(self) -> list[BindingType]:
        return super().footer() if len(self._pairs) > 1 else []

    def action_pair(self, step: int) -> None:
        self._pair = following(self._pairs, self._pair, step)
        self.redraw()

    def drawing(self) -> Drawing:
        (a, b), evidence = self._pair, self._evidence
        title = ", ".join(filter(None, [f"The p-value for {a.method} - {b.method}", a.condition, self._metric.label]))
        return lambda progress: (title, list(map(table_section, permutation_working(evidence, a, b, progress))))
