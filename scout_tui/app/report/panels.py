"""What stands beside the editor: the tally, the evidence and the checklist."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from engine.claims.findings import Checked, Finding, Verdict
from scout_tui.app.drawing import text
from scout_tui.app.drawing.text import Lines
from scout_tui.app.report import verdict_panel
from scout_tui.app.report.signs import READER_SIGNS, SIGNS, STYLES
from scout_tui.model.workspace import Workspace

HOW_TO_BEGIN = (
    "Write a sentence about your results, and it is checked as you type. ctrl+f inserts a measured figure, "
    "ctrl+g drafts the whole report, and F12 has a language model read it."
)


class Listed(NamedTuple):
    """A file that the report's verdicts depend on."""

    name: str
    label: str = ""
    warning: str = ""


def listed_files(workspace: Workspace) -> list[Listed]:
    """Those in trouble first, since only a few have room."""
    kept, main = workspace.sidecar if workspace.keeper.has_sidecar else None, workspace.main
    return [
        *([Listed(kept.path.name, warning="NOT SAVED")] if kept and kept.trouble else []),
        *(Listed(path.name, warning="NOT OPEN") for path in sorted(workspace.unopened)),
        *(
            Listed(saved.path.name, f"{number}{' main' * (saved is main)}", "NO REPLAY" * bool(saved.evidence.doubt))
            for number, saved in enumerate(workspace.evidence, 1)
        ),
    ]


def tally(checked: Checked) -> Text:
    counts = Counter(finding.verdict for finding in checked.findings)
    shown = [verdict for verdict in reversed(Verdict) if counts[verdict] and verdict is not Verdict.PROSE]
    return Text(" ").join(text.line(f"{SIGNS[verdict]}{counts[verdict]}", STYLES[verdict]) for verdict in shown)


def stored_tally(checked: Checked) -> Text:
    counts = Counter(finding.read_by for finding in checked.findings)
    return Text(", ".join(f"{source} {counts[source]}" for source in READER_SIGNS if counts[source]))


def side_lines(names: Sequence[Listed], checked: Checked | None, width: int, height: int) -> Lines:
    lines = [text.line("Evidence", "bold")]
    for name, label, warning in names[:3]:
        lead = " ".join(filter(None, (label, warning))) + " "
        short = text.fitted(name.removesuffix(".toml"), width - len(lead), keep_end=True)
        lines.append(text.line(lead + short, text.WARNING * bool(warning)))
    lines += [text.line(f"and {len(names) - 3} more")] if len(names) > 3 else [] if names else [text.line("none yet")]
    if checked is None:
        return lines
    if not checked.checklist:
        return [*lines, text.line("✓ Nothing is left out", "bold green")]
    lines.append(text.line(f"To do: {len(checked.checklist)}", "bold"))
    full = _to_do(checked, width)
    brief = [text.line(f"- {item.rule.replace('-', ' ')}") for item in checked.checklist]
    return lines + (full if len(lines + full) <= height else brief)


def _to_do(checked: Checked, width: int) -> Lines:
    return [part for item in checked.checklist for part in text.paragraph(f"- {item.message}", width, indent="  ")]


def details(finding: Finding | None, checked: Checked, names: Sequence[Listed], width: int) -> Lines:
    """Everything that the panels may have had to cut short."""
    sentence: Lines = []
    if finding:
        quoted = text.paragraph(finding.text, width, "italic")
        sentence = [verdict_panel.title(finding), *quoted, *verdict_panel.panel(finding, width).lines]
    todo = _to_do(checked, width)
    files = text.paragraphs((" ".join(filter(None, (own.label, own.warning, own.name))) for own in names), width)
    return text.sections(
        [
            sentence,
            [text.line("Checklist", "bold"), *(todo or [text.line("Nothing is left out.")])],
            [text.line("Evidence", "bold"), *files],
        ]
    )
