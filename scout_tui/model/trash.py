"""Putting a session out of the way, and bringing it back. Nothing is ever deleted."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from engine.errors import InputError
from engine.progress import Progress
from scout_tui.model.workspace import Role, Workspace
from sessions import disk
from sessions.report import SIDECAR_SUFFIX

FOLDER = ".trash"


class Trashed(NamedTuple):
    was: Path
    now: Path
    report: Path
    role: Role | None
    """What it was to that report."""


def other_reports(folder: Path, own: Path) -> list[Path]:
    """Those there that have a file beside them, except for the one whose file is `own`."""
    found = (path for path in folder.glob(f"?*{SIDECAR_SUFFIX}") if path.resolve() != own.resolve())
    return [path.with_name(path.name.removesuffix(SIDECAR_SUFFIX) + ".md") for path in sorted(found)]


def refuse_if_needed(path: Path, own_sidecar: Path, progress: Progress) -> None:
    """A later freeze could take its name, and another report would then be checked against that unawares."""
    from scout_tui.model.report.sidecar_changes import listed_paths
    from sessions import sidecar, store

    listing, is_attempt = [], False
    for report in other_reports(path.parent, own_sidecar):
        with suppress(InputError, OSError, RuntimeError, ValueError):  # a damaged one says so when it is opened
            listing += [report] * (path.resolve() in listed_paths(report, sidecar.read(report)))
    if listing:
        raise InputError(f"{path.name} stays: it is evidence for {listing[0].name}. Stop using it there first.")
    with suppress(InputError):
        is_attempt = path.is_file() and store.read(path).evidence.origin is not None
    if is_attempt:
        raise InputError(f"{path.name} stays: every attempt at confirmation is kept and counted.")


def put(path: Path, workspace: Workspace) -> Trashed:
    role, real = workspace.role_of(path), path.resolve()
    moved = disk.move_numbered(path, path.parent / FOLDER / path.name)
    workspace.drop(real)
    if workspace.shown and workspace.shown.path == path:
        workspace.shown = next(reversed(workspace.evidence), None)
    return Trashed(path, moved, workspace.report.opened_at, role)


def take_back(trashed: Trashed, workspace: Workspace) -> Path:
    """Under its old name, numbered if that has been taken, and in its old place in the report if that is still open."""
    path = disk.move_numbered(trashed.now, trashed.was)
    if trashed.role and trashed.report == workspace.report.opened_at:
        workspace.give_role(path, trashed.role)
    return path
