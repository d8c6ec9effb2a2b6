"""The whole of the app's state. Widgets draw it and call its actions; its watchers hear when it has changed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import InputError
from engine.presenting.finding import Order
from engine.progress import Progress
from engine.text.phrases import listed
from scout_tui.model import place
from scout_tui.model.filing import Filing
from scout_tui.model.jobs import Jobs, Loop
from scout_tui.model.keeper import has_sidecar_file
from scout_tui.model.lab import LabState
from scout_tui.model.library import Confirmation, Library
from scout_tui.model.observed import Observed
from scout_tui.model.reports import Reports
from scout_tui.model.review import Review
from scout_tui.model.status import Status
from scout_tui.model.workspace import Workspace

if TYPE_CHECKING:
    from scout_tui.model.guide import Guide, Script
    from sessions.store import Saved

LOOK_SECONDS = 1.0
"""How often the report's files are looked at for another program's changes."""


class TabName(StrEnum):
    LAB = "Lab"
    EVIDENCE = "Evidence"
    REPORT = "Report"
    SESSIONS = "Sessions"


class Model(Observed):
    """Its parts do what concerns them alone. The actions here are those that take several."""

    def __init__(self, workspace: Workspace, loop: Loop, changed: Callable[[], object]) -> None:
        """`changed` is called on the loop, once for however many changes came together."""
        super().__init__()
        self.workspace, self.status = workspace, Status()
        self.jobs = Jobs(loop, self.status)
        self.lab = LabState(loop, self.status)
        self.filing = Filing(workspace, self.jobs, self.status)
        self.review = Review(workspace, self.jobs, self.status)
        self.library = Library(workspace, self.jobs, self.status)
        self.reports = Reports(workspace, self.filing, self.jobs, self.status, self.turn_to)
        self.tab = TabName.LAB
        self.evidence_metric = ""
        """The one that the Evidence tab shows, of a session that has it."""
        self.evidence_search, self.evidence_order = "", Order.GIVEN
        self.guide: Guide | None = None
        self._changed, self._reaction_due, self._work_saved = changed, False, self._work
        workspace.report.watchers.append(self.status.clear)
        for part in (self, workspace, workspace.report, self.status, self.lab, self.review, self.library):
            part.watchers.append(self._react_soon)

    def start(self, opened: Sequence["Saved"] = ()) -> None:
        if opened:
            self.open(opened, in_this_report=True)
        else:
            self.status.say(place.greeting(self.workspace.last_place))
        self.filing.bring_back()
        self._look()

    def _look(self) -> None:
        if self.tab is TabName.REPORT:
            self.filing.look()
        self.jobs.loop.set_timer(LOOK_SECONDS, self._look)

    def _react_soon(self) -> None:
        """Any thread may call this."""
        if not self._reaction_due:
            self._reaction_due = True
            self.jobs.loop.call_later(self._react)

    def _react(self) -> None:
        """Brings along everything that follows from the rest."""
        self._reaction_due = False
        self.review.drop_if_outdated()
        if self.tab is TabName.REPORT:
            self.review.keep_up()
        if self.tab is TabName.SESSIONS:
            self.library.keep_up()
        if self.guide:
            self.guide = self.guide.advanced(self.lab, self.workspace.evidence, self.tab, self.review.current)
        if self._work != self._work_saved:
            self._work_saved = self._work
            self.workspace.keeper.place = place.of(self.lab, self.workspace)
            self.filing.save_soon()
        self._changed()

    @property
    def _work(self) -> object:
        """What the learner has done. Only starting the app changes none of it, and so forgets no earlier place."""
        lab, workspace = self.lab, self.workspace
        return lab.key, lab.round, lab.criterion, workspace.report.text, workspace.report.path, workspace.keeper.edits

    def show(self, tab: TabName) -> None:
        self.status.clear()
        if (guide := self.guide) and guide.finished and not guide.put_away and tab is not self.tab:
            self.guide = replace(guide, put_away=True)
            back = f", or leaves this one for {guide.set_aside.name}" if guide.set_aside else ""
            self.status.say(f"g starts another guided study{back}.")
        self.tab = tab
        self.library.browse(tab is TabName.SESSIONS)
        if tab is not TabName.LAB:
            self.lab.pause()
        if tab is TabName.REPORT:
            self.filing.reload()
            self.filing.bring_back()
            self.review.start_afresh()

    def go_to(self, round_: int) -> None:
        self.lab.pause()
        self.show(TabName.LAB)
        self.lab.go_to(round_)

    def cancel(self, only_shown: bool = False) -> bool:
        """Stops long work, and playing. Returns whether there was work to stop."""
        stopped = self.jobs.escape(only_shown)
        if self.lab.pause() or stopped:
            self.status.say("Cancelled.")
        return stopped

    def freeze(self) -> None:
        self.lab.pause()
        study, round_, criterion = self.lab.study, self.lab.round, self.lab.criterion
        turned = self.make_way_for(self.lab.lab.name)

        def work(progress: Progress) -> "Saved":
            from sessions.store import save_in

            return save_in(self.workspace.folder, study().freeze(round_, criterion, progress), reuse=True)

        def done(saved: "Saved") -> None:
            about = self.use_frozen(saved) or turned
            onward = "See 2 Evidence." * (self.tab is not TabName.EVIDENCE)
            self.status.say(f"Froze round {round_} to {saved.path.name}. {about or onward}".strip())

        self.jobs.start("lab", work, done, "Freezing", essential=True)

    @property
    def _is_guiding(self) -> bool:
        return self.guide is not None and not self.guide.finished

    def use_frozen(self, saved: "Saved") -> str:
        """Makes a new session evidence. Returns what else that has changed, if anything."""
        # A guided study's sentence compares its sessions, so neither is the main one.
        main = self.workspace.use_frozen(saved, keep_subject=not self._is_guiding)
        self.library.chosen = saved.path
        self.library.scan()
        return f"{main.path.name} is now the report's main session (m in Sessions changes that)." if main else ""

    def make_way_for(self, task: str) -> str:
        """Called as the work begins, so that the report never changes under the writer's hands when it ends."""
        return "" if self._is_guiding else self.reports.make_way_for(task)

    def once_frozen(self, act: Callable[[], object]) -> None:
        """For an action on the evidence, which must not overtake a freeze that was asked for before it."""
        if self.jobs.saving_in("lab"):
            self.jobs.start("lab", lambda progress: None, lambda _: act(), essential=True)
        else:
            act()

    def open(self, opened: Sequence["Saved"], in_this_report: bool = False) -> None:
        """Makes them evidence, and puts the lab where the last was frozen, so that stepping can go on."""
        from engine.studies.session import LabSession

        turned = "" if in_this_report else self.make_way_for(opened[0].evidence.design.name)
        for saved in opened:
            self.library.use(saved)
        last = opened[-1].session
        if isinstance(last, LabSession):
            self.lab.restore(last.lab, last.settings, last.round, last.criterion)
        doubt = next((saved.evidence.doubt for saved in opened if saved.evidence.doubt), None)
        self.show(TabName.LAB if isinstance(last, LabSession) and not doubt else TabName.EVIDENCE)
        names = listed([saved.path.name for saved in opened], 3)
        self.status.say(doubt or f"Opened {names}. {turned}".strip(), error=bool(doubt))

    def confirm(self, saved: "Saved", show: Callable[[Confirmation], object]) -> None:
        self.filing.reload()
        self.library.confirm(saved, show)

    def take_back(self) -> None:
        """Undoes the last move to the trash."""
        self.library.take_back()
        self.filing.bring_back()

    def resume(self) -> None:
        workspace, last = self.workspace, self.workspace.last_place
        try:
            if last is None or not place.restore(last, self.lab):
                self.status.say("There is nothing to resume in this folder.")
                return
        except InputError as error:
            self.status.say(f"Cannot resume: {error}", error=True)
            return
        report = place.report_in(last, workspace.folder)
        if report and report != workspace.report.path and not workspace.report.unsaved and not self.turn_to(report):
            return

        def load(progress: Progress) -> list["Saved"]:
            from sessions import store

            paths = (workspace.as_listed(Path(name)) for name in last.evidence)
            return [store.load(path, progress) for path in paths if path.is_file()]

        def loaded(found: list["Saved"]) -> None:
            # A written report has its own list of evidence, which these must not join.
            if workspace.report.is_blank or not has_sidecar_file(workspace.report.path):
                for saved in found:
                    workspace.use(saved)
            whole = len(found) == len(last.evidence)
            self.status.say("Resumed." if whole else "Resumed, but a session file is no longer there.")

        self.jobs.start("files", load, loaded, "Opening")

    def turn_to(self, report: Path) -> bool:
        """Saves the open report and takes up another, which need not exist yet. A guided study ends with that.

        If either file is in trouble, it says why and returns False, and nothing has changed.
        """
        if turned := self.filing.turn_to(report):
            self.guide = self.review.outcome = None
        return turned

    def begin_guide(self, script: "Script", prediction: int) -> None:
        from scout_tui.model.guide import Guide

        self.leave_guide()
        self.filing.reload()
        workspace, own = self.workspace, None
        if not workspace.report.is_blank or has_sidecar_file(workspace.report.path):
            # The learner's report would be judged against this study's evidence, so the study gets its own.
            own = workspace.report.path
            if not self.turn_to(self.reports.free_name("study")):
                return
        for path in workspace.sidecar.value.evidence_paths(workspace.report.path):
            workspace.drop(path)
        self.lab.reset(script.lab, script.settings_at())
        self.guide = Guide(script, prediction, set_aside=own)
        self.show(TabName.LAB)

    def leave_guide(self) -> None:
        guide, self.guide = self.guide, None
        if guide and guide.set_aside:
            self.turn_to(guide.set_aside)
