"""A five-part report written from the evidence, in sentences that the checker supports."""

from collections.abc import Iterator, Sequence
from itertools import islice

from engine.claims import remarks
from engine.claims.body import Cell
from engine.claims.checker import Checker
from engine.claims.checklist import count_tests, is_large
from engine.claims.document import Document
from engine.claims.findings import Verdict, key_of
from engine.claims.judging.measures import measured
from engine.claims.notation.readings import Arithmetic, Operator
from engine.claims.parts import PARTS
from engine.claims.reading.phrasebook import Form
from engine.claims.selections import selection_of
from engine.claims.standings import Standings
from engine.claims.wording.statements import figure
from engine.errors import InputError
from engine.evidence.benchmark import benchmark
from engine.evidence.results import Evidence
from engine.presenting import notices, summaries
from engine.statistics import intervals
from engine.text.markup import escaped_name, markdown_table

MOST_COMPARISONS = 24
"""More than this in one file are left to `show`."""
MOST_ROWS = 60
"""A benchmark's longer table of results is left to `show` too."""
FEWEST_SUMMED = 3
"""Conditions."""


def draft_report(evidence: Sequence[Evidence], main: int | None = None) -> str:
    if doubt := next((file.doubt for file in evidence if file.doubt), None):
        raise InputError(f"{doubt}, so no report can be drafted from it")
    return _Draft(Checker(evidence, main)).text()


def draft_sentences(checker: Checker) -> frozenset[str]:
    """The key of each sentence and table row that a draft may hold."""
    blocks = Document(_Draft(checker, vetted=False).text()).blocks()
    return frozenset(key_of(passage.quoted) for block in blocks for passage in block.passages)


def insertable(checker: Checker) -> Iterator[tuple[str, str, str]]:
    """Each measured figure: its name in a list, the figure with its interval, and a whole sentence."""
    body, say = checker.body, checker.say
    for index, file in enumerate(body.files):
        shared = [key for key in file.measured() if index and key in body.files[0].samples]
        for cells in (
            *((Cell(index, *key),) for key in file.measured()),
            *((Cell(index, *a), Cell(index, *b)) for a, b in file.pairs()),
            *((Cell(index, *key), Cell(0, *key)) for key in shared),
        ):
            first, *second = (selection_of(cell, body) for cell in cells)
            name = checker.explainer.english.quantity(Arithmetic(first, Operator.MINUS, *second) if second else first)
            found = figure(say.gap(*cells) if second else measured(cells[0], body))
            sentence = say.contrast(*cells) if second else say.level(cells[0])
            yield f"{found.split()[0]:>7}  {name.replace('the ', '')}", found, sentence


def _remarks(*sentences: str) -> str:
    return "\n".join(escaped_name(sentence[:-1]) + sentence[-1] for sentence in dict.fromkeys(sentences) if sentence)


class _Draft:
    def __init__(self, checker: Checker, vetted: bool = True) -> None:
        self.checker, self.say, self.body = checker, checker.say, checker.body
        self.files, self._vetted = list(enumerate(self.body.files)), vetted
        self._standings = [
            Standings(checker.overview, index, found)
            if found and len(file.design.conditions) >= FEWEST_SUMMED
            else None
            for index, file in self.files
            for found in [benchmark(file, file.design.headline)]
        ]

    def text(self) -> str:
        parts = (self.question(), self.setup(), self.results(), self.failures(), self.limits())
        return "\n".join(
            f"## {name}\n\n" + "\n".join(f"{block.rstrip()}\n" for block in blocks if block)
            for name, blocks in zip(PARTS, parts, strict=True)
        )

    def _paragraph(self, *sentences: str) -> str:
        """Those that hold: a retried confirmation, for one, establishes less than its own figures suggest."""
        said = filter(None, dict.fromkeys(sentences))
        return "\n".join(own for own in said if not self._vetted or self.checker.verdict(own) is Verdict.SUPPORTED)

    def question(self) -> Iterator[str]:
        yield _remarks(remarks.question(self.body))
        yield _remarks(*remarks.criteria(self.body))

    def setup(self) -> Iterator[str]:
        for index, file in self.files:
            yield self._paragraph(*self.say.setup(index)[:MOST_COMPARISONS])
            yield _remarks(remarks.measuring(self.body, index))
            if notices.costs_differ(file):
                yield self._paragraph(*(self.say.costs(index, method.name) for method in file.design.methods))
        if any(map(notices.costs_differ, self.body.files)):
            yield self._paragraph(self.say.fixed_form(Form.UNMATCHED))

    def results(self) -> Iterator[str]:
        for index, file in self.files:
            yield _remarks(remarks.caption(self.body, index))
            metrics, standings = [own for own in file.design.results if not own.failure_mode], self._standings[index]
            if standings and sum(1 for _ in file.measured()) > MOST_ROWS:
                fits = not is_large(file) or sum(1 for _ in file.measured(metrics[0])) <= MOST_ROWS
                metrics = metrics[:1] * fits
            yield markdown_table(summaries.for_report(file, metrics)) if metrics else ""
            if standings:
                yield _remarks(*remarks.summing(file))
                yield standings.table()
                yield from (self._paragraph(*sentences) for sentences in standings.results())
            if not is_large(file):
                yield from self._each_condition(index, file)
        for index, file in self.files[1:]:
            shared = [key for key in file.measured(file.design.headline) if key in self.body.files[0].samples]
            focus = [key for key in shared if file.design.criterion_condition in (None, key.condition)]
            standings = self._standings[index]
            yield (summed := self._paragraph(*standings.changes_from(0)) if standings else "")
            for key in () if summed and is_large(file) else focus[:MOST_COMPARISONS]:
                yield self._comparison(Cell(index, *key), Cell(0, *key))
        if (tests := count_tests(self.body)) > 1:
            chance = 100 * intervals.chance_of_a_false_positive(tests)
            form = Form.MANY_TESTS if chance > 99 else Form.TESTS
            yield self._paragraph(self.say.fixed_form(form, n=f"{tests:,}", m=f"{chance:.0f}"))

    def _each_condition(self, index: int, file: Evidence) -> Iterator[str]:
        judged = file.criterion_keys()[:MOST_COMPARISONS] if file.criterion else ()
        yield self._paragraph(*(self.say.criterion(Cell(index, *key)) for key in judged))
        for a, b in islice(file.pairs(file.design.headline), MOST_COMPARISONS):
            yield self._comparison(Cell(index, *a), Cell(index, *b))

    def _comparison(self, a: Cell, b: Cell) -> str:
        return self._paragraph(self.say.contrast(a, b), self.say.bound(a, b))

    def failures(self) -> Iterator[str]:
        say = self.say
        for index, file in self.files:
            if is_large(file) and (standings := self._standings[index]):
                yield from (self._paragraph(*sentences) for sentences in standings.failures())
                continue
            design = file.design
            ranked = len(design.conditions) > 1 and design.headline.bounds is not None
            for method in design.methods:
                own = [key for key in file.measured(design.headline) if key.method == method.name]
                cells = [Cell(index, *key) for key in ([file.weakest(method.name)] if ranked else own)]
                modes = [cells[0]._replace(metric=mode.name) for mode in design.metrics if mode.failure_mode]
                failed = [cell for cell in cells if self.body.missing(cell)]
                yield self._paragraph(
                    say.level(cells[0], Form.WEAKEST) if ranked else "",
                    *(say.extreme_seed(cell, best=False) for cell in cells[:MOST_COMPARISONS]),
                    *(say.count(cell, wilson=False) for cell in modes),
                    *map(say.failed_runs, cells[:1] if design.costs and not ranked else failed),
                )

    def limits(self) -> Iterator[str]:
        yield _remarks(*remarks.limits(self.body))
