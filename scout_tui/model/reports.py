"""The folder's reports, each with its own evidence: making, opening, renaming and publishing them."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from engine.errors import InputError
from engine.progress import Progress
from engine.text.phrases import listed
from scout_tui.model.filing import Filing
from scout_tui.model.jobs import Jobs
from scout_tui.model.keeper import has_sidecar_file
from scout_tui.model.status import Status
from scout_tui.model.workspace import Workspace
from sessions import disk
from sessions.report import REPORT_SUFFIXES

if TYPE_CHECKING:
    from sessions.publishing.handing_in import Published
    from sessions.store import Saved

MOST_LISTED = 200


class Listed(NamedTuple):
    path: Path
    evidence: str


def task_of(saved: "Saved") -> str:
    return saved.evidence.design.name


class Reports:
    def __init__(
        self, workspace: Workspace, filing: Filing, jobs: Jobs, status: Status, turn_to: Callable[[Path], bool]
    ) -> None:
        self._filing = filing
        self._workspace, self._jobs, self._status, self._turn_to = workspace, jobs, status, turn_to

    def listing(self) -> list[Listed]:
        """By name. A report that is still blank has no file, but is listed for as long as the app runs."""
        workspace = self._workspace
        held = workspace.keeper.sidecars
        found = (path for path in workspace.folder.glob("[!.]*.md") if not path.name.endswith("-results.md"))
        begun = (path for path, kept in held.items() if kept.value.evidence)
        paths = {path.resolve(): path for path in (*sorted(found)[:MOST_LISTED], *begun, workspace.report.path)}
        return [Listed(path, self._evidence_of(path)) for path in sorted(paths.values(), key=lambda path: path.name)]

    def _evidence_of(self, report: Path) -> str:
        from sessions import sidecar

        held = self._workspace.keeper.sidecars.get(report)
        try:
            kept = held.value if held else sidecar.read(report) if sidecar.path_for(report).is_file() else sidecar.EMPTY
        except InputError:
            return f"{sidecar.path_for(report).name} is damaged"
        return listed([Path(name).stem for name in kept.evidence], 3) or "no evidence"

    def free_name(self, stem: str) -> Path:
        return next(path for path in disk.numbered(self._workspace.folder / f"{stem}.md") if not self._is_taken(path))

    def _is_taken(self, path: Path) -> bool:
        held = self._workspace.keeper.sidecars.get(path)
        in_use = path == self._workspace.report.path or bool(held and held.value.evidence)
        return in_use or os.path.lexists(path) or has_sidecar_file(path)

    def _named(self, name: str, folder: Path, suffix: str = ".md") -> Path:
        name = name.strip()
        path = disk.named(folder, name[: -len(suffix)] if name.lower().endswith(suffix) else name, suffix)
        with disk.naming(path, "used"):
            if self._is_taken(path) or any(path.with_suffix(other).exists() for other in REPORT_SUFFIXES):
                raise InputError(f"There is already a report called {path.stem}.")
        return path

    def open(self, path: Path) -> bool:
        if path == self._workspace.report.path:
            return True
        if turned := self._turn_to(path):
            self._workspace.shown = None
            self._status.say(f"Opened {path.name}.")
        return turned

    def new(self, name: str) -> None:
        """Refuses a name that will not do."""
        if self._turn_to(path := self._named(name, self._workspace.folder)):
            self._jobs.start("save", lambda progress: self._workspace.keeper.save(insist=True), lambda _: None)
            self._status.say(f"Began {path.name}. ctrl+d lists the reports.")

    def begin_on(self, task: str) -> bool:
        """Turns to a new report, named after that lab, with whatever evidence the open one has from it."""
        sessions = [saved for saved in self._workspace.evidence if task_of(saved) == task]
        if turned := self._turn_to(self.free_name(f"{task}-report")):
            for saved in sessions:
                self._workspace.use(saved)
        return turned

    def make_way_for(self, task: str) -> str:
        """Begins a new report if the open one is written about other labs alone. Returns what to tell the learner."""
        workspace = self._workspace
        self._filing.reload()
        old, tasks = workspace.report.path, set() if workspace.report.is_blank else self._tasks()
        if not tasks or task in tasks or not self.begin_on(task):
            return ""
        return f"{old.name} is about another lab, so this begins {workspace.report.path.name}. R lists the reports."

    def _tasks(self) -> set[str]:
        """Those of the open report's evidence, which is read here if it has not been opened yet."""
        from sessions import sidecar, store

        workspace = self._workspace
        tasks, report = set(map(task_of, workspace.evidence)), workspace.report.path
        with suppress(InputError):
            if not tasks and sidecar.path_for(report).is_file():
                paths = filter(Path.is_file, sidecar.read(report).evidence_paths(report))
                tasks.update(store.read(path).evidence.design.name for path in paths)
        return tasks

    def rename(self, name: str) -> None:
        """Renames the open report, with the file beside it. Refuses a name that will not do."""
        old = self._workspace.report.path
        if name.strip() not in (old.stem, old.name):
            new = self._named(name, old.parent, old.suffix)
            self._workspace.keeper.rename(new)
            self._status.say(f"{old.name} is now {new.name}.")

    def publish(self) -> None:
        workspace = self._workspace
        self._filing.reload()
        if workspace.report.is_blank:
            self._status.say("There is nothing to publish yet. Write the report, or draft it with ctrl+g.")
            return
        report, kept = workspace.report.opened_at, workspace.sidecar

        def work(progress: Progress) -> "Published":
            from scout_tui.model.apart import apart
            from sessions.publishing.handing_in import publish_beside

            notice = workspace.keeper.save()
            if kept.trouble or notice or workspace.report.opened_at != report:
                raise InputError(f"Not published. {kept.trouble or notice or 'Another report was opened.'}")
            if not kept.value.evidence:
                raise InputError("This report has no evidence. Freeze some, or choose it in Sessions (F4).")
            return apart(partial(publish_beside, kept.report), progress)

        def done(made: "Published") -> None:
            words = [f"Published {made.path}: {made.tally}.", *(f"Note: {own}." for own in made.warnings[:2])]
            self._status.say(" ".join(words), error=bool(made.warnings))

        self._jobs.start("files", work, done, "Publishing", essential=True)
