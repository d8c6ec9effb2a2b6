"""Reads a figure, a bound or a count about one result, or a list of them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.claims import EXACTLY, Claim, Number, Range, Seeds, Statistic, Subject
from scout_tui.engine.claims.reading.clauses.common import about, check_unit, sampled, side_figure, test_of
from scout_tui.engine.claims.reading.clauses.frame import Frame, Names, Options, Unreadable
from scout_tui.engine.claims.reading.words.tokens import Token, has, number_in

OF_THE_INTERVAL = ("low", "high", "margin", "width")


def read_figure(frame: Frame) -> None:
    token = frame.peek("NUM", "NUMS", "BOUND") or frame.peek("SPAN")
    if token is None:
        return
    if token.kind == "SPAN":
        if frame.has("CI") or token.form == "bracketed" or (token.form == "dash" and not frame.has_verb):
            return  # an interval, which follows
        if token.form != "between":
            _read_pair(frame, token)
            return
    frame.drop(token)
    items: Sequence[Token] = token.value if token.kind == "NUMS" else [token]
    first = number_in(items[0])
    assert first is not None
    if _names_the_seed(frame, token, first) or (own := _own_names(frame, token, first)) is None:
        return
    names = sampled(frame, own.over(frame.inherited(first.whole and (first.value != 1 or not frame.has_verb))))
    _check_it_is_about_something(frame, token, first, own, names)

    bare = own == Names() and not frame.has("PRONOUN", "SAMPLED")
    statistic = _statistic(frame, inherits=bare or not frame.has_verb)
    groups = _referents(frame, statistic, len(items)) if bare else None
    groups = groups or [(tuple(subjects),) for subjects in _spread(frame, names, token, len(items))]
    stated_total = frame.take("TOTAL")
    total = stated_total.value if stated_total else frame.topic.total if first.whole and not own.metrics else None
    negated, per_seed = frame.negated(), bool(frame.take("PER") or frame.has("MEAN"))
    # "329 collisions" counts episodes; "a success of 1" does not.
    of_events = frame.after(token).is_("METRIC", "EPISODE", "COND", "SAMPLED")
    of_events &= first.value != 1 or not frame.before(token).is_("of")

    def claims_on(subject: Subject, item: Token) -> list[Claim]:
        test = test_of(frame, item, subject.scope.metric)
        if negated:
            if not isinstance(test, Range) or (test.low and test.high):
                raise Unreadable("It denies a figure; state the one that was measured.", item)
            test = test.opposite()
        countable = first.whole and (of_events or item.role == "none") and frame.body.is_counted(subject.scope)
        if not first.unit and statistic == "mean" and (total or countable):
            return [c.Count(subject, test, total, per_seed)]
        if item.role == "none" and isinstance(test, Number):
            test = replace(test, step=EXACTLY)
        return [c.Quantity(subject, test, statistic), *([c.Count(subject, None, total)] if stated_total else [])]

    for item, options in zip(items, groups, strict=True):
        frame.claim(*about(options, partial(claims_on, item=item)), marked=[item])
        inside = replace(frame.topic, names=names, statistic="mean", unit=first.unit)
        frame.asides[item.start] = replace(inside, measured=options, figured=options)
    if token.kind == "BOUND" or statistic in OF_THE_INTERVAL:
        frame.take_all("CI")
    is_a_count = any(isinstance(claim, c.Count) for claim in frame.claims)
    summed_over_runs = has(frame.original, "SIZE", "RUNS", "SEED", "SEEDS") and not (is_a_count or frame.has("pool"))
    if not frame.has("CI") and not summed_over_runs:
        frame.take_all("POOLED")
    check_unit(frame, names)
    if len(groups) == 1:
        _note_side_by_side(frame, names)
    frame.settle(names, [], unit=first.unit, measured=groups[-1], figured=groups[-1], statistic=statistic, total=total)


def _names_the_seed(frame: Frame, token: Token, number: Number) -> bool:
    """In "worst seed: 34 (0.60)" the first number is the seed."""
    seeds = frame.own.seeds
    unnamed = seeds is not None and seeds.kind in ("worst", "best") and not seeds.names
    if not (seeds and unnamed and token.kind == "NUM" and number.whole and token.asides):
        return False
    frame.own = frame.own.but(seeds=replace(seeds, names=(int(number.value),)))
    subjects = frame.levels(frame.own.over(frame.inherited()))
    frame.claim(*(c.Quantity(subject, Range()) for subject in subjects))
    frame.settle(frame.own, subjects)
    return True


def _own_names(frame: Frame, token: Token, number: Number) -> Names | None:
    """The clause's names, with the metric that "128 episodes" or "30 of 32" implies; None for a mere total."""
    own, topic, noun = frame.own, frame.topic, frame.after(token)
    if own.metrics:
        return own
    if frame.has("TOTAL"):
        return own if topic.total else own.but(metrics=(frame.metric(own).name,))
    continues_a_count = topic.total and not frame.has_verb
    if not (noun.is_("EPISODE", "DATA") and number.whole) or frame.has("SAMPLED") or continues_a_count:
        return own
    if noun.is_("episode") and "episodes" in frame.body.metrics:
        return own.but(metrics=("episodes",))
    frame.tokens.append(replace(token, kind="TOTAL", value=int(number.value)))
    return None


def _check_it_is_about_something(frame: Frame, token: Token, number: Number, own: Names, names: Names) -> None:
    topic = frame.topic
    owned = names.methods or own.metrics or own.seeds or topic.measured or len(frame.body.methods) == 1
    if not (owned or frame.has("TOTAL")):
        raise Unreadable("It does not say whose figure this is.", token)
    explained = own.metrics or frame.has("TOTAL", "SAMPLED", "EPISODE") or topic.total or topic.unit
    if frame.metric(names).bounds == (0, 1) and number.whole and number.value > 1 and not explained:
        raise Unreadable("What this number counts is not clear.", token)


def _statistic(frame: Frame, inherits: bool) -> Statistic:
    if frame.take("OBSERVED"):
        return "observed"
    if not frame.has("SPREAD") and (token := frame.take("STAT")):
        named: Statistic = token.value
        return named
    if frame.has("MEAN"):
        return "mean"
    return frame.topic.statistic if inherits and frame.topic.statistic != "mean" else frame.topic.usual


def _referents(frame: Frame, statistic: Statistic, count: int) -> list[Options] | None:
    """What a figure with no name at all is of, where the words before it settle that."""
    topic = frame.topic
    if topic.contrast and not topic.side_by_side and (statistic in OF_THE_INTERVAL or frame.has("CI")):
        return [topic.measured] if topic.measured and count == 1 else None
    follows = topic.figured and not frame.has_verb and statistic == "mean" and count == len(topic.figured[0]) == 1
    return [topic.figured] if follows else None


def _spread(frame: Frame, names: Names, token: Token, count: int) -> list[list[Subject]]:
    """The subjects of each of `count` figures, which go in order with a list of as many names."""
    if count == 1:
        return [frame.levels(names)]
    frame.take("ORDER")
    splits = []
    for kind in ("methods", "metrics", "conditions", "picks"):
        listed = getattr(names, kind)
        in_no_order = any(t.role == "pair" and t.value == listed for t in frame.original)
        if len(listed) == count and not in_no_order:
            splits.append([names.but(**{kind: (one,)}) for one in listed])
    seeds, versus = names.seeds.names if names.seeds else (), frame.topic.versus
    if not splits and not seeds and count == 2 and not frame.own.methods and versus and versus.methods:
        splits.append([names, versus.over(names)])  # "A beat B, with 0.57 and 0.18 respectively"
    if not splits and not seeds and _lists_every_seed(frame, names):
        seeds = next((frame.body.sample(cell).seeds for cell in frame.body.cells(frame.scopes(names)[0])), ())
    if len(seeds) == count:
        splits.append([names.but(seeds=Seeds("named", (seed,))) for seed in seeds])
    if len(splits) != 1:
        raise Unreadable("Which figure goes with which name is not clear.", token)
    return [frame.levels(each) for each in splits[0]]


def _lists_every_seed(frame: Frame, names: Names) -> bool:
    if names.seeds:
        return names.seeds.kind == "every"
    return frame.has("SEED", "PER", "TOTAL") or has(frame.original, "SIZE", "RUNS", "SAMPLED")


def _note_side_by_side(frame: Frame, second: Names) -> None:
    """After "0.68 for A and 0.91 for B", "the gap" is theirs."""
    first, measured = frame.topic.names, frame.topic.measured
    if not measured or measured[0][0].other or first.seeds or second.seeds or first.metrics != second.metrics:
        return
    kinds = ((first.methods, second.methods), (first.picks, second.picks), (first.conditions, second.conditions))
    if [(len(a), len(b)) for a, b in kinds if a != b] == [(1, 1)]:
        contrast = tuple(Subject(a, b) for a, b in zip(frame.scopes(first), frame.scopes(second), strict=False))
        frame.topic = replace(frame.topic, side_by_side=(first, second), contrast=contrast, versus=None)


def _read_pair(frame: Frame, span: Token) -> None:
    """Two figures after a comparison, "0.68 to 0.08", are its two sides, or else its interval."""
    topic, own = frame.topic, frame.own
    if not (topic.contrast and topic.measured and topic.measured[0][0].other) or own.methods or own.picks:
        if span.form == "versus" or len(own.methods) == 2:
            items = tuple(replace(span, kind="NUM", value=number) for number in span.value)
            frame.swap(span, replace(span, kind="NUMS", value=items))
            read_figure(frame)
        return
    frame.drop(span)

    def sides(numbers: Sequence[Number]) -> tuple[Claim, ...]:
        return tuple(
            side_figure(frame, replace(scope, metric=own.metrics[0]) if own.metrics else scope, number)
            for subject in topic.contrast
            for scope, number in zip((subject.scope, subject.other), numbers, strict=True)
            if scope
        )

    readings = [sides(span.value[::-1] if span.form == "from" else span.value)]
    if span.form == "versus" and any(token.role == "base" for token in frame.sentence):
        readings.append(sides(span.value[::-1]))  # after "from A to B", A's figure may come first
    if span.form == "to":
        readings.append(tuple(about(topic.measured, lambda subject: [c.Interval(subject, *span.value)])))
    frame.claim(*(readings[0] if len(readings) == 1 else [c.Readings(tuple(readings), "any")]), marked=[span])
    check_unit(frame, topic.names)
