"""What a replay of a file finds, in words."""

from pathlib import Path

from engine.progress import Progress
from engine.studies.replay import mismatches
from engine.studies.session import LabSession
from engine.text.phrases import counted
from sessions import store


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
