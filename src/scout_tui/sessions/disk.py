"""Reading text within a size limit, and writing it so that no existing file can be harmed."""

import errno
import os
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from scout_tui.engine.errors import InputError

MIB = 2**20


@contextmanager
def naming(path: Path, doing: str) -> Iterator[None]:
    """Turns the system's errors into one that names the file and the cause."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be {doing}: {(error.strerror or str(error)).lower()}") from error


def read_text(path: Path, limit: int) -> str:
    """A file's text with plain newlines, whether it was saved as UTF-8, UTF-16 or Windows-1252."""
    from bs4.dammit import UnicodeDammit  # slow to import, and the app's first frame reads nothing

    with naming(path, "read"):
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise InputError(f"{path}: is a folder, not a file")
        data = b""
        if status.st_size <= limit:
            with path.open("rb") as file:
                data = file.read(status.st_size if stat.S_ISREG(status.st_mode) else limit + 1)
    if max(status.st_size, len(data)) > limit:
        raise InputError(f"{path}: is larger than the limit of {limit // MIB} MiB")
    text = data and UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text and "\0" in text:
        raise InputError(f"{path}: is not text (save it as CSV, TOML or Markdown in UTF-8)")
    return str(text or "").replace("\r\n", "\n").replace("\r", "\n")


def write_new(path: Path, text: str) -> bool:
    """Writes the whole file or nothing. Returns False, having changed nothing, if the name is taken."""
    with naming(path, "written"), _staged(path, text) as staged:
        return _claim(staged, path)


def write_numbered(path: Path, text: str) -> Path:
    """Writes to the first free name of `a.toml`, `a-2.toml`, `a-3.toml` and so on."""
    with naming(path, "written"):
        path.parent.mkdir(parents=True, exist_ok=True)
        with _staged(path, text) as staged:
            return next(name for name in numbered(path) if _claim(staged, name))


def numbered(path: Path) -> Iterator[Path]:
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def replace(path: Path, text: str) -> None:
    """Swaps in the whole new text, or leaves the old file as it was."""
    target = path.resolve()
    with naming(path, "written"), _staged(target, text) as staged:
        if target.exists():
            if not target.is_file():
                raise InputError(f"{path}: is not an ordinary file")
            shutil.copymode(target, staged)
        staged.replace(target)


def rename(path: Path, new: Path) -> None:
    with naming(path, "renamed"):
        if not _claim(path, new):
            raise InputError(f"{new.name} already exists")
        path.unlink(missing_ok=True)


@contextmanager
def _staged(path: Path, text: str) -> Iterator[Path]:
    """The text, safely on disk under a hidden name beside `path`."""
    staged = path.parent / f".scout-{secrets.token_hex(6)}.part"
    try:
        with staged.open("x", encoding="utf-8", errors="replace", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        yield staged
    finally:
        with suppress(OSError):
            staged.unlink()


def _claim(source: Path, path: Path) -> bool:
    """Gives `source` the name `path` unless that is taken. A hard link does both in one step."""
    try:
        try:
            os.link(source, path)
        except OSError as error:
            if error.errno not in (errno.EPERM, errno.EOPNOTSUPP, errno.ENOSYS):
                raise
            path.touch(exist_ok=False)  # a file system without links: reserve the name, then fill it
            source.replace(path)
    except FileExistsError:
        return False
    return True
