"""The open report, and the sessions that are its evidence."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from scout_tui.model.keeper import Keeper
from scout_tui.model.observed import Observed
from scout_tui.model.report.basis import Basis, Subject
from scout_tui.model.report.text import Report
from sessions.report import DEFAULT_NAME

if TYPE_CHECKING:
    from scout_tui.model.report.sidecar_file import SidecarFile
    from sessions.store import Saved


class Role(NamedTuple):
    """What a session is to a report."""

    place: int
    is_main: bool


class Workspace(Observed):
    def __init__(self, folder: Path, charset: str = "braille", report: Path | None = None) -> None:
        super().__init__()
        self.folder, self.charset = folder, charset
        self.evidence: tuple[Saved, ...] = ()
        """What the report is checked against: those of the sessions that the file beside it lists that are open."""
        self.unopened: frozenset[Path] = frozenset()
        """The others, which are being opened or cannot be."""
        self.shown: Saved | None = None
        """What the Evidence tab shows."""
        self.report = Report(report or folder / DEFAULT_NAME)
        self.keeper = Keeper(folder, self.report, self._tell_watchers)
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

    def evidence_at(self, path: Path) -> "Saved | None":
        return next((saved for saved in self.evidence if saved.path == path), None)

    def set_main(self, path: Path | None) -> None:
        from scout_tui.model.report.sidecar_changes import set_main

        self.sidecar.change(partial(set_main, self.report.path, path))

    def use(self, saved: "Saved") -> None:
        """Shows a session and makes it evidence, in place of any that holds the same results."""
        from scout_tui.model.report.sidecar_changes import add_session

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
        from scout_tui.model.report.sidecar_changes import drop_session

        self.sidecar.change(partial(drop_session, self.report.path, path))
        self._arrange()

    def role_of(self, path: Path) -> Role | None:
        from scout_tui.model.report.sidecar_changes import listed_paths

        report, kept = self.report.path, self.sidecar.value
        if path.resolve() not in (listed := listed_paths(report, kept)):
            return None
        place = listed.index(path.resolve())
        return Role(place, kept.main_among(report, listed) == place)

    def give_role(self, path: Path, role: Role) -> None:
        """Lists it. It is opened when the list is next followed."""
        from scout_tui.model.report.sidecar_changes import insert_session

        self.sidecar.change(partial(insert_session, self.report.path, path, role.place, role.is_main))

    def moved(self, old: Path, new: Path) -> None:
        self._replace(old, new)
        self._change(old, lambda saved: saved.at(new, saved.session, saved.evidence.doubt))

    def turn_to(self, report: Path) -> None:
        """Takes up another report, whose evidence is yet to be opened."""
        self.keeper.turn_to(report)
        self.evidence, self.unopened = (), frozenset()

    def match_sidecar(self) -> list[Path]:
        """Follows the list in the file beside the report. Returns the sessions that must now be opened."""
        wanted = [path for path in self._arrange() if path not in self.unopened]
        self.unopened |= set(wanted)
        return [self.as_listed(path) for path in wanted]

    def as_listed(self, real: Path) -> Path:
        """A real path as the folder's listing has it."""
        return self.folder / real.name if real.parent == self.folder.resolve() else real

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
        from scout_tui.model.report.sidecar_changes import replace_session

        self.sidecar.change(partial(replace_session, self.report.path, old, new))

    def _arrange(self, opened: Sequence["Saved"] = ()) -> list[Path]:
        """Puts the evidence in the order listed. Returns what is listed but not open."""
        from scout_tui.model.report.sidecar_changes import listed_paths

        known = {saved.path.resolve(): saved for saved in (*self.evidence, *opened)}
        listed = listed_paths(self.report.path, self.sidecar.value)
        self.evidence = tuple(known[path] for path in listed if path in known)
        lacking = [path for path in listed if path not in known]
        self.unopened &= set(lacking)
        return lacking

    def revise(self, revised: "Saved") -> None:
        self._change(revised.path, lambda saved: revised)

    def _change(self, path: Path, change: Callable[["Saved"], "Saved"]) -> None:
        changed = {saved: change(saved) for saved in (*self.evidence, self.shown) if saved and saved.path == path}
        self.evidence = tuple(changed.get(saved, saved) for saved in self.evidence)
        self.shown = self.shown and changed.get(self.shown, self.shown)


@lru_cache(maxsize=1)
def _place_of(path: Path, evidence: tuple["Saved", ...]) -> int | None:
    """Remembered, since it is asked at every key and goes to the disk."""
    return next((place for place, saved in enumerate(evidence) if saved.path.resolve() == path.resolve()), None)
