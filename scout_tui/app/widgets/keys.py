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
    in_footer: bool


def commands(bindings: Iterable[BindingType]) -> list[Command]:
    return [
        Command(
            tuple(NAMES.get(key, key.upper() if key[1:].isdigit() else key) for key in binding.key.split(",")),
            binding.action,
            binding.tooltip or binding.description,
            binding.show,
        )
        for binding in bindings
        if isinstance(binding, Binding) and binding.description
    ]


def key_line(keys: Keys) -> Text:
    return Text("  ").join(Text.assemble((key, KEY_STYLE), " ", label) for key, label in keys)


class Footer(Canvas):
    """As many keys as fit, in order, and then those that must always be there."""

    def __init__(self) -> None:
        super().__init__()
        self._keys: tuple[list[tuple[str, str]], list[tuple[str, str]]] = ([], [])

    def offer(self, bindings: Iterable[BindingType], always: list[tuple[str, str]]) -> None:
        shown = [
            (binding.key_display or command.keys[0].replace("ctrl+", "^"), binding.description)
            for binding in bindings
            for command in commands([binding])
            if command.in_footer and isinstance(binding, Binding)
        ]
        if (shown, always) != self._keys:
            self._keys = (shown, always)
            self.draw()

    @property
    def fitting(self) -> Keys:
        keys, always = list(self._keys[0]), self._keys[1]
        while keys and sum(len(key) + len(label) + 3 for key, label in keys + always) > self.size.width:
            keys.pop()
        return keys

    def draw(self) -> None:
        left, right = Text(" ") + key_line(self.fitting), key_line(self._keys[1])
        self.show([left + " " * (self.size.width - len(left) - len(right) - 1) + right])
