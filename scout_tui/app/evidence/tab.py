"""The Evidence tab."""

from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from engine.evidence.design import Metric
from engine.labs import LABS
from engine.progress import Progress
from scout_tui.app.drawing.text import Lines, paragraph
from scout_tui.app.evidence.direction import direction_dialog
from scout_tui.app.teach.glossary import COLUMNS, COMPARISONS
from scout_tui.app.widgets.canvas import Scroller
from scout_tui.app.widgets.screens import Tab
from scout_tui.model.cycle import following
from scout_tui.model.model import Model

if TYPE_CHECKING:
    from engine.studies.session import LabSession
    from sessions.store import Saved

NOTHING = "Nothing is frozen yet. Press f to freeze the lab's round, or open a session from 4 Sessions."


class EvidenceTab(Tab):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("m", "metric", "metric", tooltip="Show the next metric"),
        Binding("i", "interval", "interval", tooltip="Show how an interval is worked out"),
        Binding("w", "permutation", "p-value", tooltip="Show how a p-value is worked out"),
        Binding("c", "confirm", "confirm", tooltip="Confirm: repeat this study on fresh seeds"),
        Binding("t", "luck", "luck", tooltip="How lucky were these seeds? Try many other cohorts"),
        Binding("v", "map", "map", tooltip="Show a seed's paths on a map of the hall"),
        Binding("d", "direction", "direction", tooltip="Say whether an imported metric is better higher or lower"),
        Binding("s", "session", "session", tooltip="Show the next session of the report's evidence"),
        Binding("y", "copy", "copy", tooltip="Copy this page"),
    ]

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._workspace, self._page = model.workspace, Scroller("evidence")
        self._drawn: object = None

    def compose(self) -> ComposeResult:
        yield self._page

    def enter(self) -> None:
        self._drawn = self._drawn if self._page.lines else None
        self.screen.set_focus(self._page)

    def offers(self, action: str) -> bool:
        if (saved := self._workspace.shown) is None:
            return False
        lab = LABS.get(saved.evidence.design.name) if saved.evidence.round is not None else None
        needs = {
            "map": lab is not None and "map" in lab.closeups,
            "session": len(self._workspace.evidence) > 1,
            "confirm": lab is not None,
            "luck": lab is not None,
            "direction": lab is None,
        }
        return needs.get(action, True)

    def _metric(self, saved: "Saved") -> Metric:
        design = saved.evidence.design
        return next((metric for metric in design.results if metric.name == self.model.evidence_metric), design.headline)

    def draw(self) -> None:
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

            self.model.jobs.cancel("evidence")
            self.model.jobs.start("evidence", work, self._page.show, "Testing")

    def _saved(self) -> "Saved | None":
        if self._workspace.shown is None:
            self.model.status.say(NOTHING)
        return self._workspace.shown

    def _lab_session(self) -> "LabSession | None":
        from engine.studies.session import LabSession

        saved = self._saved()
        if saved and not isinstance(saved.session, LabSession):
            self.model.status.say("Imported results cannot be run again here.")
        elif saved and saved.evidence.doubt:
            self.model.status.say(saved.evidence.doubt, error=True)
        elif saved and isinstance(saved.session, LabSession):
            return saved.session
        return None

    def action_metric(self) -> None:
        if saved := self._saved():
            self.model.evidence_metric = following(saved.evidence.design.results, self._metric(saved)).name

    def action_direction(self) -> None:
        if (saved := self._saved()) and not self.offers("direction"):
            self.model.status.say("A lab knows which way its metrics are better.")
        elif saved:
            self.app.push_screen(direction_dialog(self.model, saved, self._metric(saved)))

    def action_session(self) -> None:
        if len(evidence := self._workspace.evidence) < 2 or self._workspace.shown is None:
            self.model.status.say("The report has no other evidence. Freeze again, or choose more in 4 Sessions.")
        else:
            self._workspace.shown = following(evidence, self._workspace.shown)

    async def action_interval(self) -> None:
        from scout_tui.app.teach.inspector import IntervalPage

        if saved := self._saved():
            await self.app.push_screen(IntervalPage(self.model, saved.evidence, self._metric(saved)))

    async def action_permutation(self) -> None:
        from scout_tui.app.teach.permutation import PermutationPage

        if (saved := self._saved()) and not any(saved.evidence.pairs(self._metric(saved))):
            self.model.status.say("A p-value compares two methods, and this session has only one.")
        elif saved:
            await self.app.push_screen(PermutationPage(self.model, saved.evidence, self._metric(saved)))

    async def action_luck(self) -> None:
        from scout_tui.app.teach.luck import LuckPage

        if (session := self._lab_session()) and (saved := self._saved()):
            await self.app.push_screen(LuckPage(self.model, session, self._metric(saved)))

    async def action_map(self) -> None:
        from scout_tui.app.teach.hall import MapPage

        if session := self._lab_session():
            await self.app.push_screen(
                MapPage(self.model, session.lab, session.settings, session.round, session.lab.criterion_condition)
            )

    def action_confirm(self) -> None:
        from scout_tui.app.teach.confirming import confirm

        if self._lab_session() and (saved := self._saved()):
            confirm(self.model, self.app.push_screen, saved)

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._page.plain)

    def help(self) -> list[tuple[str, str]]:
        saved = self._workspace.shown
        metrics = [self._metric(saved), *saved.evidence.design.costs] if saved else []
        return [
            *((m.short or m.label, m.help) for m in metrics[:1] if m.help),
            *COLUMNS,
            *COMPARISONS,
            *((m.short or m.label, m.help) for m in metrics[1:]),
        ]
