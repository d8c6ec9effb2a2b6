"""The app's shell: the tabs, the keys that work everywhere, and saving."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.driver import Driver
from textual.widgets import Button

from engine.errors import InputError
from scout_tui.app import opening
from scout_tui.app.jobs import Jobs
from scout_tui.app.lab.tab import LabTab
from scout_tui.app.report import restoring
from scout_tui.app.typeahead import OrderedKeysApp
from scout_tui.app.widgets.canvas import Canvas
from scout_tui.app.widgets.keys import Footer, commands
from scout_tui.app.widgets.screens import Tab, TooSmall
from scout_tui.app.widgets.status import Status
from scout_tui.app.workspace import Workspace

if TYPE_CHECKING:
    from scout_tui.app.teach.guide import Guide
    from sessions.store import Saved

TABS = ("Lab", "Evidence", "Report", "Sessions")
SAVE_SECONDS = 0.3

STEPPING: list[BindingType] = [
    Binding("n,space", "step(1)", "step", tooltip="Step one round"),
    Binding("p", "step(-1)", "back", tooltip="Go back one round"),
    Binding("e", "end", "end", tooltip="Run to the last round"),
    Binding("f", "freeze", "freeze", show=False, tooltip="Freeze this round and save it as a session file"),
]


class ScoutApp(OrderedKeysApp):
    CSS_PATH = "app.tcss"
    TITLE = "scout-tui"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = [
        *STEPPING,
        *(
            Binding(f"{n},f{n}", f"tab({name!r})", name, tooltip=f"Go to the {name} tab")
            for n, name in enumerate(TABS, 1)
        ),
        Binding("g", "guides", "guided studies", tooltip="Start or leave a guided study"),
        Binding("b", "resume", "resume", tooltip="Go back to the settings, round and evidence of last time"),
        Binding("escape", "cancel", "cancel", tooltip="Cancel long work, or leave the editor"),
        Binding("question_mark,f9", "help", "help", tooltip="Help for what has the focus, the keys and a glossary"),
        Binding("ctrl+p", "palette", "commands", tooltip="The command palette"),
        Binding("q", "quit", "quit", tooltip="Quit; the report is saved"),
        Binding("ctrl+q", "quit", "quit", priority=True, tooltip="Quit, from the editor too"),
        Binding("ctrl+c", "interrupt", show=False),
    ]

    def __init__(
        self, workspace: Workspace, opened: Sequence["Saved"] = (), driver: type[Driver] | None = None
    ) -> None:
        super().__init__(driver)
        self.theme, self.animation_level = "ansi-dark", "none"
        self.workspace, self._opened = workspace, opened
        self.jobs = Jobs(self, self._show_progress, partial(self.say, error=True))
        self.lab = LabTab(workspace)
        self.tabs: dict[str, Tab] = {"Lab": self.lab}
        self.tab_name = "Lab"
        self.guide: Guide | None = None
        self._header, self._status, self._footer = Canvas("header"), Status(), Footer()
        self._freeze = Button("Freeze f", compact=True)
        self._freeze.can_focus = False
        self._too_small = TooSmall()
        self._save_due = self._catch_up_due = False

    def compose(self) -> ComposeResult:
        tabs, bottom = Vertical(self.lab, id="tabs"), Horizontal(self._status, self._freeze, id="bottom")
        yield Vertical(self._header, tabs, bottom, self._footer, classes="frame")
        yield self._too_small

    async def on_mount(self) -> None:
        await self.action_tab("Lab")
        if self._opened:
            await opening.open_sessions(self, self._opened)
        else:
            self.say(opening.greeting(self.workspace.last_place))
        restoring.bring_back(self)

    def on_resize(self, event: events.Resize) -> None:
        if self._too_small.is_mounted:
            self._too_small.fit(*event.size)
            self.draw_header(event.size.width)

    @property
    def settled(self) -> bool:
        """Whether leaving now would lose nothing that the learner has done."""
        return self.keys_settled and not self.jobs.saving

    @property
    def tab(self) -> Tab:
        return self.tabs[self.tab_name]

    @property
    def typing(self) -> bool:
        """Whether letters are text, not keys."""
        return self.focused is not None and self.focused.check_consume_key("q", "q")

    def _statuses(self) -> list[Status]:
        return [self._status, *(status for screen in self.screen_stack[1:] for status in screen.query(Status))]

    def say(self, message: str, error: bool = False) -> None:
        for status in self._statuses():
            status.say(message, error)

    def _show_progress(self, label: str, fraction: float | None) -> None:
        for status in self._statuses():
            status.progress(label, fraction)

    def copy(self, text: str) -> None:
        self.copy_to_clipboard(text)
        self.say("Copied, if your terminal allows it (OSC 52; in tmux, set-clipboard on).")

    def draw_header(self, width: int | None = None) -> None:
        state = self.workspace.lab
        tabs = Text(" ").join(
            Text.assemble((f" {n} {name} ", "bold reverse" * (name == self.tab_name))) for n, name in enumerate(TABS, 1)
        )
        place = f"Round {self.lab.round}/{state.rounds[-1]} "
        room = (width or self.size.width) - len(tabs) - len(place)
        lab = f"{state.lab.name} lab   "
        self._header.show([Text.assemble(tabs, (lab if len(lab) < room else "").rjust(room), (place, "bold"))])

    def draw_footer(self) -> None:
        always = [("F9", "help"), ("^q", "quit")] if self.typing else [("?", "help"), ("q", "quit")]
        self._footer.offer([*(STEPPING if self.tab is self.lab else ()), *self.tab.footer()], always)

    def changed(self) -> None:
        """Call after any change to the workspace."""
        self.say("")
        if not self.keys_waiting:
            self.catch_up()
        elif not self._catch_up_due:  # held keys: draw once, when they have been counted
            self._catch_up_due = True
            self.set_timer(0.03, self.catch_up)
        self.save_soon()

    def catch_up(self) -> None:
        self._catch_up_due = False
        self.tab.catch_up()
        self.draw_header()
        self.draw_footer()
        if self.guide:
            self.guide.catch_up()

    def save_soon(self) -> None:
        self.workspace.keeper.place = self.workspace.place()
        if not self._save_due:
            self._save_due = True
            self.set_timer(SAVE_SECONDS, self.save_now)

    def save_now(self, asked: bool = False) -> None:
        self._save_due = False

        def saved(notice: str | None) -> None:
            if notice or asked:
                self.say(notice or f"Saved to {self.workspace.report.path}.", error=bool(notice))
            restoring.follow(self)

        self.jobs.start("save", lambda progress: self.workspace.keeper.save(insist=asked), saved)

    def reload_report(self) -> None:
        try:
            if notice := self.workspace.report.reload():
                self.say(notice)
        except InputError as error:
            self.say(f"{error}. What you type will be saved under another name.", error=True)

    async def action_tab(self, name: str) -> None:
        if name not in self.tabs:  # imported and built on first use, to keep the first frame quick
            self.tabs[name] = getattr(import_module(f"scout_tui.app.{name.lower()}.tab"), f"{name}Tab")(self.workspace)
            await self.screen_stack[0].query_one("#tabs").mount(self.tabs[name])
        self.tab_name = name
        for tab in self.tabs.values():
            tab.display = tab is self.tab
        self._freeze.display = self.tab is self.lab
        self.say("")
        self.tab.enter()
        self.catch_up()

    async def _to_the_lab(self) -> None:
        self.lab.pause()
        if self.tab is not self.lab:
            await self.action_tab("Lab")

    async def action_step(self, step: int) -> None:
        await self._to_the_lab()
        self.lab.go_to(self.workspace.lab.round + step)

    async def action_end(self) -> None:
        await self._to_the_lab()
        state = self.workspace.lab
        self.lab.go_to(max(state.rounds[-1], state.round + 1))

    def action_freeze(self) -> None:
        self.lab.pause()
        self.lab.freeze()

    def on_button_pressed(self) -> None:
        self.action_freeze()

    def action_cancel(self) -> None:
        """In the editor it always leaves it, or the keys that follow would be typed into the report."""
        typing = self.typing
        cancelled = self.jobs.cancel_visible(only_shown=typing)
        if self.lab.pause() or cancelled:
            if "lab" in cancelled:
                self.lab.cancelled()
            self.say("Cancelled.")
        if typing or not cancelled:
            self.tab.escape()
            self.draw_footer()

    def action_interrupt(self) -> None:
        self.action_cancel() if self.jobs.busy("lab", "files") else self.say("Press ctrl+q to quit.")

    def action_resume(self) -> None:
        opening.resume(self, self.workspace.last_place)

    async def action_guides(self) -> None:
        from scout_tui.app.teach.guide import choices
        from scout_tui.app.widgets.prompts import Pick

        await self.push_screen(Pick("Guided studies", choices(self)))

    async def action_palette(self) -> None:
        from scout_tui.app.teach.guide import choices
        from scout_tui.app.widgets.prompts import Pick

        found = [
            (f"{command.explanation}  ({command.keys[0]})", partial(self.run_action, command.action, owner))
            for owner in (self.tab, self)
            for command in commands(owner.BINDINGS)
            if command.action != "palette"
        ]
        await self.push_screen(Pick("Commands", [*choices(self), *found]))

    async def action_help(self) -> None:
        from scout_tui.app.teach.help import help_page

        await self.push_screen(help_page(self))
