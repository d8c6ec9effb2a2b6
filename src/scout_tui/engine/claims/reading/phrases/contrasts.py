"""Phrases that set one thing against another: "A minus B", "from A to B", "not as good as"."""

from dataclasses import replace

from scout_tui.engine.claims.reading.phrases.grammar import Grammar, Replacement, Site
from scout_tui.engine.claims.reading.words.tokens import Token, built, has
from scout_tui.engine.claims.reading.words.vocabulary import Comparative

CONTRASTS = Grammar()


@CONTRASTS.rule("over|under|past")
def _above_a_name(site: Site, word: Token) -> Replacement:
    if site.after.is_("TARGET"):
        return built("CMP", Comparative("lower" if word.word == "under" else "higher", "place"), word)
    return (
        built("PIVOT", None, word)
        if word.word == "over" and site.after.is_("METHOD", "PICK", "OTHERS") and site.after.role != "pair"
        else None
    )


@CONTRASTS.rule("METHOD|PICK|COND DASH METHOD|PICK|COND")
def _minus(site: Site, first: Token, dash: Token, second: Token) -> Replacement:
    return [first, built("MINUS", None, dash), second] if first.kind == second.kind else None


@CONTRASTS.rule("METHOD CMP METHOD CMP METHOD")
def _chain(site: Site, first: Token, sign: Token, middle: Token, again: Token, last: Token) -> Replacement:
    if not (sign.is_(">", "<") and again.word == sign.word):
        return None
    return [first, sign, middle, built("STOP", None, again), replace(middle, start=again.start), again, last]


@CONTRASTS.rule("swap|replace|trade|exchange METHOD|PICK for|with|by METHOD|PICK")
def _swapping(site: Site, verb: Token, old: Token, for_: Token, new: Token) -> Replacement:
    return [replace(old, role="base"), replace(new, role="agent")] if old.kind == new.kind else None


@CONTRASTS.rule("METRIC COMMA? rather_than|instead_of|not METRIC")
def _not_the_other_mode(site: Site, mode: Token, comma: Token | None, rather: Token, other: Token) -> Replacement:
    modes = all(site.body.metrics[token.value[0]].failure_mode for token in (mode, other))
    return [built("MOST", None, rather), mode] if modes else None


@CONTRASTS.rule("from METHOD|PICK|COND EPISODE? to|->|→ with? METHOD|PICK|COND")
def _from_one_to_another(
    site: Site, from_: Token, first: Token, noun: Token | None, to: Token, with_: Token | None, second: Token
) -> Replacement:
    return [replace(first, role="base"), replace(second, role="agent")] if first.kind == second.kind else None


@CONTRASTS.rule("NEG|LIMIT VERB|AUX|METRIC? as|so good|well|METRIC|many|COLOUR? EPISODE? as")
def _not_as_good_as(
    site: Site, lead: Token, verb: Token | None, first: Token, word: Token | None, noun: Token | None, second: Token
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


@CONTRASTS.rule("as SAME|good|well|METRIC|CMP? as")
def _as_good_as(site: Site, first: Token, word: Token | None, second: Token) -> Replacement:
    """After a ratio it names the other side; alone it claims equality; before a number it says nothing."""
    metric = word if word and word.kind == "METRIC" else None
    if site.before.is_("NUM", "BOUND"):
        return [metric, built("PIVOT", None, second)]
    if site.before.is_("LIMIT"):
        return None
    return (
        [] if site.after.is_("NUM") and not word else [built("SAME", None, first), metric, built("PIVOT", None, second)]
    )


@CONTRASTS.rule("NUM|BOUND as many|much|good? METRIC|EPISODE? METRIC? as?")
def _times_as_many(
    site: Site,
    number: Token,
    as_: Token,
    many: Token | None,
    noun: Token | None,
    metric: Token | None,
    as_too: Token | None,
) -> Replacement:
    return [number, noun, metric, built("PIVOT", None, as_too)] if as_too else [number, noun, metric] if many else None


@CONTRASTS.rule("NO CMP")
def _no_better(site: Site, no: Token, word: Token) -> Replacement:
    if word.value.form in ("change", "noun"):
        return [built("NEG", None, no), replace(word, role="none")]
    return [built("NEG", None, no), word]


@CONTRASTS.rule("CMP to NUM")
def _went_up_to(site: Site, verb: Token, to: Token, number: Token) -> Replacement:
    """In the worst or the best run, "went up to 22" is only how far it went."""
    extreme = any(t.kind == "SEEDS" and t.value.kind in ("worst", "best") for t in (*site.left, *site.right))
    return (
        [built("VERB", None, verb), number]
        if extreme and verb.value.form == "change" and not has(site.left, "PICK")
        else None
    )


@CONTRASTS.rule("METRIC|SEEDS|COND|THERE|VERB|SUPER|DIFF|EPISODE|METHOD COMMA NUM COMMA")
def _figure_in_apposition(site: Site, host: Token, comma: Token, number: Token, again: Token) -> Replacement:
    """ "The highest score, 93.1, came from..." is read as if the figure were in brackets."""
    return (
        [host, built("OPEN", None, comma), number, built("CLOSE", None, again)]
        if site.after.is_("AUX", "VERB", "come_from", "CMP", "MEET")
        else None
    )


@CONTRASTS.rule("NUM|BOUND OFF")
def _points_off(site: Site, amount: Token, off: Token) -> Replacement:
    if has(site.left, "CMP"):
        return amount
    return (
        [built("CMP", Comparative("lower", "change"), amount), amount]
        if site.after.is_("METHOD", "PRONOUN", "METRIC", "COND")
        else None
    )


@CONTRASTS.rule("wide|width")
def _wide(site: Site, word: Token) -> Replacement:
    return None if site.before.is_("NUM") or has(site.right[:2], "NUM") else []


@CONTRASTS.rule("NEG ANY CMP")
def _not_any_worse(site: Site, not_: Token, any_: Token, word: Token) -> Replacement:
    return [not_, word]


@CONTRASTS.rule("DASH")
def _dash(site: Site, dash: Token) -> Replacement:
    return built("COLON", None, dash)


@CONTRASTS.rule("up|down to|from")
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


@CONTRASTS.rule("NUM CMP PICK PICK")
def _multiplied_setting(site: Site, factor: Token, verb: Token, base: Token, new: Token) -> Replacement:
    """ "Quadrupling the demonstrations from 4 to 16", if that is so."""
    values = [value for token in (base, new) for _, value in token.value[0].stated]
    holds = factor.value.unit == "times" and len(values) == 2 and isinstance(values[0], int | float)
    return [base, new] if holds and base.role == "base" and values[0] * factor.value.value == values[1] else None


@CONTRASTS.rule("between PICK|COND AND PICK|COND")
def _between_sessions(site: Site, between: Token, first: Token, and_: Token, second: Token) -> Replacement:
    """In "went from 0.48 to 0.84 between A and B" the sessions are in the figures' order."""
    moved = any(token.form == "from" for token in (*site.left, *site.right))
    moved |= any(token.kind == "CMP" and token.value.form == "change" for token in site.left[-2:])
    return [replace(first, role="base"), replace(second, role="agent")] if moved and first.kind == second.kind else None


@CONTRASTS.rule("to METHOD NUM")
def _to_its_figure(site: Site, to: Token, method: Token, figure: Token) -> Replacement:
    """ "32 updates to the reward learner's 8"."""
    sets_against = has(site.left[-2:], "NUM") and not has(site.left, "CMP", "DIFF", "from")
    return [replace(to, kind="PIVOT"), method, figure] if sets_against else None
