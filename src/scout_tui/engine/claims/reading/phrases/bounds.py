"""Phrases that make a bound, a target or a p-value: "at least 0.9", "the 90% bar", "p < 0.01"."""

from scout_tui.engine.claims.claims import Number, Range
from scout_tui.engine.claims.reading.phrases.grammar import Grammar, Replacement, Site
from scout_tui.engine.claims.reading.words.tokens import Token, built, has
from scout_tui.engine.claims.reading.words.vocabulary import Comparative

BOUNDS = Grammar()


def _range(upward: bool, number: Number, strict: bool) -> Range:
    return Range(low=number, strict=strict) if upward else Range(high=number, strict=strict)


@BOUNDS.rule("CMP|LIMIT|over|under|past MEAN? METRIC of NUM")
def _above_a_return_of(
    site: Site, word: Token, mean: Token | None, metric: Token, of: Token, number: Token
) -> Replacement:
    bounds = word.kind != "CMP" or (word.value.form in ("place", "verb") and word.value.sense in ("higher", "lower"))
    return [metric, word, number] if bounds else None


@BOUNDS.rule("CMP|over|under|past|beyond than? NUM")
def _beyond_a_number(site: Site, word: Token, than: Token | None, number: Token) -> Replacement:
    if word.kind == "CMP":
        sense, form = word.value
        if not (
            than
            or (word.word.endswith("_to") and form == "adjective")
            or (form in ("place", "verb") and (sense in ("higher", "lower") or word.is_("surpass", "beat", "clear_of")))
        ):
            return None
    else:
        sense = "lower" if word.word == "under" else "higher"
    role = "quality" if sense in ("better", "worse") and not word.word.endswith("_to") else ""
    made = built("BOUND", _range(sense in ("higher", "better"), number.value, True), word, number, role=role)
    return [built("VERB", None, word) if word.kind == "CMP" and word.value.form == "verb" else None, made]


@BOUNDS.rule("LIMIT|WITHIN by|of? NUM")
def _at_least(site: Site, limit: Token, by: Token | None, number: Token) -> Replacement:
    if limit.kind == "WITHIN":
        return [
            built("DIFF", "gap", limit),
            built("BOUND", Range(high=number.value), limit, number),
            built("PIVOT", None, limit),
        ]
    return [
        by if by and by.word == "by" else None,
        built("BOUND", _range(limit.value == ">=", number.value, False), limit, number),
    ]


@BOUNDS.rule("NUM METRIC? or CMP|+")
def _or_more(site: Site, number: Token, metric: Token | None, or_: Token, more: Token) -> Replacement:
    if more.kind != "CMP" or more.value.form not in ("adjective", "place"):
        return None
    role = "quality" if more.value.sense in ("better", "worse") else ""
    return [
        built("BOUND", _range(more.value.sense in ("higher", "better"), number.value, False), number, more, role=role),
        metric,
    ]


@BOUNDS.rule("CMP to? BOUND")
def _fell_below(site: Site, verb: Token, to: Token | None, bound: Token) -> Replacement:
    """ "Fell below 0.6" says where it ended; "lost at least 20 points" says by how much."""
    number = bound.value.low or bound.value.high
    agrees = (verb.value.sense in ("higher", "better")) == bool(bound.value.low)
    ended = verb.value.form == "change" and agrees and number.unit not in ("points", "times") and bound.value.strict
    return (
        [built("VERB", None, verb), bound]
        if ended and (to or not bound.value.low or verb.is_("rise", "climb", "jump"))
        else None
    )


@BOUNDS.rule("NEG|NO? more|less|over|under|LIMIT|APPROX? than? MULTIPLY")
def _doubled(site: Site, no: Token | None, more: Token | None, than: Token | None, verb: Token) -> Replacement:
    """ "More than doubled" is a rise, by a ratio above 2."""
    factor = Number(verb.value, unit="times", approx=True)
    change = [built("CMP", Comparative("higher" if verb.value > 1 else "lower", "change"), verb)]
    if has(site.left, "METHOD") and has(site.right, "METHOD") and not has(site.right, "PIVOT"):
        change = [built("PIVOT", None, verb)]  # "A doubled B's rate"
    if more is None or more.kind == "APPROX":
        return [no, built("NUM", factor, verb), *change]
    upward = (more.is_("more", "over") or more.value == ">=") == (verb.value > 1)
    return [no, built("BOUND", _range(upward, factor, more.kind != "LIMIT"), more, verb), *change]


@BOUNDS.rule("TEST? PVALUE AUX|of|COLON? NUM|BOUND")
def _p_value(site: Site, test: Token | None, p: Token, link: Token | None, value: Token) -> Replacement:
    return [test, built("P", value.value, p, value)]


@BOUNDS.rule("NUM|BOUND METRIC? COND? EPISODE|CONDITIONS? METRIC? TARGET|mark|goal|line")
def _valued_target(
    site: Site,
    number: Token,
    metric: Token | None,
    where: Token | None,
    noun: Token | None,
    metric_too: Token | None,
    target: Token,
) -> Replacement:
    bar = number.value if number.kind == "NUM" else number.value.low or number.value.high
    if number.kind == "BOUND" and number.value.strict:
        word = built("CMP", Comparative("higher" if number.value.low else "lower", "place"), number)
        return [word, built("TARGET", bar, number, target), metric, where, metric_too]
    return [built("TARGET", bar, number, target), metric, where, metric_too]


@BOUNDS.rule("TARGET|goal of|OPEN|at? METRIC? of? NUM|BOUND METRIC? CLOSE?")
def _target_of(
    site: Site,
    target: Token,
    link: Token | None,
    metric: Token | None,
    of: Token | None,
    number: Token,
    metric_too: Token | None,
    closing: Token | None,
) -> Replacement:
    opened = link is not None and link.kind == "OPEN"
    if target.value or (opened and not closing) or (link and link.word == "at"):
        return None
    bar = number.value if number.kind == "NUM" else number.value.low or number.value.high
    if opened and not any(
        file.criterion and abs(file.criterion.bar - bar.value / (100 if bar.unit else 1)) < 1e-9
        for file in site.body.files
    ):
        return None
    return [built("TARGET", bar, target, number), metric, metric_too, None if opened else closing]
