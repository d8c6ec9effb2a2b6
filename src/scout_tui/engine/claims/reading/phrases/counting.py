"""Phrases that count episodes: "30 of 32", "no failure in 1,000", "all 329"."""

from dataclasses import replace

from scout_tui.engine.claims.claims import FAILURE, Number, Range
from scout_tui.engine.claims.reading.phrases.grammar import Grammar, Replacement, Site
from scout_tui.engine.claims.reading.words.tokens import Token, built, has

COUNTING = Grammar()


@COUNTING.rule("more_often than not")
def _more_often_than_not(site: Site, more: Token, than: Token, not_: Token) -> Replacement:
    return built("BOUND", Range(low=Number(0.5, 0.01, "share"), strict=True), more, not_)


@COUNTING.rule("NUM COND? SAMPLED|METRIC? METRIC|EPISODE of|/ NUM")
def _so_many_successes_out_of(
    site: Site, count: Token, where: Token | None, kind: Token | None, noun: Token, of: Token, total: Token
) -> Replacement:
    plural = noun.written.endswith("s") or count.value.value == 1
    return (
        [count, built("TOTAL", int(total.value.value), of, total), where, kind, noun]
        if plural and count.value.whole and total.value.whole and count.value.value <= total.value.value
        else None
    )


@COUNTING.rule("NUM of|/|in ALL|PRONOUN? METHOD? NUM")
def _count_of(
    site: Site, count: Token, of: Token, its: Token | None, method: Token | None, total: Token
) -> Replacement:
    if count.value.unit not in ("", "%") or not total.value.whole or count.value.signed:
        return None
    return [method, count, built("TOTAL", int(total.value.value), of, total)]


@COUNTING.rule("ALL|NO of? PRONOUN? METHOD? NUM")
def _all_of(
    site: Site, each: Token, of: Token | None, its: Token | None, method: Token | None, total: Token
) -> Replacement:
    """ "All 1,000 episodes" is 1,000 of 1,000."""
    counted = has(site.right[:3], "EPISODE", "FAIL", "METRIC", "SAMPLED")
    if not total.value.whole or not counted or (each.kind == "NO" and not of) or (each.is_("both", "each") and not of):
        return None
    count = built("NUM", total.value if each.kind == "ALL" else Number(0), each)
    return [method, count, built("TOTAL", int(total.value.value), total)]


@COUNTING.rule("in|over|across|of|on|from|POOLED PRONOUN|METHOD? NUM SAMPLED? COND? SAMPLED? EPISODE")
def _in_so_many(site: Site, link: Token, owner: Token | None, total: Token, *rest: Token | None) -> Replacement:
    """ "No failure in 1,000 episodes": the number is the total, where the count is already there."""
    sampled, where, sampled_too, noun = rest
    sentence = [*site.left, *site.right]
    counted = has(sentence, "NO", "ALWAYS", "NEG", "WITHOUT", "CI", "ANY") or link.is_(
        "POOLED", "over", "across", "of", "from"
    )
    counted |= (
        any(token.kind == "NUM" for token in sentence)
        or has(site.left[-2:], "evaluate", "test")
        or (noun is not None and noun.word != "episode" and not has(sentence, "METRIC", "FAIL"))
    )
    counted &= bool(sampled or where or (noun and noun.word != "episode")) or has(
        sentence, "METRIC", "FAIL", "CI", "evaluate", "test", "NUM", "ALWAYS"
    )
    trained = has(site.left[-2:], "train", "SAME", "base_on") or (
        has(site.right[:1], "ALL") and not has(site.left[-2:], "evaluate", "test")
    )
    trained |= not site.left and link.is_("on") and site.after.is_("COMMA") and bool(noun and noun.is_("episode"))
    if not total.value.whole or not counted or (trained and not sampled):
        return None
    return [
        link if link.kind == "POOLED" else None,
        owner,
        built("TOTAL", int(total.value.value), total, noun),
        sampled or sampled_too,
        where,
    ]


COUNTING.keep("NO use of", 0)
COUNTING.keep("none of PRONOUN METRIC", 0, 3)
COUNTING.keep("ONLY PREP NUM", 1, 2)


@COUNTING.rule("NEG|never VERB|AUX ANY? METRIC|FAIL")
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


@COUNTING.rule("none of? PRONOUN?")
def _none_of_them(site: Site, none: Token, of: Token | None, them: Token | None) -> Replacement:
    counted = (
        has(site.left, "METRIC")
        and bool(of) == bool(them)
        and site.after.is_("NOTHING", "COMMA", "CLOSE", "AND", "STOP", "BUT", "PREP")
    )
    return built("NUM", Number(0), none, role="none") if counted and (them or not site.after.is_("of")) else None


@COUNTING.rule("none of? VERB|COND")
def _none_of_those(site: Site, none: Token, of: Token | None, rest: Token) -> Replacement:
    """ "148 collided and none timed out", "on 21% of easy starts but on none of the near ones"."""
    of_episodes = has(site.left, "TOTAL", "EPISODE") and has(site.left, "METRIC") and not has(site.left, "SEEDS")
    return (
        [built("NUM", Number(0), none, role="none"), of, rest]
        if of_episodes and bool(of) == (rest.kind == "COND")
        else None
    )


@COUNTING.rule("NO|WITHOUT ANY? COND? METRIC|FAIL")
def _none(site: Site, no: Token, any_: Token | None, where: Token | None, metric: Token) -> Replacement:
    if site.after.is_("DIFF", "CMP", "SEED") or no.is_("neither"):
        return None
    if no.kind == "WITHOUT" and metric.kind == "FAIL":
        return [built("NEG", None, no), metric]
    also = built("AND", None, no) if no.kind == "WITHOUT" and has(site.left, "NUM") else None
    return [also, built("NUM", Number(0), no, role="none"), where, metric]


@COUNTING.rule("FAIL")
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
        has(nearby, "ANY") or has(nearby, "NUM", "TOTAL", "EPISODE", "ALWAYS", "CMP", "COND") or fail.word == "failure"
    )
    return built("METRIC", (FAILURE,), fail) if of_episodes and not of_runs else None


@COUNTING.rule("complete")
def _completed_episodes(site: Site, verb: Token) -> Replacement:
    if FAILURE not in site.body.metrics or not has(site.right[:5], "EPISODE"):
        return None
    return [built("VERB", None, verb), built("METRIC", (site.body.files[0].design.headline.name,), verb)]


@COUNTING.rule("SEEDS AUX? NEG? finish")
def _runs_finished(site: Site, runs: Token, aux: Token | None, not_: Token | None, verb: Token) -> Replacement:
    ends = site.after.is_("NOTHING", "COMMA", "AND", "BUT", "STOP")
    return [runs, aux, not_, replace(verb, kind="COMPLETE")] if ends else None


@COUNTING.rule("METHOD|PICK share SEEDS")
def _shared_seeds(site: Site, owner: Token, verb: Token, seeds: Token) -> Replacement:
    return [owner, replace(verb, kind="VERB", word="use"), seeds]


@COUNTING.rule("mistake|wrong")
def _not_a_failed_run(site: Site, word: Token) -> Replacement:
    return replace(word, kind="WORD")
