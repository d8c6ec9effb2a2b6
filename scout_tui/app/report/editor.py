"""The Markdown editor, which underlines the words that offend, and the signs for its gutter."""

from collections.abc import Callable

from rich.text import Text
from textual import events
from textual.cache import LRUCache
from textual.geometry import Offset, Region
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widgets import TextArea
from textual.widgets.text_area import DocumentNavigator, Edit, EditResult, Location, WrappedDocument

from engine.claims.findings import Verdict
from scout_tui.app.drawing.signs import STYLES, sign
from scout_tui.app.drawing.text import FAINT
from scout_tui.app.report.hints import hint_at
from scout_tui.app.widgets.canvas import strip_of
from scout_tui.model.report.history import Change
from scout_tui.model.report.marks import LineMarks, Mark, shown
from scout_tui.model.report.text import Report

GUTTER = 4
"""Its width, but for the space beside the text."""
ROWS_KEPT = 256


class _Wrapped(WrappedDocument):
    @property
    def height(self) -> int:
        """Textual counts the whole document's rows again for each one that it draws."""
        return len(self._offset_to_line_info)

    def place_of(self, y: int) -> tuple[int, int] | None:
        """The line that is on that row, and which of its parts."""
        return self._offset_to_line_info[y] if y < self.height else None


class Editor(TextArea):
    """Shows the report and sends it each edit. The history is the report's, not the TextArea's."""

    wrapped_document: _Wrapped

    def __init__(self, report: Report, scrolled: Callable[[], None]) -> None:
        self.marks: dict[int, LineMarks] = {}
        self._report, self._scrolled, self._wrapped_at = report, scrolled, 0
        self._held = report.text
        self._rows: LRUCache[tuple[int, int, str, int], Strip] = LRUCache(ROWS_KEPT)
        super().__init__(shown(self._held), highlight_cursor_line=False, max_checkpoints=1)
        self.wrapped_document = _Wrapped(self.document, tab_width=self.indent_width)
        self.navigator = DocumentNavigator(self.wrapped_document)
        self.cursor_blink = self.match_cursor_bracket = False

    def on_mount(self) -> None:
        self._report.watchers.append(self._catch_up)
        self._catch_up()

    def offset_of(self, location: Location) -> int:
        lines, (row, column) = self.document.lines, location
        before = sum(map(len, lines[:row])) + min(row, len(lines) - 1)
        return before + (min(column, len(lines[row])) if row < len(lines) else 0)

    def location_of(self, offset: int) -> Location:
        text = self._held
        return text.count("\n", 0, offset), offset - text.rfind("\n", 0, offset) - 1

    @property
    def cursor_offset(self) -> int:
        return self.offset_of(self.cursor_location)

    def go_to(self, offset: int, center: bool = False) -> None:
        self.move_cursor(self.location_of(offset), center=center)

    def put(self, start: int, end: int, text: str, typed: bool = False) -> None:
        self.go_to(self._report.replace(start, end, text, typed, self.cursor_offset))

    def edit(self, edit: Edit) -> EditResult:
        start, end = self.offset_of(edit.top), self.offset_of(edit.bottom)
        replaced = self._report.text[start:end]
        self.put(start, end, edit.text, typed=len(edit.text or replaced) == 1)
        return EditResult(self.cursor_location, replaced)

    def undo(self) -> None:
        if step := self._report.undo():
            self.go_to(step.change.start if step.cursor is None else step.cursor)

    def redo(self) -> None:
        if step := self._report.redo():
            self.go_to(step.change.end)

    def _catch_up(self) -> None:
        """Shows the report's text. The cursor keeps its place in the words around it."""
        change, cursor = Change.between(self._held, self._report.text), self.cursor_offset
        if change.removed or change.inserted:
            end = change.start + len(change.removed)
            edit = Edit(shown(change.inserted), self.location_of(change.start), self.location_of(end), False)
            self._held = self._report.text
            super().edit(edit)
            self.go_to(cursor + change.end - end if cursor >= end else min(cursor, change.end))

    def mark(self, marks: dict[int, LineMarks]) -> None:
        if marks != self.marks:
            self.marks = marks
            self.notify_style_update()
            self.refresh()

    def notify_style_update(self) -> None:
        self._rows.clear()
        super().notify_style_update()

    def get_line(self, line_index: int) -> Text:
        source = self.document.get_line(line_index)
        line = Text.assemble((source, "bold" * source.startswith("#")), end="", no_wrap=True)
        for mark in self.marks[line_index].on(source) if line_index in self.marks else ():
            if mark.offending:
                line.stylize("underline", mark.start, mark.end)
        return line

    def render_lines(self, crop: Region) -> list[Strip]:
        """A TextArea looks all its styles up for each frame. While rows are kept, none has changed."""
        return ScrollView.render_lines(self, crop) if self._rows else super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        """At each key Textual would draw every row in view again, and join the whole text for each."""
        place = self.wrapped_document.place_of(y + self.scroll_offset.y)
        if place is None:
            return self._render_line(y)
        (row, part), (first, last) = place, sorted(self.selection)
        if first[0] <= row <= last[0]:
            strip = self._render_line(y)
        else:
            key = (row, part, self.document.get_line(row), self.wrap_width)
            strip = self._rows[key] = self._rows.get(key) or self._render_line(y)
        if hint := hint_at(self.document.lines, row):
            faint = strip_of(Text.assemble((hint, f"{FAINT} italic")), self)
            return Strip.join([strip.crop(0, 1), faint]).crop_extend(0, strip.cell_length, self.rich_style)
        return strip

    def on_resize(self, event: events.Resize) -> None:
        """The verdict's box changes the height often, and wrapping a long report again is slow."""
        if event.size.width == self._wrapped_at:
            event.prevent_default()
        self._wrapped_at = event.size.width
        self.call_after_refresh(self.scroll_cursor_visible)
        self.call_after_refresh(self._scrolled)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._scrolled()

    def signs(self) -> list[Text]:
        """For each row in view, the verdicts of the sentences that begin on it; where they do not all fit, the worst.

        A bar runs down beside a sentence that has no tick, so that the next one's tick is not taken for its own.
        """
        top, wrapped = self.scroll_offset.y, self.wrapped_document
        rows: dict[int, list[Mark]] = {}
        first, last = (wrapped.offset_to_location(Offset(0, y))[0] for y in (top, top + self.size.height))
        for row in range(first, last + 1):
            for mark in self.marks[row].on(self.document.get_line(row)) if row in self.marks else ():
                if mark.offending:
                    continue
                start, end = (
                    wrapped.location_to_offset((row, column)).y
                    for column in (mark.start, max(mark.start, mark.end - 1))
                )
                for y in range(max(start, top), min(end, top + self.size.height) + 1):
                    opens = mark.opens and y == start
                    if opens or mark.verdict is not Verdict.SUPPORTED:
                        rows.setdefault(y, []).append(mark._replace(opens=opens))
        return [_signed(rows.get(y, [])) for y in range(top, top + self.size.height)]


def _signed(marks: list[Mark]) -> Text:
    signs = [(mark.verdict, sign(mark.verdict, mark.read_by) if mark.opens else "│") for mark in marks]
    kept = signs if len(signs) <= GUTTER else sorted(signs)[:GUTTER]
    while sum(len(shown) for _, shown in kept) > GUTTER:
        kept.remove(max(kept))
    return Text.assemble(*((shown, f"bold {STYLES[verdict]}") for verdict, shown in kept))
