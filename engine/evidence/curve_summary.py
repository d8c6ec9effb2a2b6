"""How one value is taken from each run's own curve, where runs are not compared at one step."""

import re
from dataclasses import dataclass

from engine.errors import InputError
from engine.statistics.intervals import Floats


@dataclass(frozen=True)
class CurveSummary:
    best: bool = False
    count: int = 1
    """How many of the last values are averaged, unless the best is taken."""

    @classmethod
    def parse(cls, text: str) -> "CurveSummary":
        if not (found := re.fullmatch(r"last|best|mean-last:([1-9]\d{0,8})", text.strip().lower())):
            raise InputError(f"summary must be last, best or like mean-last:10, not {text[:30]!r}")
        return cls(best=found[0] == "best", count=int(found[1] or 1))

    def __str__(self) -> str:
        return "best" if self.best else "last" if self.count == 1 else f"mean-last:{self.count}"

    @property
    def phrase(self) -> str:
        if self.count > 1:
            return f"the mean of each run's last {self.count:,} values"
        return f"each run's {self} value"

    def of(self, values: Floats, lower_is_better: bool) -> float:
        """NaN if a value that it rests on is NaN."""
        if self.best:
            return float(values.min() if lower_is_better else values.max())
        return float(values[-self.count :].mean())
