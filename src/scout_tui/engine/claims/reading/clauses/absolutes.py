"""Reads "always", "never" and "perfect", and the counts of all or none that are their honest cousins."""

from dataclasses import replace

from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.claims import EXACTLY, Claim, Number, Range, Seeds, Subject
from scout_tui.engine.claims.reading.clauses.common import sampled
from scout_tui.engine.claims.reading.clauses.figures import read_figure
from scout_tui.engine.claims.reading.clauses.frame import Frame, Unreadable
from scout_tui.engine.claims.reading.clauses.segments import FIGURES
from scout_tui.engine.claims.reading.words.tokens import has


def count_all_or_none(frame: Frame) -> None:
    """Turns "in every episode" and "did not collide once" into figures, since they say what was observed."""
    every, noun, verb = frame.peek("ALL", "ANY", "NO"), frame.peek("EPISODE"), frame.peek("METRIC")
    if frame.has(*FIGURES):
        return
    quantified = every and noun and 0 < frame.tokens.index(noun) - frame.tokens.index(every) <= 5
    if every and quantified and frame.has("METRIC", "SAMPLED") and not frame.has("CMP", "SAME", "DIFF"):
        frame.drop(every)
        if not frame.has("GUARANTEE", "ALWAYS"):
            if every.kind == "ANY" and not frame.negated():
                raise Unreadable("What “any” covers is not clear.", every)
            share = replace(every, kind="NUM", word="", value=Number(every.kind == "ALL", EXACTLY, "share"))
            frame.take_all("TOTAL")
            frame.tokens.append(share)
            frame.original = (*frame.original, share)
    elif verb and frame.has("NEG") and not frame.has("TARGET", "ALWAYS", "PERFECT", "GUARANTEE", "SUPER", "MEET"):
        mishap = frame.body.metrics[verb.value[0]].lower_is_better and frame.has("TOTAL", "did")
        if mishap or frame.has("ANY", "once"):
            frame.drop(frame.peek("NEG"), *frame.take_all("ANY"))
            none = replace(verb, kind="NUM", value=Number(0), role="none", asides=())
            frame.tokens.insert(frame.tokens.index(verb), none)
            frame.original = tuple(frame.tokens)


def read_absolute(frame: Frame) -> None:
    """ "Always succeeds", "never collides", "is perfect": the rate is 1, or 0, on every seed."""
    if frame.settled or frame.has(*FIGURES) or not (words := frame.take_all("ALWAYS", "PERFECT", "GUARANTEE")):
        return
    names, perfect = frame.own.over(frame.inherited().but(metrics=())), has(words, "PERFECT")
    if not (frame.own.metrics or perfect):
        raise Unreadable("What always or never happens is not clear.", *words)
    happens, denied = not any(word.value is False for word in words), frame.negated()
    if denied and words[0].kind == "GUARANTEE":  # "will not collide"
        happens, denied = not happens, False
    total, subjects = frame.take("TOTAL"), frame.levels(sampled(frame, names))
    for subject in subjects:
        scope = subject.scope
        flawless = perfect and frame.body.metrics[scope.metric].lower_is_better
        rate = Number(happens and not flawless, EXACTLY, "share")
        claim: Claim
        if denied:  # "not always": some seed has an exception
            some = Seeds("count", count=Range(low=Number(1)))
            exception = Range(high=rate, strict=True) if rate.value else Range(low=rate, strict=True)
            claim = c.Quantity(Subject(replace(scope, seeds=some)), exception)
        elif total:
            claim = c.Count(subject, Number(rate.value * total.value), total.value)
        elif perfect and scope.seeds and scope.seeds.kind != "every":  # what those seeds scored
            claim = c.Quantity(subject, rate)
        else:
            claim = c.Sweeping(c.Quantity(Subject(replace(scope, seeds=scope.seeds or Seeds("every"))), rate))
        frame.claim(claim, marked=words)
    frame.settle(names, subjects)


def read_sweeping_figure(frame: Frame) -> None:
    """Any figure or bound; "never fell below 0.6" is about every seed, and sweeping."""
    perfect = frame.peek("PERFECT")
    flawless = any(t.kind == "NUM" and (t.value.value in (0, 1, 100) or frame.has("TOTAL")) for t in frame.tokens)
    if perfect and flawless and frame.after(perfect).is_("NUM", "METRIC"):
        frame.drop(perfect)  # "a perfect 1.00"
    if words := frame.take_all("ALWAYS", "GUARANTEE") if frame.has("BOUND") else []:
        frame.own = frame.own.but(seeds=frame.own.seeds or Seeds("every"))
        frame.tokens += [replace(word, kind="NEG") for word in words if word.value is False]
    made = len(frame.claims)
    read_figure(frame)
    if words:
        frame.claims[made:] = [c.Sweeping(claim, span=claim.span) for claim in frame.claims[made:]]
