"""A lab's picture of its task, with what each method now does in it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from rich.text import Text

from engine.labs.lab import Lab
from engine.labs.pictures import Disc, Ending, Episode, Odds, Picture, Routes, Scene
from engine.statistics.intervals import Floats
from engine.text.phrases import plain
from scout_tui.app.drawing import text
from scout_tui.app.drawing.axes import Axis, Limits
from scout_tui.app.drawing.panels import Panel, Size
from scout_tui.app.drawing.plot import DOTS_PER_ROW, Plot, sketching
from scout_tui.app.drawing.text import FAINT, Lines, method_colour

ENDS = {"collision": "X", "timeout": "T"}
"""Where a failed episode ended."""
SMALLEST_SCENE = 8
"""Each method has a scene of its own where each can have this many rows."""


def task_panel(lab: Lab, picture: Picture, room: Size, charset: str) -> Panel:
    """The task is also told in words, if that leaves the picture enough room."""
    width, height = room
    words = [*text.paragraph(lab.task, width), Text()]
    words = words if height - len(words) >= SMALLEST_SCENE else []
    room = (width, height - len(words))
    match picture:
        case Odds():
            lines, caption = _odds(lab, picture, room), Text.assemble(("✓", "green"), " succeeds")
        case Routes():
            lines, caption = _routes(lab, picture, room, charset), _scene_key(picture, width)
    return Panel(f"Task: {lab.task_title}", [*words, *lines], caption=caption)


def _odds(lab: Lab, odds: Odds, room: Size) -> Lines:
    width, height = room
    methods = {method.name: method_colour(lab, method.name) for method in lab.methods}
    rows = len(odds.endings) * (len(methods) + 1)
    if height >= rows:
        indent, lines = max(map(len, methods)) + 3, []
        for ending in odds.endings:
            lines.append(Text.assemble(_name(ending).append(" " * ending.succeeds), f"pays {plain(ending.pays)}"))
            lines += [
                Text.assemble((f"  {name}".ljust(indent), tint), _chance(ending.chances[name], width - indent, tint))
                for name, tint in methods.items()
            ]
            lines += [Text()] * (height >= rows + len(odds.endings) - 1)
        return lines[:height]
    pays = [f"{ending.pays:.4g}" for ending in odds.endings]
    name, paid = max(len(ending.name) for ending in odds.endings) + 1, max(map(len, [*pays, "pays"]))
    each = (width - name - paid) // len(methods) - 1
    heads = [(f" {method[:each]:<{each}}", tint) for method, tint in methods.items()]
    return [
        Text.assemble(("pays".rjust(name + paid), FAINT), *heads),
        *(
            Text(" ").join(
                [
                    _name(ending) + amount.rjust(paid),
                    *(_chance(ending.chances[method], each, tint) for method, tint in methods.items()),
                ]
            )
            for ending, amount in zip(odds.endings, pays, strict=True)
        ),
    ]


def _name(ending: Ending) -> Text:
    return Text.assemble(ending.name, ("✓", "green") if ending.succeeds else " ")


def _chance(chance: float, width: int, tint: str) -> Text:
    """Never 0% or 100% unless it is."""
    percent = f"{chance:.0%}"
    percent = {"0%": "<1%", "100%": ">99%"}.get(percent, percent) if 0 < chance < 1 else percent
    return text.line(f"{percent:>3} {text.bar(chance, width - 4)}"[:width].ljust(width), tint)


def _routes(lab: Lab, routes: Routes, room: Size, charset: str) -> Lines:
    width, height = room
    each = height // len(routes.scenes) - 1
    groups = [[name] for name in routes.scenes] if each >= SMALLEST_SCENE else [list(routes.scenes)]
    lines = []
    for names in groups:
        if labelled := height > SMALLEST_SCENE:
            who = Text(" and ").join(text.line(name, method_colour(lab, name)) for name in names)
            lines.append(who + f", seed {routes.seed}")
        scenes = [routes.scenes[name] for name in names]
        with floor_plan(scenes[0], (width, height // len(groups) - labelled), charset, cropped=True) as plot:
            for name, scene in zip(names, scenes, strict=True):
                for episode in scene.episodes:
                    plot.line(episode.path[:, 0], episode.path[:, 1], method_colour(lab, name))
            draw_fixtures(plot, scenes[0], charset)
            for name, scene in zip(names, scenes, strict=True):
                draw_ends(plot, scene.episodes, method_colour(lab, name))
        lines += plot.lines
    return lines


def _scene_key(routes: Routes, width: int) -> Text:
    scenes = list(routes.scenes.values())
    outcomes = {episode.outcome for scene in scenes for episode in scene.episodes}
    parts = [f"G {scenes[0].goal.name}", *(f"{sign} {name}" for name, sign in ENDS.items() if name in outcomes)]
    while len("  ".join(parts)) > width - 2 and len(parts) > 1:
        parts.pop()
    return Text("  ".join(parts))


@contextmanager
def floor_plan(scene: Scene, room: Size, charset: str, cropped: bool = False) -> Iterator[Plot]:
    """As large as the room allows without much stretching, and centred across it. A cell is twice as tall as wide."""
    x, y = _around_the_action(scene) if cropped else ((0, scene.width), (0, scene.height))
    columns_per_row = 2 * (x[1] - x[0]) / (y[1] - y[0])
    rows = max(min(room[1], round(room[0] / columns_per_row) + 1), 3)
    columns = max(min(room[0], round(1.25 * rows * columns_per_row)), 10)
    with sketching(Axis(x[0], x[1], columns), Axis(y[0], y[1], rows), charset) as plot:
        yield plot
    plot.lines = [Text(" " * ((room[0] - columns) // 2)) + line for line in plot.lines]


def _around_the_action(scene: Scene) -> tuple[Limits, Limits]:
    """Holds the starts, the goal and the way round the obstacle, so it keeps still as the paths change."""
    obstacle, reach = scene.obstacle, 1.6 * scene.obstacle.radius
    corners = [(obstacle.x + way * reach, obstacle.y + way * reach) for way in (-1, 1)]
    points = np.array([*(episode.path[0] for episode in scene.episodes), (scene.goal.x, scene.goal.y), *corners])
    (left, bottom), (right, top) = points.min(axis=0), points.max(axis=0)
    return (left, right), (bottom, top)


def draw_fixtures(plot: Plot, scene: Scene, charset: str) -> None:
    plot.line(*_hatching(scene.obstacle, plot, charset), symbol="#" if charset == "ascii" else None)
    plot.points([scene.goal.x], [scene.goal.y], "G", "green", "bold")


def draw_ends(plot: Plot, episodes: Sequence[Episode], tint: str) -> None:
    for outcome, symbol in ENDS.items():
        if ends := [episode.path[-1] for episode in episodes if episode.outcome == outcome]:
            x, y = np.array(ends).T
            plot.points(x.clip(plot.x.low, plot.x.high), y.clip(plot.y.low, plot.y.high), symbol, tint, "bold")


def _hatching(disc: Disc, plot: Plot, charset: str) -> tuple[Floats, Floats]:
    """A line that goes to and fro until the disc is filled. plotext is slow with many points."""
    rows = 2 * disc.radius / (plot.y.high - plot.y.low) * plot.y.cells * DOTS_PER_ROW[charset]
    y = np.linspace(-0.92, 0.92, round(rows) + 2).repeat(2)
    x = np.sqrt(0.9 - y * y) * np.resize([-1, 1, 1, -1], len(y))
    return disc.x + disc.radius * x, disc.y + disc.radius * y
