"""Readings that are kept beside a report: which one applies to a sentence, and how far it can be trusted."""

import re
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from functools import lru_cache

from engine.claims.body import Body
from engine.claims.deciding.accounting import unheld_figures
from engine.claims.findings import Source, StoredReading, key_of
from engine.claims.notation import readings as r
from engine.claims.notation.parsing import parse
from engine.claims.reading.context import LONGEST
from engine.claims.reading.interpretation import Interpretation, placed
from engine.claims.reading.names import Named
from engine.claims.reading.tokens import tokenised
from engine.errors import InputError
from engine.text.phrases import listed

ALIKE = 0.8
MOST_ORPHANS = 50


class Shelf:
    def __init__(self, stored: Sequence[StoredReading], present: Collection[str]) -> None:
        """`present` are the report's sentences."""
        self._by_text: dict[str, list[StoredReading]] = {}
        for entry in stored:
            self._by_text.setdefault(entry.key, []).append(entry)
        there = set(map(key_of, present))
        self._orphans = tuple(text for text in self._by_text if text not in there)[-MOST_ORPHANS:]

    def applying(self, text: str, digest: str) -> StoredReading | None:
        """The writer's before a model's, and the later before the earlier."""
        fitting = [entry for entry in self._by_text.get(key_of(text), ()) if entry.context in (None, digest)]
        return min(reversed(fitting), key=lambda entry: entry.by is not Source.WRITER, default=None)

    def outdated(self, text: str) -> r.Reading | None:
        """The reading of a sentence that has since been moved or edited, with the figures that it has now."""
        text = key_of(text)
        alike = [text] if text in self._by_text else self._orphans and _closest(text, self._orphans)
        try:
            reading = parse(self._by_text[alike[0]][-1].reading) if alike else None
        except InputError:
            return None
        if reading is None:
            return None
        before, after = (
            [t.number.digits for t in tokenised(own) if t.number and t.in_digits] for own in (alike[0], text)
        )
        changed = dict(zip(before, after, strict=True)) if len(before) == len(after) else {}

        def updated(node: r.Node) -> r.Node:
            return r.Number(changed.get(node.digits, node.digits), node.percent) if isinstance(node, r.Number) else node

        return tuple(r.mapped(claim, updated) for claim in reading)


@lru_cache(maxsize=10_000)
def _closest(text: str, others: tuple[str, ...]) -> list[str]:
    return get_close_matches(text[:LONGEST], others, 1, ALIKE)


def interpretation_of(stored: StoredReading, named: Named) -> Interpretation:
    try:
        return Interpretation(placed(parse(stored.reading), named.tokens), stored.by)
    except InputError as error:
        return Interpretation(source=stored.by, doubt=re.sub("^the", "The stored", str(error)))


def leaving_out(found: Interpretation, named: Named, body: Body) -> Interpretation | None:
    """A reading earns no tick unless it holds every figure that the sentence gives as a result."""
    if figures := unheld_figures(named, found.reading, body):
        doubt = f"The stored reading leaves out {listed([token.text for token in figures], 4)}."
        return Interpretation(source=found.source, doubt=doubt, marks=tuple((t.start, t.end) for t in figures))
    return None
