"""The file beside a report, without a terminal."""

from pathlib import Path

import pytest

from engine.claims.findings import Source, StoredReading
from engine.errors import InputError
from scout_tui.model.workspace import Workspace
from sessions import sidecar, store
from tests.support import frozen

FOLDER = Path("scout-sessions")
REPORT, BESIDE = FOLDER / "report.md", FOLDER / "report.scout.toml"
MINE = StoredReading("Mine.", "prose")
THEIRS = StoredReading("Theirs.", "prose", Source.MODEL)


@pytest.fixture
def workspace():
    """A report with words and one session, saved."""
    made = Workspace(FOLDER)
    made.use(store.save_in(FOLDER, frozen()))
    made.report.replace(0, 0, "Mine.\n")
    made.keeper.save()
    return made


def confirm(workspace, entry=MINE):
    workspace.sidecar.change(lambda kept: kept.with_readings(entry))


def test_a_blank_report_gets_no_file_until_it_has_words():
    blank = Workspace(FOLDER)
    blank.use(store.save_in(FOLDER, frozen()))
    blank.keeper.save_at_exit()
    assert not BESIDE.exists()
    blank.report.replace(0, 0, "Words.")
    blank.keeper.save_at_exit()
    assert sidecar.read(REPORT).evidence == ("choice.toml",)


def test_another_programs_readings_are_kept_and_taken_in(workspace):
    confirm(workspace)
    sidecar.store_readings(REPORT, [THEIRS])
    workspace.keeper.save()
    assert sidecar.read(REPORT).readings == workspace.basis.readings == (THEIRS, MINE)


def test_a_deleted_file_is_written_again(workspace):
    confirm(workspace)
    workspace.keeper.save()
    before = BESIDE.read_text()
    BESIDE.unlink()
    workspace.keeper.save()
    assert BESIDE.read_text() == before


def test_it_follows_a_report_that_takes_another_name(workspace):
    confirm(workspace)
    workspace.keeper.save()
    REPORT.write_text("Theirs.")
    workspace.report.replace(0, 0, "More. ")
    workspace.keeper.save()
    assert sidecar.read(FOLDER / "report-2.md") == sidecar.read(REPORT)
    workspace.sidecar.change(lambda kept: kept.with_nickname("reward", "gambler"))
    workspace.keeper.save()
    assert (sidecar.read(FOLDER / "report-2.md").names, sidecar.read(REPORT).names) == ({"reward": ("gambler",)}, {})


@pytest.mark.parametrize("damage", ["not = [toml", "format = 99", 'format = 1\nevidence = ["a\\u0000"]'])
def test_a_damaged_file_is_left_alone_and_the_readings_are_rescued(workspace, damage):
    BESIDE.write_text(damage)
    confirm(workspace)
    assert "report.scout.toml" in workspace.keeper.save()
    assert workspace.keeper.save() is None
    for _ in range(2):
        assert "scout-report-rescued.scout.toml" in workspace.keeper.save_at_exit()
    assert BESIDE.read_text() == damage
    assert sidecar.read(FOLDER / "scout-report-rescued.md").readings == (MINE,)
    assert len(list(FOLDER.glob("*rescued*"))) == 1


def test_a_mended_file_gets_the_readings_that_waited(workspace):
    sound = BESIDE.read_text()
    BESIDE.write_text("broken")
    confirm(workspace)
    workspace.keeper.save()
    BESIDE.write_text(sound)
    assert workspace.keeper.save_at_exit() is None
    assert sidecar.read(REPORT).readings == (MINE,)


def test_a_rename_reaches_the_list_the_main_session_nicknames_and_readings(workspace):
    old = workspace.evidence[0].path
    workspace.use_frozen(store.save_in(FOLDER, frozen(bonus=8.0)), keep_subject=True)
    confirm(workspace, StoredReading("Mine.", "[clone, file=choice] = 1"))
    workspace.sidecar.change(lambda kept: kept.with_nickname("choice.toml", "baseline"))
    workspace.moved(old, store.renamed(old, "plain"))
    workspace.keeper.save()
    kept = sidecar.read(REPORT)
    assert (kept.evidence, kept.main) == (("plain.toml", "choice-bonus-8.toml"), "plain.toml")
    assert (kept.names, kept.readings[0].reading) == ({"plain.toml": ("baseline",)}, "[clone, file=plain.toml] = 1")
    assert workspace.main.path.name == "plain.toml"


def test_a_session_cannot_take_the_name_of_such_a_file(workspace):
    with pytest.raises(InputError, match="beside a report"):
        store.renamed(workspace.evidence[0].path, "notes.scout")


def test_freezing_the_same_results_again_keeps_their_place(workspace):
    assert workspace.use_frozen(store.save_in(FOLDER, frozen()), keep_subject=True) is None
    workspace.use_frozen(store.save_in(FOLDER, frozen(bonus=8.0)), keep_subject=True)
    workspace.use_frozen(store.save_in(FOLDER, frozen()), keep_subject=True)
    assert [saved.path.name for saved in workspace.evidence] == ["choice-3.toml", "choice-bonus-8.toml"]
    assert workspace.main is workspace.evidence[0]


def test_dropping_the_main_session_leaves_none(workspace):
    main = workspace.use_frozen(store.save_in(FOLDER, frozen(bonus=8.0)), keep_subject=True)
    workspace.drop(main.path)
    workspace.keeper.save()
    assert (sidecar.read(REPORT).evidence, sidecar.read(REPORT).main) == (("choice-bonus-8.toml",), None)
