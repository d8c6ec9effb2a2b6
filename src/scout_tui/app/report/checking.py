"""The Report tab's slow work, which runs off the event loop and is loaded only when first needed."""

from dataclasses import dataclass
from functools import lru_cache

from scout_tui.app.report.marks import LineMarks, marks_by_line
from scout_tui.engine.claims.body import Cell, Measure
from scout_tui.engine.claims.checker import Checker
from scout_tui.engine.claims.draft import draft_report
from scout_tui.engine.claims.findings import Checked
from scout_tui.engine.markup import escaped
from scout_tui.engine.progress import Progress
from scout_tui.sessions.store import Saved

MOST_FIGURES = 2000


@dataclass(frozen=True)
class Outcome:
    text: str
    evidence: tuple[Saved, ...]
    checked: Checked
    marks: dict[int, LineMarks]


@lru_cache(maxsize=1)
def _checker(evidence: tuple[Saved, ...]) -> Checker:
    return Checker([saved.evidence for saved in evidence])


def check(text: str, evidence: tuple[Saved, ...], progress: Progress) -> Outcome:
    checked = _checker(evidence).check(text, progress)
    return Outcome(text, evidence, checked, marks_by_line(text, checked.findings))


def draft(evidence: tuple[Saved, ...]) -> str:
    return draft_report([saved.evidence for saved in evidence])


@lru_cache(maxsize=1)
def figures(evidence: tuple[Saved, ...]) -> list[tuple[str, str, str]]:
    """Each measured figure: its name in the picker, the figure with its interval, and a whole sentence."""
    say, measures = _checker(evidence).say, []
    for index, saved in enumerate(evidence):
        measures += [Measure(Cell(index, key)) for key in saved.evidence.measured()]
        measures += [Measure(Cell(index, a), Cell(index, b)) for a, b in saved.evidence.pairs()]
        measures += [
            Measure(Cell(index, key), Cell(0, key))
            for key in saved.evidence.measured()
            if index and key in evidence[0].evidence.samples
        ]
    return [
        (
            f"{say.figure(m).split()[0]:>7}  {say.name(m).replace('the ', '').removeprefix('difference in ')}",
            say.figure(m),
            escaped(say.sentence(say.about(m))),
        )
        for m in measures[:MOST_FIGURES]
    ]
