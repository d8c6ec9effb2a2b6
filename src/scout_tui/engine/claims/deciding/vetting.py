"""A language model's reading is untrusted. These are the grounds on which it is only a proposal."""

from scout_tui.engine.claims.deciding.weighing import Spot, Weighed
from scout_tui.engine.claims.findings import Verdict
from scout_tui.engine.claims.judging.judge import Judge
from scout_tui.engine.claims.notation import readings as r
from scout_tui.engine.claims.reading.interpretation import Interpretation, gives, numbers_in
from scout_tui.engine.claims.reading.names import Kind
from scout_tui.engine.claims.scopes import Untied
from scout_tui.engine.claims.wording.explaining import Explainer

PLAIN = 0.9
"""The chance at which the words are taken to say something plainly."""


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
    if weighed and ours is not theirs and (doubt := _objection(found.reading, theirs, weighed) or ""):
        proposals = (*own.proposals[:2], found.reading)
        return Interpretation(doubt=f"The model's reading is only a proposal. {doubt}", proposals=proposals)
    return None


def _objection(reading: r.Reading, verdict: Verdict, weighed: Weighed) -> str | None:
    """Why the words plainly do not allow the reading."""
    guess = weighed.guess
    failing = [spot for spot in weighed.taken if spot.chance * spot.fails > PLAIN]
    if verdict is Verdict.PROSE:
        return "The sentence seems to make a claim." if guess.asserts > PLAIN and failing else None
    if verdict is Verdict.UNCHECKED:
        return None
    if guess.asserts < 1 - PLAIN:
        return "The sentence seems to make no claim."
    if name := _name_left_out(reading, weighed):
        return f"The sentence names {name}, and the reading does not."
    if verdict.flagged:
        return None
    if max(guess.beyond.chance, guess.outside.chance) > PLAIN and not _shares_a_figure(reading, weighed):
        return "The sentence seems to say more than the reading."
    if any(_at_odds(spot, reading, weighed.judge) for spot in failing):
        return "The words seem to say otherwise."
    return None


def _shares_a_figure(reading: r.Reading, weighed: Weighed) -> bool:
    numbers = [number for claim in reading for number in numbers_in(claim)]
    return any(gives(token, number) for token in weighed.guess.named.tokens if token.in_digits for number in numbers)


def _cells(claims: r.Reading, judge: Judge) -> set[tuple[str, str | None]]:
    found = set()
    for node in (node for claim in claims for node in r.walk(claim) if isinstance(node, r.Selection)):
        try:
            found |= {(cell.method, cell.condition) for cell in judge.scope(node).cells}
        except Untied:
            continue
    return found


def _name_left_out(reading: r.Reading, weighed: Weighed) -> str | None:
    """A method or condition that the sentence names in full, and that the built-in reader takes it to be about."""
    names, about = weighed.guesser.names, _cells(reading, weighed.judge)
    used = frozenset[int]().union(*(spot.top.filling.names for spot in weighed.taken))
    for kind, axis in ((Kind.METHOD, 0), (Kind.CONDITION, 1)):
        said = [
            names.all[mention.name].name
            for mention in weighed.guess.named.leading()
            if mention.sole and not mention.loose and mention.name in used and names.all[mention.name].kind is kind
        ]
        covered = {cell[axis] for cell in about}
        if (
            said
            and covered != {None}
            and covered.isdisjoint(said)
            and not any(isinstance(c, r.Beyond) for c in reading)
        ):
            return said[0]
    return None


def _at_odds(spot: Spot, reading: r.Reading, judge: Judge) -> bool:
    """A claim that fails as the words seem to make it. The model may still know better what its names refer to."""
    allowed = {own.claim for own in spot.candidates if own.verdict is Verdict.SUPPORTED}
    same_things = _cells((spot.top.claim,), judge) <= _cells(reading, judge) or not _cells(reading, judge)
    return allowed.isdisjoint(reading) and (same_things or spot.holds == 0)
