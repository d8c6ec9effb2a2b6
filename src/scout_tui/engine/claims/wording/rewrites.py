"""Sentences on the same subject that the data do support, the closest first."""

from collections.abc import Iterator, Sequence

from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.body import Measure
from scout_tui.engine.claims.judging.quantities import P_VALUES
from scout_tui.engine.claims.judging.rulings import Ground, Ruling
from scout_tui.engine.claims.wording.statements import Statements

MOST_CLAUSES = 4


def candidates(rulings: Sequence[Ruling], say: Statements) -> Iterator[str]:
    """First one that keeps the sentence's true parts too, then ones that only mend it."""
    flagged = [ruling for ruling in rulings if ruling.verdict.flagged]
    kept = [
        ruling
        for ruling in rulings
        if ruling.verdict.flagged or not isinstance(ruling.claim, c.SeedCount | c.Tally | c.Unread | c.Implied)
    ]
    if results := [ruling for ruling in kept if not isinstance(ruling.claim, c.SeedCount)]:
        kept = results  # every result is restated with its number of seeds
    kept.sort(key=lambda ruling: not isinstance(ruling.claim, c.Beyond))
    for chosen in (kept, flagged):
        clauses = list(dict.fromkeys(clause for ruling in chosen for clause in _clauses(ruling, say)))
        clauses = [
            clause
            for clause in clauses
            if not any(clause != other and clause.rstrip(")") in other for other in clauses)
        ]
        if 0 < len(clauses) <= MOST_CLAUSES or (clauses and chosen is flagged):
            yield say.sentence(*clauses[:MOST_CLAUSES])
    for leaf in flagged[0].leaves()[:3]:
        if leaf.measure:
            yield say.sentence(*(say.level(cell) for cell in leaf.measure.cells))


def _clauses(ruling: Ruling, say: Statements) -> list[str]:
    body, claim = say.body, ruling.claim
    if isinstance(claim, c.Sweeping):
        return [clause for leaf in ruling.leaves() for clause in _clauses(leaf, say)]
    if ruling.parts:
        leaves = ruling.leaves()
        by_verdict = sorted(leaves, key=lambda leaf: leaf.verdict)
        shown = leaves if len(leaves) <= MOST_CLAUSES else [*by_verdict[: MOST_CLAUSES - 1], by_verdict[-1]]
        return [clause for leaf in shown for clause in _clauses(leaf, say)]
    match claim:
        case c.Beyond():
            subjects = claim.about or (
                c.Subject(c.Scope(None, body.files[0].design.headline.name, None, frozenset({0}))),
            )
            cells = [cell for subject in subjects for cell in body.cells(subject.scope)]
            if len(cells) > MOST_CLAUSES:
                cells = [cell for cell in cells if cell.key == body.files[cell.file].weakest(cell.key.method)] or cells
            return [say.level(cell) for cell in cells]
        case c.Failed():
            runs = dict.fromkeys((cell.file, cell.key.method) for cell in body.cells(claim.scope))
            failing = [
                (file, method)
                for file, method in runs
                if any(run.method == method for run in body.files[file].failed_runs)
            ]
            return [say.failed_runs(*run) for run in failing or runs]
        case c.Matched():
            file = min(claim.files)
            return [say.costs(file, method.name) for method in body.files[file].design.methods]
        case c.Setup() | c.Tally() | c.Changed() | c.SeedCount():
            return [say.setup(file) for file in sorted(claim.files if isinstance(claim, c.Setup) else body.every_file)]
    return [] if ruling.measure is None else _measured(ruling, ruling.measure, say)


def _measured(ruling: Ruling, measure: Measure, say: Statements) -> list[str]:
    claim = ruling.claim
    assert isinstance(claim, c.Measured)
    seeds = claim.subject.scope.seeds
    if measure.b:
        if measure.a not in say.body.cells(claim.subject.scope):
            measure = measure.flipped()  # the writer's own subject comes first
        return [say.contrast(measure, tested=isinstance(claim, c.Quantity) and claim.statistic in P_VALUES)]
    if isinstance(claim, c.Rank) and claim.among == "conditions" and ruling.really:
        best = claim.highest != say.body.metric(measure.a).lower_is_better
        return [say.weakest(ruling.really.a, "best" if best else "weakest")]
    exact = isinstance(claim, c.Quantity) and isinstance(claim.test, c.Number) and claim.test.step < 1e-6
    if (
        isinstance(claim, c.Count)
        or exact
        or (isinstance(claim, c.Quantity) and claim.statistic == "share")
        or (isinstance(claim, c.Interval) and claim.kind == "wilson")
    ):
        return [say.count(measure.a)]
    if seeds and seeds.kind in ("worst", "best") and ruling.ground is not Ground.NOT_DEFINED:
        return [say.extreme_seed(measure.a, seeds.kind == "best"), say.level(measure.a)]
    if seeds or isinstance(claim, c.Rank) or (isinstance(claim, c.Interval) and claim.kind == "range"):
        return [say.spread(measure.a)]
    return [say.level(measure.a)]
