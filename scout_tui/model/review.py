"""The checker's view of the open report, and the help that it gives the writer.

The checker is imported in a worker's thread, since that takes too long for a key.
"""

import time
from bisect import bisect_right
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from engine.progress import Progress
from scout_tui.model.jobs import PATIENCE_SECONDS, Jobs
from scout_tui.model.observed import Observed
from scout_tui.model.status import Status
from scout_tui.model.workspace import Workspace

if TYPE_CHECKING:
    from engine.claims.findings import Finding
    from scout_tui.model.asking import Handover
    from scout_tui.model.report.checking import Insertable, Outcome
    from scout_tui.model.report.sentence import Sentence

SHORTEST_PAUSE, LONGEST_PAUSE = 0.04, 0.3
"""A check waits for a pause in typing as long as the last check took, so that a long report slows no key."""
NO_EVIDENCE = (
    "There is no evidence to check against yet. Freeze a round in the Lab (F1, then f), choose a session (F4), "
    "or bring back last time's (esc, then b)."
)


class Review(Observed):
    def __init__(self, workspace: Workspace, jobs: Jobs, status: Status) -> None:
        super().__init__()
        self._workspace, self._jobs, self._status = workspace, jobs, status
        self.outcome: Outcome | None = None
        """Of the last check, which may be of an earlier text."""
        self._begun: object = None
        """What is being checked. A check that the writer cancelled is not begun again unasked."""
        self._awaited: object = None
        self._pause = SHORTEST_PAUSE
        workspace.report.watchers.append(self._give_way)

    def _give_way(self) -> None:
        """A check of the text as it was would only slow the key that has changed it."""
        self._jobs.cancel("check")
        self.start_afresh()

    @property
    def _now(self) -> object:
        return self._workspace.report.text, self._workspace.basis

    @property
    def current(self) -> "Outcome | None":
        """The outcome, if it is of the report as it now is."""
        return self.outcome if self.outcome and (self.outcome.text, self.outcome.basis) == self._now else None

    def finding_at(self, offset: int) -> "Finding | None":
        """The sentence there, or the one that was just ended."""
        if not (outcome := self.current):
            return None
        findings = outcome.checked.findings
        index = bisect_right(findings, offset, key=lambda finding: finding.span[0]) - 1
        if index < 0:
            return None
        gap = outcome.text[findings[index].span[1] : offset]
        return findings[index] if not gap.strip(" |\n") and gap.count("\n") < 2 else None

    def drop_if_outdated(self) -> None:
        """Marks from other evidence must not stay up while the next check runs."""
        workspace, outcome = self._workspace, self.outcome
        if outcome and outcome.basis.subject != workspace.basis.subject:
            self.outcome = None

    def start_afresh(self) -> None:
        self._begun = None

    def keep_up(self) -> None:
        if self._is_behind and self._awaited != self._now:
            self._awaited = self._now
            self._jobs.loop.set_timer(self._pause, partial(self._check_unless_changed, self._now))

    @property
    def is_waiting(self) -> bool:
        """For a pause in typing."""
        return self._awaited is not None

    @property
    def _is_behind(self) -> bool:
        return bool(self._workspace.evidence) and not self.current and self._begun != self._now

    def _check_unless_changed(self, awaited: object) -> None:
        if awaited != self._awaited:
            return
        self._awaited = None
        if self._is_behind:
            self._check(lambda outcome: None, "Checking" * (self.outcome is None))

    def _check(self, then: Callable[["Outcome"], object], label: str, patience: float = 0) -> None:
        self._begun = text, basis = self._workspace.report.text, self._workspace.basis

        def work(progress: Progress) -> "Outcome":
            from scout_tui.model.report.checking import check

            began = time.thread_time()
            outcome = check(text, basis, progress)
            if self.outcome:  # the first has every sentence to read
                self._pause = min(max(time.thread_time() - began, SHORTEST_PAUSE), LONGEST_PAUSE)
            return outcome

        def done(outcome: "Outcome") -> None:
            self._begun = None
            if (text, basis) == self._now:
                self.outcome = outcome
                then(outcome)

        self._jobs.cancel("check")
        self._jobs.start("check", work, done, label, patience=patience)

    def _has_evidence(self) -> bool:
        if not self._workspace.evidence:
            self._status.say(NO_EVIDENCE)
        return bool(self._workspace.evidence)

    def with_verdicts(self, act: Callable[["Outcome"], object]) -> None:
        """Acts now or when the check ends, unless the report has changed by then."""
        if outcome := self.current:
            act(outcome)
        elif self._has_evidence():
            self._check(act, "Checking", PATIENCE_SECONDS)

    def sentence(self, finding: "Finding", outcome: "Outcome") -> "Sentence":
        from scout_tui.model.report.sentence import Sentence

        return Sentence(finding, outcome.checker, self._workspace.sidecar, self._status)

    def with_figures(self, act: Callable[[list["Insertable"]], object]) -> None:
        subject = self._workspace.basis.subject

        def work(progress: Progress) -> list["Insertable"]:
            from scout_tui.model.report.checking import figures

            return figures(subject)

        if self._has_evidence():
            self._jobs.start("view", work, act, "Listing", patience=PATIENCE_SECONDS)

    def with_draft(self, act: Callable[[str], object]) -> None:
        """Acts unless another report has been taken up by then."""
        subject, report = self._workspace.basis.subject, self._workspace.report
        asked_in = report.opened_at

        def work(progress: Progress) -> str:
            from scout_tui.model.report.checking import draft

            return draft(subject)

        if self._has_evidence():
            self._jobs.start("files", work, lambda draft: report.opened_at == asked_in and act(draft), "Drafting")

    def ask_a_model(self, hand_over: Callable[["Handover"], object]) -> None:
        from scout_tui.model.asking import ask_a_model

        if self._has_evidence():
            ask_a_model(self._workspace, self._jobs, self._status, hand_over)
