"""Commands about reports: `check` and `draft`."""

from collections import Counter
from pathlib import Path

import click

from scout_tui.cli import options
from scout_tui.cli.output import load_evidence, say
from scout_tui.engine.errors import InputError


@click.command(epilog="Example: scout-tui check report.md plain.toml bonus.toml --strict")
@click.argument("report", metavar="REPORT.md", type=options.PATH)
@options.session_files
@options.as_json
@click.option("--strict", is_flag=True, help="Also fail on an unchecked sentence or a checklist rule.")
def check(report: Path, files: tuple[Path, ...], as_json: bool, strict: bool) -> int:
    """Check each sentence of a report against the sessions.

    Exits 1 if a sentence is overclaimed or contradicted.
    """
    from scout_tui.engine.claims.checker import Checker
    from scout_tui.engine.claims.findings import Verdict
    from scout_tui.sessions.export import as_json as json_text
    from scout_tui.sessions.report import read_report

    if report.suffix.lower() == ".toml":
        raise InputError(f"{report}: is a session, but the report comes first: check REPORT.md FILE...")
    text = read_report(report)
    evidence = load_evidence(files)
    checked = Checker(evidence).check(text)
    doubts = [found.doubt for found in evidence if found.doubt]
    counts = Counter(finding.verdict for finding in checked.findings)

    if as_json:
        sentences = [
            {"text": found.text, "line": found.line, "column": found.column, "verdict": found.verdict.word}
            | {"reason": found.reason, "rewrite": found.rewrite, "advice": found.advice}
            for found in checked.findings
        ]
        rules = [{"rule": item.rule, "message": item.message} for item in checked.checklist]
        click.echo(json_text({"sentences": sentences, "report": rules, "warnings": doubts}), nl=False)
    else:
        lines = [f"WARNING: {doubt}" for doubt in doubts]
        for found in checked.findings:
            if found.verdict is not Verdict.PROSE:
                lines.append(f"{report}:{found.line}:{found.column}: {found.verdict.word}: {found.reason}")
                lines += [f"    rewrite: {found.rewrite}"] if found.rewrite else []
                lines += [f"    advice: {advice}" for advice in found.advice]
        lines += [f"{report}: {item.rule}: {item.message}" for item in checked.checklist]
        say(*lines, ", ".join(f"{counts[verdict]} {verdict.word}" for verdict in reversed(Verdict)))

    flagged = counts[Verdict.OVERCLAIMED] + counts[Verdict.CONTRADICTED]
    return int(bool(flagged or (strict and (counts[Verdict.UNCHECKED] or checked.checklist))))


@click.command(epilog="Example: scout-tui draft plain.toml bonus.toml > report.md")
@options.session_files
def draft(files: tuple[Path, ...]) -> None:
    """Print a five-part Markdown report from the evidence."""
    from scout_tui.engine.claims.draft import draft_report

    say(*draft_report(load_evidence(files)).splitlines())
