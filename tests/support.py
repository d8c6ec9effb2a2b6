"""Ways to make sessions and to run the command, shared by the tests."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from engine.evidence.design import Criterion
from engine.labs import LABS
from engine.studies.session import ImportedRun, ImportedSession
from engine.studies.study import Study
from scout_tui.cli.main import main

TESTS = Path(__file__).parent
SCOUT = str(Path(sys.executable).with_name("scout-tui"))


@cache
def frozen(lab="choice", at=None, **changed):
    study = Study(LABS[lab], {**LABS[lab].defaults, **changed})
    return study.freeze(study.rounds[-1] if at is None else at, Criterion(0.9))


def imported(**metrics):
    """One metric's values, as {method: [by seed]}."""
    ((metric, values),) = metrics.items()
    runs = (ImportedRun(name, None, seed, {metric: float(v)}) for name in values for seed, v in enumerate(values[name]))
    return ImportedSession(runs=tuple(runs), metrics=(metric,))


def benchmarked(metric, values, **more):
    """One metric's values, as {method: [[by seed] for each task]}. A task that a method lacks has no values."""
    runs = (
        ImportedRun(method, f"task{task}", seed, {metric: float(value)})
        for method, tasks in values.items()
        for task, own in enumerate(tasks)
        for seed, value in enumerate(own)
    )
    return ImportedSession(runs=tuple(runs), metrics=(metric,), condition_name="task", **more)


def seeds(first, last):
    return tuple(range(first, last + 1))


class Done(NamedTuple):
    code: int
    out: str
    err: str


def scout(*words):
    """The command line, in this process."""
    out, err = io.StringIO(), io.StringIO()
    with patch.object(sys, "argv", ["scout-tui", *map(str, words)]), redirect_stdout(out), redirect_stderr(err):
        try:
            main()
        except SystemExit as exit_:
            return Done(exit_.code or 0, out.getvalue(), err.getvalue())
    raise AssertionError("main returned without an exit code")


def refused(*words):
    """The one message of a command that must end with exit code 2."""
    done = scout(*words)
    assert (done.code, done.err.count("\n")) == (2, 1), done
    return done.err
