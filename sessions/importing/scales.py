"""`--normalise`: for each condition, the scores that count as 0 and as 1."""

import math
from collections.abc import Iterable
from pathlib import Path

from engine.errors import InputError
from engine.evidence.results import Interval
from engine.text.phrases import listed
from sessions.importing.formats import read_sheet
from sessions.importing.numbers import NumberReader
from sessions.importing.options import Options
from sessions.importing.vocabulary import squeezed

HEADINGS = ("condition", "low", "high")


def read_scales(path: Path, conditions: Iterable[str | None], options: Options) -> dict[str, Interval]:
    if not (wanted := list(dict.fromkeys(filter(None, conditions)))):
        raise InputError("--normalise: the results have no conditions; name their column with --condition")
    sheet = read_sheet(path, options)
    names, low, high = map(sheet.find, HEADINGS)
    names = names or next((column for column in sheet.columns if not column.is_numeric), None)
    if not (names and low and high):
        raise InputError(f"{path}: must have the columns {listed(HEADINGS)}; it has {listed(sheet.header)}")
    reader, rows = NumberReader(sheet, options.decimal), names.head(len(sheet.lines))
    ends = list(zip(reader.read(low).values.tolist(), reader.read(high).values.tolist(), strict=True))
    exact, alike = dict[str, list[int]](), dict[str, list[int]]()
    for row, name in enumerate(rows):
        exact.setdefault(name, []).append(row)
        alike.setdefault(squeezed(name), []).append(row)
    found = {name: exact.get(name) or alike.get(squeezed(name), []) for name in wanted}
    if lacking := [name for name, own in found.items() if not own]:
        raise InputError(f"{path}: has no row for {listed(lacking, 5)}")
    for name, (row, *others) in found.items():
        if any(map(math.isnan, ends[row])) or ends[row][0] == ends[row][1]:
            raise InputError(f"{sheet.at(row)}: low and high must be two different numbers")
        if other := next((other for other in others if ends[other] != ends[row]), None):
            raise InputError(f"{sheet.at(row)} and {sheet.at(other)}: two different scales for {name}")
    return {name: ends[own[0]] for name, own in found.items()}
