"""Styles, paragraphs and tables. Colours are the terminal's own sixteen, so they suit its background."""

import textwrap
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from engine.evidence.design import Design
from engine.text.phrases import printable
from engine.text.table import Table
from scout_tui.layout import table_lines

Lines = list[Text]

COLOURS = ("cyan", "magenta", "blue", "yellow", "green", "red")
MARKERS = "●▲■▼*%@&"
"""Each method has one of each, so that colour is never all that tells them apart."""
WARNING = "bold red"
FAINT = "dim"
"""For axes, rules and column heads."""
VERDICTS = {"met": ("✓", "green"), "unsettled": ("?", "yellow"), "not met": ("✗", "red")}


def colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def method_colour(design: Design, name: str) -> str:
    return colour([method.name for method in design.methods].index(name))


def verdict_mark(verdict: str) -> Text:
    sign, tint = VERDICTS[verdict]
    return line(f"{sign} {verdict}", tint)


def marker(index: int) -> str:
    return MARKERS[index % len(MARKERS)]


def line(text: str, style: str = "") -> Text:
    return Text.assemble((printable(text), style))


def fitted(text: str, width: int, keep_end: bool = False) -> str:
    """The text at exactly this width: padded, or cut with a mark. File names differ at their ends."""
    text = printable(text)
    if keep_end and len(text) > width > 1:
        text = "…" + text[1 - width :]
    return set_cell_size(text, width) if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)) + "…"


def joined(first: str, link: str, second: str, width: int) -> str:
    """Where they must be cut, neither name crowds the other out."""
    room = width - len(link)
    first = fitted(first, max(room - cell_len(second), room // 2)).rstrip()
    return f"{first}{link}{fitted(second, room - cell_len(first)).rstrip()}"


def paragraph(text: str, width: int, style: str = "", indent: str = "") -> Lines:
    wrapped = textwrap.wrap(printable(text), max(width, 10), subsequent_indent=indent, break_on_hyphens=False)
    return [line(part, style) for part in wrapped]


def paragraphs(texts: Iterable[str], width: int, style: str = "") -> Lines:
    return [part for text in texts for part in paragraph(text, width, style)]


def bullet(text: str, width: int) -> Lines:
    return paragraph(f"• {text}", width, indent="  ")


def beside(blocks: Sequence[Lines], width: int) -> Lines:
    """Side by side, each in so many columns."""
    lines = []
    for *first, last in zip_longest(*blocks, fillvalue=Text()):
        lines.append(Text.assemble(*(part + " " * (width - part.cell_len) for part in first), last))
    return lines


def bar(share: float, width: int) -> str:
    """To half a cell. It is thin, so that bars on neighbouring lines stay apart."""
    whole, half = divmod(round(share * width * 2), 2)
    return "━" * whole + "╸" * half


def grid(rows: Sequence[Sequence[Text]], least: int = 0) -> Lines:
    """Styled cells in columns: names flush left, then figures flush right in at least `least` cells."""
    name, *widths = (max(cell.cell_len for cell in column) for column in zip(*rows, strict=True))
    lines = []
    for first, *cells in rows:
        padded = (" " * (max(size, least) + 2 - cell.cell_len) for cell, size in zip(cells, widths, strict=True))
        lines.append(Text.assemble(first, " " * (name - first.cell_len), *map(Text.assemble, padded, cells)))
    return lines


def table_rows(found: Table, width: int) -> Lines:
    """The column heads, then each row."""
    headings, *rows = table_lines(found, width)
    return [line(headings, FAINT), *(line(row, WARNING) if "FAILED" in row else Text(row) for row in rows)]


def table(found: Table, width: int) -> Lines:
    return [*paragraph(found.title, width, "bold"), *table_rows(found, width), *paragraphs(found.notes, width)]


def sections(blocks: Iterable[Lines]) -> Lines:
    """The blocks, with a blank line between each two."""
    return [part for block in blocks if block for part in (*block, Text())][:-1]


def tables(found: Iterable[Table | None], width: int) -> Lines:
    return sections(table(each, width) for each in found if each and each.rows)
