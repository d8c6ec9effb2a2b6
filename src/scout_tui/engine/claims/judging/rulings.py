"""A ruling on one claim, with the facts that the wording needs."""

from dataclasses import dataclass
from enum import Enum, auto

from scout_tui.engine.claims.body import Measure
from scout_tui.engine.claims.claims import Claim
from scout_tui.engine.claims.findings import Verdict
from scout_tui.engine.evidence import Seed


class Ground(Enum):
    """Why the verdict is what it is, where the claim's own kind does not say."""

    MEASURED = auto()
    NOT_RUN = auto()
    ONE_SEED = auto()
    PARTLY = auto()
    WHICH_METHOD = auto()
    AMBIGUOUS = auto()
    CONFOUNDED = auto()
    UNPROVABLE = auto()
    DOUBTED = auto()
    WRONG_SEEDS = auto()
    NOT_DEFINED = auto()
    NOT_IMPLIED = auto()
    UNLABELLED_SPREAD = auto()


class Slip(Enum):
    """What a wrong figure really is."""

    BEST_SEED = auto()
    WORST_SEED = auto()
    ANOTHER_RESULT = auto()
    REVERSED = auto()
    RANGE = auto()
    POOLED = auto()
    SD = auto()
    STANDARD_ERROR = auto()
    T_INTERVAL = auto()


@dataclass(frozen=True)
class Ruling:
    verdict: Verdict
    claim: Claim
    ground: Ground = Ground.MEASURED
    measure: Measure | None = None
    """Turned so that a - b is the difference that the claim speaks of."""
    found: tuple[float, ...] = ()
    """The value or values that the claim was held against, where those are not the mean."""
    claimed: tuple[float, float] | None = None
    seeds: tuple[Seed, ...] = ()
    slip: Slip | None = None
    really: Measure | None = None
    """The result that a wrong figure belongs to."""
    parts: tuple["Ruling", ...] = ()
    """For a claim that covers several results, the ruling on each."""

    def leaves(self) -> list["Ruling"]:
        return [leaf for part in self.parts for leaf in part.leaves()] if self.parts else [self]


def either(holds: bool) -> Verdict:
    return Verdict.SUPPORTED if holds else Verdict.CONTRADICTED
