"""The likeliest whole readings of a sentence. A figure that matches makes a reading likelier, but never a new one."""

from collections.abc import Iterator

from engine.claims.deciding.weighing import LIKELY, Candidate, Spot, Weighed
from engine.claims.findings import Verdict
from engine.claims.judging.judge import Judge
from engine.claims.notation import readings as r
from engine.claims.reading.names import Kind
from engine.claims.scopes import Untied
from engine.errors import InputError

FAINTEST = 0.01
MOST = 8


def proposals(weighed: Weighed) -> list[r.Reading]:
    guess = weighed.guess
    beyond, outside = guess.beyond.chance, guess.outside.chance
    scored: list[tuple[float, r.Reading]] = [(1 - guess.asserts, r.PROSE)]
    for chance, reading in _readings(weighed):
        chance *= guess.asserts
        scored += [(chance * (1 - beyond) * (1 - outside), reading)] if reading else []
        scored += [
            (chance * beyond, (*reading, r.Beyond(""))),
            (chance * outside * (1 - beyond), (*reading, r.Outside(""))),
        ]
    ranked = sorted(scored, key=lambda entry: -entry[0])
    best: dict[object, r.Reading] = {}  # one reading that overreaches is enough, and one that goes outside the evidence
    for _, reading in ranked:
        best.setdefault(reading[-1] if isinstance(reading[-1], r.Beyond | r.Outside) else frozenset(reading), reading)
    return list(best.values())[:MOST]


def _readings(weighed: Weighed) -> Iterator[tuple[float, r.Reading]]:
    """The best choice at every spot, and then each change of one choice."""
    choices = [sorted(_choices(spot, weighed), key=lambda choice: -choice[0]) for spot in weighed.spots]
    best = [own[0][1] for own in choices]
    odds: list[tuple[float, list[Candidate | None]]] = [(1.0, best)]
    for place, own in enumerate(choices):
        odds += [(chance / own[0][0], [*best[:place], other, *best[place + 1 :]]) for chance, other in own[1:4]]
    total = sum(chance for chance, _ in odds)
    for chance, chosen in odds:
        yield chance / total, tuple(dict.fromkeys(candidate.claim for candidate in chosen if candidate))


def _choices(spot: Spot, weighed: Weighed) -> Iterator[tuple[float, Candidate | None]]:
    names = weighed.guesser.names
    said = {
        mention.name
        for mention in weighed.guess.named.leading()
        if mention.sole and names.all[mention.name].kind in (Kind.METHOD, Kind.CONDITION)
    }
    kept = {names.all[place].kind for place in spot.top.filling.names & said}
    yield 1 - spot.chance + 1e-9, None
    for own in spot.candidates:
        if own.verdict is Verdict.UNCHECKED and not _picks_results(own.claim, weighed.judge):
            continue
        # Against the words: the likeliest reading takes a name from the sentence, and this one takes none of its kind.
        if own is spot.top or (
            own.chance >= FAINTEST and kept <= {names.all[p].kind for p in own.filling.names & said}
        ):
            yield spot.chance * own.chance * (own.credit if spot.chance > LIKELY / 5 else 1), own


def _picks_results(claim: r.Claim, judge: Judge) -> bool:
    """One that names what there is not, like the IQM of one task, is no use to the writer."""
    try:
        return all(judge.scope(own).cells for own in r.selections_in(claim))
    except (Untied, InputError):
        return False
