"""Titled boxes of lines, and how they share a screen."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import accumulate
from typing import NamedTuple

from rich.text import Text

from engine.text.table import Table
from scout_tui.app.drawing import text
from scout_tui.app.drawing.text import Lines
from scout_tui.layout import table_lines

Size = tuple[int, int]
SHORTEST = 10
"""A box that would have to scroll in fewer rows than this starts the next page."""
WHOLE_WIDTH = 10_000
"""For a section that has nothing beside it."""
SLACK = 4
"""How much taller a row of boxes may grow to take one more under its shortest."""


@dataclass(frozen=True)
class Panel:
    title: str
    lines: Lines
    head: Lines = field(default_factory=list)
    foot: Lines = field(default_factory=list)
    """These two stay in view while `lines` scroll."""
    caption: Text = field(default_factory=Text)
    """On the lower border."""
    lead: Lines = field(default_factory=list)
    """Comes before the head, and scrolls away."""

    @property
    def whole(self) -> Lines:
        return [*self.lead, *self.head, *self.lines, *self.foot]


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def room(self) -> Size:
        """Inside the border, and a space from each side."""
        return max(self.width - 4, 1), max(self.height - 2, 1)


@dataclass(frozen=True)
class Section:
    name: str
    width: int
    """The columns that its box wants. It gets fewer in a narrower window, and a share of any that are spare."""
    draw: Callable[[Size], Panel]
    """Is given the most room that it can have."""
    grows: bool = True
    least: int = 0
    """The lines that it is sure to have. If they fill its box, it is not drawn until it is asked for."""


class Placed(NamedTuple):
    name: str
    draw: Callable[[], Panel]
    """Does its work once."""
    box: Box
    page: int

    @property
    def panel(self) -> Panel:
        return self.draw()


Column = list[Placed]
Shelf = list[Column]
"""Columns side by side, each of one box or of a few short ones."""


def arranged(sections: Sequence[Section], size: Size) -> list[Placed]:
    """Side by side where they fit, then downwards, then on the next page. Each page is filled."""
    height, waiting = size[1], deque(sections)
    pages: list[list[Shelf]] = [[]]
    left = height
    while waiting:
        shelf = _shelf(waiting, size if left < SHORTEST else (size[0], left))
        if _height(shelf) > left < SHORTEST:
            pages.append([])
            left = height
        _tuck(waiting, shelf, left if left - _height(shelf) < SHORTEST else _height(shelf) + SLACK)
        left -= _height(shelf)
        pages[-1].append(shelf)
    found = (placed._replace(page=page) for page, shelves in enumerate(pages) for placed in _filling(shelves, height))
    return sorted(found, key=lambda placed: (placed.page, placed.box.y, placed.box.x))


def _drawn(section: Section, box: Box) -> Placed:
    """In as much of the box as it needs."""
    draw = cache(partial(section.draw, box.room))
    lines = section.least if section.least >= box.height else len(draw().whole)
    return Placed(section.name, draw, box._replace(height=min(lines + 2, box.height)), 0)


def _sized(placed: Placed, height: int, y: int = 0) -> Placed:
    return placed._replace(box=placed.box._replace(y=y, height=height))


def _height(shelf: Shelf) -> int:
    return max(sum(placed.box.height for placed in column) for column in shelf)


def _shelf(waiting: deque[Section], size: Size) -> Shelf:
    """Takes as many sections as can stand side by side."""
    taken = [waiting.popleft()]
    while waiting and sum(section.width for section in taken) + waiting[0].width <= size[0]:
        taken.append(waiting.popleft())
    growing = [section for section in taken if section.grows] or taken
    shares = iter(split(size[0] - sum(section.width for section in taken), len(growing)))
    widths = [section.width + (next(shares) if section in growing else 0) for section in taken]
    starts = accumulate(widths, initial=0)
    return [
        [_drawn(section, Box(x, 0, width, size[1]))] for section, width, x in zip(taken, widths, starts, strict=False)
    ]


def _tuck(waiting: deque[Section], shelf: Shelf, height: int) -> None:
    """Takes the next sections for as long as they fit whole under the shelf's shortest column."""
    while waiting and len(shelf) > 1:
        column = min(shelf, key=lambda column: _height([column]))
        box, spare = column[0].box, height - _height([column])
        if spare < 4 or waiting[0].width > box.width or waiting[0].least > spare:
            return
        placed = _drawn(waiting[0], box._replace(height=spare))
        if len(placed.panel.whole) + 2 > spare:
            return
        column.append(placed)
        waiting.popleft()


def _filling(page: list[Shelf], height: int) -> Iterator[Placed]:
    """Each row of boxes gets a little of the spare height, and the last gets the rest."""
    top, more = 0, min((height - sum(map(_height, page))) // len(page), 2)
    for shelf in page:
        tall = height - top if shelf is page[-1] else _height(shelf) + more
        for column in shelf:
            y = top
            for placed, extra in zip(column, split(tall - _height([column]), len(column)), strict=True):
                yield _sized(placed, placed.box.height + extra, y)
                y += placed.box.height + extra
        top += tall


def split(total: int, parts: int) -> list[int]:
    """Whole shares that are as equal as they can be."""
    return [(total + index) // parts for index in range(parts)]


def words_section(title: str, words: Sequence[str], width: int = 40) -> Section:
    return Section(title, width, lambda room: Panel(title, text.sections(text.paragraph(w, room[0]) for w in words)))


def table_section(table: Table) -> Section:
    """A table whose column heads stay in view."""

    def draw(room: Size) -> Panel:
        heads, *rows = text.table_rows(table, room[0])
        notes = text.paragraphs(table.notes, room[0])
        return Panel(table.title, [*rows, *[Text()] * bool(notes), *notes], [heads])

    sample = Table("", table.headings, [*table.rows[:100], *table.rows[-100:]], table.labels)
    widest = max(map(len, [*table_lines(sample), f" {table.title} "]))
    return Section(table.name or table.title, max(widest + 4, 40), draw, least=len(table.rows))
