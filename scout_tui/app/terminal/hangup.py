"""Saves and leaves when the terminal goes away or the process is told to stop.

A thread does this, not the event loop, so it works whatever state the app is in.
"""

import os
import select
import signal
import sys
import threading
import time
from collections.abc import Callable

STOPS = (signal.SIGHUP, signal.SIGTERM)
PATIENCE_SECONDS = 5
"""How long keys that have arrived may wait behind other work, such as redrawing on a busy machine."""


def watch(settled: Callable[[], bool], save: Callable[[], object], leave: Callable[[], object]) -> None:
    """`settled` says that every key has been handled; `leave` asks the app to restore the terminal and end."""
    signalled, wake = os.pipe()
    for number in STOPS:
        signal.signal(number, lambda caught, frame: os.write(wake, bytes([caught])))

    def wait() -> None:
        poll = select.poll()
        poll.register(sys.stdin.fileno(), select.POLLHUP)
        poll.register(signalled, select.POLLIN)
        ready = dict(poll.poll())
        try:
            deadline = time.monotonic() + PATIENCE_SECONDS
            time.sleep(0.03)  # for the last keys to leave the input thread
            if not settled():
                save()  # in case the process is killed while it waits
            while not settled() and time.monotonic() < deadline:
                time.sleep(0.01)
            save()
            if sys.stdin.fileno() not in ready:
                leave()
                time.sleep(0.4)
        finally:
            os._exit(128 + (os.read(signalled, 1)[0] if signalled in ready else signal.SIGHUP))

    threading.Thread(target=wait, name="hang-up", daemon=True).start()
