"""What belongs under each heading. It is shown where nothing is written yet, and is no part of the report."""

from collections.abc import Sequence

from engine.claims.parts import part_named

HINTS = {
    "Question": "What you asked, and what would count as success.",
    "Setup": "The methods, their settings, and how many seeds.",
    "Results": "Each mean with its interval. ctrl+f inserts one.",
    "Failures": "The worst seed, the weakest case, any failed run.",
    "Limits": "What this study cannot show, and what comes next.",
}


def hint_at(lines: Sequence[str], row: int) -> str | None:
    """For the empty line right under a heading that has no text before the next."""
    if not 0 < row < len(lines) or lines[row] or not lines[row - 1].startswith("#"):
        return None
    following = next((lines[later] for later in range(row, len(lines)) if lines[later].strip()), "#")
    depth = len(lines[row - 1]) - len(lines[row - 1].lstrip("#"))
    empty = following.startswith("#") and not following.startswith("#" * (depth + 1))
    return HINTS.get(part_named(lines[row - 1].lstrip("# "), heading=True) or "") if empty else None
