"""The floor for typing: a bare TextArea that holds a file, with the cursor at its end."""

import sys
from pathlib import Path

from textual.app import App, ComposeResult
from textual.widgets import TextArea


class Bare(App[None]):
    def compose(self) -> ComposeResult:
        yield TextArea(Path(sys.argv[1]).read_text())

    def on_mount(self) -> None:
        editor = self.query_one(TextArea)
        editor.cursor_blink = False
        self.call_after_refresh(editor.move_cursor, editor.document.end)


if __name__ == "__main__":
    Bare().run()
