"""Picking out sessions by their settings: "with bonus 8", "the smaller budget", "the default run"."""

from collections.abc import Iterable
from dataclasses import dataclass

from scout_tui.engine.claims.body import Body
from scout_tui.engine.settings import Value, same_value


@dataclass(frozen=True)
class Pick:
    files: frozenset[int]
    stated: tuple[tuple[str, Value], ...] = ()
    named: frozenset[str] = frozenset()
    """The settings mentioned, with a value or without."""
    within: frozenset[int] | None = None
    """The files that `stated` is said of, where other words have singled them out."""
    every: bool = False
    """Whether `stated` is said to hold throughout."""

    def __and__(self, other: "Pick") -> "Pick":
        limits = [limit for pick in (self, other) if (limit := pick.within if pick.stated else pick.files) is not None]
        within = frozenset.intersection(*limits) if limits else None
        stated, named = self.stated + other.stated, self.named | other.named
        return Pick(self.files & other.files, stated, named, within, self.every or other.every)


def files_of(picks: Iterable[Pick]) -> frozenset[int]:
    return frozenset(file for pick in picks for file in pick.files)


def with_value(body: Body, name: str, value: Value) -> Pick:
    files = frozenset(file for file in body.every_file if same_value(body.setting(file, name), value))
    return Pick(files, ((name, value),), frozenset({name}))


def each_value(body: Body, name: str) -> tuple[Pick, ...]:
    """A pick for each value that the setting has, smallest first."""
    values = {value for file in body.every_file if (value := body.setting(file, name)) is not None}
    ordered = sorted(values, key=lambda value: (value, "") if isinstance(value, int | float) else (0, str(value)))
    return tuple(Pick(with_value(body, name, value).files, named=frozenset({name})) for value in ordered)


def extreme(body: Body, name: str, highest: bool) -> Pick:
    """The files with the larger or the smaller value; none, unless there are exactly two values."""
    picks = each_value(body, name)
    return picks[highest] if len(picks) == 2 else Pick(frozenset(), named=frozenset({name}))


def each_file(body: Body) -> tuple[Pick, ...]:
    return tuple(Pick(frozenset({file})) for file in sorted(body.every_file))


def departures(body: Body, file: int) -> set[str]:
    """The settings that are not the defaults."""
    evidence = body.files[file]
    return {setting.name for setting in evidence.design.settings if evidence.settings[setting.name] != setting.default}


def default(body: Body, name: str | None = None) -> Pick:
    """The files at the default of one setting, or else of those that tell the files apart."""
    names = {name} if name else body.varied or set(body.settings)
    files = frozenset(file for file in body.every_file if body.files[file].design.settings)
    return Pick(
        frozenset(file for file in files if not departures(body, file) & names), named=frozenset({name} if name else ())
    )
