"""What a sentence may assert, each way with its chance, going by its words alone."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

import numpy as np

from engine.claims.reading.anchors import Anchor, Guess, Hunch, Option
from engine.claims.reading.coherence import cohering
from engine.claims.reading.context import Context
from engine.claims.reading.features import Features, Inputs, Reals
from engine.claims.reading.model import Model
from engine.claims.reading.names import Kind, Named, Names
from engine.claims.reading.network import NEVER, SIDE, SLOTS, Breadth, Encoded, Stance
from engine.claims.reading.shapes import Filling, Shape, shape_of

FAINTEST_ANCHOR, FAINTEST_SHAPE, FAINTEST_OPTION = 0.03, 0.01, 0.001
MOST_ANCHORS, MOST_SHAPES, MOST_OPTIONS = 24, 4, 20

Item = TypeVar("Item")
Chances = list[tuple[float, Item]]
Pick = frozenset[int] | None
Unsaid = dict[int, frozenset[int]]
"""By slot, the names that the context alone cannot put there."""
CONDITION_SLOTS = [slot for slot, kind in enumerate(SLOTS) if kind is Kind.CONDITION]
RIVAL_SLOT = len(SIDE) + SIDE.index(Kind.METHOD)


class Guesser:
    def __init__(self, names: Names, model: Model) -> None:
        self.names, self.model = names, model
        self._features = Features(names, model.vocabulary)
        self.guess = lru_cache(64)(self._guess)

    def _guess(self, text: str, context: Context) -> Guess:
        named = self.names.find(text)
        inputs = Inputs._make(array[None] for array in self._features.of(named, context))
        encoded = [network.encode(inputs) for network in self.model.networks]
        odds = np.exp(np.array([own.stances[0] for own in encoded], float).clip(max=50))
        chances, places = np.mean(1 - 1 / (1 + odds.sum(axis=1)), axis=0), odds.sum(axis=0).argmax(axis=0)
        beyond, outside = (Hunch(float(chances[s]), int(places[s])) for s in (Stance.BEYOND, Stance.OUTSIDE))
        anchors = (
            cohering(list(self._anchors(named, encoded, context)), named.tokens)
            if chances[Stance.ASSERTS] > FAINTEST_ANCHOR
            else ()
        )
        return Guess(named, float(chances[Stance.ASSERTS]), beyond, outside, anchors)

    def _anchors(self, named: Named, encoded: list[Encoded], context: Context) -> Iterator[Anchor]:
        shapes = _agreed([own.shapes[0] for own in encoded])
        active = 1 - shapes[:, 0]
        places = sorted(place for place in np.argsort(-active)[:MOST_ANCHORS] if active[place] > FAINTEST_ANCHOR)
        wanted = [
            (int(place), int(shape))
            for place in places
            for shape in 1 + np.argsort(-shapes[place, 1:])[:MOST_SHAPES]
            if shapes[place, shape] > FAINTEST_SHAPE * active[place]
        ]
        if not wanted:
            return
        at, shape_places = np.array(wanted).T
        filled = [n.fill(own, at * 0, at, shape_places) for n, own in zip(self.model.networks, encoded, strict=True)]
        for scores, _ in filled:
            scores[..., [len(Breadth) + place for place in self._unspoken(named, context)]] = NEVER
        slots = _agreed([scores for scores, _ in filled])
        is_number = np.array([token.number is not None for token in named.tokens])
        pointers = _agreed([np.where(is_number, scores, NEVER) for _, scores in filled])
        options: dict[int, list[Option]] = {}
        unsaid, unheard = self._unsaid(named, context), self._unheard(named, context)
        for index, (place, shape_place) in enumerate(wanted):
            shape, share = shape_of(self.model.lexicon.shapes[shape_place]), shapes[place, shape_place] / active[place]
            if not shape.pointers or is_number.any():
                found = self._fillings(shape, slots[index], pointers[index], unsaid[shape.sums_up])
                found = [(chance, own) for chance, own in found if not self._invents_a_group(own, unheard)]
                options.setdefault(place, []).extend(Option(float(share * chance), own) for chance, own in found)
        for place, found_options in options.items():
            best = sorted(found_options, key=lambda option: -option.chance)[:MOST_OPTIONS]
            yield Anchor(place, float(active[place]), tuple(best))

    def _mentioned(self, named: Named, around: tuple[str, ...]) -> set[int]:
        return {own.name for text in (named, *map(self.names.find, around)) for own in text.mentions}

    def _unspoken(self, named: Named, context: Context) -> set[int]:
        """The aggregates that neither the sentence nor its section has brought up. They are meant only when named."""
        names, known = self.names, context.held | context.topics[0].all
        places = {names.place[key] for name in names.body.aggregates if (key := (Kind.METRIC, name)) not in known}
        return places - self._mentioned(named, context.introductions)

    def _unheard(self, named: Named, context: Context) -> frozenset[int]:
        """The conditions of which there is no trace in the sentence or in what leads up to it."""
        names, mentioned = self.names, self._mentioned(named, (*context.headings, context.lead_in, *context.before))
        known = context.held.union(*(topic.all for topic in context.topics))
        return frozenset(names.of[Kind.CONDITION]) - mentioned - {names.place.get(key) for key in known}

    def _invents_a_group(self, filling: Filling, unheard: frozenset[int]) -> bool:
        """Nothing says which "the hard tasks" are, so the networks' choice of them would be a mere guess."""
        every = len(self.names.of[Kind.CONDITION])
        return any(pick and 1 < len(pick) < every and pick <= unheard for pick in filling.picks)

    def _unsaid(self, named: Named, context: Context) -> dict[bool, Unsaid]:
        """By whether a shape sums up. A sum is over all conditions and against all rivals, unless some are named."""
        names = self.names
        said = {own.name for text in (named, *map(names.find, context.introductions)) for own in text.leading()}
        before = {own.name for own in names.find(context.before[0]).leading()}
        conditions, rivals = (frozenset(names.of[kind]) - said for kind in (Kind.CONDITION, Kind.METHOD))
        if any(names.all[place].name in names.body.aggregates for place in said):
            return dict.fromkeys((False, True), dict.fromkeys(CONDITION_SLOTS, conditions))
        if len(conditions & before) > 1:  # "across those three"
            conditions -= before
        of_a_sum = dict.fromkeys(CONDITION_SLOTS, conditions)
        if len(names.of[Kind.METHOD]) > 2:
            of_a_sum[RIVAL_SLOT] = rivals - before
        return {False: {}, True: of_a_sum}

    def _fillings(self, shape: Shape, slots: Reals, pointers: Reals, unsaid: Unsaid) -> Chances[Filling]:
        picked: Chances[tuple[Pick, ...]] = [(1.0, ())]
        for slot in range(len(SIDE) * shape.sides):
            firsts = {own[slot - len(SIDE)] if slot >= len(SIDE) else None for _, own in picked}
            after = {
                first: self._picks(slot, slots[slot].tolist(), first, unsaid.get(slot, frozenset())) for first in firsts
            }
            picked = _likeliest(
                [
                    (chance * share, (*own, pick))
                    for chance, own in picked
                    for share, pick in after[own[slot - len(SIDE)] if slot >= len(SIDE) else None]
                ]
            )
        found = [(chance, Filling(shape, picks)) for chance, picks in picked]
        if shape.takes_a_setting:
            settings = _likeliest([(float(p), i) for i, p in enumerate(slots[-1, len(Breadth) :])])
            found = [(c * share, replace(own, setting=place)) for c, own in found for share, place in settings]
        for pointer in pointers[: shape.pointers]:
            places = _likeliest([(float(share), place) for place, share in enumerate(pointer)])
            found = _likeliest(
                [
                    (chance * share, replace(filling, places=(*filling.places, place)))
                    for chance, filling in found
                    for share, place in places
                    if place not in filling.places
                ]
            )
        return [(chance, filling) for chance, filling in found if not filling.compares_with_itself]

    def _picks(self, slot: int, chances: list[float], first: Pick, unsaid: frozenset[int]) -> Chances[Pick]:
        """`first` is the first selection's pick of this kind, where the slot is the second's.

        A pick of only `unsaid` names counts as leaving the kind out.
        """
        members = self.names.of[SLOTS[slot]]
        if len(members) < 2:
            return [(1.0, None)]
        second = slot >= len(SIDE)
        taken = first if first and len(first) == 1 else frozenset()
        singles = sorted(((chances[len(Breadth) + m], m) for m in members if m not in taken), reverse=True)
        found: Chances[Pick] = [(chance, frozenset({member})) for chance, member in singles]
        found += [(chances[Breadth.LEFT_OUT], None), (chances[Breadth.EACH], frozenset(members))]
        if second:
            found += [(chances[Breadth.SAME], first), (chances[Breadth.OTHERS], frozenset(members) - (first or taken))]
        mass = sum(chance for chance, _ in singles) or 1.0
        for size in range(2, min(len(members), 5)):
            some = singles[:size]
            evenness = min(1.0, size * some[-1][0] / mass * 1.5)
            fit = (sum(chance for chance, _ in some) / mass) ** 3 * evenness
            found.append((chances[Breadth.SEVERAL] * fit, frozenset(member for _, member in some)))
        total = sum(chances) - sum(chances[len(Breadth) + member] for member in taken)
        total -= 0.0 if second else chances[Breadth.SAME] + chances[Breadth.OTHERS]
        merged: dict[Pick, float] = {}
        for chance, pick in found:
            meant = pick if pick and not pick <= unsaid else None
            merged[meant] = merged.get(meant, 0.0) + chance / max(total, 1e-9)
        return _likeliest([(chance, pick) for pick, chance in merged.items()])


def _agreed(scores: list[Reals]) -> Reals:
    """The networks' mean chances."""
    stacked = np.array(scores)
    odds = np.exp(stacked - stacked.max(axis=-1, keepdims=True))
    return np.asarray((odds / odds.sum(axis=-1, keepdims=True)).mean(axis=0))


def _likeliest(found: Chances[Item]) -> Chances[Item]:
    kept = (entry for entry in found if entry[0] > FAINTEST_OPTION)
    return sorted(kept, key=lambda entry: -entry[0])[:MOST_OPTIONS]
