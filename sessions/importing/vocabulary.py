"""What a heading or a name suggests. The words themselves are in `vocabulary.toml`."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from fnmatch import translate
from functools import lru_cache
from importlib.resources import files
from typing import Literal

from engine.evidence import direction

Role = Literal["method", "condition", "seed"]
Names = dict[str, str]
"""By role, and also by "metric" where a path or a heading names that."""
ROLES: tuple[Role, ...] = ("method", "condition", "seed")

_DATA = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text("utf-8"))
HEADINGS: dict[str, list[str]] = {name: text.split() for name, text in _DATA["headings"].items()}
WORDS = {name: frozenset(text.split()) for name, text in _DATA["words"].items()}
METHODS, TASKS, STATES = (frozenset(_DATA["names"][name].split()) for name in ("method", "task", "state"))
FILE_KINDS = [re.compile("|".join(map(translate, globs)), re.IGNORECASE) for globs in _DATA["files"]["kinds"]]
CLUTTER = frozenset(_DATA["files"]["clutter"].split())
SETTINGS_FILES: list[str] = _DATA["files"]["settings"]

SETTING_PREFIX = re.compile(r"(config|params?|hparams?|args|tags)[./:]", re.IGNORECASE)
SUMMARY = re.compile(r"mean|avg|average|median|std|stdev|stddev|sd|sem?|stderr|ci|min|max|total|sum|overall|all")
VERSIONED = re.compile(r"(?<![A-Za-z\d])[A-Z][A-Za-z\d]*-v\d+(?![A-Za-z\d])")
"""Like Hopper-v4."""


def kind_of(file_name: str) -> int | None:
    """Its place among the kinds of file that may hold results."""
    return next((place for place, kind in enumerate(FILE_KINDS) if kind.match(file_name)), None)


def squeezed(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFC", text).casefold())


@lru_cache(4096)
def key_of(heading: str) -> str:
    """`config/env_id` as `envid`, to be looked up among the headings."""
    prefix = SETTING_PREFIX.match(heading)
    return squeezed(heading[prefix.end() :] if prefix else heading)


@lru_cache(4096)
def words_of(text: str) -> frozenset[str]:
    words = [*(word.lower() for word in direction.WORD.findall(text)), *re.findall(r"[a-z\d]+", text.lower())]
    return frozenset((*words, *(word.rstrip("0123456789") for word in words)))


def has(kind: str, heading: str) -> bool:
    return not WORDS[kind].isdisjoint(words_of(heading))


def is_score(heading: str) -> bool:
    return has("score", heading) and direction.lower_is_better(heading) is not True and not has("setting", heading)


def is_measure(heading: str) -> bool:
    return has("score", heading) or has("measure", heading) or direction.lower_is_better(heading) is not None


def is_spread(heading: str) -> bool:
    return has("spread", heading) or has("extreme", heading)


@lru_cache(4096)
def is_setting(heading: str) -> bool:
    if SETTING_PREFIX.match(heading) or squeezed(heading.rpartition("/")[2]) in WORDS["named_setting"]:
        return True
    return (has("setting", heading) and not is_measure(heading)) or "seed" in words_of(heading)


def is_bookkeeping(heading: str) -> bool:
    return key_of(heading.rpartition(".")[2]) in HEADINGS["bookkeeping"] or heading.startswith("_")


def is_method(name: str) -> bool:
    return not METHODS.isdisjoint({*words_of(name), squeezed(name)})


def _task_words(name: str) -> frozenset[str]:
    return frozenset(() if is_method(name) else (*VERSIONED.findall(name), *TASKS & {*words_of(name), squeezed(name)}))


def are_tasks(names: Iterable[str]) -> bool:
    """Whether they differ in their tasks. `walker1` and `walker2` do not, though `task1` and `task2` do."""
    found = set(map(_task_words, set(names)))
    return len(found) > 1 or any(own & {"task", "env", "game", "level", "dataset"} for own in found)


def role_of(names: Iterable[str]) -> Role | None:
    """Whether these are methods or tasks, if some are known as one and none as the other."""
    distinct = set(names)
    methods, tasks = any(map(is_method, distinct)), are_tasks(distinct)
    return None if methods == tasks else "method" if methods else "condition"


def ranked(metrics: list[str], of_a_log: bool) -> list[str]:
    """The headline first. A log orders its columns by chance, so there held-out scores lead, and then the names."""
    if not of_a_log:
        return sorted(metrics, key=lambda name: (not is_score(name), has("training", name)))
    return sorted(
        metrics,
        key=lambda name: (
            not (is_score(name) or direction.lower_is_better(name) is False),
            not has("held_out", name),
            "test" not in words_of(name),
            not is_score(name),
            direction.lower_is_better(name) is None,
            squeezed(name),
        ),
    )
