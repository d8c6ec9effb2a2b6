"""What a comparison shows: its sessions, its result and its rows; and that as a figure on disk."""

import re
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from urllib.parse import quote

from engine.evidence.design import Metric
from engine.presenting.comparison import Comparison, Row, by_task, chosen_rows
from engine.progress import Progress
from engine.text.markup import escaped
from engine.text.phrases import listed
from scout_tui.model.apart import apart
from scout_tui.model.cycle import following
from scout_tui.model.model import Model
from sessions.publishing.formats import FORMATS
from sessions.publishing.handing_in import Wanted, save_figure
from sessions.store import Saved, named_apart


@dataclass(frozen=True)
class Comparing:
    sessions: tuple[Saved, ...]
    lead: Saved
    """The sessions of this one's task are shown."""
    metric_name: str = ""
    condition_name: str | None = None
    numbers: str = ""
    """The rows to show, as they were typed. Blank is all."""
    against_setting: bool = False

    @cached_property
    def tasks(self) -> dict[Comparison, list[Saved]]:
        sources = dict(zip(named_apart(self.sessions), self.sessions, strict=True))
        return {task: [sources[file] for file in task.files] for task in by_task(list(sources))}

    @property
    def task(self) -> Comparison:
        return next(task for task, sessions in self.tasks.items() if self.lead in sessions)

    @property
    def metric(self) -> Metric:
        return next((own for own in self.task.metrics if own.name == self.metric_name), self.task.design.headline)

    @property
    def condition(self) -> str | None:
        known = self.condition_name is not None and self.condition_name in self.task.conditions
        return self.condition_name if known else self.task.main_condition

    @property
    def every_row(self) -> list[Row]:
        return self.task.rows(self.metric, self.condition)

    @property
    def rows(self) -> list[Row]:
        return chosen_rows(self.every_row, self.numbers)

    def next_metric(self) -> "Comparing":
        return self._keeping_rows(replace(self, metric_name=following(self.task.metrics, self.metric).name))

    def next_condition(self) -> "Comparing":
        return self._keeping_rows(replace(self, condition_name=following(self.task.conditions, self.condition)))

    def _keeping_rows(self, other: "Comparing") -> "Comparing":
        same = [row.label for row in other.every_row] == [row.label for row in self.every_row]
        return other if same else replace(other, numbers="")

    def next_task(self) -> "Comparing":
        return Comparing(self.sessions, self.tasks[following(list(self.tasks), self.task)][0])

    def with_rows(self, numbers: str) -> "Comparing":
        """Refuses numbers that no row has."""
        chosen_rows(self.every_row, numbers)
        return replace(self, numbers=numbers, against_setting=False)

    def toggled(self, saved: Saved) -> "Comparing":
        """With that session, or without it. The last one stays."""
        others = tuple(own for own in self.sessions if own.path != saved.path)
        sessions = (*others, saved) if len(others) == len(self.sessions) else others or self.sessions
        lead = next((own for own in (saved, self.lead) if own in sessions), sessions[-1])
        return Comparing(sessions, lead, self.metric_name, self.condition_name)


def export(model: Model, shown: Comparing, into_report: bool) -> None:
    """Saves the figure beside the report. `into_report` also makes it an image there, and its sessions evidence."""
    workspace, report, sessions = model.workspace, model.workspace.report, shown.tasks[shown.task]
    paths = [saved.path for saved in sessions]
    wanted = Wanted(paths, shown.metric.name, shown.condition, shown.numbers, shown.against_setting)
    asked_in, work = report.opened_at, partial(save_figure, wanted, report.path.parent, FORMATS)

    def done(made: list[Path]) -> None:
        said = f"Saved {listed([path.name for path in made])} in {made[0].parent}."
        if into_report and report.opened_at == asked_in:
            model.filing.reload()
            place = _end_of_results(report.text)
            image = f"![{escaped(shown.task.title(shown.metric, shown.condition))}]({quote(made[0].name)})"
            report.replace(place, place, f"\n\n{image}")
            for saved in sessions:
                if not workspace.evidence_at(saved.path):
                    workspace.use_frozen(saved, keep_subject=True)
            said = f"{made[0].name} is now a figure of {report.path.name}."
        model.status.say(said)

    def draw(progress: Progress) -> list[Path]:
        return apart(work, progress)

    model.jobs.start("files", draw, done, "Drawing", essential=True)


def _end_of_results(text: str) -> int:
    """Or of the whole text, if it has no such part."""
    results = re.search(r"^(#+) +Results\b.*?(?=^(?!\1#)#+ |\Z)", text, re.MULTILINE | re.DOTALL | re.IGNORECASE)
    return len(text[: results.end() if results else None].rstrip())
