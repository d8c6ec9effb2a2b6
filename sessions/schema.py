"""The shape of a session file. `docs/format.md` describes it for readers."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

FORMAT = 3
"""The newest. A file is written in the oldest format that can hold it."""
LONGEST_NAME = 200
LARGEST = 1e100
"""Squares of larger numbers would overflow."""

Number = Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]
Count = Annotated[int, Meta(ge=0, le=2**53)]
Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]


class Section(Struct, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    pass


class CriterionSection(Section, kw_only=True):
    bar: Number
    declared_before_run: bool


class OriginSection(Section, kw_only=True):
    file: str
    fingerprint: str
    attempt: Annotated[int, Meta(ge=1)]


class End(Section, kw_only=True):
    """Written last, so that a file cut short anywhere is known to be."""

    complete: bool


class LabFile(Section, kw_only=True):
    format: int
    lab: str
    round: int
    round_selection: Literal["planned", "development"]
    settings: dict[str, int | float | str | list[int]]
    criterion: CriterionSection
    origin: OriginSection | None = None
    aliases: dict[str, tuple[Name, ...]] | None = None
    runs: list[dict[str, Any]]
    end: End


class RunSection(Section, kw_only=True):
    method: Name
    condition: Name | None = None
    seed: int | Name
    results: Annotated[dict[str, Number], Meta(min_length=1)]
    steps: tuple[Number, ...] = ()
    curves: dict[str, tuple[Number, ...]] | None = None


class MissingSection(Section, kw_only=True):
    method: Name
    condition: Name | None = None
    seed: int | Name


class ImportedFile(Section, kw_only=True):
    format: int
    lab: str
    metrics: Annotated[tuple[Name, ...], Meta(min_length=1)]
    lower_is_better: tuple[str, ...]
    higher_is_better: tuple[str, ...] = ()
    seeded: bool
    run_count: int
    condition_name: Name | None = None
    step_name: str | None = None
    step: Number | None = None
    summary: str | None = None
    notes: tuple[str, ...] = ()
    criterion: CriterionSection | None = None
    aliases: dict[str, tuple[Name, ...]] | None = None
    scales: dict[str, tuple[Number, Number]] | None = None
    missing_runs: tuple[MissingSection, ...] = ()
    runs: Annotated[list[RunSection], Meta(min_length=1)]
    end: End
