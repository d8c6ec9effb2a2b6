"""Printing: everything passes through here, so that no text from a file can steer the terminal."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from engine.progress import Progress, part, unwatched
from engine.text.phrases import printable
from engine.text.table import Table
from scout_tui.layout import table_lines

if TYPE_CHECKING:
    from pathlib import Path

    from engine.evidence.results import Evidence
    from sessions.store import Saved

OVERVIEW = (
    "This is an overview. For more, give `scout-tui show` --condition NAME, --metric NAME, --method NAME or --all."
)


def say(*lines: str) -> None:
    if lines:
        click.echo("\n".join(map(printable, lines)))


def warn(message: str) -> None:
    click.echo(f"scout-tui: {printable(message)}", err=True)


def say_tables(tables: Iterable[Table | None]) -> None:
    for table in tables:
        if table and table.rows:
            say("", *filter(None, [table.title]), *table_lines(table), *table.notes)


def say_summary(evidence: "Evidence", tested: bool = False, whole: bool = False) -> bool:
    """Settings, results and comparisons, or an overview of a large study unless `whole`. Says whether it was whole.

    Only when `tested` is every metric compared, and with permutation tests.
    """
    from engine.presenting import display, notices, overview

    say(": ".join(filter(None, [display.title(evidence), display.settings_line(evidence)])))
    if evidence.doubt:
        say(f"WARNING: {evidence.doubt}")
    if whole or not overview.is_large(evidence):
        say("", *_say_tables_of(evidence, tested, whole), *notices.every_notice(evidence))
        return True
    _say_overview(evidence)
    say("", *notices.every_notice(evidence), OVERVIEW)
    return False


def _say_tables_of(evidence: "Evidence", tested: bool, every_pair: bool) -> list[str]:
    """Returns the sentences that sum them up."""
    from engine.presenting import answer, summaries
    from engine.presenting.standings import standings

    headline, overall = evidence.design.headline, []
    say_tables(summaries.all_results(evidence))
    for metric in evidence.design.results if tested else [headline]:
        with progress_bar("Testing") as progress:
            tables = [summaries.comparisons(evidence, metric, tested, part(progress, 0, 2))]
            if found := standings(evidence, metric, part(progress, 1, 2), every_pair):
                tables += found.tables(explained=metric == headline)
                overall += [" ".join(found.answer()) * (metric == headline), *found.cautions()]
        say_tables(tables)
    say_tables([summaries.failure_modes(evidence)])
    return [] if evidence.doubt else [*answer.comparison(evidence, headline), *filter(None, dict.fromkeys(overall))]


def _say_overview(evidence: "Evidence") -> None:
    from engine.presenting import answer, overview
    from engine.presenting.standings import standings

    with progress_bar("Summing up") as progress:
        found = standings(evidence, evidence.design.headline, part(progress, 0, 2))
        others = overview.other_metrics(evidence, part(progress, 1, 2))
    lead = [*found.answer(), *found.cautions()] if found else answer.comparison(evidence, evidence.design.headline)
    say(overview.extent(evidence), "", *lead)
    say_tables(overview.tables(evidence, found))
    say(*["", "Other metrics"] * bool(others), *others)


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
