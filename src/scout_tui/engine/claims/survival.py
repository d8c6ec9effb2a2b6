"""Which of a report's supported sentences still hold on fresh seeds."""

from collections.abc import Sequence

from scout_tui.engine.claims.checker import Checker
from scout_tui.engine.claims.findings import Verdict
from scout_tui.engine.evidence import Evidence


def survival_lines(report: str, before: Sequence[Evidence], after: Sequence[Evidence]) -> list[str]:
    earlier, later = (Checker(evidence).check(report).findings for evidence in (before, after))
    now = {finding.span: finding for finding in later}
    pairs = [(found, now.get(found.span)) for found in earlier if found.verdict is Verdict.SUPPORTED]
    if not pairs:
        return ["The report has no supported sentence to put to the test."]
    lines = []
    for found, again in pairs:
        if again and again.verdict is Verdict.SUPPORTED:
            lines.append(f"survives: {found.text}")
        else:
            lines += [
                f"now {again.verdict.word if again else 'unchecked'}: {found.text}",
                f"    {again.reason if again else ''}",
            ]
    kept = sum(line.startswith("survives") for line in lines)
    summary = (
        f"{kept} of {len(pairs)} supported sentences survive. Exact figures and named seeds rarely do; "
        "bounds and comparisons should."
    )
    return [summary, *lines]
