import pytest

from engine.presenting.worked_permutation import permutation_working
from tests.support import imported


def working(a, b):
    evidence = imported(score={"b": b, "a": a}).evidence
    return permutation_working(evidence, *next(evidence.pairs()))


@pytest.mark.parametrize(
    ("a", "b", "count", "splits"),
    [
        ([4, 5, 6], [1, 2, 3], 2, 20),
        ([0.1, 0.2], [0.3, 0.0], 6, 6),  # the means are equal but for round-off
        ([1, 2, 4], [3, 5], 4, 10),  # the pairs 1 2, 1 3, 3 5 and 4 5 are as far from the rest
    ],
)
def test_counting_the_listed_deals_gives_the_p(a, b, count, splits):
    steps, deals, _ = working(a, b)
    assert len(deals.rows) == splits
    assert sum(row[-1] != "no" for row in deals.rows) == count
    assert steps.rows[-1] == (f"p = {count} / {splits}", f"{count / splits:.4g}")


def test_many_seeds_are_shuffled():
    steps, deals, values = working(range(100, 130), range(30))
    assert steps.rows[-1] == ("p = (0 + 1) / (10,000 + 1), counting the real deal", "0.0001")
    assert [row[-1] for row in deals.rows] == ["the real one"] + ["no"] * 8
    assert values.notes == ["And 20 more."]
