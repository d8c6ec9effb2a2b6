"""Linear policies, fitted to the expert's demonstrations by ridge regression."""

from collections.abc import Callable

import numpy as np

from engine.labs.reach.world import Policy, View, expert, record
from engine.statistics.intervals import Floats

NEGLIGIBLE_RIDGE = 1e-10
"""Below this a ridge is lost in the round-off of X'X, and the fit is its limit, least squares."""


def direction_features(view: View) -> Floats:
    return np.concatenate([view.g, np.ones_like(view.d)[None]])


def pillar_features(view: View) -> Floats:
    w = view.w[None]
    return np.concatenate([view.g, np.ones_like(w), w * view.n, w, w * view.s])


FEATURES: dict[str, Callable[[View], Floats]] = {"direction": direction_features, "pillar": pillar_features}
FEATURE_COUNTS = {"direction": 3, "pillar": 7}


def demonstrate(start: Floats) -> Floats:
    """The expert's trail from each start."""
    return record(expert, np.empty((0, start.shape[1])), start)[0]


def visited(trail: Floats) -> View:
    """The position before each move of each demonstration."""
    before, after = trail[:-1].transpose(1, 2, 0), trail[1:].transpose(1, 2, 0)
    return View(before[:, ~np.isnan(after[0])])


def fit(method: str, view: View, ridge: float) -> Floats:
    """W = solve(X'X + ridge I, X'A), indexed [feature, x or y]."""
    x, a = FEATURES[method](view).T, expert(view, np.empty(0)).T
    if ridge < NEGLIGIBLE_RIDGE:
        return np.asarray(np.linalg.lstsq(x, a, rcond=1e-10)[0], dtype=float)
    return np.asarray(np.linalg.solve(x.T @ x + ridge * np.eye(x.shape[1]), x.T @ a), dtype=float)


def linear_policy(method: str) -> Policy:
    """features(p) @ W, where each episode has its own W."""
    features = FEATURES[method]
    return lambda view, weights: np.einsum("fe,fae->ae", features(view), weights)
