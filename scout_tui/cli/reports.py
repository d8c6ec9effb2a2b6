"""Commands about reports: `check`, `claim`, `prompt` and `draft`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from engine.errors import InputError
from scout_tui.cli import options
from scout_tui.cli.output import load_each, progress_bar, say, warn

if TYPE_CHECKING:
    from engine.claims.checker import Checker
    from engine.claims.findings import Finding
    from sessions.sidecar import Sidecar
    from sessions.store import Saved

report_file = click.argument("report", metavar="REPORT.md", type=options.PATH)
strict_flag = click.option("--strict", is_flag=True, help="Also fail on what is unchecked, and on a checklist rule.")


@click.command(epilog="Example: scout-tui check report.md plain.toml bonus.toml --strict")
@click.argument("report", metavar="REPORT.md|FOLDER", type=options.PATH)
@options.any_session_files
@options.as_json
@strict_flag
@click.option("--reader", metavar="COMMAND", envvar="SCOUT_TUI_READER", help="Have this command's model read it too.")
@click.option(
    "--reader-timeout",
    metavar="SECONDS",
    type=click.FloatRange(0, min_open=True),
    default=600.0,
    help="For each part. Default: 600.",
)
@click.option("--reply", metavar="FILE", type=options.PATH, help="Take a model's answer to `prompt` from this file.")
def check(
    report: Path,
    files: tuple[Path, ...],
    as_json: bool,
    strict: bool,
    reader: str | None,
    reader_timeout: float,
    reply: Path | None,
) -> int:
    """Check each sentence of a report against the sessions.

    With no FILE, they are those that REPORT.scout.toml names. Exits 1 if a sentence is overclaimed or contradicted.

    Given a FOLDER, checks every report under it that has such a file, and prints a row for each.
    """
    from engine.claims.findings import Verdict
    from scout_tui.cli.verdicts import checked_json, fails
    from sessions.export import as_json as json_text

    if report.is_dir():
        from scout_tui.cli.classroom import check_folder

        asked = click.get_current_context().get_parameter_source("reader") is ParameterSource.COMMANDLINE
        if files or reply or asked:
            raise InputError(f"{report}: is a folder, so it takes no FILE, --reader or --reply")
        return check_folder(report, as_json, strict)
    text, sidecar, checker, _ = opened(report, files)
    if reply or reader:
        sidecar = _read_by_a_model(report, text, sidecar, checker, reply or reader or "", reader_timeout)
    with progress_bar("Checking") as progress:
        checked = checker.check(text, progress, sidecar.readings)
    doubts = [file.doubt for file in checker.body.files if file.doubt]

    if as_json:
        click.echo(json_text(checked_json(checked, doubts)), nl=False)
    else:
        lines = [f"WARNING: {doubt}" for doubt in doubts]
        for found in checked.findings:
            if found.verdict is not Verdict.PROSE or found.read_by != "built-in":
                lines += [
                    f"{report}:{found.line}:{found.column}: {found.verdict.word}: {found.reason}",
                    *_details(found),
                ]
        lines += [f"{report}: {item.rule}: {item.message}" for item in checked.checklist]
        say(*lines, checked.tally)
    return int(fails(checked, strict))


@click.command(
    epilog="Example: scout-tui claim '[reward] > [clone]' plain.toml", context_settings={"ignore_unknown_options": True}
)
@click.argument("reading")
@options.session_files
@options.as_json
@strict_flag
def claim(reading: str, files: tuple[Path, ...], as_json: bool, strict: bool) -> int:
    """Judge one reading, written in the claim notation.

    Exits 1 if it is overclaimed or contradicted.
    """
    from engine.claims.checker import Checker
    from engine.claims.notation.parsing import parse
    from scout_tui.cli.verdicts import finding_json
    from sessions.export import as_json as json_text

    parsed = parse(reading)
    found = Checker([saved.evidence for saved in load_each(files)]).claim(parsed)
    if as_json:
        click.echo(json_text(finding_json(found)), nl=False)
    else:
        say(
            f"{found.verdict.word}: {found.reason}",
            f"    says: {found.says}",
            *(f"    advice: {own}" for own in found.advice),
        )
    return int(found.verdict.flagged or (strict and found.verdict.word == "unchecked"))


@click.command(epilog="Example: scout-tui prompt report.md plain.toml > prompt.txt")
@report_file
@options.any_session_files
@click.option("--part", metavar="N", type=click.IntRange(1), help="Only the Nth part, of 80 sentences.")
def prompt(report: Path, files: tuple[Path, ...], part: int | None) -> None:
    """Print what to ask a language model, for `check --reply`.

    It holds the notation, the names and settings, and the sentences that have no stored reading. It holds no result.
    """
    from engine.claims.prompting import PART, questions

    text, sidecar, checker, _ = opened(report, files)
    asked = questions(text, checker, sidecar.readings, PART if part else None)
    if not asked:
        warn("every sentence has a stored reading, so there is nothing to ask")
    elif (part or 1) > len(asked):
        raise InputError(f"--part: there are only {len(asked)}")
    else:
        say(*asked[(part or 1) - 1].prompt.splitlines())


@click.command(epilog="Example: scout-tui draft plain.toml bonus.toml > report.md")
@options.session_files
def draft(files: tuple[Path, ...]) -> None:
    """Print a five-part Markdown report from the evidence."""
    from engine.claims.draft import draft_report

    say(*draft_report([saved.evidence for saved in load_each(files)]).splitlines())


def opened(report: Path, files: tuple[Path, ...]) -> tuple[str, "Sidecar", "Checker", list["Saved"]]:
    from sessions import sidecar
    from sessions.report import read_report

    if report.suffix.lower() == ".toml":
        raise InputError(f"{report}: is not a report, and the report comes first: REPORT.md [FILE...]")
    text, kept = read_report(report), sidecar.read(report)
    if not (paths := files or kept.evidence_paths(report)):
        raise InputError(
            f"{report}: no evidence; name the session files, or list them in {sidecar.path_for(report).name}"
        )
    sessions = load_each(paths)
    return text, kept, kept.checker(report, sessions), sessions


def _read_by_a_model(
    report: Path, text: str, kept: "Sidecar", checker: "Checker", source: Path | str, patience: float
) -> "Sidecar":
    """`source` is a file with the reply, or a command. Each part's readings are stored before the next is asked."""
    from engine.claims.prompting import LONGEST_REPLY, PART, questions
    from engine.progress import part
    from sessions import disk, reader, sidecar

    asked = questions(text, checker, kept.readings, None if isinstance(source, Path) else PART)
    with progress_bar("Reading") as progress:
        for index, question in enumerate(asked):
            if isinstance(source, Path):
                reply = disk.read_text(source, LONGEST_REPLY)
            else:
                reply = reader.ask(source, question.prompt, part(progress, index, len(asked)), patience)
            kept = sidecar.store_readings(report, question.readings(reply))
    return kept


def _details(found: "Finding") -> Iterator[str]:
    if found.read_by in ("writer", "model"):
        yield f"    {'confirmed by the writer' if found.read_by == 'writer' else 'read by a model'}: {found.says}"
    elif found.verdict.flagged:
        yield f"    read as: {found.says}"
    if found.verdict.word == "unchecked":
        yield from (f"    figure {own.text}: {own.says or 'matches nothing'}" for own in found.figures)
        yield from (f"    may mean: {own.says}" for own in found.proposals)
    yield from [f"    rewrite: {found.rewrite}"] if found.rewrite else []
    yield from (f"    advice: {advice}" for advice in found.advice)
