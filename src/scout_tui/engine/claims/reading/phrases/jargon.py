"""Set phrases of statistics: "with 95% confidence", "three tests", "different from zero"."""

from dataclasses import replace

from scout_tui.engine.claims.reading.phrases.grammar import Grammar, Replacement, Site
from scout_tui.engine.claims.reading.words.tokens import Token, built, has

JARGON = Grammar()


@JARGON.rule("COMMA with NUM PERCENT CI COMMA")
def _with_confidence(site: Site, comma: Token, with_: Token, level: Token, *rest: Token) -> Replacement:
    return [] if level.value.value == 95 and site.before.is_("AUX") else None


@JARGON.rule("NUM PERCENT STAT")
def _level_of_a_margin(site: Site, level: Token, percent: Token, statistic: Token) -> Replacement:
    return statistic if level.value.value == 95 and statistic.value in ("margin", "width", "low", "high") else None


@JARGON.rule("PVALUE OPEN WORD")
def _a_probability(site: Site, p: Token, opening: Token, event: Token) -> Replacement:
    """P(B) is no p-value."""
    return [replace(p, kind="WORD"), opening, event] if p.end == opening.start else None


@JARGON.rule("TEST METRIC")
def _the_test_returned(site: Site, test: Token, verb: Token) -> Replacement:
    return [test, built("VERB", None, verb)] if verb.written in ("returned", "returns") else None


@JARGON.rule("AUX spread between|from")
def _spread_between(site: Site, verb: Token, spread: Token, between: Token) -> Replacement:
    return [replace(spread, word="range"), between]


@JARGON.rule("zero DIFF")
def _zero_difference(site: Site, zero: Token, word: Token) -> Replacement:
    return [replace(zero, kind="NO", word="no"), word]


@JARGON.rule("NUM TEST? TESTS")
def _three_tests(site: Site, count: Token, test: Token | None, noun: Token) -> Replacement:
    return built("TALLY", ("tests", int(count.value.value)), count, noun)


@JARGON.rule("two|both? CI")
def _two_intervals(site: Site, two: Token | None, noun: Token) -> Replacement:
    return noun if two and has(site.right, "overlap") else None


@JARGON.rule("DIFF|UNDETECTED from NUM")
def _from_zero(site: Site, word: Token, from_: Token, zero: Token) -> Replacement:
    return word if zero.value.value == 0 and word.value != "effect" and not site.after.is_("to") else None
