"""The arithmetic behind a p-value."""

import math
from functools import partial

from rich.text import Text

from engine.evidence.design import Metric
from engine.evidence.results import Evidence, Key
from engine.presenting.worked_permutation import permutation_working
from engine.progress import Progress
from engine.statistics.permutation import dealt_gaps
from scout_tui.app.drawing.axes import Landmark
from scout_tui.app.drawing.histogram import histogram
from scout_tui.app.drawing.panels import WHOLE_WIDTH, Panel, Section, Size, table_section
from scout_tui.app.teach.closeup import Drawing, OneOfMany
from scout_tui.model.model import Model

TABLE_ROWS = 24
"""What the picture leaves for the tables under it."""


class PermutationPage(OneOfMany[tuple[Key, Key]]):
    def __init__(self, model: Model, evidence: Evidence, metric: Metric) -> None:
        pairs = list(evidence.pairs(metric))
        judged = (pair for pair in pairs if pair[0].condition == evidence.design.criterion_condition)
        super().__init__(model, pairs, next(judged, pairs[0]))
        self._evidence, self._metric = evidence, metric

    def drawing(self) -> Drawing:
        (a, b), evidence = self.subject, self._evidence
        title = ", ".join(filter(None, [f"The p-value for {a.method} - {b.method}", a.condition, self._metric.label]))

        def draw(progress: Progress) -> tuple[str, list[Section]]:
            first, second = evidence.samples[a], evidence.samples[b]
            gaps = dealt_gaps(first.values, second.values, progress).tolist()
            real = abs(first.estimate.mean - second.estimate.mean)
            picture = Section("Picture", WHOLE_WIDTH, partial(_picture, gaps, real))
            return title, [picture, *map(table_section, permutation_working(evidence, a, b, progress))]

        return draw


def _picture(gaps: list[float], real: float, room: Size) -> Panel:
    own = Landmark(float(f"{real:.3g}"), "the real gap")
    bars = histogram(gaps, own, (room[0], room[1] - TABLE_ROWS), "cyan", (0, math.inf))
    return Panel(f"The gaps of {len(gaps):,} deals", bars, caption=Text("p is the share at the real gap or beyond"))
