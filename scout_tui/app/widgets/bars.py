"""The bars around a tab: the header, a guided study's next step, and the status line."""

from rich.text import Text

from scout_tui.app.drawing.text import WARNING, line, paragraph
from scout_tui.app.widgets.canvas import Canvas
from scout_tui.model.model import Model, TabName
from scout_tui.model.status import Status

BAR = 20


class Header(Canvas):
    def __init__(self, model: Model) -> None:
        super().__init__()
        self._model = model

    def draw(self) -> None:
        state, current = self._model.lab, self._model.tab
        tabs = Text(" ").join(
            Text.assemble((f" {n} {name} ", "bold reverse" * (name is current))) for n, name in enumerate(TabName, 1)
        )
        place = f"Round {state.round_drawn if current is TabName.LAB else state.round}/{state.rounds[-1]} "
        room = (self.size.width or self.app.size.width) - len(tabs) - len(place)
        lab = f"{state.lab.name} lab   "
        self.show([Text.assemble(tabs, (lab if len(lab) < room else "").rjust(room), (place, "bold"))])


class GuideBar(Canvas):
    def __init__(self, model: Model) -> None:
        super().__init__()
        self._model, self.display = model, False

    def draw(self) -> None:
        self.display = self._model.guide is not None
        if guide := self._model.guide:
            self.set_title(line(guide.title, "bold"))
            lines = paragraph(guide.words(self._model.lab), self.size.width or 76)
            self.styles.height = max(len(lines), 2) + self.styles.gutter.height
            self.show(lines)


class StatusBar(Canvas):
    def __init__(self, status: Status) -> None:
        super().__init__()
        self._status = status

    def draw(self) -> None:
        status = self._status
        lines = paragraph(status.message, self.size.width or 78, WARNING if status.error else "green")[:4]
        for label, fraction in list(status.progress.items())[:1]:
            done = round(BAR * fraction)
            lines = [line(f"{label} {'█' * done}{'░' * (BAR - done)} {fraction:.0%}  esc cancels")]
        if max(len(lines), 1) != max(len(self.lines), 1):
            self.styles.height = max(len(lines), 1)
        self.show(lines)
