"""Phrases that make a quantity: counts, spans, bounds, intervals and p-values."""

from dataclasses import replace

from scout_tui.engine.claims.claims import FAILURE, Number, Range, Seeds
from scout_tui.engine.claims.reading.grammar import Grammar, Replacement, Site
from scout_tui.engine.claims.reading.numerals import share_unit
from scout_tui.engine.claims.reading.tokens import Token, built, has
from scout_tui.engine.claims.reading.vocabulary import Comparative

MEASURING = Grammar()
HALF = Number(0.5, 0.01, "share")


def _range(upward: bool, number: Number, strict: bool) -> Range:
    return Range(low=number, strict=strict) if upward else Range(high=number, strict=strict)


@MEASURING.rule("NUM TEST? POOLED? CI CI?")
def _level(
    site: Site, level: Token, test: Token | None, pooled: Token | None, marker: Token, again: Token | None
) -> Replacement:
    if level.value.value == 95 and marker.value != "range":
        return [pooled, built("CI", marker.value, level, marker, again)]
    if level.value.unit == "%" and level.value.value in (50, 68, 80, 90, 99) and marker.value == "t":
        return built("WORD", None, level, marker)
    return None


@MEASURING.rule("CI OPEN|at? NUM CLOSE|CI|level?")
def _level_after(
    site: Site, marker: Token, opening: Token | None, level: Token, closing: Token | None
) -> Replacement:
    is_level = (
        level.value.value == 95 and level.value.unit == "%" and (closing or not site.after.is_("to", "DASH"))
    )
    return built("CI", marker.value, marker, level) if is_level else None


@MEASURING.rule("CI CI")
def _wilson_interval(site: Site, first: Token, second: Token) -> Replacement:
    kinds = {first.value, second.value}
    return built("CI", "wilson" if "wilson" in kinds else "t" if "t" in kinds else "range", first, second)


@MEASURING.rule("at NUM level|DETECT")
def _significance_level(site: Site, at_: Token, level: Token, noun: Token) -> Replacement:
    return [] if level.value.value in (5, 0.05, 95) else None


@MEASURING.rule("more than not")
def _more_often_than_not(site: Site, more: Token, than: Token, not_: Token) -> Replacement:
    return built("BOUND", Range(low=HALF, strict=True), more, not_)


@MEASURING.rule("NUM COND? SAMPLED|METRIC? METRIC|EPISODE of|/ NUM")
def _so_many_successes_out_of(
    site: Site, count: Token, where: Token | None, kind: Token | None, noun: Token, of: Token, total: Token
) -> Replacement:
    plural = noun.written.endswith("s") or count.value.value == 1
    return (
        [count, built("TOTAL", int(total.value.value), of, total), where, kind, noun]
        if plural and count.value.whole and total.value.whole and count.value.value <= total.value.value
        else None
    )


@MEASURING.rule("NUM of|/|in ALL|PRONOUN? METHOD? NUM")
def _count_of(
    site: Site, count: Token, of: Token, its: Token | None, method: Token | None, total: Token
) -> Replacement:
    if count.value.unit not in ("", "%") or not total.value.whole or count.value.signed:
        return None
    return [
        method,
        replace(count, role="verb" if of.word == "in" else ""),
        built("TOTAL", int(total.value.value), of, total),
    ]


@MEASURING.rule("ALL|NO of? PRONOUN? METHOD? NUM")
def _all_of(
    site: Site, each: Token, of: Token | None, its: Token | None, method: Token | None, total: Token
) -> Replacement:
    """ "All 1,000 episodes" is 1,000 of 1,000."""
    counted = has(site.right[:3], "EPISODE", "FAIL", "METRIC", "SAMPLED")
    if (
        not total.value.whole
        or not counted
        or (each.kind == "NO" and not of)
        or (each.is_("both", "each") and not of)
    ):
        return None
    count = built("NUM", total.value if each.kind == "ALL" else Number(0), each)
    return [method, count, built("TOTAL", int(total.value.value), total)]


@MEASURING.rule("in|over|across|of|on|from|POOLED PRONOUN|METHOD? NUM SAMPLED? COND? SAMPLED? EPISODE")
def _in_so_many(
    site: Site, link: Token, owner: Token | None, total: Token, *rest: Token | None
) -> Replacement:
    """ "No failure in 1,000 episodes": the number is the total, where the count is already there."""
    sampled, where, sampled_too, noun = rest
    sentence = [*site.left, *site.right]
    counted = has(sentence, "NO", "ALWAYS", "NEG", "WITHOUT", "CI", "ANY") or link.is_(
        "POOLED", "over", "across", "of", "from"
    )
    counted |= (
        any(token.kind == "NUM" for token in sentence)
        or has(site.left[-2:], "evaluate", "test")
        or noun is not None
        and noun.word != "episode"
        and not has(sentence, "METRIC", "FAIL")
    )
    counted &= bool(sampled or where or noun and noun.word != "episode") or has(
        sentence, "METRIC", "FAIL", "CI", "evaluate", "test", "NUM", "ALWAYS"
    )
    trained = has(site.left[-2:], "train", "SAME", "base_on") or (
        has(site.right[:1], "ALL") and not has(site.left[-2:], "evaluate", "test")
    )
    if not total.value.whole or not counted or (trained and not sampled):
        return None
    return [
        link if link.kind == "POOLED" else None,
        owner,
        built("TOTAL", int(total.value.value), total, noun),
        sampled or sampled_too,
        where,
    ]


MEASURING.keep("NO use of", 0)
MEASURING.keep("none of PRONOUN METRIC", 0, 3)
MEASURING.keep("ONLY PREP NUM", 1, 2)


@MEASURING.rule("NEG|never VERB|AUX ANY? METRIC|FAIL")
def _did_not_see_any(site: Site, not_: Token, verb: Token, any_: Token | None, metric: Token) -> Replacement:
    if not_.word == "never" and not any_:
        return None
    looked = any_ or verb.is_(
        "see",
        "observe",
        "record",
        "have",
        "log",
        "suffer",
        "experience",
        "produce",
        "register",
        "need",
        "use",
        "require",
        "receive",
    )
    return (
        [verb, built("NO", None, not_), metric]
        if looked and not site.after.is_("of", "CMP", "NUM", "LIMIT", "DIFF", "over")
        else None
    )


@MEASURING.rule("none of? PRONOUN?")
def _none_of_them(site: Site, none: Token, of: Token | None, them: Token | None) -> Replacement:
    counted = (
        has(site.left, "METRIC")
        and bool(of) == bool(them)
        and site.after.is_("NOTHING", "COMMA", "CLOSE", "AND", "STOP", "BUT", "PREP")
    )
    return (
        built("NUM", Number(0), none, role="base") if counted and (them or not site.after.is_("of")) else None
    )


@MEASURING.rule("NO|WITHOUT ANY? COND? METRIC|FAIL")
def _none(site: Site, no: Token, any_: Token | None, where: Token | None, metric: Token) -> Replacement:
    if site.after.is_("DIFF", "CMP", "SEED") or no.is_("neither"):
        return None
    if no.kind == "WITHOUT" and metric.kind == "FAIL":
        return [built("NEG", None, no), metric]
    also = built("AND", None, no) if no.kind == "WITHOUT" and has(site.left, "NUM") else None
    return [also, built("NUM", Number(0), no, role="base"), where, metric]


@MEASURING.rule("FAIL")
def _failed_episodes(site: Site, fail: Token) -> Replacement:
    """Episodes fail and runs fail; a rate or a count of episodes shows which is meant."""
    nearby = [*site.left[-5:], *site.right[:5]]
    if (
        FAILURE not in site.body.metrics
        or fail.is_("diverge", "blow_up", "abort", "rejected_update", "rejection", "reject", "break_down")
        or site.after.is_("TARGET")
    ):
        return None
    of_runs = (
        has(nearby, "SEEDS", "SEED", "RUNS")
        and not has(site.right[:3], "NUM", "EPISODE")
        and fail.is_("fail", "failure")
    )
    of_episodes = (
        has(nearby, "ANY")
        or has(nearby, "NUM", "TOTAL", "EPISODE", "ALWAYS", "CMP", "COND")
        or fail.word == "failure"
    )
    return built("METRIC", (FAILURE,), fail) if of_episodes and not of_runs else None


@MEASURING.rule("complete")
def _completed_episodes(site: Site, verb: Token) -> Replacement:
    if FAILURE not in site.body.metrics or not has(site.right[:5], "EPISODE"):
        return None
    return [built("VERB", None, verb), built("METRIC", (site.body.files[0].design.headline.name,), verb)]


@MEASURING.rule("mistake|wrong")
def _not_a_failed_run(site: Site, word: Token) -> Replacement:
    return replace(word, kind="WORD")


@MEASURING.rule("OPEN NUM COMMA|STOP NUM CLOSE")
def _bracketed(
    site: Site, opening: Token, low: Token, comma: Token, high: Token, closing: Token
) -> Replacement:
    return built("SPAN", share_unit(low.value, high.value), opening, closing, written="bracketed")


@MEASURING.rule("CI COLON|AUX|of? NUM COMMA NUM")
def _listed_ends(
    site: Site, marker: Token, link: Token | None, low: Token, comma: Token, high: Token
) -> Replacement:
    return [marker, built("SPAN", share_unit(low.value, high.value), low, high)]


@MEASURING.rule("from NUM OPEN|on|for|in SEEDS CLOSE? up? to NUM OPEN|on|for|in SEEDS CLOSE?")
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


@MEASURING.rule("CI PREP|COMMA? SEED? SEEDS NUM")
def _ranged_between_seeds(
    site: Site, marker: Token, link: Token | None, noun: Token | None, seeds: Token, number: Token
) -> Replacement:
    return [seeds, number] if marker.value == "range" else None


@MEASURING.rule("from|between? NUM up|down|CMP? to|DASH|->|→|and|through|until|till NUM")
def _span(
    site: Site, opener: Token | None, low: Token, way: Token | None, link: Token, high: Token
) -> Replacement:
    between = opener is not None and opener.word == "between"
    if (link.word == "and" and not between) or (way and not way.is_("up", "down")):
        return None
    written = (
        "between"
        if between
        else "from"
        if opener or link.is_("->", "→")
        else "dash"
        if link.kind == "DASH"
        else "to"
    )
    return [
        way if not has(site.left, "CMP", "CI") else None,
        built("SPAN", share_unit(low.value, high.value), opener, low, high, written=written),
    ]


@MEASURING.rule("span|cover|run METRIC? SPAN")
def _spanned(site: Site, verb: Token, metric: Token | None, span: Token) -> Replacement:
    return [built("VERB", None, verb) if has(site.left, "CI") else built("CI", "range", verb), metric, span]


@MEASURING.rule("SUPER METRIC of|in|among SEEDS")
def _highest_of_any_run(site: Site, word: Token, metric: Token, of: Token, seeds: Token) -> Replacement:
    anyone = seeds.value.kind == "every" or seeds.value.count == Range(low=Number(1))
    return [metric, built("SEEDS", Seeds(word.value), word, seeds)] if anyone else None


@MEASURING.rule("NUM PIVOT NUM")
def _versus(site: Site, first: Token, pivot: Token, second: Token) -> Replacement:
    if pivot.word == "than" or (
        site.after.is_("for", "on", "with", "at", "in", "PREP", "TOTAL", "OPEN")
        and not site.after.is_("OPEN")
        and has(site.right[:2], "METHOD", "PICK", "COND")
    ):
        return None
    return built("SPAN", share_unit(first.value, second.value), first, second, written="versus")


@MEASURING.rule("NUM OPEN? PLUSMINUS NUM CLOSE?")
def _plus_or_minus(
    site: Site, number: Token, opening: Token | None, sign: Token, margin: Token, closing: Token | None
) -> Replacement:
    value, spread = share_unit(number.value, margin.value)
    made = [built("NUM", value, number), built("SPREAD", spread, sign, margin)]
    return [*made, opening if not closing else None, closing if not opening else None]


MEASURING.keep("MEAN PLUSMINUS one? STAT|CI", 3)


@MEASURING.rule("CMP|LIMIT|over|under|past MEAN? METRIC of NUM")
def _above_a_return_of(
    site: Site, word: Token, mean: Token | None, metric: Token, of: Token, number: Token
) -> Replacement:
    bounds = word.kind != "CMP" or (
        word.value.form in ("place", "verb") and word.value.sense in ("higher", "lower")
    )
    return [metric, word, number] if bounds else None


@MEASURING.rule("CMP|over|under|past|beyond than? NUM")
def _beyond_a_number(site: Site, word: Token, than: Token | None, number: Token) -> Replacement:
    if word.kind == "CMP":
        sense, form = word.value
        if not (
            than
            or (word.word.endswith("_to") and form == "adjective")
            or (
                form in ("place", "verb")
                and (sense in ("higher", "lower") or word.is_("surpass", "beat", "clear_of"))
            )
        ):
            return None
    else:
        sense = "lower" if word.word == "under" else "higher"
    role = "verb" if sense in ("better", "worse") and not word.word.endswith("_to") else ""
    made = built("BOUND", _range(sense in ("higher", "better"), number.value, True), word, number, role=role)
    return [built("VERB", None, word) if word.kind == "CMP" and word.value.form == "verb" else None, made]


@MEASURING.rule("LIMIT|WITHIN by|of? NUM")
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


@MEASURING.rule("NUM METRIC? or CMP|+")
def _or_more(site: Site, number: Token, metric: Token | None, or_: Token, more: Token) -> Replacement:
    if more.kind != "CMP" or more.value.form not in ("adjective", "place"):
        return None
    role = "verb" if more.value.sense in ("better", "worse") else ""
    return [
        built(
            "BOUND",
            _range(more.value.sense in ("higher", "better"), number.value, False),
            number,
            more,
            role=role,
        ),
        metric,
    ]


@MEASURING.rule("CMP to? BOUND")
def _fell_below(site: Site, verb: Token, to: Token | None, bound: Token) -> Replacement:
    """ "Fell below 0.6" says where it ended; "lost at least 20 points" says by how much."""
    number = bound.value.low or bound.value.high
    agrees = (verb.value.sense in ("higher", "better")) == bool(bound.value.low)
    ended = (
        verb.value.form == "change"
        and agrees
        and number.unit not in ("points", "times")
        and bound.value.strict
    )
    return (
        [built("VERB", None, verb), bound]
        if ended and (to or not bound.value.low or verb.is_("rise", "climb", "jump"))
        else None
    )


@MEASURING.rule("NEG|NO? more|less|over|under|LIMIT|APPROX? than? MULTIPLY")
def _doubled(
    site: Site, no: Token | None, more: Token | None, than: Token | None, verb: Token
) -> Replacement:
    """ "More than doubled" is a rise, by a ratio above 2."""
    factor = Number(verb.value, unit="times", approx=True)
    change = [built("CMP", Comparative("higher" if verb.value > 1 else "lower", "change"), verb)]
    if has(site.left, "METHOD") and has(site.right, "METHOD") and not has(site.right, "PIVOT"):
        change = [built("PIVOT", None, verb)]  # "A doubled B's rate"
    if more is None or more.kind == "APPROX":
        return [no, built("NUM", factor, verb), *change]
    upward = (more.is_("more", "over") or more.value == ">=") == (verb.value > 1)
    return [no, built("BOUND", _range(upward, factor, more.kind != "LIMIT"), more, verb), *change]


@MEASURING.rule("TEST? PVALUE AUX|of|COLON? NUM|BOUND")
def _p_value(site: Site, test: Token | None, p: Token, link: Token | None, value: Token) -> Replacement:
    return [test, built("P", value.value, p, value)]


@MEASURING.rule("NUM|BOUND METRIC? COND? EPISODE|CONDITIONS? METRIC? TARGET|mark|goal|line")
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


@MEASURING.rule("TARGET|goal of|OPEN|at? METRIC? of? NUM|BOUND METRIC? CLOSE?")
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


@MEASURING.rule("over|under|past")
def _above_a_name(site: Site, word: Token) -> Replacement:
    if site.after.is_("TARGET"):
        return built("CMP", Comparative("lower" if word.word == "under" else "higher", "place"), word)
    return (
        built("PIVOT", None, word)
        if word.word == "over" and site.after.is_("METHOD", "PICK", "OTHERS") and site.after.role != "pair"
        else None
    )


@MEASURING.rule("METHOD|PICK|COND DASH METHOD|PICK|COND")
def _minus(site: Site, first: Token, dash: Token, second: Token) -> Replacement:
    return [first, built("MINUS", None, dash), second] if first.kind == second.kind else None


@MEASURING.rule("METHOD CMP METHOD CMP METHOD")
def _chain(site: Site, first: Token, sign: Token, middle: Token, again: Token, last: Token) -> Replacement:
    if not (sign.is_(">", "<") and again.word == sign.word):
        return None
    return [first, sign, middle, built("STOP", None, again), replace(middle, start=again.start), again, last]


@MEASURING.rule("swap|replace|trade|exchange METHOD|PICK for|with|by METHOD|PICK")
def _swapping(site: Site, verb: Token, old: Token, for_: Token, new: Token) -> Replacement:
    return [replace(old, role="base"), replace(new, role="agent")] if old.kind == new.kind else None


@MEASURING.rule("METRIC COMMA? rather_than|instead_of|not METRIC")
def _not_the_other_mode(
    site: Site, mode: Token, comma: Token | None, rather: Token, other: Token
) -> Replacement:
    modes = all(site.body.metrics[token.value[0]].failure_mode for token in (mode, other))
    return [built("MOST", None, rather), mode] if modes else None


@MEASURING.rule("from METHOD|PICK|COND EPISODE? to|->|→ with? METHOD|PICK|COND")
def _from_one_to_another(
    site: Site, from_: Token, first: Token, noun: Token | None, to: Token, with_: Token | None, second: Token
) -> Replacement:
    return [replace(first, role="base"), replace(second, role="agent")] if first.kind == second.kind else None


@MEASURING.rule("NEG|LIMIT VERB|AUX|METRIC? as|so good|well|METRIC|many|COLOUR? EPISODE? as")
def _not_as_good_as(
    site: Site,
    lead: Token,
    verb: Token | None,
    first: Token,
    word: Token | None,
    noun: Token | None,
    second: Token,
) -> Replacement:
    """ "Not as good as" is worse; "at least as good as" is not worse."""
    if lead.value == "<=":
        return None
    metric = word if word and word.kind == "METRIC" else None
    less = Comparative(
        "worse"
        if (word and word.is_("good", "well")) or not (metric or noun or (verb and verb.kind == "METRIC"))
        else "lower",
        "adjective",
    )
    return [
        verb,
        built("NEG", None, lead) if lead.kind == "LIMIT" else None,
        replace(built("CMP", less, lead, first), word="less"),
        metric,
        noun,
        built("PIVOT", None, second),
    ]


@MEASURING.rule("as SAME|good|well|METRIC|CMP? as")
def _as_good_as(site: Site, first: Token, word: Token | None, second: Token) -> Replacement:
    """After a ratio it names the other side; alone it claims equality; before a number it says nothing."""
    metric = word if word and word.kind == "METRIC" else None
    if site.before.is_("NUM", "BOUND"):
        return [metric, built("PIVOT", None, second)]
    if site.before.is_("LIMIT"):
        return None
    return (
        []
        if site.after.is_("NUM") and not word
        else [built("SAME", None, first), metric, built("PIVOT", None, second)]
    )


@MEASURING.rule("NUM|BOUND as many|much|good? METRIC|EPISODE? METRIC? as?")
def _times_as_many(
    site: Site,
    number: Token,
    as_: Token,
    many: Token | None,
    noun: Token | None,
    metric: Token | None,
    as_too: Token | None,
) -> Replacement:
    return (
        [number, noun, metric, built("PIVOT", None, as_too)]
        if as_too
        else [number, noun, metric]
        if many
        else None
    )


@MEASURING.rule("NO CMP")
def _no_better(site: Site, no: Token, word: Token) -> Replacement:
    if word.value.form in ("change", "noun"):
        return [built("NEG", None, no), replace(word, role="base")]
    return [built("NEG", None, no), word]


@MEASURING.rule("CMP to NUM")
def _went_up_to(site: Site, verb: Token, to: Token, number: Token) -> Replacement:
    """In the worst or the best run, "went up to 22" is only how far it went."""
    extreme = any(t.kind == "SEEDS" and t.value.kind in ("worst", "best") for t in (*site.left, *site.right))
    return (
        [built("VERB", None, verb), number]
        if extreme and verb.value.form == "change" and not has(site.left, "PICK")
        else None
    )


@MEASURING.rule("METRIC|SEEDS|COND|THERE|VERB|SUPER|DIFF|EPISODE|METHOD COMMA NUM COMMA")
def _figure_in_apposition(site: Site, host: Token, comma: Token, number: Token, again: Token) -> Replacement:
    """ "The highest score, 93.1, came from..." is read as if the figure were in brackets."""
    return (
        [host, built("OPEN", None, comma), number, built("CLOSE", None, again)]
        if site.after.is_("AUX", "VERB", "come_from", "CMP", "MEET")
        else None
    )


@MEASURING.rule("NUM|BOUND OFF")
def _points_off(site: Site, amount: Token, off: Token) -> Replacement:
    if has(site.left, "CMP"):
        return amount
    return (
        [built("CMP", Comparative("lower", "change"), amount), amount]
        if site.after.is_("METHOD", "PRONOUN", "METRIC", "COND")
        else None
    )


@MEASURING.rule("wide|width")
def _wide(site: Site, word: Token) -> Replacement:
    return None if site.before.is_("NUM") or has(site.right[:2], "NUM") else []


@MEASURING.rule("NEG ANY CMP")
def _not_any_worse(site: Site, not_: Token, any_: Token, word: Token) -> Replacement:
    return [not_, word]


@MEASURING.rule("DASH")
def _dash(site: Site, dash: Token) -> Replacement:
    return built("COLON", None, dash)


@MEASURING.rule("up|down to|from")
def _up_to(site: Site, way: Token, to: Token) -> Replacement:
    """ "Fell down to" needs no second comparison, and "up to 0.9" is no rise."""
    if has(site.left[-4:], "CMP"):
        return [to]
    if way.word == "up" and has(site.left, "get", "make"):
        return [to]
    return (
        built("WORD", None, way, to)
        if way.word == "up" and to.word == "to" and not site.before.is_("VERB", "METRIC", "AUX")
        else None
    )
