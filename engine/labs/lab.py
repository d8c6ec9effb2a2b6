"""A lab's declaration. It imports no NumPy, so that the form and the flags appear at once."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from engine.errors import InputError
from engine.evidence.design import Design, Limit
from engine.evidence.settings import Real, Settings

if TYPE_CHECKING:
    from engine.labs.simulation import Simulation

CRITERION = Real(
    name="criterion",
    default=0.9,
    presets=(0.5, 0.8, 0.9, 0.95),
    low=0,
    high=1,
    help="The success that the whole 95% interval must clear. "
    "Set it before the first step: a bar chosen after seeing the result tests nothing.",
)

TOY = Limit(
    "This is a toy simulation, so the results may not carry over to other tasks or to real robots.",
    r"\btoy\b|simulat|synthetic|artificial|\breal\b|hardware|(tiny|small|single|one|other) (\S+ )?task",
    "that this is a toy simulation",
)


@dataclass(frozen=True, kw_only=True)
class Lab(Design):
    summary: str
    task_title: str
    """The task in a few words, to stand over its picture."""
    task: str
    """The task and the methods, for a newcomer."""
    rounds: Callable[[Settings], range]
    axes: tuple[str, ...]
    """The counters that a curve can be drawn against."""
    closeups: tuple[Literal["inspect", "map"], ...]
    """What its simulation can show of one run: the arithmetic of an update, or paths on a map."""
    simulate: Callable[[Settings], "Simulation"]

    def check_round(self, settings: Settings, round_: int) -> None:
        if round_ not in (rounds := self.rounds(settings)):
            raise InputError(f"round must be from {rounds[0]} to {rounds[-1]} with these settings, not {round_}")

    @property
    def defaults(self) -> Settings:
        return {setting.name: setting.default for setting in self.settings}
