"""Keys that go round a list."""

from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")


def following(items: Sequence[Item], current: Item, step: int = 1) -> Item:
    return items[(items.index(current) + step) % len(items)] if current in items else items[0]
