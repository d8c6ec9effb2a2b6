"""Aggregates against rliable, and the commands on a large study against the default one."""

import json
import statistics
import subprocess
import time
from itertools import product

import numpy as np

from benchmarks.support import BASELINES, SCOUT, ms, process, row
from engine.statistics import resampling
from engine.statistics.aggregates import Aggregate, Scores

WITH_RLIABLE = ("uv", "run", "--quiet", "--no-project", "--with", "rliable", "--with", "pandas<3", "--with", "arch<8")
RATES = ("success", "accuracy", "f1", "precision", "recall")
"""Each is on one scale, so that each is aggregated."""


def aggregates(folder):
    """Processor time, without imports. Both sides draw their resamples afresh."""
    scores = np.random.default_rng(0).lognormal(-0.5, 0.8, (5, 10, 57))
    np.save(folder / "scores.npy", scores)
    times = []
    for _ in range(5):
        resampling.counts.cache_clear()
        began = time.process_time()
        found = [[Scores(list(own.T)).aggregate(statistic) for statistic in Aggregate] for own in scores]
        figures = [[(figure.value, *figure.interval) for figure in own] for own in found]
        times.append(time.process_time() - began)
    command = [*WITH_RLIABLE, "python", BASELINES / "with_rliable.py", folder / "scores.npy"]
    theirs, their_figures = json.loads(subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=True).stdout)
    np.testing.assert_allclose(figures, their_figures, atol=0.01)
    ours = statistics.median(times)
    what = "Four aggregates, 5 methods x 57 tasks x 10 seeds, 10,000 resamples"
    row(what, ms(ours), f"rliable: {theirs:.1f} s", f"{theirs / ours:.0f}x faster")


def large_study(folder):
    """Whole processes, taking turns."""
    generator = np.random.default_rng(0)
    with (folder / "large.csv").open("w") as file:
        print("method,task,seed", *RATES, sep=",", file=file)
        for method, task, seed in product(range(10), range(28), range(10)):
            values = generator.normal(0.25 + 0.02 * method + 0.01 * task, 0.08, len(RATES)).clip(0, 1)
            print(f"algo{method},task{task},{seed}", *values.round(4), sep=",", file=file)
    large, default = folder / "large.toml", folder / "default.toml"
    process(SCOUT, "import", folder / "large.csv", "-o", large)
    process(SCOUT, "run", "choice", "-o", default)
    for session in (large, default):
        session.with_suffix(".md").write_bytes(subprocess.check_output([SCOUT, "draft", session]))
    commands = {
        "`show`": lambda session: ("show", session),
        "`show --json`": lambda session: ("show", session, "--json"),
        "`check` of the draft": lambda session: ("check", session.with_suffix(".md"), session),
    }
    for name, words in commands.items():
        turns = [[process(SCOUT, *words(session))[0] for session in (large, default)] for _ in range(5)]
        ours, usual = np.median(turns, axis=0)
        what = f"{name}, 10 methods x 28 conditions x 5 metrics x 10 seeds"
        row(what, f"{ours:.2f} s", f"the default study: {usual:.2f} s", f"{ours / usual:.1f}x as long")
