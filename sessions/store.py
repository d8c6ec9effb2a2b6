"""Session files on disk: opening them, with a replay, and saving them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from engine.errors import InputError
from engine.evidence.results import Evidence
from engine.presenting.diff import Diff, departures
from engine.progress import Progress, unwatched
from engine.studies.replay import mismatches
from engine.studies.session import ImportedSession, LabSession, Session
from sessions import disk
from sessions.format import dumps, loads
from sessions.report import SIDECAR_SUFFIX

SIZE_LIMIT = 128 * disk.MIB


@dataclass(frozen=True, eq=False)
class Saved:
    """A session and its file. The evidence carries the file's name and any doubt about it."""

    path: Path
    session: Session
    evidence: Evidence

    @classmethod
    def at(cls, path: Path, session: Session, doubt: str | None = None) -> "Saved":
        return cls(path, session, replace(session.evidence, name=path.name, doubt=doubt))


def read(path: Path) -> Session:
    """The session as it is stored, not replayed."""
    text = disk.read_text(path, SIZE_LIMIT)
    try:
        return loads(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def load(path: Path, progress: Progress = unwatched) -> Saved:
    """The session, replayed where it is a lab's, so that an edited file is known wherever it is used."""
    return replayed(path, read(path), progress)


def replayed(path: Path, session: Session, progress: Progress = unwatched) -> Saved:
    first = next(mismatches(session, progress), None) if isinstance(session, LabSession) else None
    return Saved.at(path, session, f"{path.name} does not replay ({first})" if first else None)


def _text(session: Session, path: Path) -> str:
    """What to write, unless it could not be opened again."""
    text = dumps(session)
    if len(text.encode()) > SIZE_LIMIT:
        raise InputError(f"{path}: would pass the limit of {SIZE_LIMIT // disk.MIB} MiB for a session")
    return text


def save(session: Session, path: Path, force: bool = False) -> None:
    disk.write(path, _text(session, path), force)


def save_numbered(session: Session, path: Path) -> Saved:
    """Under that name, or the next that is free."""
    return Saved.at(disk.write_numbered(path, _text(session, path)), session)


def save_direction(path: Path, metric: str, lower_is_better: bool) -> None:
    """A file that rewriting would change in other ways, such as one with comments, is first copied."""
    session, data = read(path), disk.read_bytes(path, SIZE_LIMIT)
    if not (isinstance(session, ImportedSession) and metric in session.metrics):
        raise InputError(f"{path}: no longer has the metric {metric}")
    if data != dumps(session).encode():
        disk.write_numbered(path.with_name(f"{path.name}.original"), data)
    save(session.directed(metric, lower_is_better), path, force=True)


def save_in(folder: Path, session: LabSession, reuse: bool = False) -> Saved:
    """Saves under a free name that says how the session differs from the defaults.

    With `reuse`, a session of the folder that holds the very same text is taken in place of a new one.
    """
    words = [session.lab.name, *departures(session.evidence)]
    stem = re.sub(r"[^\w.-]", "_", "-".join(words).replace(" ", "-"))[:60]
    if session.origin:
        stem = f"{Path(session.origin.file).stem[:60]}-confirm-{session.origin.attempt}"
    path = folder / f"{stem}.toml"
    text = _text(session, path)
    data = text.encode()
    for taken in (path, *sorted(folder.glob("*.toml"))) if reuse else ():
        with suppress(InputError, OSError):
            if taken.stat().st_size == len(data) and disk.read_bytes(taken, SIZE_LIMIT) == data:
                return Saved.at(taken, session)
    return Saved.at(disk.write_numbered(path, text), session)


def distinct(sessions: Iterable[Saved]) -> tuple[list[Saved], list[tuple[Saved, Saved]]]:
    """Each result once; and each of the other sessions, beside the one that it repeats."""
    kept: list[Saved] = []
    copies = []
    for saved in sessions:
        if first := next((old for old in kept if not Diff(old.evidence, saved.evidence).differs), None):
            copies.append((saved, first))
        else:
            kept.append(saved)
    return kept, copies


def named_apart(sessions: Sequence[Saved]) -> list[Evidence]:
    """Their evidence, named by its whole path where files in different folders share a name."""
    uses = Counter(saved.path.name for saved in sessions)
    return [replace(own.evidence, name=str(own.path)) if uses[own.path.name] > 1 else own.evidence for own in sessions]


def named(folder: Path, name: str) -> Path:
    """A session's file, from a name that the user typed."""
    path = disk.named(folder, name.strip().removesuffix(".toml"), ".toml")
    if path.name.endswith(SIDECAR_SUFFIX):
        raise InputError(f"A name that ends in {SIDECAR_SUFFIX} is for the file beside a report.")
    return path


def renamed(path: Path, name: str) -> Path:
    """Gives a session a new name in its folder, unless that name is taken."""
    new = named(path.parent, name)
    if new != path:
        disk.rename(path, new)
    return new
