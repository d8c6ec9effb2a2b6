"""Reads what was kept the same and what was changed: settings, seeds, data and cost."""

from dataclasses import replace

from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.claims import Subject
from scout_tui.engine.claims.reading import picks
from scout_tui.engine.claims.reading.clauses.common import state
from scout_tui.engine.claims.reading.clauses.frame import Frame, Names, Unreadable
from scout_tui.engine.claims.reading.clauses.segments import FIGURES
from scout_tui.engine.claims.reading.picks import Pick
from scout_tui.engine.claims.reading.words.tokens import Token

NOUNS = ("DATA", "EPISODE", "SEED", "SIZE", "SETTING", "PICK")
OF_RESULTS = ("irrelevant", "insensitive_to", "independent_of", "unaffected", "unchanged", "interchangeable")
AMOUNTS_OF_DATA = ("episode", "amount_of_data", "amount_of_experience", "amount_of_training_data")
NOT_RECORDED = "The evidence does not record which episodes were used."


def read_sameness(frame: Frame) -> bool:
    """Returns whether the clause was of this kind."""
    same = frame.peek("SAME")
    if same and same.is_("same", "identical") and frame.after(same).is_("NUM"):
        noun = frame.beside(same, 2)
        if noun.is_("episode") or noun.value == ("episodes",):  # the same data, not only as much of it
            frame.drop(same)
            frame.claim(c.Matched("data", not frame.negated(), frame.body.every_file))
            return False
    whose_episodes = frame.has("EPISODE") and frame.has("SEEDS", "SEED", "METHOD") and frame.has("different")
    if whose_episodes and not frame.has("METRIC", "COND", "TOTAL"):
        raise Unreadable(NOT_RECORDED)
    if frame.has("METRIC", "CMP", "DETECT", *FIGURES):
        return False
    if same and frame.has("APART") and frame.has("SETTING", "PICK") and not frame.has("METHOD", "NEG"):
        _read_all_but(frame)
        return True
    if same and frame.has(*NOUNS, "KNOB", "OTHER") and not frame.has("equally"):
        return _read_same(frame, same)
    differ = frame.peek("differ", "different", "difference", "change", "vary")
    if differ and frame.has("DATA") and not frame.has("SETTING"):
        return _read_same(frame, differ)
    return differ is not None and _read_changed(frame, differ)


def _take_picks(frame: Frame) -> list[Pick]:
    return [pick for token in frame.take_all("PICK") for pick in token.value]


def _take_settings(frame: Frame) -> set[str]:
    return {name for token in frame.take_all("SETTING") for name in token.value}


def _read_all_but(frame: Frame) -> None:
    """ "The sessions are identical apart from the bonus"."""
    excepted = frame.after(frame.take_all("APART")[0])
    names = {name for pick in excepted.value for name in pick.named} if excepted.kind == "PICK" else set()
    frame.take_all("SAME", "OTHER")
    state(frame, _take_picks(frame))
    frame.claim(c.Changed(frozenset(names | _take_settings(frame)), only=True))


def _read_changed(frame: Frame, verb: Token) -> bool:
    """ "Only the bonus differs between the sessions"."""
    of_sessions = any(token.kind == "PICK" and not token.value[0].named for token in frame.tokens)
    of_sessions |= frame.has("ONLY", "TALLY", "KNOB", "SESSION", "SEED", "WE")
    if not (of_sessions and frame.has("SETTING", "PICK", "TALLY")) or frame.has("METHOD"):
        return False
    frame.drop(verb)
    picked = _take_picks(frame)
    names = _take_settings(frame) | {name for pick in picked for name, _ in pick.stated}
    state(frame, picked)
    only, negated = bool(frame.take_all("ONLY")), frame.negated()
    if only and negated:
        raise Unreadable("Say which settings differ instead.")
    if names:
        frame.claim(c.Changed(frozenset(names), not negated, only))
    if len(picked) == 1 and picked[0].files:
        frame.topic = replace(frame.topic, names=frame.topic.names.but(picks=tuple(picked)))
    return bool(names or frame.has("TALLY"))


def _what_is_the_same(frame: Frame, word: Token) -> Token | None:
    """None where it is a result that is said to be the same, as in "the clone is unaffected by the bonus"."""
    candidates = (frame.after(word), frame.before(word), *frame.tokens)
    noun = next((t for t in candidates if t.is_(*NOUNS) and (t.kind != "PICK" or t.value[0].stated)), None)
    if noun is None or (noun.kind == "SETTING" and word.is_(*OF_RESULTS) and frame.has("METHOD")):
        return None
    if frame.after(word) == noun or noun.is_("DATA", "EPISODE"):
        return noun
    return noun if noun.kind != "PICK" and (word.word == "share" or not frame.has("METHOD")) else None


def _read_same(frame: Frame, word: Token) -> bool:
    if (noun := _what_is_the_same(frame, word)) is None:
        return False
    body, same = frame.body, (word.kind == "SAME") != frame.negated()
    across_files = any(t.kind == "PICK" and t.role == "pair" for t in frame.tokens) and not frame.has("METHOD")
    methods = [name for token in frame.take_all("METHOD") for name in token.value]
    settings = _take_settings(frame) | (noun.value[0].named if noun.kind == "PICK" else set())
    picked = _take_picks(frame)
    frame.drop(word, *frame.take_all("PIVOT"))
    state(frame, picked, every=noun.kind == "PICK")
    files = picks.files_of(picked or frame.topic.names.picks) or body.every_file
    files = frozenset(file for name in methods for file in body.files_with(name, files)) or files

    of_data = noun.is_("DATA", *AMOUNTS_OF_DATA) and word.word != "match"
    if of_data and len(picked) > 1 and not methods:
        raise Unreadable("Data and cost are compared between methods; give each session's counter instead.", word, noun)
    budgeted = not across_files and any(body.settings[name].counter for name in settings if name in body.settings)
    data_matched = noun.value == "data" and word.word == "match"
    themselves = word.is_("same", "identical") and frame.after(word) == noun and noun.written == "episodes"
    if themselves and not frame.has("evaluate", "test", "SAMPLED"):
        frame.claim(c.Matched("data", same, files))
    elif (noun.is_(*AMOUNTS_OF_DATA) or data_matched or budgeted) and "episodes" in body.metrics:
        frame.take("DATA")
        first, *rest = body.methods_in(files)
        (scope,) = frame.scopes(Names((first,), ("episodes",), picks=(Pick(files),)))
        kind: c.NullKind = "same" if same else "differs"
        frame.claim(*(c.Null(Subject(scope, replace(scope, method=other)), kind) for other in rest))
        frame.settle(Names(metrics=("episodes",), picks=tuple(picked)), [])
    elif noun.kind == "DATA":
        frame.claim(*(c.Matched(token.value, same, files) for token in frame.take_all("DATA")))
    elif noun.kind == "EPISODE" and ("starts" not in body.settings or frame.has("train")):
        raise Unreadable(NOT_RECORDED, noun)
    else:
        frame.claim(c.Changed(frozenset(settings or {"starts" if noun.kind == "EPISODE" else "seeds"}), not same))
    return True
