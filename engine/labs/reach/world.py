"""The hall and its rules, for many episodes at once. Points are indexed [x or y, episode]."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from engine.labs.pictures import Disc
from engine.labs.simulation import draws
from engine.statistics.intervals import Floats

WIDTH, HEIGHT = 10.0, 6.0
PILLAR = Disc("pillar", 5.0, 3.0, 0.8)
GOAL = Disc("goal", 8.5, 3.0, 0.3)
STRIDE = 0.2
MOST_MOVES = 80

OUTCOMES = ("success", "collision", "timeout")
SUCCESS, COLLISION, TIMEOUT = range(3)
REGIONS = {"easy": (1.5, 2.5), "near": (0.0, 1.0), "all": (0.0, 2.5)}
"""How far a start is from the pillar's line, y = 3."""

_CENTRE, _TARGET = np.array([[PILLAR.x], [PILLAR.y]]), np.array([[GOAL.x], [GOAL.y]])
_CORNER = np.array([[WIDTH], [HEIGHT]])


def sign(z: Floats) -> Floats:
    return (z >= 0) * 2.0 - 1.0


def length(vectors: Floats) -> Floats:
    squares = vectors * vectors
    lengths: Floats = np.sqrt(squares[0] + squares[1])
    return lengths


def starts(seed: int, stream: int, count: int, region: str) -> Floats:
    u = draws(seed, stream, count)
    low, high = REGIONS[region]
    v = 2 * u[:, 1] - 1
    return np.stack([2 + u[:, 0], PILLAR.y + sign(v) * (low + (high - low) * abs(v))])


class View:
    """What Scout can sense at position p."""

    def __init__(self, p: Floats) -> None:
        self.p = p
        self._to_goal, self._from_pillar = _TARGET - p, p - _CENTRE
        self.goal_distance = length(self._to_goal)
        self.d = length(self._from_pillar)

    @property
    def g(self) -> Floats:
        """The direction of the goal."""
        return np.asarray(self._to_goal / self.goal_distance)

    @cached_property
    def n(self) -> Floats:
        """The direction away from the pillar."""
        return np.asarray(self._from_pillar / self.d)

    @property
    def s(self) -> Floats:
        """The side of the pillar's line."""
        return sign(self._from_pillar[1])

    @property
    def w(self) -> Floats:
        """Nearness to the pillar."""
        return np.exp(-self.d * self.d)


Policy = Callable[[View, Floats], Floats]
"""Actions, from the view and each episode's own parameters (last axis: the episode)."""


def expert(view: View, parameters: Floats) -> Floats:
    """Head for the goal, and near the pillar veer out and around it."""
    tangent = view.s * np.stack([view.n[1], -view.n[0]])
    e = view.g + 2.5 * np.maximum(0, 1 - view.d / 1.5) * (view.n + tangent)
    return np.asarray(e / length(e))


def roll_out(policy: Policy, parameters: Floats, start: Floats, trail: Floats | None = None) -> NDArray[np.int64]:
    """Plays every episode and returns its outcome.

    Positions are written to `trail`, indexed [move, x or y, episode], when one is given.
    """
    outcomes = np.full(start.shape[1], TIMEOUT)
    episodes, playing = np.arange(start.shape[1]), np.ones(start.shape[1], dtype=bool)
    view = View(start)
    if trail is not None:
        trail[0] = start
    for move in range(1, MOST_MOVES + 1):
        action = policy(view, parameters)
        action *= STRIDE * playing / np.maximum(1, length(action))
        view = View(np.minimum(np.maximum(view.p + action, 0), _CORNER))
        if trail is not None:
            trail[move][:, episodes[playing]] = view.p[:, playing]

        collided = view.d <= PILLAR.radius
        ended = np.flatnonzero(playing & (collided | (view.goal_distance <= GOAL.radius)))
        if ended.size:
            outcomes[episodes[ended]] = np.where(collided[ended], COLLISION, SUCCESS)
            playing[ended] = False
            left = np.flatnonzero(playing)
            if not left.size:
                break
            if left.size < 0.7 * playing.size:  # ended episodes stand still until dropping them pays
                episodes, playing, parameters = episodes[left], playing[left], parameters.take(left, axis=-1)
                view = View(view.p.take(left, axis=-1))
    return outcomes


def record(policy: Policy, parameters: Floats, start: Floats) -> tuple[Floats, NDArray[np.int64]]:
    """Every episode's trail, which is NaN after its end, and its outcome."""
    trail = np.full((MOST_MOVES + 1, *start.shape), np.nan)
    return trail, roll_out(policy, parameters, start, trail)
