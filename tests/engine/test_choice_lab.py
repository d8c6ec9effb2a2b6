import pytest
from pytest import approx

from benchmarks.baselines import scalar_choice
from engine.evidence.design import Criterion
from engine.evidence.results import FailedRun
from engine.labs import LABS
from engine.studies.study import Study
from tests.support import frozen, seeds

CLONE = [0.680416, 0.675825, 0.675825]
COUNTERS = [counter.name for counter in LABS["choice"].costs]


@pytest.mark.parametrize(
    ("settings", "clone", "reward"),
    [
        ({}, CLONE, [0.914517, 0.907800, 0.910286]),
        ({"bonus": 8.0}, CLONE, [0.024331, 0.025564, 0.055957]),
        ({"budget": 32, "teacher": 0.8, "passes": 1}, [0.277749, 0.280102, 0.260707], [0.627622, 0.526406, 0.554160]),
        ({"bonus": 8.0, "rate": 4.0}, CLONE, [0.234539, 0.003064, 0.000611]),
    ],
)
def test_reference_success(settings, clone, reward):
    runs = frozen(**settings).runs
    assert runs["clone"]["success"] == approx(clone, abs=5e-7)
    assert runs["reward"]["success"] == approx(reward, abs=5e-7)


def test_reference_samples_and_counters():
    runs = frozen().runs
    assert [runs[method]["sampled_successes"].tolist() for method in runs] == [[20, 19, 21], [30, 28, 32]]
    assert [runs["clone"][name][0] for name in COUNTERS] == [128, 256, 256, 64, 64, 16_384]
    assert [runs["reward"][name][0] for name in COUNTERS] == [128, 256, 0, 16, 16, 256]


def test_a_rejected_run_stays_charged_and_stops():
    session = frozen(bonus=8.0, rate=4.0)
    reward = session.runs["reward"]
    assert session.evidence.failed_runs == (FailedRun("reward", 7, 2),)
    assert [reward[name][0] for name in COUNTERS] == [16, 32, 0, 2, 1, 32]
    assert abs(reward["failure.proposal"][0]).max() > 8
    before = frozen(at=1, bonus=8.0, rate=4.0)
    assert not before.evidence.failed_runs
    assert reward["logits"][0].tolist() == before.runs["reward"]["logits"][0].tolist()


def test_every_seed_agrees_with_plain_loops():
    runs = frozen(budget=48, teacher=0.6, bonus=-3.5, passes=3, rate=2.0, seeds=seeds(1, 510)).runs
    for place in (0, 3, 250, 509):
        policies = {
            "clone": scalar_choice.clone(place + 1, 48, 0.6, 3),
            "reward": scalar_choice.reward(place + 1, 48, -3.5, 2.0),
        }
        for method, logits in policies.items():
            assert runs[method]["logits"][place] == approx(logits)
            assert runs[method]["sampled_successes"][place] == scalar_choice.sampled(logits, place)


def test_stepping_on_leaves_a_freeze_as_it_was():
    study = Study(LABS["choice"], LABS["choice"].defaults)
    early = study.advance(8, Criterion(0.9))
    study.advance(16, Criterion(0.9))
    assert [early.evidence.cost(method, "episodes") for method in early.runs] == [128, 64]
    assert early.evidence.picked_early
    assert study.curves(8, None, "success")[1].values[-1].tolist() == early.runs["reward"]["success"].tolist()


def test_the_inspector_can_be_redone_on_paper():
    tables = LABS["choice"].simulate(LABS["choice"].defaults).inspect("reward", 0, 1)
    rows = {row[0].split()[0]: [float(cell) for cell in row[1:]] for row in tables[1].rows[-3:]}
    terms = [[float(cell) for cell in row[1:]] for row in tables[1].rows[2:10]]
    assert [sum(column) for column in zip(*terms, strict=True)] == approx(rows["sum"])
    assert rows["proposal"] == approx([0.2 * total / 8 for total in rows["sum"]])
    assert rows["proposal"] == approx(scalar_choice.reward(7, budget=8))
    assert tables[-1].rows[0] == ("episodes", "0", "8")


def test_the_inspector_shows_a_rejection_and_then_a_stopped_run():
    simulation = LABS["choice"].simulate(frozen(bonus=8.0, rate=4.0).settings)
    assert simulation.inspect("reward", 0, 2)[1].notes[-1].startswith("Rejected")
    assert "failed in round 2" in simulation.inspect("reward", 0, 3)[0].title
