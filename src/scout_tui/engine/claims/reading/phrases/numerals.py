"""Phrases that make one number: "twenty-five percent", "about a third", "1.9 times"."""

from dataclasses import replace

from scout_tui.engine.claims.claims import Number
from scout_tui.engine.claims.reading.phrases.grammar import Grammar, Replacement, Site
from scout_tui.engine.claims.reading.words.tokens import Token, built, has

NUMERALS = Grammar()


def changed(token: Token, *more: Token | None, **changes: object) -> Token:
    return built("NUM", replace(token.value, **changes), token, *more)


NUMERALS.keep("ONLY NUM|APPROX|LIMIT", 1)


@NUMERALS.rule("NUM NUM")
def _twenty_five(site: Site, tens: Token, units: Token) -> Replacement:
    if tens.word.endswith("ty") and units.word.isalpha() and units.value.value < 10:
        return changed(tens, units, value=tens.value.value + units.value.value)
    return None


@NUMERALS.rule("NUM? SCALE|m")
def _scaled(site: Site, number: Token | None, scale: Token) -> Replacement:
    if scale.word == "m" and scale.written != "M":
        return None
    size = scale.value if scale.kind == "SCALE" else 10**6
    if number is None:
        return built("NUM", Number(size), scale)
    step = 1 if number.word.isalpha() else number.value.step * size
    return changed(number, scale, value=number.value.value * size, step=step)


@NUMERALS.rule("NUM? PART")
def _fraction(site: Site, count: Token | None, part: Token) -> Replacement:
    if part.word == "third" and part.definite:
        return [count, built("ORDINAL", 2, part)]
    if count and not count.word.isalpha():
        return None
    share = (count.value.value if count else 1) / part.value
    return built("NUM", Number(share, 0.01, "times" if site.after.is_("as") else "share"), count, part)


NUMERALS.keep("NUM METRIC POINTS", 0, 2, 1)


@NUMERALS.rule("NUM METRIC PIVOT NUM")
def _metric_between_two_figures(site: Site, first: Token, metric: Token, pivot: Token, second: Token) -> Replacement:
    """ "0.79 success against 0.67"."""
    ends = site.after.is_("NOTHING", "COMMA", "CLOSE", "STOP")
    return [metric, first, pivot, second] if ends and not first.value.whole else None


@NUMERALS.rule("NUM PERCENT|POINTS")
def _unit(site: Site, number: Token, unit: Token) -> Replacement:
    if unit.word == "point" and abs(number.value.value) < 1 and number.value.step < 0.1:
        return changed(number, unit)  # "0.23 points" is 0.23
    return changed(number, unit, unit="%" if unit.kind == "PERCENT" else "points")


@NUMERALS.rule("CMP|LIMIT|than NUM in NUM")
def _below_one_in_five(site: Site, bound: Token, count: Token, in_: Token, total: Token) -> Replacement:
    spelled = count.word.isalpha() and total.word.isalpha() and count.value.value < total.value.value
    if not spelled or site.after.is_("SEED", "METHOD"):
        return None
    return [bound, built("NUM", Number(count.value.value / total.value.value, 0.01, "share"), count, total)]


@NUMERALS.rule("NUM|once TIMES|time? out? of|in NUM")
def _times_in(site: Site, count: Token, times: Token | None, out: Token | None, of: Token, total: Token) -> Replacement:
    """ "Nine times out of ten", "once in 1,000"."""
    if count.word == "once" and has(site.left, "NEG"):
        return None  # "did not fail once in 600"
    return [count if count.kind == "NUM" else built("NUM", Number(1), count), of, total]


@NUMERALS.rule("NUM for NUM")
def _so_many_for(site: Site, count: Token, for_: Token, total: Token) -> Replacement:
    """ "Went 32 for 32"."""
    return (
        [count, replace(for_, word="of"), total]
        if count.value.whole and total.value.whole and site.before.is_("go")
        else None
    )


@NUMERALS.rule("NUM TIMES")
def _times(site: Site, number: Token, times: Token) -> Replacement:
    if any(token.is_("as", "CMP", "of", "PIVOT", "METHOD", "by") for token in (*site.right[:2], site.before)):
        return changed(number, times, unit="times")
    return [number, built("EPISODE", None, times)]


@NUMERALS.rule("RATIO of APPROX? NUM")
def _factor(site: Site, factor: Token, of: Token, approx: Token | None, number: Token) -> Replacement:
    return [approx, changed(number, factor, unit="times")] if factor.word == "factor" else None


@NUMERALS.rule("APPROX NUM", repeats=True)
def _about(site: Site, approx: Token, number: Token) -> Replacement:
    sign = built("AUX", None, approx) if approx.word == "≈" else None
    return [sign, changed(number, approx, approx=True, side=approx.value)]


@NUMERALS.rule("NUM of? time")
def _of_the_time(site: Site, number: Token, of: Token | None, time: Token) -> Replacement:
    return number if time.definite else None


@NUMERALS.rule("NUM or so")
def _or_so(site: Site, number: Token, or_: Token, so: Token) -> Replacement:
    return changed(number, so, approx=True)


@NUMERALS.rule("one")
def _the_one(site: Site, one: Token) -> Replacement:
    """The pronoun: "the one with", "the better one"."""
    if site.after.is_("SEED", "FAIL", "of", "METRIC", "EPISODE", "SETTING", "ROUND", "in") and not site.before.is_(
        "METHOD", "SETTING"
    ):
        return None
    return (
        []
        if one.definite
        or site.before.is_(
            "NUM", "CMP", "SUPER", "SIZED", "which", "OTHER", "METHOD", "SETTING", "COND", "DEFAULT", "ORDINAL"
        )
        else None
    )


def share_unit(first: Number, second: Number) -> tuple[Number, Number]:
    """In "19.6-29.6%" the sign belongs to both."""
    return replace(first, unit=first.unit or second.unit), replace(second, unit=second.unit or first.unit)
