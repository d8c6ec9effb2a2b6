import errno
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from engine.claims.parts import BLANK_REPORT
from engine.errors import InputError
from scout_tui.model.report.history import Change
from scout_tui.model.report.text import Report
from sessions.report import SIZE_LIMIT

FILE = Path("a.md")
WORDS = st.text("ab é\n", max_size=12)
PLACES = st.floats(0, 1)


class Writing(RuleBasedStateMachine):
    """Checks the report against a plain list of every text that it has had."""

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp(dir="."))
        self.report = Report(self.folder / FILE)
        self.theirs = {}
        """Files that another program wrote and the report has not taken in."""
        self.seen, self.outside_edits = None, 0

    def teardown(self):
        self.save()
        while self.report.undo() is not None:
            pass
        shutil.rmtree(self.folder)

    def on_disk(self):
        return [path.read_bytes().decode().replace("\r\n", "\n") for path in self.folder.iterdir()]

    def assert_one_undo_away(self, before):
        if (after := self.report.text) != before:
            self.report.undo()
            assert self.report.text == before
            self.report.redo()
            assert self.report.text == after

    def span(self, *places):
        return sorted(round(place * len(self.report.text)) for place in places)

    @rule(place=PLACES, word=st.text("abé", min_size=1, max_size=4))
    def type_a_word(self, place, word):
        self.report.undo() is None or self.report.redo()  # ends the word before
        before, (start,) = self.report.text, self.span(place)
        for index, letter in enumerate(word):
            self.report.replace(start + index, start + index, letter, typed=True)
        assert self.report.text == before[:start] + word + before[start:]
        self.assert_one_undo_away(before)

    @rule(a=PLACES, b=PLACES, text=WORDS)
    def paste_or_cut(self, a, b, text):
        before, (start, end) = self.report.text, self.span(a, b)
        self.report.replace(start, end, text.replace("\n", "\r\n"))
        assert self.report.text == before[:start] + text + before[end:]
        self.assert_one_undo_away(before)

    @rule()
    def undo(self):
        before = self.report.text
        if self.report.undo() is not None:
            self.report.redo()
            assert self.report.text == before
            self.report.undo()

    @rule()
    def redo(self):
        before = self.report.text
        self.report.redo()
        self.assert_one_undo_away(before)

    @rule(insist=st.booleans())
    def save(self, insist=True):
        due = insist or self.report.unsaved or not (self.report.path.exists() or self.report.is_blank)
        self.report.save(insist)
        assert not self.report.unsaved
        assert not due or self.report.path.read_text() == self.report.text

    @rule(call=st.sampled_from(["fsync", "replace"]))
    def fail_to_save(self, call):
        text, files = self.report.text, sorted(self.on_disk())
        with patch.object(os, call, side_effect=OSError(errno.ENOSPC, "full")):
            try:
                self.report.save()
            except InputError:
                assert sorted(self.on_disk()) == files
        assert self.report.text == text

    def write_outside(self, path, text, newline="\n"):
        self.outside_edits += 1
        text = f"{self.outside_edits}{text}"
        path.write_text(text, newline=newline)
        return text

    @precondition(lambda self: not self.report.path.exists() or self.report.path.stat().st_mode & 0o200)
    @rule(text=WORDS, newline=st.sampled_from(["\n", "\r\n"]))
    def edit_outside(self, text, newline):
        self.theirs[self.report.path] = self.write_outside(self.report.path, text, newline)

    @rule()
    def delete(self):
        self.report.path.unlink(missing_ok=True)
        self.theirs.pop(self.report.path, None)

    @rule()
    def make_read_only(self):
        with suppress(FileNotFoundError):
            self.report.path.chmod(0o444)

    @rule()
    def look(self):
        self.seen = self.report.look()

    @rule(fresh=st.booleans())
    def take_in(self, fresh):
        before, unsaved = self.report.text, self.report.unsaved
        self.report.take_in(self.report.look() if fresh else self.seen)
        assert not unsaved or self.report.text == before
        if fresh and not unsaved and self.report.path in self.theirs:
            assert self.report.text == self.theirs[self.report.path]
        if self.theirs.get(self.report.path) == self.report.text:
            del self.theirs[self.report.path]
        if before != BLANK_REPORT:
            self.assert_one_undo_away(before)

    @rule(text=st.none() | WORDS, code=st.sampled_from([0, 1]))
    def use_an_editor(self, text, code):
        self.take_in(fresh=True)
        before, written = self.report.text, []

        def editor(path):
            assert path.read_text() == before
            path.unlink()
            if text is not None:
                written.append(self.write_outside(path, text) if text else path.write_text("") * "")
            return code

        self.report.edit_with(editor)
        if code:
            assert self.report.text == before
            assert {text for text in [*written, before] if text.strip() and text != BLANK_REPORT} <= {*self.on_disk()}
        else:
            assert [self.report.text] == (written or [before])
            self.assert_one_undo_away(before)

    @invariant()
    def what_others_wrote_is_never_overwritten(self):
        assert {path: path.read_text() for path in self.theirs} == self.theirs


TestWriting = Writing.TestCase
TestWriting.settings = settings(max_examples=60, stateful_step_count=30)


@given(st.text("ab", max_size=8), st.text("ab", max_size=8))
def test_the_change_between_two_texts_makes_one_of_the_other(old, new):
    change = Change.between(old, new)
    assert (change.applied_to(old), change.inverse().applied_to(new)) == (new, old)
    assert change.start == len(os.path.commonprefix([old, new]))  # noqa: RUF071


def opened(data):
    FILE.write_bytes(data)
    report = Report(FILE)
    return report, report.reload()


def folder():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_opening_is_no_step_and_a_word_or_a_run_of_backspaces_is_one():
    report, _ = opened(b"")
    for place, letter in enumerate("one two"):
        report.replace(place, place, letter, typed=True)
    for place in (6, 5):
        report.replace(place, place + 1, "", typed=True)
    texts = [report.text]
    while report.undo() is not None:
        texts.append(report.text)
    assert texts == ["one t", "one two", "one ", ""]


@pytest.mark.parametrize(
    "data",
    [
        "Příliš žluťoučký kůň\n".encode("cp1250"),
        "結果、成功率は高い。\r\n".encode("cp932"),
        "“café” – 5 ± 1\n".encode("cp1252"),
        "café ≥ 1 ".encode() + b"\xff\n",
        bytes(range(1, 256)),
    ],
)
def test_a_report_that_is_not_utf_8_keeps_every_byte(data):
    report, notice = opened(data)
    assert "not UTF-8" in notice
    assert "\ufffd" not in report.text
    for typed in ("x", "≥"):
        report.replace(0, 0, typed)
        report.save()
    assert folder() == {"a.md": b"&#8805;x" + data, "a.md.original": data}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("é\r\nb\r\n", "new\r\né\r\nb\r\n"),
        ("é\rb", "new\ré\rb"),
        ("é\nb\r\nc\n\x0c\u2028d", "new\né\nb\r\nc\n\x0c\u2028d"),
    ],
)
def test_line_ends_and_a_byte_order_mark_stay(before, after, encoding):
    report, notice = opened(before.encode(encoding))
    report.replace(0, 0, "new\n")
    assert (notice, report.save(), folder()) == (None, None, {"a.md": after.encode(encoding)})


@given(st.text("ab\r\n", max_size=10), st.text("ab\n", max_size=10))
def test_what_is_saved_is_what_is_opened_again(before, after):
    report, _ = opened(before.encode())
    report.replace(0, len(report.text), after)
    report.save()
    assert FILE.read_text() == after


def test_a_report_past_the_limit_stays_one_file():
    report, _ = opened(b"")
    report.replace(0, 0, "x" * (SIZE_LIMIT + 5))
    assert "over 4 MiB" in report.save()
    report.replace(0, 0, "y")
    report.save()
    assert (list(folder()), report.reload(), FILE.stat().st_size) == (["a.md"], None, SIZE_LIMIT + 6)


def test_a_read_only_report_is_left_alone_and_that_is_said():
    report, _ = opened(b"kept")
    FILE.chmod(0o444)
    report.replace(0, 0, "not ")
    assert report.save() == "a.md is read-only, so your text is now saved as a-2.md."
    assert folder() == {"a.md": b"kept", "a-2.md": b"not kept"}


def test_words_whose_file_was_ruined_are_saved_beside_it():
    report, _ = opened(b"mine")
    FILE.write_bytes(b"\0unreadable")
    report.save()
    assert folder() == {"a.md": b"\0unreadable", "a-2.md": b"mine"}
