"""The map: one seed's demonstrations and test paths, legible without colour."""

from collections import Counter
from typing import ClassVar

import numpy as np
from textual.binding import Binding, BindingType

from engine.evidence.results import Key
from engine.evidence.settings import Settings
from engine.labs.lab import Lab
from engine.labs.simulation import Disc, Episode, Scene
from engine.progress import Progress
from scout_tui.app.drawing import text
from scout_tui.app.drawing.plot import Plot, plotting
from scout_tui.app.drawing.text import Lines
from scout_tui.app.teach.inspector import RUN_KEYS, RunPage
from scout_tui.app.widgets.page import Drawing, Size
from scout_tui.model.cycle import following
from scout_tui.model.model import Model

MOST_PATHS = 8
ENDS = {"collision": "X", "timeout": "T"}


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

        def draw(size: Size, progress: Progress) -> tuple[str, Lines]:
            scene = self._simulation.scene(method, place, self.round, condition)
            if scene is None:
                return "Map", text.paragraph("This lab has no map. Choose the reach lab to see one.", size[0])
            return f"{method}, seed {self.seeds[place]}, {condition} starts, round {self.round}", hall(
                scene, failure, size, charset
            )

        return draw


def hall(scene: Scene, failure: int | None, size: Size, charset: str) -> Lines:
    failures = [episode for episode in scene.episodes if episode.failed]
    chosen = failures[failure % len(failures)] if failures and failure is not None else None
    by_height = sorted(scene.episodes, key=lambda episode: episode.path[0, 1])
    shown = by_height[:: -(-len(by_height) // MOST_PATHS)]
    rows = size[1] - 3
    width = min(size[0], round(2 * (rows - 2) * scene.width / scene.height) + 14)
    with plotting(
        (width, rows), (0, scene.width), (0, scene.height), charset, y_ticks=(0, scene.height / 2, scene.height)
    ) as plot:
        for path in scene.demonstrations[:40]:
            plot.line(path[:, 0], path[:, 1], "cyan", ":")
        for episode in [] if chosen else shown:
            plot.line(*episode.path.T)
        _disc(plot, scene.obstacle, "#", "blue")
        _disc(plot, scene.goal, "G", "green")
        x, y = np.array([path[0] for path in scene.demonstrations]).T
        plot.points(x, y, "D", "cyan", "bold")
        if chosen:
            plot.line(chosen.path[:, 0], chosen.path[:, 1], "yellow", "*")
        for outcome, symbol in ENDS.items():
            if ends := [e.path[-1] for e in ([chosen] if chosen else failures) if e.outcome == outcome]:
                x, y = np.array(ends).T
                plot.points(x, y, symbol, "red", "bold")
    counts = ", ".join(
        f"{count} {outcome}" for outcome, count in Counter(e.outcome for e in scene.episodes).most_common()
    )
    key = f"# {scene.obstacle.name}  G {scene.goal.name}  D:: demonstration  X collision  T timeout"
    which = (
        _describe(chosen, failures)
        if chosen
        else f"The thin lines are {len(shown)} of the test paths."
        if failure is None or failures
        else "It has no failure here."
    )
    return [
        *plot.lines,
        text.line(key),
        text.line(f"Of {len(scene.episodes):,} starts: {counts}.", "bold"),
        text.line(which),
    ]


def _describe(chosen: Episode, failures: list[Episode]) -> str:
    number = next(index for index, episode in enumerate(failures, 1) if episode is chosen)
    x, y = chosen.path[0]
    ending = f"a {chosen.outcome} after {len(chosen.path) - 1} moves"
    return f"* failure {number} of {len(failures)}: from ({x:.2f}, {y:.2f}), {ending}."


def _disc(plot: Plot, disc: Disc, symbol: str, colour: str) -> None:
    x, y = np.meshgrid(*[np.linspace(-1, 1, 31)] * 2)
    inside = x * x + y * y <= 0.85
    plot.points(disc.x + disc.radius * x[inside], disc.y + disc.radius * y[inside], symbol, colour)
