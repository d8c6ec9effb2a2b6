"""Checking every report under a folder. Whatever is wrong with one of them stays in its own row."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from engine.claims.checker import Checker
from engine.claims.document import Document, Kind
from engine.claims.draft import draft_report
from engine.claims.findings import Checked, Source, Verdict, key_of
from engine.errors import InputError
from engine.evidence.results import Evidence
from engine.progress import Progress, part, unwatched
from sessions import disk, sidecar, store
from sessions.report import REPORT_SUFFIXES, SIDECAR_SUFFIX, read_report
from sessions.store import Saved

MOST_REPORTS = 2_000
REMEMBERED = 16

Key = TypeVar("Key")
Kept = TypeVar("Kept")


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
        self._loaded: dict[tuple[str, bytes], Saved] = {}
        self._checkers: dict[object, tuple[Checker, frozenset[str]]] = {}
        self._find(folder)

    def _find(self, folder: Path) -> None:
        def unopened(error: OSError) -> None:
            cause = f"{error.filename}: cannot be read: {str(error.strerror).lower()}"
            self._unopened.append(Marked(Path(error.filename), error=cause))

        for parent, folders, names in os.walk(folder, onerror=unopened):
            folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
            paths = [Path(parent, name) for name in sorted(names) if not name.startswith(".")]
            texts = [path for suffix in REPORT_SUFFIXES for path in paths if path.suffix.lower() == suffix]
            stems = [path.name.removesuffix(SIDECAR_SUFFIX) for path in paths if path.name.endswith(SIDECAR_SUFFIX)]
            for stem in stems:
                self.reports.append(next((path for path in texts if path.stem == stem), Path(parent, f"{stem}.md")))
            self.unlisted += [path for path in texts if not stems and path.suffix.lower() == ".md"]
            if len(self.reports) > MOST_REPORTS:
                raise InputError(f"{folder}: holds more than the limit of {MOST_REPORTS:,} reports")
        if not (self.reports or self._unopened):
            raise InputError(f"{folder}: holds no report with its evidence listed beside it in NAME{SIDECAR_SUFFIX}")

    def marked(self, progress: Progress = unwatched) -> Iterator[Marked]:
        for index, report in enumerate(self.reports):
            try:
                yield self._marked(report, part(progress, index, len(self.reports)))
            except (InputError, OSError) as error:
                yield Marked(report, error=str(error))
            except Exception as error:  # a fault of the program's own must not hide the rest of the class either
                yield Marked(report, error=f"{report}: could not be checked: {error!r}")
        yield from self._unopened

    def _marked(self, report: Path, progress: Progress) -> Marked:
        _ordinary(sidecar.path_for(report))
        text, kept = read_report(_ordinary(report)), sidecar.read(report)
        if not kept.evidence:
            raise InputError(f"{sidecar.path_for(report)}: lists no evidence")
        sessions, _ = store.distinct(map(self._load, kept.evidence_paths(report)))
        files = [saved.evidence for saved in sessions]
        main = kept.main_among(report, (saved.path for saved in sessions))
        # A class mostly has the same sessions and many of the same sentences, which one checker reads once.
        key = (*files, main, *kept.names.items())
        if key not in self._checkers:
            _make_room(self._checkers)
            self._checkers[key] = kept.checker(report, sessions), _draft_sentences(files, main)
        checker, drafted = self._checkers[key]
        checked = checker.check(text, progress, kept.readings)
        copied = sum(key_of(finding.text) in drafted for finding in checked.findings)
        return Marked(report, checked, [file.doubt for file in files if file.doubt], copied)

    def _load(self, path: Path) -> Saved:
        key = (path.name, hashlib.sha256(disk.read_bytes(_ordinary(path), store.SIZE_LIMIT)).digest())
        if key not in self._loaded:
            _make_room(self._loaded, 4 * REMEMBERED)
            self._loaded[key] = store.load(path)
        return replace(self._loaded[key], path=path)


def _make_room(cache: dict[Key, Kept], most: int = REMEMBERED) -> None:
    if len(cache) >= most:
        del cache[next(iter(cache))]


def _ordinary(path: Path) -> Path:
    """Reading a pipe would wait for ever."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: is not an ordinary file")
    return path


def _draft_sentences(files: Sequence[Evidence], main: int | None) -> frozenset[str]:
    """Those of a draft from all the sessions, or from the one that the report may have begun with."""
    trusted = [replace(file, doubt=None) for file in files]
    drafts = [draft_report(trusted, main)]
    if len(files) > 1:
        drafts.append(draft_report([trusted[main or 0]]))
    blocks = (block for draft in drafts for block in Document(draft).blocks() if block.kind is not Kind.HEADING)
    return frozenset(key_of(passage.quoted) for block in blocks for passage in block.passages)
