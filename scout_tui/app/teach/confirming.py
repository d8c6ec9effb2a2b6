"""Confirming a study on fresh seeds, and showing what survives."""

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from engine.claims.findings import Verdict
from scout_tui.app.drawing import text
from scout_tui.app.drawing.signs import STYLES
from scout_tui.app.drawing.text import Lines
from scout_tui.app.widgets.page import Page, ProsePage
from scout_tui.model.library import Confirmation
from scout_tui.model.model import Model

if TYPE_CHECKING:
    from sessions.store import Saved

LABELS = {f"now {verdict.word}:": verdict for verdict in Verdict} | {"survives:": Verdict.SUPPORTED}


def confirm(model: Model, show: Callable[[Page], object], saved: "Saved") -> None:
    model.confirm(saved, lambda found: show(ProsePage(model, "Confirm on fresh seeds", partial(_draw, found))))


def _without_bars(words: str) -> str:
    """A table's row is given as its cells."""
    from engine.claims.document import plain

    label, _, row = words.partition(": |")
    if f"{label}:" not in LABELS:
        return words
    cells = (plain(cell).strip() for cell in re.split(r"(?<!\\)\|", row))
    return f"{label}: table row {' · '.join(filter(None, cells))}"


def _fate(words: str, width: int) -> Lines:
    """What became of a sentence, with its verdict picked out. A reason comes indented."""
    lines = text.paragraph(_without_bars(words), width, indent="    ")
    for label, verdict in LABELS.items():
        if words.startswith(label):
            lines[0].stylize(f"bold {STYLES[verdict]}", 0, len(label))
    return lines


def _draw(confirmation: Confirmation, width: int) -> Lines:
    from engine.presenting import notices
    from engine.presenting.diff import Diff

    original, fresh, survival = confirmation
    head = (
        f"{notices.selection(fresh.evidence)} Every attempt is kept and counted. A is the original, "
        f"B the fresh seeds, saved as {fresh.path.name}."
    )
    table = Diff(original.evidence, fresh.evidence).metric_table(fresh.evidence.design.headline)
    return text.sections(
        [
            text.paragraph(head, width),
            text.table(table, width),
            text.paragraph(notices.criterion(fresh.evidence) or "", width),
            text.paragraphs(survival[:1], width),
            [line for fate in survival[1:] for line in _fate(fate, width)],
        ]
    )
