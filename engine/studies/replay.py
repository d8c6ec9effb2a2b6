"""Running a stored lab session again, to see whether it holds what its settings give."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.progress import Progress, unwatched
from engine.studies.session import LabSession

CAVEAT = "A replay shows that a file is consistent with its settings, not who ran it or when."


@dataclass(frozen=True)
class Mismatch:
    method: str
    seed: int
    name: str
    stored: float
    replayed: float

    def __str__(self) -> str:
        return f"{self.method} seed {self.seed} {self.name}: stored {self.stored}, replayed {self.replayed}"


def mismatches(session: LabSession, progress: Progress = unwatched) -> Iterator[Mismatch]:
    simulation = session.lab.simulate(session.settings)
    for method, replayed in simulation.runs_at(session.round, progress).items():
        for name, field in simulation.fields(method, session.round).items():
            stored, fresh = session.runs[method][name], replayed[name]
            size = np.maximum(1, abs(fresh).max(axis=tuple(range(1, fresh.ndim)), keepdims=True))
            allowed = field.tolerance * size if field.kind is float else 0
            for place, *within in np.argwhere(abs(stored - fresh) > allowed).tolist():
                label = name + "".join(f"[{index}]" for index in within)
                values = (column[place, *within].item() for column in (stored, fresh))
                yield Mismatch(method, simulation.seeds[place], label, *values)
