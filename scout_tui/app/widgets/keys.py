"""Key help, made from the bindings: the footer, the help page and the palette all read them here."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.text import Text
from textual.binding import Binding, BindingType

from scout_tui.app.widgets.canvas import Canvas

KEY_STYLE = "bold cyan"
Keys = Sequence[tuple[str, str]]
"""Each key, and what it does."""
NAMES = {
    "slash": "/",
    "left_square_bracket": "[",
    "right_square_bracket": "]",
    "question_mark": "?",
    "escape": "esc",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
}


class Command(NamedTuple):
    keys: tuple[str, ...]
    action: str
    explanation: str


def commands(bindings: Iterable[BindingType]) -> list[Command]:
    return [
        Command(
            tuple(NAMES.get(key, key.upper() if key[1:].isdigit() else key) for key in binding.key.split(",")),
            binding.action,
            binding.tooltip or binding.description,
        )
        for binding in bindings
        if isinstance(binding, Binding) and binding.description
    ]


def key_line(keys: Keys, key_style: str = KEY_STYLE, label_style: str = "") -> Text:
    parts = [part for key, label in keys for part in (("  ", ""), (key, key_style), (f" {label}", label_style))]
    return Text.assemble(*parts[1:])


class Footer(Canvas):
    """As many keys as fit, in order, and then those that must always be there."""

    def __init__(self) -> None:
        super().__init__()
        self._offered: list[BindingType] = []
        self._always: Keys = ()
        self.fitting: Keys = ()

    def offer(self, bindings: Iterable[BindingType], always: Keys) -> None:
        self._offered, self._always = list(bindings), always
        self.draw()

    def draw(self) -> None:
        width = self.size.width
        if not self.is_stale(self._offered, self._always, width):
            return
        self.fitting = keys = [
            (binding.key_display or command.keys[0].replace("ctrl+", "^"), binding.description)
            for binding in self._offered
            for command in commands([binding])
            if isinstance(binding, Binding) and binding.show
        ]
        while keys and sum(len(key) + len(label) + 3 for key, label in (*keys, *self._always)) > width:
            keys.pop()
        left, right = Text(" ") + key_line(keys), key_line(self._always)
        self.show([left + " " * (width - len(left) - len(right) - 1) + right])
