import re
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.claims.checker import Checker
from engine.claims.notation import readings as r
from engine.claims.notation.parsing import parse
from engine.claims.notation.printing import notation
from engine.errors import InputError
from tests.support import frozen

KNOWN = ["clone", "reward", "pillar", "near", "easy", "episodes", "failed", "collision", "shaped_return", "expert"]
KEYED = {"bonus": ["0", "8"], "seed": ["7", "1"], "round": ["0", "2"], "status": ["ok", "failed"], "except": ["7"]}
numbers = st.builds(r.Number, st.from_regex(r"-?[0-9]{1,3}(\.[0-9]{1,3})?(e-?[0-9])?", fullmatch=True), st.booleans())


def some(items):
    return st.lists(items, min_size=1, max_size=2).map(tuple)


def readings(names, settings):
    selections = st.builds(
        r.Selection, st.lists(st.builds(r.Part, st.none(), some(names)) | settings, max_size=3).map(tuple)
    )

    def quantities(inner):
        return st.one_of(
            st.builds(r.Arithmetic, inner, st.sampled_from(r.Operator), inner),
            st.builds(r.Summary, st.sampled_from(r.Statistic), inner),
            st.builds(r.Ratio, inner, inner, st.booleans()),
            st.builds(r.Count, st.sampled_from(r.Counted), comparisons(inner)),
        )

    def comparisons(sides):
        return st.builds(r.Comparison, sides, st.sampled_from(r.Relation), sides)

    quantity = st.recursive(selections | numbers | st.builds(r.Span, numbers, numbers), quantities, max_leaves=3)
    claim = st.one_of(
        comparisons(quantity),
        st.builds(r.Has, st.sampled_from(r.Quality), quantity),
        st.builds(r.Met, quantity, st.none() | numbers),
        st.builds(r.Used, some(settings), st.booleans()),
        st.builds(r.Changed, some(names), st.booleans()),
        st.builds(r.Matched, st.sampled_from(r.Resource)),
        st.builds(r.Beyond, names) | st.builds(r.Outside, names) | st.just(r.Prose()),
    )
    return some(claim | st.builds(r.Not, claim) | st.builds(r.Every, claim))


any_name = st.text(max_size=6) | st.sampled_from(["0.1", "A*", "a b", 'say "x"', "a|b", "=1+1", "in", "not", "\\"])
known_settings = st.sampled_from([r.Part(key, tuple(own[:size])) for key, own in KEYED.items() for size in (1, 2)])
CHECKER = Checker([frozen().evidence, frozen(bonus=8.0, rate=4.0).evidence, frozen("reach", seeds=(1, 7)).evidence])


@given(readings(any_name, st.builds(r.Part, any_name, some(any_name))))
def test_what_is_printed_is_parsed_back(reading):
    assert parse(notation(reading)) == reading


@given(readings(st.sampled_from(KNOWN), known_settings))
def test_any_reading_gets_a_reason_and_its_english(reading):
    found = CHECKER.claim(reading)
    assert found.reason
    assert found.says


def test_arithmetic_groups_from_the_left_and_products_first():
    a, one, two = r.Selection((r.Part(None, ("a",)),)), r.Number("1"), r.Number("2")
    left = r.Arithmetic(
        r.Arithmetic(one, r.Operator.MINUS, a), r.Operator.MINUS, r.Arithmetic(a, r.Operator.TIMES, two)
    )
    assert parse("1 - [a] -[a]*2 = -1") == (r.Comparison(left, r.Relation.IS, r.Number("-1")),)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("[reward] =", "stops short"),
        ("ci([reward] = 1", "cannot be understood from “= 1”"),
        ("[reward", "leaves a bracket open"),
        ("[reward] beats [clone]", "from “beats [clone]” (character 10)"),
        ("[a] = 1e999", "cannot be understood"),
        ("not " * 4000 + "prose", "nested more than 12 deep"),
        ("prose;" * 1_000_000, "the limit is 20,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_malformed_or_huge_reading_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        parse(text)


def test_the_manuals_examples_parse_and_it_names_every_word():
    manual = files("engine.claims.notation").joinpath("notation.md").read_text("utf-8")
    examples = re.findall(r"`(.+)` \|$", manual.partition("## Examples")[2], re.M)
    assert len([parse(example.replace("\\|", "|")) for example in examples]) == 9
    assert [
        word for word in (*r.Statistic, *r.Quality, *r.Counted, *r.Resource) if not re.search(rf"\b{word}\b", manual)
    ] == []


@pytest.mark.parametrize(
    ("text", "english"),
    [
        (
            "[reward, bonus=0] = 0.91; ci([reward, bonus=0]) = 0.90..0.92",
            "The reward learner's success with bonus 0 is 0.91; its 95% interval is 0.90 to 0.92.",
        ),
        (
            "[pillar, near] better [direction, near]",
            "The pillar policy's success on near starts is better than the direction policy's.",
        ),
        ("not met([clone])", "The clone's success in every session does not meet the criterion."),
        (
            "[reward, bonus=8] < [reward, bonus=0]",
            "The reward learner's success with bonus 8 is below that with bonus 0.",
        ),
    ],
)
def test_plain_english(text, english):
    assert CHECKER.claim(parse(text)).says == english
