import pytest

from engine.evidence.design import Criterion
from engine.presenting import answer, notices, summaries
from engine.presenting.finding import Order, matches, ordered
from engine.studies.session import ImportedRun, ImportedSession

LOW, HIGH, NOISY = [1.0, 1.1, 1.2], [5.0, 5.3, 5.1], [-9.0, 1.0, 14.0]


def evidence(results, **more):
    """From values by (method, condition)."""
    runs = [
        ImportedRun(method, condition, seed, {"score": value})
        for (method, condition), values in results.items()
        for seed, value in enumerate(values)
    ]
    return ImportedSession(runs=tuple(runs), metrics=("score",), condition_name="game", **more).evidence


def said(results):
    found = evidence(results)
    return answer.comparison(found, found.design.headline)


@pytest.mark.parametrize(
    ("a", "b", "sentence"),
    [
        (LOW, HIGH, "Mean score is 4.03 higher for b than for a."),
        (HIGH, LOW, "Mean score is 4.03 lower for b than for a."),
        (LOW, NOISY, "No difference in score was detected between b and a."),
        ([2.0] * 3, [3.0] * 3, "No difference in score was detected between b and a."),  # no spread proves nothing
        ([1.0], [9.0], "One seed cannot show whether b and a differ in score."),
    ],
)
def test_one_method_is_ahead_only_if_the_interval_says_so(a, b, sentence):
    assert said({("a", None): a, ("b", None): b}) == [sentence]


SCORES = {"pong": (LOW, HIGH), "Alien": (LOW, [3.0, 3.5, 4.0]), "go": (HIGH, LOW), "chess": (LOW, NOISY)}
GAMES = {(method, game): pair[index] for index, method in enumerate("ab") for game, pair in SCORES.items()}


def test_conditions_are_counted_and_none_is_left_out():
    assert said(GAMES) == ["Mean score is higher for b than for a in 2 of 4 games, lower in 1 and unclear in 1."]


def test_many_methods_are_counted():
    results = {("a", None): LOW, ("b", None): HIGH, ("c", None): NOISY, ("d", None): NOISY}
    assert said(results) == ["A difference in score was detected in 1 of 6 comparisons."]


def test_the_criterion_names_each_outcome():
    found = evidence({("a", None): LOW, ("b", None): HIGH, ("c", None): NOISY}, criterion=Criterion(3))
    assert notices.criterion(found).endswith("It is met by b, unsettled for c, and not met by a.")


@pytest.mark.parametrize(
    ("order", "games"),
    [
        (Order.GIVEN, "pong Alien go chess"),
        (Order.NAME, "Alien chess go pong"),
        (Order.HIGHEST, "pong go Alien chess"),
        (Order.LOWEST, "chess Alien pong go"),
        (Order.CLEAREST, "pong go Alien chess"),
    ],
)
def test_conditions_are_sorted_with_their_methods_together(order, games):
    found = evidence(GAMES)
    keys = ordered(found, found.design.headline, order)
    assert [(key.condition, key.method) for key in keys] == [(game, m) for game in games.split() for m in "ab"]


@pytest.mark.parametrize(
    ("search", "found"),
    [("", True), ("PON", True), ("dqn pong", True), ("ppo pong", False), ("go, dq", True), (".*", False)],
)
def test_a_search_is_for_parts_of_names(search, found):
    assert matches(search, "dqn", "Pong", None) == found


def test_many_conditions_make_rows_of_runs_and_not_columns():
    table = summaries.runs(evidence({("a", f"g{number}"): LOW for number in range(50)}))
    assert (table.title, table.rows[-1]) == ("150 runs", ["a", "g49", "2", "ok", "1.200"])
