"""Notation to readings."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from engine.claims.notation import readings as r
from engine.errors import InputError

LONGEST = 20_000
DEEPEST = 12
EXAMPLE = "[reward] = 0.91; [reward] > [clone]"


@v_args(inline=True)
class _Builder(Transformer[Token, r.Reading]):
    def reading(self, *claims: r.Claim) -> r.Reading:
        return claims

    def not_(self, claim: r.Claim) -> r.Claim:
        return r.Not(claim)

    def comparison(self, left: r.Quantity, relation: str, right: r.Quantity) -> r.Claim:
        return r.Comparison(left, r.Relation(relation), right)

    def has(self, quality: str, of: r.Quantity) -> r.Claim:
        return r.Has(r.Quality(quality), of)

    def met(self, of: r.Quantity, bar: r.Number | None) -> r.Claim:
        return r.Met(of, bar)

    def every(self, claim: r.Claim) -> r.Claim:
        return r.Every(claim)

    def used(self, word: str, *settings: r.Part) -> r.Claim:
        return r.Used(settings, everywhere=word == "all_used")

    def changed(self, word: str, *settings: str) -> r.Claim:
        return r.Changed(settings, only=word == "only_changed")

    def matched(self, resource: str) -> r.Claim:
        return r.Matched(r.Resource(resource))

    def beyond(self, words: str) -> r.Claim:
        return r.Beyond(self.name(words))

    def outside(self, words: str) -> r.Claim:
        return r.Outside(self.name(words))

    def prose(self) -> r.Claim:
        return r.Prose()

    def arithmetic(self, left: r.Quantity, operator: str, right: r.Quantity) -> r.Quantity:
        return r.Arithmetic(left, r.Operator(operator), right)

    def span(self, low: r.Number, high: r.Number) -> r.Quantity:
        return r.Span(low, high)

    def selection(self, *parts: r.Part) -> r.Quantity:
        return r.Selection(parts)

    def summary(self, statistic: str, of: r.Quantity) -> r.Quantity:
        return r.Summary(r.Statistic(statistic), of)

    def ratio(self, word: str, of: r.Quantity, to: r.Quantity) -> r.Quantity:
        return r.Ratio(of, to, change=word == "change")

    def count(self, what: str, claim: r.Claim) -> r.Quantity:
        return r.Count(r.Counted(what), claim)

    def named(self, names: tuple[str, ...]) -> r.Part:
        return r.Part(None, names)

    def setting(self, key: str, names: tuple[str, ...]) -> r.Part:
        return r.Part(key, names)

    def names(self, *names: str) -> tuple[str, ...]:
        return names

    def name(self, text: str) -> str:
        return re.sub(r"(?s)\\(.)", r"\1", text[1:-1]) if text.startswith('"') else str(text)

    def number(self, text: str) -> r.Number:
        return r.Number(text.removesuffix("%").removeprefix("+").replace("−", "-"), text.endswith("%"))


@cache
def _parser() -> Lark:
    grammar = files(__package__).joinpath("notation.lark").read_text("utf-8")
    return Lark(grammar, start="reading", parser="lalr", transformer=_Builder())


@lru_cache(maxsize=4096)
def parse(text: str) -> r.Reading:
    if len(text) > LONGEST:
        raise InputError(f"the reading has {len(text):,} characters, and the limit is {LONGEST:,}")
    try:
        reading: r.Reading = _parser().parse(text)  # type: ignore[assignment]
    except UnexpectedInput as error:
        raise InputError(f"the reading {_fault(text, error)}. A reading looks like {EXAMPLE}") from None
    level: list[r.Node] = list(reading)
    for _ in range(DEEPEST):
        if not (level := [child for node in level for child in r.children(node).values()]):
            return reading
    raise InputError(f"the reading is nested more than {DEEPEST} deep")


def _fault(text: str, error: UnexpectedInput) -> str:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        *_, depth = accumulate(((char in "[(") - (char in "])") for char in text), initial=0)
        return "is empty" if not text.strip() else "leaves a bracket open" if depth > 0 else "stops short"
    start = error.pos_in_stream or 0
    return f"cannot be understood from “{text[start : start + 20]}” (character {start + 1})"
