"""Nothing is skipped: the figures and words of a sentence that a reading leaves unexplained."""

import re
from collections.abc import Collection, Iterator

from scout_tui.engine.claims.body import Body
from scout_tui.engine.claims.notation import readings as r
from scout_tui.engine.claims.reading.interpretation import gives, numbers_in
from scout_tui.engine.claims.reading.names import Named
from scout_tui.engine.claims.reading.tokens import Token

LEVELS = (r.Number("95", True), r.Number("0.05"))
"""The level of an interval or a test is no result."""
OF_A_LEVEL = frozenset(("ci", "cis", "interv", "confid", "level", "alpha", "p", "signific", "bound", "wilson", "±"))
SECTIONS = frozenset(("tabl", "figur", "fig", "section", "chapter", "§", "v", "version"))
NUMBERING = re.compile(r"[IVX]+|[A-Za-z]")
FINAL = re.compile(r"\bfinal\b|\b(at|by|in) the end\b|\bend of (the )?(training|run)", re.IGNORECASE)


def result_figures(named: Named, body: Body) -> Iterator[Token]:
    """Its decimals and percentages, but for levels, bars, settings and the numbers of sections."""
    known = [r.Number(repr(file.criterion.bar)) for file in body.files if file.criterion]
    known += LEVELS if any(token.stem in OF_A_LEVEL for token in named.tokens) else ()
    known += [r.Number(repr(v)) for file in body.files for v in file.settings.values() if isinstance(v, float)]
    tokens = named.tokens
    for place, token in enumerate(tokens):
        if token.in_digits and token.number and (token.number.step < 1 or token.number.percent):
            numbering = tokens[place - 1].stem in SECTIONS if place else tokens[1:2] and tokens[1].text.istitle()
            if not numbering and not any(gives(token, number) for number in known):
                yield token


def unheld_figures(named: Named, reading: r.Reading, body: Body) -> list[Token]:
    held = [number for claim in reading for number in numbers_in(claim)]
    parts = (node.parts for claim in reading for node in r.walk(claim) if isinstance(node, r.Selection))
    settings = (claim.settings for claim in reading if isinstance(claim, r.Used))
    names = {name for own in (*parts, *settings) for part in own for name in part.names}
    return [
        token
        for token in result_figures(named, body)
        if token.text not in names and not any(gives(token, number) for number in held)
    ]


def strange_words(named: Named, harmless: Collection[str]) -> list[Token]:
    """The words that name nothing here, and that the reader has not learned to pass over."""
    in_names = {place for mention in named.mentions for place in mention.places}
    return [
        token
        for place, token in enumerate(named.tokens)
        if token.is_word and token.stem not in harmless and place not in in_names and token.number is None
        if not NUMBERING.fullmatch(token.text)
    ]
