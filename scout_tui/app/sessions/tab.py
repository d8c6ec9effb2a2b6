"""The Sessions tab."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from engine.progress import Progress
from engine.text.phrases import counted
from scout_tui.app.drawing import text
from scout_tui.app.drawing.panels import Panel
from scout_tui.app.sessions import columns
from scout_tui.app.teach.confirming import confirm
from scout_tui.app.widgets.canvas import Canvas
from scout_tui.app.widgets.menu import Menu
from scout_tui.app.widgets.page import ProsePage
from scout_tui.app.widgets.prompts import Ask, Pick
from scout_tui.app.widgets.screens import Tab
from scout_tui.model.model import Model

if TYPE_CHECKING:
    from sessions.store import Saved

EXPORTS = {"json": "The whole session as JSON", "csv": "The results as CSV", "md": "The results as a Markdown table"}
SHORTEST_LIST = 5
EMPTY = (
    "A session is one frozen round of a study, saved as a file.",
    "Press f to freeze the lab's round, or I to import your own results.",
)


def _verified(lines: list[str], width: int) -> text.Lines:
    return text.sections([text.paragraph(lines[0], width, "bold"), text.paragraphs(lines[1:], width)])


class SessionsTab(Tab):
    NEXT_STEPS = (("I", "import"), *Tab.NEXT_STEPS)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "enter,o",
            "open",
            "open",
            priority=True,
            tooltip="Open: its curve and evidence come back, and stepping can go on",
        ),
        Binding("u", "use", "use", tooltip="Use as the report's evidence, or stop using it"),
        Binding(
            "m",
            "main",
            "main",
            tooltip="Make it the main session, which a sentence that names none is about; or undo that",
        ),
        Binding("d", "diff", "diff", tooltip="Show how two sessions differ: press it on one, then on the other"),
        Binding("C", "app.compare", "compare", tooltip="Compare the sessions that the report uses, in one plot"),
        Binding("t,delete", "trash", "trash", tooltip="Move it to the folder's .trash; nothing is deleted"),
        Binding("z,ctrl+z", "take_back", "undo", tooltip="Bring back what was last moved to the trash"),
        Binding("v", "verify", "verify", tooltip="Verify: replay it and name each value that differs"),
        Binding("r", "rename", "rename", tooltip="Rename the file"),
        Binding("x", "export", "export", tooltip="Export as JSON, CSV or a Markdown table"),
        Binding("c", "confirm", "confirm", tooltip="Confirm: repeat this study on fresh seeds"),
    ]

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._workspace, self._library = model.workspace, model.library
        self._heads, self._list = Canvas("heads"), Menu("list", self._library.choose)
        self._box = Vertical(self._heads, self._list, id="sessions", classes="pane")
        self._preview = Canvas("preview", "pane", resized=self._draw_preview)
        self._chart = Canvas("curves", "pane", resized=self._draw_chart)
        self._listed: object = None

    def compose(self) -> ComposeResult:
        yield Vertical(self._box, self._chart, id="browsing")
        yield self._preview

    def offers(self, action: str) -> bool:
        return bool(self._library.trashed if action == "take_back" else self._library.entries)

    def enter(self) -> None:
        self.screen.set_focus(self._list)

    def draw(self) -> None:
        library, main = self._library, self._workspace.main
        roles = {saved.path: "main" if saved is main else "used" for saved in self._workspace.evidence}
        roles |= {library.first_of_diff: "diff A"} if library.first_of_diff else {}
        width, height = self.room
        width = (self._box.size.width or width - 4) - 1  # less the scroll bar
        if (listed := (library.entries, roles, width, height)) != self._listed:
            self._listed = listed
            heads, rows = columns.listed(library.entries, roles, width)
            count = counted(len(library.entries), "session")
            folder = self._workspace.folder
            self._box.border_title = text.line(f"{count} in {folder if folder.parts else 'this folder'}", "bold")
            tall = sum(row.plain.count("\n") + 1 for row in rows) + 3  # with the heads and the border
            self._box.styles.height = min(max(tall, SHORTEST_LIST), height // 2)
            self._heads.show([heads] * bool(rows))
            self._list.show(rows, library.cursor)
        self._draw_preview()
        self._draw_chart()

    def _draw_chart(self) -> None:
        """Only a very wide window has one."""
        entry, saved, room = self._library.entry, self._library.preview, self._chart.size
        if not (room.width and self._chart.is_stale(entry, saved, room)):
            return

        def draw(shown: "Saved", progress: Progress) -> Panel:
            from scout_tui.app.sessions.curves import headline_chart

            return headline_chart(shown, room, self._workspace.charset, progress)

        self.model.jobs.cancel("preview")
        if entry and saved and entry.replayed:
            self.model.jobs.start("preview", partial(draw, saved), self._chart.present)
        else:
            self._chart.present(Panel("Curves", [text.line("Open it to see them.", text.FAINT)] * bool(saved)))

    def _draw_preview(self) -> None:
        entry, saved, (width, height) = self._library.entry, self._library.preview, self._preview.size
        if entry is None:
            self._preview.set_title(text.line("Nothing here yet", "bold"))
            self._preview.show(text.paragraphs(EMPTY, width))
            return
        lines = text.paragraphs(entry.details, width)
        if saved and width:
            from scout_tui.app.drawing.digest import digest

            lines += [Text()] * (height - len(lines) > 8)
            lines += digest(saved, (width, height - len(lines)), judged=entry.replayed)
        self._preview.set_title(text.line(entry.path.name, "bold"))
        self._preview.show(lines)

    def _chosen(self) -> Path | None:
        if self._library.chosen is None:
            self.model.status.say("There is no session to choose.")
        return self._library.chosen

    def action_open(self) -> None:
        if path := self._chosen():
            self._library.load(path, lambda saved: self.model.open([saved]))

    def action_use(self) -> None:
        if path := self._chosen():
            self._library.toggle_use(path)

    def action_main(self) -> None:
        if path := self._chosen():
            self._library.toggle_main(path)

    def action_diff(self) -> None:
        def show(a: "Saved", b: "Saved") -> None:
            from scout_tui.app.sessions.diff import DiffPage

            self.app.push_screen(DiffPage(self.model, a, b))

        self._library.diff(show)

    def action_trash(self) -> None:
        if path := self._chosen():
            self._library.put_in_trash(path)

    def action_take_back(self) -> None:
        self.model.take_back()

    def action_verify(self) -> None:
        def show(lines: list[str]) -> None:
            self.app.push_screen(ProsePage(self.model, "Verify", partial(_verified, lines)))

        if path := self._chosen():
            self._library.verify(path, show)

    async def action_rename(self) -> None:
        if path := self._chosen():
            rename = partial(self._library.rename, path)
            await self.app.push_screen(Ask("Rename", "A new name for the file.", path.stem, rename))

    async def action_export(self) -> None:
        if path := self._chosen():
            kinds = [(label, partial(self._library.export, path, kind)) for kind, label in EXPORTS.items()]
            await self.app.push_screen(Pick("Export", kinds))

    def action_confirm(self) -> None:
        if path := self._chosen():
            self._library.load(path, partial(confirm, self.model, self.app.push_screen))

    def help(self) -> list[tuple[str, str]]:
        from scout_tui.app.teach.glossary import MAIN_SESSION

        return [
            (
                "Sessions",
                "Each freeze is a TOML file that can be read, diffed and handed in. "
                "A file is replayed before it is used: one whose values are not what its settings give is labelled, "
                "and earns no tick.",
            ),
            ("used", "The report is checked against this session. u starts or stops that."),
            MAIN_SESSION,
            ("result", "Each method's mean on the headline metric. The box below or beside has the intervals."),
        ]
