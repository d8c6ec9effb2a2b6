"""Textual's command palette, made to take a burst of keys in order."""

import asyncio
from collections.abc import Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.command import Command, CommandList, CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.geometry import Region
from textual.strip import Strip
from textual.widgets import Input

from scout_tui.app.widgets.keys import key_line
from scout_tui.app.widgets.prompts import NARROW, PICKING, Choice
from scout_tui.app.widgets.screens import faded


def _provider(choices: Sequence[Choice]) -> type[Provider]:
    class Commands(Provider):
        async def discover(self) -> Hits:
            for label, command in choices:
                yield DiscoveryHit(label, command)

        async def search(self, query: str) -> Hits:
            matcher = self.matcher(query)
            for label, command in choices:
                if score := matcher.match(label):
                    yield Hit(score, matcher.highlight(label), command)

    return Commands


class Palette(CommandPalette):
    """It searches in the background, so a key that acts on the list first waits for the list."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "run", priority=True),
        Binding("up", "move('cursor_up')", priority=True),
        Binding("down", "move('cursor_down')", priority=True),
    ]

    def __init__(self, choices: Sequence[Choice]) -> None:
        super().__init__([_provider(choices)], placeholder=NARROW)
        self._searched = ""

    def on_mount(self) -> None:
        box, typed = self.query_one("#--container"), self.query_one(Input)
        box.border_title, box.border_subtitle = "Commands", key_line(PICKING)
        typed.cursor_blink = False
        self.add_class("-ready")
        self.set_focus(typed)

    def render_lines(self, crop: Region) -> list[Strip]:
        return faded(super().render_lines(crop))

    def on_input_changed(self, event: Input.Changed) -> None:
        self._searched = event.value

    async def _list(self) -> CommandList:
        typed, found = self.query_one(Input), self.query_one(CommandList)
        while self.is_active and (
            self._searched != typed.value or any(own.node is self and not own.is_finished for own in self.workers)
        ):
            await asyncio.sleep(0.005)
        return found

    async def action_move(self, action: str) -> None:
        await (await self._list()).run_action(action)

    async def action_run(self) -> None:
        if isinstance(chosen := (await self._list()).highlighted_option, Command):
            self.dismiss()
            self.app.call_next(chosen.hit.command)
