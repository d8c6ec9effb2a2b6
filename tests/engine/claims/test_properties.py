"""However a true sentence is spoilt, it loses its tick; and no text breaks the checker."""

import random
import re
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.claims import CORPORA, cases, evidence_sets
from scout_tui.engine.claims.checker import Checker
from scout_tui.engine.claims.findings import Verdict
from scout_tui.engine.claims.reading import sentence
from scout_tui.engine.claims.reading.words.vocabulary import VOCABULARY
from scout_tui.engine.design import phrases
from tests.support import frozen

BASE = CORPORA[0]


@cache
def checkers():
    return {name: Checker(evidence) for name, evidence in evidence_sets(BASE).items()}


@cache
def true_sentences():
    found = [(checkers()[case["evidence"]], case["text"]) for case in cases(BASE) if not case.get("before")]
    return [(checker, text) for checker, text in found if checker.verdict(text) is Verdict.SUPPORTED]


def still_ticked(spoil):
    spoilt = [(checker, new) for checker, text in true_sentences() for new in spoil(text) if new != text]
    assert len(spoilt) > 15
    return [text for checker, text in spoilt if checker.verdict(text) is Verdict.SUPPORTED]


def test_swapping_the_methods():
    swaps = {"the clone": "the reward learner", "the reward learner": "the clone", "sac": "PPO", "ppo": "SAC"}
    symmetric = re.compile(r"differen|None|\band TD3 perform|Both|the reward learner and the clone")

    def swap(text):
        if not symmetric.search(text):
            yield re.sub(r"(?i)\b(the clone|the reward learner|sac|ppo)\b", lambda m: swaps[m[0].lower()], text)

    # These two hold for either method, so swapping makes another true sentence.
    assert [
        text for text in still_ticked(swap) if not re.search("did not clear|failed|is not excluded|unlikely", text)
    ] == []


def test_changing_a_digit():
    def change(text):
        if not re.search(
            r"(?i)below|above|under|least|more than|less than|between 0|<|excluded|target|\bbar\b|criterion", text
        ):
            for figure in re.finditer(r"(?<=\d\.)\d", text):
                yield f"{text[: figure.start()]}{(int(figure[0]) + 5) % 10}{text[figure.end() :]}"

    assert still_ticked(change) == []


def test_negating():
    def negate(text):
        for verb in re.finditer(r"\b(is|was|were|are)\b(?! not)", text):
            yield f"{text[: verb.end()]} not{text[verb.end() :]}"
        for negation in re.finditer(r"\bnot ", text):
            yield text[: negation.start()] + text[negation.end() :]

    assert still_ticked(negate) == []


@pytest.mark.parametrize(
    "clause",
    [
        ", and every method reached 123.456",
        ", but no seed was above -5000",
        "; all results used 77 seeds",
        " and it is made of cheese",
        " on the Moon",
        ", which proves that it works in general",
        " (p = 0.54321)",
    ],
)
def test_appending_what_is_false_or_unknown(clause):
    assert still_ticked(lambda text: [text.rstrip(".") + clause + "."]) == []


@given(st.text(max_size=200) | st.text("0123456789.,%()[]|*-±<>=#\n pe", max_size=80))
def test_any_text_gets_an_answer(text):
    for finding in checkers()["reach"].check(text).findings:
        assert 0 <= finding.span[0] <= finding.span[1] <= len(text)


@pytest.mark.parametrize("name", ["choice-confounded", "choice-unstable", "reach-ridge", "locomotion"])
def test_any_jumble_of_known_words_gets_an_answer(name):
    pick, checker = random.Random(name), checkers()[name]
    texts = [case["text"].split() for case in cases(BASE) if case["evidence"] == name]
    known = [phrase for _, _, words in VOCABULARY for phrase in phrases(words)]
    for _ in range(600):
        words = pick.choice(texts)[: pick.randint(1, 25)] + pick.choice(texts)[pick.randint(0, 12) :]
        for _ in range(pick.randint(0, 3)):
            words.insert(pick.randrange(len(words) + 1), pick.choice(pick.choice([known, pick.choice(texts)])))
        for finding in checker.check(" ".join(words)).findings:
            assert finding.reason
            assert finding.rewrite is None or checker.verdict(finding.rewrite) is Verdict.SUPPORTED


def test_reading_is_bounded_so_time_follows_length(monkeypatch):
    """A sentence past the limit is never parsed, so no sentence costs more than a fixed amount."""
    checker = Checker([frozen().evidence])
    monkeypatch.setattr(sentence.Reader, "phrases", None)
    (finding,) = checker.check("the clone and " * 10_000).findings
    assert finding.verdict is Verdict.UNCHECKED
