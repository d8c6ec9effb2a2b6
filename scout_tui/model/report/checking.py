"""The checker's slow work, which runs off the event loop and is loaded only when first needed."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from engine.claims.checker import Checker
from engine.claims.draft import draft_report, insertable
from engine.claims.findings import Checked
from engine.progress import Progress
from scout_tui.model.report.basis import Basis, Subject
from scout_tui.model.report.marks import LineMarks, marks_by_line

MOST_FIGURES = 2000
Insertable = tuple[str, str, str]
"""A measured figure: its name in the picker, the figure with its interval, and a whole sentence."""


@dataclass(frozen=True, eq=False)
class Outcome:
    text: str
    basis: Basis
    checker: Checker
    checked: Checked
    marks: dict[int, LineMarks]


@lru_cache(maxsize=1)
def checker_for(subject: Subject) -> Checker:
    return Checker([saved.evidence for saved in subject.evidence], subject.main, dict(subject.nicknames))


def check(text: str, basis: Basis, progress: Progress) -> Outcome:
    checker = checker_for(basis.subject)
    checked = checker.check(text, progress, basis.readings)
    return Outcome(text, basis, checker, checked, marks_by_line(text, checked.findings))


def draft(subject: Subject) -> str:
    return draft_report([saved.evidence for saved in subject.evidence], subject.main)


@lru_cache(maxsize=1)
def figures(subject: Subject) -> list[Insertable]:
    return list(islice(insertable(checker_for(subject)), MOST_FIGURES))
