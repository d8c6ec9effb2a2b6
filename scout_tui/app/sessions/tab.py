"""The Sessions tab."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from rich.text import Span, Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from engine.progress import Progress
from engine.text.phrases import counted
from scout_tui.app import opening
from scout_tui.app.drawing import text
from scout_tui.app.evidence.direction import ask_if_unknown
from scout_tui.app.report import restoring
from scout_tui.app.sessions import listing
from scout_tui.app.sessions.listing import Entry
from scout_tui.app.widgets.canvas import Canvas, Menu
from scout_tui.app.widgets.page import static_page
from scout_tui.app.widgets.prompts import Ask, Pick
from scout_tui.app.widgets.screens import Tab, scout
from scout_tui.app.workspace import Workspace

if TYPE_CHECKING:
    from sessions.store import Saved

EXPORTS = {"json": "The whole session as JSON", "csv": "The results as CSV", "md": "The results as a Markdown table"}
EMPTY = (
    "There are no sessions here yet. Press f to freeze one, or make one from your own results with `scout-tui import`."
)


class SessionList(Menu):
    def __init__(self, moved: Callable[[], None]) -> None:
        super().__init__("list")
        self.moved = moved  # type: ignore[method-assign]


class SessionsTab(Tab):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,o", "open", "open", tooltip="Open: its curve and evidence come back, and stepping can go on"),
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

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._list, self._details = SessionList(self._draw_details), Canvas("details")
        self._entries: list[Entry] = []
        self._known: dict[Path, Entry] = {}
        self._first_of_diff: Path | None = None

    def compose(self) -> ComposeResult:
        yield self._list
        yield self._details

    def enter(self) -> None:
        self.screen.set_focus(self._list)

    def on_resize(self) -> None:
        self._draw()

    @property
    def _entry(self) -> Entry | None:
        return self._entries[self._list.cursor] if self._list.cursor < len(self._entries) else None

    def catch_up(self, select: Path | None = None) -> None:
        select = select or (self._entry.path if self._entry else None)
        self._entries = entries = listing.scan(self._workspace.folder, self._known)
        self._list.cursor = next((index for index, entry in enumerate(entries) if entry.path == select), 0)
        self._draw()
        due = 0.0

        def read_one() -> None:
            nonlocal due
            if time.monotonic() > due:
                due = time.monotonic() + 0.3
                self.call_later(self._draw)

        jobs = scout(self).jobs
        jobs.cancel("listing")
        jobs.start("listing", partial(listing.fill, entries, self._known, read_one), lambda _: self._draw(), "Reading")

    def _draw(self) -> None:
        if not self.display:
            scout(self).jobs.cancel("listing")
            return
        self._entries = [listing.latest(entry, self._known) for entry in self._entries]
        main = self._workspace.main
        signs = {saved.path: "M" if saved is main else "*" for saved in self._workspace.evidence}
        room = max(self.app.size.width, 60) - 9
        name = min(max((len(entry.path.stem) for entry in self._entries), default=0), room // 2)
        headline = min(max((len(entry.headline) for entry in self._entries), default=0), room - name - 9)

        self._list.border_title = text.line(f"{counted(len(self._entries), 'session')} in {self._workspace.folder}")
        self._list.border_subtitle = Text("* evidence for the report, M its main session")
        self._list.show(
            [
                Text(
                    f"{'A' if entry.path == self._first_of_diff else ' '}{signs.get(entry.path, ' ')} "
                    f"{text.fitted(entry.path.stem, name)}  {text.fitted(entry.settings, room - name - headline - 1)}  "
                    f"{text.fitted(entry.headline, headline)}",
                    spans=[Span(0, 999, text.WARNING)] if entry.trouble else None,
                )
                for entry in self._entries
            ]
        )

    def _draw_details(self) -> None:
        entry = self._entry
        self._details.set_title(text.line(entry.path.name if entry else ""))
        self._details.show(text.paragraphs(entry.details if entry else [EMPTY], max(self.app.size.width, 60) - 4))

    def _chosen(self) -> Path | None:
        if self._entry is None:
            scout(self).say("There is no session to choose.")
        return self._entry.path if self._entry else None

    def _with_loaded(self, done: Callable[..., object], *paths: Path | None) -> None:
        def work(progress: Progress) -> list["Saved"]:
            from sessions import store

            return [store.load(path, progress) for path in paths if path]

        if all(paths):
            scout(self).jobs.start("files", work, lambda found: self.app.call_later(done, *found), "Opening")

    def action_open(self) -> None:
        self._with_loaded(lambda saved: opening.open_sessions(scout(self), [saved]), self._chosen())

    def action_use(self) -> None:
        app, path = scout(self), self._chosen()

        def use(saved: "Saved") -> None:
            self._workspace.use(saved)
            app.changed()
            app.say(
                saved.evidence.doubt or f"Added {saved.path.name} to the report's evidence.", bool(saved.evidence.doubt)
            )
            ask_if_unknown(app, saved)

        if path and any(saved.path == path for saved in self._workspace.evidence):
            self._workspace.drop(path)
            app.changed()
            app.say(f"{path.name} is no longer evidence.")
        else:
            self._with_loaded(use, path)

    def action_main(self) -> None:
        app, path, main = scout(self), self._chosen(), self._workspace.main

        def make_main(saved: "Saved") -> None:
            if joins := saved not in self._workspace.evidence:
                self._workspace.use(saved)
            self._workspace.set_main(saved.path)
            app.changed()
            app.say(f"{saved.path.name} is the main session: a sentence that names no session is about it.")
            if joins:
                ask_if_unknown(app, saved)

        if main and main.path == path:
            self._workspace.set_main(None)
            app.changed()
            app.say("There is no main session: a sentence that names none is about them all.")
        elif used := next((saved for saved in self._workspace.evidence if saved.path == path), None):
            make_main(used)
        else:
            self._with_loaded(make_main, path)

    def action_diff(self) -> None:
        app, path, first = scout(self), self._chosen(), self._first_of_diff
        self._first_of_diff = None

        def show(a: "Saved", b: "Saved") -> None:
            from scout_tui.app.sessions.diff import DiffPage

            app.push_screen(DiffPage(a, b, self._workspace.charset))

        if len(self._entries) < 2:
            app.say("A diff needs two sessions. Change a setting in the Lab and freeze again.")
        elif len(self._entries) == 2:  # the older is A
            self._with_loaded(show, self._entries[1].path, self._entries[0].path)
        elif first and first != path:
            app.say("")
            self._with_loaded(show, first, path)
        elif first is None and path:
            self._first_of_diff = path
            app.say(f"A is {path.name}. Move to the other session and press d again.")
        self._draw()

    def action_verify(self) -> None:
        app, path = scout(self), self._chosen()

        def work(progress: Progress) -> list[str]:
            from sessions.verify import verification

            return verification(path, progress)[1] if path else []

        def done(lines: list[str]) -> None:
            from engine.studies.replay import CAVEAT

            shown = [*lines[-1:], CAVEAT, *lines[:-1][:5000]]
            app.push_screen(static_page("Verify", lambda width: text.paragraphs(shown, width)))

        if path:
            app.jobs.start("files", work, done, "Replaying")

    async def action_rename(self) -> None:
        if (path := self._chosen()) is None:
            return

        def rename(name: str) -> None:
            from sessions.store import renamed

            new = renamed(path, name)
            self._workspace.moved(path, new)
            restoring.rename_in_other_reports(scout(self), path, new)
            self.catch_up(select=new)
            scout(self).save_soon()

        await self.app.push_screen(Ask("Rename", "A new name for the file.", path.stem, rename))

    async def action_export(self) -> None:
        app, path = scout(self), self._chosen()

        def export(kind: str, progress: Progress) -> Path:
            from sessions import disk, export, store

            assert path is not None
            content = export.EXPORTS[kind](store.load(path, progress), progress)
            return disk.write_numbered(path.with_name(f"{path.stem}-results.{kind}"), content)

        def start(kind: str) -> None:
            app.jobs.start(
                "files",
                partial(export, kind),
                lambda made: app.say(f"Exported to {made}."),
                "Exporting",
                essential=True,
            )

        if path:
            await app.push_screen(Pick("Export", [(label, partial(start, kind)) for kind, label in EXPORTS.items()]))

    def action_confirm(self) -> None:
        def start(saved: "Saved") -> None:
            from scout_tui.app.teach.confirming import confirm

            confirm(scout(self), saved)

        self._with_loaded(start, self._chosen())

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
