"""Scores the checker on labelled sentences: `python -m benchmarks.claims [FOLDER...]`.

A folder holds `evidence.toml`, the commands that make each set of sessions, and `cases.jsonl`.
"""

import io
import json
import shlex
import sys
import tempfile
import tomllib
from collections import Counter
from contextlib import chdir, redirect_stdout
from pathlib import Path

from scout_tui.cli.main import scout
from scout_tui.engine.claims.checker import Checker
from scout_tui.sessions import store

CORPORA = sorted((Path(__file__).parent.parent / "tests" / "corpus").glob("*/"))
FLAGS = {"overclaimed", "contradicted"}


def evidence_sets(folder):
    recipes = tomllib.loads((folder / "evidence.toml").read_text())
    with tempfile.TemporaryDirectory() as scratch, chdir(folder), redirect_stdout(io.StringIO()):

        def made(command):
            file = Path(scratch, "session.toml")
            scout.main([*shlex.split(command), "-o", str(file), "--force"], standalone_mode=False)
            return store.read(file).evidence

        return {name: [made(command) for command in commands] for name, commands in recipes.items()}


def cases(folder):
    return [json.loads(line) for line in (folder / "cases.jsonl").read_text("utf-8").splitlines()]


def score(folder):
    """Counts for each figure and for its total, and the cases with a wrong verdict."""
    checkers = {name: Checker(evidence) for name, evidence in evidence_sets(folder).items()}
    counts, misses = Counter(), []
    for case in cases(folder):
        checker, labels = checkers[case["evidence"]], set(case["verdict"])
        lines = "\n".join(case[part] for part in ("before", "text") if case.get(part)).split("\n")
        findings = [found for found in checker.check("\n".join(lines)).findings if found.line == len(lines)]
        found = min(findings, key=lambda finding: finding.verdict)
        word = found.verdict.word
        again = [finding.verdict.word for finding in checker.check(found.rewrite or "").findings]
        for name, applies, happened in (
            ("right verdict", True, word in labels),
            ("false ticks", not labels & {"supported", "prose"}, word == "supported"),
            ("true sentences ticked", labels == {"supported"}, word == "supported"),
            ("false alarms", not labels & FLAGS, word in FLAGS),
            ("supported rewrites", word in FLAGS, again == ["supported"]),
        ):
            counts.update({name: int(applies and happened), (name, "of"): int(applies)})
        if word not in labels:
            misses.append(
                f"[{case['evidence']}] {' '.join(lines)}\n  want {sorted(labels)}, got {word}: {found.reason}"
            )
    return counts, misses


if __name__ == "__main__":
    for corpus in [Path(name).resolve() for name in sys.argv[1:]] or CORPORA:
        totals, wrong = score(corpus)
        figures = (f"{name} {count}/{totals[name, 'of']}" for name, count in totals.items() if isinstance(name, str))
        print(*wrong, f"{corpus.name}: {', '.join(figures)}", sep="\n")
