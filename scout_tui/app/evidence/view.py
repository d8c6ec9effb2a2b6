"""A frozen result in sections, the answer first."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rich.text import Text

from engine.evidence.design import Metric
from engine.evidence.results import Key
from engine.presenting import answer, display, notices, summaries
from engine.presenting.finding import Order, matches, ordered
from engine.presenting.standings import Standings
from engine.presenting.summaries import Comparison
from engine.studies.session import ImportedSession
from engine.text.phrases import capitalised, counted, listed
from scout_tui.app.drawing import text
from scout_tui.app.drawing.axes import Landmark
from scout_tui.app.drawing.curves import curve_chart, legend
from scout_tui.app.drawing.dots import DotRow, dot_plot, figures, results_plot
from scout_tui.app.drawing.overall import Overall
from scout_tui.app.drawing.panels import Panel, Section, Size, table_section
from scout_tui.app.drawing.text import Lines
from sessions.confirm import attempts_at
from sessions.store import Saved

MOST_CHARTS, CHART_SIZE = 12, (48, 10)
ZERO = Landmark(0, "no difference")


@dataclass(frozen=True)
class Sheet:
    """One metric of one session, narrowed by a search and put in an order."""

    saved: Saved
    metric: Metric
    compared: Sequence[Comparison]
    search: str
    order: Order
    charset: str
    standings: Standings | None

    def sections(self) -> list[Section]:
        evidence, session = self.saved.evidence, self.saved.session
        overall = self._overall()
        leads = not self.search and self.order is Order.GIVEN  # what was just asked for must be in view
        each = f"Each {evidence.design.condition_noun}" if overall else "Answer"
        found = [*overall * leads, Section(each, 96, self._answer)]
        found += [Section("Differences", 80, self._differences)] * bool(self._pairs)
        found += overall * (not leads)
        found.append(Section("Notes", 40, self._notes))
        found += [Section("Curves", 100, self._curves)] * bool(self._charted)
        found += [Section("Other metrics", 70, self._other_metrics)] * bool(self._others and self._keys)
        runs = summaries.runs(evidence) if evidence.design.costs else summaries.runs_of(evidence, self._keys)
        tables = [runs, summaries.failure_modes(evidence), *session.breakdowns()]
        return found + [table_section(table) for table in tables if table and table.rows]

    def _overall(self) -> list[Section]:
        if self.standings is None:
            return []
        missing = notices.missing_runs(self.saved.evidence) or ""
        return Overall(self.standings, f"in {self.saved.path.name}", missing, self.search, self.charset).sections()

    @cached_property
    def _ordered(self) -> list[Key]:
        return ordered(self.saved.evidence, self.metric, self.order)

    @cached_property
    def _keys(self) -> list[Key]:
        return [key for key in self._ordered if matches(self.search, key.method, key.condition)]

    @cached_property
    def _pairs(self) -> list[Comparison]:
        places = {key: place for place, key in enumerate(self._ordered)}
        kept = (pair for pair in self.compared if matches(self.search, pair.a.method, pair.b.method, pair.a.condition))
        return sorted(kept, key=lambda pair: min(places[pair.a], places[pair.b]))

    @cached_property
    def _others(self) -> list[Metric]:
        return [other for other in self.saved.evidence.design.results if other != self.metric]

    @cached_property
    def _charted(self) -> list[str | None]:
        """The conditions that have curves. A lab's are in the Lab tab."""
        session, conditions = self.saved.session, dict.fromkeys(key.condition for key in self._keys)
        if not isinstance(session, ImportedSession):
            return []
        return [condition for condition in conditions if session.curves(condition, self.metric.name)]

    def _answer(self, room: Size) -> Panel:
        evidence, (width, height) = self.saved.evidence, room
        title = f"{summaries.metric_title(evidence, self.metric)} in {self.saved.path.name}"
        title += "" if evidence.round is None else f", round {evidence.round}/{evidence.last_round}"
        fewest, most = evidence.seed_counts[0], evidence.seed_counts[-1]
        title += ", " + f"{fewest:,} to " * (fewest < most) + counted(most, "seed")
        lead = self._lead(width)
        if not self._keys:
            return Panel(title, text.paragraph(f'Nothing matches "{self.search}". Press esc to see them all.', width))
        plot = results_plot(evidence, self._keys, width, height - len(lead))
        return Panel(title, plot.rows, plot.head, plot.axis, self._narrowing() or plot.legend, lead)

    def _lead(self, width: int) -> Lines:
        """What the figures show, and anything that a reader must not miss. Doubted values are given no answer."""
        evidence = self.saved.evidence
        lines = text.paragraph(evidence.doubt or "", width, text.WARNING)
        if not evidence.doubt:
            lines += text.paragraphs(answer.comparison(evidence, self.metric), width, "bold")
        if not evidence.doubt and self.metric == evidence.design.headline:
            lines += text.paragraph(notices.criterion(evidence) or "", width)
        for notice in (notices.failed_runs, notices.missing_runs):
            lines += text.paragraph(notice(evidence) or "", width, "red")
        if evidence.design.costs and not notices.same_episodes(evidence):
            lines += text.paragraph(notices.matching(evidence) or "", width, "yellow")
        return [*lines, Text()] if lines else []

    def _narrowing(self) -> Text:
        parts = [f'{len(self._keys):,} of {len(self._ordered):,} match "{self.search}" (esc clears)'] * bool(
            self.search
        )
        return text.line(", ".join(parts + [self.order] * (self.order is not Order.GIVEN)), "bold")

    def _differences(self, room: Size) -> Panel:
        evidence, width = self.saved.evidence, room[0]
        decimals = summaries.comparison_decimals(evidence, self.metric, self.compared)
        rows = [self._difference(pair, decimals, width // 4) for pair in self._pairs]
        plot = dot_plot(rows, width, ZERO, headings=("gap", "95% interval", "p"), own_scales=self._own_scales)
        notes = summaries.comparison_notes(self.compared)
        title = f"Differences in {self.metric.label}" + (f": {self._only_pair}" if self._only_pair else "")
        paired = {pair.gap.paired for pair in self._pairs}
        caption = text.line("compared " + listed([summaries.pairing(each) for each in sorted(paired)], last="or"))
        words = text.paragraph(" ".join(notes), width)
        if len(plot.lines) + len(words) <= room[1]:
            return Panel(title, [*plot.rows, *plot.axis, *words], plot.head, caption=caption)
        return Panel(title, plot.rows, plot.head, plot.axis, caption, [*words, Text()])

    @cached_property
    def _only_pair(self) -> str:
        """Where every row would have the same two methods, the title names them."""
        pairs = {f"{pair.a.method} minus {pair.b.method}" for pair in self._pairs}
        return pairs.pop() if len(pairs) == 1 and len(self._pairs) > 1 and not self._own_scales else ""

    @property
    def _own_scales(self) -> bool:
        return display.has_own_scales(self.saved.evidence, self.metric)

    def _difference(self, pair: Comparison, decimals: int, label_width: int) -> DotRow:
        evidence, gap, where = self.saved.evidence, pair.gap, pair.a.condition or ""
        decimals = summaries.comparison_decimals(evidence, self.metric, [pair], where) if self._own_scales else decimals
        side = answer.side(evidence, pair.a, pair.b)
        sign = {"higher": "↑", "lower": "↓", "unclear": "?"}[side]
        return DotRow(
            where if self._only_pair else text.joined(pair.a.method, " - ", pair.b.method, label_width),
            gap.mean,
            gap.interval,
            figures=[*figures(gap, decimals, signed=bool(gap.mean)), summaries.bare_p(pair)],
            verdict=Text() if evidence.doubt else text.line(f"{sign} {side}", "yellow" * (side == "unclear")),
            group="" if self._only_pair else where,
        )

    def _notes(self, room: Size) -> Panel:
        evidence = self.saved.evidence
        study = ": ".join(filter(None, [capitalised(display.title(evidence)), display.settings_line(evidence)]))
        told = {notice(evidence) for notice in (notices.criterion, notices.failed_runs, notices.missing_runs)}
        notes = [f"{text.fitted(study, 300).rstrip()}."] * bool(evidence.settings)
        notes += [notice for notice in notices.every_notice(evidence) if notice not in told]
        notes += notices.intervals(evidence, marked=False)
        notes += [summaries.WHAT_P_IS] * bool(self.compared)
        if any(answer.side(evidence, pair.a, pair.b) == "unclear" for pair in self.compared):
            notes.append('An "unclear" gap has not been shown to be there, nor to be absent.')
        notes += [summaries.CHERRY_PICKING] * self.metric.direction_known
        if attempts := attempts_at(self.saved):
            notes.append(f"This study has had {counted(attempts, 'attempt')} at confirmation.")
        return Panel("Notes", [line for note in notes for line in text.bullet(note, room[0])])

    def _other_metrics(self, room: Size) -> Panel:
        evidence, plots = self.saved.evidence, []
        for metric in self._others:
            keys = [key._replace(metric=metric.name) for key in self._keys]
            title = text.line(summaries.metric_title(evidence, metric), "bold")
            plots.append([title, *results_plot(evidence, keys, room[0]).lines])
        return Panel("Other metrics", text.sections(plots), caption=Text("m makes the next one the answer"))

    def _curves(self, room: Size) -> Panel:
        session, shown = self.saved.session, self._charted[:MOST_CHARTS]
        assert isinstance(session, ImportedSession)
        across = max(min(room[0] // CHART_SIZE[0], len(shown)), 1)
        size = ((room[0] + 2) // across - 2, CHART_SIZE[1] if len(shown) > 1 else min(room[1], 16))
        methods, charts = [method.name for method in self.saved.evidence.design.methods], []
        for condition in shown:
            curves = session.curves(condition, self.metric.name)
            chart = curve_chart(curves, self.metric, size, self.charset, methods=methods)
            charts.append([text.line(condition, "bold"), *chart] if condition else chart)
        rows = [text.beside(charts[start : start + across], size[0] + 2) for start in range(0, len(charts), across)]
        every = {c.method: c for condition in shown for c in session.curves(condition, self.metric.name)}
        more = f", the first {len(shown)} of {len(self._charted)} (/ finds others)" * (len(self._charted) > len(shown))
        title = f"{capitalised(self.metric.label)} by {session.step_name}{more}"
        caption = legend(list(every.values()), room[0] - 2, spread=True, methods=methods)
        return Panel(title, text.sections(rows), caption=caption)
