"""Changes to a text, and the steps by which they are undone."""

from bisect import bisect_left
from typing import NamedTuple


class Change(NamedTuple):
    start: int
    removed: str
    inserted: str

    @classmethod
    def between(cls, old: str, new: str) -> "Change":
        """The one change that leaves most of both ends alone. Bisection keeps it quick on a long text."""
        most = min(len(old), len(new))
        head = bisect_left(range(1, most + 1), True, key=lambda size: old[:size] != new[:size])
        tail = bisect_left(range(1, most - head + 1), True, key=lambda size: old[-size:] != new[-size:])
        return cls(head, old[head : len(old) - tail], new[head : len(new) - tail])

    @property
    def end(self) -> int:
        """Where the inserted text ends."""
        return self.start + len(self.inserted)

    def applied_to(self, text: str) -> str:
        return text[: self.start] + self.inserted + text[self.start + len(self.removed) :]

    def inverse(self) -> "Change":
        return Change(self.start, self.inserted, self.removed)


class Step(NamedTuple):
    change: Change
    cursor: int | None = None
    """Where the writer was before the step was first taken."""


class History:
    """Has no limit. A typed word is one step, and so is a run of backspaces."""

    def __init__(self) -> None:
        self._done: list[Step] = []
        self._undone: list[Step] = []
        self._typing = False

    def __bool__(self) -> bool:
        return bool(self._done or self._undone)

    def record(self, step: Step, typed: bool) -> None:
        if typed and self._typing and (joined := _joined(self._done[-1].change, step.change)):
            self._done[-1] = self._done[-1]._replace(change=joined)
        else:
            self._done.append(step)
        self._typing = typed
        self._undone.clear()

    def undo(self) -> Step | None:
        """The step to apply, if there is one."""
        return self._move(self._done, self._undone)

    def redo(self) -> Step | None:
        return self._move(self._undone, self._done)

    def _move(self, source: list[Step], target: list[Step]) -> Step | None:
        self._typing = False
        if not source:
            return None
        change, cursor = source.pop()
        target.append(Step(change.inverse(), cursor))
        return target[-1]


def _joined(last: Change, change: Change) -> Change | None:
    if last.inserted and not change.removed and change.start == last.end and not last.inserted[-1].isspace():
        return last._replace(inserted=last.inserted + change.inserted)
    if not (last.inserted or change.inserted) and change.start + len(change.removed) == last.start:
        return change._replace(removed=change.removed + last.removed)
    return None
