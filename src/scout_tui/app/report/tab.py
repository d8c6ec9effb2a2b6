"""The Report tab."""

import re
from bisect import bisect_right
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets.text_area import Document

from scout_tui.app.drawing.text import line, paragraph
from scout_tui.app.report import panels
from scout_tui.app.report.editor import Editor, with_plain_breaks
from scout_tui.app.widgets.canvas import Canvas
from scout_tui.app.widgets.screens import Tab, scout
from scout_tui.app.workspace import Workspace
from scout_tui.engine.claims.findings import Finding, Verdict
from scout_tui.engine.errors import InputError
from scout_tui.engine.parts import BLANK_REPORT
from scout_tui.engine.progress import Progress, unwatched

if TYPE_CHECKING:
    from scout_tui.app.report.checking import Outcome
    from scout_tui.sessions.store import Saved

CHECK_SECONDS = 0.04


class Side(Canvas, can_focus=True):
    """Takes the focus when the editor gives it up, so that single letters are keys again."""


class ReportTab(Tab):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+r", "rewrite", "rewrite", tooltip="Replace this sentence with its rewrite; ctrl+z undoes it"),
        Binding("f8,ctrl+n", "finding(1)", "next", priority=True, tooltip="Go to the next finding"),
        Binding("f7", "finding(-1)", "previous", show=False, priority=True, tooltip="Go to the previous finding"),
        Binding("ctrl+f", "figure", "figure", priority=True, tooltip="Insert a measured figure with its interval"),
        Binding("ctrl+g", "draft", "draft", tooltip="Draft a whole report from the evidence"),
        Binding("ctrl+l", "details", "details", tooltip="Show the whole verdict and the checklist"),
        Binding("ctrl+o", "outside", "$EDITOR", tooltip="Edit the report in $EDITOR"),
        Binding("ctrl+s", "save", "save", show=False, tooltip="Save now (it is also saved as you type)"),
        Binding("ctrl+t", "copy", "copy", show=False, tooltip="Copy the whole report"),
        Binding("enter", "write", "write", show=False, tooltip="Go back into the editor"),
    ]

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._keeper = workspace, workspace.keeper
        self.editor = Editor(self._keeper.text, self._edited, self._draw_gutter)
        self._gutter, self._side, self._verdict = Canvas("gutter"), Side("side"), Canvas("verdict")
        self._editing = Horizontal(self._gutter, self.editor, id="editing")
        self.outcome: Outcome | None = None
        self._check_due = False
        self._placed: object = None
        self._title = ""

    def compose(self) -> ComposeResult:
        yield Horizontal(self._editing, self._side, id="writing")
        yield self._verdict

    def enter(self) -> None:
        scout(self).reload_report()
        self.catch_up()
        if self._placed != (placed := (self._keeper.file, scout(self).guide)):
            self._placed = placed
            row = (
                self._keeper.text.split("\n").index("## Results") + 1
                if placed[1] and self._keeper.text == BLANK_REPORT
                else 1
            )
            self.editor.move_cursor((row, 0) if self._keeper.text == BLANK_REPORT else self.editor.document.end)
            self.call_after_refresh(self._scroll_from_the_top)
        self.screen.set_focus(self.editor)

    def _scroll_from_the_top(self) -> None:
        self.editor.scroll_home(animate=False, immediate=True)
        self.editor.scroll_cursor_visible()

    def escape(self) -> None:
        self.screen.set_focus(self._side)

    def action_write(self) -> None:
        self.screen.set_focus(self.editor)

    def on_descendant_focus(self) -> None:
        scout(self).draw_footer()

    def on_resize(self) -> None:
        self.call_after_refresh(self.editor.scroll_cursor_visible)
        self.call_after_refresh(self._draw)

    def catch_up(self) -> None:
        if (text := with_plain_breaks(self._keeper.text)) != self.editor.text:
            cursor = self.editor.cursor_location
            self.editor.load_text(text)
            self.editor.move_cursor(self.editor.clamp_visitable(cursor))
        if self.outcome and self.outcome.evidence != self._workspace.evidence:
            self.outcome = None
            self.editor.mark({})
        self._check()
        self._draw()

    def _edited(self) -> None:
        self._keeper.text = self.editor.text
        scout(self).say("")
        scout(self).save_soon()
        if not self._check_due:
            self._check_due = True
            self.set_timer(CHECK_SECONDS, self._check)

    @property
    def _is_current(self) -> bool:
        return self.outcome is not None and self.outcome.text == self.editor.text

    def _check(self) -> None:
        self._check_due = False
        evidence, text, jobs = self._workspace.evidence, self.editor.text, scout(self).jobs
        if not evidence or self._is_current:
            self._draw()
            return
        jobs.cancel("check")
        jobs.start("check", partial(_checked_now, text, evidence), self._checked, "Checking" * (self.outcome is None))

    def _checked(self, outcome: "Outcome") -> None:
        if outcome.evidence == self._workspace.evidence and outcome.text == self.editor.text:
            self.outcome = outcome
            self.editor.mark(outcome.marks)
            self._draw()
            if guide := scout(self).guide:
                guide.catch_up()

    def _offset(self) -> int:
        document = self.editor.document
        assert isinstance(document, Document)
        return document.get_index_from_location(self.editor.cursor_location)

    def _location(self, offset: int) -> tuple[int, int]:
        before = self.editor.text[:offset]
        return before.count("\n"), offset - before.rfind("\n") - 1

    def _finding(self) -> Finding | None:
        """The sentence under the cursor, or the one that was just ended."""
        if not (self.outcome and self._is_current):
            return None
        findings, offset = self.outcome.checked.findings, self._offset()
        index = bisect_right(findings, offset, key=lambda finding: finding.span[0]) - 1
        if index < 0:
            return None
        gap = self.outcome.text[findings[index].span[1] : offset]
        return findings[index] if not gap.strip(" |\n") and gap.count("\n") < 2 else None

    def on_text_area_selection_changed(self) -> None:
        if self._is_current:
            self._draw_verdict()

    def saved(self) -> None:
        self._draw_title()

    def _draw_title(self) -> None:
        title = self._keeper.file.path.name
        if title != self._title:
            self._title = title
            self._editing.border_title = line(title)

    def _draw_gutter(self) -> None:
        if self.editor.is_mounted:
            self._gutter.show(self.editor.signs())

    def _names(self) -> list[tuple[str, bool]]:
        return [(saved.path.name, bool(saved.evidence.doubt)) for saved in self._workspace.evidence]

    def _draw(self) -> None:
        checked = self.outcome.checked if self.outcome else None
        self._draw_title()
        self._draw_gutter()
        self._draw_verdict()
        self._side.set_title(panels.tally(checked) if checked else Text())
        self._side.show(panels.side_lines(self._names(), checked, *self._side.size))

    def _draw_verdict(self) -> None:
        (width, height), finding = self._verdict.size, self._finding()
        if finding:
            lines, whole = panels.verdict_lines(finding, width, height)
            self._verdict.set_title(panels.verdict_title(finding), None if whole else Text("ctrl+l for more"))
        else:
            lines = paragraph(panels.HOW_TO_BEGIN if self._workspace.evidence else panels.NO_EVIDENCE, width)
            self._verdict.set_title(Text())
        self._verdict.show(lines)

    def _now(self) -> "Outcome | None":
        """The verdicts for a key that needs them, which may come before the background check has."""
        app = scout(self)
        if not self._workspace.evidence:
            app.say(panels.NO_EVIDENCE)
        elif not self._is_current and (self.outcome or len(self.editor.text) < 5000):
            self._checked(_checked_now(self.editor.text, self._workspace.evidence, unwatched))
        elif not self._is_current:
            app.say("The report is still being checked.")
        return self.outcome if self._is_current else None

    def _replace(self, start: int, end: int, text: str) -> None:
        """One step of the undo history."""
        self.editor.history.checkpoint()
        self.editor.replace(text, self._location(start), self._location(end), maintain_selection_offset=False)
        self.editor.history.checkpoint()
        self.action_write()

    def action_rewrite(self) -> None:
        if self._now() is None:
            return
        finding, app = self._finding(), scout(self)
        if finding is None or finding.rewrite is None:
            app.say("Only an overclaimed or contradicted sentence has a rewrite. F8 goes to the next one.")
        elif finding.in_table:
            app.say("A sentence cannot replace a table row. Correct the marked cell from the figures shown.")
        else:
            self._replace(*finding.span, finding.rewrite)
            app.say("Rewritten. ctrl+z undoes it.")

    def action_finding(self, step: int) -> None:
        if (outcome := self._now()) is None:
            return
        starts = [finding.span[0] for finding in outcome.checked.findings if finding.verdict < Verdict.PROSE][::step]
        here = current.span[0] if (current := self._finding()) and step < 0 else self._offset()
        if starts:
            self.editor.move_cursor(
                self._location(next((s for s in starts if (s - here) * step > 0), starts[0])), center=True
            )
            self.action_write()
        else:
            scout(self).say("No sentence is overclaimed, contradicted or unchecked.")

    async def action_figure(self) -> None:
        from scout_tui.app.report.checking import figures
        from scout_tui.app.widgets.prompts import Pick

        if not (evidence := self._workspace.evidence):
            scout(self).say(panels.NO_EVIDENCE)
            return
        row, column = self.editor.cursor_location
        before = self.editor.document.get_line(row)[:column]
        begins = not re.search(r"[^\s.!?>*-]\s*$", before)  # then a whole sentence, else only the figure
        space = " " * bool(before and before[-1] not in " (")
        insert = partial(self._replace, self._offset(), self._offset())
        choices = [
            (name, partial(insert, space + (sentence if begins else figure)))
            for name, figure, sentence in figures(evidence)
        ]
        await self.app.push_screen(Pick("Insert a figure", choices))

    def action_draft(self) -> None:
        app, evidence = scout(self), self._workspace.evidence

        def work(progress: Progress) -> str:
            from scout_tui.app.report.checking import draft

            return draft(evidence)

        def done(draft: str) -> None:
            text = self.editor.text
            blank = text.split() == BLANK_REPORT.split() or not text.strip()
            start = 0 if blank else len(text)
            self._replace(start, len(text), draft if blank else f"\n\n{draft}")
            self.editor.move_cursor(self._location(start + 2 * (not blank)), center=True)
            app.say(f"Drafted{'' if blank else ' below your text'}. ctrl+z undoes it.")

        app.jobs.start("files", work, done, "Drafting") if evidence else app.say(panels.NO_EVIDENCE)

    async def action_details(self) -> None:
        from scout_tui.app.widgets.page import static_page

        if outcome := self._now():
            await self.app.push_screen(
                static_page("Details", partial(panels.details, self._finding(), outcome.checked, self._names()))
            )

    def action_outside(self) -> None:
        from scout_tui.app.report.outside import edit_outside

        app = scout(self)
        try:
            notice = self._keeper.save(even_blank=True)
            edit_outside(app, self._keeper.file.path)
        except InputError as error:
            app.say(str(error), error=True)
            return
        app.reload_report()
        self.catch_up()
        app.say(notice or "Back from your editor.")

    def action_save(self) -> None:
        try:
            scout(self).say(self._keeper.save(even_blank=True) or f"Saved to {self._keeper.file.path}.")
        except InputError as error:
            scout(self).say(str(error), error=True)

    def action_copy(self) -> None:
        scout(self).copy(self.editor.text)

    def help(self) -> list[tuple[str, str]]:
        from scout_tui.app.teach.glossary import VERDICTS

        return [
            (
                "The report",
                f"Markdown, saved as you type to {self._keeper.file.path}. Esc leaves the editor, "
                "so that single letters are keys again.",
            ),
            *VERDICTS,
        ]


def _checked_now(text: str, evidence: tuple["Saved", ...], progress: Progress) -> "Outcome":
    from scout_tui.app.report.checking import check

    return check(text, evidence, progress)
