"""The closed set of values that a reading is made of. A reading holds no verdict, and knows no evidence."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum, auto
from typing import TypeVar, get_args


@dataclass(frozen=True)
class Number:
    """As it was written, since its digits set the tolerance."""

    digits: str
    percent: bool = False

    @property
    def value(self) -> float:
        return float(self.digits)

    @property
    def step(self) -> float:
        """The size of the last digit."""
        return 10.0 ** int(Decimal(self.digits).as_tuple().exponent)

    @property
    def telling(self) -> bool:
        """Whether it has digits enough for a match to mean something."""
        return len(self.digits.lstrip("-0").replace(".", "")) > 1 and self.value not in (0, 1)


@dataclass(frozen=True)
class Part:
    """`clone|reward`, or with a key `bonus=0|6`."""

    key: str | None
    names: tuple[str, ...]


@dataclass(frozen=True)
class Selection:
    """One value for each seed, such as `[reward, success, bonus=6]`. What is left out is all covered."""

    parts: tuple[Part, ...] = ()


@dataclass(frozen=True)
class Span:
    low: Number
    high: Number


class Operator(StrEnum):
    MINUS = "-"
    TIMES = "*"
    OVER = "/"


@dataclass(frozen=True)
class Arithmetic:
    left: "Quantity"
    operator: Operator
    right: "Quantity"


class Statistic(StrEnum):
    MEAN = auto()
    MEDIAN = auto()
    SD = auto()
    SE = auto()
    MARGIN = auto()
    PM = auto()
    MIN = auto()
    MAX = auto()
    SPREAD = auto()
    WORST = auto()
    BEST = auto()
    WORST_SEED = auto()
    BEST_SEED = auto()
    SEEDS = auto()
    RUNS = auto()
    TOTAL = auto()
    TRIALS = auto()
    CI = auto()
    RANGE = auto()
    WILSON = auto()
    LOW = auto()
    HIGH = auto()
    P = auto()
    P_T = auto()
    T = auto()
    AVERAGE = auto()
    TASK_MEDIAN = auto()
    IMPROVEMENT = auto()
    TASKS = auto()
    TESTS = auto()
    FALSE_POSITIVE = auto()
    ABS = auto()


OF_THE_DESIGN = (Statistic.SEEDS, Statistic.RUNS, Statistic.TASKS, Statistic.TESTS, Statistic.FALSE_POSITIVE)
"""These count what was run, and give no result."""


@dataclass(frozen=True)
class Summary:
    statistic: Statistic
    of: "Quantity"


@dataclass(frozen=True)
class Ratio:
    """Of the means; as a `change`, less one."""

    of: "Quantity"
    to: "Quantity"
    change: bool = False


class Counted(StrEnum):
    SEEDS = "count"
    CONDITIONS = "conditions"
    SHARE = "share"


@dataclass(frozen=True)
class Count:
    """The number of seeds, the number of conditions, or the share of all runs, in which a claim holds."""

    what: Counted
    claim: "Claim"


Quantity = Number | Selection | Span | Arithmetic | Summary | Ratio | Count


class Relation(StrEnum):
    IS = "="
    ABOUT = "~"
    EXACTLY = "=="
    BELOW = "<"
    AT_MOST = "<="
    ABOVE = ">"
    AT_LEAST = ">="
    WITHIN = "in"
    BETTER = "better"
    WORSE = "worse"

    @property
    def is_figure(self) -> bool:
        return self in (Relation.IS, Relation.ABOUT, Relation.EXACTLY)

    @property
    def mirrored(self) -> "Relation":
        """What holds with the sides swapped."""
        swapped = {"<": ">", "<=": ">=", "better": "worse"}
        return Relation((swapped | {after: before for before, after in swapped.items()}).get(self, self))


@dataclass(frozen=True)
class Comparison:
    left: Quantity
    relation: Relation
    right: Quantity


class Quality(StrEnum):
    UNDETECTED = auto()
    DETECTED = auto()
    SAME = auto()
    ALWAYS = auto()
    NEVER = auto()
    WEAKEST = auto()
    STRONGEST = auto()


@dataclass(frozen=True)
class Has:
    quality: Quality
    of: Quantity


@dataclass(frozen=True)
class Met:
    """With no bar, the declared criterion."""

    of: Quantity
    bar: Number | None = None


@dataclass(frozen=True)
class Every:
    claim: "Claim"


@dataclass(frozen=True)
class Not:
    claim: "Claim"


@dataclass(frozen=True)
class Used:
    """Some session has these settings, or every one has."""

    settings: tuple[Part, ...]
    everywhere: bool = False


@dataclass(frozen=True)
class Changed:
    settings: tuple[str, ...]
    only: bool = False


class Resource(StrEnum):
    DATA = auto()
    EPISODES = auto()
    COST = auto()


@dataclass(frozen=True)
class Matched:
    resource: Resource


@dataclass(frozen=True)
class Beyond:
    """More than any such study could show."""

    words: str


@dataclass(frozen=True)
class Outside:
    """About results, but not in the evidence."""

    words: str


@dataclass(frozen=True)
class Prose:
    """Nothing about results."""


Claim = Comparison | Has | Met | Every | Not | Used | Changed | Matched | Beyond | Outside | Prose
Reading = tuple[Claim, ...]
Node = Claim | Quantity
Tree = TypeVar("Tree", bound=Node)

_NODES = frozenset(get_args(Node))
PROSE: Reading = (Prose(),)


def children(node: Node) -> dict[str, Node]:
    return {name: child for name, child in vars(node).items() if type(child) in _NODES}


def walk(node: Node) -> Iterator[Node]:
    """The node and all below it, in the order in which they are written."""
    yield node
    for child in children(node).values():
        yield from walk(child)


def statistics_in(node: Node) -> set[Statistic]:
    return {own.statistic for own in walk(node) if isinstance(own, Summary)}


def selections_in(node: Node) -> Iterator[Selection]:
    return (own for own in walk(node) if isinstance(own, Selection))


def mapped(node: Tree, change: Callable[[Node], Node]) -> Tree:
    """A copy in which each node below has been through `change`, the innermost first."""
    changed = {name: change(mapped(child, change)) for name, child in children(node).items()}
    return replace(node, **changed) if changed else node  # type: ignore[arg-type]
