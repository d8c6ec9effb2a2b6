"""`NAME.scout.toml`, the file beside a report: its evidence, its nicknames and its stored readings."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
import tomli
import tomli_w
from msgspec.structs import replace

from engine.claims.findings import Source, StoredReading, key_of
from engine.errors import InputError
from sessions import disk
from sessions.report import SIDECAR_SUFFIX

if TYPE_CHECKING:
    from engine.claims.checker import Checker
    from sessions.store import Saved

FORMAT = 1
SIZE_LIMIT = 16 * disk.MIB


class Sidecar(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    format: int
    evidence: tuple[str, ...] = ()
    """Relative to this file, as `main` is."""
    main: str | None = None
    names: dict[str, tuple[str, ...]] = {}
    """Nicknames, by the name of a method, condition, metric or session file."""
    readings: tuple[StoredReading, ...] = ()

    def evidence_paths(self, report: Path) -> list[Path]:
        return [report.parent / name for name in self.evidence]

    def main_among(self, report: Path, paths: Iterable[Path]) -> int | None:
        main = self.main and (report.parent / self.main).resolve()
        return next((place for place, path in enumerate(paths) if path.resolve() == main), None)

    def checker(self, report: Path, evidence: Sequence["Saved"]) -> "Checker":
        from engine.claims.checker import Checker  # NumPy and the reader are slow to import

        main = self.main_among(report, (saved.path for saved in evidence))
        return Checker([saved.evidence for saved in evidence], main, self.names)

    def with_evidence(self, report: Path, paths: Iterable[Path], main: Path | None) -> "Sidecar":
        def relative(path: Path) -> str:
            return Path(os.path.relpath(path.resolve(), report.parent.resolve())).as_posix()

        return replace(self, evidence=tuple(map(relative, paths)), main=main and relative(main))

    def with_readings(self, *entries: StoredReading) -> "Sidecar":
        """Each takes the place of an earlier one for its sentence, but a model's never takes the writer's."""
        newest: dict[object, StoredReading] = {}
        for entry in reversed((*self.readings, *entries)):
            newest.setdefault((entry.key, entry.context, entry.by), entry)
        return replace(self, readings=tuple(reversed(newest.values())))

    def without_reading(self, text: str, context: str) -> "Sidecar":
        """Gives a sentence back to the built-in reader."""
        kept = (own for own in self.readings if own.key != key_of(text) or own.context not in (None, context))
        return replace(self, readings=tuple(kept))

    def with_nickname(self, name: str, nickname: str) -> "Sidecar":
        """A nickname means one thing at a time."""
        names = {
            own: tuple(n for n in known if n.casefold() != nickname.casefold()) for own, known in self.names.items()
        }
        names[name] = (*names.get(name, ()), nickname)
        return replace(self, names={own: known for own, known in names.items() if known})


EMPTY = Sidecar(FORMAT)


def path_for(report: Path) -> Path:
    return report.with_name(report.stem + SIDECAR_SUFFIX)


def read(report: Path) -> Sidecar:
    """An empty one, where the report has none."""
    path = path_for(report)
    return _loads(disk.read_text(path, SIZE_LIMIT), path) if path.exists() else EMPTY


def update(report: Path, change: Callable[[Sidecar], Sidecar]) -> Sidecar:
    """Changes the file as it is now, so that an edit by hand is kept. One with comments is first copied."""
    path, old = path_for(report), read(report)
    if (new := change(old)) == old:
        return new
    if path.exists() and _has_comments(data := disk.read_bytes(path, SIZE_LIMIT), old):
        disk.write_numbered(path.with_name(f"{path.name}.original"), data)
    if len(text := _dumps(new).encode(errors="replace")) > SIZE_LIMIT:
        raise InputError(f"{path}: would pass the limit of {SIZE_LIMIT // disk.MIB} MiB")
    with disk.naming(path, "written"):
        path.parent.mkdir(parents=True, exist_ok=True)
    disk.replace(path, text)
    return new


def store_readings(report: Path, entries: Iterable[StoredReading]) -> Sidecar:
    return update(report, lambda sidecar: sidecar.with_readings(*entries))


def _has_comments(data: bytes, sidecar: Sidecar) -> bool:
    return data.count(b"#") > _dumps(sidecar).count("#")


def _loads(text: str, path: Path) -> Sidecar:
    try:
        table = tomli.loads(text)
        if (version := table.get("format")) != FORMAT:
            newer = isinstance(version, int) and version > FORMAT
            raise InputError(
                f"{path}: " + ("was written by a newer scout-tui" if newer else f"must have format = {FORMAT}")
            )
        sidecar = msgspec.convert(table, Sidecar)
    except (tomli.TOMLDecodeError, msgspec.ValidationError, RecursionError) as error:
        raise InputError(f"{path}: {error}") from None
    if any(entry.by is Source.BUILT_IN for entry in sidecar.readings):
        raise InputError(f'{path}: a reading is by "writer" or by "model"')
    if any("\0" in name for name in (*sidecar.evidence, sidecar.main or "")):
        raise InputError(f"{path}: a file's name holds a null character")
    return sidecar


def _dumps(sidecar: Sidecar) -> str:
    table = {key: value for key, value in msgspec.to_builtins(sidecar).items() if value}
    entries = ({key: value for key, value in entry.items() if value is not None} for entry in table.pop("readings", ()))
    return "\n".join([tomli_w.dumps(table), *(f"[[readings]]\n{tomli_w.dumps(entry)}" for entry in entries)])
