"""Everything that the learner is working on. Widgets show it; none of them owns it."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from scout_tui.app.keeper import Keeper, Place
from scout_tui.app.lab.state import LabState
from scout_tui.app.report.basis import Basis, Subject
from scout_tui.app.report.model import Report
from sessions.report import DEFAULT_NAME

if TYPE_CHECKING:
    from scout_tui.app.report.sidecar_file import SidecarFile
    from sessions.store import Saved


class Workspace:
    def __init__(self, folder: Path, charset: str = "braille", report: Path | None = None) -> None:
        self.folder, self.charset = folder, charset
        self.lab = LabState()
        self.evidence: tuple[Saved, ...] = ()
        """What the report is checked against: those of the sessions that the file beside it lists that are open."""
        self.unopened: set[Path] = set()
        """The others, which are being opened or cannot be."""
        self.shown: Saved | None = None
        """What the Evidence tab shows."""
        self.report = Report(report or folder / DEFAULT_NAME)
        self.keeper = Keeper(folder, self.report)
        self.last_place = self.keeper.last_place()
        """Its evidence is remembered for as long as there is no other."""

    @property
    def sidecar(self) -> "SidecarFile":
        return self.keeper.sidecar

    @property
    def basis(self) -> Basis:
        if not self.evidence:
            return Basis()
        kept = self.sidecar.value
        main = _place_of(self.report.path.parent / kept.main, self.evidence) if kept.main else None
        return Basis(Subject(self.evidence, main, tuple(kept.names.items())), kept.readings)

    @property
    def main(self) -> "Saved | None":
        """The session that a sentence is about when it names none."""
        place = self.basis.subject.main
        return None if place is None else self.evidence[place]

    def set_main(self, path: Path | None) -> None:
        from scout_tui.app.report.sidecar_changes import set_main

        self.sidecar.change(partial(set_main, self.report.path, path))

    def use(self, saved: "Saved") -> None:
        """Shows a session and makes it evidence, in place of any that holds the same results."""
        from scout_tui.app.report.sidecar_changes import add_session

        self.sidecar.change(partial(add_session, self.report.path, saved.path))
        for twin in self._twins(saved):
            self._replace(twin.path, saved.path)
        self.shown = saved
        self._arrange([saved])

    def use_frozen(self, saved: "Saved", keep_subject: bool) -> "Saved | None":
        """Uses a new freeze. With `keep_subject`, a report's only session becomes its main one, and is returned."""
        only = self.evidence[0] if len(self.evidence) == 1 and not self.unopened else None
        self.use(saved)
        if not keep_subject or self.report.is_blank or only is None or only not in self.evidence:
            return None
        self.set_main(only.path)
        return only

    def drop(self, path: Path) -> None:
        from scout_tui.app.report.sidecar_changes import drop_session

        self.sidecar.change(partial(drop_session, self.report.path, path))
        self._arrange()

    def moved(self, old: Path, new: Path) -> None:
        self._replace(old, new)
        self._change(old, lambda saved: saved.at(new, saved.session, saved.evidence.doubt))

    def turn_to(self, report: Path) -> None:
        """Takes up another report, whose evidence is yet to be opened."""
        self.keeper.turn_to(report)
        self.evidence, self.unopened = (), set()

    def match_sidecar(self) -> list[Path]:
        """Follows the list in the file beside the report. Returns the sessions that must now be opened."""
        wanted = [path for path in self._arrange() if path not in self.unopened]
        self.unopened.update(wanted)
        folder = self.folder.resolve()
        return [self.folder / path.name if path.parent == folder else path for path in wanted]

    def take_in(self, opened: Sequence["Saved"]) -> None:
        """Sessions that `match_sidecar` asked for. A copy that has been opened meanwhile takes its twin's place."""
        for saved in opened:
            for twin in self._twins(saved):
                self._replace(saved.path, twin.path)
        self._arrange([*opened, *self.evidence])
        self.shown = self.shown or next(reversed(self.evidence), None)

    def _twins(self, saved: "Saved") -> list["Saved"]:
        from engine.presenting.diff import Diff

        return [
            own for own in self.evidence if own.path != saved.path and not Diff(own.evidence, saved.evidence).differs
        ]

    def _replace(self, old: Path, new: Path) -> None:
        from scout_tui.app.report.sidecar_changes import replace_session

        self.sidecar.change(partial(replace_session, self.report.path, old, new))

    def _arrange(self, opened: Sequence["Saved"] = ()) -> list[Path]:
        """Puts the evidence in the order listed. Returns what is listed but not open."""
        from scout_tui.app.report.sidecar_changes import listed_paths

        known = {saved.path.resolve(): saved for saved in (*self.evidence, *opened)}
        listed = listed_paths(self.report.path, self.sidecar.value)
        self.evidence = tuple(known[path] for path in listed if path in known)
        lacking = [path for path in listed if path not in known]
        self.unopened.intersection_update(lacking)
        return lacking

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


@lru_cache(maxsize=1)
def _place_of(path: Path, evidence: tuple["Saved", ...]) -> int | None:
    """Remembered, since it is asked at every key and goes to the disk."""
    return next((place for place, saved in enumerate(evidence) if saved.path.resolve() == path.resolve()), None)
