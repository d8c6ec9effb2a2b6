"""Commands that read session files: `show`, `diff`, `verify` and `export`."""

from pathlib import Path

import click

from engine.errors import InputError
from engine.text.phrases import counted
from scout_tui.cli import options
from scout_tui.cli.output import load, progress_bar, say, say_summary, say_tables

MOST_RUNS = 500
"""Of more imported runs, `show` lists none unless it is asked to."""


@click.command(epilog="Example: scout-tui show mine.toml --condition Hopper --metric return")
@click.argument("file", type=options.PATH)
@click.option("--method", "methods", metavar="NAME", multiple=True, help="Only this method. May be repeated.")
@click.option(
    "--condition", "conditions", metavar="NAME", multiple=True, help="Only this condition, in full. Likewise."
)
@click.option("--metric", "metrics", metavar="NAME", multiple=True, help="Only this metric. Likewise.")
@click.option("--all", "whole", is_flag=True, help="Every table in full, however large the study.")
@options.as_json
def show(
    file: Path,
    methods: tuple[str, ...],
    conditions: tuple[str, ...],
    metrics: tuple[str, ...],
    whole: bool,
    as_json: bool,
) -> None:
    """Print a session's settings, runs, results and comparisons.

    A study of several conditions is also summed up over them. A large one gets an overview.
    """
    from engine.evidence.narrowing import narrowed
    from engine.presenting import summaries
    from sessions.confirm import attempts_at
    from sessions.export import session_json

    chosen = bool(methods or conditions or metrics)
    if as_json and chosen:
        raise InputError("--json prints the whole session, so it takes no --method, --condition or --metric")
    saved = load(file)
    if as_json:
        with progress_bar("Testing") as progress:
            click.echo(session_json(saved, progress), nl=False)
        return
    evidence, design = saved.evidence, saved.evidence.design
    options.check_names("method", methods, [method.name for method in design.methods])
    options.check_names("condition", conditions, [condition.name for condition in design.conditions])
    options.check_names("metric", metrics, [metric.name for metric in design.results])
    evidence = narrowed(evidence, methods, conditions, metrics) if chosen else evidence
    whole = whole or bool(conditions)
    if not say_summary(evidence, tested=True, whole=whole):
        return
    if attempts := attempts_at(saved):
        say(f"This study has had {counted(attempts, 'attempt')} at confirmation.")
    runs = sum(len(evidence.samples[key].seeds) for key in evidence.measured(evidence.design.headline))
    if whole or evidence.round is not None or runs <= MOST_RUNS:
        say_tables([summaries.runs(evidence), *([] if chosen else saved.session.breakdowns())])
    else:
        say(f"--all also lists the {runs:,} runs.")


@click.command(epilog="Example: scout-tui diff plain.toml bonus.toml")
@click.argument("a", type=options.PATH)
@click.argument("b", type=options.PATH)
@options.as_json
def diff(a: Path, b: Path, as_json: bool) -> int:
    """Print what changed from A to B. Exits 1 if they differ."""
    from engine.presenting.diff import Diff
    from engine.presenting.display import headline_text
    from sessions.export import diff_json

    found = Diff(load(a).evidence, load(b).evidence)
    if as_json:
        with progress_bar("Testing") as progress:
            click.echo(diff_json(found, progress), nl=False)
    else:
        say(f"A: {a} ({headline_text(found.a)})", f"B: {b} ({headline_text(found.b)})")
        say(*(f"WARNING: {side.doubt}" for side in (found.a, found.b) if side.doubt))
        say("", *found.changes(), *found.cautions())
        with progress_bar("Testing") as progress:
            table = found.result_table(progress=progress)
        say_tables([table])
        say("", *found.run_changes())
    return int(found.differs)


@click.command(epilog="Example: scout-tui verify scout-sessions/*.toml")
@options.session_files
def verify(files: tuple[Path, ...]) -> int:
    """Replay lab sessions and name each value that differs. Exits 1 if any does."""
    from engine.studies.replay import CAVEAT
    from sessions.verify import verification

    failed = False
    for file in files:
        with progress_bar("Replaying") as progress:
            differs, lines = verification(file, progress)
        say(*lines)
        failed |= differs
    say(CAVEAT)
    return int(failed)


@click.command(epilog="Example: scout-tui export choice.toml --as csv -o results.csv")
@click.argument("file", type=options.PATH)
@click.option("--as", "kind", type=click.Choice(["json", "csv", "md"]), default="csv", show_default=True)
@options.output("Write to a file instead of standard output.")
@options.force
def export(file: Path, kind: str, output: Path | None, force: bool) -> None:
    """Export a session as JSON, or its results as CSV or Markdown."""
    from sessions import disk
    from sessions.export import EXPORTS

    if output:
        disk.check_free(output, force, [file])
    saved = load(file)
    with progress_bar("Testing") as progress:
        text = EXPORTS[kind](saved, progress)
    if output:
        disk.write(output, text, force)
    else:
        click.echo(text, nl=False)
