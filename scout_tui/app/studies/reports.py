"""The folder's reports: open one, begin one, rename one or publish one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from scout_tui.app.drawing.text import fitted
from scout_tui.app.widgets.menu import Menu
from scout_tui.app.widgets.prompts import Ask, Choice, Pick, framed
from scout_tui.app.widgets.screens import Floating
from scout_tui.model.model import Model, TabName
from scout_tui.model.reports import task_of

MOST_ROWS, WIDEST_NAME = 12, 30


class ReportsDialog(Floating):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", priority=True),
        Binding("n", "new"),
        Binding("r", "rename"),
        Binding("p", "publish"),
    ]

    def __init__(self, model: Model) -> None:
        super().__init__(classes="wide")
        self._model, self._listed, self._menu = model, model.reports.listing(), Menu()
        self._menu.styles.height = min(len(self._listed), MOST_ROWS)

    def compose(self) -> ComposeResult:
        keys = [("enter", "open"), ("n", "new"), ("r", "rename"), ("p", "publish"), ("esc", "close")]
        return framed("Reports, and their evidence", keys, self._menu)

    def on_mount(self) -> None:
        paths, current = [own.path for own in self._listed], self._model.workspace.report.path
        size = min(max(len(path.name) for path in paths), WIDEST_NAME)
        rows = (
            f"{'*' if path == current else ' '} {fitted(path.name, size)}  {fitted(evidence, 100).rstrip()}"
            for path, evidence in self._listed
        )
        self._menu.show(rows, paths.index(current))
        self.set_focus(self._menu)

    def _opened(self) -> Path | None:
        """Closes this dialog and opens the chosen report, if that can be done."""
        path = self._listed[self._menu.cursor].path
        self.action_close()
        self._model.show(TabName.REPORT)
        return path if self._model.reports.open(path) else None

    def on_option_list_option_selected(self) -> None:
        self._opened()

    def action_open(self) -> None:
        self._opened()

    def action_publish(self) -> None:
        if self._opened():
            self._model.reports.publish()

    def action_rename(self) -> None:
        if path := self._opened():
            hint = "A new name for the report. Its evidence and readings go with it."
            self.app.push_screen(Ask("Rename", hint, path.stem, self._model.reports.rename))

    def action_new(self) -> None:
        model = self._model
        self.action_close()
        name = model.reports.free_name(f"{model.lab.lab.name}-report").stem
        model.show(TabName.REPORT)
        hint = "A name for the new report. It starts blank, with no evidence; this one is kept as it is."
        self.app.push_screen(Ask("New report", hint, name, model.reports.new))


def where_to_draft(model: Model, draft: Callable[[], object]) -> Pick | None:
    """A question, where a draft about several labs would go under text that may be about only one."""
    workspace = model.workspace
    tasks = list(dict.fromkeys(map(task_of, workspace.evidence)))
    if len(tasks) < 2 or workspace.report.is_blank:
        return None

    def apart(task: str) -> None:
        if model.reports.begin_on(task):
            draft()

    choices: list[Choice] = [(f"In a new report, from the {own} sessions", partial(apart, own)) for own in tasks[::-1]]
    below = (f"Below the text of {workspace.report.path.name}, from them all", draft)
    return Pick("Where should the draft go?", [*choices, below], "This report's evidence is from several labs.")
