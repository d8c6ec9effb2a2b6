"""Finding one's way among many results: by name, and in an order."""

from collections.abc import Callable
from enum import StrEnum
from typing import TYPE_CHECKING

from engine.evidence.design import Metric

if TYPE_CHECKING:
    from engine.evidence.results import Evidence, Key


class Order(StrEnum):
    GIVEN = "as given"
    CLEAREST = "clearest difference first"
    HIGHEST = "highest mean first"
    LOWEST = "lowest mean first"
    NAME = "by name"


def matches(search: str, *names: str | None) -> bool:
    """Whether the names hold every word of the search, or of one of its parts between commas."""
    held = " ".join(filter(None, names)).casefold()
    parts = [words for part in search.casefold().split(",") if (words := part.split())]
    return not parts or any(all(word in held for word in words) for words in parts)


def ordered(evidence: "Evidence", metric: Metric, order: Order) -> list["Key"]:
    """The metric's results. Conditions are sorted, each with its methods together; if there are none, methods are."""
    groups: dict[str, list[Key]] = {}
    for key in evidence.measured(metric):
        groups.setdefault(key.condition or key.method, []).append(key)

    def mean(name: str) -> float:
        return sum(evidence.samples[key].estimate.mean for key in groups[name]) / len(groups[name])

    clarity: dict[str, float] = {}
    for a, b in evidence.pairs(metric) if order is Order.CLEAREST else ():
        gap = evidence.samples[a].minus(evidence.samples[b])
        for name in (a.condition or a.method, b.condition or b.method):
            clarity[name] = max(clarity.get(name, 0), abs(gap.mean) / gap.margin if gap.margin else 0)
    ranks: dict[Order, Callable[[str], float | str]] = {
        Order.GIVEN: lambda name: 0,
        Order.CLEAREST: lambda name: -clarity.get(name, 0),
        Order.HIGHEST: lambda name: -mean(name),
        Order.LOWEST: mean,
        Order.NAME: str.casefold,
    }
    return [key for name in sorted(groups, key=ranks[order]) for key in groups[name]]
