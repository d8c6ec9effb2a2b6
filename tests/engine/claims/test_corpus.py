"""The checker on labelled text. `python -m training.misses` lists the known misses anew, after training."""

import pytest

from engine.claims.findings import Verdict
from training.corpus import CORPUS, texts
from training.misses import KNOWN, WATCHED, missed
from training.scoring import scored, shares


@pytest.mark.parametrize("name", WATCHED)
def test_every_miss_is_a_known_one(name):
    lines = list(scored(texts(CORPUS / name)))
    assert sorted(set(missed(lines)) - set(KNOWN.read_text("utf-8").splitlines())) == []
    assert [own.line.text for own in lines if own.found.verdict.flagged and not own.found.rewrite] == []
    if name != "traps-found.txt":
        assert shares([(own.line, own.found.verdict) for own in lines])["false ticks"][0] == 0


def test_the_labelled_readings_give_the_labelled_verdicts():
    lines = list(scored(texts(CORPUS / WATCHED[0]), confirmed=True))
    assert len(lines) > 250
    wrong = [own for own in lines if not own.right]
    assert {own.found.verdict for own in wrong} <= {Verdict.UNCHECKED}
    assert len(wrong) <= 0.02 * len(lines)
