"""The reach lab: Scout crosses a hall to a goal behind a pillar."""

from itertools import pairwise
from typing import TYPE_CHECKING

from engine.evidence.design import Condition, Method, Metric, phrases
from engine.evidence.settings import OneOf, Real, Seeds, Settings, Whole, seed_range, whole
from engine.labs.lab import TOY, Lab

if TYPE_CHECKING:
    from engine.labs.simulation import Simulation

SETTINGS = (
    Whole(
        name="demos",
        default=5,
        presets=(5, 20, 40),
        low=1,
        high=200,
        help="Crossings by the expert, for the policies to copy. Each round adds one.",
        phrase="{} demos",
        words=phrases(
            """demo, demonstration, expert demonstration, expert demo, training demonstration, training demo,
            demonstration count, demo count, expert trajectory"""
        ),
    ),
    OneOf(
        name="demo_region",
        default="all",
        presets=("easy", "near", "all"),
        help="Where the expert's crossings start. Near is in line with the pillar, easy is well to one side, "
        "and all is anywhere.",
        phrase="demo region {}",
        words=phrases("demonstration region"),
    ),
    Real(
        name="ridge",
        default=0.01,
        presets=(0.0, 0.01, 1.0, 10.0),
        low=0,
        high=1_000_000,
        help="A penalty on large weights. A little steadies the fit; a lot makes it ignore the pillar.",
        words=phrases(
            """ridge penalty, penalty, regularisation, regularization, ridge regularisation, lambda, λ,
            ridge regularization, ridge term, ridge strength, ridge coefficient, regulariser, regularizer,
            regularisation strength, regularization strength, ridge parameter, l2 penalty"""
        ),
    ),
    Whole(
        name="starts",
        default=100,
        presets=(100,),
        low=1,
        high=1000,
        help="Test starts in each region. They are the same for every run and are never trained on.",
        phrase="{} hidden starts per region",
        words=phrases("hidden starts, test starts, held-out starts, evaluation starts, starts per region"),
    ),
    Seeds(default=seed_range(1, 10), presets=tuple(seed_range(1, n) for n in (3, 10, 100)), most=1000),
)

METHODS = (
    Method(
        "direction",
        "the direction policy",
        phrases(
            """direction-only, baseline, goal-only, goal-direction, direction-based, pillar-blind, blind,
            without pillar features, without the pillar features, without pillar-aware features, simpler"""
        ),
    ),
    Method(
        "pillar",
        "the pillar policy",
        phrases(
            """pillar-aware, obstacle-aware, richer, pillar feature, obstacle feature, pillar-aware clone,
            seeing the pillar, pillar awareness, pillar information, extra features"""
        ),
    ),
)

CONDITIONS = (
    Condition("easy", "on easy starts", phrases("far from the pillar, away from the pillar")),
    Condition(
        "near",
        "on near starts",
        phrases(
            """near the pillar, near-pillar, close to the pillar, close to the obstacle, near the obstacle,
            next to the pillar, near the pillar line, near the pillar's line, near-obstacle"""
        ),
    ),
    Condition(
        "all",
        "overall",
        phrases(
            """overall, all starts, all region, whole hall, whole start region,
            entire start region, whole start distribution, full start distribution, in aggregate,
            entire hall, full region, whole range of starts"""
        ),
        overall=True,
    ),
)

METRICS = (
    Metric(
        "success",
        "success",
        "The share of hidden starts from which Scout reaches the goal. The expert always does.",
        words=phrases("succeed, success rate, arrive, reach the goal"),
        bounds=(0, 1),
    ),
    Metric(
        "collision",
        "collision rate",
        "The share of hidden starts from which Scout hits the pillar. Lower is better.",
        words=phrases("collide, crash, hit the pillar, run into the pillar, into the pillar, hit the obstacle"),
        lower_is_better=True,
        bounds=(0, 1),
        failure_mode=True,
    ),
    Metric(
        "timeout",
        "timeout rate",
        "The share of hidden starts from which Scout is still wandering after 80 moves. Lower is better.",
        words=phrases("time out, run out of time, run out of moves, run out of steps"),
        lower_is_better=True,
        bounds=(0, 1),
        failure_mode=True,
    ),
    Metric("episodes", "episodes", "Demonstrations collected: one a round.", role="cost"),
    Metric(
        "fitting_decisions",
        "training rows",
        "Rows that the policy learns from: one for each move of each demonstration.",
        phrases("rows, training rows"),
        role="cost",
    ),
)


EXPERT = Method("expert", "the expert")

BANDS = (0.0, 0.25, 0.5, 1.0, 1.5, 2.5)
"""Edges, in metres from the pillar's line."""
COVERAGE = (0.5, 1.0)
"""Distances from that line within which demonstrations are counted."""

BAND_FAILURES = tuple(
    Metric(
        f"failure_{low:g}-{high:g}m",
        f"failure rate {low:g} to {high:g} m from the line",
        words=(f"{low:g} to {high:g} m",),
        role="detail",
        lower_is_better=True,
        bounds=(0, 1),
    )
    for low, high in pairwise(BANDS)
)
DEMOS_WITHIN = tuple(
    Metric(
        f"demos_within_{metres:g}m",
        f"number of demonstrations within {metres:g} m of the line",
        words=(f"within {metres:g} m",),
        role="fact",
    )
    for metres in COVERAGE
)
FACTS = (*BAND_FAILURES, *DEMOS_WITHIN)


def _simulate(settings: Settings) -> "Simulation":
    from engine.labs.reach.simulation import ReachSimulation

    return ReachSimulation(settings)


REACH = Lab(
    name="reach",
    summary="Two cloned policies steer Scout past a pillar to a goal.",
    task_title="pass the pillar",
    task="Scout must reach the goal without hitting the pillar. Both policies copy an expert. "
    '"direction" senses only the goal; "pillar" senses both.',
    methods=METHODS,
    metrics=METRICS,
    conditions=CONDITIONS,
    condition_noun="region",
    settings=SETTINGS,
    criterion_method="pillar",
    criterion_condition="near",
    limits=(TOY,),
    facts=FACTS,
    references=(EXPERT,),
    rounds=lambda settings: range(1, whole(settings, "demos") + 1),
    axes=("fitting_decisions",),
    closeups=("map",),
    simulate=_simulate,
)
