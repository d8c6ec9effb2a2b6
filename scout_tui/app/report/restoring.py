"""Keeps the app in step with the file beside the report: opens the sessions that it lists, and follows a rename."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import InputError
from engine.progress import Progress, part
from sessions.report import SIDECAR_SUFFIX

if TYPE_CHECKING:
    from scout_tui.app.app import ScoutApp
    from sessions.store import Saved


def bring_back(app: "ScoutApp") -> None:
    """Reads the report's file, if it has one, and tries again whatever could not be opened."""
    workspace = app.workspace
    if workspace.keeper.has_sidecar:
        kept = workspace.sidecar
        workspace.unopened.clear()
        app.jobs.start("save", lambda progress: workspace.keeper.sync_sidecars(), lambda _: follow(app, kept.trouble))


def follow(app: "ScoutApp", notice: str | None = None) -> None:
    """Call when the file may have been read. `notice` is what went wrong with that."""
    workspace = app.workspace
    if notice:
        app.say(notice, error=True)
    if workspace.keeper.has_sidecar and (paths := workspace.match_sidecar()):
        _open(app, paths)
    app.tab.saved()


def _open(app: "ScoutApp", paths: list[Path]) -> None:
    workspace, kept = app.workspace, app.workspace.sidecar

    def opened(found: tuple[list["Saved"], list[str]]) -> None:
        if kept is workspace.sidecar:
            workspace.take_in(found[0])
            app.catch_up()
            if faults := found[1]:
                more = f" ({len(faults) - 1} more cannot be opened.)" * (len(faults) > 1)
                app.say(f"{faults[0]}. {kept.path.name} lists it: put it back, or take it off that list.{more}", True)

    app.jobs.start("files", partial(_open_each, paths), opened, "Opening the report's evidence")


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


def rename_in_other_reports(app: "ScoutApp", old: Path, new: Path) -> None:
    """The reports beside a session that are not open may list it too."""
    from scout_tui.app.report.sidecar_changes import replace_session
    from scout_tui.app.report.sidecar_file import SidecarFile

    own = app.workspace.sidecar.path

    def work(progress: Progress) -> None:
        for path in old.parent.glob(f"?*{SIDECAR_SUFFIX}"):
            if path.resolve() != own.resolve():
                other = SidecarFile(path.with_name(path.name.removesuffix(SIDECAR_SUFFIX) + ".md"))
                other.change(partial(replace_session, other.report, old, new))
                other.sync(create=False)  # a damaged one is left alone, and says so when its report is opened

    app.jobs.start("save", work, lambda _: None, essential=True)
