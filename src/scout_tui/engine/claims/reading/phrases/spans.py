"""Phrases that make an interval or a pair of figures: "95% CI", "0.66-0.93", "8.8 vs 8.0", "± 0.02"."""

from dataclasses import replace

from scout_tui.engine.claims.claims import Number, Range, Seeds
from scout_tui.engine.claims.reading.phrases.grammar import Grammar, Replacement, Site
from scout_tui.engine.claims.reading.phrases.numerals import share_unit
from scout_tui.engine.claims.reading.words.tokens import Token, built, has

LEVELS, SPANS = Grammar(), Grammar()


@LEVELS.rule("NUM TEST? POOLED? CI CI?")
def _level(
    site: Site, level: Token, test: Token | None, pooled: Token | None, marker: Token, again: Token | None
) -> Replacement:
    if level.value.value == 95 and marker.value != "range":
        return [pooled, built("CI", marker.value, level, marker, again)]
    if level.value.unit == "%" and level.value.value in (50, 68, 80, 90, 99) and marker.value == "t":
        return built("WORD", None, level, marker)
    return None


@LEVELS.rule("CI OPEN|at? NUM CLOSE|CI|level?")
def _level_after(site: Site, marker: Token, opening: Token | None, level: Token, closing: Token | None) -> Replacement:
    is_level = level.value.value == 95 and level.value.unit == "%" and (closing or not site.after.is_("to", "DASH"))
    return built("CI", marker.value, marker, level) if is_level else None


@LEVELS.rule("CI CI")
def _wilson_interval(site: Site, first: Token, second: Token) -> Replacement:
    kinds = {first.value, second.value}
    return built("CI", "wilson" if "wilson" in kinds else "t" if "t" in kinds else "range", first, second)


@LEVELS.rule("at NUM level|DETECT")
def _significance_level(site: Site, at_: Token, level: Token, noun: Token) -> Replacement:
    return [] if level.value.value in (5, 0.05, 95) else None


@SPANS.rule("OPEN NUM COMMA|STOP NUM CLOSE")
def _bracketed(site: Site, opening: Token, low: Token, comma: Token, high: Token, closing: Token) -> Replacement:
    return built("SPAN", share_unit(low.value, high.value), opening, closing, form="bracketed")


@SPANS.rule("CI COLON|AUX|of? NUM COMMA NUM")
def _listed_ends(site: Site, marker: Token, link: Token | None, low: Token, comma: Token, high: Token) -> Replacement:
    return [marker, built("SPAN", share_unit(low.value, high.value), low, high)]


@SPANS.rule("from NUM OPEN|on|for|in SEEDS CLOSE? up? to NUM OPEN|on|for|in SEEDS CLOSE?")
def _from_seed_to_seed(site: Site, from_: Token, low: Token, *rest: Token | None) -> Replacement:
    """ "From 0.04 (seed 11) to 0.61 (seed 12)" gives the lowest seed and the highest."""
    _, first, _, _, to, high, _, second, _ = rest
    assert first and to and high and second
    kinds = ("lowest", "highest") if low.value.value <= high.value.value else ("highest", "lowest")
    ends = [
        built("SEEDS", replace(seeds.value, kind=kind), seeds) if seeds.value.kind == "named" else seeds
        for seeds, kind in zip((first, second), kinds, strict=True)
    ]
    return [ends[0], low, built("AND", None, to), ends[1], high]


@SPANS.rule("CI PREP|COMMA? SEED? SEEDS NUM")
def _ranged_between_seeds(
    site: Site, marker: Token, link: Token | None, noun: Token | None, seeds: Token, number: Token
) -> Replacement:
    return [seeds, number] if marker.value == "range" else None


@SPANS.rule("from|between? NUM up|down|CMP? to|DASH|->|→|and|through|until|till NUM")
def _span(site: Site, opener: Token | None, low: Token, way: Token | None, link: Token, high: Token) -> Replacement:
    between = opener is not None and opener.word == "between"
    if (link.word == "and" and not between) or (way and not way.is_("up", "down")):
        return None
    form = (
        "between" if between else "from" if opener or link.is_("->", "→") else "dash" if link.kind == "DASH" else "to"
    )
    return [
        way if not has(site.left, "CMP", "CI") else None,
        built("SPAN", share_unit(low.value, high.value), opener, low, high, form=form),
    ]


@SPANS.rule("span|cover|run METRIC? SPAN")
def _spanned(site: Site, verb: Token, metric: Token | None, span: Token) -> Replacement:
    return [built("VERB", None, verb) if has(site.left, "CI") else built("CI", "range", verb), metric, span]


@SPANS.rule("SUPER METRIC of|in|among SEEDS")
def _highest_of_any_run(site: Site, word: Token, metric: Token, of: Token, seeds: Token) -> Replacement:
    anyone = seeds.value.kind == "every" or seeds.value.count == Range(low=Number(1))
    return [metric, built("SEEDS", Seeds(word.value), word, seeds)] if anyone else None


@SPANS.rule("NUM PIVOT NUM")
def _versus(site: Site, first: Token, pivot: Token, second: Token) -> Replacement:
    if pivot.word == "than" or (
        site.after.is_("for", "on", "with", "at", "in", "PREP", "TOTAL", "OPEN")
        and not site.after.is_("OPEN")
        and has(site.right[:2], "METHOD", "PICK", "COND")
    ):
        return None
    return built("SPAN", share_unit(first.value, second.value), first, second, form="versus")


@SPANS.rule("NUM OPEN? PLUSMINUS NUM CLOSE?")
def _plus_or_minus(
    site: Site, number: Token, opening: Token | None, sign: Token, margin: Token, closing: Token | None
) -> Replacement:
    value, spread = share_unit(number.value, margin.value)
    made = [built("NUM", value, number), built("SPREAD", spread, sign, margin)]
    return [*made, opening if not closing else None, closing if not opening else None]


SPANS.keep("MEAN PLUSMINUS one? STAT|CI", 3)
