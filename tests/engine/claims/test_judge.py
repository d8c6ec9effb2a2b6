"""Expected values are the lab specifications' reference values, or worked by hand."""

from dataclasses import replace

import numpy as np
import pytest

from engine.claims.checker import Checker
from engine.claims.notation.parsing import parse
from engine.evidence.design import Criterion
from engine.evidence.results import MissingRun, Origin
from engine.studies.session import ImportedRun, ImportedSession
from tests.support import frozen, imported, seeds

PLAIN, BONUS, UNSTABLE, REACH = frozen(), frozen(bonus=8.0), frozen(bonus=8.0, rate=4.0), frozen("reach")
S, O, C, U = "supported", "overclaimed", "contradicted", "unchecked"  # noqa: E741


def claim(text, *sessions, main=None):
    return Checker([getattr(own, "evidence", own) for own in sessions], main).claim(parse(text))


def verdict(text, *sessions, main=None):
    return claim(text, *sessions, main=main).verdict.word


@pytest.mark.parametrize(
    ("text", "sessions", "expected"),
    [
        ("[reward] = 0.91; [reward] = 91%; [reward] ~ 0.95; [clone, seed=7] = 0.6804", [PLAIN], S),
        ("[reward] = 0.92", [PLAIN], C),
        ("[reward] = 1", [PLAIN], C),
        ("[reward] >= 0.91", [PLAIN], O),
        ("mean([reward]) >= 0.91; not [reward] >= 0.91", [PLAIN], S),
        ("[clone|reward] > 0.9", [PLAIN], C),
        ("[] > 0.9", [PLAIN], O),
        ("worst([reward]) > best([clone]); worst_seed([reward]) = 19; worst_seed([clone]) = 41", [PLAIN], S),
        ("total([clone, sampled_success]) = 60; trials([clone]) = 96", [PLAIN], S),
        ("p([reward] - [clone]) = 0.10", [PLAIN], S),
        ("detected([reward] - [clone]); p([reward] - [clone]) = 0.10", [PLAIN], O),
        ("ratio([reward], [clone]) = 1", [PLAIN], C),
        ("matched(episodes); not matched(data); not matched(cost)", [PLAIN], S),
        ("[clone|reward, round=0] = 0.25; [reward, episodes, round=8] = 64", [PLAIN], S),
        ("[reward, round=16] = 0.57", [frozen(at=4)], U),
        ("[payoff.AA] = 18; [original_payoff.AA] = 2; [payoff.BB] = 10", [BONUS], S),
        ("count([reward, failed] = 1) = 1; [reward, failed_round, seed=7] = 2", [UNSTABLE], S),
        ("max([reward, status=ok]) = 0.003; every([reward, except=7] < 0.01)", [UNSTABLE], S),
        ("matched(episodes)", [UNSTABLE], C),
        ("[reward] > [clone]", [PLAIN, BONUS], O),
        ("same([clone, bonus=8] - [clone, bonus=0]); only_changed(bonus); used(bonus=0|8)", [PLAIN, BONUS], S),
        ("all_used(bonus=8)", [PLAIN, BONUS], C),
        ("[reward, bonus=8] < [reward, bonus=0]; only_changed(bonus)", [PLAIN, UNSTABLE], O),
        ("[reward, bonus=3] = 0.5", [PLAIN, BONUS], U),
        ("ci([pillar, near]) = 0.508..0.834; [pillar] = 0.858; weakest([pillar, near])", [REACH], S),
        ("total([pillar, near, collision]) = 329; wilson([pillar, near]) = 0.64..0.70", [REACH], S),
        ("[expert] == 1; [expert, failure_0-0.25m] == 0; [direction, demos_within_1m] <= 5", [REACH], S),
        ("tests([]) = 3; false_positive([]) = 14%; runs([]) = 20", [REACH], S),
        ("conditions([pillar] better [direction]) = 3; average([pillar]) = 0.843", [REACH], S),
        ("not met([pillar]); [pillar, collision, near] better [direction, collision, near]", [REACH], S),
        ("never([pillar, easy, collision])", [REACH], O),
        ("never([pillar, collision])", [REACH], C),
        ("[pillar, easy] > 0.99", [REACH], S),  # Wilson for 1,000 of 1,000 starts at 0.9962
        ("[pillar, easy] > 0.999", [REACH], O),
        ("[dagger] = 0.5", [REACH], U),
        ("ci([pillar, easy]) > 0.999", [REACH], O),
        ("conditions([pillar, easy] > [pillar]) = 2", [REACH], S),
        ("[reward, failed] = 0", [UNSTABLE], C),
        ("met([reward, status=failed])", [PLAIN], U),
        ("seeds([reward, status=failed]) = 0", [PLAIN], S),
        ("detected([reward, seed=7] - [clone, seed=7])", [PLAIN], O),
        ("1 - [reward] better 1 - [clone]; worst(1 - [clone]) = 0.324", [PLAIN], S),
        ("[reward] / [clone] = 1", [PLAIN], C),
        ("2 * [reward] > 1.82", [PLAIN], O),
    ],
)
def test_rules(text, sessions, expected):
    assert verdict(text, *sessions) == expected


def test_a_claim_that_names_no_session_is_about_the_main_one():
    assert [verdict("[reward] > [clone]", PLAIN, BONUS, main=main) for main in (0, 1)] == [S, C]


def test_no_spread_establishes_nothing():
    session = imported(score={"a": [1, 1, 1], "b": [0, 0, 0], "c": [5, 5, 5], "d": [6, 7, 8], "e": [5, 6, 7]})
    assert verdict("[a] >= 0.999", session) == O
    assert verdict("[a] >= 0.43", session) == S  # Wilson for 3 of 3 starts at 0.4385
    assert [verdict(text, session) for text in ("[c] > 4", "[d] > [e]", "detected([d] - [e])")] == [O, O, O]
    assert verdict("[e] > [d]", session) == C
    evidence = replace(session.evidence, criterion=Criterion(0.9))
    assert [evidence.meets_criterion(key) for key in evidence.measured()][:3] == [None, False, None]


def test_percentages_follow_how_the_metric_is_stored():
    assert verdict("[a] < 2; [a] in 0..2", imported(loss={"a": [0.4, 0.5, 0.6]})) == S
    assert verdict("[a] = 50; [a] = 50%", imported(accuracy={"a": [0.4, 0.5, 0.6]})) == S
    stored = imported(accuracy={"a": [90, 91, 92], "b": [92, 93.1, 93.9]})
    assert [verdict(text, stored) for text in ("100% - [a] = 9%", "[a] < [b] - 5%", "[a] >= 0.95")] == [S, C, U]


def test_what_one_side_lacks_is_not_passed_over():
    cells = {("a", "x"): (0, 1, 2), ("a", "y"): (0, 1, 2, 3), ("b", "x"): (0, 1, 2)}
    runs = tuple(
        ImportedRun(*cell, s, {"score": s + 50.0 * (cell[0] == "a") * (s + 9)}) for cell in cells for s in cells[cell]
    )
    session = ImportedSession(runs=runs, metrics=("score",))
    assert {verdict(text, session) for text in ("[a] > [b]", "[a|b, x|y] > -9", "average([a]) > 1")} == {U}


def test_a_bound_above_the_true_rate_is_seldom_ticked():
    outcomes = np.random.default_rng(1).random((200, 3)) < 0.8
    assert [own for own in outcomes if verdict("[a] >= 0.9", imported(score={"a": own})) == S] == []


def test_better_follows_the_metrics_direction_and_needs_one():
    values = {"a": [0.90, 0.91, 0.93], "b": [0.30, 0.32, 0.31]}
    assert verdict("[a] better [b]", imported(val_loss=values)) == C
    assert verdict("worst([a]) = 0.93", imported(val_loss=values)) == S
    assert [verdict(text, imported(zeta=values)) for text in ("[a] better [b]", "best([a]) = 0.93", "[a] > [b]")] == [
        U,
        U,
        S,
    ]


def test_a_missing_run_is_a_failed_one():
    session = replace(imported(score={"a": [0.86, 0.9, 0.95]}), missing_runs=(MissingRun("a", None, 9),))
    texts = ("every([a] > 0.85)", "min([a]) > 0.85", "count([a] < 0.85) = 0", "count([a, failed] = 1) = 1")
    texts += ("range([a]) in 0.8..1", "max([a]) > 0.9", "seeds([a, status=failed]) = 0")
    assert [verdict(text, session) for text in texts] == [C, O, U, S, O, S, U]


def test_a_retried_confirmation_is_judged_with_all_its_attempts():
    def attempt(number, *own):
        return replace(frozen(seeds=own), origin=Origin("a.toml", "study", number)).evidence

    lucky, first = attempt(2, 7, 19, 41), attempt(1, *seeds(1, 3))
    assert verdict("[reward] > 0.9", PLAIN) == S
    assert verdict("[reward] > 0.9", lucky) == O
    assert verdict("[reward] = 0.91", lucky) == S
    pooled = verdict("[reward] > 0.9", frozen(seeds=(1, 2, 3, 7, 19, 41)))
    assert verdict("[reward, file=2] > 0.9", first, lucky) == pooled
    assert verdict("[reward] > 0.8", replace(lucky, other_attempts=(first,))) == S


def test_one_seed_supports_a_figure_but_no_comparison():
    assert [verdict(text, frozen(seeds=(7,))) for text in ("[reward] = 0.91", "[reward] > [clone]")] == [S, O]


def test_doubted_evidence_earns_no_tick():
    doubted = replace(PLAIN.evidence, doubt="a.toml does not replay")
    assert {verdict(text, doubted) for text in ("[reward] > [clone]", "used(bonus=0)")} == {U}


def test_names_that_are_numbers_or_two_things():
    session = imported(score={"0.1": [1, 2, 3], "score": [4, 5, 9]})
    assert verdict('["0.1"] = 2; [method=score, metric=score] = 6', session) == S


@pytest.mark.parametrize(
    ("text", "session", "reason"),
    [
        (
            "[clone] = 0.91",
            PLAIN,
            "0.91 is wrong: the clone's success is 0.677 (95% CI 0.671 to 0.684, 3 seeds). "
            "0.91 is the reward learner's success.",
        ),
        ("[reward] = 0.056", BONUS, "0.056 is the best value of the reward learner's success."),
        ("[reward] = 17.0", BONUS, "17.0 is the reward learner's shaped return."),
        ("ci([pillar, near]) = 0.64..0.70", REACH, "is 0.51 to 0.83. 0.64 to 0.70 is the pooled Wilson interval"),
        ("[reward] >= 0.91", PLAIN, "The interval includes 0.91. About 62 seeds would settle it."),
        ("every([pillar, near] > 0.4)", REACH, "on near starts is 0.32 for seed 7."),
        ("[pillar] > 0.9", REACH, "It holds in only 1 of 3 cases. The pillar policy's success on near starts is"),
        ("[reward, seed=5] = 0.9", PLAIN, "has no success for seed 5."),
    ],
)
def test_the_reason_starts_from_what_failed(text, session, reason):
    assert reason in claim(text, session).reason


def test_advice_says_what_few_seeds_could_miss():
    assert (
        "a one-in-five collapse goes unseen 33% of the time"
        in claim("[reward] > [clone]", frozen(seeds=seeds(1, 5))).advice[0]
    )
    advice = claim("[clone] > [reward]", UNSTABLE).advice
    assert [own[:15] for own in advice] == ["Only 3 seeds: a", "This mean inclu", "Unequal data: t", "The permutation"]


def test_a_bound_is_drawn_against_the_interval():
    picture = claim("[reward] >= 0.91", PLAIN).picture
    assert picture.interval[0] < picture.claimed[0] == 0.91 < picture.interval[1]
