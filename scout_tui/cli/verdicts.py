"""Verdicts as an exit code and JSON."""

from collections.abc import Sequence

from engine.claims.findings import Checked, Finding, Verdict
from engine.claims.notation.printing import notation


def fails(checked: Checked, strict: bool) -> bool:
    verdicts = {finding.verdict for finding in checked.findings}
    unsettled = Verdict.UNCHECKED in verdicts or bool(checked.checklist)
    return any(verdict.flagged for verdict in verdicts) or (strict and unsettled)


def checked_json(checked: Checked, doubts: Sequence[str]) -> dict[str, object]:
    return {
        "sentences": [
            {"text": own.text, "line": own.line, "column": own.column} | finding_json(own) for own in checked.findings
        ],
        "report": [{"rule": item.rule, "message": item.message} for item in checked.checklist],
        "warnings": doubts,
    }


def finding_json(found: Finding) -> dict[str, object]:
    offered = found.proposals if found.verdict.word == "unchecked" else ()
    return {
        "verdict": found.verdict.word,
        "reason": found.reason,
        "rewrite": found.rewrite,
        "advice": found.advice,
        "reading": found.reading and notation(found.reading),
        "says": found.says or None,
        "read_by": found.read_by,
        "proposals": [
            {"reading": notation(own.reading), "says": own.says, "verdict": own.verdict.word} for own in offered
        ],
        "figures": [{"text": own.text, "reading": own.reading and notation(own.reading)} for own in found.figures],
    }
