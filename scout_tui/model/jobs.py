"""Work off the event loop, with progress, in lanes that each keep their order."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Literal, Protocol, TypeVar

from engine.errors import InputError
from engine.progress import Cancelled, Progress
from scout_tui.model.status import Status

Result = TypeVar("Result")
Lane = Literal["lab", "files", "listing", "peek", "view", "evidence", "check", "save", "preview", "reader", "import"]
QUIET_SECONDS = 0.15
PATIENCE_SECONDS = 0.15
"""How long later keys wait for one that needs background work, so that a burst of keys acts in order."""


class Loop(Protocol):
    """The thread that takes keys and draws. A Textual app is one."""

    def call_later(self, callback: Callable[[], object], /) -> object:
        """Any thread may call this."""

    def set_timer(self, seconds: float, callback: Callable[[], None], /) -> object: ...


@dataclass(eq=False)
class Job:
    lane: Lane
    label: str
    essential: bool
    on_escape: Callable[[], None] | None
    cancelled: bool = False
    shown: bool = False
    """Whether its bar has appeared."""


class Jobs:
    def __init__(self, loop: Loop, status: Status) -> None:
        self.loop, self._status = loop, status
        self._lanes: dict[Lane, ThreadPoolExecutor] = {}
        self._running: list[Job] = []

    def start(
        self,
        lane: Lane,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        label: str = "",
        *,
        essential: bool = False,
        patience: float = 0,
        on_escape: Callable[[], None] | None = None,
    ) -> Job:
        """With a label, a slow job shows a bar and Esc cancels it. An essential one is finished even on quitting.

        One that ends within `patience` seconds is done before this returns, and so before the next key.
        """
        job = Job(lane, label, essential, on_escape)
        self._running.append(job)
        progress = self._progress(job)

        def guarded() -> Result:
            progress(0)
            return work(progress)

        def finish() -> None:
            self._running.remove(job)
            self._status.end_progress(label)
            try:
                result = future.result()
            except Cancelled:
                return
            except InputError as error:
                self._status.say(str(error), error=True)
                return
            if not job.cancelled:
                done(result)

        future = self._lanes.setdefault(lane, ThreadPoolExecutor(1, thread_name_prefix=lane)).submit(guarded)
        if patience and wait([future], patience).done:
            finish()
        else:
            future.add_done_callback(lambda _: self.loop.call_later(finish))
        return job

    def _progress(self, job: Job) -> Progress:
        due = time.monotonic() + QUIET_SECONDS

        def show(fraction: float) -> None:
            if job in self._running:
                job.shown = True
                self._status.show_progress(job.label, fraction)

        def report(fraction: float) -> None:
            nonlocal due
            if job.cancelled:
                raise Cancelled
            if job.label and time.monotonic() > due:
                due = time.monotonic() + QUIET_SECONDS
                self.loop.call_later(lambda: show(fraction))

        return report

    def busy(self, *lanes: Lane) -> bool:
        return any(not lanes or job.lane in lanes for job in self._running)

    def cancel(self, lane: Lane) -> None:
        """Drops a lane's work that a newer request has made pointless."""
        for job in self._running:
            job.cancelled |= job.lane == lane and not job.essential

    def escape(self, only_shown: bool = False) -> bool:
        """Cancels the work that has a label. Returns whether there was any."""
        visible = [job for job in self._running if job.label and not job.cancelled and (job.shown or not only_shown)]
        for job in visible:
            job.cancelled = True
            if job.on_escape:
                job.on_escape()
        return bool(visible)

    @property
    def saving(self) -> bool:
        return any(job.essential for job in self._running)

    def saving_in(self, lane: Lane) -> bool:
        return any(job.essential and job.lane == lane for job in self._running)

    def end(self, lane: Lane) -> None:
        """Cancels a lane's work for good, and waits for it to stop. Any thread may call this."""
        self.cancel(lane)
        if pool := self._lanes.get(lane):
            pool.shutdown()

    def stop(self) -> None:
        for lane in self._lanes:
            self.cancel(lane)
        for pool in self._lanes.values():
            pool.shutdown()
