"""Where a block stands in the report: in which part, and under which headings and lead-ins."""

from collections.abc import Callable

from scout_tui.engine.claims.document import Block
from scout_tui.engine.claims.reading.clauses.frame import Topic
from scout_tui.engine.parts import part_named

BELOW_HEADINGS = 7
"""Headings are at depths 1 to 6; a paragraph is at this depth, and list items are deeper."""


class Outline:
    def __init__(self, introduce: Callable[[str, Topic], Topic]) -> None:
        self._introduce = introduce
        self.part: str | None = None
        self._part_depth = 0
        self._open: list[tuple[int, Topic]] = [(0, Topic())]

    @staticmethod
    def _depth(block: Block) -> int:
        return block.level if block.kind == "heading" else BELOW_HEADINGS + block.level + (block.kind == "row")

    def enter(self, block: Block) -> Topic:
        """The topic that the block inherits."""
        depth = self._depth(block)
        while self._open[-1][0] >= depth:
            self._open.pop()
        named = part_named(block.passages[0].plain, block.kind == "heading")
        if named or (block.kind == "heading" and depth <= self._part_depth):
            self.part, self._part_depth = named, min(depth, BELOW_HEADINGS - 1)
        return self._open[-1][1]

    def leave(self, block: Block, asserts: bool) -> None:
        """A heading sets the topic of its section; a caption or "With bonus 8:" that of its list or table."""
        text = block.passages[-1].plain
        if block.kind == "heading":
            introduces = block.level > 1 and not asserts and not (part_named(text, True) and " " not in text)
        else:
            introduces = block.kind != "row" and (text.endswith(":") or not asserts)
        if introduces:
            self._open.append((self._depth(block), self._introduce(text, self._open[-1][1])))
