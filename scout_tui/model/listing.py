"""The session folder, one entry for each file. A file that cannot be read hides no other."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from engine.errors import InputError
from engine.progress import Progress, part
from engine.text.phrases import capitalised
from sessions.report import SIDECAR_SUFFIX

REPLAY_SECONDS = 0.3
"""A file whose replay takes longer is replayed when it is used, not when it is listed."""


@dataclass(frozen=True)
class Entry:
    path: Path
    stamp: tuple[int, int]
    """The file's time and size when it was read."""
    headline: str = "…"
    settings: str = ""
    seeds: str = ""
    details: tuple[str, ...] = ()
    """Empty until the file has been read."""
    trouble: bool = False
    replayed: bool = False


def scan(folder: Path, known: dict[Path, Entry]) -> list[Entry]:
    """Newest first. Files that are not yet `known` have only their names."""
    entries = []
    for path in folder.glob("*.toml"):
        if path.name.endswith(SIDECAR_SUFFIX):
            continue
        stamp = (0, 0)
        with suppress(OSError):
            status = path.stat()
            stamp = (status.st_mtime_ns, status.st_size)
        entries.append(latest(Entry(path, stamp), known))
    return sorted(entries, key=lambda entry: (entry.stamp[0], entry.path.name), reverse=True)


def latest(entry: Entry, known: dict[Path, Entry]) -> Entry:
    """What has been read of the entry's file, unless the file has changed since."""
    read = known.get(entry.path)
    return read if read and read.stamp == entry.stamp else entry


def fill(
    entries: Sequence[Entry], known: dict[Path, Entry], read_one: Callable[[], object], progress: Progress
) -> None:
    unread = [entry for entry in entries if not entry.details]
    for index, entry in enumerate(unread):
        progress(index / len(unread))
        known[entry.path] = _read(entry, part(progress, index, len(unread)))
        read_one()


def _read(entry: Entry, progress: Progress) -> Entry:
    from engine.presenting import display, notices
    from engine.presenting.diff import departures
    from engine.studies.session import LabSession
    from sessions import store

    try:
        if not entry.path.is_file():
            raise InputError(f"{entry.path}: is not a file")
        session = store.read(entry.path)
    except InputError as error:
        return Entry(
            entry.path,
            entry.stamp,
            "cannot be read",
            details=(str(error).replace(f"{entry.path}: ", "This file "),),
            trouble=True,
        )
    simulation = session.lab.simulate(session.settings) if isinstance(session, LabSession) else None
    slow = simulation is not None and simulation.training_effort() + simulation.round_effort() > REPLAY_SECONDS
    evidence = session.evidence if slow else store.replayed(entry.path, session, progress).evidence
    details = (
        evidence.doubt and f"Running it again gives other values, so it earns no tick: {evidence.doubt}.",
        ": ".join(filter(None, [capitalised(display.title(evidence)), display.settings_line(evidence)[:200]])),
        notices.failed_runs(evidence),
        notices.missing_runs(evidence),
        notices.selection(evidence),
        "It is large, so it is replayed only when it is used." if slow else None,
    )
    settings = ", ".join([evidence.design.name, *departures(evidence)])
    headline = "does not replay" if evidence.doubt else display.headline_text(evidence)
    seeds = "-".join(map(str, dict.fromkeys(evidence.seed_counts[:1] + evidence.seed_counts[-1:])))
    said = tuple(filter(None, details))
    return Entry(entry.path, entry.stamp, headline, settings, seeds, said, bool(evidence.doubt), replayed=not slow)
