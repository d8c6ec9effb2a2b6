"""An import that is being prepared: the files, what the learner has said about them, and what that gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import InputError
from engine.progress import Progress
from scout_tui.model.jobs import PATIENCE_SECONDS
from scout_tui.model.model import Model
from scout_tui.model.observed import Observed
from sessions import disk
from sessions.importing.flags import command
from sessions.importing.options import Options

if TYPE_CHECKING:
    from sessions.importing.preview import Preview
    from sessions.store import Saved

STILL_READING = "The files are still being read."


@dataclass(frozen=True, eq=False)
class Attempt:
    options: Options
    preview: "Preview | None" = None
    saved: "Saved | None" = None
    """As it would be. Nothing is written until it is asked for."""
    account: tuple[str, ...] = ()
    question: str = ""
    """Why there is nothing to save."""


class Importing(Observed):
    def __init__(self, model: Model, paths: Sequence[Path]) -> None:
        super().__init__()
        self._model, self.paths = model, tuple(paths)
        self._history = [Options()]
        self.attempt: Attempt | None = None
        """The last to finish, which may be of earlier options."""
        self.column = 0
        stem = paths[0].resolve().stem.lstrip(".")[:60] if len(paths) == 1 else ""
        self.output = next(
            path for path in disk.numbered(model.workspace.folder / f"{stem or 'imported'}.toml") if not path.exists()
        )

    @property
    def options(self) -> Options:
        return self._history[-1]

    @property
    def can_undo(self) -> bool:
        return len(self._history) > 1

    @property
    def command(self) -> str:
        return command(self.paths, self.options, self.output)

    @property
    def preview(self) -> "Preview | None":
        return self.attempt.preview if self.attempt else None

    def read(self) -> None:
        options, before = self.options, self.preview

        def work(progress: Progress) -> Attempt:
            import pyarrow

            from sessions.importing.assemble import import_results
            from sessions.importing.preview import preview
            from sessions.store import Saved

            seen = before
            try:
                seen = preview(self.paths, options)
                session, account = import_results(self.paths, options, progress)
            except InputError as error:
                return Attempt(options, seen, question=str(error))
            finally:
                pyarrow.default_memory_pool().release_unused()
            return Attempt(options, seen, Saved.at(self.output, session), (*account, *session.notes))

        def done(attempt: Attempt) -> None:
            self.attempt = attempt
            headings = [repr(own.heading) for own in attempt.preview.columns] if attempt.preview else []
            asked = [
                (attempt.question.find(own), place) for place, own in enumerate(headings) if own in attempt.question
            ]
            self.move(min(asked)[1] - self.column if asked else 0)

        self.stop()
        self._tell_watchers()
        self._model.jobs.start("import", work, done, "Reading", patience=PATIENCE_SECONDS)

    def stop(self) -> None:
        self._model.jobs.cancel("import")

    def move(self, step: int) -> None:
        if self.preview:
            self.column = min(max(self.column + step, 0), len(self.preview.columns) - 1)

    def change(self, options: Options) -> None:
        self._model.status.clear()
        if options != self.options:
            self._history.append(options)
            self.read()

    def undo(self) -> None:
        self._model.status.say("There is nothing to undo." * (not self.can_undo))
        if self.can_undo:
            self._history.pop()
            self.read()

    def give_role(self, role: str) -> None:
        """To the chosen column."""
        from sessions.importing.preview import with_role

        if self.attempt and (seen := self.preview):
            saved = self.attempt.saved
            metrics = [metric.name for metric in saved.evidence.design.results] if saved else []
            self.change(with_role(self.options, seen, metrics, seen.columns[self.column].heading, role))
        else:
            self._model.status.say("No column could be read." if self.attempt else STILL_READING)

    def ready(self) -> "Saved":
        """What would be saved, if that is what is shown."""
        if not self.attempt or self.attempt.options != self.options:
            raise InputError(STILL_READING)
        if not self.attempt.saved:
            raise InputError("There is nothing to save until the question above is answered.")
        return self.attempt.saved

    def save(self, then: Callable[[], object], name: str) -> None:
        """Refuses at once a name that will not do. The session is then opened, like any other."""
        from sessions import store

        session, path = self.ready().session, store.named(self._model.workspace.folder, name)
        if path.exists():
            raise InputError(f"{path.name} already exists.")
        self.output = path

        def work(progress: Progress) -> "Saved":
            return store.save_numbered(session, path)

        def done(saved: "Saved") -> None:
            then()
            self._model.library.chosen = saved.path
            self._model.open([saved])

        self._model.jobs.start("files", work, done, "Saving", essential=True)
