"""Reads clauses in turn, with what is in their brackets, handing the topic from each to the next."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.body import Body
from scout_tui.engine.claims.claims import Claim, Seeds, Subject
from scout_tui.engine.claims.reading.clauses.clause import IDLE, STRANGE, read_clause
from scout_tui.engine.claims.reading.clauses.ellipsis import share_trailing_names, unelided
from scout_tui.engine.claims.reading.clauses.frame import Frame, Topic, Unreadable
from scout_tui.engine.claims.reading.clauses.references import NAME_KINDS, names_in
from scout_tui.engine.claims.reading.clauses.segments import FIGURES, PREDICATES, VERBS, clauses
from scout_tui.engine.claims.reading.words.qualifiers import QUALIFIERS
from scout_tui.engine.claims.reading.words.tokens import Token, built, has

LEGEND = ("STAT", "CI", "TEST", "PERCENT", "UNIT", *IDLE)


def read_clauses(
    tokens: Sequence[Token], topic: Topic, body: Body, sentence: Sequence[Token]
) -> tuple[list[Claim], Topic]:
    claims: list[Claim] = []
    for segment in share_trailing_names(clauses(tokens)):
        doubtful = any(isinstance(claim, c.Unread) for claim in claims)  # then what it inherits may be wrong
        inherited = replace(topic, lost=True) if doubtful else topic
        frame = Frame(unelided(segment, topic.predicate), inherited, body, sentence)
        hosts = [item for token in segment.tokens for item in (token.value if token.kind == "NUMS" else [token])]
        try:
            read_clause(frame)
            claims += frame.claims
        except Unreadable as error:
            frame.topic = _after_a_failure(frame, topic)
            marks = tuple(token.span for token in error.tokens) or (frame.span,)
            claims.append(c.Unread(error.why, marks, _mentioned(frame), span=frame.span))
            claims += _despite_strange_words(Frame(segment, topic, body, sentence))
            if has(segment.tokens[:1], "when", "after", "once") and has(segment.tokens, *STRANGE):
                return claims, frame.topic  # what follows is about some other study
            if has(segment.tokens, "CMP"):
                hosts = []  # whose the figures in its brackets are is not known

        methods = [name for token in frame.original if token.kind == "METHOD" for name in token.value]
        mentioned = methods if len(methods) > 1 else list(dict.fromkeys([*topic.mentioned, *methods]))
        asserted = frame.original if has(frame.original, *PREDICATES, "DIFF") else frame.topic.predicate
        topic = replace(frame.topic, predicate=asserted, mentioned=tuple(mentioned[-2:]))
        for host in hosts:
            inside = replace(frame.asides.get(host.start, topic), predicate=topic.predicate)
            claims += [claim for aside in host.asides for claim in _read_aside(frame, host, aside, inside)]
    return claims, topic


def _read_aside(frame: Frame, host: Token, aside: tuple[Token, ...], topic: Topic) -> list[Claim]:
    counted = next((token for token in frame.original if token.kind == "SEEDS" and token.value.kind == "count"), None)
    numbers = [token for token in aside if not token.is_("COMMA", "AND")]
    only_seeds = host.is_("SIZE", "RUNS", "SEEDS") and all(t.kind == "NUM" and t.value.whole for t in numbers)
    if numbers and only_seeds and (len(numbers) > 1 or host == counted):  # "three seeds (7, 19, 41)"
        aside = (built("SEEDS", Seeds("named", tuple(int(token.value.value) for token in numbers)), *aside),)
    names_one = host.kind == "SEEDS" or (host.is_("METHOD", "COND", "PICK") and len(host.value) == 1)
    if has(aside, *FIGURES):
        if names_one and not frame.settled:  # "followed by the clone (0.68)"
            aside = (replace(host, asides=()), *aside)
    elif counted and has(aside[:1], "SEEDS") and aside[0].value.kind == "named":
        # "One run failed (seed 7)": the clause again, of the seeds named.
        aside = (*(aside[0] if token == counted else replace(token, asides=()) for token in frame.original), *aside[1:])
        topic = replace(topic, names=topic.names.but(seeds=None))
    elif all(token.is_(*LEGEND) for token in aside) and has(frame.sentence, "SPREAD", "SPAN", "P"):
        return []  # "(mean ± sd)"
    return read_clauses(aside, topic, frame.body, frame.sentence)[0]


def _after_a_failure(frame: Frame, before: Topic) -> Topic:
    """The topic is the names that the clause began with, or is lost if its subject was not understood."""
    tokens = frame.original
    first = {token.kind: token for token in reversed(tokens) if token.is_(*NAME_KINDS)}
    if sum(token.kind == "PICK" for token in tokens) > 1:
        del first["PICK"]
    subject = takewhile(lambda token: not token.is_(*VERBS, *PREDICATES), tokens)
    strange_subject = has(subject, "WORD", "FOREIGN") and not has(tokens, "PRONOUN", "WE")
    lost = (strange_subject or before.lost) and not has(tokens, "METHOD")
    names = names_in(frame, list(first.values())).over(frame.topic.names)
    return Topic(names=names, pinned=before.pinned, usual=before.usual, lost=lost)


def _mentioned(frame: Frame) -> tuple[Subject, ...]:
    """What a wording that can be checked might speak of."""
    names = frame.topic.names
    try:
        return tuple(frame.levels(names.but(seeds=None, picks=tuple(pick for pick in names.picks if pick.files))))
    except Unreadable:
        return ()


def _despite_strange_words(frame: Frame) -> list[Claim]:
    """What the clause claims if a word or two that are not understood are only colour.

    The clause stays unread, so this can flag a sentence but never tick it.
    """
    tokens = frame.original
    strange = [token for token in tokens if token.is_(*STRANGE)]
    compared = sum(token.kind == "METHOD" for token in tokens) > 1 and has(tokens, "CMP", "SAME", "DIFF")
    if not 0 < len(strange) <= 2 or not (compared or has(tokens, "METRIC", "TARGET")):
        return []
    if not all(_may_be_colour(frame, token) for token in strange):
        return []
    frame.drop(*strange)
    frame.original = tuple(frame.tokens)
    try:
        read_clause(frame)
    except Unreadable:
        return []
    return [claim for claim in frame.claims if not isinstance(claim, c.Setup)]


def _may_be_colour(frame: Frame, word: Token) -> bool:
    """Not where it could be another method, metric, condition or setting."""
    before, after = frame.before(word), frame.after(word)
    plain = word.kind != "FOREIGN" and word.word not in QUALIFIERS and word.written.islower()
    after_the_subject = has(frame.original[: frame.original.index(word)], "METHOD")
    a_noun = after.is_("AUX") or before.is_("COMMA", "AND", "WORD", "PREP", "PIVOT", "CMP", "SAME", "TOTAL", *FIGURES)
    modifies = after.is_("METHOD", "METHODS", "METRIC", "SETTING", "NUM") and not before.is_("METHOD", "AUX")
    return plain and after_the_subject and not (a_noun or modifies)
