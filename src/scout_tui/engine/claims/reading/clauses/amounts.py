"""Reads a comparison's figures: the size of the difference, and each side's own value."""

from dataclasses import dataclass, replace

from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.claims import POSITIVE, Claim, Number, Range, Scope, Statistic, Subject, Test
from scout_tui.engine.claims.reading.clauses.common import about, side_figure, test_of
from scout_tui.engine.claims.reading.clauses.frame import Frame, Options, Unreadable
from scout_tui.engine.claims.reading.words.tokens import Token, has, number_in, unit_in


@dataclass(frozen=True)
class Comparison:
    """What is known of a comparison before its figures are read."""

    word: Token | None
    subjects: tuple[Subject, ...]
    """Where it is directed, each is turned so that the claim is that it is positive."""
    directed: bool
    ordered: bool
    negated: bool
    observed: bool

    def turned(self, sign: int) -> tuple[Subject, ...]:
        return tuple(replace(subject, sign=sign) for subject in self.subjects)

    def statistic(self, frame: Frame, subject: Subject) -> Statistic:
        """Counters, and what is said expressly of this sample, need no interval."""
        return "observed" if self.observed or frame.body.metrics[subject.scope.metric].role == "cost" else "mean"


def is_amount(frame: Frame, comparison: Comparison, token: Token) -> bool:
    """Whether a figure is the size of the difference, not one side's own value."""
    word, before, after = comparison.word, frame.before(token), frame.after(token)
    of_a_gap = has(frame.original, "DIFF")
    if before.is_("by") or unit_in(token) in ("points", "times"):
        return True
    if word is None:
        return has(frame.original, "MINUS")
    a_level = before.is_("from", "to") or (before.is_("at") and (comparison.directed or not of_a_gap))
    if a_level or (token.kind == "SPAN" and token.form != "between"):
        return False
    if of_a_gap or not comparison.directed:
        return of_a_gap or word.is_("RATIO", "CMP")
    if token.start > word.start:
        return word.value.form in ("noun", "change")  # "a lead of 0.2", "lost 0.2"
    next_word = frame.beside(token, 2) if after.is_("METRIC", "UNIT", "EPISODE") else after
    return word.value.form != "verb" and next_word == word  # "0.2 higher", but not "its 0.9 beats"


def read_amount(frame: Frame, comparison: Comparison, token: Token) -> None:
    if token.kind == "NUMS":
        if len(token.value) != len(comparison.subjects):
            raise Unreadable("Which figure goes with which name is not clear.", token)
        frame.take("ORDER")
        for item, subject in zip(token.value, comparison.subjects, strict=True):
            read_amount(frame, replace(comparison, subjects=(subject,)), item)
        return
    test: Test = test_of(frame, token, comparison.subjects[0].scope.metric) if token.kind == "SPAN" else token.value
    if comparison.negated and isinstance(test, Range):
        test = test.opposite()
    number = number_in(token)
    assert number is not None
    after = frame.after(token)
    of_events = after.is_("more") and frame.beside(token, 2).written.endswith("s")  # "52% more successes"
    relative = frame.take_all("RELATIVE") or has(frame.original, "fewer") or of_events
    relative = relative or after.is_("relative_to", "more_likely", "less_likely")
    if number.unit == "times" or frame.take("RATIO"):
        _read_ratio(frame, comparison, token, test, number)
        return

    def claims_on(subject: Subject) -> list[Claim]:
        absolute = c.Quantity(subject, test, comparison.statistic(frame, subject))
        if number.unit not in ("%", "share"):
            return [absolute]
        share = c.Quantity(subject, test, "relative")
        if relative or not frame.body.is_rate(subject.scope):
            return [share]
        # Of a rate, "by 23%" is said both for points and for a share.
        return [c.Readings(((absolute,), (share,)), "any" if isinstance(test, Number) else "first")]

    options = _orientations(frame, comparison, number)
    claims = about(options, claims_on)
    if len(options) > 1 and comparison.ordered:
        claims = [replace(claim, needs="first") if isinstance(claim, c.Readings) else claim for claim in claims]
    frame.claim(*claims, marked=[token])
    frame.topic = replace(frame.topic, figured=frame.topic.measured, unit=number.unit)
    if len(comparison.subjects) == 1:
        natural = comparison.turned(1)
        frame.asides[token.start] = replace(frame.topic, contrast=natural, measured=(*options, natural))


def _orientations(frame: Frame, comparison: Comparison, number: Number) -> Options:
    """Which way round the difference may have been taken."""
    natural = comparison.turned(1)
    if comparison.directed:
        return (natural if number.value < 0 else comparison.subjects,)
    if has(frame.original, "MINUS") or (number.signed and has(frame.original, "change", "effect", "shift", "move")):
        return (natural,)
    return (natural, comparison.turned(-1)) if number.signed else (comparison.turned(0),)


def _read_ratio(frame: Frame, comparison: Comparison, token: Token, test: Test, number: Number) -> None:
    """A ratio is judged on the means, once its direction is supported."""
    for subject in comparison.subjects:
        assert subject.other
        if not comparison.directed and number.value != 1:
            direction = replace(subject, sign=1 if number.value > 1 else -1)
            frame.claim(c.Quantity(direction, POSITIVE, comparison.statistic(frame, subject)), marked=[token])
        inverted = comparison.directed and number.value > 1 and subject.sign < 0  # "three times lower"
        ratio = Subject(subject.other, subject.scope) if inverted else replace(subject, sign=1)
        frame.claim(c.Quantity(ratio, test, "ratio"), marked=[token])


def read_side_figure(frame: Frame, comparison: Comparison, token: Token, on_right: bool) -> None:
    if token.kind == "NUMS":
        raise Unreadable("Which figure goes with which name is not clear.", token)
    word, total = comparison.word, frame.peek("TOTAL")
    moved = word is not None and word.kind == "CMP" and word.value.form == "change"
    for subject in comparison.subjects:
        assert subject.other
        figures: list[tuple[Scope, Test]]
        if token.kind == "SPAN":
            earlier_first = token.form == "from" or (moved and token.form != "versus")
            figures = list(zip((subject.scope, subject.other), token.value[:: -1 if earlier_first else 1], strict=True))
        elif word and word.kind == "SAME":
            figures = [(subject.scope, token.value), (subject.other, token.value)]
        else:
            figures = [(subject.other if on_right else subject.scope, test_of(frame, token, subject.scope.metric))]
        frame.claim(
            *(side_figure(frame, *figure, total.value if total else None) for figure in figures), marked=[token]
        )
        if token.kind != "SPAN":
            level = ((Subject(figures[0][0]),),)
            frame.asides[token.start] = replace(frame.topic, measured=(*level, *frame.topic.measured), figured=level)
