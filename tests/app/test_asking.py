"""Having a language model read the report. The models here are shell commands."""

import os
from pathlib import Path

import pytest

from engine.claims import prompting
from sessions import sidecar
from sessions.reader import VARIABLE

REPORT = Path("scout-sessions/report.md")
SENTENCES = "The zorblax reached 0.91. The quibbet reached 0.68."
REPLY = "Sure!\n1: [reward] = 0.91\n2: [clone] = 0.68\n"


async def write(learner):
    await learner.press("e", "f", "3")
    await learner.type(SENTENCES)


def stored():
    return [(entry.reading, entry.by) for entry in sidecar.read(REPORT).readings]


async def test_the_command_runs_only_when_the_key_is_pressed(start, monkeypatch):
    Path("reply").write_text(REPLY)
    monkeypatch.setenv(VARIABLE, "cat >> asked; cat reply")
    async with start() as learner:
        await write(learner)
        assert not Path("asked").exists()
        await learner.press("f12")
        assert "A model read 2 of 2 sentences." in learner.words
        assert "✓m supported, read by a model" in learner.words
        assert learner.app.tab.editor.signs()[1].plain == "✓m✓m"
        await learner.press("f12")
        assert "nothing to ask" in learner.words
    assert Path("asked").read_text().count("1: The zorblax reached 0.91.") == 1
    assert stored() == [("[reward] = 0.91", "model"), ("[clone] = 0.68", "model")]


@pytest.mark.parametrize("second", ["echo '[red]no credit' >&2; exit 3", "echo $$ > pid; exec sleep 600"])
async def test_a_part_that_fails_or_is_cancelled_loses_no_earlier_one(start, monkeypatch, second):
    Path("reply").write_text(REPLY)
    monkeypatch.setattr(prompting, "PART", 1)
    monkeypatch.setenv(VARIABLE, f"if [ -e once ]; then {second}; fi; touch once; cat reply")
    async with start() as learner:
        await write(learner)
        await learner.pilot.press("f12")
        if "sleep" in second:
            await learner.until(lambda: Path("pid").exists() and "A model is reading" in learner.words)
            await learner.press("escape")
            with pytest.raises(ProcessLookupError):
                os.kill(int(Path("pid").read_text()), 0)
        else:
            await learner.settle()
            assert "The reader failed with exit code 3: [red]no credit." in learner.words
    assert stored() == [("[reward] = 0.91", "model")]


async def test_without_a_command_the_prompt_is_copied_and_a_reply_is_pasted(start):
    async with start() as learner:
        await write(learner)
        await learner.press("f12")
        assert "scout-sessions/report.scout-prompt.txt" in learner.words
        assert "2: The quibbet" in learner.app.clipboard
        assert REPORT.with_name("report.scout-prompt.txt").read_text() == learner.app.clipboard
        await learner.type("I would rather not.")
        await learner.press("enter", "f12")
        assert "The reply has no line like" in learner.words
        await learner.type(REPLY.replace("2:", "two"))
        await learner.press("f12")
        assert "A model read 1 of 2 sentences. F12 asks about the rest." in learner.words
    assert stored() == [("[reward] = 0.91", "model")]
    assert SENTENCES in REPORT.read_text()
