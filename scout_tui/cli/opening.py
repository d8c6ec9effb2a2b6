"""Opening the app, if there is a terminal for it."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import InputError

if TYPE_CHECKING:
    from sessions.store import Saved

DEFAULT_FOLDER = Path("scout-sessions")
CHARSET_VARIABLE = "SCOUT_TUI_CHARSET"


def launch(
    folder: Path | None, charset: str | None, sessions: Sequence["Saved"] = (), report: Path | None = None
) -> None:
    folder = folder or DEFAULT_FOLDER
    if folder.exists() and not folder.is_dir():
        raise InputError(f"--dir {folder}: is a file, not a folder")
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError(
            "the app needs a terminal (over SSH, use ssh -t). Without one, use the subcommands "
            "run, show, diff, draft and check: see scout-tui --help"
        )
    from scout_tui.app.launch import run_app

    run_app(folder, charset, sessions, report)
