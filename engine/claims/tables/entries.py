"""Each figure of a table, with all that its row, its column and its place in the cell say of it."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from engine.claims.document import Passage
from engine.claims.notation.readings import Part, Span
from engine.claims.reading.tokens import stem
from engine.claims.tables.cells import Figure, figures_in
from engine.claims.tables.labels import BESIDE_A_FIGURE, NOTES, RANKING, ROLES, Label, Role, first_of
from engine.claims.tables.layout import Layout
from engine.claims.tables.naming import seeds_in
from engine.claims.tables.units import unit_in

OF_EVERY_CELL = re.compile(r"\b(?:(best|worst)[- ](?:seed|run)|(median))", re.IGNORECASE)
COMPARING = (Role.BETTER, Role.WORSE, Role.LOW, Role.HIGH)


@dataclass(frozen=True, eq=False)
class Entry:
    """One figure, or a cell of words that is no mere label."""

    row: int
    column: int
    cell: Passage
    heading: str
    above: Label
    beside: Mapping[int, Label]
    """By column."""
    figure: Figure | None = None
    own: Label = field(default_factory=Label)
    """What its cell says of it, or its place in the cell."""
    role: Role | None = None
    lead: "Entry | None" = None
    """The figure that it goes with, as a ± does."""
    slot: int = 0

    @property
    def labels(self) -> tuple[Label, ...]:
        """Where two say different things, the later one holds."""
        return (self.above, *self.beside.values(), self.own)

    @property
    def is_number(self) -> bool:
        return self.figure is not None and not self.figure.is_answer

    @property
    def setting(self) -> str | None:
        """That of which it gives the value."""
        labels = (*self.beside.values(), *[self.above] * (not self.above.named and not self.above.rest))
        found = next((label.setting for label in labels if label.setting), None)
        is_count = found == "seeds" and re.fullmatch(r"\d+( ?(/|of) ?\d+)?", self.cell.plain)
        return None if is_count or (NOTES.search(self.heading) and not figures_in(self.cell.plain)) else found


def entries_of(layout: Layout) -> Iterator[Entry]:
    of_figures = [
        index for index, own in enumerate(layout.columns) if index not in layout.labels and layout.is_numeric(own)
    ]
    of_settings = all(layout.above[index].setting for index in of_figures)  # so that settings are what is claimed
    labels = list(layout.beside())
    plain = [row for row, own in enumerate(labels) if not any(label.roles for label in own.values())]
    signed = [any(row in own and own[row].plain.startswith("+") for row in plain) for own in layout.columns]
    usual = _role_of_every_cell(layout)
    for row, beside in enumerate(labels):
        for index, (column, above) in enumerate(zip(layout.columns, layout.above, strict=True)):
            claims = index not in layout.labels or {*above.roles} & {*RANKING} or (of_settings and above.setting)
            if claims and (cell := column.get(row)) and not _is_remark(cell, layout.headings[index].plain):
                entry = Entry(row, index, cell, layout.headings[index].plain, above, beside)
                yield from _split(entry, layout, Role.DIFFERENCE if signed[index] else usual)


def _role_of_every_cell(layout: Layout) -> Role | None:
    """As under "Best seed of each policy"."""
    said = {ROLES[stem("".join(own))] for label in layout.captions for own in OF_EVERY_CELL.findall(label.text)}
    labels = (*layout.above, *(label for own in layout.labels.values() for label in own.values()))
    shown = {role for label in labels for role in label.roles}
    of_means = any(Role.MEAN in label.roles for label in layout.captions)
    return said.pop() if len(said) == 1 and not of_means and shown.isdisjoint({*said, Role.MEAN}) else None


def _is_remark(cell: Passage, heading: str) -> bool:
    is_link = cell.source.startswith("[") and "](" in cell.source
    return not figures_in(cell.plain) and (
        is_link or bool(NOTES.search(heading) and not re.search(r"\b\d", cell.plain))
    )


def _split(entry: Entry, layout: Layout, usual: Role | None) -> Iterator[Entry]:
    """`usual` is the role of a figure whose labels give none."""
    figures, said = figures_in(entry.cell.plain), {role for label in entry.labels for role in label.roles}
    if entry.setting:
        yield entry
        return
    if not figures:
        own = layout.label(entry.cell.text)
        yield replace(entry, own=own, role=first_of({*own.roles} & {*COMPARING} or said))
    alone = len(figures) == 1 or (said == {Role.SEEDS} and "/" in entry.cell.plain)
    aside = {role for label in entry.labels for role in label.aside} - {Role.MEAN, Role.MEDIAN} | said & BESIDE_A_FIGURE
    aside = aside or {role for label in layout.captions for role in label.roles} & BESIDE_A_FIGURE
    lead, turns = None, _turns(entry, figures, layout)
    for slot, figure in enumerate(figures):
        has_turn = turns and (figure.link in "/," or len(turns) == len(figures) - slot)
        words, follows = f"({figure.words})", lead is not None and not has_turn
        own = turns.pop(0) if turns and not follows else Label(text=words) if unit_in(words) else layout.label(words)
        own = replace(own, rest=()) if own.rest and len(figure.words) < 4 else own  # a unit, like "dB"
        if figure.is_answer:
            role: Role | None = _role_of_an_answer({*own.roles} or said)
        elif follows:
            role = first_of(own.roles) or _role_aside(figure, aside)
        else:
            role = first_of(own.roles or [label.role(alone) for label in entry.labels])
            role = None if role is Role.MET and not (figure.is_count and entry.above.bar) else role  # "Reached goal"
            each_against_each = sum("method" in label.parts and not label.rest for label in entry.labels) > 1
            role = role or (Role.DIFFERENCE if each_against_each else usual)
        yield (made := replace(entry, figure=figure, own=own, role=role, lead=lead if follows else None, slot=slot))
        lead = lead if follows else made


def _turns(entry: Entry, figures: Sequence[Figure], layout: Layout) -> list[Label]:
    """For `0.39 / 0.40` under "MSE / MAE", what each is. As many figures as seeds are one for each."""
    count = 1 + sum(figure.link in "/," for figure in figures[1:])
    for label in (*entry.labels, *layout.captions[::-1]) if len(figures) > 1 else ():
        for key, parts in label.named.items():
            bracketed = key == "metric" and len(figures) == 2 and figures[1].link == "(" and label in entry.labels
            if 1 < len(parts) == count + bracketed and Part(None, ("episodes",)) not in parts:
                return [Label({key: (part,)}) for part in parts]
        if len(roles := [role for role in label.roles if role is not Role.SEEDS]) == count > 1:
            return [Label(roles=(role,)) for role in roles]
    seeds = seeds_in(layout.names.body)
    return [Label({"seed": (Part("seed", (own,)),)}) for own in seeds] if count == len(seeds) > 2 else []


def _role_of_an_answer(said: Collection[Role]) -> Role:
    if Role.SIGNIFICANT in said or Role.P in said:
        return Role.SIGNIFICANT
    return next((role for role in (Role.MET, *COMPARING) if role in said), Role.MET)


def _role_aside(figure: Figure, said: set[Role]) -> Role:
    """What a figure after the first may be, of the roles that the labels give."""
    if isinstance(figure.value, Span):
        fitting = said & {Role.INTERVAL, Role.RANGE} or ({Role.RANGE} if {Role.MIN, Role.WORST} & said else set())
    elif figure.link == "±":
        fitting = said & {Role.INTERVAL, Role.SD, Role.SE}
    else:
        fitting = {Role.DIFFERENCE} if figure.signed else said - {Role.ASIDE, Role.SEEDS, Role.RANGE, Role.INTERVAL}
    return fitting.pop() if len(fitting) == 1 and figure.link != "/" else Role.ASIDE
