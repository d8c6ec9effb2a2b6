"""What a replay of a file finds, in words."""

from pathlib import Path

from scout_tui.engine.progress import Progress
from scout_tui.engine.replay import mismatches
from scout_tui.engine.session import LabSession
from scout_tui.engine.wording import counted
from scout_tui.sessions import store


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
