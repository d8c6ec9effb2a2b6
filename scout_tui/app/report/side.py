"""The boxes beside the editor in a wide window."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical

from engine.claims.findings import Finding
from scout_tui.app.drawing.text import FAINT, line
from scout_tui.app.report import panels
from scout_tui.app.widgets.canvas import Canvas

if TYPE_CHECKING:
    from scout_tui.model.report.checking import Outcome

MOST_FILES = 4


class Side(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self._results, self._to_do, self._files = (Canvas(name, "pane") for name in ("results", "to-do", "files"))

    def compose(self) -> ComposeResult:
        yield from (self._results, self._to_do, self._files)

    def show(self, outcome: "Outcome | None", finding: Finding | None, files: Sequence[panels.Listed]) -> None:
        width, height = self.size.width - 4, self.size.height
        if width <= 0:
            return
        listed = panels.evidence(files, width)
        if len(listed) > MOST_FILES:
            worst_first = sorted(files, key=lambda own: not own.trouble)[: MOST_FILES - 1]
            listed = [*panels.evidence(worst_first, width), Text(f"and {len(files) - len(worst_first)} more")]
        self._files.fit(line("Evidence", "bold"), listed)

        waiting = [line("Not checked yet." if files else "Shown once there is evidence.", FAINT)]
        count = len(outcome.checked.checklist) if outcome else 0
        to_do = panels.to_do(outcome.checked, width, height // 3) if outcome else waiting
        self._to_do.fit(line("To do" + f": {count}" * bool(count), "bold"), to_do)

        room = (width, height - len(listed) - len(to_do) - 6)
        title, results = panels.results(outcome.basis.subject, finding, room) if outcome else ("Results", waiting)
        picked = Text("▸ what this sentence is about" * bool(finding and finding.results))
        self._results.set_title(line(title, "bold"), picked)
        self._results.show(results)
