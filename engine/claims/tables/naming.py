"""The names in a label. A label is terse, so their words may be cut short or in any order."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from engine.claims.body import Body
from engine.claims.document import plain
from engine.claims.notation.readings import Part
from engine.claims.reading.names import Kind, Name, Named, Names
from engine.claims.reading.tokens import Token, tokenised
from engine.text.phrases import printable

NAMED = (Kind.METHOD, Kind.CONDITION, Kind.METRIC)
BETWEEN = frozenset(("vs", "versus", "minus", "−", "-", "–", "/", "over", "than", "against", "to", "→", "and", "or"))
ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
Parts = Mapping[str, Part]
"""By `method`, `condition`, `metric` or the name of a setting."""


class Fit(NamedTuple):
    name: int
    places: frozenset[int]
    """The tokens that show it."""
    whole: float
    """1 if they spell it out, less for an abbreviation, and 0 if they show only a piece."""


def parts_of(place: int, names: Names) -> Parts:
    kind = names.all[place].kind
    return {(kind is Kind.SESSION and own.key) or kind.name.lower(): own for own in names.selecting([place])}


def exactly(text: str, names: Names, kinds: Sequence[Kind]) -> int | None:
    """The name that the text is, to the letter."""
    shown = plain(text)
    for place in (place for kind in kinds for place in names.of[kind]):
        name = names.all[place]
        if shown in (plain(printable(phrase)) for phrase in name.phrases[: 2 if name.kind is Kind.METRIC else 1]):
            return place
    return None


def fits_in(found: Named, names: Names, common: Mapping[Kind, Collection[str]]) -> Iterator[Fit]:
    """Each side of a "vs" has its own. A stem that is `common` shows no name alone, like "mean" in `ep_rew_mean`."""
    tokens, inside = found.tokens, {place for own in found.leading() for place in own.places[1:-1]}
    spelt = {place for own in found.mentions if own.share == 1 and not own.loose for place in own.places}
    heard = [own for own in found.mentions if not (own.loose and spelt.issuperset(own.places))]
    cuts = [place for place, token in enumerate(tokens) if token.text.lower() in BETWEEN and place not in inside]
    for start, end in pairwise([0, *cuts, len(tokens)]):
        words = {place: tokens[place] for place in range(start, end)}
        stems = {token.stem for token in words.values()}
        for index in (index for kind in NAMED for index in names.of[kind]):
            name, mentions = names.all[index], [own for own in heard if own.name == index and own.start in words]
            places = {place for own in mentions for place in own.places}
            whole = max((1 - own.loose / 2 for own in mentions if own.share == 1), default=0)
            for bag in (own for own in _bags(name) if own <= stems):
                places, whole = places | {place for place in words if words[place].stem in bag}, 1
            telling = {place for place, token in words.items() if token.stem not in common[name.kind]}
            places |= {place for place in telling if _is_piece(tokens[place].text.lower(), name)}
            if whole or len(places) > 1 or places & telling:
                numbers = {place for place, token in words.items() if token.text.rstrip("%") in _numbers(name.name)}
                yield Fit(index, frozenset(places | numbers), whole)


@lru_cache(1024)
def _bags(name: Name) -> list[set[str]]:
    """The words of each way to say it that has several."""
    bags = ({token.stem if token.is_word else token.text for token in tokenised(own)} for own in name.phrases)
    return [own for bag in bags if len(own := bag - {"the", "of"}) > 1]


def _is_piece(word: str, name: Name) -> bool:
    """As in "Lipo" for `lipophilicity`, "BLEU" for `sacrebleu`, or "attention" for `attn`."""
    return (len(word) > 2 and word.isalpha()) and any(
        part.startswith(word)
        or (len(word) > 3 and part.endswith(word))
        or (re.fullmatch("[aeiou][^aeiou]{3,}", part) and re.match(".*".join(map(re.escape, part)), word))
        for part in name.parts
    )


def _numbers(text: str) -> list[str]:
    return re.findall(r"\d+(?:\.\d+)?", text)


def best_of(fits: Sequence[Fit], names: Names, taken: set[int]) -> list[tuple[frozenset[int], list[Fit]]]:
    """The tokens of each name in a label, with all that fit them equally well. Longer names are found first."""
    free, found = {place for fit in fits for place in fit.places} - taken, list[tuple[frozenset[int], list[Fit]]]()

    def rank(fit: Fit) -> tuple[int, float, int]:
        return len(fit.places & free), fit.whole * (fit.places <= free), -names.all[fit.name].kind

    while free:
        best = max(fits, key=rank)
        places, kind = best.places & free, names.all[best.name].kind
        rivals = [fit for fit in fits if rank(fit) == rank(best) and fit.places & free == places]
        rivals = rivals[: 1 if best.whole == 1 and kind is Kind.METRIC else None]
        second = any(names.all[own[0].name].kind is kind for _, own in found)
        if not second or rank(best)[1] or (len(rivals) == 1 and (places == best.places or len(places) > 1)):
            found.append((places, rivals))
        free -= places
    return sorted(found, key=lambda own: min(own[0]))


def numbered(rest: Sequence[Token], names: Names) -> Iterator[Parts]:
    """What a number that is left over may pick: a condition like `h24`, a session by its setting, or a seed."""
    numbers = _numbers(" ".join(token.text.replace(",", "") for token in rest))
    numbers += [str(ROMAN.index(token.text) + 1) for token in rest if token.text in ROMAN]
    for number in numbers if len(numbers) == 1 else ():
        for place, name in enumerate(names.all):
            if {float(number), float(number) / 100} & {own for own in name.values if isinstance(own, int | float)} or (
                name.kind <= Kind.CONDITION and number in _numbers(name.name)
            ):
                yield parts_of(place, names)
        seeds = seeds_in(names.body) if len(rest) < 3 else []
        nth = [seed for place, seed in enumerate(seeds, 1) if str(place) == number != seed]
        yield from ({"seed": Part("seed", (own,))} for own in [number] * (number in seeds) + nth)


def seeds_in(body: Body) -> list[str]:
    return [str(seed) for seed in next(iter(body.files[body.main or 0].samples.values())).seeds]
