"""Checks a report against the evidence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from engine.claims.body import Body, Cell
from engine.claims.checklist import Said, checklist, part_of
from engine.claims.deciding.reader import Reader
from engine.claims.deciding.stored import Shelf, interpretation_of, leaving_out
from engine.claims.deciding.vetting import vetted
from engine.claims.document import Block, Document, Kind, Passage, masked
from engine.claims.findings import Checked, Finding, Source, StoredReading, Verdict
from engine.claims.judging.judge import Judge
from engine.claims.judging.rulings import Ruling, cells_of
from engine.claims.notation import readings as r
from engine.claims.reading.context import LONGEST, Context, Outline, Topic, topic_of
from engine.claims.reading.interpretation import Interpretation, placed
from engine.claims.reading.model import Model
from engine.claims.reading.names import Named, Nicknames
from engine.claims.wording.explaining import Explainer
from engine.claims.wording.overview import Overview
from engine.claims.wording.rewrites import corrected, restatements
from engine.claims.wording.statements import Statements
from engine.evidence.results import Evidence
from engine.progress import Progress, unwatched

REMEMBERED = 10_000


class Task(NamedTuple):
    """All that a passage's outcome depends on."""

    passage: Passage
    context: Context
    row: Interpretation | None
    """Its reading, if it is a row of a table."""
    stored: StoredReading | None = None
    outdated: r.Reading | None = None
    """The stored reading of an earlier form of it."""


class Outcome(NamedTuple):
    finding: Finding
    rulings: tuple[Ruling, ...]
    """On its reading or, lacking one, its first proposal. The topic is that reading's too."""
    topic: Topic | None


class Checker:
    """Remembers each passage's outcome, so that checking again after a key costs little."""

    def __init__(
        self,
        evidence: Sequence[Evidence],
        main: int | None = None,
        nicknames: Nicknames | None = None,
        model: Model | None = None,
        rewriting: bool = True,
    ) -> None:
        self._rewriting = rewriting
        self.body = Body(evidence, main)
        self.judge, self.say = Judge(self.body), Statements(self.body)
        self.reader, self.explainer = Reader(self.judge, nicknames, model), Explainer(self.judge)
        self.names, self.overview = self.reader.names, Overview(self.judge, self.say)
        self._outcome = lru_cache(REMEMBERED)(self._work_out)

    def check(self, text: str, progress: Progress = unwatched, stored: Sequence[StoredReading] = ()) -> Checked:
        document = Document(text)
        blocks = list(document.blocks())
        shelf = Shelf(stored, {passage.quoted for block in blocks for passage in block.passages})
        outline, findings, said = Outline(), list[Finding](), list[Said]()
        for block in blocks:
            for task, digest in self._tasks(block, outline):
                passage, entry = task.passage, shelf.applying(task.passage.quoted, digest)
                progress(passage.start / len(text))
                outdated = None if entry else shelf.outdated(passage.quoted)
                outcome = self._outcome(
                    task._replace(passage=replace(passage, start=0), stored=entry, outdated=outdated)
                )
                outline.said(outcome.topic)
                if block.kind is not Kind.HEADING:
                    part = part_of(passage.plain, task.context, said[-1].part if said else None)
                    said.append(Said(part, passage.plain[:LONGEST], outcome.rulings))
                if block.kind is not Kind.HEADING or outcome.finding.verdict is not Verdict.PROSE or entry:
                    findings.append(_placed(outcome.finding, passage, document, digest))
        return Checked(tuple(findings), checklist(said, self.body))

    def claim(self, reading: r.Reading) -> Finding:
        """The finding on a reading that has no sentence."""
        return self.explainer.finding(Interpretation(placed(reading, ()), Source.WRITER), Named((), ()))

    def verdict(self, sentence: str, context: Context | None = None) -> Verdict:
        """The verdict on one sentence of Markdown."""
        found = self.reader.sentence(Passage(0, sentence, masked(sentence)), context or Context(), proposing=False)
        return self.judge.verdict(found.reading) if found.claims else Verdict.UNCHECKED

    def _tasks(self, block: Block, outline: Outline) -> Iterator[tuple[Task, str]]:
        """Each with the digest of what comes before it."""
        passages = outline.through(block)
        if block.kind is not Kind.TABLE:
            yield from ((Task(passage, context, None), digest) for passage, context, digest in passages)
            return
        head, around, _ = next(passages)
        context = Context(Kind.TABLE, False, around.title, around.headings, around.lead_in, before=(around.lead_in, ""))
        rows = self.reader.table(tuple(replace(row, start=row.start - head.start) for row in block.passages), context)
        for (passage, _, digest), row in zip(passages, rows, strict=True):
            yield Task(passage, context, row), digest

    def _work_out(self, task: Task) -> Outcome:
        named = self.names.find(task.passage.text[: None if task.row else LONGEST])
        found = task.row or self.reader.sentence(task.passage, task.context)
        if task.stored:
            found = self._with_stored(task, interpretation_of(task.stored, named), found, named)
        elif task.outdated:
            found = replace(found, proposals=(task.outdated, *found.proposals))
        finding = self.explainer.finding(found, named)
        if finding.verdict.flagged and self._rewriting:
            finding = replace(finding, rewrite=self._rewrite(task, found, named), replaceable=task.row is None)
        return Outcome(finding, self.judge.rulings(found.likeliest), topic_of(found.likeliest, self.names))

    def _with_stored(self, task: Task, stored: Interpretation, own: Interpretation, named: Named) -> Interpretation:
        """A stored reading outranks the built-in reader's, which becomes a proposal."""
        others = (*filter(None, [own.reading]), *own.proposals)
        if self.judge.verdict(stored.reading) is Verdict.SUPPORTED and (
            lacking := leaving_out(stored, named, self.body)
        ):
            return replace(lacking, proposals=others)
        if stored.source is Source.MODEL and stored.claims:
            weighed = None if task.row else self.reader.weighed(task.passage.text, task.context)
            if doubted := vetted(stored, own, weighed, self.explainer):
                return doubted
        return replace(stored, proposals=others)

    def _rewrite(self, task: Task, found: Interpretation, named: Named) -> str | None:
        wrong = [(ruling, at.span) for ruling, at in self.explainer.rulings(found) if ruling.verdict.flagged]
        mended = None if task.row else corrected(task.passage.source, named.tokens, wrong)
        if mended and self.verdict(mended, task.context) is Verdict.SUPPORTED:
            return " ".join(mended.split())
        about = cells_of([self.judge.rule(claim) for reading in (found.reading, *found.proposals) for claim in reading])
        about = about[:1] or self._subject(named)
        # The "of 12 tasks" of a count is mended with the count.
        worst, _ = min(wrong, key=lambda own: (r.Statistic.TASKS in r.statistics_in(own[0].claim), own[0].verdict))
        return next(
            (
                own
                for own in restatements(worst, about, self.overview)
                if own and self.verdict(own) is Verdict.SUPPORTED
            ),
            None,
        )

    def _subject(self, named: Named) -> list[Cell]:
        """For a sentence with no result in it: the headline result of the methods that it names, or else of any."""
        file = self.body.main or 0
        evidence, said = self.body.files[file], [self.names.all[own.name].name for own in named.leading()]
        focus = next(filter(self.body.conditions.__contains__, said), evidence.design.criterion_condition)
        keys = [key for key in evidence.measured(evidence.design.headline) if focus in (None, key.condition)]
        keys = [key for key in keys if key.condition == keys[0].condition]
        return [Cell(file, *key) for key in [key for key in keys if key.method in said] or keys[::-1]][:2]


def _placed(finding: Finding, passage: Passage, document: Document, digest: str) -> Finding:
    line, column = document.position(passage.start)
    marks = tuple((passage.start + start, passage.start + end) for start, end in finding.marks)
    span = (passage.start, passage.end)
    return replace(finding, text=passage.quoted, line=line, column=column, span=span, marks=marks, context=digest)
