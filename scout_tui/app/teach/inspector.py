"""The arithmetic behind an update and behind an interval."""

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
from engine.text.phrases import fixed
from scout_tui.app.drawing import text
from scout_tui.app.drawing.dots import DotRow, dot_plot, result_row
from scout_tui.app.drawing.panels import Panel, Section, Size, table_section
from scout_tui.app.teach.closeup import Closeup, Drawing
from scout_tui.model.cycle import following
from scout_tui.model.model import Model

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


class IntervalPage(Closeup):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n,m", "result(1)", "next result"),
        Binding("p", "result(-1)", "previous"),
    ]

    def __init__(self, model: Model, evidence: Evidence, keys: list[Key]) -> None:
        super().__init__(model)
        self._evidence, self._keys = evidence, keys
        self._key = self._keys[0]

    def action_result(self, step: int) -> None:
        self._key = following(self._keys, self._key, step)
        self.redraw()

    def drawing(self) -> Drawing:
        key = self._key
        title = f"The interval for {key_text(key)}, {self._evidence.design.metric(key.metric).label}"
        picture = Section("Picture", 200, partial(_interval_picture, self._evidence, key))
        return lambda progress: (title, [picture, *map(table_section, interval_working(self._evidence.samples[key]))])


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
