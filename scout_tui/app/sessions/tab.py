"""The Sessions tab."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from rich.text import Span, Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from engine.text.phrases import counted
from scout_tui.app.drawing import text
from scout_tui.app.teach.confirming import confirm
from scout_tui.app.widgets.canvas import Canvas
from scout_tui.app.widgets.menu import Menu
from scout_tui.app.widgets.page import static_page
from scout_tui.app.widgets.prompts import Ask, Pick
from scout_tui.app.widgets.screens import Tab
from scout_tui.model.model import Model

if TYPE_CHECKING:
    from sessions.store import Saved

EXPORTS = {"json": "The whole session as JSON", "csv": "The results as CSV", "md": "The results as a Markdown table"}
EMPTY = (
    "There are no sessions here yet. Press f to freeze one, or make one from your own results with `scout-tui import`."
)


class SessionsTab(Tab):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "enter,o",
            "open",
            "open",
            priority=True,
            tooltip="Open: its curve and evidence come back, and stepping can go on",
        ),
        Binding("u", "use", "evidence", tooltip="Use as the report's evidence, or stop using it"),
        Binding(
            "m",
            "main",
            "main",
            tooltip="Make it the main session, which a sentence that names none is about; or undo that",
        ),
        Binding("d", "diff", "diff", tooltip="Diff two sessions: press it on one, then on the other"),
        Binding("v", "verify", "verify", tooltip="Verify: replay it and name each value that differs"),
        Binding("r", "rename", "rename", tooltip="Rename the file"),
        Binding("x", "export", "export", tooltip="Export as JSON, CSV or a Markdown table"),
        Binding("c", "confirm", "confirm", tooltip="Confirm: repeat this study on fresh seeds"),
    ]

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._workspace, self._library = model.workspace, model.library
        self._list, self._details = Menu("list", self._library.choose), Canvas("details")
        self._listed: object = None

    def compose(self) -> ComposeResult:
        yield self._list
        yield self._details

    def enter(self) -> None:
        self.screen.set_focus(self._list)

    def draw(self) -> None:
        library, workspace = self._library, self._workspace
        listed = (library.entries, library.first_of_diff, workspace.evidence, workspace.main, self.app.size.width)
        if listed != self._listed:
            self._listed = listed
            self._draw_list()
        self._draw_details()

    def _draw_list(self) -> None:
        main = self._workspace.main
        signs = {saved.path: "M" if saved is main else "*" for saved in self._workspace.evidence}
        room = max(self.app.size.width, 60) - 9
        name = min(max((len(entry.path.stem) for entry in self._library.entries), default=0), room // 2)
        headline = min(max((len(entry.headline) for entry in self._library.entries), default=0), room - name - 9)

        self._list.border_title = text.line(
            f"{counted(len(self._library.entries), 'session')} in {self._workspace.folder}"
        )
        self._list.border_subtitle = Text("* evidence for the report, M its main session")
        self._list.show(
            [
                Text(
                    f"{'A' if entry.path == self._library.first_of_diff else ' '}{signs.get(entry.path, ' ')} "
                    f"{text.fitted(entry.path.stem, name)}  {text.fitted(entry.settings, room - name - headline - 1)}  "
                    f"{text.fitted(entry.headline, headline)}",
                    spans=[Span(0, 999, text.WARNING)] if entry.trouble else None,
                )
                for entry in self._library.entries
            ],
            self._library.cursor,
        )

    def _draw_details(self) -> None:
        entry = self._library.entry
        self._details.set_title(text.line(entry.path.name if entry else ""))
        self._details.show(text.paragraphs(entry.details if entry else [EMPTY], max(self.app.size.width, 60) - 4))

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

    def action_verify(self) -> None:
        def show(lines: list[str]) -> None:
            self.app.push_screen(static_page(self.model, "Verify", partial(text.paragraphs, lines)))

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
            MAIN_SESSION,
        ]
