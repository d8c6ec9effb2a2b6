"""Trains both learners once, then evaluates any round."""

from collections.abc import Mapping

import numpy as np

from engine.evidence.results import Key, Sample
from engine.evidence.settings import Settings, real, whole
from engine.labs.choice import CHOICE, task
from engine.labs.choice.inspector import explain_round
from engine.labs.choice.learners import EVALUATOR_STREAM, LEARNERS, Training
from engine.labs.pictures import Ending, Odds
from engine.labs.simulation import FAILED_IN, Columns, Field, Runs, Simulation, draws, joined
from engine.progress import Progress, batches
from engine.statistics.intervals import Floats, wilson
from engine.text.table import Table

SAMPLED_EPISODES = 32
FIRST_EVALUATION_SEEDS = (101, 103, 107)

FIELDS = {
    "logits": Field(float, (3,)),
    **{metric.name: Field(float) for metric in CHOICE.results},
    "sampled_successes": Field(int),
    **{counter.name: Field(int) for counter in CHOICE.costs},
    **{f"paths.{path}": Field(float) for path in task.PATHS},
    FAILED_IN: Field(int),
    "failure.proposal": Field(float, (3,)),
}


def evaluation_seed(place: int) -> int:
    return FIRST_EVALUATION_SEEDS[place] if place < len(FIRST_EVALUATION_SEEDS) else 1000 + place


class ChoiceSimulation(Simulation):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._history: dict[str, Columns] = {}
        self._evaluation_draws: Floats = np.empty(0)

    def round_effort(self) -> float:
        return 3e-4 + len(self.seeds) * 2e-6

    def training_effort(self) -> float:
        if self._history:
            return 0.0
        updates = len(CHOICE.rounds(self.settings)) * (whole(self.settings, "passes") + 3)
        return len(self.seeds) * 6e-5 + updates * (3e-5 + len(self.seeds) * 1e-7)

    def fields(self, method: str, round_: int) -> Mapping[str, Field]:
        return FIELDS

    def runs_at(self, round_: int, progress: Progress) -> Runs:
        if not self._history:
            self._train(progress)
        return {method: self._evaluate(history, round_) for method, history in self._history.items()}

    def _train(self, progress: Progress) -> None:
        parts: dict[str, list[Columns]] = {method: [] for method in LEARNERS}
        evaluation = np.empty((len(self.seeds), SAMPLED_EPISODES, 2))
        for batch in batches(len(self.seeds), 500, progress):
            for method, collected in parts.items():
                collected.append(self._train_batch(method, self.seeds[batch]))
            for place in range(batch.start, batch.stop):
                evaluation[place] = draws(evaluation_seed(place), EVALUATOR_STREAM, SAMPLED_EPISODES)
        self._evaluation_draws = evaluation
        self._history = {method: joined(collected) for method, collected in parts.items()}

    def _train_batch(self, method: str, seeds: tuple[int, ...]) -> Columns:
        """The logits and counters, indexed [seed, round], and how each failed run ended."""
        training = Training(LEARNERS[method](self.settings, seeds), len(seeds))
        states = [training.state()]
        for round_ in CHOICE.rounds(self.settings)[1:]:
            training.play_round(round_)
            states.append(training.state())
        history = {name: np.stack([state[name] for state in states], axis=1) for name in states[0]}
        return {**history, FAILED_IN: training.failed_in, "failure.proposal": training.rejected}

    def _evaluate(self, history: Columns, round_: int) -> Columns:
        logits = history["logits"][:, round_]
        paths = task.path_probabilities(logits)
        failed = (history[FAILED_IN] > 0) & (history[FAILED_IN] <= round_)
        return {
            "logits": logits,
            "success": paths[:, -1],
            "original_return": (paths * task.ORIGINAL_RETURNS).sum(axis=1),
            "shaped_return": (paths * task.shaped_returns(real(self.settings, "bonus"))).sum(axis=1),
            "sampled_successes": task.play(logits, self._evaluation_draws).all(axis=2).sum(axis=1),
            **{counter.name: history[counter.name][:, round_] for counter in CHOICE.costs},
            **{f"paths.{path}": paths[:, index] for index, path in enumerate(task.PATHS)},
            FAILED_IN: history[FAILED_IN] * failed,
            "failure.proposal": history["failure.proposal"] * failed[:, None],
        }

    def measure(self, runs: Runs) -> dict[Key, Sample]:
        samples = {}
        for method, columns in runs.items():
            for metric in CHOICE.metrics:
                if metric.name in columns:
                    sample = Sample(self.seeds, columns[metric.name].astype(float))
                else:
                    rates = columns["sampled_successes"] / SAMPLED_EPISODES
                    sample = Sample(self.seeds, rates, trials=SAMPLED_EPISODES)
                samples[Key(method, None, metric.name)] = sample
        return samples

    def facts(self, runs: Runs) -> dict[Key, Sample]:
        payoffs = {
            "payoff": task.shaped_returns(real(self.settings, "bonus")),
            "original_payoff": task.ORIGINAL_RETURNS,
        }
        facts = {}
        for method, columns in runs.items():
            facts[Key(method, None, "paths.BB")] = Sample(self.seeds, columns["paths.BB"])
            for name, paid in payoffs.items():
                for path, amount in zip(task.PATHS, paid, strict=True):
                    facts[Key(method, None, f"{name}.{path}")] = Sample(self.seeds, np.full(len(self.seeds), amount))
        return facts

    def picture(self, runs: Runs, condition: str | None) -> Odds:
        def ending(path: str, pays: float) -> Ending:
            chances = {method: float(columns[f"paths.{path}"].mean()) for method, columns in runs.items()}
            return Ending(path, pays, path == task.PATHS[-1], chances)

        return Odds(list(map(ending, task.PATHS, task.shaped_returns(real(self.settings, "bonus")).tolist())))

    def breakdowns(self, runs: Runs) -> list[Table]:
        shown = {
            count: (f"{count} of {SAMPLED_EPISODES}", "{:.2f} to {:.2f}".format(*wilson(count, SAMPLED_EPISODES)))
            for count in range(SAMPLED_EPISODES + 1)
        }
        rows = [
            (method, str(seed), *shown.get(count, (str(count), "")), str(SAMPLED_EPISODES - count))
            for method, columns in runs.items()
            for seed, count in zip(self.seeds, columns["sampled_successes"].tolist(), strict=True)
        ]
        note = (
            f"What you would see if success could not be computed: each policy plays {SAMPLED_EPISODES} episodes, "
            f"whose {2 * SAMPLED_EPISODES} decisions do not count as training. The interval is Wilson's. "
            "Every study plays the same episodes, so this is not a fresh test."
        )
        headings = ("method", "seed", "successes", "95% interval", "failures")
        return [Table("Success in test episodes", headings, rows, notes=[note], name="Test episodes")]

    def inspect(self, method: str, place: int, round_: int) -> list[Table]:
        learner = LEARNERS[method](self.settings, (self.seeds[place],))
        return explain_round(Training(learner, 1), round_, real(self.settings, "bonus"))
