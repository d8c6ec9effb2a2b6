"""The Evidence tab."""

from functools import partial
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from engine.evidence.design import Metric
from engine.labs import LABS
from engine.presenting.finding import Order, matches, ordered
from engine.progress import Progress, part
from scout_tui.app.drawing.panels import Placed, Size, arranged, words_section
from scout_tui.app.evidence.direction import direction_dialog
from scout_tui.app.teach.glossary import AGGREGATES, COLUMNS, COMPARISONS
from scout_tui.app.widgets.board import Board
from scout_tui.app.widgets.screens import Tab
from scout_tui.model.cycle import following
from scout_tui.model.model import Model

if TYPE_CHECKING:
    from engine.presenting.summaries import Comparison
    from engine.studies.session import LabSession
    from sessions.store import Saved

MANY_RESULTS = 12
"""With more, the key bar offers search and sort."""
NOTHING = "Nothing is frozen yet. Press f to freeze the lab's round, or open a session from 4 Sessions."
WELCOME = (NOTHING, "A frozen result appears here with every seed, its intervals, and what they do and do not show.")
FIRST_STEPS: list[BindingType] = [Binding("f", "app.freeze", "freeze"), Binding("I", "app.import", "import")]


class Request(NamedTuple):
    """Everything that the sections depend on."""

    saved: "Saved"
    metric: Metric
    search: str
    order: Order
    room: Size


class EvidenceTab(Tab):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "search", "search", key_display="/", tooltip="Search for a method or a condition"),
        Binding("o", "order", "sort", tooltip="Sort the results in the next order"),
        Binding("m", "metric", "metric", tooltip="Show the next metric"),
        Binding("i", "interval", "interval", tooltip="Show how an interval is worked out"),
        Binding("w", "permutation", "p-value", tooltip="Show how a p-value is worked out"),
        Binding("c", "confirm", "confirm", tooltip="Confirm: repeat this study on fresh seeds"),
        Binding("t", "luck", "luck", tooltip="How lucky were these seeds? Repeat the study on many others"),
        Binding("v", "map", "map", tooltip="Show a seed's paths on a map of the hall"),
        Binding("d", "direction", "direction", tooltip="Say whether an imported metric is better higher or lower"),
        Binding("s", "session", "session", tooltip="Show the next session of the report's evidence"),
        Binding("y", "copy", "copy", tooltip="Copy every section"),
    ]

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._workspace, self._board = model.workspace, Board()
        self._wanted: Request | None = None
        self._compared: dict[tuple[Saved, Metric], list[Comparison]] = {}
        """The latest tests, which a search or a resize should not run again."""

    def compose(self) -> ComposeResult:
        yield self._board

    def enter(self) -> None:
        self._wanted = self._wanted if self._board.placed else None
        self.screen.set_focus(self._board)

    def escape(self) -> None:
        self.model.evidence_search = ""

    def footer(self) -> list[BindingType]:
        return [*Board.BINDINGS[:1], *super().footer()] if self._workspace.shown else FIRST_STEPS

    def offers(self, action: str) -> bool:
        if (saved := self._workspace.shown) is None:
            return False
        lab = LABS.get(saved.evidence.design.name) if saved.evidence.round is not None else None
        design = saved.evidence.design
        many = len(design.methods) * len(design.condition_names) > MANY_RESULTS
        needs = {
            "search": many,
            "order": many,
            "metric": len(design.results) > 1,
            "map": lab is not None and "map" in lab.closeups,
            "session": len(self._workspace.evidence) > 1,
            "confirm": lab is not None,
            "luck": lab is not None,
            "direction": lab is None,
        }
        return needs.get(action, True)

    def applies(self, action: str) -> bool:
        depends_on_the_lab = action in ("map", "confirm", "luck", "direction")
        return self.offers(action) or not (depends_on_the_lab and self._workspace.shown)

    def _metric(self, saved: "Saved") -> Metric:
        design = saved.evidence.design
        return next((metric for metric in design.results if metric.name == self.model.evidence_metric), design.headline)

    def draw(self) -> None:
        (width, height), saved, model = self.room, self._workspace.shown, self.model
        room = width, height - 1
        if not self.display:
            return
        if saved is None:
            self._wanted = None
            self._board.show(arranged([words_section("Evidence", WELCOME)], room), heading=" ")
            return
        asked = Request(saved, self._metric(saved), model.evidence_search, model.evidence_order, room)
        before = self._wanted
        if asked == before:
            return
        self._wanted = asked
        if before is None or before.saved is not saved:
            self._board.show([])
        moved = before is None or before._replace(room=room) != asked
        model.jobs.cancel("evidence")
        model.jobs.start("evidence", partial(self._lay_out, asked), partial(self._show, moved), "Testing")

    def _show(self, rewind: bool, placed: list[Placed]) -> None:
        """Long tables on later pages are drawn once this one is up."""

        def draw_all(progress: Progress) -> None:
            for each in placed:
                progress(0)
                each.draw()

        self._board.show(placed, rewind=rewind)
        self.call_after_refresh(self.model.jobs.start, "evidence", draw_all, lambda _: None)

    def _lay_out(self, asked: Request, progress: Progress) -> list[Placed]:
        from engine.presenting.standings import standings
        from engine.presenting.summaries import compare
        from scout_tui.app.evidence.view import Sheet

        saved, metric, search, order, room = asked
        if (saved, metric) not in self._compared:
            self._compared = {(saved, metric): compare(saved.evidence, metric, True, part(progress, 0, 2))}
        overall = standings(saved.evidence, metric, part(progress, 1, 2), every_pair=bool(search))
        sheet = Sheet(saved, metric, self._compared[saved, metric], search, order, self._workspace.charset, overall)
        return arranged(sheet.sections(), room)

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

    async def action_search(self) -> None:
        from scout_tui.app.widgets.prompts import Ask

        def search(typed: str) -> None:
            self.model.evidence_search = typed.strip()

        if saved := self._saved():
            design = saved.evidence.design
            what = f"a method or a {design.condition_noun}" if design.conditions else "a method"
            hint = f"Part of the name of {what}. Put commas between several. Leave it empty to see them all."
            await self.app.push_screen(Ask("Search", hint, self.model.evidence_search, search))

    def action_order(self) -> None:
        if self._saved():
            self.model.evidence_order = following(list(Order), self.model.evidence_order)
            self.model.status.say(f"Sorted: {self.model.evidence_order}.")

    def action_metric(self) -> None:
        if saved := self._saved():
            self.model.evidence_metric = following(saved.evidence.design.results, self._metric(saved)).name

    def action_direction(self) -> None:
        if (saved := self._saved()) and not self.offers("direction"):
            self.model.status.say("d is for imported results: it says whether higher or lower is better.")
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
            keys = ordered(saved.evidence, self._metric(saved), self.model.evidence_order)
            found = [key for key in keys if matches(self.model.evidence_search, key.method, key.condition)]
            await self.app.push_screen(IntervalPage(self.model, saved.evidence, found or keys))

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

    def action_map(self) -> None:
        from scout_tui.app.teach.hall import show_map

        if session := self._lab_session():
            show_map(self, session.lab, session.settings, session.round, session.lab.criterion_condition)

    def action_confirm(self) -> None:
        from scout_tui.app.teach.confirming import confirm

        if self._lab_session() and (saved := self._saved()):
            confirm(self.model, self.app.push_screen, saved)

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._board.plain)

    def help(self) -> list[tuple[str, str]]:
        saved = self._workspace.shown
        metrics = [self._metric(saved), *saved.evidence.design.costs] if saved else []
        return [
            *((m.short or m.label, m.help) for m in metrics[:1] if m.help),
            *AGGREGATES * bool(saved and saved.evidence.design.is_benchmark),
            *COLUMNS,
            *COMPARISONS,
            *((m.short or m.label, m.help) for m in metrics[1:]),
        ]
