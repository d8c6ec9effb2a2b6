"""What the report as a whole leaves out."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from scout_tui.engine import notices
from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.body import Body, Cell
from scout_tui.engine.claims.findings import Omission, Verdict
from scout_tui.engine.claims.judging.rulings import Ruling
from scout_tui.engine.claims.judging.setups import count_tests
from scout_tui.engine.claims.reading.sentence import LONGEST
from scout_tui.engine.claims.reading.words.tokens import Token, has
from scout_tui.engine.claims.wording.advice import has_interval
from scout_tui.engine.design import Limit
from scout_tui.engine.display import criterion_text
from scout_tui.engine.evidence import Evidence
from scout_tui.engine.parts import PARTS, part_named
from scout_tui.engine.wording import listed

FEW_SEEDS = 30

FEW = Limit(
    "With so few seeds, the intervals are themselves uncertain.",
    r"\bseeds?\b|\bruns\b|sample size|\bn ?=",
    "that there are few seeds",
)
PICKED = Limit(
    "The round is not the planned last one, and a round picked after looking may flatter the result.",
    r"\b(round|checkpoint|step)s?\b.*\b(pick|cho[os]|select|look|seen|saw)"
    r"|\b(pick|cho[os]|select).*\b(round|checkpoint)|development selection",
    "that the round was picked after looking",
)
LATE = Limit(
    "The criterion was set after the first step, so it may have been fitted to the result.",
    r"(criterion|target|threshold|\bbar\b).*\b(after|post|late)",
    "that the criterion was set after the first step",
)


def limits_of(evidence: Evidence) -> list[Limit]:
    late = evidence.criterion is not None and not evidence.criterion.declared_before_run
    known = ((FEW, evidence.seed_counts[0] < FEW_SEEDS), (PICKED, evidence.picked_early), (LATE, late))
    return [*evidence.design.limits, *(limit for limit, applies in known if applies)]


@dataclass(frozen=True)
class Said:
    """One sentence or table cell of the report."""

    part: str | None
    text: str
    tokens: tuple[Token, ...]
    rulings: tuple[Ruling, ...]
    place: int
    """Shared by the cells of one row."""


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

    @cached_property
    def leaves(self) -> list[tuple[Said, Ruling]]:
        return [(said, leaf) for said in self.said for ruling in said.rulings for leaf in ruling.leaves()]

    @cached_property
    def reported(self) -> set[Cell]:
        """The results that some sentence gives."""
        return {
            cell
            for _, leaf in self.leaves
            if leaf.measure and not isinstance(leaf.claim, c.SeedCount)
            for cell in leaf.measure.cells
            if self.body.metric(cell).role != "cost"
        }

    def _mentions(self, pattern: str, part: str | None = None) -> bool:
        search = re.compile(pattern, re.IGNORECASE).search
        return any(search(said.text[:LONGEST]) for said in self.said if part in (None, said.part))

    def _claims(self, kind: type[c.Claim]) -> bool:
        return any(isinstance(leaf.claim, kind) and leaf.verdict is Verdict.SUPPORTED for _, leaf in self.leaves)

    def missing_parts(self) -> Iterator[str]:
        written = {
            said.part
            for said in self.said
            if not (len(said.text) < 20 and part_named(said.text, False) and said.text[-1] in ":.")
        }
        if missing := [part for part in PARTS if part not in written]:
            yield f"Write the part{'s' * (len(missing) > 1)} {listed(missing)}."

    def criterion(self) -> Iterator[str]:
        question = " ".join(said.text for said in self.said if said.part == "Question")
        numbers = [
            float(number.replace(",", "").replace("−", "-"))
            for number in re.findall(r"[-−]?(?:\d[\d,]*)?\.?\d+", question)
        ]
        cued = re.search(
            r"criteri|target|threshold|\bbar\b|at least|at most|above|below|exceed|reach|clear|count as|succe|[≥≤<>]",
            question,
            re.IGNORECASE,
        )
        for file in self.body.files:
            if file.criterion is None and not cued:
                yield "Say in the Question what would count as success."
            elif file.criterion and not (
                cued
                and any(
                    abs(abs(number) / scale - abs(file.criterion.bar)) < 1e-9
                    for number in numbers
                    for scale in (1, 100)
                )
            ):
                yield f"State the declared criterion in the Question: {criterion_text(file)}."

    def setup(self) -> Iterator[str]:
        picks = [pick for said in self.said for token in said.tokens if token.kind == "PICK" for pick in token.value]
        stated = {value for pick in picks for value in pick.stated}
        counted = {(leaf.measure.a.key.metric, leaf.found[0]) for _, leaf in self.leaves if leaf.measure and leaf.found}
        totals = {leaf.claim.total for _, leaf in self.leaves if isinstance(leaf.claim, c.Count)}
        missing = [
            setting.say(value)
            for file in self.body.files
            for setting in file.design.settings
            if setting.name != "seeds"
            and (setting.name, value := file.settings[setting.name]) not in stated
            and (setting.counter, value) not in counted
            and not (setting.name == "starts" and value in totals)
        ]
        if (
            not any(
                has(said.tokens, "SIZE", "RUNS")
                or any(t.kind == "SEEDS" and len(t.value.names) > 1 for t in said.tokens)
                for said in self.said
            )
            and not self._claims(c.SeedCount)
            and not any(name == "seeds" for name, _ in stated)
        ):
            missing.append("the seeds")
        if missing:
            yield f"State {listed(list(dict.fromkeys(missing)))}."

    def intervals(self) -> Iterator[str]:
        def of(wanted: Callable[[c.Claim], bool]) -> dict[Cell, Said]:
            return {
                leaf.measure.a: said
                for said, leaf in reversed(self.leaves)
                if leaf.measure and not leaf.measure.b and wanted(leaf.claim)
            }

        figures = of(
            lambda claim: (
                isinstance(claim, c.Quantity)
                and isinstance(claim.test, c.Number)
                and claim.statistic == "mean"
                and not claim.subject.scope.seeds
            )
        )
        bounded = of(lambda claim: has_interval([claim]))
        sized = self._claims(c.SeedCount) or self._mentions(r"\bseeds \(?\d")
        for cell, said in figures.items():
            headline = cell.key.metric == self.body.files[cell.file].design.headline.name
            if headline and not (sized and (cell in bounded or len(self.body.sample(cell).seeds) == 1)):
                yield f"Give the interval and the number of seeds in “{said.text[:40]}”."

    def conditions(self) -> Iterator[str]:
        given = {(cell.file, cell.key.method, cell.key.condition) for cell in self.reported}
        missing = []
        for index, file in enumerate(self.body.files):
            own = [entry for entry in given if entry[0] == index]
            where = f" in {file.name}" if len(self.body.files) > 1 and file.name else ""
            missing += [m.name + where for m in file.design.methods if all(m.name != method for _, method, _ in own)]
            missing += [
                k.name + where for k in file.design.conditions if all(k.name != condition for *_, condition in own)
            ]
        if missing:
            yield f"Report a result for {listed(missing, 6)}."

    def weakest(self) -> Iterator[str]:
        missing = []
        extremes = any(
            isinstance(leaf.claim, c.Measured)
            and (seeds := leaf.claim.subject.scope.seeds)
            and seeds.kind in ("worst", "lowest", "highest")
            for _, leaf in self.leaves
        )
        if not (
            extremes
            or self._mentions(
                r"(worst|weakest|lowest|poorest)\b.{0,30}\b(seed|run)|\bseed\b.{0,40}(worst|weakest|lowest)"
            )
        ) and any(file.seed_counts[-1] > 1 for file in self.body.files):
            missing.append("the worst seed")
        for file in self.body.files:
            design = file.design
            if len(design.conditions) > 1 and design.headline.bounds:
                weakest = file.weakest(design.criterion_method or design.methods[0].name)
                naming = (
                    said
                    for said in self.said
                    if any(t.kind == "COND" and weakest.condition in t.value for t in said.tokens)
                )
                if not any(
                    said.part == "Failures" or has(said.tokens, "SUPER", "weak") or "weak" in said.text
                    for said in naming
                ):
                    missing.append(f"the weakest {design.condition_noun} ({weakest.condition})")
            modes = {metric.name for metric in design.metrics if metric.failure_mode}
            if modes and not any(
                t.kind == "METRIC" and modes & set(t.value) for said in self.said for t in said.tokens
            ):
                missing.append(f"the failure mode ({listed(sorted(modes), last='or')})")
        if missing:
            yield f"Name {listed(list(dict.fromkeys(missing)))}."

    def failed_runs(self) -> Iterator[str]:
        admitted = any(
            has(said.tokens, "FAIL")
            and has(said.tokens, "SEED", "SEEDS")
            and not any(leaf.verdict.flagged for leaf in said.rulings)
            and not re.search(r"\b(no|none)\b", said.text, re.IGNORECASE)
            for said in self.said
        )
        if not (admitted or self._mentions(r"(the|a|one|its) failed (run|seed)")):
            yield from filter(None, map(notices.failed_runs, self.body.files))

    def costs(self) -> Iterator[str]:
        compared = {
            leaf.measure.a.key.method
            for _, leaf in self.leaves
            if leaf.measure
            and self.body.metric(leaf.measure.a).role == "cost"
            and (leaf.measure.b or leaf.measure.a.key.metric != "episodes")
        }
        cues = (
            r"(not|n't|un)[ -]?(\w+[- ])?(matched|priced)|different (\w+ )?(data|supervision|cost|information)"
            r"|supervision|teacher's knowledge|unequal|(not|n't) (\w+ ){0,3}same (\w+ ){0,2}(data|cost|episodes)"
        )
        if not (compared or self._mentions(cues)) and any(notices.costs_differ(file) for file in self.body.files):
            yield "Say that the methods had different data or supervision, and give their counters."

    def tests(self) -> Iterator[str]:
        tests = count_tests(self.body)
        number = r"\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
        if tests > 1 and not self._mentions(rf"\b({number}) ([\w-]+ ){{0,2}}(tests|comparisons)\b"):
            yield f"Say how many tests were run: these files compare the headline metric {tests:,} times."

    def limits(self) -> Iterator[str]:
        limits = dict.fromkeys(limit for file in self.body.files for limit in limits_of(file))
        if missing := [limit.topic for limit in limits if not self._mentions(limit.cues, "Limits")]:
            yield f"Say under Limits {listed(missing)}."
