"""Rules that join tokens into phrases.

A pattern is a list of atoms. An atom is kinds or words joined by `|`, and may end in `?`.
Each rule sweeps the sentence once, in the order in which the rules are written.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from scout_tui.engine.claims.body import Body
from scout_tui.engine.claims.reading.words.tokens import Token, at

Replacement = Token | Sequence[Token | None] | None
"""What stands in for the matched tokens. None leaves them as they are."""
Builder = TypeVar("Builder", bound=Callable[..., Replacement])


@dataclass(frozen=True)
class Site:
    """Where a pattern matched."""

    body: Body
    left: Sequence[Token]
    right: Sequence[Token]

    @property
    def before(self) -> Token:
        return at(self.left, len(self.left) - 1)

    @property
    def after(self) -> Token:
        return at(self.right, 0)


@dataclass(frozen=True)
class Rule:
    atoms: tuple[tuple[frozenset[str], bool], ...]
    build: Callable[..., Replacement]
    repeats: bool

    def match(self, tokens: Sequence[Token], index: int, atom: int = 0) -> list[Token | None] | None:
        if atom == len(self.atoms):
            return []
        names, optional = self.atoms[atom]
        token = at(tokens, index)
        if (token.kind in names or token.word in names) and (
            rest := self.match(tokens, index + 1, atom + 1)
        ) is not None:
            return [token, *rest]
        if optional and (rest := self.match(tokens, index, atom + 1)) is not None:
            return [None, *rest]
        return None

    def sweep(self, tokens: list[Token], body: Body) -> list[Token]:
        index = 0
        while index < len(tokens):
            if matched := self.match(tokens, index):
                end = index + sum(token is not None for token in matched)
                made = self.build(Site(body, tokens[:index], tokens[end:]), *matched)
                if made is not None:
                    new = [made] if isinstance(made, Token) else [token for token in made if token]
                    tokens = [*tokens[:index], *new, *tokens[end:]]
                    index += 0 if self.repeats and len(new) < end - index else len(new)
                    continue
            index += 1
        return tokens


class Grammar:
    def __init__(self) -> None:
        self._rules: list[tuple[Rule, list[frozenset[str]]]] = []

    def rule(self, pattern: str, repeats: bool = False) -> Callable[[Builder], Builder]:
        """Registers a builder, which is given the site and one token (or None) for each atom."""
        atoms = tuple((frozenset(atom.rstrip("?").split("|")), atom.endswith("?")) for atom in pattern.split())

        def register(build: Builder) -> Builder:
            self._rules.append((Rule(atoms, build, repeats), [names for names, optional in atoms if not optional]))
            return build

        return register

    def keep(self, pattern: str, *kept: int) -> None:
        """A rule that drops all but the atoms at these places."""
        self.rule(pattern)(lambda site, *tokens: [tokens[index] for index in kept])

    def apply(self, tokens: list[Token], body: Body) -> list[Token]:
        present = _names(tokens)
        for rule, required in self._rules:
            if not any(names.isdisjoint(present) for names in required):
                tokens = rule.sweep(tokens, body)
                present = _names(tokens)
        return tokens


def _names(tokens: list[Token]) -> set[str]:
    return {token.kind for token in tokens} | {token.word for token in tokens}


def everyday(token: Token) -> list[Token]:
    """A name read as the ordinary word that it also is."""
    alt = token.alt or replace(token, kind="WORD")
    return [] if alt.is_("FILLER", "WIDE") else [replace(alt, definite=token.definite)]
