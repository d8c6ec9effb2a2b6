"""Rules on a reading, over everything that it covers."""

from dataclasses import replace
from functools import lru_cache

from engine.claims.body import Body, Cell
from engine.claims.findings import Verdict
from engine.claims.judging import setups
from engine.claims.judging.counts import Tally
from engine.claims.judging.measures import Plain
from engine.claims.judging.results import CaseJudge
from engine.claims.judging.rulings import Ground, Ruling, either, verdict_of
from engine.claims.notation import readings as r
from engine.claims.scopes import Axis, Case, Untied, cases, gathering, scope_of

SUPPORTED, OVERCLAIMED, CONTRADICTED = Verdict.SUPPORTED, Verdict.OVERCLAIMED, Verdict.CONTRADICTED
SIGNIFICANCE = 0.05
FIELD = r.Selection(())
"""`[]`: every method."""


class Judge:
    def __init__(self, body: Body) -> None:
        self.body = body
        self.scope = lru_cache(4096)(lambda selection: scope_of(selection, body))
        self._tally = Tally(body, self._in_one_case)
        self.rule = lru_cache(4096)(self._rule)

    def verdict(self, reading: r.Reading) -> Verdict:
        return verdict_of(self.rulings(reading))

    def supports(self, claim: r.Claim) -> bool:
        return self.rule(claim).verdict is SUPPORTED

    def rulings(self, reading: r.Reading) -> tuple[Ruling, ...]:
        rulings = [self.rule(claim) for claim in reading]
        high_p = {frozenset(ruling.found.cells) for ruling in rulings if ruling.found and _quotes_a_high_p(ruling)}
        compares = any(ruling.found and len({cell.file for cell in ruling.found.cells}) > 1 for ruling in rulings)
        return tuple(self._among_others(ruling, high_p, compares) for ruling in rulings)

    def _among_others(self, ruling: Ruling, high_p: set[frozenset[Cell]], compares: bool) -> Ruling:
        """The two rules in which one claim of a sentence bears on another."""
        match ruling.claim:
            case r.Has(r.Quality.DETECTED) if ruling.found and frozenset(ruling.found.cells) in high_p:
                return replace(ruling, verdict=min(ruling.verdict, OVERCLAIMED), ground=Ground.HIGH_P)
            case r.Changed(names, only=True) if compares and set(names) < setups.differing(self.body):
                return replace(ruling, verdict=OVERCLAIMED)  # one setting is given the credit for several
        return ruling

    def _rule(self, claim: r.Claim) -> Ruling:
        try:
            ruling = self._tied(claim)
        except Untied as missing:
            return Ruling(Verdict.UNCHECKED, claim, Ground.UNTIED, detail=str(missing))
        files = {cell.file for leaf in ruling.leaves() for scope in leaf.case.values() for cell in scope.cells}
        doubts = [file.doubt for index, file in enumerate(self.body.files) if index in files or not files]
        if ruling.verdict is SUPPORTED and (doubt := next(filter(None, doubts), None)):
            return replace(ruling, verdict=Verdict.UNCHECKED, ground=Ground.DOUBTED, detail=doubt)
        return ruling

    def _tied(self, claim: r.Claim) -> Ruling:
        match claim:
            case r.Prose() | r.Not(r.Beyond() | r.Prose()):
                return Ruling(Verdict.PROSE, claim)
            case r.Beyond():
                return Ruling(OVERCLAIMED, claim)
            case r.Outside() | r.Not(r.Outside()):
                return Ruling(Verdict.UNCHECKED, claim)
            case r.Used():
                return setups.rule_used(claim, self.body)
            case r.Changed():
                return setups.rule_changed(claim, self.body)
            case r.Matched() as matched:
                return setups.rule_matched(matched, self.body, negated=False)
            case r.Not(r.Matched() as matched):
                return replace(setups.rule_matched(matched, self.body, negated=True), claim=claim)
            case r.Not(r.Used() | r.Changed() as inner):
                return Ruling(either(self._tied(inner).verdict is not SUPPORTED), claim)
            case r.Met():
                claim = self.declared(claim)
            case r.Not(r.Met() as met):
                claim = r.Not(self.declared(met))
        return self._cover(claim)

    def _in_one_case(self, claim: r.Claim, case: Case) -> Ruling:
        return CaseJudge(self.body, case, self._tally).rule(claim)

    def _cover(self, claim: r.Claim) -> Ruling:
        scopes = {selection: self.scope(selection) for selection, _ in gathering(claim)}
        if FIELD in scopes and len(scopes) == 2:  # the others are met in the same metric
            (ours,) = (scope for selection, scope in scopes.items() if selection != FIELD)
            metrics = tuple(dict.fromkeys(cell.metric for cell in ours.cells))
            scopes[FIELD] = self.scope(r.Selection((r.Part("metric", metrics),)))
        rulings = [self._in_one_case(claim, case) for case in cases(claim, scopes, self.body)]
        if _is_bare_figure(claim):
            overall = [ruling for ruling in rulings if self._is_overall(ruling.case)]
            if overall and all(ruling.verdict is SUPPORTED for ruling in overall):
                rulings = overall
            rulings.sort(key=lambda ruling: not self._is_overall(ruling.case))
        if len(rulings) == 1:
            return rulings[0]
        members: dict[tuple[object, ...], list[Ruling]] = {}
        for ruling in rulings:
            named = (scope.cells[0][axis] for scope in ruling.case.values() for axis in sorted(scope.listed))
            members.setdefault(tuple(named), []).append(ruling)
        lead = min((_over_all(claim, group) for group in members.values()), key=lambda ruling: ruling.verdict)
        return replace(lead, parts=tuple(rulings))

    def declared(self, claim: r.Met) -> r.Met:
        """The criterion is about the method and the condition that it was declared for, unless others are named."""
        if not isinstance(claim.of, r.Selection):
            return claim
        scope = self.scope(claim.of)
        file, bar = self.body.files[scope.cells[0].file], claim.bar
        own_bar = bar and not (file.criterion and file.criterion.bar in (bar.value, bar.value / 100))
        names = {Axis.METHOD: file.design.criterion_method, Axis.CONDITION: file.design.criterion_condition}
        added = (r.Part(None, (name,)) for axis, name in names.items() if name and axis in scope.left_out)
        return claim if own_bar else replace(claim, of=r.Selection((*claim.of.parts, *added)))

    def _is_overall(self, case: Case) -> bool:
        return all(
            Axis.CONDITION in scope.left_out
            and (name := scope.cells[0].condition)
            and self.body.conditions[name].overall
            for scope in case.values()
        )


def _over_all(claim: r.Claim, rulings: list[Ruling]) -> Ruling:
    """A claim that holds for only some of what it covers is overclaimed, unless one exception refutes it."""
    lead, verdicts = min(rulings, key=lambda ruling: ruling.verdict), {ruling.verdict for ruling in rulings}
    if len(verdicts) == 1 or (lead.verdict is CONTRADICTED and _is_universal(claim)):
        return lead
    return replace(lead, verdict=OVERCLAIMED, ground=Ground.PARTLY if SUPPORTED in verdicts else lead.ground)


def _is_universal(claim: r.Claim) -> bool:
    match claim:
        case r.Every() | r.Has(r.Quality.ALWAYS | r.Quality.NEVER) | r.Comparison(relation=r.Relation.EXACTLY):
            return True
        case r.Comparison(r.Summary(r.Statistic.SEEDS), r.Relation.IS) | r.Comparison(_, r.Relation.IS, r.Number("0")):
            return True
    return False


def _is_bare_figure(claim: r.Claim) -> bool:
    return isinstance(claim, r.Comparison) and claim.relation.is_figure and not _is_universal(claim)


def _quotes_a_high_p(ruling: Ruling) -> bool:
    match ruling.claim, ruling.found:
        case r.Comparison(r.Summary(r.Statistic.P | r.Statistic.P_T)), Plain(p):
            return p >= SIGNIFICANCE
    return False
