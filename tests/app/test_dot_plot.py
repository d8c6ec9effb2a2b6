import pytest

from engine.evidence.results import Key
from scout_tui.app.drawing.axes import Axis, Landmark
from scout_tui.app.drawing.dots import DotRow, dot_plot, result_row
from scout_tui.app.terminal.charset import encode
from tests.support import frozen

ROW = DotRow("a", 0.5, (0.3, 0.7), [0.1, 0.1, 0.4, 1.0], ["0.5"])


def drawn(rows, width=29, landmark=None, **options):
    """At this width the axis has 21 cells, so from 0 to 1 a cell is 0.05."""
    return [line.plain.rstrip() for line in dot_plot(rows, width, landmark, headings=["m"], **options).lines]


def test_each_mark_is_over_its_value():
    assert drawn([ROW], landmark=Landmark(0.9, "criterion"), limits=(0, 1), roomy=True) == [
        "     m              criterion",
        "          ●     •         ┆ •",
        "a  0.5        ├───◆───┤   ┆",
        "        ┬─────────┬───────┼──",
        "        0        0.5     0.9",
    ]


def test_seeds_can_share_the_intervals_line():
    assert drawn([ROW], limits=(0, 1))[1] == "a  0.5    •   ├─•─◆───┤     •"


def test_an_interval_that_passes_the_bounds_ends_in_an_arrow():
    row = DotRow("a", 0.5, (-0.2, 1.2), figures=["0.5"])
    assert drawn([row], bounds=(0, 1))[1] == "a  0.5  ←─────────◆─────────→"


@pytest.mark.parametrize("width", [40, 56, 76, 196])
@pytest.mark.parametrize("own_scales", [False, True])
def test_long_names_and_extreme_values_fit_the_width_and_ascii(width, own_scales):
    rows = [
        DotRow("name\x1b" * 20, value, None, [value] * 40, ["1.00", "none: 1 seed"], group=f"{value}" * 9)
        for value in (0.0, 1e-9, -3e12)
    ]
    for line in dot_plot(rows, width, Landmark(0, "no difference"), roomy=True, own_scales=own_scales).lines:
        assert line.cell_len <= width
        assert not {*b"?\x1b"} & set(encode(line.plain, "ascii", True))


def test_close_ticks_have_different_labels():
    labels = Axis(1000.001, 1000.002, 60).ruler()[1].plain.split()
    assert len(set(labels)) == len(labels) > 1


def test_only_the_result_that_the_criterion_is_for_has_a_verdict():
    evidence = frozen().evidence
    keys = [Key("clone", None, "success"), Key("reward", None, "success"), Key("reward", None, "shaped_return")]
    assert [result_row(evidence, key, 2).verdict.plain for key in keys] == ["✗ not met", "✓ met", ""]
