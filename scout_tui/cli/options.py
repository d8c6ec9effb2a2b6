"""Flags that several commands share, and flags made from a lab's settings."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from engine.errors import InputError
from engine.evidence.settings import Setting, Value
from engine.studies.sweep import parse_values
from engine.text.phrases import listed
from sessions.report import SIDECAR_SUFFIX

Command = TypeVar("Command", bound=Callable[..., Any])

PATH = click.Path(path_type=Path, readable=False)
force = click.option("--force", is_flag=True, help="Replace the output file if it exists.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def sessions_only(context: click.Context, parameter: click.Parameter, files: tuple[Path, ...]) -> tuple[Path, ...]:
    """`*.toml` also finds the file beside a report, which is no session."""
    return tuple(file for file in files if not file.name.endswith(SIDECAR_SUFFIX)) or files


session_files = click.argument("files", metavar="FILE...", nargs=-1, required=True, type=PATH, callback=sessions_only)
any_session_files = click.argument("files", metavar="[FILE...]", nargs=-1, type=PATH, callback=sessions_only)


def output(help_: str, required: bool = False) -> Callable[[Command], Command]:
    return click.option("-o", "--output", metavar="FILE", type=PATH, required=required, help=help_)


def check_names(flag: str, names: Iterable[str | None], known: list[str]) -> None:
    for name in names:
        if name is not None and name not in known:
            accepted = listed(list(dict.fromkeys(known)), last="or")
            raise InputError(f"--{flag} must be {accepted}, not {name!r}" if known else f"--{flag}: these have none")


def values_flag(setting: Setting) -> Callable[[Command], Command]:
    """For a sweep: one value or several. The flag may be repeated."""

    def parse(context: click.Context, parameter: click.Parameter, texts: tuple[str, ...]) -> tuple[Value, ...]:
        try:
            return parse_values(setting, " ".join(texts)) if texts else ()
        except InputError as error:
            raise InputError(f"--{error}") from None

    help_ = f"{setting.help} Each is {setting.accepted}. Default: {setting.show(setting.default)}."
    return click.option(f"--{setting.label}", metavar="A,B,...", multiple=True, callback=parse, help=help_)


def setting_flag(setting: Setting, default: bool = True) -> Callable[[Command], Command]:
    def parse(context: click.Context, parameter: click.Parameter, text: str | None) -> Value | None:
        if text is None:
            return setting.default if default else None
        try:
            return setting.parse(text)
        except InputError as error:
            raise InputError(f"--{error}") from None

    usual = f" Default: {setting.show(setting.default)}." if default else ""
    metavar = {int: "N", float: "X", str: "NAME", tuple: "LIST"}[type(setting.default)]
    help_ = f"{setting.help} Accepts {setting.accepted}.{usual}"
    return click.option(f"--{setting.label}", metavar=metavar, callback=parse, help=help_)
