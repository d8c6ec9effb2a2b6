"""The list of sessions, in columns. The result always has room; the other columns give way to it."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from functools import lru_cache
from pathlib import Path

from rich.cells import cell_len
from rich.text import Text
from textual.content import Span

from engine.text.phrases import printable
from scout_tui.app.drawing import text
from scout_tui.app.widgets.menu import Row
from scout_tui.model.listing import Entry

GAP = "  "
SHORTEST_NAME, SHORTEST_SETTINGS, LONGEST_RESULT = 20, 14, 240
MINUTE = 60 * 10**9
"""In nanoseconds."""
REMEMBERED = 1024
"""Rows, since the list is drawn again and again while a large folder is read."""
HEADS = ("Session", "Report", "Settings", "Seeds", "Saved", "Result")
Cells = tuple[str, ...]


def listed(entries: Sequence[Entry], roles: Mapping[Path, str], width: int) -> tuple[Text, list[Row]]:
    """The column heads, and each entry's lines. `roles` are what the sessions are to the report."""
    today = date.today()
    rows = [_cells(entry, roles.get(entry.path, ""), today) for entry in entries]
    wanted = {column[0]: max(map(cell_len, set(column))) for column in zip(HEADS, *rows, strict=True)}
    given = _widths(wanted, width)
    widths = tuple(given.get(head, 0) for head in HEADS)
    lines = [_row(cells, widths, entry.trouble) for cells, entry in zip(rows, entries, strict=True)]
    return text.line(_row(HEADS, widths, False).plain, text.FAINT), lines


def _cells(entry: Entry, role: str, today: date) -> Cells:
    when = _when(entry.stamp[0] // MINUTE, today)
    return entry.path.stem, role, entry.settings, entry.seeds, when, entry.headline[:LONGEST_RESULT]


@lru_cache(maxsize=REMEMBERED)
def _row(cells: Cells, widths: tuple[int, ...], trouble: bool) -> Row:
    name, result = text.fitted(cells[0], widths[0], keep_end=True), printable(cells[-1])
    before = name + GAP + _padded(cells[1:-1], widths[1:-1])
    if cell_len(result) > widths[-1]:
        result = ("\n" + " " * cell_len(before)).join(part.plain for part in text.paragraph(result, widths[-1]))
    return Row(before + result, [Span(len(before), len(before + result), "bold ansi_red")] * trouble)


@lru_cache(maxsize=REMEMBERED)
def _padded(cells: Cells, widths: tuple[int, ...]) -> str:
    return "".join(text.fitted(cell, width) + GAP for cell, width in zip(cells, widths, strict=True) if width)


def _widths(wanted: dict[str, int], width: int) -> dict[str, int]:
    given = {"Session": min(wanted["Session"], SHORTEST_NAME), "Report": wanted["Report"]}

    def spare() -> int:
        return width - sum(given.values()) - len(GAP) * len(given)

    given["Result"] = min(wanted["Result"], spare())
    given["Session"] = min(wanted["Session"], given["Session"] + spare() + len(GAP))
    for head in ("Seeds", "Saved", "Settings"):
        if spare() >= min(wanted[head], SHORTEST_SETTINGS):
            given[head] = min(wanted[head], spare())
    return given


@lru_cache(maxsize=REMEMBERED)
def _when(minute: int, today: date) -> str:
    try:
        saved = datetime.fromtimestamp(minute * 60)
    except (OverflowError, OSError, ValueError):
        return ""
    return f"{saved:%H:%M}" if saved.date() == today else f"{saved:%Y-%m-%d}"
