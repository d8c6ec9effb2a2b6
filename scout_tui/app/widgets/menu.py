"""Textual's list, with a cursor that shows without colour."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.widgets import OptionList


class Row(Content):
    """Its lines are never wrapped, so a long list need not be laid out to be measured."""

    def get_height(self, rules: RulesMap, width: int) -> int:
        return self.plain.count("\n") + 1


class Menu(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("k", "cursor_up"), Binding("j", "cursor_down")]

    def __init__(self, id: str | None = None, moved: Callable[[int], object] | None = None) -> None:
        """`moved` is called at once. Textual's own message could come after the next key."""
        self._moved = moved
        super().__init__(id=id)

    @property
    def cursor(self) -> int:
        return self.highlighted or 0

    def show(self, rows: Iterable[Row | Text | str], cursor: int = 0) -> None:
        top = self.scroll_y
        self.set_options([Row(row) if isinstance(row, str) else row for row in rows])
        self.scroll_y, self.highlighted = top, cursor
        self.refresh()

    def move(self, step: int) -> None:
        self.action_cursor_down() if step > 0 else self.action_cursor_up()

    def watch_highlighted(self, highlighted: int | None) -> None:
        super().watch_highlighted(highlighted)
        if self._moved and highlighted is not None:
            self._moved(highlighted)

    def render_line(self, y: int) -> Strip:
        """An OptionList drops `text-style: reverse`."""
        strip = super().render_line(y)
        chosen = any(part.style and part.style.meta.get("option") == self.cursor for part in strip)
        return strip.apply_style(Style(reverse=True)) if chosen else strip
