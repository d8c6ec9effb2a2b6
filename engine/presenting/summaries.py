"""The tables of a frozen result, made from its evidence alone."""

from collections.abc import Sequence

from engine.evidence.design import Metric
from engine.evidence.results import Evidence, Key, Seed
from engine.presenting import notices
from engine.presenting.display import cost_text, decimals_for, difference_decimals, direction_text, interval_text
from engine.progress import Progress, part, unwatched
from engine.statistics.permutation import permutation_test
from engine.text.phrases import capitalised, counted, fixed, listed, p_cell
from engine.text.table import Table


def _where(evidence: Evidence) -> list[str]:
    return [evidence.design.condition_noun] if evidence.design.conditions else []


def _names(key: Key) -> list[str]:
    return [key.method] if key.condition is None else [key.method, key.condition]


def result_cells(evidence: Evidence, key: Key, decimals: int) -> list[str]:
    """Mean, interval, worst seed and best seed; where the direction is unknown, lowest and highest."""
    sample, metric = evidence.samples[key], evidence.design.metric(key.metric)
    return [
        fixed(sample.estimate.mean, decimals),
        interval_text(sample.estimate, decimals, metric),
        *(fixed(sample.values[sample.place(metric, best)], decimals) for best in (False, True)),
    ]


def results(evidence: Evidence, metric: Metric) -> Table:
    judged = evidence.criterion is not None and metric == evidence.design.headline
    decimals = decimals_for(evidence, metric)
    rows = [
        [
            *_names(key),
            f"{len(evidence.samples[key].seeds):,}",
            *result_cells(evidence, key, decimals),
            *([notices.verdict(evidence, key)] if judged else []),
        ]
        for key in evidence.measured(metric)
    ]
    labels = ["method", *_where(evidence)]
    extremes = ["worst", "best"] if metric.direction_known else ["lowest", "highest"]
    headings = [*labels, "seeds", "mean", "95% interval", *extremes, *(["criterion"] if judged else [])]
    plain_enough = evidence.round is not None and not metric.lower_is_better
    direction = "" if plain_enough else f" ({direction_text(metric)})"
    return Table(capitalised(metric.label) + direction, headings, rows, len(labels))


def all_results(evidence: Evidence) -> list[Table]:
    *first, last = (results(evidence, metric) for metric in evidence.design.results)
    notes = ["Worst to best seed is a descriptive range. Best is what cherry-picking would claim."]
    notes *= any(metric.direction_known for metric in evidence.design.results)
    return [*first, Table(last.title, last.headings, last.rows, last.labels, notes + notices.intervals(evidence))]


def comparisons(evidence: Evidence, metric: Metric, tested: bool, progress: Progress = unwatched) -> Table:
    """Differences between methods and, when `tested`, their permutation p-values."""
    pairs = list(evidence.pairs(metric))
    gaps = [evidence.samples[a].minus(evidence.samples[b]) for a, b in pairs]
    decimals = difference_decimals(gaps, decimals_for(evidence, metric))
    rows, tests = [], []
    for index, ((a, b), gap) in enumerate(zip(pairs, gaps, strict=True)):
        first, second = evidence.samples[a], evidence.samples[b]
        row = [f"{a.method} - {b.method}", *_names(a)[1:], fixed(gap.mean, decimals, signed=bool(gap.mean))]
        row += [interval_text(gap, decimals), "paired" if gap.paired else "Welch"]
        if tested:
            test = permutation_test(first.values, second.values, part(progress, index, len(pairs)))
            tests.append(test)
            row.append(p_cell(test.p))
        rows.append(row)
    labels = ["methods", *_where(evidence)]
    headings = [*labels, "difference", "95% interval", "kind", *(["p"] if tested else [])]
    return Table(f"Differences in {metric.label}", headings, rows, len(labels), notices.about_tests(tests))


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
    return Table("Failures", headings, rows, labels=2)


def runs(evidence: Evidence) -> Table:
    """Every run: its headline result in each condition, its status and its counters."""
    design = evidence.design
    failed = {(run.method, run.seed): f"FAILED r{run.round}" for run in evidence.failed_runs}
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
    key = listed([f"{brief}: {label}" for label, brief in short.items() if brief != label])
    notes = [f"{key}."] if key else []
    return Table(counted(len(rows), "run"), ["method", "seed", "status", *headings, *short.values()], rows, 3, notes)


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
