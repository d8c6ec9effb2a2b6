"""How lucky were these seeds?"""

from functools import partial

from rich.text import Text

from engine.evidence.design import Metric
from engine.evidence.results import Key
from engine.presenting.display import key_text
from engine.progress import Progress
from engine.studies.luck import Luck, repeat
from engine.studies.session import LabSession
from engine.text.phrases import counted
from scout_tui.app.drawing import text
from scout_tui.app.drawing.axes import Landmark
from scout_tui.app.drawing.dots import DotRow, dot_plot
from scout_tui.app.drawing.histogram import histogram
from scout_tui.app.drawing.panels import Panel, Section, Size
from scout_tui.app.teach.closeup import Drawing, OneOfMany
from scout_tui.model.model import Model

MOST_ROWS = 40
POOR_COVER = 0.9


class LuckPage(OneOfMany[Key]):
    def __init__(self, model: Model, session: LabSession, metric: Metric) -> None:
        judged = session.evidence.criterion_keys()[-1]._replace(metric=metric.name)
        super().__init__(model, list(session.evidence.measured(metric)), judged)
        self._session, self._metric = session, metric
        self._found: dict[Key, Luck] = {}

    def drawing(self) -> Drawing:
        key = self.subject

        def draw(progress: Progress) -> tuple[str, list[Section]]:
            self._found = self._found or repeat(self._session, progress)
            luck, seeds = self._found[key], self._session.evidence.seed_counts[0]
            tint = text.method_colour(self._session.lab, key.method)
            sections = [Section("Means", 58, partial(_means, luck, seeds, self._metric, tint))]
            sections += [Section("Intervals", 58, partial(_intervals, luck, self._metric))] * bool(luck.intervals)
            return f"How lucky were these seeds? {key_text(key)}, {self._metric.label}", sections

        return draw


def _means(luck: Luck, seeds: int, metric: Metric, tint: str, room: Size) -> Panel:
    width, height = room
    words = text.paragraph(f"Your mean, {luck.own_mean:.3f}, is above {luck.share_below:.0%} of them.", width, "bold")
    words += text.paragraphs(
        [
            f"They run from {luck.means.min():.3f} to {luck.means.max():.3f}, by the choice of seeds alone.",
            f"Reporting the best seed would move a mean by {luck.best_seed_inflation:+.3f} on average.",
        ],
        width,
    )
    own = Landmark(round(luck.own_mean, 3), "yours")
    bars = histogram(luck.means.tolist(), own, (width, height - len(words)), tint, metric.bounds)
    title = f"The means of {len(luck.means)} repeats, each with {counted(seeds, 'new seed')}"
    return Panel(title, [*words, *bars])


def _intervals(luck: Luck, metric: Metric, room: Size) -> Panel:
    (width, height), total, truth = room, len(luck.intervals), luck.large_sample_mean
    covered = sum(map(luck.covers, luck.intervals))
    held = f"{covered} of the {total} intervals ({covered / total:.0%}) hold the mean over all, {truth:.3f}."
    words = text.paragraph(held, width, "bold")
    why = " It misses more when a few seeds land far from the rest." * (covered < POOR_COVER * total)
    words += text.paragraph(f"A 95% interval should miss it about 1 time in 20.{why}", width)
    rows = [
        DotRow(
            f"{number:>2}",
            mean,
            ends,
            colour="" if luck.covers(ends) else "red",
            verdict=Text() if luck.covers(ends) else text.line("✗ misses", "red"),
        )
        for number, (mean, ends) in enumerate(zip(luck.means.tolist(), luck.intervals, strict=True), 1)
    ][: max(min(height - len(words) - 3, MOST_ROWS), 3)]
    plot = dot_plot(rows, width, Landmark(round(truth, 3), "mean over all"), headings=(), bounds=metric.bounds)
    return Panel(f"The intervals of the first {len(rows)} repeats", [*words, *plot.lines])
