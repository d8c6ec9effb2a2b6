"""Finds what no such study could show: general laws, virtues, and causes that were not tested."""

from collections.abc import Sequence
from dataclasses import replace

from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.body import Body
from scout_tui.engine.claims.claims import Claim, Subject
from scout_tui.engine.claims.reading.clauses.frame import Frame, Names, Topic, Unreadable
from scout_tui.engine.claims.reading.clauses.segments import FIGURES, Segment
from scout_tui.engine.claims.reading.stance import SWEEPS
from scout_tui.engine.claims.reading.words.tokens import Token, built, has

Found = tuple[list[Claim], list[Token]]
"""The claims that overreach, and the tokens that are left to check."""


def find_overreach(parts: Sequence[list[Token]], topic: Topic, body: Body) -> Found:
    frame = Frame(Segment(tuple(token for part in parts for token in part)), topic, body, ())
    claims: list[Claim] = []
    checkable: list[Token] = []
    for part in parts:
        found, rest = _sweep(frame, part) or _cause(frame, part) or ([], part)
        claims += found
        checkable += rest
    return claims, checkable


def _sweep(frame: Frame, part: list[Token]) -> Found | None:
    """ "Robust", "proves", "on a real robot", where they are said of this study's methods."""
    if (word := next((token for token in part if token.is_(*SWEEPS)), None)) is None:
        return None
    of_it = has(part[:3], "PRONOUN", "METHODS") and has(part, "VIRTUE", "work", "VERB")
    promises = (has(part, "VIRTUE") and has(part, "ELSEWHERE")) or word.written == "solved"
    if not (of_it or promises or frame.has("METHOD", "SETTING", "PICK", "CMP", "will", "PROOF")):
        return None
    claims: list[Claim] = [c.Beyond("general", _subjects(frame), span=word.span)]
    if not has(part, "VIRTUE", "ELSEWHERE"):  # what is "proved" can still be false
        return claims, [token for token in part if token.kind != "PROOF"]
    joints = [place for place, token in enumerate(part[: part.index(word)]) if token.is_("COMMA", "COLON", "AND")]
    earlier = part[: max(joints, default=0)]
    return claims, earlier if has(earlier, *FIGURES) else []


def _cause(frame: Frame, part: list[Token]) -> Found | None:
    if (word := next((token for token in part if token.kind == "CAUSE"), None)) is None:
        return None
    before, after = part[: part.index(word)], part[part.index(word) + 1 :]
    a_source = has(after[:1], "METHOD", "COND", "SEEDS", "PICK") or not has(before, "CMP", "DIFF", "METRIC", "FAIL")
    if word.is_("come_from") and a_source:  # "the best run came from TD3"
        return [], [*before, built("VERB", None, word), replace(word, kind="PREP", word="from"), *after]
    effect, reason = _effect_and_reason(word, before, after)
    if not _explains_a_result(frame, effect, reason):
        return [], [*before, replace(word, kind="BUT", word=""), *after]

    settings = [token for token in reason if token.is_("SETTING", "PICK")]
    if len(settings) == 1 and _is_what_was_varied(frame.body, settings[0]) and has(effect, "CMP"):  # a tested cause
        nothing_else = all(token.is_("SETTING", "PICK", "PREP", "AUX", "VERB", "BUT", "WE") for token in reason)
        if nothing_else and not has(effect, "PIVOT"):
            return [], [settings[0], *effect]
        if after[:1] == settings and has(after[1:2], "AUX"):  # "the drop caused by the bonus is..."
            return [], [*before, *after]
    checkable = before if word.value == "after" and has(before, *FIGURES) else []
    return [c.Beyond("cause", _subjects(frame), span=word.span)], checkable


def _effect_and_reason(word: Token, before: list[Token], after: list[Token]) -> tuple[list[Token], list[Token]]:
    if word.value == "before":
        opens = word.is_("reason", "explanation", "cause")  # "the reason for... is that..."
        return after, after if opens and not has(before, "METHOD", "SETTING", "PICK", "WORD", "METRIC") else before
    comma = next((place for place, token in enumerate(after) if token.kind == "COMMA"), None)
    if comma is not None and not has(before, "METHOD", "METRIC", "CMP", "VERB", "AUX", "DIFF"):
        return after[comma + 1 :], after[:comma]  # "because..., ..."
    return before, after


def _explains_a_result(frame: Frame, effect: list[Token], reason: list[Token]) -> bool:
    """Not "we used three seeds because time was short", nor "the interval is wide because seeds are few"."""
    topic, metrics = frame.topic, frame.body.metrics
    of_cost = any(token.kind == "METRIC" and metrics[token.value[0]].role == "cost" for token in effect)
    of_fairness = has(effect, "fair", "unfair", "DATA") or (has(effect, "SAME") and (of_cost or has(effect, "EPISODE")))
    of_a_limit = has(effect, "can") and has(effect, "NEG") and not has(effect, "METHOD", "PRONOUN")
    of_precision = has(effect, "CI") and has(reason, "SIZE", "SEED") and not has(effect, "METHOD")
    of_precision |= has(reason, "CI", "P") and has(reason, *FIGURES, "P", "TARGET") and not has(reason, "WORD")
    points_back = bool(topic.measured) and all(token.is_("AUX", "PRONOUN", "MOST", "BUT") for token in effect)
    of_performance = (
        points_back
        or has(effect, "CMP", "VAGUE", "FAIL", "CI", "SUPER", "SAME")
        or any(token.kind == "METRIC" and metrics[token.value[0]].role != "cost" for token in effect)
        or (has(effect, "DIFF", "METHOD") and not has(effect, "WE"))
    )
    of_this_study = (
        bool(topic.names.methods)
        or frame.has("METHOD", "SETTING", "PICK", "SEEDS")
        or any(t.is_("COND") or (t.definite and t.is_("METRIC", "DIFF", "CMP", "CI", "FAIL")) for t in effect)
    )
    return of_performance and of_this_study and not (of_fairness or of_precision or of_a_limit)


def _is_what_was_varied(body: Body, token: Token) -> bool:
    named = set(token.value if token.kind == "SETTING" else token.value[0].named)
    return bool(named) and named == body.varied


def _subjects(frame: Frame) -> tuple[Subject, ...]:
    """What a true sentence could speak of instead."""

    def named(kind: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for token in frame.original if token.kind == kind for name in token.value))

    names = Names(named("METHOD")[:2], named("METRIC")[:1], named("COND")[:1])
    try:
        return tuple(frame.levels(names.over(frame.topic.names.but(seeds=None))))
    except Unreadable:
        return ()
