"""One file, read: its sheet, its layout, and the names that its path adds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from engine.errors import InputError
from engine.progress import Progress
from engine.text.phrases import listed
from sessions.importing import labels, rows
from sessions.importing.beside import differing_settings
from sessions.importing.copies import original_of
from sessions.importing.files import find_files
from sessions.importing.formats import read_sheet
from sessions.importing.labels import Guess
from sessions.importing.layout import Layout, read_layout
from sessions.importing.options import Options
from sessions.importing.pattern import Pattern
from sessions.importing.roles import Roles, read_roles
from sessions.importing.sheet import Column, Sheet
from sessions.importing.vocabulary import Names


@dataclass(frozen=True)
class Source:
    sheet: Sheet
    label: str
    """Its path below the common folder. The files of one run share it."""
    in_path: Names
    """By --pattern."""
    guess: Guess
    roles: Roles

    def layout(self, options: Options) -> Layout:
        return read_layout(self.sheet, self.roles, options, self.in_path, self.guess.names)


class Sources:
    def __init__(self, paths: Sequence[Path], options: Options, notes: list[str]) -> None:
        self._options, self._notes = options, notes
        self.pattern = Pattern(options.pattern) if options.pattern else None
        self.files = sorted(find_files(paths, self.pattern, notes), key=lambda file: original_of(file) != file)
        self._labels = labels.path_labels(self.files)
        self._guesses = cache(lambda each_a_run: labels.guess(list(self._labels.values()), each_a_run, ".*"))
        self._settings = differing_settings(self.files)
        self._offered: dict[str, None] = {}

    def each(self, progress: Progress) -> Iterator[Source]:
        """Those with a row to read."""
        unwanted, none = [], True
        for index, file in enumerate(self.files):
            progress(index / len(self.files))
            if not (self.pattern or self._guesses(True)[self._labels[file]].wanted):
                unwanted.append(file)
            elif source := self._read(file):
                none = False
                yield source
        if unwanted:
            self._notes.append(f"Left out the logs of training, which --pattern can choose: {listed(unwanted, 2)}.")
        if none and self._offered:
            raise InputError(f"--where keeps no row; there is {listed(list(self._offered))}")

    def _read(self, file: Path) -> Source | None:
        options, label = self._options, self._labels[file]
        sheet = self._with_settings(read_sheet(file, options))
        in_path = (self.pattern and self.pattern.of_path(file)) or {}
        guess = self._guesses(True)[label]
        whole, sheet = sheet, rows.where(sheet, options.where, guess.names | in_path)
        if not sheet.lines.size:
            asked = filter(None, (whole.find(text.partition("=")[0]) for text in options.where))
            self._offered |= dict.fromkeys(f"{own.heading}={text}" for own in asked for text in own.distinct[:12])
            return None
        roles = read_roles(sheet, options, in_path, guess.names)
        unheaded = [column for column in roles.free if column.invented]
        others = [*roles.of.get("seed", []), *roles.of.get("run", []), *unheaded]
        if roles.step and roles.step.cells.type == "string" and not roles.step.text(len(sheet.lines) - 1)[:1].isdigit():
            others.append(roles.step)
        if (kept := rows.without_summaries(sheet, roles.of.get("method", []), others)) is not sheet:
            sheet, roles = kept, read_roles(kept, options, in_path, guess.names)
        if any(len(column.distinct) > 1 for column in roles.of.get("seed", []) + roles.of.get("run", [])):
            guess = self._guesses(False)[label]
        return Source(sheet, label, in_path, guess, roles)

    def _with_settings(self, sheet: Sheet) -> Sheet:
        settings = self._settings.get(sheet.path.parent, {}).items()
        added = [Column.of(name, [value] * len(sheet.lines), aside=True) for name, value in settings]
        return replace(sheet, columns=[*sheet.columns, *(own for own in added if own.heading not in sheet.header)])
