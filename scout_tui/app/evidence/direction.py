"""Asking which way is better for an imported metric."""

from functools import partial
from typing import TYPE_CHECKING

from engine.evidence.design import Metric
from scout_tui.app.widgets.prompts import Pick
from scout_tui.model.model import Model

if TYPE_CHECKING:
    from sessions.store import Saved


def direction_dialog(model: Model, saved: "Saved", metric: Metric) -> Pick:
    answer = partial(model.library.set_direction, saved, metric.name)
    choices = [("Higher is better", partial(answer, False)), ("Lower is better", partial(answer, True))]
    question = f'In {saved.path.name}, which way is {metric.label} better? "Better", "best" and "worst" depend on it.'
    return Pick("Direction", choices, question)
