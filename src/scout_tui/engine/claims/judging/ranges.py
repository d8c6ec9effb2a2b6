"""The set of values that a written figure or bound allows."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scout_tui.engine.claims.claims import Number, Test
from scout_tui.engine.claims.findings import Verdict
from scout_tui.engine.stats import Floats

ABOUT = 0.05
SLACK = 1e-9
"""Relative round-off that never decides a verdict."""


@dataclass(frozen=True)
class Allowed:
    low: float
    high: float
    strict: bool = False

    def holds(self, values: Floats | float) -> NDArray[np.bool_]:
        inward = SLACK if self.strict else -SLACK
        low, high = (
            end + way * inward * abs(end) if math.isfinite(end) else end
            for end, way in ((self.low, 1), (self.high, -1))
        )
        array = np.asarray(values)
        return (array > low) & (array < high) if self.strict else (array >= low) & (array <= high)

    def judge(self, low: float, high: float) -> Verdict:
        """Supported when the whole interval is inside, contradicted when none of it is."""
        inside = self.holds(np.array([low, high]))
        if inside.all():
            return Verdict.SUPPORTED
        return Verdict.OVERCLAIMED if inside.any() or low < self.low <= self.high < high else Verdict.CONTRADICTED


def scale_of(number: Number, percent: float | None) -> float:
    """What one written unit is in the metric's own, where `percent` is the size of 1%."""
    if number.unit == "share":
        return 100 * (percent or 0.01)
    if number.unit == "%":
        return percent or 0.01
    return percent if number.unit == "points" and percent else 1.0


def allowed(test: Test, percent: float | None = None, slack: float = 0.0) -> Allowed:
    if isinstance(test, Number):
        scale = scale_of(test, percent)
        # "A success of 1" is not 0.6 rounded, and "twice" is not 1.6.
        coarse = test.step == 1 and (test.unit == "times" or (scale == 1 and percent == 0.01 and not test.unit))
        margin = max(
            (0.005 if coarse else test.step / 2), ABOUT * abs(test.value) * (test.approx or test.unit == "times")
        )
        low, high = test.value - margin * (test.side <= 0), test.value + margin * (test.side >= 0)
        return Allowed(low * scale - slack, high * scale + slack)
    low, high = (
        end.value * scale_of(end, percent) if end else far
        for end, far in ((test.low, -math.inf), (test.high, math.inf))
    )
    return Allowed(low, high, test.strict)
