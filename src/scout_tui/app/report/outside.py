"""Handing the report to the user's own editor."""

import os
import shlex
import subprocess
from pathlib import Path

from textual.app import App, SuspendNotSupported

from scout_tui.engine.errors import InputError


def edit_outside(app: App[None], path: Path) -> None:
    command = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    if not command:
        raise InputError("Set $EDITOR to use your own editor.")
    failure: Exception | None = None
    try:
        with app.suspend():
            try:
                subprocess.run([*shlex.split(command), str(path.resolve())], check=False)
            except (OSError, ValueError) as error:  # raised here, it would leave the app suspended
                failure = error
    except SuspendNotSupported as error:
        failure = error
    if failure:
        raise InputError(f"Cannot run {command}: {failure}")
