"""Freezing a sweep, one ordinary session at a time, so that one that is stopped keeps what it has finished."""

from collections.abc import Iterator
from pathlib import Path

from engine.evidence.design import Criterion
from engine.progress import Progress, part, unwatched
from engine.studies.study import Study
from engine.studies.sweep import Sweep
from sessions import store
from sessions.store import Saved


def freeze_each(sweep: Sweep, criterion: Criterion, folder: Path, progress: Progress = unwatched) -> Iterator[Saved]:
    """Each study at its last round. Sweeping again makes no copy of a file that is already there."""
    for index, settings in enumerate(sweep):
        study = Study(sweep.lab, settings)
        session = study.freeze(study.rounds[-1], criterion, part(progress, index, len(sweep)))
        yield store.save_in(folder, session, reuse=True)
