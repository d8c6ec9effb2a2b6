import numpy as np
import pytest
from pytest import approx

from benchmarks.baselines import scalar_reach
from engine.evidence.results import Key
from engine.labs import LABS
from engine.labs.reach.world import OUTCOMES, REGIONS
from engine.progress import Cancelled
from engine.studies.luck import repeat
from tests.support import frozen, seeds


def counts(runs, method, place):
    return [[int(runs[method][f"{region}.{outcome}"][place]) for outcome in OUTCOMES] for region in REGIONS]


def test_seed_one_to_the_episode():
    session = frozen("reach")
    runs = session.runs
    assert runs["pillar"]["demonstration_starts"][0, 0] == approx([2.795931, 1.419387], abs=1e-6)
    assert session.lab.simulate(session.settings).hidden["near"][:, 0] == approx([2.683468, 3.775243], abs=1e-6)
    assert runs["pillar"]["fitting_decisions"][0] == 154
    assert counts(runs, "direction", 0) == [[65, 17, 18], [27, 73, 0], [47, 47, 6]]
    assert counts(runs, "pillar", 0) == [[100, 0, 0], [49, 51, 0], [76, 24, 0]]
    assert runs["pillar"]["near.success"].tolist() == [49, 62, 49, 100, 54, 63, 32, 78, 100, 84]


@pytest.mark.parametrize(
    ("method", "region", "settings", "ten", "thousand"),
    [
        ("direction", "easy", {}, (0.712, 0.609, 0.815), 0.712),
        ("direction", "near", {}, (0.156, 0.066, 0.246), 0.121),
        ("direction", "all", {}, (0.479, 0.443, 0.515), 0.471),
        ("pillar", "easy", {}, (1, 1, 1), 0.998),
        ("pillar", "near", {}, (0.671, 0.508, 0.834), 0.808),
        ("pillar", "all", {}, (0.858, 0.784, 0.932), 0.916),
        ("pillar", "near", {"demos": 20}, (1, 1, 1), 0.986),
        ("pillar", "near", {"demo_region": "easy"}, (0.246, 0.196, 0.296), 0.275),
        ("pillar", "near", {"demo_region": "easy", "demos": 40}, (0.060, 0.048, 0.072), 0.058),
        ("pillar", "near", {"ridge": 0.0}, (0.675, 0.500, 0.850), 0.811),
        ("pillar", "near", {"ridge": 1.0}, (0.506, 0.397, 0.615), 0.587),
        ("pillar", "near", {"ridge": 10.0}, (0.171, 0.107, 0.235), 0.172),
    ],
)
def test_reference_table(method, region, settings, ten, thousand):
    key = Key(method, region, "success")
    found = frozen("reach", **settings).evidence.samples[key].estimate
    assert (found.mean, *found.interval) == approx(ten, abs=5.1e-4)
    many = frozen("reach", seeds=seeds(2001, 3000), **settings).evidence.samples[key]
    assert many.estimate.mean == approx(thousand, abs=5.1e-4)


def test_other_settings_agree_with_plain_loops():
    runs = frozen("reach", demos=3, demo_region="near", ridge=0.5, starts=17, seeds=(90, 91)).runs
    for method in runs:
        outcomes = scalar_reach.run(91, method, 3, "near", 0.5, 17)
        assert counts(runs, method, 1) == [[outcomes[region].count(name) for name in OUTCOMES] for region in REGIONS]


def test_a_ridge_too_small_to_solve_with_is_least_squares():
    tiny, none = (frozen("reach", demos=1, ridge=ridge).runs["pillar"]["weights"] for ridge in (1e-300, 0.0))
    assert np.array_equal(tiny, none)


def test_the_map_and_the_breakdowns_show_the_same_episodes():
    session = frozen("reach")
    scene = session.lab.simulate(session.settings).scene("pillar", 6, 5, "near")
    assert (len(scene.demonstrations), sum(episode.failed for episode in scene.episodes)) == (5, 68)
    assert session.runs["pillar"]["failures_by_distance"].sum() == 329 + 142
    assert {row[-1] for row in session.breakdowns()[0].rows} == {"0%"}  # the expert never fails


def test_work_stops_when_it_is_cancelled():
    def cancel(fraction):
        if fraction > 0:
            raise Cancelled

    with pytest.raises(Cancelled):
        LABS["reach"].simulate({**LABS["reach"].defaults, "starts": 1000, "seeds": seeds(1, 1000)}).runs_at(5, cancel)


def test_the_default_ten_seeds_were_unlucky():
    luck = repeat(frozen("reach"))[Key("pillar", "near", "success")]
    assert luck.large_sample_mean == approx(0.808, abs=0.02)
    assert luck.share_below < 0.1 < luck.best_seed_inflation
    assert 0.85 < sum(map(luck.covers, luck.intervals)) / len(luck.means) < 0.99
