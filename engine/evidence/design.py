"""What a study compares and measures, and the words that people use for each part."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from engine.errors import InputError
from engine.evidence.settings import Setting


@dataclass(frozen=True)
class Method:
    name: str
    label: str
    """As the subject of a sentence: "the clone"."""
    words: tuple[str, ...] = ()
    supervision: str = ""
    """What it learns from. Methods that differ here never had "the same data"."""


@dataclass(frozen=True)
class Condition:
    name: str
    phrase: str
    """As it ends a sentence: "on easy starts"."""
    words: tuple[str, ...] = ()
    overall: bool = False
    """Whether it stands for the whole task, so that a bare figure may be its figure."""


@dataclass(frozen=True)
class Metric:
    name: str
    label: str
    help: str = ""
    words: tuple[str, ...] = ()
    short: str = ""
    """A heading for narrow columns."""
    in_summary: bool = True
    """For a counter, whether the running summary has room for it."""
    role: Literal["result", "detail", "cost", "fact"] = "result"
    """Results are tabled and compared, and costs are counters. Details, and exact facts, are there to be quoted."""
    lower_is_better: bool = False
    direction_known: bool = True
    """False where neither the user nor the metric's name says which way is better."""
    bounds: tuple[float, float] | None = None
    proxy: bool = False
    """What a learner optimises in place of the goal."""
    computed: bool = False
    """Whether a run's value is worked out exactly, not estimated from episodes."""
    counted_as: str | None = None
    """The metric that holds this one's episode counts, where this one is computed exactly."""
    failure_mode: bool = False
    """Whether it is one of the ways in which an episode fails."""

    @property
    def exact(self) -> bool:
        """Whether it is a plain value, which needs no interval."""
        return self.role in ("cost", "fact")


@dataclass(frozen=True)
class Criterion:
    """The bar that the headline metric's whole interval must clear."""

    bar: float
    declared_before_run: bool = True


@dataclass(frozen=True)
class Limit:
    """Something that a report's Limits should admit."""

    sentence: str
    cues: str
    """A regular expression that finds an admission of it."""
    topic: str


@dataclass(frozen=True, kw_only=True)
class Design:
    name: str
    """choice, reach or imported."""
    methods: tuple[Method, ...]
    metrics: tuple[Metric, ...]
    """The first is the headline."""
    conditions: tuple[Condition, ...] = ()
    condition_noun: str = "condition"
    settings: tuple[Setting, ...] = ()
    criterion_method: str | None = None
    """The criterion judges only this method; with None, each one. Likewise the condition."""
    criterion_condition: str | None = None
    limits: tuple[Limit, ...] = ()
    facts: tuple[Metric, ...] = ()
    """What else its screens show, so that a report may claim it."""
    references: tuple[Method, ...] = ()
    """What the methods are held against, such as an expert. These are not trained, and are meant only when named."""

    @property
    def headline(self) -> Metric:
        return self.metrics[0]

    @cached_property
    def results(self) -> tuple[Metric, ...]:
        return tuple(metric for metric in self.metrics if metric.role == "result")

    @cached_property
    def costs(self) -> tuple[Metric, ...]:
        return tuple(metric for metric in self.metrics if metric.role == "cost")

    @cached_property
    def condition_names(self) -> tuple[str | None, ...]:
        """The conditions to loop over: a single None where there are none."""
        return tuple(condition.name for condition in self.conditions) or (None,)

    @property
    def is_benchmark(self) -> bool:
        """Whether there are conditions to sum up over. One that stands for the whole overlaps the others."""
        return len(self.conditions) > 1 and not any(condition.overall for condition in self.conditions)

    def check_aliases(self, aliases: Iterable[str]) -> None:
        named: tuple[Method | Condition | Metric, ...] = (*self.methods, *self.conditions, *self.metrics)
        if unknown := sorted(set(aliases) - {item.name for item in named}):
            raise InputError(f"an alias is given for {unknown[0]!r}, which is no method, condition or metric here")

    def method(self, name: str) -> Method:
        return next(method for method in self.methods if method.name == name)

    def metric(self, name: str) -> Metric:
        return next(metric for metric in self.metrics if metric.name == name)

    def condition(self, name: str) -> Condition:
        return next(condition for condition in self.conditions if condition.name == name)

    def setting(self, name: str) -> Setting:
        return next(setting for setting in self.settings if setting.name == name)


def phrases(text: str) -> tuple[str, ...]:
    """The items of a comma-separated list of words."""
    return tuple(" ".join(item.split()) for item in text.split(",") if item.strip())
