"""The app's shell: it makes the model, shows the tab that is current, and has the keys that work everywhere."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.driver import Driver
from textual.reactive import Reactive

from engine.progress import Progress
from scout_tui.app.lab.tab import LabTab
from scout_tui.app.typeahead import OrderedKeysApp
from scout_tui.app.widgets.bars import FreezeButton, GuideBar, Header, StatusBar
from scout_tui.app.widgets.keys import Footer, commands
from scout_tui.app.widgets.screens import MainScreen, Tab, TooSmall
from scout_tui.model.model import Model, TabName
from scout_tui.model.workspace import Workspace

if TYPE_CHECKING:
    from sessions.store import Saved

STEPPING: list[BindingType] = [
    Binding("n,space", "step(1)", "step", tooltip="Step one round"),
    Binding("p", "step(-1)", "back", tooltip="Go back one round"),
    Binding("e", "end", "end", tooltip="Run to the last round"),
    Binding("f", "freeze", "freeze", show=False, tooltip="Freeze this round and save it as a session file"),
]
HELD_KEY_SECONDS = 0.03
LULL_SECONDS = 0.5
"""By then the first chart is up."""


def _load_tabs(progress: Progress) -> None:
    """Ahead of the key that asks for one."""
    for module in ("evidence.tab", "evidence.view", "sessions.tab"):
        import_module(f"scout_tui.app.{module}")


def _new_tab(name: TabName, model: Model) -> Tab:
    """Each is imported on first use, to keep the first frame quick."""
    match name:
        case TabName.LAB:
            return LabTab(model)
        case TabName.EVIDENCE:
            from scout_tui.app.evidence.tab import EvidenceTab

            return EvidenceTab(model)
        case TabName.REPORT:
            from scout_tui.app.report.tab import ReportTab

            return ReportTab(model)
        case TabName.SESSIONS:
            from scout_tui.app.sessions.tab import SessionsTab

            return SessionsTab(model)


class ScoutApp(OrderedKeysApp):
    CSS_PATH = "app.tcss"
    TITLE = "scout-tui"
    ENABLE_COMMAND_PALETTE = False  # Textual's key for it would work over dialogs too
    AUTO_FOCUS = None
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide"), (160, "-very-wide")]  # noqa: RUF012 (as Textual has it)
    BINDINGS: ClassVar[list[BindingType]] = [
        *STEPPING,
        *(
            Binding(f"{n},f{n}", f"tab({name.value!r})", name, tooltip=f"Go to the {name} tab")
            for n, name in enumerate(TabName, 1)
        ),
        Binding("g", "guides", "guided studies", tooltip="Start or leave a guided study"),
        Binding("S", "sweep", "sweep", tooltip="Sweep a setting: freeze a session for each of several values"),
        Binding("C", "compare", "compare", tooltip="Compare sessions in one plot, and make a figure of it"),
        Binding("R", "reports", "reports", tooltip="The folder's reports: open, begin or rename one"),
        Binding("P", "publish", "publish", tooltip="Publish the report as one HTML page"),
        Binding("I", "import", "import", tooltip="Import your own results: tables, or a folder of logs"),
        Binding("b", "resume", "resume", tooltip="Go back to the settings, round and evidence of last time"),
        Binding("escape", "cancel", "cancel", tooltip="Cancel long work, or leave the editor"),
        Binding("question_mark,f9", "help", "help", tooltip="Help for what has the focus, the keys and a glossary"),
        Binding("ctrl+p", "palette", "commands", tooltip="The command palette"),
        Binding("q", "quit", "quit", tooltip="Quit; the report is saved"),
        Binding("ctrl+q", "quit", "quit", priority=True, tooltip="Quit, from the editor too"),
        Binding("ctrl+c", "interrupt", show=False),
    ]
    theme = Reactive("ansi-dark")  # setting it later would parse every style sheet again

    def __init__(
        self, workspace: Workspace, opened: Sequence["Saved"] = (), driver: type[Driver] | None = None
    ) -> None:
        super().__init__(driver)
        self.animation_level = "none"
        self.model, self._opened = Model(workspace, self, self._draw_soon), opened
        self.tab = _new_tab(self.model.tab, self.model)
        self._tabs = {self.model.tab: self.tab}
        self._header, self._guide, self._footer = Header(self.model), GuideBar(self.model), Footer()
        self._status, self._freeze = StatusBar(self.model.status), FreezeButton(self.model)
        self._too_small = TooSmall()
        self._draw_due = False

    def get_default_screen(self) -> MainScreen:
        return MainScreen(id="_default")

    def compose(self) -> ComposeResult:
        bottom = Horizontal(self._status, self._freeze, id="bottom")
        yield Vertical(self._header, self.tab, self._guide, bottom, self._footer, classes="frame")
        yield self._too_small

    async def on_mount(self) -> None:
        self.screen_change_signal.subscribe(self, lambda _: self.on_descendant_focus())
        self.model.start(self._opened)
        await self._enter_tab()
        self.set_timer(LULL_SECONDS, lambda: self.model.jobs.start("view", _load_tabs, lambda _: None))

    def on_resize(self, event: events.Resize) -> None:
        if self._too_small.is_mounted:
            self._too_small.cover(*event.size)
            self.call_after_refresh(self.on_descendant_focus)  # other keys fit the footer now

    @property
    def settled(self) -> bool:
        """Whether leaving now would lose nothing that the learner has done."""
        return self.keys_settled and not self.model.jobs.saving

    @property
    def typing(self) -> bool:
        """Whether, in the tab, letters are text and not keys."""
        focused = self.screen_stack[0].focused
        return focused is not None and focused.check_consume_key("q", "q")

    def copy_to_clipboard(self, text: str) -> None:
        super().copy_to_clipboard(text)
        self.model.status.say("Copied, if your terminal allows it (OSC 52; in tmux, set-clipboard on).")

    def _draw_soon(self) -> None:
        if self._tabs.get(self.model.tab) is not self.tab:
            self.call_next(self.before_next_key)
        elif not self.keys_waiting:
            self._draw()
        elif not self._draw_due:  # held keys: draw once, when they have been counted
            self._draw_due = True
            self.set_timer(HELD_KEY_SECONDS, self._draw)

    def _draw(self) -> None:
        self._draw_due = False
        if not self.is_running:
            return
        self.tab.draw()
        self._guide.draw()
        self._draw_keys()
        for bar in (bar for screen in self.screen_stack[1:] for bar in screen.query(StatusBar)):
            bar.draw()
        if self.model.library.undirected:
            from scout_tui.app.evidence.direction import direction_dialog

            for saved in self.model.library.take_undirected():
                self.push_screen(direction_dialog(self.model, saved, saved.evidence.design.headline))

    def _draw_keys(self) -> None:
        """Under a dialog the tab's keys do nothing, so none is offered."""
        self._header.typing = self.typing
        self._header.draw()
        always = [("F9", "help"), ("^q", "quit")] if self.typing else [("?", "help"), ("q", "quit")]
        own = [*(STEPPING if self.model.tab is TabName.LAB else ()), *self.tab.footer()]
        uncovered = len(self.screen_stack) == 1
        self._footer.offer(*((own, always) if uncovered else ([], [])))
        offered = uncovered and not self._guide.display
        further = [key for key in self.tab.next_steps() if key not in self._footer.fitting]
        self._status.next_steps = (*further, ("^p", "all commands")) if offered else ()
        self._status.draw()

    def on_descendant_focus(self) -> None:
        if self.is_running:
            self._draw_keys()

    async def before_next_key(self) -> None:
        if self._tabs.get(self.model.tab) is not self.tab:
            await self._enter_tab()

    async def _enter_tab(self) -> None:
        name = self.model.tab
        with self.batch_update():  # or both tabs would be laid out, in half the room each
            if name not in self._tabs:
                self._tabs[name] = _new_tab(name, self.model)
                await self.screen_stack[0].query_one(".frame").mount(self._tabs[name], after=self._header)
            self.tab = self._tabs[name]
            for tab in self._tabs.values():
                tab.display = tab is self.tab
            self._freeze.display = name is TabName.LAB
            self.tab.enter()
            self._draw()

    async def action_tab(self, name: str) -> None:
        self.model.show(TabName(name))
        await self._enter_tab()

    def action_step(self, step: int) -> None:
        self.model.go_to(self.model.lab.round + step)

    def action_end(self) -> None:
        lab = self.model.lab
        self.model.go_to(max(lab.rounds[-1], lab.round + 1))

    def action_freeze(self) -> None:
        self.model.freeze()

    def action_cancel(self) -> None:
        """In the editor it always leaves it, or the keys that follow would be typed into the report."""
        typing = self.typing
        if not self.model.cancel(only_shown=typing) or typing:
            self.tab.escape()

    def action_interrupt(self) -> None:
        if self.model.jobs.busy("lab", "files"):
            self.action_cancel()
        else:
            self.model.status.say("Press ctrl+q to quit.")

    def action_resume(self) -> None:
        self.model.resume()

    async def action_sweep(self) -> None:
        from scout_tui.app.studies.sweep import sweep_dialog

        await self.push_screen(sweep_dialog(self.model, self.push_screen))

    def action_compare(self) -> None:
        from scout_tui.app.studies.compare import compare_page

        self.model.once_frozen(lambda: (page := compare_page(self.model)) and self.push_screen(page))

    async def action_reports(self) -> None:
        from scout_tui.app.studies.reports import ReportsDialog

        await self.push_screen(ReportsDialog(self.model))

    async def action_import(self) -> None:
        from scout_tui.app.importing.chooser import FileChooser

        await self.push_screen(FileChooser(self.model))

    def action_publish(self) -> None:
        self.model.once_frozen(self.model.reports.publish)

    async def action_guides(self) -> None:
        from scout_tui.app.teach.studies import studies
        from scout_tui.app.widgets.prompts import Pick

        await self.push_screen(Pick("Guided studies", studies(self.model, self.push_screen)))

    async def action_palette(self) -> None:
        from scout_tui.app.teach.studies import studies
        from scout_tui.app.widgets.palette import Palette

        found = [
            (f"{command.explanation}  ({command.keys[0]})", partial(self.run_action, command.action, owner))
            for owner in (self.tab, self)
            for command in commands(owner.BINDINGS)
            if not command.action.startswith(("palette", "app.")) and self.tab.applies(command.action)
        ]
        await self.push_screen(Palette([*found, *studies(self.model, self.push_screen)]))

    async def action_help(self) -> None:
        from scout_tui.app.teach.help import help_page

        focused = self.focused.BINDINGS if self.focused and not self.typing else []
        own = [key for key in self.tab.BINDINGS if isinstance(key, Binding) and self.tab.applies(key.action)]
        await self.push_screen(help_page(self.model, self.tab.help(), [*focused, *own], self.BINDINGS))
