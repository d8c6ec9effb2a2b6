"""The rows of a sheet that count: those that `--where` keeps, less the summaries of other rows."""

from collections.abc import Iterable
from contextlib import suppress

import numpy as np

from engine.errors import InputError
from engine.text.phrases import listed
from sessions.importing.sheet import Column, Sheet
from sessions.importing.vocabulary import SUMMARY, Names, squeezed

TOTALS = ("total", "sum", "average", "mean")
NOT_PER_SEED = "holds summaries over runs, not a value for each seed"


def where(sheet: Sheet, conditions: Iterable[str], in_path: Names) -> Sheet:
    """Values given for one column are alternatives. A name from the path serves as a column of its role."""
    wanted: dict[Column, set[str | float]] = {}
    from_path = {role: Column.of(role, [name] * len(sheet.lines)) for role, name in in_path.items() if conditions}
    for text in conditions:
        if "=" not in text:
            raise InputError(f"--where must be like split=test, not {text[:40]!r}")
        cuts = [(text[:at].strip(), text[at + 1 :]) for at, mark in enumerate(text) if mark == "="]
        found = ((own, value) for name, value in cuts if (own := sheet.find(name) or from_path.get(name)))
        column, value = next(found, (None, ""))
        if column is None:
            raise InputError(f"{sheet.path}: --where {text}: no such column; it has {listed(sheet.header, 25)}")
        wanted.setdefault(column, set()).add(_comparable(value))
    kept = np.ones(len(sheet.lines), dtype=bool)
    for column, values in wanted.items():
        kept &= column.among({text for text in column.coded[1] if _comparable(text) in values})
    return sheet.only(kept)


def _comparable(text: str) -> str | float:
    """So that 1e-3 is 0.001, and Test is test."""
    with suppress(ValueError):
        return number if (number := float(text)) == number else "nan"
    return text.strip().casefold()


def without_summaries(sheet: Sheet, methods: list[Column], others: list[Column]) -> Sheet:
    """Less rows like "mean" and "total". A method may well be called "max"."""
    summary = np.zeros(len(sheet.lines), dtype=bool)
    for column in (*methods, *others):
        words = {text for text in column.distinct if text[0].isalpha() and SUMMARY.fullmatch(squeezed(text))}
        if words := {word for word in words if column not in methods or word.lower() in TOTALS}:
            summary |= column.among(words)
    if not summary.any():
        return sheet
    if summary.all():
        raise InputError(f"{sheet.path}: {NOT_PER_SEED}")
    lines = listed(sheet.lines[summary].tolist(), 5)
    return sheet.only(~summary).noting(f"left out the summary on {sheet.unit} {lines}, which is no run.")
