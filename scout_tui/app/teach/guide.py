"""Guided studies: data files that ask for a prediction, then for real keys, then for a checked sentence."""

import tomllib
from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from engine.claims.findings import Verdict
from engine.errors import InputError
from engine.evidence.design import Criterion
from engine.evidence.settings import Settings
from engine.labs import LABS
from engine.labs.lab import CRITERION
from scout_tui.app.drawing.text import line, paragraph
from scout_tui.app.keeper import has_sidecar_file
from scout_tui.app.report import restoring
from scout_tui.app.widgets.canvas import Canvas
from scout_tui.app.widgets.prompts import Choice, Pick
from scout_tui.app.widgets.screens import scout
from sessions.disk import numbered

if TYPE_CHECKING:
    from scout_tui.app.app import ScoutApp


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


def choices(app: "ScoutApp") -> list[Choice]:
    leave: list[Choice] = [("Leave this guided study", app.guide.leave)] if app.guide else []
    return [*((f"Study: {script.title}", partial(_start, app, script)) for script in scripts()), *leave]


async def _start(app: "ScoutApp", script: Script) -> None:
    async def begin(prediction: int) -> None:
        if app.guide:
            app.guide.leave()
        lab, workspace = LABS[script.lab], app.workspace
        workspace.lab.restore(lab, lab.defaults, lab.rounds(lab.defaults)[0], Criterion(float(str(CRITERION.default))))
        app.lab.form.cursor = 1
        app.reload_report()
        guide = Guide(script, prediction)
        if not workspace.report.is_blank or has_sidecar_file(workspace.report.path):
            # The learner's report would be judged against this study's evidence, so the study gets its own.
            guide.set_aside = workspace.report.path
            names = numbered(workspace.folder / "study.md")
            if not _turn_to(app, next(path for path in names if not path.exists() and not has_sidecar_file(path))):
                return
        for path in workspace.sidecar.value.evidence_paths(workspace.report.path):
            workspace.drop(path)
        app.guide = guide
        await app.screen_stack[0].query_one(".frame").mount(guide, before="#bottom")
        await app.action_tab("Lab")

    answers: list[Choice] = [(answer, partial(begin, index)) for index, answer in enumerate(script.answers)]
    await app.push_screen(Pick("First, your prediction", answers, script.question))


def _turn_to(app: "ScoutApp", report: Path) -> bool:
    try:
        app.workspace.turn_to(report)
    except InputError as error:
        app.say(str(error), error=True)
        return False
    return True


class Guide(Canvas):
    """A few lines under the tab that say what to do next."""

    def __init__(self, script: Script, prediction: int) -> None:
        super().__init__()
        self.script, self._prediction = script, prediction
        self.set_aside: Path | None = None
        """The report to go back to."""
        self.step = 0

    @property
    def finished(self) -> bool:
        return self.step > len(self.script.steps)

    def leave(self) -> None:
        app = scout(self)
        app.guide = None
        if self.set_aside and _turn_to(app, self.set_aside):
            restoring.bring_back(app)
            app.changed()
        self.remove()

    def on_resize(self) -> None:
        self.catch_up()

    def catch_up(self) -> None:
        script, count = self.script, len(self.script.steps)
        # A learner who runs ahead is not sent back, as long as nothing that must be frozen was skipped.
        for index in range(self.step, count):
            if self._followed(script.steps[index]):
                self.step = index + 1
            elif script.steps[index].frozen:
                break
        if self.step == count and self._has_written():
            self.step += 1
        if self.finished:
            outcome = "As you predicted" if self._prediction == script.right else "Not what you predicted"
            words = f"{outcome}: {script.lesson}"
        else:
            words = script.steps[self.step].say + self._astray() if self.step < count else script.write
        where = "done. esc, then g for another" if self.finished else f"step {self.step + 1} of {count + 1}"
        self.set_title(line(f"{script.title}: {where}", "bold"))
        lines = paragraph(words, self.size.width or 78)
        self.styles.height = max(len(lines), 2) + 1
        self.show(lines)

    def _settings(self, step: Step) -> Settings:
        lab = LABS[self.script.lab]
        return {**lab.defaults, **{name: lab.setting(name).parse(value) for name, value in step.settings.items()}}

    def _astray(self) -> str:
        """What must be put back, where the learner has changed something that the step does not ask for."""
        state, lab, steps = scout(self).workspace.lab, LABS[self.script.lab], self.script.steps
        if state.lab is not lab:
            return f" First set lab to {lab.name}."
        wanted, earlier = (
            self._settings(steps[self.step]),
            self._settings(steps[self.step - 1]) if self.step else lab.defaults,
        )
        wrong = [s for s in lab.settings if wanted[s.name] == earlier[s.name] != state.settings[s.name]]
        return f" First set {wrong[0].label} back to {wrong[0].show(wanted[wrong[0].name])}." if wrong else ""

    def _followed(self, step: Step) -> bool:
        app, settings = scout(self), self._settings(step)
        state = app.workspace.lab
        if step.frozen:
            return any(
                saved.evidence.settings == settings and saved.evidence.round == step.round
                for saved in app.workspace.evidence
            )
        return state.settings == settings and step.round in (None, state.round) and step.tab in (None, app.tab_name)

    def _has_written(self) -> bool:
        outcome = getattr(scout(self).tabs.get("Report"), "outcome", None)
        return outcome is not None and any(
            found.verdict is Verdict.SUPPORTED and self.script.about in found.about and found.text[-1] in ".!"
            for found in outcome.checked.findings
        )
