"""The Markdown editor, which colours each sentence by its verdict, and the gutter that signs it."""

import re
from collections.abc import Callable

from rich.text import Text
from textual.geometry import Offset
from textual.widgets import TextArea
from textual.widgets.text_area import Edit, EditResult

from scout_tui.app.report.marks import SIGNS, STYLES, LineMarks
from scout_tui.engine.claims.findings import Verdict

CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
BREAKS = re.compile(r"\r\n?|[\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")


def with_plain_breaks(text: str) -> str:
    """The editor splits lines at all of these; the checker's offsets must agree with it."""
    return BREAKS.sub("\n", text)


class Editor(TextArea):
    def __init__(self, text: str, edited: Callable[[], None], scrolled: Callable[[], None]) -> None:
        self.marks: dict[int, LineMarks] = {}
        self._edited, self._scrolled = edited, scrolled
        super().__init__(with_plain_breaks(text), highlight_cursor_line=False)
        self.cursor_blink = self.match_cursor_bracket = False

    def edit(self, edit: Edit) -> EditResult:
        edit.text = with_plain_breaks(edit.text)
        result = super().edit(edit)
        self._edited()  # now, not by message: the link may drop before a message is read
        return result

    def undo(self) -> None:
        super().undo()
        self._edited()

    def redo(self) -> None:
        super().redo()
        self._edited()

    def mark(self, marks: dict[int, LineMarks]) -> None:
        if marks != self.marks:
            self.marks = marks
            self.notify_style_update()
            self.refresh()

    def get_line(self, line_index: int) -> Text:
        source = self.document.get_line(line_index)
        line = Text(CONTROLS.sub("?", source), "bold" * source.startswith("#"), end="", no_wrap=True)
        for mark in self.marks[line_index].on(source) if line_index in self.marks else ():
            line.stylize("bold underline" if mark.offending else STYLES[mark.verdict], mark.start, mark.end)
        return line

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._scrolled()

    def signs(self) -> list[Text]:
        """For each row in view, the verdicts of the sentences on it; of more than three, the worst."""
        top, wrapped = self.scroll_offset.y, self.wrapped_document
        rows: dict[int, list[Verdict]] = {}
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
                    rows.setdefault(y, []).append(mark.verdict)
        shown = (rows.get(y, []) for y in range(top, top + self.size.height))
        return [
            Text.assemble(*((SIGNS[v], f"bold {STYLES[v]}") for v in (row if len(row) <= 3 else sorted(row)[:3])))
            for row in shown
        ]
