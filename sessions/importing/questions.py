"""Where nothing names a seed: the signs that rows are not runs."""

import math
import re

import numpy as np

from engine.errors import InputError
from engine.statistics.intervals import Floats
from sessions.importing import vocabulary
from sessions.importing.layout import Layout
from sessions.importing.naming import group_name
from sessions.importing.options import Options, flag
from sessions.importing.rows import NOT_PER_SEED
from sessions.importing.sheet import Column, Sheet
from sessions.importing.vocabulary import SUMMARY, key_of

PLUS_OR_MINUS = re.compile(r"[-+\d.,%]+\s*(±|\+/?-|\\pm|\()\s*[\d.]")
MOST_UNNAMED_RUNS = 200
FEWEST_FOR_A_TREND, TREND_Z = 10, -3
WHAT_ROWS_ARE = (
    "say that they follow one run with --rows steps, that they are its episodes with --repeats mean, "
    "or that each is a run with --rows runs"
)


def about_the_sheet(sheet: Sheet, layout: Layout, options: Options, has_seeds: bool, each_row: bool) -> None:
    roles = layout.roles
    if len(axes := [column.heading for column in roles.free if column.heading.startswith("axis ")]) > 1:
        raise InputError(
            f"{sheet.path}: nothing names the axes of its arrays; for runs by tasks say {flag('seed', axes[0])} "
            f"{flag('condition', axes[1])}, and for runs by steps {flag('seed', axes[0])} {flag('step', axes[1])}"
        )
    if has_seeds or options.rows or roles.logger.name:
        return
    if any(column.sample and PLUS_OR_MINUS.match(column.sample[0]) for column in roles.free):
        raise InputError(f"{sheet.path}: {NOT_PER_SEED}")
    for heading in (column.heading for column in sheet.columns if column.is_numeric and not layout.headed):
        if vocabulary.has("spread", heading) or SUMMARY.fullmatch(key_of(heading)):
            raise InputError(
                f"{sheet.path}: {NOT_PER_SEED} (it has {heading!r} and no seed column); import the runs themselves, "
                f"or, if these are single runs after all, say --rows {'runs' if each_row else 'steps'}"
            )
    inner = [column for column in roles.headed("inner") if len(column.distinct) > 1] if each_row else []
    if each_row and (inner := inner or [column for column in roles.free if _counts_rows(column, layout)]):
        name = inner[0].heading
        raise InputError(
            f"{sheet.path}: has no seed column, and rows that differ by {name!r} may not be separate runs; if they "
            f"follow one run, say {flag('step', name)}; if they are averaged, --repeats mean; if each is a run, "
            f"{flag('seed', name)}"
        )


def _counts_rows(column: Column, layout: Layout) -> bool:
    """Whether it goes 1, 2, 3 for each method, under a heading that is not known."""
    if column.invented or vocabulary.is_measure(column.heading) or vocabulary.is_method(column.heading):
        return False
    if (
        vocabulary.is_bookkeeping(column.heading)
        or len(column.distinct) < 3
        or not all(map(str.isdecimal, column.distinct))
    ):
        return False
    numbers, counts = sorted(map(int, column.distinct)), set(np.bincount(column.coded[0]).tolist())
    again = counts != {1} or any(vocabulary.is_method(own.column.heading) for own in layout.measurements)
    return numbers[0] < 2 and numbers[-1] - numbers[0] == len(numbers) - 1 and len(counts) == 1 and again


def about_the_rows(values: dict[tuple[str, str | None], Floats]) -> None:
    """`values` are each method's rows, in the order of the file."""
    largest = max(values, key=lambda group: len(values[group]))
    if len(values[largest]) > MOST_UNNAMED_RUNS:
        raise InputError(f"{group_name(largest)} has {len(values[largest]):,} rows and no seeds; {WHAT_ROWS_ARE}")
    long = {group: own for group, own in values.items() if len(own) >= FEWEST_FOR_A_TREND}
    if (trending := [group for group, own in long.items() if _follows_a_trend(own)]) and 2 * len(trending) >= len(long):
        raise InputError(
            f"the rows of {group_name(trending[0])} rise or fall like a curve's, and have no seeds; {WHAT_ROWS_ARE}"
        )


def _follows_a_trend(values: Floats) -> bool:
    """Von Neumann's test: neighbours are closer than independent runs would be."""
    count, spread = len(values), float(((values - values.mean()) ** 2).sum())
    ratio = float((np.diff(values) ** 2).sum()) / spread if spread else 2
    return (ratio - 2) / (2 * math.sqrt((count - 2) / (count**2 - 1))) < TREND_Z
