"""What several of the clause readers need."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.claims import Claim, Number, Range, Scope, Seeds, Statistic, Subject, Test
from scout_tui.engine.claims.reading.clauses.frame import Frame, Names, Options, Unreadable
from scout_tui.engine.claims.reading.picks import Pick
from scout_tui.engine.claims.reading.words.lexicon import unit_of
from scout_tui.engine.claims.reading.words.tokens import Token


def about(options: Options, make: Callable[[Subject], Sequence[Claim]]) -> list[Claim]:
    """The claims about each subject; where there are several options, a match settles which was meant."""
    readings = tuple(tuple(claim for subject in subjects for claim in make(subject)) for subjects in options)
    return list(readings[0]) if len(readings) == 1 else [c.Readings(readings, "any")]


def test_of(frame: Frame, token: Token, metric: str) -> Test:
    """A token's number or range. "Better than 0.1" is below it, where lower is better."""
    if token.kind == "SPAN":
        low, high = sorted(token.value, key=lambda number: number.value)
        return Range(low, high)
    test: Test = token.value
    if isinstance(test, Range) and token.role == "quality" and frame.body.metrics[metric].lower_is_better:
        return Range(test.high, test.low, test.strict)
    return test


def side_figure(frame: Frame, scope: Scope, test: Test, total: int | None = None) -> Claim:
    """One side's own figure in a comparison; a whole number there may be a count of episodes."""
    if isinstance(test, Number) and test.whole and (total or test.value > 1) and frame.body.is_counted(scope):
        return c.Count(Subject(scope), test, total)
    return c.Quantity(Subject(scope), test)


def sampled(frame: Frame, names: Names) -> Names:
    """In "the sampled evaluation", success is the count of played episodes, not the exact figure."""
    if not (words := frame.take_all("SAMPLED")):
        return names
    metric = frame.metric(names)
    has_sampling = any(other.counted_as for other in frame.body.metrics.values())
    if has_sampling and metric.role == "result" and not metric.counted_as:
        raise Unreadable(f"The sampled evaluation does not measure {metric.label}.", *words)
    return names.but(metrics=(metric.counted_as or metric.name,))


def check_unit(frame: Frame, names: Names) -> None:
    """A unit is understood when it is the imported metric's own, or that metric is named and states none."""
    metric = frame.metric(names)
    for unit in frame.take_all("UNIT"):
        unitless = bool(metric.help) or metric.name.endswith("rate")  # only a lab's metrics come with help
        stated = unit_of(metric.name)
        fits = stated == unit.value if stated else bool(frame.own.metrics) or not frame.has_verb
        if unitless or not fits:
            raise Unreadable(f"The evidence has no figures in {unit.written}.", unit)


def named_test(frame: Frame) -> Statistic:
    named = frame.take_all("TEST") or [token for token in frame.sentence if token.kind == "TEST"]
    test: Statistic = named[0].value if named else "permutation"
    return test


def state(frame: Frame, picked: Sequence[Pick], every: bool = False) -> None:
    """Claims that the settings were as the picks say."""
    for pick in picked:
        if pick.stated:
            files = frame.body.every_file if pick.within is None else pick.within
            frame.claims.append(c.Setup(pick.stated, files, every or pick.every, span=frame.span))


def on_every_seed(subject: Subject) -> Subject:
    every = Seeds("every")
    other = subject.other and replace(subject.other, seeds=every)
    return replace(subject, scope=replace(subject.scope, seeds=every), other=other)
