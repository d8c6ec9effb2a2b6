"""Everything that the learner is working on. Widgets show it; none of them owns it."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from scout_tui.app.keeper import Keeper, Place
from scout_tui.app.lab.state import LabState
from scout_tui.app.report.model import Report
from scout_tui.sessions.report import DEFAULT_NAME

if TYPE_CHECKING:
    from scout_tui.sessions.store import Saved


class Workspace:
    def __init__(self, folder: Path, charset: str = "braille", report: Path | None = None) -> None:
        self.folder, self.charset = folder, charset
        self.lab = LabState()
        self.evidence: tuple[Saved, ...] = ()
        """What the report is checked against."""
        self.shown: Saved | None = None
        """What the Evidence tab shows."""
        self.report = Report(report or folder / DEFAULT_NAME)
        self.keeper = Keeper(folder, self.report)
        self.last_place = self.keeper.last_place()
        """Its evidence is remembered for as long as there is no other."""

    def use(self, saved: "Saved") -> None:
        """Shows a session and makes it evidence, in place of any that holds the same results."""
        from scout_tui.engine.diff import Diff

        kept = [old for old in self.evidence if old.path != saved.path and Diff(old.evidence, saved.evidence).differs]
        self.evidence, self.shown = (*kept, saved), saved

    def drop(self, path: Path) -> None:
        self.evidence = tuple(saved for saved in self.evidence if saved.path != path)

    def moved(self, old: Path, new: Path) -> None:
        self._change(old, lambda saved: saved.at(new, saved.session, saved.evidence.doubt))

    def revise(self, revised: "Saved") -> None:
        self._change(revised.path, lambda saved: revised)

    def _change(self, path: Path, change: Callable[["Saved"], "Saved"]) -> None:
        changed = {saved: change(saved) for saved in (*self.evidence, self.shown) if saved and saved.path == path}
        self.evidence = tuple(changed.get(saved, saved) for saved in self.evidence)
        self.shown = self.shown and changed.get(self.shown, self.shown)

    def place(self) -> Place:
        lab = self.lab
        return Place(
            lab=lab.lab.name,
            settings={setting.name: setting.show(lab.settings[setting.name]) for setting in lab.lab.settings},
            round=lab.round,
            bar=lab.bar,
            declared_before_run=lab.criterion.declared_before_run,
            evidence=[str(saved.path.resolve()) for saved in self.evidence]
            or (self.last_place.evidence if self.last_place else []),
        )
