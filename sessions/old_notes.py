"""Format 1 named an import's missing runs only in its notes. This reads them back."""

import re
from collections.abc import Iterator

from engine.evidence.results import MissingRun
from engine.studies.session import SHORT_SHARE
from sessions.schema import ImportedFile

SKIPPED = re.compile(r"Left out [\d,]+ runs? with no .*?: (.+ seed .+?)( and [\d,]+ more)?\.")
STOPPED = re.compile(r"Compared at .* Some runs go on to (-?[\d,.e+]+); (.+) stops at (-?[\d,.e+]+)\.")
RUN = re.compile(r"(.+?) seed (.+?)(?:, | and |$)")


def missing_runs(file: ImportedFile) -> tuple[MissingRun, ...]:
    found: list[MissingRun] = []
    for note in file.notes:
        if skipped := SKIPPED.fullmatch(note):
            found += [*_named(skipped[1], file), *(_absent(file) if skipped[2] else ())]
        elif (stopped := STOPPED.fullmatch(note)) and _number(stopped[3]) < SHORT_SHARE * _number(stopped[1]):
            found += _named(stopped[2], file)
    return tuple(dict.fromkeys(found))


def _number(text: str) -> float:
    return float(match[0]) if (match := re.match(r"-?\d+(\.\d+)?(e\+?\d+)?", text.replace(",", ""))) else 0.0


def _named(names: str, file: ImportedFile) -> Iterator[MissingRun]:
    conditions = {run.condition for run in file.runs if run.condition}
    for whose, seed in RUN.findall(names):
        method, condition = whose, None
        if conditions and " on " in whose:
            condition = next((name for name in conditions if whose.endswith(f" on {name}")), whose.split(" on ")[-1])
            method = whose.removesuffix(f" on {condition}")
        yield MissingRun(method, condition, int(seed) if re.fullmatch(r"-?\d{1,18}", seed) else seed)


def _absent(file: ImportedFile) -> list[MissingRun]:
    """For a note that was cut short: the seeds that one method or condition has and another lacks."""
    present = {MissingRun(run.method, run.condition, run.seed) for run in file.runs}
    groups = dict.fromkeys((run.method, run.condition) for run in file.runs)
    seeds = dict.fromkeys(run.seed for run in file.runs)
    return [run for group in groups for seed in seeds if (run := MissingRun(*group, seed)) not in present]
