"""The `import` command."""

import sys
from importlib import import_module
from pathlib import Path
from threading import Thread
from typing import Any, get_args

import click

from engine.evidence.settings import Real
from scout_tui.cli import options
from scout_tui.cli.output import progress_bar, say, say_summary
from sessions.importing.options import Columns, Options, Repeats, Rows

AT = Real(name="at", default=0.0, presets=(), help="The step to compare curves at, if not the last that all share.")
BAR = Real(name="criterion", default=0.0, presets=(), help="The bar that the headline's whole interval must clear.")

EXAMPLES = """\b
Examples:
  scout-tui import runs -o mine.toml
  scout-tui import sweep.csv -o mine.toml --method algo --method lr --where split=test
  scout-tui import logs -o mine.toml --pattern '{method}_s{seed}/progress.txt' --summary mean-last:5"""


@click.command("import", epilog=EXAMPLES)
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=options.PATH)
@options.output("The session file to make.", required=True)
@click.option("--method", metavar="COL", multiple=True, help="The column that names the method; several are joined.")
@click.option("--condition", metavar="COL", multiple=True, help="The column that names the task; several are joined.")
@click.option("--seed", metavar="COL", multiple=True, help="The column that names the seed; several are joined.")
@click.option("--step", metavar="COL", help="The column that holds a curve's steps.")
@click.option("--metric", metavar="COL", multiple=True, help="A column or tag of results; the first is the headline.")
@click.option("--ignore", metavar="COL", multiple=True, help="A column that varies and means nothing.")
@click.option("--where", metavar="COL=VALUE", multiple=True, help="Keep only these rows.")
@click.option("--pattern", metavar="GLOB", help="Names in the paths or run names, like '{method}/{condition}.csv'.")
@click.option("--rows", type=click.Choice(get_args(Rows)), help="What rows are, with no seed or step column.")
@click.option("--columns", type=click.Choice(get_args(Columns)), help="What the headings of a wide table are.")
@click.option("--repeats", type=click.Choice(get_args(Repeats)), help="What to take of a run's values at one step.")
@options.setting_flag(AT, default=False)
@click.option("--summary", metavar="last|best|mean-last:N", help="Take one value from each run's own curve.")
@click.option("--skip-missing", is_flag=True, help="Leave out runs that stopped short or have no value, on the record.")
@click.option("--unpaired", is_flag=True, help="Runs with the same seed have nothing in common.")
@click.option("--lower-is-better", metavar="METRIC", multiple=True, help="A metric that should be small.")
@click.option("--higher-is-better", metavar="METRIC", multiple=True, help="A metric that should be large.")
@options.setting_flag(BAR, default=False)
@click.option("--normalise", metavar="FILE", type=options.PATH, help="A CSV of condition,low,high, for aggregates.")
@click.option("--alias", metavar="NAME=WORDS", multiple=True, help="Another name that reports may use.")
@click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark, where 1,234 is ambiguous.")
@click.option("--encoding", metavar="NAME", help="The files' encoding, like cp932, if it is not UTF-8.")
@options.force
def import_(paths: tuple[Path, ...], output: Path, force: bool, **given: Any) -> None:
    """Make a session from your own results.

    Reads tables (CSV, JSON, Parquet, Excel, NumPy) and the logs of Stable-Baselines3, Ray Tune, MLflow,
    Weights & Biases, Lightning and TensorBoard. The flags are for what the files do not make plain.
    """
    from sessions import store
    from sessions.importing.assemble import import_results
    from sessions.importing.files import files_read

    chosen = Options(**given)
    store.check_free(output, force, files_read(paths, chosen))
    Thread(target=_load_ahead).start()
    with progress_bar("Reading") as progress:
        session, account = import_results(paths, chosen, progress)
    store.save(session, output, force)
    say(*account, "")
    say_summary(session.evidence)
    say(f"Saved to {output}.")


def _load_ahead() -> None:
    """Parsing leaves the interpreter free, so the libraries that are needed after it can load meanwhile."""
    sys.setswitchinterval(0.0005)  # or the parser would wait 5 ms for the interpreter at each of its returns
    import_module("pyarrow.compute")
    import_module("scipy.special")
