"""Reading within a size limit, and writing so that no existing file can be harmed."""

import errno
import os
import shutil
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from engine.errors import InputError
from sessions.text import decoded

MIB = 2**20
LONGEST_NAME = 200
"""File systems allow 255, and some of that is kept for endings."""
UNSUPPORTED = (errno.EINVAL, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP)

Content = str | bytes
"""Text is written as UTF-8."""


@contextmanager
def naming(path: Path, doing: str) -> Iterator[None]:
    """Turns the system's errors into one that names the file and the cause."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be {doing}: {(error.strerror or str(error)).lower()}") from error


def read_bytes(path: Path, limit: int) -> bytes:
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
    return data


def read_text(path: Path, limit: int) -> str:
    """A file's text with plain newlines, whether it was saved as UTF-8, UTF-16 or Windows-1252."""
    return decoded(read_bytes(path, limit), path).text


def is_read_only(path: Path) -> bool:
    """By its mode as well, since root may write to anything."""
    return not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))


def check_free(path: Path, force: bool, inputs: Iterable[Path] = ()) -> None:
    """Refuses, before any work is done, an output that `write` would refuse or that is one of the `inputs`."""
    if path.is_dir():
        raise InputError(f"{path}: is a folder; name a file in it")
    if any(_same_file(path, source) for source in inputs):
        raise InputError(f"{path}: is read by this command, so it cannot be the output; choose another name")
    if path.exists() and not force:
        raise _taken(path)
    if not path.parent.is_dir():
        raise InputError(f"{path}: the folder {path.parent} does not exist")


def _same_file(a: Path, b: Path) -> bool:
    return a.samefile(b) if a.exists() and b.exists() else a.resolve() == b.resolve()


def write(path: Path, text: Content, force: bool = False) -> None:
    if force:
        replace(path, text)
    elif not write_new(path, text):
        raise _taken(path)


def _taken(path: Path) -> InputError:
    return InputError(f"{path}: already exists; choose another name, or replace it with --force")


def write_new(path: Path, content: Content) -> bool:
    """Writes the whole file or nothing. Returns False, having changed nothing, if the name is taken."""
    with naming(path, "written"), _staged(path, content) as staged:
        return _claim(staged, path)


def write_numbered(path: Path, content: Content) -> Path:
    """Writes to the first free name of `a.toml`, `a-2.toml`, `a-3.toml` and so on."""
    with naming(path, "written"):
        path.parent.mkdir(parents=True, exist_ok=True)
        with _staged(path, content) as staged:
            return next(name for name in numbered(path) if _claim(staged, name))


def numbered(path: Path) -> Iterator[Path]:
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def replace(path: Path, content: Content) -> None:
    """Swaps in the whole new content, or leaves the old file as it was."""
    target = path.resolve()
    with naming(path, "written"), _staged(target, content) as staged:
        if target.exists():
            if not target.is_file():
                raise InputError(f"{path}: is not an ordinary file")
            if is_read_only(target):
                raise InputError(f"{path}: is read-only")
            with suppress(OSError):  # CIFS and WSL mounts refuse chmod, and give every file the same mode
                shutil.copymode(target, staged)
        staged.replace(target)


def append_line(path: Path, line: bytes) -> None:
    """Adds a line of its own, even after one that was cut off."""
    with naming(path, "written"):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a+b") as file:
            file.seek(max(file.tell() - 1, 0))
            file.write(b"\n" * (file.read(1) not in b"\n") + line + b"\n")
            file.flush()
            _sync(file.fileno())
        _sync_folder(path.parent)


def named(folder: Path, stem: str, suffix: str) -> Path:
    """A file in the folder, from a name that the user typed."""
    if not stem or stem.startswith(".") or "/" in stem or not stem.isprintable():
        raise InputError("A name cannot be empty, start with a dot or hold a slash.")
    if len(stem.encode()) > LONGEST_NAME:
        raise InputError(f"A name can be at most {LONGEST_NAME} bytes long.")
    return folder / f"{stem}{suffix}"


def rename(path: Path, new: Path) -> None:
    with naming(path, "renamed"):
        if not _claim(path, new):
            raise InputError(f"{new.name} already exists")
        path.unlink(missing_ok=True)
        _sync_folder(new.parent)


def move_numbered(path: Path, new: Path) -> Path:
    """Moves a file to the first free name of `new`, numbered as in `write_numbered`."""
    with naming(path, "moved"):
        new.parent.mkdir(exist_ok=True)
        moved = next(name for name in numbered(new) if _claim(path, name))
        _sync_folder(moved.parent)
        path.unlink(missing_ok=True)
        _sync_folder(path.parent)
        return moved


@contextmanager
def _staged(path: Path, content: Content) -> Iterator[Path]:
    """The content, safely on disk under a hidden name beside `path`. The name it is then given is made safe too."""
    staged = path.parent / f".scout-{os.urandom(6).hex()}.part"
    try:
        with staged.open("xb") as file:
            file.write(content.encode(errors="backslashreplace") if isinstance(content, str) else content)
            file.flush()
            _sync(file.fileno())
        yield staged
    finally:
        with suppress(OSError):
            staged.unlink()
    _sync_folder(path.parent)


def _sync(descriptor: int) -> None:
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in UNSUPPORTED:
            raise


def _sync_folder(folder: Path) -> None:
    """Makes a new name outlast a power cut. The file is in place by now, so a refusal is no failure to save."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _claim(source: Path, path: Path) -> bool:
    """Gives `source` the name `path` unless that is taken. A hard link does both in one step."""
    try:
        os.link(source, path)
    except FileExistsError:
        return False
    except OSError:  # each file system without links says so with an error of its own
        return _reserve_and_fill(source, path)
    return True


def _reserve_and_fill(source: Path, path: Path) -> bool:
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        return False
    try:
        source.replace(path)
    except OSError:
        path.unlink()
        raise
    return True
