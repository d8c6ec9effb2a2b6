"""What the Lab asks to have drawn. It imports no NumPy."""

from typing import NamedTuple

from engine.evidence.design import Criterion
from scout_tui.app.lab.layout import Layout
from scout_tui.model.lab import StudyKey


class Request(NamedTuple):
    """Everything that the picture depends on."""

    study: StudyKey
    round: int
    criterion: Criterion
    metric: str
    condition: str | None
    axis: str | None
    layout: Layout
    charset: str
