"""The figures in one cell: `86.2 ± 0.7`, `0.86 (0.85 to 0.87)`, `0.39 / 0.40`, `< 0.01`, `61% (seed 4)`, `yes`."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from engine.claims.document import Passage
from engine.claims.notation.readings import Number, Relation, Span
from engine.claims.reading.shapes import POINTS
from engine.claims.reading.tokens import Token, tokenised

BLANK = re.compile(r'[-–—·"〃\s]*|n/?a|ref\.|\((ref\.?|reference|baseline)\)', re.IGNORECASE)
_NO = r"[✗✘❌✕]|^n$|\b(?:no(?: \w*)? difference|no|not \w+|false|missed|fail(?:ed)?|diverged|n\.?s|tie|neither)\b"
_YES = r"[✓✔✅☑]|^y$|\b(?:yes|true|met|pass(?:ed)?|ok|completed?|finished|sig(?:nificant)?|detected)\b"
_ANSWER = re.compile(rf"\(?(?!(?<=\d )\w)(?:({_NO})|{_YES})[.)\ufe0f]*", re.IGNORECASE)
"""But in "2 failed" the word says what is counted."""
_OF_A_TEST = re.compile(r"sig|differ|detected|\b(n\.?s|tie|neither)\b", re.IGNORECASE)
_OF_A_BAR = re.compile(r"\b(met|missed|pass|fail)\b", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d\d?\b)|(?<=\b0),(?=\d)")
SIGNS = dict.fromkeys(("to", "–", "-", "—", "−", ".", "…"), "-") | dict.fromkeys(("/", "of", "→", "->", "vs"), "/")
SIGNS |= {"(": "(", "[": "(", ")": ")", "]": ")", ",": ",", ";": ",", "±": "±", "+/-": "±"}
SIGNS |= {"<": "<", "≤": "<", ">": ">", "~": "~", "≈": "~", "about": "~"}
SILENT = frozenset(("=", ":", "↑", "↓", "▲", "▼", "†", "‡", "*", "\\", "_", "^", "out"))
_FIGURE = re.compile(r"(?P<link>[(±/,]*)w*\(?(?P<relation>[<>~])?n(?:w*-+n|(?<![^(w]n),n(?=\)|$))?w*\)*")
"""Over one letter for each token: `n` for a number, `w` for a word, or its sign."""


@dataclass(frozen=True)
class Figure:
    value: Number | Span | bool
    relation: Relation = Relation.IS
    link: str = ""
    """What joins it to the figure before it: `±`, `(`, `/` or `,`."""
    words: str = ""
    percent: bool = False
    signed: bool = False

    @property
    def is_answer(self) -> bool:
        return isinstance(self.value, bool)

    @property
    def is_count(self) -> bool:
        return isinstance(self.value, Number) and self.value.step == 1 and not self.percent


def in_percent(figure: Number | Span, percent: bool) -> Number | Span:
    if isinstance(figure, Span):
        return Span(replace(figure.low, percent=percent), replace(figure.high, percent=percent))
    return replace(figure, percent=percent)


def is_starred(cell: Passage) -> bool:
    return bool(re.search(r"[\d)]\\?\*", re.sub(r"(\*\*?)([^*\\]+)\1", r"\2", cell.source)))


@lru_cache(4096)
def figures_in(text: str) -> tuple[Figure, ...]:
    """Nothing, unless all of it is understood. A yes or a no comes last."""
    answers = {not any(found.groups()) for found in _ANSWER.finditer(text)}
    if len(answers) == 1:
        rest = _ANSWER.sub("", text).strip(" ,;:")
        before = _numbers_in(rest[1:-1] if rest.startswith("(") and rest.endswith(")") else rest)
        words = "significant" if _OF_A_TEST.search(text) else "met" if _OF_A_BAR.search(text) else ""
        return (*before, Figure(answers.pop(), link="(" * bool(before), words=words)) if before or not rest else ()
    return _numbers_in(text)


def _numbers_in(text: str) -> tuple[Figure, ...]:
    text = re.sub(r"[↓▼] ?(?=\d)", "−", re.sub(r"[↑▲] ?(?=\d)", "+", text))
    text = re.sub(r"(?<=\d) (?=\d{3}\b)", ",", text if "." in text else _DECIMAL_COMMA.sub(".", text))
    tokens = [token for token in tokenised(text) if token.text not in SILENT]
    tokens = [token for token in tokens if not (token.text.startswith("95") and "CI" in text and "%" in token.text)]
    shape = "".join("n" if token.in_digits else SIGNS.get(token.text.lower(), "w") for token in tokens)
    shape = shape.replace("/w", "ww")  # "ops/s"
    figures, place = list[Figure](), 0
    while found := _FIGURE.match(shape, place):
        figures.append(_figure(found, tokens[place : found.end()]))
        place = found.end()
    opens = not shape.startswith("w") or tokens[0].text in ("p", "n", "×", "x")
    return tuple(figures) if opens and place == len(shape) and all(own.link for own in figures[1:]) else ()


def _figure(found: re.Match[str], tokens: list[Token]) -> Figure:
    numbers = [token.number for token in tokens if token.in_digits and token.number]
    words = (token for token, letter in zip(tokens, found[0], strict=True) if letter == "w")
    return Figure(
        Span(*numbers) if len(numbers) > 1 else numbers[0],
        Relation(found["relation"] or "="),
        found["link"][-1:],
        " ".join(token.text for token in words if token.stem not in POINTS),
        any(token.stem in POINTS for token in tokens) or any(number.percent for number in numbers),
        any(token.in_digits and token.text[0] in "+-−–" for token in tokens),
    )
