"""What the words in an imported metric's name tell of how people will speak of it."""

ABBREVIATIONS = {
    "acc": "accuracy", "rew": "reward", "ret": "return", "val": "validation", "err": "error", "ep": "episode",
    "eval": "evaluation", "len": "length", "ppl": "perplexity", "avg": "average", "dist": "distance",
}  # fmt: skip
"""For the words of an imported metric's name."""

KINDRED = {
    "success": """succeed, successful, successfully, reach the goal, get to the goal, make it to the goal,
        arrive at the goal, get scout to the goal, get the robot to the goal, arrive to the goal, find the goal,
        get the task right, complete the task, correct path, right path, winning path, successful path,
        optimal path, best path, get home, goal-reaching, get it done""",
    "accuracy": "accurate, accurately",
    "collision": "collide, crash",
    "violation": "violate",
    "completion": "complete",
    "energy": "energy use, energy consumption, energy usage",
    "reward": "return",
    "return": "reward",
}
"""Other ways to speak of a metric that has this word in its name."""

OPPOSITES = {
    ("time", "latency", "ms", "seconds", "runtime", "duration"): ("faster, quicker", "slower", "fastest", "slowest"),
    ("cost", "usd", "price"): ("cheaper", "more expensive, costlier", "cheapest", "most expensive"),
}
"""Words for lower, higher, lowest and highest on a metric that has one of these words in its name."""
