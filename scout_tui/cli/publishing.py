"""`publish`: a report as one page to hand in."""

from pathlib import Path

import click

from engine.errors import InputError
from engine.text.phrases import counted
from scout_tui.cli import options
from scout_tui.cli.output import progress_bar, say, warn
from scout_tui.cli.reports import opened, report_file


@click.command(epilog="Example: scout-tui publish report.md -o report.html --figures figures")
@report_file
@options.any_session_files
@options.output("The page. Default: REPORT.html.")
@click.option("--figures", metavar="DIR", type=options.PATH, help="Also save each figure there, as SVG and PNG.")
@options.force
def publish(report: Path, files: tuple[Path, ...], output: Path | None, figures: Path | None, force: bool) -> None:
    """Write the report, its verdicts and its evidence as an HTML page.

    With no FILE, the sessions are those that REPORT.scout.toml names.
    """
    from engine.progress import part
    from sessions import disk, sidecar
    from sessions.publishing.formats import FORMATS

    text, kept, checker, sessions = opened(report, files)
    output = output or report.with_suffix(".html")
    inputs = [report, sidecar.path_for(report), *files, *kept.evidence_paths(report)]
    disk.check_free(output, force, inputs)
    if figures and figures.exists() and not figures.is_dir():
        raise InputError(f"--figures {figures}: is a file, not a folder")
    from sessions.publishing.page import page

    with progress_bar("Publishing") as progress:
        checked = checker.check(text, part(progress, 0, 2), kept.readings)
        made = page(report, text, checked, sessions, checker.body.main, part(progress, 1, 2))
    if figures:
        exports = [
            (figures / f"{exhibit.stem(number)}.{kind}", exhibit.drawing, kind)
            for number, exhibit in enumerate(made.exhibits, 1)
            for kind in FORMATS
        ]
        with disk.naming(figures, "written"):
            figures.mkdir(parents=True, exist_ok=True)
        for path, *_ in exports:
            disk.check_free(path, force, [*inputs, output])
        for path, drawing, kind in exports:
            disk.write(path, drawing.rendered(kind), force)
    disk.write(output, made.html, force)
    for warning in made.warnings:
        warn(warning)
    say(f"Published {output}: {checked.tally}.")
    if figures:
        say(f"Saved {counted(len(made.exhibits), 'figure')} in {figures}, as SVG and PNG.")
