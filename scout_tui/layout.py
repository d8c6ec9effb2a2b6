"""A table as lines of text, for the command line and the app alike."""

from rich.cells import cell_len

from engine.text.phrases import printable
from engine.text.table import Table


def table_lines(table: Table, width: int | None = None) -> list[str]:
    """The headings, then each row. Columns move closer together where that makes them fit `width`."""
    rows = [[printable(cell) for cell in row] for row in (table.headings, *table.rows)]
    columns = [
        [(cell, len(cell) if cell.isascii() else cell_len(cell)) for cell in column]
        for column in zip(*rows, strict=True)
    ]
    widths = [max(size for _, size in column) for column in columns]
    gap = " " if width is not None and sum(widths) + 2 * (len(widths) - 1) > width else "  "
    padded = [
        [
            cell + " " * (widest - size) if index < table.labels else " " * (widest - size) + cell
            for cell, size in column
        ]
        for index, (column, widest) in enumerate(zip(columns, widths, strict=True))
    ]
    return [gap.join(row).rstrip() for row in zip(*padded, strict=True)]
