from dataclasses import replace

import pytest

from scout_tui.engine.claims.checker import Checker
from scout_tui.engine.claims.findings import Verdict
from tests.support import frozen


def findings(text, *sessions):
    return Checker([session.evidence for session in sessions or [frozen()]]).check(text).findings


def verdicts(text, *sessions):
    return [finding.verdict.word for finding in findings(text, *sessions)]


@pytest.mark.parametrize(
    ("text", "session", "lesson", "marked"),
    [
        ("The clone reaches 0.91 success.", frozen(), "0.91 is the reward learner's success", "0.91"),
        ("RL reaches 0.056.", frozen(bonus=8.0), "0.056 is the best seed (seed 41), not the mean", "0.056"),
        ("RL has a success of 17.0.", frozen(bonus=8.0), "A shaped return is not success", "17.0"),
        ("Pillar got 0.67 (95% CI 0.64 to 0.70) near.", frozen("reach"), "pooled Wilson interval", "0.64 to 0.70"),
        ("The pillar policy reaches 1.00.", frozen("reach"), "passes off a part as the whole", "1.00"),
        ("RL's success is at least 0.91.", frozen(), "About 62 seeds would settle it", "at least 0.91"),
        ("DAgger reached 0.88.", frozen(), "Could not tie “DAgger”", "DAgger"),
    ],
)
def test_the_reason_names_the_mistake_and_marks_the_words(text, session, lesson, marked):
    (finding,) = findings(text, session)
    assert lesson in finding.reason
    assert [text[start:end] for start, end in finding.marks] == [marked]


def test_a_bound_is_drawn_against_the_interval():
    picture = findings("The reward learner's success is at least 0.91.")[0].picture
    assert picture.interval[0] < picture.claimed[0] == 0.91 < picture.interval[1]


def test_markdown_is_read_as_it_is_shown():
    text = (
        "# Title\n\n> - The **clone**\n>   reaches [0.68](http://example.org/9). RL gets `0.5`.\n\n"
        "```\nThe clone reaches 0.99.\n```\n\n<!-- The clone reaches 0.99. -->\n\n    The clone reaches 0.99.\n\n"
        "The clone reaches ~~0.99~~ 0.68.\n"
    )
    found = [(finding.line, finding.column, finding.verdict.word) for finding in findings(text)]
    assert found == [(3, 5, "supported"), (4, 43, "contradicted"), (14, 1, "supported")]


def test_a_claim_in_a_heading_is_checked():
    assert verdicts("## The clone beats the reward learner") == ["contradicted"]


def test_signs_and_ranges():
    assert verdicts("Clone minus RL is − 0.23 in success. RL reached 0.91 (0.90-0.92).") == ["supported"] * 2


def test_a_subject_carries_within_a_paragraph_only():
    assert verdicts("The clone got 0.68. Its return was 6.84.\n\nIts return was 6.84.") == [
        "supported",
        "supported",
        "unchecked",
    ]


def test_tables_are_checked_by_row_and_column():
    table = (
        "| Method | Success (%) | 95% CI | Return |\n|---|---|---|---|\n"
        "| clone | 67.7 | 67.1 to 68.4 | 6.84 |\n| RL | 91.1 | 90.2 to 91.9 | 6.84 |"
    )
    right, wrong = findings(table)
    assert (right.verdict, wrong.verdict, wrong.line) == (Verdict.SUPPORTED, Verdict.CONTRADICTED, 4)
    assert [table[start:end] for start, end in wrong.marks] == ["6.84"]


def test_one_seed_supports_a_figure_but_no_comparison():
    assert verdicts("RL got 0.91. RL beats the clone. RL is above 0.5.", frozen(seeds=(7,))) == [
        "supported",
        "overclaimed",
        "overclaimed",
    ]


def test_advice_never_changes_the_verdict():
    (finding,) = findings("The clone beats the reward learner.", frozen(bonus=8.0, rate=4.0))
    assert finding.verdict is Verdict.SUPPORTED
    assert [advice[:15] for advice in finding.advice] == ["Only 3 seeds: c", "This mean inclu", "The permutation"]


def test_doubted_evidence_earns_no_tick():
    checker = Checker([replace(frozen().evidence, doubt="a.toml does not replay")])
    assert {checker.verdict(text) for text in ("RL beats the clone.", "No run failed.", "We used bonus 0.")} == {
        Verdict.UNCHECKED
    }


def test_a_users_own_alias():
    assert verdicts("The parrot reached 0.68.") == ["unchecked"]
    assert verdicts("The parrot reached 0.68.", replace(frozen(), aliases={"clone": ("the parrot",)})) == ["supported"]
