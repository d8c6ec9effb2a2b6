"""A file's first rows, with each column's role above its heading."""

from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.text import Text

from engine.text.phrases import printable
from scout_tui.app.drawing.text import FAINT, Lines, fitted

if TYPE_CHECKING:
    from sessions.importing.preview import ShownColumn

WIDEST, GAP = 24, 2
ROLE_STYLES = {"method": "cyan", "condition": "magenta", "seed": "blue", "step": "blue"}
VALUES_STYLE = "green"


def table(columns: "list[ShownColumn]", headline: str, chosen: int, width: int, rows: int) -> tuple[Lines, range]:
    """The page of columns that holds the chosen one, and which those are."""
    texts = [[_role(own, headline), own.heading, *own.cells[:rows]] for own in columns]
    widths = [min(max(cell_len(printable(cell)) for cell in own), WIDEST) + GAP for own in texts]
    shown = range(0)
    while shown.stop <= chosen:
        stop = shown.stop + 1
        while stop < len(columns) and sum(widths[shown.stop : stop + 1]) <= width:
            stop += 1
        shown = range(shown.stop, stop)

    def cell(place: int, row: int) -> tuple[str, str]:
        role = columns[place].role
        is_used = role not in ("", "ignore")
        styles = [ROLE_STYLES.get(role, VALUES_STYLE), "bold", ""] if is_used else [FAINT] * 3
        style = "bold reverse" if place == chosen and row == 1 else styles[min(row, 2)]
        return f" {fitted(texts[place][row], widths[place] - GAP)} ", style

    return [Text.assemble(*(cell(place, row) for place in shown)) for row in range(len(texts[0]))], shown


def _role(column: "ShownColumn", headline: str) -> str:
    if column.role == "metric" and column.heading == headline:
        return "headline"
    return {"": "not used", "ignore": "ignored"}.get(column.role, column.role)
