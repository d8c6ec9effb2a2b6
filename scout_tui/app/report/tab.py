"""The Report tab."""

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, ClassVar, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from engine.claims.findings import Finding
from engine.claims.parts import BLANK_REPORT
from scout_tui.app.drawing.text import line, paragraph
from scout_tui.app.report import panels, verdict_panel
from scout_tui.app.report.editor import Editor
from scout_tui.app.report.side import Side
from scout_tui.app.widgets.canvas import Canvas
from scout_tui.app.widgets.screens import Tab
from scout_tui.model.model import Model
from scout_tui.model.review import NO_EVIDENCE

if TYPE_CHECKING:
    from scout_tui.model.asking import Handover
    from scout_tui.model.report.checking import Insertable, Outcome
    from scout_tui.model.report.sentence import Sentence


Result = TypeVar("Result")
FEWEST_ROWS, USUAL_ROWS, MOST_ROWS = 3, 5, 8
"""Of the verdict's box. A tall window always gives it the most; a short one leaves the editor at least `EDITOR_ROWS`,
where that still leaves the box its usual rows."""
TALL, EDITOR_ROWS, BORDER_ROWS = 30, 14, 4
ENDED = re.compile(r"[.!?|][\"'”’)*_]*$")


class Below(Canvas, can_focus=True):
    """Takes the focus when the editor gives it up, so that single letters are keys again."""


class ReportTab(Tab):
    NEXT_STEPS = (("F10", "publish"), ("^d", "reports"))
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "f5", "take", "take", show=False, tooltip="Confirm that this unchecked sentence means its first proposal"
        ),
        Binding(
            "f6",
            "choose",
            "reading",
            show=False,
            priority=True,
            tooltip="Choose, change or type this sentence's reading",
        ),
        Binding(
            "f8,ctrl+n",
            "finding(1)",
            "next problem",
            priority=True,
            tooltip="Go to the next sentence that is flagged or unchecked",
        ),
        Binding("f7", "finding(-1)", "previous", show=False, priority=True, tooltip="Go to the previous one"),
        Binding(
            "ctrl+r",
            "rewrite",
            "rewrite",
            show=False,
            tooltip="Replace this sentence with its rewrite; ctrl+z undoes it",
        ),
        Binding("ctrl+f", "figure", "figure", priority=True, tooltip="Insert a measured figure with its interval"),
        Binding("ctrl+g", "draft", "draft", tooltip="Draft a whole report from the evidence"),
        Binding("ctrl+l", "details", "to-dos", tooltip="Show the whole verdict, and all that is still to do"),
        Binding("ctrl+d", "app.reports", "reports", priority=True, tooltip="Open, begin, rename or publish a report"),
        Binding("f10", "app.publish", "publish", tooltip="Publish the report as one HTML page"),
        Binding("f12", "ask", "ask model", tooltip="Have a language model read the report"),
        Binding("ctrl+o", "outside", "$EDITOR", tooltip="Edit the report in $EDITOR"),
        Binding("ctrl+s", "save", "save", show=False, tooltip="Save now (it is also saved as you type)"),
        Binding("ctrl+t", "copy", "copy", show=False, tooltip="Copy the whole report"),
        Binding("enter", "write", "write", show=False, tooltip="Go back into the editor"),
    ]

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._workspace, self._report, self._review = model.workspace, model.workspace.report, model.review
        self._say = model.status.say
        self.editor = Editor(self._report, self._draw_gutter)
        self._gutter, self._side, self._verdict = Canvas("gutter"), Side(), Below("verdict", "pane")
        self._offers, self._title = False, Text()
        self._editing = Horizontal(self._gutter, self.editor, id="editing", classes="pane")
        self._drawn: object = None
        self._placed: object = None

    def compose(self) -> ComposeResult:
        yield Vertical(self._editing, self._verdict, id="writing")
        yield self._side

    def enter(self) -> None:
        self.screen.set_focus(self.editor)

    def _place_cursor(self) -> None:
        """Where the writing goes on, when a report is taken up or a guided study begins."""
        guide, text = self.model.guide, self._report.text
        if self._placed != (placed := (self._report.opened_at, guide and guide.script)):
            self._placed, heading = placed, "## Results\n" if guide else "## Question\n"
            self.editor.go_to(text.index(heading) + len(heading) if text == BLANK_REPORT else len(text))
            self.call_after_refresh(self._scroll_from_the_top)

    def _scroll_from_the_top(self) -> None:
        self.editor.scroll_home(animate=False, immediate=True)
        self.editor.scroll_cursor_visible()

    def escape(self) -> None:
        self.screen.set_focus(self._verdict)

    def action_write(self) -> None:
        self.screen.set_focus(self.editor)

    def _finding(self) -> Finding | None:
        return self._review.finding_at(self.editor.cursor_offset)

    def on_text_area_selection_changed(self) -> None:
        if self._review.current:
            self._draw_sentence()

    def _draw_gutter(self) -> None:
        if self.editor.is_mounted:
            self._gutter.show(self.editor.signs())

    def draw(self) -> None:
        """While a check is under way the panels stay as they are, so that they do not flicker at every key."""
        self._place_cursor()
        outcome, files = self._review.outcome, panels.listed_files(self._workspace)
        drawn = (outcome, files, self._report.path, self.size, self._side.size)
        if drawn == self._drawn and not self._review.current:
            return
        self._drawn, checked, width = drawn, outcome.checked if outcome else None, self._editing.size.width - 4
        title = panels.title(self._report.path.name, checked, width, None if self._side.size.width else files)
        if title != self._title:  # setting it repaints the whole box
            self._editing.border_title = self._title = title
        self.editor.mark(outcome.marks if outcome else {})
        self._draw_gutter()
        self._draw_sentence()

    def _draw_sentence(self) -> None:
        """In a short window the box grows for a finished sentence, and stays small while one is being typed."""
        outcome, finding, width = self._review.outcome, self._finding(), self._verdict.size.width
        self._side.show(outcome, finding, panels.listed_files(self._workspace))
        tall = self.size.height >= TALL
        least = MOST_ROWS if tall else FEWEST_ROWS
        if finding:
            being_typed = self.editor.cursor_offset >= finding.span[1] and not ENDED.search(finding.text)
            spare = max(self.size.height - BORDER_ROWS - EDITOR_ROWS, min(USUAL_ROWS, self.size.height // 3))
            most = least if being_typed else max(min(MOST_ROWS, spare), least)
            shown = verdict_panel.panel(finding, width, most, least)
            self._offers = shown.offers
            self._verdict.fit(verdict_panel.title(finding), shown.lines, verdict_panel.keys(finding, shown), least)
        elif outcome and not self._report.is_blank and not self._side.size.width:
            self._verdict.fit(line("To do", "bold"), panels.to_do(outcome.checked, width, least)[:least], least=least)
        else:
            advice = panels.HOW_TO_BEGIN if self._report.is_blank else panels.HOW_TO_GO_ON
            words = advice if self._workspace.evidence else NO_EVIDENCE
            self._verdict.fit(line("The checker", "bold"), paragraph(words, width)[:least], least=least)

    def _unless_moved(self, act: Callable[[Result], object]) -> Callable[[Result], object]:
        """For a key whose work ends later, when the writer may have moved on."""

        def place() -> object:
            return self._report.text, self._workspace.basis, self.editor.selection, self.app.focused

        asked_at = place()
        return lambda result: place() == asked_at and act(result)

    def _with_verdicts(self, act: Callable[["Outcome"], object]) -> None:
        self._review.with_verdicts(self._unless_moved(act))

    def _replace(self, start: int, end: int, text: str) -> None:
        self.editor.put(start, end, text)
        if self.display:
            self.action_write()

    def action_rewrite(self) -> None:
        self._with_verdicts(self._rewrite)

    def _rewrite(self, outcome: "Outcome") -> None:
        finding = self._finding()
        if finding is None or finding.rewrite is None:
            self._say("Only an overclaimed or contradicted sentence has a rewrite. F8 goes to the next one.")
        elif not finding.replaceable:
            self._say("A sentence cannot replace a table row. Correct the marked cell from the figures shown.")
        else:
            self._replace(*finding.span, finding.rewrite)
            self._say("Rewritten. ctrl+z undoes it.")

    def action_take(self) -> None:
        self._with_sentence(self._take)

    def _take(self, sentence: "Sentence") -> None:
        finding = sentence.finding
        self._draw_sentence()
        if not verdict_panel.is_unsettled(finding):
            self._say("This sentence is settled. F6 corrects its reading, and F8 goes to the next problem.")
        elif self._offers and not sentence.has_tried_first_proposal:
            sentence.confirm(finding.proposals[0].reading)
        else:  # there is none, it did not fit, or it did not settle the sentence
            self._choose(sentence)

    def action_choose(self) -> None:
        self._with_sentence(self._choose)

    def _choose(self, sentence: "Sentence") -> None:
        from scout_tui.app.report.chooser import Chooser

        self.app.push_screen(Chooser(self.model, sentence))

    def _with_sentence(self, act: Callable[["Sentence"], None]) -> None:
        def with_it(outcome: "Outcome") -> None:
            if finding := self._finding():
                act(self._review.sentence(finding, outcome))
            else:
                self._say("Put the cursor on a sentence first. F8 goes to the next problem.")

        self._with_verdicts(with_it)

    def action_ask(self) -> None:
        def hand_over(handover: "Handover") -> None:
            from scout_tui.app.report.reply import PasteReply

            self.app.push_screen(PasteReply(self.model, handover))

        self._review.ask_a_model(hand_over)

    def action_finding(self, step: int) -> None:
        self._with_verdicts(partial(self._go_to_finding, step))

    def _go_to_finding(self, step: int, outcome: "Outcome") -> None:
        wanting = (own for own in outcome.checked.findings if own.verdict.flagged or verdict_panel.is_unsettled(own))
        starts = [finding.span[0] for finding in wanting][::step]
        here = current.span[0] if (current := self._finding()) and step < 0 else self.editor.cursor_offset
        if starts:
            self.editor.go_to(next((start for start in starts if (start - here) * step > 0), starts[0]), center=True)
            self.action_write()
            self._say("")
        else:
            self._say("No sentence is overclaimed, contradicted or still to be settled.")

    def action_figure(self) -> None:
        from scout_tui.app.widgets.prompts import Pick

        def pick(figures: list["Insertable"]) -> None:
            choices = [(name, partial(self._insert_figure, figure, sentence)) for name, figure, sentence in figures]
            self.app.push_screen(Pick("Insert a figure", choices))

        self._review.with_figures(self._unless_moved(pick))

    def _insert_figure(self, figure: str, sentence: str) -> None:
        (row, column), offset = self.editor.cursor_location, self.editor.cursor_offset
        before = self.editor.document.get_line(row)[:column]
        begins = not re.search(r"[^\s.!?>*-]\s*$", before)  # then a whole sentence, else only the figure
        space = " " * bool(before and before[-1] not in " (")
        self._replace(offset, offset, space + (sentence if begins else figure))

    def action_draft(self) -> None:
        self.model.once_frozen(self._draft)

    def _draft(self) -> None:
        from scout_tui.app.studies.reports import where_to_draft
        from scout_tui.model.report.weaving import woven

        def add(draft: str) -> None:
            own, end = self._report.text, len(self._report.text)
            if self._report.is_blank:
                start, new, cursor, where = 0, draft, 0, ""
            elif merged := woven(own, draft):
                start, (new, cursor), where = 0, merged, " under each heading, after your text"
            else:
                start, new, cursor, where = end, f"\n\n{draft}", end + 2, " below your text"
            self._replace(start, end, new)
            self.editor.go_to(cursor, center=True)
            self._say(f"Drafted{where}. ctrl+z undoes it.")

        draft = partial(self._review.with_draft, add)
        if question := where_to_draft(self.model, draft):
            self.app.push_screen(question)
        else:
            draft()

    def action_details(self) -> None:
        from scout_tui.app.widgets.page import ProsePage

        def show(outcome: "Outcome") -> None:
            details = partial(panels.details, self._finding(), outcome.checked, panels.listed_files(self._workspace))
            self.app.push_screen(ProsePage(self.model, "Details", details))

        self._with_verdicts(show)

    def action_outside(self) -> None:
        from scout_tui.app.report.outside import run_editor

        self.model.filing.edit_with(partial(run_editor, self.app))

    def action_save(self) -> None:
        self.model.filing.save(asked=True)

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._report.text)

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
