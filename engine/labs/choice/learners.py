"""The two learners, for many seeds at once. Each update keeps its terms for the inspector to show."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.evidence.settings import Settings, real, whole
from engine.labs.choice import EPISODES_PER_ROUND
from engine.labs.choice.task import chance_of_b, decisions, path_taken, play, shaped_returns
from engine.labs.simulation import Columns, draws
from engine.statistics.intervals import Floats

TEACHER_STREAM, LEARNER_STREAM, EVALUATOR_STREAM = range(3)
CLONE_STEP_SIZE = 0.2
BASELINE = 2.0
LARGEST_LOGIT = 8.0


@dataclass(frozen=True)
class Update:
    """One proposed step: logits + step size x (sum of terms / denominator)."""

    logits: Floats
    terms: Floats
    """Indexed [seed, term, state]."""
    denominator: int
    step_size: float

    @property
    def gradient(self) -> Floats:
        gradient: Floats = self.terms.sum(axis=1) / self.denominator
        return gradient

    @property
    def proposal(self) -> Floats:
        return self.logits + self.step_size * self.gradient


class Learner(ABC):
    updates_per_round: int
    decisions_per_update: int
    logged_episodes = 0
    """Episodes collected by the teacher and charged before the first update."""
    episodes_per_update = 0

    @abstractmethod
    def __init__(self, settings: Settings, seeds: tuple[int, ...]) -> None: ...

    @abstractmethod
    def update(self, logits: Floats, round_: int) -> Update: ...


class Clone(Learner):
    """Behaviour cloning: make the teacher's logged choices more likely. Rewards play no part."""

    def __init__(self, settings: Settings, seeds: tuple[int, ...]) -> None:
        budget = whole(settings, "budget")
        log = np.stack([draws(seed, TEACHER_STREAM, budget) for seed in seeds]) < real(settings, "teacher")
        visited, chose_b = decisions(log)
        self.visits, self.b_choices = visited.sum(axis=1), chose_b.sum(axis=1)
        self.updates_per_round = whole(settings, "passes")
        self.decisions_per_update = 2 * budget
        self.logged_episodes = budget

    def update(self, logits: Floats, round_: int) -> Update:
        # The sum over the log's decisions at a state of (1 if B else 0) - P(B).
        terms = self.b_choices - self.visits * chance_of_b(logits)
        return Update(logits, terms[:, None], self.decisions_per_update, CLONE_STEP_SIZE)


class RewardLearner(Learner):
    """REINFORCE: play, then make the choices of well-paid episodes more likely."""

    updates_per_round = 1
    decisions_per_update = 2 * EPISODES_PER_ROUND
    episodes_per_update = EPISODES_PER_ROUND

    def __init__(self, settings: Settings, seeds: tuple[int, ...]) -> None:
        self.draws = np.stack([draws(seed, LEARNER_STREAM, whole(settings, "budget")) for seed in seeds])
        self.returns = shaped_returns(real(settings, "bonus"))
        self.rate = real(settings, "rate")

    def episodes(self, logits: Floats, round_: int) -> NDArray[np.bool_]:
        return play(logits, self.draws[:, (round_ - 1) * EPISODES_PER_ROUND : round_ * EPISODES_PER_ROUND])

    def weights(self, episodes: NDArray[np.bool_]) -> Floats:
        return self.returns[path_taken(episodes)] - BASELINE

    def update(self, logits: Floats, round_: int) -> Update:
        episodes = self.episodes(logits, round_)
        visited, chose_b = decisions(episodes)
        terms = self.weights(episodes)[..., None] * (chose_b - visited * chance_of_b(logits)[:, None])
        return Update(logits, terms, EPISODES_PER_ROUND, self.rate)


LEARNERS: dict[str, type[Learner]] = {"clone": Clone, "reward": RewardLearner}


class Training:
    """The state of every seed's run, advanced one update at a time."""

    def __init__(self, learner: Learner, count: int) -> None:
        self.learner = learner
        self.logits = np.zeros((count, 3))
        self.attempted = np.zeros(count, dtype=np.int32)
        self.failed_in = np.zeros(count, dtype=np.int64)
        self.rejected = np.zeros((count, 3))

    def state(self) -> Columns:
        """The policies and the six counters. A rejected attempt stays charged."""
        learner, attempted = self.learner, self.attempted
        episodes = learner.logged_episodes + learner.episodes_per_update * attempted
        return {
            "logits": self.logits,
            "episodes": episodes,
            "environment_decisions": 2 * episodes,
            "teacher_draws": np.full_like(attempted, 2 * learner.logged_episodes),
            "attempted_updates": attempted,
            "accepted_updates": attempted - (self.failed_in > 0),
            "fitting_decisions": learner.decisions_per_update * attempted,
        }

    def play_round(self, round_: int) -> list[Update]:
        return [self._attempt(round_) for _ in range(self.learner.updates_per_round)]

    def _attempt(self, round_: int) -> Update:
        update = self.learner.update(self.logits, round_)
        proposal, running = update.proposal, self.failed_in == 0
        failing = running & (abs(proposal) > LARGEST_LOGIT).any(axis=1)
        self.attempted = self.attempted + running
        self.failed_in[failing] = round_
        self.rejected[failing] = proposal[failing]
        self.logits = np.where((running & ~failing)[:, None], proposal, self.logits)
        return update
