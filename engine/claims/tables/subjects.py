"""The results that a figure may be about, the plainest first."""

from collections import ChainMap
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, islice, product
from typing import NamedTuple

from engine.claims.body import Body
from engine.claims.notation import readings as r
from engine.claims.scopes import Axis
from engine.claims.selections import name_part, session_parts
from engine.claims.tables.entries import COMPARING, Entry
from engine.claims.tables.labels import Label, Role
from engine.claims.tables.naming import Parts

Guess = tuple[r.Part, ...]
"""Names that neither a figure's labels nor the caption give; or a scale, a reference or a role that they do not."""

MOST_GUESSES = 40
LIKELY_PAIRS = ("named", "caption", "only", 0)
"""Ways to find the sides of a difference that leave room for a further guess."""
EVERY_CONDITION = r.Part("condition", ())
OVER_CONDITIONS: dict[Role | None, r.Statistic] = {Role.MEAN: r.Statistic.AVERAGE, Role.MEDIAN: r.Statistic.TASK_MEDIAN}
PLAIN = (None, Role.MEAN)
OF_A_GAP = (Role.DIFFERENCE, Role.RATIO, Role.P, Role.SIGNIFICANT, Role.BETTER)
ON_ITS_OWN = (*PLAIN, Role.DIFFERENCE, Role.RATIO)
"""Every other figure speaks of the result beside it."""


class Subject(NamedTuple):
    parts: Parts
    less: Parts | None = None
    """The other side of a difference."""
    how: Hashable = None
    """The same for figures whose subjects are found in the same way."""
    guess: Guess = ()
    factor: float = 1
    over: r.Statistic = r.Statistic.AVERAGE
    """How several conditions are summed up."""

    @property
    def sides(self) -> list[r.Quantity]:
        return [result_of(parts, self.over) for parts in (self.parts, self.less) if parts is not None]

    @property
    def quantity(self) -> r.Quantity:
        first, *other = self.sides
        of = r.Arithmetic(first, r.Operator.MINUS, other[0]) if other else first
        return of if self.factor == 1 else r.Arithmetic(of, r.Operator.TIMES, r.Number(f"{self.factor:.10g}"))


class Subjects:
    def __init__(self, entries: Sequence[Entry], captions: Sequence[Label], body: Body) -> None:
        self._body = body
        self._named = {key: parts for label in captions for key, parts in label.named.items()}
        said = " ".join(label.text for label in captions).lower()
        self.bound = {
            key: part
            for key, (part, *others) in self._named.items()
            if not others and (key == "metric" or (part.names[0].lower() in said and part.names != ("all",)))
        }
        """What the captions say so plainly that no guess may go against it."""
        self._of_gaps = any(role in (Role.DIFFERENCE, Role.RATIO) for label in captions for role in label.roles)
        self._rows: dict[int, list[Entry]] = {}
        self._columns: dict[int, list[Entry]] = {}
        for entry in entries:
            self._rows.setdefault(entry.row, []).append(entry)
            self._columns.setdefault(entry.column, []).append(entry)
        self.labels = list(dict.fromkeys(label for entry in entries for label in entry.labels))
        self._guesses, self.members = cache(self._find_guesses), cache(self._members)
        self.settled: dict[Entry, Subject] = {}
        self.tied: dict[Label, Parts] = {}
        """What the figures show a loose label to name."""
        self.usual: Guess = ()
        """The guess that the table as a whole bears out."""
        self._shown: dict[str, list[r.Part]] = {}
        """The names that the labels give, in order."""

    def parts(self, entry: Entry) -> Parts:
        """What one label names plainly holds against what the figures show of another."""
        named = {key: self._parts(label)[key] for label in entry.labels for key in label.parts}
        return {key: part for label in entry.labels for key, part in self.tied.get(label, {}).items()} | named

    def _parts(self, label: Label) -> Parts:
        return {**label.parts, **self.tied.get(label, {})}

    def tie(self, tied: dict[Label, Parts]) -> None:
        self.tied = tied
        for key, part in dict.fromkeys(item for label in self.labels for item in self._parts(label).items()):
            self._shown.setdefault(key, []).append(part)

    def rivals(self, entry: Entry) -> list[r.Part]:
        """The methods in its row; or all, if that sets none beside another."""
        others = (self.settled[other] for other in self._rows[entry.row] if other.figure and other in self.settled)
        shown = {side["method"]: 0 for own in others for side in (own.parts, own.less or {}) if "method" in side}
        return [*shown] if len(shown) > 1 else [own["method"] for own in self.members("method")]

    def of(self, entry: Entry) -> Iterator[Subject]:
        parts, role = self.parts(entry), entry.role
        of_a_gap = role in OF_A_GAP or (role in COMPARING and not entry.is_number)
        near = self._neighbours(entry, parts, of_a_gap) if role not in PLAIN else []
        gaps = [own for own in near if own.less is not None]
        if of_a_gap and gaps and role not in ON_ITS_OWN and not entry.above.named.keys() - {"metric"}:
            yield gaps[0]._replace(how="beside")
        elif of_a_gap:
            trivial = entry.figure and isinstance(entry.figure.value, r.Number) and entry.figure.value.value in (0, 1)
            found = self._gaps(entry, parts, [own for own in near if own.less is None])
            for gap in (own for own in found if own.parts != own.less or (trivial and role in ON_ITS_OWN)):
                yield gap
                if role is not Role.BETTER and not any(sign in entry.heading for sign in (" − ", " - ", " minus ")):
                    yield gap._replace(parts=gap.less or {}, less=gap.parts, how=(gap.how, "turned"))
        elif role is Role.MEAN and len(shown := self._shown.get("condition", ())) > 1 and "condition" not in parts:
            for names in dict.fromkeys((tuple(own.names[0] for own in shown), tuple(self._body.conditions))):
                over = {"condition": name_part(self._body, Axis.CONDITION, names)}
                yield from (own._replace(how=names) for own in self._completed({**parts, **over}))
        else:
            if role in OVER_CONDITIONS and not entry.lead and self._may_sum_up(parts):
                every = self._completed({**parts, "condition": EVERY_CONDITION})
                yield from (own._replace(how="summed", over=OVER_CONDITIONS[role]) for own in every)
            near = near[: 0 if role is Role.SEEDS and not entry.lead else 3]
            yield from (own._replace(how=place) for place, own in enumerate(near))
            yield from () if entry.lead else self._completed(parts)
            if role is None and self._of_gaps:
                yield from self._gaps(entry, parts, [])

    def _may_sum_up(self, parts: Parts) -> bool:
        named = {**self.bound, **parts}
        is_summed = "metric" in named and named["metric"].names[0] in self._body.aggregates
        return bool(self._body.aggregates) and "condition" not in named and "seed" not in named and not is_summed

    def _neighbours(self, entry: Entry, parts: Parts, of_a_gap: bool) -> list[Subject]:
        """Those of the figures in its row, the nearest before it first; in its column, if its row says what it is."""
        line = self._rows[entry.row]
        if any(entry.role in label.roles for label in entry.beside.values()):
            line = self._columns[entry.column]
        here = entry.row + entry.column
        others = sorted(line, key=lambda other: (other.row + other.column > here, abs(other.row + other.column - here)))
        return [
            self.settled[other]._replace(guess=())
            for other in ([entry.lead] if entry.lead else others)
            if other is not entry and other in self.settled and (entry.lead or other.role in (*PLAIN, Role.DIFFERENCE))
            if entry.lead or (not other.lead and ("seed" in parts) == ("seed" in self.parts(other)))
            if entry.lead or of_a_gap or self.settled[other].parts.items() >= parts.items()
        ]

    def _gaps(self, entry: Entry, parts: Parts, near: list[Subject]) -> Iterator[Subject]:
        """What a difference may be between: the two that are named, two in its row, or its own and a reference."""
        named: dict[str, list[r.Part]] = {}
        for label in (*entry.beside.values(), entry.above):
            for key, given in {**label.named, **{key: (part,) for key, part in self._parts(label).items()}}.items():
                named.setdefault(key, []).extend(given)
        if pairs := [(key, own) for key, own in named.items() if len(own) > 1]:
            yield from (gap for key, own in pairs for gap in self._between(key, own[-2], own[-1], parts, near, "named"))
            return
        fitting = [own for own in near if own.parts.get("metric") == parts.get("metric", own.parts.get("metric"))]
        for (i, a), (j, b) in combinations(enumerate(fitting[:4]), 2):
            if a.parts.get("metric") == b.parts.get("metric") or len(fitting) == 2:
                yield a._replace(less=b.parts, how=(i, j))
        for key, own in self._named.items():
            if len(two := list(dict.fromkeys((*named.get(key, ()), *own)))) == 2:
                yield from self._between(key, two[0], two[1], parts, near, "caption")
        methods = [own["method"] for own in self.members("method")]
        for members in map(self.members, self.left_out(frozenset((*parts, "metric")))[::-1]):
            match [item for own in members for item in own.items()]:
                case [(key, first), (same, second)] if key == same:
                    yield from self._between(key, second, first, parts, near, "only")
        for key in (key for key in parts if key != "metric"):
            shown = list(dict.fromkeys((*self._shown[key][:8], *methods * (key == "method"))))
            before = self._shown[key][self._shown[key].index(parts[key]) - 1]
            for how, other in (*enumerate(shown), ("before", before)):
                guess = (r.Part("against", (str(how),)),) * (how != 0 or key == "condition")  # the first is usual
                gaps = self._between(key, parts[key], other, parts, near, how)
                yield from (gap._replace(guess=gap.guess + guess) for gap in gaps)

    def _between(
        self, key: str, first: r.Part, second: r.Part, parts: Parts, near: list[Subject], how: Hashable
    ) -> Iterator[Subject]:
        others = {own: part for own, part in parts.items() if own != key}
        beside = [own._replace(how=place) for place, own in enumerate(near[:4]) if own.parts.items() >= others.items()]
        for own in (*beside, *islice(self._completed({**parts, key: first}), 12 if how in LIKELY_PAIRS else 1)):
            yield Subject(
                {**own.parts, key: first}, {**own.parts, key: second}, (key, how, own.how), own.guess, own.factor
            )

    def _completed(self, own: Parts) -> Iterator[Subject]:
        """A figure's names with the caption's, and then with each guess at what its labels leave out."""
        parts = {**{key: named[0] for key, named in self._named.items() if len(named) == 1}, **own}
        for guess in self._guesses(frozenset((*own, *self.bound)), self.usual):
            yield Subject({**parts, **guess, **own}, guess=tuple(guess.values()))

    def _find_guesses(self, given: frozenset[str], usual: Guess) -> list[dict[str, r.Part]]:
        """The nearest to the usual one first."""
        choices = [[{}, *self.members(key)] for key in self.left_out(given)]
        guesses = [dict(ChainMap(*map(dict, some))) for some in islice(product(*choices), MOST_GUESSES**2)]
        return sorted(guesses, key=lambda guess: (len(set(usual) ^ set(guess.values())), len(guess)))[:MOST_GUESSES]

    def left_out(self, given: frozenset[str]) -> list[str]:
        sessions = ["session"] * (not given >= self._body.varied - {"seeds"} or not self._body.varied)
        keys = ("metric", "condition", "method", *sessions * ("file" not in given))
        return [key for key in keys if key not in given and len(self.members(key)) > 1]

    def _members(self, key: str) -> list[Parts]:
        body = self._body
        if key == "session":
            sessions = filter(None, (session_parts(body, [file]) for file in range(len(body.files))))
            return [{part.key or "": part for part in session} for session in sessions]
        names: dict[str, Iterable[str]] = {
            "method": dict.fromkeys(method.name for file in body.files for method in file.design.methods),
            "condition": body.conditions,
            "metric": [
                name for name, metric in body.metrics.items() if metric.role != "fact" and name not in body.aggregates
            ],
        }
        return [{key: name_part(body, Axis[key.upper()], [name])} for name in names[key]]


def result_of(parts: Parts, over: r.Statistic = r.Statistic.AVERAGE) -> r.Quantity:
    order = {"method": 0, "condition": 1, "metric": 2}
    selection = r.Selection(tuple(parts[key] for key in sorted(parts, key=lambda key: order.get(key, len(order)))))
    if parts.get("condition") == EVERY_CONDITION:
        return r.Summary(over, r.Selection(tuple(part for part in selection.parts if part != EVERY_CONDITION)))
    several = "condition" in parts and len(parts["condition"].names) > 1
    return r.Summary(over, selection) if several else selection
