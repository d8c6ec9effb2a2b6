"""Which columns of a sheet hold values, and what their headings say about them."""

import re
from dataclasses import dataclass, field

import numpy as np

from engine.errors import InputError
from engine.text.phrases import listed
from sessions.importing import vocabulary
from sessions.importing.labels import are_seeds
from sessions.importing.loggers import Logger, matching
from sessions.importing.numbers import NumberReader
from sessions.importing.options import Columns, Options
from sessions.importing.roles import Roles, is_index, require
from sessions.importing.sheet import Column, Sheet
from sessions.importing.vocabulary import HEADINGS, SUMMARY, Names, key_of, squeezed

SEED_HEADING = re.compile(r"(.*?)(?:(?<![a-z])(?:seed|run|trial)[-_ =#]?|(?<![a-z])s|^)(\d+)(?![\d.])", re.IGNORECASE)
MOST_METRICS = 6
"""A sheet with more is a training log, and only its scores are taken."""
NO_VALUES = {key for kind in (*vocabulary.ROLES, "step", "inner") for key in HEADINGS[kind]}


@dataclass(frozen=True)
class Measurement:
    """A column of values, and what its heading says about whose they are."""

    column: Column
    metric: str
    names: Names = field(default_factory=dict)
    """A method, condition, seed, step or "run"."""


@dataclass(frozen=True)
class Layout:
    shape: str
    roles: Roles
    measurements: list[Measurement]

    @property
    def headed(self) -> Names:
        """What the headings name, by the first of them."""
        return self.measurements[0].names if self.measurements else {}

    def gives(self, role: str) -> bool:
        return role in self.roles.of or role in self.headed

    def describe(self, sheet: Sheet) -> str:
        parts = [
            f"{'names of runs' if role == 'run' else role} from column{'s' * (len(own) > 1)} {_headings(own, 4)}"
            for role, own in self.roles.of.items()
        ]
        values = [measurement.column for measurement in self.measurements]
        used = {*values, *(column for own in self.roles.of.values() for column in own)}
        unused = [column for column in sheet.columns if column not in used and not column.invented]
        text = f"Read as {self.shape}: {', '.join([*parts, f'values from {_headings(values, 4)}'])}."
        return text + (f" Not used: {_headings(unused, 6)}." if unused else "")


def _headings(columns: list[Column], most: int) -> str:
    return listed([repr(column.heading[:30]) for column in columns], most)


def read_layout(sheet: Sheet, roles: Roles, options: Options, in_path: Names, guessed: Names) -> Layout:
    logger = roles.logger
    named = [column for name in options.metric if (column := sheet.find(name))]
    free = [column for column in roles.free if _may_hold_values(column)]
    numeric = [column for column in free if column.is_numeric]
    if logger.heading:
        return Layout(logger.name, roles, _per_run(sheet, numeric, logger))
    if "metric" in roles.of:
        value = require(sheet, "metric", "value")
        return Layout(logger.name or "a row per metric", roles, [Measurement(value, value.heading)])

    lone = options.metric[0] if options.metric and not named else "score"
    may_be_seeds = not (named or logger.name or "seed" in roles.of) and options.columns in (None, "seeds")
    if may_be_seeds and (per_seed := _per_seed(numeric, options)):
        return Layout("a column per seed", roles, per_seed)
    wide = [own for own in free if (own.is_numeric or not own.sample) and not SUMMARY.fullmatch(key_of(own.heading))]
    kind = options.columns or ("metrics" if named or logger.name else _kind(sheet, wide, roles, in_path, guessed))
    if kind != "metrics":
        role = kind.removesuffix("s")
        return Layout(f"a column per {role}", roles, [Measurement(own, lone, {role: own.heading}) for own in wide])

    values = [own for own in numeric if not (vocabulary.is_spread(own.heading) or vocabulary.is_setting(own.heading))]
    if len(values) == 1 and key_of(values[0].heading) in ("value", "score") and not named:
        only = in_path.get("metric") or guessed.get("metric") or (lone if options.metric else values[0].heading)
        return Layout(logger.name or "a long table", roles, [Measurement(values[0], only)])
    if not options.metric:
        by_heading = {column.heading: column for column in values}
        named = [by_heading[heading] for heading in chosen_metrics(list(by_heading), logger)]
    return Layout(logger.name or "a long table", roles, [Measurement(own, own.heading) for own in named])


def _may_hold_values(column: Column) -> bool:
    heading = column.heading
    return not (column.aside or column.invented or key_of(heading) in NO_VALUES or vocabulary.is_bookkeeping(heading))


def chosen_metrics(names: list[str], logger: Logger) -> list[str]:
    """The metrics that are read when no flag names any, the headline first."""
    if described := matching(logger.metrics, names):
        return described
    if not logger.name and len(names) <= MOST_METRICS:
        return vocabulary.ranked(names, of_a_log=False)
    ranked = vocabulary.ranked(names, of_a_log=True)
    results = [name for name in ranked if vocabulary.is_score(name) or vocabulary.has("held_out", name)]
    return list(dict.fromkeys([*ranked[:1], *results]))[: MOST_METRICS if logger.name else None]


def _per_run(sheet: Sheet, numeric: list[Column], logger: Logger) -> list[Measurement]:
    reader, found = NumberReader(sheet, None), []
    by_heading = {column.heading: column for column in numeric}
    for column in (own for own in numeric if not own.heading.endswith(logger.bounds)):
        bounds = [by_heading[name] for ending in logger.bounds if (name := column.heading + ending) in by_heading]
        values = reader.read(column).values
        if not all(np.array_equal(reader.read(bound).values, values, equal_nan=True) for bound in bounds):
            raise InputError(
                f"{sheet.path}: is a chart grouped over runs, not per-seed data ({column.heading!r} differs from its "
                f"{listed(logger.bounds)}); turn grouping off, and export it again"
            )
        match = re.fullmatch(logger.heading or "", column.heading)
        run, metric = (match["run"], match["metric"]) if match else ("", column.heading)
        if key_of(metric.rpartition("/")[2]) not in NO_VALUES and not vocabulary.is_bookkeeping(metric):
            found.append(Measurement(column, metric, {"run": run} if run else {}))
    return found


def _per_seed(values: list[Column], options: Options) -> list[Measurement]:
    """Columns like `seed_3` or `PPO seed 3`. What comes before the seed is the metric, or else a method."""
    found = {column: match for column in values if (match := SEED_HEADING.match(column.heading))}
    bare = [int(match[2]) for match in found.values() if not match.start(2)]
    if len(found) < 2 or (bare and not options.columns and not are_seeds(bare)):
        return []
    prefixes = {column: match[1].strip("-_:/ ") for column, match in found.items()}
    are_metrics = all(vocabulary.is_measure(prefix) or not prefix for prefix in prefixes.values())
    wanted = {squeezed(name) for name in options.metric} & {squeezed(prefix) for prefix in prefixes.values()}
    default = options.metric[0] if options.metric else None
    return [
        Measurement(column, (prefix if wanted else default) or prefix or "score", {"seed": found[column][2]})
        if are_metrics or wanted
        else Measurement(column, default or "score", {"seed": found[column][2], "method": prefix})
        for column, prefix in prefixes.items()
    ]


def _kind(sheet: Sheet, wide: list[Column], roles: Roles, in_path: Names, guessed: Names) -> Columns:
    """What the headings over several columns of numbers are the names of."""
    headings = [column.heading for column in wide if not is_index(column)]
    if len(headings) < 2 or any(vocabulary.is_measure(name) and not vocabulary.is_method(name) for name in headings):
        return "metrics"
    known, has_method = vocabulary.role_of(headings), "method" in {*roles.of, *in_path}
    if known == "condition" and "condition" not in {*roles.of, *in_path}:
        return "conditions"
    if not all(map(str.isdigit, headings)):
        if known == "method" and not has_method and not any(map(vocabulary.is_measure, headings)):
            return "methods"
        if has_method or ("seed" in {*in_path, *guessed} and roles.step):
            return "metrics"
        symbols = any(re.fullmatch("[f-z]", name) for name in headings)  # like x and y, but not a and b
        if not (roles.step or symbols or "run" in roles.of or any(map(vocabulary.is_measure, headings))):
            return "methods"
    raise InputError(
        f"{sheet.path}: nothing shows what the columns {listed(headings, 4)} are; say so with --columns methods, "
        "--columns conditions, --columns metrics, --columns seeds or --columns steps"
    )
