"""Checks a report against the evidence."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.body import Body
from scout_tui.engine.claims.checklist import Said, checklist
from scout_tui.engine.claims.document import Block, Document, Passage
from scout_tui.engine.claims.findings import Checked, Finding, Picture, Span, Verdict
from scout_tui.engine.claims.judging.judge import judge, worst
from scout_tui.engine.claims.judging.rulings import Ruling
from scout_tui.engine.claims.outline import Outline
from scout_tui.engine.claims.reading.clauses.frame import Topic
from scout_tui.engine.claims.reading.sentence import Reader, Reading
from scout_tui.engine.claims.rows import row_sentences
from scout_tui.engine.claims.wording.advice import advice
from scout_tui.engine.claims.wording.reasons import reason
from scout_tui.engine.claims.wording.rewrites import candidates
from scout_tui.engine.claims.wording.statements import Statements
from scout_tui.engine.evidence import Evidence
from scout_tui.engine.markup import escaped
from scout_tui.engine.progress import Progress, unwatched

REMEMBERED = 30_000


@dataclass(frozen=True)
class Judged:
    """A sentence's outcome, wherever in the report it stands."""

    reading: Reading
    rulings: tuple[Ruling, ...]
    finding: Finding


class Checker:
    """Remembers each sentence's outcome, so that checking again after a key costs little."""

    def __init__(self, evidence: Sequence[Evidence]) -> None:
        self.body = Body(evidence)
        self.say = Statements(self.body)
        self._reader = Reader(self.body)
        self._judged: Callable[[str, Topic], Judged] = lru_cache(REMEMBERED)(self._judge)
        self._introduced = lru_cache(REMEMBERED)(self._reader.introduced)
        self._rows = lru_cache(REMEMBERED)(lambda row: tuple(row_sentences(row, self._reader)))

    def check(self, text: str, progress: Progress = unwatched) -> Checked:
        document = Document(text)
        findings, said = [], []
        outline = Outline(self._introduced)
        for block in document.blocks():
            if not block.passages:
                continue
            progress(block.passages[0].start / len(text))
            outcomes = list(self._block(block, outline.enter(block)))
            outline.leave(block, asserts=bool(outcomes[-1][1].rulings) if outcomes else False)
            part = outline.part
            if block.kind != "heading":
                said += [
                    Said(
                        part,
                        passage.plain,
                        judged.reading.tokens,
                        judged.rulings,
                        block.passages[0].start if block.kind == "row" else passage.start,
                    )
                    for passage, judged in outcomes
                ]
            placed = [_placed(judged.finding, passage, document) for passage, judged in outcomes]
            if block.kind == "row":
                placed = [_whole_row(block, placed, document)] if placed else []
            findings += [found for found in placed if block.kind != "heading" or found.verdict is not Verdict.PROSE]
        return Checked(tuple(findings), checklist(said, self.body))

    def verdict(self, sentence: str) -> Verdict:
        """The verdict on one plain sentence that stands alone."""
        claims = self._reader.read(sentence, Topic()).claims
        return min((judge(claim, self.body).verdict for claim in claims), default=Verdict.PROSE)

    def _block(self, block: Block, topic: Topic) -> Iterator[tuple[Passage, Judged]]:
        if block.kind == "row":
            origin = block.passages[0].start
            moved = replace(block, passages=tuple(replace(cell, start=cell.start - origin) for cell in block.passages))
            for cell, sentence in self._rows(moved):
                judged = self._judged(sentence, topic)
                marks = ((0, len(cell.text)),) if judged.finding.verdict < Verdict.PROSE else ()
                yield (
                    replace(cell, start=cell.start + origin),
                    replace(judged, finding=replace(judged.finding, marks=marks)),
                )
                after = judged.reading.topic
                topic = replace(
                    topic,
                    names=replace(
                        topic.names,
                        metrics=after.names.metrics
                        if after.measured and not self._is_cost(after)
                        else topic.names.metrics,
                    ),
                    contrast=after.contrast,
                    versus=after.versus,
                    measured=after.measured,
                )
            return
        for passage in block.passages:
            judged = self._judged(passage.text, topic)
            topic = judged.reading.topic
            yield passage, judged

    def _is_cost(self, topic: Topic) -> bool:
        return any(self.body.metrics[name].role == "cost" for name in topic.names.metrics)

    def _judge(self, text: str, topic: Topic) -> Judged:
        reading = self._reader.read(text, topic)
        rulings = tuple(judge(claim, self.body) for claim in reading.claims)
        blank = Finding("", 0, 0, (0, 0), Verdict.PROSE, "It asserts nothing about results.")
        weighed = [ruling for ruling in rulings if ruling.verdict is not Verdict.PROSE]
        if not rulings or worst(rulings).verdict is Verdict.PROSE:
            return Judged(reading, rulings, blank)
        # Among equals, a result says more than a remark about the setup does.
        lead = worst(sorted(weighed, key=lambda ruling: isinstance(ruling.claim, c.SeedCount | c.Tally | c.Setup)))
        alike = [ruling for ruling in weighed if ruling.verdict is lead.verdict]
        # One reason for each of the first two things that it speaks of.
        apart = {
            (ruling.measure, lead.verdict.flagged and ruling.claim): ruling
            for ruling in reversed([lead, *alike])
            if ruling is lead or (ruling.measure and not isinstance(ruling.claim, c.SeedCount))
        }
        shown = sorted(apart.values(), key=lambda ruling: ruling is not lead)[:2]
        reasons = [reason(ruling, text, self.say) for ruling in shown]
        finding = replace(
            blank,
            verdict=lead.verdict,
            reason=" ".join(dict.fromkeys(reasons)),
            rewrite=self._rewrite(weighed) if lead.verdict.flagged else None,
            advice=advice(weighed, self.say),
            marks=tuple(mark for ruling in alike for mark in _marks(ruling.claim))
            if lead.verdict < Verdict.PROSE
            else (),
            picture=self._picture(lead),
            about=frozenset(topic for ruling in weighed for leaf in ruling.leaves() for topic in _topics(leaf)),
        )
        return Judged(reading, rulings, finding)

    def _rewrite(self, rulings: Sequence[Ruling]) -> str | None:
        supported = (
            sentence for sentence in candidates(rulings, self.say) if self.verdict(sentence) is Verdict.SUPPORTED
        )
        return next(map(escaped, supported), None)

    def _picture(self, ruling: Ruling) -> Picture | None:
        leaf = ruling if ruling.measure else worst(ruling.leaves())
        if isinstance(leaf.claim, c.Quantity) and leaf.claim.statistic not in ("mean", "observed"):
            return None
        if leaf.measure is None or leaf.claimed is None or self.body.metric(leaf.measure.a).role == "cost":
            return None
        found = self.body.estimate(leaf.measure)
        return Picture(found.mean, found.interval or (found.mean, found.mean), leaf.claimed)


def _topics(ruling: Ruling) -> list[str]:
    if isinstance(ruling.claim, c.Failed):
        return ["failed runs"]
    return [ruling.measure.a.key.metric] if ruling.measure and not isinstance(ruling.claim, c.SeedCount) else []


def _marks(claim: c.Claim) -> tuple[Span, ...]:
    return claim.marks if isinstance(claim, c.Unread) else (claim.span,)


def _placed(finding: Finding, passage: Passage, document: Document) -> Finding:
    line, column = document.position(passage.start)
    marks = tuple((passage.start + start, passage.start + end) for start, end in finding.marks)
    text = " ".join(document.source[passage.start : passage.end].split())
    return replace(finding, text=text, line=line, column=column, span=(passage.start, passage.end), marks=marks)


def _whole_row(row: Block, cells: list[Finding], document: Document) -> Finding:
    weighed = [cell for cell in cells if cell.verdict is not Verdict.PROSE] or cells
    lead = min(weighed, key=lambda cell: cell.verdict)
    span = (row.passages[0].start, row.passages[-1].end)
    marks = tuple(mark for cell in cells for mark in cell.marks)
    return replace(lead, text=document.source[slice(*span)], span=span, marks=marks, advice=(), in_table=True)
