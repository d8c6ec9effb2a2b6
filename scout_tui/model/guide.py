"""Guided studies: data files that ask for a prediction, then for real keys, then for a checked sentence."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from engine.claims.findings import Verdict
from engine.evidence.settings import Settings
from engine.labs import LABS
from scout_tui.model.lab import LabState

if TYPE_CHECKING:
    from scout_tui.model.report.checking import Outcome
    from sessions.store import Saved


class Step(msgspec.Struct, forbid_unknown_fields=True):
    """An instruction, and the state that shows it has been followed."""

    say: str
    keys: list[str]
    """One way to follow it, which the tests play."""
    settings: dict[str, str] = {}
    round: int | None = None
    frozen: bool = False
    tab: str | None = None


class Script(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    lab: str
    question: str
    answers: list[str]
    right: int
    """The index of the answer that the study bears out."""
    steps: list[Step]
    write: str
    about: str
    """What the sentence must speak of: a metric, or "failed runs"."""
    example: str
    lesson: str


@cache
def scripts() -> list[Script]:
    found = sorted(files(__package__).joinpath("guides").iterdir(), key=lambda file: file.name)
    return [msgspec.convert(tomllib.loads(file.read_text("utf-8")), Script) for file in found]


@dataclass(frozen=True)
class Guide:
    """How far the learner has got with a script."""

    script: Script
    prediction: int
    set_aside: Path | None
    """The report to go back to."""
    step: int = 0

    @property
    def finished(self) -> bool:
        return self.step > len(self.script.steps)

    @property
    def title(self) -> str:
        where = f"step {self.step + 1} of {len(self.script.steps) + 1}"
        return f"{self.script.title}: {'done. esc, then g for another' if self.finished else where}"

    def words(self, state: LabState) -> str:
        """What to do next, or what was learnt."""
        script = self.script
        if self.finished:
            return f"{'As' if self.prediction == script.right else 'Not what'} you predicted: {script.lesson}"
        return script.steps[self.step].say + self._astray(state) if self.step < len(script.steps) else script.write

    def advanced(self, state: LabState, evidence: Sequence["Saved"], tab: str, outcome: "Outcome | None") -> "Guide":
        """A learner who runs ahead is not sent back, as long as nothing that must be frozen was skipped."""
        reached = self.step
        for number, step in enumerate(self.script.steps[self.step :], self.step + 1):
            settings = self._settings(step)
            if step.frozen:
                if not any((own.evidence.settings, own.evidence.round) == (settings, step.round) for own in evidence):
                    break
                reached = number
            elif state.settings == settings and step.round in (None, state.round) and step.tab in (None, tab):
                reached = number
        if reached == len(self.script.steps) and outcome and self._is_written_in(outcome):
            reached += 1
        return replace(self, step=reached)

    def _settings(self, step: Step) -> Settings:
        lab = LABS[self.script.lab]
        return {**lab.defaults, **{name: lab.setting(name).parse(value) for name, value in step.settings.items()}}

    def _astray(self, state: LabState) -> str:
        """What must be put back, where the learner has changed something that the step does not ask for."""
        lab, steps = LABS[self.script.lab], self.script.steps
        if state.lab is not lab:
            return f" First set lab to {lab.name}."
        wanted = self._settings(steps[self.step])
        earlier = self._settings(steps[self.step - 1]) if self.step else lab.defaults
        wrong = [s for s in lab.settings if wanted[s.name] == earlier[s.name] != state.settings[s.name]]
        return f" First set {wrong[0].label} back to {wrong[0].show(wanted[wrong[0].name])}." if wrong else ""

    def _is_written_in(self, outcome: "Outcome") -> bool:
        return any(
            found.verdict is Verdict.SUPPORTED and self.script.about in found.about and found.text[-1] in ".!"
            for found in outcome.checked.findings
        )
