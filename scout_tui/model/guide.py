"""Guided studies and short questions: data files that ask for a prediction, real keys, and checked sentences."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import msgspec

from engine.claims.findings import Finding, Verdict
from engine.claims.notation.printing import notation
from engine.evidence.settings import Settings
from engine.labs import LABS
from scout_tui.model.lab import LabState

if TYPE_CHECKING:
    from scout_tui.model.report.checking import Outcome
    from sessions.store import Saved

UNSURE = "Press F6 if your sentence stays unchecked."


class Sentence(msgspec.Struct, forbid_unknown_fields=True):
    """What the learner must write. It is known by its reading, so any words will do."""

    example: str
    reading: str
    """The example's, for the tests to confirm should the reader be unsure."""
    about: str | None = None
    """A metric, or "failed runs"."""
    asserts: list[str] = []
    """Regular expressions, all of which must be found in its reading's notation."""
    flagged: bool = False
    """Whether it is a draft that is meant to be flagged. Otherwise it must be supported."""
    alone: bool = False
    """Whether every flagged sentence must be gone."""
    hint: str = ""
    """For a learner whose sentence is unchecked, or holds but does not answer."""

    def is_among(self, findings: Sequence[Finding]) -> bool:
        return any(map(self._is, findings)) and not (self.alone and any(own.verdict.flagged for own in findings))

    def _is(self, found: Finding) -> bool:
        if not (found.verdict.flagged if self.flagged else found.verdict is Verdict.SUPPORTED):
            return False
        said = notation(found.reading or ())
        return self.about in (None, *found.about) and all(re.search(pattern, said) for pattern in self.asserts)


class Step(msgspec.Struct, forbid_unknown_fields=True):
    """An instruction, and the state that shows it has been followed."""

    say: str
    keys: list[str] = []
    """One way to follow it, which the tests play before typing any sentence."""
    settings: dict[str, str] = {}
    round: int | None = None
    frozen: bool = False
    tab: str | None = None
    sentence: Sentence | None = None

    @property
    def needed(self) -> bool:
        """Whether the later steps build on it."""
        return self.frozen or (self.sentence is not None and not self.sentence.flagged)


class Script(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    lab: str
    question: str
    answers: list[str]
    right: int
    """The index of the answer that the study bears out."""
    steps: list[Step]
    lesson: str
    kind: Literal["Study", "Question"] = "Study"
    settings: dict[str, str] = {}
    """What it starts from, where that is not the lab's default."""

    def settings_at(self, step: Step | None = None) -> Settings:
        lab, changed = LABS[self.lab], self.settings | (step.settings if step else {})
        return {**lab.defaults, **{name: lab.setting(name).parse(value) for name, value in changed.items()}}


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
    earlier: frozenset[str] = frozenset()
    """The sentences that were there when this step began."""
    nudge: str = ""
    """Said in place of the step's words, when the learner's latest sentence does not end it."""
    put_away: bool = False
    """Whether the learner has read the lesson and moved on."""

    @property
    def finished(self) -> bool:
        return self.step == len(self.script.steps)

    @property
    def title(self) -> str:
        where = f"step {self.step + 1} of {len(self.script.steps)}"
        return f"{self.script.title}: {'done' if self.finished else where}"

    def words(self, state: LabState) -> str:
        """What to do next, or what was learnt."""
        script = self.script
        if self.finished:
            return f"{'As' if self.prediction == script.right else 'Not what'} you predicted: {script.lesson}"
        step = script.steps[self.step]
        return (self.nudge or step.say) if step.sentence else step.say + self._astray(state)

    def advanced(self, state: LabState, evidence: Sequence["Saved"], tab: str, outcome: "Outcome | None") -> "Guide":
        """A learner who runs ahead is not sent back, as long as nothing that is needed was skipped."""
        ended = [own for own in outcome.checked.findings if own.text[-1] in ".!"] if outcome else []
        reached = self.step
        for number, step in enumerate(self.script.steps[self.step :], self.step + 1):
            settings = self.script.settings_at(step)
            if step.sentence:
                followed = step.sentence.is_among(ended)
            elif step.frozen:
                followed = any(
                    (own.evidence.settings, own.evidence.round) == (settings, step.round) for own in evidence
                )
            else:
                followed = state.settings == settings and step.round in (None, state.round) and step.tab in (None, tab)
            if followed:
                reached = number
            elif step.needed:
                break
        if reached > self.step:
            return replace(self, step=reached, earlier=frozenset(own.text for own in ended), nudge="")
        return replace(self, nudge=self._nudge(ended)) if outcome and not self.finished else self

    def _nudge(self, ended: Sequence[Finding]) -> str:
        """A flagged sentence needs none: the panel says why it is flagged."""
        step, new = self.script.steps[self.step], [own for own in ended if own.text not in self.earlier]
        if not (step.sentence and new) or new[-1].verdict.flagged:
            return ""
        unsettled = new[-1].verdict is Verdict.UNCHECKED and new[-1].read_by is None
        return (step.sentence.hint or step.say) + f" {UNSURE}" * unsettled

    def _astray(self, state: LabState) -> str:
        """What must be put back, where the learner has changed something that the step does not ask for."""
        script, lab = self.script, LABS[self.script.lab]
        if state.lab is not lab:
            return f" First set lab to {lab.name}."
        wanted = script.settings_at(script.steps[self.step])
        earlier = script.settings_at(script.steps[self.step - 1] if self.step else None)
        wrong = [s for s in lab.settings if wanted[s.name] == earlier[s.name] != state.settings[s.name]]
        return f" First set {wrong[0].label} back to {wrong[0].show(wanted[wrong[0].name])}." if wrong else ""
