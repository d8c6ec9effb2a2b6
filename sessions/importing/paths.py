"""Finding the files, and the names that their paths hold."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from engine.errors import InputError
from engine.text.phrases import counted, listed

SUFFIXES = {".csv", ".tsv", ".txt"}
ROLES = ("method", "condition", "seed")
SEED_IN_NAME = re.compile(r"(?:^|[-_. ])(?:seed|run|s)[-_= ]?(\d+)(?=$|[-_. ])|(?:^|[-_ ])(\d+)$", re.IGNORECASE)

Names = dict[str, str]


def find_files(paths: Sequence[Path], pattern: str | None, notes: list[str]) -> dict[Path, Names]:
    """Each file once, with the names that `pattern` reads from its path."""
    matcher = None if pattern is None else _compile(pattern)
    found: dict[Path, tuple[Path, Names]] = {}
    for path in paths:
        inside = sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]
        passed_over = []
        for file in inside:
            match = matcher and matcher.search(Path(os.path.normpath(file.absolute())).as_posix())
            tabular = file.suffix.lower() in SUFFIXES and not file.name.startswith(".")
            if match or (not matcher and (tabular or file == path)):
                found.setdefault(file.resolve(), (file, match.groupdict() if match else {}))
            elif file == path:
                raise InputError(f"{path}: does not match --pattern {pattern}")
            elif tabular:
                passed_over.append(str(file))
        if passed_over:
            count = counted(len(passed_over), "file")
            notes.append(f"Left out {count} that --pattern does not match: {listed(passed_over, most=3)}.")
    if not found:
        raise InputError(f"{paths[0]}: holds no {'file that matches --pattern' if pattern else 'CSV, TSV or TXT file'}")
    return dict(found.values())


def _compile(pattern: str) -> re.Pattern[str]:
    parts, seen = [], set()
    for piece in re.split(r"(\{\w*\}|\*+|\?)", pattern):
        role = piece[1:-1]
        if piece.startswith("{") and piece.endswith("}"):
            if role not in ROLES:
                raise InputError(f"--pattern: {piece} is not {{method}}, {{condition}} or {{seed}}")
            parts.append(f"(?P={role})" if role in seen else f"(?P<{role}>[^/]+)")
            seen.add(role)
        else:
            parts.append({"*": "[^/]*", "**": ".*", "?": "[^/]"}.get(piece, re.escape(piece)))
    return re.compile(f"(?:^|/){''.join(parts)}$")


def guess_names(files: Sequence[Path]) -> dict[Path, Names] | None:
    """Methods and seeds from the parts of the paths that vary; None where more varies than that."""
    parts = [list(file.resolve().with_suffix("").parts) for file in files]
    if len({len(path) for path in parts}) > 1:
        return None
    names: dict[Path, Names] = {file: {} for file in files}
    methods = []
    for level in zip(*parts, strict=True):
        if len(set(level)) == 1:
            continue
        seeds = [SEED_IN_NAME.search(part) for part in level]
        if all(seeds):
            for file, seed in zip(files, filter(None, seeds), strict=True):
                names[file]["seed"] = seed[1] or seed[2]
            level = tuple(SEED_IN_NAME.sub("", part, count=1).strip("-_. ") for part in level)
        if len(set(level)) > 1:
            methods.append(level)
    if len({len(set(level)) for level in methods} | {len(set(zip(*methods, strict=True)))}) > 1 and methods:
        return None
    for index, file in enumerate(files):
        names[file]["method"] = methods[0][index] if methods else file.stem if len(files) == 1 else "results"
    return names
