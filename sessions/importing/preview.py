"""The first file as it is read: its first rows, and what each column is taken for."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from engine.errors import InputError
from engine.progress import unwatched
from sessions.importing.flags import FLAGS
from sessions.importing.options import Options
from sessions.importing.sources import Sources

ROWS, OFFERED_VALUES = 40, 200
ROLE_FLAGS = ("method", "condition", "seed", "step", "metric", "ignore")
ROLE_WORDS = {"run": "run name", "metric": "metric name"}


class ShownColumn(NamedTuple):
    heading: str
    role: str
    """One of `ROLE_FLAGS`, or other words for one that no flag gives. Empty if it is not used."""
    cells: list[str]
    values: list[str]
    """Some of its distinct cells."""


@dataclass(frozen=True, eq=False)
class Preview:
    file: Path
    files: int
    rows: int
    columns: list[ShownColumn]


def preview(paths: Sequence[Path], options: Options) -> Preview:
    sources = Sources(paths, options, [])
    if (source := next(sources.each(unwatched), None)) is None:
        raise InputError(f"{paths[0]}: holds no values")
    sheet = source.sheet
    roles = {column: "ignore" for name in options.ignore if (column := sheet.find(name))}
    with suppress(InputError):  # the import itself asks that question
        for own in source.layout(options).measurements:
            roles[own.column] = f"a {next(iter(own.names))}" if own.names else "metric"
    for role, columns in source.roles.of.items():
        roles |= dict.fromkeys(columns, ROLE_WORDS.get(role, role))
    shown = [
        ShownColumn(own.heading, roles.get(own, ""), own.head(ROWS), own.first_distinct(OFFERED_VALUES))
        for own in sheet.columns
    ]
    return Preview(sheet.path, len(sources.files), len(sheet.lines), shown)


def with_role(options: Options, seen: Preview, metrics: Sequence[str], heading: str, role: str) -> Options:
    """The other columns keep their roles, so a second method column is joined to the first.

    `metrics` are those that are read now, in order. One that is made a metric again becomes the headline.
    """
    holders = [own.heading for own in seen.columns if own.role == role]
    if role == "metric":
        holders.sort(key=lambda name: metrics.index(name) if name in metrics else len(metrics))
    holders = list(FLAGS[role].values(options)) or holders
    for name in ROLE_FLAGS:
        options = FLAGS[name].minus(options, heading)
    return FLAGS[role].given(options, *[heading] * (role == "metric" and heading in holders), *holders, heading)
