"""Markdown as blocks of sentences and table rows, each knowing where it stands in the source."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token

SKIP = "\0"
"""Stands in for markup, so that offsets into the text stay those of the source."""

_BLOCKS = MarkdownIt("commonmark", {"maxNesting": 100}).enable("table").disable(["inline", "text_join"])
_MARKUP = re.compile(
    r"""\\(?P<escaped>[!-/:-@\[-`{-~])
    | <!--.{0,2000}?--> | ~~[^~]{1,2000}~~ | !\[[^\]\[]{0,300}\]\([^()]{0,500}\) | \[\^\w{1,20}\]
    | \[(?P<label>[^\]\[]{1,300})\]\([^()\s]{0,500}(?:\ "[^"]{0,200}")?\)
    | </?(?:b|i|u|em|strong|code|p|div|span|br|sub|sup|mark|small|center|details|summary|a)\b[^<>]{0,200}>
    | (?P<entity>&\#?\w{1,8};) | ^\[[\ xX]\] | [*`$]""",
    re.VERBOSE | re.DOTALL,
)
_END = re.compile(r"""(?<![.!?])[.!?]++["'’”)\]_\0]*+(?=\s|$|(?<=[a-z\d]\.)[A-Z][a-z])""")
_ABBREVIATION = re.compile(
    r"(?<![\w.])(vs|e\.g|i\.e|cf|approx|ca|fig|resp|avg|std|dev|s\.d|s\.e|incl|al|pp(?=\. [a-z]))\.", re.IGNORECASE
)


@dataclass(frozen=True)
class Passage:
    """A sentence, or a table cell."""

    start: int
    text: str
    """As long as its source, with SKIP where that has markup."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def plain(self) -> str:
        return " ".join(self.text.replace(SKIP, "").split())


@dataclass(frozen=True)
class Block:
    kind: Literal["heading", "paragraph", "item", "row"]
    passages: tuple[Passage, ...]
    level: int = 0
    """Of a heading; for a list item, how deeply it is nested."""
    headings: tuple[str, ...] = ()
    """Of a row's columns."""


class Document:
    def __init__(self, source: str) -> None:
        self.source = source.replace("\0", "\ufffd").replace("\r", " ")
        self._lines = self.source.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, both from 1."""
        line = bisect_right(self._starts, offset)
        return line, offset - self._starts[line - 1] + 1

    def blocks(self) -> Iterator[Block]:
        tokens = _BLOCKS.parse(self.source)
        headings: tuple[str, ...] = ()
        for index, token in enumerate(tokens):
            before = tokens[index - 1]
            if token.type == "tr_open" and token.map:
                cells = self._cells(token.map[0])
                if before.type == "thead_open":
                    headings = tuple(cell.plain for cell in cells)
                else:
                    yield Block("row", cells, headings=headings)
            elif before.type == "heading_open":
                yield Block("heading", (self._passage(token),), level=int(before.tag[1]))
            elif before.type == "paragraph_open":
                yield Block("item" if before.level else "paragraph", _sentences(self._passage(token)), before.level)
            elif token.type == "html_block":
                text = self._passage(token)
                yield Block("paragraph", _sentences(Passage(text.start, _without_comments(text.text))))

    def _passage(self, token: Token) -> Passage:
        """A block's text, with the list and quote marks that begin its lines skipped."""
        first = token.map[0] if token.map else 0
        pieces = []
        for line, content in zip(self._lines[first:], token.content.rstrip("\n").split("\n"), strict=False):
            column = max(0, line.rfind(content.strip()))
            pieces.append((" " * column + content.strip()).ljust(len(line))[: len(line)])
        text = " ".join(pieces)
        indent = len(text) - len(text.lstrip())
        return Passage(self._starts[first] + indent, _masked(text.strip()))

    def _cells(self, line: int) -> tuple[Passage, ...]:
        text = self._lines[line]
        start = len(text) - len(text.lstrip("> \t"))
        start += text.startswith("|", start)
        cells = []
        for cell in re.split(r"(?<!\\)\|", text[start:].rstrip()):
            indent = len(cell) - len(cell.lstrip())
            cells.append(Passage(self._starts[line] + start + indent, _masked(cell.strip())))
            start += len(cell) + 1
        return tuple(cells if cells[-1].text or len(cells) == 1 else cells[:-1])


def _masked(text: str) -> str:
    def mask(found: re.Match[str]) -> str:
        if found["label"]:
            kept = SKIP + _masked(found["label"])
        elif found["escaped"]:
            kept = SKIP + found["escaped"]
        else:
            kept = html.unescape(found["entity"] or "")
        return kept.ljust(len(found[0]), SKIP)

    return _MARKUP.sub(mask, text)


def _without_comments(text: str) -> str:
    return re.sub(r"<!--.*?(-->|$)|<(pre|script|style)\b.*", lambda found: " " * len(found[0]), text)


def _sentences(passage: Passage) -> tuple[Passage, ...]:
    text = passage.text
    abbreviations = {found.end() for found in _ABBREVIATION.finditer(text)}
    ends = [found.end() for found in _END.finditer(text) if found.end() not in abbreviations]
    sentences = []
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        piece = text[start:end]
        if any(map(str.isalnum, piece)):
            sentences.append(Passage(passage.start + end - len(piece.lstrip()), piece.strip()))
    return tuple(sentences)
