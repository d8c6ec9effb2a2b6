"""Reads comparisons, differences and null results."""

from dataclasses import replace

from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.claims import POSITIVE, Claim, Number, Range, Seeds, Statistic, Subject, Test
from scout_tui.engine.claims.reading.clauses import FIGURES
from scout_tui.engine.claims.reading.figures import (
    about,
    check_unit,
    named_test,
    read_containment,
    side_figure,
    test_of,
)
from scout_tui.engine.claims.reading.frame import Frame, Options, Unreadable
from scout_tui.engine.claims.reading.sides import Sides, Split, find_sides, split, unit_in
from scout_tui.engine.claims.reading.tokens import Token, has

ALPHA = Number(0.05)
LOOKED = ("find", "see", "observe", "notice", "measure", "show", "reveal", "record", "note", "emerge")


def compares(frame: Frame) -> bool:
    tested = frame.has("P", "PVALUE", "TEST") and (
        frame.has("METHOD", "PICK", "METRIC", "COND", "PVALUE") or not frame.topic.contrast
    )
    moved = frame.has("from") and frame.has("to") and sum(token.kind == "NUM" for token in frame.tokens) == 2
    spanned = (
        not frame.has("CI", "SEED", "SIZE")
        and any(t.kind == "SPAN" and t.written == "from" for t in frame.tokens)
        and (
            frame.has("go", "take", "bring", "push", "move", "nudge", "bump", "PICK")
            or bool(frame.topic.versus)
        )
        and not frame.has("extend", "stretch")
    )
    multiplied = any(unit_in(token) == "times" for token in frame.tokens)
    return (
        tested
        or moved
        or spanned
        or multiplied
        or frame.has("CMP", "DIFF", "MINUS", "SAME", "UNDETECTED", "DETECT", "RATIO")
    )


def read_comparison(frame: Frame) -> None:
    word = (
        frame.peek("CMP")
        or frame.peek("SAME", "UNDETECTED")
        or frame.peek("DIFF")
        or frame.peek("DETECT", "RATIO")
    )
    if len(directions := [token for token in frame.tokens if token.kind == "CMP"]) > 1:
        if (
            len({token.value.sense in ("better", "higher") for token in directions}) > 1
            or len(directions) > 2
        ):
            raise Unreadable("It makes several comparisons at once.", *directions)
    if (
        word
        and word.kind == "CMP"
        and word.value.form == "change"
        and (gap := frame.peek("gap", "difference", "margin"))
        and gap.start < word.start
    ):
        raise Unreadable("A change in a difference is not measured; give the difference itself.", gap, word)
    if (
        len(directions) == 2
        and directions[0].value.form in ("noun", "change")
        and directions[1].value.form == "adjective"
    ):
        raise Unreadable(
            "One difference against another is not measured; give each with its interval.", *directions
        )
    if (
        knob := frame.peek("KNOB")
        or frame.peek("spread", "range", "vary")
        and not frame.has("SPAN")
        and frame.peek("CI")
    ):
        raise Unreadable("", knob)
    strict = frame.has("MINUS") or (word is not None and word.value == "effect")
    tokens = split(frame, word)
    sides = find_sides(frame, word, tokens)
    frame.take_all("CMP")
    contrasts = sides.subjects(frame)
    directed = word is not None and word.kind == "CMP" and not sides.of_figures
    if sides.of_figures or (word is None and sides.credited):
        frame.claim(*(c.Null(subject, "differs") for subject in contrasts))
    subjects = (
        [replace(s, sign=_sign(frame, word, s, tokens.passive)) for s in contrasts]
        if word and directed
        else contrasts
    )
    if frame.has("ALWAYS") or (frame.has("consistently")):
        subjects = [
            replace(
                s,
                scope=replace(s.scope, seeds=Seeds("every")),
                other=s.other and replace(s.other, seeds=Seeds("every")),
            )
            for s in subjects
        ]

    gaps = tuple(replace(subject, sign=0) for subject in contrasts)
    flipped = tuple(replace(subject, sign=-1) for subject in contrasts)
    measured: Options = (
        (tuple(subjects), tuple(contrasts))
        if directed
        else (tuple(contrasts), gaps)
        if strict or sides.ordered
        else (gaps, tuple(contrasts), flipped)
    )
    if frame.has("MINUS") or has(frame.original, "MINUS"):
        measured = (tuple(contrasts),)
    levels = tuple(Subject(subject.scope) for subject in contrasts)
    left, right = sides.pairs[0]
    names = left if len(sides.pairs) == 1 else replace(left, methods=frame.own.methods or left.methods)
    frame.settle(
        names,
        [],
        versus=right,
        side_by_side=None,
        contrast=tuple(contrasts),
        measured=measured,
        figured=(levels, *measured) if directed or frame.has("SAME") else measured,
    )
    _topics_for_asides(frame, tokens, contrasts, measured)
    frame.settled = True

    if frame.has("CONTAIN", "EXCLUDE", "UNLIKELY") and frame.has("NUM", "BOUND"):
        frame.take_all("DIFF", "ANY")
        if not directed and frame.has("BOUND"):
            frame.topic = replace(frame.topic, measured=(gaps,))
        read_containment(frame)
        return
    if frame.take("overlap"):
        frame.take_all("CI")
        kind: c.NullKind = "apart" if frame.negated() else "overlap"
        frame.claim(*(c.Null(subject, kind) for subject in contrasts))
        return
    if frame.has("PVALUE") and (value := frame.take("NUM", "BOUND")):
        frame.take_all("PVALUE", "DIFF")
        test = named_test(frame)
        frame.claim(*(c.Quantity(subject, value.value, test) for subject in contrasts), marked=[value])
        return
    figures = [
        token
        for token in frame.tokens
        if token.is_(*FIGURES)
        and not (token.kind == "SPAN" and (frame.has("CI") or token.written == "bracketed"))
    ]
    amounts = [token for token in figures if _is_amount(frame, word, token, directed)]
    if len(amounts) > 1:
        raise Unreadable("Which figure is the difference is not clear.", *amounts)
    negated = frame.negated()
    if negated and amounts and amounts[0].kind != "BOUND":
        raise Unreadable("It denies a figure; state the one that was measured.", *amounts)
    observed = bool(frame.take_all("OBSERVED"))
    if word and directed and not (negated and amounts):
        _direction(frame, word, subjects, negated, observed)
    elif (
        word
        and not amounts
        and (
            negated
            or word.is_("SAME", "UNDETECTED", "DETECT")
            or frame.has("DETECT")
            or (word.value in ("differ", "effect") and not figures and not frame.has("SPAN", "P"))
        )
    ):
        _null(frame, word, contrasts, negated)
    elif negated and not amounts:
        raise Unreadable("What it denies is not clear.")
    elif frame.take("DETECT"):
        frame.claim(*(c.Null(subject, "detected") for subject in contrasts))
    frame.take_all("DIFF", *(() if directed else ("SAME", "UNDETECTED")))
    if directed and not negated and frame.has("TEST") and not has(frame.sentence, "P", "PVALUE"):
        test = named_test(frame)  # "the permutation test shows that A beats B"
        frame.claim(*(c.Quantity(subject, Range(high=ALPHA, strict=True), test) for subject in contrasts))
    for token in figures:
        frame.tokens.remove(token)
        if token in amounts:
            _amount(frame, token, subjects, sides, directed, negated, observed)
        else:
            _side_figures(frame, token, contrasts, token in tokens.right, word)
    frame.take_all("TEST") if not frame.has("P") else None
    frame.take_all("CI") if not frame.has("SPAN", "SPREAD") else None
    check_unit(frame, names)


def _sign(frame: Frame, word: Token, subject: Subject, passive: bool) -> int:
    sense = word.value.sense
    upward = sense in ("better", "higher")
    inverted = sense in ("better", "worse") and frame.body.metrics[subject.scope.metric].lower_is_better
    return 1 if upward ^ inverted ^ passive else -1


def _topics_for_asides(frame: Frame, tokens: Split, contrasts: list[Subject], measured: Options) -> None:
    """A figure in brackets after a side's name is that side's."""
    for side, members in ((0, tokens.left), (1, tokens.right)):
        levels = tuple(
            Subject(subject.other if side and subject.other else subject.scope) for subject in contrasts
        )
        for token in members:
            closes = token == frame.original[-1] or side == 1
            if token.is_("METHOD", "PICK", "COND", "METRIC", "SEEDS") and (side or not closes):
                own: Options = (levels, *measured) if closes else (levels,)
                frame.asides[token.start] = replace(
                    frame.topic, figured=own, measured=measured if closes else own
                )


def _is_amount(frame: Frame, word: Token | None, token: Token, directed: bool) -> bool:
    """Whether a figure is the size of the difference, not one side's own value."""
    before, after = frame.beside(token, -1), frame.beside(token, 1)
    if before.is_("by") or unit_in(token) in ("points", "times"):
        return True
    if (
        before.is_("from", "to")
        or (before.is_("at") and (directed or not has(frame.original, "DIFF")))
        or (token.kind == "SPAN" and token.written != "between")
        or word is None
    ):
        return word is None and has(frame.original, "MINUS")
    if not directed:
        return word.is_("DIFF", "RATIO", "CMP") or has(frame.original, "DIFF")
    form = word.value.form
    if token.start < word.start:
        return has(frame.original, "DIFF") or (
            form != "verb"
            and (after == word or (after.is_("METRIC", "UNIT", "EPISODE") and frame.beside(token, 2) == word))
        )
    return form in ("noun", "change") or has(frame.original, "DIFF")


def _looked_for(frame: Frame, word: Token) -> bool:
    """ "We found no difference" and "none was seen" report a search; "it makes no difference" does not."""
    verb = frame.peek(*LOOKED)
    if verb is None or frame.beside(word, -2).is_("make"):
        return False
    return verb.start < word.start or frame.beside(verb, -1).is_("AUX")


def _direction(frame: Frame, word: Token, subjects: list[Subject], negated: bool, observed: bool) -> None:
    sweeping = frame.take_all("ALWAYS", "GUARANTEE")
    negated ^= any(token.value is False for token in sweeping)
    tested = frame.take_all("DETECT") or (word.role == "base" and _looked_for(frame, word))
    for subject in subjects:
        plain = observed or frame.body.metrics[subject.scope.metric].role == "cost"
        claim: Claim = c.Quantity(
            subject, POSITIVE.opposite() if negated else POSITIVE, "observed" if plain else "mean"
        )
        if negated and tested:
            claim = c.Null(subject, "unshown")
        frame.claim(c.Sweeping(claim) if sweeping else claim, marked=[word, *sweeping])


def _null(frame: Frame, word: Token, contrasts: list[Subject], negated: bool) -> None:
    detection = frame.take_all("DETECT")
    looked = (
        bool(detection)
        or _looked_for(frame, word)
        or frame.has("distinguishable", "distinguish", "tell_apart")
    )
    frame.take_all("ANY", "APPROX")
    kind: c.NullKind
    if word.kind == "SAME":
        kind = "differs" if negated else "same"
    elif word.kind == "UNDETECTED":
        kind = "detected" if negated else "undetected"
    else:
        kind = ("undetected" if looked else "same") if negated else ("detected" if detection else "differs")
    by_interval = tuple(c.Null(subject, kind) for subject in contrasts)
    significance = has(
        [word, *detection], "significant", "significantly", "significance", "insignificant", "non_significant"
    )
    if kind in ("detected", "undetected") and (
        frame.has("TEST") or (significance and has(frame.sentence, "TEST", "P"))
    ):
        named_here, test = frame.has("TEST"), named_test(frame)
        below = Range(high=ALPHA, strict=True)
        by_p = tuple(
            c.Quantity(subject, below if kind == "detected" else below.opposite(), test)
            for subject in contrasts
        )
        frame.claim(
            *(by_p if named_here else [c.Readings((by_p, by_interval), "first")]), marked=[word, *detection]
        )
    else:
        frame.claim(*by_interval, marked=[word, *detection])


def _amount(
    frame: Frame,
    token: Token,
    subjects: list[Subject],
    sides: Sides,
    directed: bool,
    negated: bool,
    observed: bool,
) -> None:
    if token.kind == "NUMS":
        if len(token.value) != len(subjects):
            raise Unreadable("Which figure goes with which name is not clear.", token)
        frame.take("ORDER")
        for item, subject in zip(token.value, subjects, strict=True):
            _amount(frame, item, [subject], sides, directed, negated, observed)
        return
    test: Test = token.value if token.kind != "SPAN" else test_of(frame, token, subjects[0].scope.metric)
    if negated and isinstance(test, Range):
        test = test.opposite()
    number = test if isinstance(test, Number) else test.low or test.high
    assert number is not None
    relative = (
        bool(frame.take_all("RELATIVE"))
        or has(frame.original, "fewer")
        or frame.beside(token, 1).is_("relative_to")
    )
    statistic: Statistic = "observed" if observed else "mean"
    if number.unit == "times" or frame.take("RATIO"):
        word = next((t for t in frame.original if t.kind == "CMP"), None)
        shrinks = directed and number.value > 1 and word is not None and subjects[0].sign < 0
        for subject in subjects:
            assert subject.other
            if not directed and number.value != 1:
                frame.claim(
                    c.Quantity(
                        replace(subject, sign=1 if number.value > 1 else -1), POSITIVE, _plain(frame, subject)
                    ),
                    marked=[token],
                )
            ratio = Subject(subject.other, subject.scope) if shrinks else replace(subject, sign=1)
            frame.claim(c.Quantity(ratio, test, "ratio"), marked=[token])
        return

    def make(subject: Subject) -> list[Claim]:
        metric = frame.body.metrics[subject.scope.metric]
        absolute = c.Quantity(subject, test, statistic if metric.role != "cost" else "observed")
        if number.unit not in ("%", "share"):
            return [absolute]
        share = c.Quantity(subject, test, "relative")
        if relative or not frame.body.is_rate(subject.scope):
            return [share]
        return [c.Readings(((absolute,), (share,)), "any" if isinstance(test, Number) else "first")]

    natural = tuple(replace(subject, sign=1) for subject in subjects)
    flipped = tuple(replace(subject, sign=-1) for subject in subjects)
    if directed:
        options: Options = (natural,) if number.signed and number.value < 0 else (tuple(subjects),)
    elif has(frame.original, "MINUS") or (
        number.signed and has(frame.original, "change", "effect", "shift", "move")
    ):
        options = (natural,)
    else:
        options = (
            (natural, flipped)
            if number.signed
            else (tuple(replace(subject, sign=0) for subject in subjects),)
        )
    claims = about(options, make)
    if len(options) > 1 and sides.ordered:
        claims = [
            replace(claim, needs="first") if isinstance(claim, c.Readings) else claim for claim in claims
        ]
    frame.claim(*claims, marked=[token])
    frame.topic = replace(frame.topic, figured=frame.topic.measured, unit=number.unit)
    if len(subjects) == 1:
        frame.asides[token.start] = replace(frame.topic, contrast=natural, measured=(*options, natural))


def _plain(frame: Frame, subject: Subject) -> Statistic:
    return "observed" if frame.body.metrics[subject.scope.metric].role == "cost" else "mean"


def _side_figures(
    frame: Frame, token: Token, contrasts: list[Subject], on_right: bool, word: Token | None
) -> None:
    if token.kind == "NUMS":
        raise Unreadable("Which figure goes with which name is not clear.", token)
    total = frame.peek("TOTAL")
    for subject in contrasts:
        assert subject.other
        if token.kind == "SPAN":
            pair = (
                token.value
                if token.written in ("versus", "to", "dash")
                and not (
                    word and word.kind == "CMP" and word.value.form == "change" and token.written != "versus"
                )
                else token.value[::-1]
            )
            figures = list(zip((subject.scope, subject.other), pair, strict=True))
        elif word and word.kind == "SAME":
            figures = [(subject.scope, token.value), (subject.other, token.value)]
        else:
            figures = [
                (subject.other if on_right else subject.scope, test_of(frame, token, subject.scope.metric))
            ]
        frame.claim(
            *(side_figure(frame, scope, test, total and total.value) for scope, test in figures),
            marked=[token],
        )
        if token.kind != "SPAN":
            level = ((Subject(figures[0][0]),),)
            frame.asides[token.start] = replace(
                frame.topic, measured=(*level, *frame.topic.measured), figured=level
            )
