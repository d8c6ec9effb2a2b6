"""Checking every report under a folder. Whatever is wrong with one of them stays in its own row."""

import hashlib
import multiprocessing
import os
import signal
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from pathlib import Path

from engine.claims.checker import Checker
from engine.claims.draft import draft_sentences
from engine.claims.findings import Checked, Source, Verdict, key_of
from engine.errors import InputError
from engine.evidence.results import Evidence
from engine.progress import Progress, unwatched
from sessions import disk, sidecar, store
from sessions.report import REPORT_SUFFIXES, SIDECAR_SUFFIX, read_report
from sessions.store import Saved

MOST_REPORTS = 2_000
MOST_WORKERS, REPORTS_A_WORKER = 8, 5


@dataclass(frozen=True)
class Marked:
    """One report's row. With an `error`, it could not be checked."""

    path: Path
    checked: Checked = field(default=Checked((), ()))
    doubts: Sequence[str] = ()
    """One for each session that does not replay."""
    drafted: int = 0
    """How many of its sentences and table rows the program would itself have drafted."""
    error: str | None = None

    @property
    def counts(self) -> Counter[Verdict]:
        return Counter(finding.verdict for finding in self.checked.findings)

    def read_by(self, source: Source) -> int:
        return sum(finding.read_by is source for finding in self.checked.findings)

    @property
    def draft_share(self) -> float | None:
        return self.drafted / len(self.checked.findings) if self.checked.findings else None


class Classroom:
    def __init__(self, folder: Path) -> None:
        self.reports: list[Path] = []
        self.unlisted: list[Path] = []
        """Markdown files in a folder where no report has evidence, which may be work handed in without it."""
        self._unopened: list[Marked] = []
        for parent, folders, names in os.walk(folder, onerror=self._note_unopened):
            folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
            self._take([Path(parent, name) for name in sorted(names) if not name.startswith(".")])
            if len(self.reports) > MOST_REPORTS:
                raise InputError(f"{folder}: holds more than the limit of {MOST_REPORTS:,} reports")
        if not (self.reports or self._unopened):
            raise InputError(f"{folder}: holds no report with its evidence listed beside it in NAME{SIDECAR_SUFFIX}")

    def _note_unopened(self, error: OSError) -> None:
        cause = f"{error.filename}: cannot be read: {str(error.strerror).lower()}"
        self._unopened.append(Marked(Path(error.filename), error=cause))

    def _take(self, paths: list[Path]) -> None:
        texts = [path for suffix in REPORT_SUFFIXES for path in paths if path.suffix.lower() == suffix]
        lists = [path for path in paths if path.name.endswith(SIDECAR_SUFFIX)]
        for own in lists:
            missing = own.with_name(own.name.removesuffix(SIDECAR_SUFFIX) + ".md")
            self.reports.append(next((path for path in texts if sidecar.path_for(path) == own), missing))
        self.unlisted += [path for path in texts if not lists and path.suffix.lower() == ".md"]

    def marked(self, rewriting: bool, progress: Progress = unwatched) -> list[Marked]:
        """A large class is shared among the cores. Without `rewriting`, no finding has a rewrite, which is quicker."""
        jobs = [partial(_marked, report, rewriting) for report in self.reports]
        workers = min(os.cpu_count() or 1, MOST_WORKERS, len(jobs) // REPORTS_A_WORKER)
        if workers < 2:
            return self._rows(jobs, progress)
        context = multiprocessing.get_context("fork")  # so that nothing is imported twice
        pool = ProcessPoolExecutor(workers, context, signal.signal, (signal.SIGINT, signal.SIG_DFL))
        try:
            return self._rows([pool.submit(job).result for job in jobs], progress)
        finally:
            pool.shutdown(cancel_futures=True)

    def _rows(self, results: Sequence[Callable[[], Marked]], progress: Progress) -> list[Marked]:
        rows = []
        for index, (report, result) in enumerate(zip(self.reports, results, strict=True)):
            progress(index / len(results))
            try:
                rows.append(result())
            except (InputError, OSError) as error:
                rows.append(Marked(report, error=str(error)))
            except Exception as error:  # a fault of the program's own must not hide the rest of the class either
                rows.append(Marked(report, error=f"{report}: could not be checked: {error!r}"))
        return rows + self._unopened


def _marked(report: Path, rewriting: bool) -> Marked:
    _ordinary(sidecar.path_for(report))
    text, kept = read_report(_ordinary(report)), sidecar.read(report)
    if not kept.evidence:
        raise InputError(f"{sidecar.path_for(report)}: lists no evidence")
    sessions, _ = store.distinct(replace(_loaded(_File.at(path)), path=path) for path in kept.evidence_paths(report))
    files = tuple(saved.evidence for saved in sessions)
    main = kept.main_among(report, (saved.path for saved in sessions))
    checker, drafted = _checker(files, main, tuple(kept.names.items()), rewriting)
    checked = checker.check(text, stored=kept.readings)
    copied = sum(key_of(finding.text) in drafted for finding in checked.findings)
    return Marked(report, checked, [file.doubt for file in files if file.doubt], copied)


def _ordinary(path: Path) -> Path:
    """Reading a pipe would wait for ever."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: is not an ordinary file")
    return path


@dataclass(frozen=True)
class _File:
    """Equal to any file of the same name and content, since much of a class hands in the very same sessions."""

    path: Path = field(compare=False)
    name: str
    digest: bytes

    @classmethod
    def at(cls, path: Path) -> "_File":
        return cls(path, path.name, hashlib.sha256(disk.read_bytes(_ordinary(path), store.SIZE_LIMIT)).digest())


@lru_cache(64)
def _loaded(file: _File) -> Saved:
    return store.load(file.path)


@lru_cache(16)
def _checker(
    files: tuple[Evidence, ...], main: int | None, nicknames: tuple[tuple[str, tuple[str, ...]], ...], rewriting: bool
) -> tuple[Checker, frozenset[str]]:
    """With the sentences of a draft from all the sessions, or from the one that the report may have begun with."""
    checker = Checker(files, main, dict(nicknames), rewriting=rewriting)
    drafted = draft_sentences(checker)
    return checker, (drafted | draft_sentences(Checker([files[main or 0]])) if len(files) > 1 else drafted)
