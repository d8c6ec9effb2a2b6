import pytest

from engine.claims.body import Body
from engine.claims.editing import edits, with_file_renamed
from engine.claims.notation import readings as r
from engine.claims.notation.parsing import parse
from engine.claims.notation.printing import notation
from engine.claims.scopes import Axis, scope_of
from tests.support import frozen


def loophole(main=None):
    return Body([frozen().evidence, frozen(bonus=8.0).evidence], main)


def offered(text, axis, body):
    reading = parse(text)
    return {edit.label: notation(edit.applied_to(reading)) for edit in edits(reading, axis, body)}


def test_a_method_changes_all_through_the_reading_or_in_one_claim():
    found = offered("[reward] = 0.68; ci([reward]) = 0.67..0.68", Axis.METHOD, loophole())
    assert next(iter(found.items())) == ("reward → clone", "[clone] = 0.68; ci([clone]) = 0.67..0.68")
    assert found["reward → clone, only in [reward] = 0.68"] == "[clone] = 0.68; ci([reward]) = 0.67..0.68"
    assert found["reward → every method"] == "[] = 0.68; ci([]) = 0.67..0.68"


def test_either_side_of_a_comparison_changes_and_the_sides_swap():
    assert offered("[clone] > [reward]", Axis.METHOD, loophole())["swap clone and reward"] == "[reward] > [clone]"
    found = offered("[reward] < [reward]", Axis.SESSION, loophole(main=0))
    assert (
        found["the main session → bonus=8, only on the left of [reward] < [reward]"] == "[reward, bonus=8] < [reward]"
    )
    assert (
        found["the main session → bonus=8, only on the right of [reward] < [reward]"] == "[reward] < [reward, bonus=8]"
    )


def test_a_metric_that_is_left_out_is_the_headline():
    found = offered("[clone, seed=7] = 9", Axis.METRIC, loophole())
    assert found["success → shaped return"] == "[clone, shaped_return, seed=7] = 9"
    assert "success → success" not in found


@pytest.mark.parametrize(("main", "everywhere"), [(None, "[clone] = 1"), (0, "[clone, bonus=0|8] = 1")])
def test_every_session_is_spelt_out_where_there_is_a_main_one(main, everywhere):
    assert offered("[clone, bonus=8] = 1", Axis.SESSION, loophole(main))["bonus=8 → every session"] == everywhere


def test_a_round_is_a_session_only_where_the_sessions_differ_in_it():
    halves = Body([frozen().evidence, frozen(at=8).evidence])
    assert offered("[clone, round=8] = 1", Axis.SESSION, halves)["round=8 → round=16"] == "[clone, round=16] = 1"
    found = offered("[clone, round=8] = 1", Axis.SESSION, loophole())
    assert found["every session → bonus=8"] == "[clone, bonus=8, round=8] = 1"


@pytest.mark.parametrize(
    ("text", "axis"), [("[clone] = 1", Axis.SESSION), ("[clone] = 1", Axis.CONDITION), ("prose", Axis.METHOD)]
)
def test_nothing_is_offered_where_there_is_no_choice(text, axis):
    assert offered(text, axis, Body([frozen().evidence])) == {}


def test_each_edit_of_a_condition_is_a_new_reading_that_the_evidence_holds():
    body, text = Body([frozen("reach").evidence]), "every([pillar, near] > [direction]); [pillar, near] = 0.67"
    found = list(offered(text, Axis.CONDITION, body).values())
    assert "every([pillar, near] > [direction, near]); [pillar, near] = 0.67" in found
    assert text not in found
    selections = (node for own in found for claim in parse(own) for node in r.walk(claim))
    assert all(scope_of(node, body).cells for node in selections if isinstance(node, r.Selection))


def test_a_renamed_file_is_renamed_only_where_a_file_is_meant():
    reading = parse("[a, file=a] > [a, file=a.toml|b.toml]; used(file=a.toml)")
    renamed = '[a, file="my c.toml"] > [a, file="my c.toml"|b.toml]; used(file="my c.toml")'
    assert notation(with_file_renamed(reading, "a.toml", "my c.toml")) == renamed
