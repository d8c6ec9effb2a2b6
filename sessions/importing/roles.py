"""Which columns of a sheet say whose a value is, and when it was measured."""

import re
from dataclasses import dataclass, field

from engine.errors import InputError
from engine.text.phrases import listed
from sessions.importing import vocabulary
from sessions.importing.labels import COUNTER, SEED, SPLITS, are_seeds, guess
from sessions.importing.loggers import Logger, logger_of, matching
from sessions.importing.options import Options, flag
from sessions.importing.sheet import Column, Sheet
from sessions.importing.vocabulary import HEADINGS, ROLES, Names, key_of

INDEX_KEYS = ("index", "id", "unnamed0")


@dataclass
class Roles:
    logger: Logger
    free: list[Column]
    """The columns that have no role yet."""
    of: dict[str, list[Column]] = field(default_factory=dict)
    """By role: method, condition, seed, step, "run" for a run's name, and "metric" for the names of metrics."""

    def give(self, role: str, *columns: Column) -> None:
        if columns:
            self.of[role] = list(columns)
            self.free = [column for column in self.free if column not in columns]

    def headed(self, kind: str) -> list[Column]:
        """The free columns whose headings are of this kind, the surest first."""
        keys = HEADINGS[kind]
        found = [
            column for column in self.free if key_of(column.heading) in keys and (column.is_plain or column.sample)
        ]
        return sorted(found, key=lambda column: (column.aside, keys.index(key_of(column.heading))))

    def matching(self, patterns: tuple[str, ...]) -> list[Column]:
        free = {column.heading: column for column in self.free}
        return [free[heading] for heading in matching(patterns, list(free)) if free[heading].sample]

    @property
    def step(self) -> Column | None:
        return self.of["step"][0] if "step" in self.of else None


def require(sheet: Sheet, role: str, name: str) -> Column:
    if (column := sheet.find(name)) is None:
        raise InputError(f"{sheet.path}: {flag(role, name)}: no such column; it has {listed(sheet.header, 25)}")
    return column


def read_roles(sheet: Sheet, options: Options, in_path: Names, guessed: Names) -> Roles:
    """By the flags, then the logger, the headings and the cells. `in_path` is from --pattern, and `guessed` is not."""
    unwanted = {sheet.find(name) for name in (*options.ignore, *options.metric)}
    logger = logger_of(tuple(column.heading for column in sheet.columns if not column.aside))
    roles = Roles(logger, [column for column in sheet.columns if column not in unwanted])
    given = {role: getattr(options, role) for role in ROLES} | {"step": tuple(filter(None, [options.step]))}
    for role, names in given.items():
        roles.give(role, *(require(sheet, role, name) for name in names))

    roles.give("run", *roles.matching(logger.run)[:1])
    ignored = roles.matching(logger.ignore)
    roles.free = [column for column in roles.free if column not in ignored]
    if "step" not in roles.of:
        roles.give("step", *_steps(roles, options)[:1])
    if any(key_of(heading) == "value" for heading in sheet.header):
        roles.give("metric", *[column for column in roles.headed("tag") if not column.is_numeric][:1])
    for role in ROLES:
        if role not in roles.of and role not in in_path:
            found = [column for column in roles.headed(role) if not (column.aside and role in guessed)]
            roles.give(role, *_plainest(role, found, roles))
    if "run" not in roles.of and "seed" not in roles.of:
        roles.give("run", *[column for column in roles.headed("run_name") if _names_runs(column)][:1])
    if "run" not in roles.of and "seed" in roles.of and not options.seed:
        column, has_method = roles.of["seed"][0], "method" in {*roles.of, *in_path, *guessed}
        if _names_runs(column) or not (has_method or column.is_numeric or "seed" in key_of(column.heading)):
            roles.of["run"] = roles.of.pop("seed")
    _by_their_cells(roles, {*in_path}, guessed)
    return roles


def _steps(roles: Roles, options: Options) -> list[Column]:
    logger = roles.logger
    if logger.order or logger.step is not None:
        found = roles.matching((logger.order,) if logger.order else logger.step or ())
        return [column for column in found if set(column.sample) != {"0"}]
    inner = roles.headed("inner") if options.summary or options.rows == "steps" else []
    return [column for column in [*roles.headed("step"), *inner] if column.is_numeric and not column.aside]


def _plainest(role: str, found: list[Column], roles: Roles) -> list[Column]:
    if role == "seed":
        return (
            found[:1] or [own for own in roles.free if "seed" in vocabulary.words_of(own.heading) and _counts(own)][:1]
        )
    varied = [column for column in found if len(column.distinct) > 1] if len(found) > 1 else []
    return (varied or found)[:1]


def _counts(column: Column) -> bool:
    """Whether a heading with "seed" in it is over seeds, unlike `seed_3` over scores."""
    return not re.search(r"\d", column.heading) and bool(column.sample) and all(map(str.isdecimal, column.sample))


def _names_runs(column: Column) -> bool:
    """Whether its cells are like `ppo_seed1`: words and a number."""
    return not column.is_numeric and all(re.search(r"[A-Za-z].*\d", text) for text in column.distinct)


def is_index(column: Column) -> bool:
    """Whether it only numbers the rows, as pandas does."""
    unheaded = column.invented and not column.heading.startswith(("key ", "axis ", "sheet"))
    return column.is_numeric and (unheaded or key_of(column.heading) in INDEX_KEYS)


def _by_their_cells(roles: Roles, in_path: set[str], guessed: Names) -> None:
    """Roles for columns whose headings say nothing, by the names in them."""

    def is_open(role: str) -> bool:
        return role not in roles.of and role not in in_path

    def unsettled() -> list[Column]:
        plain = {*HEADINGS["step"], *HEADINGS["seed"], *HEADINGS["inner"]}
        return [
            column
            for column in roles.free
            if (not is_index(column) if column.invented else not column.is_numeric and not column.aside)
            and not vocabulary.is_bookkeeping(column.heading)
            and key_of(column.heading) not in plain
            and len(column.distinct) > 1
        ]

    is_nameless = is_open("method") and "seed" in roles.of and _has_made_up_names(roles)
    if is_nameless and len(varied := list(filter(_may_be_methods, unsettled()))) == 1:
        del roles.of["run"]
        roles.give("method", *varied)
    if roles.logger.name:
        return
    for column in unsettled():
        role = _role_by_names(column)
        if role and is_open(role) and (column.invented or role == "condition") and "run" not in roles.of:
            roles.give(role, column)
    left = unsettled()
    axes = [column for column in left if column.heading.startswith("axis ")]
    if len(axes) == 1 and is_open("seed") and "seed" not in guessed:
        roles.give("seed", *axes)
    keys = [column for column in left if column.heading.startswith(("key ", "sheet")) and not column.is_numeric]
    wanted = [role for role in ROLES[:2] if is_open(role) and role not in guessed]
    if len(keys) == len(wanted):
        for role, column in zip(wanted, keys, strict=True):
            roles.give(role, column)
    elif len(left) == 1 and "method" in wanted and "run" not in roles.of and _may_be_methods(left[0]):
        roles.give("method", *left)


def _has_made_up_names(roles: Roles) -> bool:
    """Like `calm-yak-433`, as MLflow and Weights & Biases name runs."""
    names = [name for column in roles.of.get("run", []) for name in column.distinct]
    made_up = all(re.fullmatch(r"[a-z]+-[a-z]+-\d+", name) and not vocabulary.is_method(name) for name in names)
    return bool(names) and made_up and any(own.doubt for own in guess(names).values())


def _may_be_methods(column: Column) -> bool:
    """The only words that vary are the methods, unless they are known as something else."""
    names = set(map(str.lower, column.distinct))
    return not column.invented and names.isdisjoint({*vocabulary.STATES, *SPLITS})


def _role_by_names(column: Column) -> str | None:
    names = column.distinct[:200]
    if column.heading.startswith("axis "):
        return None
    if all(SEED.fullmatch(name) or COUNTER.fullmatch(name) for name in names):
        return "seed"
    if all(map(str.isdecimal, names)):
        return "seed" if are_seeds([int(name) for name in names]) else None
    return "run" if all(map(SEED.search, names)) else vocabulary.role_of(names)
