"""`check FOLDER`: a row for each report."""

from pathlib import Path

import click

from engine.claims.findings import Source, Verdict
from engine.text.phrases import counted, listed
from engine.text.table import Table
from scout_tui.cli.output import progress_bar, say, warn
from scout_tui.cli.verdicts import checked_json, fails
from scout_tui.layout import table_lines
from sessions.classroom import Classroom, Marked
from sessions.export import as_json as json_text

KEY = (
    "confirmed: readings that the writer confirmed. open: checklist items. no replay: sessions that do not replay.",
    "draft: the share of its sentences that `draft` writes word for word.",
)


def check_folder(folder: Path, as_json: bool, strict: bool) -> int:
    """The exit code is the worst that any one report would have had."""
    room = Classroom(folder)
    with progress_bar("Checking") as progress:
        rows = room.marked(rewriting=as_json, progress=progress)
    errors = [row.error for row in rows if row.error]
    if as_json:
        reports = [_json(row) for row in rows]
        click.echo(json_text({"reports": reports, "unlisted": list(map(str, room.unlisted))}), nl=False)
    else:
        words = [verdict.word for verdict in reversed(Verdict)]
        headings = ["report", *words, "confirmed", "open", "no replay", "draft"]
        say(*table_lines(Table("", headings, [_cells(row, folder, len(headings)) for row in rows])), "", *KEY)
        say(*(f"WARNING: {row.path}: {doubt}" for row in rows for doubt in row.doubts))
        say(*(f"NOT CHECKED: {error}" for error in errors))
        if room.unlisted:
            say(f"Passed over, with no evidence listed beside them: {listed(room.unlisted, 40)}")
    if errors:
        warn(f"{len(errors):,} of {counted(len(rows), 'report')} could not be checked; the first is {errors[0]}")
    return 2 if errors else int(any(fails(row.checked, strict) for row in rows))


def _cells(row: Marked, folder: Path, columns: int) -> list[str]:
    name = str(row.path.relative_to(folder))
    if row.error:
        return [name, "NOT CHECKED", *[""] * (columns - 2)]
    verdicts = (row.counts[verdict] for verdict in reversed(Verdict))
    counts = (*verdicts, row.read_by(Source.WRITER), len(row.checked.checklist), len(row.doubts))
    return [name, *map(str, counts), "" if row.draft_share is None else f"{row.draft_share:.0%}"]


def _json(row: Marked) -> dict[str, object]:
    figures = {
        "counts": {verdict.word: row.counts[verdict] for verdict in reversed(Verdict)},
        "confirmed": row.read_by(Source.WRITER),
        "read_by_model": row.read_by(Source.MODEL),
        "open": len(row.checked.checklist),
        "not_replaying": len(row.doubts),
        "draft_share": row.draft_share,
    }
    known = dict.fromkeys(figures) if row.error else figures
    return {"path": str(row.path), "error": row.error, **known, **checked_json(row.checked, row.doubts)}
