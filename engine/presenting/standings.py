"""How the methods stand over all of a study's conditions, in words and tables."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, product

from engine.evidence.benchmark import Benchmark, benchmark
from engine.evidence.design import Metric
from engine.evidence.results import Evidence
from engine.presenting.display import telling_apart
from engine.progress import Progress, part, unwatched
from engine.statistics.aggregates import Aggregate, Bootstrapped
from engine.text.phrases import capitalised, counted, fixed, listed, places, plural
from engine.text.table import Table

NAMES = {
    Aggregate.IQM: "IQM",
    Aggregate.MEAN: "mean",
    Aggregate.MEDIAN: "median",
    Aggregate.OPTIMALITY_GAP: "optimality gap",
}
MOST_METHODS_PAIRED = 4
"""With more, only the leader is set against each of the others, unless every pair is asked for."""
FEW_SEEDS = 5
"""With fewer, a 95% bootstrap interval holds the true value about nine times in ten, or less."""


@dataclass(frozen=True)
class Standings:
    evidence: Evidence
    suite: Benchmark
    every_pair: bool = False

    @cached_property
    def pairs(self) -> list[tuple[str, str]]:
        """The higher ranked of each first."""
        ranked = self.suite.ranked
        pairs = (pair for pair in combinations(ranked, 2) if self.all_paired or pair[0] == ranked[0])
        return [pair for pair in pairs if self.suite.shared(*pair)]

    @property
    def all_paired(self) -> bool:
        return self.every_pair or len(self.suite.methods) <= MOST_METHODS_PAIRED

    @property
    def noun(self) -> str:
        return self.evidence.design.condition_noun

    @property
    def score(self) -> str:
        """What is averaged."""
        given = self.suite.scale is not None and self.suite.scale.kind == "given"
        return "normalised " * given + self.suite.metric.label

    @property
    def title(self) -> str:
        return f"{capitalised(self.score)} over {counted(len(self.suite.conditions), self.noun)}"

    @property
    def pairs_title(self) -> str:
        return f"Head to head in {self.suite.metric.label}"

    @property
    def outcomes(self) -> tuple[str, str, str]:
        return ("wins", "ties", "losses") if self.suite.metric.direction_known else ("higher", "unclear", "lower")

    @property
    def better(self) -> str:
        return "better" if self.suite.metric.direction_known else "higher"

    @property
    def worse(self) -> str:
        return "worse" if self.suite.metric.direction_known else "lower"

    @cached_property
    def decimals(self) -> int:
        found = [self.suite.aggregate(*asked) for asked in product(self.suite.methods, self.suite.statistics)]
        return telling_apart([own.interval for own in found if own.interval], places(own.value for own in found))

    @cached_property
    def chance_decimals(self) -> int:
        """Enough to show on which side of an even chance each interval ends."""
        ends = (end for pair in self.pairs for end in self.suite.improvement(*pair).interval or ())
        return min(telling_apart([(end, 0.5) for end in ends], 2), 3)

    def answer(self) -> list[str]:
        """Who leads, and whether the intervals bear that out."""
        suite, (leader, *rest) = self.suite, self.suite.ranked
        if suite.scale:
            figure = with_interval(suite.aggregate(leader, Aggregate.IQM), self.decimals)
            over = f"Over {counted(len(suite.conditions), self.noun)}"
            if not rest:
                return [f"{over}, the IQM of {self.score} for {leader} is {figure}."]
            end, way = ("lowest", "lower") if suite.scale.lower_is_better else ("highest", "higher")
            gaps = {other: suite.difference(leader, other, Aggregate.IQM) for other in rest}
            tied = [other for other, gap in gaps.items() if not gap.value]
            lead = f"{over}, {leader} {'shares' if tied else 'has'} the {end} IQM of {self.score}: {figure}."
            return [lead, _lead_over(gaps, 0.0, f"It is clearly {way} than that of {{}}")]
        if not suite.conditions or not (rivals := [b for a, b in self.pairs if a == leader]):
            return []
        chances = {other: suite.improvement(leader, other) for other in rivals}
        way = "lower" if suite.metric.lower_is_better else "higher"
        if not all(chance.value > 0.5 for chance in chances.values()):
            return [f"No method's runs tend to be {way} in {self.score} than those of every other."]
        lead = f"Run for run, {leader} tends to have the {way} {self.score}."
        return [lead, _lead_over(chances, 0.5, "Its lead over {} is clear")]

    def aggregates(self) -> Table:
        suite = self.suite
        rows = [
            [method, *(with_interval(suite.aggregate(method, own), self.decimals) for own in suite.statistics)]
            for method in (suite.ranked if suite.scale else ())
        ]
        headings = ["method", *(NAMES[statistic] for statistic in suite.statistics)]
        return Table(self.title, headings, rows, notes=self.aggregate_notes())

    def aggregate_notes(self) -> list[str]:
        notes = ["IQM is the mean of the middle half of all runs."]
        if self.suite.scale and (goal := self.suite.scale.goal):
            notes.append(f"The optimality gap is the mean shortfall from {goal:g}, so lower is better.")
        return [" ".join(notes)]

    def head_to_head(self) -> Table:
        rows = []
        for a, b in self.pairs:
            chance = with_interval(self.suite.improvement(a, b), self.chance_decimals)
            by_means = "-".join(map(str, self.suite.record(a, b, by_means=True)))
            rows.append([f"{a} vs {b}", chance, *(f"{count:,}" for count in self.suite.record(a, b)), by_means])
        headings = ["methods", f"P({self.better})", *self.outcomes, "by means"]
        return Table(self.pairs_title, headings, rows, notes=self.pair_notes())

    def pair_notes(self) -> list[str]:
        noun, counts = self.noun, "is a win or a loss" if self.suite.metric.direction_known else "counts either way"
        notes = [
            f"P({self.better}) is the chance that a run of the first is {self.better} than a run of the second.",
            f"Each {noun} {counts} only if the interval of its difference leaves out 0.",
            '"By means" counts the same by observed means alone, which luck can turn.',
        ]
        return notes + ["Only the leader's pairs are shown."] * (not self.all_paired)

    def cautions(self) -> list[str]:
        """What a reader must know of these figures."""
        suite, nouns = self.suite, plural(self.noun)
        notes = [f"No aggregates: {obstacle}."] if (obstacle := suite.obstacle()) else []
        if suite.left_out:
            scope = f"Aggregates leave out {listed(suite.left_out, 4)}" if suite.scale else ""
            lacking = f"{scope}, which" if scope else f"There are {nouns} that"
            notes.append(f"{lacking} some method lacks. Each pair is compared on the {nouns} that both have.")
        fewest = min(len(self.evidence.samples[key].seeds) for key in self.evidence.measured(suite.metric))
        if fewest == 1:
            notes.append(f"A figure over {nouns} has no interval if one of them has a single seed.")
        elif fewest < FEW_SEEDS:
            narrow = f"With only {fewest} seeds in some {nouns}, intervals over {nouns} tend to be too narrow"
            notes.append(f"{narrow}, so they are widened before a difference counts.")
        return notes

    def tables(self, explained: bool = True) -> list[Table]:
        tables = (self.aggregates(), self.head_to_head())
        return [table if explained else replace(table, notes=()) for table in tables if table.rows]


def standings(
    evidence: Evidence, metric: Metric, progress: Progress = unwatched, every_pair: bool = False
) -> Standings | None:
    """With their figures worked out. None unless the study has several conditions that do not overlap."""
    if (suite := benchmark(evidence, metric)) is None:
        return None
    found = Standings(evidence, suite, every_pair)
    suite.work_out(part(progress, 0, 2), pairs=())
    suite.work_out(part(progress, 1, 2), found.pairs)
    return found


def interval_of(found: Bootstrapped, decimals: int) -> str:
    return " to ".join(fixed(end, decimals) for end in found.interval or ())


def with_interval(found: Bootstrapped, decimals: int) -> str:
    """`0.64 (0.61 to 0.67)`."""
    return fixed(found.value, decimals) + (f" ({interval_of(found, decimals)})" if found.interval else "")


def side(found: Bootstrapped, level: float) -> int:
    """1 or -1 where the interval lies wholly above or below the level, and otherwise 0."""
    low, high = found.firm_interval or (level, level)
    return (low > level) - (high < level)


def _lead_over(rivals: dict[str, Bootstrapped], level: float, clear: str) -> str:
    if not (unclear := [name for name, found in rivals.items() if not side(found, level)]):
        return clear.format(listed(list(rivals)) if len(rivals) < 3 else "every other method") + "."
    if any(rivals[name].interval is None for name in unclear):
        return "One seed cannot show whether that would hold again."
    if judged := [name for name in unclear if rivals[name].firm_interval]:
        return f"No difference from {listed(judged, 3, last='or')} was detected."
    return "The resamples all agree, so there is no interval to judge that by."
