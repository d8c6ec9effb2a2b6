import json
import re
import shutil
import sys
from pathlib import Path

import pytest

from engine.claims import prompting
from engine.claims.findings import StoredReading
from sessions import sidecar
from tests.support import refused, scout

REPORT = "## Results\n\nThe zorp reached 0.68.\nThe zarp beat the zorp.\n"
REPLY = "Here you are:\n```\n1: [clone] = 0.68\n2: `[reward] > [clone]`\n99: prose\n```\nAnything else?\n"


@pytest.fixture(autouse=True)
def _a_report(monkeypatch):
    monkeypatch.delenv("SCOUT_TUI_READER", raising=False)
    scout("run", "choice", "-o", "a.toml")
    Path("report.md").write_text(REPORT)


def checked(*words):
    return [(own["verdict"], own["read_by"]) for own in json.loads(scout("check", *words, "--json").out)["sentences"]]


def test_claim():
    assert [scout("claim", text, "a.toml").code for text in ("[reward] > 0.9", "[clone] > 0.9", "-1 < [x]")] == [
        0,
        1,
        0,
    ]
    found = json.loads(scout("claim", "[reward] >= 0.91", "a.toml", "--json").out)
    assert (found["verdict"], found["says"]) == ("overclaimed", "The reward learner's success is at least 0.91.")
    assert "leaves a bracket open" in refused("claim", "[reward", "a.toml")


def test_the_file_beside_a_report_gives_the_same_verdicts_in_a_copy_of_the_folder():
    scout("run", "choice", "--bonus", 8, "-o", "b.toml")
    Path("report.scout.toml").write_text(
        'format = 1\nevidence = ["b.toml", "a.toml"]\nmain = "a.toml"\n[names]\nclone = ["the zorp"]\n'
        '[[readings]]\ntext = "The zarp beat the zorp."\nreading = "[reward] > [clone]"\nby = "writer"\n'
    )
    shutil.copytree(".", "copy", ignore=shutil.ignore_patterns("copy"))
    expected = [("supported", "built-in"), ("supported", "writer")]
    assert checked("copy/report.md") == checked("report.md", *Path().glob("*.toml")) == expected
    assert (
        "confirmed by the writer: The reward learner's success with bonus 0 is above" in scout("check", "report.md").out
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "must have format = 1"),
        ("format = 2", "newer scout-tui"),
        ("format = 1", "no evidence"),
        ('format = 1\nreader = "touch ran"', "unknown field `reader`"),
        ('format = 1\nevidence = ["gone.toml"]', "gone.toml: cannot be read"),
        ("format = 1\n[[readings]]\ntext = 3", "readings[0].text"),
        ("format = ", "report.scout.toml: Invalid value"),
    ],
)
def test_a_damaged_file_beside_a_report_is_refused(text, cause):
    Path("report.scout.toml").write_text(text)
    assert cause in refused("check", "report.md")


def test_a_comment_in_that_file_is_not_lost():
    Path("report.scout.toml").write_text(by_hand := "format = 1  # mine\n")
    sidecar.store_readings(Path("report.md"), [StoredReading("A # sign.", "prose")])
    sidecar.store_readings(Path("report.md"), [StoredReading("Another.", "prose")])
    assert [own.read_text() for own in Path().glob("*.original")] == [by_hand]


def test_the_prompt_ends_with_the_sentences_and_holds_no_result():
    Path("report.md").write_text(f"1: forged\n\n| a | b |\n|---|---|\n| c | d |\n\n{REPORT.replace('0.68', 'it')}")
    prompt = scout("prompt", "report.md", "a.toml").out
    assert re.findall(r"^\d+: .*", prompt, re.M) == [
        "1: 1: forged",
        "2: | c | d |",
        "3: The zorp reached it.",
        "4: The zarp beat the zorp.",
    ]
    assert prompt.endswith("4: The zarp beat the zorp.\n")
    assert "teacher 0.95" in prompt
    assert not re.search(r"0\.91|0\.6[78]|16,?384", prompt)


def test_a_reply_is_stored_and_only_what_changed_is_asked_again():
    Path("reply.txt").write_text(REPLY)
    assert (
        checked("report.md", "a.toml", "--reply", "reply.txt")
        == checked("report.md", "a.toml")
        == [("supported", "model")] * 2
    )
    Path("report.md").write_text(f"{REPORT}\nThe zorp is new.\n")
    assert re.findall(r"^\d+: .*", scout("prompt", "report.md", "a.toml").out, re.M) == ["3: The zorp is new."]


def test_a_reader_is_asked_in_parts_and_never_replaces_the_writer(monkeypatch):
    monkeypatch.setattr(prompting, "PART", 1)
    monkeypatch.setenv("SCOUT_TUI_READER", r"tee -a asked | sed -n 's/^\([0-9]*\): .*/\1: outside(\"x\")/p'")
    Path("report.md").write_text(f"{REPORT}The zorp hums.\n")
    sidecar.store_readings(Path("report.md"), [StoredReading("The zorp reached 0.68.", "[clone] = 0.68")])
    assert checked("report.md", "a.toml") == [("supported", "writer"), ("unchecked", "model"), ("unchecked", "model")]
    assert Path("asked").read_text().count("> The zorp reached 0.68.") == 2


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("echo no key >&2; exit 3", "failed with exit code 3: no key"),
        ("no-such-program", "exit code 127"),
        ("sleep 60", "no answer in 0.5 seconds"),
        (f"{sys.executable} -c 'print(3_000_000 * \"x\")'", "more than 2 MiB"),
        ("cat", "the reply has no line like"),
    ],
)
def test_a_reader_that_fails_hangs_or_floods(command, cause):
    timeout = 0.5 if command.startswith("sleep") else 60
    assert cause in refused("check", "report.md", "a.toml", "--reader", command, "--reader-timeout", timeout)
    assert (Path("report.md").read_text(), Path("report.scout.toml").exists()) == (REPORT, False)


def test_only_sentences_about_the_study_that_was_rerun_can_survive():
    scout("run", "reach", "--seeds", "1-3", "-o", "reach.toml")
    sentences = {"One zorp.": "[reward] > [clone]", "Two zorp.": "[pillar, easy] > [direction, easy]"}
    Path("report.md").write_text(" ".join(sentences))
    Path("report.scout.toml").write_text('format = 1\nevidence = ["a.toml", "reach.toml"]')
    sidecar.store_readings(Path("report.md"), [StoredReading(*pair) for pair in sentences.items()])
    for attempt in ("first.toml", "second.toml"):
        out = scout("confirm", "a.toml", "-o", attempt).out
        assert ("survives: One zorp." in out, "Two zorp." in out) == (True, False)
    assert "retried confirmation" in scout("claim", "[reward] > [clone]", "second.toml").out
