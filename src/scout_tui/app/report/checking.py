"""The Report tab's slow work, which runs off the event loop and is loaded only when first needed."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from scout_tui.app.report.marks import LineMarks, marks_by_line
from scout_tui.engine.claims.checker import Checker
from scout_tui.engine.claims.draft import draft_report, insertable
from scout_tui.engine.claims.findings import Checked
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
    return list(islice(insertable(_checker(evidence)), MOST_FIGURES))
