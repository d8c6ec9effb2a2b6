"""The loggers whose files need no flags. Each is described in `loggers.toml`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files

import msgspec

from sessions.importing.options import Repeats


class Logger(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str = ""
    """Empty for a table that no known logger wrote."""
    has: tuple[str, ...] = ()
    step: tuple[str, ...] | None = None
    """The first of these that is there holds the steps. With none given, the usual headings do."""
    order: str | None = None
    """In place of steps, rows are episodes in this column's order, and runs end at different counts."""
    run: tuple[str, ...] = ()
    """The first of these that is there holds each run's name."""
    heading: str | None = None
    """Reads a run's name and a metric from each heading."""
    bounds: tuple[str, ...] = ()
    """The endings of columns that equal their value's column, unless that is a mean over runs."""
    metrics: tuple[str, ...] = ()
    """Those that are there are read, the headline first. With none there, the scores are."""
    higher_is_better: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    repeats: Repeats | None = None
    """What to make of several values at one step."""


LOGGERS = msgspec.toml.decode(files(__package__).joinpath("loggers.toml").read_bytes(), type=dict[str, list[Logger]])


def matching(patterns: Sequence[str], headings: Sequence[str]) -> list[str]:
    """In the order of the patterns."""
    found = (heading for pattern in patterns for heading in headings if re.fullmatch(pattern, heading, re.IGNORECASE))
    return list(dict.fromkeys(found))


@lru_cache(64)
def logger_of(headings: tuple[str, ...]) -> Logger:
    fitting = (logger for logger in LOGGERS["logger"] if all(matching([own], headings) for own in logger.has))
    return next(fitting, Logger())
