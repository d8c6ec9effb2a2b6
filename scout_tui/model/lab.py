"""The study: what the lab is set to, and its round. It imports no NumPy, so that it takes keys from the first frame."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import TYPE_CHECKING

from engine.evidence.design import Criterion
from engine.evidence.settings import OneOf, Setting, Settings, Value, real
from engine.labs import LABS
from engine.labs.lab import CRITERION, Lab
from scout_tui.model.cycle import following
from scout_tui.model.jobs import Loop
from scout_tui.model.observed import Observed
from scout_tui.model.status import Status

if TYPE_CHECKING:
    from engine.studies.study import Study

LAB = OneOf(
    name="lab",
    default=next(iter(LABS)),
    presets=tuple(LABS),
    help="Which experiment to run. " + " ".join(f"{lab.name}: {lab.summary}" for lab in LABS.values()),
)

StudyKey = tuple[str, tuple[Value, ...]]
PLAY_SECONDS = 0.2


class LabState(Observed):
    def __init__(self, loop: Loop, status: Status) -> None:
        super().__init__()
        self._loop, self._status = loop, status
        self.lab = LABS[str(LAB.default)]
        self.all_settings = {name: lab.defaults for name, lab in LABS.items()}
        self.round = self.rounds[0]
        self.bar = real({"bar": CRITERION.default}, "bar")
        self.cursor = 1
        """The row of the form that the keys change."""
        self.drawn: tuple[StudyKey, int] | None = None
        """The study and round on the screen, which training may keep behind the round that was asked for."""
        self._bar_at_first_step: dict[StudyKey, float | None] = {}
        self._study: tuple[StudyKey, Callable[[], Study]] | None = None
        self._playing: object = None
        self._reset_view()

    def _reset_view(self) -> None:
        self.metric = self.lab.headline.name
        self.condition = self.lab.criterion_condition or self.lab.condition_names[0]
        self.axis: str | None = None

    @property
    def settings(self) -> Settings:
        return self.all_settings[self.lab.name]

    @property
    def rounds(self) -> range:
        return self.lab.rounds(self.settings)

    @property
    def key(self) -> StudyKey:
        return self.lab.name, tuple(self.settings.values())

    @property
    def criterion(self) -> Criterion:
        """Going back to round 0, or away and back again, does not make a late criterion an early one."""
        return Criterion(self.bar, self._bar_at_first_step.get(self.key, self.bar) == self.bar)

    @property
    def rows(self) -> list[tuple[Setting, Value]]:
        """The form, top to bottom."""
        own = [(setting, self.settings[setting.name]) for setting in self.lab.settings]
        return [(LAB, self.lab.name), *own, (CRITERION, self.bar)]

    @property
    def chosen(self) -> tuple[Setting, Value]:
        return self.rows[min(self.cursor, len(self.rows) - 1)]

    @property
    def round_drawn(self) -> int:
        return self.drawn[1] if self.drawn and self.drawn[0] == self.key else self.rounds[0]

    @property
    def study(self) -> Callable[[], "Study"]:
        """Gives the study of the present settings, which is made by whichever thread first needs it."""
        if self._study is None or self._study[0] != self.key:
            self._study = (self.key, cache(partial(_new_study, self.lab, self.settings)))
        return self._study[1]

    def move_cursor(self, step: int) -> None:
        self.cursor = (min(self.cursor, len(self.rows) - 1) + step) % len(self.rows)

    def take_preset(self, step: int) -> None:
        setting, value = self.chosen
        presets = setting.presets
        if presets == (value,):
            self._status.say(f"{setting.label} has no other preset. Press enter to type a value.")
        elif value in presets:
            self.change(setting, following(presets, value, step))
        else:
            onward = [
                p
                for p in presets[::step]
                if isinstance(p, int | float) and isinstance(value, int | float) and (p - value) * step > 0
            ]
            self.change(setting, (onward or presets[::step])[0])

    def change(self, setting: Setting, value: Value) -> None:
        """Any change but the criterion's starts a new run."""
        before = self.key
        self._status.clear()
        if setting is CRITERION:
            self.bar = real({"bar": value}, "bar")
        elif setting is LAB:
            self.lab = LABS[str(value)]
            self._reset_view()
        else:
            self.all_settings = {**self.all_settings, self.lab.name: {**self.settings, setting.name: value}}
        if self.key != before:
            self.round = self.rounds[0]

    def go_to(self, round_: int) -> None:
        if round_ > self.rounds[-1]:
            self._status.say("This is the last round. f freezes it; S tries other settings.")
        elif round_ < self.rounds[0]:
            self._status.say("This is the first round.")
        else:
            self._status.clear()
            self.round = round_
            if round_ > self.rounds[0]:
                self._bar_at_first_step.setdefault(self.key, self.bar)

    def restore(self, lab: Lab, settings: Settings, round_: int, criterion: Criterion) -> None:
        lab.check_round(settings, round_)
        self.lab, self.all_settings, self.bar = lab, {**self.all_settings, lab.name: settings}, criterion.bar
        self._reset_view()
        if not criterion.declared_before_run:
            self._bar_at_first_step[self.key] = None
        self.go_to(round_)

    def criterion_for(self, studies: Iterable[Settings]) -> Criterion:
        """For studies that are about to be run whole, after which no other bar is declared in time."""
        bars = [self._bar_at_first_step.setdefault((self.lab.name, tuple(own.values())), self.bar) for own in studies]
        return Criterion(self.bar, set(bars) == {self.bar})

    def reset(self, name: str, settings: Settings) -> None:
        """To that lab's first round, with the default criterion."""
        lab, self.cursor = LABS[name], 1
        self.restore(lab, settings, lab.rounds(settings)[0], Criterion(real({"bar": CRITERION.default}, "bar")))

    def pause(self) -> bool:
        """Returns whether it was playing."""
        playing, self._playing = self._playing, None
        return playing is not None

    def play_or_pause(self) -> None:
        if self.pause():
            return
        if self.round == self.rounds[-1]:
            self.go_to(self.rounds[0])
        self._playing = this_time = object()

        def play_on() -> None:
            if self._playing is not this_time:
                return
            if self.round == self.rounds[-1]:
                self.pause()
            elif self.round_drawn == self.round:
                self.go_to(self.round + 1)
            self._loop.set_timer(PLAY_SECONDS, play_on)

        self._loop.set_timer(PLAY_SECONDS, play_on)

    def next_metric(self) -> None:
        self.metric = following([metric.name for metric in self.lab.results], self.metric)

    def next_condition(self) -> None:
        if not self.lab.conditions:
            self._status.say("This lab has no regions.")
        self.condition = following(self.lab.condition_names, self.condition)

    def next_axis(self) -> None:
        self.axis = following([None, *self.lab.axes], self.axis)


def _new_study(lab: Lab, settings: Settings) -> "Study":
    from engine.studies.study import Study

    return Study(lab, settings)
