"""Counts over conditions: wins, ties and losses, and the share of runs that pass a bar."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

import numpy as np

from engine.claims.body import Body
from engine.claims.findings import Verdict
from engine.claims.judging import sums
from engine.claims.judging.measures import Plain, Seedwise, in_units
from engine.claims.judging.ranges import bound
from engine.claims.judging.rulings import Ruling
from engine.claims.notation import readings as r
from engine.claims.notation.readings import Relation
from engine.claims.scopes import Axis, Case, Scope, Untied, cases, rival_in, shared_conditions

BOUNDS = (Relation.ABOVE, Relation.AT_LEAST, Relation.BELOW, Relation.AT_MOST)


def is_against_the_field(claim: r.Claim, case: Case) -> bool:
    """Whether it sets a method against no rival in particular."""
    if (rival := rival_in(claim)) is None:
        return False
    return Axis.METHOD in case[rival].left_out - case[next(r.selections_in(claim))].left_out


class Tally:
    """Counts conditions, and remembers, since a tie is what wins and losses leave."""

    def __init__(self, body: Body, rule: Callable[[r.Claim, Case], Ruling]) -> None:
        self._body, self._rule, self._counted = body, rule, lru_cache(1024)(self._count)

    def conditions_in_which(self, claim: r.Claim, case: Case) -> Plain:
        """It must hold against every rival. Against the field, though, losing to any one is a loss."""
        if not (case := _on_shared_conditions({own: case[own] for own in r.selections_in(claim)})):
            raise Untied("it names no result")
        scopes = tuple(case.items())
        match claim:
            case r.Has(r.Quality.UNDETECTED, r.Arithmetic(a, r.Operator.MINUS, b)):
                directed = self._body.metric(scopes[0][1].cells[0]).direction_known or is_against_the_field(claim, case)
                ways = (Relation.BETTER, Relation.WORSE) if directed else (Relation.ABOVE, Relation.BELOW)
                won, lost = (self._counted(r.Comparison(a, way, b), scopes) for way in ways)
                total = max(len(scope.members(Axis.CONDITION)) for scope in case.values())
                observed = total - (won.observed or 0) - (lost.observed or 0)
                return replace(won, value=total - won.value - lost.value, observed=observed)
        return self._counted(claim, scopes)

    def _count(self, claim: r.Claim, scopes: tuple[tuple[r.Selection, Scope], ...]) -> Plain:
        case = dict(scopes)
        field = is_against_the_field(claim, case)
        enough = any if field and isinstance(claim, r.Comparison) and claim.relation is Relation.WORSE else all
        varying = max(case, key=lambda own: len(case[own].members(Axis.CONDITION)))
        rulings: dict[str | None, list[Ruling]] = {}
        for one in cases(claim, case, self._body):
            rulings.setdefault(one[varying].cells[0].condition, []).append(self._rule(claim, one))
        return Plain(
            sum(enough(own.verdict is Verdict.SUPPORTED for own in group) for group in rulings.values()),
            whole=True,
            observed=sum(enough(map(_is_observed, group)) for group in rulings.values()),
            cells=tuple(cell for _, scope in scopes[: 1 if field else None] for cell in scope.cells),
        )


def _on_shared_conditions(case: Case) -> Case:
    """Where none are named, two methods are compared in the conditions that both have."""
    open_ended = all(Axis.CONDITION in scope.left_out for scope in case.values())
    if not open_ended or not (shared := shared_conditions(list(case.values()))):
        return case
    return {
        selection: replace(scope, cells=tuple(cell for cell in scope.cells if cell.condition in shared))
        for selection, scope in case.items()
    }


def _is_observed(ruling: Ruling) -> bool:
    """Whether it holds of the means, whatever their intervals."""
    if isinstance(ruling.claim, r.Comparison | r.Met) and isinstance(ruling.found, Seedwise) and ruling.claimed:
        return bool(ruling.claimed.holds(ruling.found.value))
    return ruling.verdict is Verdict.SUPPORTED


def share_of_runs(claim: r.Claim, case: Case, body: Body) -> Plain:
    """A point of the performance profile, in which each condition weighs the same."""
    match claim:
        case r.Comparison(r.Selection() as of, relation, r.Number() as bar) if relation in BOUNDS:
            scope = case[of]
        case _:
            raise Untied("share takes a bound on a result, as in share([ant] > 0.5)")
    cell = scope.cells[0]
    if body.is_aggregate(cell):
        raise Untied(f"the {body.metric(cell).label} has no value for each run")
    scores, percent = [body.sample(own).values for own in scope.cells], body.percent(cell)
    if len(scores) > 1 and body.benchmark(cell):
        benchmark = sums.usable(sums.benchmark_of(scope, body))
        scores, percent = benchmark.scores(cell.method).conditions, body.percent_on(benchmark, cell.file)
    if not all(map(len, scores)):
        raise Untied("no run has that status")
    allowed = bound(relation, bar.value * in_units(bar, percent))
    share = float(np.mean([allowed.holds(values).mean() for values in scores]))
    return Plain(share, cells=scope.cells, percent=0.01)
