"""What stands around the editor: the verdict under the cursor, the evidence and the checklist."""

from collections import Counter
from collections.abc import Sequence

from rich.text import Text

from scout_tui.app.drawing import text
from scout_tui.app.drawing.text import Lines
from scout_tui.app.report.marks import SIGNS, STYLES
from scout_tui.engine.claims.findings import Checked, Finding, Verdict

NO_EVIDENCE = (
    "There is no evidence to check against yet. Freeze a round in the Lab (F1, then f), choose a session (F4), "
    "or bring back last time's (esc, then b)."
)
HOW_TO_BEGIN = (
    "Write a sentence about your results, and it is checked as you type. ctrl+f inserts a measured figure, "
    "and ctrl+g drafts the whole report."
)


def verdict_title(finding: Finding) -> Text:
    return text.line(f"{SIGNS[finding.verdict]} {finding.verdict.word}", f"bold {STYLES[finding.verdict]}")


def verdict_lines(finding: Finding, width: int, height: int | None = None) -> tuple[Lines, bool]:
    """The reason, the picture, the rewrite and the advice; and whether they all had room."""
    from scout_tui.app.drawing.strips import claim_picture

    reason = text.paragraph(finding.reason, width)
    picture = claim_picture(finding.picture, width, STYLES[finding.verdict]) if finding.picture else []
    lead = "ctrl+r: " if finding.replaceable else "True: "
    rewrite = text.paragraph(lead + finding.rewrite, width, "green") if finding.rewrite else []
    advice = text.paragraphs((f"Advice: {advice}" for advice in finding.advice), width, "italic")
    lines = reason + picture + rewrite + advice
    if height is None or len(lines) <= height:
        return lines, True
    for kept in (3, 2, 0):  # the picture gives way to the words
        if len(reason + rewrite) + kept <= height:
            return (reason + picture[:kept] + rewrite + advice)[:height], False
    return (reason + rewrite)[:height], False


def tally(checked: Checked) -> Text:
    counts = Counter(finding.verdict for finding in checked.findings)
    shown = [verdict for verdict in reversed(Verdict) if counts[verdict] and verdict is not Verdict.PROSE]
    return Text(" ").join(text.line(f"{SIGNS[verdict]}{counts[verdict]}", STYLES[verdict]) for verdict in shown)


def side_lines(names: Sequence[tuple[str, bool]], checked: Checked | None, width: int, height: int) -> Lines:
    """`names` are the evidence files, each with whether it is in doubt."""
    lines = [text.line("Evidence", "bold")]
    lines += [
        text.line(
            (mark := f"{number} {'NO REPLAY ' * doubted}")
            + text.fitted(name.removesuffix(".toml"), width - len(mark), keep_end=True),
            text.WARNING * doubted,
        )
        for number, (name, doubted) in enumerate(names[:3], 1)
    ]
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


def details(finding: Finding | None, checked: Checked, names: Sequence[tuple[str, bool]], width: int) -> Lines:
    """Everything that the panels may have had to cut short."""
    sentence = (
        [verdict_title(finding), *text.paragraph(finding.text, width, "italic"), *verdict_lines(finding, width)[0]]
        if finding
        else []
    )
    todo = _to_do(checked, width)
    files = text.paragraph(", ".join(name for name, _ in names), width)
    return text.sections(
        [
            sentence,
            [text.line("Checklist", "bold"), *(todo or [text.line("Nothing is left out.")])],
            [text.line("Evidence", "bold"), *files],
        ]
    )
