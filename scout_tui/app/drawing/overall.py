"""The sections that sum a study up over its conditions."""

from dataclasses import dataclass

from rich.text import Text

from engine.presenting.finding import matches
from engine.presenting.standings import NAMES, Standings, interval_of, side
from engine.statistics.aggregates import Aggregate, Bootstrapped
from engine.text.phrases import fixed
from scout_tui.app.drawing import text
from scout_tui.app.drawing.axes import Landmark
from scout_tui.app.drawing.dots import DotRow, dot_plot
from scout_tui.app.drawing.panels import SHORTEST, Panel, Section, Size
from scout_tui.app.drawing.profiles import profile_chart
from scout_tui.app.drawing.text import Lines

EVEN = Landmark(0.5, "even")
MOST_PROFILES, PROFILE_ROWS = 6, 14


@dataclass(frozen=True)
class Overall:
    found: Standings
    source: str
    """How the first title ends."""
    warning: str
    search: str
    charset: str

    def sections(self) -> list[Section]:
        scaled = self.found.suite.scale is not None
        sections = [Section("Overall", 60, self._iqm)] * scaled
        sections += [Section("Head to head" if scaled else "Overall", 80, self._head_to_head)] * bool(self.found.pairs)
        return sections + [Section("Profiles", 56, self._profiles), Section("Aggregates", 60, self._others)] * scaled

    def _lead(self, width: int) -> Lines:
        return [
            *text.paragraph(" ".join(self.found.answer()), width, "bold"),
            *text.paragraph(self.warning, width, "red"),
            *text.paragraphs(self.found.cautions(), width, "yellow"),
            Text(),
        ]

    def _rows(self, statistic: Aggregate, group: str = "") -> list[DotRow]:
        found, rows = self.found, []
        for method in found.suite.ranked:
            own, tint = found.suite.aggregate(method, statistic), text.method_colour(found.evidence.design, method)
            rows.append(DotRow(method, own.value, own.interval, (), _figures(own, found.decimals), tint, group=group))
        return rows

    def _iqm(self, room: Size) -> Panel:
        plot = dot_plot(self._rows(Aggregate.IQM), room[0], headings=("IQM", "95% interval"))
        caption = Text("IQM: the mean of the middle half of all runs")
        title = f"{self.found.title} {self.source}".strip()
        title = title if len(title) <= room[0] - 2 else self.found.title
        return Panel(title, plot.rows, plot.head, plot.axis, caption, self._lead(room[0]))

    def _others(self, room: Size) -> Panel:
        suite = self.found.suite
        rows = [row for statistic in suite.statistics[1:] for row in self._rows(statistic, NAMES[statistic])]
        plot = dot_plot(rows, room[0], headings=("value", "95% interval"), own_scales=True)
        goal = suite.scale and suite.scale.goal
        caption = Text(f"the gap is the shortfall from {goal:g}: lower is better" if goal else "")
        return Panel("Other aggregates", plot.rows, plot.head, caption=caption)

    def _head_to_head(self, room: Size) -> Panel:
        found, rows = self.found, []
        for a, b in [pair for pair in found.pairs if matches(self.search, *pair)] or found.pairs:
            chance, record = found.suite.improvement(a, b), "-".join(map(str, found.suite.record(a, b)))
            mark = {1: f"↑ {found.better}", 0: "? unclear", -1: f"↓ {found.worse}"}[way := side(chance, EVEN.value)]
            figures = [record, *_figures(chance, found.chance_decimals)]
            label, verdict = text.joined(a, " vs ", b, room[0] // 3), text.line(mark, "" if way else "yellow")
            rows.append(DotRow(label, chance.value, chance.interval, figures=figures, verdict=verdict))
        record = "-".join(word[0].upper() for word in found.outcomes)
        plot = dot_plot(rows, room[0], EVEN, headings=(record, "chance", "95% interval"), bounds=(0, 1))
        caption = text.line(f"{record}: {', '.join(found.outcomes)}; chance: that a run is {found.better}")
        title = found.pairs_title + f" {self.source}" * (not found.suite.scale)
        title += ", for the leader (/ finds others)" * (not found.all_paired)
        if found.suite.scale:
            return Panel(title, plot.rows, plot.head, plot.axis, caption)
        return Panel(title, plot.rows, plot.head, plot.axis, caption, self._lead(room[0]))

    def _profiles(self, room: Size) -> Panel:
        found = self.found
        shown, methods = found.suite.ranked[:MOST_PROFILES], [method.name for method in found.evidence.design.methods]
        places = [methods.index(method) for method in shown]
        names = (text.line(f"{text.marker(place)} {methods[place]}", text.colour(place)) for place in places)
        rows = room[1] if room[1] < PROFILE_ROWS + SHORTEST else PROFILE_ROWS  # nothing else would fit under it
        chart = profile_chart(found.suite, shown, methods, (room[0], rows), self.charset)
        first = f", top {len(shown)}" * (len(shown) < len(found.suite.ranked))
        return Panel(f"Share of runs above each {found.score}{first}", chart, caption=Text("  ").join(names))


def _figures(found: Bootstrapped, decimals: int) -> list[str]:
    return [fixed(found.value, decimals), interval_of(found, decimals) or "none: 1 seed"]
