"""Which method came out ahead, in as many words as the intervals support."""

from collections import Counter
from typing import Literal

from engine.evidence.design import Metric
from engine.evidence.results import Evidence, Key
from engine.presenting.display import decimals_for, difference_decimals
from engine.text.phrases import capitalised, counted, fixed, listed

Side = Literal["higher", "lower", "unclear"]
MOST_PAIRS = 3
"""With more pairs of methods, the comparisons are counted and not named."""


def side(evidence: Evidence, a: Key, b: Key) -> Side:
    """Where `a` stands to `b`. It is unclear unless the interval of their difference leaves out zero."""
    low, high = evidence.samples[a].firm_interval(evidence.design.metric(a.metric), evidence.samples[b]) or (0, 0)
    return "higher" if low > 0 else "lower" if high < 0 else "unclear"


def comparison(evidence: Evidence, metric: Metric) -> list[str]:
    """A sentence for each pair of methods."""
    pairs: dict[tuple[str, str], list[tuple[Key, Key]]] = {}
    for a, b in evidence.pairs(metric):
        pairs.setdefault((a.method, b.method), []).append((a, b))
    if len(pairs) > MOST_PAIRS:
        sides = [side(evidence, a, b) for a, b in evidence.pairs(metric)]
        found = len(sides) - sides.count("unclear")
        return [f"A difference in {metric.label} was detected in {found:,} of {counted(len(sides), 'comparison')}."]
    if evidence.design.conditions:
        return [_across_conditions(evidence, metric, keys, brief=len(pairs) > 1) for keys in pairs.values()]
    return [_single(evidence, metric, a, b) for a, b in evidence.pairs(metric)]


def _single(evidence: Evidence, metric: Metric, a: Key, b: Key) -> str:
    found, gap = side(evidence, a, b), evidence.samples[a].minus(evidence.samples[b])
    first, second = (evidence.design.method(key.method).label for key in (a, b))
    if gap.interval is None:
        return f"One seed cannot show whether {first} and {second} differ in {metric.label}."
    if found == "unclear":
        return f"No difference in {metric.label} was detected between {first} and {second}."
    size = fixed(abs(gap.mean), difference_decimals([gap], decimals_for(evidence, metric)))
    return f"Mean {metric.label} is {size} {found} for {first} than for {second}."


def _across_conditions(evidence: Evidence, metric: Metric, keys: list[tuple[Key, Key]], brief: bool) -> str:
    sides = Counter(side(evidence, a, b) for a, b in keys)
    first, second = (evidence.design.method(key.method).label for key in keys[0])
    every = counted(len(keys), evidence.design.condition_noun) if len(keys) > 1 else str(keys[0][0].condition)
    unclear = sides.pop("unclear", 0)
    if not sides:
        return f"No difference in {metric.label} was detected between {first} and {second} in {every}."
    (most, count), *rest = sides.most_common()
    share = f"{'all ' * (count > 1)}{every}" if count == len(keys) else f"{count:,} of {every}"
    others = [f"{name} in {number:,}" for name, number in rest] + [f"unclear in {unclear:,}"] * bool(unclear)
    if brief:
        return f"{capitalised(metric.label)}, {first} vs {second}: {', '.join([f'{most} in {share}', *others])}."
    return listed([f"Mean {metric.label} is {most} for {first} than for {second} in {share}", *others]) + "."
