"""The results that a cell may be about, the plainest first."""

from collections import ChainMap
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice, product
from typing import NamedTuple

from engine.claims.body import Body
from engine.claims.notation import readings as r
from engine.claims.scopes import Axis
from engine.claims.selections import name_part, session_parts
from engine.claims.tables.labels import Label, Role
from engine.claims.tables.layout import Entry

Parts = Mapping[str, r.Part]
Guess = tuple[r.Part, ...]
"""Names that neither a cell's labels nor the caption give."""

MOST_GUESSES = 40
OF_A_GAP = (Role.DIFFERENCE, Role.RATIO, Role.P, Role.SIGNIFICANT)
ON_ITS_OWN = (None, Role.MEAN, Role.DIFFERENCE, Role.RATIO)
"""Every other figure speaks of the result beside it."""


class Subject(NamedTuple):
    quantity: r.Quantity
    how: Hashable = None
    """The same for cells whose subjects are found in the same way."""
    guess: Guess = ()


class Subjects:
    def __init__(self, entries: Sequence[Entry], caption: Label, body: Body) -> None:
        self._caption, self._body = caption, body
        self._rows: dict[int, list[Entry]] = {}
        self._columns: dict[int, list[Entry]] = {}
        for entry in entries:
            self._rows.setdefault(entry.row, []).append(entry)
            self._columns.setdefault(entry.column, []).append(entry)
        self._by_condition = any("condition" in entry.label.parts for entry in entries)
        self._first_method = next((entry.beside.methods[0] for entry in entries if entry.beside.methods), None)
        self._guesses = cache(self._find_guesses)
        self.settled: dict[Entry, Subject] = {}
        self.usual: Guess = ()
        """The guess that the table as a whole bears out."""

    def of(self, entry: Entry) -> Iterator[Subject]:
        parts, role = entry.label.parts, entry.role
        near = self._neighbours(entry) if role not in (None, Role.MEAN) else []
        gaps = [own for own in near if isinstance(own.quantity, r.Arithmetic)]
        if role in (Role.P, Role.SIGNIFICANT) and gaps:
            yield gaps[0]._replace(how="beside")
        elif role in OF_A_GAP:
            for how, a, b in self._sides(entry, [own for own in near if own not in gaps]):
                yield Subject(r.Arithmetic(a.quantity, r.Operator.MINUS, b), how, a.guess)
                yield Subject(r.Arithmetic(b, r.Operator.MINUS, a.quantity), (how, "turned"), a.guess)
        elif near and role is not Role.SEEDS:
            yield near[0]._replace(how="beside")
        elif role is Role.MEAN and self._by_condition and "condition" not in parts:
            for own, guess in self._completed(parts, without="condition"):
                yield Subject(r.Summary(r.Statistic.AVERAGE, _selection(own)), guess=guess)
        else:
            yield from (Subject(_selection(own), guess=guess) for own, guess in self._completed(parts))

    def _neighbours(self, entry: Entry) -> list[Subject]:
        """Those of the figures in its row, the nearest before it first; in its column, if its row says what it is."""
        line = self._columns[entry.column] if entry.beside.role is entry.role else self._rows[entry.row]
        here = entry.row + entry.column
        others = sorted(line, key=lambda other: (other.row + other.column > here, abs(other.row + other.column - here)))
        return [
            self.settled[other]
            for other in others
            if other is not entry and other in self.settled and other.role in (None, Role.MEAN, Role.DIFFERENCE)
            if entry.role in OF_A_GAP or other.label.parts.items() >= entry.label.parts.items()
        ]

    def _sides(self, entry: Entry, near: list[Subject]) -> Iterator[tuple[Hashable, Subject, r.Quantity]]:
        """What a difference may be between."""
        named = tuple(dict.fromkeys((*entry.beside.methods, *entry.above.methods)))
        every = [name_part(self._body, Axis.METHOD, [own.name]) for own in self._body.files[0].design.methods]
        pairs = {"named": named, "caption": (*named, *self._caption.methods), "first": (*named, self._first_method)}
        for how, methods in {**pairs, "only": every}.items():
            two = list(dict.fromkeys(filter(None, methods)))
            if len(two) == 2 or (how == "named" and len(entry.beside.methods + entry.above.methods) == 2):
                for place, own in enumerate(near[:3]):
                    if isinstance(own.quantity, r.Selection) and two[0] in own.quantity.parts:
                        swapped = (two[-1] if part == two[0] else part for part in own.quantity.parts)
                        yield (how, place), own, r.Selection(tuple(swapped))
                for parts, guess in self._completed({**entry.label.parts, "method": two[0]}):
                    yield how, Subject(_selection(parts), guess=guess), _selection({**parts, "method": two[-1]})
            if how == "named":
                yield from ((place, near[0], other.quantity) for place, other in enumerate(near[1:4]))

    def _completed(self, own: Parts, without: str = "") -> Iterator[tuple[Parts, Guess]]:
        """The cell's names with the caption's, and then with each guess at what its labels leave out."""
        parts = {key: part for key, part in {**self._caption.parts, **own}.items() if key != without}
        given = frozenset((*own, without, *({"metric"} & parts.keys())))
        yield from ((parts | guess, tuple(guess.values())) for guess in self._guesses(given, self.usual))

    def _find_guesses(self, given: frozenset[str], usual: Guess) -> list[dict[str, r.Part]]:
        """The nearest to the usual one first."""
        body, choices = self._body, list[list[Parts]]()
        methods = dict.fromkeys(method.name for file in body.files for method in file.design.methods)
        metrics = [name for name, metric in body.metrics.items() if metric.role != "fact"]
        for axis, names in {Axis.METRIC: metrics, Axis.CONDITION: [*body.conditions], Axis.METHOD: [*methods]}.items():
            if (key := axis.name.lower()) not in given and len(names) > 1:
                choices.append([{}, *({key: name_part(body, axis, [name])} for name in names)])
        if given.isdisjoint(body.varied | {"file"}):
            sessions = filter(None, (session_parts(body, [file]) for file in range(len(body.files))))
            choices.append([{}, *({part.key or "": part for part in session} for session in sessions)])
        guesses = [dict(ChainMap(*map(dict, some))) for some in islice(product(*choices), MOST_GUESSES**2)]
        return sorted(guesses, key=lambda guess: (len(set(usual) ^ set(guess.values())), len(guess)))[:MOST_GUESSES]


def _selection(parts: Parts) -> r.Selection:
    order = {"method": 0, "condition": 1, "metric": 2}
    return r.Selection(tuple(parts[key] for key in sorted(parts, key=lambda key: order.get(key, len(order)))))
