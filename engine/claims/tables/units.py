"""Units, so that a time that is stored in seconds may be shown in minutes."""

import re

TIMES = {"us μs µs": 1e-6, "ms": 1e-3, "s sec secs seconds": 1, "min mins minutes": 60, "h hr hrs hours": 3600}
SIZES = {"kb": 1e3, "mb": 1e6, "gb": 1e9, "mib": 2**20, "gib": 2**30}
LENGTHS = {"mm": 1e-3, "cm": 1e-2, "m metres meters": 1, "km": 1e3}
COUNTS = {"k thousand thousands": 1e3, "m million millions": 1e6}
KINDS = [
    {unit: size for units, size in kind.items() for unit in units.split()} for kind in (TIMES, SIZES, LENGTHS, COUNTS)
]
_UNIT = re.compile(
    r"(?:[(\[]|, |\bin |\b(?=(?:seconds|minutes|hours)\b))(\w+)\b(?![-–,])|[×x] ?10\^?([-−⁻]?[\d⁰¹²³⁴-⁹])(?<!100)"
)
_POWERS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--")


def unit_in(text: str) -> str | None:
    """A unit in brackets, or after a comma or "in"; or a power of ten, as `1e-3`."""
    for word, power in _UNIT.findall(text.lower()):
        if power or any(word in kind for kind in KINDS):
            return word or f"1e{power.translate(_POWERS)}"
    return None


def factors(metric: str, unit: str | None) -> list[float]:
    """What the metric's values may have been multiplied by. Its name gives its own unit."""
    if unit and unit.startswith("1e"):
        return [1 / float(unit), float(unit)]  # writers mean "×10³" both ways
    for kind in (kind for kind in KINDS if unit in kind):
        if own := next((part for part in re.split(r"[\W_]", metric.lower().partition("_per_")[0]) if part in kind), ""):
            return [kind[own] / kind[unit or ""]]
    return [1, 1 / KINDS[-1][unit]] if unit in KINDS[-1] else []
