"""The labs, the permutation test, the checker and the commands."""

import numpy as np
from scipy import stats

from benchmarks.baselines import scalar_reach
from benchmarks.support import SCOUT, baseline, ms, process, report, row, seconds
from engine.claims.checker import Checker
from engine.evidence.design import Criterion
from engine.labs import LABS
from engine.statistics.permutation import permutation_test
from engine.studies.study import Study


def default_study(name):
    study = Study(LABS[name], LABS[name].defaults)
    return study.freeze(study.rounds[-1], Criterion(0.9))


def faster(what, ours, theirs, name):
    row(what, ms(ours), f"{name}: {ms(theirs)}", f"{theirs / ours:.1f}x faster")


def labs(folder):
    ours = seconds(lambda: process(SCOUT, "run", "choice", "--seeds", "1-10000"), 3)
    faster(
        "`run choice --seeds 1-10000`, whole process",
        ours,
        process(*baseline("scalar_choice", 10_000))[0],
        "scalar loops",
    )
    loops = seconds(lambda: [scalar_reach.run(seed, m) for seed in range(1, 11) for m in ("direction", "pillar")], 3)
    faster("Default reach study", seconds(lambda: default_study("reach"), 15), loops, "scalar loops")
    took, memory = process(
        SCOUT, "run", "reach", "--demos", 200, "--starts", 1000, "--seeds", "1-1000", "-o", folder / "largest.toml"
    )
    row("Largest reach study, saved", f"{took:.1f} s, {memory:.0f} MiB")


def permutation(folder):
    a, b = np.random.default_rng(1).random((2, 10))

    def gap(x, y, axis):
        return abs(x.mean(axis) - y.mean(axis))

    theirs = seconds(lambda: stats.permutation_test((a, b), gap, n_resamples=10_000, alternative="greater"), 15)
    faster("Permutation test, 10 against 10", seconds(lambda: permutation_test(a, b), 15), theirs, "scipy.stats")


def checker(folder):
    evidence = [default_study("choice").evidence]
    few, many = (seconds(lambda text=text: Checker(evidence).check(text), 1) for text in map(report, (200, 2000)))
    row("Checking 2,000 sentences", ms(many), f"200 sentences: {ms(few)}", f"{many / few:.1f}x as long")


def commands(folder):
    (folder / "empty.md").write_text("The reward learner beats the clone.")
    for seeds in ("1-3", "1-1000", "1-10000"):
        file = folder / f"{seeds}.toml"
        timed = {
            "run -o": ("run", "choice", "--seeds", seeds, "-o", file),
            "show": ("show", file),
            "verify": ("verify", file),
            "diff": ("diff", file, file),
            "check": ("check", folder / "empty.md", file),
            "draft": ("draft", file),
        }
        row(
            f"Commands, seeds {seeds}",
            ", ".join(f"`{name}` {process(SCOUT, *words)[0]:.2f} s" for name, words in timed.items()),
        )


def studies(folder):
    """Every student has the same session and 20 sentences, of which no two in the class are alike."""
    sweep = process(SCOUT, "sweep", "reach", "--ridge", "0,0.01,1,10", "--dir", folder / "sweep")[0]
    process(SCOUT, "run", "choice", "-o", folder / "a.toml")
    paragraphs = report(600).split("\n\n")[1:]
    for student in range(30):
        (folder / f"{student}.md").write_text("\n\n".join(paragraphs[5 * student : 5 * student + 5]))
        (folder / f"{student}.scout.toml").write_text('format = 1\nevidence = ["a.toml"]\n')
    row("Sweeping four values of ridge", f"{sweep:.1f} s")
    row("Publishing a 20-sentence report", f"{process(SCOUT, 'publish', folder / '0.md')[0]:.1f} s")
    row("`check FOLDER`, 30 such reports", f"{process(SCOUT, 'check', folder)[0]:.1f} s")
