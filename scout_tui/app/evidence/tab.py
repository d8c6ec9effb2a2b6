"""The Evidence tab."""

from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from engine.evidence.design import Metric
from engine.progress import Progress
from scout_tui.app.cycle import following
from scout_tui.app.drawing.text import Lines, paragraph
from scout_tui.app.evidence.direction import ask_direction
from scout_tui.app.teach.glossary import COLUMNS, COMPARISONS
from scout_tui.app.widgets.canvas import Scroller
from scout_tui.app.widgets.screens import Tab, scout
from scout_tui.app.workspace import Workspace

if TYPE_CHECKING:
    from engine.studies.session import LabSession
    from sessions.store import Saved

NOTHING = "Nothing is frozen yet. Press f to freeze the lab's round, or open a session from 4 Sessions."


class EvidenceTab(Tab):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("m", "metric", "metric", tooltip="Show the next metric"),
        Binding("i", "interval", "interval", tooltip="Show how an interval is worked out"),
        Binding("c", "confirm", "confirm", tooltip="Confirm: repeat this study on fresh seeds"),
        Binding("t", "luck", "luck", tooltip="How lucky were these seeds? Try many other cohorts"),
        Binding("v", "map", "map", tooltip="Show a seed's paths on a map of the hall"),
        Binding("d", "direction", "direction", tooltip="Say whether an imported metric is better higher or lower"),
        Binding("s", "session", "session", tooltip="Show the next session of the report's evidence"),
        Binding("y", "copy", "copy", tooltip="Copy this page"),
    ]

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._page = workspace, Scroller("evidence")
        self._metric_name = ""
        self._drawn: object = None

    def compose(self) -> ComposeResult:
        yield self._page

    def enter(self) -> None:
        self._drawn = self._drawn if self._page.lines else None
        self.screen.set_focus(self._page)

    def on_resize(self) -> None:
        self.catch_up()

    def footer(self) -> list[BindingType]:
        saved = self._workspace.shown
        absent = {"map"} if not (saved and saved.evidence.design.conditions and saved.evidence.round) else set()
        absent |= {"session"} if len(self._workspace.evidence) < 2 else set()
        absent |= {"confirm", "luck"} if saved and saved.evidence.round is None else {"direction"}
        return [b for b in self.BINDINGS if saved and isinstance(b, Binding) and b.action not in absent]

    def _metric(self, saved: "Saved") -> Metric:
        design = saved.evidence.design
        return next((metric for metric in design.results if metric.name == self._metric_name), design.headline)

    def catch_up(self) -> None:
        saved, width = self._workspace.shown, self.app.size.width - 2
        if saved is None:
            self._page.show(paragraph(NOTHING, width))
        elif (wanted := (saved, self._metric(saved), width)) != self._drawn:
            if not (isinstance(self._drawn, tuple) and self._drawn[0] is saved):
                self._page.show([])
                self._page.scroll_home(animate=False)
            self._drawn = wanted

            def work(progress: Progress) -> Lines:
                from scout_tui.app.evidence.view import draw

                return draw(saved, wanted[1], max(width, 58), self._workspace.charset, progress)

            scout(self).jobs.cancel("evidence")
            scout(self).jobs.start("evidence", work, self._page.show, "Testing")

    def _saved(self) -> "Saved | None":
        if self._workspace.shown is None:
            scout(self).say(NOTHING)
        return self._workspace.shown

    def _lab_session(self) -> "LabSession | None":
        from engine.studies.session import LabSession

        saved = self._saved()
        if saved and not isinstance(saved.session, LabSession):
            scout(self).say("Imported results cannot be run again here.")
        elif saved and saved.evidence.doubt:
            scout(self).say(saved.evidence.doubt, error=True)
        elif saved and isinstance(saved.session, LabSession):
            return saved.session
        return None

    def action_metric(self) -> None:
        if saved := self._saved():
            self._metric_name = following(saved.evidence.design.results, self._metric(saved)).name
            self.catch_up()

    def action_direction(self) -> None:
        if saved := self._saved():
            ask_direction(scout(self), saved, self._metric(saved))

    def action_session(self) -> None:
        if len(evidence := self._workspace.evidence) < 2 or self._workspace.shown is None:
            scout(self).say("The report has no other evidence. Freeze again, or choose more in 4 Sessions.")
        else:
            self._workspace.shown = following(evidence, self._workspace.shown)
            scout(self).changed()

    async def action_interval(self) -> None:
        from scout_tui.app.teach.inspector import IntervalPage

        if saved := self._saved():
            await self.app.push_screen(IntervalPage(saved.evidence, self._metric(saved)))

    async def action_luck(self) -> None:
        from scout_tui.app.teach.luck import LuckPage

        if (session := self._lab_session()) and (saved := self._saved()):
            await self.app.push_screen(LuckPage(session, self._metric(saved), self._workspace.charset))

    async def action_map(self) -> None:
        from scout_tui.app.teach.hall import MapPage

        if session := self._lab_session():
            await self.app.push_screen(
                MapPage(session.lab, session.settings, session.round, session.lab.criterion_condition)
            )

    def action_confirm(self) -> None:
        from scout_tui.app.teach.confirming import confirm

        if self._lab_session() and (saved := self._saved()):
            confirm(scout(self), saved)

    def action_copy(self) -> None:
        scout(self).copy(self._page.plain)

    def help(self) -> list[tuple[str, str]]:
        saved = self._workspace.shown
        metrics = [self._metric(saved), *saved.evidence.design.costs] if saved else []
        return [
            *((m.short or m.label, m.help) for m in metrics[:1] if m.help),
            *COLUMNS,
            *COMPARISONS,
            *((m.short or m.label, m.help) for m in metrics[1:]),
        ]
