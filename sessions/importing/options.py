"""What the user says about their files, where the headers do not make it plain."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Options:
    method: str | None = None
    condition: str | None = None
    seed: str | None = None
    step: str | None = None
    metrics: tuple[str, ...] = ()
    at: float | None = None
    lower_is_better: tuple[str, ...] = ()
    higher_is_better: tuple[str, ...] = ()
    pattern: str | None = None
    decimal: str | None = None
    skip_missing: bool = False
    criterion: float | None = None
