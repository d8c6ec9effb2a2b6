"""A language model's reading is untrusted. These are the grounds on which it is only a proposal."""

from engine.claims.deciding.weighing import LIKELY, Spot, Weighed
from engine.claims.findings import Verdict
from engine.claims.judging.rulings import cells_of
from engine.claims.notation import readings as r
from engine.claims.reading.interpretation import Interpretation, gives, numbers_in
from engine.claims.reading.names import Kind
from engine.claims.wording.explaining import Explainer
from engine.claims.wording.reasons import given_figure

PLAIN, CERTAIN = 0.9, 0.99
"""The chances at which the words are taken to say something plainly."""


def vetted(
    found: Interpretation, own: Interpretation, weighed: Weighed | None, explainer: Explainer
) -> Interpretation | None:
    """What takes the place of the model's reading, if it cannot stand. `own` is the built-in reader's."""
    judge = explainer.judge
    theirs, ours = judge.verdict(found.reading), judge.verdict(own.reading)
    if (ours.flagged and not theirs.flagged) or (ours is Verdict.SUPPORTED and theirs is not ours):
        said = (explainer.english.reading(reading) for reading in (found.reading, own.reading))
        doubt = "The readers disagree. The model: {} The built-in reader: {}".format(*said)
        return Interpretation(doubt=doubt, proposals=(found.reading, own.reading, *own.proposals))
    if weighed and ours is not theirs and (objection := _objection(found.reading, theirs, weighed)):
        proposals = (*own.proposals[:2], found.reading)
        return Interpretation(doubt=f"The model's reading is only a proposal. {objection}", proposals=proposals)
    return None


def _objection(reading: r.Reading, verdict: Verdict, weighed: Weighed) -> str | None:
    """Why the words plainly do not allow the reading."""
    guess = weighed.guess
    if verdict is Verdict.PROSE:
        claims = guess.asserts > PLAIN and (weighed.taken or guess.beyond.chance > LIKELY)
        return "The sentence seems to make a claim." if claims else None
    if verdict is Verdict.UNCHECKED:
        return None
    figures = [number for claim in reading if given_figure(claim) for number in numbers_in(claim) if number.telling]
    if invented := [n for n in figures if n.step < 1 and not any(gives(token, n) for token in guess.named.tokens)]:
        return f"The sentence does not say {invented[0].digits}."
    if name := _name_left_out(reading, weighed):
        return f"The sentence names {name}, and the reading does not."
    if verdict.flagged:
        return "The sentence seems to make no claim." if guess.asserts < 1 - CERTAIN else None
    digits = [token for token in guess.named.tokens if token.in_digits]
    shares_a_number = any(gives(token, n) for token in digits for claim in reading for n in numbers_in(claim))
    if not shares_a_number and (guess.beyond.chance + guess.outside.chance > LIKELY or not _is_akin(reading, weighed)):
        return "The sentence seems to say something else."
    if any(spot.chance * spot.fails > PLAIN and not _answers(reading, spot, weighed) for spot in weighed.taken):
        return "The words seem to say otherwise."
    return None


def _is_akin(reading: r.Reading, weighed: Weighed) -> bool:
    """Whether it has a claim of a kind that the built-in reader found possible."""
    possible = {_kind(own.claim) for spot in weighed.spots for own in spot.candidates}
    return not possible.isdisjoint(map(_kind, reading))


def _kind(claim: r.Claim) -> tuple[type, bool]:
    return type(claim), len(set(r.selections_in(claim))) > 1


def _name_left_out(reading: r.Reading, weighed: Weighed) -> str | None:
    """A method or condition that the sentence names, and that the built-in reader takes it to be about."""
    cells = cells_of(weighed.judge.rulings(reading))
    covered: dict[Kind, set[str | None]] = {
        Kind.METHOD: {cell.method for cell in cells},
        Kind.CONDITION: {cell.condition for cell in cells} - {None},
    }
    for kind, held in covered.items():
        said = [name for spot in weighed.taken for name in _named(spot, kind, weighed)]
        if said and held and held.isdisjoint(said):
            return said[0]
    return None


def _named(spot: Spot, kind: Kind, weighed: Weighed) -> list[str]:
    places = (own.name for own in weighed.guess.named.leading() if own.sole and own.name in spot.top.filling.names)
    return [name.name for place in places if (name := weighed.guesser.names.all[place]).kind is kind]


def _answers(reading: r.Reading, spot: Spot, weighed: Weighed) -> bool:
    """Whether the reading has its own account of a claim that fails as the built-in reader takes it.

    It may know better what the context or a figure refers to. It may not change a method that is named, or turn a
    comparison round.
    """
    numbers, methods = {abs(n.value) for n in numbers_in(spot.top.claim)}, set(_named(spot, Kind.METHOD, weighed))
    failing = set(cells_of([weighed.judge.rule(spot.top.claim)]))
    for claim in reading:
        cells = set(cells_of([weighed.judge.rule(claim)]))
        if any(own.claim == claim for own in spot.candidates):
            return True
        if numbers & {abs(n.value) for n in numbers_in(claim)} and methods <= {cell.method for cell in cells}:
            return True
        if not numbers and _kind(claim) == _kind(spot.top.claim) and cells and cells.isdisjoint(failing):
            return methods <= {cell.method for cell in cells}
    return False
