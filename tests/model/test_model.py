from pathlib import Path

from scout_tui.model.model import TabName
from sessions import sidecar

FOLDER = Path("scout-sessions")
DRAFTED = "The clone's success was 0.677 (95% CI 0.671 to 0.684, 3 seeds)."


def freeze_and_write(loop):
    loop.model.go_to(16)
    loop.model.freeze()
    loop.model.show(TabName.REPORT)
    loop.model.workspace.report.replace(0, 0, f"{DRAFTED}\n\n")
    loop.settle()


def test_changes_that_come_together_are_announced_once_and_no_change_is_not(loop):
    loop.draws = 0
    loop.model.lab.move_cursor(1)
    loop.model.lab.next_metric()
    loop.settle()
    loop.model.lab.move_cursor(0)
    loop.settle()
    assert loop.draws == 1


def test_an_edit_is_saved_and_checked_unasked(loop):
    freeze_and_write(loop)
    assert (FOLDER / "report.md").read_text().startswith(DRAFTED)
    assert loop.model.review.finding_at(0).verdict.word == "supported"


def test_each_report_keeps_its_own_text_evidence_and_history(loop):
    model, report = loop.model, loop.model.workspace.report
    freeze_and_write(loop)
    report.replace(0, 0, "Not yet saved. ")
    assert model.turn_to(FOLDER / "other.md")
    assert (report.is_blank, report.undo(), model.workspace.evidence, model.review.outcome) == (True, None, (), None)
    report.replace(0, 0, "Another.")
    assert model.turn_to(FOLDER / "report.md")
    loop.settle()
    assert report.text.startswith(f"Not yet saved. {DRAFTED}")
    assert [saved.path.name for saved in model.workspace.evidence] == ["choice.toml"]
    assert (FOLDER / "other.md").read_text().startswith("Another.")
    assert sidecar.read(FOLDER / "other.md").evidence == ()


def test_a_report_that_cannot_be_opened_leaves_the_open_one(loop):
    freeze_and_write(loop)
    (FOLDER / "binary.md").write_bytes(b"\0\1\2" * 99)
    assert not loop.model.turn_to(FOLDER / "binary.md")
    assert "binary.md" in loop.model.status.message
    assert loop.model.review.current.text.startswith(DRAFTED)


def test_only_starting_forgets_no_earlier_place(new_loop):
    freeze_and_write(new_loop())
    new_loop().model.workspace.keeper.save_at_exit()
    assert new_loop().model.status.message == "Press b to resume: choice lab, round 16."


def test_freezing_twice_makes_one_file_even_after_a_rename(loop):
    freeze_and_write(loop)
    loop.model.library.rename(FOLDER / "choice.toml", "first")
    loop.model.freeze()
    loop.settle()
    assert {path.name for path in FOLDER.glob("*.toml")} == {"first.toml", "report.scout.toml"}
    assert [saved.path.name for saved in loop.model.workspace.evidence] == ["first.toml"]


def test_a_check_that_an_edit_has_stopped_is_begun_again_when_that_is_undone(loop):
    freeze_and_write(loop)
    report, review = loop.model.workspace.report, loop.model.review
    report.replace(0, 0, "\n")
    review.with_verdicts(lambda outcome: None)
    report.replace(0, 0, "x")
    report.undo()
    loop.settle()
    assert review.current is not None
