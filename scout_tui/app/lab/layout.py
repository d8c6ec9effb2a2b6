"""Where the Lab's boxes go. It imports no NumPy, so that they are there from the first frame."""

from dataclasses import dataclass

from scout_tui.app.drawing.panels import Box, Size, split

NARROW = 80
"""Below this width the task's picture goes, and the results run across the window."""
LARGE = (112, 32)
"""From this size there are two charts, and the results are drawn as well as tabled."""
WIDE = 170
"""From this width the costs stand beside the results."""
SHORTEST = 11
"""The rows that the smallest window leaves during a guided study."""
SHORTEST_TASK, COST_ROWS, COST_COLUMNS = 7, 8, 52


@dataclass(frozen=True)
class Layout:
    setup: Box
    task: Box | None
    chart: Box
    results: Box
    second_chart: Box | None = None
    cost: Box | None = None


def layout(size: Size, settings: int) -> Layout:
    width, height = size
    if width < NARROW:
        below = min(height // 2, 9)
        above = height - below
        return Layout(Box(0, 0, 27, above), None, Box(27, 0, width - 27, above), Box(0, above, width, below))
    left = min(30 + (width - 80) // 4, 52)
    right, form = width - left, settings + 2
    large = width >= LARGE[0] and height >= LARGE[1]
    tall = min(form + (8 if height >= LARGE[1] else 4), height - SHORTEST_TASK)
    tall = height if tall < form else tall
    setup, task = Box(0, 0, left, tall), Box(0, tall, left, height - tall) if tall < height else None
    if not large:
        below = min(max(9, height * 2 // 5), height - 6)
        return Layout(setup, task, Box(left, 0, right, height - below), Box(left, height - below, right, below))
    below = height * 2 // 5 if width >= WIDE else max(height - 19, height // 2 + 3)
    above, (first, second) = height - below, split(right, 2)
    if width >= WIDE:
        results = Box(left, above, right - COST_COLUMNS, below)
        cost = Box(width - COST_COLUMNS, above, COST_COLUMNS, below)
    else:
        results, cost = Box(left, above, right, below - COST_ROWS), Box(left, height - COST_ROWS, right, COST_ROWS)
    return Layout(setup, task, Box(left, 0, first, above), results, Box(left + first, 0, second, above), cost)
