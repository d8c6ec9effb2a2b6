"""Work off the event loop, with progress, in lanes that each keep their order."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Literal, TypeVar

from textual.app import App

from engine.errors import InputError
from engine.progress import Cancelled, Progress

Result = TypeVar("Result")
Lane = Literal["lab", "files", "listing", "view", "evidence", "check", "save", "preview", "reader"]
QUIET_SECONDS = 0.15


@dataclass(eq=False)
class Job:
    lane: Lane
    label: str
    essential: bool
    cancelled: bool = False
    shown: bool = False
    """Whether its bar has appeared."""


class Jobs:
    def __init__(self, app: App[None], show: Callable[[str, float | None], None], fail: Callable[[str], None]) -> None:
        self._app, self._show, self._fail = app, show, fail
        self._lanes: dict[Lane, ThreadPoolExecutor] = {}
        self._running: list[Job] = []

    def start(
        self,
        lane: Lane,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        label: str = "",
        essential: bool = False,
    ) -> Job:
        """With a label, a slow job shows a bar and Esc cancels it. An essential one is finished even on quitting."""
        job = Job(lane, label, essential)
        self._running.append(job)
        pool = self._lanes.setdefault(lane, ThreadPoolExecutor(1, thread_name_prefix=lane))
        progress = self._progress(job)

        def guarded() -> Result:
            progress(0)
            return work(progress)

        future = pool.submit(guarded)

        async def finish() -> None:
            try:
                result = await asyncio.shield(asyncio.wrap_future(future))
            except Cancelled:
                return
            except InputError as error:
                self._fail(str(error))
                return
            finally:
                self._running.remove(job)
                if label:
                    self._show(label, None)
            if not job.cancelled and self._app.is_running:
                done(result)

        self._app.run_worker(finish, group=lane)  # type: ignore[arg-type,unused-ignore]
        return job

    def _progress(self, job: Job) -> Progress:
        loop, due = asyncio.get_running_loop(), time.monotonic() + QUIET_SECONDS

        def show(fraction: float) -> None:
            if job in self._running:
                job.shown = True
                self._show(job.label, fraction)

        def report(fraction: float) -> None:
            nonlocal due
            if job.cancelled:
                raise Cancelled
            if job.label and time.monotonic() > due and not loop.is_closed():
                due = time.monotonic() + QUIET_SECONDS
                loop.call_soon_threadsafe(show, fraction)

        return report

    def busy(self, *lanes: Lane) -> bool:
        return any(not lanes or job.lane in lanes for job in self._running)

    def cancel(self, lane: Lane) -> None:
        """Drops a lane's work that a newer request has made pointless."""
        for job in self._running:
            job.cancelled |= job.lane == lane and not job.essential

    def cancel_visible(self, only_shown: bool = False) -> set[Lane]:
        """What Esc does. Returns the lanes in which there was something to cancel."""
        visible = [job for job in self._running if job.label and not job.cancelled and (job.shown or not only_shown)]
        for job in visible:
            job.cancelled = True
        return {job.lane for job in visible}

    @property
    def saving(self) -> bool:
        return any(job.essential for job in self._running)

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
