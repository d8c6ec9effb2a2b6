"""The `scout-tui` command. Commands import NumPy and Textual only when they run, to start quickly."""

import atexit
import gc
import io
import os
import signal
import sys
from pathlib import Path

import click

from engine.errors import InputError
from scout_tui.cli import files, importing, publishing, reports, run, start, studies
from scout_tui.cli.output import warn

EXAMPLES = """\b
Examples:
  scout-tui                                  open the app
  scout-tui run choice -o plain.toml         train, and freeze the last round
  scout-tui run choice --bonus 8 -o bonus.toml
  scout-tui diff plain.toml bonus.toml       see what the bonus changed
  scout-tui draft plain.toml > report.md     start a report
  scout-tui check report.md plain.toml       check each sentence

Exit codes: 0 fine, 1 findings, 2 bad input."""


@click.group(invoke_without_command=True, epilog=EXAMPLES, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="scout-tui", message="scout-tui %(version)s")
@start.app_options
@click.pass_context
def scout(context: click.Context, folder: Path | None, charset: str | None) -> None:
    """Compare learning algorithms fairly, and report no more than the data show.

    With no command, opens the app on the choice lab.
    """
    context.obj = (folder, charset)
    if context.invoked_subcommand is None:
        start.launch(folder, charset, ())


for command in (
    start.open_,
    run.run,
    studies.sweep,
    run.confirm,
    files.show,
    files.diff,
    studies.compare,
    files.verify,
    files.export,
    reports.check,
    reports.claim,
    reports.prompt,
    reports.draft,
    publishing.publish,
    importing.import_,
):
    scout.add_command(command)


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are tiny; a pool only costs start-up time
    gc.set_threshold(50_000)  # most of what is made lives to the end
    atexit.register(gc.freeze)  # or leaving would search every library's objects for cycles
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        sys.exit(scout.main(prog_name="scout-tui", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(2)
    except (InputError, click.ClickException, OSError) as error:
        message = error.format_message() if isinstance(error, click.ClickException) else str(error)
        warn(message)
        sys.exit(2)
    except click.Abort:
        sys.exit(128 + signal.SIGINT)
