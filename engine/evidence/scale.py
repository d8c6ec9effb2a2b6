"""Whether a metric's scores mean the same in every condition, so that they may be averaged."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from engine.evidence.design import Metric
from engine.evidence.direction import words_in
from engine.evidence.results import Interval
from engine.statistics.intervals import Floats

NORMALISED = re.compile(r"\b(normali[sz]ed|normed|hns|norm (score|return|reward)|(score|return|reward) norm)\b")
UNDONE = frozenset(("un", "non", "not", "raw"))
RATE = re.compile(
    r"rate|percent(age)?|pct|share|fraction|acc|accuracy|success|solved|win|winrate|f1|auc|auroc|auprc|precision|"
    r"recall|em|exact|top1|top5|m?iou|dice|map|ndcg|mrr|(sacre)?bleu|rougel?|chrf|[wcbe]er|misclassified"
)
AMOUNT = re.compile(r"n|num(ber)?|count|steps?|time|length|returns?|rewards?|loss|frame|bit")
"""Words that show a name to be no rate: steps_to_success."""
ERROR_RATE = re.compile(r"((test|val|valid|validation|train|eval|top[15]|classification)[\W_]*)*err(or)?", re.I)
NEAR_THE_UNIT = (-0.25, 2.0)
"""Where each condition's mean must lie for a plain "score" to pass as normalised. A good run may pass 1."""
POINTS_FROM = 10
"""Normalised scores whose middle condition is above this are out of 100."""


@dataclass(frozen=True)
class Scale:
    kind: Literal["given", "normalised", "rate", "percentage"]
    lower_is_better: bool | None
    """Of the scores on this scale. None where that is unknown."""
    top: float = 1.0
    ends: Mapping[str, Interval] = field(default_factory=dict)
    """For a given scale, each condition's values that count as 0 and as 1."""

    @property
    def goal(self) -> float | None:
        """What the optimality gap is measured from, if the top of the scale is known to be the aim."""
        return self.top if self.lower_is_better is False else None

    def scores(self, condition: str, values: Floats) -> Floats:
        zero, one = self.ends.get(condition, (0.0, 1.0))
        return (values - zero) / (one - zero)


def given_scale(metric: Metric, ends: Mapping[str, Interval]) -> Scale:
    """The end that counts as 1 is the better one, unless the metric's known direction says so of no condition."""
    backward = all((one > zero) == metric.lower_is_better for zero, one in ends.values())
    return Scale("given", metric.direction_known and backward, ends=ends)


def own_scale(metric: Metric, by_condition: list[Floats]) -> Scale | None:
    """The scale that the scores are on as they stand, if their name and range show one.

    Sizes alone never show it: returns of 3,000 in two tasks may be the best in one and poor in the other.
    """
    lower = metric.lower_is_better if metric.direction_known else None
    words = words_in(metric.name)
    means = np.array([values.mean() for values in by_condition])
    tops = np.array([values.max() for values in by_condition])
    least = min(values.min() for values in by_condition)
    if NORMALISED.search(" ".join(words)) and not UNDONE.intersection(words):
        return Scale("normalised", lower, 100.0 if np.median(means) > POINTS_FROM else 1.0)
    named_rate = "%" in metric.name or (any(map(RATE.fullmatch, words)) and not any(map(AMOUNT.fullmatch, words)))
    # A small loss or time is no rate, though it lies between 0 and 1.
    if least >= 0 and tops.max() <= 1 and (named_rate or not lower or ERROR_RATE.fullmatch(metric.name)):
        return Scale("rate", lower)
    # A condition that never passes 1 may be in fractions, where the others are in percent.
    if least >= 0 and tops.max() <= 100 and named_rate and not ((tops > 0) & (tops <= 1)).any():
        return Scale("percentage", lower, 100.0)
    if "score" in words and not lower and NEAR_THE_UNIT[0] <= means.min() and means.max() <= NEAR_THE_UNIT[1]:
        return Scale("normalised", lower)
    return None
