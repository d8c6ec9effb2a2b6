"""Reads superlatives: the best method, the weakest region, the worst seed."""

from dataclasses import replace

from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.claims import EXACTLY, EXTREMES, FAILURE, POSITIVE, Claim, Number, Range, Seeds, Subject
from scout_tui.engine.claims.reading.clauses.frame import Frame, Names, Unreadable
from scout_tui.engine.claims.reading.clauses.references import NAME_KINDS, names_in
from scout_tui.engine.claims.reading.clauses.segments import FIGURES
from scout_tui.engine.claims.reading.words.tokens import Token, has


def _highest(frame: Frame, kind: str, metric: str) -> bool:
    if kind in ("highest", "lowest"):
        return kind == "highest"
    return (kind == "best") != frame.body.metrics[metric].lower_is_better


def read_rank(frame: Frame) -> None:
    word, own = frame.take("SUPER"), frame.own
    if word is None:
        if own.seeds and own.seeds.kind in EXTREMES and not frame.has(*FIGURES, "FAIL"):
            _which_seed(frame, own.seeds)
        return
    noun = frame.beside(word, 1)
    if own.seeds and own.seeds.kind in ("every", "count"):
        if own.seeds.count not in (None, Range(low=Number(1))) or not frame.has(*FIGURES):
            raise Unreadable("A ranking seed by seed is not measured.", word)
        frame.own = replace(own, seeds=Seeds(word.value))  # "the worst error of any seed"
        return
    of_conditions = noun.is_("CONDITIONS", "EPISODE", "COND") or (frame.has("CONDITIONS") and not noun.is_("METHODS"))
    if own.seeds and own.seeds.kind == "named" and not noun.is_("METHODS"):
        frame.own = replace(own, seeds=Seeds(word.value, own.seeds.names))
        _which_seed(frame, frame.own.seeds)
    elif (
        frame.has(*FIGURES)
        and not of_conditions
        and not noun.is_("METHODS")
        and not (frame.has("MEAN") and own.methods)
    ):
        earlier = frame.topic.names.seeds
        if (
            own.methods
            and frame.has_verb
            and word.definite
            and not frame.beside(word, -1).is_("METHOD")
            and not (earlier and earlier.kind in EXTREMES)
        ):
            _rank(frame, word, own.over(frame.inherited()), of_conditions=False)
        else:
            frame.own = replace(own, seeds=Seeds(word.value))
    else:
        names = own.over(frame.inherited())
        in_a_lab = any(condition.overall for condition in frame.body.conditions.values())
        placed = (
            bool(own.conditions)
            and not noun.is_("METHODS")
            and (
                len(names.methods) != 1 or (in_a_lab and (not word.definite or not own.methods or frame.has("PRONOUN")))
            )
        )
        _rank(frame, word, names, of_conditions or placed)
        if not (of_conditions or placed or word.definite or noun.is_("METHODS", "of")):
            _also_among_its_own(frame, word, names)


def _also_among_its_own(frame: Frame, word: Token, names: Names) -> None:
    """ "Its score was highest with bonus 3" may rank the sessions, or the conditions, instead of the methods."""
    own, other = frame.own, list[Claim]()
    for scope in frame.scopes(names):
        highest = _highest(frame, word.value, scope.metric)
        if len(own.picks) == 1 and (rest := frame.body.every_file - scope.files):
            subject = Subject(scope, replace(scope, files=rest), 1 if highest else -1)
            other.append(c.Quantity(subject, POSITIVE, span=word.span))
        elif len(own.conditions) == 1 and own.metrics and frame.before(word).is_("AUX"):
            other.append(c.Rank(Subject(scope), "conditions", highest, span=word.span))
    place = next((token for token in frame.original if token.is_("PICK", "COND")), None)
    if other and place and (place.start > word.start or not frame.before(place).is_("PREP")):
        frame.claims = [c.Readings((tuple(frame.claims), tuple(other)), "all", span=word.span)]


def _rank(frame: Frame, word: Token, names: Names, of_conditions: bool) -> None:
    if frame.negated():
        raise Unreadable("Say which one is the best or the worst instead.", word)
    if len(names.conditions if of_conditions else names.methods) != 1:
        raise Unreadable(f"Name the {'condition' if of_conditions else 'method'} that is meant.", word)
    statistic: c.Statistic = "observed" if frame.take_all("OBSERVED") else "mean"
    if (
        word.value in ("best", "worst")
        and not frame.own.metrics
        and any(frame.body.metrics[m].proxy for m in names.metrics)
    ):
        names = replace(names, metrics=())
    scopes = frame.scopes(names)
    claims: list[Claim] = []
    for scope in scopes:
        highest = _highest(frame, word.value, scope.metric)
        if of_conditions:
            claims.append(c.Rank(Subject(scope), "conditions", highest))
        else:
            rivals = [name for name in frame.body.methods_in(scope.files) if name != scope.method]
            claims += [
                c.Quantity(Subject(scope, replace(scope, method=rival), 1 if highest else -1), POSITIVE, statistic)
                for rival in rivals
            ]
    if not claims:
        raise Unreadable("The evidence has nothing to rank it against.", word)
    frame.claim(*claims, marked=[word])
    frame.settle(names, [Subject(scope) for scope in scopes])


def _which_seed(frame: Frame, seeds: Seeds | None) -> None:
    """ "Seed 41 was the best" names the seed; "the best run came from TD3" names the method."""
    assert seeds is not None
    names = frame.own.over(frame.inherited())
    method = next((token for token in frame.original if token.kind == "METHOD"), None)
    run = next((token for token in frame.original if token.kind == "SEEDS"), None)
    owned = (
        method
        and run
        and frame.beside(method, 1) != run
        and frame.has_verb
        and (frame.beside(method, -1).is_("from", "to", "by", "AUX") or frame.beside(method, 1).is_("VERB", "AUX"))
        and not seeds.names
    )
    subjects = [Subject(scope) for scope in frame.scopes(names)]
    if owned:
        frame.claim(*(c.Rank(s, "runs", _highest(frame, seeds.kind, s.scope.metric)) for s in subjects))
    elif seeds.names:
        frame.claim(*(c.Quantity(subject, Range()) for subject in subjects))
    else:
        return
    frame.settle(names, subjects)


def read_failure_mode(frame: Frame) -> bool:
    """ "All 329 failures were collisions", "the main failure mode is a timeout"."""
    metrics = [token for token in frame.tokens if token.kind == "METRIC"]
    modes = [token for token in metrics if frame.body.metrics[token.value[0]].failure_mode]
    failures = [token for token in frame.tokens if token.is_("MODE", "FAIL") or token.value == (FAILURE,)]
    carried = (
        frame.topic.names.metrics == (FAILURE,) and frame.has("ALL", "MOST", "NO", "of") and not frame.has("SEEDS")
    )
    if len(modes) != 1 or len(modes[0].value) > 1 or not (failures or carried):
        return False
    frame.tokens = [token for token in frame.tokens if token not in failures]
    frame.own = names_in(frame, frame.take_all(*NAME_KINDS))
    names = frame.own.over(frame.inherited())
    number, total = frame.take("NUM", "BOUND"), frame.take("TOTAL")
    word = frame.take("ALL", "ONLY", "NO", "NEG", "ALWAYS") or frame.take("MOST")
    frame.take_all("MOST")
    if frame.has("PIVOT", "NEG") or (word is None and number is None and not has(failures, "MODE")):
        raise Unreadable("What share of the failures is meant is not clear.", *modes)
    scopes = frame.scopes(names)
    for scope in scopes:
        subject, failed = Subject(scope), Subject(replace(scope, metric=FAILURE))
        whole = number is not None and number.kind == "NUM" and number.value.whole
        if total or (whole and word):
            frame.claim(c.Count(failed, Number(total.value) if total else number.value if number else None))
        if number and not word:
            frame.claim(
                c.Count(subject, number.value) if whole else c.Quantity(subject, number.value, "share"), marked=[number]
            )
        elif word is None or word.kind == "MOST":
            frame.claim(c.Quantity(subject, Range(low=Number(0.5, unit="share"), strict=True), "share"))
        else:
            frame.claim(c.Quantity(subject, Number(not word.is_("NO", "NEG", "never"), EXACTLY, "share"), "share"))
    frame.settle(replace(names, metrics=(FAILURE,)), [Subject(scope) for scope in scopes])
    return True
