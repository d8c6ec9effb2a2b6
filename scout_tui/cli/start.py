"""The app's flags, and the command that opens it on files."""

from pathlib import Path

import click

from scout_tui.cli import options
from scout_tui.cli.opening import CHARSET_VARIABLE, DEFAULT_FOLDER, launch
from scout_tui.cli.options import Command
from scout_tui.cli.output import load


def app_options(command: Command) -> Command:
    folder = click.option(
        "--dir", "folder", metavar="DIR", type=options.PATH, help=f"The session folder. Default: {DEFAULT_FOLDER}."
    )
    charset = click.option(
        "--charset",
        type=click.Choice(["braille", "blocks", "ascii"]),
        envvar=CHARSET_VARIABLE,
        show_envvar=True,
        help="What charts are drawn with. Default: braille, or ascii where the locale is not UTF-8.",
    )
    return folder(charset(command))


@click.command("open")
@options.session_files
@app_options
@click.pass_obj
def open_(
    outer: tuple[Path | None, str | None], files: tuple[Path, ...], folder: Path | None, charset: str | None
) -> None:
    """Open the app on saved sessions and their report.

    The report is a FILE that ends in .md, or else report.md beside the first session.
    """
    report = next((file for file in files if file.suffix.lower() == ".md"), None)
    sessions = [load(file) for file in files if file != report]
    launch(folder or outer[0] or files[0].parent, charset or outer[1], sessions, report)
