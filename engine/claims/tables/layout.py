"""The roles of a table's rows and columns: which cells name things, and which give figures."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from engine.claims.document import Passage
from engine.claims.notation.readings import Part
from engine.claims.reading.names import Kind, Names
from engine.claims.tables.cells import BLANK, Figures, figures_of
from engine.claims.tables.labels import NAMED, Label, Role, exactly, label_of, merged, value_of

Column = Mapping[int, Passage]
"""The cells that are not blank, by row."""
OWN_HEADINGS = {
    heading: Label(roles=frozenset({role}))
    for heading, role in (("seeds", Role.SEEDS), ("mean", Role.MEAN), ("95% CI", Role.INTERVAL))
}
"""A draft's table has these, which mean the same whatever a method happens to be called."""


@dataclass(frozen=True, eq=False)
class Entry:
    """A cell that is no label, with all that its row and column say of it."""

    row: int
    column: int
    cell: Passage
    heading: str
    figures: Figures | None
    above: Label
    beside: Label

    @cached_property
    def label(self) -> Label:
        return merged([self.above, self.beside])

    @property
    def role(self) -> Role | None:
        unsaid = Role.MET if self.figures and self.figures.answer is not None else None
        return next((role for role in Role if role in (self.above.role, self.beside.role)), unsaid)


def entries_of(rows: Sequence[Passage], names: Names) -> Iterator[Entry]:
    headings, *body = (row.cells() for row in rows)
    columns = [
        {
            row: cells[index]
            for row, cells in enumerate(body)
            if index < len(cells) and not BLANK.fullmatch(cells[index].plain)
        }
        for index in range(len(headings))
    ]
    above = [label_of(heading.text, names) for heading in headings]
    if (key := above[0].setting) and not _is_numeric(columns[0]):  # "Seed | 1 | 2 | 3"
        above[1:] = (_valued(key, heading, names) for heading in headings[1:])
    labels: dict[int, dict[int, Label]] = {}
    for index, column in enumerate(columns):
        if own := _labels(column, headings[index].plain.lower(), above[index], names, first=not any(labels.values())):
            labels[index] = own
        elif not index and _is_numbering(column):
            labels[index] = {}
    if all(
        any(key in label.parts for own in labels.values() for label in own.values()) for key in ("method", "metric")
    ):
        above = [OWN_HEADINGS.get(heading.plain, label) for heading, label in zip(headings, above, strict=True)]
    latest: dict[int, Label] = {}
    for row in range(len(body)):
        latest |= {index: own[row] for index, own in labels.items() if row in own}  # a blank repeats the one above
        beside = merged(list(latest.values()))
        for index, column in enumerate(columns):
            if index not in labels and (cell := column.get(row)) and not _is_link(cell):
                yield Entry(row, index, cell, headings[index].plain, figures_of(cell), above[index], beside)


def _is_link(cell: Passage) -> bool:
    return cell.source.startswith("[") and "](" in cell.source and not figures_of(cell)


def _is_numeric(column: Column) -> bool:
    return sum(figures_of(cell) is not None for cell in column.values()) * 2 > len(column)


def _is_numbering(column: Column) -> bool:
    return [cell.plain.rstrip(".") for cell in column.values()] == [str(place + 1) for place in range(len(column))]


def _valued(key: str, cell: Passage, names: Names) -> Label:
    """A cell under or beside a setting's name is its value, unless it is something like "Mean"."""
    value = value_of(cell.plain)
    if figures_of(cell) or value == "0" or key == "status" or (Kind.SETTING, f"{key}={value}") in names.place:
        return Label({key: Part(key, (value,))})
    return label_of(cell.text, names)


def _labels(column: Column, heading: str, above: Label, names: Names, first: bool) -> dict[int, Label]:
    """Nothing, for a column of figures."""
    body, numeric = names.body, _is_numeric(column)
    nouns = {"condition", *(file.design.condition_noun for file in body.files)}
    said = [kind for kind in NAMED if heading in (nouns if kind is Kind.CONDITION else {kind.name.lower()})]
    for kind in said or (NAMED if first or not numeric else ()):
        if all(exactly(cell.text, names, [kind]) is not None for cell in column.values()):
            return {row: label_of(cell.text, names, [kind]) for row, cell in column.items()}
    counted = (
        own.name for own in body.settings.values() if first and own.name in body.varied and own.counter == heading
    )
    key = "status" if heading == "status" else next(counted, above.setting)
    if key and key != "seeds":
        return {row: _valued(key, cell, names) for row, cell in column.items()}
    found = {} if numeric else {row: label_of(cell.text, names) for row, cell in column.items()}
    meaningful = sum(bool(own.parts or own.setting or own.roles) and len(own.rest) < 2 for own in found.values())
    return found if first or meaningful * 2 > len(found) else {}
