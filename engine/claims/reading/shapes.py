"""Shapes are claims with holes, such as `ci([{a}] - [{b}]) = {n0}..{n1}`. Training finds them in labelled readings.

`a` and `b` take names, and `setting` a setting. `n0` to `n2` take a number of the sentence; `s0` and `l0` take the
seeds that are listed from that number on, one by one or with their ranges. `bar` is the declared criterion, and
`conditions` the number of conditions.
"""

import re
from collections.abc import Callable, Collection, Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from engine.claims.notation import readings as r
from engine.claims.notation.parsing import parse
from engine.claims.notation.printing import written
from engine.claims.reading.names import Kind, Names
from engine.claims.reading.network import SIDE
from engine.claims.reading.tokens import Token, seeds_from
from engine.claims.scopes import SUMMING
from engine.errors import InputError

POINTS = frozenset(("point", "pp", "pts", "pt", "percentag"))
MOST_SEEDS_LISTED = 50
METRIC = SIDE.index(Kind.METRIC)
Side = tuple[frozenset[int] | None, ...]
"""The names of each kind that one selection picks; None where that kind is left out."""
Sides = frozenset[Side]


@dataclass(frozen=True)
class Shape:
    text: str
    sides: int
    pointers: int
    takes_a_setting: bool
    is_figure: bool
    """Whether it gives a value, so that a wrong reading of it is unlikely to hold by chance."""
    is_uncertainty: bool
    """Whether it goes with the figure before it, and so shares that figure's unit."""
    is_gap: bool
    """Whether it gives the value of a difference, or its interval."""
    ranks: bool
    """Whether it says which of two sides is ahead."""
    sums_up: bool
    """Whether it gives one figure for several conditions."""


@cache
def shape_of(text: str) -> Shape:
    return Shape(
        text,
        sides=("{a}" in text) + ("{b}" in text),
        pointers=len(set(re.findall(r"{[nsl](\d)}", text))),
        takes_a_setting="{setting}" in text,
        is_figure=bool(re.search(r"^(?!not|every).*(=|~) ?-?{[nl]\d}\S*$", text)) and not re.search("[<>]=", text),
        is_uncertainty=bool(re.match(r"(sd|se|pm|margin)\(|ci\(.* - ", text)),
        is_gap=bool(re.fullmatch(r"(ci\()?\[{.}] - \[{.}]\)? [=~] {n0}(\.\.{n1})?", text)),
        ranks=bool(re.fullmatch(r"\[{a}] (<|>|better|worse) \[{b}]", text)),
        sums_up=any(f"{word}(" in text for word in (*SUMMING, r.Statistic.TASKS)),
    )


@dataclass(frozen=True)
class Filling:
    shape: Shape
    picks: tuple[frozenset[int] | None, ...] = ()
    """The names of each kind for `a`, then for `b`; None where that kind is left out."""
    setting: int | None = None
    places: tuple[int, ...] = ()
    """The tokens that the numbers are at."""

    @property
    def a(self) -> Side:
        return self.picks[: len(SIDE)]

    @property
    def b(self) -> Side:
        return self.picks[len(SIDE) :]

    @property
    def compares_with_itself(self) -> bool:
        if self.shape.sides < 2:
            return False
        (*ours, our_sessions), (*theirs, their_sessions) = self.a, self.b
        return ours == theirs and not (our_sessions and their_sessions and our_sessions.isdisjoint(their_sessions))

    @property
    def sides(self) -> Sides:
        return frozenset(filter(None, (self.a, self.b)))

    @property
    def form(self) -> Hashable:
        """Its shape, whichever way round, and its metrics."""
        return self.shape.text.replace("{b}", "{a}"), tuple(side[METRIC] for side in (self.a, self.b) if side)

    @property
    def turned(self) -> "Filling":
        return replace(self, picks=self.b + self.a)

    @property
    def names(self) -> frozenset[int]:
        return frozenset(() if self.setting is None else (self.setting,)).union(*filter(None, self.picks))

    def variants(self, names: Names, kept: Collection[int]) -> Iterator["Filling"]:
        """With one name changed for another of its kind, on both sides where they share it."""
        for slot, pick in enumerate(self.picks):
            if (pick or frozenset()).isdisjoint(kept) and (slot < len(SIDE) or pick != self.picks[slot - len(SIDE)]):
                places = [i for i in range(slot, len(self.picks), len(SIDE)) if self.picks[i] == pick]
                for other in (frozenset({place}) for place in names.of[SIDE[slot % len(SIDE)]]):
                    changed = replace(
                        self, picks=tuple(other if i in places else own for i, own in enumerate(self.picks))
                    )
                    if other != pick and not changed.compares_with_itself:
                        yield changed

    def claim(self, tokens: tuple[Token, ...], names: Names) -> r.Claim | None:
        """None where the sentence has nothing that fits a hole."""
        body = names.body
        holes = {"a": '"a"', "b": '"b"', "conditions": str(len(body.conditions))}
        if criterion := body.files[body.main or 0].criterion:
            holes["bar"] = repr(criterion.bar)
        if self.setting is not None:
            holes["setting"] = names.all[self.setting].name
        for index, place in enumerate(self.places):
            holes[f"n{index}"] = written(self._number(tokens, place, names))
            if listed := seeds_from(tokens, place):
                holes |= {f"l{index}": "|".join(listed), f"s{index}": "|".join(one_by_one(listed))}
        try:  # the names go in afterwards, so that fillings share one parse
            return r.mapped(parse(self.shape.text.format_map(holes))[0], lambda node: self._named(node, names))
        except (KeyError, InputError):
            return None

    def _named(self, node: r.Node, names: Names) -> r.Node:
        if not isinstance(node, r.Selection) or not node.parts:
            return node
        hole, *rest = node.parts
        return r.Selection((*selecting(self.b if hole.names == ("b",) else self.a, names), *rest))

    def _number(self, tokens: tuple[Token, ...], place: int, names: Names) -> r.Number:
        """Of a rate that is stored as a fraction, "6 points" and the ± of "86% ± 0.7" are percentages."""
        number = tokens[place].number
        assert number is not None
        metrics = [names.all[name].name for name in self.names if names.all[name].kind is Kind.METRIC]
        if not names.body.is_fraction(metrics[0] if metrics else None) or re.match(
            r"count|conditions|tasks|share|seeds|p\b|t\b", self.shape.text
        ):
            return number
        before = [
            i for i in range(min(self.places)) if (n := tokens[i].number) and tokens[i].in_digits and n.value != 95
        ]
        shared = [*self.places, *before[-1:] * self.shape.is_uncertainty]
        if any(
            _in_points(tokens, other) for other in shared if self.shape.text.count("{n") < 2 or ".." in self.shape.text
        ):
            return replace(number, percent=True)
        return number


def _in_points(tokens: tuple[Token, ...], place: int) -> bool:
    number = tokens[place].number
    return bool(number and number.percent) or any(token.stem in POINTS for token in tokens[place + 1 : place + 2])


def selecting(picks: Side, names: Names) -> tuple[r.Part, ...]:
    """A selection's parts. The headline metric goes without saying."""
    return _selector(names)(picks)


@lru_cache(1)  # more would keep the evidence of earlier reports alive
def _selector(names: Names) -> Callable[[Side], tuple[r.Part, ...]]:
    headlines = {names.place[Kind.METRIC, file.design.headline.name] for file in names.body.files}
    return lru_cache(256)(
        lambda picks: tuple(
            part for pick in picks if pick and pick != headlines for part in names.selecting(sorted(pick))
        )
    )


def one_by_one(listed: list[str]) -> list[str]:
    ends = ([int(end) for end in piece.split("-")] for piece in listed)
    return [str(seed) for first, *rest in ends for seed in range(first, max([first, *rest]) + 1)[:MOST_SEEDS_LISTED]]
