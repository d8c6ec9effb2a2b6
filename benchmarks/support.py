"""Timing helpers and made-up inputs."""

import os
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

SCOUT = str(Path(sys.executable).with_name("scout-tui"))
BASELINES = Path(__file__).with_name("baselines")


def baseline(name, *arguments):
    return [sys.executable, str(BASELINES / f"{name}.py"), *map(str, arguments)]


def seconds(work, repeats=5):
    """The median time of a call."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def process(*command):
    """The seconds and peak MiB of a whole process."""
    began = time.perf_counter()
    child = subprocess.Popen([*map(str, command)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode not in (0, 1):
        raise RuntimeError(f"{command} ended with {child.returncode}")
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def row(what, ours, theirs="", ratio=""):
    print(f"| {what} | {ours} | {theirs} | {ratio} |", flush=True)


def ms(time_):
    return f"{1000 * time_:,.{1 if time_ < 0.1 else 0}f} ms"


def report(sentences):
    """A report on the default choice study in which hardly two sentences are alike, so no cache helps."""
    pick = random.Random(sentences)
    forms = (
        "The reward learner's success is at least {:.4f}.",
        "The clone reaches {:.4f} success (95% CI 0.67 to 0.68, three seeds).",
        "On average, REINFORCE beats cloning by more than {:.4f}, but it read only 256 fitting decisions.",
        "A learning rate of {:.4f} may do better.",
    )
    written = [pick.choice(forms).format(pick.random()) for _ in range(sentences)]
    return "## Results\n\n" + "".join(" ".join(written[at : at + 4]) + "\n\n" for at in range(0, sentences, 4))
