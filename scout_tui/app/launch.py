"""Runs the app in the user's terminal."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sessions.store import Saved


M_ARENA_MAX = -8
YOUNG_OBJECTS = 20_000
"""Between collections. With Python's 700, most keys would wait for one."""


def _share_one_heap() -> None:
    """glibc gives each thread a heap, and what one frees is then of no use to the others."""
    if sys.platform == "linux":
        import ctypes

        with suppress(AttributeError):  # another C library
            ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def run_app(folder: Path, charset: str | None, opened: Sequence["Saved"], report: Path | None) -> None:
    os.environ.setdefault("TEXTUAL_FPS", "1000")  # paint at once, not at the next 60 Hz tick; read on import
    sys.setswitchinterval(0.001)  # so that background work yields quickly to a key
    _share_one_heap()
    gc.disable()  # importing makes only long-lived objects
    from scout_tui.app.app import ScoutApp
    from scout_tui.app.terminal import hangup
    from scout_tui.app.terminal.charset import terminal_encoding
    from scout_tui.app.terminal.driver import driver_for
    from scout_tui.model.workspace import Workspace

    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)
    gc.enable()
    encoding = terminal_encoding()
    charset = charset or ("braille" if encoding == "utf-8" else "ascii")
    workspace = Workspace(folder, charset, report)
    app = ScoutApp(workspace, opened, driver_for(encoding, charset == "ascii"))

    def wind_up() -> None:
        workspace.keeper.save_at_exit()
        app.model.jobs.end("reader")  # its command has a session of its own, and would outlive the app

    hangup.watch(lambda: app.settled, wind_up, lambda: app.call_later(app.exit))
    try:
        app.run(mouse="STY" not in os.environ)  # with the mouse on, GNU screen holds Esc until the next key
    finally:
        warning = workspace.keeper.save_at_exit()  # first: after a crash, other work may never end
        app.model.jobs.stop()
        if warning:
            print(warning, file=sys.stderr)
    sys.exit(app.return_code)
