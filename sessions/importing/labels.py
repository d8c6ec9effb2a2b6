"""The method, condition and seed that a run's label shows: its path, or a name like `adam/seed1`.

Labels are read together, since only the parts that differ between them tell runs apart.
"""

import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sessions.importing import vocabulary
from sessions.importing.vocabulary import Names

EDGE = "-_.,= #"
NOISE = re.compile(
    r"(?<![a-z\d])(?:[0-9a-f]{5}_\d{5}(?:_\d+)?"  # a trial of Ray's
    r"|(?:offline-)?run-\d{8}_\d{6}-\w{8}"  # a run of Weights & Biases
    r"|20\d\d[-.]?[01]\d[-.]?[0-3]\d(?:[-_T ]?[0-2]\d[-:.]?[0-5]\d(?:[-:.]?[0-5]\d)?)?"
    r"|(?:[a-z]{3}\d\d_)?[0-2]\d-[0-5]\d-[0-5]\d|1\d{9}(?:\.\d+)?|(?=\d*[a-f])(?=[a-f]*\d)[0-9a-f]{8,})(?![a-z\d])",
    re.IGNORECASE,
)
"""Times and hashes, which differ between runs and name nothing."""
PART_OF_A_RUN = re.compile(
    r"[^/]*tfevents[^/]*$|(?<![^/])\d+\.monitor(?=\.csv$)|\.monitor(?=\.csv$)|checkpoint-\d+/"
    r"|[-_. ]resumed?\d*(?![a-z])"
)
DOWNLOAD = re.compile(r"run[-_](?P<run>.+)-tag-(?P<metric>.+)")
SPLITS = ("test", "eval", "evaluation", "validation", "valid", "val", "train", "training")
SEED = re.compile(r"(?:(?<![a-zA-Z])(?i:seed)|Seed)[-_= ]?(\d+)(?![\d.]\d)")
SHORT_SEED = re.compile(r"(?<![^-_. ])[sS][-_=]?(\d+)(?![^-_. ])|__(\d+)$")
COUNTER = re.compile(r"(?<![a-z])(?:run|trial|rep|repeat|version)[-_= #]?(\d+)(?![^-_. ])", re.IGNORECASE)
BARE = re.compile(r"(?<![^-_ ])(?<!\de-)(\d+)$")
NUMBERED_THINGS = {*vocabulary.HEADINGS["method"], *vocabulary.HEADINGS["condition"], "exp", "ablation", "level"}
FAVOURITE_SEEDS = {42, 123, 1234, 1337, 12345}

Level = list[str]
"""One folder, or one part between slashes, of every label."""


@dataclass(frozen=True)
class Guess:
    names: Names = field(default_factory=dict)
    """A seed, condition or metric. "method" is whatever else tells labels apart."""
    sure_of_seed: bool = False
    """Whether the label says "seed", and does not merely count."""
    doubt: str | None = None
    """Why the method cannot be told, with a flag that tells it."""
    common: str = ""
    """The words that all the labels share."""
    wanted: bool = True
    """False for a log of training beside one of evaluation."""


def path_labels(files: Sequence[Path]) -> dict[Path, str]:
    """Each path below their common folder, without its ending. The files of one run have one label."""
    paths = [Path(os.path.normpath(file.absolute())) for file in files]
    root = os.path.commonpath([path.parent for path in paths])
    cut = (PART_OF_A_RUN.sub("", path.relative_to(root).as_posix()) for path in paths)
    return {file: re.sub(r"\.[A-Za-z]+$|/$", "", text) for file, text in zip(files, cut, strict=True)}


def are_seeds(numbers: Sequence[int]) -> bool:
    """Whether bare numbers count runs, unlike the 18, 34 and 50 of three networks."""
    distinct = set(numbers)
    return bool(distinct & FAVOURITE_SEEDS) or (min(distinct) < 3 and max(distinct) < 2 * len(distinct) + 1)


def guess(labels: Sequence[str], each_a_run: bool = True, ending: str = "") -> dict[str, Guess]:
    """Where labels are not `each_a_run`, only a number that is called a seed is taken for one.

    `ending` is what was cut off them, for a pattern to end with.
    """
    kept = _without_training(list(dict.fromkeys(labels)))
    written = _levels(list(kept.values()))
    levels = [[_tidy(NOISE.sub("", part)) for part in level] for level in written]
    found: dict[str, Level] = {}
    for place, level in enumerate(levels):
        keys, _, values = zip(*(part.partition("=") for part in level), strict=True)
        is_keyed = len(set(keys)) == 1 and all(own and "=" not in own and not SEED.search(own) for own in values)
        key = vocabulary.key_of(keys[0]) if is_keyed else ""  # as in the folder `dataset=adult`
        if key in vocabulary.HEADINGS["method"]:
            levels[place] = list(values)
        elif key in vocabulary.HEADINGS["condition"] and len(set(values)) > 1:
            found["condition"] = list(values)
        if all(downloads := [DOWNLOAD.fullmatch(part) for part in level]):
            levels[place], found["metric"] = ([own[name] for own in downloads if own] for name in ("run", "metric"))
    seeds = _take(levels, SEED) or (each_a_run and _take(levels, SHORT_SEED))
    sure, seeds = bool(seeds), seeds or (each_a_run and (_take(levels, COUNTER) or _take(levels, BARE, _count_runs)))
    if seeds:
        found["seed"] = seeds
        _take(levels, COUNTER)
        _take(levels, BARE, lambda numbers, rest: _are_unique(numbers, rest) and _count_runs(numbers, rest))
    if (tasks := _take(levels, vocabulary.VERSIONED, _are_tasks)) and len(set(tasks)) > 1:
        found["condition"] = tasks
    doubt = None
    if _name_factors(levels, found) > 1:
        pattern = _example(written, levels, ending)
        doubt = f"more differs than a method and a seed; say where the names are, like --pattern '{pattern}'"
    elif each_a_run and "method" in found and _are_numbered_singles(found):
        pattern = _example(written, levels, ending)
        doubt = (
            f"the number may be a seed, or part of a method's name; if all are seeds of one method, say --pattern "
            f"'{pattern.replace('{method}', '*')}', and if each is a method, --pattern '{{method}}{ending}'"
        )
    common = next((level[0] for level in reversed(levels) if level[0] and len(set(level)) == 1), "")
    return dict.fromkeys(labels, Guess(wanted=False)) | {
        label: Guess({role: own[place] for role, own in found.items()}, sure, doubt, common)
        for place, label in enumerate(kept)
    }


def _without_training(labels: list[str]) -> dict[str, str]:
    """Where a run has both `train` and `eval`, only the held-out one; by its label, without that word."""
    word = re.compile(rf"(?<![^-_/])({'|'.join(SPLITS)})$")
    splits = {label: match[1] if (match := word.search(label)) else None for label in labels}
    rest = {label: word.sub("", label) for label in labels}
    if None in splits.values() or max(Counter(rest.values()).values()) == 1:
        return {label: label for label in labels}
    best = next(split for split in SPLITS if split in splits.values())
    return {label: rest[label] for label in labels if splits[label] == best}


def _levels(labels: list[str]) -> list[Level]:
    """Labels of unequal depth have their upper parts as one."""
    depth = min(label.count("/") for label in labels)
    return [list(level) for level in zip(*(label.rsplit("/", depth) for label in labels), strict=True)]


def _tidy(part: str) -> str:
    return re.sub(r"([-_., ])[-_., ]{2,}", r"\1", part).strip(EDGE + "/")


def _take(
    levels: list[Level], regex: re.Pattern[str], fits: Callable[[Level, Level], bool] = lambda found, rest: True
) -> Level | None:
    """What the regex finds in every label, at the deepest level that has it. It is cut out of that level."""
    for level in reversed(levels):
        if all(matches := [regex.search(part) for part in level]):
            found = [match[match.lastindex or 0] for match in matches if match]
            rest = [_tidy(re.sub(r"[-_., ]*\0[-_., ]*", "_", regex.sub("\0", part, count=1))) for part in level]
            if fits(found, rest):
                level[:] = rest
                return found
    return None


def _count_runs(numbers: Level, rest: Level) -> bool:
    before = {re.split(r"[-_ ]", part)[-1] for part in rest}
    named = any(vocabulary.is_setting(word) or word.lower() in NUMBERED_THINGS for word in before)
    return len(set(numbers)) > 1 and are_seeds([int(number) for number in numbers]) and not named


def _are_unique(numbers: Level, rest: Level) -> bool:
    return len(set(zip(numbers, rest, strict=True))) == len(numbers)


def _are_tasks(names: Level, rest: Level) -> bool:
    """Model-v1 and Model-v2 are not."""
    stems = {name.rpartition("-")[0] for name in names}
    return not any(map(vocabulary.is_method, names)) and (len(stems) > 1 or len(set(names)) == 1)


def _name_factors(levels: list[Level], found: dict[str, Level]) -> int:
    """Makes a method, and perhaps a condition, of the levels that still vary. Gives how many went into the method."""
    factors: list[Level] = []
    for level in levels:
        known = [*factors, *filter(None, [found.get("condition")])]
        if len(set(level)) > 1 and not any(len(set(zip(own, level, strict=True))) == len(set(own)) for own in known):
            factors.append(level)
    roles = [vocabulary.role_of(level) for level in factors]
    if "condition" not in found and roles.count("condition") == 1:
        found["condition"] = factors.pop(roles.index("condition"))
    elif "condition" not in found and len(factors) == 1 and (split := _method_and_task(factors[0])):
        factors[0], found["condition"] = split
    if factors:
        found["method"] = ["/".join(filter(None, parts)) or "results" for parts in zip(*factors, strict=True)]
    return len(factors)


def _method_and_task(level: Level) -> tuple[Level, Level] | None:
    """From names like `ppo_hopper`, in either order."""
    for cut in (str.partition, str.rpartition):
        for mark in "_-":
            first, _, second = (list(side) for side in zip(*(cut(part, mark) for part in level), strict=True))
            for methods, tasks in ((first, second), (second, first)):
                if all(methods) and len(set(tasks)) > 1 and vocabulary.role_of(tasks) == "condition":
                    return methods, tasks
    return None


def _are_numbered_singles(found: dict[str, Level]) -> bool:
    """Whether each label would be a method of its own, though each has a number that may be a seed."""
    methods = found["method"]
    if "seed" in found:
        return len(set(methods)) == len(set(found["seed"])) == len(methods)
    return all(map(BARE.search, methods)) and not any(vocabulary.has("setting", name) for name in methods)


def _example(written: list[Level], levels: list[Level], ending: str) -> str:
    """A pattern that fits the labels."""
    roles, parts = iter(("{method}", "{condition}")), []
    for own, level in zip(written, levels, strict=True):
        part = next(roles, "*") if len(set(level)) > 1 else "*"
        number = next(filter(None, (regex.search(own[0]) for regex in (SEED, SHORT_SEED, COUNTER, BARE))), None)
        if part != "*" and number and number.start():
            part += own[0][number.start() - 1 : number.start(number.lastindex or 0)] + "{seed}"
            part += "*" * (number.end() < len(own[0]))
        parts.append(part)
    return re.sub(r"\*\.\*$", "*", "/".join(parts) + ending)
