"""Labelled text. tests/corpus/README.md describes the files."""

import io
import shlex
import tempfile
import tomllib
from contextlib import chdir, redirect_stdout
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from engine.claims.findings import Verdict
from engine.evidence.results import Evidence
from scout_tui.cli.commands import scout
from sessions import store

CORPUS = Path(__file__).parent.parent / "tests" / "corpus"
BY_LETTER = {verdict.name[0]: verdict for verdict in Verdict}


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    right: frozenset[Verdict]
    """The verdicts that count as right."""
    reading: str | None


@dataclass(frozen=True)
class Text:
    """A whole report, or a sentence with whatever comes before it."""

    file: Path
    evidence_name: str
    markdown: str
    lines: tuple[Line, ...]
    """Those that are labelled."""

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        return evidence_set(self.file.parent, self.evidence_name)


def texts(*files: Path) -> list[Text]:
    return [_text(file, chunk) for file in files for chunk in f"\n{file.read_text('utf-8')}".split("\n@ ")[1:]]


def _text(file: Path, chunk: str) -> Text:
    name, *rows = chunk.split("\n")
    markdown, lines = [], []
    for number, row in enumerate(rows, 1):
        letters, _, rest = row.partition("|")
        text, _, reading = rest.partition(" => ")
        markdown.append(text)
        if letters not in ("", "-"):
            lines.append(Line(number, text, frozenset(BY_LETTER[letter] for letter in letters), reading or None))
    return Text(file, name.strip(), "\n".join(markdown), tuple(lines))


@cache
def _recipes(folder: Path) -> dict[str, list[str]]:
    return tomllib.loads((folder / "evidence.toml").read_text("utf-8"))


@cache
def evidence_set(folder: Path, name: str) -> tuple[Evidence, ...]:
    sessions = []
    with tempfile.TemporaryDirectory() as scratch, chdir(folder), redirect_stdout(io.StringIO()):
        for place, command in enumerate(_recipes(folder)[name], 1):
            file = Path(scratch, f"session-{place}.toml")
            scout.main([*shlex.split(command), "-o", str(file)], standalone_mode=False)
            sessions.append(replace(store.read(file).evidence, name=file.name))
    return tuple(sessions)
