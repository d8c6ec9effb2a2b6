"""Takes a labelled reading apart into what the network is to predict: shapes, and what fills their holes."""

import math
import re
from dataclasses import dataclass, field, replace
from itertools import combinations

from engine.claims.notation import readings as r
from engine.claims.notation.printing import written
from engine.claims.reading.context import selected
from engine.claims.reading.names import Kind, Named, Names
from engine.claims.reading.network import POINTERS, SIDE
from engine.claims.reading.shapes import Side, one_by_one
from engine.claims.reading.tokens import seeds_from
from engine.claims.scopes import MOMENT_KEYS, RUN_KEYS, Untied, scope_of

UNORDERED = ("undetected", "detected", "same", "p", "p_t", "abs")
"""These say the same of a - b and of b - a."""


class Unreadable(Exception):
    """No shape could hold the claim, so the reader should learn to leave such a sentence unchecked."""


class Unsaid(Exception):
    """The label adds a figure that the sentence does not give."""


@dataclass(frozen=True)
class Frame:
    shape: str
    sides: tuple[Side, ...] = ()
    setting: int | None = None
    candidates: tuple[tuple[int, ...], ...] = ()
    """For each number, the tokens that it could be."""
    anchor: int = -1


@dataclass
class Target:
    asserts: bool
    beyond: bool = False
    outside: bool = False
    frames: list[Frame] = field(default_factory=list)


def target_of(reading: r.Reading, named: Named, names: Names) -> Target:
    target = Target(asserts=reading != r.PROSE)
    for claim in (part for whole in reading for part in _one_setting_each(whole)):
        target.beyond |= isinstance(claim, r.Beyond)
        target.outside |= isinstance(claim, r.Outside)
        if any(isinstance(node, r.Beyond | r.Outside | r.Prose) for node in r.walk(claim)):
            continue
        try:
            target.frames.append(_Shaper(named, names).frame(claim))
        except (Unreadable, Untied):
            target.outside = True
        except Unsaid:
            continue
    frames = _merged(list(dict.fromkeys(target.frames)), names)
    target.frames = [_oriented(frame, frames, named) for frame in frames]
    return target


def _one_setting_each(claim: r.Claim) -> list[r.Claim]:
    if isinstance(claim, r.Used):
        lists = [(p.key, names) for p in claim.settings for names in ([p.names] if p.key == "seeds" else zip(p.names))]
        return [replace(claim, settings=(r.Part(key, names),)) for key, names in lists]
    if isinstance(claim, r.Changed) and len(claim.settings) > 1:
        return [r.Changed((name,)) for name in claim.settings]
    return [claim]


def _usual(node: r.Node) -> r.Node:
    """One form for claims that say the same."""
    match node:
        case r.Comparison(r.Number() as left, relation, right) if relation != "in":
            return _usual(r.Comparison(right, relation.mirrored, left))
        case r.Comparison(r.Summary("total" | "trials" | "seeds") | r.Count(), "=="):
            return replace(node, relation=r.Relation.IS)
        case r.Comparison(r.Summary("mean", of), "=" | "~" | "==", r.Number()):
            return replace(node, left=of)
        case r.Comparison(r.Arithmetic(a, "-", b), "<" | ">", r.Number("0")):
            return replace(node, left=a, right=b)
        case r.Comparison(r.Summary("mean", r.Arithmetic(a, "-", b)) as mean, "<" | ">", r.Number("0")):
            return replace(node, left=replace(mean, of=a), right=replace(mean, of=b))
    return node


class _Shaper:
    def __init__(self, named: Named, names: Names) -> None:
        self.tokens, self.names = named.tokens, names
        self.sides: list[Side] = []
        self.numbers: dict[object, tuple[int, ...]] = {}
        self.setting: int | None = None
        self.bars = {file.criterion.bar for file in names.body.files if file.criterion}

    def frame(self, claim: r.Claim) -> Frame:
        claim = _usual(r.mapped(claim, _usual))
        if isinstance(claim, r.Used) and len(self.names.body.files) == 1:
            claim = replace(claim, everywhere=False)
        shape = re.sub(r'"({\w+})"', r"\1", written(self._holed(claim)))
        if len(self.sides) > 2 or len(self.numbers) > POINTERS:
            raise Unreadable
        return Frame(shape, tuple(self.sides), self.setting, tuple(self.numbers.values()))

    def _holed(self, node: r.Node) -> r.Node:
        match node:
            case r.Selection():
                return self._selection(node)
            case r.Summary("tasks", r.Selection(())) | r.Arithmetic(
                r.Summary("tasks", r.Selection(())), "/", r.Number("2")
            ):
                return node
            case r.Used((part,)):
                return self._used(node, part)
            case r.Changed((name,)):
                return replace(node, settings=(self._setting(name),))
            case r.Met(of, bar) if bar is None or {bar.value, bar.value / 100} & self.bars:
                return r.Met(self._holed(of))
            case r.Comparison(r.Selection() as left, relation, r.Number("0" | "1") as flag) if self._is_status(left):
                return r.Comparison(self._holed(left), r.Relation.IS if relation.is_figure else relation, flag)
            case r.Comparison(left, relation, r.Number() | r.Span() as right):
                given = self._number(right, left, relation) if isinstance(right, r.Number) else self._holed(right)
                return r.Comparison(self._holed(left), relation, given)
            case r.Number():
                return self._number(node, None, None)
        return replace(node, **{name: self._holed(child) for name, child in r.children(node).items()})

    def _is_status(self, selection: r.Selection) -> bool:
        return any(part == r.Part(None, ("failed",)) for part in selection.parts)

    def _hole(self, letter: str, key: object, places: list[int]) -> str:
        self.numbers.setdefault(key, tuple(places))
        return f"{{{letter}{list(self.numbers).index(key)}}}"

    def _places(self, value: float) -> list[int]:
        return [
            place
            for place, token in enumerate(self.tokens)
            if (n := token.number) and any(math.isclose(value, n.value / by) for by in {1, 100 if n.percent else 1})
        ]

    def _number(self, number: r.Number, of: r.Node | None, relation: r.Relation | None) -> r.Number:
        for sign, value in (("", number.value), ("-", -number.value), *[("", number.value / 100)] * number.percent):
            if places := self._places(value):
                exact = [place for place in places if self.tokens[place].number.digits == number.digits]
                return r.Number(sign + self._hole("n", (abs(value), len(self.numbers) * (not sign)), exact or places))
        if number.value in (0, 1) or (number.percent and number.value == 100):
            return r.Number("1" if number.value else "0")
        is_chance = isinstance(of, r.Summary | r.Count) and written(of).startswith(("improvement(", "share("))
        if is_chance and number.value == (50 if number.percent else 0.5):
            return r.Number("0.5")  # "half", "most", "more likely than not"
        if isinstance(of, r.Count) and of.what == "conditions" and number.value == len(self.names.body.conditions):
            return r.Number("{conditions}")
        if {number.value, number.value / 100} & self.bars and relation is not r.Relation.IS:
            return r.Number("{bar}")
        raise Unsaid if relation is r.Relation.IS else Unreadable

    def _listed(self, seeds: list[str]) -> list[int]:
        wanted = sorted(one_by_one(seeds))
        return [i for i in range(len(self.tokens)) if sorted(one_by_one(seeds_from(self.tokens, i))) == wanted]

    def _selection(self, selection: r.Selection) -> r.Selection:
        scope = scope_of(selection, self.names.body)
        side = tuple(
            pick if len(self.names.of[kind]) > 1 else None for kind, pick in selected(scope, self.names).items()
        )
        if side not in self.sides:
            self.sides.append(side)
        parts = [r.Part(None, ("{b}" if self.sides.index(side) else "{a}",))]
        moved = any(cell.moment is not None for cell in scope.cells)
        for part in sorted(selection.parts, key=lambda part: part.key or ""):
            if part.key == "status" or (part.key in MOMENT_KEYS and part.names == ("0",)):
                parts.append(part)
            elif part.key in RUN_KEYS or (part.key in MOMENT_KEYS and moved):
                parts.append(r.Part(part.key, (self._moment_or_seeds(part),)))
        return r.Selection(tuple(parts))

    def _moment_or_seeds(self, part: r.Part) -> str:
        if not all(name.isdigit() for name in part.names):
            raise Unreadable
        if len(part.names) == 1 and (places := self._places(float(part.names[0]))):
            return self._hole("n", part.names, places)
        if places := self._listed(list(part.names)):
            return self._hole("s", part.names, places)
        raise Unreadable

    def _setting(self, name: str) -> str:
        self.setting = self.names.place.get((Kind.SETTING, name.replace("-", "_")))
        if self.setting is None:
            raise Unreadable
        return "{setting}"

    def _used(self, claim: r.Used, part: r.Part) -> r.Node:
        if part.key == "seeds":
            pieces = [piece for name in part.names for piece in name.split(",")]
            if not all(re.fullmatch(r"\d+(-\d+)?", piece) for piece in pieces) or not (places := self._listed(pieces)):
                raise Unsaid
            return replace(claim, settings=(r.Part("seeds", (self._hole("l", pieces[0], places),)),))
        if not re.fullmatch(r"-?[\d.]+", value := part.names[0]):
            return replace(claim, settings=(r.Part(None, (self._setting(f"{part.key}={value}"),)),))
        number = self._number(r.Number(value), None, r.Relation.IS)
        return replace(claim, settings=(r.Part(self._setting(part.key), (number.digits,)),))


def _merged(frames: list[Frame], names: Names) -> list[Frame]:
    """Claims that differ in one kind of name become one, unless each has its own figure."""
    for first, second in combinations(frames, 2):
        alike = [frame for frame in frames if replace(frame, sides=()) == replace(first, sides=())]
        if second not in alike or not first.sides or (first.candidates and len(first.candidates[0]) >= len(alike)):
            continue
        ours, theirs = sum(first.sides, ()), sum(second.sides, ())
        apart = [slot for slot in range(len(ours)) if ours[slot] != theirs[slot]]
        in_step = len(apart) == 2 and all(
            apart[1] - apart[0] == len(SIDE) and picks[apart[0]] == picks[apart[1]] for picks in (ours, theirs)
        )
        if (len(apart) == 1 or in_step) and all(ours[slot] and theirs[slot] for slot in apart):
            picks = tuple(a | b if a != b else a for a, b in zip(ours, theirs, strict=True))
            sides = (picks[: len(SIDE)], picks[len(SIDE) :])[: len(first.sides)]
            if (
                len(apart) == 2
                or len(sides) == 1
                or not (sides[0][apart[0] % 4] or set()) & (sides[1][apart[0] % 4] or set())
            ):
                rest = [
                    replace(first, sides=sides) if frame is first else frame for frame in frames if frame is not second
                ]
                return _merged(rest, names)
    return frames


def _oriented(frame: Frame, frames: list[Frame], named: Named) -> Frame:
    """In a difference, `a` is the side that the sentence is about: its comparison's subject, or the one named first."""
    if len(frame.sides) < 2 or "[{a}] - [{b}]" not in frame.shape:
        return frame
    a, b = frame.sides
    comparisons = [other.sides for other in frames if re.fullmatch(r"\S+ (>|<|better|worse) \S+", other.shape)]
    if (a, b) in comparisons or (b, a) in comparisons:
        swap = (a, b) not in comparisons
    else:
        own = [
            frozenset().union(*(x for x, y in zip(one, other, strict=True) if x and x != y))
            for one, other in ((a, b), (b, a))
        ]
        first = [min((m.start for m in named.leading() if m.name in side), default=None) for side in own]
        swap = None not in first and first[1] < first[0]
    if not swap:
        return frame
    unordered = re.match(rf"(not )?({'|'.join(UNORDERED)})\(", frame.shape) or frame.shape.startswith("0 in")
    swapped = frame.shape.replace("{a}", "{_}").replace("{b}", "{a}").replace("{_}", "{b}")
    return replace(frame, shape=frame.shape if unordered else swapped, sides=(b, a))
