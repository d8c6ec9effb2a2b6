"""The five parts of a report."""

import re

PARTS = {
    "Question": r"(research )?questions?|aim|hypothesis",
    "Setup": r"(experimental )?set-?up|methods?|settings",
    "Results": r"results?|findings",
    "Failures": r"failures?( analysis| modes?| cases)?",
    "Limits": r"limits?|limitations?|caveats",
}
BLANK_REPORT = "\n".join(f"## {part}\n" for part in PARTS)


def part_named(text: str, heading: bool) -> str | None:
    """The part that a heading, or a paragraph that opens like "Results:", begins."""
    ending = r"\b" if heading else r"\s*([:.]|$)"
    for part, words in PARTS.items():
        if re.match(rf"[\d.) ]*(the )?({words}){ending}", text[:60], re.IGNORECASE):
            return part
    return None
