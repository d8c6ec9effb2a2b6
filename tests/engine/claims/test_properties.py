"""However a true sentence is spoilt, it loses its tick; and no text breaks the checker."""

import random
import re
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.claims.checker import Checker
from engine.claims.findings import Verdict
from engine.claims.reading.guessing import Guesser
from tests.support import frozen
from training.corpus import CORPUS, texts

TEXTS = [text for text in texts(*sorted(CORPUS.glob("sentences-*.txt"))) if text.evidence_name in ("choice", "reach")]
checker_for = cache(Checker)


@cache
def true_sentences():
    plain = [text for text in TEXTS if "\n" not in text.markdown and text.lines[0].right == {Verdict.SUPPORTED}]
    found = [(checker_for(text.evidence), text.markdown) for text in plain]
    return [(checker, text) for checker, text in found if checker.verdict(text) is Verdict.SUPPORTED]


def still_ticked(spoil):
    spoilt = [(checker, new) for checker, text in true_sentences() for new in spoil(text) if new != text]
    assert len(spoilt) > 3
    return [text for checker, text in spoilt if checker.verdict(text) is Verdict.SUPPORTED]


def test_swapping_the_methods():
    swaps = dict.fromkeys(("the clone", "cloning"), "the reward learner")
    swaps |= dict.fromkeys(("the reward learner", "rl", "reinforce"), "the clone")
    either_way = re.compile(r"differen|None|Both|the reward learner and the clone|same|failed|128")

    def swap(text):
        if not either_way.search(text):
            yield re.sub(rf"(?i)\b({'|'.join(swaps)})\b", lambda found: swaps[found[0].lower()], text)

    assert still_ticked(swap) == []


def test_changing_a_digit():
    def change(text):
        if not re.search(r"(?i)below|above|under|least|than|between 0|[<>≥]|exclude|target|\bbar\b|criterion", text):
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


TABLES = st.text("0123456789.%(±-|\n*", max_size=40).map("| method | near | p |\n|-|-|-|\n| pillar | {}".format)


@given(st.text(max_size=200) | st.text("0123456789.,%()[]|*-±<>=#\n pe", max_size=80) | TABLES)
def test_any_text_gets_an_answer(text):
    for finding in checker_for((frozen("reach").evidence,)).check(text).findings:
        assert 0 <= finding.span[0] <= finding.span[1] <= len(text)
        assert finding.reason


def test_any_jumble_of_words_gets_an_answer_and_a_rewrite_that_holds():
    pick, checker = (
        random.Random(1),
        Checker([frozen().evidence, frozen(bonus=8.0, rate=4.0).evidence, frozen("reach").evidence]),
    )
    sentences = [text.markdown.split() for text in TEXTS]
    for _ in range(200):
        words = pick.choice(sentences)[: pick.randint(1, 25)] + pick.choice(sentences)[pick.randint(0, 12) :]
        for finding in checker.check(" ".join(words)).findings[:1]:
            assert finding.reason
            assert finding.rewrite is None or checker.verdict(finding.rewrite) is Verdict.SUPPORTED


def test_reading_is_bounded_so_time_follows_length(monkeypatch):
    """A sentence past the limit is never read, so no sentence costs more than a fixed amount."""
    monkeypatch.setattr(Guesser, "_guess", lambda *given: 1 / 0)
    (finding,) = Checker([frozen().evidence]).check("the clone and " * 10_000).findings
    assert finding.verdict is Verdict.UNCHECKED
