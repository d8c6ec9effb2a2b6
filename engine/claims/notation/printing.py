"""Readings to notation, which `parse` reads back unchanged."""

import re
from typing import assert_never

from engine.claims.notation import readings as r


def notation(reading: r.Reading) -> str:
    return "; ".join(map(written, reading))


def written(node: r.Node) -> str:
    match node:
        case r.Number(digits, percent):
            return digits + "%" * percent
        case r.Selection(parts):
            return f"[{written_parts(parts)}]"
        case r.Span(low, high):
            return f"{written(low)}..{written(high)}"
        case r.Arithmetic(left, operator, right):
            first = _grouped(left, isinstance(left, r.Arithmetic) and _binding(left) < _binding(node))
            second = _grouped(right, isinstance(right, r.Arithmetic) and _binding(right) <= _binding(node))
            return f"{first} {operator} {second}"
        case r.Summary(name, of) | r.Has(name, of) | r.Count(name, of):
            return f"{name}({written(of)})"
        case r.Ratio(of, to, change):
            return f"{'change' if change else 'ratio'}({written(of)}, {written(to)})"
        case r.Comparison(left, relation, right):
            return f"{written(left)} {relation} {written(right)}"
        case r.Met(of, bar):
            return f"met({written(of)}, {written(bar)})" if bar else f"met({written(of)})"
        case r.Every(claim):
            return f"every({written(claim)})"
        case r.Not(claim):
            return f"not {written(claim)}"
        case r.Used(settings, everywhere):
            return f"{'all_' * everywhere}used({written_parts(settings)})"
        case r.Changed(names, only):
            return f"{'only_' * only}changed({', '.join(map(written_name, names))})"
        case r.Matched(resource):
            return f"matched({resource})"
        case r.Beyond(words):
            return f"beyond({quoted(words)})"
        case r.Outside(words):
            return f"outside({quoted(words)})"
        case r.Prose():
            return "prose"
    assert_never(node)


def written_parts(parts: tuple[r.Part, ...]) -> str:
    return ", ".join(
        "|".join(written_name(name, alone=True) for name in part.names)
        if part.key is None
        else f"{written_name(part.key)}={'|'.join(map(written_name, part.names))}"
        for part in parts
    )


def written_name(name: str, alone: bool = False) -> str:
    """A name that is a number is quoted where no key comes before it."""
    bare = re.fullmatch(r'[^\s,|=\[\]()"]+', name) and not (alone and re.fullmatch(r"[-+]?[\d.]+", name))
    return name if bare else quoted(name)


def quoted(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'


def _binding(node: r.Arithmetic) -> int:
    return node.operator is not r.Operator.MINUS


def _grouped(node: r.Quantity, needed: bool) -> str:
    return f"({written(node)})" if needed else written(node)
