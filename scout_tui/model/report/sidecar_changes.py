"""What the app's keys do to the file beside a report. Each takes the file's contents last, and returns new ones."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from engine.claims.findings import StoredReading
from engine.errors import InputError
from sessions.sidecar import Sidecar


def listed_paths(report: Path, kept: Sidecar) -> list[Path]:
    """The evidence, each file once and by its real path."""
    return list(dict.fromkeys(path.resolve() for path in kept.evidence_paths(report)))


def _main(report: Path, kept: Sidecar) -> Path | None:
    return (report.parent / kept.main).resolve() if kept.main else None


def add_session(report: Path, session: Path, kept: Sidecar) -> Sidecar:
    paths = listed_paths(report, kept)
    return kept if session.resolve() in paths else kept.with_evidence(report, [*paths, session], _main(report, kept))


def insert_session(report: Path, session: Path, place: int, is_main: bool, kept: Sidecar) -> Sidecar:
    paths = [path for path in listed_paths(report, kept) if path != session.resolve()]
    paths.insert(place, session)
    return kept.with_evidence(report, paths, session if is_main else _main(report, kept))


def drop_session(report: Path, session: Path, kept: Sidecar) -> Sidecar:
    gone, main = session.resolve(), _main(report, kept)
    paths = (path for path in listed_paths(report, kept) if path != gone)
    return kept.with_evidence(report, paths, None if main == gone else main)


def set_main(report: Path, session: Path | None, kept: Sidecar) -> Sidecar:
    return kept.with_evidence(report, listed_paths(report, kept), session)


def replace_session(report: Path, old: Path, new: Path, kept: Sidecar) -> Sidecar:
    """The new file takes the old one's place: in the list, as the main session, and in nicknames and readings."""
    gone, paths, main = old.resolve(), listed_paths(report, kept), _main(report, kept)
    if gone not in paths or gone == new.resolve():
        return kept
    paths = list(dict.fromkeys(new.resolve() if path == gone else path for path in paths))
    return structs.replace(
        kept.with_evidence(report, paths, new if main == gone else main),
        names={new.name if name == old.name else name: known for name, known in kept.names.items()},
        readings=tuple(_renamed(entry, old, new) for entry in kept.readings),
    )


def _renamed(entry: StoredReading, old: Path, new: Path) -> StoredReading:
    if "file" in entry.reading:  # the parser is slow to load, and most readings name no file
        from engine.claims.editing import with_file_renamed
        from engine.claims.notation.parsing import parse
        from engine.claims.notation.printing import notation

        with suppress(InputError):
            before = parse(entry.reading)
            if (after := with_file_renamed(before, old.name, new.name)) != before:
                return replace(entry, reading=notation(after))
    return entry


def forget_nickname(nickname: str, kept: Sidecar) -> Sidecar:
    names = {name: tuple(n for n in own if n.casefold() != nickname.casefold()) for name, own in kept.names.items()}
    return structs.replace(kept, names={name: own for name, own in names.items() if own})
