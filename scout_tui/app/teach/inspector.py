"""The arithmetic behind an update and behind an interval."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from engine.errors import InputError
from engine.evidence.design import Metric
from engine.evidence.results import Evidence
from engine.evidence.settings import Settings, seeds_of
from engine.labs.lab import Lab
from engine.presenting.display import key_text
from engine.presenting.worked_interval import interval_working
from engine.progress import Progress
from scout_tui.app.drawing import text
from scout_tui.app.drawing.text import Lines
from scout_tui.app.widgets.page import Drawing, Page, Size
from scout_tui.model.cycle import following
from scout_tui.model.model import Model

RUN_KEYS: list[BindingType] = [
    Binding("m", "method", "method"),
    Binding("s", "seed(1)", "seed"),
    Binding("S", "seed(-1)", show=False),
    Binding("number_sign", "choose_seed", "pick seed", key_display="#"),
]


class RunPage(Page):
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
        await self.app.push_screen(Ask("seed", hint, str(self.seeds[self.place]), choose))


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

        def draw(size: Size, progress: Progress) -> tuple[str, Lines]:
            tables = self.lab.simulate(self.settings).inspect(method, place, round_)
            if tables is None:
                return "Inspect", text.paragraph(
                    "This lab fits each policy in one solve, so it has no update to follow. "
                    "Its map (v) shows what was learnt.",
                    size[0],
                )
            return f"{method}, seed {self.seeds[place]}, round {round_}", text.tables(tables, size[0])

        return draw


class IntervalPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n,m", "result(1)", "next result"),
        Binding("p", "result(-1)", "previous"),
    ]

    def __init__(self, model: Model, evidence: Evidence, metric: Metric) -> None:
        super().__init__(model)
        self._evidence, self._keys = evidence, list(evidence.measured(metric))
        self._key = self._keys[0]

    def action_result(self, step: int) -> None:
        self._key = following(self._keys, self._key, step)
        self.redraw()

    def drawing(self) -> Drawing:
        key = self._key
        title = f"The interval for {key_text(key)}, {self._evidence.design.metric(key.metric).label}"
        return lambda size, progress: (title, text.tables(interval_working(self._evidence.samples[key]), size[0]))
