"""Which parts of which lines each verdict marks."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from os.path import commonprefix
from typing import NamedTuple

from engine.claims.findings import Finding, Source, Verdict

CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029]")


def shown(text: str) -> str:
    """The text as the editor holds it: one character for another, since a TextArea breaks lines at some of these."""
    return CONTROLS.sub("?", text)


class Mark(NamedTuple):
    start: int
    end: int
    verdict: Verdict
    offending: bool
    read_by: Source | None
    opens: bool
    """Whether the sentence begins on this line."""


@dataclass
class LineMarks:
    text: str
    marks: list[Mark] = field(default_factory=list)

    def on(self, text: str) -> list[Mark]:
        """The marks for the line as it now reads. An edited sentence has none until it is checked again."""
        if text == self.text:
            return self.marks
        kept = len(commonprefix([text, self.text]))  # noqa: RUF071 (characters are what is meant)
        return [mark for mark in self.marks if mark.end < kept]


def marks_by_line(text: str, findings: Sequence[Finding]) -> dict[int, LineMarks]:
    lines = shown(text).split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    found: dict[int, LineMarks] = {}
    for finding in findings:
        if finding.verdict is Verdict.PROSE and finding.read_by not in (Source.WRITER, Source.MODEL):
            continue
        offending = finding.marks or (finding.span,) * finding.verdict.flagged
        for index, (start, end) in enumerate((finding.span, *offending)):
            for row in range(bisect_right(starts, start) - 1, min(bisect_right(starts, end), len(lines))):
                columns = max(start - starts[row], 0), min(end - starts[row], len(lines[row]))
                mark = Mark(*columns, finding.verdict, index > 0, finding.read_by, start >= starts[row])
                found.setdefault(row, LineMarks(lines[row])).marks.append(mark)
    return found
