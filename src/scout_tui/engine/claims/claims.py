"""Typed claims: what reading produces and judging consumes."""

from dataclasses import dataclass, field
from typing import Literal

from scout_tui.engine.claims.findings import Span
from scout_tui.engine.evidence import Seed
from scout_tui.engine.settings import Value

FAILURE = "(failure)"
"""The name of the metric 1 - success, which people quote though no file stores it."""
SAMPLED_FAILURE = "(sampled failure)"


@dataclass(frozen=True)
class Number:
    value: float
    step: float = 1.0
    """The size of the last digit written."""
    unit: Literal["", "%", "points", "times", "share"] = ""
    approx: bool = False
    signed: bool = False
    side: int = 0
    """+1 for "just over", -1 for "just under"."""

    @property
    def whole(self) -> bool:
        """Whether it could be a count or a seed."""
        return self.step >= 1 and not self.unit and not self.signed


@dataclass(frozen=True)
class Range:
    low: Number | None = None
    high: Number | None = None
    strict: bool = False

    def opposite(self) -> "Range":
        """Everything else, for a range with one end."""
        return Range(self.high, self.low, not self.strict)


Test = Number | Range
EXACTLY = 1e-9
"""The step of a number that is not rounded, like the 0 of "never"."""
POSITIVE = Range(low=Number(0), strict=True)
EXTREMES = ("worst", "best", "lowest", "highest")
"""The kinds of `Seeds` that mean the run at one end."""


@dataclass(frozen=True)
class Seeds:
    """Which runs a statement is about, when it is not about their mean."""

    kind: Literal["named", "rest", "worst", "best", "lowest", "highest", "every", "count", "all"]
    """ "all" is the other side of "every A beats every B", where seeds are not paired."""
    names: tuple[Seed, ...] = ()
    """The seeds meant; for "rest", those left out; for "worst" and the like, the one it is said to be."""
    count: Test | None = None
    total: int | None = None


@dataclass(frozen=True)
class Scope:
    """A method or condition of None covers them all."""

    method: str | None
    metric: str
    condition: str | None
    files: frozenset[int]
    seeds: Seeds | None = None


@dataclass(frozen=True)
class Subject:
    """A result, or with `other` a difference: sign x (scope - other). A sign of 0 is the size of the gap."""

    scope: Scope
    other: Scope | None = None
    sign: int = 1
    credited: frozenset[str] = frozenset()
    """The settings that the sentence gives as the cause of the difference."""


Statistic = Literal[
    "mean", "observed", "median", "sd", "se", "margin", "spread", "low", "high", "width",
    "ratio", "relative", "share", "permutation", "t-test", "paired t-test", "welch",
]  # fmt: skip
"""A bound on the "mean" is judged on its interval; every other statistic is a plain value."""


@dataclass(frozen=True)
class Claim:
    span: Span = field(default=(0, 0), kw_only=True, compare=False)


@dataclass(frozen=True)
class Measured(Claim):
    subject: Subject


@dataclass(frozen=True)
class Quantity(Measured):
    """A figure, a bound or, on a difference, a comparison."""

    test: Test
    statistic: Statistic = "mean"


@dataclass(frozen=True)
class Target(Measured):
    """The criterion was met or was not. With no bar, it is the declared one."""

    bar: Number | None
    met: bool
    opposite: bool = False
    """Whether it is instead said to lie on the wrong side of the bar."""


IntervalKind = Literal["t", "range", "wilson"]


@dataclass(frozen=True)
class Interval(Measured):
    low: Number
    high: Number
    kind: IntervalKind = "t"


@dataclass(frozen=True)
class Contains(Measured):
    """The interval holds a value, or leaves it out."""

    number: Number
    holds: bool


@dataclass(frozen=True)
class Count(Measured):
    """A number of episodes that ended some way. With no test, only their total is stated."""

    test: Test | None
    total: int | None = None
    per_seed: bool = False


NullKind = Literal["undetected", "unshown", "same", "detected", "differs", "overlap", "apart"]
""" "unshown" is "undetected" in the subject's direction only. The last two are about the two sides' own intervals."""


@dataclass(frozen=True)
class Null(Measured):
    kind: NullKind


@dataclass(frozen=True)
class Rank(Measured):
    """The subject is the best or the worst of its conditions, or holds the best or worst of all runs."""

    among: Literal["conditions", "runs"]
    highest: bool


@dataclass(frozen=True)
class SeedCount(Measured):
    count: Test


@dataclass(frozen=True)
class Sweeping(Claim):
    """ "Always", "never", "guaranteed": `inner` is what one exception would refute."""

    inner: Claim


@dataclass(frozen=True)
class Failed(Claim):
    """Runs failed, or with `failed` false completed."""

    scope: Scope
    failed: bool = True
    round: int | None = None


@dataclass(frozen=True)
class Setup(Claim):
    """One of the files, or `every` one, has these settings."""

    stated: tuple[tuple[str, Value], ...]
    files: frozenset[int]
    every: bool = False


@dataclass(frozen=True)
class Tally(Claim):
    what: Literal["methods", "conditions", "sessions", "runs", "tests", "changed settings"]
    count: int
    scope: Scope


@dataclass(frozen=True)
class Changed(Claim):
    """These settings differ between the files, or do not; with `only`, no others do."""

    names: frozenset[str]
    differ: bool = True
    only: bool = False


@dataclass(frozen=True)
class Matched(Claim):
    """The methods had the same data or the same cost, or did not."""

    what: Literal["data", "cost", "supervision"]
    same: bool
    files: frozenset[int]


@dataclass(frozen=True)
class Beyond(Claim):
    """More than any such study could show. `about` is what a true sentence could speak of instead."""

    kind: Literal["general", "cause"]
    about: tuple[Subject, ...]


@dataclass(frozen=True)
class Unread(Claim):
    why: str
    marks: tuple[Span, ...] = ()
    about: tuple[Subject, ...] = ()


@dataclass(frozen=True)
class Implied(Claim):
    """What a word like "still" takes for granted. If that is not so, the sentence is unchecked."""

    claims: tuple[Claim, ...]


@dataclass(frozen=True)
class Remark(Claim):
    """Words that assert nothing about results. Beside them, a true setting earns no tick."""


@dataclass(frozen=True)
class Readings(Claim):
    """Words that can be taken several ways.

    A tick needs "any" reading to hold (a figure that matches settles which was meant), "all" of them,
    or the "first". Where readings disagree and none settles it, the verdict is unchecked.
    """

    options: tuple[tuple[Claim, ...], ...]
    needs: Literal["any", "all", "first"]
