"""Everyday nouns that stand for something in the evidence: "the Depot layout", "all three tracks", "easy ones"."""

from dataclasses import replace
from itertools import pairwise

from scout_tui.engine.claims.reading.phrases.grammar import Grammar, Replacement, Site
from scout_tui.engine.claims.reading.words.qualifiers import KINDS_OF_CONDITION, QUALIFIERS
from scout_tui.engine.claims.reading.words.tokens import Token, built, has

NOUNS = Grammar()


@NOUNS.rule("ALL NUM? WORD")
def _every_kind_of_condition(site: Site, every: Token, count: Token | None, noun: Token) -> Replacement:
    """ "On all three tracks"."""
    singular = {"corpora": "corpus", "cities": "city"}.get(noun.word, noun.word.removesuffix("s"))
    imported = site.body.conditions and not any(condition.words for condition in site.body.conditions.values())
    if not (imported and singular in KINDS_OF_CONDITION and site.before.is_("on", "in", "across")):
        return None
    return [every, count, replace(noun, kind="CONDITIONS")]


@NOUNS.rule("in|at|under|with|on same SESSION|CONDITIONS|SEED")
def _in_the_same_setting(site: Site, link: Token, same: Token, noun: Token) -> Replacement:
    return (
        built("THERE", None, link, noun)
        if not noun.written.endswith("s")
        and noun.word != "seed"
        and (has(site.left, "CMP") or not has(site.left, "METHOD", "METHODS"))
        else None
    )


@NOUNS.rule("COND? ONES")
def _easy_ones(site: Site, where: Token | None, ones: Token) -> Replacement:
    """After "near demos", "easy ones" are demos too; any other "ones" adds nothing."""
    nouns = [noun for name, noun in pairwise(site.left) if name.kind == "COND" and noun.is_("SETTING", "EPISODE")]
    settings = [noun for noun in nouns if noun.kind == "SETTING" and not noun.alt]
    counted = site.before.is_("NUM") and site.before.value.whole and has(site.left[-2:], "with")
    sure = counted or len(settings) == len(nouns) or not has(site.left[-4:], "METRIC", "NUM", "CMP")
    return [where, replace(settings[-1], start=ones.start, end=ones.end) if where and settings and sure else None]


@NOUNS.rule("ANY METHOD|WORD? problem|task|domain|environment")
def _any_problem(site: Site, any_: Token, kind: Token | None, noun: Token) -> Replacement:
    return built("ELSEWHERE", None, any_, noun)


@NOUNS.rule("COND WORD")
def _kind_of_condition(site: Site, name: Token, noun: Token) -> Replacement:
    imported = not site.body.conditions[name.value[0]].words and site.before.is_("PREP", "METRIC")
    plain_noun = noun.written.islower() and noun.word not in QUALIFIERS and not noun.word.endswith(("ed", "ing", "ly"))
    return (
        name
        if noun.word in KINDS_OF_CONDITION
        or (imported and plain_noun and not site.after.is_("of", "NUM", "AUX", "METRIC"))
        or (imported and plain_noun and site.after.is_("AUX") and has(site.left, "METRIC"))
        else None
    )


@NOUNS.rule("of|among|all NUM WORD")
def _the_three_rankers(site: Site, of: Token, count: Token, noun: Token) -> Replacement:
    field = count.value.value == len(site.body.methods) != len(site.body.conditions) or (
        of.word != "all" and count.definite and count.value.value == len(site.body.methods) and has(site.left, "SUPER")
    )
    return [of, count, replace(noun, kind="METHODS")] if field and noun.word.endswith(("ers", "ors")) else None


@NOUNS.rule("ALL NUM WORD CONDITIONS")
def _all_those_conditions(site: Site, every: Token, count: Token, adjective: Token, noun: Token) -> Replacement:
    """ "All three acoustic conditions", where there are three."""
    plain = adjective.written.islower() and adjective.word not in QUALIFIERS and not adjective.word.endswith("ed")
    return [every, count, noun] if plain and count.value.value == len(site.body.conditions) else None
