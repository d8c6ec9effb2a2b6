"""Sets the chances at which the reader acts alone, on reports that the networks have not seen."""

from collections.abc import Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from engine.claims.checker import Checker
from engine.claims.deciding.decision import decided
from engine.claims.deciding.proposing import proposals
from engine.claims.deciding.weighing import Weighed
from engine.claims.document import Document, Kind
from engine.claims.findings import Verdict
from engine.claims.reading.context import Outline, topic_of
from engine.claims.reading.model import Model, Thresholds
from training.corpus import Line, Text
from training.scoring import shares

LIMITS = {"false ticks": 1 / 250, "false alarms": 0.018, "mistakes as prose": 0.03}
"""The thresholds give as many right verdicts as they can while keeping the reports within these rates."""
TRAPPED = 3
"""How many right verdicts in reports a false tick among the traps outweighs."""
STEPS = {
    "prose": (0.1, 0.2, 0.3, 0.4),
    "figure": (0.3, 0.4, 0.5, 0.6, 0.7, 0.8),
    "form": (0.5, 0.6, 0.7, 0.8, 0.9),
    "risk": (0.1, 0.2, 0.3, 0.4, 0.5),
    "bare_risk": (0.02, 0.03, 0.05, 0.07, 0.1, 0.12, 0.15),
    "beyond": (0.01, 0.02, 0.05, 0.1),
    "outside": (0.05, 0.1, 0.15, 0.2, 0.3),
    "accusation": (0.5, 0.6, 0.7, 0.8, 0.9),
    "innocence": (0.003, 0.01, 0.02, 0.05, 0.1),
    "figure_accusation": (0.5, 0.6, 0.7, 0.8, 0.9),
    "figure_innocence": (0.001, 0.003, 0.01, 0.035),
    "overreach": (0.5, 0.6, 0.7, 0.8, 0.9),
}
Lines = Sequence[tuple[Line, Weighed]]


def weighed_lines(corpus: Sequence[Text], model: Model) -> Iterator[tuple[Line, Weighed]]:
    for text in corpus:
        checker, document = Checker(text.evidence, model=model), Document(text.markdown)
        outline, lines = Outline(), {line.number: line for line in text.lines}
        for block in document.blocks():
            for passage, context, _ in outline.through(block):
                if block.kind is not Kind.TABLE and (weighed := checker.reader.weighed(passage.text, context)):
                    outline.said(topic_of(proposals(weighed)[0], checker.names))
                    if (line := lines.get(document.position(passage.start)[0])) and passage.source in line.text:
                        yield line, weighed


def _shares(lines: Lines, limits: Thresholds) -> dict[str, tuple[int, int]]:
    def verdict(weighed: Weighed) -> Verdict:
        found = decided(weighed, limits)
        return weighed.judge.verdict(found.reading) if found.claims else Verdict.UNCHECKED

    return shares([(line, verdict(weighed)) for line, weighed in lines])


def tuned(reports: Lines, traps: Lines) -> Thresholds:
    """One threshold at a time, twice over."""

    @cache
    def worth(limits: Thresholds) -> tuple[int, float]:
        found = _shares(reports, limits)
        excess = sum(max(0, found[name][0] - int(rate * found[name][1])) for name, rate in LIMITS.items())
        return -excess, found["right"][0] - TRAPPED * _shares(traps, limits)["false ticks"][0]

    best = Thresholds()
    for name, steps in [*STEPS.items()] * 2:
        best = max((replace(best, **{name: step}) for step in steps), key=worth)
    return best
