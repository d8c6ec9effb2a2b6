import errno
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from engine.errors import InputError
from sessions import disk

FILE = Path("a.md")


def failing(code):
    def fail(*arguments):
        raise OSError(code, os.strerror(code))

    return fail


def folder():
    return {path.name: path.read_text() for path in Path().iterdir()}


@pytest.mark.parametrize("links", [True, False])
def test_racing_writers_each_get_their_own_file(links, monkeypatch):
    if not links:
        monkeypatch.setattr(os, "link", failing(errno.EPERM))
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: disk.write_numbered(FILE, str(number)), range(24)))
    assert sorted(map(int, folder().values())) == list(range(24))


@pytest.mark.parametrize("write", [disk.replace, disk.write_new, disk.write_numbered])
def test_a_full_disk_harms_nothing(write, monkeypatch):
    FILE.write_text("kept")
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    with pytest.raises(InputError, match=r"a\.md: cannot be written: no space left"):
        write(FILE, "new")
    assert folder() == {"a.md": "kept"}


def test_renaming_never_replaces():
    FILE.write_text("a")
    Path("b.md").write_text("b")
    with pytest.raises(InputError, match="already exists"):
        disk.rename(FILE, Path("b.md"))
    assert folder() == {"a.md": "a", "b.md": "b"}


def test_replacing_keeps_a_link_and_its_permissions():
    Path("real.md").write_text("old")
    Path("real.md").chmod(0o600)
    FILE.symlink_to("real.md")
    disk.replace(FILE, "new")
    assert (FILE.is_symlink(), Path("real.md").read_text(), FILE.stat().st_mode & 0o777) == (True, "new", 0o600)


@pytest.mark.parametrize("code", [errno.EPERM, errno.ENOTSUP, errno.EACCES, errno.EINVAL, errno.EMLINK])
def test_a_file_system_without_links_or_modes_can_be_written_to(code, monkeypatch):
    monkeypatch.setattr(os, "link", failing(code))
    monkeypatch.setattr(os, "chmod", failing(code))
    assert disk.write_new(FILE, "first")
    assert not disk.write_new(FILE, "refused")
    disk.replace(FILE, "second")
    disk.rename(FILE, Path("b.md"))
    assert folder() == {"b.md": "second"}


def test_a_file_system_without_fsync_can_be_written_to(monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(errno.EINVAL))
    disk.replace(FILE, "new")
    assert folder() == {"a.md": "new"}


@pytest.mark.parametrize("write", [disk.replace, disk.write_new, disk.write_numbered, disk.append_line])
def test_the_folder_is_synced_once_the_file_is_in_it(write, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append((os.fstat(file).st_ino, FILE.exists())))
    write(FILE, b"new")
    assert [inode for inode, _ in synced] == [FILE.stat().st_ino, Path().stat().st_ino]
    assert synced[-1][1]


def test_a_read_only_file_is_not_replaced():
    FILE.write_text("kept")
    FILE.chmod(0o444)
    with pytest.raises(InputError, match="is read-only"):
        disk.replace(FILE, "new")
    assert folder() == {"a.md": "kept"}


def test_a_line_is_never_joined_to_one_that_was_cut_off():
    disk.append_line(FILE, b"one")
    FILE.write_bytes(FILE.read_bytes() + b"tw")
    disk.append_line(FILE, b"three")
    disk.append_line(FILE, b"four")
    assert FILE.read_text() == "one\ntw\nthree\nfour\n"
