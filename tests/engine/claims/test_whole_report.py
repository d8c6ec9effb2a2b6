import re

import pytest

from benchmarks.claims import CORPORA, evidence_sets
from scout_tui.engine.claims.checker import Checker
from scout_tui.engine.claims.draft import draft_report
from scout_tui.engine.claims.findings import Verdict
from tests.support import frozen

UNSTABLE, HALFWAY, REACH = frozen(bonus=8.0, rate=4.0), frozen(at=8), frozen("reach")


def passes_strictly(evidence):
    checked = Checker(evidence).check(draft_report(evidence))
    assert [(found.text, found.reason) for found in checked.findings if found.verdict < Verdict.PROSE] == []
    assert checked.checklist == ()


@pytest.mark.parametrize("folder", CORPORA[:3], ids=lambda folder: folder.name)
def test_every_draft_passes(folder):
    for evidence in evidence_sets(folder).values():
        passes_strictly(evidence)


@pytest.mark.parametrize(
    "sessions",
    [
        [frozen(seeds=(3,))],
        [frozen(at=0)],
        [frozen(), frozen()],
        [frozen(), REACH],
        [frozen(), frozen(seeds=(1, 2)), HALFWAY],
        [frozen("reach", demos=1, starts=1, seeds=(5,))],
    ],
)
def test_drafts_of_unusual_evidence_pass(sessions):
    passes_strictly([session.evidence for session in sessions])


def test_a_draft_says_the_hard_parts():
    assert "1 of the reward learner's 3 runs failed (seed 7)" in draft_report([UNSTABLE.evidence])
    draft = draft_report([REACH.evidence, frozen("reach", ridge=0.0).evidence])
    for part in (
        "weakest region with ridge 0.01 was near",
        "worst seed (seed 7)",
        "329 collisions",
        "larger than 0.04 is unlikely",
    ):
        assert part in draft


@pytest.mark.parametrize(
    ("session", "cut", "rule"),
    [
        (REACH, r"## Failures", "missing-part"),
        (REACH, r"0\.90 for", "no-criterion"),
        (REACH, r", ridge 0\.01", "setup-incomplete"),
        (REACH, r"0\.61 to 0\.82", "no-interval"),
        (REACH, r".*easy.*\n", "condition-omitted"),
        (REACH, r".*worst seed.*", "weakest-omitted"),
        (REACH, r".*(collisions|timeouts).*", "weakest-omitted"),
        (REACH, r"We made 3 comparisons.*", "many-tests"),
        (REACH, r"This is a toy.*", "limits-omitted"),
        (UNSTABLE, r".*runs failed.*", "failed-run-omitted"),
        (HALFWAY, r".*(fitting decisions|supervision|priced).*", "cost-omitted"),
        (HALFWAY, r"The round is not.*", "limits-omitted"),
    ],
)
def test_each_rule_is_raised_by_its_omission(session, cut, rule):
    report = re.sub(cut, "", draft_report([session.evidence]))
    assert rule in [item.rule for item in Checker([session.evidence]).check(report).checklist]
