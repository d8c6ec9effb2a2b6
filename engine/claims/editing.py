"""Small changes to a reading: another method, metric, condition or session, or a session's new name."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, count

from engine.claims.body import Body
from engine.claims.notation import readings as r
from engine.claims.notation.printing import written, written_parts
from engine.claims.scopes import MOMENT_KEYS, NAMED_BY, RUN_KEYS, Axis, axes_named
from engine.claims.selections import name_part, session_parts

Parts = tuple[r.Part, ...]
WRITTEN_ORDER = (Axis.METHOD, Axis.CONDITION, Axis.METRIC, Axis.SESSION, None)


@dataclass(frozen=True)
class Edit:
    label: str
    becomes: str
    """The words of the label that say what is named instead."""
    selections: Mapping[int, r.Selection]
    """What takes the place of the reading's selections, by their places in the order written."""

    def applied_to(self, reading: r.Reading) -> r.Reading:
        places = count()

        def change(node: r.Node) -> r.Node:
            return self.selections.get(next(places), node) if isinstance(node, r.Selection) else node

        return tuple(r.mapped(claim, change) for claim in reading)


def edits(reading: r.Reading, axis: Axis, body: Body) -> Iterator[Edit]:
    """Each way to name something else on this axis: all through the reading first, then in ever less of it."""
    selections, options = _selections(*reading), _options(axis, body)
    named = [_named(selection, axis, body) for selection in selections]

    def words(parts: Parts) -> str:
        return options.get(parts) or written_parts(parts) or "the main session"

    def named_instead(wanted: Mapping[int, Parts]) -> dict[int, r.Selection]:
        return {place: _with(selections[place], axis, parts, body) for place, parts in wanted.items()}

    if len(options) < 2:
        return
    for a, b in combinations(dict.fromkeys(named), 2):
        swapped = {place: b if own == a else a for place, own in enumerate(named) if own in (a, b)}
        yield Edit(f"swap {words(a)} and {words(b)}", "", named_instead(swapped))
    for places, where in _groups(reading, named).items():
        now = named[places[0]]
        for parts in options:
            if parts != now:
                label = f"{words(now)} → {words(parts)}{where}"
                yield Edit(label, words(parts), named_instead(dict.fromkeys(places, parts)))


def with_file_renamed(reading: r.Reading, old: str, new: str) -> r.Reading:
    """Both are file names, which a reading may give with or without `.toml`."""
    spellings = (old, old.removesuffix(".toml"))

    def renamed(parts: Parts) -> Parts:
        return tuple(
            replace(part, names=tuple(new if name in spellings else name for name in part.names))
            if part.key == "file"
            else part
            for part in parts
        )

    def change(node: r.Node) -> r.Node:
        if isinstance(node, r.Used):
            return replace(node, settings=renamed(node.settings))
        return r.Selection(renamed(node.parts)) if isinstance(node, r.Selection) else node

    return tuple(r.mapped(r.Not(claim), change).claim for claim in reading)  # wrapped, so that it is changed too


def _selections(*nodes: r.Node) -> list[r.Selection]:
    return [own for node in nodes for own in r.walk(node) if isinstance(own, r.Selection)]


def _groups(reading: r.Reading, named: list[Parts]) -> dict[tuple[int, ...], str]:
    """The places of selections that change together, and words for where they are."""
    selections = _selections(*reading)
    groups = {_places(named, parts): "" for parts in named}
    for selection in selections:
        groups.setdefault(_places(selections, selection), f", only in {written(selection)}")
    places = count()
    for claim in reading:
        size = len(_selections(claim))
        for index in range(size):
            side = "in" if size == 1 else f"on the {('left', 'right')[index]} of" if size == 2 else f"at {index + 1} in"
            groups.setdefault((next(places),), f", only {side} {written(claim)}")
    return groups


def _places(items: Sequence[object], wanted: object) -> tuple[int, ...]:
    return tuple(place for place, item in enumerate(items) if item == wanted)


def _options(axis: Axis, body: Body) -> dict[Parts, str]:
    """What a selection could name on this axis, with words for each."""
    if axis is Axis.SESSION:
        files = range(len(body.files))
        sessions = {parts: written_parts(parts) for file in files if (parts := session_parts(body, [file]))}
        return sessions | {() if body.main is None else session_parts(body, files): "every session"}
    if axis is Axis.METRIC:
        return {(name_part(body, axis, [name]),): metric.label for name, metric in body.metrics.items()}
    names = list(body.methods if axis is Axis.METHOD else body.conditions)
    options: dict[Parts, str] = {(name_part(body, axis, [name]),): name for name in names}
    return options | {(): f"every {axis.name.lower()}"} if len(names) > 1 else options


def _axis_of(part: r.Part, body: Body) -> Axis | None:
    if part.key is None:
        return min(axes_named(part.names[0], body), default=None)
    if part.key in NAMED_BY:
        return NAMED_BY[part.key]
    return None if part.key in (*RUN_KEYS, *MOMENT_KEYS) and part.key not in body.varied else Axis.SESSION


def _named(selection: r.Selection, axis: Axis, body: Body) -> Parts:
    parts = tuple(part for part in selection.parts if _axis_of(part, body) is axis)
    if axis is Axis.METRIC and not parts:
        return (name_part(body, axis, [body.files[body.main or 0].design.headline.name]),)
    return parts


def _with(selection: r.Selection, axis: Axis, parts: Parts, body: Body) -> r.Selection:
    kept = (part for part in selection.parts if _axis_of(part, body) is not axis)
    return r.Selection(tuple(sorted((*kept, *parts), key=lambda part: WRITTEN_ORDER.index(_axis_of(part, body)))))
