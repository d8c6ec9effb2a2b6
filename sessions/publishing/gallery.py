"""Which figures a report's evidence gives."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import product
from typing import NamedTuple, TypeVar

from engine.evidence.design import Metric
from engine.evidence.results import Curve, Evidence
from engine.presenting.comparison import Comparison, by_task
from engine.presenting.standings import standings
from engine.progress import Progress, part
from engine.studies.session import ImportedSession, Session
from engine.studies.study import Study
from sessions.publishing import figures
from sessions.publishing.figures import Drawing, Panel
from sessions.store import Saved, named_apart

MOST_CONDITIONS = 12
ROWS_A_FIGURE, PANELS_A_FIGURE = 24, 9
"""What fits on a printed page."""

Item = TypeVar("Item")


class Exhibit(NamedTuple):
    title: str
    drawing: Drawing

    def stem(self, number: int) -> str:
        return re.sub(r"\W+", "-", f"{number} {self.title}".lower())[:60].strip("-")


def exhibits(
    sessions: Sequence[Saved], spoken_of: Collection[str], progress: Progress
) -> tuple[list[Exhibit], list[str]]:
    """Figures of the headline and of each metric that the report speaks of, and a note on whatever has none."""
    files = named_apart(sessions)
    sources = {file: saved.session for file, saved in zip(files, sessions, strict=True)}
    found: list[Exhibit] = []
    notes = [f"{file.name} has no learning curve here, since it does not replay." for file in files if file.doubt]
    tasks = by_task(files)
    for index, task in enumerate(tasks):
        conditions = task.conditions[:MOST_CONDITIONS]
        if len(conditions) < len(task.conditions):
            notes.append(f"Only the first {len(conditions)} of {len(task.conditions):,} conditions are drawn.")
        metrics = [own for own in task.metrics if own.name in {task.design.headline.name, *spoken_of}]
        for file, metric in product(task.files, metrics):
            found += _overall(task, file, metric)
        for metric in metrics:
            found += _results(task, metric, conditions if metric is metrics[0] else [task.main_condition])
        panels = list(
            _panels(task, [sources[file] for file in task.files], conditions, part(progress, index, len(tasks)))
        )
        found += (
            Exhibit(f"Learning curves, {task.task}", figures.learning_curves(task, task.design.headline, batch))
            for batch in _batched(panels, PANELS_A_FIGURE)
        )
    return found, notes


def _overall(task: Comparison, file: Evidence, metric: Metric) -> Iterator[Exhibit]:
    own = next((own for own in file.design.results if own.name == metric.name), None)
    if own and (found := standings(file, own)) and found.suite.scale:
        title = found.title + f", {file.name}" * (len(task.files) > 1)
        yield Exhibit(title, figures.aggregates(task, found, ROWS_A_FIGURE))
        yield Exhibit(f"Performance profiles: {title}", figures.profiles(task, found))


def _results(task: Comparison, metric: Metric, conditions: Sequence[str | None]) -> Iterator[Exhibit]:
    title = f"{task.title(metric, None)}, {task.task}"
    panels = {condition: rows for condition in conditions if (rows := task.rows(metric, condition))}
    longest = max(map(len, panels.values()), default=0)
    for batch in _batched(list(panels), max(1, ROWS_A_FIGURE // (longest + 2))):
        for start in range(0, longest, ROWS_A_FIGURE):
            shown = {name: rows for name in batch if (rows := panels[name][start : start + ROWS_A_FIGURE])}
            if shown:
                yield Exhibit(title, figures.dot_plot(task, metric, shown))
    if task.swept and len(task.files) > 2:
        yield Exhibit(f"{title}, against {task.swept.label}", figures.against_setting(task, metric, conditions))


def _panels(
    task: Comparison, sessions: Sequence[Session], conditions: Sequence[str | None], progress: Progress
) -> Iterator[Panel]:
    headline = task.design.headline
    for index, (file, setup, session) in enumerate(zip(task.files, task.setups, sessions, strict=True)):
        if file.doubt:
            continue
        curves: dict[str | None, list[Curve]]
        if isinstance(session, ImportedSession):
            curves, step = {name: session.curves(name, headline.name) for name in conditions}, session.step_name
        else:
            study = Study(session.lab, session.settings)
            study.advance(session.round, session.criterion, part(progress, index, len(sessions)))
            shown = conditions if len(sessions) <= 3 else [task.main_condition]
            curves, step = {name: study.curves(session.round, name, headline.name) for name in shown}, "round"
        for condition, own in curves.items():
            if own:
                yield Panel(list(filter(None, [condition, setup])), own, step or "step", task.bar(headline, condition))


def _batched(items: Sequence[Item], size: int) -> Iterator[Sequence[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))
