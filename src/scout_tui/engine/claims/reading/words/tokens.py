"""Tokens, and the scanner that finds words, numbers and signs."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from scout_tui.engine.claims.claims import Number, Range
from scout_tui.engine.claims.findings import Span


@dataclass(frozen=True, slots=True)
class Token:
    kind: str
    """In capitals; `vocabulary` lists the kinds. WORD is a word that is not understood."""
    word: str
    """The vocabulary's phrase, with _ for spaces; empty for a token that a rule built."""
    start: int
    end: int
    value: Any = None
    alt: "Token | None" = None
    """The everyday reading of a word that is also a name in the evidence."""
    written: str = ""
    definite: bool = False
    """Whether "the" came before it."""
    role: Literal["", "base", "agent", "pair", "none", "quality"] = ""
    """A change goes from its "base" to its "agent". A "pair" is a whole group ("both methods"), "none" an exact
    zero ("no collisions"), and "quality" a bound that turns with the metric ("better than 0.1")."""
    form: str = ""
    """How a span or a number of seeds was put: "from", "between", "versus", "bracketed"; "run" or "seed"."""
    asides: tuple[tuple["Token", ...], ...] = ()
    """What follows it in brackets."""

    @property
    def span(self) -> Span:
        return self.start, self.end

    def is_(self, *names: str) -> bool:
        return self.kind in names or self.word in names


NOTHING = Token("NOTHING", "", 0, 0)

_PIECE = re.compile(
    r"""(?P<number>(?:[1-9]\d{0,2}(?:[,\u202f\u2009]\d{3})+(?![\d]|,\d)|0,\d+(?!\d|[.,]\d)|\d+|(?<![\w.])(?=\.\d))
                  (?:\.\d+)?(?:e[-+−]?\d{1,2}(?!\d))?)
    | (?P<word>[^\W\d_][^\W_]*(?:['’][^\W\d_]+)?)
    | (?P<sign>\+/[-−]|\+-|<=|>=|->|=>|--+|\.\.+|[^\s\0_"“”‘’'\\{}])""",
    re.VERBOSE | re.IGNORECASE,
)
_CONTRACTED = {"ca": "can", "wo": "will", "sha": "shall"}


def scan(text: str) -> list[Token]:
    """NUM and WORD tokens, in lower case. A hyphen inside a word is a space; one before a number is its sign."""
    tokens: list[Token] = []
    for found in _PIECE.finditer(text):
        piece, start, end = found[0], found.start(), found.end()
        if found["number"]:
            signed = _sign_before(text, tokens, start)
            sign = tokens.pop() if signed else None
            number = _number(piece, sign.word if sign else "")
            tokens.append(
                Token("NUM" if number else "WORD", piece, sign.start if sign else start, end, number, written=piece)
            )
        elif found["word"]:
            tokens += _words(piece, start, end)
        elif not (piece in "-‐‑" and _joins(text, start)):
            tokens.append(Token("WORD", piece, start, end, written=piece))
    return tokens


def _joins(text: str, at: int) -> bool:
    before, after = text[max(0, at - 3) : at].rstrip("\0")[-1:], text[at + 1 : at + 4].lstrip("\0")[:1]
    return (before.isalnum() or before == "%") and after.isalnum() and (before.isalpha() or after.isalpha())


def _sign_before(text: str, tokens: list[Token], start: int) -> bool:
    if not tokens or (sign := tokens[-1]).word not in ("-", "−", "–", "+", "‑"):
        return False
    previous = tokens[-2] if len(tokens) > 1 else NOTHING
    after_number = previous.kind == "NUM" or previous.word == "%"
    if text[sign.end : start].strip("\0"):
        return sign.word in "−+" and not after_number
    return not (after_number and not text[previous.end : sign.start].strip("\0"))


def _number(piece: str, sign: str) -> Number | None:
    digits = piece.lower().replace("−", "-")
    digits = re.sub(r"[,\u202f\u2009]", "." if digits.startswith("0,") else "", digits)
    if len(digits) > 30:
        return None
    mantissa, _, exponent = digits.partition("e")
    step = 10.0 ** (int(exponent or 0) - len(mantissa.partition(".")[2]))
    return Number(float(digits) * (1 if sign in ("", "+") else -1), step, signed=bool(sign))


def _words(piece: str, start: int, end: int) -> Iterator[Token]:
    word, _, ending = unicodedata.normalize("NFKC", piece).lower().replace("’", "'").partition("'")
    if ending == "t" and word.endswith("n"):
        word, ending = _CONTRACTED.get(word[:-1], word[:-1]), "not"
    elif bare := re.fullmatch(r"(did|does|do|is|was|were|are|has|have|had|could|ca)n(?:no)?t|(can)not", word):
        word, ending = _CONTRACTED.get(bare[1], bare[1] or bare[2]), "not"
    yield Token("WORD", word, start, end, written=re.split("['’]", piece)[0])
    if ending and (ending != "s" or word in ("it", "that", "there")):
        full = {"s": "is", "ll": "will", "d": "would", "ve": "have", "re": "are", "m": "am"}.get(ending, ending)
        yield Token("WORD", full, start, end, written=full)


_IRREGULAR = {
    form: forms.split()[0]
    for forms in [
        "beat beaten",
        " fall fell fallen",
        " rise rose risen",
        " lead led",
        " lose lost",
        " win won",
        " meet met",
        "\n    get got gotten",
        " go went gone",
        " take took taken",
        " give gave given",
        " see saw seen",
        " find found",
        " keep kept",
        "\n    hold held",
        " come came",
        " make made",
        " run ran",
        " choose chose chosen",
        " draw drew drawn",
        " grow grew grown",
        "\n    shrink shrank shrunk",
        " sink sank sunk",
        " show shown",
        " prove proven",
        " buy bought",
        " bring brought",
        " sit sat",
        "\n    stand stood",
        " spend spent",
        " pay paid",
        " freeze froze frozen",
        " leave left",
        " drive drove driven",
        " say said",
        "\n    tell told",
        " know knew known",
        " think thought",
        " mean meant",
        " break broke broken",
        " overtake overtook overtaken",
        "\n    outdo outdid outdone outdoes",
        " lie lay lying",
        " begin began begun",
        " slide slid",
        " blow blew blown",
        " learn learnt",
        "\n    become became",
        " stick stuck",
        " eat ate eaten",
        " build built",
        " feed fed",
        " swing swung",
        " creep crept",
        " deal dealt",
        " teach taught",
        "\n    send sent",
        " throw threw thrown",
        " strike struck",
        " light lit",
        " bear bore borne",
        " wind wound",
        " dive dove",
        " leap leapt",
        " catch caught",
        " write wrote written",
        " criterion criteria",
        " hypothesis hypotheses",
    ]
    for form in forms.split()[1:]
}
_NEVER_A_BASE = {"not", "the", "and", "but", "for", "all", "even", "than", "one", "off", "out", "can", "near"}


@lru_cache(maxsize=20_000)
def forms(word: str) -> tuple[str, ...]:
    """The word, then whatever it could be an inflection of."""
    bases = [_IRREGULAR[word]] if word in _IRREGULAR else []
    for ending, replacements in (("ies", "y"), ("ied", "y"), ("s", "."), ("es", "."), ("ed", "e."), ("ing", "e.")):
        if word.endswith(ending) and not word.endswith("ss"):
            stem = word[: -len(ending)]
            bases += [stem + replacement.strip(".") for replacement in replacements]
            if ending in ("ed", "ing") and stem[-1:] == stem[-2:-1]:
                bases.append(stem[:-1])
    return (word, *(base for base in bases if len(base) > 1 + (base != "go") and base not in _NEVER_A_BASE))


def built(kind: str, value: Any, *parts: Token | None, **details: Any) -> Token:
    """A token that stands for several."""
    present = [part for part in parts if part]
    start, end = span_of(present)
    asides = tuple(aside for part in present for aside in part.asides)
    return Token(kind, "", start, end, value, **{"definite": present[0].definite, "asides": asides, **details})


def span_of(tokens: Iterable[Token]) -> Span:
    spans = [token.span for token in tokens] or [(0, 0)]
    return min(start for start, _ in spans), max(end for _, end in spans)


def number_in(token: Token) -> Number | None:
    """The number of a figure, or the first of a bound or a span."""
    if token.kind == "BOUND":
        bound: Range = token.value
        return bound.low or bound.high
    return token.value if token.kind == "NUM" else token.value[0] if token.kind == "SPAN" else None


def unit_in(token: Token) -> str:
    number = number_in(token) if token.kind != "SPAN" else None
    return number.unit if number else ""


def has(tokens: Iterable[Token], *names: str) -> bool:
    return any(token.kind in names or token.word in names for token in tokens)


def at(tokens: Sequence[Token], index: int) -> Token:
    return tokens[index] if 0 <= index < len(tokens) else NOTHING
