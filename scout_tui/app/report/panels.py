"""What stands around the editor: the tally, the evidence, the results and the to-dos."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from engine.claims.findings import Checked, Finding, Verdict
from engine.text.phrases import counted
from scout_tui.app.drawing import text
from scout_tui.app.drawing.signs import SIGNS, STYLES
from scout_tui.app.drawing.text import Lines
from scout_tui.app.report import verdict_panel
from scout_tui.model.report.basis import Subject
from scout_tui.model.workspace import Workspace

HOW_TO_BEGIN = (
    "Write a sentence about your results, and it is checked as you type. ctrl+f inserts a measured figure, "
    "and ctrl+g drafts the whole report."
)
HOW_TO_GO_ON = "Put the cursor on a sentence to see how it was read and judged. F8 goes to the next problem."
ALL_DONE = "Nothing is left out. F10 publishes it as a web page."
STILL_FLAGGED = "Nothing is left out, but a sentence is still flagged. F8 goes to it."


class Listed(NamedTuple):
    """A file that the report's verdicts depend on."""

    name: str
    is_main: bool = False
    trouble: str = ""

    def line(self, width: int) -> Text:
        note = f" {self.trouble}" if self.trouble else " (main)" * self.is_main
        name = text.fitted(self.name.removesuffix(".toml"), max(width - len(note), 8), keep_end=True).rstrip()
        return text.line(name + note, text.WARNING * bool(self.trouble))


def listed_files(workspace: Workspace) -> list[Listed]:
    """In the order in which sentences count them, after those that are not open."""
    kept, main = workspace.sidecar if workspace.keeper.has_sidecar else None, workspace.main
    return [
        *([Listed(kept.path.name, trouble="cannot be saved")] if kept and kept.trouble else []),
        *(Listed(path.name, trouble="is not open") for path in sorted(workspace.unopened)),
        *(
            Listed(saved.path.name, saved is main, "does not replay" * bool(saved.evidence.doubt))
            for saved in workspace.evidence
        ),
    ]


def title(name: str, checked: Checked | None, width: int, files: Sequence[Listed] | None = None) -> Text:
    """The file's name and how many sentences have each verdict; with `files`, the side panels in brief too."""
    counts = Counter(finding.verdict for finding in checked.findings) if checked else {}
    shown = [verdict for verdict in reversed(Verdict) if verdict in counts and verdict is not Verdict.PROSE]

    def tally(in_words: bool) -> Text:
        parts = (
            Text.assemble((SIGNS[own], STYLES[own]), f" {counts[own]}", f" {own.word}" * in_words) for own in shown
        )
        return Text("  ").join([text.line(name, "bold"), *parts])

    long, short = tally(True), tally(False)
    if files is None:
        return long if long.cell_len <= width else short
    end = _in_brief(files, checked, width - short.cell_len - 3)
    start = long if long.cell_len + end.cell_len + 3 <= width else short
    return Text.assemble(start, (f" {'─' * (width - start.cell_len - end.cell_len - 2)} ", text.FAINT), end)


def _in_brief(files: Sequence[Listed], checked: Checked | None, width: int) -> Text:
    if not files:
        return Text("no evidence yet")
    first = min(files, key=lambda own: (not own.trouble, not own.is_main))
    rest = f" and {len(files) - 1} more" * (len(files) > 1)
    if checked and (checked.checklist or not _is_flagged(checked)):
        rest += f" · {len(checked.checklist) or 'nothing'} to do"
    lead = "evidence: " * (not first.trouble and width - len(rest) >= 16 + 7 * first.is_main)
    return Text.assemble(lead, first.line(width - len(lead + rest)), rest)


def evidence(files: Sequence[Listed], width: int) -> Lines:
    return [own.line(width) for own in files] or [Text("None yet.")]


def to_do(checked: Checked, width: int, height: int | None = None) -> Lines:
    """Whole items only, unless not even the first fits."""
    items = [text.bullet(item.message, width) for item in checked.checklist]
    lines: Lines = []
    for index, item in enumerate(items):
        if height is not None and index and len(lines + item) + (index < len(items) - 1) > height:
            return [*lines, text.line(f"and {len(items) - index} more: ctrl+l", text.FAINT)]
        lines += item
    if lines or _is_flagged(checked):
        return lines or text.bullet(STILL_FLAGGED, width)
    lines = text.paragraph(f"{SIGNS[Verdict.SUPPORTED]} {ALL_DONE}", width, indent="  ")
    lines[0].stylize(STYLES[Verdict.SUPPORTED], 0, 1)
    return lines


def _is_flagged(checked: Checked) -> bool:
    return any(finding.verdict.flagged for finding in checked.findings)


def results(subject: Subject, finding: Finding | None, size: tuple[int, int]) -> tuple[str, Lines]:
    """A title and lines: the sessions that the sentence speaks of, or else the main or newest one."""
    from engine.evidence.results import Key
    from scout_tui.app.drawing.digest import digest

    spoken = finding.results if finding else frozenset()
    places = sorted({place for place, *_ in spoken}) or [-1 if subject.main is None else subject.main]
    width, height = size
    shown = places[: max(height // 9, 1)]
    blocks = []
    for place in shown:
        saved = subject.evidence[place]
        picked = frozenset(Key(method, condition, metric) for own, method, condition, metric in spoken if own == place)
        head = [text.line(saved.path.name, "underline")] * (len(shown) > 1)
        head += text.paragraph(saved.evidence.doubt or "", width, text.WARNING)
        blocks.append(head + digest(saved, (width, (height + 1) // len(shown) - 1 - len(head)), picked))
    if len(places) == 1:
        return f"Results of {subject.evidence[places[0]].path.stem}", blocks[0]
    some = f"{len(shown)} of " * (len(shown) < len(places))
    alone = f": {subject.evidence[shown[0]].path.stem}" * (len(shown) == 1)
    return f"Results of {some}{counted(len(places), 'session')}{alone}", text.sections(blocks)


def details(finding: Finding | None, checked: Checked, files: Sequence[Listed], width: int) -> Lines:
    """Everything that the panels may have had to cut short."""
    sentence: Lines = []
    if finding:
        quoted = text.paragraph(finding.text, width, "italic")
        sentence = [verdict_panel.title(finding), *quoted, *verdict_panel.panel(finding, width).lines]
    return text.sections(
        [
            sentence,
            [text.line("To do", "bold"), *to_do(checked, width)],
            [text.line("Evidence", "bold"), *evidence(files, width)],
        ]
    )
