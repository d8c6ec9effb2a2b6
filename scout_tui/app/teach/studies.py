"""Choosing a guided study, and making a prediction."""

from collections.abc import Callable
from functools import partial

from scout_tui.app.widgets.prompts import Choice, Pick
from scout_tui.model.guide import Script, scripts
from scout_tui.model.model import Model


def studies(model: Model, show: Callable[[Pick], object]) -> list[Choice]:
    def predict(script: Script) -> None:
        answers: list[Choice] = [
            (f"{index + 1}  {answer}", partial(model.begin_guide, script, index))
            for index, answer in enumerate(script.answers)
        ]
        question = Pick("First, your prediction", answers, script.question)
        question.styles.background = "ansi_default"  # opaque, since the answer may be on the screen below
        show(question)

    leave: list[Choice] = [("Leave this guided study", model.leave_guide)] if model.guide else []
    return [*((f"{script.kind}: {script.title}", partial(predict, script)) for script in scripts()), *leave]
