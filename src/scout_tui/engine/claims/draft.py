"""A five-part report written from the evidence, in sentences that the checker supports."""

from collections.abc import Iterator, Sequence

from scout_tui.engine import notices, stats, tables
from scout_tui.engine.claims.body import Cell, Measure
from scout_tui.engine.claims.checker import Checker
from scout_tui.engine.claims.checklist import limits_of
from scout_tui.engine.claims.findings import Verdict
from scout_tui.engine.claims.judging.setups import count_tests
from scout_tui.engine.display import criterion_text
from scout_tui.engine.errors import InputError
from scout_tui.engine.evidence import Evidence
from scout_tui.engine.markup import escaped, markdown_table
from scout_tui.engine.parts import PARTS
from scout_tui.engine.wording import fixed, listed

MOST_COMPARISONS = 24
"""More than this in one file are left to `show`; the table still gives every result."""


def draft_report(evidence: Sequence[Evidence]) -> str:
    if doubt := next((file.doubt for file in evidence if file.doubt), None):
        raise InputError(f"{doubt}, so no report can be drafted from it")
    draft = _Draft(Checker(evidence))
    parts = (draft.question(), draft.setup(), draft.results(), draft.failures(), draft.limits())
    return "\n".join(
        f"## {name}\n\n" + "\n".join(f"{block.rstrip()}\n" for block in blocks if block)
        for name, blocks in zip(PARTS, parts, strict=True)
    )


class _Draft:
    def __init__(self, checker: Checker) -> None:
        self.checker, self.say, self.body = checker, checker.say, checker.body
        self.files = list(enumerate(self.body.files))

    def _paragraph(self, *clauses: str) -> str:
        """A sentence for each clause. One that an odd name keeps from being read back is left out."""
        sentences = (self.say.sentence(clause) for clause in dict.fromkeys(clauses) if clause)
        return "\n".join(escaped(text) for text in sentences if self.checker.verdict(text) >= Verdict.PROSE)

    def question(self) -> Iterator[str]:
        body = self.body
        methods = listed([method.label for method in body.methods.values()])
        metrics = listed(list(dict.fromkeys(file.design.headline.label for file in body.files)))
        asked = (
            f"How do {methods} compare in {metrics}"
            if len(body.methods) > 1
            else f"What {metrics} does {methods} reach"
        )
        varied = listed(sorted(name.replace("_", " ") for name in body.varied))
        yield escaped(f"{asked}{f', and what changes with the {varied}' if varied else ''}?")
        yield self._paragraph(
            *(
                f"the criterion is {criterion_text(file)}, which the whole 95% interval must clear"
                if file.criterion
                else "the criterion is that the 95% interval for a difference must exclude zero"
                for file in body.files
            )
        )

    def setup(self) -> Iterator[str]:
        for index, file in self.files:
            yield self._paragraph(self.say.setup(index))
            if notices.costs_differ(file):
                labels, session = [method.label for method in file.design.methods], self.say.session(index)
                yield self._paragraph(
                    *(self.say.costs(index, method.name) for method in file.design.methods),
                    f"{listed(labels)} did not have the same supervision {session}".strip(),
                )
        if len(self.body.varied) > 1:
            yield self._paragraph("several settings differ, so this design cannot tell which one is responsible")

    def results(self) -> Iterator[str]:
        say = self.say
        for index, file in self.files:
            design, session = file.design, say.session(index)
            yield escaped(f"Results {session}:") if session else ""
            metrics = [metric for metric in design.results if not metric.failure_mode]
            yield markdown_table(tables.for_report(file, metrics))
            judged = []
            for key in file.criterion_keys() if file.criterion else ():
                cell = Cell(index, key)
                outcome = "met" if file.meets_criterion(key) else "did not meet"
                place = " ".join(filter(None, [say.where(cell), session]))
                judged.append(
                    f"{say.method(cell)} {outcome} the criterion{place and ' ' + place}, "
                    f"with a {design.headline.label} of {say.figure(Measure(cell))}"
                )
            yield self._paragraph(*judged)
            for a, b in list(file.pairs(design.headline))[:MOST_COMPARISONS]:
                yield self._comparison(Measure(Cell(index, a), Cell(index, b)))
        for index, file in self.files[1:]:
            shared = [key for key in file.measured(file.design.headline) if key in self.body.files[0].samples]
            focus = [key for key in shared if file.design.criterion_condition in (None, key.condition)]
            for key in focus[:MOST_COMPARISONS]:
                yield self._comparison(Measure(Cell(index, key), Cell(0, key)))
        if (tests := count_tests(self.body)) > 1:
            chance = stats.chance_of_a_false_positive(tests)
            yield self._paragraph(
                f"we made {tests} comparisons between methods",
                f"with that many, a false positive would have a chance of about {chance:.0%}",
            )

    def _comparison(self, measure: Measure) -> str:
        """The difference; for a null result, also what it leaves out."""
        found, decimals = self.body.estimate(measure), self.say.decimals(measure)
        if found.excludes_zero or not found.margin:
            return self._paragraph(self.say.contrast(measure))
        limit = fixed(abs(found.mean) + found.margin + 10.0**-decimals, decimals)
        return self._paragraph_in_context(self.say.contrast(measure), f"a difference larger than {limit} is unlikely")

    def _paragraph_in_context(self, first: str, second: str) -> str:
        text = escaped(f"{self.say.sentence(first)} {self.say.sentence(second)}")
        supported = all(found.verdict is Verdict.SUPPORTED for found in self.checker.check(text).findings)
        return text if supported else self._paragraph(first)

    def failures(self) -> Iterator[str]:
        say = self.say
        for index, file in self.files:
            design = file.design
            for method in design.methods:
                ranked = len(design.conditions) > 1 and design.headline.bounds is not None
                keys = (
                    [file.weakest(method.name)]
                    if ranked
                    else [key for key in file.measured(design.headline) if key.method == method.name]
                )
                cells = [Cell(index, key) for key in keys[:MOST_COMPARISONS]]
                modes = [
                    Cell(index, keys[0]._replace(metric=mode.name)) for mode in design.metrics if mode.failure_mode
                ]
                yield self._paragraph(say.weakest(cells[0])) if ranked else ""
                yield self._paragraph(
                    *(say.extreme_seed(cell, best=False) for cell in cells),
                    *(say.count(cell, wilson=False) for cell in modes),
                )
                if any(run.method == method.name for run in file.failed_runs):
                    yield self._paragraph(say.failed_runs(index, method.name))
            if file.design.costs and not file.failed_runs and not design.conditions:
                yield self._paragraph(*(say.failed_runs(index, method.name) for method in design.methods))

    def limits(self) -> Iterator[str]:
        sentences = [limit.sentence for file in self.body.files for limit in limits_of(file)]
        if any(notices.costs_differ(file) for file in self.body.files):
            sentences.append("The teacher's knowledge is not priced, and we make no claim about time or energy.")
        if any(file.round is None for file in self.body.files):
            sentences.append("These results were imported, not replayed, and may not hold on other tasks.")
        sentences.append("The next step is to repeat the study on fresh seeds.")
        yield "\n".join(dict.fromkeys(sentences))
