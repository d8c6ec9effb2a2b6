"""Work in a process of its own, for what would add a large library to the app's memory for good."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

from engine.errors import InputError
from engine.progress import Progress

Result = TypeVar("Result")
POLL_SECONDS = 0.05


def apart(work: Callable[[Progress], Result], progress: Progress) -> Result:
    """`work` and its result must be picklable. If `progress` cancels, the process is ended."""
    command = [sys.executable, "-P", "-m", __name__]  # -P: nothing is imported from the working folder
    messages: list[object] = [0.0]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, process_group=0) as child:

        def converse() -> None:
            assert child.stdin and child.stdout
            with suppress(EOFError, OSError, pickle.UnpicklingError):
                with child.stdin:
                    pickle.dump(work, child.stdin)
                while True:
                    messages.append(pickle.load(child.stdout))

        listener = threading.Thread(target=converse)
        listener.start()
        try:
            while listener.is_alive():
                progress(last if isinstance(last := messages[-1], float) else 1.0)
                listener.join(POLL_SECONDS)
        finally:
            child.kill()
            listener.join()
    match messages[-1]:
        case (result,):
            return cast(Result, result)
        case str(cause):
            raise InputError(cause)
    raise InputError(f"The work stopped before it was done (exit code {child.returncode}).")


def _serve() -> None:
    """Sends fractions; then the result in a tuple, or why there is none."""
    answers = os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)  # so that nothing which is printed can be taken for an answer

    def send(message: object) -> None:
        answers.write(pickle.dumps(message))

    try:
        send((pickle.load(sys.stdin.buffer)(lambda fraction: send(float(fraction))),))
    except Exception as error:
        send(str(error) if isinstance(error, InputError) else f"The work failed: {error!r}")


if __name__ == "__main__":
    _serve()
