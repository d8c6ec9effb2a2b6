"""The arithmetic behind an update and behind an interval."""

import math
from dataclasses import replace
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from engine.errors import InputError
from engine.evidence.results import Evidence, Key
from engine.evidence.settings import Settings, seeds_of
from engine.labs.lab import Lab
from engine.presenting import notices
from engine.presenting.display import decimals_for, key_text
from engine.presenting.worked_interval import interval_working
from engine.progress import Progress
from engine.statistics.intervals import wilson
from engine.text.phrases import counted, fixed
from scout_tui.app.drawing import text
from scout_tui.app.drawing.dots import DotRow, dot_plot, figures, result_row
from scout_tui.app.drawing.panels import WHOLE_WIDTH, Panel, Section, Size, table_section
from scout_tui.app.teach.closeup import Closeup, Drawing, OneOfMany
from scout_tui.model.cycle import following
from scout_tui.model.model import Model

MORE_SEEDS = (1, 2, 3, 5, 10, 30)
"""Multiples of the number that was run."""
RUN_KEYS: list[BindingType] = [
    Binding("m", "method", "method"),
    Binding("s", "seed(1)", "seed"),
    Binding("S", "seed(-1)", show=False),
    Binding("number_sign", "choose_seed", "pick seed", key_display="#"),
]


class RunPage(Closeup):
    """A page about one method's run on one seed."""

    def __init__(self, model: Model, lab: Lab, settings: Settings, round_: int) -> None:
        super().__init__(model)
        self.lab, self.settings, self.round = lab, settings, round_
        self.seeds = seeds_of(settings)
        self.method, self.place = lab.criterion_method or lab.methods[0].name, 0

    def show_run(self, method: str, place: int) -> None:
        self.method, self.place = method, place % len(self.seeds)
        self.redraw()

    def action_method(self) -> None:
        self.show_run(following([method.name for method in self.lab.methods], self.method), self.place)

    def action_seed(self, step: int) -> None:
        self.show_run(self.method, self.place + step)

    async def action_choose_seed(self) -> None:
        from scout_tui.app.widgets.prompts import Ask

        def choose(typed: str) -> None:
            if typed.strip() not in (names := [str(seed) for seed in self.seeds]):
                raise InputError(hint)
            self.show_run(self.method, names.index(typed.strip()))

        hint = f"One of {self.lab.setting('seeds').show(self.seeds)[:80]}."
        await self.app.push_screen(Ask("Which seed?", hint, str(self.seeds[self.place]), choose))


class UpdatePage(RunPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        *RUN_KEYS,
        Binding("n", "round(1)", "round", key_display="n p"),
        Binding("p", "round(-1)", show=False),
    ]

    def action_round(self, step: int) -> None:
        self.round = following(self.lab.rounds(self.settings), self.round, step)
        self.redraw()

    def drawing(self) -> Drawing:
        method, place, round_ = self.method, self.place, self.round

        def draw(progress: Progress) -> tuple[str, list[Section]]:
            tables = self.lab.simulate(self.settings).inspect(method, place, round_)
            assert tables is not None
            heading = f"The arithmetic of {method}, seed {self.seeds[place]}, round {round_}"
            return heading, list(map(table_section, tables))

        return draw


class IntervalPage(OneOfMany[Key]):
    def __init__(self, model: Model, evidence: Evidence, keys: list[Key]) -> None:
        super().__init__(model, keys, keys[0])
        self._evidence = evidence

    def drawing(self) -> Drawing:
        key, evidence = self.subject, self._evidence
        title = f"The interval for {key_text(key)}, {evidence.design.metric(key.metric).label}"

        def draw(progress: Progress) -> tuple[str, list[Section]]:
            sample = evidence.samples[key]
            picture = Section("Picture", WHOLE_WIDTH, partial(_interval_picture, evidence, key))
            more = [Section("More seeds", WHOLE_WIDTH, partial(_with_more_seeds, evidence, key))]
            return title, [picture, *map(table_section, interval_working(sample)), *more * bool(sample.estimate.error)]

        return draw


def _interval_picture(evidence: Evidence, key: Key, room: Size) -> Panel:
    """The seeds and their interval and, for a rate, the interval that ignoring them would give."""
    sample, metric = evidence.samples[key], evidence.design.metric(key.metric)
    decimals = decimals_for(evidence, metric, key.condition)
    rows = [replace(result_row(evidence, key, decimals), label="over seeds", group="", verdict=Text())]
    if sample.pooled:
        mean, ends = sample.estimate.mean, wilson(*sample.pooled)
        shown = [fixed(mean, decimals), " to ".join(fixed(end, decimals) for end in ends)]
        rows.append(DotRow("pooled", mean, ends, figures=shown))
    plot = dot_plot(rows, room[0], bounds=metric.bounds, roomy=True)
    words = text.paragraph(notices.pooled(sample) or "", room[0])
    return Panel("Where the mean of many more seeds is likely to lie", [*plot.lines, *words], caption=plot.legend)


def _with_more_seeds(evidence: Evidence, key: Key, room: Size) -> Panel:
    found, metric = evidence.samples[key].estimate, evidence.design.metric(key.metric)
    decimals, tint = decimals_for(evidence, metric, key.condition) + 1, text.method_colour(evidence.design, key.method)
    rows = []
    for seeds in (found.n * times for times in MORE_SEEDS):
        then = replace(found, n=seeds, df=seeds - 1, error=found.error and found.error * math.sqrt(found.n / seeds))
        label = counted(seeds, "seed") + " (yours)" * (seeds == found.n)
        rows.append(DotRow(label, then.mean, then.interval, figures=figures(then, decimals)[1:], colour=tint))
    words = text.paragraph("A forecast, not a result: it holds if the mean and the spread stay as they are.", room[0])
    plot = dot_plot(rows, room[0], headings=["95% interval"], bounds=metric.bounds)
    airy = len(words) + len(plot.lines) + len(rows) <= room[1]
    drawn = text.sections([row] for row in plot.rows) if airy else plot.rows
    return Panel("How more seeds would narrow it", [*words, *plot.head, *drawn, *plot.axis])
