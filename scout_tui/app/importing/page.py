"""An import before it is saved: the first rows, what they give, and the command that does the same."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from engine.errors import InputError
from engine.progress import Progress
from engine.text.phrases import capitalised, counted, listed
from scout_tui.app.drawing import text
from scout_tui.app.drawing.panels import Size
from scout_tui.app.importing.options import options_dialog, rows_dialog
from scout_tui.app.importing.table import table
from scout_tui.app.widgets.bars import StatusBar
from scout_tui.app.widgets.canvas import Canvas, Scroller
from scout_tui.app.widgets.keys import Footer, key_line
from scout_tui.app.widgets.page import BORDER_COLUMNS, LONGEST_LINE, FullScreen
from scout_tui.app.widgets.prompts import Ask
from scout_tui.app.widgets.screens import TooSmall
from scout_tui.model.importing import Attempt, Importing
from scout_tui.model.model import Model

if TYPE_CHECKING:
    from engine.evidence.results import Evidence

ROLE_KEYS = {"m": "method", "c": "condition", "s": "seed", "t": "step", "v": "metric", "x": "ignore"}
HOW_TO_ANSWER = "Press o for these flags. The keys under the table give the chosen column a role."
LONGEST_COMMAND = 3
PLOT_HEIGHT = 60


class ImportPage(FullScreen):
    DEFAULT_CSS = "ImportPage #command { padding-left: 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h", "move(-1)", "column", key_display="←→", priority=True),
        Binding("right,l", "move(1)", priority=True),
        *(Binding(key, f"role({role!r})") for key, role in ROLE_KEYS.items()),
        Binding("enter", "save", "save"),
        Binding("o", "options", "options"),
        Binding("z,ctrl+z", "undo", "undo"),
        Binding("w", "where", "keep rows"),
    ]

    def __init__(self, model: Model, paths: Sequence[Path], saved: Callable[[], object]) -> None:
        self._outcome, self._saved = Scroller("page"), saved
        super().__init__(model, self._outcome)
        self._table, self._command = Canvas("rows", "pane"), Canvas("command", "pane")
        self._importing = Importing(model, paths)
        self._importing.watchers.append(self.redraw)

    def compose(self) -> ComposeResult:
        yield Vertical(
            self._table, self._outcome, self._command, StatusBar(self.model.status), Footer(), classes="frame"
        )
        yield TooSmall()

    def on_mount(self) -> None:
        self._importing.read()

    def standing_keys(self) -> list[tuple[str, str]]:
        return [("y", "copy"), ("esc", "back")]

    @property
    def room(self) -> Size:
        return max(self.app.size.width - BORDER_COLUMNS, 55), max(self.app.size.height, 18)

    def draw_in(self, room: Size) -> None:
        importing, (width, height) = self._importing, room
        self._draw_table(width, (height - 12) // 3)
        lines = text.paragraph(importing.command, width, indent="  ")
        self._command.fit(text.line("The same in a shell (y copies it)", "bold"), lines[:LONGEST_COMMAND])
        if importing.attempt:
            self.model.jobs.start("view", partial(_outcome, importing.attempt, width), self._show)
        else:
            self._show((text.line("Reading", "bold"), []))

    def _draw_table(self, width: int, rows: int) -> None:
        importing = self._importing
        seen, saved = importing.preview, importing.attempt and importing.attempt.saved
        self._table.display = seen is not None
        if seen:
            headline = saved.evidence.design.headline.name if saved else ""
            lines, shown = table(seen.columns, headline, importing.column, width + 3, rows)
            about = [counted(seen.rows, "row"), *[f"first of {seen.files:,} files"] * (seen.files > 1)]
            about += [f"columns {shown.start + 1}-{shown.stop} of {len(seen.columns)}"] * (
                len(shown) < len(seen.columns)
            )
            facts = f": {', '.join(about)}"
            name = text.fitted(str(seen.file), width - len(facts) - 2, keep_end=True).rstrip()
            keys = key_line(list(ROLE_KEYS.items()))
            self._table.fit(text.line(name + facts, "bold"), lines, keys)

    def _show(self, drawn: tuple[Text, text.Lines]) -> None:
        self._outcome.border_title = drawn[0]
        self._outcome.border_subtitle = key_line([("↑↓", "scroll")] * (len(drawn[1]) > self._outcome.size.height))
        self._outcome.show(drawn[1])

    def action_move(self, step: int) -> None:
        self._importing.move(step)

    def action_role(self, role: str) -> None:
        self._importing.give_role(role)

    def action_undo(self) -> None:
        self._importing.undo()

    async def action_options(self) -> None:
        await self.app.push_screen(options_dialog(self._importing, self.app.push_screen))

    async def action_where(self) -> None:
        if dialog := rows_dialog(self._importing):
            await self.app.push_screen(dialog)
        else:
            self.model.status.say("There are no values to choose from.")

    async def action_save(self) -> None:
        importing = self._importing
        try:
            importing.ready()
        except InputError as error:
            self.model.status.say(str(error), error=True)
            return
        save = partial(importing.save, self._leave)
        await self.app.push_screen(Ask("Save", "A name for the new session.", importing.output.stem, save))

    def _leave(self) -> None:
        self.action_close()
        self._saved()

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._importing.command)

    def action_close(self) -> None:
        self._importing.stop()
        super().action_close()


def _outcome(attempt: Attempt, width: int, progress: Progress) -> tuple[Text, text.Lines]:
    from scout_tui.app.drawing.digest import digest

    prose = min(width, LONGEST_LINE)
    if not attempt.saved:
        how = HOW_TO_ANSWER if attempt.preview else "Press o for the flags, or esc to choose other files."
        asked = capitalised(attempt.question) if attempt.question.startswith("the ") else attempt.question
        blocks = [text.paragraph(f"{asked}.", prose), text.paragraph(how, prose, text.FAINT)]
        return text.line("? A question first", "bold yellow"), text.sections(blocks)
    blocks = [
        text.paragraphs(_contents(attempt.saved.evidence), prose),
        [own for note in attempt.account[1:] for own in text.bullet(note, prose)],
        digest(attempt.saved, (prose, PLOT_HEIGHT)),
    ]
    return text.line("✓ Ready to save", "bold green"), text.sections(blocks)


def _contents(evidence: "Evidence") -> list[str]:
    design, (fewest, *more) = evidence.design, evidence.seed_counts
    kinds = {
        "method": [own.name for own in design.methods],
        design.condition_noun: [own.name for own in design.conditions],
        "metric": [own.name for own in design.results],
    }
    named = [f"{counted(len(names), kind)}: {listed(names, 6)}." for kind, names in kinds.items() if names]
    seeds = f"{fewest:,} to {counted(max(more), 'seed')}" if more else counted(fewest, "seed")
    return [*named, f"{seeds} in each."]
