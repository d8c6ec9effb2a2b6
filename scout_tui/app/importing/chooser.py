"""Choosing the files to import."""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from engine.errors import InputError
from engine.text.phrases import counted, printable
from scout_tui.app.drawing.text import FAINT, WARNING, fitted, line
from scout_tui.app.importing.page import ImportPage
from scout_tui.app.widgets.canvas import Canvas
from scout_tui.app.widgets.menu import Menu
from scout_tui.app.widgets.prompts import Ask, framed
from scout_tui.app.widgets.screens import Floating
from scout_tui.model import browsing
from scout_tui.model.browsing import Item
from scout_tui.model.model import Model

WHOLE, UP = range(2)
"""The rows above a folder's own."""


class FileChooser(Floating):
    DEFAULT_CSS = """
    FileChooser .box { width: 70; max-width: 100%; }
    FileChooser Menu { height: 55vh; max-height: 24; }
    FileChooser Canvas { height: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", priority=True),
        Binding("right,l", "descend"),
        Binding("left,h,backspace", "ascend"),
        Binding("space", "mark"),
        Binding("slash", "type"),
    ]

    def __init__(self, model: Model) -> None:
        super().__init__()
        self._model, self._menu, self._place = model, Menu(), Canvas(resized=self._draw_place)
        self._folder, self._items, self._marked, self._trouble = Path(), list[Item](), list[Path](), ""

    def compose(self) -> ComposeResult:
        keys = [("enter", "choose"), ("space", "mark"), ("/", "type a path"), ("esc", "cancel")]
        return framed("Import your own results", keys, self._place, self._menu)

    def on_mount(self) -> None:
        self._enter(self._folder)
        sessions = self._model.workspace.folder.resolve()
        rows = (row for row, item in enumerate(self._items, UP + 1) if item.path.resolve() != sessions)
        self._menu.highlighted = next(rows, UP)
        self.set_focus(self._menu)

    def _enter(self, folder: Path) -> None:
        came_from = self._folder.resolve()
        try:
            self._items, self._folder, self._trouble = browsing.listing(folder), folder, ""
        except InputError as error:
            self._trouble = str(error)
        names = [item.path.name for item in self._items]
        is_back = came_from.parent == self._folder.resolve() and came_from.name in names
        self._draw(UP + 1 + names.index(came_from.name) if is_back else WHOLE)

    def _draw(self, cursor: int) -> None:
        whole = (
            f"Import the {counted(len(self._marked), 'marked item')}" if self._marked else "Import this whole folder"
        )
        rows = (
            f"{'*' if path in self._marked else ' '} {printable(path.name)}{'/' * own}" for path, own in self._items
        )
        self._menu.show([f"  [ {whole} ]", "  ../", *rows], cursor)
        self._draw_place()

    def _draw_place(self) -> None:
        place = fitted(self._trouble or str(self._folder.resolve()), self._place.size.width, keep_end=True)
        self._place.show([line(place, WARNING if self._trouble else FAINT)])

    @property
    def _item(self) -> Item | None:
        return self._items[self._menu.cursor - UP - 1] if self._menu.cursor > UP else None

    def _import(self, paths: Sequence[Path]) -> None:
        self.app.push_screen(ImportPage(self._model, list(dict.fromkeys(paths)), saved=self.action_close))

    def on_option_list_option_selected(self) -> None:
        self.action_accept()

    def action_accept(self) -> None:
        if self._menu.cursor == WHOLE:
            self._import(self._marked or [self._folder])
        elif self._item and not self._item.is_folder:
            self._import([*self._marked, self._item.path])
        else:
            self.action_descend()

    def action_descend(self) -> None:
        if self._menu.cursor == UP:
            self.action_ascend()
        elif self._item and self._item.is_folder:
            self._enter(self._item.path)

    def action_ascend(self) -> None:
        self._enter(browsing.above(self._folder))

    def action_mark(self) -> None:
        if item := self._item:
            self._marked.remove(item.path) if item.path in self._marked else self._marked.append(item.path)
            self._draw(self._menu.cursor)

    def action_type(self) -> None:
        def accept(text: str) -> None:
            self.app.call_next(self._import, browsing.typed_paths(text))

        hint = "A file or a folder. * stands for any part of a name, as in ~/runs/*/progress.csv."
        self.app.push_screen(Ask("Import from", hint, "", accept))
