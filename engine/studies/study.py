"""A lab at work: settings fixed, rounds computed as they are asked for."""

import numpy as np

from engine.evidence.design import Criterion
from engine.evidence.results import Curve, FailedRun, Key, Origin
from engine.evidence.settings import Settings
from engine.labs.lab import Lab
from engine.labs.simulation import Runs
from engine.progress import Progress, part, unwatched
from engine.statistics.intervals import Floats
from engine.studies.session import LabSession

CURVE_SECONDS = 5.0
"""Where rounds are costly, a curve is filled in only at as many rounds as fit in about this time."""


class Study:
    def __init__(self, lab: Lab, settings: Settings) -> None:
        self.lab, self.settings = lab, settings
        self.rounds = lab.rounds(settings)
        self.simulation = lab.simulate(settings)
        self._latest: tuple[int, Runs] | None = None
        self._points: dict[int, dict[Key, Floats]] = {}
        self._failed: set[FailedRun] = set()

    def freeze(
        self, round_: int, criterion: Criterion, progress: Progress = unwatched, origin: Origin | None = None
    ) -> LabSession:
        """Every run at one round. Only that round is evaluated."""
        self.lab.check_round(self.settings, round_)
        latest = self._latest
        if latest is None or latest[0] != round_:
            latest = self._latest = (round_, self.simulation.runs_at(round_, progress))
        return LabSession(self.lab, self.settings, round_, criterion, latest[1], origin)

    def advance(self, round_: int, criterion: Criterion, progress: Progress = unwatched) -> LabSession:
        """`freeze`, having also filled in the curve up to that round."""
        rounds = [*self._gaps(round_), round_]
        for index, visited in enumerate(rounds):
            session = self.freeze(visited, criterion, part(progress, index, len(rounds)))
            evidence = session.evidence
            self._failed = self._failed | set(evidence.failed_runs)
            results = {key: evidence.samples[key].values for key in evidence.measured()}
            costs = {
                Key(method.name, None, axis): np.array(evidence.cost(method.name, axis))
                for method in self.lab.methods
                for axis in self.lab.axes
            }
            self._points = {**self._points, visited: results | costs}  # replaced whole: a chart may be reading
        return session

    def effort(self, round_: int) -> float:
        """Roughly how many seconds `advance` would take."""
        return self.simulation.training_effort() + self.simulation.round_effort() * (len(self._gaps(round_)) + 1)

    def _gaps(self, round_: int) -> list[int]:
        missing = [earlier for earlier in range(self.rounds[0], round_) if earlier not in self._points]
        affordable = int(CURVE_SECONDS / self.simulation.round_effort())
        if len(missing) <= affordable:
            return missing
        latest = max((known for known in self._points if known <= round_), default=self.rounds[0] - 1)
        ahead = range(latest + 1, round_)
        return list(ahead[:: -(-len(ahead) // affordable)]) if affordable and ahead else []

    def curves(self, round_: int, condition: str | None, metric: str) -> list[Curve]:
        """Each method's curve through the rounds that `advance` has filled in, up to `round_`."""
        points = {known: point for known, point in sorted(self._points.items()) if known <= round_}
        seeds = self.simulation.seeds
        places = {seed: place for place, seed in enumerate(seeds)} if self._failed else {}
        return [
            Curve(
                method.name,
                np.array(list(points), dtype=float),
                np.array([point[Key(method.name, condition, metric)] for point in points.values()]),
                {
                    axis: np.array([point[Key(method.name, None, axis)] for point in points.values()])
                    for axis in self.lab.axes
                },
                {
                    places[int(run.seed)]: run.round
                    for run in self._failed
                    if run.method == method.name and run.round <= round_
                },
            )
            for method in self.lab.methods
        ]
