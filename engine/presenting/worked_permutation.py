"""A permutation test worked out step by step, from the code that computes it."""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from engine.evidence.results import Evidence, Key, Sample
from engine.progress import Progress, unwatched
from engine.statistics.intervals import SHUFFLES
from engine.statistics.permutation import PermutationTest, permutation_test, tie_tolerance
from engine.text.phrases import listed, plain
from engine.text.table import Table

MOST_SPLITS = 70
"""Every split of four seeds a side is listed. Of more, only a few examples are."""
EXAMPLES, MOST_VALUES = 8, 40
IDEA = (
    "If the two methods were alike, it would not matter which of them a value came from. So pool the values, deal "
    "them into two groups again, and count how often chance alone gives a gap as large as the real one."
)


def permutation_working(evidence: Evidence, a: Key, b: Key, progress: Progress = unwatched) -> list[Table]:
    first, second = evidence.samples[a], evidence.samples[b]
    test = permutation_test(first.values, second.values, progress)
    means = first.estimate.mean, second.estimate.mean
    size, total = len(first.seeds), len(first.seeds) + len(second.seeds)
    steps = {f"the real gap = |{means[0]:.6g} - {means[1]:.6g}|": f"{abs(means[0] - means[1]):.6g}"}
    if test.exact:
        splits = math.comb(total, size)
        count = round(test.p * splits)
        steps[f"ways to deal {total} values into {size} and {total - size}"] = f"{splits:,}"
        formula = f"p = {count:,} / {splits:,}"
    else:
        count = round(test.p * (SHUFFLES + 1)) - 1
        steps["random deals, as there are too many to try all"] = f"{SHUFFLES:,}"
        formula = f"p = ({count:,} + 1) / ({SHUFFLES:,} + 1), counting the real deal"
    steps |= {"those with a gap at least as large": f"{count:,}", formula: plain(round(test.p, 4))}
    notes = [IDEA, *_cautions(test, first, second)]
    return [
        Table("The steps", ("step", "result"), list(steps.items()), notes=notes),
        _deals(first, second),
        _values((a.method, first), (b.method, second)),
    ]


def _cautions(test: PermutationTest, first: Sample, second: Sample) -> Iterator[str]:
    yield "p is not the chance that the methods are alike, and it does not say how large the difference is."
    if test.floor > 0.05:
        yield f"With so few seeds p cannot go below {test.floor:.2g}, however large the gap."
    if first.aligned(second) is not None:
        yield "The test ignores that the runs share their seeds. The paired interval uses that, so they can disagree."


def _values(*sides: tuple[str, Sample]) -> Table:
    pooled = [
        (method, str(seed), f"{value:.6g}")
        for method, sample in sides
        for seed, value in zip(sample.seeds, sample.values.tolist(), strict=True)
    ]
    rows = [(f"#{place}", *row) for place, row in enumerate(pooled[:MOST_VALUES], 1)]
    notes = [f"And {len(pooled) - MOST_VALUES:,} more."] * (len(pooled) > MOST_VALUES)
    return Table("The pooled values", ("", "method", "seed", "value"), rows, 3, notes)


def _deals(first: Sample, second: Sample) -> Table:
    pool, size = np.concatenate([first.values, second.values]), len(first.seeds)
    every = len(pool) <= MOST_SPLITS and math.comb(len(pool), size) <= MOST_SPLITS
    if every:
        groups = [list(group) for group in combinations(range(len(pool)), size)]
    else:
        generator = np.random.default_rng(0)
        groups = [list(range(size)), *(sorted(generator.permutation(len(pool))[:size]) for _ in range(EXAMPLES))]
    means = [(float(pool[group].mean()), float(np.delete(pool, group).mean())) for group in groups]
    gaps = [abs(own - rest) for own, rest in means]
    least = gaps[0] - tie_tolerance(pool) * (1 / size + 1 / (len(pool) - size))
    rows = [
        (
            listed([f"#{place + 1}" for place in group], most=4),
            *(f"{figure:.4g}" for figure in (*pair, gap)),
            "the real one" if not index else "yes" if gap >= least else "no",
        )
        for index, (group, pair, gap) in enumerate(zip(groups, means, gaps, strict=True))
    ]
    title = "Every deal" if every else f"The real deal, and {EXAMPLES} random ones as examples"
    return Table(title, ("first group", "its mean", "the rest's", "gap", "as large?"), rows)
