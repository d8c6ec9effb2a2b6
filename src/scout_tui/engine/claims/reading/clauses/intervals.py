"""Reads an interval, a spread or a p-value, of what the clause or the one before it measured."""

from collections.abc import Callable
from dataclasses import replace

from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.claims import Claim, Statistic, Subject
from scout_tui.engine.claims.reading.clauses.common import about, check_unit, named_test, sampled
from scout_tui.engine.claims.reading.clauses.frame import Frame, Names, Unreadable
from scout_tui.engine.claims.reading.words.tokens import Token, has, number_in


def read_followers(frame: Frame) -> None:
    if not frame.has("SPAN", "SPREAD", "P", "CONTAIN", "EXCLUDE", "TOTAL"):
        return
    if not frame.settled and (frame.own != Names() or not frame.topic.measured):
        names = sampled(frame, frame.own.over(frame.inherited()))
        frame.settle(names, frame.levels(names))
    if total := frame.take("TOTAL"):
        _claim(frame, total, lambda subject: c.Count(replace(subject, other=None), None, total.value))
    if span := frame.take("SPAN"):
        _read_interval(frame, span)
    if spread := frame.take("SPREAD"):
        statistic = _spread_statistic(frame, spread)
        _claim(frame, spread, lambda subject: c.Quantity(subject, spread.value, statistic))
    if p := frame.take("P"):
        if not frame.topic.contrast:
            raise Unreadable("A p-value needs a comparison; name the two things compared.", p)
        test = named_test(frame)
        frame.claim(*(c.Quantity(subject, p.value, test) for subject in frame.topic.contrast), marked=[p])


def _claim(frame: Frame, token: Token, make: Callable[[Subject], Claim]) -> None:
    if not frame.topic.measured:
        raise Unreadable("What this is of is not clear.", token)
    frame.claim(*about(frame.topic.measured, lambda subject: [make(subject)]), marked=[token])


def _spread_statistic(frame: Frame, spread: Token) -> Statistic:
    marker = next((token.value for token in (*frame.tokens, *frame.sentence) if token.is_("STAT", "CI")), None)
    known: dict[str | None, Statistic] = {None: "spread", "t": "margin", "margin": "margin", "sd": "sd", "se": "se"}
    if marker not in known:
        raise Unreadable("What the ± stands for is not clear.", spread)
    frame.take_all("STAT", "CI")
    return known[marker]


def _interval_kind(frame: Frame, span: Token) -> c.IntervalKind:
    markers = {token.value for token in frame.take_all("CI")}
    over_episodes = any(t.is_("episode") and frame.before(t).is_("over", "across") for t in frame.tokens)
    pooled = (frame.take_all("POOLED") or over_episodes) and markers <= {"t"} and not frame.has("SEED")
    if pooled or "wilson" in markers:
        return "wilson"
    if markers:
        return "t" if "t" in markers else "range"
    if span.form == "from" and not (frame.settled or frame.has("SEED") or has(frame.original, "SIZE")):
        raise Unreadable("A change from one figure to another needs the two sessions or methods compared.", span)
    stands_alone = span.form != "bracketed" and frame.has_verb and not frame.claims
    return "range" if span.form == "from" or frame.has("SEED") or stands_alone else "t"


def _read_interval(frame: Frame, span: Token) -> None:
    kind, topic = _interval_kind(frame, span), frame.topic
    low, high = sorted(span.value, key=lambda number: number.value)
    far_above_one = high.value > 5 and bool(topic.measured) and frame.body.is_rate(topic.measured[0][0].scope)
    if not low.unit and (topic.unit in ("%", "points") or far_above_one) and max(-low.value, high.value) > 1.5:
        low, high = replace(low, unit="%"), replace(high, unit="%")  # "67% (51 to 83)"
    _claim(frame, span, lambda subject: c.Interval(_over_seeds(subject), low, high, kind))
    check_unit(frame, topic.names)


def _over_seeds(subject: Subject) -> Subject:
    seeds = subject.scope.seeds
    return subject if seeds and seeds.kind == "named" else replace(subject, scope=replace(subject.scope, seeds=None))


def read_containment(frame: Frame) -> None:
    """ "The interval contains zero", "0.05 is not excluded", "a gain above 0.08 is unlikely"."""
    word = frame.peek("CONTAIN", "EXCLUDE", "UNLIKELY") or frame.peek("cross")
    figure = frame.peek("NUM", "BOUND", "TARGET")
    if word is None or figure is None:
        return
    if not frame.settled and frame.own != Names():
        names = frame.own.over(frame.inherited())
        frame.settle(names, frame.levels(names))
    if not frame.topic.measured:
        return
    if figure.value is None:
        raise Unreadable("Give the criterion's figure here.", figure)
    frame.drop(word, figure, *frame.take_all("CI"))
    holds = word.is_("CONTAIN", "cross") != frame.negated()
    for subject in frame.topic.measured[0]:
        if figure.kind == "BOUND" and not holds and word.kind != "CONTAIN":
            frame.claim(c.Quantity(subject, figure.value.opposite()), marked=[figure])
        else:
            frame.claim(c.Contains(subject, number_in(figure) or figure.value, holds), marked=[figure])
