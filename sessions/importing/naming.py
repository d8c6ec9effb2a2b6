"""Whose each value is: the names from a row, a heading, a run's label and the path, put together."""

import re
import unicodedata
from typing import NamedTuple

from engine.errors import InputError
from engine.evidence.results import Seed
from engine.text.phrases import listed, printable
from sessions.importing import labels, vocabulary
from sessions.importing.labels import Guess
from sessions.importing.layout import Layout
from sessions.importing.options import Options
from sessions.importing.pattern import Pattern
from sessions.importing.sources import Source
from sessions.importing.traces import JOINER
from sessions.importing.vocabulary import Names
from sessions.schema import LONGEST_NAME

LEFT_OVER = "path", "run name"
"""Words of a path or a label that no role took. `--ignore` knows them by these names."""


class RunName(NamedTuple):
    method: str
    condition: str | None
    seed: Seed

    def __str__(self) -> str:
        return f"{group_name(self[:2])} seed {self.seed}"


def group_name(group: tuple[str, str | None]) -> str:
    return " on ".join(filter(None, group))


class Namer:
    """For one source. What a column, a heading or --pattern says outranks a guess from a label or the path."""

    def __init__(self, source: Source, layout: Layout, options: Options, pattern: Pattern | None, alone: bool) -> None:
        self._source, self._options = source, options
        self._fallback = source.sheet.path.stem if alone and not pattern else "results"
        in_rows = [text for column in layout.roles.of.get("run", []) for text in column.distinct]
        runs = in_rows or [own.names["run"] for own in layout.measurements if "run" in own.names]
        self._labels = self._read_labels(runs, pattern) if runs else {}
        if common := next((guess.common for guess in self._labels.values()), source.guess.common):
            self._fallback = common if vocabulary.is_method(common) else self._fallback
        self._labels_name_methods = any(map(vocabulary.is_method, runs))
        if pattern and not runs and pattern.of_path(source.sheet.path) is None:
            raise InputError(f"{source.sheet.path}: does not match --pattern {pattern.text}")
        columns = layout.roles.of.get("method", [])
        self._only_settings = all(own.aside or vocabulary.is_setting(own.heading) for own in columns) and bool(columns)
        self._in_batches = "method" in layout.headed
        """A table with a column per method is often continued in `walker2.csv`."""
        self.has_curves = layout.gives("step") or options.rows == "steps" or bool(options.summary)
        counted = self.has_curves or source.guess.sure_of_seed or not layout.headed
        self._seed_in_path = "seed" in source.guess.names and counted and options.rows != "runs"
        self.has_seeds = layout.gives("seed") or bool(runs) or "seed" in source.in_path or self._seed_in_path

    def _read_labels(self, runs: list[str], pattern: Pattern | None) -> dict[str, Guess]:
        if pattern is None or pattern.of_path(self._source.sheet.path) is not None:
            return labels.guess(runs)
        found = {run: pattern.of_name(run) for run in runs}
        if odd := [run for run, names in found.items() if names is None]:
            raise InputError(f"{self._source.sheet.path}: --pattern {pattern.text} does not match {listed(odd, 3)}")
        return {run: Guess(names or {}, sure_of_seed=True) for run, names in found.items()}

    def complete(self, in_sheet: Names) -> Names | None:
        """With a method, and perhaps words that are `LEFT_OVER`. None for a run that is not wanted."""
        source, names = self._source, dict(in_sheet)
        for role, name in source.in_path.items():
            names[role] = f"{name}{JOINER}{names[role]}" if role in names and getattr(self._options, role) else name
        if "run" in names:
            if not (guess := self._labels[names["run"]]).wanted:
                return None
            named = "method" in names or ("method" in source.guess.names and not self._labels_name_methods)
            if not (named and (guess.doubt or "seed" in names)):  # else the label only tells runs apart
                self._add(names, guess, LEFT_OVER[1], names["run"])
            names.setdefault("seed", names["run"])
        if not source.in_path:
            self._add(names, source.guess, LEFT_OVER[0], source.label)
        elif "seed" in source.guess.names:
            names.setdefault("seed", source.guess.names["seed"])
        if not self.has_seeds:
            names.pop("seed", None)
        names.setdefault("method", self._fallback)
        return names

    def _add(self, names: Names, guess: Guess, left_over: str, label: str) -> None:
        words = guess.names.get("method")
        if "method" not in names and guess.doubt:
            raise InputError(f"{self._source.sheet.path}: in {label!r}, {guess.doubt}")
        if "method" in names and words:
            if self._only_settings and not guess.doubt and "seed" in guess.names:
                names["method"] = f"{words}{JOINER}{names['method']}"
            elif left_over not in self._options.ignore:
                names[left_over] = re.sub(r"(?<=[a-z]{3})\d$", "", words) if self._in_batches else words
        for role, name in guess.names.items():
            names.setdefault(role, name)


class Spellings:
    """The first spelling met of each name, so that "ppo" and "PPO" are one method."""

    def __init__(self, notes: list[str]) -> None:
        self._notes = notes
        self._first: dict[tuple[str, str], str] = {}
        self._known: dict[tuple[str, str], str] = {}
        self.guessed_encoding = False
        """Case then means nothing in a name that is not ASCII."""

    def of(self, role: str, name: str) -> str:
        if (role, name) not in self._known:
            self._known[role, name] = self._spelled(role, name)
        return self._known[role, name]

    def seed(self, name: str) -> Seed:
        whole = re.fullmatch(r"(-?\d{1,18})([.,]0+)?", name)
        return int(whole[1]) if whole else self.of("seed", name)

    def _spelled(self, role: str, name: str) -> str:
        name = printable(unicodedata.normalize("NFC", name))  # macOS decomposes the names in paths
        if not 0 < len(name) <= LONGEST_NAME:
            raise InputError(f"the {role} {name[:30]!r} must have 1 to {LONGEST_NAME} characters")
        folded = " ".join(unicodedata.normalize("NFKC", name).casefold().split()).rstrip(".")
        folded = name if self.guessed_encoding and not name.isascii() else folded
        first = self._first.setdefault((role, folded), name)
        if first != name:
            self._notes.append(f"Took {name!r} for the {role} {first!r}.")
        return first
