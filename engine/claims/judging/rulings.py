"""What the judge hands back: a verdict, and what it rests on."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from engine.claims.body import Cell
from engine.claims.findings import Verdict
from engine.claims.judging.measures import Value
from engine.claims.judging.ranges import Allowed
from engine.claims.notation.readings import Claim
from engine.claims.scopes import Case


class Ground(Enum):
    MEASURED = auto()
    UNTIED = auto()
    """`detail` names the missing piece."""
    PARTLY = auto()
    ONE_SEED = auto()
    NO_SPREAD = auto()
    UNPROVABLE = auto()
    MISSING_RUNS = auto()
    RETRIED = auto()
    HIGH_P = auto()
    ONLY_OBSERVED = auto()
    """A count of conditions that the observed means give, and their intervals do not."""
    DOUBTED = auto()


@dataclass(frozen=True)
class Ruling:
    verdict: Verdict
    claim: Claim
    ground: Ground = Ground.MEASURED
    case: Case = field(default_factory=dict)
    found: Value | None = None
    """The measured side; of a comparison, the difference."""
    claimed: Allowed | None = None
    seeds: tuple[str, ...] = ()
    """The seeds that are exceptions."""
    detail: str = ""
    parts: tuple["Ruling", ...] = ()
    """One for each case, where there are several. The other fields are then those of the most telling one."""

    def leaves(self) -> Iterator["Ruling"]:
        yield from self.parts or (self,)


def cells_of(rulings: Iterable[Ruling]) -> list[Cell]:
    """The results that they are about, those of each one's most telling case first."""
    return [cell for own in rulings for leaf in (own, *own.parts) if leaf.found for cell in leaf.found.cells]


def either(holds: bool) -> Verdict:
    return Verdict.SUPPORTED if holds else Verdict.CONTRADICTED


def verdict_of(rulings: Iterable[Ruling]) -> Verdict:
    """The worst, with prose only where nothing is asserted."""
    return min((ruling.verdict for ruling in rulings if ruling.verdict is not Verdict.PROSE), default=Verdict.PROSE)
