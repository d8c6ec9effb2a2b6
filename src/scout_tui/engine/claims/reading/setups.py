"""Reads what a clause says of the study itself: settings, seeds, costs and failed runs."""

from dataclasses import replace

from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.claims import Seeds, Subject
from scout_tui.engine.claims.reading.clauses import FIGURES
from scout_tui.engine.claims.reading.frame import Frame, Names, Unreadable
from scout_tui.engine.claims.reading.picks import Pick
from scout_tui.engine.claims.reading.references import NAME_KINDS, names_in
from scout_tui.engine.claims.reading.tokens import Token, built, has


def state(frame: Frame, picks: tuple[Pick, ...], every: bool = False) -> None:
    for pick in picks:
        if pick.stated:
            files = frame.body.every_file if pick.within is None else pick.within
            frame.claims.append(c.Setup(pick.stated, files, every or pick.every, span=frame.span))


def list_compared(frame: Frame) -> None:
    """ "We compared A with B" lists what was run."""
    if not frame.has("compare", "comparison", "pit") or frame.has(
        *FIGURES, "CMP", "P", "PVALUE", "DETECT", "SAME", "UNDETECTED", "NEG"
    ):
        return
    frame.take_all("compare", "comparison", "PIVOT")
    for kind in ("METHOD", "PICK"):
        tokens = [token for token in frame.tokens if token.kind == kind]
        if len(tokens) > 1:
            frame.take_all(kind)
            frame.tokens.append(
                built(kind, tuple(value for token in tokens for value in token.value), *tokens)
            )


def read_changes(frame: Frame) -> bool:
    """ "Only the bonus differs between the sessions", "the same seeds were used in both"."""
    same = frame.peek("same", "identical")
    if (
        same
        and frame.beside(same, 1).is_("NUM")
        and (frame.beside(same, 2).is_("episode") or frame.beside(same, 2).value == ("episodes",))
    ):
        frame.tokens.remove(same)  # "the same 128 episodes" are the same data, not only as many
        frame.claim(c.Matched("data", not frame.negated(), frame.body.every_file))
        return False
    if (
        frame.has("EPISODE")
        and frame.has("different")
        and frame.has("SEEDS", "SEED", "METHOD")
        and not frame.has("METRIC", "COND", "TOTAL")
    ):
        raise Unreadable("The evidence does not record which episodes were used.")
    if frame.has("METRIC", "CMP", *FIGURES, "DETECT"):
        return False
    same = frame.peek("SAME")
    if same and frame.has("APART") and frame.has("SETTING", "PICK") and not frame.has("METHOD", "NEG"):
        frame.take_all("SAME", "APART", "OTHER")  # "identical apart from the bonus"
        names = {name for token in frame.take_all("SETTING") for name in token.value}
        excepted = frame.beside(frame.original[[token.kind for token in frame.original].index("APART")], 1)
        names |= (
            {name for pick in excepted.value for name in pick.named} if excepted.kind == "PICK" else set()
        )
        state(frame, tuple(pick for token in frame.take_all("PICK") for pick in token.value))
        frame.claim(c.Changed(frozenset(names), only=True))
        return True
    if (
        same
        and frame.has("DATA", "EPISODE", "SEED", "SIZE", "SETTING", "KNOB", "OTHER", "PICK")
        and not frame.has("well", "equally")
    ):
        return _read_sameness(frame, same)
    differ = frame.peek("differ", "different", "difference", "change", "vary")
    about_files = frame.has("ONLY", "TALLY", "KNOB", "SESSION", "SEED", "WE") or any(
        t.kind == "PICK" and not t.value[0].named for t in frame.tokens
    )
    if differ and frame.has("DATA") and not frame.has("SETTING"):
        return _read_sameness(frame, differ)
    if not (differ and about_files and frame.has("SETTING", "PICK", "TALLY")) or frame.has("METHOD"):
        return False
    frame.tokens.remove(differ)
    picks = tuple(pick for token in frame.take_all("PICK") for pick in token.value)
    names = {name for token in frame.take_all("SETTING") for name in token.value}
    names |= {name for pick in picks for name, _ in pick.stated}
    state(frame, picks)
    only, negated = bool(frame.take_all("ONLY")), frame.negated()
    if only and negated:
        raise Unreadable("Say which settings differ instead.")
    if names:
        frame.claim(c.Changed(frozenset(names), not negated, only))
    return bool(names or frame.has("TALLY"))


def _read_sameness(frame: Frame, word: Token) -> bool:
    noun = next(
        (
            t
            for t in (frame.beside(word, 1), frame.beside(word, -1), *frame.tokens)
            if t.is_("DATA", "EPISODE", "SEED", "SIZE", "SETTING", "PICK")
            and not (t.kind == "PICK" and not t.value[0].stated)
        ),
        None,
    )
    if (
        noun is None
        or (noun.kind == "PICK" and frame.beside(word, 1) != noun)
        or (
            noun.kind == "SETTING"
            and word.is_(
                "irrelevant", "insensitive_to", "independent_of", "unaffected", "unchanged", "interchangeable"
            )
            and frame.has("METHOD")
        )
    ):
        return False
    if (
        noun.kind in ("SEED", "SIZE", "SETTING")
        and frame.beside(word, 1) != noun
        and frame.has("METHOD")
        and word.word != "share"
    ):
        return False
    frame.tokens.remove(word)
    same = (word.kind == "SAME") != frame.negated()
    settings = [name for token in frame.take_all("SETTING") for name in token.value]
    lists = [token for token in frame.tokens if token.is_("PICK", "METHOD")]
    frame.take_all("PICK", "METHOD", "PIVOT")
    picks = [pick for token in lists if token.kind == "PICK" for pick in token.value]
    across_files = any(token.kind == "PICK" and token.role == "pair" for token in lists) and not has(
        lists, "METHOD"
    )
    counter = next(
        (
            frame.body.settings[name].counter
            for name in [*settings, *(noun.value[0].named if noun.kind == "PICK" else ())]
            if name in frame.body.settings
        ),
        None,
    )
    by_counter = (
        noun.is_("episode", "amount_of_data", "amount_of_experience", "amount_of_training_data")
        or (noun.value == "data" and word.word == "match")
        or (counter and not across_files)
    )
    state(frame, tuple(picks), every=noun.kind == "PICK")
    files = (
        frozenset[int]().union(*(pick.files for pick in picks or frame.topic.names.picks))
        or frame.body.every_file
    )
    files = (
        files
        & frozenset[int]().union(
            *(
                frame.body.files_with(name, files)
                for token in lists
                if token.kind == "METHOD"
                for name in token.value
            )
        )
        or files
    )
    if by_counter and "episodes" in frame.body.metrics:
        frame.take("DATA")
        first, *rest = frame.body.methods_in(files)
        (scope,) = frame.scopes(Names((first,), ("episodes",), picks=(Pick(files),)))
        pairs = [Subject(scope, replace(scope, method=other)) for other in rest]
        frame.claim(*(c.Null(subject, "same" if same else "differs") for subject in pairs))
        frame.settle(Names(metrics=("episodes",), picks=tuple(picks)), [])
    elif noun.kind == "DATA":
        frame.claim(*(c.Matched(token.value, same, files) for token in frame.take_all("DATA")))
    elif noun.kind == "EPISODE" and ("starts" not in frame.body.settings or frame.has("train")):
        raise Unreadable("The evidence does not record which episodes were used.", noun)
    else:
        named = settings or (
            ["starts"]
            if noun.kind == "EPISODE"
            else noun.value[0].named
            if noun.kind == "PICK"
            else ["seeds"]
        )
        frame.claim(c.Changed(frozenset(named), differ=not same))
    return True


def read_failed_runs(frame: Frame) -> bool:
    earlier = frame.topic.predicate
    if (
        has(earlier, "FAIL")
        and frame.joint
        and not frame.has_verb
        and frame.has("PICK")
        and all(t.is_("SEEDS", "ALL", "PREP", "PICK", "PRONOUN") for t in frame.tokens)
    ):
        frame.tokens = [
            *(replace(t, asides=()) for t in earlier),
            *frame.take_all("PICK"),
        ]  # "..., all of them in round 1"
        frame.original = tuple(frame.tokens)
    word = frame.peek("FAIL", "COMPLETE")
    if word is None or frame.has("TARGET", "MODE") or (word.kind == "COMPLETE" and frame.has(*FIGURES)):
        return False
    words = frame.take_all("FAIL", "COMPLETE")
    rounds = [
        token
        for token in frame.tokens
        if token.kind == "PICK" and [name for name, _ in token.value[0].stated] == ["round"]
    ]
    frame.tokens = [token for token in frame.tokens if token not in rounds]
    frame.tokens = [
        t
        for t in frame.tokens
        if not (
            t.kind == "METRIC"
            and "updates" in t.value[0]
            and has(words, "reject", "rejection", "rejected_update")
        )
    ]
    frame.own = names_in(frame, frame.take_all(*NAME_KINDS))
    names = frame.own.over(replace(frame.inherited(), metrics=(), conditions=()))
    sweeping = frame.take_all("ALWAYS", "GUARANTEE")
    denied = frame.negated() ^ any(token.value is False for token in sweeping)
    failed = has(words, "FAIL") != denied
    if (
        (number := frame.peek("NUM"))
        and number.value.whole
        and not names.seeds
        and frame.beside(number, 1).is_("FAIL")
    ):
        frame.tokens.remove(number)
        total = frame.take("TOTAL")
        names = replace(names, seeds=Seeds("count", count=number.value, total=total.value if total else None))
    if names.seeds is None:
        if not (
            frame.has("SEED") or sweeping or has(words, "diverge", "rejected_update", "rejection", "reject")
        ):
            raise Unreadable("Say how many runs or episodes failed.", word)
        names = replace(
            names,
            seeds=Seeds("every")
            if not failed or sweeping
            else Seeds("count", count=c.Range(low=c.Number(1))),
        )
    frame.take_all("ANY")
    if frame.take("ONLY") and names.seeds.kind == "named":  # and no others did
        names = replace(names, seeds=Seeds("count", names.seeds.names, c.Number(len(names.seeds.names))))
    when = (
        int(str(rounds[0].value[0].stated[0][1]))
        if rounds
        and failed
        and rounds[0].value[0].stated[0][1] == int(float(str(rounds[0].value[0].stated[0][1])))
        else None
    )
    if rounds and when is None:
        state(frame, rounds[0].value)
    for scope in frame.scopes(names):
        claim = c.Failed(scope, failed, when)
        frame.claim(
            c.Sweeping(claim) if sweeping else claim,
            marked=[*words, *(t for t in frame.original if t.kind == "SEEDS")],
        )
    runs = {run for file in frame.body.files for run in file.failed_runs}
    if failed and names.seeds and len(runs) == 1 and names.seeds.count != c.Number(0):
        (run,) = runs  # what follows is about the one run that failed
        names = replace(
            names,
            methods=names.methods or (run.method,),
            seeds=Seeds("named", names.seeds.names or (run.seed,)),
        )
    frame.settle(names, [])
    for token in frame.original:
        frame.asides[token.start] = replace(frame.topic, predicate=frame.original)
    return True


def read_tallies(frame: Frame) -> None:
    """How many seeds, runs, methods and tests there were: side remarks that any clause may hold."""
    names = replace(frame.own.over(frame.topic.names), seeds=None)
    if not frame.settled:
        names = replace(names, metrics=(), picks=tuple(pick for pick in names.picks if pick.files))
    for token in frame.take_all("SIZE", "RUNS", "TALLY"):
        subjects = (
            frame.topic.measured[0]
            if frame.topic.measured and (frame.settled or frame.own == Names())
            else [Subject(scope) for scope in frame.scopes(names)]
        )
        if token.kind == "TALLY":
            frame.claims.append(c.Tally(*token.value, subjects[0].scope, span=token.span))
            continue
        sizes = tuple(c.SeedCount(subject, token.value) for subject in subjects)
        if token.kind == "RUNS":
            pooled = c.Tally(
                "runs",
                int(token.value.value),
                replace(subjects[0].scope, method=None if len(subjects) > 1 else subjects[0].scope.method),
            )
            frame.claims.append(c.Readings((sizes, (pooled,)), "any", span=token.span))
        else:
            frame.claims += [replace(size, span=token.span) for size in sizes]
        frame.take_all("PER")


def _spent_budget(frame: Frame) -> None:
    """ "Every run used its full budget" is about the counter, which a failed or unfinished run leaves short."""
    setting = next((s for s in frame.body.settings.values() if s.counter), None)
    if setting is None or setting.counter is None:
        raise Unreadable("The evidence has no budget.")
    frame.take("SETTING")
    stated = [pick for pick in frame.own.picks if setting.name in pick.named]
    state(frame, tuple(stated))
    short = frame.negated()
    names = replace(
        frame.own,
        metrics=(setting.counter,),
        seeds=frame.own.seeds or Seeds("every"),
        picks=tuple(p for p in frame.own.picks if p.files),
    )
    for scope in frame.scopes(names.over(frame.inherited())):
        for file in scope.files:
            budget = c.Number(float(str(frame.body.setting(file, setting.name))))
            frame.claim(
                c.Quantity(
                    Subject(replace(scope, files=frozenset({file}))),
                    c.Range(high=budget, strict=True) if short else budget,
                )
            )


def read_setup(frame: Frame) -> None:
    """A clause with no result in it states its settings and its seeds, and sets the topic."""
    own = frame.own
    for name in (name for pick in own.picks for name in pick.named):
        user = frame.body.settings[name].only_for if name in frame.body.settings else None
        if user and own.methods and user not in own.methods:
            raise Unreadable(f"Only {frame.body.methods[user].label} has the setting {name}.")
        if name == "round" and frame.has("train") and any(file.failed_runs for file in frame.body.files):
            raise Unreadable("A failed run stopped before that round.")
    if frame.take("WHOLE") or (own.seeds and frame.has("use_up", "consume", "spend", "exhaust")):
        _spent_budget(frame)
        return
    every = (
        has(frame.original[:1], "ALL")
        or frame.has("throughout")
        or (own.seeds is not None and own.seeds.kind == "every")
    )
    state(frame, own.picks, every)
    if own.seeds and own.seeds.kind == "named" and (len(own.seeds.names) > 1 or frame.has("WE")):
        files = frozenset[int]().union(*(pick.files for pick in own.picks)) or frame.body.every_file
        frame.claims.append(
            c.Setup((("seeds", tuple(int(seed) for seed in own.seeds.names)),), files, span=frame.span)
        )
        own = replace(own, seeds=None)
    elif own.seeds and own.seeds.kind == "every":
        frame.tokens += [Token("RUNS", "", *frame.span, c.Number(own.seeds.total))] if own.seeds.total else []
        own = replace(own, seeds=None)
    elif own.seeds and own.seeds.kind == "count":
        raise Unreadable("What those seeds did is not clear.")
    frame.own = own
    read_tallies(frame)
    single = len(own.picks) == 1 and own.picks[0].files and own.picks[0].files != frame.body.every_file
    cleared = replace(frame.topic.names, picks=()) if len(own.picks) > 1 else frame.topic.names
    frame.topic = replace(frame.topic, names=replace(own, picks=own.picks if single else ()).over(cleared))
