"""The Markdown editor, which colours each sentence by its verdict, and the gutter that signs it."""

from collections.abc import Callable

from rich.text import Text
from textual.geometry import Offset
from textual.widgets import TextArea
from textual.widgets.text_area import Edit, EditResult, Location

from scout_tui.app.report.signs import STYLES, sign
from scout_tui.model.report.history import Change
from scout_tui.model.report.marks import LineMarks, Mark, shown
from scout_tui.model.report.text import Report

GUTTER = 4
"""Its width, but for the space beside the text."""


class Editor(TextArea):
    """Shows the report and sends it each edit. The history is the report's, not the TextArea's."""

    def __init__(self, report: Report, scrolled: Callable[[], None]) -> None:
        self.marks: dict[int, LineMarks] = {}
        self._report, self._scrolled = report, scrolled
        super().__init__(shown(report.text), highlight_cursor_line=False, max_checkpoints=1)
        self.cursor_blink = self.match_cursor_bracket = False

    def on_mount(self) -> None:
        self._report.watchers.append(self._catch_up)
        self._catch_up()

    def offset_of(self, location: Location) -> int:
        lines, (row, column) = self.document.lines, location
        before = sum(map(len, lines[:row])) + min(row, len(lines) - 1)
        return before + (min(column, len(lines[row])) if row < len(lines) else 0)

    def location_of(self, offset: int) -> Location:
        text = self.text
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
        change, cursor = Change.between(self.text, shown(self._report.text)), self.cursor_offset
        if change.removed or change.inserted:
            end = change.start + len(change.removed)
            start = self.location_of(change.start)
            super().edit(Edit(change.inserted, start, self.location_of(end), maintain_selection_offset=False))
            self.go_to(cursor + change.end - end if cursor >= end else min(cursor, change.end))

    def mark(self, marks: dict[int, LineMarks]) -> None:
        if marks != self.marks:
            self.marks = marks
            self.notify_style_update()
            self.refresh()

    def get_line(self, line_index: int) -> Text:
        source = self.document.get_line(line_index)
        line = Text(source, "bold" * source.startswith("#"), end="", no_wrap=True)
        for mark in self.marks[line_index].on(source) if line_index in self.marks else ():
            line.stylize("bold underline" if mark.offending else STYLES[mark.verdict], mark.start, mark.end)
        return line

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._scrolled()

    def signs(self) -> list[Text]:
        """For each row in view, the verdicts of the sentences on it; where they do not all fit, the worst."""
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
                    rows.setdefault(y, []).append(mark)
        return [_signed(rows.get(y, [])) for y in range(top, top + self.size.height)]


def _signed(marks: list[Mark]) -> Text:
    kept = marks if len(marks) <= GUTTER else sorted(marks, key=lambda mark: mark.verdict)[:GUTTER]
    while sum(len(sign(mark.verdict, mark.read_by)) for mark in kept) > GUTTER:
        kept.remove(max(kept, key=lambda mark: mark.verdict))
    return Text.assemble(*((sign(mark.verdict, mark.read_by), f"bold {STYLES[mark.verdict]}") for mark in kept))
