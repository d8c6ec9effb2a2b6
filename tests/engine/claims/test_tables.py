"""Tables, on runs whose figures can be worked out by hand. tests/corpus/tables.txt has many more."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.claims.checker import Checker
from engine.claims.findings import Verdict
from engine.studies.session import ImportedRun, ImportedSession
from tests.support import frozen

MEANS = {
    ("base_net", "h24"): (0.612, 90),
    ("base_net", "h96"): (0.534, 150),
    ("wide_net", "h24"): (0.747, 210),
    ("wide_net", "h96"): (0.689, 330),
}
"""Accuracy and seconds. The accuracies of seeds 1, 2 and 3 step through the mean: up for Base, and down for Wide."""
STEPS = {"base_net": 0.01, "wide_net": -0.01}
RUNS = tuple(
    ImportedRun(method, condition, seed, {"val_acc": accuracy + (seed - 2) * STEPS[method], "time_s": seconds})
    for (method, condition), (accuracy, seconds) in MEANS.items()
    for seed in (1, 2, 3)
)
IMPORTED = Checker([ImportedSession(runs=RUNS, metrics=("val_acc", "time_s"), higher_is_better=("val_acc",)).evidence])
LAB = Checker([frozen().evidence, frozen(bonus=8.0, rate=4.0).evidence])


def verdicts(headings, *rows, caption="", checker=IMPORTED):
    """The first letter of each row's verdict."""
    lines = (headings, "|".join("-" * (headings.count("|") + 1)), *rows)
    findings = checker.check(caption + "\n\n" + "".join(f"| {line} |\n" for line in lines)).findings
    return "".join(found.verdict.name[0] for found in findings[-len(rows) :])


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (("Horizon | Before | After", "24 | 61.2 | 74.7", "96 | 53.4 | 68.9"), "SS"),
        (("Model | h24 | h96", "Base | 61.2 ± 1.0 | 53.4 ± 1.0", "Ours | 74.7 ± 1.0 | 68.9 ± 3.0"), "SC"),
        (("Model | h24 (acc / time) | Notes", "Base | 0.612 / 90 | old", "Wide | 0.747 / 120 | new"), "SC"),
        (("Model | Time on h24 (min) | Time on h96 (ms)", "Base | 1.5 | 150,000", "Wide | 3.5 | 330"), "SC"),
        (("h24 | Base | Wide", "Fold 1 | 0.602 | 0.757", "Fold 2 | 0.612 | 0.747", "Fold 3 | 0.622 | 0.747"), "SSC"),
        (("Model | h24 | Above 0.7?", "Base | 0.612 | yes", "Wide | 0.747 | yes"), "CS"),
        (("Horizon | Base | Wide | Winner", "h24 | 0.612 | 0.747 | Wide", "h96 | 0.534 | 0.689 | Base"), "SC"),
        (("Model | Acc", "**h24** | ", "Base | 0.612", "Wide | 0.747", "**h96** | ", "Base | 0.612"), "PSSPC"),
        (("Model | h24 | | h96 | ", " | acc | time | acc | time", "Base | 0.612 | 90 | 0.534 | 150"), "PS"),
        (("Model | h24 | h96", "Base | 61.2 | 53.4", "Wide | 74.7 | 68.9", "Gain | +13.5 | +15.5"), "SSS"),
        (("Model | h24 acc (time)", "Base | 0.612 (90 s)", "Wide | 0.747 (120 s)"), "SC"),
        (("Horizon | Base | Wide | Headroom", "h24 | 0.612 | 0.747 | 0.135", "h96 | 0.534 | 0.689 | 0.155"), "SS"),
    ],
)
def test_layouts(table, expected):
    assert verdicts(*table) == expected


@pytest.mark.parametrize(
    ("caption", "table"),
    [
        ("", ("Model | h24 | h96", "Base | 0.747 | 0.689", "Wide | 0.612 | 0.534")),
        ("", ("Model | h96 | h24", "Base | 0.612 | 0.534", "Wide | 0.747 | 0.689")),
        ("", ("Model | h24 | h96", "Base (tuned) | 0.747 | 0.689")),
        ("", ("Model | h24 | h96", "Wide-tiny | 0.747 | 0.689")),
        ("", ("Horizon | base_net − wide_net", "h24 | 0.135", "h96 | 0.155")),
        ("Accuracy on h96:", ("Model | Mean", "Base | 0.612", "Wide | 0.747")),
        ("Recall:", ("Model | h24 | h96", "Base | 0.612 | 0.534", "Wide | 0.747 | 0.689")),
        ("Best seed of each model:", ("Model | h24 | h96", "Base | 0.612 | 0.534", "Wide | 0.747 | 0.689")),
    ],
)
def test_matching_figures_do_not_overrule_the_words(caption, table):
    assert "S" not in verdicts(*table, caption=caption)


@pytest.mark.parametrize("outside", ["Published | 0.701 | 0.655", "Published | 0.747 | 0.689"])
def test_a_row_from_elsewhere_is_unchecked(outside):
    assert verdicts("Model | h24 | h96", "Base | 0.612 | 0.534", "Wide | 0.747 | 0.689", outside) == "SSU"


def test_settings_by_row_or_by_column():
    rows = ("Bonus | 0 and 8 | for each A", "Step size | 3 | ", "Dropout rate | 4 | ", "Rate | 4 | as in run 2")
    assert verdicts("Setting | Value | Notes", *rows, checker=LAB) == "SCUU"
    assert verdicts("Bonus | Learning rate", "8 | 4", "0 | 4", checker=LAB) == "SC"


LABELS = ["", "Base", "wide − base", "h24", "Fold 2", "seed", "Seeds", "Δ", "p", "Winner", "mean ± sd", "≥ 0.5?", "#"]
LABELS += ["clone", "bonus", "no bonus", "Failed", "Status", "acc / time", "Avg.", "Time (ms)", "Ours", "48 episodes"]
FIGURES = ["–", "1", "0.612", "+0.135", "61% (seed 2)", "3/3", "0.5 ± 0.1 (n = 3)", "[1, 2]", "✓", "1, 2, 3", "better"]
CELLS = st.lists(st.sampled_from(LABELS + FIGURES * 2), min_size=3, max_size=3).map(" | ".join)


@settings(max_examples=60, deadline=None)
@given(st.sampled_from([IMPORTED, LAB]), st.sampled_from(LABELS), st.lists(CELLS, min_size=2, max_size=4))
def test_any_table_gets_an_answer(checker, caption, table):
    found = verdicts(*table, caption=caption, checker=checker)
    assert len(found) == len(table) - 1
    assert set(found) <= {verdict.name[0] for verdict in Verdict}


def test_a_ranking_that_the_figures_do_not_follow_is_not_ticked():
    rows = ["1 | Wide | h24 | 0.747", "2 | Wide | h96 | 0.689", "3 | Base | h24 | 0.612"]
    assert verdicts("Rank | Model | Horizon | Acc", *rows) == "SSS"
    rows[1:] = "2 | Base | h24 | 0.612", "3 | Wide | h96 | 0.689"
    assert "S" not in verdicts("Rank | Model | Horizon | Acc", *rows)


def test_one_matching_figure_bears_out_no_label():
    assert verdicts("Model | h24", "Base | 0.612") == "S"
    assert verdicts("Model | h24", "Base + dropout | 0.612") == "U"
    assert verdicts("Model | h24", "Base | 0.612", caption="Accuracy of the weakest seed.") == "U"
