"""How long work reports on itself and is stopped."""

from collections.abc import Callable, Iterator

Progress = Callable[[float], None]
"""Called with the fraction done. It may raise `Cancelled` to stop the work."""


class Cancelled(Exception):
    """The user stopped the work."""


def unwatched(fraction: float) -> None:
    """The progress callback for work that nobody watches."""


def part(progress: Progress, index: int, count: int) -> Progress:
    """Progress for the `index`th of `count` equal parts of a job."""
    return lambda fraction: progress((index + fraction) / count)


def batches(total: int, size: int, progress: Progress) -> Iterator[slice]:
    """Slices that cover `total` items, with progress reported around each."""
    for start in range(0, total, size):
        progress(start / total)
        yield slice(start, min(start + size, total))
    progress(1.0)
