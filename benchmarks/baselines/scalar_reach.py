"""The reach lab in plain loops, straight from its definition. The tests use it as a second opinion."""

import math

import numpy as np

REGIONS = {"easy": (1.5, 2.5), "near": (0, 1), "all": (0, 2.5)}


def sign(z):
    return 1 if z >= 0 else -1


def starts(seed, stream, count, region):
    low, high = REGIONS[region]
    rows = np.random.Generator(np.random.PCG64([seed, stream])).random((count, 2)).tolist()
    return [(2 + u, 3 + sign(2 * v - 1) * (low + (high - low) * abs(2 * v - 1))) for u, v in rows]


def sense(x, y):
    far, d = math.hypot(8.5 - x, 3 - y), math.hypot(x - 5, y - 3)
    return (8.5 - x) / far, (3 - y) / far, d, (x - 5) / d, (y - 3) / d, sign(y - 3)


def expert(x, y):
    gx, gy, d, nx, ny, s = sense(x, y)
    push = 2.5 * max(0, 1 - d / 1.5)
    ex, ey = gx + push * (nx + s * ny), gy + push * (ny - s * nx)
    return ex / math.hypot(ex, ey), ey / math.hypot(ex, ey)


def features(method, x, y):
    gx, gy, d, nx, ny, s = sense(x, y)
    w = math.exp(-d * d)
    return [gx, gy, 1] if method == "direction" else [gx, gy, 1, w * nx, w * ny, w, w * s]


def episode(policy, x, y):
    """The outcome, and the position before each move."""
    path = []
    for _ in range(80):
        path.append((x, y))
        ax, ay = policy(x, y)
        scale = 0.2 / max(1, math.hypot(ax, ay))
        x, y = min(max(x + ax * scale, 0), 10), min(max(y + ay * scale, 0), 6)
        if math.hypot(x - 5, y - 3) <= 0.8:
            return "collision", path
        if math.hypot(x - 8.5, y - 3) <= 0.3:
            return "success", path
    return "timeout", path


def run(seed, method, demos=5, region="all", ridge=0.01, count=100):
    """Each region's outcomes."""
    visited = [p for start in starts(seed, 10, demos, region) for p in episode(expert, *start)[1]]
    x, a = np.array([features(method, *p) for p in visited]), np.array([expert(*p) for p in visited])
    weights = np.linalg.solve(x.T @ x + ridge * np.eye(x.shape[1]), x.T @ a).T.tolist()

    def policy(px, py):
        row = features(method, px, py)
        return [sum(f * w for f, w in zip(row, column, strict=True)) for column in weights]

    return {name: [episode(policy, *start)[0] for start in starts(900, 11, count, name)] for name in REGIONS}
