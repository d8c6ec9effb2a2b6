"""The roles of a table's rows and columns: which cells name things, and which give figures."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from engine.claims.document import Passage
from engine.claims.notation.readings import Number, Part
from engine.claims.reading.names import Kind, Names
from engine.claims.reading.tokens import tokenised
from engine.claims.tables.cells import BLANK, figures_in
from engine.claims.tables.labels import IDLE, NOTES, RANKING, Label, Role, label_of, same_family, value_of
from engine.claims.tables.naming import NAMED, exactly
from engine.claims.tables.units import unit_in

Column = dict[int, Passage]
"""The cells that are not blank, by row."""
OWN_HEADINGS = {"seeds": Role.SEEDS, "mean": Role.MEAN, "95% CI": Role.INTERVAL}
"""A draft's table has these, which mean the same whatever a method happens to be called."""
RANK = re.compile(r"rank|#|no\.?|pos\w*\.?|place|row|id|", re.IGNORECASE)
RUNS = ("run", "fold", "trial", "rep", "repeat", "replicate", "split")
SECTION = -1
"""The place among a row's labels of one that heads several rows."""


class Layout:
    def __init__(self, rows: Sequence[Passage], captions: Sequence[str], names: Names) -> None:
        self.names, self.label = names, cache(lambda text, kinds=NAMED: label_of(text, names, kinds))
        self.headings, *self._body = (row.cells() for row in rows)
        cells = [dict(enumerate(row)) for row in self._body]
        self.columns = [
            {row: own[index] for row, own in enumerate(cells) if index in own and self._is_filled(own[index])}
            for index in range(len(self.headings))
        ]
        self.above = self._take_headings()
        self.labels: dict[int, dict[int, Label]] = {SECTION: self._take_sections()}
        """By column and row."""
        for index in range(len(self.columns)):
            if (own := self._labels_in(index)) is not None:
                self.labels[index] = own
        self._take_switches()
        for index, heading in enumerate(self.headings if {"method", "metric"} <= self._given() else ()):
            if heading.plain in OWN_HEADINGS:
                self.above[index] = Label(roles=(OWN_HEADINGS[heading.plain],))
        corner = [replace(self.above[0], rest=())] if 0 in self.labels and not self.is_numeric(self.columns[0]) else []
        self.captions = [*map(self.label, captions), *corner]

    def beside(self) -> Iterator[Mapping[int, Label]]:
        """Each row's labels by column. A blank repeats the label above it, until one before it changes."""
        latest: dict[int, Label] = {}
        for row in range(len(self._body)):
            for index, own in sorted(self.labels.items()):
                if row in own:
                    latest = {before: label for before, label in latest.items() if before < index} | {index: own[row]}
            yield latest

    def is_numeric(self, column: Column) -> bool:
        """Names may open with a number too: "2s3z", "6 easy demos"."""
        cells = [(cell, own[0].words) for cell in column.values() if (own := figures_in(cell.plain))]
        worded = (cell for cell, words in cells if words and not unit_in(f"({words})"))
        names = sum(bool(self.label(cell.text).named.keys() - {"metric"}) for cell in worded)
        return (len(cells) - names) * 2 > len(column)

    def _is_filled(self, cell: Passage) -> bool:
        return not BLANK.fullmatch(cell.plain) or bool(cell.plain and exactly(cell.text, self.names, NAMED) is not None)

    def _given(self) -> set[str]:
        return {key for own in self.labels.values() for label in own.values() for key in label.named}

    def _take_headings(self) -> list[Label]:
        """Markdown has one row of headings, so writers put a second first among the rows, under blanks or repeats."""
        texts = [own.text for own in self.headings]
        below = ((own.get(0), {row: own[row] for row in own if row}) for own in self.columns)
        second = [cell is not None and not figures_in(cell.plain) for cell, rest in below if self.is_numeric(rest)]
        if len(second) > 1 and all(second) and len({own.plain for own in self.headings[1:]} - {""}) < len(texts) - 1:
            for index in range(1, len(texts)):
                texts[index] = texts[index] or texts[index - 1]
            below_them = (own.pop(0).text if 0 in own else "" for own in self.columns)
            texts = [", ".join(own) for own in zip(texts, below_them, strict=True)]
        first, *others = map(self.label, texts)
        numbered = sum(bool(figures_in(own.plain)) for own in self.headings) * 2 >= len(others)
        if first.setting and numbered and not self.is_numeric(self.columns[0]):  # "Seed | 1 | 2 | 3"
            others = [self._valued(first.setting, heading) for heading in self.headings[1:]]
        return [first, *others]

    def _take_sections(self) -> dict[int, Label]:
        """A row with nothing but a label heads the rows below it."""
        first = self.columns[0]
        alone = [row for row in first if len(self.columns) > 1 and not any(own.plain for own in self._body[row][1:])]
        return {row: self.label(first.pop(row).text) for row in alone}

    def _take_switches(self) -> None:
        """Ticks before the first figures say which parts a method has. Together they are one label."""
        ticked: dict[int, list[int]] = {}
        for index, column in (own for own in enumerate(self.columns[:-1]) if own[0] not in self.labels):
            answers = {row: [own.value for own in figures_in(cell.plain)] for row, cell in column.items()}
            of_answers = all(own in ([True], [False]) for own in answers.values())
            if not of_answers or self.above[index].roles or "seed" in self._given():
                break
            ticked[index], self.labels[index] = [row for row in answers if answers[row] == [True]], {}
        label = cache(lambda text: Label(rest=tokenised(text), text=text))
        for row in range(len(self._body)) if ticked else ():
            having = (self.headings[index].plain for index in ticked if row in ticked[index])
            self.labels[min(ticked)][row] = label(" ".join(having) or "none")

    def _valued(self, key: str, cell: Passage) -> Label:
        """A cell under or beside a setting's name is its value, unless it is something like "Mean"."""
        label = self.label(cell.text)
        words = [token for token in tokenised(cell.text) if token.stem not in IDLE]
        numbers = [token for token in words if token.in_digits]
        value = value_of((numbers or words)[0]) if 1 in (len(numbers), len(words)) else ""
        choices = (own.name.partition("=") for own in self.names.all if own.kind is Kind.SETTING)
        chosen = next((own for own, _, choice in choices if value and choice == value and same_family(key, own)), None)
        is_value = value and numbers and Role.MEAN not in label.roles and not label.named
        if chosen or is_value or value in ("0", "ok", "failed"):
            return Label({chosen or key: (Part(chosen or key, (value,)),)})
        return label

    def _labels_in(self, index: int) -> dict[int, Label] | None:
        """None for a column of figures or of remarks; nothing for one that only numbers the rows."""
        column, above, heading = self.columns[index], self.above[index], self.headings[index].plain.lower()
        body, numeric, given = self.names.body, self.is_numeric(column), self._given()
        first, leading = not any(own for place, own in self.labels.items() if place >= 0), len(self.labels) > index
        if not index and RANK.fullmatch(heading) and _is_numbering(column):
            return None if heading.startswith(("rank", "pos", "place")) and not self._is_in_order() else {}
        if {*above.roles} & {*RANKING} and any("method" in own.named for own in self.above):
            return None
        nouns = {"condition", *(file.design.condition_noun for file in body.files)}
        said = [kind for kind in NAMED if heading in (nouns if kind is Kind.CONDITION else {kind.name.lower()})]
        for kind in said or (NAMED if first or not numeric else ()):
            if column and all(exactly(cell.text, self.names, [kind]) is not None for cell in column.values()):
                return {row: self.label(cell.text, (kind,)) for row, cell in column.items()}
        counted = (own.name for own in body.settings.values() if own.name in body.varied and own.counter == heading)
        key = "status" if heading == "status" and "seed" not in given else next(counted, above.setting)
        if key and key != "seeds" and "method" not in above.named:
            found = {row: self._valued(key, cell) for row, cell in column.items()}
            used = {str(file.settings.get(key)).removesuffix(".0") for file in body.files}
            if not (above.rest and numeric) or key == "seed" or used & {own.plain for own in column.values()}:
                return found  # but "Teacher queries" is no setting
        if numeric:
            return self._numbered(column, above, first or heading in RUNS) if leading else None
        found = {row: self.label(cell.text) for row, cell in column.items()}
        meaningful = sum(
            bool(own.named or own.setting) and not own.roles and len(own.rest) < 2 for own in found.values()
        )
        leading &= any(map(self.is_numeric, self.columns[index:]))
        labels = first or leading or (meaningful * 2 > len(found) and not NOTES.search(heading))
        of_settings = any(own.setting for column in self.labels.values() for own in column.values())
        return found if found and labels and not of_settings else None

    def _is_in_order(self) -> bool:
        """Whether some column of results rises or falls from row to row, as it must under a ranking."""
        for column in filter(self.is_numeric, self.columns[1:]):
            firsts = (own[0].value for cell in column.values() if (own := figures_in(cell.plain)))
            values = [own.value for own in firsts if isinstance(own, Number)]
            if len(set(values)) > 1 and sorted(values) in (values, values[::-1]):
                return True
        return False

    def _numbered(self, column: Column, above: Label, first: bool) -> dict[int, Label] | None:
        """Numbers that pick something: "24" may be the condition `h24`, and "2" under "Fold" a seed."""
        if above.named or (above.roles and not first):
            return None
        found = {row: self.label(cell.text) for row, cell in column.items()}
        picking = sum(
            bool(own.named) or any(first or "seed" not in one for one in own.options) for own in found.values()
        )
        return found if picking * 3 > len(column) * 2 else None


def _is_numbering(column: Column) -> bool:
    places = (re.sub(r"(st|nd|rd|th|\.)$", "", cell.plain) for cell in column.values())
    return all(own in (str(place), "🥇🥈🥉"[place - 1 : place]) for place, own in enumerate(places, 1))
