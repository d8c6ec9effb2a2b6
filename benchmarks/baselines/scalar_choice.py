"""The choice lab in plain loops, straight from its definition. The tests use it as a second opinion."""

import math
import sys

import numpy as np

RETURNS = {(0, 0): 2, (0, 1): -1, (1, 0): 0, (1, 1): 10}


def draws(seed, stream, episodes):
    return np.random.Generator(np.random.PCG64([seed, stream])).random((episodes, 2)).tolist()


def chance(logit):
    return 1 / (1 + math.exp(-logit))


def step(logits, gradient, size):
    """The new logits, or None if the proposal is rejected."""
    proposal = [logit + size * slope for logit, slope in zip(logits, gradient, strict=True)]
    return None if max(map(abs, proposal)) > 8 else proposal


def clone(seed, budget=128, teacher=0.95, passes=4):
    log = [(int(first < teacher), int(second < teacher)) for first, second in draws(seed, 0, budget)]
    logits = [0.0] * 3
    for _ in range(budget // 8 * passes):
        chances, gradient = [chance(logit) for logit in logits], [0.0] * 3
        for first, second in log:
            for state, choice in ((0, first), (1 + first, second)):
                gradient[state] += (choice - chances[state]) / (2 * budget)
        if (proposal := step(logits, gradient, 0.2)) is None:
            break
        logits = proposal
    return logits


def reward(seed, budget=128, bonus=0.0, rate=0.2):
    rows, logits = draws(seed, 1, budget), [0.0] * 3
    for start in range(0, budget, 8):
        chances, gradient = [chance(logit) for logit in logits], [0.0] * 3
        for one, two in rows[start : start + 8]:
            first = int(one < chances[0])
            second = int(two < chances[1 + first])
            weight = RETURNS[first, second] + bonus * (2 - first - second) - 2
            for state, choice in ((0, first), (1 + first, second)):
                gradient[state] += weight * (choice - chances[state]) / 8
        if (proposal := step(logits, gradient, rate)) is None:
            break
        logits = proposal
    return logits


def success(logits):
    return chance(logits[0]) * chance(logits[2])


def sampled(logits, place):
    rows = draws((101, 103, 107)[place] if place < 3 else 1000 + place, 2, 32)
    return sum(one < chance(logits[0]) and two < chance(logits[2]) for one, two in rows)


if __name__ == "__main__":
    seeds = range(1, int(sys.argv[1]) + 1)
    for learner in (clone, reward):
        policies = [learner(seed) for seed in seeds]
        played = sum(sampled(policy, place) for place, policy in enumerate(policies))
        print(learner.__name__, sum(map(success, policies)) / len(seeds), played)
