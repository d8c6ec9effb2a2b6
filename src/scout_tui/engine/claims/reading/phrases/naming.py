"""Phrases that name methods, metrics and conditions: "the pillar policy", "both learners", "all three regions"."""

from dataclasses import replace

from scout_tui.engine.claims.reading.phrases.grammar import Grammar, Replacement, Site
from scout_tui.engine.claims.reading.picks import each_file
from scout_tui.engine.claims.reading.words.tokens import Token, built, has

NAMES = Grammar()


NAMES.keep("METHOD METHODS|BASELINE METHODS?", 0)
NAMES.keep("BASELINE METHOD", 1)
NAMES.keep("CONDITIONS CONDITIONS", 1)
NAMES.keep("EPISODE EPISODE|CONDITIONS", 1)
NAMES.keep("CONTAIN METHOD COMMA METHOD", 1, 2, 3)


@NAMES.rule("WHATEVER CONDITIONS|METHODS|SETTING")
def _whatever(site: Site, word: Token, noun: Token) -> Replacement:
    return [built("PREP", None, word), replace(word, kind="ALL", word="each"), noun]


NAMES.keep("each SETTING AUX on|VERB", 0, 1)


@NAMES.rule("WHATEVER of?")
def _whichever_of(site: Site, word: Token, of: Token | None) -> Replacement:
    if of is None:
        return built("PREP", None, word) if has(site.right[:4], "or") else None
    return [replace(word, kind="ALL", word="each"), of]


NAMES.keep("METHODS METHOD", 1)
NAMES.keep("COND CONDITIONS", 0)
NAMES.keep("CONDITIONS COND", 1)
NAMES.keep("METRIC score|distance|index|coefficient|SESSION", 0)


@NAMES.rule("METRIC POOLED")
def _in_total(site: Site, metric: Token, total: Token) -> Replacement:
    return None if site.after.is_("over", "across") else metric


@NAMES.rule("METHOD|COND|METRIC METHOD|COND|METRIC", repeats=True)
def _said_twice(site: Site, first: Token, second: Token) -> Replacement:
    same = (first.kind, first.value) == (second.kind, second.value)
    return built(first.kind, first.value, first, second) if same else None


@NAMES.rule("ALL|NO|ANY? of? NUM? METHODS|CONDITIONS")
def _all_of_them(site: Site, each: Token | None, of: Token | None, count: Token | None, noun: Token) -> Replacement:
    """ "Both methods", "neither policy", "the two learners", "all three regions"."""
    body, plural = site.body, noun.written.lower().endswith("s") and not noun.written.endswith(("features", "us", "ss"))
    if (count and not count.value.whole) or not (each or (count and plural) or (plural and noun.definite)):
        return None
    if of and not each and site.before.is_("NUM"):
        return None
    if noun.kind == "METHODS":
        group = built("METHOD", tuple(body.methods), each, count, noun)
    elif body.conditions and not (
        noun.word == "condition" and each and each.word == "both" and len(body.conditions) != 2
    ):
        group = built("COND", tuple(body.conditions), each, count, noun)
    else:
        group = built("PICK", each_file(body), each, count, noun)
    said = count.value.value if count else 2 if each and each.is_("both", "neither", "either") else None
    made = [
        None if each else of,
        replace(group, role="pair"),
        built("NEG", None, each) if each and each.kind == "NO" else None,
    ]
    if said is None or (said != len(group.value) and not count):
        return made if said is None else [built("GROUP", (group.kind, said), group), made[-1]]
    what = {"METHOD": "methods", "COND": "conditions", "PICK": "sessions"}[group.kind]
    if said != len(group.value) and count and count.definite:
        return [made[0], built("GROUP", (group.kind, said), group)]
    return [*made, built("TALLY", (what, int(said)), group) if count else None]


@NAMES.rule("OTHER NUM? METHODS|CONDITIONS")
def _the_others(site: Site, other: Token, count: Token | None, noun: Token) -> Replacement:
    named = site.body.methods if noun.kind == "METHODS" else site.body.conditions
    if count and count.value.value != len(named) - 1:
        return None
    return built("OTHERS", "METHOD" if noun.kind == "METHODS" else "COND", other, noun)


NAMES.keep("ALL|ANY of? OTHERS", 2)


@NAMES.rule("between|of|among NUM")
def _between_the_two(site: Site, between: Token, count: Token) -> Replacement:
    if (
        not (count.definite and count.word.isalpha())
        or site.before.is_("NUM", "NO", "ALL")
        or has(site.right[:2], "SESSION", "SEED", "SETTING", "EPISODE")
    ):
        return None
    if between.word != "between" and has(site.left, "CMP", "SUPER"):
        return []  # "the higher of the two"
    return [between, built("GROUP", ("METHOD", int(count.value.value)), count)]


@NAMES.rule("two AUX|VERB|SAME|DIFF|CMP")
def _the_two(site: Site, two: Token, verb: Token) -> Replacement:
    return [built("GROUP", ("METHOD", 2), two), verb] if two.definite and not site.before.is_("OTHER") else None


@NAMES.rule("of|among|amongst METHOD|COND|GROUP TALLY?")
def _best_of_them(site: Site, of: Token, group: Token, tally: Token | None) -> Replacement:
    """ "The better of the two methods" and "of the three, X is best" only name the field."""
    rest = [*site.left, *site.right]
    kind = "METHOD" if group.kind == "GROUP" else group.kind
    named = any(token.kind == kind and len(token.value) == 1 for token in rest)
    return (
        [tally]
        if (group.role == "pair" or group.kind == "GROUP") and named and has(rest, "CMP", "SUPER", "ONLY")
        else None
    )
