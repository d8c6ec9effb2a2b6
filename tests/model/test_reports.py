from functools import partial
from pathlib import Path

import pytest

from engine.claims.findings import StoredReading
from engine.errors import InputError
from engine.progress import Cancelled
from scout_tui.model.apart import apart
from scout_tui.model.comparing import Comparing, export
from scout_tui.model.lab import LAB
from scout_tui.model.sweeping import sweep
from sessions import sidecar, store
from sessions.publishing.handing_in import publish_beside

FOLDER = Path("scout-sessions")
WON = StoredReading("It won.", "[reward] > [clone]")


@pytest.fixture
def model(loop):
    """With a report on the choice lab."""
    model = loop.model
    model.go_to(16)
    model.freeze()
    loop.settle()
    model.workspace.report.replace(0, len(model.workspace.report.text), "It won.")
    model.workspace.sidecar.change(lambda kept: kept.with_readings(WON))
    loop.settle()
    return model


def names():
    return sorted(path.name for path in FOLDER.glob("[!.]*"))


def test_another_labs_freeze_begins_its_own_report(loop, model):
    model.lab.change(LAB, "reach")
    model.go_to(5)
    model.freeze()
    assert model.workspace.report.path.name == "reach-report.md"
    seen = []
    model.once_frozen(lambda: seen.extend(model.workspace.evidence))
    loop.settle()
    assert [saved.path.name for saved in seen] == ["reach.toml"]
    assert "report.md is about another lab, so this begins reach-report.md" in model.status.message
    assert [(own.path.name, own.evidence) for own in model.reports.listing()] == [
        ("reach-report.md", "reach"),
        ("report.md", "choice"),
    ]
    for name, text, evidence in (("report.md", "It won.", "choice.toml"), ("reach-report.md", "## Q", "reach.toml")):
        model.reports.open(FOLDER / name)
        loop.settle()
        assert model.workspace.report.text.startswith(text)
        assert [saved.path.name for saved in model.workspace.evidence] == [evidence]


@pytest.mark.parametrize("waited", [True, False])
def test_so_it_does_after_a_restart(model, new_loop, waited):
    before = [(FOLDER / name).read_text() for name in ("report.md", "report.scout.toml")]
    again = new_loop()
    if not waited:
        again.model.workspace.evidence = ()
    again.model.lab.change(LAB, "reach")
    again.model.freeze()
    again.settle()
    assert again.model.workspace.report.path.name == "reach-report.md"
    assert [(FOLDER / name).read_text() for name in ("report.md", "report.scout.toml")] == before


def test_a_report_that_has_not_been_looked_at_takes_a_figure_and_is_published(model, new_loop):
    again = new_loop()
    (saved,) = again.model.workspace.evidence
    export(again.model, Comparing((saved,), saved), into_report=True)
    again.settle()
    assert (FOLDER / "report.md").read_text() == "It won.\n\n![Success](success.svg)"
    third = new_loop()
    third.model.reports.publish()
    third.settle()
    assert "report.html: 1 supported" in third.model.status.message


def test_a_renamed_report_keeps_its_evidence_readings_and_history(loop, model):
    model.workspace.report.replace(7, 7, " Unsaved.")
    model.reports.rename("Loophole v1.2.md")
    loop.settle()
    assert names() == ["Loophole v1.2.md", "Loophole v1.2.scout.toml", "choice.toml"]
    assert (FOLDER / "Loophole v1.2.md").read_text() == "It won. Unsaved."
    kept = sidecar.read(FOLDER / "Loophole v1.2.md")
    assert (kept.evidence, kept.readings) == (("choice.toml",), (WON,))
    model.workspace.report.undo()
    assert model.workspace.report.text == "It won."


@pytest.mark.parametrize("name", ["", "../up", ".hidden", "x" * 300, "taken", "taken.md", "orphan", "notes"])
def test_a_name_that_will_not_do_changes_nothing(loop, model, name):
    for taken in ("taken.md", "orphan.scout.toml", "notes.txt"):
        (FOLDER / taken).write_text("theirs")
    before = names()
    for action in (model.reports.new, model.reports.rename):
        with pytest.raises(InputError):
            action(name)
    loop.settle()
    assert (names(), model.workspace.report.path.name) == (before, "report.md")


def test_a_new_report_has_nothing_of_the_last(loop, model):
    model.reports.new("second")
    loop.settle()
    assert model.workspace.report.is_blank
    assert (model.workspace.evidence, model.workspace.sidecar.value.readings) == ((), ())
    assert (FOLDER / "second.md").exists()
    assert (FOLDER / "report.md").read_text() == "It won."


def test_publishing_replaces_only_its_own_page(loop, model):
    (FOLDER / "report.html").write_text("mine")
    for words in ("", " Later words."):
        model.workspace.report.replace(7, 7, words)
        model.reports.publish()
        loop.settle()
        assert "report-2.html: 1 supported" in model.status.message
    assert (FOLDER / "report.html").read_text() == "mine"
    assert "Later words." in (FOLDER / "report-2.html").read_text("utf-8")


def test_work_apart_can_fail_or_be_cancelled(model):
    def cancel(fraction):
        raise Cancelled

    with pytest.raises(Cancelled):
        apart(partial(publish_beside, FOLDER / "report.md"), cancel)
    assert "report.html" not in names()
    with pytest.raises(InputError, match=r"gone\.md: cannot be read"):
        apart(partial(publish_beside, Path("gone.md")), lambda fraction: None)


def test_a_sweep_joins_the_evidence_and_ticks_stay_about_the_first(loop, model):
    shown = []
    sweep(model, model.lab.lab.setting("bonus"), shown.extend, "0, 4 8")
    loop.settle()
    assert [saved.evidence.settings["bonus"] for saved in shown] == [0, 4, 8]
    assert (len(model.workspace.evidence), model.workspace.main.path.name) == (3, "choice.toml")


def test_a_criterion_changed_after_a_sweep_is_late(loop):
    model = loop.model
    for bar, in_time in ((0.9, True), (0.5, False)):
        model.lab.bar, shown = bar, []
        sweep(model, model.lab.lab.setting("bonus"), shown.extend, "1,2")
        loop.settle()
        assert {store.read(saved.path).criterion.declared_before_run for saved in shown} == {in_time}


def test_a_cancelled_sweep_says_what_it_kept(loop):
    model, shown = loop.model, []
    sweep(model, model.lab.lab.setting("bonus"), shown.extend, " ".join(map(str, range(64))))
    while not model.workspace.evidence:
        loop.due.get(timeout=60)()
    model.cancel()
    loop.settle()
    assert shown == []
    assert f"Stopped. {len(names())} of the sweep's 64" in model.status.message
