"""The Report tab."""

import asyncio
import re
from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, ClassVar, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.timer import Timer

from engine.claims.findings import Finding
from engine.claims.parts import BLANK_REPORT
from engine.errors import InputError
from engine.progress import Progress
from scout_tui.app.drawing.text import line, paragraph
from scout_tui.app.jobs import Lane
from scout_tui.app.report import panels, restoring, verdict_panel
from scout_tui.app.report.basis import Basis, Subject
from scout_tui.app.report.editor import Editor
from scout_tui.app.report.model import Sighting
from scout_tui.app.widgets.canvas import Canvas
from scout_tui.app.widgets.screens import Tab, scout
from scout_tui.app.workspace import Workspace

if TYPE_CHECKING:
    from scout_tui.app.report.checking import Outcome
    from scout_tui.app.report.sentence import Sentence

Result = TypeVar("Result")
CHECK_SECONDS = 0.04
LOOK_SECONDS = 1.0
"""How often the file is looked at for another program's changes."""
PATIENCE_SECONDS = 0.15
"""How long later keys wait for one that needs background work, so that a burst of keys acts in order."""


class Side(Canvas, can_focus=True):
    """Takes the focus when the editor gives it up, so that single letters are keys again."""


class ReportTab(Tab):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f5", "take", "take", tooltip="Confirm that this unchecked sentence means its first proposal"),
        Binding("f6", "choose", "reading", priority=True, tooltip="Choose, change or type this sentence's reading"),
        Binding("f8,ctrl+n", "finding(1)", "next", priority=True, tooltip="Go to the next finding"),
        Binding("ctrl+r", "rewrite", "rewrite", tooltip="Replace this sentence with its rewrite; ctrl+z undoes it"),
        Binding("f7", "finding(-1)", "previous", show=False, priority=True, tooltip="Go to the previous finding"),
        Binding("ctrl+f", "figure", "figure", priority=True, tooltip="Insert a measured figure with its interval"),
        Binding("ctrl+g", "draft", "draft", tooltip="Draft a whole report from the evidence"),
        Binding("ctrl+l", "details", "details", tooltip="Show the whole verdict and the checklist"),
        Binding("f12", "ask", "model", tooltip="Have a language model read the report"),
        Binding("ctrl+o", "outside", "$EDITOR", tooltip="Edit the report in $EDITOR"),
        Binding("ctrl+s", "save", "save", show=False, tooltip="Save now (it is also saved as you type)"),
        Binding("ctrl+t", "copy", "copy", show=False, tooltip="Copy the whole report"),
        Binding("enter", "write", "write", show=False, tooltip="Go back into the editor"),
    ]

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._report = workspace, workspace.report
        self.editor = Editor(self._report, self._draw_gutter)
        self._gutter, self._side, self._verdict = Canvas("gutter"), Side("side"), Canvas("verdict")
        self._editing = Horizontal(self._gutter, self.editor, id="editing")
        self.outcome: Outcome | None = None
        self._check_timer: Timer | None = None
        self._drawn: object = None
        self._placed: object = None
        self._title = ""

    def compose(self) -> ComposeResult:
        yield Horizontal(self._editing, self._side, id="writing")
        yield self._verdict

    def on_mount(self) -> None:
        self._report.watchers.append(self._edited)
        self.set_interval(LOOK_SECONDS, self._look)

    def enter(self) -> None:
        scout(self).reload_report()
        restoring.bring_back(scout(self))
        self.catch_up()
        if self._placed != (placed := (self._report.path, scout(self).guide)):
            self._placed, text = placed, self._report.text
            heading = "## Results\n" if placed[1] else "## Question\n"
            self.editor.go_to(text.index(heading) + len(heading) if text == BLANK_REPORT else len(text))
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
        if self.outcome and self.outcome.basis.subject != self._workspace.basis.subject:
            self.outcome = None
            self.editor.mark({})
        self._check()
        self._draw()

    def _edited(self) -> None:
        scout(self).save_soon()
        scout(self).say("")
        if self.display and not self._check_timer:
            self._check_timer = self.set_timer(CHECK_SECONDS, self._check)

    def _look(self) -> None:
        def look(progress: Progress) -> tuple[Sighting | None, str | None]:
            trouble = self._workspace.keeper.sync_sidecars()
            with suppress(InputError):  # a file that cannot be read is left alone, and saving says so
                return self._report.look(), trouble
            return None, trouble

        def take_in(found: tuple[Sighting | None, str | None]) -> None:
            if notice := self._report.take_in(found[0]):
                scout(self).say(notice)
            restoring.follow(scout(self), found[1])

        if self.display and self.app.is_running and not scout(self).jobs.busy("save"):
            scout(self).jobs.start("save", look, take_in)

    @property
    def _is_current(self) -> bool:
        return self.outcome is not None and self._is_about_now(self.outcome)

    def _is_about_now(self, outcome: "Outcome") -> bool:
        return outcome.text == self._report.text and outcome.basis == self._workspace.basis

    def _new_check(self) -> Callable[[Progress], "Outcome"]:
        """The work of checking the text as it is now, which takes the place of any other."""
        if self._check_timer:
            self._check_timer.stop()
        self._check_timer = None
        scout(self).jobs.cancel("check")
        return partial(_check, self._report.text, self._workspace.basis)

    def _check(self) -> None:
        work = self._new_check()
        if self._workspace.evidence and not self._is_current:
            scout(self).jobs.start("check", work, self._checked, "Checking" * (self.outcome is None))
        else:
            self._draw()

    def _checked(self, outcome: "Outcome") -> None:
        if self._is_about_now(outcome):
            self.outcome = outcome
            self.editor.mark(outcome.marks)
            self._draw()
            if guide := scout(self).guide:
                guide.catch_up()
        elif outcome.text == self._report.text:  # the file beside it changed meanwhile
            self._check()

    def _finding(self) -> Finding | None:
        """The sentence under the cursor, or the one that was just ended."""
        if not (self.outcome and self._is_current):
            return None
        findings, offset = self.outcome.checked.findings, self.editor.cursor_offset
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
        if self._drawn != (self._workspace.basis, self._names()) and not scout(self).jobs.busy("check"):
            self.catch_up()

    def _draw_title(self) -> None:
        title = self._report.path.name
        if title != self._title:
            self._title = title
            self._editing.border_title = line(title)

    def _draw_gutter(self) -> None:
        if self.editor.is_mounted:
            self._gutter.show(self.editor.signs())

    def _names(self) -> list[panels.Listed]:
        return panels.listed_files(self._workspace)

    def _draw(self) -> None:
        checked = self.outcome.checked if self.outcome else None
        self._draw_title()
        self._draw_gutter()
        self._draw_verdict()
        self._drawn = (self._workspace.basis, self._names())
        self._side.set_title(*((panels.tally(checked), panels.stored_tally(checked)) if checked else (Text(),)))
        self._side.show(panels.side_lines(self._names(), checked, *self._side.size))

    def _draw_verdict(self) -> None:
        (width, height), finding = self._verdict.size, self._finding()
        if finding:
            shown = verdict_panel.panel(finding, width, height)
            lines = shown.lines
            self._verdict.set_title(verdict_panel.title(finding), verdict_panel.keys(finding, shown))
        else:
            lines = paragraph(panels.HOW_TO_BEGIN if self._workspace.evidence else panels.NO_EVIDENCE, width)
            self._verdict.set_title(Text())
        self._verdict.show(lines)

    async def _when_ready(
        self, lane: Lane, work: Callable[[Progress], Result], act: Callable[[Result], object], label: str
    ) -> None:
        """Does a key's work in the background, then acts, unless the writer has moved on by then."""

        def place() -> object:
            return self._report.text, self._workspace.basis, self.editor.selection, self.app.focused

        def done(result: Result) -> None:
            finished.set()
            if place() == asked_at:
                act(result)
            elif lane == "check":
                self._check()

        asked_at, finished = place(), asyncio.Event()
        scout(self).jobs.start(lane, work, done, label)
        with suppress(TimeoutError):
            await asyncio.wait_for(finished.wait(), PATIENCE_SECONDS)

    def _has_evidence(self) -> bool:
        if not self._workspace.evidence:
            scout(self).say(panels.NO_EVIDENCE)
        return bool(self._workspace.evidence)

    async def _with_verdicts(self, act: Callable[["Outcome"], object]) -> None:
        def checked(outcome: "Outcome") -> None:
            self._checked(outcome)
            act(outcome)

        if self.outcome and self._is_current:
            act(self.outcome)
        elif self._has_evidence():
            await self._when_ready("check", self._new_check(), checked, "Checking")

    def _replace(self, start: int, end: int, text: str) -> None:
        self.editor.put(start, end, text)
        if self.display:
            self.action_write()

    async def action_rewrite(self) -> None:
        await self._with_verdicts(self._rewrite)

    def _rewrite(self, outcome: "Outcome") -> None:
        finding, app = self._finding(), scout(self)
        if finding is None or finding.rewrite is None:
            app.say("Only an overclaimed or contradicted sentence has a rewrite. F8 goes to the next one.")
        elif not finding.replaceable:
            app.say("A sentence cannot replace a table row. Correct the marked cell from the figures shown.")
        else:
            self._replace(*finding.span, finding.rewrite)
            app.say("Rewritten. ctrl+z undoes it.")

    async def action_take(self) -> None:
        await self._with_sentence(self._take)

    def _take(self, sentence: "Sentence") -> None:
        finding = sentence.finding
        if not verdict_panel.is_unsettled(finding):
            scout(self).say("This sentence is settled. F6 corrects its reading, and F8 goes to the next finding.")
        elif verdict_panel.panel(finding, *self._verdict.size).offers and not sentence.has_tried_first_proposal:
            sentence.confirm(finding.proposals[0].reading)
        else:  # there is none, it did not fit, or it did not settle the sentence
            self._choose(sentence)

    async def action_choose(self) -> None:
        await self._with_sentence(self._choose)

    def _choose(self, sentence: "Sentence") -> None:
        from scout_tui.app.report.chooser import Chooser

        self.app.push_screen(Chooser(sentence))

    async def _with_sentence(self, act: Callable[["Sentence"], None]) -> None:
        def with_it(outcome: "Outcome") -> None:
            from scout_tui.app.report.sentence import Sentence

            if finding := self._finding():
                act(Sentence(finding, outcome.checker, self._workspace.sidecar, self._readings_changed))
            else:
                scout(self).say("Put the cursor on a sentence first. F8 goes to the next finding.")

        await self._with_verdicts(with_it)

    def _readings_changed(self, message: str) -> None:
        app, trouble = scout(self), self._workspace.sidecar.trouble
        app.save_soon()
        app.say(trouble or message, error=bool(trouble))
        self._check()

    def action_ask(self) -> None:
        from scout_tui.app.report.asking import ask_a_model

        if self._has_evidence():
            ask_a_model(scout(self), self._readings_changed)

    async def action_finding(self, step: int) -> None:
        await self._with_verdicts(partial(self._go_to_finding, step))

    def _go_to_finding(self, step: int, outcome: "Outcome") -> None:
        wanting = (own for own in outcome.checked.findings if own.verdict.flagged or verdict_panel.is_unsettled(own))
        starts = [finding.span[0] for finding in wanting][::step]
        here = current.span[0] if (current := self._finding()) and step < 0 else self.editor.cursor_offset
        if starts:
            self.editor.go_to(next((start for start in starts if (start - here) * step > 0), starts[0]), center=True)
            self.action_write()
            scout(self).say("")
        else:
            scout(self).say("No sentence is overclaimed, contradicted or still to be settled.")

    async def action_figure(self) -> None:
        from scout_tui.app.widgets.prompts import Pick

        def pick(figures: list[tuple[str, str, str]]) -> None:
            choices = [(name, partial(self._insert_figure, figure, sentence)) for name, figure, sentence in figures]
            self.app.push_screen(Pick("Insert a figure", choices))

        if self._has_evidence():
            await self._when_ready("view", partial(_figures, self._workspace.basis.subject), pick, "Listing")

    def _insert_figure(self, figure: str, sentence: str) -> None:
        (row, column), offset = self.editor.cursor_location, self.editor.cursor_offset
        before = self.editor.document.get_line(row)[:column]
        begins = not re.search(r"[^\s.!?>*-]\s*$", before)  # then a whole sentence, else only the figure
        space = " " * bool(before and before[-1] not in " (")
        self._replace(offset, offset, space + (sentence if begins else figure))

    def action_draft(self) -> None:
        def done(draft: str) -> None:
            blank, end = self._report.is_blank, len(self._report.text)
            self._replace(0 if blank else end, end, draft if blank else f"\n\n{draft}")
            self.editor.go_to(0 if blank else end + 2, center=True)
            scout(self).say(f"Drafted{'' if blank else ' below your text'}. ctrl+z undoes it.")

        if self._has_evidence():
            scout(self).jobs.start("files", partial(_draft, self._workspace.basis.subject), done, "Drafting")

    async def action_details(self) -> None:
        from scout_tui.app.widgets.page import static_page

        def show(outcome: "Outcome") -> None:
            details = partial(panels.details, self._finding(), outcome.checked, self._names())
            self.app.push_screen(static_page("Details", details))

        await self._with_verdicts(show)

    def action_outside(self) -> None:
        from scout_tui.app.report.outside import run_editor

        try:
            scout(self).say(self._report.edit_with(partial(run_editor, scout(self))))
        except InputError as error:
            scout(self).say(str(error), error=True)
        self._draw_title()

    def action_save(self) -> None:
        scout(self).save_now(asked=True)

    def action_copy(self) -> None:
        scout(self).copy(self._report.text)

    def help(self) -> list[tuple[str, str]]:
        from scout_tui.app.teach.glossary import READINGS, VERDICTS

        return [
            (
                "The report",
                f"Markdown, saved as you type to {self._report.path}. Esc leaves the editor, "
                "so that single letters are keys again.",
            ),
            *VERDICTS,
            *READINGS,
        ]


# These import the checker in the worker's thread, since that takes too long for a key.


def _check(text: str, basis: Basis, progress: Progress) -> "Outcome":
    from scout_tui.app.report.checking import check

    return check(text, basis, progress)


def _draft(subject: Subject, progress: Progress) -> str:
    from scout_tui.app.report.checking import draft

    return draft(subject)


def _figures(subject: Subject, progress: Progress) -> list[tuple[str, str, str]]:
    from scout_tui.app.report.checking import figures

    return figures(subject)
