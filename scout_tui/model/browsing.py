"""Walking the folders, to choose what to import."""

import glob
import os
from pathlib import Path
from typing import NamedTuple

from engine.errors import InputError
from sessions import disk
from sessions.importing.vocabulary import kind_of

MOST_LISTED = 5000


class Item(NamedTuple):
    path: Path
    is_folder: bool


def listing(folder: Path) -> list[Item]:
    """Its folders, then the files that may hold results."""
    with disk.naming(folder, "read"), os.scandir(folder) as entries:
        found = [(own.is_dir(), own.name) for own in entries if not own.name.startswith((".", "__"))]
    wanted = sorted(
        (not is_dir, name.casefold(), name) for is_dir, name in found if is_dir or kind_of(name) is not None
    )
    return [Item(folder / name, not is_file) for is_file, _, name in wanted[:MOST_LISTED]]


def above(folder: Path) -> Path:
    return Path(os.path.normpath(folder / ".."))


def typed_paths(text: str) -> list[Path]:
    """A path, or the paths that match it if it has a `*`."""
    name = os.path.expanduser(text.strip())  # noqa: PTH111 (Path.expanduser raises for an unknown user)
    if not (found := [name] if os.path.lexists(name) else sorted(glob.glob(name))):  # noqa: PTH207 (it may be absolute)
        raise InputError(f"There is no file or folder {name!r}.")
    return [Path(own) for own in found]
