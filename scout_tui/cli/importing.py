"""The `import` command."""

import gc
import sys
from importlib import import_module
from pathlib import Path
from threading import Thread
from typing import Any

import click

from scout_tui.cli import options
from scout_tui.cli.output import progress_bar, say, say_summary
from sessions.importing.flags import FLAGS
from sessions.importing.options import Options

EXAMPLES = """\b
Examples:
  scout-tui import runs -o mine.toml
  scout-tui import sweep.csv -o mine.toml --method algo --method lr --where split=test
  scout-tui import logs -o mine.toml --pattern '{method}_s{seed}/progress.txt' --summary mean-last:5"""


def _with_flags(command: options.Command) -> options.Command:
    for flag in reversed(FLAGS.values()):
        takes: dict[str, Any] = {"is_flag": True}
        if isinstance(flag.takes, tuple):
            takes = {"type": click.Choice(flag.takes)}
        elif flag.takes:
            takes = {"type": flag.parse, "metavar": flag.takes, "multiple": flag.is_repeated}
        command = click.option(f"--{flag.name}", help=flag.help, **takes)(command)
    return command


@click.command("import", epilog=EXAMPLES)
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=options.PATH)
@options.output("The session file to make.", required=True)
@_with_flags
@options.force
def import_(paths: tuple[Path, ...], output: Path, force: bool, **given: Any) -> None:
    """Make a session from your own results.

    Reads tables (CSV, JSON, Parquet, Excel, NumPy) and the logs of Stable-Baselines3, Ray Tune, MLflow,
    Weights & Biases, Lightning and TensorBoard. The flags are for what the files do not make plain.
    """
    gc.set_threshold(1_000_000)  # loading the libraries makes no garbage
    from sessions import disk
    from sessions.importing.assemble import import_results
    from sessions.importing.files import files_read

    chosen = Options(**given)
    disk.check_free(output, force, files_read(paths, chosen))
    Thread(target=_load_ahead).start()
    with progress_bar("Reading") as progress:
        session, account = import_results(paths, chosen, progress)
    from sessions import store

    store.save(session, output, force)
    say(*account, "")
    say_summary(session.evidence)
    say(f"Saved to {output}.")


def _load_ahead() -> None:
    """Parsing leaves the interpreter free, so the libraries that are needed after it can load meanwhile."""
    sys.setswitchinterval(0.0005)  # or the parser would wait 5 ms for the interpreter at each of its returns
    import_module("pyarrow.compute")
    import_module("scipy.special")
    import_module("sessions.store")
