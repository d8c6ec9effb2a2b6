"""Sorts a comparison's names and figures onto its two sides, by where they stand."""

from dataclasses import dataclass, field

from scout_tui.engine.claims.reading.clauses.frame import Frame
from scout_tui.engine.claims.reading.clauses.references import NAME_KINDS
from scout_tui.engine.claims.reading.clauses.segments import FIGURES
from scout_tui.engine.claims.reading.words.tokens import Token, has, unit_in

ALIKE = ("SAME", "UNDETECTED", "differ", "different", "distinguishable")


@dataclass
class Split:
    """A clause's tokens, on the side of the subject or of what it is compared with."""

    left: list[Token] = field(default_factory=list)
    right: list[Token] = field(default_factory=list)
    passive: bool = False


def split(frame: Frame, word: Token | None) -> Split:
    sides = Split()
    on_right = leading = False  # a leading pivot, "compared with B, A...", takes only one name
    for token in frame.original:
        if _is_pivot(frame, token):
            on_right, leading = True, word is not None and token.start < word.start
        elif token == word and token.is_("CMP", "SAME"):
            by_a_method = frame.after(token).is_("by") and frame.beside(token, 2).is_("METHOD")
            sides.passive = token.kind == "CMP" and token.value.form != "change" and by_a_method
            on_right = sides.passive or _takes_an_object(frame, token) or (on_right and not leading)
        elif token.kind == "NUM" and frame.before(token).is_("from", "to"):
            on_right = frame.before(token).word == "from"
            (sides.right if on_right else sides.left).append(token)
        elif unit_in(token) == "times" and frame.after(token).is_("of", "METHOD", "PICK"):
            sides.left.append(token)
            on_right = True
        elif token.is_(*NAME_KINDS, *FIGURES):
            goes_right = token.role == "base" or (on_right and token.role != "agent")
            (sides.right if goes_right else sides.left).append(token)
            on_right &= not (leading and token.is_("METHOD", "PICK", "COND"))
    return sides


def _is_pivot(frame: Frame, token: Token) -> bool:
    """ "Than", "minus"; and the "as" of "the same as B", where A has been named."""
    if not token.is_("to", "from", "as", "with"):
        return token.is_("PIVOT", "MINUS")
    earlier, name = frame.original[: frame.original.index(token)], frame.after(token)
    if token.is_("as", "from") and name.is_("with", "in", "at", "on", "for"):
        name = frame.beside(token, 2)
    kinds = ("METHOD",) if token.word == "with" else ("METHOD", "PICK", "COND")
    so_many_times = token.word == "as" and any(unit_in(word) == "times" for word in earlier)
    return name.is_(*kinds) and (has(earlier, *ALIKE) or so_many_times) and has(earlier, name.kind)


def _takes_an_object(frame: Frame, word: Token) -> bool:
    """ "Beats B" does; "raises B's success" and "favours B" are about B itself."""
    form = word.value.form if word.kind == "CMP" else None
    that_of = form in ("verb", "place") and frame.after(word).is_("of") and frame.beside(word, 2).is_("METHOD")
    if not (that_of or frame.after(word).is_("METHOD", "PICK", "PRONOUN", "SEEDS")) or "favo" in word.word:
        return False
    return (
        form in ("verb", "place", "noun")
        or word.is_("match", "tie", "equal", "level_with")
        or word.word.endswith("_to")
    )
