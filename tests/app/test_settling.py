"""Saying what a sentence means. None of these depends on how the learned reader takes a doubtful sentence."""

import json
import shutil
from pathlib import Path

import pytest

from engine.claims.findings import Figure, Finding, Proposal, Source, StoredReading, Verdict
from scout_tui.app.report import verdict_panel
from sessions import sidecar, store
from tests.support import frozen, scout

FOLDER = Path("scout-sessions")
REPORT, BESIDE = FOLDER / "report.md", FOLDER / "report.scout.toml"
NICKNAMED = "The zorblax reached 0.91."
DRAFTED = "The clone's success was 0.677 (95% CI 0.671 to 0.684, 3 seeds)."
VERDICTS = ("supported", "contradicted", "overclaimed")


def prepare(text, *readings, sessions=({},)):
    """A report with the file beside it. A reading with a context that is not its sentence's is the first proposal."""
    paths = [store.save_in(FOLDER, frozen(**changed)).path for changed in sessions]
    REPORT.write_text(text)
    sidecar.update(REPORT, lambda kept: kept.with_evidence(REPORT, paths, None).with_readings(*readings))


def proposed(reading, text=NICKNAMED):
    return StoredReading(text, reading, context="outdated")


def status(learner):
    return learner.app.model.status.message


def verdicts_in_a_copy():
    shutil.copytree(FOLDER, "copy")
    found = json.loads(scout("check", "copy/report.md", "--json").out)["sentences"]
    return [(sentence["verdict"], sentence["read_by"]) for sentence in found]


@pytest.mark.parametrize(
    ("reading", "says", "verdict"),
    [("[reward] = 0.91", "The reward learner's", "✓w supported"), ("[clone] = 0.91", "The clone's", "✗w contradicted")],
)
async def test_one_key_takes_a_proposal_and_only_then_is_it_judged(start, reading, says, verdict):
    prepare(NICKNAMED, proposed(reading))
    async with start() as learner:
        await learner.press("3")
        assert f"1 {says} success is 0.91." in learner.words
        assert "0.91 matches: the reward learner's success is 0.91." in learner.words
        for keys in (["ctrl+l"], ["escape", "f6"], ["m"], ["escape", "f6", "t"], ["escape"]):
            await learner.press(*keys)
            assert not any(word in learner.words for word in VERDICTS)
        await learner.press("f5")
        assert f"{verdict}, confirmed by the writer" in learner.words
        assert f"Read as: {says} success is 0.91." in learner.words
        assert learner.app.tab.editor.signs()[0].plain == verdict[:2]
    assert REPORT.read_text() == NICKNAMED
    assert verdicts_in_a_copy() == [(verdict[3:], "writer")]


async def test_two_keys_settle_each_sentence_in_turn(start):
    texts = [f"The zorblax{name} reached 0.91." for name in "abc"]
    prepare("\n\n".join(["# A heading", *texts]), *(proposed("[reward] = 0.91", text) for text in texts))
    async with start() as learner:
        await learner.press("3")
        for _ in texts:
            await learner.press("f8", "f5")
        await learner.press("f8")
        assert "No sentence is overclaimed, contradicted or still to be settled." in learner.words
    assert verdicts_in_a_copy() == [("supported", "writer")] * 3


@pytest.mark.parametrize(
    ("key", "title"), [("p", "·w prose"), ("b", "!w overclaimed"), ("o", "?w unchecked"), ("enter", "✓w supported")]
)
async def test_a_tick_can_be_corrected_and_the_correction_forgotten(start, key, title):
    prepare(DRAFTED)
    async with start() as learner:
        await learner.press("3", "f5")
        assert "This sentence is settled." in learner.words
        await learner.press("f6", key)
        assert f"{title}, confirmed by the writer" in learner.words
        assert learner.app.tab.editor.signs()[0].plain == title[:2]
        await learner.press("f8")
        assert ("No sentence is" in learner.words) == (key != "b")
        await learner.press("f6", "f")
        assert "✓ supported, read by the built-in reader" in learner.words
    assert (REPORT.read_text(), sidecar.read(REPORT).readings) == (DRAFTED, ())


async def test_a_confirmed_reading_that_cannot_be_judged_is_still_to_be_settled(start):
    prepare(NICKNAMED, StoredReading(NICKNAMED, "[reward, bonus=8] = 0.91"))
    async with start() as learner:
        await learner.press("3", "f8")
        assert "No sentence is" not in learner.words
        await learner.press("f6", "t", "ctrl+u")
        await learner.type("[reward] > [clone]")
        await learner.press("enter")
        assert "The stored reading leaves out 0.91." in learner.words
        await learner.press("f6", "t")
        assert "[reward] > [clone]" in learner.words


async def test_the_method_and_the_session_are_changed_from_lists(start):
    prepare(NICKNAMED, proposed("[clone] = 0.91"), sessions=({}, {"bonus": 8.0}))
    async with start() as learner:
        await learner.press("3", "f6", "j")
        assert learner.app.focused.highlighted_option.prompt.plain.startswith("2 ")
        await learner.press("k", "c")
        assert "The evidence has no other condition." in learner.words
        await learner.press("m")
        assert "Says: The reward learner's success in every session is 0.91." in learner.words
        await learner.press("enter")
        await learner.press("f6", "s")
        await learner.type("nonsense")
        await learner.press("enter")
        assert "No change matches" in learner.words
        await learner.press("ctrl+u", "=", "0", "enter")
        assert "✓w supported" in learner.words
    assert sidecar.read(REPORT).readings[-1].reading == "[reward, bonus=0] = 0.91"


async def test_a_typed_reading_is_shown_in_english_or_refused(start):
    prepare(NICKNAMED, StoredReading(NICKNAMED, "[clone] = [b]", Source.MODEL))
    async with start() as learner:
        await learner.press("3", "f6", "t")
        assert "[clone] = [b]" in learner.screen
        for typed, shown in (
            ("[reward", "The reading leaves a bracket open."),
            ("[red] = 0.91", "no method, condition or metric called “red”"),
        ):
            await learner.press("ctrl+u")
            await learner.type(typed)
            await learner.press("enter")
            assert shown in learner.words
        await learner.press("f9")
        assert "Methods: clone; reward" in learner.words
        assert "Selections" in learner.words
        await learner.press("escape", "ctrl+u")
        await learner.type("[reward] > [clone]")
        assert "is above the clone's. It leaves out 0.91, so it can earn no tick." in learner.words
        await learner.type("; [reward] = 0.91")
        await learner.press("enter")
        assert "✓w supported" in learner.words


async def test_a_nickname_is_taught_and_forgotten(start):
    prepare(NICKNAMED)
    async with start() as learner:
        await learner.press("3", "f6", "n")
        await learner.press("enter")
        assert "“zorblax” means:" in learner.words
        await learner.press("down", "enter")
        assert "“zorblax” may change" not in learner.words
        await learner.press("ctrl+s")
        assert sidecar.read(REPORT).names == {"reward": ("zorblax",)}
        await learner.press("f6", "n")
        await learner.type("zorblax")
        await learner.press("enter")
        await learner.type("forget")
        await learner.press("enter")
    assert sidecar.read(REPORT).names == {}


async def test_a_new_freeze_leaves_the_report_about_its_first_session(start):
    said = "The reward learner's success was 0.911 (95% CI 0.902 to 0.919, 3 seeds)."
    async with start() as learner:
        await learner.press("e", "f", "3")
        await learner.type(said)
        await learner.press("f1", "down", "down", "right", "e", "f")
        assert "choice.toml is now the report's main session" in status(learner)
        await learner.press("3")
        assert "✓ supported" in learner.words
        assert "evidence: choice (main) and 1 more" in learner.words
        await learner.press("f4", "down")
        assert "2 sessions" in learner.words
        assert "choice main " in learner.words
        await learner.press("m")
        assert "There is no main session" in learner.words
        await learner.press("3")
        assert "✓ supported" not in learner.words
        await learner.press("f4", "m")
    assert verdicts_in_a_copy() == [("supported", "built-in")]


async def test_a_missing_session_is_named_and_stays_listed(start):
    prepare(DRAFTED, sessions=({}, {"bonus": 8.0}))
    away = (FOLDER / "choice-bonus-8.toml").rename("away.toml")
    async with start() as learner:
        assert "choice-bonus-8.toml is missing. report.scout.toml lists it" in status(learner)
        await learner.press("3", "f6", "p", "ctrl+s")
        assert "choice-bonus-8 is not open" in learner.words
        assert sidecar.read(REPORT).evidence == ("choice.toml", "choice-bonus-8.toml")
        away.rename(FOLDER / "choice-bonus-8.toml")
        await learner.press("f1", "3")
        assert "evidence: choice and 1 more" in learner.words


async def test_a_damaged_file_is_named_and_left_alone(start):
    prepare(DRAFTED)
    BESIDE.write_text("evidence = [")
    async with start() as learner:
        assert "report.scout.toml: " in learner.words
        await learner.press("4", "u", "3")
        await learner.press("f6", "p")
        assert "report.scout cannot be saved" in learner.words
        assert "readings are not saved until that is mended" in learner.words
    assert BESIDE.read_text() == "evidence = ["


async def test_a_change_to_the_file_shows_without_a_key(start):
    prepare(NICKNAMED)
    async with start() as learner:
        await learner.press("3")
        sidecar.store_readings(REPORT, [StoredReading(NICKNAMED, "[reward] = 0.91")])
        await learner.until(lambda: "✓w supported" in learner.words)


async def test_a_rename_reaches_the_other_reports_in_the_folder(start):
    prepare(DRAFTED)
    shutil.copy(BESIDE, FOLDER / "other.scout.toml")
    async with start() as learner:
        await learner.press("4", "r")
        await learner.type("plain")
        await learner.press("enter")
    assert sidecar.read(FOLDER / "other.md").evidence == sidecar.read(REPORT).evidence == ("plain.toml",)


@pytest.mark.parametrize(("words", "offers"), [(40, True), (200, False)])
def test_only_a_proposal_that_is_shown_in_full_is_offered(words, offers):
    proposals = tuple(Proposal((), f"{'long ' * words}end{n}.", Verdict.SUPPORTED) for n in (1, 2, 3))
    figures = (Figure("0.5", None, ""),)
    finding = Finding("", 1, 1, (0, 0), Verdict.UNCHECKED, "Not sure.", proposals=proposals, figures=figures)
    shown = verdict_panel.panel(finding, 76, 8)
    assert len(shown.lines) <= 8
    assert (shown.whole, shown.offers) == (False, offers)
    assert any("end1." in line.plain for line in shown.lines) == offers
    assert verdict_panel.panel(finding, 76).lines[-1].plain == "0.5 matches nothing."


def test_a_runner_up_that_is_cut_shows_where_it_differs():
    start = "The clone's success on near starts with 4 demos is above that on easy starts with 30 demos, and is"
    proposals = tuple(Proposal((), f"{start} {figure}.", Verdict.SUPPORTED) for figure in ("0.1", "0.2", "0.3"))
    finding = Finding("", 1, 1, (0, 0), Verdict.UNCHECKED, "Not sure.", proposals=proposals)
    lines = [line.plain for line in verdict_panel.panel(finding, 76, 5).lines]
    assert lines[-2:] == ["2 …demos, and is 0.2.", "3 …demos, and is 0.3."]
