"""What the report as a whole leaves out, going by its readings."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from engine.claims.body import FAILED, FAILED_ROUND, Body, Cell
from engine.claims.document import plain
from engine.claims.findings import Omission, Verdict
from engine.claims.judging.measures import Seedwise, Summed
from engine.claims.judging.rulings import Ruling, cells_of
from engine.claims.notation import readings as r
from engine.claims.notation.readings import Statistic as S
from engine.claims.parts import PARTS, part_named
from engine.claims.reading.context import Context
from engine.claims.reading.interpretation import gives
from engine.claims.reading.tokens import tokenised
from engine.claims.remarks import limits_of
from engine.claims.scopes import Untied, has_setting, sums_up
from engine.claims.wording.advice import gives_interval
from engine.claims.wording.reasons import given_figure
from engine.evidence.benchmark import benchmark
from engine.evidence.results import Evidence
from engine.presenting import notices
from engine.presenting.display import criterion_text
from engine.text.phrases import listed, plural

MOST_NAMED = 6
CRITERION = r"criteri|target|threshold|\bbar\b|at least|at most|above|below|exceed|clear|count (\w+ )?as|succe|[≥≤<>]"
UNPRICED = r"supervision|(not|n't|un) ?(\w+-)?(priced|matched)"
"""A criterion and a caveat are prose, which has no reading. These find them."""


class Said(NamedTuple):
    """One sentence or table row, with the rulings on its reading or else on its first proposal."""

    part: str | None
    text: str
    rulings: tuple[Ruling, ...]


def part_of(text: str, context: Context, before: str | None) -> str | None:
    """The part that a passage is in, given that of the one before. "Results:" begins a part, as a heading does."""
    if context.opens and (opened := part_named(text, heading=False)):
        return opened
    if context.before[0]:
        return before
    named = (part_named(plain(heading), heading=True) for heading in reversed((context.title, *context.headings)))
    return next(filter(None, named), None)


def checklist(said: Sequence[Said], body: Body) -> tuple[Omission, ...]:
    report = _Report(said, body)
    rules: dict[str, Callable[[], Iterator[str]]] = {
        "missing-part": report.missing_parts,
        "no-criterion": report.criterion,
        "setup-incomplete": report.setup,
        "no-interval": report.intervals,
        "condition-omitted": report.conditions,
        "weakest-omitted": report.weakest,
        "failed-run-omitted": report.failed_runs,
        "cost-omitted": report.costs,
        "many-tests": report.tests,
        "limits-omitted": report.limits,
    }
    found = {rule: " ".join(list(dict.fromkeys(messages()))[:5]) for rule, messages in rules.items()}
    return tuple(Omission(rule, message) for rule, message in found.items() if message)


class _Report:
    def __init__(self, said: Sequence[Said], body: Body) -> None:
        self.said, self.body = said, body
        first: dict[tuple[str | None, r.Claim], tuple[Said, Ruling]] = {}
        for own in said:
            for ruling in own.rulings:
                first.setdefault((own.part, ruling.claim), (own, ruling))
        self.rulings = list(first.values())
        """Each claim once for each part of the report that makes it."""
        self.files = list(enumerate(self.body.files))

    @cached_property
    def leaves(self) -> list[tuple[Said, Ruling, Cell]]:
        """Each result that is spoken of, beside the claim that does so."""
        ruled = ((said, leaf) for said, ruling in self.rulings for leaf in ruling.leaves())
        return [(said, leaf, cell) for said, leaf in ruled if leaf.found for cell in leaf.found.cells]

    @cached_property
    def nodes(self) -> list[r.Node]:
        return [node for _, ruling in self.rulings for node in r.walk(ruling.claim)]

    @cached_property
    def statistics(self) -> set[S]:
        return {node.statistic for node in self.nodes if isinstance(node, r.Summary)}

    @cached_property
    def stated(self) -> list[r.Part]:
        groups = (
            n.settings if isinstance(n, r.Used) else n.parts for n in self.nodes if isinstance(n, r.Used | r.Selection)
        )
        return [part for parts in groups for part in parts if part.key]

    @cached_property
    def sized(self) -> bool:
        return S.SEEDS in self.statistics or any(part.key == "seeds" for part in self.stated)

    def _mentions(self, pattern: str, part: str | None = None) -> bool:
        search = re.compile(pattern, re.IGNORECASE).search
        return any(search(said.text) for said in self.said if part in (None, said.part))

    def missing_parts(self) -> Iterator[str]:
        written = {
            said.part
            for said in self.said
            if not (len(said.text) < 24 and part_named(said.text, False) and said.text[-1] in ":.")
        }
        if missing := [part for part in PARTS if part not in written]:
            yield f"Write the part{'s' * (len(missing) > 1)} {listed(missing)}."

    def criterion(self) -> Iterator[str]:
        tokens = [token for said in self.said if said.part == "Question" for token in tokenised(said.text)]
        files = self.body.files
        if any(file.criterion is None for file in files) and not self._mentions(CRITERION, "Question"):
            yield "Say in the Question what would count as success."
        unstated = dict.fromkeys(
            criterion_text(file)
            for file in files
            if file.criterion and not any(gives(token, r.Number(repr(file.criterion.bar))) for token in tokens)
        )
        if unstated:
            noun = "criteria" if len(unstated) > 1 else "criterion"
            yield f"State the declared {noun} in the Question: {'; '.join(unstated)}."

    def setup(self) -> Iterator[str]:
        def is_stated(index: int, name: str, counter: str | None) -> bool:
            values = (value for part in self.stated if part.key == name for value in part.names)
            counted = (leaf for _, leaf, cell in self.leaves if (cell.file, cell.metric) == (index, counter))
            return any(_has(self.body, index, name, value) for value in values) or any(map(_holds, counted))

        missing = [
            setting.say(file.settings[setting.name])
            for index, file in self.files
            for setting in file.design.settings
            if setting.name != "seeds" and not is_stated(index, setting.name, setting.counter)
        ]
        if missing := [*dict.fromkeys(missing), *["the seeds"] * (not self.sized)]:
            yield f"State {listed(missing)}."

    def intervals(self) -> Iterator[str]:
        intervals = ((leaf.claim, cell) for _, leaf, cell in self.leaves if gives_interval(leaf.claim))
        bounded = {cell for claim, cell in intervals if len(set(r.selections_in(claim))) == 1}  # not those of gaps
        bare: dict[str, None] = {}
        for said, leaf, cell in self.leaves:
            found, headline = leaf.found, self.body.files[cell.file].design.headline
            if not given_figure(leaf.claim) or cell.moment is not None:
                continue
            if isinstance(found, Seedwise) and not found.second and not found.exact and cell.metric == headline.name:
                has_one = len(found.first.seeds) > 1
            elif isinstance(found, Summed) and found.cells == (cell,):  # the IQM, or the optimality gap
                has_one = found.figure.interval is not None
            else:
                continue
            if not self.sized or (has_one and cell not in bounded):
                bare[f"“{textwrap.shorten(said.text.rstrip('.'), 44, placeholder='...')}”"] = None
        if bare:
            yield f"Give the interval and the number of seeds in {listed(list(bare), MOST_NAMED)}."

    @cached_property
    def reported(self) -> list[tuple[Said, Cell, bool]]:
        """The results that some sentence gives, each with whether it is only part of a sum."""
        found = []
        for said, ruling in self.rulings:
            if r.statistics_in(ruling.claim).isdisjoint(r.OF_THE_DESIGN):
                summed = sums_up(ruling.claim, self.body)
                found += [(said, cell, summed) for cell in cells_of([ruling]) if not self.body.metric(cell).exact]
        return found

    def conditions(self) -> Iterator[str]:
        missing = []
        for index, file in self.files:
            reported = [(summed, cell) for _, cell, summed in self.reported if cell.file == index]
            own = {name for summed, cell in reported for name in (cell.method, None if summed else cell.condition)}
            where = f" in {file.name}" if len(self.files) > 1 and file.name else ""
            lacking = [method.name for method in file.design.methods if method.name not in own]
            conditions = [name for name in file.design.condition_names if name and name not in own]
            if not is_large(file):
                lacking += conditions
            elif conditions and not any(summed for summed, _ in reported):
                noun = f"{len(file.design.conditions):,} {plural(file.design.condition_noun)}"
                lacking.append(f"all {noun} together (an aggregate, or a count of wins)")
            missing += [listed(lacking, 6) + where] if lacking else []
        if missing:
            more = f"; and in {len(missing) - 4} more" * (len(missing) > 4)
            yield f"Report a result for {'; '.join(missing[:4])}{more}."

    def weakest(self) -> Iterator[str]:
        missing = []
        extremes = self.statistics & {S.WORST, S.WORST_SEED, S.MIN, S.MAX, S.RANGE}
        varies = any(sample.estimate.error for _, file in self.files for sample in file.samples.values())
        if varies and not extremes:
            missing.append("the worst seed")
        ranked = any(isinstance(node, r.Has) and node.quality is r.Quality.WEAKEST for node in self.nodes)
        failures = {cell.condition for said, cell, _ in self.reported if said.part == "Failures"}
        for _, file in self.files:
            design = file.design
            if len(design.conditions) > 1 and design.headline.bounds:
                weakest = file.weakest(design.criterion_method or design.methods[0].name).condition
                if not ranked and weakest not in failures:
                    missing.append(f"the weakest {design.condition_noun} ({weakest})")
            modes = {metric.name for metric in design.metrics if metric.failure_mode}
            if modes and modes.isdisjoint(cell.metric for _, cell, _ in self.reported):
                missing.append(f"the failure mode ({listed(sorted(modes), last='or')})")
        if missing:
            yield f"Name {listed(list(dict.fromkeys(missing)))}."

    def failed_runs(self) -> Iterator[str]:
        about = (
            leaf for _, leaf, cell in self.leaves if cell.metric in (FAILED.name, FAILED_ROUND.name) or cell.failed
        )
        admitted = any(_holds(leaf) and given_figure(leaf.claim) != r.Number("0") for leaf in about)
        if not admitted:
            yield from filter(None, map(notices.failed_runs, self.body.files))

    def costs(self) -> Iterator[str]:
        counters = {cell.metric for _, _, cell in self.leaves if self.body.metric(cell).role == "cost"}
        denied = any(isinstance(node, r.Not) and isinstance(node.claim, r.Matched) for node in self.nodes)
        said = denied or counters - {"episodes"} or self._mentions(UNPRICED)
        if not said and any(map(notices.costs_differ, self.body.files)):
            yield "Say that the methods had different data or supervision, and give their counters."

    def tests(self) -> Iterator[str]:
        tests = count_tests(self.body)
        if tests > 1 and not self.statistics & {S.TESTS, S.FALSE_POSITIVE}:
            yield f"Say how many tests were run: these files compare the headline metric {tests:,} times."

    def limits(self) -> Iterator[str]:
        limits = dict.fromkeys(limit for file in self.body.files for limit in limits_of(file))
        if missing := [limit.topic for limit in limits if not self._mentions(limit.cues, "Limits")]:
            yield f"Say under Limits {listed(missing)}."


def is_large(evidence: Evidence) -> bool:
    """Whether a report sums its conditions up, in place of going through them."""
    return len(evidence.design.conditions) > MOST_NAMED and benchmark(evidence, evidence.design.headline) is not None


def count_tests(body: Body) -> int:
    """One for each pair of methods in each condition and file, on the headline metric."""
    files = (file for index, file in enumerate(body.files) if body.main in (None, index))
    return sum(len(list(file.pairs(file.design.headline))) for file in files)


def _holds(ruling: Ruling) -> bool:
    return ruling.verdict is Verdict.SUPPORTED


def _has(body: Body, file: int, name: str, value: str) -> bool:
    try:
        return bool(has_setting(body, file, name, value))
    except Untied:
        return False
