"""Reads "only", which says as much about the others as about the one that it names."""

from dataclasses import replace
from typing import Any

from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.claims import Number, Seeds, Subject
from scout_tui.engine.claims.reading import picks
from scout_tui.engine.claims.reading.clauses.frame import Frame, Unreadable
from scout_tui.engine.claims.reading.clauses.segments import FIGURES
from scout_tui.engine.claims.reading.words.tokens import Token, has


def take_exclusive(frame: Frame) -> Token | None:
    """The name in "only the reward learner", "SAC alone" or "only on Hopper"."""
    if (only := frame.peek("ONLY")) is None:
        return None
    name = frame.before(only) if only.word == "alone" else frame.after(only)
    placed = name.is_("PREP") and only.word != "alone"
    if placed:
        name = frame.after(name)
    elif name.is_("METHODS"):  # "the only method that..."
        name = frame.peek("METHOD") or name
    exclusive = name.is_("METHOD", "COND") or (placed and name.is_("PICK") and frame.has("TARGET"))
    if not exclusive or frame.after(name).is_("SEEDS"):
        return None
    frame.drop(only)
    return name


def no_other_seed(frame: Frame) -> None:
    """ "Only seed 7 fell below 0.5" counts the seeds that did."""
    only, seeds = frame.peek("ONLY"), frame.own.seeds
    if only and seeds and seeds.kind == "named" and has((frame.beside(only, step) for step in (-1, 1, 2)), "SEEDS"):
        frame.drop(only)
        frame.own = frame.own.but(seeds=Seeds("count", seeds.names, Number(len(seeds.names))))


def nobody_else(frame: Frame, name: Token) -> None:
    """Adds that the other methods, conditions or sessions did not meet the target."""
    body = frame.body
    others: list[dict[str, Any]]
    if name.kind == "PICK":
        others = [{"files": frozenset({file})} for file in body.every_file - picks.files_of(name.value)]
    else:
        kind, named = ("method", body.methods) if name.kind == "METHOD" else ("condition", body.conditions)
        others = [{kind: other} for other in named if other not in name.value]
    for claim in list(frame.claims):
        if not isinstance(claim, c.Target):
            raise Unreadable("Say what the others did instead of “only”.", name)
        scopes = (replace(claim.subject.scope, **other) for other in others)
        frame.claims += [replace(claim, subject=Subject(scope), met=not claim.met) for scope in scopes]


def belittles(frame: Frame, only: Token) -> bool:
    """ "Only reached 0.68" adds nothing to its figure; "wins only with bonus 8" would say more."""
    after, next_but_one = frame.after(only), frame.beside(only, 2)
    if only.word == "alone" or any(t.kind == "SEEDS" and t.value.kind == "named" for t in (after, next_but_one)):
        return False
    if after.is_("VERB", "METRIC", "AUX", "MEAN"):
        return has(frame.original, *FIGURES) and not has(frame.original, "CMP", "BOUND")
    if after.is_("NOTHING"):
        return frame.before(only).is_(*FIGURES, "SIZE")
    return after.is_(*FIGURES, "SEEDS", "SIZE", "RUNS", "by", "TOTAL") or next_but_one.is_("SEEDS", "SIZE", "NUM")
