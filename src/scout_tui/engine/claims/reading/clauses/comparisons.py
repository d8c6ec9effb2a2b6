"""Reads a clause that sets one result against another."""

from dataclasses import replace

from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.claims import POSITIVE, Subject
from scout_tui.engine.claims.reading.clauses.amounts import Comparison, is_amount, read_amount, read_side_figure
from scout_tui.engine.claims.reading.clauses.common import check_unit, named_test, on_every_seed
from scout_tui.engine.claims.reading.clauses.frame import Frame, Options, Unreadable
from scout_tui.engine.claims.reading.clauses.intervals import read_containment
from scout_tui.engine.claims.reading.clauses.nulls import SIGNIFICANT, read_null, was_looked_for
from scout_tui.engine.claims.reading.clauses.references import NAME_KINDS
from scout_tui.engine.claims.reading.clauses.segments import FIGURES
from scout_tui.engine.claims.reading.clauses.sides import Sides, find_sides
from scout_tui.engine.claims.reading.clauses.splitting import Split, split
from scout_tui.engine.claims.reading.words.tokens import Token, has, unit_in

MOVING = ("go", "take", "bring", "push", "move", "nudge", "bump")


def compares(frame: Frame) -> bool:
    if frame.has("CMP", "DIFF", "MINUS", "SAME", "UNDETECTED", "DETECT", "RATIO"):
        return True
    names_its_sides = frame.has("METHOD", "PICK", "METRIC", "COND", "PVALUE") or not frame.topic.contrast
    tested = frame.has("P", "PVALUE", "TEST") and names_its_sides
    from_to = frame.has("from") and frame.has("to") and sum(token.kind == "NUM" for token in frame.tokens) == 2
    a_range = frame.has("CI", "SEED", "SIZE", "extend", "stretch")
    moves = any(t.form == "from" for t in frame.tokens) and (frame.has(*MOVING, "PICK") or bool(frame.topic.versus))
    multiplied = any(unit_in(token) == "times" for token in frame.tokens)
    overlap = frame.has("overlap") and not frame.has(*FIGURES)
    return tested or from_to or (moves and not a_range) or multiplied or overlap


def read_comparison(frame: Frame) -> None:
    word = frame.peek("CMP") or frame.peek("SAME", "UNDETECTED") or frame.peek("DIFF") or frame.peek("DETECT", "RATIO")
    _refuse_what_is_not_measured(frame)
    tokens = split(frame, word)
    sides = find_sides(frame, word, tokens)
    frame.take_all("CMP")
    contrasts = tuple(sides.subjects(frame))
    directed = word is not None and word.kind == "CMP" and not sides.of_figures
    subjects = tuple(_turned(frame, word, s, tokens.passive) for s in contrasts) if word and directed else contrasts
    if frame.has("ALWAYS"):
        subjects = tuple(map(on_every_seed, subjects))
    if sides.of_figures or (word is None and sides.credited):
        frame.claim(*(c.Null(subject, "differs") for subject in contrasts))
    comparison = Comparison(word, subjects, directed, sides.ordered, negated=False, observed=False)
    _settle(frame, comparison, sides, tokens, contrasts)
    if not _read_about_the_difference(frame, comparison, contrasts):
        _read_claim(
            frame, replace(comparison, negated=frame.negated(), observed=bool(frame.take_all("OBSERVED"))), tokens
        )


def _refuse_what_is_not_measured(frame: Frame) -> None:
    words = [token for token in frame.tokens if token.kind == "CMP"]
    forms, gap = [word.value.form for word in words], frame.peek("gap", "difference", "margin")
    if len(words) > 2 or len({word.value.sense in ("better", "higher") for word in words}) > 1:
        raise Unreadable("It makes several comparisons at once.", *words)
    of_a_lead = len(words) == 2 and (forms[0] == "noun" or frame.before(words[1]).is_("by"))
    of_a_gap = gap and forms[:1] == ["adjective"] and gap.start < words[0].start and frame.before(words[0]).is_("AUX")
    if of_a_lead or of_a_gap or forms == ["change", "adjective"]:
        raise Unreadable("One difference against another is not measured; give each with its interval.", *words)
    if gap and forms[:1] == ["change"] and gap.start < words[0].start:
        raise Unreadable("A change in a difference is not measured; give the difference itself.", gap, words[0])
    for word in (token for token in frame.tokens if token.is_("more", "fewer", "different")):
        if (noun := frame.after(word)).is_("SEED", "SETTING", "ROUND"):
            raise Unreadable("State what each method had instead.", word, noun)
    if other := frame.peek("KNOB") or (None if frame.has("SPAN") else frame.peek("spread", "range", "vary")):
        raise Unreadable("", other)


def _turned(frame: Frame, word: Token, subject: Subject, passive: bool) -> Subject:
    sense = word.value.sense
    inverted = sense in ("better", "worse") and frame.body.metrics[subject.scope.metric].lower_is_better
    return replace(subject, sign=1 if (sense in ("better", "higher")) ^ inverted ^ passive else -1)


def _settle(frame: Frame, comparison: Comparison, sides: Sides, tokens: Split, contrasts: tuple[Subject, ...]) -> None:
    """Says what an interval or a figure would be of, if one follows the clause or a name in it."""
    word, gaps = comparison.word, comparison.turned(0)
    measured: Options
    if has(frame.original, "MINUS"):
        measured = (contrasts,)
    elif comparison.directed:
        measured = (comparison.subjects, contrasts)
    elif sides.ordered or (word and word.value == "effect"):
        measured = (contrasts, gaps)
    else:
        measured = (gaps, contrasts, comparison.turned(-1))
    own = tuple(Subject(subject.scope) for subject in contrasts)
    other = tuple(Subject(subject.other) for subject in contrasts if subject.other)
    left, right = sides.pairs[0]
    names = left if len(sides.pairs) == 1 else left.but(methods=frame.own.methods or left.methods)
    figured = (own, *measured) if comparison.directed or frame.has("SAME") else measured
    frame.settle(names, [], versus=right, side_by_side=None, contrast=contrasts, measured=measured, figured=figured)
    frame.settled = True
    for token in tokens.left:
        if token.is_(*NAME_KINDS) and token != frame.original[-1]:
            frame.asides[token.start] = replace(frame.topic, figured=(own,), measured=(own,))
    for token in tokens.right:
        if token.is_(*NAME_KINDS):
            frame.asides[token.start] = replace(frame.topic, figured=(other, *measured))


def _read_about_the_difference(frame: Frame, comparison: Comparison, contrasts: tuple[Subject, ...]) -> bool:
    """What its interval holds, or its p-value, in place of a claim that there is a difference."""
    if frame.has("CONTAIN", "EXCLUDE", "UNLIKELY") and frame.has("NUM", "BOUND"):
        frame.take_all("DIFF", "ANY")
        if not comparison.directed and frame.has("BOUND"):
            frame.topic = replace(frame.topic, measured=(comparison.turned(0),))
        read_containment(frame)
    elif frame.take("overlap"):
        frame.take_all("CI")
        kind: c.NullKind = "apart" if frame.negated() else "overlap"
        frame.claim(*(c.Null(subject, kind) for subject in contrasts))
    elif frame.has("PVALUE") and (value := frame.take("NUM", "BOUND")):
        frame.take_all("PVALUE", "DIFF")
        test = named_test(frame)
        frame.claim(*(c.Quantity(subject, value.value, test) for subject in contrasts), marked=[value])
    else:
        return False
    return True


def _read_claim(frame: Frame, comparison: Comparison, tokens: Split) -> None:
    word, negated, contrasts = comparison.word, comparison.negated, frame.topic.contrast
    intervals = [t for t in frame.tokens if t.kind == "SPAN" and (frame.has("CI") or t.form == "bracketed")]
    figures = [token for token in frame.tokens if token.is_(*FIGURES) and token not in intervals]
    amounts = [token for token in figures if is_amount(frame, comparison, token)]
    if len(amounts) > 1:
        raise Unreadable("Which figure is the difference is not clear.", *amounts)
    if negated and amounts and amounts[0].kind != "BOUND":
        raise Unreadable("It denies a figure; state the one that was measured.", *amounts)

    merely_differs = word and word.value in ("differ", "effect") and not figures and not frame.has("SPAN", "P")
    if word and comparison.directed and not (negated and amounts):
        _read_direction(frame, comparison, word)
    elif word and not amounts and (negated or merely_differs or frame.has("SAME", "UNDETECTED", "DETECT")):
        read_null(frame, word, contrasts, negated)
    elif negated and not amounts:
        raise Unreadable("What it denies is not clear.")
    elif frame.take("DETECT"):
        frame.claim(*(c.Null(subject, "detected") for subject in contrasts))
    frame.take_all("DIFF", *(() if comparison.directed else ("SAME", "UNDETECTED")))

    for token in figures:
        frame.drop(token)
        if token in amounts:
            read_amount(frame, comparison, token)
        else:
            read_side_figure(frame, comparison, token, on_right=token in tokens.right)
    if not frame.has("P"):
        frame.take_all("TEST")
    if not frame.has("SPAN", "SPREAD"):
        frame.take_all("CI")
    check_unit(frame, frame.topic.names)


def _read_direction(frame: Frame, comparison: Comparison, word: Token) -> None:
    sweeping = frame.take_all("ALWAYS", "GUARANTEE")
    negated = comparison.negated ^ any(token.value is False for token in sweeping)
    tested = frame.take_all("DETECT") or (word.role == "none" and was_looked_for(frame, word))
    for subject in comparison.subjects:
        test = POSITIVE.opposite() if negated else POSITIVE
        bound = c.Quantity(subject, test, comparison.statistic(frame, subject))
        claim = c.Null(subject, "unshown") if negated and tested else bound
        frame.claim(c.Sweeping(claim) if sweeping else claim, marked=[word, *sweeping])
    if not negated and frame.has("TEST") and not has(frame.sentence, "P", "PVALUE"):
        named = named_test(frame)  # "the permutation test shows that A beats B"
        frame.claim(*(c.Quantity(subject, SIGNIFICANT, named) for subject in frame.topic.contrast))
