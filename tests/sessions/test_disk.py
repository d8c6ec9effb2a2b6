import errno
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from scout_tui.engine.errors import InputError
from scout_tui.sessions import disk
from scout_tui.sessions.report import ReportFile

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


def test_a_report_that_another_program_changed_is_never_overwritten():
    report = ReportFile(FILE, "")
    report.save("mine")
    report.save("mine, longer")
    FILE.write_text("theirs")
    report.save("mine, longest")
    report.save("mine, final")
    assert folder() == {"a.md": "theirs", "a-2.md": "mine, final"}


def test_a_report_that_was_never_read_is_never_overwritten():
    FILE.write_bytes(b"\0unreadable")
    ReportFile(FILE, "").save("mine")
    assert folder() == {"a.md": "\0unreadable", "a-2.md": "mine"}
