"""The figures in one cell: `86.2 ± 0.7`, `0.86 (0.85 to 0.87)`, `[5.4, 7.6]`, `< 0.01`, `329 of 1,000`, `yes`."""

import re
from dataclasses import dataclass, replace

from engine.claims.document import Passage
from engine.claims.notation.readings import Number, Relation, Span
from engine.claims.reading.shapes import POINTS
from engine.claims.reading.tokens import tokenised

BLANK = re.compile(r"[-–—·\s]*|n/?a|\(?ref\.?\)?", re.IGNORECASE)
ANSWERS = dict.fromkeys(("yes", "✓", "✔", "✅", "met", "pass"), True)
ANSWERS |= dict.fromkeys(("no", "✗", "✘", "❌", "not met", "fail", "n.s.", "ns"), False)
SIGNS = {"(": "(", "[": "(", ")": ")", "]": ")", "to": "-", ",": "-", ";": "-", "–": "-", "-": "-", "—": "-", "−": "-"}
SIGNS |= {"±": "±", "+/-": "±", "of": "/", "/": "/", "<": "<", "≤": "<", ">": ">", "~": "~", "≈": "~", "seed": "s"}
UNITS = frozenset(("s", "ms", "h", "min", "gb", "mb", "x", "×", "ci", "p", "=", "↑", "↓", "†", "n", "*"))
_FORMS = re.compile(r"(?P<pair>\(?n-n\)?)|(?P<lead>[<>~])?n(?P<rest>±n|\(±?n\)|\(n-n\)|/n(\(n\))?|\(sn\))?")


@dataclass(frozen=True)
class Figures:
    main: Number | Span | None = None
    relation: Relation = Relation.IS
    spread: Number | None = None
    pair: Span | None = None
    out_of: Number | None = None
    share: Number | None = None
    """The same count as a rate."""
    seed: Number | None = None
    answer: bool | None = None
    starred: bool = False
    percent: bool = False


def in_percent(figure: Number | Span) -> Number | Span:
    if isinstance(figure, Span):
        return Span(replace(figure.low, percent=True), replace(figure.high, percent=True))
    return replace(figure, percent=True)


def figures_of(cell: Passage) -> Figures | None:
    if (answer := ANSWERS.get(cell.plain.lower())) is not None:
        return Figures(answer=answer)
    tokens = [token for token in tokenised(cell.text) if token.text.lower() not in UNITS]
    tokens = [token for token in tokens if token.text != "95%" or "CI" not in cell.text]
    numbers = [token.number for token in tokens if token.in_digits and token.number]
    shape = "".join("n" if t.in_digits else SIGNS.get(t.text.lower(), "?") for t in tokens if t.stem not in POINTS)
    if not (found := _FORMS.fullmatch(shape)):
        return None
    rest = found["rest"] or ""
    return Figures(
        main=Span(*numbers) if found["pair"] else numbers[0],
        relation=Relation(found["lead"] or "="),
        spread=numbers[1] if rest in ("±n", "(n)", "(±n)") else None,
        pair=Span(*numbers[1:]) if rest == "(n-n)" else None,
        out_of=numbers[1] if rest.startswith("/") else None,
        share=numbers[2] if rest == "/n(n)" else None,
        seed=numbers[1] if rest == "(sn)" else None,
        starred=bool(re.search(r"[\d)]\\?\*", re.sub(r"^(\*+)(.*)\1", r"\2", cell.source))),
        percent=any(token.stem in POINTS for token in tokens) or any(number.percent for number in numbers[:2]),
    )
