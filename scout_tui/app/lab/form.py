"""The settings panel, made from the lab's declaration."""

from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType

from scout_tui.app.drawing.text import fitted
from scout_tui.app.widgets.canvas import Canvas
from scout_tui.model.lab import LabState

LABEL, VALUE = 11, 7


class Form(Canvas, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "move(-1)", "setting above", show=False),
        Binding("down,j", "move(1)", "setting below", show=False),
        Binding("left,h", "preset(-1)", "previous preset", show=False),
        Binding("right,l", "preset(1)", "next preset", show=False),
        Binding("enter", "type", "type a value", show=False),
    ]

    def __init__(self, state: LabState) -> None:
        super().__init__("form")
        self._state = state

    def draw(self) -> None:
        self.set_title(Text("Setup"), Text("←→ or enter"))
        lines = []
        for setting, value in self._state.rows:
            shown = setting.show(value)
            shown = fitted(shown.center(VALUE), VALUE)
            chosen = setting is self._state.chosen[0]
            lines.append(
                Text.assemble(
                    (setting.label.ljust(LABEL), "bold" * chosen), (f"‹{shown}›", "reverse") if chosen else f" {shown}"
                )
            )
        self.show(lines[max(0, min(self._state.cursor, len(lines) - 1) + 1 - (self.size.height or len(lines))) :])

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
