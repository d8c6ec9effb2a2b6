"""Textual's driver, made safe for a stalled link, a stray byte and a terminal that is not UTF-8."""

import codecs
import copy
import os
import re
import select
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue

from textual.drivers.linux_driver import LinuxDriver

from scout_tui.app.terminal.charset import encode

ESCAPE_THEN_KEY = re.compile("\x1b(?=[1-4?ac-eg-z])")
"""A slow link delivers these together, which reads as Alt. Alt+b and Alt+f stay, since they move by a word."""
ESCAPE = "\x1b[27u"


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
            output.put(data)

        def stop_application_mode(self) -> None:
            super().stop_application_mode()  # type: ignore[no-untyped-call,unused-ignore]
            output.put(sent := threading.Event())
            sent.wait(2)

        def run_input_thread(self) -> None:
            """Textual reads from a pipe that holds only valid UTF-8."""
            reader = copy.copy(self)
            reader.fileno, pipe = os.pipe()
            reader.process_message = self.process_message  # type: ignore[method-assign]
            done = threading.Event()
            relay = threading.Thread(target=self._relay, args=(pipe, done), name="terminal-input", daemon=True)
            relay.start()
            try:
                LinuxDriver.run_input_thread(reader)
            finally:
                done.set()
                os.close(reader.fileno)
                relay.join()
                os.close(pipe)

        def _relay(self, pipe: int, done: threading.Event) -> None:
            decoder = codecs.getincrementaldecoder("utf-8" if encoding == "ascii" else encoding)("ignore")
            with suppress(OSError):
                while not done.is_set():
                    if select.select([self.fileno], [], [], 0.1)[0]:
                        if not (data := os.read(self.fileno, 1024)):
                            return
                        os.write(pipe, ESCAPE_THEN_KEY.sub(ESCAPE, decoder.decode(data)).encode())

    return Driver
