import json
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from engine.evidence.design import Criterion
from engine.labs import LABS
from engine.presenting.comparison import Comparison
from engine.progress import Cancelled
from engine.studies.sweep import Sweep
from sessions import store
from sessions.sweeping import freeze_each
from tests.support import frozen, imported, refused, scout


def saved(name, lab="reach", **changed):
    store.save(frozen(lab, **changed), Path(name))
    return name


def said(*words):
    return " ".join(scout(*words).out.split())


def words_in(svg):
    return [" ".join(node.itertext()) for node in ElementTree.parse(svg).iterfind(".//{*}text")]


def test_a_sweep_freezes_what_run_would():
    out = said("sweep", "reach", "--ridge", "0,0.01,1,10", "--dir", "s", "--figure", "ridge.svg")
    assert "8 pillar 10 0.17 0.11 to 0.23" in out
    assert "4 sessions invite 6 comparisons" in out
    assert "26% chance" in out
    assert {"0", "0.01", "1", "10", "ridge (not to scale)"} <= set(words_in("ridge.svg"))
    scout("run", "reach", "--ridge", "1", "-o", "one.toml")
    assert Path("s/reach-ridge-1.toml").read_text() == Path("one.toml").read_text()


def test_a_sweep_takes_every_combination_and_holds_single_values_fixed():
    out = said(
        "--dir", "s", "sweep", "choice", "--bonus", "-1,8", "--passes", "1,4", "--budget", "32", "--seeds", "1,2"
    )
    settings = [store.read(path).settings for path in Path("s").iterdir()]
    assert sorted((own["bonus"], own["passes"]) for own in settings) == [(-1, 1), (-1, 4), (8, 1), (8, 4)]
    assert {(own["budget"], own["seeds"]) for own in settings} == {(32, (1, 2))}
    assert "only between rows that differ in nothing else" in out


def test_sweeping_again_copies_nothing_and_replaces_nothing():
    Path("s").mkdir()
    Path("s/choice.toml").write_text("mine")
    for _ in range(2):
        assert scout("sweep", "choice", "--bonus", "0,8", "--dir", "s").code == 0
    assert sorted(path.name for path in Path("s").iterdir()) == ["choice-2.toml", "choice-bonus-8.toml", "choice.toml"]
    assert Path("s/choice.toml").read_text() == "mine"


def test_a_stopped_sweep_keeps_whole_sessions():
    def stop(fraction):
        if fraction > 0.7:
            raise Cancelled

    sweep = Sweep(LABS["reach"], LABS["reach"].defaults, {"demos": (1, 2, 3)})
    with pytest.raises(Cancelled):
        list(freeze_each(sweep, Criterion(0.9), Path("s"), stop))
    assert sorted(store.load(path).evidence.settings["demos"] for path in Path("s").iterdir()) == [1, 2]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--ridge 1", "two or more values"),
        ("--ridge 1,1.0", "--ridge is given 1 twice"),
        ("--ridge 1,x", "--ridge must be a number"),
        ("--ridge 1,000", "commas part the values"),
        ("--ridge 0,01,1", "commas part the values"),
        ("--ridge " + ",".join(map(str, range(1, 70))), "limit of 64"),
        ("--ridge 1,2,3,4,5,6,7,8,9 --demos 1,2,3,4,5,6,7,8", "72 sessions, and the limit is 64"),
        ("--ridge 1,2,3,4,5,6,7 --demos 1,2,3 --seeds 1-1000", "20,000 seeds in all"),
        ("--ridge 1,2 --figure a.pdf", ".svg or .png"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_work(words, cause):
    assert cause in refused("sweep", "reach", *words.split())
    assert list(Path().iterdir()) == []


def test_a_setting_is_drawn_to_scale_unless_that_would_crowd_it():
    def positions(*values):
        return Comparison([frozen("choice", bonus=value).evidence for value in values]).positions()

    assert positions(8.0, 0.0, 2.0) == ({0: 0, 2: 2, 8: 8}, False)
    assert positions(8.0, 0.0, 0.01) == ({0: 0, 0.01: 1, 8: 2}, True)


def test_compare_gives_shows_results_with_their_files():
    files = [saved("a.toml"), saved("b.toml", demos=40, demo_region="easy"), saved("c.toml", "choice")]
    found = json.loads(scout("compare", *files, "--json").out)
    shown = [{"file": name} | own for name in files for own in json.loads(scout("show", name, "--json").out)["results"]]
    assert found["results"] == shown
    assert {"name": "demos", "values": [5, 40, None]} in found["settings"]
    assert "different tasks" in said("compare", *files)
    assert "different tasks" in refused("compare", *files, "--figure", "x.png")


def test_the_figure_of_three_configurations():
    files = [saved("a.toml"), saved("b.toml", demos=40, demo_region="easy")]
    out = said("compare", *files, "--rows", "1,3,4", "--figure", "three.svg")
    assert "4 pillar 40 easy 0.06 0.05 to 0.07" in out
    assert "pillar, demos 40, demo-region easy" in words_in("three.svg")
    for drawn in (out, " ".join(words_in("three.svg"))):
        assert drawn.count("direction") == 1
        assert "3 of 4 configurations are shown." in drawn
        assert "cannot be credited to any one of them" in drawn
    assert "already exists" in refused("compare", *files, "--figure", "three.svg")
    assert "from 1 to 4" in refused("compare", *files, "--rows", "5")
    assert "easy, near or all" in refused("compare", *files, "--condition", "far")


def test_compare_tells_apart_files_that_no_setting_does():
    for folder, values in (("x", [1, 2, 3]), ("y", [4, 5, 6])):
        Path(folder).mkdir()
        store.save(imported(score={"m": values}), Path(folder, "a.toml"))
    out = said("compare", "x/a.toml", "y/a.toml")
    assert "m x/a 2.00" in out
    assert "m y/a 5.00" in out


def test_a_diffs_p_is_scipys():
    files = saved("a.toml", seeds=(1, 2, 3, 4, 5)), saved("b.toml", seeds=(1, 2, 3, 4, 5), ridge=1.0)
    sides = [json.loads(scout("show", name, "--json").out)["results"][3]["values"] for name in files]
    theirs = stats.permutation_test(sides, lambda a, b: abs(np.mean(a) - np.mean(b)), alternative="greater")
    assert json.loads(scout("diff", *files, "--json").out)["results"][3]["p"] == approx(theirs.pvalue)
    assert "With 18 tests, luck alone shows at least one gap 60% of the time" in said("diff", *files)
