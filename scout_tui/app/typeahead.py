"""Keys take effect in the order typed, however many arrive at once.

Textual hands a burst of keys to whatever has focus before any binding has run. Over a slow link,
`3The clone` would then step the lab, and a backspace would land after the letters that followed it.
"""

import asyncio
from collections import deque
from dataclasses import dataclass

from textual import events
from textual.app import App
from textual.await_complete import AwaitComplete
from textual.driver import Driver
from textual.message import Message


@dataclass
class KeyHandled(Message):
    """Follows a key up through the same queues, so it arrives once the key has had its effect."""

    key: events.Event


class OrderedKeysApp(App[None]):
    def __init__(self, driver_class: type[Driver] | None) -> None:
        super().__init__(driver_class, ansi_color=True)
        self._waiting: deque[events.Event] = deque()
        self._current: events.Event | None = None
        self._rescue: asyncio.TimerHandle | None = None

    @property
    def keys_waiting(self) -> bool:
        return bool(self._waiting)

    @property
    def keys_settled(self) -> bool:
        return self._current is None and not self._waiting

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self._waiting.append(event)
            if self._current is None:
                await self._release()
        else:
            await super().on_event(event)

    async def on_key_handled(self, message: KeyHandled) -> None:
        if message.key is self._current:
            await self._release()

    def pop_screen(self) -> AwaitComplete:
        """The marker of a key that closes the screen that it went to may never come back."""
        if self._current:
            self.call_later(self.post_message, KeyHandled(self._current))
        return super().pop_screen()

    async def before_next_key(self) -> None:
        """Finishes whatever decides where a key goes."""

    async def _release(self) -> None:
        if self._rescue:
            self._rescue.cancel()
        await self.before_next_key()
        if not self._waiting:
            self._current = None
            return
        event = self._current = self._next()
        target = self.focused or self.screen
        if await self._run_as_command(event):
            self.post_message(KeyHandled(event))
            return
        await super().on_event(event)
        target.post_message(KeyHandled(event))
        # The marker is lost if the key removes the widget that it went to.
        self._rescue = asyncio.get_running_loop().call_later(0.2, self.post_message, KeyHandled(event))

    async def _run_as_command(self, event: events.Event) -> bool:
        """A bound letter that is not text need not climb through every widget's queue first."""
        if isinstance(event, events.Key) and event.is_printable and self.app_focus and not self._is_text(event):
            return await self._check_bindings(event.key, priority=True) or await self._check_bindings(event.key)
        return False

    def _is_text(self, key: events.Key) -> bool:
        return bool(key.is_printable and self.focused and self.focused.check_consume_key(key.key, key.character))

    def _next(self) -> events.Event:
        """The next key; a run of typed characters becomes one paste, which an editor takes in one step."""
        typed = []
        while self._waiting and isinstance(key := self._waiting[0], events.Key) and self._is_text(key):
            typed.append(self._waiting.popleft())
        if len(typed) > 1:
            return events.Paste("".join(key.character or "" for key in typed if isinstance(key, events.Key)))
        return typed[0] if typed else self._waiting.popleft()
