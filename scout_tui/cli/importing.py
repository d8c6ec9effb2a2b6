"""The `import` command."""

import unicodedata
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from engine.errors import InputError
from engine.evidence.settings import Real
from scout_tui.cli import options
from scout_tui.cli.output import progress_bar, say, say_summary

AT = Real(name="at", default=0.0, presets=(), help="The step to compare curves at, if not the last that all share.")
BAR = Real(name="criterion", default=0.0, presets=(), help="The bar that the headline's whole interval must clear.")

EXAMPLES = """\b
Examples:
  scout-tui import results.csv -o mine.toml --lower-is-better drift
  scout-tui import logs -o mine.toml --pattern '{method}_s{seed}/progress.txt'"""


@click.command("import", epilog=EXAMPLES)
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=options.PATH)
@options.output("The session file to make.", required=True)
@click.option("--method", metavar="COL", help="The column that names the method.")
@click.option("--condition", metavar="COL", help="The column that names the task or condition.")
@click.option("--seed", metavar="COL", help="The column that names the seed.")
@click.option("--step", metavar="COL", help="The column that holds a curve's steps.")
@click.option(
    "--metric", "metrics", metavar="COL", multiple=True, help="A column of results; the first is the headline."
)
@options.setting_flag(AT, default=False)
@click.option("--lower-is-better", metavar="METRIC", multiple=True, help="A metric that should be small.")
@click.option("--higher-is-better", metavar="METRIC", multiple=True, help="A metric that should be large.")
@click.option("--pattern", metavar="GLOB", help="Names in the paths, like '{method}/{condition}.csv'.")
@options.setting_flag(BAR, default=False)
@click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark, where 1,234 is ambiguous.")
@click.option("--skip-missing", is_flag=True, help="Leave out runs whose value is missing or NaN, on the record.")
@click.option("--alias", "aliases", metavar="NAME=WORDS", multiple=True, help="Another name that reports may use.")
@options.force
def import_(paths: tuple[Path, ...], output: Path, aliases: tuple[str, ...], force: bool, **given: Any) -> None:
    """Make a session from your own results.

    Reads a long table, a wide one (a column per method or per seed), or one file per run.
    The flags are for what the headers do not make plain.
    """
    from sessions import store
    from sessions.importing.assemble import import_results
    from sessions.importing.options import Options
    from sessions.importing.paths import find_files

    store.check_free(output, force, find_files(paths, given["pattern"], notes=[]))
    with progress_bar("Reading") as progress:
        session, account = import_results(paths, Options(**given), progress)
    session = replace(session, aliases=_aliases(aliases))
    session.evidence.design.check_aliases(session.aliases)
    store.save(session, output, force)
    say(*account, "")
    say_summary(session.evidence)
    say(f"Saved to {output}.")


def _aliases(given: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    aliases: dict[str, tuple[str, ...]] = {}
    for text in given:
        name, _, words = (part.strip() for part in unicodedata.normalize("NFC", text).partition("="))
        if not 0 < len(words) <= 200:
            raise InputError(f"--alias must be like 'PPO=the baseline', not {text[:40]!r}")
        aliases[name] = (*aliases.get(name, ()), words)
    return aliases
