"""Which of a report's supported sentences still hold on fresh seeds."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from engine.claims.findings import Verdict
from engine.claims.judging.rulings import cells_of
from engine.text.phrases import counted
from sessions.confirm import with_other_attempts
from sessions.sidecar import Sidecar
from sessions.store import Saved


def survival_lines(
    text: str, report: Path, sidecar: Sidecar, evidence: Sequence[Saved], original: Saved, fresh: Saved
) -> list[str]:
    """Each sentence keeps its reading. Only those about the study that was run again are put to the test."""
    rerun = next(place for place, saved in enumerate(evidence) if saved.path.resolve() == original.path.resolve())
    standing_in = replace(with_other_attempts(fresh, original), name=evidence[rerun].evidence.name)
    after = [replace(saved, evidence=standing_in) if place == rerun else saved for place, saved in enumerate(evidence)]
    earlier, later = sidecar.checker(report, evidence), sidecar.checker(report, after)
    supported = [
        own for own in earlier.check(text, stored=sidecar.readings).findings if own.verdict is Verdict.SUPPORTED
    ]
    lines, kept, tested = list[str](), 0, 0
    for found in supported:
        reading = found.reading or ()
        if all(cell.file != rerun for cell in cells_of(earlier.judge.rulings(reading))):
            continue
        again, tested = later.claim(reading), tested + 1
        if again.verdict is Verdict.SUPPORTED:
            lines, kept = [*lines, f"survives: {found.text}"], kept + 1
        else:
            lines += [f"now {again.verdict.word}: {found.text}", f"    {again.reason}"]
    if not tested:
        return ["The report has no supported sentence about this study's results to put to the test."]
    untested = len(supported) - tested
    rest = f" Not put to the test: {counted(untested, 'sentence')} about the setup or other sessions." * bool(untested)
    advice = "Exact figures and named seeds rarely do; bounds and comparisons should."
    return [f"{kept} of {tested} supported sentences survive. {advice}{rest}", *lines]
