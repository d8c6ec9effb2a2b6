"""Running the user's own editor."""

import os
import shlex
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from textual.app import App, SuspendNotSupported

from engine.errors import InputError


def run_editor(app: App[object], path: Path) -> int:
    """Gives it the terminal until it ends, and returns its exit code."""
    command = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    if not command:
        raise InputError("Set $EDITOR to use your own editor.")
    failure: Exception
    try:
        with _keyboard_signals_unheard(), app.suspend():
            try:
                return subprocess.run([*shlex.split(command), str(path.resolve())], check=False).returncode
            except (OSError, ValueError) as error:  # raised here, it would leave the app suspended
                failure = error
    except SuspendNotSupported as error:
        failure = error
    raise InputError(f"Cannot run {command}: {failure}")


@contextmanager
def _keyboard_signals_unheard() -> Iterator[None]:
    """ctrl+c is the editor's. A handler that does nothing, unlike SIG_IGN, is not passed on to it."""
    handlers = {number: signal.signal(number, lambda *_: None) for number in (signal.SIGINT, signal.SIGQUIT)}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
