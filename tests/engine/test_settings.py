import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from engine.labs import LABS

CHOICE = LABS["choice"]


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("budget", " 1,024 ", 1024),
        ("bonus", "−2.5", -2.5),
        ("seeds", "7, 19 41", (7, 19, 41)),
        ("seeds", "1 - 3,9", (1, 2, 3, 9)),
        ("seeds", "4294967295", (2**32 - 1,)),
    ],
)
def test_accepted(name, typed, value):
    assert CHOICE.setting(name).parse(typed) == value


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        *(("budget", typed) for typed in ("0", "12", "1032", "8.5", "")),
        *(("rate", typed) for typed in ("0", "nan", "inf", "101", "fast")),
        *(("seeds", typed) for typed in ("1-4000000000", "1,1", "5-1", "-1", "4294967296", "1-10001", "", "1-")),
    ],
)
def test_refused_with_the_accepted_range(name, typed):
    setting = CHOICE.setting(name)
    with pytest.raises(InputError) as refusal:
        setting.parse(typed)
    assert setting.accepted in str(refusal.value)


@given(st.lists(st.integers(0, 40), min_size=1, unique=True))
def test_seeds_are_read_back_as_shown(seeds):
    setting = CHOICE.setting("seeds")
    assert setting.parse(setting.show(tuple(seeds))) == tuple(seeds)
