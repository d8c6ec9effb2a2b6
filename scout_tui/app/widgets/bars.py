"""The bars around a tab: the header, a guided study's next step, and the status line."""

from functools import cache

from rich.text import Text
from textual import events

from scout_tui.app.drawing.text import FAINT, WARNING, line, paragraph
from scout_tui.app.widgets.canvas import Canvas
from scout_tui.app.widgets.keys import KEY_STYLE, Keys, key_line
from scout_tui.model.model import Model, TabName
from scout_tui.model.status import Status

BAR = 20


@cache
def _tabs(current: TabName, typing: bool) -> dict[TabName, Text]:
    """Each is as wide with either kind of key."""
    labels = {}
    for number, name in enumerate(TabName, 1):
        key, here = f"F{number}" if typing else str(number), name is current
        label = Text.assemble(" ", (key, KEY_STYLE * (not here)), f" {name} ", style="bold reverse" * here)
        labels[name] = Text.assemble(" " * (not typing), label)
    return labels


class Header(Canvas):
    def __init__(self, model: Model) -> None:
        super().__init__()
        self._model = model
        self.typing = False
        """Digits are then text, so it offers the F-keys."""

    def on_click(self, event: events.Click) -> None:
        right = 0
        for name, label in _tabs(self._model.tab, self.typing).items():
            if event.x < (right := right + len(label)):
                self._model.show(name)
                return

    def _about_imports(self) -> bool:
        """Whether the tab shows only the learner's own results, so that the lab's round would mislead."""
        model, workspace = self._model, self._model.workspace
        about = {
            TabName.EVIDENCE: [workspace.shown],
            TabName.REPORT: workspace.evidence,
            TabName.SESSIONS: [model.library.preview],
        }.get(model.tab)
        return bool(about) and all(saved and saved.evidence.round is None for saved in about or ())

    def draw(self) -> None:
        state, current = self._model.lab, self._model.tab
        place = f"Round {state.round_drawn if current is TabName.LAB else state.round}/{state.rounds[-1]} "
        lab = f"{state.lab.name} lab   "
        if self._about_imports():
            lab, place = "", "imported results "
        width = self.size.width or self.app.size.width
        if self.is_stale(current, self.typing, lab, place, width):
            tabs = _tabs(current, self.typing).values()
            room = width - sum(map(len, tabs)) - len(place)
            self.show([Text.assemble(*tabs, (lab if len(lab) < room else "").rjust(room), (place, "bold"))])


class FreezeButton(Canvas):
    """Textual's own button has more styles to parse than the rest of the first frame."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        self._model, self.lines = model, [line("Freeze f".center(12), "bold reverse")]

    def on_click(self) -> None:
        self._model.freeze()


class GuideBar(Canvas):
    def __init__(self, model: Model) -> None:
        super().__init__()
        self._model, self.display = model, False

    def draw(self) -> None:
        guide = self._model.guide
        self.display = guide is not None and not guide.put_away
        if guide and self.display:
            lines = paragraph(guide.words(self._model.lab), self.size.width or 76)
            self.fit(line(f" {guide.title} ", "bold"), lines, least=1 if self.size.width > 110 else 2)


class StatusBar(Canvas):
    def __init__(self, status: Status) -> None:
        super().__init__()
        self._status = status
        self.next_steps: Keys = ()

    def draw(self) -> None:
        status, width = self._status, self.size.width or 78
        if not self.is_stale(status.message, status.error, status.progress, self.next_steps, width):
            return
        lines = paragraph(status.message, width, WARNING * status.error)[:4]
        if not lines and self.next_steps:
            keys = list(self.next_steps)
            while len(keys) > 1 and len(key_line(keys)) > width:
                del keys[-2]  # the last leads to them all
            lines = [key_line(keys, "cyan", FAINT)]
        for label, fraction in list(status.progress.items())[:1]:
            done = round(BAR * fraction)
            lines = [line(f"{label} {'█' * done}{'░' * (BAR - done)} {fraction:.0%}  esc cancels")]
        if max(len(lines), 1) != max(len(self.lines), 1):
            self.styles.height = max(len(lines), 1)
        self.show(lines)
