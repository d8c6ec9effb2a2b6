"""Reads whether the criterion, or some other bar, was met."""

from dataclasses import replace

from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.claims import Claim, Number, Range, Scope, Subject
from scout_tui.engine.claims.reading.clauses.frame import Frame, Unreadable
from scout_tui.engine.claims.reading.words.tokens import Token

REACHING = (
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
)


def read_target(frame: Frame) -> None:
    verb, figure = frame.peek("MEET", "FAIL") or frame.peek(*REACHING), frame.peek("NUM")
    target = frame.peek("TARGET")
    if target is None and verb:
        if verb.kind == "MEET" and frame.after(verb) != figure:
            target = _earlier_target(frame, verb)
        elif figure and (verb.kind == "MEET" or (verb.kind == "VERB" and frame.has("NEG"))):
            target = _figure_as_bar(frame, verb, figure)
            figure = frame.peek("NUM")
    if target is None:
        return

    place = next((t for t in frame.tokens if t.is_("CMP", "LIMIT") and not frame.after(t).is_("PICK")), None)
    distance = figure if figure and (frame.before(figure).is_("by") or frame.after(figure) in (verb, place)) else None
    stray = figure and not distance and not frame.before(figure).is_("of", "METRIC", "METHOD", "PRONOUN", "MEAN")
    if stray or not (verb or place):
        raise Unreadable("What it says of the criterion is not clear.", target)
    frame.drop(target, verb, place, distance)
    frame.take_all("PIVOT", "CI")
    negated, names = frame.negated(), frame.own.over(frame.inherited().but(metrics=(), conditions=()))

    claims: list[Claim] = []
    subjects = [_as_declared(frame, scope) for scope in frame.scopes(names)]
    for subject in subjects:
        lower_is_better = frame.body.metrics[subject.scope.metric].lower_is_better
        met = _says_met(verb, place, lower_is_better)
        end = frame.peek("STAT")
        if end and end.value == ("high" if lower_is_better else "low") and met != negated:
            frame.drop(end)  # "its lower end clears the bar" is what meeting it means
        if distance:
            claims.append(_distance_from_bar(frame, subject, target.value, distance, met != lower_is_better))
        below = place is not None and not met and not negated  # a bound, which says more than "did not meet"
        claims.append(c.Target(subject, target.value, below or met != negated, opposite=below))
    frame.claim(*claims, marked=[verb, place, target if target in frame.original else None])
    conditions = tuple(dict.fromkeys(s.scope.condition for s in subjects if s.scope.condition))
    frame.settle(names.but(conditions=conditions), subjects)


def _earlier_target(frame: Frame, verb: Token) -> Token:
    """The bar of "but the clone missed it" and "it fell short"."""
    earlier = next((t for t in (*frame.sentence, *frame.topic.predicate) if t.kind == "TARGET"), None)
    if earlier is None and not verb.is_("fall_short", "come_up_short"):
        raise Unreadable("Which bar is meant is not clear.", verb)
    return earlier or replace(verb, value=None)


def _figure_as_bar(frame: Frame, verb: Token, figure: Token) -> Token | None:
    """ "Clears 75%" and "did not reach 0.7" are bounds, unless the figure is the criterion's own bar."""
    bar = figure.value.value / (100 if figure.value.unit == "%" else 1)
    declared = any(file.criterion and file.criterion.bar == bar for file in frame.body.files)
    if declared and not frame.own.seeds and (frame.has("NEG") or verb.value is False):
        frame.swap(figure, target := replace(figure, kind="TARGET"))
        return target
    reached = Range(low=figure.value)
    bound = reached.opposite() if verb.value is False else reached
    frame.swap(figure, replace(figure, kind="BOUND", value=bound, role="quality"))
    frame.drop(verb)
    return None


def _as_declared(frame: Frame, scope: Scope) -> Subject:
    """Where the sentence does not say otherwise, the criterion is about what it was declared for."""
    design, earlier = frame.body.files[min(scope.files, default=0)].design, frame.topic.names.conditions
    carried = earlier[0] if len(earlier) == 1 else None
    spoken = carried if frame.has("THERE") or frame.joint else None
    condition = scope.condition or spoken or design.criterion_condition or carried
    return Subject(replace(scope, method=scope.method or design.criterion_method, condition=condition))


def _says_met(verb: Token | None, place: Token | None, lower_is_better: bool) -> bool:
    if place is None:
        return not (verb and (verb.kind == "FAIL" or verb.value is False))
    sense = {">=": "higher", "<=": "lower"}.get(place.value) or place.value.sense
    return sense in ("better", "lower" if lower_is_better else "higher")


def _distance_from_bar(frame: Frame, subject: Subject, bar: Number | None, distance: Token, above: bool) -> Claim:
    """ "Misses the 0.9 target by 22 points" puts the mean at 0.68."""
    criterion, gap = frame.body.files[min(subject.scope.files, default=0)].criterion, distance.value
    bar = bar or (Number(criterion.bar) if criterion else None)
    if bar is None or (gap.unit and not frame.body.is_rate(subject.scope)):
        raise Unreadable("Give the measured figure instead of its distance from the bar.", distance)
    scale = 0.01 if gap.unit and not bar.unit else 1.0
    step = max(gap.step, 0.1 * gap.value * gap.approx) * scale
    return c.Quantity(subject, Number(bar.value + (1 if above else -1) * gap.value * scale, step, bar.unit))
