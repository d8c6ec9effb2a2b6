"""From an interpretation to a finding: the verdict with its reason, its figures traced, and its proposals."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from engine.claims.body import FAILED, Cell
from engine.claims.deciding.accounting import result_figures
from engine.claims.findings import Figure, Finding, Proposal, Source, Span, Verdict
from engine.claims.judging.judge import Judge
from engine.claims.judging.measures import Seedwise, Summed
from engine.claims.judging.rulings import Ruling, cells_of, verdict_of
from engine.claims.notation import readings as r
from engine.claims.reading.interpretation import Interpretation, Placed, gives, numbers_in
from engine.claims.reading.names import Named
from engine.claims.reading.tokens import Token
from engine.claims.scopes import sums_up
from engine.claims.wording.advice import advice
from engine.claims.wording.english import English
from engine.claims.wording.reasons import Reasons, given_figure, picture
from engine.claims.wording.tracing import Tracer

MOST_PROPOSALS = 3
MOST_TRACED = 40


class Explainer:
    def __init__(self, judge: Judge) -> None:
        self.judge, self.english = judge, English(judge)
        self._reasons, self._tracer = Reasons(judge, self.english), Tracer(judge)

    def rulings(self, found: Interpretation) -> list[tuple[Ruling, Placed]]:
        return list(zip(self.judge.rulings(tuple(own.claim for own in found.claims)), found.claims, strict=True))

    def finding(self, found: Interpretation, named: Named) -> Finding:
        """Its place in the report, and its rewrite, are the checker's to fill in."""
        ruled = self.rulings(found)
        rulings = [ruling for ruling, _ in ruled]
        verdict = verdict_of(rulings) if ruled else Verdict.UNCHECKED
        base = Finding("", 0, 0, (0, 0), verdict, found.doubt, marks=found.marks, proposals=self._proposals(found))
        if verdict is not Verdict.PROSE:
            base = replace(base, figures=tuple(self._figures(named, found)))
        if not ruled:
            return replace(base, read_by=None if found.source is Source.BUILT_IN else found.source)
        base = replace(base, reading=found.reading, says=self.english.reading(found.reading), read_by=found.source)
        if verdict is Verdict.PROSE:
            return replace(base, reason="It asserts nothing about results.")
        # Among equals, a result says more than a remark about the setup does.
        deciding = sorted(
            ((ruling, at) for ruling, at in ruled if ruling.verdict is verdict), key=lambda x: _rank(x[0])
        )
        shown = deciding[: 2 if verdict.flagged else 1]
        cells = cells_of(rulings)
        of_results = [own for own in rulings if r.statistics_in(own.claim).isdisjoint(r.OF_THE_DESIGN)]
        return replace(
            base,
            reason=" ".join(dict.fromkeys(self.reason(ruling, at.label) for ruling, at in shown)),
            marks=() if verdict is Verdict.SUPPORTED else tuple(_within(at.span, named) for _, at in deciding),
            picture=picture(deciding[0][0]),
            advice=() if any(at.label for _, at in ruled) else advice(rulings, self.judge.body),
            about=frozenset(map(self._topic, cells)),
            results=frozenset((cell.file, *cell.key) for cell in cells_of(of_results) if cell.moment is None),
        )

    def _topic(self, cell: Cell) -> str:
        if self.judge.body.is_aggregate(cell):
            return self.judge.body.files[cell.file].design.headline.name
        return "failed runs" if cell.metric == FAILED.name else cell.metric

    def reason(self, ruling: Ruling, label: str = "") -> str:
        reason = self._reasons.reason(ruling)
        if ruling.verdict is Verdict.CONTRADICTED and (given := given_figure(ruling.claim)) and ruling.found:
            really = self._tracer.slip(ruling)
            if really is None and isinstance(given, r.Number) and given.telling:
                really = self._tracer.trace(given, ruling.found.cells, sums_up(ruling.claim, self.judge.body))
            if really:
                reason += f" {self.english.quantity(given)} is {self.english.quantity(really.left)}."
        return f"Under “{label}”: {reason}" if label and ruling.verdict is not Verdict.SUPPORTED else reason

    def _proposals(self, found: Interpretation) -> tuple[Proposal, ...]:
        offered = {self._gist(found.reading): found.reading}
        for reading in found.proposals:
            if len(offered) <= MOST_PROPOSALS:
                offered.setdefault(self._gist(reading), reading)
        _, *others = offered.values()
        return tuple(Proposal(own, self.english.reading(own), self.judge.verdict(own)) for own in others)

    def _gist(self, reading: r.Reading) -> Hashable:
        """The same for readings that differ only in how they put it, like "above" and "better than"."""
        return frozenset(
            (type(own.claim), own.verdict, *sorted(r.statistics_in(own.claim)), *numbers_in(own.claim), cells)
            if (cells := frozenset(cells_of([own])))
            else own.claim
            for own in map(self.judge.rule, reading)
        )

    def _figures(self, named: Named, found: Interpretation) -> Iterator[Figure]:
        claims = [own.claim for own in found.claims] + [claim for reading in found.proposals for claim in reading]
        rulings = [self.judge.rule(claim) for claim in dict.fromkeys(claims) if numbers_in(claim)]
        results = set(result_figures(named, self.judge.body))
        summed = any(sums_up(claim, self.judge.body) for claim in found.likeliest)
        spans = {own.claim: own.span for own in found.claims}
        for token in [token for token in named.tokens if token.in_digits and token.number][:MOST_TRACED]:
            giving = [ruling for ruling in rulings if any(gives(token, n) for n in numbers_in(ruling.claim))]
            giving.sort(key=lambda ruling: not _covers(spans.get(ruling.claim), token))
            if token in results or (
                token.text != "95%" and any(own.found and given_figure(own.claim) for own in giving)
            ):
                claim = self._matching(token, giving, cells_of(rulings), summed)
                yield Figure(token.text, (claim,) if claim else None, self.english.claim(claim) if claim else "")

    def _matching(self, token: Token, giving: Sequence[Ruling], near: Sequence[Cell], summed: bool) -> r.Claim | None:
        if held := next((ruling for ruling in giving if ruling.verdict is Verdict.SUPPORTED), None):
            return held.claim
        if giving and not given_figure(giving[0].claim) and giving[0].found:
            return None  # a bound is the writer's own number, and no measured one
        slips = (self._tracer.slip(ruling) for ruling in giving[:1])
        assert token.number is not None
        return next(slips, None) or (self._tracer.trace(token.number, near, summed) if token.number.telling else None)


def _rank(ruling: Ruling) -> int:
    return 0 if isinstance(ruling.found, Seedwise | Summed) else 1 if ruling.found else 2


def _covers(span: Span | None, token: Token) -> bool:
    return span is not None and span[0] <= token.start < span[1]


def _within(span: Span, named: Named) -> Span:
    return (max(span[0], named.tokens[0].start), min(span[1], named.tokens[-1].end)) if named.tokens else span
