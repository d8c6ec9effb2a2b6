import shutil
from pathlib import Path

import pytest

from sessions import sidecar, store
from tests.support import frozen

FOLDER = Path("scout-sessions")
REPORT, TRASH = FOLDER / "report.md", FOLDER / ".trash"
PLAIN, BONUS = FOLDER / "choice.toml", FOLDER / "choice-bonus-8.toml"


@pytest.fixture
def model(loop):
    """With a report on two sessions, of which the first is the main one."""
    loop.model.workspace.report.replace(0, 0, "Words.")
    for session in (frozen(), frozen(bonus=8.0)):
        loop.model.workspace.use_frozen(store.save_in(FOLDER, session), keep_subject=True)
    loop.settle()
    return loop.model


def trash(loop, path):
    loop.model.library.put_in_trash(path)
    loop.settle()


def undo(loop):
    loop.model.take_back()
    loop.settle()


def test_undoing_brings_back_each_file_and_its_place_in_the_report(loop, model):
    before, contents = sidecar.read(REPORT), PLAIN.read_bytes()
    trash(loop, PLAIN)
    assert (sidecar.read(REPORT).evidence, sidecar.read(REPORT).main) == ((BONUS.name,), None)
    assert ((TRASH / PLAIN.name).read_bytes(), PLAIN.exists()) == (contents, False)
    trash(loop, BONUS)
    assert (model.workspace.evidence, model.workspace.shown) == ((), None)
    undo(loop)
    undo(loop)
    assert (sidecar.read(REPORT), PLAIN.read_bytes(), list(TRASH.iterdir())) == (before, contents, [])
    assert [saved.path for saved in model.workspace.evidence] == [PLAIN, BONUS]
    assert model.workspace.main.path == PLAIN
    undo(loop)
    assert "nothing to undo" in model.status.message


def test_no_file_is_replaced_in_the_trash_or_on_the_way_back(loop, model):
    for words in ("second", "third"):
        trash(loop, PLAIN)
        PLAIN.write_text(words)
    undo(loop)
    assert model.status.message == "choice.toml is back as choice-2.toml."
    assert (PLAIN.read_text(), (FOLDER / "choice-2.toml").read_text()) == ("third", "second")
    assert store.read(TRASH / PLAIN.name).round == 16


def test_undoing_in_another_report_does_not_make_it_that_reports_evidence(loop, model):
    trash(loop, PLAIN)
    model.turn_to(FOLDER / "other.md")
    undo(loop)
    assert (PLAIN.exists(), model.workspace.evidence) == (True, ())


def test_another_reports_evidence_stays(loop, model):
    shutil.copy(sidecar.path_for(REPORT), FOLDER / "other.scout.toml")
    trash(loop, PLAIN)
    assert (PLAIN.exists(), "evidence for other.md" in model.status.message) == (True, True)


def test_an_attempt_at_confirmation_stays(loop, model):
    model.confirm(model.workspace.main, lambda confirmation: None)
    loop.settle()
    trash(loop, attempt := FOLDER / "choice-confirm-1.toml")
    assert (attempt.exists(), "every attempt" in model.status.message) == (True, True)


def test_a_trash_that_cannot_be_made_changes_nothing(loop, model):
    TRASH.write_text("a file where the folder should be")
    trash(loop, PLAIN)
    assert "choice.toml: cannot be moved" in model.status.message
    assert (PLAIN.exists(), len(model.workspace.evidence)) == (True, 2)


def test_a_trash_that_was_emptied_does_not_block_earlier_undos(loop, model):
    trash(loop, PLAIN)
    trash(loop, BONUS)
    (TRASH / BONUS.name).unlink()
    undo(loop)
    assert "cannot be moved: no such file" in model.status.message
    undo(loop)
    assert [path.name for path in FOLDER.glob("choice*")] == [PLAIN.name]
