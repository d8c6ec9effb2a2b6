"""Ties a label whose words leave it open, like "Before" or "Fold 2", to the name that its figures bear out."""

from collections import ChainMap, Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, product

from engine.claims.judging.judge import Judge
from engine.claims.notation import readings as r
from engine.claims.scopes import Untied
from engine.claims.tables.entries import Entry
from engine.claims.tables.labels import Label
from engine.claims.tables.naming import Parts
from engine.claims.tables.subjects import PLAIN, Subjects, result_of

MOST_FIGURES, MOST_RESULTS = 150, 600
"""So many figures are looked up, each among so many results."""
SCALES = (1, 100, 0.01, 1e3, 1e-3, 1 / 60, 1 / 3600)
Choice = tuple[tuple[str, r.Part], ...]


def tied(entries: Sequence[Entry], subjects: Subjects, judge: Judge) -> dict[Label, Parts]:
    """Each thing that is left open goes to the headings or to one column of labels: whichever explains more."""
    places = {label: place for entry in entries for place, label in _placed(entry).items()}
    plain = [dict(label.parts) for label in places if not label.is_loose]
    named = {(key, place) for label, place in places.items() for key in label.named}
    votes: dict[tuple[str, int], dict[Label, Counter[Choice]]] = {}
    for label in places:
        for option in (own for own in label.options if {**label.parts, **own} not in plain):
            votes.setdefault((_axis(option), places[label]), {}).setdefault(label, Counter())[(*option.items(),)] = 0
    as_means = 0
    for entry, results in islice(_matches(entries, subjects, judge), MOST_FIGURES):
        as_means += any(all("seed" not in own for own in result) for result in results)
        for label in (label for label in _placed(entry).values() if label.is_loose):
            for choice in dict.fromkeys((*own.items(),) for result in results for own in result if own):
                if label.may_name(dict(choice)) and {**label.parts, **dict(choice)} not in plain:
                    votes.setdefault((_axis(dict(choice)), places[label]), {}).setdefault(label, Counter())[choice] += 1

    def claim_to(line: tuple[str, int]) -> tuple[bool, int, int]:
        hinted = line in named or any(_axis(own) == line[0] for label in votes[line] for own in label.options)
        return hinted, sum(max(own.values()) for own in votes[line].values()), -len(votes[line])

    found: dict[Label, Parts] = {}
    for axis in dict.fromkeys(axis for axis, _ in votes):
        line = max((line for line in votes if line[0] == axis), key=claim_to)
        hinted, explained, _ = claim_to(line)
        chosen = {label: best for label, counts in votes[line].items() if (best := _winner(label, counts, plain))}
        if axis == "seed" and (explained <= as_means or len(chosen) < 2):
            continue
        if not hinted and len({(*own.values(),) for own in chosen.values()}) < 2:
            continue  # it is the same for the whole table
        if not hinted and axis in subjects.bound and {axis: subjects.bound[axis]} not in chosen.values():
            continue
        found |= {label: {**found.get(label, {}), **best} for label, best in chosen.items()}
    return found


def _placed(entry: Entry) -> dict[int, Label]:
    """Its labels by column, and its heading in a place of its own."""
    return {-2: entry.above, **entry.beside}


def _winner(label: Label, counts: Counter[Choice], plain: Sequence[Parts]) -> Parts:
    """Nothing, where two do equally well and its words do not choose between them."""
    best, *others = (dict(own) for own, count in counts.items() if count == max(counts.values()))
    if others and not (best in label.options and (max(counts.values()) or "seed" in best)):
        return {}
    return next((own for own in (best, *others) if own not in plain), best)


def _axis(parts: Parts) -> str:
    return next((key for key in parts if key in ("method", "condition", "metric", "seed")), "session")


def _matches(
    entries: Sequence[Entry], subjects: Subjects, judge: Judge
) -> Iterator[tuple[Entry, list[tuple[Parts, ...]]]]:
    """Each telling mean under a loose label, with all the results that it could be."""

    @cache
    def mean(quantity: r.Quantity) -> float | None:
        try:
            samples = map(judge.body.sample, judge.scope(next(r.selections_in(quantity))).cells)
            first, *others = {float(own.values.mean()) if own.seeds else None for own in samples}
        except Untied:
            return None
        return None if others else first

    for entry in entries:
        figure = entry.figure and entry.figure.value
        if entry.role in PLAIN and isinstance(figure, r.Number) and figure.telling and not entry.setting:
            if not any(label.is_loose for label in _placed(entry).values()):
                continue
            parts = subjects.parts(entry)
            choices = {key: subjects.members(key) for key in subjects.left_out(frozenset(parts))}
            for label in entry.labels:
                for axis in (own for own in map(_axis, label.options) if own not in parts or own in label.parts):
                    choices[axis] = [own for own in label.options if _axis(own) == axis] + [{}] * (axis == "seed")
            results = islice(product(*choices.values()), MOST_RESULTS)
            means = ((own, mean(result_of(ChainMap(*map(dict, own), dict(parts))))) for own in results)
            yield entry, [own for own, value in means if value is not None and _rounds_to(value, figure)]


def _rounds_to(value: float, figure: r.Number) -> bool:
    return any(abs(value * scale - figure.value) <= figure.step * 0.5001 for scale in SCALES)
