"""The docs' commands, figures, keys and links are true."""

import json
import re
import shlex
from pathlib import Path

import pytest

from scout_tui.app.app import ScoutApp
from scout_tui.app.evidence.tab import EvidenceTab
from scout_tui.app.lab.form import Form
from scout_tui.app.lab.tab import LabTab
from scout_tui.app.report.tab import ReportTab
from scout_tui.app.sessions.tab import SessionsTab
from scout_tui.app.widgets.keys import commands
from tests.support import TESTS, scout

DOCS = TESTS.parent / "docs"
PAGES = [TESTS.parent / "README.md", *sorted(DOCS.glob("*.md"))]
BLOCK = re.compile(r"(?:`([\w.]+)`:\n\n)?```(\w*)\n(.*?)```", re.DOTALL)


def follow(page):
    """Saves each block that is introduced by a file's name, and runs each console block."""
    ran = 0
    for name, language, text in BLOCK.findall(page.read_text("utf-8")):
        if name:
            Path(name).write_text(text)
        for command, shown in re.findall(r"^\$ scout-tui (.*)\n((?:[^$].*\n)*)", text * (language == "console"), re.M):
            words, _, output = command.partition(" > ")
            done = scout(*shlex.split(words))
            assert done.code != 2, done.err
            if output:
                Path(output).write_text(done.out)
            else:
                pattern = re.escape(shown).replace(re.escape("...\n"), "...").replace(re.escape("..."), "...")
                assert re.fullmatch(pattern.replace("...", ".*"), done.out, re.DOTALL), done.out
            ran += 1
    return ran


def test_the_tutorial():
    assert follow(DOCS / "tutorial.md") == 12
    for sentence, verdict in (("The", "overclaimed"), ("With bonus 0, the", "supported")):
        Path("report.md").write_text(f"{sentence} reward learner beats the clone.")
        assert scout("check", "report.md", "plain.toml", "bonus.toml").out.startswith(f"report.md:1:1: {verdict}")


def test_the_studies_examples():
    assert follow(DOCS / "studies.md") == 4


def test_the_import_example():
    assert follow(DOCS / "importing.md") == 1


def test_the_aggregates_example():
    assert follow(DOCS / "aggregates.md") == 1


def test_the_checkers_examples():
    scout("run", "choice", "-o", "a.toml")
    examples = re.findall(r"^\|.*\| ([A-Z][^|]*\.) \| (\w+) \|$", (DOCS / "checker.md").read_text("utf-8"), re.M)
    Path("report.md").write_text("\n\n".join(sentence for sentence, _ in examples))
    found = json.loads(scout("check", "report.md", "a.toml", "--json").out)["sentences"]
    assert len(examples) >= 10
    assert [(sentence["text"], sentence["verdict"]) for sentence in found] == examples


@pytest.mark.parametrize(
    ("table", "owners"),
    [
        ("Everywhere", [ScoutApp]),
        ("Lab", [LabTab, Form]),
        ("Evidence", [EvidenceTab]),
        ("Report", [ReportTab]),
        ("Sessions", [SessionsTab]),
    ],
)
def test_every_key_is_listed(table, owners):
    rows = re.search(rf"\| {table} \| \|\n(.*?)\n\n", (DOCS / "app.md").read_text("utf-8"), re.DOTALL)[1]
    bound = {key for owner in owners for command in commands(owner.BINDINGS) for key in command.keys}
    assert bound <= set(re.findall(r"`(.+?)`", rows))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
