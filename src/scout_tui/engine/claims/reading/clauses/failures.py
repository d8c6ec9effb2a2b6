"""Reads which runs failed. A failed episode is a metric, and is read as a figure."""

from dataclasses import replace

from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.claims import Number, Range, Seeds
from scout_tui.engine.claims.reading.clauses.common import state
from scout_tui.engine.claims.reading.clauses.frame import Frame, Names, Unreadable
from scout_tui.engine.claims.reading.clauses.references import NAME_KINDS, names_in
from scout_tui.engine.claims.reading.clauses.segments import FIGURES
from scout_tui.engine.claims.reading.words.tokens import Token, has

REJECTION = ("reject", "rejection", "rejected_update")


def read_failed_runs(frame: Frame) -> bool:
    """Returns whether the clause was of this kind."""
    _continue_with_the_round(frame)
    word = frame.peek("FAIL", "COMPLETE")
    if word is None or frame.has("TARGET", "MODE") or (word.kind == "COMPLETE" and frame.has(*FIGURES)):
        return False
    words = frame.take_all("FAIL", "COMPLETE")
    when = next((t for t in frame.tokens if t.kind == "PICK" and [*dict(t.value[0].stated)] == ["round"]), None)
    frame.drop(when)
    if has(words, *REJECTION):
        frame.drop(*(token for token in frame.tokens if token.kind == "METRIC" and "updates" in token.value[0]))
    frame.own = names_in(frame, frame.take_all(*NAME_KINDS))
    names = frame.own.over(frame.inherited().but(metrics=(), conditions=()))
    sweeping = frame.take_all("ALWAYS", "GUARANTEE")
    failed = has(words, "FAIL") ^ frame.negated() ^ any(token.value is False for token in sweeping)
    seeds = names.seeds or _how_many(frame, words, every=bool(sweeping) or not failed)
    frame.take_all("ANY")
    if frame.take("ONLY") and seeds.kind == "named":  # and no others did
        seeds = Seeds("count", seeds.names, Number(len(seeds.names)))

    round_ = dict(when.value[0].stated)["round"] if when and failed else None
    if when and not isinstance(round_, int):
        state(frame, when.value)
    for scope in frame.scopes(names.but(seeds=seeds)):
        claim = c.Failed(scope, failed, round_ if isinstance(round_, int) else None)
        marked = [*words, *(token for token in frame.original if token.kind == "SEEDS")]
        frame.claim(c.Sweeping(claim) if sweeping else claim, marked=marked)

    runs = {run for file in frame.body.files for run in file.failed_runs}
    if failed and len(runs) == 1 and seeds.count != Number(0):
        (run,) = runs  # what follows is about the one run that failed
        names, seeds = names.over(Names(methods=(run.method,))), Seeds("named", seeds.names or (run.seed,))
    frame.settle(names.but(seeds=seeds), [])
    return True


def _continue_with_the_round(frame: Frame) -> None:
    """ "Five runs failed, all of them in round 1"."""
    only_a_round = frame.has("PICK") and all(t.is_("SEEDS", "ALL", "PREP", "PICK", "PRONOUN") for t in frame.tokens)
    if only_a_round and frame.joint and has(frame.topic.predicate, "FAIL"):
        frame.tokens = [*(replace(token, asides=()) for token in frame.topic.predicate), *frame.take_all("PICK")]
        frame.original = tuple(frame.tokens)


def _how_many(frame: Frame, words: list[Token], every: bool) -> Seeds:
    number = frame.peek("NUM")
    if number and number.value.whole and frame.after(number).is_("FAIL"):
        frame.drop(number)
        total = frame.take("TOTAL")
        return Seeds("count", count=number.value, total=total.value if total else None)
    if not (frame.has("SEED") or has(frame.original, "ALWAYS", "GUARANTEE") or has(words, "diverge", *REJECTION)):
        raise Unreadable("Say how many runs or episodes failed.", words[0])
    return Seeds("every") if every else Seeds("count", count=Range(low=Number(1)))
