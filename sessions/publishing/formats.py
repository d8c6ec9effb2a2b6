"""The kinds of file that a figure can be saved as."""

from pathlib import Path

from engine.errors import InputError

FORMATS = ("svg", "png")


def format_of(path: Path) -> str:
    if (kind := path.suffix.lower().removeprefix(".")) not in FORMATS:
        raise InputError(f"{path}: a figure's name must end in .svg or .png")
    return kind
