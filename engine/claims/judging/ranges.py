"""The set of values that a written figure or bound allows."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.claims.findings import Verdict
from engine.claims.judging.measures import in_units
from engine.claims.notation.readings import Number, Relation
from engine.statistics.intervals import Floats

ABOUT = 0.05
COARSEST_RATIO = 0.15
"""How far off a whole-number ratio may be: "twice" is not 1.6, though 1.6 rounds to 2."""
ROUND_OFF = 1e-9
"""Relative error that never decides a verdict."""


@dataclass(frozen=True)
class Allowed:
    low: float
    high: float
    strict: bool = False

    def holds(self, values: Floats | float) -> NDArray[np.bool_]:
        inward = ROUND_OFF if self.strict else -ROUND_OFF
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


def bound(relation: Relation, value: float) -> Allowed:
    strict = relation in (Relation.ABOVE, Relation.BELOW)
    if relation.is_figure:
        return Allowed(value, value)
    if relation in (Relation.ABOVE, Relation.AT_LEAST):
        return Allowed(value, math.inf, strict)
    return Allowed(-math.inf, value, strict)


def figure(number: Number, relation: Relation, percent: float | None, ratio: bool = False) -> Allowed:
    """The values that round to the number."""
    scale = in_units(number, percent)
    margin = number.step / 2
    if relation is Relation.EXACTLY:
        margin = 0.0
    elif ratio and number.step >= 1 and not number.percent:
        margin = min(margin, COARSEST_RATIO * abs(number.value))
    elif number.step >= 1 and scale == 1 and percent == 0.01:
        margin = 0.0  # "a success of 1" is not 0.6 rounded
    if relation is Relation.ABOUT:
        margin = max(margin, ABOUT * abs(number.value))
    return Allowed((number.value - margin) * scale, (number.value + margin) * scale)
