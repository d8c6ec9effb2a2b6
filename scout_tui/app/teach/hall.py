"""The map: one seed's demonstrations and test paths, legible without colour."""

from collections import Counter
from functools import partial
from typing import ClassVar

import numpy as np
from rich.text import Text
from textual.binding import Binding, BindingType

from engine.evidence.results import Key
from engine.evidence.settings import Settings
from engine.labs.lab import Lab
from engine.labs.pictures import Episode, Scene
from engine.progress import Progress
from engine.text.phrases import counted
from scout_tui.app.drawing import text
from scout_tui.app.drawing.panels import Panel, Section, Size
from scout_tui.app.drawing.tasks import ENDS, draw_ends, draw_fixtures, floor_plan
from scout_tui.app.drawing.text import FAINT
from scout_tui.app.teach.closeup import Drawing
from scout_tui.app.teach.inspector import RUN_KEYS, RunPage
from scout_tui.app.widgets.screens import Tab
from scout_tui.model.cycle import following
from scout_tui.model.model import Model

MOST_PATHS = 8
MOST_DEMONSTRATIONS = 40


class MapPage(RunPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("w", "worst", "worst seed"),
        Binding("n", "failure(1)", "failure"),
        Binding("p", "failure(-1)", show=False),
        Binding("r", "condition", "region"),
        *RUN_KEYS,
    ]

    def __init__(self, model: Model, lab: Lab, settings: Settings, round_: int, condition: str | None) -> None:
        super().__init__(model, lab, settings, round_)
        self._condition, self._simulation = condition, lab.simulate(settings)
        self._failure: int | None = None

    def show_run(self, method: str, place: int) -> None:
        self._failure = None
        super().show_run(method, place)

    def action_condition(self) -> None:
        self._condition = following(self.lab.condition_names, self._condition)
        self.show_run(self.method, self.place)

    def action_failure(self, step: int) -> None:
        self._failure = min(step, 0) if self._failure is None else self._failure + step
        self.redraw()

    def action_worst(self) -> None:
        key = Key(self.method, self._condition, self.lab.headline.name)

        def find(progress: Progress) -> int:
            samples = self._simulation.measure(self._simulation.runs_at(self.round, progress))
            return samples[key].place(self.lab.headline, best=False)

        def found(place: int) -> None:
            self.place = place  # a failure chosen in the meantime is this seed's
            self.redraw()

        self._failure = None
        self.model.jobs.start("files", find, found, "Testing")

    def drawing(self) -> Drawing:
        method, place, condition, failure = self.method, self.place, self._condition, self._failure
        charset = self.model.workspace.charset

        def draw(progress: Progress) -> tuple[str, list[Section]]:
            scene = self._simulation.scene(method, place, self.round, condition)
            assert scene is not None
            failures = [episode for episode in scene.episodes if episode.failed]
            chosen = failures[failure % len(failures)] if failures and failure is not None else None
            tint = text.method_colour(self.lab, method)
            return f"The paths of {method}, seed {self.seeds[place]}, {condition} starts, round {self.round}", [
                Section("Map", 34, partial(_map, scene, chosen, tint, charset)),
                Section("Outcomes", 26, partial(_outcomes, scene, chosen), grows=False),
            ]

        return draw


def show_map(tab: Tab, lab: Lab, settings: Settings, round_: int, condition: str | None) -> None:
    if "map" in lab.closeups:
        tab.app.push_screen(MapPage(tab.model, lab, settings, round_, condition))
    else:
        tab.model.status.say(f"The {lab.name} lab has no map.")


def _sample(scene: Scene) -> list[Episode]:
    by_height = sorted(scene.episodes, key=lambda episode: episode.path[0, 1])
    return by_height[:: -(-len(by_height) // MOST_PATHS)]


def _map(scene: Scene, chosen: Episode | None, tint: str, charset: str, room: Size) -> Panel:
    with floor_plan(scene, room, charset) as plot:
        for path in scene.demonstrations[:MOST_DEMONSTRATIONS]:
            plot.line(path[:, 0], path[:, 1], symbol=":" if charset == "ascii" else "·", style=FAINT)
        for episode in [chosen] if chosen else _sample(scene):
            plot.line(episode.path[:, 0], episode.path[:, 1], tint, style="bold" if chosen else None)
        draw_fixtures(plot, scene, charset)
        x, y = np.array([path[0] for path in scene.demonstrations]).T
        plot.points(x, y, "D", style="bold")
        draw_ends(plot, [chosen] if chosen else scene.episodes, "red")
    above = [Text()] * ((room[1] - len(plot.lines)) // 2)
    return Panel(f"From above, {scene.width:g} m by {scene.height:g} m", [*above, *plot.lines])


def _outcomes(scene: Scene, chosen: Episode | None, room: Size) -> Panel:
    width, total = room[0], len(scene.episodes)
    failed = {episode.outcome for episode in scene.episodes if episode.failed}
    lines = []
    for outcome, count in Counter(episode.outcome for episode in scene.episodes).most_common():
        colour = "red" if outcome in failed else "green"
        lines += [text.line(f"{count:,} {outcome}"), text.line(text.bar(count / total, width) or "╸", colour)]
    key = [
        Text.assemble(("G", "bold green"), f" {scene.goal.name}"),
        Text.assemble(("D", "bold"), ("··", FAINT), " demonstration"),
        *(Text.assemble((sign, "bold red"), f" {outcome}") for outcome, sign in ENDS.items() if outcome in failed),
    ]
    if chosen:
        which = _describe(chosen, [episode for episode in scene.episodes if episode.failed])
    else:
        which = f"The lines are {len(_sample(scene))} of the paths. " + (
            "Press n to follow a failure." if failed else "It has no failure here."
        )
    return Panel(f"Of {counted(total, 'start')}", text.sections([lines, key, text.paragraph(which, width)]))


def _describe(chosen: Episode, failures: list[Episode]) -> str:
    number = next(index for index, episode in enumerate(failures, 1) if episode is chosen)
    x, y = chosen.path[0]
    ending = f"a {chosen.outcome} after {len(chosen.path) - 1} moves"
    return f"Failure {number} of {len(failures)}: from ({x:.2f}, {y:.2f}), {ending}."
