"""The tables of a frozen result, made from its evidence alone."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.evidence.design import Metric
from engine.evidence.results import Evidence, Key, Seed
from engine.presenting import notices
from engine.presenting.display import cost_text, decimals_for, difference_decimals, direction_text, interval_text
from engine.progress import Progress, unwatched
from engine.statistics.intervals import Estimate
from engine.statistics.permutation import PermutationTest, permutation_tests
from engine.text.phrases import capitalised, counted, fixed, p_cell
from engine.text.table import Table

CHERRY_PICKING = "Worst and best only describe these seeds. Reporting the best would be cherry-picking."
WHAT_P_IS = "p is how often shuffling the method names gives a gap this large."
MOST_CONDITION_COLUMNS = 6
"""With more conditions, each has rows of its own in the table of runs."""


def _where(evidence: Evidence) -> list[str]:
    return [evidence.design.condition_noun] if evidence.design.conditions else []


def _names(key: Key) -> list[str]:
    return [key.method] if key.condition is None else [key.method, key.condition]


def extremes(evidence: Evidence, key: Key, decimals: int) -> list[str]:
    """The worst seed and the best; where the direction is unknown, the lowest and the highest."""
    sample, metric = evidence.samples[key], evidence.design.metric(key.metric)
    return [fixed(sample.values[sample.place(metric, best)], decimals) for best in (False, True)]


def extreme_names(metric: Metric) -> list[str]:
    return ["worst", "best"] if metric.direction_known else ["lowest", "highest"]


def metric_title(evidence: Evidence, metric: Metric) -> str:
    plain_enough = evidence.round is not None and not metric.lower_is_better
    return capitalised(metric.label) + ("" if plain_enough else f" ({direction_text(metric)})")


def results(evidence: Evidence, metric: Metric) -> Table:
    judged = evidence.criterion is not None and metric == evidence.design.headline
    decimals = decimals_for(evidence, metric)
    rows = [
        [
            *_names(key),
            f"{len(evidence.samples[key].seeds):,}",
            fixed(evidence.samples[key].estimate.mean, decimals),
            interval_text(evidence.samples[key].estimate, decimals, metric),
            *extremes(evidence, key, decimals),
            *([notices.verdict(evidence, key) * evidence.judges(key)] if judged else []),
        ]
        for key in evidence.measured(metric)
    ]
    labels = ["method", *_where(evidence)]
    headings = [*labels, "seeds", "mean", "95% interval", *extreme_names(metric), *["criterion"] * judged]
    return Table(metric_title(evidence, metric), headings, rows, len(labels))


def all_results(evidence: Evidence) -> list[Table]:
    *first, last = (results(evidence, metric) for metric in evidence.design.results)
    notes = [CHERRY_PICKING]
    notes *= any(metric.direction_known for metric in evidence.design.results)
    return [*first, Table(last.title, last.headings, last.rows, last.labels, notes + notices.intervals(evidence))]


class Comparison(NamedTuple):
    a: Key
    b: Key
    gap: Estimate
    test: PermutationTest | None


def compare(
    evidence: Evidence, metric: Metric | None, tested: bool, progress: Progress = unwatched
) -> list[Comparison]:
    """Differences between methods in one metric or in all and, when `tested`, their permutation tests."""
    pairs, samples = list(evidence.pairs(metric)), evidence.samples
    values = [(samples[a].values, samples[b].values) for a, b in pairs]
    tests: Sequence[PermutationTest | None] = permutation_tests(values, progress) if tested else [None] * len(pairs)
    return [Comparison(a, b, samples[a].minus(samples[b]), test) for (a, b), test in zip(pairs, tests, strict=True)]


def comparison_decimals(
    evidence: Evidence, metric: Metric, compared: Sequence[Comparison], condition: str | None = None
) -> int:
    return difference_decimals([pair.gap for pair in compared], decimals_for(evidence, metric, condition))


def pairing(paired: bool) -> str:
    return "seed by seed" if paired else "unpaired (Welch)"


def bare_p(pair: Comparison) -> str:
    return p_cell(pair.test.p) if pair.test else ""


def comparison_notes(compared: Sequence[Comparison]) -> list[str]:
    return notices.about_tests([pair.test for pair in compared if pair.test])


def comparisons(evidence: Evidence, metric: Metric, tested: bool, progress: Progress = unwatched) -> Table:
    compared = compare(evidence, metric, tested, progress)
    decimals = comparison_decimals(evidence, metric, compared)
    rows = [
        [
            f"{pair.a.method} - {pair.b.method}",
            *_names(pair.a)[1:],
            fixed(pair.gap.mean, decimals, signed=bool(pair.gap.mean)),
            interval_text(pair.gap, decimals),
            pairing(pair.gap.paired),
            *[bare_p(pair)] * tested,
        ]
        for pair in compared
    ]
    notes = [WHAT_P_IS] * (tested and metric == evidence.design.headline) + comparison_notes(compared)
    labels = ["methods", *_where(evidence)]
    headings = [*labels, "difference", "95% interval", "compared", *["p"] * tested]
    return Table(f"Differences in {metric.label}", headings, rows, len(labels), notes)


def failure_modes(evidence: Evidence) -> Table | None:
    """Each method's weakest condition, its worst seed there, and how those episodes failed."""
    design = evidence.design
    if not (design.conditions and design.headline.direction_known):
        return None
    modes = [metric for metric in design.metrics if metric.failure_mode]
    if not modes and not design.headline.bounds:
        return None  # scores without bounds are on a scale of their own in each condition
    rows = []
    for method in design.methods:
        key = evidence.weakest(method.name)
        sample = evidence.samples[key]
        worst = sample.place(design.headline, best=False)
        counts = (evidence.samples[key._replace(metric=mode.name)].pooled or (0, 0) for mode in modes)
        rows.append(
            [
                *_names(key),
                fixed(sample.estimate.mean, 2),
                f"{sample.seeds[worst]} ({fixed(sample.values[worst], 2)})",
                *(f"{count:,} of {trials:,}" for count, trials in counts),
            ]
        )
    headings = ["method", f"weakest {design.condition_noun}", "mean", "worst seed", *(f"{m.name}s" for m in modes)]
    return Table("Where each method is weakest", headings, rows, labels=2, name="Weakest")


def runs(evidence: Evidence) -> Table:
    """Every run: its headline result in each condition, its status and its counters."""
    design = evidence.design
    if len(design.conditions) > MOST_CONDITION_COLUMNS:
        return runs_of(evidence, list(evidence.measured(design.headline)))
    failed = {(run.method, run.seed): f"FAILED in round {run.round}" for run in evidence.failed_runs}
    failed |= {(run.method, run.seed): "INCOMPLETE" for run in evidence.missing_runs}
    decimals = decimals_for(evidence, design.headline) + 1
    columns = [(condition, design.headline.name, decimals) for condition in design.condition_names]
    columns += [(None, counter.name, 0) for counter in design.costs]
    rows = []
    for method in design.methods:
        cells: dict[Seed, list[str]] = {}
        for index, (condition, metric, digits) in enumerate(columns):
            if sample := evidence.samples.get(Key(method.name, condition, metric)):
                for seed, value in zip(sample.seeds, sample.values.tolist(), strict=True):
                    cells.setdefault(seed, [""] * len(columns))[index] = fixed(value, digits)
        rows += [[method.name, str(seed), failed.get((method.name, seed), "ok"), *row] for seed, row in cells.items()]
    short = {counter.label: counter.short or counter.label for counter in design.costs}
    headings = [condition or design.headline.label for condition in design.condition_names]
    key = "; ".join(f"{brief} = {label}" for label, brief in short.items() if brief != label)
    headings = ["method", "seed", "status", *headings, *short.values()]
    return Table(counted(len(rows), "run"), headings, rows, 3, [f"{key}."] if key else [], "Runs")


def runs_of(evidence: Evidence, keys: Sequence[Key]) -> Table:
    """A row for each seed of each of these results, which are all of one metric."""
    metric = evidence.design.metric(keys[0].metric) if keys else evidence.design.headline
    decimals, missing = decimals_for(evidence, metric) + 1, set(evidence.missing_runs)
    rows = [
        [*_names(key), str(seed), "INCOMPLETE" if (*key[:2], seed) in missing else "ok", fixed(value, decimals)]
        for key in keys
        for seed, value in zip(evidence.samples[key].seeds, evidence.samples[key].values.tolist(), strict=True)
    ]
    labels = ["method", *_where(evidence), "seed", "status"]
    return Table(counted(len(rows), "run"), [*labels, metric.label], rows, len(labels), name="Runs")


def for_report(evidence: Evidence, metrics: Sequence[Metric]) -> Table:
    """Results in the form that the report checker reads back."""
    rows = []
    for metric in metrics:
        decimals = decimals_for(evidence, metric)
        for key in evidence.measured(metric):
            found = evidence.samples[key].estimate
            interval = interval_text(found, decimals) if found.interval else ""
            rows.append([*_names(key), metric.label, f"{found.n:,}", fixed(found.mean, decimals), interval])
    labels = ["method", *_where(evidence), "metric"]
    return Table("", [*labels, "seeds", "mean", "95% CI"], rows, len(labels))


def counters(evidence: Evidence) -> Table:
    design = evidence.design
    rows = [
        [counter.label, *(cost_text(evidence, method.name, counter.name) for method in design.methods)]
        for counter in design.costs
    ]
    return Table("Counters, for each run", ["", *(method.name for method in design.methods)], rows)
