"""Printing: everything passes through here, so that no text from a file can steer the terminal."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from engine.progress import Progress, unwatched
from engine.text.phrases import printable
from engine.text.table import Table
from scout_tui.layout import table_lines

if TYPE_CHECKING:
    from pathlib import Path

    from engine.evidence.results import Evidence
    from sessions.store import Saved


def say(*lines: str) -> None:
    if lines:
        click.echo("\n".join(map(printable, lines)))


def warn(message: str) -> None:
    click.echo(f"scout-tui: {printable(message)}", err=True)


def say_tables(tables: Iterable[Table | None]) -> None:
    for table in tables:
        if table and table.rows:
            say("", *filter(None, [table.title]), *table_lines(table), *table.notes)


def say_summary(evidence: "Evidence", tested: bool = False) -> None:
    """Settings, results and comparisons. Permutation tests are run only when `tested`."""
    from engine.presenting import answer, display, notices, summaries

    say(": ".join(filter(None, [display.title(evidence), display.settings_line(evidence)])))
    if evidence.doubt:
        say(f"WARNING: {evidence.doubt}")
    say_tables(summaries.all_results(evidence))
    for metric in evidence.design.results if tested else [evidence.design.headline]:
        with progress_bar("Testing") as progress:
            table = summaries.comparisons(evidence, metric, tested, progress)
        say_tables([table])
    say_tables([summaries.failure_modes(evidence)])
    compared = [] if evidence.doubt else answer.comparison(evidence, evidence.design.headline)
    say("", *compared, *notices.every_notice(evidence))


def load(path: "Path") -> "Saved":
    from sessions import store

    with progress_bar("Replaying") as progress:
        return store.load(path, progress)


def load_each(paths: Iterable["Path"]) -> list["Saved"]:
    """Each result once, however many of the files hold it."""
    from sessions.store import distinct

    kept, copies = distinct(map(load, paths))
    for copy, first in copies:
        warn(f"{copy.path} holds the same results as {first.path}: used once")
    return kept


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A bar on standard error, if that is a terminal and the work outlasts a blink."""
    if not sys.stderr.isatty():
        yield unwatched
        return
    began, shown = time.monotonic(), False
    bar = click.progressbar(length=1000, label=label, file=sys.stderr)

    def report(fraction: float) -> None:
        nonlocal shown
        if time.monotonic() - began > 0.3:
            shown = True
            bar.update(round(1000 * fraction) - bar.pos)

    try:
        yield report
    finally:
        if shown:
            bar.render_finish()
