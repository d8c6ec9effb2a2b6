"""The place where the learner last was: noting it, offering it, and going back to it."""

from pathlib import Path

from engine.evidence.design import Criterion
from engine.labs import LABS
from engine.labs.lab import CRITERION
from scout_tui.model.keeper import Place
from scout_tui.model.lab import LabState
from scout_tui.model.workspace import Workspace


def of(state: LabState, workspace: Workspace) -> Place:
    last = workspace.last_place
    return Place(
        lab=state.lab.name,
        settings={setting.name: setting.show(state.settings[setting.name]) for setting in state.lab.settings},
        round=state.round,
        bar=state.bar,
        declared_before_run=state.criterion.declared_before_run,
        evidence=[str(saved.path.resolve()) for saved in workspace.evidence] or (last.evidence if last else []),
    )


def greeting(place: Place | None) -> str:
    if place is None or place.lab not in LABS:
        return "New here? Press g for a guided study."
    changed = [
        f"{setting.label} {place.settings.get(setting.name, '')[:12]}"
        for setting in LABS[place.lab].settings
        if place.settings.get(setting.name) != setting.show(setting.default)
    ]
    return f"Press b to resume: {', '.join([f'{place.lab} lab', *changed[:2], f'round {place.round}'])}."


def restore(place: Place, state: LabState) -> bool:
    """Returns whether there is such a lab. Refuses settings that it does not take."""
    if lab := LABS.get(place.lab):
        settings = {setting.name: setting.parse(place.settings.get(setting.name, "")) for setting in lab.settings}
        CRITERION.parse(str(place.bar))
        state.restore(lab, settings, place.round, Criterion(place.bar, place.declared_before_run))
    return lab is not None


def report_in(place: Place, folder: Path) -> Path | None:
    """The report that was open, if it was in this folder. One that was still blank has no file."""
    report = folder / Path(place.report).name
    return report if Path(place.report).parent == folder.resolve() and report.suffix == ".md" else None
