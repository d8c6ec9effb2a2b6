"""Commands about several sessions at once: `sweep` for each lab, and `compare`."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from engine.errors import InputError
from engine.evidence.design import Criterion
from engine.evidence.settings import Value
from engine.labs import LABS
from engine.labs.lab import CRITERION, Lab
from engine.studies.sweep import MOST_SEEDS, MOST_SESSIONS, Sweep, can_be_swept
from engine.text.phrases import counted
from scout_tui.cli import options
from scout_tui.cli.opening import DEFAULT_FOLDER
from scout_tui.cli.output import load, progress_bar, say, say_tables, warn

if TYPE_CHECKING:
    from engine.evidence.design import Metric
    from engine.presenting.comparison import Comparison, Row
    from sessions.store import Saved

figure_flag = click.option(
    "--figure", metavar="FILE", type=options.PATH, help="Also draw it to this .svg or .png file."
)


@click.group(epilog=f"A sweep may have {MOST_SESSIONS} sessions, and {MOST_SEEDS:,} seeds over them all.")
def sweep() -> None:
    """Freeze a session for each value of a setting.

    With several settings, there is one for each combination.
    """


def _lab_command(lab: Lab) -> click.Command:
    @options.setting_flag(CRITERION)
    @click.option("--dir", "folder", metavar="DIR", type=options.PATH, help=f"Default: {DEFAULT_FOLDER}.")
    @figure_flag
    @options.force
    @click.pass_obj
    def freeze(
        outer: tuple[Path | None, str | None],
        /,
        criterion: float,
        folder: Path | None,
        figure: Path | None,
        force: bool,
        seeds: Value,
        **given: tuple[Value, ...],
    ) -> None:
        plan = Sweep(lab, {**lab.defaults, "seeds": seeds}, {name: values for name, values in given.items() if values})
        folder = folder or outer[0] or DEFAULT_FOLDER
        if folder.exists() and not folder.is_dir():
            raise InputError(f"--dir {folder}: is a file, not a folder")
        from engine.presenting.comparison import by_task, invited

        _check_figure(figure, force)
        frozen = _frozen(plan, Criterion(criterion), folder)
        (comparison,) = by_task([saved.evidence for saved in frozen])
        metric, condition = lab.headline, comparison.main_condition
        rows = comparison.rows(metric, condition)
        _say_comparison(comparison, metric, condition, rows)
        say(invited(len(plan), "sessions", " of each result") or "2 sessions invite 1 comparison of each result.")
        if figure:
            from sessions.publishing import figures

            drawn = figures.against_setting(comparison, metric, [condition]) if comparison.swept else None
            figures.save(drawn or figures.dot_plot(comparison, metric, {condition: rows}), figure, force)
        say("", f"Froze {len(frozen)} sessions in {folder}.")

    for setting in reversed(lab.settings):
        freeze = (options.values_flag if can_be_swept(setting) else options.setting_flag)(setting)(freeze)
    shown = lab.settings[2]
    example = f"Example: scout-tui sweep {lab.name} --{shown.label} {','.join(map(shown.show, shown.presets))}"
    return click.command(lab.name, help=lab.summary, epilog=example)(freeze)


for _lab in LABS.values():
    sweep.add_command(_lab_command(_lab))


def _frozen(plan: Sweep, criterion: Criterion, folder: Path) -> list["Saved"]:
    from sessions.sweeping import freeze_each

    frozen: list[Saved] = []
    try:
        with progress_bar("Sweeping") as progress:
            frozen.extend(freeze_each(plan, criterion, folder, progress))
    except KeyboardInterrupt:
        warn(f"stopped after {len(frozen)} of {len(plan)} sessions, which are kept in {folder}")
        raise
    return frozen


@click.command(epilog="Example: scout-tui compare scout-sessions/reach*.toml --figure reach.svg")
@options.session_files
@click.option("--metric", metavar="NAME", help="Default: the headline.")
@click.option("--condition", metavar="NAME", help="Default: the one that the criterion judges, or else the first.")
@click.option("--rows", metavar="LIST", help="Only these rows, like 1,3,4. The plot says how many it leaves out.")
@figure_flag
@options.force
@options.as_json
def compare(
    files: tuple[Path, ...],
    metric: str | None,
    condition: str | None,
    rows: str | None,
    figure: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Set any number of sessions side by side.

    Each configuration has a row.
    """
    from engine.presenting.comparison import DIFFERENT_TASKS, by_task, chosen_rows, invited
    from sessions.export import comparison_json
    from sessions.store import named_apart

    _check_figure(figure, force, files)
    loaded = [load(path) for path in dict.fromkeys(files)]
    tasks = by_task(named_apart(loaded))
    if len(tasks) > 1 and (figure or rows):
        raise InputError(f"--{'figure' if figure else 'rows'}: these sessions come from different tasks; give one's")
    options.check_names("metric", [metric], [own.name for task in tasks for own in task.metrics])
    options.check_names("condition", [condition], [own for task in tasks for own in task.conditions if own])
    if as_json:
        click.echo(comparison_json(loaded, tasks), nl=False)
    elif len(tasks) > 1:
        say(DIFFERENT_TASKS, "")
    for task in tasks:
        shown = next((own for own in task.metrics if own.name == metric), task.design.headline)
        where = condition if condition and condition in task.conditions else task.main_condition
        every = task.rows(shown, where)
        if not every:
            raise InputError(f"--metric: no session has {shown.name} in {where}")
        try:
            chosen = chosen_rows(every, rows or "")
        except InputError as error:
            raise InputError(f"--{error}") from None
        if not as_json:
            say(*[""] * (task is not tasks[0]))
            _say_comparison(task, shown, where, chosen)
            say(*filter(None, [invited(len(every), "rows")]))
        if figure:
            from sessions.publishing import figures

            figures.save(figures.dot_plot(task, shown, {where: chosen}), figure, force)


def _check_figure(figure: Path | None, force: bool, inputs: Sequence[Path] = ()) -> None:
    from sessions import disk
    from sessions.publishing.formats import format_of

    if figure:
        format_of(figure)
        disk.check_free(figure, force, inputs)


def _say_comparison(task: "Comparison", metric: "Metric", condition: str | None, rows: list["Row"]) -> None:
    from scout_tui.app.drawing.configurations import row_plot

    say(f"{task.task}: {counted(len(task.files), 'session')}")
    say(*(f"WARNING: {file.doubt}" for file in task.files if file.doubt))
    say_tables([task.settings_table()] * (len(task.files) > 1))
    plot = row_plot(task, metric, condition, rows, max(shutil.get_terminal_size((100, 0)).columns, 80))
    say("", task.title(metric, condition), *(line.plain.rstrip() for line in plot.lines))
    say("", *filter(None, [task.left_out(metric, condition, rows)]), *task.cautions())
