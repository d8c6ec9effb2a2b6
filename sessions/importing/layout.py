"""What each column of a sheet is: a name, a step, a measurement or bookkeeping."""

import re
import unicodedata
from dataclasses import dataclass, field

from engine.errors import InputError
from engine.text.phrases import listed
from sessions.importing.numbers import looks_numeric
from sessions.importing.options import Options
from sessions.importing.paths import Names
from sessions.importing.sheet import Sheet

HEADINGS = {
    "method": "method algorithm algo alg agent model policy variant approach learner methodname algorithmname",
    "condition": "condition env environment task game region dataset benchmark envid envname taskname scenario",
    "seed": "seed randomseed seedid run runid trial rep repeat repetition replicate",
    "step": "step steps envstep envsteps timestep timesteps totaltimesteps timetotaltimesteps totalenvinteracts "
    "globalstep totalsteps frame frames iteration iter epoch round update",
}
"""Headings that make a column's role plain, the surest first."""
CLOCKS = "time walltime hour hours seconds timestamp runtime date fps timeelapsed index id unnamed0 row no n count"
WITHIN_A_RUN = ("episode", "ep", "episodeid", "evalepisode", "rollout", "checkpoint", "fold")
SUMMARY = re.compile(r"(mean|avg|average|median|std|stdev|stddev|sd|sem?|stderr|ci|min|max|total|sum|overall|all)")
SPREAD = re.compile(r"^(std|min|max)|(std|sd|sem|stderr|shaded|min|max)$")
SCORE = re.compile(r"return|reward|success|score|accuracy|epret|(^|[^a-z])(rew|acc|value|win|f1)($|[^a-z])")
MEASURE = re.compile(SCORE.pattern + "|loss|error|rate|length|cost|regret|latency|time|precision|recall")
SEED_HEADING = re.compile(r"(.*?)(?:(?<![a-z])(?:seed|run|trial)[-_ =#]?|(?<![a-z])s|^)(\d+)(?![\d.])", re.IGNORECASE)
MOST_METRICS = 6
"""A sheet with more numeric columns is a training log, and only its scores are taken."""


@dataclass(frozen=True)
class Measurement:
    """A column of values, and what its heading says about whose they are."""

    column: int
    metric: str
    names: Names = field(default_factory=dict)


@dataclass(frozen=True)
class Layout:
    shape: str
    roles: dict[str, int]
    measurements: list[Measurement]
    label: int | None = None
    """A column that names rows, where summary rows announce themselves."""

    def describe(self, sheet: Sheet) -> str:
        used = {*self.roles.values(), *(measurement.column for measurement in self.measurements)}
        parts = [f"{role} from column {sheet.header[column]!r}" for role, column in self.roles.items()]
        parts.append(f"values from {listed([repr(sheet.header[m.column][:24]) for m in self.measurements], 4)}")
        unused = [repr(name) for column, name in enumerate(sheet.header) if column not in used and name]
        return f"Read as {self.shape}: {', '.join(parts)}." + (f" Not used: {listed(unused, 6)}." if unused else "")


def squeezed(heading: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFC", heading).casefold())


def read_layout(sheet: Sheet, options: Options, in_path: Names) -> Layout:
    if any(name.upper().endswith(("__MIN", "__MAX")) for name in sheet.header):
        raise InputError(
            f"{sheet.path}: is a chart export grouped over runs (it has __MIN and __MAX columns), "
            "not per-seed data; export the runs ungrouped"
        )
    keys = [squeezed(name) for name in sheet.header]
    if twice := next((name for name in sheet.header if name and sheet.header.count(name) > 1), None):
        raise InputError(f"{sheet.path}: two columns are headed {twice!r}; give each its own name")
    roles = _roles(sheet, keys, options, in_path)
    free = [column for column in range(len(keys)) if column not in roles.values()]
    numeric = [column for column in free if looks_numeric(sheet.columns[column])]
    words = [column for column in free if column not in numeric and (sheet.columns[column] != "").any()]
    ignored = {"", *CLOCKS.split(), *WITHIN_A_RUN, *" ".join(HEADINGS.values()).split()}
    values = [column for column in numeric if keys[column] not in ignored]
    label = next((column for column in free if keys[column] in ("", "index", "id", "unnamed0")), None)
    varied = [c for c in words if c != label and keys[c] not in ignored and len(set(sheet.columns[c][:5000])) > 1]

    per_seed = _per_seed(sheet, values, options) if "seed" not in roles else []
    if "method" not in roles and "method" not in in_path:
        unnamed = [label] if per_seed and label in words else []
        if len(candidates := varied or unnamed) == 1 and candidates[0] is not None:
            roles["method"], varied = candidates[0], []
    if per_seed:
        return Layout("a column per seed", roles, per_seed, label)

    if "seed" not in roles and "seed" not in in_path:
        _check_rows_are_runs(sheet, keys, roles, varied)
    named = [_find(sheet, keys, metric) for metric in options.metrics]
    empty = [column for column in free if column not in numeric + words and keys[column] not in ignored]
    methods = [column for column in values + empty if not SUMMARY.fullmatch(keys[column])]
    if (
        "method" not in {*roles, *in_path}
        and len(methods) > 1
        and named in ([], [None])
        and not any(MEASURE.search(sheet.header[column].lower()) for column in methods)
    ):
        metric = options.metrics[0] if options.metrics else "score"
        wide = [Measurement(column, metric, {"method": sheet.header[column]}) for column in methods]
        return Layout("a column per method", roles, wide, label)

    if "seed" not in {*roles, *in_path} and any(SUMMARY.fullmatch(keys[column]) for column in values):
        raise InputError(f"{sheet.path}: holds summaries over runs, not a value for each seed")
    columns = [_require(sheet, keys, "metric", name) for name in options.metrics] or _metrics(sheet, keys, values)
    return Layout("a long table", roles, [Measurement(column, sheet.header[column]) for column in columns], label)


def _find(sheet: Sheet, keys: list[str], name: str) -> int | None:
    if name in sheet.header:
        return sheet.header.index(name)
    return keys.index(squeezed(name)) if squeezed(name) in keys else None


def _require(sheet: Sheet, keys: list[str], flag: str, name: str) -> int:
    if (column := _find(sheet, keys, name)) is None:
        raise InputError(f"{sheet.path}: --{flag} {name}: no such column; it has {listed(sheet.header, 25)}")
    return column


def _roles(sheet: Sheet, keys: list[str], options: Options, in_path: Names) -> dict[str, int]:
    given = {role: _require(sheet, keys, role, name) for role in HEADINGS if (name := getattr(options, role))}
    taken = {*given.values(), *(_find(sheet, keys, metric) for metric in options.metrics)}
    roles = {}
    for role, headings in HEADINGS.items():
        plain = [keys.index(key) for key in headings.split() if key in keys and keys.index(key) not in taken]
        if role in given:
            roles[role] = given[role]
        elif plain and role not in in_path:
            roles[role] = plain[0]
    return roles


def _per_seed(sheet: Sheet, values: list[int], options: Options) -> list[Measurement]:
    """Columns like `seed_3` or `PPO seed 3`. What comes before the seed is the metric, or else a method."""
    found = {column: match for column in values if (match := SEED_HEADING.match(sheet.header[column]))}
    if len(found) < 2:
        return []
    prefixes = {column: match[1].strip("-_:/ ") for column, match in found.items()}
    are_metrics = all(MEASURE.search(prefix.lower()) or not prefix for prefix in prefixes.values())
    wanted = {squeezed(name) for name in options.metrics} & {squeezed(prefix) for prefix in prefixes.values()}
    default = options.metrics[0] if options.metrics else None
    return [
        Measurement(column, (prefix if wanted else default) or prefix or "score", {"seed": found[column][2]})
        if are_metrics or wanted
        else Measurement(column, default or "score", {"seed": found[column][2], "method": prefix})
        for column, prefix in prefixes.items()
        if not wanted or squeezed(prefix) in wanted
    ]


def _check_rows_are_runs(sheet: Sheet, keys: list[str], roles: dict[str, int], varied: list[int]) -> None:
    """With no seed anywhere each row counts as a run, which is wrong if something else tells rows apart."""
    inner = [column for column, key in enumerate(keys) if key in WITHIN_A_RUN and column not in roles.values()]
    if others := ([] if "step" in roles else inner) + varied:
        raise InputError(
            f"{sheet.path}: has no seed column, and rows that differ by {sheet.header[others[0]]!r} may not be "
            "separate runs; say what that column is with --seed, --method, --condition or --step"
        )


def _metrics(sheet: Sheet, keys: list[str], values: list[int]) -> list[int]:
    columns = [column for column in values if not SPREAD.search(keys[column])]
    scores = [column for column in columns if SCORE.search(sheet.header[column].lower())]
    if len(columns) > MOST_METRICS:  # logs order their columns differently in every run
        columns = scores = sorted(scores, key=lambda c: (not re.search("eval|test", keys[c]), keys[c]))
    if not columns:
        raise InputError(f"{sheet.path}: name the column of results with --metric; it has {listed(sheet.header, 25)}")
    return scores + [column for column in columns if column not in scores]
