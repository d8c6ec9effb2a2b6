"""What the user says about their files, where the files do not make it plain."""

import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Rows = Literal["runs", "steps"]
Columns = Literal["methods", "conditions", "seeds", "steps", "metrics"]
Repeats = Literal["last", "mean"]


@dataclass(frozen=True, kw_only=True)
class Options:
    method: tuple[str, ...] = ()
    condition: tuple[str, ...] = ()
    seed: tuple[str, ...] = ()
    """Each of these three is joined from the columns that it names."""
    step: str | None = None
    metric: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    where: tuple[str, ...] = ()
    pattern: str | None = None
    rows: Rows | None = None
    columns: Columns | None = None
    repeats: Repeats | None = None
    at: float | None = None
    summary: str | None = None
    skip_missing: bool = False
    unpaired: bool = False
    lower_is_better: tuple[str, ...] = ()
    higher_is_better: tuple[str, ...] = ()
    criterion: float | None = None
    normalise: Path | None = None
    alias: tuple[str, ...] = ()
    decimal: str | None = None
    encoding: str | None = None


def flag(name: str, *values: str) -> str:
    """As it is typed in a shell, once for each value."""
    return " ".join(f"--{name} {shlex.quote(value)}" for value in values)
