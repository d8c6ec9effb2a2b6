"""Why a verdict is what it is: what was understood, what was measured, and the mistake by name."""

import math

from scout_tui.engine import notices, stats
from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.body import Measure
from scout_tui.engine.claims.findings import Verdict
from scout_tui.engine.claims.judging.quantities import P_VALUES
from scout_tui.engine.claims.judging.rulings import Ground, Ruling, Slip
from scout_tui.engine.claims.wording.statements import Statements
from scout_tui.engine.display import settings_line
from scout_tui.engine.evidence import Evidence
from scout_tui.engine.wording import capitalised, counted, fixed, listed, p_value, plain

STATISTICS = {
    "median": "median", "sd": "standard deviation", "se": "standard error", "margin": "half-width of the interval",
    "spread": "half-width of the interval", "low": "interval's lower end", "high": "interval's upper end",
    "width": "interval's width", "ratio": "ratio of the means", "relative": "relative change",
    "share": "share of the failures",
}  # fmt: skip
SLIPS = {
    Slip.REVERSED: "The sign is the wrong way round.",
    Slip.RANGE: "What is quoted is the range of the seeds, not the confidence interval.",
    Slip.POOLED: "What is quoted is the pooled Wilson interval, which is too narrow: episodes are not independent.",
    Slip.SD: "What is quoted is the mean ± one standard deviation.",
    Slip.STANDARD_ERROR: "What is quoted is the mean ± one standard error.",
    Slip.T_INTERVAL: "What is quoted is the 95% t-interval over seeds.",
}
GROUNDS = {
    Ground.NOT_RUN: "That combination of method, metric, condition and settings is not in the evidence.",
    Ground.ONE_SEED: "One seed has no interval, so it supports no bound or comparison. Run more seeds.",
    Ground.WHICH_METHOD: "It names no method, and is true of some but not of others. Name the method.",
    Ground.AMBIGUOUS: "“{words}” can be read in two ways, and only one is true. Say which is meant.",
    Ground.NOT_IMPLIED: "That does not bear out what “{words}” implies; leave the word out.",
    Ground.NOT_DEFINED: "The evidence has nothing to hold “{words}” against.",
    Ground.UNLABELLED_SPREAD: "The ± is a standard deviation, but could be taken for the interval. Say which it is.",
}


def reason(ruling: Ruling, text: str, say: Statements) -> str:
    claim, body = ruling.claim, say.body
    words = " ".join(text[slice(*claim.span)].replace("\0", "").split())
    if isinstance(claim, c.Unread):
        return _unread(claim, text, say)
    if ruling.ground is not Ground.MEASURED:
        return _ground(ruling, words, text, say)
    match claim:
        case c.Beyond(kind="cause"):
            return f"“{words}” states a cause that was not tested. Report the effect, and offer the cause with “may”."
        case c.Beyond():
            return f"“{words}” goes beyond the evidence: a few runs on these tasks and settings cannot show it."
        case c.Failed():
            return _failed_runs(claim, say)
        case c.Setup():
            return f"The evidence has {'; and '.join(_setup(body.files[file]) for file in sorted(claim.files)[:3])}."
        case c.Tally():
            return f"The number of {claim.what} in the evidence is {plain(ruling.found[0])}."
        case c.Changed():
            return f"The settings that differ between the sessions: {listed(sorted(body.varied)) or 'none'}."
        case c.Matched():
            return _matching(body.files[min(claim.files)], say)
    assert isinstance(claim, c.Measured) and ruling.measure is not None
    parts = [_measured(ruling, claim, ruling.measure, say), _slip(ruling, words, say)]
    _, *others = leaves = ruling.leaves()
    if others and not claim.subject.scope.seeds and all(leaf.verdict is Verdict.SUPPORTED for leaf in leaves):
        parts.append(f"The same verdict holds for {counted(len(others), 'other result')} that it covers.")
    return " ".join(filter(None, parts))


def _failed_runs(claim: c.Failed, say: Statements) -> str:
    runs = list(dict.fromkeys((cell.file, cell.key.method) for cell in say.body.cells(claim.scope)))
    failed = [run for file, method in runs for run in say.body.files[file].failed_runs if run.method == method]
    rounds = listed([f"seed {run.seed} in round {run.round}" for run in failed], 3)
    return say.sentence(*(say.failed_runs(*run) for run in runs[:4])) + (f" Rejected: {rounds}." if failed else "")


def _setup(evidence: Evidence) -> str:
    settings = settings_line(evidence) or counted(evidence.seed_counts[0], "seed")
    return f"{settings}, round {evidence.round} of {evidence.last_round}" if evidence.last_round else settings


def _matching(evidence: Evidence, say: Statements) -> str:
    sources = [f"{m.label} learns from {m.supervision}" for m in evidence.design.methods if m.supervision]
    return " ".join(filter(None, [notices.matching(evidence), say.sentence(*sources) if sources else ""]))


def _unread(claim: c.Unread, text: str, say: Statements) -> str:
    strange = list(
        dict.fromkeys(f"“{' '.join(text[start:end].replace(chr(0), '').split())}”" for start, end in claim.marks)
    )
    why = claim.why or f"Could not tie {listed(strange, 4)} to the evidence."
    cells = [cell for subject in claim.about for cell in say.body.cells(subject.scope)]
    if not cells:
        return f"{why} The methods here are {listed([method.label for method in say.body.methods.values()], 4)}."
    return f"{why} A wording that can be checked: {say.sentence(say.level(cells[0]))}"


def _ground(ruling: Ruling, words: str, text: str, say: Statements) -> str:
    body, measure = say.body, ruling.measure
    measured = f"{capitalised(say.name(measure))} is {say.figure(measure)}. " if measure else ""
    match ruling.ground:
        case Ground.PARTLY:
            return _partly(ruling, text, say)
        case Ground.CONFOUNDED:
            assert measure and measure.b
            differing = listed(sorted(body.changed(measure.a.file, measure.b.file)))
            return (
                f"{measured}But {differing} all differ between these sessions, so it cannot be credited to one of them."
            )
        case Ground.UNPROVABLE:
            seen = next((leaf.measure for leaf in ruling.leaves() if leaf.measure), None)
            count = f" {say.sentence(say.about(seen) if seen.b else say.count(seen.a))}" if seen else ""
            return f"No exception was seen, but no finite study can show “{words}”.{count}"
        case Ground.WRONG_SEEDS:
            assert measure is not None
            sample = body.sample(measure.a)
            worst, best = (sample.seeds[sample.place(body.metric(measure.a), best)] for best in (False, True))
            seeds = f"{counted(len(sample.seeds), 'seed')} ({listed(sample.seeds, 10)})"
            return (
                f"{capitalised(say.name(measure))} has {seeds}; the worst is seed {worst} and the best is seed {best}."
            )
        case Ground.DOUBTED:
            return f"{next(file.doubt for file in body.files if file.doubt)}, so nothing in it earns a tick."
    return measured + GROUNDS[ruling.ground].format(words=words)


def _partly(ruling: Ruling, text: str, say: Statements) -> str:
    holds = [leaf.measure for leaf in ruling.leaves() if leaf.verdict is Verdict.SUPPORTED and leaf.measure]
    fails = next(leaf for leaf in ruling.leaves() if leaf.verdict is not Verdict.SUPPORTED)
    assert isinstance(ruling.claim, c.Measured) and fails.measure is not None
    cell, other = holds[0].a, fails.measure.a
    if ruling.claim.subject.scope.method is None and cell.key.method != other.key.method:
        missing, part = "method", f"for {say.method(cell)}"
    elif cell.key.condition != other.key.condition:
        missing, part = say.body.files[cell.file].design.condition_noun, say.where(cell)
    else:
        missing, part = "session", say.session(cell.file)
    fault = f"It names no {missing}, so it passes off a part as the whole: it holds {part}, but not everywhere."
    return f"{fault} {reason(fails, text, say)}"


def _measured(ruling: Ruling, claim: c.Measured, measure: Measure, say: Statements) -> str:
    body, decimals = say.body, say.decimals(measure)
    name = (
        say.name(measure)
        if measure.a.key.method == say.method(measure.a) and not measure.b
        else capitalised(say.name(measure))
    )
    measured = f"{name} is {say.figure(measure)}"
    if measure.b:
        means = (fixed(body.sample(cell).estimate.mean, decimals) for cell in measure.cells)
        measured = f"{name} is {' - '.join(means)} = {say.figure(measure)}"
    seeds = claim.subject.scope.seeds
    if isinstance(claim, c.SeedCount):
        return f"{name} has {listed([counted(size, 'seed') for size in dict.fromkeys(ruling.found)])}."
    if isinstance(claim, c.Rank) and ruling.really:
        first = (say.level if claim.among == "conditions" else say.spread)(ruling.really.a)
        return say.sentence(f"the {'highest' if claim.highest else 'lowest'} is here: {first}")
    if seeds and not isinstance(claim, c.Interval) and (ruling.seeds or (seeds.count and not ruling.found)):
        digits = 0 if isinstance(claim, c.Count) else decimals + 1
        values = listed(
            [f"seed {seed} ({fixed(value, digits)})" for seed, value in zip(ruling.seeds, ruling.found, strict=True)], 4
        )
        if seeds.count is not None:
            total = counted(len(body.sample(measure.a).seeds), "seed")
            return f"{name}: this is true of {len(ruling.seeds)} of {total}{values and ', ' + values}."
        return f"{name}: {'it does not hold for ' if ruling.verdict.flagged else ''}{values}."
    if isinstance(claim, c.Count):
        return say.sentence(say.count(measure.a))
    if isinstance(claim, c.Interval):
        kind = {"t": "95% interval", "range": "range over seeds", "wilson": "Wilson interval"}[claim.kind]
        return (
            f"{name} has the {kind} {fixed(ruling.found[0], decimals + 1)} to {fixed(ruling.found[1], decimals + 1)}."
        )
    if isinstance(claim, c.Quantity) and claim.statistic in P_VALUES:
        floor = body.permutation(measure).floor if claim.statistic == "permutation" else 0
        return f"{measured}, with {claim.statistic} {p_value(ruling.found[0])}." + (
            f" These few seeds cannot go below {floor:.2g}." if floor > 0.05 else ""
        )
    if isinstance(claim, c.Quantity) and claim.statistic in STATISTICS:
        return f"{measured}; the {STATISTICS[claim.statistic]} is {ruling.found[0]:.4g}."
    if isinstance(claim, c.Null | c.Contains) or not ruling.claimed or (isinstance(claim, c.Quantity) and ruling.found):
        return f"{measured}{_null(ruling, claim, measure, say)}."
    return f"{measured}: {_against_bound(ruling, measure, say)}"


def _null(ruling: Ruling, claim: c.Measured, measure: Measure, say: Statements) -> str:
    if not isinstance(claim, c.Null) or say.body.metric(measure.a).role == "cost":
        return ""
    if claim.kind in ("overlap", "apart"):
        return "".join(f"; {say.level(cell)}" for cell in measure.cells)
    if say.body.estimate(measure).excludes_zero:
        return ": the interval excludes 0, so a difference was detected"
    if claim.kind == "same":
        return (
            ": every paired value is identical"
            if not ruling.verdict.flagged
            else ": the interval holds 0, but it holds real differences too. Not detected is not the same as none"
        )
    return ": the interval holds 0"


def _against_bound(ruling: Ruling, measure: Measure, say: Statements) -> str:
    assert ruling.claimed is not None
    found, (low, high) = say.body.estimate(measure), ruling.claimed
    ends = [end for end in (low, high) if math.isfinite(end)]
    if found.interval is None or not ends:
        return "one seed has no interval."
    side = "above" if math.isfinite(low) else "below"
    wanted = f"between {low:g} and {high:g}" if len(ends) == 2 else f"{side} {ends[0]:g}"
    if crossed := [end for end in ends if found.interval[0] < end < found.interval[1]]:
        needed = stats.seeds_to_settle(found, crossed[0])
        way = "" if low <= found.mean <= high else ", against the claim"
        settle = (
            f"About {needed:,} seeds would settle it{way}, if the mean and spread stayed."
            if needed
            else "No practical number of seeds would settle it."
        )
        return f"the interval straddles {crossed[0]:g}." + (f" {settle}" if ruling.verdict.flagged else "")
    inside = low <= found.mean <= high and (ruling.verdict is Verdict.SUPPORTED or found.error)
    return f"{'the whole interval' if inside else 'none of the interval'} is {wanted}."


def _slip(ruling: Ruling, words: str, say: Statements) -> str:
    if ruling.slip is Slip.ANOTHER_RESULT and ruling.really:
        proxy = " A shaped return is not success." if say.body.metric(ruling.really.a).proxy else ""
        return f"{words} is {say.name(ruling.really)}.{proxy}"
    if ruling.slip in (Slip.BEST_SEED, Slip.WORST_SEED):
        seed = f" (seed {ruling.seeds[0]})" if ruling.seeds else ""
        return f"{words} is the {'best' if ruling.slip is Slip.BEST_SEED else 'worst'} seed{seed}, not the mean."
    return SLIPS.get(ruling.slip, "") if ruling.slip else ""
