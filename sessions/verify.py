"""What a replay of a file finds, in words."""

from pathlib import Path

from engine.evidence.settings import seeds_of
from engine.progress import Progress
from engine.studies.replay import mismatches
from engine.studies.session import LabSession, Session
from engine.text.phrases import counted, listed
from sessions import store


def compared(session: Session) -> list[str]:
    """What a replay of this session sets side by side."""
    if not isinstance(session, LabSession):
        return []
    results = ", ".join(metric.label for metric in session.lab.results)
    values = sum(column.size for columns in session.runs.values() for column in columns.values())
    methods = listed([method.label for method in session.lab.methods])
    seeds = counted(len(seeds_of(session.settings)), "seed")
    return [
        f"The {session.lab.name} lab was run again from the file's settings, to round {session.round}: "
        f"{methods}, on {seeds}.",
        f"Its {counted(values, 'value')} were compared with those in the file: each run's {results}, "
        "its counters, and what it had learnt.",
        "Whole numbers must be equal. Others may differ only by rounding.",
    ]


def verification(path: Path, progress: Progress) -> tuple[bool, list[str]]:
    """Whether any value differs, and a line for each that does, then one for the file."""
    session = store.read(path)
    if not isinstance(session, LabSession):
        return False, [f"{path}: is whole, but imported results cannot be replayed, so its values are not verified"]
    found = [f"{path}: {mismatch}" for mismatch in mismatches(session, progress)]
    return bool(found), [
        *found,
        f"{path}: does not replay ({counted(len(found), 'value')})" if found else f"{path}: replays",
    ]
