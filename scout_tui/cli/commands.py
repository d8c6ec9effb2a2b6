"""Every command. They import NumPy and Textual only when they run, to start quickly."""

import signal
import sys
from pathlib import Path

import click

from scout_tui.cli import files, importing, publishing, reports, run, start, studies
from scout_tui.cli.opening import launch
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
        launch(folder, charset)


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


def dispatch() -> None:
    try:
        sys.exit(scout.main(prog_name="scout-tui", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(2)
    except click.ClickException as error:
        warn(error.format_message())
        sys.exit(2)
    except click.Abort:
        sys.exit(128 + signal.SIGINT)
