import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from bs4 import BeautifulSoup
from pytest import approx

from engine.evidence.design import Criterion
from sessions import store
from tests.support import benchmarked, frozen, refused, scout

VALUES = {"old": [[0.1, 0.2, 0.3], [0.4, 0.5, 0.6]], "new": [[0.6, 0.71, 0.8], [0.7, 0.3, 0.55]]}


def shown(session, *flags):
    store.save(session, Path("s.toml"), True)
    done = scout("show", "s.toml", *flags)
    assert done.code == 0, done
    return done.out


@pytest.fixture
def large():
    generator = np.random.default_rng(0)
    values = {f"m{method}": 0.05 * method + 0.2 * generator.random((28, 5)) for method in range(10)}
    session = benchmarked("success", values, criterion=Criterion(0.5))
    runs = tuple(replace(run, results={**run.results, "return": 900 * run.results["success"]}) for run in session.runs)
    return replace(session, runs=runs, metrics=("success", "return"))


def test_json_holds_aggregates_improvement_and_wins():
    found = json.loads(shown(benchmarked("success", VALUES), "--json"))
    old = {own["statistic"]: own["value"] for own in found["aggregates"] if own["method"] == "old"}
    assert old == approx({"iqm": 0.35, "mean": 0.35, "median": 0.35, "optimality_gap": 0.65})
    assert list(found["aggregates"][0]) == ["method", "metric", "statistic", "value", "low", "high"]
    (chance,), (record,) = found["improvement"], found["wins"]
    assert (chance["a"], chance["b"], chance["probability"]) == ("new", "old", approx(14 / 18))
    assert chance["low"] < chance["probability"] < chance["high"]
    assert (record["wins"], record["ties"], record["losses"], record["by_means"]["wins"]) == (1, 1, 0, 2)


@pytest.mark.parametrize("lab", ["choice", "reach"])
def test_a_lab_has_the_lists_but_nothing_in_them(lab):
    found = json.loads(shown(frozen(lab), "--json"))
    assert found["aggregates"] == found["improvement"] == found["wins"] == []


def test_raw_returns_are_compared_but_not_averaged():
    session = benchmarked("return", {name: np.array(tasks) * [[3000], [10_000]] for name, tasks in VALUES.items()})
    found, text = json.loads(shown(session, "--json")), shown(session)
    assert (found["aggregates"], found["improvement"][0]["probability"]) == ([], approx(14 / 18))
    assert "import with --normalise FILE" in text
    assert "IQM" not in text
    assert "Normalised return over 2 tasks" in shown(replace(session, scales={"task0": (0, 3000), "task1": (0, 1e4)}))


def test_a_large_study_gets_an_overview_and_whole_json(large):
    text = shown(large)
    assert len(text.splitlines()) < 90
    assert "Over 28 tasks, m9 has the highest IQM of success" in text
    assert "Return has no common scale" in text
    found = json.loads(shown(large, "--json"))
    sizes = [len(found[key]) for key in ("runs", "results", "comparisons", "aggregates", "improvement")]
    assert sizes == [1400, 560, 2520, 40, 90]
    everything = shown(large, "--all")
    assert (everything.count("seed by seed"), everything.count(" vs "), "1,400 runs" in everything) == (2520, 90, True)


def test_flags_narrow_a_study(large):
    text = shown(large, "--condition", "task3", "--metric", "return", "--method", "m1", "--method", "m4")
    assert text.count("seed by seed") == 1
    assert "m4 - m1  task3" in text
    assert [word for word in ("task4", "success", "m2", "criterion") if word in text] == []
    assert "Head to head in return" in shown(large, "--metric", "return")
    assert "--metric must be success or return, not 'x'" in refused("show", "s.toml", "--metric", "x")
    assert "--json prints the whole session" in refused("show", "s.toml", "--json", "--metric", "return")


def test_a_lab_can_be_narrowed_to_any_one_name():
    for session in (frozen(), frozen("reach")):
        design = session.evidence.design
        for flag, named in {
            "--method": design.methods,
            "--condition": design.conditions,
            "--metric": design.results,
        }.items():
            for own in named:
                assert getattr(own, "label" if flag == "--metric" else "name") in shown(session, flag, own.name)


def test_names_that_never_meet_are_refused():
    shown(benchmarked("success", {"a": [[0.1], [0.2]], "b": [[0.3]]}))
    assert "no result with all of those" in refused("show", "s.toml", "--method", "b", "--condition", "task1")


def test_the_published_page_has_the_aggregates():
    shown(benchmarked("success", VALUES))
    Path("r.md").write_text("A plan.")
    assert scout("publish", "r.md", "s.toml").code == 0
    words = BeautifulSoup(Path("r.html").read_text("utf-8"), "html.parser").get_text()
    for expected in ("Optimality gap", "Performance profiles: Success over 2 tasks", "new vs old"):
        assert expected in words
