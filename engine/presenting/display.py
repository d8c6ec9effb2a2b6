"""Estimates, settings and criteria in words, the same wherever they are shown."""

from collections.abc import Iterable, Sequence

from engine.evidence.benchmark import benchmark
from engine.evidence.design import Design, Metric
from engine.evidence.results import Evidence, Key
from engine.evidence.settings import Value
from engine.statistics.intervals import Estimate
from engine.text.phrases import fixed, places, plain

PAST_BOUNDS = "*"
MOST_DECIMALS = 6


def has_own_scales(evidence: Evidence, metric: Metric) -> bool:
    """Scores without bounds mean something else in each condition, unless one criterion is set for them all."""
    judged = evidence.criterion is not None and metric == evidence.design.headline
    return len(evidence.design.conditions) > 1 and not metric.bounds and not judged


def decimals_for(evidence: Evidence, metric: Metric, condition: str | None = None) -> int:
    """One precision for a metric, at which no interval looks like a point, or seems to reach a bar that it misses."""
    if metric.role == "cost":
        return 0
    keys = [Key(method.name, condition, metric.name) for method in evidence.design.methods] if condition else None
    found = [evidence.samples[key].estimate for key in keys or evidence.measured(metric) if key in evidence.samples]
    intervals = [estimate.interval for estimate in found if estimate.interval]
    short_of_the_bar = []
    if evidence.criterion and metric == evidence.design.headline:
        bar, sign = evidence.criterion.bar, -1 if metric.lower_is_better else 1
        short_of_the_bar = [(end, bar) for ends in intervals for end in ends if sign * (end - bar) < 0]
    least = 2 if metric.bounds else places(estimate.mean for estimate in found)
    return telling_apart([*intervals, *short_of_the_bar], least)


def difference_decimals(gaps: Sequence[Estimate], least: int) -> int:
    """Enough to tell each interval's ends apart, and to show on which side of zero they and the difference are."""
    intervals = [gap.interval for gap in gaps if gap.interval]
    figures = [*(gap.mean for gap in gaps), *(end for ends in intervals for end in ends)]
    return telling_apart([*intervals, *((figure, 0.0) for figure in figures)], least)


def telling_apart(pairs: Iterable[tuple[float, float]], least: int) -> int:
    """A pair that would need more than `MOST_DECIMALS` is passed over."""
    most = max(least, MOST_DECIMALS)
    apart = [(a, b) for a, b in pairs if round(a, most) != round(b, most)]
    return next(n for n in range(least, most + 1) if all(round(a, n) != round(b, n) for a, b in apart))


def direction_text(metric: Metric) -> str:
    if not metric.direction_known:
        return "direction unknown"
    return "lower is better" if metric.lower_is_better else "higher is better"


def cost_range(evidence: Evidence, method: str, counter: str) -> tuple[float, float]:
    """The least and the most that a run of the method has used."""
    values = evidence.samples[Key(method, None, counter)].values
    return float(values.min()), float(values.max())


def cost_text(evidence: Evidence, method: str, counter: str) -> str:
    """`128`, or `16-128` where the method's runs differ."""
    return "-".join(fixed(end, 0) for end in dict.fromkeys(cost_range(evidence, method, counter)))


def passes_bounds(found: Estimate, metric: Metric) -> bool:
    interval = found.interval
    return bool(interval and metric.bounds and (interval[0] < metric.bounds[0] or interval[1] > metric.bounds[1]))


def interval_text(found: Estimate, decimals: int, metric: Metric | None = None) -> str:
    """`0.90 to 0.92`, marked where it passes the bounds of `metric`."""
    if found.interval is None:
        return "none: 1 seed"
    low, high = found.interval
    mark = PAST_BOUNDS if metric and passes_bounds(found, metric) else ""
    return f"{fixed(low, decimals)} to {fixed(high, decimals)}{mark}"


def setting_text(design: Design, name: str, value: Value | None) -> str:
    """A setting's value as it is typed."""
    declared = next((setting for setting in design.settings if setting.name == name), None)
    if value is None:
        return "none"
    return declared.show(value) if declared else plain(value) if isinstance(value, int | float) else str(value)


def settings_line(evidence: Evidence) -> str:
    return ", ".join(
        f"{name.replace('_', '-')} {setting_text(evidence.design, name, value)}"
        for name, value in evidence.settings.items()
    )


def title(evidence: Evidence) -> str:
    if evidence.round is None:
        return "imported results"
    return f"{evidence.design.name} lab, round {evidence.round}/{evidence.last_round}"


def bar_text(bar: float) -> str:
    return fixed(bar, 2) if 0 < bar <= 1 and round(bar, 2) == bar else plain(bar)


def criterion_text(evidence: Evidence) -> str:
    """`success of at least 0.90 for the pillar policy on near starts`."""
    design, criterion = evidence.design, evidence.criterion
    assert criterion is not None
    side = "at most" if design.headline.lower_is_better else "at least"
    words = [design.headline.label, "of", *[side] * design.headline.direction_known, bar_text(criterion.bar)]
    if design.criterion_method:
        words += ["for", design.method(design.criterion_method).label]
    if design.criterion_condition:
        words.append(design.condition(design.criterion_condition).phrase)
    return " ".join(words)


def key_text(key: Key) -> str:
    return key.method if key.condition is None else f"{key.method} {key.condition}"


def headline_text(evidence: Evidence) -> str:
    """Each method's IQM or, with none, its headline mean in the condition that the criterion judges or the first."""
    design = evidence.design
    if (suite := benchmark(evidence, design.headline)) and suite.scale:
        decimals = places(suite.iqms.values())
        return "IQM: " + ", ".join(f"{method} {fixed(suite.iqms[method], decimals)}" for method in suite.ranked)
    condition = design.criterion_condition or design.condition_names[0]
    decimals = decimals_for(evidence, design.headline)
    means = ", ".join(
        f"{key.method} {fixed(evidence.samples[key].estimate.mean, decimals)}"
        for key in evidence.measured(design.headline)
        if key.condition == condition
    )
    return f"{condition}: {means}" if condition else means
