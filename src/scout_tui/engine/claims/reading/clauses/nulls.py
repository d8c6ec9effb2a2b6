"""Reads null results and their opposites: "no difference was detected", "the same", "significant"."""

from collections.abc import Sequence

from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.claims import Number, Range, Subject
from scout_tui.engine.claims.reading.clauses.common import named_test
from scout_tui.engine.claims.reading.clauses.frame import Frame
from scout_tui.engine.claims.reading.words.tokens import Token, has

SIGNIFICANT = Range(high=Number(0.05), strict=True)
LOOKING = ("find", "see", "observe", "notice", "measure", "show", "reveal", "record", "note", "emerge")
SIGNIFICANCE = ("significant", "significantly", "significance", "insignificant", "non_significant")


def was_looked_for(frame: Frame, word: Token) -> bool:
    """ "We found no difference" and "none was seen" report a search; "it makes no difference" does not."""
    verb = frame.peek(*LOOKING)
    if verb is None or frame.beside(word, -2).is_("make"):
        return False
    return verb.start < word.start or frame.before(verb).is_("AUX")


def read_null(frame: Frame, word: Token, contrasts: Sequence[Subject], negated: bool) -> None:
    detection = frame.take_all("DETECT")
    frame.take_all("ANY", "APPROX")
    kind, marked = _kind(frame, word, bool(detection), negated), [word, *detection]
    by_interval = tuple(c.Null(subject, kind) for subject in contrasts)
    test_named = frame.has("TEST")
    p_quoted = has(marked, *SIGNIFICANCE) and has(frame.sentence, "TEST", "P")
    if kind not in ("detected", "undetected") or not (test_named or p_quoted):
        frame.claim(*by_interval, marked=marked)
        return
    test, p = named_test(frame), SIGNIFICANT if kind == "detected" else SIGNIFICANT.opposite()
    by_p = tuple(c.Quantity(subject, p, test) for subject in contrasts)
    frame.claim(*(by_p if test_named else [c.Readings((by_p, by_interval), "first")]), marked=marked)


def _kind(frame: Frame, word: Token, detection: bool, negated: bool) -> c.NullKind:
    if word.kind == "SAME":
        return "differs" if negated else "same"
    if word.kind == "UNDETECTED":
        return "detected" if negated else "undetected"
    if not negated:
        return "detected" if detection else "differs"
    looked = detection or was_looked_for(frame, word) or frame.has("distinguishable", "distinguish", "tell_apart")
    return "undetected" if looked else "same"
