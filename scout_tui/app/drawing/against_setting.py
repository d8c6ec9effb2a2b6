"""A sweep: each method's mean and interval, upright, against the setting."""

from itertools import pairwise

from rich.text import Text

from engine.evidence.design import Metric
from engine.presenting.comparison import Comparison
from scout_tui.app.drawing.axes import Axis, spanning, tick_label
from scout_tui.app.drawing.text import FAINT, Lines, colour, line, marker

Cell = tuple[str, str]
"""A character and its style."""


def _join(grid: list[list[Cell]], means: list[tuple[int, float]], upright: Axis, style: str) -> None:
    """A dotted line through one method's means, for the eye to follow."""
    for (left, first), (right, last) in pairwise(means):
        for x in range(left + 2, right - 1, 2):
            grid[upright.cell(first + (last - first) * (x - left) / (right - left))][x] = ("·", style)


def _label(row: list[Cell], words: str) -> None:
    """In the first stretch of the criterion's line that no result crosses, if there is one."""
    start = "".join(char for char, _ in row).find("┄" * (len(words) + 2)) + 1
    if start:
        row[start : start + len(words)] = [(char, FAINT) for char in words]


def against_setting(task: Comparison, metric: Metric, condition: str | None, size: tuple[int, int]) -> Lines:
    """Its last three lines are the axis and the legend."""
    setting, rows, bar = task.swept, task.rows(metric, condition), task.bar(metric, condition)
    assert setting is not None
    places, even = task.positions()
    ends = [end for row in rows for end in row.sample.estimate.interval or [row.sample.estimate.mean]]
    upright = Axis(*spanning(ends + ([] if bar is None else [bar]), metric.bounds), max(size[1] - 3, 5))
    marks = [*upright.ticks(3), *([] if bar is None else [bar])]
    labels = {upright.cell(value): tick_label(value) for value in marks}
    margin = max(map(len, labels.values()))
    width = size[0] - margin - 1
    inset = max(len(task.methods), min(width // (2 * len(places)), 8))
    along = Axis(min(places.values()), max(places.values()), width - 2 * inset)
    columns = {value: inset + along.cell(place) for value, place in places.items()}

    grid: list[list[Cell]] = [[(" ", "")] * width for _ in range(upright.cells)]
    if bar is not None:
        grid[upright.cell(bar)] = [("┄", FAINT)] * width
    points = [(columns[row.file.settings[setting.name]], task.methods.index(row.key.method), row) for row in rows]
    if not isinstance(setting.default, str):  # nothing lies between two names
        for method in range(len(task.methods)):
            means = sorted((x + method, row.sample.estimate.mean) for x, own, row in points if own == method)
            _join(grid, means, upright, colour(method))
    for column, method, row in points:
        x, found = column + method, row.sample.estimate
        if found.interval:
            (low, high), (first, last) = found.interval, map(upright.cell, found.interval)
            for y in range(first, last + 1):
                grid[y][x] = ("│", colour(method))
            grid[first][x] = ("↓" if low < upright.low else "┴", colour(method))
            grid[last][x] = ("↑" if high > upright.high else "┬", colour(method))
        grid[upright.cell(found.mean)][x] = (marker(method), f"bold {colour(method)}")
    if bar is not None:
        _label(grid[upright.cell(bar)], " criterion ")

    rule, names = ["─"] * width, ""
    for value, x in columns.items():
        rule[x], name = "┬", setting.show(value)
        start = min(max(x - len(name) // 2, 0), width - len(name))
        names = names.ljust(start) + name if start > len(names) or not names else names
    scale = " (not to scale)" * (even and not isinstance(setting.default, str))
    legend = [(f"{marker(index)} {name}   ", colour(index)) for index, name in enumerate(task.methods)]
    return [
        *(
            Text.assemble((labels.get(y, "").rjust(margin) + ("┤" if y in labels else "│"), FAINT), *grid[y])
            for y in reversed(range(upright.cells))
        ),
        line(" " * margin + "└" + "".join(rule), FAINT),
        line(" " * (margin + 1) + names),
        Text.assemble(" " * (margin + 1), (setting.label, "bold"), scale, "   ", *legend, "│ 95% interval"),
    ]
