"""Repeating a frozen study on fresh seeds, with every attempt counted."""

import codecs
import hashlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import msgspec

from engine.errors import InputError
from engine.evidence.results import Evidence, Origin
from engine.evidence.settings import seeds_of
from engine.progress import Progress, unwatched
from engine.studies.session import LabSession
from engine.studies.study import Study
from sessions import disk, store
from sessions.store import Saved

LEDGER = "confirmations.jsonl"
FIRST_FRESH_SEED = 1_000_001


class Attempt(msgspec.Struct):
    """One line of the ledger, which outlives a session file that is deleted or replaced."""

    fingerprint: str
    file: str
    attempt: int
    first_seed: int
    last_seed: int


def fingerprint(session: LabSession) -> str:
    """Names a study by its lab, settings and round, so that a copy or a rename is still the same study."""
    settings = {name: value for name, value in session.settings.items() if name != "seeds"}
    return hashlib.sha256(repr((session.lab.name, settings, session.round)).encode()).hexdigest()[:16]


def attempts(folder: Path) -> list[Attempt]:
    ledger = folder / LEDGER
    if not ledger.exists():
        return []
    found = []
    for line in disk.read_bytes(ledger, store.SIZE_LIMIT).removeprefix(codecs.BOM_UTF8).splitlines():
        with suppress(ValueError, msgspec.DecodeError):  # cut off by a crash, before that attempt showed any result
            found.append(msgspec.json.decode(line, type=Attempt))
    return found


def attempts_at(saved: Saved) -> int:
    """How many times this study has been put to fresh seeds, as far as its folder knows."""
    if not isinstance(session := saved.session, LabSession):
        return 0
    study = fingerprint(session)
    known = [attempt.attempt for attempt in attempts(saved.path.parent) if attempt.fingerprint == study]
    return max([session.origin.attempt if session.origin else 0, *known])


def confirm(saved: Saved, into: Path, progress: Progress = unwatched) -> LabSession:
    """The study on seeds that no session or attempt in its own folder or in `into` has used."""
    session = saved.session
    if not isinstance(session, LabSession):
        raise InputError(f"{saved.path}: imported results cannot be run again; run new seeds and import them")
    if saved.evidence.doubt:
        raise InputError(saved.evidence.doubt)
    study, folders = fingerprint(session), {saved.path.parent.resolve(), into.resolve()}
    earlier = [attempt for folder in folders for attempt in attempts(folder)]
    neighbours = [session, *(other for folder in folders for other in _lab_sessions(folder))]
    numbers = [attempt.attempt for attempt in earlier if attempt.fingerprint == study]
    numbers += [other.origin.attempt for other in neighbours if other.origin and fingerprint(other) == study]
    seen = {seed for other in neighbours for seed in seeds_of(other.settings)}

    count = len(seeds_of(session.settings))
    first = max([FIRST_FRESH_SEED, *(attempt.last_seed + 1 for attempt in earlier)])
    while taken := seen.intersection(range(first, first + count)):
        first = max(taken) + 1
    file = session.origin.file if session.origin else saved.path.name
    origin = Origin(file, study, max(numbers, default=0) + 1)
    settings = {**session.settings, "seeds": tuple(range(first, first + count))}
    fresh = Study(session.lab, settings).freeze(session.round, session.criterion, progress, origin)

    line = msgspec.json.encode(Attempt(study, file, origin.attempt, first, first + count - 1))
    with suppress(InputError):  # the original may be in a read-only folder; the output's folder then counts alone
        for folder in folders - {into.resolve()}:
            disk.append_line(folder / LEDGER, line)
    disk.append_line(into / LEDGER, line)
    return replace(fresh, aliases=session.aliases)


def with_other_attempts(fresh: Saved, original: Saved) -> Evidence:
    """Its evidence, with the same study's other attempts that stand beside it or beside the original."""
    study = fresh.evidence.origin and fresh.evidence.origin.fingerprint
    sessions = (own for folder in {fresh.path.parent, original.path.parent} for own in _lab_sessions(folder))
    others = tuple(own.evidence for own in sessions if own.origin and own.origin.fingerprint == study)
    return replace(fresh.evidence, other_attempts=others)


def _lab_sessions(folder: Path) -> list[LabSession]:
    found = []
    for path in filter(Path.is_file, folder.glob("*.toml")):
        with suppress(InputError):
            if isinstance(session := store.read(path), LabSession):
                found.append(session)
    return found
