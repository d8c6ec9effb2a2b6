"""Pages and figures under names of their own choosing, for the app. matplotlib is imported only when they are made."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from engine.presenting.comparison import by_task, chosen_rows
from engine.progress import Progress, part
from sessions import disk, sidecar, store
from sessions.report import read_report


class Published(NamedTuple):
    path: Path
    tally: str
    warnings: Sequence[str]


def publish_beside(report: Path, progress: Progress) -> Published:
    """Writes `NAME.html`. It replaces an earlier page of that name, and takes a number rather than any other file."""
    from sessions.publishing.page import page

    text, kept = read_report(report), sidecar.read(report)
    sessions, _ = store.distinct(store.load(path) for path in kept.evidence_paths(report))
    checker = kept.checker(report, sessions)
    checked = checker.check(text, part(progress, 0, 3), kept.readings)
    made = page(report, text, checked, sessions, checker.body.main, lambda fraction: progress((1 + 2 * fraction) / 3))
    path = next(own for own in disk.numbered(report.with_suffix(".html")) if not own.exists() or _is_a_page(own))
    disk.write(path, made.html, force=path.exists())
    return Published(path, checked.tally, made.warnings)


def _is_a_page(path: Path) -> bool:
    with disk.naming(path, "read"):
        if not path.is_file() or disk.is_read_only(path):
            return False
        with path.open("rb") as file:
            return b'<meta name="generator" content="scout-tui ' in file.read(1024)


class Wanted(NamedTuple):
    """A figure of one task's sessions."""

    paths: Sequence[Path]
    metric: str
    condition: str | None
    numbers: str
    against_setting: bool


def save_figure(wanted: Wanted, folder: Path, kinds: Sequence[str], progress: Progress) -> list[Path]:
    """One file of each kind, under a name that is free for them all."""
    from sessions.publishing import figures

    (task, *_) = by_task(store.named_apart([store.load(path) for path in wanted.paths]))
    metric = next((own for own in task.metrics if own.name == wanted.metric), task.design.headline)
    if wanted.against_setting and task.swept:
        drawing = figures.against_setting(task, metric, [wanted.condition])
    else:
        rows = chosen_rows(task.rows(metric, wanted.condition), wanted.numbers)
        drawing = figures.dot_plot(task, metric, {wanted.condition: rows})
    stem = re.sub(r"\W+", "-", task.title(metric, wanted.condition).lower())[:60].strip("-") or "figure"
    names = ([own.with_suffix(f".{kind}") for kind in kinds] for own in disk.numbered(folder / f"{stem}.svg"))
    free = next(paths for paths in names if not any(map(Path.exists, paths)))
    made = []
    for index, (path, kind) in enumerate(zip(free, kinds, strict=True), 1):
        progress(index / (len(kinds) + 1))
        made.append(disk.write_numbered(path, drawing.rendered(kind)))
    return made
