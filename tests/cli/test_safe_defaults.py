"""No command destroys its input, and none shows a misleading result by default."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from engine.evidence.results import Sample
from engine.presenting import notices
from tests.support import refused, scout


def imported(metric, *flags, name="a.toml", **methods):
    rows = [f"{method},{seed},{value}\n" for method, values in methods.items() for seed, value in enumerate(values)]
    Path("a.csv").write_text(f"method,seed,{metric}\n" + "".join(rows))
    done = scout("import", "a.csv", "-o", name, *flags)
    assert done.code == 0, done.err
    return " ".join(done.out.split())


@pytest.mark.parametrize(
    "command",
    [
        "export b.toml -o b.toml",
        "export b.toml -o logs/../b.toml",
        "export b.toml -o linked.toml",
        "import logs -o logs/r.csv",
        "import logs/r.csv -o logs/r.csv",
        "confirm b.toml -o b.toml",
        "confirm b.toml --report r.md -o r.md",
        "confirm b.toml -o report.md",
        "confirm b.toml -o confirmations.jsonl",
    ],
)
def test_force_never_replaces_an_input(command):
    scout("run", "choice", "-o", "b.toml")
    Path("linked.toml").symlink_to("b.toml")
    Path("logs").mkdir()
    for name in ("logs/r.csv", "r.md", "report.md"):
        Path(name).write_text("method,seed,return\nA,1,2\n")

    def files():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    before = files()
    assert "cannot be the output" in refused(*command.split(), "--force")
    assert files() == before


def test_a_cut_off_attempt_stops_nothing():
    scout("run", "choice", "-o", "a.toml")
    scout("confirm", "a.toml", "-o", "b.toml")
    with Path("confirmations.jsonl").open("ab") as ledger:
        ledger.write(b'{"fingerprint":"3f\xc3\0\0')
    assert "1 attempt at" in scout("show", "a.toml").out
    scout("confirm", "a.toml", "-o", "c.toml")
    assert "2 attempts at" in scout("show", "a.toml").out


@pytest.mark.parametrize(
    ("metric", "flags", "title", "extremes", "lower"),
    [
        ("val_loss", [], "lower is better", "worst best A 3 .* 0.90 0.30", True),
        ("val_loss", ["--higher-is-better", "val_loss"], "higher is better", "worst best A 3 .* 0.30 0.90", False),
        ("accuracy", [], "higher is better", "worst best A 3 .* 0.30 0.90", False),
        ("drift", ["--lower-is-better", "Drift"], "lower is better", "worst best A 3 .* 0.90 0.30", True),
        ("drift", [], "direction unknown", "lowest highest A 3 .* 0.30 0.90", None),
    ],
)
def test_the_direction_is_the_flags_or_the_names_and_is_printed(metric, flags, title, extremes, lower):
    shown = imported(metric, *flags, A=[0.3, 0.9, 0.5])
    assert re.search(rf"\({title}\) .* {extremes}", shown)
    assert bool(re.search("worst|best", shown, re.IGNORECASE)) == (lower is not None)
    assert json.loads(scout("show", "a.toml", "--json").out)["metrics"] == [{"name": metric, "lower_is_better": lower}]


def test_a_criterion_is_not_judged_without_a_direction():
    assert "It is unsettled for A." in imported("drift", "--criterion", "1", A=[5, 5.1, 5.2])


def test_a_metric_cannot_have_both_directions():
    Path("a.csv").write_text("method,seed,x\nA,1,2\n")
    assert "both name x" in refused("import", "a.csv", "-o", "a.toml", "--lower-is-better=x", "--higher-is-better=x")


def test_skipped_runs_are_shown():
    imported("return", "--skip-missing", A=[1, 2, "NaN"])
    assert "1 run skipped or stopped short, and so counted as failed: A seed 2." in scout("show", "a.toml").out


def test_a_session_given_twice_is_evidence_once():
    scout("run", "choice", "-o", "a.toml")
    Path("b.toml").write_bytes(Path("a.toml").read_bytes())
    twice = scout("draft", "a.toml", "b.toml", "a.toml")
    assert (twice.out, twice.err.count("used once")) == (scout("draft", "a.toml").out, 2)


def test_a_run_that_stopped_early_is_not_data_matched():
    shown = " ".join(scout("run", "choice", "--bonus", "8", "--rate", "4").out.split())
    assert "Unequal data: the clone has had 128 episodes, the reward learner 16-128." in shown
    assert "episodes 128 16-128" in shown


def t_interval(values):
    return stats.t.interval(0.95, len(values) - 1, np.mean(values), stats.sem(values))


def test_tables_show_the_digits_that_an_interval_needs():
    a, b = np.array([0.9701, 0.9704, 0.9709]), np.array([0.9703, 0.9707, 0.9713])
    shown = re.findall(r"(\S+) (\S+) to (\S+)", imported("accuracy", A=a, B=b))[:2]
    shown += re.findall(r"B - A (\S+) (\S+) to (\S+)", " ".join(scout("show", "a.toml").out.split()))
    for figures, values in zip(shown, (a, b, b - a), strict=True):
        mean, low, high = map(float, figures)
        assert 0 < low < high
        unit = 10.0 ** -len(figures[0].partition(".")[2])
        assert (mean, low, high) == approx((values.mean(), *t_interval(values)), abs=unit / 2)


def test_a_diff_shows_the_digits_of_a_small_change():
    imported("accuracy", A=[0.3751, 0.5751], name="a.toml")
    imported("accuracy", A=[0.3849, 0.5649], name="b.toml")
    assert "0.4751 0.4749 -0.0002" in " ".join(scout("diff", "a.toml", "b.toml").out.split())


def test_an_interval_that_misses_the_bar_is_not_shown_at_it():
    values = [0.93, 0.95, 0.97]
    assert t_interval(values)[0] == approx(0.9003, abs=5e-5)
    assert "0.899 to 0.999" in imported("accuracy", "--criterion", "0.9", A=[value - 0.001 for value in values])


@pytest.mark.parametrize(("rates", "narrow"), [([0.2, 0.5, 0.9], True), ([0.5, 0.5, 0.51], False), ([1, 1, 1], False)])
def test_the_pooled_interval_is_called_too_narrow_only_where_it_is_the_narrower(rates, narrow):
    assert ("narrow" in notices.pooled(Sample((1, 2, 3), np.array(rates, float), trials=100))) == narrow


def test_modules_of_the_user_do_not_shadow_the_packages(tmp_path):
    for name in ("engine", "sessions"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('shadowed')")
    command = [Path(sys.executable).with_name("scout-tui"), "run", "choice", "-o", "own.toml"]
    subprocess.run(command, cwd=tmp_path, env={**os.environ, "PYTHONPATH": str(tmp_path)}, check=True)
    assert (tmp_path / "own.toml").exists()
