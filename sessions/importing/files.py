"""Finding the files of results, among all else that a folder of runs holds."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from engine.errors import InputError
from engine.text.phrases import counted, listed
from sessions.importing.formats import mlflow
from sessions.importing.options import Options
from sessions.importing.pattern import Pattern
from sessions.importing.vocabulary import CLUTTER, kind_of

MOST_FILES = 500_000


def find_files(paths: Sequence[Path], pattern: Pattern | None, notes: list[str]) -> list[Path]:
    """Each file once. A pattern that matches no path is for the names of runs inside the files."""
    inside = {path: sorted(_walk(path)) if path.is_dir() else [path] for path in paths}
    if pattern and any(pattern.of_path(file) is not None for files in inside.values() for file in files):
        chosen = [file for path, files in inside.items() for file in _matching(path, files, pattern, notes)]
    else:
        in_folders = [file for path, files in inside.items() for file in files if file != path]
        chosen = [*(path for path in paths if not path.is_dir()), *_of_one_kind(in_folders, notes)]
    if not chosen:
        raise InputError(f"{paths[0]}: holds no CSV, TSV, TXT, JSON, Parquet, Excel, NumPy or TensorBoard file")
    return list({file.resolve(): file for file in chosen}.values())


def files_read(paths: Sequence[Path], options: Options) -> Iterator[Path]:
    """All that an import may read, and so must never be replaced by it."""
    yield from filter(None, [options.normalise])
    for path in paths:
        yield from (file for file in _walk(path) if file.suffix != ".toml") if path.is_dir() else [path]


def _walk(folder: Path) -> Iterator[Path]:
    met = 0
    for parent, folders, names in os.walk(folder):
        if (met := met + len(folders) + len(names)) > MOST_FILES:
            raise InputError(f"{folder}: holds more than the limit of {MOST_FILES:,} files; choose a folder inside it")
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        yield from (Path(parent, name) for name in names if not name.startswith((".", "~$")))


def _kind(file: Path) -> int | None:
    if file.name == mlflow.EXPERIMENT_FILE:
        return -1 if mlflow.runs_beside(file) else None
    return kind_of(file.name)


def _matching(path: Path, files: list[Path], pattern: Pattern, notes: list[str]) -> list[Path]:
    matches = {file: pattern.of_path(file) is not None for file in files}
    if matches.get(path) is False:
        raise InputError(f"{path}: does not match --pattern {pattern.text}")
    kept = [file for file in files if matches[file]]
    suffixes = {file.suffix for file in kept}
    if others := [file for file in files if not matches[file] and file.suffix in suffixes]:
        notes.append(f"Left out {counted(len(others), 'file')} that --pattern does not match: {listed(others, 3)}.")
    return kept


def _of_one_kind(files: list[Path], notes: list[str]) -> list[Path]:
    kinds = {file: kind for file in files if (kind := _kind(file)) is not None}
    kinds = {file: kind for file, kind in kinds.items() if file.stem.lower() not in CLUTTER} or kinds
    folders: dict[int, set[Path]] = {}
    for file, kind in kinds.items():
        folders.setdefault(kind, set()).add(file.parent)
    chosen = min(folders, key=lambda kind: (kind >= 0, len(folders[kind]) == 1, kind), default=None)
    if others := [file for file, kind in kinds.items() if kind != chosen]:
        count = counted(len(others), "file")
        notes.append(f"Left out {count} of another kind, which --pattern can choose: {listed(others, 2)}.")
    return [file for file, kind in kinds.items() if kind == chosen]
