"""What would make a sentence better, whatever its verdict."""

from collections.abc import Iterator, Sequence

from engine.claims.body import Body
from engine.claims.judging.measures import Seedwise, Summed
from engine.claims.judging.rulings import Ruling
from engine.claims.notation import readings as r
from engine.claims.wording.reasons import given_figure
from engine.claims.wording.statements import figure
from engine.presenting import notices
from engine.text.phrases import counted, p_value

FEW_SEEDS = 10
COLLAPSE = 1 / 5
MOST_ADVISED = 12
MOST_SEEDS_TO_TEST = 100
"""With more, the two tests agree and the permutation test is slow."""
INTERVALS = (r.Statistic.CI, r.Statistic.MARGIN, r.Statistic.PM)


def gives_interval(claim: r.Claim) -> bool:
    return not r.statistics_in(claim).isdisjoint(INTERVALS)


def advice(rulings: Sequence[Ruling], body: Body) -> tuple[str, ...]:
    leaves, tips = [leaf for ruling in rulings for leaf in ruling.leaves()], list[str]()
    quoted = any(gives_interval(ruling.claim) for ruling in rulings)
    conditions = {cell.condition for leaf in leaves if leaf.found for cell in leaf.found.cells}
    for leaf in leaves[:MOST_ADVISED]:
        if (
            isinstance(found := leaf.found, Summed)
            and found.figure.interval
            and given_figure(leaf.claim)
            and not quoted
        ):
            tips.append(f"Give the interval: {figure(found)}.")
        if not isinstance(found, Seedwise) or found.exact or isinstance(leaf.claim, r.Every):
            continue
        if not given_figure(leaf.claim):
            tips += [*_on_the_runs(found, body), *_on_the_other_test(found, body)]
            continue
        if not quoted and found.estimate.interval:
            tips.append(f"Give the interval: {figure(found)}.")
        cell = found.cells[0]
        if not found.second and cell.condition and body.conditions[cell.condition].overall:
            evidence = body.files[cell.file]
            if cell.key in evidence.samples and (weakest := evidence.weakest(cell.method).condition) not in conditions:
                tips.append(f"Name the weakest {evidence.design.condition_noun} too: {weakest}.")
        tips += _on_the_runs(found, body)
    return tuple(dict.fromkeys(tips))


def _on_the_runs(found: Seedwise, body: Body) -> Iterator[str]:
    if (seeds := found.estimate.n) < FEW_SEEDS:
        missed = f"{(1 - COLLAPSE) ** seeds:.0%}"
        yield f"Only {counted(seeds, 'seed')}: a one-in-five collapse goes unseen {missed} of the time."
    for cell in found.cells:
        failed = sum(run.method == cell.method for run in body.files[cell.file].failed_runs)
        if failed and cell.failed is None:
            yield f"This mean includes {counted(failed, 'failed run')}."
        if missing := body.missing(cell):
            yield f"This mean leaves out {counted(len(missing), 'run')} that did not finish."
    evidence, compares = body.files[found.cells[0].file], len({cell.method for cell in found.cells}) > 1
    if compares and (matching := notices.matching(evidence)) and not notices.same_episodes(evidence):
        yield matching


def _on_the_other_test(found: Seedwise, body: Body) -> Iterator[str]:
    """Says so where the permutation test and the interval disagree."""
    estimate = found.estimate
    if not (found.second and estimate.error and estimate.n <= MOST_SEEDS_TO_TEST):
        return
    test = body.permutation(found.first, found.second)
    if (test.p < 0.05) == estimate.excludes_zero:
        return
    why = "it ignores the pairing of seeds" if estimate.paired else "it assumes less about the spread"
    if test.floor >= 0.05:
        why = f"these few seeds cannot go below {test.floor:.2g}"
    detects = "does not detect" if estimate.excludes_zero else "detects"
    yield f"The permutation test {detects} this difference ({p_value(test.p)}): {why}. The interval decides."
