"""Taking up saved work: sessions that are opened, and the place where the learner last was."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import InputError
from engine.evidence.design import Criterion
from engine.labs import LABS
from engine.labs.lab import CRITERION
from engine.progress import Progress
from engine.text.phrases import listed
from scout_tui.app.keeper import Place
from scout_tui.app.report import restoring

if TYPE_CHECKING:
    from scout_tui.app.app import ScoutApp
    from sessions.store import Saved


def greeting(place: Place | None) -> str:
    if place is None or place.lab not in LABS:
        return "New here? Press g for a guided study."
    changed = [
        f"{setting.label} {place.settings.get(setting.name, '')[:12]}"
        for setting in LABS[place.lab].settings
        if place.settings.get(setting.name) != setting.show(setting.default)
    ]
    return f"Press b to resume: {', '.join([f'{place.lab} lab', *changed[:2], f'round {place.round}'])}."


async def open_sessions(app: "ScoutApp", opened: Sequence["Saved"]) -> None:
    """Makes them evidence, and puts the lab where the last was frozen, so that stepping can go on."""
    from engine.studies.session import LabSession
    from scout_tui.app.evidence.direction import ask_if_unknown

    for saved in opened:
        app.workspace.use(saved)
    last = opened[-1].session
    if isinstance(last, LabSession):
        app.workspace.lab.restore(last.lab, last.settings, last.round, last.criterion)
    doubts = [saved.evidence.doubt for saved in opened if saved.evidence.doubt]
    await app.action_tab("Lab" if isinstance(last, LabSession) and not doubts else "Evidence")
    app.save_soon()
    app.say(doubts[0] if doubts else f"Opened {listed([saved.path.name for saved in opened], 3)}.", error=bool(doubts))
    for saved in app.workspace.evidence:
        if saved in opened:
            ask_if_unknown(app, saved)


def resume(app: "ScoutApp", place: Place | None) -> None:
    workspace = app.workspace
    if place is None or (lab := LABS.get(place.lab)) is None:
        app.say("There is nothing to resume in this folder.")
        return
    try:
        settings = {setting.name: setting.parse(place.settings.get(setting.name, "")) for setting in lab.settings}
        CRITERION.parse(str(place.bar))
        workspace.lab.restore(lab, settings, place.round, Criterion(place.bar, place.declared_before_run))
        report = workspace.folder / Path(place.report).name
        here = Path(place.report).parent == workspace.folder.resolve() and report.suffix == ".md"
        if here and report.is_file() and report != workspace.report.path and not workspace.report.unsaved:
            workspace.turn_to(report)
            restoring.bring_back(app)
    except InputError as error:
        app.say(f"Cannot resume: {error}", error=True)
        return
    app.changed()

    def load(progress: Progress) -> list["Saved"]:
        from sessions import store

        paths = [
            workspace.folder / path.name if path.parent == workspace.folder.resolve() else path
            for path in map(Path, place.evidence)
        ]
        return [store.load(path, progress) for path in paths if path.is_file()]

    def loaded(found: list["Saved"]) -> None:
        for saved in found:
            workspace.use(saved)
        app.changed()
        app.say("Resumed." if len(found) == len(place.evidence) else "Resumed, but a session file is no longer there.")

    app.jobs.start("files", load, loaded, "Opening")
