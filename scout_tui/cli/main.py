"""The `scout-tui` command. With no arguments it opens the app without loading the other commands."""

import atexit
import gc
import io
import os
import signal
import sys

from engine.errors import InputError
from scout_tui.cli.opening import CHARSET_VARIABLE, launch


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are tiny; a pool only costs start-up time
    gc.set_threshold(50_000)  # most of what is made lives to the end
    atexit.register(gc.freeze)  # or leaving would search every library's objects for cycles
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if sys.argv[1:] or not {CHARSET_VARIABLE, "_SCOUT_TUI_COMPLETE"}.isdisjoint(os.environ):
            from scout_tui.cli.commands import dispatch

            dispatch()
        else:
            launch(None, None)
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except (InputError, OSError) as error:
        from scout_tui.cli.output import warn

        warn(str(error))
        sys.exit(2)
