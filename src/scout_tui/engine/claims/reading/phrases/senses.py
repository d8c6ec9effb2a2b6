"""Tells a name in the evidence from the ordinary word that it also is: "all", "near", "rate", "falls"."""

from dataclasses import replace

from scout_tui.engine.claims.reading.phrases.grammar import Grammar, Replacement, Site, everyday
from scout_tui.engine.claims.reading.words.tokens import Token, built, has

SENSES = Grammar()


@SENSES.rule("METHOD|COND|METRIC|SETTING")
def _ordinary_word(site: Site, name: Token) -> Replacement:
    if name.alt is None:
        return None
    before, after, word = site.before, site.after, name.alt.word
    if name.kind == "COND" and word == "all":
        listed = before.is_("COND") or (before.is_("AND", "COMMA") and has(site.left[-2:], "COND"))
        placed = before.is_("in", "on", "for", "from", "SETTING", "=") and not after.is_(
            "NUM", "of", "SEED", "CONDITIONS", "METHODS", "SESSION", "METHOD", "COND", "EPISODE", "SETTING", "METRIC"
        )
        alone = after.is_("NOTHING", "COMMA", "COLON", "CLOSE", "STOP", "AND") and not before.is_("METRIC", "SEED")
        region = after.is_("CONDITIONS") and not after.written.endswith("s")
        figure = after.is_("NUM") and not after.value.whole
        return None if placed or alone or region or figure or (listed and not after.is_("NUM")) else everyday(name)
    if name.kind == "SETTING" and name.alt.kind == "MEET":
        return (
            None
            if before.is_("NUM", "CMP", "of", "MULTIPLY", "ALL")
            or name.definite
            or (after.is_("NUM", "=") and after.value and after.value.whole)
            or after.is_("=", "to")
            else everyday(name)
        )
    if name.kind == "SETTING" and name.alt.kind == "FILLER":  # "a rate of 0.67" is no setting
        as_noun = before.is_("METRIC", "FAIL") or (
            has(site.left[-3:], "METRIC") and before.is_("at", "with") and after.is_("of")
        )
        return everyday(name) if as_noun else None
    if (
        name.kind == "METRIC" and name.alt.kind == "VERB" and site.body.metrics[name.value[0]].role == "result"
    ):  # "delivers a wait of 5" with a delivery_rate
        return everyday(name) if has(site.right[:3], "METRIC") and not after.is_("AND", "COMMA") else None
    if name.kind == "METRIC" and name.alt.kind == "TIMES":
        return everyday(name) if before.is_("NUM") else None
    if name.kind == "METRIC" and name.alt.kind == "CMP":  # "falls" with a metric called fall_rate
        moves = after.is_("from", "to", "by", "below", "METHOD") or before.is_("METRIC")
        return everyday(name) if moves else None
    return None


@SENSES.rule("COND NUM")
def _near_a_number(site: Site, name: Token, number: Token) -> Replacement:
    if name.written.lower() == "near" and site.before.is_("AUX", "VERB") and not name.definite:
        return [replace(name, kind="APPROX", value=0), number]
    return None


@SENSES.rule("COND")
def _every_region(site: Site, name: Token) -> Replacement:
    listed = site.before.is_("AND", "COMMA") and has(site.left[-3:], "COND")
    a_source = site.before.is_("from") and has(site.left[-4:], "SETTING")  # "demos from all regions"
    words = name.written.lower().split()
    if words[:1] + words[-1:] == ["all", "regions"] and not (listed or a_source):
        return built("COND", tuple(site.body.conditions), name)
    return None


@SENSES.rule("METRIC")
def _episodes(site: Site, name: Token) -> Replacement:
    """An episode is a counter's unit only where a later rule finds it counted as a cost."""
    return everyday(name) if name.alt and name.alt.kind == "EPISODE" else None


@SENSES.rule("METHOD")
def _reward_as_a_metric(site: Site, name: Token) -> Replacement:
    if name.written.lower() in ("reward", "rewards") and (
        site.before.is_("CMP", "MEAN", "of", "POOLED")
        or site.after.is_("of")
        or (site.before.is_("NUM", "VERB", "METHOD", "PRONOUN") and has(site.left, "METHOD", "PRONOUN"))
    ):
        return None if site.after.is_("METHODS") else replace(name, kind="WORD")
    return None
