"""A large study on a page or two."""

from engine.evidence.results import Evidence, Key
from engine.presenting import answer, summaries
from engine.presenting.standings import Standings, standings
from engine.progress import Progress, part
from engine.text.phrases import capitalised, counted, fixed, listed, places
from engine.text.table import Table

MOST_ROWS = 200
"""An imported study with more results and comparisons than this gets an overview in place of its tables."""
MOST_CONDITIONS, MOST_METHODS, MOST_METRICS = 30, 10, 8


def is_large(evidence: Evidence) -> bool:
    methods = len(evidence.design.methods)
    results = sum(1 for _ in evidence.measured())
    return evidence.round is None and results * (1 + (methods - 1) / 2) > MOST_ROWS


def extent(evidence: Evidence) -> str:
    design, (fewest, *_), most = evidence.design, evidence.seed_counts, evidence.seed_counts[-1]
    parts = [counted(len(design.methods), "method")]
    parts += [counted(len(design.conditions), design.condition_noun)] * bool(design.conditions)
    seeds = f"{fewest:,} to " * (fewest < most) + counted(most, "seed")
    return f"{listed([*parts, counted(len(design.results), 'metric')])}, with {seeds} each."


def tables(evidence: Evidence, found: Standings | None) -> list[Table]:
    """Of the headline, whose standings these are."""
    return [*found.tables(), _means(found)] if found else [summaries.results(evidence, evidence.design.headline)]


def other_metrics(evidence: Evidence, progress: Progress) -> list[str]:
    """A line on each."""
    _, *others = evidence.design.results
    lines, shown = [], others[:MOST_METRICS]
    for index, metric in enumerate(shown):
        found = standings(evidence, metric, part(progress, index, len(shown)))
        said = found.answer() if found else answer.comparison(evidence, metric)
        if found and not found.suite.scale:
            said.append(f"{capitalised(metric.label)} has no common scale, so it is not averaged.")
        lines.append(" ".join(said))
    if rest := [metric.name for metric in others[MOST_METRICS:]]:
        lines.append(f"There is also {listed(rest)}.")
    return list(filter(None, lines))


def _means(found: Standings) -> Table:
    """A row for each condition, and a column for each of the leading methods."""
    evidence, metric = found.evidence, found.suite.metric
    conditions, methods = evidence.design.condition_names, found.suite.ranked[:MOST_METHODS]
    rows = []
    for condition in conditions[:MOST_CONDITIONS]:
        samples = [evidence.samples.get(Key(method, condition, metric.name)) for method in methods]
        decimals = places(sample.estimate.mean for sample in samples if sample)
        rows.append([str(condition), *(fixed(own.estimate.mean, decimals) if own else "-" for own in samples)])
    hidden = {found.noun: len(conditions) - len(rows), "method": len(found.suite.ranked) - len(methods)}
    more = [counted(count, f"more {noun}") for noun, count in hidden.items() if count]
    title = f"{summaries.metric_title(evidence, metric)}: the mean in each {found.noun}"
    return Table(title, [found.noun, *methods], rows, notes=[f"Not shown: {listed(more)}."] * bool(more))
