"""Textual's driver, made safe for a stalled link, a stray byte and a terminal that is not UTF-8."""

import os
import re
import select
import sys
import threading
import time
from contextlib import suppress
from queue import SimpleQueue

from textual.drivers.linux_driver import LinuxDriver

from scout_tui.app.terminal.charset import encode
from scout_tui.app.terminal.incoming import ESCAPE_SECONDS, Incoming

KITTY_REQUEST = re.compile(r"\x1b\[>\d+u")
KITTY_ESCAPE_ONLY = "\x1b[>1u"
"""Asks only that Esc be told from a sequence. Text, from an input method too, then comes as text."""


def driver_for(encoding: str, ascii_art: bool) -> type[LinuxDriver]:
    # Output has no size limit, so a stalled link never blocks the app: keys still reach the report.
    output: SimpleQueue[str | threading.Event] = SimpleQueue()
    terminal = sys.stdout.fileno()

    def send() -> None:
        while True:
            item = output.get()
            if isinstance(item, threading.Event):
                item.set()
                continue
            with suppress(OSError):
                data = encode(item, encoding, ascii_art)
                while data:
                    data = data[os.write(terminal, data) :]

    threading.Thread(target=send, name="terminal-output", daemon=True).start()

    class Driver(LinuxDriver):
        def write(self, data: str) -> None:
            output.put(KITTY_ESCAPE_ONLY if KITTY_REQUEST.fullmatch(data) else data)

        def stop_application_mode(self) -> None:
            super().stop_application_mode()  # type: ignore[no-untyped-call,unused-ignore]
            output.put(sent := threading.Event())
            sent.wait(2)

        def run_input_thread(self) -> None:
            incoming, heard, data = Incoming(encoding), time.monotonic(), b"."
            while data and not self.exit_event.is_set():
                if select.select([self.fileno], [], [], ESCAPE_SECONDS)[0]:
                    data, heard = _read(self.fileno), time.monotonic()
                    messages = incoming.feed(data) if data else incoming.give_up()
                elif incoming.patience and time.monotonic() - heard >= incoming.patience:
                    messages = incoming.give_up()
                else:
                    continue
                for message in messages:
                    self.process_message(message)

    return Driver


def _read(terminal: int) -> bytes:
    """Nothing, once the terminal has gone."""
    with suppress(OSError):
        return os.read(terminal, 65536)
    return b""
