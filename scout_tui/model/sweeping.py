"""A sweep of one setting, from the lab's present settings."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from engine.evidence.settings import Setting
from engine.progress import Progress
from engine.studies.sweep import Sweep, parse_values
from scout_tui.model.model import Model

if TYPE_CHECKING:
    from sessions.store import Saved


def sweep(model: Model, setting: Setting, show: Callable[[list["Saved"]], object], typed: str) -> None:
    """Refuses at once values that will not do. Each session becomes evidence as it is frozen, like any other."""
    state, loop = model.lab, model.jobs.loop
    plan = Sweep(state.lab, state.settings, {setting.name: parse_values(setting, typed)})
    state.pause()
    criterion, frozen, notes = state.criterion_for(plan), list["Saved"](), [model.make_way_for(plan.lab.name)]

    def work(progress: Progress) -> None:
        from sessions.sweeping import freeze_each

        for saved in freeze_each(plan, criterion, model.workspace.folder, progress):
            loop.call_later(partial(take, saved))

    def take(saved: "Saved") -> None:
        frozen.append(saved)
        notes.append(model.use_frozen(saved))
        if job.cancelled:
            stopped()

    def stopped() -> None:
        model.status.say(f"Stopped. {len(frozen)} of the sweep's {len(plan)} sessions are frozen, and are kept.")

    def done(_: None) -> None:
        show(frozen)
        told = next(filter(None, notes), "They are the report's evidence.")
        loop.call_later(lambda: model.status.say(f"Froze {len(frozen)} sessions. {told}"))

    def escaped() -> None:
        loop.call_later(stopped)

    job = model.jobs.start("files", work, done, "Sweeping", on_escape=escaped)
