"""A passage as words, numbers and signs."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

import Stemmer

from engine.claims.document import ESCAPE, SKIP
from engine.claims.notation.readings import Number

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
COUNTING = {word: count for count, word in enumerate(f"{_UNITS} seventeen eighteen nineteen".split())}
COUNTING |= {word: 10 * tens for tens, word in enumerate(_TENS, 2)} | {"dozen": 12, "hundred": 100, "thousand": 1000}
MULTIPLES = {"twice": "2", "doubl": "2", "tripl": "3", "trebl": "3", "quadrupl": "4", "half": "0.5", "halv": "0.5"}
MULTIPLES |= {"third": "0.33", "quarter": "0.25", "fifth": "0.2", "tenth": "0.1", "singl": "1"}
"""By stem. Whether such a word is a figure at all is for the reader to say."""
SCALES = {"k": 3, "m": 6, "million": 6, "thousand": 3}
NUMBER = "<number>"

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺−–", "0123456789-+--")
_TOKEN = re.compile(
    rf"""(?P<sign>(?<![\w%)\]])(?<![\d%]\ )(?:[-+–]|−\ ?)(?=\.?[0-9]))?
      (?P<digits>[0-9]{{1,3}}(?:[,\u202f\u2009][0-9]{{3}}){{1,5}}(?![0-9])(?:\.[0-9]{{1,15}})?
        |[0-9]{{1,18}}(?:\.[0-9]{{1,15}})?|(?<![\w.])\.[0-9]{{1,15}})
      (?:(?:[eE]|\ ?[×x·]\ ?10(?:\^|(?=[⁻⁺⁰¹²³⁴-⁹])))(?P<power>[-−⁻+⁺]?[0-9⁰¹²³⁴-⁹]{{1,2}})
        |(?P<scale>[kKM]|\ million|\ thousand)\b)?
      (?P<percent>\ ?%|\ (?i:per\ ?cent)\b)?
    |(?i:(?P<tens>{"|".join(_TENS)})[- ](?P<unit>{"|".join(list(COUNTING)[1:10])})\b)
    |(?P<word>[^\W\d_]+?(?=n['’]t\b)|n['’]t\b|['’](?:s|d|ll|re|ve|m)\b|[^\W\d_](?:[^\W_]|[\u0300-\u036f])*)
    |(?P<joint>(?<=[^\W\d])[-_‑]|[-_‑](?=[^\W\d]))
    |\+/-|[<>]=|->|\S""",
    re.VERBOSE,
)
_STEMMER = Stemmer.Stemmer("english", 0)  # with no cache of its own, it keeps no state between words


@dataclass(frozen=True)
class Token:
    start: int
    end: int
    text: str
    stem: str
    number: Number | None = None
    joined: bool = False
    """Whether a hyphen, or nothing, stands between it and the word before."""

    @property
    def is_word(self) -> bool:
        return self.text[0].isalpha()

    @property
    def in_digits(self) -> bool:
        return self.stem == NUMBER


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    return str(_STEMMER.stemWord(spelt_out(word)))


def spelt_out(word: str) -> str:
    """In lower case, and a Greek letter by its name, as logs have it."""
    if len(word) == 1 and (name := unicodedata.name(word, "")).startswith("GREEK"):
        return name.split()[-1].lower()
    return unicodedata.normalize("NFC", word).casefold().replace("’", "'")


@lru_cache(maxsize=512)
def tokenised(text: str) -> tuple[Token, ...]:
    places = [place for place, char in enumerate(text) if char not in (SKIP, ESCAPE)]
    visible = "".join(text[place] for place in places)
    tokens: list[Token] = []
    word_end = -1
    for found in _TOKEN.finditer(visible):
        if found["joint"]:
            word_end = found.end()
            continue
        span = places[found.start()], places[found.end() - 1] + 1
        word = NUMBER if found["digits"] else stem(found["tens"] or found[0])
        tokens.append(Token(*span, found[0], word, _number(found), joined=found.start() == word_end))
        word_end = found.end() if found["word"] or found["digits"] else -1
    return tuple(tokens)


def _number(found: re.Match[str]) -> Number | None:
    if found["digits"]:
        digits = re.sub(r"[^0-9.]", "", found["digits"])
        power = int(found["power"].translate(_SUPERSCRIPTS)) if found["power"] else 0
        power += SCALES.get((found["scale"] or "").strip().lower(), 0)
        scaled = Decimal(digits).scaleb(power)
        digits = f"{scaled:f}" if -15 <= int(scaled.as_tuple().exponent) <= 0 else f"{digits}e{power}"
        return Number("-" * ((found["sign"] or "+") != "+") + digits, bool(found["percent"]))
    if found["tens"]:
        return Number(str(COUNTING[found["tens"].lower()] + COUNTING[found["unit"].lower()]))
    word = found[0].lower()
    if (count := COUNTING.get(word.removesuffix("fold"))) is not None:
        return Number(str(count))
    return Number(MULTIPLES[stem(word)]) if stem(word) in MULTIPLES else None


def seeds_from(tokens: tuple[Token, ...], place: int) -> list[str]:
    """The list that starts at a token, as in "1 to 8" or "7, 19 and 41": each seed, or each range as `1-8`."""

    def whole(index: int) -> bool:
        return index < len(tokens) and tokens[index].text.isascii() and tokens[index].text.isdigit()

    pieces = [tokens[place].text] if whole(place) else []
    while pieces and place + 2 < len(tokens):
        link, step = tokens[place + 1].text.lower(), 2
        if link in (",", ".") and tokens[place + 2].text in ("and", "."):
            link, step = tokens[place + 2].text, 3
        if not whole(place + step) or link not in (",", "and", "&", "/", "to", "through", "-", "–", ".", "~"):
            break
        place += step
        if link in (",", "and", "&", "/"):
            if place + 1 < len(tokens) and link == "," and tokens[place + 1].is_word and "-" in pieces[-1]:
                break  # "seeds 1-8, 100 starts"
            pieces.append(tokens[place].text)
        else:
            pieces[-1] += f"-{tokens[place].text}"
    return pieces
