"""The app in a real pty at 80x24, beside the baselines."""

import random
import shutil
from statistics import median
from time import perf_counter

from benchmarks.probe import Probe
from benchmarks.support import SCOUT, baseline, ms, process, report, row

F1, F2, F4 = "\x1bOP", "\x1bOQ", "\x1bOS"


def first_frame(folder):
    ours, charts, theirs = [], [], []
    for _ in range(9):
        with Probe([SCOUT], cwd=folder) as app:
            ours.append(app.wait_for("Round 0/16").seconds)
        with Probe([SCOUT], cwd=folder) as app:
            charts.append(app.wait_for("[Ee]qual data").seconds)
        with Probe(baseline("hello")) as app:
            theirs.append(app.wait_for("Round 0/16").seconds)
    floor = median(theirs)
    row(
        "First frame that takes keys",
        ms(median(ours)),
        f"`hello.py`: {ms(floor)}",
        f"{median(ours) / floor:.2f}x as long",
    )
    row("The chart after it", ms(median(charts)), f"`hello.py`: {ms(floor)}", f"{median(charts) / floor:.2f}x as long")


def _steps(command, folder):
    with Probe(command, cwd=folder) as app:
        app.wait_for("Round 0/16")
        app.idle(1.5)
        return [app.press("n", until=f"Round {round_}/16") for round_ in range(1, 17)]


def step(folder):
    ours, theirs = [], []
    for _ in range(3):
        ours += _steps([SCOUT], folder)
        theirs += _steps(baseline("plain"), folder)
    for what, field, show in (("A step, key to paint", "seconds", ms), ("Bytes a step", "bytes", "{:,.0f}".format)):
        mine, plain = (median(getattr(sample, field) for sample in samples) for samples in (ours, theirs))
        row(what, show(mine), f"`plain.py`: {show(plain)}", f"{mine / plain:.2f}x")


def idle_and_memory(folder):
    pick = random.Random(0)
    with Probe([SCOUT], cwd=folder) as app:
        app.wait_for("[Ee]qual data")
        app.press("e", until="Round 16/16")
        app.idle(1)
        row("Output in 5 idle seconds", f"{app.idle(5).bytes} bytes")
        readings = [app.rss_mib()]
        for _ in range(10):
            for _ in range(100):
                app.send("".join(pick.choices("nnnppemxjk", k=10)))
                app.idle(0.04)
            readings.append(app.rss_mib())
        row(
            "Memory: at first, after 1,000 keys, after 10,000",
            "{:.0f}, {:.0f}, {:.0f} MiB".format(*readings[:2], readings[-1]),
        )


def _type(app, word="zqzqzqzqzqzqzqzqzqzq"):
    return median(app.press(word[size], until=word[: size + 1]).seconds for size in range(len(word)))


def typing(folder):
    process(SCOUT, "run", "choice", "-o", folder / "choice.toml")
    for sentences in (200, 2000):
        (folder / "report.md").write_text(report(sentences))
        with Probe(baseline("editor", folder / "report.md")) as app:
            app.wait_for(r"\w")
            app.idle(1.5)
            bare = _type(app)
        with Probe([SCOUT, "open", "choice.toml"], cwd=folder) as app:
            app.wait_for("Equal data")
            app.press("3", until="to do", timeout=300)
            app.idle(1)
            ours, verdicts = _type(app), []
            for digit in "1235678":  # true at 0.677, and false with any of these digits after it
                app.press("\r\rThe clone's success is 0.677", until="✓ supported")
                verdicts.append(app.press(digit, until="✗ contradicted").seconds)
        row(f"A key in a {sentences:,}-sentence report", ms(ours), f"bare TextArea: {ms(bare)}", f"{ours / bare:.2f}x")
        row("Its verdict, after the last key", ms(median(verdicts)))


def memory_with_drafts(folder):
    with Probe([SCOUT], cwd=folder) as app:
        app.wait_for("[Ee]qual data")
        app.press("ef", until="Froze")
        app.press("3\x07", until="Drafted")
        app.idle(3)
        first = app.rss_mib()
        app.send(F1 + "kl")
        app.wait_for("reach lab")
        for keys in ("f", "ef"):
            app.send(keys)
            app.wait_for("Froze")
        app.press("3\x07", until="Drafted")
        app.idle(3)
        row(
            "Memory with a draft checked; after two reach freezes and a second draft",
            f"{first:.0f}, {app.rss_mib():.0f} MiB",
        )


def large_inputs(folder):
    """How long each key takes to be answered, and the longest that the screen then goes deaf."""
    sessions = folder / "scout-sessions"
    sessions.mkdir()
    process(SCOUT, "run", "choice", "--seeds", "1-1000", "-o", folder / "big.toml")
    process(SCOUT, "run", "choice", "-o", sessions / "0.toml")
    for number in range(1, 500):
        shutil.copy(sessions / "0.toml", sessions / f"{number}.toml")
    with Probe([SCOUT, "open", "big.toml", "--dir", sessions], cwd=folder) as app:
        app.wait_for("qual data")
        app.idle(1)
        for what, keys, until in (
            ("A step with 1,000 seeds", "p", "Round 15/16"),
            ("Freezing them", "f", "Froze"),
            ("Their Evidence tab", F2, "Mean success"),
            ("The Sessions tab with 500 files", F4, "501 sessions"),
        ):
            row(what, ms(app.press(keys, until=until).seconds))
    with Probe([SCOUT, "--dir", sessions], cwd=folder) as app:
        app.wait_for("[Ee]qual data")
        app.idle(1)
        app.send("kljjjj\r1000\rj\r1-1000\re")
        app.wait_for("%")
        delays = []
        for _ in range(5):
            delays += [
                app.press(key, until=until, quiet=0.01).seconds
                for key, until in (("j", r"criterion +‹"), ("k", r"seeds +‹"))
            ]
        row("Slowest key while the largest reach study trains", ms(max(delays)))


def leaving(folder):
    for what, end in (("the terminal closes", Probe.hang_up), ("SIGTERM", lambda app: app.process.terminate())):
        with Probe([SCOUT], cwd=folder) as app:
            app.wait_for("[Ee]qual data")
            app.press("3Last words", until="Last words")
            started = perf_counter()
            end(app)
            app.process.wait()
            row(f"Saved and gone after {what}", ms(perf_counter() - started))
