"""State that announces its own changes, so that nobody has to remember to."""

from collections.abc import Callable
from typing import TYPE_CHECKING


class Observed:
    """Giving a public attribute a new value calls the watchers, in the same thread. So keep such values immutable."""

    def __init__(self) -> None:
        self.watchers: list[Callable[[], object]] = []

    def _tell_watchers(self) -> None:
        for watcher in self.watchers:
            watcher()

    if not TYPE_CHECKING:  # or mypy would accept any attribute

        def __setattr__(self, name, value):
            old = vars(self).get(name, value)
            super().__setattr__(name, value)
            if not name.startswith("_") and old is not value and old != value:
                self._tell_watchers()
