"""The claims of a sentence bear on each other. This weighs each one's options by the others', by words alone."""

from collections.abc import Sequence
from dataclasses import replace

from engine.claims.reading.anchors import Anchor, Option
from engine.claims.reading.network import SIDE
from engine.claims.reading.shapes import Filling
from engine.claims.reading.tokens import Token

SAME_SCENE = 2.0
"""How much likelier two claims are to share their condition, their metric or their session than not to."""
SAME_RESULT = 3.0
"""The same for being about the very same results, where they say different things of them."""
CLASH = 0.05
"""The chance that a sentence gives two values for one thing."""
HEEDED = 5
"""Options of each claim that the others take into account."""


def cohering(anchors: Sequence[Anchor], tokens: Sequence[Token]) -> tuple[Anchor, ...]:
    """Each claim heeds the firm claims on either side of it."""
    firm = [anchor for anchor in anchors if anchor.chance > 0.5 and anchor.options and anchor.options[0].filling.picks]
    return tuple(_weighed(anchor, _neighbours(anchor, firm), tokens) for anchor in anchors)


def _neighbours(anchor: Anchor, firm: Sequence[Anchor]) -> list[Anchor]:
    before = [other for other in firm if other.place < anchor.place]
    return [*before[-1:], *[other for other in firm if other.place > anchor.place][:1]]


def _weighed(anchor: Anchor, others: Sequence[Anchor], tokens: Sequence[Token]) -> Anchor:
    weights = [option.chance for option in anchor.options]
    for other in others:
        heeded = other.options[:HEEDED]
        for index, (_, filling) in enumerate(anchor.options):
            weights[index] *= sum(chance * fit(filling, theirs, tokens) for chance, theirs in heeded)
    if not others or not sum(weights):
        return anchor
    listed = sum(option.chance for option in anchor.options)
    scale = listed / sum(weights)
    options = (Option(weight * scale, option.filling) for weight, option in zip(weights, anchor.options, strict=True))
    return replace(anchor, options=tuple(sorted(options, key=lambda option: -option.chance)))


def fit(ours: Filling, theirs: Filling, tokens: Sequence[Token]) -> float:
    """How much likelier two claims are together than apart."""
    if not ours.picks or not theirs.picks:
        return 1.0
    if ours.shape == theirs.shape and ours.picks == theirs.picks and ours.shape.is_figure:
        numbers = ([tokens[place].number for place in own.places] for own in (ours, theirs))
        return 1.0 if next(numbers) == next(numbers) else CLASH
    own, other = ours.sides, theirs.sides
    shared = sum(
        not {side[kind] for side in own}.isdisjoint(side[kind] for side in other) for kind in range(1, len(SIDE))
    )
    same = ours.shape != theirs.shape and (own <= other or other <= own)
    return SAME_SCENE**shared * (SAME_RESULT if same else 1.0)
