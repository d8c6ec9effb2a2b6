"""The settings panel, made from the lab's declaration."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType

from engine.evidence.settings import Setting, Value
from scout_tui.app.drawing.text import fitted
from scout_tui.app.lab.state import LabState
from scout_tui.app.widgets.canvas import Canvas
from scout_tui.app.widgets.screens import scout

LABEL, VALUE = 11, 7


class Form(Canvas, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "move(-1)", "setting above", show=False),
        Binding("down,j", "move(1)", "setting below", show=False),
        Binding("left,h", "preset(-1)", "previous preset", show=False),
        Binding("right,l", "preset(1)", "next preset", show=False),
        Binding("enter", "type", "type a value", show=False),
    ]

    def __init__(self, state: LabState, changed: Callable[[], None]) -> None:
        super().__init__("form")
        self._state, self._changed, self.cursor = state, changed, 1

    @property
    def current(self) -> tuple[Setting, Value]:
        rows = self._state.rows
        return rows[min(self.cursor, len(rows) - 1)]

    def on_resize(self) -> None:
        self.draw()

    def draw(self) -> None:
        self.set_title(Text("Setup"), Text("←→ or enter"))
        lines = []
        for setting, value in self._state.rows:
            shown = setting.show(value)
            shown = fitted(shown.center(VALUE), VALUE)
            chosen = setting is self.current[0]
            lines.append(
                Text.assemble(
                    (setting.label.ljust(LABEL), "bold" * chosen), (f"‹{shown}›", "reverse") if chosen else f" {shown}"
                )
            )
        self.show(lines[max(0, min(self.cursor, len(lines) - 1) + 1 - (self.size.height or len(lines))) :])

    def _set(self, setting: Setting, value: Value) -> None:
        self._state.change(setting, value)
        self._changed()

    def action_move(self, step: int) -> None:
        count = len(self._state.rows)
        self.cursor = (min(self.cursor, count - 1) + step) % count
        self.draw()

    def action_preset(self, step: int) -> None:
        setting, value = self.current
        presets = setting.presets
        if presets == (value,):
            scout(self).say(f"{setting.label} has no other preset. Press enter to type a value.")
        elif value in presets:
            self._set(setting, presets[(presets.index(value) + step) % len(presets)])
        else:
            onward = [
                p
                for p in presets[::step]
                if isinstance(p, int | float) and isinstance(value, int | float) and (p - value) * step > 0
            ]
            self._set(setting, (onward or presets[::step])[0])

    async def action_type(self, begun: str = "") -> None:
        from scout_tui.app.widgets.prompts import Ask

        setting, value = self.current
        hint = f"Accepts {setting.accepted}."
        await self.app.push_screen(
            Ask(
                setting.label,
                hint,
                begun or setting.show(value),
                lambda text: self._set(setting, setting.parse(text)),
                select=not begun,
            )
        )

    async def on_key(self, event: events.Key) -> None:
        if event.character and event.character in "056789.-":  # 1 to 4 are the tabs
            event.stop()
            await self.action_type(event.character)
