"""How lucky were these seeds?"""

from typing import ClassVar

import numpy as np
from textual.binding import Binding, BindingType

from engine.evidence.design import Metric
from engine.evidence.results import Key
from engine.presenting.display import key_text
from engine.progress import Progress
from engine.studies.luck import Luck, repeat
from engine.studies.session import LabSession
from engine.text.phrases import counted
from scout_tui.app.drawing import text
from scout_tui.app.drawing.plot import plotting, widened
from scout_tui.app.drawing.text import Lines
from scout_tui.app.widgets.page import Drawing, Page, Size
from scout_tui.model.cycle import following
from scout_tui.model.model import Model


class LuckPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n,m", "result(1)", "next result"),
        Binding("p", "result(-1)", "previous"),
    ]

    def __init__(self, model: Model, session: LabSession, metric: Metric) -> None:
        super().__init__(model)
        self._session, self._metric, self._charset = session, metric, model.workspace.charset
        self._keys = list(session.evidence.measured(metric))
        self._key = session.evidence.criterion_keys()[-1]._replace(metric=metric.name)
        self._found: dict[Key, Luck] = {}

    def action_result(self, step: int) -> None:
        self._key = following(self._keys, self._key, step)
        self.redraw()

    def drawing(self) -> Drawing:
        key = self._key

        def draw(size: Size, progress: Progress) -> tuple[str, Lines]:
            self._found = self._found or repeat(self._session, progress)
            words = text.paragraphs(_findings(self._found[key], self._session.evidence.seed_counts[0]), size[0])
            chart = _histogram(self._found[key], (size[0], size[1] - len(words) - 1), self._charset)
            legend = text.line("░ other cohorts' means   Y yours   | the large-sample mean", "italic")
            return f"How lucky were these seeds? {key_text(key)}, {self._metric.label}", [*chart, legend, *words]

        return draw


def _findings(luck: Luck, seeds: int) -> list[str]:
    cohorts = len(luck.means)
    covered = (
        "A cohort of one has no interval."
        if luck.covered is None
        else f"{luck.covered} of their {cohorts} intervals ({luck.covered / cohorts:.0%}) cover it; 95% is the promise."
    )
    return [
        f"The same study on {cohorts} other cohorts of {counted(seeds, 'seed')} gave means from "
        f"{luck.means.min():.3f} to {luck.means.max():.3f}. "
        f"Yours, {luck.own_mean:.3f}, is above {luck.share_below:.0%} of them.",
        f"Over all {cohorts * seeds:,} seeds the mean is {luck.large_sample_mean:.3f}. {covered}",
        f"Reporting a cohort's best seed would move its score by {luck.best_seed_inflation:+.3f} on average.",
    ]


def _histogram(luck: Luck, size: Size, charset: str) -> Lines:
    x = widened(min(luck.means.min(), luck.own_mean), max(luck.means.max(), luck.own_mean))
    counts, edges = np.histogram(luck.means, bins=size[0] // 4, range=x)
    columns = np.linspace(*x, 2 * size[0])
    heights = counts[np.minimum(edges.searchsorted(columns, side="right") - 1, len(counts) - 1)]
    top = widened(0, max(counts.max(), 4))[1]
    with plotting(size, x, (0, top), charset, whole_x=False) as plot:
        plot.band(columns[heights > 0], 0 * columns[heights > 0], heights[heights > 0], "cyan")
        plot.line([luck.large_sample_mean] * 2, [0, top], symbol="|")
        plot.line([luck.own_mean] * 2, [0, top / 2], "magenta", "Y", "bold")
    return plot.lines
