"""The settings panel, made from the lab's declaration."""

import re
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType

from engine.evidence.settings import Setting, Value
from engine.text.phrases import listed
from scout_tui.app.drawing.text import FAINT, Lines, fitted, line, paragraph
from scout_tui.app.widgets.canvas import Canvas
from scout_tui.app.widgets.keys import KEY_STYLE
from scout_tui.model.lab import LAB, LabState

LABEL = 12


class Form(Canvas, can_focus=True):
    DEFAULT_CSS = "Form { padding: 0 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "move(-1)", "setting above", show=False),
        Binding("down,j", "move(1)", "setting below", show=False),
        Binding("left,h", "preset(-1)", "previous preset", show=False),
        Binding("right,l", "preset(1)", "next preset", show=False),
        Binding("enter", "type", "type a value", show=False),
    ]

    def __init__(self, state: LabState) -> None:
        super().__init__()
        self.add_class("pane")
        self._state = state

    def draw(self) -> None:
        (width, height), rows, (chosen, value) = self.size, self._state.rows, self._state.chosen
        if not self.is_stale(width, height, rows, chosen):
            return
        self.set_title(line("Setup", "bold"), Text.assemble(("←→", KEY_STYLE), " or ", ("enter", KEY_STYLE)))
        lines = [_row(setting, own, setting is chosen, width) for setting, own in rows]
        if (room := height - len(lines) - 1) > 0:
            lines += [line("─" * width, FAINT), *_explanation(self._help(chosen), width, room)]
        self.show(lines[max(0, rows.index((chosen, value)) + 1 - (height or len(rows))) :])

    def _help(self, setting: Setting) -> str:
        presets = listed([setting.show(preset) for preset in setting.presets], last="or")
        offer = f" ←→ picks {presets}." * (len(setting.presets) > 1)
        if setting is LAB:
            return self._state.lab.summary + offer
        return f"{setting.help}{offer} Accepts {setting.accepted}."

    def action_move(self, step: int) -> None:
        self._state.move_cursor(step)

    def action_preset(self, step: int) -> None:
        self._state.take_preset(step)

    async def action_type(self, begun: str = "") -> None:
        from scout_tui.app.widgets.prompts import Ask

        setting, value = self._state.chosen
        hint = f"Accepts {setting.accepted}."
        await self.app.push_screen(
            Ask(
                setting.label,
                hint,
                begun or setting.show(value),
                lambda text: self._state.change(setting, setting.parse(text)),
                select=not begun,
            )
        )

    async def on_key(self, event: events.Key) -> None:
        if event.character and event.character in "056789.-":  # 1 to 4 are the tabs
            event.stop()
            await self.action_type(event.character)


def _row(setting: Setting, value: Value, chosen: bool, width: int) -> Text:
    shown = fitted(setting.show(value), max(width - LABEL - 4, 4)).rstrip()
    label = setting.label.ljust(LABEL)
    return Text.assemble((label, "bold"), (f"‹ {shown} ›", "reverse")) if chosen else Text(f"{label}  {shown}")


def _explanation(help_: str, width: int, height: int) -> Lines:
    """As many whole sentences as fit."""
    sentences = re.split(r"(?<=\.) ", help_)
    tries = (paragraph(" ".join(sentences[:count]), width) for count in range(len(sentences), 0, -1))
    return next((lines for lines in tries if len(lines) <= height), None) or [line("Press ? for what it does.")]
