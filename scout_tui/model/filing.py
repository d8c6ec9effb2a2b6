"""Keeps the open report and its files in step: saves as it is typed, and follows what others do to them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import InputError
from engine.progress import Progress, part
from scout_tui.model.jobs import Jobs
from scout_tui.model.report.text import Sighting
from scout_tui.model.status import Status
from scout_tui.model.workspace import Workspace

if TYPE_CHECKING:
    from sessions.store import Saved

SAVE_SECONDS = 0.3


class Filing:
    def __init__(self, workspace: Workspace, jobs: Jobs, status: Status) -> None:
        self._workspace, self._jobs, self._status = workspace, jobs, status
        self._save_due = False

    def save_soon(self) -> None:
        if not self._save_due:
            self._save_due = True
            self._jobs.loop.set_timer(SAVE_SECONDS, self.save)

    def save(self, asked: bool = False) -> None:
        self._save_due = False

        def saved(notice: str | None) -> None:
            if asked and not notice:
                self._status.say(f"Saved to {self._workspace.report.path}.")
            self._follow(notice)

        self._jobs.start("save", lambda progress: self._workspace.keeper.save(insist=asked), saved)

    def reload(self) -> None:
        try:
            if notice := self._workspace.report.reload():
                self._status.say(notice)
        except InputError as error:
            self._status.say(f"{error}. What you type will be saved under another name.", error=True)

    def look(self) -> None:
        """Takes in what another program has done to the report or the file beside it."""
        report = self._workspace.report

        def look(progress: Progress) -> tuple[Sighting | None, str | None]:
            trouble = self._workspace.keeper.sync_sidecars()
            with suppress(InputError):  # a file that cannot be read is left alone, and saving says so
                return report.look(), trouble
            return None, trouble

        def take_in(found: tuple[Sighting | None, str | None]) -> None:
            if notice := report.take_in(found[0]):
                self._status.say(notice)
            self._follow(found[1])

        if not self._jobs.busy("save"):
            self._jobs.start("save", look, take_in)

    def turn_to(self, report: Path) -> bool:
        """Saves this report and takes up another, with its evidence. If that fails it says why, and nothing changes."""
        try:
            self._workspace.turn_to(report)
        except InputError as error:
            self._status.say(str(error), error=True)
            return False
        self.bring_back()
        return True

    def bring_back(self) -> None:
        """Reads the file beside the report, if there is one, and tries again whatever could not be opened."""
        keeper = self._workspace.keeper
        if keeper.has_sidecar:
            kept = keeper.sidecar
            self._workspace.unopened = frozenset()
            self._jobs.start("save", lambda progress: keeper.sync_sidecars(), lambda _: self._follow(kept.trouble))

    def _follow(self, trouble: str | None) -> None:
        """Opens the sessions that the file beside the report now lists."""
        workspace = self._workspace
        if trouble:
            self._status.say(trouble, error=True)
        if not (workspace.keeper.has_sidecar and (paths := workspace.match_sidecar())):
            return
        kept = workspace.sidecar

        def opened(found: tuple[list["Saved"], list[str]]) -> None:
            if kept is workspace.sidecar:
                workspace.take_in(found[0])
                if faults := found[1]:
                    more = f" ({len(faults) - 1} more cannot be opened.)" * (len(faults) > 1)
                    advice = f"{kept.path.name} lists it: put it back, or take it off that list."
                    self._status.say(f"{faults[0]}. {advice}{more}", error=True)

        self._jobs.start("files", partial(_open_each, paths), opened, "Opening the report's evidence")

    def edit_with(self, editor: Callable[[Path], int]) -> None:
        try:
            self._status.say(self._workspace.report.edit_with(editor))
        except InputError as error:
            self._status.say(str(error), error=True)


def _open_each(paths: list[Path], progress: Progress) -> tuple[list["Saved"], list[str]]:
    """The sessions, and why the others cannot be opened."""
    from sessions import store

    found, faults = [], []
    for index, path in enumerate(paths):
        try:
            if not path.is_file():
                raise InputError(f"{path} is missing")
            found.append(store.load(path, part(progress, index, len(paths))))
        except (InputError, OSError) as error:
            faults.append(str(error).rstrip("."))
    return found, faults
