"""Reads one clause. Each step uses up the tokens that it understands, and none may be left over."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.body import Body
from scout_tui.engine.claims.claims import Claim, Subject
from scout_tui.engine.claims.reading import figures, ranks, setups
from scout_tui.engine.claims.reading.clauses import FIGURES, PREDICATES, VERBS, Segment, clauses
from scout_tui.engine.claims.reading.comparisons import compares, read_comparison
from scout_tui.engine.claims.reading.frame import Frame, Names, Topic, Unreadable
from scout_tui.engine.claims.reading.implications import add_implications
from scout_tui.engine.claims.reading.references import NAME_KINDS, names_in, resolve_pointers
from scout_tui.engine.claims.reading.tokens import Token, at, built, has
from scout_tui.engine.claims.reading.vocabulary import QUALIFIERS

IDLE = (
    "VERB", "AUX", "PREP", "PRONOUN", "THERE", "WE", "COMMA", "COLON", "AND", "MEAN", "METHODS", "CONDITIONS",
    "SESSION", "SEED", "EPISODE", "ALL", "ORDER", "SHOW", "about", "around", "PER",
)  # fmt: skip
"""Kinds that may be left over, since alone they assert nothing."""
STRANGE = ("WORD", "FOREIGN", "VAGUE")


def read_clauses(
    tokens: Sequence[Token], topic: Topic, body: Body, sentence: Sequence[Token]
) -> tuple[list[Claim], Topic]:
    claims: list[Claim] = []
    for segment in _share_trailing_names(clauses(tokens)):
        doubtful = any(isinstance(claim, c.Unread) for claim in claims)  # then what it inherits may be wrong
        frame = Frame(
            _unelided(segment, topic), replace(topic, lost=True) if doubtful else topic, body, sentence
        )
        try:
            _read(frame)
            claims += frame.claims
        except Unreadable as error:
            marks = tuple(token.span for token in error.tokens) or (frame.span,)
            claims.append(c.Unread(error.why, marks, _mentioned(frame), span=frame.span))
            lost = has(_subject_of(frame.original), "WORD", "FOREIGN") and not has(
                frame.original, "METHOD", "PRONOUN", "WE"
            )
            frame.topic = Topic(
                names=_best_guess(frame),
                pinned=topic.pinned,
                usual=topic.usual,
                lost=lost or (topic.lost and not has(frame.original, "METHOD")),
            )
            claims += _despite_strange_words(segment, topic, body, sentence)
        methods = [name for token in frame.original if token.kind == "METHOD" for name in token.value]
        asserted = frame.original if has(frame.original, *PREDICATES, "DIFF") else frame.topic.predicate
        topic = replace(
            frame.topic,
            predicate=asserted,
            mentioned=tuple(dict.fromkeys([*topic.mentioned, *methods]))[-2:]
            if len(methods) < 2
            else tuple(methods[-2:]),
        )
        for host in [
            item for token in segment.tokens for item in (token.value if token.kind == "NUMS" else [token])
        ]:
            for aside in host.asides:
                inner = replace(frame.asides.get(host.start, topic), predicate=topic.predicate)
                claims += _read_aside(host, aside, inner, frame, sentence)
    return claims, topic


def _subject_of(tokens: Sequence[Token]) -> list[Token]:
    return list(takewhile(lambda token: not token.is_(*VERBS, *PREDICATES), tokens))


def _despite_strange_words(
    segment: Segment, topic: Topic, body: Body, sentence: Sequence[Token]
) -> list[Claim]:
    """What the clause claims if a word or two that are not understood are only colour.

    The clause stays unread, so this can flag a sentence but never tick it. Words that could be another
    method, condition or setting (before the subject, or after a preposition) are not taken for colour.
    """
    tokens = segment.tokens
    strange = [index for index, token in enumerate(tokens) if token.is_(*STRANGE)]
    method = next((index for index, token in enumerate(tokens) if token.kind == "METHOD"), len(tokens))
    compared = sum(token.kind == "METHOD" for token in tokens) > 1 and has(tokens, "CMP", "SAME", "DIFF")
    if (
        not 0 < len(strange) <= 2
        or not (compared or has(tokens, "METRIC", "TARGET"))
        or min(strange) < method
    ):
        return []
    for index in strange:
        word = tokens[index]
        if (
            at(tokens, index + 1).is_("AUX")
            or word.kind == "FOREIGN"
            or word.word in QUALIFIERS
            or not word.written.islower()
        ):
            return []
        if at(tokens, index - 1).is_(
            "COMMA", "AND", "WORD", "PREP", "PIVOT", "CMP", "SAME", "TOTAL", *FIGURES
        ) or (
            at(tokens, index + 1).is_("METHOD", "METHODS", "METRIC", "SETTING", "NUM")
            and not at(tokens, index - 1).is_("METHOD", "AUX")
        ):
            return []
    frame = Frame(
        replace(segment, tokens=tuple(token for token in tokens if not token.is_(*STRANGE))),
        topic,
        body,
        sentence,
    )
    try:
        _read(frame)
    except Unreadable:
        return []
    return [claim for claim in frame.claims if not isinstance(claim, c.Setup)]


def _read_aside(
    host: Token, aside: tuple[Token, ...], topic: Topic, frame: Frame, sentence: Sequence[Token]
) -> list[Claim]:
    if host.is_("SIZE", "RUNS", "SEEDS") and all(
        token.is_("COMMA", "AND") or (token.kind == "NUM" and token.value.whole) for token in aside
    ):
        seeds = tuple(int(token.value.value) for token in aside if token.kind == "NUM")
        if len(seeds) > 1 or (host.kind == "SEEDS" and host.value.kind == "count"):
            aside = (built("SEEDS", c.Seeds("named", seeds), *aside),)
    if (
        (host.kind == "SEEDS" or (host.is_("METHOD", "COND", "PICK") and len(host.value) == 1))
        and not frame.settled
        and has(aside, *FIGURES)
    ):
        aside = (replace(host, asides=()), *aside)  # "followed by the clone (0.68)"
    counted = next(
        (token for token in frame.original if token.kind == "SEEDS" and token.value.kind == "count"), None
    )
    if counted and has(aside[:1], "SEEDS") and aside[0].value.kind == "named" and not has(aside, *FIGURES):
        # "One run failed (seed 7)": the clause again, of the seeds named.
        again = [replace(token, asides=()) if token != counted else aside[0] for token in frame.original]
        return read_clauses(
            [*again, *aside[1:]], replace(topic, names=replace(topic.names, seeds=None)), frame.body, sentence
        )[0]
    if all(
        token.is_("STAT", "CI", "MEAN", "TEST", "PERCENT", "UNIT", "COMMA", *IDLE) for token in aside
    ) and has(sentence, "SPREAD", "SPAN", "P"):
        return []  # a legend: "(mean ± sd)"
    return read_clauses(aside, topic, frame.body, sentence)[0]


def _read(frame: Frame) -> None:
    if strange := [
        token
        for token in frame.tokens
        if token.is_(*STRANGE) or (token.written == "runs" and frame.beside(token, -1).is_("it"))
    ]:
        raise Unreadable("", *strange)
    shades = frame.take_all("STILL", "SLIGHTLY", "CONSISTENTLY", "DECLARED")
    frame.original = tuple(frame.tokens)
    resolve_pointers(frame)
    setups.list_compared(frame)
    _data_as_episodes(frame)
    if not (setups.read_changes(frame) or ranks.read_failure_mode(frame) or setups.read_failed_runs(frame)):
        if (compares(frame) or (frame.has("overlap") and not frame.has(*FIGURES))) and not frame.has(
            "TARGET"
        ):
            read_comparison(frame)
        else:
            figures.everywhere(frame)
            figures.never_once(frame)
            only = _exclusive(frame)
            _note_the_starting_point(frame)
            frame.own = names_in(frame, frame.take_all(*NAME_KINDS))
            _no_other_seed(frame)
            ranks.read_rank(frame)
            figures.read_containment(frame)
            figures.read_target(frame)
            figures.read_extremes(frame)
            _read_sweeping_figure(frame)
            _nobody_else(frame, only)
    elif frame.has(*FIGURES):
        figures.read_figure(frame)
    figures.read_followers(frame)
    add_implications(frame, shades)
    _check_quantifiers(frame)
    if not has(frame.original, *FIGURES):
        frame.take_all("KNOB", "comparison")
    if frame.settled or any(token.asides for token in frame.tokens):
        frame.take_all("COLOUR")
    if frame.settled:
        setups.read_tallies(frame)
    else:
        _check_it_only_sets_the_scene(frame)
        setups.read_setup(frame)
    if has(frame.sentence, "SPREAD", "SPAN", "P") and not has(frame.original, *FIGURES):
        frame.take_all("STAT", "CI", "TEST")
    frame.tokens = [token for token in frame.tokens if not _merely(frame, token)]
    if left := [token for token in frame.tokens if not token.is_(*IDLE)]:
        raise Unreadable("", *left)


def _check_quantifiers(frame: Frame) -> None:
    """ "In every episode" and "at every budget" must not be passed over."""
    for word in frame.original:
        noun = frame.beside(word, 1)
        unused = (
            noun in frame.tokens
            and noun.is_("EPISODE", "SESSION", "KNOB", "CONDITIONS")
            and word in frame.tokens
        )
        if (
            word.kind == "ALL"
            and frame.settled
            and (unused or noun.is_("SETTING"))
            and any(
                isinstance(claim, c.Quantity) and claim.subject.other or isinstance(claim, c.Target)
                for claim in frame.claims
            )
        ):
            raise Unreadable("The evidence does not compare them in every one of those.", word, noun)


def _merely(frame: Frame, token: Token) -> bool:
    """ "Only reached 0.68" belittles a figure; "wins only with bonus 8" would say more."""
    if token.kind != "ONLY":
        return False
    after = frame.beside(token, 1)
    if token.word == "alone" or any(
        t.kind == "SEEDS" and t.value.kind == "named" and t.value == frame.own.seeds
        for t in (after, frame.beside(token, 2))
    ):
        return False
    if after.is_("VERB", "METRIC", "AUX", "MEAN"):
        return (
            has(frame.original, *FIGURES)
            and not has(frame.original, "CMP")
            and not any(t.kind == "BOUND" for t in frame.original)
        )
    return (
        after.is_(*FIGURES, "SEEDS", "SIZE", "RUNS", "by", "TOTAL")
        or frame.beside(token, 2).is_("SEEDS", "SIZE", "NUM")
        or (after.is_("NOTHING") and frame.beside(token, -1).is_(*FIGURES, "SIZE"))
    )


def _data_as_episodes(frame: Frame) -> None:
    """ "More data" and "twice as many episodes" compare the episode counter."""
    noun = frame.peek("episode", "amount_of_data") or next(
        (t for t in frame.tokens if t.kind == "DATA" and t.value == "data"), None
    )
    if (
        noun
        and "episodes" in frame.body.metrics
        and not frame.has("METRIC", "SAMPLED")
        and frame.beside(noun, -1).is_("more", "fewer", "less", "NUM")
        and compares(frame)
    ):
        made = replace(noun, kind="METRIC", word="", value=("episodes",))
        frame.tokens = [made if token == noun else token for token in frame.tokens]
        frame.original = tuple(frame.tokens)


def _read_sweeping_figure(frame: Frame) -> None:
    """ "Never fell below 0.6" is about every seed, and sweeping."""
    words = frame.take_all("ALWAYS", "GUARANTEE") if frame.has("BOUND") else []
    frame.take_all("PERFECT") if any(
        t.kind == "NUM" and (t.value.value in (0, 1, 100) or frame.has("TOTAL")) for t in frame.tokens
    ) and frame.beside(frame.peek("PERFECT") or frame.original[0], 1).is_("NUM", "METRIC") else None
    if words:
        frame.own = replace(frame.own, seeds=frame.own.seeds or c.Seeds("every"))
        frame.tokens += [replace(word, kind="NEG") for word in words if word.value is False]
    made = len(frame.claims)
    figures.read_figure(frame)
    if words:
        frame.claims[made:] = [c.Sweeping(claim, span=claim.span) for claim in frame.claims[made:]]


def _note_the_starting_point(frame: Frame) -> None:
    """ "We raised the bonus from 0 to 8" makes bonus 0 the other side of what follows."""
    base = next(
        (token for token in frame.tokens if token.is_("PICK", "METHOD") and token.role == "base"), None
    )
    if base and not frame.has(*PREDICATES):
        frame.tokens.remove(base)
        frame.topic = replace(frame.topic, versus=names_in(frame, [base]), side_by_side=None)
        setups.state(frame, base.value if base.kind == "PICK" else ())


def _no_other_seed(frame: Frame) -> None:
    """ "Only seed 7 fell below 0.5" counts the seeds that did."""
    only, seeds = frame.peek("ONLY"), frame.own.seeds
    if (
        only
        and seeds
        and seeds.kind == "named"
        and has([frame.beside(only, step) for step in (-1, 1, 2)], "SEEDS")
    ):
        frame.tokens.remove(only)
        frame.own = replace(frame.own, seeds=c.Seeds("count", seeds.names, c.Number(len(seeds.names))))


def _exclusive(frame: Frame) -> Token | None:
    """The name in "only the reward learner" or "only on Hopper"."""
    only = frame.peek("ONLY")
    if only is None:
        return None
    near = [frame.beside(only, step) for step in ((-1,) if only.word == "alone" else (1, 2))]
    name = near[0] if not near[0].is_("PREP") or len(near) == 1 else near[1]
    if frame.beside(only, 1).is_("METHODS"):
        name = frame.peek("METHOD") or name
    if not (
        name.is_("METHOD", "COND") or (name.is_("PICK") and near[0].is_("PREP") and frame.has("TARGET"))
    ) or frame.beside(name, 1).is_("SEEDS"):
        return None
    frame.tokens.remove(only)
    return name


def _nobody_else(frame: Frame, name: Token | None) -> None:
    if name is None:
        return
    body = frame.body
    kind = {"METHOD": "method", "COND": "condition", "PICK": "files"}[name.kind]
    others: list[Any] = [
        other for other in (body.methods if kind == "method" else body.conditions) if other not in name.value
    ]
    if kind == "files":
        others = [
            frozenset({file}) for file in body.every_file.difference(*(pick.files for pick in name.value))
        ]
    for claim in list(frame.claims):
        if not isinstance(claim, c.Target):
            raise Unreadable("Say what the others did instead of “only”.", name)
        frame.claims += [
            replace(claim, subject=Subject(replace(claim.subject.scope, **{kind: other})), met=not claim.met)
            for other in others
        ]


def _check_it_only_sets_the_scene(frame: Frame) -> None:
    """ "The clone succeeds" and "so does the clone" say something of results, though nothing that can be measured."""
    own = frame.own
    spoken_for = (
        frame.has("WE")
        or not frame.has_verb
        or has(frame.original, "PICK", "SIZE", "RUNS", "TALLY", "TOTAL", "WHOLE", "compare")
        or (own.seeds and len(own.seeds.names) > 1)
        or frame.has("consider", "look_at", "turn_to", "train", "evaluate", "fit")
    )
    if (own.seeds and own.seeds.kind in ranks.EXTREMES and not frame.has_verb) or any(
        token.asides for token in frame.original if token.kind != "PICK"
    ):
        return
    if frame.topic.predicate and frame.joint and own == Names():
        frame.take_all("COLOUR")  # "..., which is nice"
    if (colour := frame.peek("COLOUR")) and any(
        t.is_("NUM", "SPAN", "CMP", "PICK") and t.start > colour.start for t in frame.sentence
    ):
        frame.take_all("COLOUR", "SETTING")  # "success is poor, at 0.04"
        return
    if (
        own.metrics
        and not frame.has("WE", "consider", "look_at", "turn_to")
        and (frame.has_verb or own.methods and own.seeds)
    ) or (
        (own.methods or own.conditions or frame.has("PRONOUN"))
        and (
            not spoken_for
            or (frame.topic.predicate and frame.joint and not frame.has("WE") and not own.picks)
        )
    ):
        raise Unreadable("It gives no figure, bound or comparison that can be measured.")


def _unelided(segment: Segment, topic: Topic) -> Segment:
    """ "But the clone did not" and "and by 0.3 on Walker" borrow the rest from the clause before."""
    tokens, earlier = segment.tokens, topic.predicate
    if not earlier or has(tokens, "VERB", "WE", "CMP", "DIFF") or not has(tokens, *NAME_KINDS):
        return segment
    bare_verb = (
        has(tokens[-1:], "AUX", "NEG")
        or has(tokens[:2], "NEG", "neither")
        or has(tokens[:1], "AUX")
        or (has(tokens[:1], "as") and has(tokens[1:2], "AUX"))
        or has(tokens, "did", "does", "do_so", "does_so", "did_so")
    )
    echoes = bare_verb and not has(tokens, *PREDICATES, "SIZE", "TALLY", "WORD", "being")
    continues = (
        has(earlier, "CMP")
        and not has(tokens, "AUX")
        and (has(tokens, "by") or any(t.kind == "SPAN" and t.written == "from" for t in tokens))
    )
    if not (echoes or continues):
        return segment
    kinds = {token.kind for token in tokens if token.is_(*NAME_KINDS) and token.role != "base"}
    kept = []
    for token in earlier:
        if token.kind in kinds:
            kinds.remove(token.kind)
            kept.append(next(new for new in tokens if new.kind == token.kind))
        elif not token.is_("NEG", "NO", "ONLY") and not (continues and token.is_(*FIGURES, "by")):
            kept.append(replace(token, asides=()))
    new = [token for token in tokens if token not in kept]
    new = [replace(token, kind="NEG", word="") if token.is_("neither") else token for token in new]
    return Segment((*kept, *new), segment.joint)


def _share_trailing_names(segments: list[Segment]) -> list[Segment]:
    """In "the clone got 0.68 and RL 0.91 with bonus 0", the last words go with both."""
    for index in range(len(segments) - 2, -1, -1):
        segment, following = segments[index], segments[index + 1]
        figure = next((token for token in following.tokens if token.is_(*FIGURES, "SUPER", "CMP")), None)
        attached = has(following.joint, "with", "at")
        parallel = any(
            has(following.tokens, kind) and has(segment.tokens, kind) for kind in ("METHOD", "METRIC")
        ) and not has(following.tokens, "VERB", "AUX")
        if figure and segment.asserts and (attached or parallel):
            earlier = [token for before in segments[: index + 1] for token in before.tokens]
            shared = [
                t
                for t in following.tokens
                if t.is_("PICK", "COND", "METRIC", "TOTAL", "SAMPLED")
                and not has(earlier, t.kind)
                and (
                    t.start > figure.start
                    or (
                        attached
                        and t.kind == "METRIC"
                        and has(segment.tokens, "CMP", "SUPER", "SEEDS")
                        and not has(segment.tokens, *FIGURES)
                    )
                )
            ]
            if has(following.tokens, "METRIC") and has(segment.tokens, "METRIC"):
                shared = [token for token in shared if token.is_("PICK", "COND")]
            if not (attached and has(segment.tokens, *FIGURES)):
                segments[index] = replace(
                    segment, tokens=(*segment.tokens, *(replace(t, asides=()) for t in shared))
                )
            else:
                segments[index] = replace(
                    segment,
                    tokens=(
                        *segment.tokens,
                        *(replace(t, asides=()) for t in shared if t.is_("PICK", "COND")),
                    ),
                )
    return segments


def _best_guess(frame: Frame) -> Names:
    """After a clause that was not understood, the topic is the names that it began with."""
    first = {token.kind: token for token in reversed(frame.original) if token.is_(*NAME_KINDS)}
    if sum(token.kind == "PICK" for token in frame.original) > 1:
        first.pop("PICK", None)
    return names_in(frame, list(first.values())).over(frame.topic.names)


def _mentioned(frame: Frame) -> tuple[Subject, ...]:
    try:
        return tuple(
            Subject(scope)
            for scope in frame.scopes(
                replace(
                    frame.topic.names if not has(frame.original, *NAME_KINDS) else _best_guess(frame),
                    seeds=None,
                    picks=tuple(p for p in _best_guess(frame).picks if p.files),
                )
            )
        )
    except Unreadable:
        return ()
