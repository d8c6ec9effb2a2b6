"""Scores the checker on labelled text: `python -m training.scoring FILE... [--misses] [--confirmed]`."""

import argparse
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from engine.claims.checker import Checker
from engine.claims.findings import Finding, Proposal, StoredReading, Verdict
from engine.claims.notation.printing import notation
from engine.claims.reading.model import Model
from training.corpus import Line, Text, texts

FLAGS = {Verdict.CONTRADICTED, Verdict.OVERCLAIMED}
UNSEEN = Finding("", 0, 0, (0, 0), Verdict.PROSE, "")


class Scored(NamedTuple):
    text: Text
    line: Line
    found: Finding

    @property
    def right(self) -> bool:
        return self.found.verdict in self.line.right

    @property
    def offered(self) -> Sequence[Proposal]:
        return self.found.proposals if self.found.verdict is Verdict.UNCHECKED else ()

    @property
    def settled(self) -> bool:
        """Right as it stands, or a proposal has the right verdict and the labelled reading's figures."""
        wanted = _decimals(self.line.reading or "")
        return self.right or any(
            p.verdict in self.line.right and wanted <= _decimals(notation(p.reading)) for p in self.offered
        )


def _decimals(reading: str) -> set[str]:
    return set(re.findall(r"\d*\.\d+|\d+(?=%)", re.sub(r"\[.*?\]", "", reading)))


def scored(corpus: Iterable[Text], model: Model | None = None, confirmed: bool = False) -> Iterator[Scored]:
    """With `confirmed`, each line has its labelled reading, as if its writer had given it."""
    checker = cache(lambda evidence: Checker(evidence, model=model))
    for text in corpus:
        lines = [line for line in text.lines if line.reading or not confirmed]
        findings = _by_line(checker(text.evidence).check(text.markdown).findings)
        if confirmed:
            stored = [StoredReading(findings[own.number].text, own.reading) for own in lines if own.number in findings]
            findings = _by_line(checker(text.evidence).check(text.markdown, stored=stored).findings)
        yield from (Scored(text, line, findings.get(line.number, UNSEEN)) for line in lines)


def _by_line(findings: Sequence[Finding]) -> dict[int, Finding]:
    """The worst finding that starts on each line."""
    return {own.line: own for own in sorted(findings, key=lambda own: (own.verdict is not Verdict.PROSE, -own.verdict))}


def shares(verdicts: Sequence[tuple[Line, Verdict]]) -> dict[str, tuple[int, int]]:
    """Each as (count, out of)."""

    def share(among: Callable[[frozenset[Verdict]], bool], *counted: Verdict) -> tuple[int, int]:
        got = [verdict in counted for line, verdict in verdicts if among(line.right)]
        return sum(got), len(got)

    return {
        "right": (sum(verdict in line.right for line, verdict in verdicts), len(verdicts)),
        "false ticks": share(lambda right: max(right) < Verdict.PROSE, Verdict.SUPPORTED),
        "true ticked": share(lambda right: right == {Verdict.SUPPORTED}, Verdict.SUPPORTED),
        "false alarms": share(FLAGS.isdisjoint, *FLAGS),
        "mistakes flagged": share(FLAGS.issuperset, *FLAGS),
        "mistakes as prose": share(FLAGS.issuperset, Verdict.PROSE),
    }


def figures(lines: Sequence[Scored]) -> dict[str, tuple[int, int]]:
    mistakes = [own for own in lines if own.line.right <= FLAGS]
    rows = [own for own in lines if own.line.text.startswith("|")]
    return shares([(own.line, own.found.verdict) for own in lines]) | {
        "right within one choice": (sum(own.settled for own in lines), len(lines)),
        "mistakes offered a tick": (
            sum(p.verdict is Verdict.SUPPORTED for own in mistakes for p in own.offered[:1]),
            len(mistakes),
        ),
        "table rows right": (sum(own.right for own in rows), len(rows)),
    }


def summary(lines: Sequence[Scored]) -> str:
    return "\n".join(
        f"{name:>24} {count / of:6.1%} ({count}/{of})" for name, (count, of) in figures(lines).items() if of
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--confirmed", action="store_true")
    options = parser.parse_args()
    results = list(scored(texts(*(file.resolve() for file in options.files)), confirmed=options.confirmed))
    for text, line, found in (own for own in results if options.misses and not own.right):
        wanted = "/".join(verdict.word for verdict in sorted(line.right))
        print(f"[{text.evidence_name}] {line.text}\n  {found.verdict.word}, not {wanted}: {found.reason}")
    print(summary(results))
