"""One line for what just happened, why something cannot, or how far long work has got."""

from rich.text import Text

from scout_tui.app.drawing.text import WARNING, line, paragraph
from scout_tui.app.widgets.canvas import Canvas

BAR = 20


class Status(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.message, self._style = "", ""
        self._progress: dict[str, float] = {}

    def say(self, message: str, error: bool = False) -> None:
        if message or self.message:
            self.message, self._style = message, WARNING if error else "green"
            self.on_resize()

    def progress(self, label: str, fraction: float | None) -> None:
        if fraction is not None:
            self._progress[label] = fraction
        elif self._progress.pop(label, None) is None:
            return
        self.on_resize()

    def on_resize(self) -> None:
        lines: list[Text] = paragraph(self.message, self.size.width or 78, self._style)[:4]
        for label, fraction in list(self._progress.items())[:1]:
            done = round(BAR * fraction)
            lines = [line(f"{label} {'█' * done}{'░' * (BAR - done)} {fraction:.0%}  esc cancels")]
        if max(len(lines), 1) != max(len(self.lines), 1):
            self.styles.height = max(len(lines), 1)
        self.show(lines)
