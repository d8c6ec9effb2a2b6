"""The task: two choices, each A or B. Every array's first axis is the seed."""

import numpy as np
from numpy.typing import NDArray

from engine.statistics.intervals import Floats

Choices = NDArray[np.bool_]
"""Indexed [seed, episode, first or second decision]; True is B."""

STATES = ("Start", "After A", "After B")
PATHS = ("AA", "AB", "BA", "BB")
ORIGINAL_RETURNS = np.array([2.0, -1.0, 0.0, 10.0])
A_CHOICES = np.array([2, 1, 1, 0])


def shaped_returns(bonus: float) -> Floats:
    return np.asarray(ORIGINAL_RETURNS + bonus * A_CHOICES)


def chance_of_b(logits: Floats) -> Floats:
    """A policy is one logit for each state."""
    return np.asarray(1 / (1 + np.exp(-logits)))


def path_probabilities(logits: Floats) -> Floats:
    start, after_a, after_b = chance_of_b(logits).T
    return np.stack(
        [(1 - start) * (1 - after_a), (1 - start) * after_a, start * (1 - after_b), start * after_b], axis=-1
    )


def play(logits: Floats, draws: Floats) -> Choices:
    """A decision is B when its draw is below P(B)."""
    start, after_a, after_b = chance_of_b(logits).T[..., None]
    first = draws[..., 0] < start
    second = draws[..., 1] < np.where(first, after_b, after_a)
    return np.stack([first, second], axis=-1)


def path_taken(choices: Choices) -> NDArray[np.int64]:
    """Each episode's index into PATHS."""
    return 2 * choices[..., 0].astype(np.int64) + choices[..., 1]


def decisions(choices: Choices) -> tuple[Choices, Choices]:
    """For each seed, episode and state: whether it was visited, and whether B was chosen there."""
    first, second = choices[..., 0], choices[..., 1]
    visited = np.stack([np.ones_like(first), ~first, first], axis=-1)
    return visited, visited & np.stack([first, second, second], axis=-1)
