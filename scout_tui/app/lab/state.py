"""What the Lab tab is set to. It imports no NumPy, so that it takes keys from the first frame."""

from engine.evidence.design import Criterion
from engine.evidence.settings import OneOf, Setting, Settings, Value, real
from engine.labs import LABS
from engine.labs.lab import CRITERION, Lab

LAB = OneOf(
    name="lab",
    default=next(iter(LABS)),
    presets=tuple(LABS),
    help="Which experiment to run. " + " ".join(f"{lab.name}: {lab.summary}" for lab in LABS.values()),
)

StudyKey = tuple[str, tuple[Value, ...]]


class LabState:
    def __init__(self) -> None:
        self.lab = LABS[str(LAB.default)]
        self._settings = {name: lab.defaults for name, lab in LABS.items()}
        self.round = self.rounds[0]
        self.bar = real({"bar": CRITERION.default}, "bar")
        self._bar_at_first_step: dict[StudyKey, float | None] = {}
        self._reset_view()

    def _reset_view(self) -> None:
        self.metric = self.lab.headline.name
        self.condition = self.lab.criterion_condition or self.lab.condition_names[0]
        self.axis: str | None = None

    @property
    def settings(self) -> Settings:
        return self._settings[self.lab.name]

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

    def change(self, setting: Setting, value: Value) -> None:
        """Any change but the criterion's starts a new run."""
        before = self.key
        if setting is CRITERION:
            self.bar = real({"bar": value}, "bar")
        elif setting is LAB:
            self.lab = LABS[str(value)]
            self._reset_view()
        else:
            self._settings[self.lab.name] = {**self.settings, setting.name: value}
        if self.key != before:
            self.round = self.rounds[0]

    def go_to(self, round_: int) -> None:
        self.round = round_
        if round_ > self.rounds[0]:
            self._bar_at_first_step.setdefault(self.key, self.bar)

    def restore(self, lab: Lab, settings: Settings, round_: int, criterion: Criterion) -> None:
        lab.check_round(settings, round_)
        self.lab, self._settings[lab.name], self.bar = lab, settings, criterion.bar
        self._reset_view()
        if not criterion.declared_before_run:
            self._bar_at_first_step[self.key] = None
        self.go_to(round_)
