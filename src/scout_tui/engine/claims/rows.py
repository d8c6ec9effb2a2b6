"""A table row as sentences: each figure with its row's labels and its column's heading."""

import re
from collections.abc import Iterator

from scout_tui.engine.claims.document import Block, Passage
from scout_tui.engine.claims.reading.sentence import Reader
from scout_tui.engine.claims.reading.words.tokens import has

BLANK = re.compile(r"[-–—\s]*|n/?a", re.IGNORECASE)
NAMES = ("METHOD", "COND", "METRIC", "PICK", "SETTING", "SEEDS")


def row_sentences(row: Block, reader: Reader) -> Iterator[tuple[Passage, str]]:
    labels: list[str] = []
    figures: list[tuple[Passage, str]] = []
    for heading, cell in zip(row.headings, row.passages, strict=False):
        text, above = cell.plain, reader.phrases(heading)
        if BLANK.fullmatch(text):
            continue
        says = reader.phrases(text)
        valued = has(says, "NUM", "SPAN", "BOUND", "P", "SIZE")
        if (valued and has(above, "SETTING", "ROUND") and len(above) == 1) or heading.lower() == "seed":
            labels.append(f"{heading} {text}")
        elif valued or (says and not has(says, *NAMES) and (figures or has(above, "TARGET"))):
            figures.append((cell, heading))
        else:  # "weakest region" over "easy" says more than "region" does
            labels.append(
                f"{heading} {text}" if has(above, "SUPER", "CMP", "SETTING", "SEEDS", "MODE", "train") else text
            )
    label = ", ".join(labels)
    for cell, heading in figures:
        yield cell, _sentence(label, heading, cell.plain, reader)
    if not figures and labels:
        yield row.passages[0], label


def _sentence(label: str, heading: str, text: str, reader: Reader) -> str:
    if heading.lower() in ("seeds", "n", "runs", "n seeds", "# seeds") and text.replace(",", "").isdigit():
        return f"{label}, n = {text}"
    if label.lower() in ("seeds", "n") and text.isdigit():
        return f"{heading}, n = {text}"
    if has(reader.phrases(f"{heading} met"), "TARGET"):
        verdict = {"yes": "met", "✓": "met", "no": "did not meet", "✗": "did not meet", "not met": "did not meet"}
        return (
            f"{label} {verdict.get(text.lower(), text)} the {re.sub('met|meets|[?]', '', heading, flags=re.IGNORECASE)}"
        )
    name, _, legend = heading.partition("(")
    if re.search(r"(?<!\d)%", legend or name) and "%" not in text:
        text = re.sub(r"\d+(\.\d+)?(?![\d,.])", r"\g<0>%", text)
    legend = re.sub(r"(?<!\d)%|[↑↓]", "", legend.rstrip(") ")).strip()
    name = re.sub(r"(?<!\d)%|[↑↓]", "", name)
    names_a_setting = has(reader.phrases(label)[-1:], "SETTING") or label.lower() in ("seeds", "seed", "round")
    if names_a_setting:
        return f"{'' if name.strip().lower() == 'value' else name + ','} {label} {text}"
    return f"{label}, {name} = {text}" + (f" ({legend})" if legend else "")
