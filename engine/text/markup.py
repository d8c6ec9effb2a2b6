"""Writing Markdown in which names stay text."""

import re

from engine.text.phrases import printable
from engine.text.table import Table


def escaped(text: str) -> str:
    return re.sub(r"[\\`*\[\]>|~&#${}]|:(?=//)|<(?! )|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", printable(text))


def escaped_name(name: str) -> str:
    """A name that neither ends its sentence nor, at the start of a line, begins a list."""
    return re.sub(r"[.!?](?!\d)|^[-+=]|(?<=\d)\)", r"\\\g<0>", escaped(name))


def markdown_table(table: Table) -> str:
    rows = [[escaped(cell) for cell in row] for row in (table.headings, *table.rows)]
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return "".join(f"| {' | '.join(map(str.ljust, row, widths))} |\n" for row in rows)
