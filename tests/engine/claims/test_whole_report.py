import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.claims.checker import Checker
from engine.claims.draft import draft_report, insertable
from engine.claims.findings import Verdict
from engine.evidence.results import MissingRun
from engine.studies.session import ImportedRun, ImportedSession
from tests.support import frozen, imported

UNSTABLE, HALFWAY, REACH = frozen(bonus=8.0, rate=4.0), frozen(at=8), frozen("reach")


def unsettled(checker, text):
    return [(found.text, found.reason) for found in checker.check(text).findings if found.verdict < Verdict.PROSE]


def passes_strictly(*sessions):
    evidence = [session.evidence for session in sessions]
    checker, draft = Checker(evidence), draft_report(evidence)
    assert unsettled(checker, draft) == []
    assert checker.check(draft).checklist == ()
    return draft


@pytest.mark.parametrize(
    "sessions",
    [
        [frozen()],
        [UNSTABLE],
        [REACH, frozen("reach", demos=40, demo_region="easy")],
        [frozen(), frozen(bonus=8.0), UNSTABLE],
        [frozen(seeds=(3,))],
        [frozen(at=0)],
        [frozen(), frozen()],
        [frozen(), REACH],
        [frozen(), frozen(seeds=(1, 2)), HALFWAY],
        [frozen("reach", demos=1, starts=1, seeds=(5,))],
        [imported(zeta={"a": [1, 2, 4], "b": [3, 3]})],
        [imported(score={"a": [1, 2, 4]}), imported(score={"b": [3, 5, 6]})],
        [replace(imported(wer={"a": [1, 2, 4]}), missing_runs=(MissingRun("a", None, 9),))],
    ],
)
def test_every_draft_passes(sessions):
    passes_strictly(*sessions)


ODD = ["0.1", "1", "A*", "v1.0", "=1+1", "a. B", "what?", "1. x", "- y", "$x$", "<b>", "a|b", "[1]", "`c`", "_u_", "vs"]
ODD += ["score", "the best", "on", "not", "95%", "é", "http://a.b", 'q"', "a\\", "#", "mean", "&amp;", "x's", "seeds"]
odd_names = st.lists(
    st.sampled_from(ODD) | st.from_regex(r"[!-~]{1,4}", fullmatch=True), min_size=2, max_size=2, unique=True
)


@settings(max_examples=40)
@given(odd_names, odd_names, st.sampled_from(ODD))
def test_the_draft_and_inserted_figures_are_read_back_whatever_the_names(methods, conditions, metric):
    runs = tuple(
        ImportedRun(method, condition, seed, {metric: 10 * m + 3 * c + seed**2 / (m + 1)})
        for m, method in enumerate(methods)
        for c, condition in enumerate(conditions)
        for seed in range(3)
    )
    session = ImportedSession(runs=runs, metrics=(metric,), higher_is_better=(metric,))
    assert passes_strictly(session).count("worst seed") == 4
    checker = Checker([session.evidence])
    sentences = [sentence for _, _, sentence in insertable(checker)]
    assert [found.verdict for found in checker.check("\n".join(sentences)).findings] == [Verdict.SUPPORTED] * 6


def test_a_draft_says_the_hard_parts():
    assert "1 of the reward learner's 3 runs failed (seed 7)" in draft_report([UNSTABLE.evidence])
    draft = draft_report([REACH.evidence, frozen("reach", ridge=0.0).evidence])
    for part in (
        "with ridge 0.01 was weakest on near starts",
        "worst seed (seed 7)",
        "329 collisions",
        "more than 0.04",
    ):
        assert part in draft
    assert "session" not in draft.replace("One session used", "")


def test_a_draft_follows_the_metrics_direction():
    assert "was 0.93 in the worst seed" in draft_report([imported(val_loss={"a": [0.7, 0.8, 0.93]}).evidence])


@pytest.mark.parametrize("joining", [frozen(bonus=8.0), frozen(seeds=(1, 2)), REACH])
def test_a_session_that_joins_the_main_one_costs_no_tick(joining):
    first = frozen().evidence
    text = draft_report([first]) + "\n## Results\n\nThe reward learner beat the clone. The clone reached 0.68.\n"
    assert unsettled(Checker([first, joining.evidence], main=0), text) == []


@pytest.mark.parametrize(
    ("session", "cut", "rule"),
    [
        (REACH, r"## Failures", "missing-part"),
        (REACH, r"0\.90 for", "no-criterion"),
        (REACH, r"The study used.*", "setup-incomplete"),
        (REACH, r"0\.6\d+ to 0\.8\d+", "no-interval"),
        (REACH, r".*easy.*\n", "condition-omitted"),
        (REACH, r".*worst seed.*", "weakest-omitted"),
        (REACH, r".*(collisions|timeouts).*", "weakest-omitted"),
        (REACH, r"We made 3 comparisons.*", "many-tests"),
        (REACH, r"This is a toy.*", "limits-omitted"),
        (UNSTABLE, r".*runs failed.*", "failed-run-omitted"),
        (HALFWAY, r".*(decisions read|supervision).*", "cost-omitted"),
        (HALFWAY, r"The round is not.*", "limits-omitted"),
    ],
)
def test_each_rule_is_raised_by_its_omission(session, cut, rule):
    report = re.sub(cut, "", draft_report([session.evidence]))
    assert rule in [item.rule for item in Checker([session.evidence]).check(report).checklist]


def test_two_labs_share_each_to_do():
    said = {item.rule: item.message for item in Checker([frozen().evidence, REACH.evidence]).check("").checklist}
    assert said["no-criterion"] == (
        "State the declared criteria in the Question: success of at least 0.90; "
        "success of at least 0.90 for the pillar policy on near starts."
    )
    assert said["condition-omitted"] == "Report a result for clone and reward; direction, pillar, easy, near and all."


def test_a_draft_that_says_fitting_decisions_still_passes():
    draft = draft_report([HALFWAY.evidence])
    earlier = draft.replace("decisions read", "fitting decisions")
    assert earlier != draft
    assert unsettled(Checker([HALFWAY.evidence]), earlier) == []


def test_a_result_counts_under_failures_though_it_is_given_elsewhere_too():
    def lacks_the_weakest(*parts):
        report = "".join(f"## {part}\n\nThe pillar policy's success on near starts was 0.67.\n\n" for part in parts)
        return any("weakest region" in item.message for item in Checker([REACH.evidence]).check(report).checklist)

    assert lacks_the_weakest("Results", "Limits")
    assert not lacks_the_weakest("Results", "Failures", "Limits")
