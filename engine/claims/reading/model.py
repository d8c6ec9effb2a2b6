"""What training leaves behind: one small file of weights, with the words and shapes that they refer to."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

import msgspec
import numpy as np

from engine.claims.reading.features import Reals
from engine.claims.reading.network import Network

FILE = "model.npz"
LOOKED_UP = ("words", "endings")
"""The tables that the network only takes rows from."""


class Thresholds(msgspec.Struct, frozen=True):
    """The chances at which the reader acts alone. Training sets them on reports that the network has not seen,
    starting from these.
    """

    prose: float = 0.2
    """Below this chance of asserting a result, a sentence is prose."""
    figure: float = 0.3
    """For a tick, the least chance that a figure was read rightly."""
    form: float = 0.7
    """The same for what kind of figure it is, whoever's it is."""
    risk: float = 0.5
    """For a tick, the greatest chance that some other claim does not hold, in a sentence whose figures match."""
    bare_risk: float = 0.1
    """The same where no figure bears the reading out."""
    beyond: float = 0.02
    outside: float = 0.3
    """For a tick, the greatest chances that it overreaches, and that it says something that was not read."""
    accusation: float = 0.7
    """For a cross, the least chance that the failing claim is what was meant."""
    innocence: float = 0.02
    """For a cross, the greatest chance of a reading under which it holds."""
    figure_accusation: float = 0.8
    figure_innocence: float = 0.003
    """The same two for a wrong figure."""
    overreach: float = 0.7
    """The least chance at which overreach is flagged."""


class Lexicon(msgspec.Struct, frozen=True):
    words: list[str]
    harmless: frozenset[str]
    """Stems that have stood, as no name, in sentences that the notation held whole, and not mostly taken one beyond."""
    shapes: list[str]
    thresholds: Thresholds


@dataclass(frozen=True)
class Model:
    lexicon: Lexicon
    networks: tuple[Network, ...]
    """Trained from different seeds. Where they disagree, the reader is less sure."""
    vocabulary: Mapping[str, int]

    @classmethod
    def of(cls, lexicon: Lexicon, weights: Mapping[str, Reals]) -> "Model":
        """Each of the weights is stacked by network."""
        networks = (Network(dict(zip(weights, own, strict=True))) for own in zip(*weights.values(), strict=True))
        return cls(lexicon, tuple(networks), {word: place for place, word in enumerate(lexicon.words)})


class HalfTable(np.ndarray[Any, Any]):
    """A table that stays in half precision, as it is stored. The rows that are looked up come in single.

    A plain index takes one network's table from the stack.
    """

    def __getitem__(self, rows: Any) -> Any:
        found = np.asarray(self)[rows]
        return found.view(HalfTable) if isinstance(rows, int) else found.astype(np.float32)


def load(file: Traversable) -> Model:
    with file.open("rb") as opened, np.load(opened) as stored:
        lexicon = msgspec.json.decode(stored["lexicon"].tobytes(), type=Lexicon)
        weights = {
            name: stored[name].view(HalfTable) if name in LOOKED_UP else stored[name].astype(np.float32)
            for name in stored
            if name != "lexicon"
        }
        return Model.of(lexicon, weights)


@cache
def trained() -> Model:
    return load(files(__package__).joinpath(FILE))
