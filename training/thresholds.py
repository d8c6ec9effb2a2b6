"""Sets the chances at which the reader acts alone, on reports that the networks have not seen."""

from collections.abc import Iterator, Sequence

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

FALSE_TICK, FALSE_ALARM, MISTAKE_AS_PROSE = 40, 2, 3
"""How many right verdicts each of these errors outweighs."""
TRAP = 0.1
"""What a line of a trap counts for, since traps are rare in reports."""
STEPS = {
    "prose": (0.1, 0.2, 0.3, 0.4),
    "figure": (0.3, 0.4, 0.5, 0.6, 0.7, 0.8),
    "risk": (0.1, 0.2, 0.3, 0.4, 0.5),
    "bare_risk": (0.02, 0.03, 0.05, 0.07, 0.1, 0.15),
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


def _worth(line: Line, weighed: Weighed, limits: Thresholds) -> int:
    found = decided(weighed, limits)
    verdict = weighed.judge.verdict(found.reading) if found.claims else Verdict.UNCHECKED
    flags = [right.flagged for right in line.right]
    if verdict in line.right:
        return 1
    if verdict is Verdict.SUPPORTED:
        return 0 if Verdict.PROSE in line.right else -FALSE_TICK
    if verdict.flagged:
        return 0 if any(flags) else -FALSE_ALARM
    return -MISTAKE_AS_PROSE if verdict is Verdict.PROSE and all(flags) else 0


def tuned(reports: Lines, traps: Lines) -> Thresholds:
    """One threshold at a time, twice over."""

    def worth(limits: Thresholds) -> float:
        return sum(_worth(*line, limits) for line in reports) + TRAP * sum(_worth(*line, limits) for line in traps)

    best = Thresholds()
    for name, steps in [*STEPS.items()] * 2:
        best = max((replace(best, **{name: step}) for step in steps), key=worth)
    return best
