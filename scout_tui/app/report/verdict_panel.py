"""The sentence under the cursor: how it was read and judged, or what it may mean. A proposal's verdict is not shown."""

from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from rich.text import Text

from engine.claims.findings import Finding, Source, Verdict
from engine.claims.notation.readings import Outside
from scout_tui.app.drawing import text
from scout_tui.app.drawing.signs import STYLES, sign
from scout_tui.app.drawing.text import Lines
from scout_tui.app.widgets.keys import key_line

LEAD_WORDS = 3
READERS = {
    Source.BUILT_IN: "read by the built-in reader",
    Source.WRITER: "confirmed by the writer",
    Source.MODEL: "read by a model",
}


class Panel(NamedTuple):
    lines: Lines
    whole: bool
    """Whether everything had room."""
    offers: bool = False
    """Whether the first proposal is there in full, so that one key may take it."""


def is_unsettled(finding: Finding) -> bool:
    """Unchecked, and not because the writer said that it is about something else."""
    said_so = finding.read_by is Source.WRITER and any(isinstance(claim, Outside) for claim in finding.reading or ())
    return finding.verdict is Verdict.UNCHECKED and not said_so


def title(finding: Finding) -> Text:
    verdict = text.line(f"{sign(finding.verdict, finding.read_by)} {finding.verdict.word}", STYLES[finding.verdict])
    verdict.stylize("bold")
    return verdict + text.line(f", {READERS[finding.read_by]}" if finding.read_by else "")


def keys(finding: Finding, shown: Panel) -> Text:
    offered = {
        ("^r", "take the rewrite"): bool(finding.rewrite) and finding.replaceable,
        ("F5", "it means 1"): shown.offers,
        ("F6", "say what it means" if is_unsettled(finding) else "not what I meant"): True,
        ("^l", "more"): not shown.whole,
    }
    return key_line([key for key, applies in offered.items() if applies])


def panel(finding: Finding, width: int, height: int | None = None, usual: int | None = None) -> Panel:
    """With no height, everything. It grows past its `usual` height only for what must be read."""
    if is_unsettled(finding):
        return _unsettled(finding, width, height)
    if height is not None and usual is not None:
        height = min(height, max(usual, len(_judged(replace(finding, picture=None, advice=()), width, height).lines)))
    return _judged(finding, width, height)


def _judged(finding: Finding, width: int, height: int | None) -> Panel:
    from scout_tui.app.drawing.claim import claim_picture

    says = _reading(finding, width)
    repeats = finding.verdict is Verdict.PROSE or finding.reason in ("", finding.says)
    reason = [] if repeats else _labelled("Why: ", finding.reason, width)
    picture = claim_picture(finding.picture, width, STYLES[finding.verdict]) if finding.picture else []
    lead = "Rewrite: " if finding.replaceable else "True: "
    rewrite = _labelled(lead, finding.rewrite, width) if finding.rewrite else []
    advice = [line for advice in finding.advice for line in _labelled("Advice: ", advice, width)]
    figures = _figures(finding, width) if height is None or finding.verdict is Verdict.UNCHECKED else []
    lines = says + reason + picture + rewrite + advice + figures
    if height is None or len(lines) <= height:
        return Panel(lines, True)
    says = _cut(says, max(height - len(reason + rewrite), min(height - len(rewrite) - 1, 2), 1), width)
    reason = _cut(reason, max(height - len(says + rewrite), 1), width)  # one key takes the rewrite, so it stays whole
    room = height - len(says + reason + rewrite)
    picture = picture[:room] if room >= 2 else []  # the picture gives way to the words
    return Panel(_cut(says + reason + picture + rewrite + advice + figures, height, width), False)


def _unsettled(finding: Finding, width: int, height: int | None) -> Panel:
    why = _reading(finding, width) + text.paragraph(finding.reason * (finding.reason != finding.says), width)
    proposals = [_labelled(f"{number} ", proposal.says, width) for number, proposal in enumerate(finding.proposals, 1)]
    figures = _figures(finding, width)
    lines = [*why, *(line for proposal in proposals for line in proposal), *figures]
    if height is None or len(lines) <= height:
        return Panel(lines, True, bool(proposals))
    # The first proposal comes before all else, then the reason and a line for each of the others and for a figure.
    first, *others = proposals or [[]]
    height_above = height - bool(figures and len(first) + len(others) + 2 <= height)
    lines = _cut(why, max(height_above - len(first) - len(others), 1), width) + first
    offers = bool(first) and len(lines) <= height
    for index, proposal in enumerate(others, 1):
        room = max(height_above - len(lines) - (len(others) - index), 1)
        if len(proposal) > room:
            says = _from_difference(finding.proposals[index].says, finding.proposals[0].says)
            proposal = _labelled(f"{index + 1} ", says, width)
        lines += _cut(proposal, room, width)
    return Panel(_cut(lines + figures, height, width) if len(lines) != height else lines, False, offers)


def _from_difference(words: str, first: str) -> str:
    """A runner-up that must be cut starts just before it parts from the first proposal."""
    own = words.split()
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(own, first.split(), strict=False))))
    return words if shared <= LEAD_WORDS + 1 else f"…{' '.join(own[shared - LEAD_WORDS :])}"


def _reading(finding: Finding, width: int) -> Lines:
    return _labelled("Read as: ", finding.says, width) if finding.says else []


def _figures(finding: Finding, width: int) -> Lines:
    traced = (f"{own.text} matches{f': {own.says}' if own.says else ' nothing'}." for own in finding.figures)
    return [line for figure in traced for line in text.paragraph(figure, width, indent="  ")]


def _labelled(label: str, words: str, width: int) -> Lines:
    lines = text.paragraph(label + words, width, indent="  ")
    lines[0].stylize("bold", 0, len(label))
    return lines


def _cut(lines: Lines, most: int, width: int) -> Lines:
    """A sentence that is cut short shows it."""
    if len(lines) <= most or most < 1:
        return lines[: max(most, 0)]
    last = lines[most - 1]
    broken = lines[most].plain.startswith("  ")
    return [*lines[: most - 1], last[: width - 1] + Text("…") if broken else last]
