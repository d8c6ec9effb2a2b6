"""The list of sessions, in columns. The result always has room; the other columns give way to it."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime
from pathlib import Path

from rich.cells import cell_len
from rich.text import Text

from scout_tui.app.drawing import text
from scout_tui.model.listing import Entry

GAP = "  "
SHORTEST_NAME, SHORTEST_SETTINGS, LONGEST_RESULT = 20, 14, 240


def listed(entries: Sequence[Entry], roles: Mapping[Path, str], width: int) -> tuple[Text, list[Text]]:
    """The column heads, and each entry's lines. `roles` are what the sessions are to the report."""
    cells: dict[str, Callable[[Entry], str]] = {
        "Session": lambda entry: entry.path.stem,
        "Report": lambda entry: roles.get(entry.path, ""),
        "Settings": lambda entry: entry.settings,
        "Seeds": lambda entry: entry.seeds,
        "Saved": _when,
        "Result": lambda entry: entry.headline[:LONGEST_RESULT],
    }
    columns = {head: [cell(entry) for entry in entries] for head, cell in cells.items()}
    widths = _widths({head: max(map(cell_len, [head, *column])) for head, column in columns.items()}, width)
    *leading, _ = widths

    def lead(cell: Callable[[str], str]) -> str:
        return "".join(text.fitted(cell(head), widths[head], keep_end=head == "Session") + GAP for head in leading)

    def row(index: int, entry: Entry) -> Text:
        before, result = lead(lambda head: columns[head][index]), columns["Result"][index]
        parts = text.paragraph(result, widths["Result"], text.WARNING * entry.trouble)
        return Text(before) + Text("\n" + " " * cell_len(before)).join(parts)

    return text.line(lead(str) + "Result", text.FAINT), [row(*each) for each in enumerate(entries)]


def _widths(wanted: dict[str, int], width: int) -> dict[str, int]:
    given = {"Session": min(wanted["Session"], SHORTEST_NAME), "Report": wanted["Report"]}

    def spare() -> int:
        return width - sum(given.values()) - len(GAP) * len(given)

    given["Result"] = min(wanted["Result"], spare())
    given["Session"] = min(wanted["Session"], given["Session"] + spare() + len(GAP))
    for head in ("Seeds", "Saved", "Settings"):
        if spare() >= min(wanted[head], SHORTEST_SETTINGS):
            given[head] = min(wanted[head], spare())
    return {head: given[head] for head in wanted if head in given}


def _when(entry: Entry) -> str:
    try:
        saved = datetime.fromtimestamp(entry.stamp[0] / 1e9)
    except (OverflowError, OSError, ValueError):
        return ""
    return f"{saved:%H:%M}" if saved.date() == date.today() else f"{saved:%Y-%m-%d}"
