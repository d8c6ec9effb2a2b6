"""Guided studies: data files that ask for a prediction, then for real keys, then for a checked sentence."""

import tomllib
from functools import cache, partial
from importlib.resources import files
from typing import TYPE_CHECKING

import msgspec

from scout_tui.app.drawing.text import line, paragraph
from scout_tui.app.widgets.canvas import Canvas
from scout_tui.app.widgets.prompts import Choice, Pick
from scout_tui.app.widgets.screens import scout
from scout_tui.engine.claims.findings import Verdict
from scout_tui.engine.design import Criterion
from scout_tui.engine.labs import LABS
from scout_tui.engine.labs.lab import CRITERION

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
    example: str
    lesson: str


@cache
def scripts() -> list[Script]:
    found = sorted(files(__package__).joinpath("guides").iterdir(), key=lambda file: file.name)
    return [msgspec.convert(tomllib.loads(file.read_text("utf-8")), Script) for file in found]


def choices(app: "ScoutApp") -> list[Choice]:
    leave: list[Choice] = [("Leave this guided study", app.guide.leave)] if app.guide else []
    return [*leave, *((f"Study: {script.title}", partial(_start, app, script)) for script in scripts())]


async def _start(app: "ScoutApp", script: Script) -> None:
    async def begin(prediction: int) -> None:
        if app.guide:
            app.guide.leave()
        lab, workspace = LABS[script.lab], app.workspace
        workspace.lab.restore(
            lab, lab.defaults, lab.rounds(lab.defaults)[0], Criterion(float(str(CRITERION.default)))
        )
        workspace.evidence = ()
        app.reload_report()
        app.guide = guide = Guide(script, prediction, workspace.keeper.text)
        await app.screen_stack[0].query_one(".frame").mount(guide, before="#bottom")
        await app.action_tab("Lab")

    answers: list[Choice] = [(answer, partial(begin, index)) for index, answer in enumerate(script.answers)]
    await app.push_screen(Pick("First, your prediction", answers, script.question))


class Guide(Canvas):
    """A few lines under the tab that say what to do next."""

    def __init__(self, script: Script, prediction: int, report: str) -> None:
        super().__init__()
        self.script, self._prediction, self._report_before = script, prediction, " ".join(report.split())
        self.step = 0

    @property
    def finished(self) -> bool:
        return self.step > len(self.script.steps)

    def leave(self) -> None:
        scout(self).guide = None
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
            words = f"{'As you predicted' if self._prediction == script.right else 'Not what you predicted'}: {script.lesson}"
        else:
            words = script.steps[self.step].say if self.step < count else script.write
        where = "done. esc, then g for another" if self.finished else f"step {self.step + 1} of {count + 1}"
        self.set_title(line(f"{script.title}: {where}", "bold"))
        lines = paragraph(words, self.size.width or 78)
        self.styles.height = max(len(lines), 2) + 1
        self.show(lines)

    def _followed(self, step: Step) -> bool:
        app, lab = scout(self), LABS[self.script.lab]
        state = app.workspace.lab
        settings = {
            **lab.defaults,
            **{name: lab.setting(name).parse(value) for name, value in step.settings.items()},
        }
        if step.frozen:
            return any(
                saved.evidence.settings == settings and saved.evidence.round == step.round
                for saved in app.workspace.evidence
            )
        return (
            state.settings == settings
            and step.round in (None, state.round)
            and step.tab in (None, app.tab_name)
        )

    def _has_written(self) -> bool:
        outcome = getattr(scout(self).tabs.get("Report"), "outcome", None)
        return outcome is not None and any(
            found.verdict is Verdict.SUPPORTED
            and found.about_results
            and found.text[-1] in ".!"
            and found.text not in self._report_before
            for found in outcome.checked.findings
        )
