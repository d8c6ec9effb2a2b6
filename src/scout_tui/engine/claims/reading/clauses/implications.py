"""What a clause implies beyond what it states: "still", "consistently", "slightly", "the declared target"."""

from collections.abc import Sequence
from dataclasses import replace

from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.claims import Claim, Number, Range, Subject
from scout_tui.engine.claims.reading.clauses.common import on_every_seed
from scout_tui.engine.claims.reading.clauses.frame import Frame, Unreadable
from scout_tui.engine.claims.reading.words.tokens import Token, has

SLIGHT_POINTS, SLIGHT_SHARE = 0.1, 0.25
"""The most that "slightly" is taken to mean: of a rate, and of any other mean."""


def add_implications(frame: Frame, shades: Sequence[Token]) -> None:
    """An implication that fails does not make the clause false, but it costs the clause its tick."""
    _check_declared_bar(frame, shades)
    measured = [
        claim for claim in frame.claims if isinstance(claim, c.Quantity | c.Target) and not claim.subject.scope.seeds
    ]
    implied: list[Claim] = []
    if has(shades, "CONSISTENTLY"):
        frame.claims += [
            replace(claim, subject=on_every_seed(claim.subject))
            for claim in measured
            if isinstance(claim, c.Target) or isinstance(claim.test, Range)
        ]
    if has(shades, "SLIGHTLY"):
        implied += [slight for claim in measured for slight in _slight(frame, claim)]
    if len(frame.own.picks) == 1 and 0 not in frame.own.picks[0].files and len(frame.body.files) == 2:
        implied += [before for claim in measured for before in _beforehand(frame, claim, shades)]
    if implied:
        stated = tuple(frame.claims)
        words = shades[0].span if shades else frame.span
        frame.claims = [*stated, c.Implied(tuple(implied), span=words)]


def _check_declared_bar(frame: Frame, shades: Sequence[Token]) -> None:
    target = next((token for token in frame.original if token.kind == "TARGET" and token.value), None)
    declared = {file.criterion.bar for file in frame.body.files if file.criterion}
    if target and has(shades, "DECLARED") and not {target.value.value, target.value.value / 100} & declared:
        raise Unreadable("That is not the criterion that was declared.", target)


def _slight(frame: Frame, claim: c.Quantity | c.Target) -> list[Claim]:
    rate = frame.body.is_rate(claim.subject.scope)
    if isinstance(claim, c.Target):
        criterion = frame.body.files[min(claim.subject.scope.files, default=0)].criterion
        bar = claim.bar or (Number(criterion.bar) if criterion else None)
        reach = bar and SLIGHT_POINTS * (100 if bar.unit else 1 if rate else abs(bar.value))
        return [c.Quantity(claim.subject, replace(bar, step=2 * reach))] if bar and reach else []
    if claim.subject.other is None or claim.test != c.POSITIVE:
        return []
    return [
        c.Quantity(
            claim.subject,
            Range(high=Number(SLIGHT_POINTS if rate else SLIGHT_SHARE)),
            "observed" if rate else "relative",
        )
    ]


def _beforehand(frame: Frame, claim: c.Quantity | c.Target, shades: Sequence[Token]) -> list[Claim]:
    """ "Still" and "stayed at" say that it was so in the other session too; "no longer", that it was not."""
    subject, first = claim.subject, frozenset({0})
    if subject.other and subject.other.files != subject.scope.files:
        return []
    earlier = Subject(
        replace(subject.scope, files=first), subject.other and replace(subject.other, files=first), subject.sign
    )
    is_figure = isinstance(claim, c.Quantity) and isinstance(claim.test, Number)
    if has(frame.original, "no_longer"):
        if isinstance(claim, c.Target):
            return [replace(claim, subject=earlier, met=not claim.met)]
        return [replace(claim, subject=earlier, test=claim.test.opposite())] if isinstance(claim.test, Range) else []
    lasting = has(frame.original, "stay", "remain") if is_figure else has(shades, "STILL")
    return [replace(claim, subject=earlier)] if lasting else []
