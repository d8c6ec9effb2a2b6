"""Starting the app."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from engine.errors import InputError
from scout_tui.cli import options
from scout_tui.cli.options import Command
from scout_tui.cli.output import load

DEFAULT_FOLDER = Path("scout-sessions")


def app_options(command: Command) -> Command:
    folder = click.option(
        "--dir", "folder", metavar="DIR", type=options.PATH, help=f"The session folder. Default: {DEFAULT_FOLDER}."
    )
    charset = click.option(
        "--charset",
        type=click.Choice(["braille", "blocks", "ascii"]),
        envvar="SCOUT_TUI_CHARSET",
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
    launch(folder or outer[0] or files[0].parent, charset or outer[1], files)


def launch(folder: Path | None, charset: str | None, files: Sequence[Path]) -> None:
    folder = folder or DEFAULT_FOLDER
    report = next((file for file in files if file.suffix.lower() == ".md"), None)
    sessions = [load(file) for file in files if file != report]
    if folder.exists() and not folder.is_dir():
        raise InputError(f"--dir {folder}: is a file, not a folder")
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError(
            "the app needs a terminal (over SSH, use ssh -t). Without one, use the subcommands "
            "run, show, diff, draft and check: see scout-tui --help"
        )
    from scout_tui.app.launch import run_app

    run_app(folder, charset, sessions, report)
