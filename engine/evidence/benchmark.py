"""A metric summed up over a study's conditions. Each figure is worked out when it is first asked for, and kept."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import combinations, product
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from engine.errors import InputError
from engine.evidence.design import Metric
from engine.evidence.results import Evidence, Key, Sample
from engine.evidence.scale import Scale, given_scale, own_scale
from engine.progress import Progress, part, unwatched
from engine.statistics.aggregates import Aggregate, Bootstrapped, Scores, probability_of_improvement
from engine.statistics.intervals import ROUND_OFF, Floats
from engine.text.phrases import plural


class Record(NamedTuple):
    """In how many conditions one method is better than another, not told apart from it, and worse."""

    wins: int
    ties: int
    losses: int


class Benchmark:
    """Get one from `benchmark`. Where a metric's direction is unknown, "better" stands for "higher"."""

    def __init__(self, evidence: Evidence, metric: Metric, conditions: Sequence[str]) -> None:
        self.metric = metric
        self._noun = evidence.design.condition_noun
        self._ends = evidence.scales if metric == evidence.design.headline else {}
        self._is_headline = metric == evidence.design.headline
        self._samples: dict[str, dict[str, Sample]] = {}
        for method in evidence.design.methods:
            keys = {name: Key(method.name, name, metric.name) for name in sorted(conditions)}
            if own := {name: evidence.samples[key] for name, key in keys.items() if key in evidence.samples}:
                self._samples[method.name] = own
        self.methods = tuple(self._samples)
        self.conditions = tuple(name for name in conditions if all(name in own for own in self._samples.values()))
        """Those that every method has. Aggregates and profiles are over these alone, so that they can be compared."""
        self.left_out = tuple(name for name in conditions if name not in self.conditions)
        self._aggregates: dict[tuple[str, Aggregate], Bootstrapped] = {}
        self._improvements: dict[tuple[str, str], Bootstrapped] = {}
        self._uprights: dict[tuple[str, tuple[str, ...]], Scores] = {}
        self._records: dict[tuple[str, str, bool], Record] = {}

    @cached_property
    def scale(self) -> Scale | None:
        """What the conditions' scores have in common. Without one, they are not averaged."""
        if len(self.conditions) < 2:
            return None
        if self._ends:
            return given_scale(self.metric, self._ends)
        pooled = [np.concatenate([own[name].values for own in self._samples.values()]) for name in self.conditions]
        return own_scale(self.metric, pooled)

    @cached_property
    def iqms(self) -> dict[str, float]:
        """Each method's, with no resampling. They need a common scale."""
        return {method: self.scores(method).value(Aggregate.IQM) for method in self.methods}

    @cached_property
    def ranked(self) -> list[str]:
        """The best method first: by IQM or, with no common scale, by how many means it betters in each condition."""
        if self.scale:
            sign = 1 if self.scale.lower_is_better else -1
            return sorted(self.methods, key=lambda method: sign * self.iqms[method])
        means = np.array([[own[name].estimate.mean for name in self.conditions] for own in self._samples.values()])
        means *= -1 if self.metric.lower_is_better else 1
        bettered = {method: (own > means).sum() for method, own in zip(self.methods, means, strict=True)}
        return sorted(self.methods, key=lambda method: -bettered[method])

    @property
    def statistics(self) -> tuple[Aggregate, ...]:
        """The aggregates that there are."""
        return tuple(statistic for statistic in Aggregate if not self.obstacle(statistic))

    def obstacle(self, statistic: Aggregate = Aggregate.IQM) -> str | None:
        """Why there is no such aggregate, as a clause."""
        label, noun = self.metric.label, self._noun
        if len(self.conditions) < 2:
            return f"fewer than two {plural(noun)} have results for every method"
        if self.scale is None:
            first = "" if self._is_headline else f"--metric {self.metric.name} first and "
            return f"{label} may be on a different scale in each {noun}; import with {first}--normalise FILE"
        if statistic is Aggregate.OPTIMALITY_GAP and self.scale.goal is None:
            return f"an optimality gap needs a score for which higher is better, which is not known of {label}"
        return None

    def lower_is_better(self, statistic: Aggregate) -> bool | None:
        """Of the aggregate, which normalising may have turned around. None where that is unknown."""
        return statistic is Aggregate.OPTIMALITY_GAP or self._scale_for(statistic).lower_is_better

    def aggregate(self, method: str, statistic: Aggregate, progress: Progress = unwatched) -> Bootstrapped:
        """Raises `InputError` with the obstacle, if there is one."""
        if (method, statistic) not in self._aggregates:
            top = self._scale_for(statistic).top
            self._aggregates[method, statistic] = self.scores(method).aggregate(statistic, top, progress)
        return self._aggregates[method, statistic]

    def difference(self, a: str, b: str, statistic: Aggregate, progress: Progress = unwatched) -> Bootstrapped:
        """a - b."""
        return self.aggregate(a, statistic, progress).minus(self.aggregate(b, statistic, progress))

    def scores(self, method: str) -> Scores:
        """The method's runs on the common scale."""
        scale, own = self._scale_for(Aggregate.IQM), self._samples[method]
        return Scores([scale.scores(name, own[name].values) for name in sorted(self.conditions)])

    def profile(self, method: str, thresholds: Floats) -> Floats:
        """The share of the method's runs that score above each threshold."""
        return self.scores(method).profile(thresholds)

    def score_range(self) -> tuple[float, float]:
        """What a profile should cover: all runs but the outermost 2% on each side, which may lie very far out."""
        pooled = np.concatenate([self.scores(method).values for method in self.methods])
        return float(np.quantile(pooled, 0.02, method="lower")), float(np.quantile(pooled, 0.98, method="higher"))

    def shared(self, a: str, b: str) -> list[str]:
        """The conditions that both have, over which they are set against each other."""
        return [name for name in self._samples[a] if name in self._samples[b]]

    def pairs(self) -> Iterator[tuple[str, str]]:
        """Each pair of methods that share a condition, the later one first."""
        return ((later, earlier) for earlier, later in combinations(self.methods, 2) if self.shared(earlier, later))

    def improvement(self, a: str, b: str, progress: Progress = unwatched) -> Bootstrapped:
        """The chance that a run of `a` is better than a run of `b`. It needs no common scale."""
        if (a, b) not in self._improvements:
            if not (shared := self.shared(a, b)):
                raise InputError(f"{a} and {b} have no {self._noun} in common")
            if a > b:  # worked out one way round, so that the two ways agree exactly
                return self.improvement(b, a, progress).changed(-1, 1)
            first, second = (self._upright(method, tuple(shared)) for method in (a, b))
            self._improvements[a, b] = probability_of_improvement(first, second, progress)
        return self._improvements[a, b]

    def record(self, a: str, b: str, by_means: bool = False) -> Record:
        """A win needs the difference's interval to leave out zero or, `by_means`, only the better observed mean."""
        if (a, b, by_means) not in self._records:
            sides = [self._side(self._samples[a][name], self._samples[b][name], by_means) for name in self.shared(a, b)]
            better = -1 if self.metric.lower_is_better else 1
            wins, ties, losses = map(sides.count, (better, 0, -better))
            self._records[a, b, by_means] = Record(wins, ties, losses)
            self._records[b, a, by_means] = Record(losses, ties, wins)
        return self._records[a, b, by_means]

    def work_out(self, progress: Progress, pairs: Iterable[tuple[str, str]] | None = None) -> None:
        """Every aggregate, and the probabilities of these pairs or of all, for a caller that shows its progress."""
        steps = [partial(self.aggregate, *asked) for asked in product(self.methods, self.statistics)]
        steps += [partial(self.improvement, *pair) for pair in (self.pairs() if pairs is None else pairs)]
        for index, step in enumerate(steps):
            step(part(progress, index, len(steps)))

    def _upright(self, method: str, conditions: tuple[str, ...]) -> Scores:
        """The values as measured, but with the better ones higher."""
        if (method, conditions) not in self._uprights:
            sign, own = -1 if self.metric.lower_is_better else 1, self._samples[method]
            self._uprights[method, conditions] = Scores([sign * own[name].values for name in conditions])
        return self._uprights[method, conditions]

    def _side(self, a: Sample, b: Sample, by_means: bool) -> int:
        if by_means:
            gap, noise = a.estimate.mean - b.estimate.mean, ROUND_OFF * abs(a.estimate.mean)
            low, high = gap - noise, gap + noise
        else:
            low, high = a.firm_interval(self.metric, b) or (0, 0)
        return (low > 0) - (high < 0)

    def _scale_for(self, statistic: Aggregate) -> Scale:
        if obstacle := self.obstacle(statistic):
            raise InputError(obstacle)
        assert self.scale is not None
        return self.scale


_kept: WeakKeyDictionary[Evidence, dict[tuple[Metric, tuple[str, ...]], Benchmark]] = WeakKeyDictionary()


def benchmark(evidence: Evidence, metric: Metric, conditions: Iterable[str] | None = None) -> Benchmark | None:
    """The metric over all conditions, or over those named. None unless there are several and they do not overlap."""
    design = evidence.design
    wanted = set(design.condition_names if conditions is None else conditions)
    names = tuple(condition.name for condition in design.conditions if condition.name in wanted)
    if len(names) < 2 or metric.role != "result" or not design.is_benchmark:
        return None
    kept = _kept.setdefault(evidence, {})
    if (metric, names) not in kept:
        kept[metric, names] = Benchmark(evidence, metric, names)
    return kept[metric, names]
