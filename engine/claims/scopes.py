"""Ties a claim's names to the evidence, and splits it into the single cases that it covers."""

import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import product
from math import prod

from engine.claims.body import Body, Cell
from engine.claims.notation import readings as r
from engine.errors import InputError
from engine.evidence.settings import Seeds, same_value, seeds_of
from engine.text.phrases import listed

MOST_CASES = 5000
ANY_SEEDS = Seeds(default=(), presets=(), most=10_000)


class Untied(Exception):
    """The claim cannot be tied to the evidence. The message names the missing piece."""


class Axis(IntEnum):
    """The ways in which cells differ, in the order of their fields."""

    SESSION = 0
    METHOD = 1
    CONDITION = 2
    METRIC = 3
    SEED = 4
    MOMENT = 5


NAMED_BY = {"method": Axis.METHOD, "condition": Axis.CONDITION, "metric": Axis.METRIC}
RUN_KEYS = ("seed", "status", "except")
MOMENT_KEYS = ("round", "step")
SUMMING = (r.Statistic.AVERAGE, r.Statistic.TASK_MEDIAN, r.Statistic.IMPROVEMENT, r.Counted.CONDITIONS, r.Counted.SHARE)
GATHERED: Mapping[r.Statistic | r.Counted | None, frozenset[Axis]] = {
    r.Statistic.RUNS: frozenset(Axis),
    r.Statistic.TESTS: frozenset(Axis),
    r.Statistic.FALSE_POSITIVE: frozenset(Axis),
    r.Statistic.TASKS: frozenset({Axis.CONDITION, Axis.METHOD}),
    **dict.fromkeys(SUMMING, frozenset({Axis.CONDITION})),
}
"""The axes that a quantity takes in whole, so that a claim is not split along them."""


@dataclass(frozen=True)
class Scope:
    cells: tuple[Cell, ...]
    left_out: frozenset[Axis]
    listed: frozenset[Axis]
    """The axes whose members are named with `|`."""

    def members(self, axis: Axis) -> set[object]:
        return {cell[axis] for cell in self.cells}

    def goes_with(self, other: "Scope", axis: Axis) -> bool:
        """Whether the two are matched member by member, rather than each with each."""
        if axis in self.left_out & other.left_out:
            return not self.members(axis).isdisjoint(other.members(axis))
        return axis in self.listed & other.listed and self.members(axis) == other.members(axis)


Case = Mapping[r.Selection, Scope]
"""What each selection of a claim stands for."""


def axes_named(name: str, body: Body) -> dict[Axis, str]:
    """What a bare name could be, and its spelling there."""
    known: dict[Axis, Collection[str]] = {
        Axis.METHOD: body.methods,
        Axis.CONDITION: body.conditions,
        Axis.METRIC: body.metrics,
    }
    if exact := {axis: name for axis, names in known.items() if name in names}:
        return exact
    return {axis: own for axis, names in known.items() for own in names if _folded(own) == _folded(name)}


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def has_setting(body: Body, file: int, key: str, text: str) -> bool | None:
    """Whether the session has that value; None if it has no such setting."""
    evidence, key = body.files[file], key.replace("-", "_")
    if key == "file":
        return text in (evidence.name, evidence.name.removesuffix(".toml"), str(file + 1))
    if key == "seeds":
        return all(set(evidence.samples[own].seeds) == _seeds(text) for own in evidence.measured())
    if (actual := body.setting(file, key)) is None:
        return None
    return same_value(actual, text.lower() if isinstance(actual, str) else _number(key, text))


@lru_cache(maxsize=16)
def _seeds(text: str) -> frozenset[int]:
    try:
        return frozenset(seeds_of({"seeds": ANY_SEEDS.parse(text)}))
    except InputError as error:
        raise Untied(str(error)) from None


def _number(key: str, text: str) -> float:
    try:
        return float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        raise Untied(f"{key} takes a number, not “{text}”") from None


def scope_of(selection: r.Selection, body: Body) -> Scope:
    names: dict[Axis, list[str]] = {}
    keyed: dict[str, tuple[str, ...]] = {}
    for part in selection.parts:
        if part.key is None or part.key in NAMED_BY:
            axis, members = _named(part, body, taken=names)
            names[axis] = list(dict.fromkeys([*names.get(axis, ()), *members]))
        else:
            keyed[part.key] = keyed.get(part.key, ()) + part.names
    sessions = {key: values for key, values in keyed.items() if key not in RUN_KEYS + MOMENT_KEYS}
    moments = [_number(key, text) for key in MOMENT_KEYS for text in keyed.get(key, ())]
    if (status := set(keyed.get("status", ()))) - {"ok", "failed"}:
        raise Untied("a status is ok or failed")
    seeds, without = keyed.get("seed", ()), keyed.get("except", ())
    template = Cell(0, "", None, "", failed="failed" in status if len(status) == 1 else None, without=without)

    files = _sessions(sessions, body)
    if prod((len(files), len(seeds) or 1, len(moments) or 1, *map(len, names.values()))) > MOST_CASES:
        raise Untied(f"it covers more than {MOST_CASES:,} cases")
    cells = [
        cell
        for file, moment in _moments(files, moments, body)
        for cell in _cells(template._replace(file=file, moment=moment), names, body)
    ]
    if not sessions and not moments:
        cells = [cell for cell in cells if cell.file == body.main] or cells
    _check_found(cells, names)
    if summed := next(filter(body.is_aggregate, cells), None):
        design = body.files[summed.file].design
        some = set(names.get(Axis.CONDITION, design.condition_names)) != set(design.condition_names)
        if some or seeds or without or status:
            raise Untied(f"the {body.metric(summed).label} is known only of all runs together, not of some")
    if status and any(body.files[cell.file].missing_runs for cell in cells):
        raise Untied("the runs that failed have no values; count them as in count([failed] = 1)")
    if set(seeds) & set(without):
        raise Untied("a seed is both named and left out")
    if seeds:
        cells = [cell._replace(seed=seed) for cell in cells for seed in seeds]
    for cell in cells if seeds or without else ():
        whole = body.whole(cell)
        if unknown := {*filter(None, [cell.seed]), *without} - set(map(str, whole.seeds if whole else ())):
            raise Untied(f"{cell.method} has no {cell.metric} for seed {min(unknown)}")

    sizes = {axis: len(members) for axis, members in names.items()}
    sizes |= {Axis.SEED: len(seeds), Axis.MOMENT: len(moments)}
    sizes[Axis.SESSION] = max(map(len, sessions.values()), default=0)
    left_out = frozenset(axis for axis in (Axis.SESSION, Axis.METHOD, Axis.CONDITION) if not sizes.get(axis))
    if len(moments) > 1 and "round" in body.varied:
        sizes[Axis.SESSION] = len(moments)
    return Scope(tuple(dict.fromkeys(cells)), left_out, frozenset(axis for axis, size in sizes.items() if size > 1))


def _named(part: r.Part, body: Body, taken: Iterable[Axis]) -> tuple[Axis, list[str]]:
    found = [axes_named(name, body) for name in part.names]
    for name, axes in zip(part.names, found, strict=True):
        if not axes:
            raise Untied(f"the evidence has no method, condition or metric called “{name}”")
    shared = [axis for axis in ([NAMED_BY[part.key]] if part.key else Axis) if all(axis in axes for axes in found)]
    if not shared:
        raise Untied(f"“{'|'.join(part.names)}” must name only {part.key or 'one kind of thing'}{'s' * bool(part.key)}")
    axis = min(shared, key=lambda axis: axis in taken)
    return axis, [axes[axis] for axes in found]


def _sessions(wanted: Mapping[str, tuple[str, ...]], body: Body) -> list[int]:
    files = list(range(len(body.files)))
    for key, values in wanted.items():
        having = {value: [file for file in files if has_setting(body, file, key, value)] for value in values}
        if lacking := [value for value, found in having.items() if not found]:
            raise Untied(f"no session{' of those' * (len(files) < len(body.files))} has {key} {lacking[0]}")
        files = sorted({file for found in having.values() for file in found})
    return files


def _moments(files: list[int], moments: list[float], body: Body) -> Iterator[tuple[int, float | None]]:
    if not moments:
        yield from ((file, None) for file in files)
    for moment in moments:
        frozen = [file for file in files if moment in (body.setting(file, "round"), body.setting(file, "step"))]
        yield from ((file, None) for file in frozen)
        if not (frozen and "round" in body.varied):  # otherwise the round is the session's name
            earlier = [file for file in files if file not in frozen and body.knows(file, moment)]
            if not frozen and not earlier:
                raise Untied(f"the evidence holds no {'step' if body.files[0].round is None else 'round'} {moment:g}")
            yield from ((file, moment) for file in earlier)


def _cells(template: Cell, names: Mapping[Axis, list[str]], body: Body) -> Iterator[Cell]:
    design = body.files[template.file].design
    conditions = names.get(Axis.CONDITION) or design.condition_names
    for method, metric in product(
        names.get(Axis.METHOD) or [method.name for method in design.methods],
        names.get(Axis.METRIC) or [design.headline.name],
    ):
        cells = (template._replace(method=method, metric=metric, condition=condition) for condition in conditions)
        if found := [cell for cell in cells if body.whole(cell)]:
            yield from found
        elif design.conditions and body.has(cell := template._replace(method=method, metric=metric)):
            yield cell  # a counter or an aggregate is of no one condition


def _check_found(cells: list[Cell], names: Mapping[Axis, list[str]]) -> None:
    asked = [name for members in names.values() for name in members]
    for axis, members in names.items():
        found = {cell[axis] for cell in cells}
        if None not in found and not found.issuperset(members):
            raise Untied(f"the evidence has no result for {listed(asked, 6)} together")
    pairs = {(cell.method, cell.condition) for cell in cells}
    if lacking := [
        pair
        for pair in product(names.get(Axis.METHOD, ()), names.get(Axis.CONDITION, ()))
        if pairs.isdisjoint((pair, (pair[0], None)))
    ]:
        raise Untied("the evidence has no result for {} on {}".format(*lacking[0]))
    if not cells:
        raise Untied("the evidence has no such result")


def gathering(node: r.Node, gathered: frozenset[Axis] = frozenset()) -> Iterator[tuple[r.Selection, frozenset[Axis]]]:
    """Each selection below the node, with the axes that are taken in whole on the way down to it."""
    if isinstance(node, r.Selection):
        yield node, gathered
    rival = (
        rival_in(node.claim) if (kind := _kind(node)) is r.Counted.CONDITIONS and isinstance(node, r.Count) else None
    )
    for child in r.children(node).values():
        for selection, whole in gathering(child, gathered | GATHERED.get(kind, frozenset())):
            yield selection, whole | {Axis.METHOD} if selection == rival else whole


def _kind(node: r.Node) -> r.Statistic | r.Counted | None:
    return node.statistic if isinstance(node, r.Summary) else node.what if isinstance(node, r.Count) else None


def rival_in(claim: r.Claim) -> r.Selection | None:
    """The second of two selections that are of the same sessions and runs."""
    match list(dict.fromkeys(r.selections_in(claim))):
        case [ours, theirs]:
            first, second = ({p for p in own.parts if p.key and p.key not in NAMED_BY} for own in (ours, theirs))
            return theirs if first == second else None
    return None


def sums_up(claim: r.Claim, body: Body) -> bool:
    """Whether it gives one figure for several conditions."""
    names = (name for own in r.selections_in(claim) for part in own.parts for name in part.names)
    return any(_kind(node) in SUMMING for node in r.walk(claim)) or not body.aggregates.isdisjoint(names)


def shared_conditions(scopes: Sequence[Scope]) -> set[object]:
    return set.intersection(*(scope.members(Axis.CONDITION) for scope in scopes)) - {None} if scopes else set()


def cases(node: r.Node, scopes: Case, body: Body) -> list[Case]:
    """Every way to narrow the node's selections to single results, with like matched to like."""
    gathered: dict[r.Selection, frozenset[Axis]] = {}
    for selection, whole in gathering(node):
        if (gathered.setdefault(selection, whole) ^ whole) - {Axis.METHOD}:
            raise Untied("it uses one result both whole and condition by condition; give each its own claim")
        gathered[selection] &= whole
    pairs = list(gathered.items())
    found: list[dict[r.Selection, Scope]] = [{}]
    for place, (selection, whole) in enumerate(pairs):
        scope, split = scopes[selection], [axis for axis in Axis if axis not in whole]
        links = {
            axis: earlier
            for earlier, _ in pairs[:place]
            for axis in split
            if axis not in gathered[earlier] and scope.goes_with(scopes[earlier], axis)
        }
        if (other := links.get(Axis.CONDITION)) and (
            odd := scope.members(Axis.CONDITION) ^ scopes[other].members(Axis.CONDITION)
        ):
            raise Untied(f"only one side has a result on {min(map(str, odd))}")
        groups: dict[tuple[object, ...], dict[tuple[object, ...], list[Cell]]] = {}
        for cell in scope.cells:
            linked = groups.setdefault(tuple(cell[axis] for axis in links), {})
            linked.setdefault(tuple(cell[axis] for axis in split), []).append(cell)
        if len(found) * max(map(len, groups.values())) > MOST_CASES:
            raise Untied(f"it covers more than {MOST_CASES:,} cases")
        found = [
            case | {selection: Scope(tuple(cells), scope.left_out, scope.listed)}
            for case in found
            for cells in groups.get(tuple(case[own].cells[0][axis] for axis, own in links.items()), {}).values()
        ]
    if len(found) > 1 and len(pairs) > 1:
        found = _like_with_like(found, body)
    if not found:
        raise Untied("its two sides have no result in common to compare")
    return list(found)


def _like_with_like(found: list[dict[r.Selection, Scope]], body: Body) -> list[dict[r.Selection, Scope]]:
    """Drops a result compared with itself, and pairs each session with those that differ least from it."""
    found = [case for case in found if len({scope.cells for scope in case.values()}) > 1] or found
    if any(Axis.SESSION in scope.listed for scope in found[0].values()):
        return found

    def distance(case: Case) -> int:
        files = [scope.cells[0].file for scope in case.values()]
        return len(body.changed(min(files), max(files)))

    nearest = min(map(distance, found))
    partly_named = all(Axis.SESSION not in scope.left_out for scope in found[0].values())
    return [case for case in found if distance(case) == nearest] if partly_named else found
