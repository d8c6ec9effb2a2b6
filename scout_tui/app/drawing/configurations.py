"""A comparison as a dot plot, with a numbered row for each configuration and a column for each setting that differs."""

from collections.abc import Sequence

from engine.evidence.design import Metric
from engine.presenting.comparison import Comparison, Row
from engine.text.phrases import printable
from scout_tui.app.drawing.axes import Landmark
from scout_tui.app.drawing.dots import DotPlot, DotRow, dot_plot, figures
from scout_tui.app.drawing.text import colour, fitted


def row_plot(task: Comparison, metric: Metric, condition: str | None, rows: Sequence[Row], width: int) -> DotPlot:
    decimals, bar = task.decimals(metric), task.bar(metric, condition)
    numbers = {row: str(number) for number, row in enumerate(task.rows(metric, condition), 1)}
    headings, cells = _setups(task, width // 3)
    drawn = [
        DotRow(
            f"{numbers[row].rjust(len(str(len(numbers))))} {row.key.method}",
            row.sample.estimate.mean,
            row.sample.estimate.interval,
            row.sample.values.tolist(),
            (*cells[task.files.index(row.file)], *figures(row.sample.estimate, decimals)),
            colour(task.methods.index(row.key.method)),
        )
        for row in rows
    ]
    landmark = None if bar is None else Landmark(bar, "criterion")
    return dot_plot(drawn, width, landmark, headings=(*headings, "mean", "95% interval"), bounds=metric.bounds)


def _setups(task: Comparison, room: int) -> tuple[Sequence[str], list[Sequence[str]]]:
    """The settings that differ; or the files' names, where those do not fit or do not tell the sessions apart."""
    table = task.settings_table()
    headings, cells = table.headings[1:], [row[1:] for row in table.rows]
    needed = sum(2 + max(map(len, column)) for column in zip(headings, *cells, strict=True))
    if needed <= room and len(set(map(tuple, cells))) == len(cells):
        return headings, cells
    names = [printable(file.name.removesuffix(".toml")) for file in task.files]
    size = min(room, max(map(len, names)))
    return ["session"], [[fitted(name, size, keep_end=True)] for name in names]
