"""Phrases that name a round: "round 8 of 16", "halfway"."""

from scout_tui.engine.claims.reading.phrases.grammar import Grammar, Replacement, Site
from scout_tui.engine.claims.reading.phrases.picking import pick_of
from scout_tui.engine.claims.reading.picks import Pick
from scout_tui.engine.claims.reading.words.tokens import Token, built

ROUNDS = Grammar()


@ROUNDS.rule("ROUND NUM of|/? NUM?")
def _round(site: Site, noun: Token, number: Token, of: Token | None, last: Token | None) -> Replacement:
    if not number.value.whole:
        return None
    pick = pick_of(site.body, "round", number)
    if of and last and last.value.whole:
        return built("PICK", (pick & pick_of(site.body, "rounds", last),), noun, last)
    return [built("PICK", (pick,), noun, number), of, last]


@ROUNDS.rule("NUM of? NUM? ROUND")
def _rounds(site: Site, number: Token, of: Token | None, last: Token | None, noun: Token) -> Replacement:
    if bool(of) != bool(last):
        return None
    pick = pick_of(site.body, "round", number)
    if last:
        pick &= pick_of(site.body, "rounds", last)
    return built("PICK", (pick,), number, noun)


@ROUNDS.rule("last? ROUND")
def _last_round(site: Site, last: Token | None, noun: Token) -> Replacement:
    if last:
        files = frozenset(index for index, file in enumerate(site.body.files) if file.round == file.last_round)
        return built("PICK", (Pick(files, named=frozenset({"round"})),), last, noun)
    return [] if noun.definite and not noun.written.endswith("s") else None


@ROUNDS.rule("halfway POINTS|through?")
def _halfway(site: Site, word: Token, point: Token | None) -> Replacement:
    files = frozenset(index for index, file in enumerate(site.body.files) if 2 * (file.round or -1) == file.last_round)
    return built("PICK", (Pick(files, named=frozenset({"round"})),), word, point)


ROUNDS.keep("WITHOUT ANY SETTING", 0, 2)
