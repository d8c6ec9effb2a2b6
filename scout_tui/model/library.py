"""The session folder, and what can be done with a session in it."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from engine.errors import InputError
from engine.progress import Progress
from scout_tui.model import listing, trash
from scout_tui.model.jobs import PATIENCE_SECONDS, Jobs
from scout_tui.model.listing import Entry
from scout_tui.model.observed import Observed
from scout_tui.model.status import Status
from scout_tui.model.workspace import Workspace

if TYPE_CHECKING:
    from sessions.store import Saved

HEAD_START_SECONDS = 0.02
"""For painting the names, which reading the files would slow down."""
SHOW_SECONDS = 0.5
"""How often the list is brought up to date while its files are read."""
PEEK_SECONDS = 0.02
"""A small file is waited for, so that its preview does not flicker."""


class Confirmation(NamedTuple):
    original: "Saved"
    fresh: "Saved"
    survival: list[str]
    """What becomes of the report's sentences."""


class Library(Observed):
    def __init__(self, workspace: Workspace, jobs: Jobs, status: Status) -> None:
        super().__init__()
        self._workspace, self._jobs, self._status = workspace, jobs, status
        self.entries: tuple[Entry, ...] = ()
        self.chosen: Path | None = None
        self.first_of_diff: Path | None = None
        self.undirected: tuple[Saved, ...] = ()
        """Imports of which the learner is yet to be asked which way is better."""
        self.peeked: tuple[Entry, Saved] | None = None
        self.trashed: tuple[trash.Trashed, ...] = ()
        self._peeking: Entry | None = None
        self._known: dict[Path, Entry] = {}
        self._browsing = False

    @property
    def entry(self) -> Entry | None:
        return next((entry for entry in self.entries if entry.path == self.chosen), None)

    @property
    def cursor(self) -> int:
        return next((index for index, entry in enumerate(self.entries) if entry.path == self.chosen), 0)

    def choose(self, index: int) -> None:
        if 0 <= index < len(self.entries):
            self.chosen = self.entries[index].path

    def browse(self, browsing: bool) -> None:
        """The files are read only while somebody is looking at the list."""
        self._browsing = browsing
        self.scan()

    def scan(self) -> None:
        self._jobs.cancel("listing")
        if not self._browsing:
            return
        self.entries = tuple(listing.scan(self._workspace.folder, self._known))
        if self.entry is None:
            self.chosen = self.entries[0].path if self.entries else None
        self._jobs.loop.set_timer(HEAD_START_SECONDS, self._read)

    def _read(self) -> None:
        due = 0.0

        def read_one() -> None:
            nonlocal due
            if time.monotonic() > due:
                due = time.monotonic() + SHOW_SECONDS
                self._jobs.loop.call_later(self._show_read)

        self._jobs.cancel("listing")
        if self._browsing:
            self._show_read()
            work = partial(listing.fill, self.entries, self._known, read_one)
            self._jobs.start("listing", work, lambda _: self._show_read(), "Reading")

    def _show_read(self) -> None:
        self.entries = tuple(listing.latest(entry, self._known) for entry in self.entries)

    @property
    def preview(self) -> "Saved | None":
        """The chosen session as it is stored, once that has been read."""
        return self.peeked[1] if self.peeked and self.peeked[0] == self.entry else None

    def keep_up(self) -> None:
        entry = self.entry
        if entry == self._peeking or entry is None or not entry.details or entry.trouble:
            return
        self._peeking = entry

        def work(progress: Progress) -> "Saved":
            from sessions import store

            return store.Saved.at(entry.path, store.read(entry.path))

        def done(saved: "Saved") -> None:
            self.peeked = entry, saved

        self._jobs.cancel("peek")
        self._jobs.start("peek", work, done, patience=PEEK_SECONDS)

    def load(self, path: Path, then: Callable[["Saved"], object]) -> None:
        def work(progress: Progress) -> "Saved":
            from sessions import store

            return store.load(path, progress)

        self._jobs.start("files", work, then, "Opening")

    def use(self, saved: "Saved") -> None:
        self._workspace.use(saved)
        if not saved.evidence.design.headline.direction_known:
            self.undirected += (saved,)

    def take_undirected(self) -> list["Saved"]:
        waiting, self.undirected = self.undirected, ()
        return [saved for saved in waiting if saved in self._workspace.evidence]

    def toggle_use(self, path: Path) -> None:
        def use(saved: "Saved") -> None:
            self.use(saved)
            doubt = saved.evidence.doubt
            self._status.say(doubt or f"Added {path.name} to the report's evidence.", error=bool(doubt))

        if self._workspace.evidence_at(path):
            self._workspace.drop(path)
            self._status.say(f"{path.name} is no longer evidence.")
        else:
            self.load(path, use)

    def toggle_main(self, path: Path) -> None:
        workspace = self._workspace

        def make_main(saved: "Saved") -> None:
            if saved not in workspace.evidence:
                self.use(saved)
            workspace.set_main(path)
            self._status.say(f"{path.name} is the main session: a sentence that names no session is about it.")

        if (used := workspace.evidence_at(path)) is None:
            self.load(path, make_main)
        elif used is workspace.main:
            workspace.set_main(None)
            self._status.say("There is no main session: a sentence that names none is about them all.")
        else:
            make_main(used)

    def set_direction(self, saved: "Saved", metric: str, lower: bool) -> None:
        from engine.studies.session import ImportedSession
        from sessions import store

        assert isinstance(saved.session, ImportedSession)
        self._workspace.revise(store.Saved.at(saved.path, saved.session.directed(metric, lower)))
        label = saved.evidence.design.metric(metric).label
        self._jobs.start(
            "files",
            lambda progress: store.save_direction(saved.path, metric, lower),
            lambda _: self._status.say(
                f"{'Lower' if lower else 'Higher'} {label} is better. Saved in {saved.path.name}."
            ),
            essential=True,
        )

    def diff(self, show: Callable[["Saved", "Saved"], object]) -> None:
        """Marks the chosen session as the first, or compares it with the one that is marked."""
        first, self.first_of_diff = self.first_of_diff, None

        def compare(a: Path, b: Path) -> None:
            self._status.clear()
            self.load(a, lambda saved: self.load(b, partial(show, saved)))

        if len(self.entries) < 2 or self.chosen is None:
            self._status.say("A diff needs two sessions. Change a setting in the Lab and freeze again.")
        elif len(self.entries) == 2:  # the older is A
            compare(self.entries[1].path, self.entries[0].path)
        elif first is None:
            self.first_of_diff = self.chosen
            self._status.say(f"A is {self.chosen.name}. Move to the other session and press d again.")
        elif first != self.chosen:
            compare(first, self.chosen)

    def verify(self, path: Path, show: Callable[[list[str]], object]) -> None:
        def work(progress: Progress) -> list[str]:
            from engine.studies.replay import CAVEAT
            from sessions.store import read
            from sessions.verify import compared, verification

            lines = verification(path, progress)[1]
            return [*lines[-1:], *compared(read(path)), CAVEAT, *lines[:-1][:5000]]

        self._jobs.start("files", work, show, "Replaying")

    def rename(self, path: Path, name: str) -> None:
        """Refuses a name that will not do. The reports beside the session follow it, whether open or not."""
        from scout_tui.model.report.sidecar_changes import replace_session
        from scout_tui.model.report.sidecar_file import SidecarFile
        from sessions.store import renamed

        self.chosen = new = renamed(path, name)
        self._workspace.moved(path, new)
        own = self._workspace.sidecar.path

        def tell_other_reports(progress: Progress) -> None:
            for report in trash.other_reports(path.parent, own):
                other = SidecarFile(report)
                other.change(partial(replace_session, report, path, new))
                other.sync(create=False)  # a damaged one is left alone, and says so when its report is opened

        self._jobs.start("save", tell_other_reports, lambda _: None, essential=True)
        self.scan()

    def put_in_trash(self, path: Path) -> None:
        def put(_: None) -> None:
            index = self.cursor
            try:
                self.trashed += (moved := trash.put(path, self._workspace),)
            except InputError as error:
                self._status.say(str(error), error=True)
                return
            self.first_of_diff = None
            self.scan()
            self.choose(min(index, len(self.entries) - 1))
            was = " and out of the report" * bool(moved.role)
            self._status.say(f"Moved {path.name} to {trash.FOLDER}{was}. z undoes it.")

        work = partial(trash.refuse_if_needed, path, self._workspace.sidecar.path)
        self._jobs.start("files", work, put, "Reading", patience=PATIENCE_SECONDS)

    def take_back(self) -> None:
        if not self.trashed:
            self._status.say(
                f"There is nothing to undo. Whatever was trashed earlier is in {self._workspace.folder / trash.FOLDER}."
            )
            return
        last = self.trashed[-1]
        try:
            self.chosen = path = trash.take_back(last, self._workspace)
        except InputError as error:
            self._status.say(str(error), error=True)
        else:
            self._status.say(f"{last.was.name} is back{f' as {path.name}' * (path != last.was)}.")
        if not last.now.exists():
            self.trashed = self.trashed[:-1]
        self.scan()

    def export(self, path: Path, kind: str) -> None:
        def work(progress: Progress) -> Path:
            from sessions import disk, export, store

            content = export.EXPORTS[kind](store.load(path, progress), progress)
            return disk.write_numbered(path.with_name(f"{path.stem}-results.{kind}"), content)

        self._jobs.start(
            "files", work, lambda made: self._status.say(f"Exported to {made}."), "Exporting", essential=True
        )

    def confirm(self, saved: "Saved", show: Callable[[Confirmation], object]) -> None:
        """Repeats a study on fresh seeds, and sees which of the report's sentences survive."""
        workspace = self._workspace
        before = list(workspace.evidence) if workspace.evidence_at(saved.path) else [saved]
        report, path, kept = workspace.report.text, workspace.report.path, workspace.sidecar.value

        def work(progress: Progress) -> Confirmation:
            from sessions import confirm, store
            from sessions.survival import survival_lines

            fresh = store.save_in(workspace.folder, confirm.confirm(saved, workspace.folder, progress))
            return Confirmation(saved, fresh, survival_lines(report, path, kept, before, saved, fresh))

        def done(confirmation: Confirmation) -> None:
            workspace.shown = confirmation.fresh
            self._status.clear()
            self.scan()
            show(confirmation)

        self._jobs.start("files", work, done, "Training", essential=True)
