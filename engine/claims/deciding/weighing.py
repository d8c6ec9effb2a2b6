"""A guess beside the evidence: each claim that the sentence may make, with its chance and its verdict."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from math import prod
from typing import NamedTuple

from engine.claims.deciding import accounting
from engine.claims.findings import Span, Verdict
from engine.claims.judging.judge import Judge
from engine.claims.judging.rulings import cells_of
from engine.claims.notation import readings as r
from engine.claims.reading.anchors import Anchor, Guess
from engine.claims.reading.coherence import fit
from engine.claims.reading.context import Context
from engine.claims.reading.guessing import Guesser
from engine.claims.reading.interpretation import numbers_in
from engine.claims.reading.names import Kind
from engine.claims.reading.shapes import Filling, Sides
from engine.claims.reading.tokens import Token

LIKELY = 0.5
NEGLIGIBLE = 0.01
"""Once so little chance is left, a claim's other options are not judged."""
OTHER_CONTEXT = 0.04
"""The chance given to a reading that holds, and that differs from the likeliest in one name from the context."""
MATCH = 15
"""How much likelier a writer's figure is to match what was meant than to be a slip."""
BOND = 2
"""Doubt about one claim of a sentence is mostly shared by the others, so a clue binds harder than words do."""
MOST_VARIANTS, MOST_CLUES = 40, 4


class Candidate(NamedTuple):
    claim: r.Claim
    chance: float
    verdict: Verdict
    filling: Filling

    @property
    def is_supported(self) -> bool:
        return self.verdict is Verdict.SUPPORTED

    @property
    def credit(self) -> int:
        return MATCH if self.filling.shape.is_figure and self.is_supported else 1

    @property
    def is_telling(self) -> bool:
        return any(number.telling for number in numbers_in(self.claim))


Candidates = tuple[Candidate, ...]


def _is_a_clue(found: Candidates) -> bool:
    """Whether it gives a figure that matches under some readings and not under others."""
    return len({own.credit for own in found}) > 1 and found[0].is_telling


@dataclass(frozen=True, eq=False)
class Spot:
    """An anchor whose options have been judged."""

    chance: float
    span: Span
    candidates: Candidates

    @property
    def top(self) -> Candidate:
        return self.candidates[0]

    @property
    def gives_a_figure(self) -> bool:
        return self.chance >= LIKELY and self.top.filling.shape.is_figure

    @cached_property
    def holds(self) -> float:
        return sum(own.chance for own in self.candidates if own.is_supported)

    @cached_property
    def fails(self) -> float:
        return sum(own.chance for own in self.candidates if own.verdict.flagged)

    @cached_property
    def form(self) -> float:
        """The chance that it gives a statistic and a metric that it matches, for whichever method or session."""
        forms = {own.filling.form for own in self.candidates if own.is_supported}
        return sum(own.chance for own in self.candidates if own.filling.form in forms)

    @property
    def risk(self) -> float:
        """The chance that a claim is made here and does not hold. Of a faint one, few readings were judged."""
        return self.chance * (1 - self.holds if self.chance >= LIKELY else self.fails)


@dataclass(frozen=True)
class Weighed:
    guess: Guess
    context: Context
    text: str
    guesser: Guesser
    judge: Judge

    @cached_property
    def spots(self) -> list[Spot]:
        """Neighbouring words that make the same claim count as one."""
        spots: dict[r.Claim, Spot] = {}
        anchors = sorted(self.guess.anchors, key=lambda anchor: -anchor.chance)
        judged = [(anchor, found) for anchor in anchors if (found := self._candidates(anchor))]
        firm = (found[0] for anchor, found in judged if anchor.chance * found[0].chance >= LIKELY)
        ranked = {own.filling.sides for own in firm if own.filling.shape.ranks and own.is_supported}
        judged = [(anchor, tuple(self._as_a_size(own, ranked) for own in found)) for anchor, found in judged]
        clues = [found for anchor, found in judged if anchor.chance >= LIKELY and _is_a_clue(found)][:MOST_CLUES]
        for anchor, found in judged:
            candidates = self._heeding([clue for clue in clues if clue is not found], found)
            tokens = [self.guess.named.tokens[place] for place in candidates[0].filling.places or [anchor.place]]
            span = (min(token.start for token in tokens), max(token.end for token in tokens))
            spot = spots.get(candidates[0].claim) or Spot(0.0, span, candidates)
            spots[spot.top.claim] = replace(spot, chance=min(1.0, spot.chance + anchor.chance))
        return sorted(spots.values(), key=lambda spot: spot.span)

    def _as_a_size(self, own: Candidate, ranked: Collection[Sides]) -> Candidate:
        """Where the sentence says which side is ahead, a gap with no sign gives only the size."""
        tokens, filling = self.guess.named.tokens, own.filling
        unsigned = all(tokens[place].text[0].isalnum() for place in filling.places)
        if own.verdict.flagged and filling.shape.is_gap and filling.sides in ranked and unsigned:
            claim = filling.turned.claim(tokens, self.guesser.names)
            if claim and self.judge.supports(claim):
                return Candidate(claim, own.chance, Verdict.SUPPORTED, filling.turned)
        return own

    def _heeding(self, clues: list[Candidates], found: Candidates) -> Candidates:
        """Where the words leave "it" open, the sentence's other figures tell what is meant. Its own never does."""
        if not clues:
            return found
        weights = [own.chance * prod(self._likelihood(clue, own) for clue in clues) for own in found]
        scale = sum(own.chance for own in found) / sum(weights)
        weighed = (own._replace(chance=weight * scale) for own, weight in zip(found, weights, strict=True))
        return tuple(sorted(weighed, key=lambda own: -own.chance))

    def _likelihood(self, clue: Candidates, given: Candidate) -> float:
        """Of the clue's figure being what it is, if another claim is meant in the given way."""
        chances = [own.chance * fit(given.filling, own.filling, self.guess.named.tokens) ** BOND for own in clue]
        return sum(chance * own.credit for chance, own in zip(chances, clue, strict=True)) / sum(chances)

    def _candidates(self, anchor: Anchor) -> Candidates:
        found: dict[r.Claim, Candidate] = {}
        holding = 0.0
        for chance, filling in anchor.options:
            slight = anchor.chance < LIKELY and anchor.chance * chance < NEGLIGIBLE
            if found and (slight or anchor.chance * (1 - holding) < NEGLIGIBLE):
                break
            if claim := filling.claim(self.guess.named.tokens, self.guesser.names):
                known = found.get(claim) or Candidate(claim, 0.0, self.judge.rule(claim).verdict, filling)
                found[claim] = known._replace(chance=known.chance + chance)
                holding += chance * (known.is_supported)
        ranked = sorted(found.values(), key=lambda own: -own.chance)
        if ranked and anchor.chance >= LIKELY and holding < OTHER_CONTEXT:
            ranked += islice(self._in_other_contexts(ranked[0]), 1)
        return tuple(sorted(ranked, key=lambda own: -own.chance))

    def _in_other_contexts(self, top: Candidate) -> Iterator[Candidate]:
        """A figure that holds once a name changes, which only the context gave, shows that the context was misread."""
        named, names = self.guess.named, self.guesser.names
        if top.filling.shape.is_figure and top.is_telling:
            said = {mention.name for mention in named.leading() if mention.sole}
            for filling in islice(top.filling.variants(names, kept=said), MOST_VARIANTS):
                claim = filling.claim(named.tokens, names)
                if claim and self.judge.supports(claim):
                    yield Candidate(claim, OTHER_CONTEXT, Verdict.SUPPORTED, filling)

    @cached_property
    def taken(self) -> list[Spot]:
        return [spot for spot in self.spots if spot.chance >= LIKELY]

    @cached_property
    def strange(self) -> list[Token]:
        return accounting.strange_words(self.guess.named, self.guesser.model.lexicon.harmless)

    @cached_property
    def strange_above(self) -> list[Token]:
        names, harmless = self.guesser.names, self.guesser.model.lexicon.harmless
        return [
            word
            for own in map(names.find, self.context.introductions)
            for word in (*accounting.strange_words(own, harmless), *accounting.excluding(own, names))
        ]

    @cached_property
    def turning(self) -> list[Token]:
        """Names, known or not, by which the prose just before may have turned from what the reading carries on."""
        if self.context.fresh or not self.context.before[0]:
            return []
        names, said = self.guesser.names, {own.name for own in self.guess.named.mentions}
        carried = {name for spot in self.taken for name in spot.top.filling.names - said}
        scenes = {names.all[name].kind for name in carried} & {Kind.CONDITION, Kind.SESSION}
        if not scenes:
            return []
        before = names.find(self.context.before[0])
        named = [own for own in before.leading() if own.sole and own.share == 1 and names.all[own.name].kind in scenes]
        if others := [before.tokens[own.start] for own in named[-1:] if own.name not in carried]:
            return others
        strange = accounting.strange_words(before, self.guesser.model.lexicon.harmless)
        return [word for word in strange if word.start and (word.joined or not word.text.islower())]

    @cached_property
    def unheld(self) -> list[Token]:
        """The figures, and the names of methods and conditions, that no claim takes up."""
        named, names, reading = self.guess.named, self.guesser.names, tuple(spot.top.claim for spot in self.taken)
        return (
            accounting.unheld_aggregates(self.text, names, reading)
            or accounting.unheld_figures(named, reading, self.judge.body)
            or accounting.unheld_wholes(named, reading)
            or accounting.unheld_factors(named, reading)
            or accounting.unheld_names(named, names, reading, cells_of(self.judge.rulings(reading)))
        )

    @cached_property
    def premature(self) -> str:
        """Why the sentence cannot be about the results, if it speaks of the end of a run and they are from before."""
        if not (said := accounting.FINAL.search(" ".join((self.text, *self.context.introductions)))):
            return ""
        cells = (cell for s in self.taken if (own := self.judge.rule(s.top.claim).found) for cell in own.cells)
        for file in (self.judge.body.files[cell.file] for cell in cells):
            if file.round != file.last_round:
                return f"“{said[0]}” is not round {file.round} of {file.last_round}."
            if file.summary and file.summary.best:
                return f"“{said[0]}” is not {file.summary.phrase}."
        return ""
