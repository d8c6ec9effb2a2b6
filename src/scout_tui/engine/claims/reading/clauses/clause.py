"""Reads one clause. Each step uses up the tokens that it understands, and none may be left over."""

from dataclasses import replace

from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.reading.clauses import absolutes, exclusives, intervals, ranks, setups
from scout_tui.engine.claims.reading.clauses.comparisons import compares, read_comparison
from scout_tui.engine.claims.reading.clauses.failures import read_failed_runs
from scout_tui.engine.claims.reading.clauses.figures import read_figure
from scout_tui.engine.claims.reading.clauses.frame import Frame, Unreadable
from scout_tui.engine.claims.reading.clauses.implications import add_implications
from scout_tui.engine.claims.reading.clauses.references import NAME_KINDS, names_in, resolve_pointers
from scout_tui.engine.claims.reading.clauses.sameness import read_sameness
from scout_tui.engine.claims.reading.clauses.segments import FIGURES
from scout_tui.engine.claims.reading.clauses.targets import read_target
from scout_tui.engine.claims.reading.words.tokens import has

IDLE = (
    "VERB", "AUX", "PREP", "PRONOUN", "THERE", "WE", "COMMA", "COLON", "AND", "MEAN", "METHODS", "CONDITIONS",
    "SESSION", "SEED", "EPISODE", "ALL", "ORDER", "SHOW", "about", "around", "PER",
)  # fmt: skip
"""Kinds that may be left over, since alone they assert nothing."""
STRANGE = ("WORD", "FOREIGN", "VAGUE")


def read_clause(frame: Frame) -> None:
    """Fills in the frame's claims and topic, or raises Unreadable."""
    if strange := [token for token in frame.tokens if token.is_(*STRANGE)]:
        raise Unreadable("", *strange)
    shades = frame.take_all("STILL", "SLIGHTLY", "CONSISTENTLY", "DECLARED")
    frame.original = tuple(frame.tokens)
    resolve_pointers(frame)
    setups.list_compared(frame)
    _data_as_episodes(frame)

    if read_sameness(frame) or ranks.read_failure_mode(frame) or read_failed_runs(frame):
        read_figure(frame)
    elif compares(frame) and not frame.has("TARGET"):
        read_comparison(frame)
    else:
        _read_one_result(frame)
    intervals.read_followers(frame)
    add_implications(frame, shades)
    _check_quantifiers(frame)

    if frame.settled or any(token.asides for token in frame.tokens):
        frame.take_all("COLOUR")
    if frame.settled:
        setups.read_tallies(frame)
    else:
        setups.read_setup(frame)
    _check_nothing_is_left(frame)


def _read_one_result(frame: Frame) -> None:
    absolutes.count_all_or_none(frame)
    only = exclusives.take_exclusive(frame)
    setups.note_the_starting_point(frame)
    frame.own = names_in(frame, frame.take_all(*NAME_KINDS))
    exclusives.no_other_seed(frame)
    ranks.read_rank(frame)
    intervals.read_containment(frame)
    read_target(frame)
    absolutes.read_absolute(frame)
    absolutes.read_sweeping_figure(frame)
    if only:
        exclusives.nobody_else(frame, only)


def _data_as_episodes(frame: Frame) -> None:
    """ "More data" and "twice as many episodes" compare the episode counter."""
    noun = frame.peek("episode", "amount_of_data") or next((t for t in frame.tokens if t.value == "data"), None)
    counted = noun is not None and frame.before(noun).is_("more", "fewer", "less", "NUM")
    if noun and counted and "episodes" in frame.body.metrics and compares(frame) and not frame.has("METRIC", "SAMPLED"):
        frame.swap(noun, replace(noun, kind="METRIC", word="", value=("episodes",)))


def _check_quantifiers(frame: Frame) -> None:
    """ "Wins in every episode" and "at every budget" say more than a comparison of means."""
    if not any(
        isinstance(claim, c.Target) or (isinstance(claim, c.Quantity) and claim.subject.other) for claim in frame.claims
    ):
        return
    for word in (token for token in frame.original if token.kind == "ALL"):
        noun = frame.after(word)
        unused = word in frame.tokens and noun in frame.tokens and noun.is_("EPISODE", "SESSION", "KNOB", "CONDITIONS")
        if unused or noun.is_("SETTING"):
            raise Unreadable("The evidence does not compare them in every one of those.", word, noun)


def _check_nothing_is_left(frame: Frame) -> None:
    if not has(frame.original, *FIGURES):
        frame.take_all("KNOB", "comparison")
        if has(frame.sentence, "SPREAD", "SPAN", "P"):
            frame.take_all("STAT", "CI", "TEST")  # they name a figure in another clause
    frame.drop(*(token for token in frame.tokens if token.kind == "ONLY" and exclusives.belittles(frame, token)))
    if left := [token for token in frame.tokens if not token.is_(*IDLE)]:
        raise Unreadable("", *left)
