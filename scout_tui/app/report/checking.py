"""The Report tab's slow work, which runs off the event loop and is loaded only when first needed."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from engine.claims.checker import Checker
from engine.claims.draft import draft_report, insertable
from engine.claims.findings import Checked
from engine.progress import Progress
from scout_tui.app.report.basis import Basis, Subject
from scout_tui.app.report.marks import LineMarks, marks_by_line

MOST_FIGURES = 2000


@dataclass(frozen=True)
class Outcome:
    text: str
    basis: Basis
    checker: Checker
    checked: Checked
    marks: dict[int, LineMarks]


@lru_cache(maxsize=1)
def _checker(subject: Subject) -> Checker:
    return Checker([saved.evidence for saved in subject.evidence], subject.main, dict(subject.nicknames))


def check(text: str, basis: Basis, progress: Progress) -> Outcome:
    checker = _checker(basis.subject)
    checked = checker.check(text, progress, basis.readings)
    return Outcome(text, basis, checker, checked, marks_by_line(text, checked.findings))


def draft(subject: Subject) -> str:
    return draft_report([saved.evidence for saved in subject.evidence], subject.main)


@lru_cache(maxsize=1)
def figures(subject: Subject) -> list[tuple[str, str, str]]:
    """Each measured figure: its name in the picker, the figure with its interval, and a whole sentence."""
    return list(islice(insertable(_checker(subject)), MOST_FIGURES))
