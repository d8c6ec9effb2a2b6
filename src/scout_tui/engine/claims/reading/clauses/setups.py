"""Reads a clause with no result in it: its settings, its seeds and how many of each thing there were."""

from collections.abc import Sequence
from dataclasses import replace

from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.claims import EXTREMES, Claim, Number, Range, Seeds, Subject
from scout_tui.engine.claims.reading import picks
from scout_tui.engine.claims.reading.clauses.common import state
from scout_tui.engine.claims.reading.clauses.frame import Frame, Names, Unreadable
from scout_tui.engine.claims.reading.clauses.references import names_in
from scout_tui.engine.claims.reading.clauses.segments import FIGURES, PREDICATES
from scout_tui.engine.claims.reading.words.tokens import Token, built, has

TURNING_TO = ("WE", "consider", "look_at", "turn_to")


def list_compared(frame: Frame) -> None:
    """ "We compared A with B" lists what was run."""
    judges = frame.has(*FIGURES, "CMP", "P", "PVALUE", "DETECT", "SAME", "UNDETECTED", "NEG")
    if judges or not frame.has("compare", "comparison", "pit"):
        return
    frame.take_all("compare", "comparison", "PIVOT")
    for kind in ("METHOD", "PICK"):
        if len(tokens := [token for token in frame.tokens if token.kind == kind]) > 1:
            frame.drop(*tokens)
            frame.tokens.append(built(kind, tuple(value for token in tokens for value in token.value), *tokens))


def note_the_starting_point(frame: Frame) -> None:
    """ "We raised the bonus from 0 to 8" makes bonus 0 the other side of what follows."""
    base = next((token for token in frame.tokens if token.role == "base"), None)
    if base and not frame.has(*PREDICATES):
        frame.drop(base)
        frame.topic = replace(frame.topic, versus=names_in(frame, [base]), side_by_side=None)
        state(frame, base.value if base.kind == "PICK" else ())


def read_tallies(frame: Frame) -> None:
    """How many seeds, runs, methods and tests there were: side remarks that any clause may hold."""
    names, measured = frame.own.over(frame.topic.names).but(seeds=None), frame.topic.measured
    if not frame.settled:
        names = names.but(metrics=(), picks=tuple(pick for pick in names.picks if pick.files))
    for token in frame.take_all("SIZE", "RUNS", "TALLY"):
        subjects = measured[0] if measured and (frame.settled or frame.own == Names()) else frame.levels(names)
        if not subjects:
            raise Unreadable("What is counted is not in the evidence.", token)
        scope = subjects[0].scope
        claims: Sequence[Claim]
        if token.kind == "TALLY":
            claims = [c.Tally(token.value[0], token.value[1], scope)]
        else:
            claims = sizes = tuple(c.SeedCount(subject, token.value) for subject in subjects)
            if token.kind == "RUNS":
                claims = _runs(frame, int(token.value.value), subjects, sizes)
        frame.claims += [replace(claim, span=token.span) for claim in claims]


def _runs(frame: Frame, count: int, subjects: Sequence[Subject], sizes: tuple[Claim, ...]) -> Sequence[Claim]:
    """A number of runs is each method's, each session's or the total, unless the words say which."""
    scope = subjects[0].scope
    together = scope if len(subjects) == 1 else replace(scope, method=None)
    in_all = frame.original[-1].is_("all") or (frame.has("across") and len(frame.own.picks) > 1)
    if frame.take("POOLED") or in_all:
        return [c.Tally("runs", count, replace(together, files=frozenset().union(*(s.scope.files for s in subjects))))]
    if frame.own.methods and not has(frame.original, "TALLY"):
        return sizes
    by_file = [(c.Tally("runs", count, replace(together, files=frozenset({file}))),) for file in together.files]
    return [c.Readings((sizes, (c.Tally("runs", count, together),), *by_file), "any")]


def read_setup(frame: Frame) -> None:
    _check_it_only_sets_the_scene(frame)
    _check_the_settings_apply(frame)
    own, seeds, body = frame.own, frame.own.seeds, frame.body
    if frame.take("WHOLE") or (seeds and frame.has("use_up", "consume", "spend", "exhaust")):
        _read_spent_budget(frame)
        return
    on_every_seed = seeds is not None and seeds.kind == "every"
    state(frame, own.picks, every=on_every_seed or has(frame.original[:1], "ALL") or frame.has("throughout"))
    if seeds and seeds.kind == "count":
        ran = frame.has("use", "train", "evaluate") or any(token.written in ("run", "ran") for token in frame.tokens)
        if seeds.total or not ran:
            raise Unreadable("What those seeds did is not clear.")
        frame.tokens.append(Token("SIZE", "", *frame.span, seeds.count))
        frame.own = own.but(seeds=None)
    if seeds and seeds.kind == "named" and (len(seeds.names) > 1 or frame.has("WE")):
        stated = (("seeds", tuple(map(int, seeds.names))),)
        files = picks.files_of(own.picks) or body.every_file
        frame.claims.append(c.Setup(stated, files, every=len(own.picks) > 1, span=frame.span))
        frame.own = own.but(seeds=None)
    elif seeds and on_every_seed:
        frame.tokens += [Token("RUNS", "", *frame.span, Number(seeds.total))] if seeds.total else []
        frame.own = own.but(seeds=None)
    read_tallies(frame)
    narrows = len(own.picks) == 1 and own.picks[0].files not in (frozenset(), body.every_file)
    earlier = frame.topic.names.but(picks=()) if len(own.picks) > 1 else frame.topic.names
    frame.topic = replace(frame.topic, names=frame.own.but(picks=own.picks if narrows else ()).over(earlier))


def _check_it_only_sets_the_scene(frame: Frame) -> None:
    """ "The clone succeeds" says something of results, though nothing that can be measured."""
    own, topic, seeds = frame.own, frame.topic, frame.own.seeds
    figure_in_brackets = any(token.asides for token in frame.original if token.kind != "PICK")
    if figure_in_brackets or (seeds and seeds.kind in EXTREMES and not frame.has_verb):
        return
    follows_a_claim = bool(topic.predicate and frame.joint)
    if follows_a_claim and own == Names():
        frame.take_all("COLOUR")  # "..., which is nice"
    colour = frame.peek("COLOUR")
    if colour and any(t.is_("NUM", "SPAN", "CMP", "PICK") and t.start > colour.start for t in frame.sentence):
        frame.take_all("COLOUR", "SETTING")  # "success is poor, at 0.04"
        return
    of_a_metric = own.metrics and not frame.has(*TURNING_TO) and (frame.has_verb or (own.methods and seeds))
    of_the_setup = has(frame.original, "PICK", "SIZE", "RUNS", "TALLY", "TOTAL", "WHOLE", "compare")
    of_the_setup |= frame.has(*TURNING_TO, "train", "evaluate") or bool(seeds and len(seeds.names) > 1)
    dangles = follows_a_claim and not frame.has("WE") and not own.picks  # "..., and the clone achieved this"
    has_a_subject = own.methods or own.conditions or frame.has("PRONOUN")
    if of_a_metric or (has_a_subject and (dangles or (frame.has_verb and not of_the_setup))):
        raise Unreadable("It gives no figure, bound or comparison that can be measured.")


def _check_the_settings_apply(frame: Frame) -> None:
    body, methods = frame.body, frame.own.methods
    for name in (name for pick in frame.own.picks for name in pick.named):
        user = body.settings[name].only_for if name in body.settings else None
        if user and methods and user not in methods:
            raise Unreadable(f"Only {body.methods[user].label} has the setting {name}.")
        if name == "round" and frame.has("train") and any(file.failed_runs for file in body.files):
            raise Unreadable("A failed run stopped before that round.")


def _read_spent_budget(frame: Frame) -> None:
    """ "Every run used its full budget" is about the counter, which a failed or unfinished run leaves short."""
    setting = next((setting for setting in frame.body.settings.values() if setting.counter), None)
    if setting is None:
        raise Unreadable("The evidence has no budget.")
    own, short = frame.own, frame.negated()
    frame.take("SETTING")
    state(frame, [pick for pick in own.picks if setting.name in pick.named])
    run = tuple(pick for pick in own.picks if pick.files)
    names = own.but(metrics=(setting.counter,), seeds=own.seeds or Seeds("every"), picks=run)
    for scope in frame.scopes(names.over(frame.inherited())):
        for file in scope.files:
            if isinstance(budget := frame.body.setting(file, setting.name), int):
                test = Range(high=Number(budget), strict=True) if short else Number(budget)
                frame.claim(c.Quantity(Subject(replace(scope, files=frozenset({file}))), test))
