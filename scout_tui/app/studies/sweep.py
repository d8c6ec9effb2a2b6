"""Asking for a sweep's values, and showing what it found."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from engine.evidence.settings import Setting
from engine.studies.sweep import MOST_SESSIONS, can_be_swept
from scout_tui.app.widgets.prompts import Ask, Pick
from scout_tui.app.widgets.screens import Dialog
from scout_tui.model.model import Model
from scout_tui.model.sweeping import sweep

if TYPE_CHECKING:
    from sessions.store import Saved


def sweep_dialog(model: Model, show: Callable[[Dialog], object]) -> Dialog:
    """The form's chosen setting comes first."""

    def plot(frozen: list["Saved"]) -> None:
        from scout_tui.app.studies.compare import ComparePage
        from scout_tui.model.comparing import Comparing

        show(ComparePage(model, Comparing(tuple(frozen), frozen[0], against_setting=True)))

    def ask(setting: Setting) -> None:
        hint = (
            f"Up to {MOST_SESSIONS} values, with commas between them. Each is frozen as a session, "
            "with the other settings as they are."
        )
        show(Ask(f"Sweep {setting.label}", hint, _presets(setting), partial(sweep, model, setting, plot)))

    settings = sorted(filter(can_be_swept, model.lab.lab.settings), key=lambda own: own is not model.lab.chosen[0])
    return Pick("Sweep which setting?", [(f"{own.label:13}{_presets(own)}", partial(ask, own)) for own in settings])


def _presets(setting: Setting) -> str:
    return ", ".join(map(setting.show, setting.presets))
