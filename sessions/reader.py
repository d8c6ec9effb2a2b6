"""Runs the user's own command that takes a prompt on its input and prints a language model's reply."""

import os
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from typing import IO

from engine.claims.prompting import LONGEST_REPLY
from engine.errors import InputError
from engine.progress import Progress, unwatched

VARIABLE = "SCOUT_TUI_READER"
PATIENCE_SECONDS = 600.0
POLL_SECONDS = 0.05


def ask(command: str, prompt: str, progress: Progress = unwatched, patience: float = PATIENCE_SECONDS) -> str:
    """The command runs in a shell, as `$EDITOR` does. `progress` may raise `Cancelled`, which ends it."""
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as reply, tempfile.TemporaryFile() as errors:
        given.write(prompt.encode(errors="replace"))
        given.seek(0)
        process = subprocess.Popen(
            command, shell=True, stdin=given, stdout=reply, stderr=errors, start_new_session=True
        )
        try:
            _wait(process, (reply, errors), progress, patience)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        if process.returncode:
            *_, last = ["", *_text(errors).strip().splitlines()]
            raise InputError(f"the reader failed with exit code {process.returncode}{last and ': '}{last[:200]}")
        return _text(reply)


def _wait(
    process: subprocess.Popen[bytes], outputs: tuple[IO[bytes], ...], progress: Progress, patience: float
) -> None:
    began = time.monotonic()
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(POLL_SECONDS)
        if any(os.fstat(output.fileno()).st_size > LONGEST_REPLY for output in outputs):
            raise InputError(f"the reader printed more than {LONGEST_REPLY // 2**20} MiB, and was stopped")
        if process.returncode is not None:
            return
        if (waited := time.monotonic() - began) > patience:
            raise InputError(f"the reader gave no answer in {patience:g} seconds, and was stopped")
        progress(waited / (waited + 30))  # how long it will take is not known


def _text(output: IO[bytes]) -> str:
    output.seek(0)
    return output.read().decode(errors="replace")
