"""Numbers and lists as people read them."""

import math
import re
from collections.abc import Iterable, Sequence


def plain(value: float) -> str:
    """A number with no needless digits: 8, 0.95, 16,384."""
    if value == int(value) and abs(value) < 1e15:
        return f"{int(value):,}"
    return f"{value:.12g}"


def places(values: Iterable[float]) -> int:
    """Decimal places that suit a group of figures: two for rates, fewer for large numbers."""
    largest = max((abs(value) for value in values), default=0.0)
    if largest < 1e-12:
        return 2
    if largest >= 100:
        return 0 if largest >= 1000 else 1
    return max(2, 1 - math.floor(math.log10(largest)))


def fixed(value: float, decimals: int, signed: bool = False) -> str:
    """A number at a fixed precision, never as -0.00."""
    return f"{value:{'+' if signed else ''}z,.{decimals}f}"


def p_value(p: float) -> str:
    """A p-value with its sign: `p = 0.10` or `p < 0.001`."""
    return "p < 0.001" if p < 0.001 else f"p = {p:.{2 if p >= 0.095 else 3}f}"


def p_cell(p: float) -> str:
    """For a column headed p: `0.10` or `< 0.001`."""
    return p_value(p).removeprefix("p ").removeprefix("= ")


def possessive(name: str) -> str:
    return "our method's" if name.lower() == "ours" else f"{name}'s"


def plural(noun: str) -> str:
    """A heading such as "tasks" or "series" is one already."""
    if re.search("[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    if noun.endswith(("ss", "us", "is", "ias", "x", "ch", "sh")) and not noun.endswith("epoch"):
        return f"{noun}es"
    return noun if noun.endswith("s") else f"{noun}s"


def counted(count: float, noun: str) -> str:
    """`1 seed`, `3 seeds`."""
    return f"{plain(count)} {noun if count == 1 else plural(noun)}"


def listed(items: Sequence[object], most: int = 12, last: str = "and") -> str:
    """`a, b and c`, cut short after `most` items."""
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def capitalised(text: str) -> str:
    """The text with its first letter raised and the rest untouched."""
    return text[:1].upper() + text[1:]


def printable(text: str) -> str:
    """Text from a file, with whatever could steer a terminal or break a line shown as an escape."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() or char in "\xa0\u2009\u202f" else ascii(char)[1:-1] for char in text)
