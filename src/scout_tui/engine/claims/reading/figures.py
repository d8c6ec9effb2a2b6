"""Reads figures, bounds, counts and targets about one result, and the intervals and p-values that follow."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.claims import Claim, Number, Range, Seeds, Statistic, Subject, Test
from scout_tui.engine.claims.reading.clauses import FIGURES
from scout_tui.engine.claims.reading.frame import Frame, Names, Options, Unreadable
from scout_tui.engine.claims.reading.lexicon import unit_of
from scout_tui.engine.claims.reading.tokens import Token, has

EXACTLY = 1e-9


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
    if isinstance(test, Range) and token.role == "verb" and frame.body.metrics[metric].lower_is_better:
        return Range(test.high, test.low, test.strict)
    return test


def everywhere(frame: Frame) -> None:
    """ "On every seed" and "in all episodes" are sweeping only in so far as they were observed."""
    every, noun = frame.peek("ALL", "ANY", "NO"), frame.peek("EPISODE")
    if (
        every
        and noun
        and 0 < frame.tokens.index(noun) - frame.tokens.index(every) <= 5
        and not frame.has(*FIGURES, "CMP", "SAME", "DIFF")
        and frame.has("METRIC", "SAMPLED")
    ):
        frame.tokens.remove(every)
        if frame.has("GUARANTEE", "ALWAYS"):
            return
        if every.kind == "ANY" and not frame.negated():
            raise Unreadable("What “any” covers is not clear.", every)
        share = Number(every.kind == "ALL", EXACTLY, "share")
        frame.tokens.append(counted := replace(every, kind="NUM", word="", value=share))
        frame.original = (*frame.original, counted)
        frame.take_all("TOTAL")


def never_once(frame: Frame) -> None:
    """ "Did not collide" and "did not time out once" are a count of none."""
    verb = frame.peek("METRIC")
    if (
        verb
        and frame.has("NEG")
        and not frame.has(*FIGURES, "TARGET", "ALWAYS", "PERFECT", "GUARANTEE", "SUPER", "MEET")
        and frame.has("once", "TOTAL", "ANY", "did")
        and (frame.has("ANY", "once") or frame.body.metrics[verb.value[0]].lower_is_better)
    ):
        frame.take("NEG")
        frame.take_all("ANY")
        none = replace(verb, kind="NUM", value=Number(0), role="base", asides=())
        frame.tokens.insert(frame.tokens.index(verb), none)
        frame.original = tuple(frame.tokens)


def read_target(frame: Frame) -> None:
    target, verb = (
        frame.peek("TARGET"),
        frame.peek("MEET", "FAIL")
        or frame.peek(
            "reach",
            "hit",
            "achieve",
            "attain",
            "get",
            "make",
            "make_it",
            "arrive",
            "arrive_at",
            "get_up_to",
            "crack",
            "come_to",
        ),
    )
    figure = frame.peek("NUM")
    if verb and verb.kind == "MEET" and not target and not (figure and frame.beside(verb, 1) == figure):
        earlier = has(frame.sentence, "TARGET") or has(frame.topic.predicate, "TARGET")
        if not (earlier or verb.is_("fall_short", "come_up_short")):
            raise Unreadable("Which bar is meant is not clear.", verb)
        target = next(
            (t for t in (*frame.sentence, *frame.topic.predicate) if t.kind == "TARGET"),
            replace(verb, value=None),
        )
    elif (
        target is None
        and verb
        and figure
        and (verb.kind == "MEET" or frame.has("NEG"))
        and verb.kind != "FAIL"
    ):
        _bound_from_verb(frame, verb, figure)
        return
    if target is None:
        return
    place = next(
        (t for t in frame.tokens if t.is_("CMP", "LIMIT") and not frame.beside(t, 1).is_("PICK")), None
    )
    distance = (
        figure
        if figure and (frame.beside(figure, -1).is_("by") or frame.beside(figure, 1) in (verb, place))
        else None
    )
    if (verb is None and place is None) or (
        figure
        and not distance
        and not frame.beside(figure, -1).is_("of", "METRIC", "METHOD", "PRONOUN", "MEAN")
    ):
        raise Unreadable("What it says of the criterion is not clear.", target)
    frame.tokens = [
        t for t in frame.tokens if t not in (target, verb, place, distance) and not t.is_("PIVOT", "CI")
    ]
    negated = frame.negated()
    names = frame.own.over(replace(frame.inherited(), metrics=(), conditions=()))
    claims: list[Claim] = []
    subjects = []
    for scope in frame.scopes(names):
        design = frame.body.files[min(scope.files, default=0)].design
        carried = frame.topic.names.conditions[0] if len(frame.topic.names.conditions) == 1 else None
        spoken = carried if frame.has("THERE") or frame.joint else None
        condition = scope.condition or spoken or design.criterion_condition or carried
        subject = Subject(replace(scope, method=scope.method or design.criterion_method, condition=condition))
        subjects.append(subject)
        met = not (verb and (verb.kind == "FAIL" or verb.value is False))
        if place:
            sense = {">=": "higher", "<=": "lower"}.get(place.value) or place.value.sense
            met = sense == "better" or sense == (
                "lower" if frame.body.metrics[scope.metric].lower_is_better else "higher"
            )
        if (
            (end := frame.peek("STAT"))
            and end.value == ("high" if frame.body.metrics[scope.metric].lower_is_better else "low")
            and met != negated
        ):
            frame.tokens.remove(end)  # "its lower end clears the bar" is what meeting it means
        bar = target.value
        if distance:
            claims.append(_distance_from_bar(frame, subject, bar, distance, met))
        if place and not met and not negated:  # "is below the 0.9 target" is a plain bound
            claims.append(c.Target(subject, bar, True, opposite=True))
        else:
            claims.append(c.Target(subject, bar, met != negated))
    frame.claim(*claims, marked=[verb, place, target if target in frame.original else None])
    conditions = tuple(dict.fromkeys(s.scope.condition for s in subjects if s.scope.condition))
    frame.settle(replace(names, conditions=conditions), subjects)


def _distance_from_bar(
    frame: Frame, subject: Subject, bar: Number | None, distance: Token, met: bool
) -> Claim:
    """ "Misses the 0.9 target by 22 points" puts the mean at 0.68."""
    criterion = frame.body.files[min(subject.scope.files, default=0)].criterion
    gap = distance.value
    if not (bar or criterion) or (gap.unit and not frame.body.is_rate(subject.scope)):
        raise Unreadable("Give the measured figure instead of its distance from the bar.", distance)
    scale = 0.01 if gap.unit and not (bar and bar.unit) else 1.0
    start = bar.value if bar else criterion.bar if criterion else 0.0
    way = 1 if met != frame.body.metrics[subject.scope.metric].lower_is_better else -1
    step = max(gap.step, 0.1 * gap.value * gap.approx) * scale
    return c.Quantity(subject, Number(start + way * gap.value * scale, step, bar.unit if bar else ""))


def _bound_from_verb(frame: Frame, verb: Token, figure: Token) -> None:
    """ "Clears 75%" is a bound, and so is "did not reach 0.7"; at the criterion's own bar, it is the criterion."""
    bar = figure.value.value / (100 if figure.value.unit == "%" else 1)
    declared = any(file.criterion and file.criterion.bar == bar for file in frame.body.files)
    if declared and not frame.own.seeds and (frame.has("NEG") or verb.value is False):
        made = replace(figure, kind="TARGET")
    else:
        reached = Range(low=figure.value)
        made = replace(
            figure, kind="BOUND", value=reached.opposite() if verb.value is False else reached, role="verb"
        )
        frame.tokens.remove(verb)
    frame.tokens[frame.tokens.index(figure)] = made
    frame.original = tuple(made if token == figure else token for token in frame.original)
    if made.kind == "TARGET":
        read_target(frame)


def read_extremes(frame: Frame) -> None:
    """ "Always succeeds", "never collides", "is perfect": the rate is 1, or 0, on every seed."""
    word = frame.peek("ALWAYS", "PERFECT", "GUARANTEE")
    if word is None or frame.settled or frame.has(*FIGURES):
        return
    words = frame.take_all("ALWAYS", "PERFECT", "GUARANTEE")
    names = frame.own.over(replace(frame.inherited(), metrics=()))
    if not frame.own.metrics and not has(words, "PERFECT"):
        raise Unreadable("What always or never happens is not clear.", word)
    happens = not any(token.value is False for token in words)
    denied = frame.negated()
    if denied and word.kind == "GUARANTEE":
        happens, denied = not happens, False
    total = frame.take("TOTAL")
    subjects = [
        Subject(replace(scope, seeds=scope.seeds or Seeds("every")))
        for scope in frame.scopes(_sampled(frame, names))
    ]
    for subject in subjects:
        metric = frame.body.metrics[subject.scope.metric]
        rate = Number(happens != (has(words, "PERFECT") and metric.lower_is_better), EXACTLY, "share")
        if denied:
            exception = replace(subject.scope, seeds=Seeds("count", count=Range(low=Number(1))))
            frame.claim(
                c.Quantity(
                    Subject(exception),
                    Range(high=rate, strict=True) if rate.value else Range(low=rate, strict=True),
                ),
                marked=words,
            )
        elif total:
            frame.claim(
                c.Count(
                    Subject(replace(subject.scope, seeds=names.seeds)),
                    Number(rate.value * total.value),
                    total.value,
                ),
                marked=words,
            )
        elif names.seeds and names.seeds.kind != "every" and has(words, "PERFECT"):
            frame.claim(c.Quantity(subject, rate), marked=words)  # what those seeds scored
        else:
            frame.claim(c.Sweeping(c.Quantity(subject, rate)), marked=words)
    frame.settle(names, [Subject(replace(subject.scope, seeds=names.seeds)) for subject in subjects])


def _sampled(frame: Frame, names: Names) -> Names:
    if (word := frame.take("SAMPLED")) is None:
        return names
    frame.take_all("SAMPLED")
    metric = frame.body.metrics[(names.metrics or (frame.body.files[0].design.headline.name,))[0]]
    if (
        not metric.counted_as
        and metric.role == "result"
        and any(m.counted_as for m in frame.body.metrics.values())
    ):
        raise Unreadable(f"The sampled evaluation does not measure {metric.label}.", word)
    return replace(names, metrics=(metric.counted_as or metric.name,))


def read_figure(frame: Frame) -> None:
    token = frame.peek("NUM", "NUMS", "BOUND") or frame.peek("SPAN")
    if token is None or (token.kind == "SPAN" and _span_is_interval(frame, token)):
        return
    if token.kind == "SPAN" and token.written != "between":
        _read_pair(frame, token)
        return
    frame.tokens.remove(token)
    items: Sequence[Token] = token.value if token.kind == "NUMS" else [token]
    first = (
        items[0].value
        if items[0].kind == "NUM"
        else items[0].value[0]
        if items[0].kind == "SPAN"
        else items[0].value.low or items[0].value.high
    )
    own = frame.own
    counts_episodes = (
        frame.beside(token, 1).is_("EPISODE", "DATA") and first.whole and not frame.has("TOTAL", "SAMPLED")
    )
    if counts_episodes and not own.metrics and not (frame.topic.total and not frame.has_verb):
        if not frame.beside(token, 1).is_("episode") or "episodes" not in frame.body.metrics:
            frame.tokens.append(replace(token, kind="TOTAL", value=int(first.value)))
            return
        own = replace(own, metrics=("episodes",))
    elif not own.metrics and frame.has("TOTAL") and not frame.topic.total:
        own = replace(own, metrics=(frame.body.files[0].design.headline.name,))
    if (
        own.seeds
        and own.seeds.kind in ("worst", "best")
        and token.kind == "NUM"
        and first.whole
        and token.asides
        and not own.seeds.names
    ):
        frame.own = replace(
            own, seeds=replace(own.seeds, names=(int(first.value),))
        )  # "worst seed: 34 (0.60)"
        subjects = [Subject(scope) for scope in frame.scopes(frame.own.over(frame.inherited()))]
        frame.claim(*(c.Quantity(subject, Range()) for subject in subjects))
        frame.settle(frame.own, subjects)
        return
    names = _sampled(
        frame, own.over(frame.inherited(first.whole and (first.value != 1 or not frame.has_verb)))
    )
    if not (
        names.methods
        or own.metrics
        or own.seeds
        or frame.topic.measured
        or len(frame.body.methods) == 1
        or frame.has("TOTAL")
    ):
        raise Unreadable("It does not say whose figure this is.", token)
    rate = all(
        frame.body.metrics[name].bounds == (0, 1)
        for name in names.metrics or [frame.body.files[0].design.headline.name]
    )
    if (
        rate
        and first.whole
        and first.value > 1
        and not (
            own.metrics or frame.has("TOTAL", "SAMPLED", "EPISODE") or frame.topic.total or frame.topic.unit
        )
    ):
        raise Unreadable("What this number counts is not clear.", token)
    bare = not (
        own.methods
        or own.metrics
        or own.conditions
        or own.picks
        or own.seeds
        or frame.has("PRONOUN", "SAMPLED")
    )
    statistic = _statistic(frame, bare or not frame.has_verb)
    of_contrast = (
        frame.topic.contrast
        and not frame.topic.side_by_side
        and (statistic in ("low", "high", "margin", "width") or frame.has("CI"))
    )
    if (
        bare
        and not of_contrast
        and frame.topic.figured
        and not frame.has_verb
        and statistic == "mean"
        and len(items) == len(frame.topic.figured[0]) == 1
    ):
        groups = [frame.topic.figured]
    elif bare and of_contrast and frame.topic.measured:
        groups = [frame.topic.measured]
    else:
        groups = [((*subjects,),) for subjects in _spread(frame, names, token, len(items))]
    total = frame.take("TOTAL")
    inherited_total = frame.topic.total if not own.metrics and first.whole else None
    negated, per_seed = frame.negated(), bool(frame.take("PER") or frame.has("MEAN"))
    for item, options in zip(items, groups, strict=True):

        def make(subject: Subject, item: Token = item) -> list[Claim]:
            test = test_of(frame, item, subject.scope.metric)
            if negated:
                if not isinstance(test, Range) or (test.low and test.high):
                    raise Unreadable("It denies a figure; state the one that was measured.", item)
                test = test.opposite()
            size = total.value if total else inherited_total
            event = frame.beside(token, 1).is_("METRIC", "EPISODE", "COND", "SAMPLED") and (
                first.value != 1 or not frame.beside(token, -1).is_("of")
            )
            if (
                first.unit
                or statistic != "mean"
                or not (
                    size
                    or (
                        first.whole
                        and (event or item.role == "base")
                        and frame.body.is_counted(subject.scope)
                    )
                )
            ):
                exact = (
                    replace(test, step=EXACTLY) if item.role == "base" and isinstance(test, Number) else test
                )
                return [
                    c.Quantity(subject, exact, statistic),
                    *([c.Count(subject, None, size)] if total else []),
                ]
            return [c.Count(subject, test, size, per_seed)]

        frame.claim(*about(options, make), marked=[item])
        frame.asides[item.start] = replace(
            frame.topic, names=names, measured=options, figured=options, statistic="mean", unit=first.unit
        )
    if token.kind == "BOUND" or statistic in ("low", "high", "margin", "width"):
        frame.take_all("CI")
    check_unit(frame, names)
    frame.take_all("POOLED") if not frame.has("CI") else None
    before = frame.topic.names if frame.topic.measured and not frame.topic.measured[0][0].other else None
    pair = _side_by_side(before, names) if before else None
    if pair and len(groups) == 1:
        contrast = tuple(
            Subject(a, b) for a, b in zip(frame.scopes(pair[0]), frame.scopes(pair[1]), strict=False)
        )
        frame.topic = replace(frame.topic, side_by_side=pair, contrast=contrast, versus=None)
    frame.settle(
        names,
        [],
        unit=first.unit,
        measured=groups[-1],
        figured=groups[-1],
        statistic=statistic,
        total=total.value if total else inherited_total,
    )


def _side_by_side(first: Names, second: Names) -> tuple[Names, Names] | None:
    apart = [
        (a, b)
        for a, b in (
            (first.methods, second.methods),
            (first.picks, second.picks),
            (first.conditions, second.conditions),
        )
        if a != b
    ]
    comparable = (
        len(apart) == 1 and all(len(names) == 1 for names in apart[0]) and first.metrics == second.metrics
    )
    return (first, second) if comparable and not (first.seeds or second.seeds) else None


def _statistic(frame: Frame, inherits: bool) -> Statistic:
    if frame.take("OBSERVED"):
        return "observed"
    token = frame.take("STAT") if not frame.has("SPREAD") else None
    return (
        token.value
        if token
        else "mean"
        if frame.has("MEAN")
        else frame.topic.statistic
        if inherits and frame.topic.statistic != "mean"
        else frame.topic.usual
    )


def check_unit(frame: Frame, names: Names) -> None:
    """A unit is understood when it is the imported metric's own, or that metric states none."""
    for unit in frame.take_all("UNIT"):
        metrics = [frame.body.metrics[name] for name in names.metrics] or [
            frame.body.files[0].design.headline
        ]
        stated = unit_of(metrics[0].name)
        if (
            metrics[0].help
            or metrics[0].name.endswith("rate")
            or (stated != unit.value if stated else not (frame.own.metrics or not frame.has_verb))
        ):
            raise Unreadable(f"The evidence has no figures in {unit.written}.", unit)


def _spread(frame: Frame, names: Names, token: Token, count: int) -> list[list[Subject]]:
    """The subjects of each of `count` figures, which go in order with a list of as many names."""
    if count == 1:
        return [[Subject(scope) for scope in frame.scopes(names)]]
    frame.take("ORDER")
    splits = []
    for kind in ("methods", "metrics", "conditions", "picks"):
        listed = getattr(names, kind)
        if len(listed) == count and not any(t.role == "pair" and t.value == listed for t in frame.original):
            splits.append([replace(names, **{kind: (one,)}) for one in listed])
    if names.seeds and len(names.seeds.names) == count:
        splits.append([replace(names, seeds=Seeds("named", (seed,))) for seed in names.seeds.names])
    if (
        not splits
        and count == 2
        and not frame.own.methods
        and frame.topic.versus
        and frame.topic.versus.methods
    ):
        splits.append([names, frame.topic.versus.over(names)])  # "A beat B, with 0.57 and 0.18 respectively"
    if not splits and (not names.seeds or names.seeds.kind == "every"):
        cells = list(frame.body.cells(frame.scopes(names)[0]))
        seeds = frame.body.sample(cells[0]).seeds if cells else ()
        if len(seeds) == count and (
            names.seeds
            or frame.has("SEED", "PER", "SAMPLED", "TOTAL")
            or has(frame.original, "SIZE", "RUNS", "SAMPLED")
        ):
            splits.append([replace(names, seeds=Seeds("named", (seed,))) for seed in seeds])
    if len(splits) != 1:
        raise Unreadable("Which figure goes with which name is not clear.", token)
    return [[Subject(scope) for scope in frame.scopes(each)] for each in splits[0]]


def _span_is_interval(frame: Frame, span: Token) -> bool:
    return frame.has("CI") or span.written == "bracketed" or (span.written == "dash" and not frame.has_verb)


def _read_pair(frame: Frame, span: Token) -> None:
    """Two figures after a comparison, "0.68 to 0.08", are its two sides, or else its interval."""
    topic = frame.topic
    last_was_contrast = topic.contrast and topic.measured and topic.measured[0][0].other
    if not last_was_contrast or frame.own.methods or frame.own.picks:
        if span.written == "versus" or len(frame.own.methods) == 2:
            items = tuple(replace(span, kind="NUM", value=number) for number in span.value)
            listed = replace(span, kind="NUMS", value=items)
            frame.tokens[frame.tokens.index(span)] = listed
            frame.original = tuple(listed if token == span else token for token in frame.original)
            read_figure(frame)
        return
    frame.tokens.remove(span)
    first, second = span.value[::-1] if span.written == "from" else span.value
    metric = frame.own.metrics[0] if frame.own.metrics else None
    sides: list[Claim] = []
    for subject in topic.contrast:
        assert subject.other
        for scope, number in ((subject.scope, first), (subject.other, second)):
            sides.append(side_figure(frame, replace(scope, metric=metric or scope.metric), number))
    if (
        span.written == "versus"
        and topic.contrast[0].other
        and topic.contrast[0].other.files != topic.contrast[0].scope.files
    ):
        before_first = [
            side_figure(frame, scope, number)
            for s in topic.contrast
            if s.other
            for scope, number in ((s.other, first), (s.scope, second))
        ]
        sides = (
            [c.Readings((tuple(sides), tuple(before_first)), "any")]
            if any(t.role == "base" for t in frame.sentence)
            else sides
        )
    if span.written == "to":
        as_interval = about(topic.measured, lambda subject: [c.Interval(subject, *span.value)])
        sides = [c.Readings((tuple(sides), tuple(as_interval)), "any")]
    frame.claim(*sides, marked=[span])
    check_unit(frame, topic.names)


def side_figure(frame: Frame, scope: c.Scope, test: Test, total: int | None = None) -> Claim:
    """One side's own figure in a comparison; a whole number there may be a count of episodes."""
    figure = c.Quantity(Subject(scope), test)
    if isinstance(test, Number) and test.whole and (total or test.value > 1) and frame.body.is_counted(scope):
        return c.Count(Subject(scope), test, total)
    return figure


def read_followers(frame: Frame) -> None:
    """An interval, a spread or a p-value, of what this clause or the one before it measured."""
    if not frame.has("SPAN", "SPREAD", "P", "CONTAIN", "EXCLUDE", "TOTAL"):
        return
    own = frame.own
    options = frame.topic.measured
    if not frame.settled and (own != Names() or not options):
        names = _sampled(frame, own.over(frame.inherited()))
        frame.settle(names, [Subject(scope) for scope in frame.scopes(names)])
        options = frame.topic.measured
    if total := frame.take("TOTAL"):
        frame.claim(
            *about(options, lambda subject: [c.Count(replace(subject, other=None), None, total.value)]),
            marked=[total],
        )
    if span := frame.take("SPAN"):
        _read_interval(frame, span, options)
    if spread := frame.take("SPREAD"):
        markers = [token for token in (*frame.tokens, *frame.sentence) if token.is_("STAT", "CI")]
        statistic = "spread" if not markers else "margin" if markers[0].value == "t" else markers[0].value
        if statistic not in ("spread", "margin", "sd", "se"):
            raise Unreadable("What the ± stands for is not clear.", spread)
        frame.take_all("STAT", "CI")
        frame.claim(
            *about(options, lambda subject: [c.Quantity(subject, spread.value, statistic)]), marked=[spread]
        )
    if p := frame.take("P"):
        if not frame.topic.contrast:
            raise Unreadable("A p-value needs a comparison; name the two things compared.", p)
        frame.claim(*(c.Quantity(s, p.value, named_test(frame)) for s in frame.topic.contrast), marked=[p])


def named_test(frame: Frame) -> Statistic:
    named = frame.take_all("TEST") or [token for token in frame.sentence if token.kind == "TEST"]
    test: Statistic = named[0].value if named else "permutation"
    return test


def _read_interval(frame: Frame, span: Token, options: Options) -> None:
    markers = {token.value for token in frame.take_all("CI")}
    if (
        (
            frame.take_all("POOLED")
            or any(t.is_("episode") and frame.beside(t, -1).is_("over", "across") for t in frame.tokens)
        )
        and markers <= {"t"}
        and not frame.has("SEED")
    ):
        markers.add("wilson")
    if (
        not markers
        and span.written == "from"
        and not frame.settled
        and not frame.has("SEED")
        and not has(frame.original, "SIZE")
    ):
        raise Unreadable(
            "A change from one figure to another needs the two sessions or methods compared.", span
        )
    kind = "wilson" if "wilson" in markers else "t" if "t" in markers else "range" if markers else None
    low, high = sorted(span.value, key=lambda number: number.value)
    of_a_rate = frame.topic.unit in ("%", "points") or (
        frame.body.is_rate(options[0][0].scope) and high.value > 5
    )
    if not low.unit and of_a_rate and max(abs(low.value), abs(high.value)) > 1.5:  # "67% (51 to 83)"
        low, high = replace(low, unit="%"), replace(high, unit="%")
    across = (
        span.written == "from"
        or frame.has("SEED")
        or (span.written != "bracketed" and frame.has_verb and not frame.claims)
    )
    if kind is None and across:
        kind = "range"
    frame.claim(
        *about(options, lambda subject: [c.Interval(_over_seeds(subject), low, high, kind or "t")]),
        marked=[span],
    )
    check_unit(frame, frame.topic.names)


def _over_seeds(subject: Subject) -> Subject:
    seeds = subject.scope.seeds
    return (
        subject
        if seeds and seeds.kind == "named"
        else replace(subject, scope=replace(subject.scope, seeds=None))
    )


def read_containment(frame: Frame) -> None:
    """ "The interval contains zero", "0.05 is not excluded", "a gain above 0.08 is unlikely"."""
    word, figure = (
        frame.peek("CONTAIN", "EXCLUDE", "UNLIKELY") or frame.peek("cross"),
        frame.peek("NUM", "BOUND", "TARGET"),
    )
    if word is None or figure is None or not (frame.topic.measured or frame.own != Names()):
        return
    if not frame.settled and frame.own != Names():
        names = frame.own.over(frame.inherited())
        frame.settle(names, [Subject(scope) for scope in frame.scopes(names)])
    frame.tokens = [token for token in frame.tokens if token not in (word, figure) and not token.is_("CI")]
    holds = word.is_("CONTAIN", "cross") != frame.negated()
    if figure.kind == "BOUND":
        test = figure.value
        if holds or word.kind == "CONTAIN":
            number = test.low or test.high
            frame.claim(
                *(c.Contains(subject, number, holds) for subject in frame.topic.measured[0]), marked=[figure]
            )
        else:
            frame.claim(
                *(c.Quantity(subject, test.opposite()) for subject in frame.topic.measured[0]),
                marked=[figure],
            )
    elif figure.value is None:
        raise Unreadable("Give the criterion's figure here.", figure)
    else:
        frame.claim(
            *(c.Contains(subject, figure.value, holds) for subject in frame.topic.measured[0]),
            marked=[figure],
        )
