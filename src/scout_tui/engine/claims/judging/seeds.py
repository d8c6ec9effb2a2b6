"""Rules on statements about the runs themselves, which are checked on the values with no interval."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from scout_tui.engine.claims.body import Body, Cell, Measure
from scout_tui.engine.claims.claims import EXTREMES, Count, Failed, Measured, Number, Rank, SeedCount, Seeds
from scout_tui.engine.claims.findings import Verdict
from scout_tui.engine.claims.judging.ranges import Allowed, allowed
from scout_tui.engine.claims.judging.rulings import Ground, Ruling, Slip, either
from scout_tui.engine.evidence import Seed
from scout_tui.engine.stats import Floats

Mask = NDArray[np.bool_]


def chosen(seeds: Seeds, cell: Cell, body: Body) -> Mask | None:
    """The seeds meant; None where the words name seeds that are not there, or not those."""
    sample, metric = body.sample(cell), body.metric(cell)
    named = (
        np.array([str(seed) in map(str, seeds.names) for seed in sample.seeds])
        if seeds.names
        else np.zeros(len(sample.seeds), dtype=bool)
    )
    if named.sum() != len(set(seeds.names)):
        return None
    if seeds.kind == "named":
        return named
    if seeds.kind == "rest":
        return ~named if seeds.total in (None, (~named).sum()) else None
    if seeds.total not in (None, len(sample.seeds)):
        return None
    if seeds.kind in ("every", "count", "all"):
        return np.ones(len(sample.seeds), dtype=bool)
    highest = seeds.kind == "highest" or (seeds.kind != "lowest" and (seeds.kind == "best") != metric.lower_is_better)
    extreme: Mask = sample.values == (sample.values.max() if highest else sample.values.min())
    return extreme if not seeds.names else named if (extreme | ~named).all() else None


def quantified(seeds: Seeds, holds: Mask, names: Sequence[Seed]) -> bool:
    """Whether as many of the chosen seeds as were claimed have the property."""
    if seeds.count is None:
        return bool(holds.all())
    number = seeds.count if isinstance(seeds.count, Number) else seeds.count.low or seeds.count.high
    amount = holds.mean() if number and number.unit else holds.sum()
    having = {str(name) for name, held in zip(names, holds, strict=True) if held}
    return bool(allowed(seeds.count).holds(float(amount))) and set(map(str, seeds.names)) <= having


def rule_on_seeds(claim: Measured, measure: Measure, body: Body, limits: Allowed, scale: float = 1.0) -> Ruling:
    scope, other = claim.subject.scope, claim.subject.other
    assert scope.seeds is not None
    turned = other is not None and (
        claim.subject.sign < 0 or (claim.subject.sign == 0 and measure.a not in body.cells(scope))
    )
    own, theirs = (measure.b, measure.a) if turned and measure.b else (measure.a, measure.b)
    sample, mask = body.sample(own), chosen(scope.seeds, own, body)
    if mask is None:
        return Ruling(Verdict.CONTRADICTED, claim, Ground.WRONG_SEEDS, Measure(own))
    values: Floats = sample.values[mask] * scale
    if theirs and other:
        rival = body.sample(theirs)
        if other.seeds == scope.seeds and scope.seeds.kind not in EXTREMES:
            if (aligned := sample.aligned(rival)) is None:
                return Ruling(Verdict.UNCHECKED, claim, Ground.NOT_DEFINED, measure)
            values = values - aligned[mask]
        else:
            their_mask = chosen(other.seeds or Seeds("every"), theirs, body)
            if their_mask is None:
                return Ruling(Verdict.CONTRADICTED, claim, Ground.WRONG_SEEDS, Measure(theirs))
            against = rival.values[their_mask]
            values = values - (against.min() if turned else against.max())
        values = abs(values) if claim.subject.sign == 0 else -values if turned else values
    holds, names = limits.holds(values), [seed for seed, kept in zip(sample.seeds, mask, strict=True) if kept]
    right = quantified(scope.seeds, holds, names)
    shown = holds if scope.seeds.count is not None else ~holds if not right else np.ones_like(holds)
    seeds = tuple(name for name, kept in zip(names, shown, strict=True) if kept)
    return Ruling(either(right), claim, measure=measure, found=tuple(values[shown].tolist()), seeds=seeds)


def rule_count(claim: Count, measure: Measure, body: Body) -> Ruling:
    cell = body.counted(measure.a)
    sample, seeds = body.sample(cell or measure.a), claim.subject.scope.seeds
    trials, (events, episodes) = sample.trials, sample.pooled or (0, 0)
    wrong = Ruling(Verdict.CONTRADICTED, claim, measure=Measure(cell or measure.a))
    undefined = replace(wrong, verdict=Verdict.UNCHECKED, ground=Ground.NOT_DEFINED)
    if claim.test is None:
        conditions = len(body.files[measure.a.file].design.condition_names)
        totals = (trials, (trials or 0) * conditions) if seeds else (trials, episodes, episodes * conditions)
        return replace(wrong, verdict=either(claim.total in totals)) if cell else undefined

    limits = allowed(claim.test)
    all_or_none = isinstance(claim.test, Number) and claim.test.value in (0, claim.total)
    if cell and trials and seeds:
        if claim.total in (None, trials):
            return rule_on_seeds(claim, Measure(cell), body, limits, trials)
        pooled = claim.total == episodes and seeds.kind == "every" and all_or_none  # then it holds of each as well
        return replace(wrong, verdict=either(pooled and bool(limits.holds(events))))
    if cell and trials and claim.total in (None, trials, episodes):
        if claim.per_seed and claim.total not in (None, trials) and not all_or_none:
            return wrong
        mean = claim.total == trials or (claim.total is None and claim.per_seed)
        if isinstance(claim.test, Number) and all_or_none:
            limits = Allowed(claim.test.value, claim.test.value)  # these are never rounded to
        if limits.holds(sample.estimate.mean * trials if mean else events):
            return replace(wrong, verdict=Verdict.SUPPORTED)
        best = sample.values[sample.place(body.metric(cell), best=True)] * trials
        return replace(wrong, slip=Slip.BEST_SEED) if mean and limits.holds(best) else wrong
    round_total = claim.total and (claim.total <= 10 or claim.total in (20, 100))  # "nine times out of ten"
    if claim.total and round_total and body.percent(measure.a) == 0.01 and isinstance(claim.test, Number):
        share = body.sample(measure.a).estimate.mean * claim.total
        return replace(wrong, verdict=either(bool(limits.holds(share))), measure=measure)
    return wrong if cell and (claim.subject.scope.condition or not body.conditions) else undefined


def rule_seed_count(claim: SeedCount, measure: Measure, body: Body) -> Ruling:
    sizes = tuple(float(len(body.sample(cell).seeds)) for cell in measure.cells)
    return Ruling(either(bool(allowed(claim.count).holds(np.array(sizes)).all())), claim, measure=measure, found=sizes)


def rule_rank(claim: Rank, measure: Measure, body: Body) -> Ruling:
    cell, sign = measure.a, 1 if claim.highest else -1
    design = body.files[cell.file].design
    if claim.among == "conditions":
        keys = [cell.key._replace(condition=name) for name in design.condition_names]
    else:
        keys = [cell.key._replace(method=method.name) for method in design.methods]

    def score(rival: Cell) -> float:
        sample = body.sample(rival)
        return sign * sample.estimate.mean if claim.among == "conditions" else float((sign * sample.values).max())

    first = max((Cell(cell.file, key) for key in keys if body.has(Cell(cell.file, key))), key=score)
    return Ruling(either(score(cell) >= score(first)), claim, measure=measure, really=Measure(first))


def rule_failed(claim: Failed, body: Body) -> Ruling:
    """Runs are pooled over the methods and files in scope, unless the total given is one file's."""
    seeds = claim.scope.seeds
    assert seeds is not None
    if any(body.files[file].round is None for file in claim.scope.files) or seeds.kind not in (
        "named",
        "every",
        "count",
        "rest",
    ):
        return Ruling(Verdict.UNCHECKED, claim, Ground.NOT_DEFINED)
    cells = list({(cell.file, cell.key.method): cell for cell in body.cells(claim.scope)}.values())
    by_file = [[cell for cell in cells if cell.file == file] for file in sorted(claim.scope.files)]
    sizes = [sum(len(body.sample(cell).seeds) for cell in group) for group in by_file]
    if seeds.total in sizes and len(sizes) > 1:
        verdicts = {_failed_among(claim, seeds, group, body).verdict for group in by_file}
        return Ruling(verdicts.pop() if len(verdicts) == 1 else Verdict.OVERCLAIMED, claim)
    return _failed_among(claim, seeds, cells, body)


def _failed_among(claim: Failed, seeds: Seeds, cells: list[Cell], body: Body) -> Ruling:
    rounds = {
        (index, run.method, run.seed): run.round for index, file in enumerate(body.files) for run in file.failed_runs
    }
    runs = [(cell.file, cell.key.method, seed) for cell in cells for seed in body.sample(cell).seeds]
    if seeds.kind in ("named", "rest"):
        runs = [run for run in runs if (run[2] in seeds.names) == (seeds.kind == "named")]
    holds = np.array(
        [(run in rounds and claim.round in (None, rounds[run])) == claim.failed for run in runs], dtype=bool
    )
    names = [run[2] for run in runs]
    if seeds.kind == "named":
        # With no method named, a seed failed if it did for any, and completed only if it did for all.
        each = [holds[[name == seed for name in names]] for seed in seeds.names]
        right = all(held.size and (held.any() if claim.failed else held.all()) for held in each)
    else:
        right = bool(runs) and seeds.total in (None, len(runs), len(set(names))) and quantified(seeds, holds, names)
    return Ruling(either(right), claim)
