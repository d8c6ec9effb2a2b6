"""Commands that train: `run` for each lab, and `confirm`."""

from pathlib import Path

import click

from engine.errors import InputError
from engine.evidence.design import Criterion
from engine.evidence.settings import Value
from engine.labs import LABS
from engine.labs.lab import CRITERION, Lab
from scout_tui.cli import options
from scout_tui.cli.output import load, load_each, progress_bar, say, say_summary, say_tables


@click.group()
def run() -> None:
    """Train a lab's methods and print the summary."""


def _lab_command(lab: Lab) -> click.Command:
    @options.setting_flag(CRITERION)
    @click.option("--round", "round_", metavar="N", type=int, help="The round to report. Default: the last.")
    @options.output("Freeze that round to a session file.")
    @options.force
    def train(criterion: float, round_: int | None, output: Path | None, force: bool, **given: Value) -> None:
        settings = {name: given[name] for name in lab.defaults}
        round_ = lab.rounds(settings)[-1] if round_ is None else round_
        try:
            lab.check_round(settings, round_)
        except InputError as error:
            raise InputError(f"--{error}") from None
        from engine.presenting.summaries import counters
        from engine.studies.study import Study
        from sessions import disk, store

        if output:
            disk.check_free(output, force)
        with progress_bar("Training") as progress:
            session = Study(lab, settings).freeze(round_, Criterion(criterion), progress)
        if output:
            store.save(session, output, force)
        say_summary(session.evidence)
        say_tables([counters(session.evidence)])
        if output:
            say("", f"Froze round {round_} to {output}.")

    for setting in reversed(lab.settings):
        train = options.setting_flag(setting)(train)
    example = f"Example: scout-tui run {lab.name} --seeds 1-10 -o {lab.name}.toml"
    return click.command(lab.name, help=lab.summary, epilog=example)(train)


for _lab in LABS.values():
    run.add_command(_lab_command(_lab))


@click.command(epilog="Example: scout-tui confirm choice.toml -o again.toml --report report.md")
@click.argument("file", type=options.PATH)
@options.output("The new session file.", required=True)
@click.option("--report", metavar="REPORT.md", type=options.PATH, help="Default: report.md beside FILE, if any.")
@options.force
def confirm(file: Path, output: Path, report: Path | None, force: bool) -> None:
    """Repeat a frozen study on seeds that have not been looked at.

    Shows which of the report's sentences survive. Every attempt is counted in confirmations.jsonl.
    """
    from sessions import confirm as confirming
    from sessions import disk, sidecar, store
    from sessions.report import DEFAULT_NAME, read_report
    from sessions.survival import survival_lines

    saved = load(file)
    beside = file.with_name(DEFAULT_NAME)
    ledgers = (path.parent / confirming.LEDGER for path in (file, output))
    disk.check_free(output, force, [file, report or beside, sidecar.path_for(report or beside), *ledgers])
    text = read_report(report or beside) if report or beside.is_file() else None
    kept = sidecar.read(report or beside)
    listed = kept.evidence_paths(report or beside)
    evidence = load_each(listed) if file.resolve() in map(Path.resolve, listed) else [saved]
    with progress_bar("Training") as progress:
        fresh = confirming.confirm(saved, output.parent, progress)
    store.save(fresh, output, force)
    say_summary(fresh.evidence)
    if text is not None:
        say("", *survival_lines(text, report or beside, kept, evidence, saved, store.Saved.at(output, fresh)))
    say("", f"Saved to {output}.")
