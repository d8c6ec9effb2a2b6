"""Markdown as blocks of sentences and table rows, each knowing where it stands in the source."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import accumulate, pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

SKIP, ESCAPE, CITATION = "\0", "\1", "\2"
"""These stand in for markup, so that offsets into the text stay those of the source."""

_BLOCKS = (
    MarkdownIt("commonmark", {"maxNesting": 100})
    .enable("table")
    .use(front_matter_plugin)
    .use(footnote_plugin, inline=False, move_to_end=False)
    .disable(["inline", "text_join"])
)
_TEX = {"\\pm": "±", "\\times": "×", "\\approx": "≈", "\\geq": "≥", "\\ge": "≥", "\\leq": "≤", "\\le": "≤"}
_MARKUP = re.compile(
    r"""\\(?P<escaped>[!-/:-@\[-`{-~]) | (?P<tex>\\(?:pm|times|approx|[gl]eq?)\b) | \\(?:text|math)[a-z]{0,4}(?={)
    | <!--.{0,2000}?--> | ~~[^~]{1,2000}~~ | !\[[^\]\[]{0,300}\]\([^()]{0,500}\) | \[\^[\w-]{1,20}\]
    | \[(?P<label>[^\]\[]{1,300})\](?:\([^()\s]{0,500}(?:\ "[^"]{0,200}")?\)|\[[\w -]{0,50}\])
    | (?P<citation>\[(?:\d{1,3}|@[^\]\[]{1,100})\] | \((?:[A-Z][^()\d]{1,60}[.,]\ )(?:19|20)\d\d[a-z]?\))
    | <?https?://[^\s<>]{0,500}[\w/]>?
    | </?(?:[abiup]|em|strong|code|div|span|br|su[bp]|mark|small|center|details|summary|img|h\d|li|[ou]l)\b[^<>]{0,300}>
    | (?P<entity>&\#?\w{1,8};) | [*`${}] | (?<!\w)_{1,3}(?=\w) | (?<=\S)_{1,3}(?!\w)""",
    re.VERBOSE | re.DOTALL,
)
_END = re.compile(r"""(?<![.!?\x01])[.!?]++["'’”)\]\x00\x02]*+(?=\s|$|(?<=[a-z\d]\.)[A-Z][a-z])""")
_ABBREVIATION = re.compile(
    r"(?<![\w.])(vs|e\.g|i\.e|cf|approx|ca|fig|resp|avg|std|dev|s\.d|s\.e|incl|al|pp(?=\. [a-z]))\.", re.IGNORECASE
)
_BOLD = re.compile(r"(\*\*|__|<b>|<strong>).*(\*\*|__|</b>|</strong>):?")
BOLD_LINE = 7
"""A short line that is all bold serves as a heading, of a level below the six real ones."""


@dataclass(frozen=True)
class Passage:
    """A sentence, a table row or a cell."""

    start: int
    source: str
    text: str
    """As long as its source, with stand-ins where that has markup."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def plain(self) -> str:
        return plain(self.text)

    @property
    def quoted(self) -> str:
        """The source on one line: how a finding, and a stored reading, name it."""
        return " ".join(self.source.split())

    @property
    def bold(self) -> bool:
        return bool(_BOLD.match(self.source))

    def cut(self, start: int, end: int) -> "Passage":
        """A part of it, without the white space around that part."""
        piece = self.text[start:end]
        start, end = end - len(piece.lstrip()), start + len(piece.rstrip())
        return Passage(self.start + start, self.source[start:end], self.text[start:end])

    def cells(self) -> tuple["Passage", ...]:
        bars = [found.start() for found in re.finditer(r"(?<!\\)\|", self.source)]
        edges = [-1] * (0 not in bars) + bars + [len(self.source)] * (len(self.source) - 1 not in bars)
        return tuple(self.cut(before + 1, after) for before, after in pairwise(edges))


def plain(text: str) -> str:
    return " ".join(text.translate(dict.fromkeys(map(ord, SKIP + ESCAPE + CITATION))).split())


class Kind(Enum):
    HEADING = auto()
    PARAGRAPH = auto()
    ITEM = auto()
    TABLE = auto()
    """Its first passage is the row of headings."""
    RULE = auto()


@dataclass(frozen=True)
class Block:
    kind: Kind
    passages: tuple[Passage, ...] = ()
    level: int = 0
    """Of a heading; for a list item, how deeply it is nested."""


class Document:
    def __init__(self, source: str) -> None:
        self.source = re.sub("[\0-\2]", "\ufffd", source).replace("\r", " ")
        self._lines = self.source.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, both from 1."""
        line = bisect_right(self._starts, offset)
        return line, offset - self._starts[line - 1] + 1

    def blocks(self) -> Iterator[Block]:
        tokens = _BLOCKS.parse(self.source)
        rows: list[Passage] = []
        for before, token in zip([None, *tokens], tokens, strict=False):
            opened = before.type if before else ""
            if token.type == "tr_open" and token.map:
                rows.append(self._row(token.map[0]))
            elif token.type == "table_close":
                yield Block(Kind.TABLE, tuple(rows))
                rows = []
            elif token.type == "hr":
                yield Block(Kind.RULE)
            elif before and opened == "heading_open":
                yield Block(Kind.HEADING, (self._passage(token),), level=int(before.tag[1]))
            elif before and opened == "paragraph_open":
                yield _paragraph(self._passage(token), before.level)
            elif token.type == "html_block" or (token.type == "front_matter" and not _is_metadata(token.content)):
                yield Block(Kind.PARAGRAPH, _sentences(_without_comments(self._passage(token))))

    def _passage(self, token: Token) -> Passage:
        """A block's text, with the list and quote marks that begin its lines skipped."""
        first = (token.map[0] if token.map else 0) + (token.type == "front_matter")
        pieces = []
        for place, content in enumerate(token.content.rstrip("\n").split("\n"), first):
            line = self._lines[min(place, len(self._lines) - 1)]
            column = max(0, line.rfind(content.strip()))
            pieces.append((" " * column + content.strip()).ljust(len(line))[: len(line)])
        text = " ".join(pieces)
        return Passage(self._starts[first], text, masked(text)).cut(0, len(text))

    def _row(self, line: int) -> Passage:
        text = self._lines[line]
        return Passage(self._starts[line], text, masked(text)).cut(len(text) - len(text.lstrip("> \t")), len(text))


def masked(text: str) -> str:
    def mask(found: re.Match[str]) -> str:
        if found["label"]:
            kept = SKIP + masked(found["label"])
        elif found["escaped"]:
            kept = ESCAPE + found["escaped"]
        else:
            kept = CITATION if found["citation"] else _TEX.get(found["tex"]) or html.unescape(found["entity"] or "")
        return kept.ljust(len(found[0]), SKIP)

    return _MARKUP.sub(mask, text)


def _is_metadata(text: str) -> bool:
    """Front matter opens with a key. Other text between two rules is the report's own."""
    return bool(re.match(r"\s*([\w-]+:|$)", text))


def _paragraph(passage: Passage, level: int) -> Block:
    sentences = _sentences(passage)
    if not level and len(sentences) == 1 and _BOLD.fullmatch(passage.source) and len(passage.plain.split()) <= 6:
        return Block(Kind.HEADING, sentences, BOLD_LINE)
    return Block(Kind.ITEM if level else Kind.PARAGRAPH, sentences, level)


def _without_comments(passage: Passage) -> Passage:
    hidden = r"<!--.*?(-->|$)|<(pre|script|style)\b.*?(</\2>|$)"
    return Passage(passage.start, passage.source, re.sub(hidden, lambda found: " " * len(found[0]), passage.text))


def _sentences(passage: Passage) -> tuple[Passage, ...]:
    text = passage.text
    abbreviations = {found.end() for found in _ABBREVIATION.finditer(text)}
    ends = [found.end() for found in _END.finditer(text) if found.end() not in abbreviations]
    pieces = (passage.cut(start, end) for start, end in zip([0, *ends], [*ends, len(text)], strict=True))
    return tuple(piece for piece in pieces if any(map(str.isalnum, piece.text)))
