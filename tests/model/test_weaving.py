import pytest

from scout_tui.model.report.weaving import woven

DRAFT = "## Question\n\nWhy?\n\n## Results\n\nSo.\n"


def test_each_part_of_the_draft_follows_the_writers_own():
    text, start = woven("# Mine\n## Question\n\n## Results\nMy words.", DRAFT)
    assert text == "# Mine\n## Question\n\nWhy?\n\n## Results\nMy words.\n\nSo.\n"
    assert text[start:].startswith("Why?")


@pytest.mark.parametrize(
    "text",
    [
        "No headings.",
        "## Results\nOne is missing.",
        "## Results\n\n## Question\nIn another order.",
        "## Question\nEvery part\n## Results\nis written.",
        "```\n## Question\n\n## Results\n```",
    ],
)
def test_a_report_with_a_shape_of_its_own_is_not_woven_into(text):
    assert woven(text, DRAFT) is None
