"""Why a claim got its verdict, starting from the part that failed."""

import math

from engine.claims.body import FAILED, Cell
from engine.claims.findings import Picture, Verdict
from engine.claims.judging import setups
from engine.claims.judging.judge import Judge
from engine.claims.judging.measures import Ends, Plain, Seedwise, Summed, Value, in_units
from engine.claims.judging.rulings import Ground, Ruling
from engine.claims.notation import readings as r
from engine.claims.selections import narrowed, selection_of
from engine.claims.wording.english import English
from engine.claims.wording.statements import decimals, figure
from engine.presenting.display import bar_text, setting_text
from engine.presenting.notices import matching
from engine.statistics import intervals
from engine.text.phrases import counted, fixed, listed, places, plain

CAVEATS = {
    Ground.ONE_SEED: "One seed has no interval, so it establishes no bound and no comparison.",
    Ground.NO_SPREAD: "These seeds show no spread, and an interval of no width establishes nothing.",
    Ground.UNPROVABLE: "No number of episodes shows “always” or “never”. Give the count.",
    Ground.RETRIED: "This is a retried confirmation. Add its other attempts to the evidence: they count together.",
    Ground.HIGH_P: "“Significant” needs the p beside it to be below 0.05.",
}


def given_figure(claim: r.Claim) -> r.Number | r.Span | None:
    """The figure that a claim gives for something."""
    is_figure = isinstance(claim, r.Comparison) and claim.relation.is_figure
    return claim.right if is_figure and isinstance(claim.right, r.Number | r.Span) else None  # type: ignore[union-attr]


def as_written(value: float, like: r.Number, percent: float | None, finer: bool = False) -> str:
    """A measured value in the unit and to the precision of a written one."""
    count = max(0, -round(math.log10(like.step)))
    scaled = value / in_units(like, percent)
    if finer and scaled != round(scaled, count):
        count = max(count, places([scaled]) - like.percent)
    return fixed(scaled, count)


class Reasons:
    def __init__(self, judge: Judge, english: English) -> None:
        self._body, self._english = judge.body, english

    def reason(self, ruling: Ruling) -> str:
        say, claim = self._english.sentence, ruling.claim
        inner = claim.claim if isinstance(claim, r.Not) else claim
        if ruling.ground in (Ground.UNTIED, Ground.DOUBTED):
            return say(ruling.detail)
        if isinstance(inner, r.Beyond):
            return "No study of this kind can show that. Say what was measured, or call it a guess."
        if isinstance(inner, r.Used | r.Changed | r.Matched):
            return self._setup(inner)
        if ruling.found is None:
            return say(self._english.claim(claim))
        return " ".join(filter(None, [self._coverage(ruling), say(self._fact(ruling)), self._caveat(ruling)]))

    def _coverage(self, ruling: Ruling) -> str:
        held = sum(part.verdict is Verdict.SUPPORTED for part in ruling.parts)
        if not held:
            refuted = _refuted_parts(ruling)
            return f"It is refuted in {refuted} of {len(ruling.parts)} cases, and shown in none." if refuted else ""
        if held < len(ruling.parts):
            return f"It holds in only {held} of {len(ruling.parts)} cases."
        return f"It holds in {'both' if held == 2 else f'all {held}'} cases."

    def _fact(self, ruling: Ruling) -> str:
        found, claim = ruling.found, narrowed(ruling.claim, ruling.case, self._body)
        assert found is not None
        per_seed = any(isinstance(node, r.Every) for node in r.walk(claim)) or ruling.seeds
        while isinstance(claim, r.Not | r.Every):
            claim = claim.claim
        if isinstance(claim, r.Has) and claim.quality in (r.Quality.WEAKEST, r.Quality.STRONGEST):
            return f"the {claim.quality} is {self._name(found.cells[0])}: {self._value(found, None)}"
        subject, given = self._english.quantity(_subject(claim)), given_figure(claim)
        holds = ruling.verdict is Verdict.SUPPORTED
        match _subject(claim):
            case r.Summary(r.Statistic.WORST_SEED | r.Statistic.BEST_SEED):
                return f"{subject} is seed {self._value(found, given)}"
            case r.Selection() if given and holds and found.cells[0].metric == FAILED.name:
                return self._english.claim(claim)
        if isinstance(found, Seedwise) and (per_seed or ruling.ground is Ground.UNPROVABLE):
            return self._each_seed(ruling, subject, found)
        if given and ruling.verdict is Verdict.CONTRADICTED and not isinstance(ruling.claim, r.Not):
            return f"{self._english.quantity(given)} is wrong: {subject} is {self._value(found, given)}"
        return f"{subject} is {self._value(found, given)}"

    def _name(self, cell: Cell) -> str:
        return self._english.quantity(selection_of(cell, self._body))

    def _each_seed(self, ruling: Ruling, subject: str, found: Seedwise) -> str:
        each, count = found.each, decimals(found)
        values = dict(zip(map(str, each.seeds), each.values.tolist(), strict=True))
        if exceptions := [f"{fixed(values[seed], count)} for seed {seed}" for seed in ruling.seeds if seed in values]:
            return f"{subject} is {listed(exceptions, 3)}"
        low, high = (fixed(end, count) for end in (each.values.min(), each.values.max()))
        return f"{subject} is {low if low == high else f'from {low} to {high}'} over {counted(len(values), 'seed')}"

    def _value(self, found: Value, given: r.Number | r.Span | None) -> str:
        like = given.high if isinstance(given, r.Span) else given

        def shown(value: float) -> str:
            if isinstance(found, Plain) and found.whole:
                return plain(value)
            if like:
                return as_written(value, like, found.percent, finer=True) + "%" * like.percent
            return fixed(value, places([value]) + (0 < abs(value) < 1))

        if isinstance(found, Ends):
            return f"{shown(found.low)} to {shown(found.high)}"
        if isinstance(found, Summed) and not (like and (like.percent or like.step < 10.0 ** -decimals(found))):
            return figure(found)
        if isinstance(found, Plain):
            return shown(found.value)
        if like and (like.percent or like.step < 10.0 ** -decimals(found)):
            return shown(found.value)
        return figure(found)

    def _caveat(self, ruling: Ruling) -> str:
        found, claimed, claim = ruling.found, ruling.claimed, ruling.claim
        if ruling.ground is Ground.MISSING_RUNS:
            return f"Seed {listed(ruling.seeds, 3)} was skipped or stopped short, which counts as a failed run."
        if ruling.ground in CAVEATS:
            return CAVEATS[ruling.ground]
        if isinstance(found, Plain) and found.observed not in (None, found.value):
            return f"That counts what the 95% intervals establish. By the observed means alone it is {found.observed}."
        if not isinstance(found, Seedwise | Summed) or claimed is None or _is_exact(found) or given_figure(claim):
            return ""
        limit = min((end for end in (claimed.low, claimed.high)), key=lambda end: abs(end - found.value))
        if any(isinstance(node, r.Met) for node in r.walk(claim)) and ruling.verdict is not Verdict.OVERCLAIMED:
            return f"The bar is {bar_text(limit)}."
        if ruling.verdict is not Verdict.OVERCLAIMED or ruling.ground is Ground.PARTLY or ruling.seeds:
            return ""
        if _refuted_parts(ruling):  # the figure is then that of a refuted case
            return ""
        if claimed.low == claimed.high:
            return "No difference was detected, which does not show that there is none."
        if isinstance(found, Summed):
            low, high = found.figure.interval or (limit, limit)
            widened = "The" if low <= limit <= high else "Widened for so few seeds, the"
            return f"{widened} interval includes {bar_text(limit)}."
        if found.estimate.error == 0 and (ends := found.interval):
            return f"With no spread, the Wilson interval decides: {fixed(ends[0], 3)} to {fixed(ends[1], 3)}."
        seeds = intervals.seeds_to_settle(found.estimate, limit)
        return f"The interval includes {bar_text(limit)}." + (
            f" About {seeds:,} seeds would settle it." if seeds else ""
        )

    def _setup(self, claim: r.Used | r.Changed | r.Matched) -> str:
        body, files = self._body, range(len(self._body.files))
        if isinstance(claim, r.Changed):
            return f"The sessions differ in {listed(sorted(setups.differing(body))) or 'no setting'}."
        if isinstance(claim, r.Matched):
            learns = [f"{m.label} learns from {m.supervision}" for m in body.methods.values() if m.supervision]
            also = (
                self._english.sentence(listed(learns)) if learns and claim.resource is not r.Resource.EPISODES else ""
            )
            return " ".join(dict.fromkeys([*filter(None, map(matching, body.files)), also])).strip()
        used = []
        for key in ((part.key or "").replace("-", "_") for part in claim.settings):
            values = (self._used(file, key) for file in files)
            used.append(f"{key.replace('_', ' ')} {listed(list(dict.fromkeys(filter(None, values))), 4)}")
        return f"The {'sessions' if len(files) > 1 else 'study'} used {', '.join(used)}."

    def _used(self, file: int, key: str) -> str:
        evidence, value = self._body.files[file], self._body.setting(file, key)
        if key == "seeds" and value is None:
            return listed(next(iter(evidence.samples.values())).seeds)
        return "" if value is None else setting_text(evidence.design, key, value)


def _refuted_parts(ruling: Ruling) -> int:
    """How many cases are contradicted, where the whole is only overclaimed."""
    refuted = sum(part.verdict is Verdict.CONTRADICTED for part in ruling.parts)
    return refuted if ruling.verdict is Verdict.OVERCLAIMED else 0


def _subject(claim: r.Claim) -> r.Quantity:
    """The quantity that a ruling's `found` is the value of."""
    if isinstance(claim, r.Has | r.Met):
        return claim.of
    assert isinstance(claim, r.Comparison)
    if isinstance(claim.left, r.Number) or (
        claim.relation is r.Relation.WITHIN and not isinstance(claim.right, r.Span)
    ):
        return claim.right
    if isinstance(claim.right, r.Number | r.Span) or claim.relation is r.Relation.ABOUT:
        return claim.left
    return r.Arithmetic(claim.left, r.Operator.MINUS, claim.right)


def picture(ruling: Ruling) -> Picture | None:
    found, claimed = ruling.found, ruling.claimed
    if not isinstance(found, Seedwise | Summed) or not claimed or _is_exact(found) or isinstance(ruling.claim, r.Every):
        return None
    interval = found.figure.firm_interval if isinstance(found, Summed) else found.interval
    return Picture(found.value, interval or (found.value, found.value), (claimed.low, claimed.high))


def _is_exact(found: Seedwise | Summed) -> bool:
    return isinstance(found, Seedwise) and found.exact
