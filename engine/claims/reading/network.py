"""The learned part of the reader: a small recurrent network that points at names and numbers.

Any token may anchor one claim. For each, the network scores the claim's shape, such as `ci([{a}]) = {n0}..{n1}`, and
then what fills the shape's holes. It also says whether the sentence asserts anything, overreaches, or speaks of
something that the evidence lacks. Arrays have the sentence as their first axis. Training runs this same code on
PyTorch's tensors, so it uses only what they share with NumPy's arrays.
"""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from engine.claims.reading.features import Inputs, Places, Reals
from engine.claims.reading.names import Kind

SIDE = (Kind.METHOD, Kind.CONDITION, Kind.METRIC, Kind.SESSION)
SLOTS = (*SIDE, *SIDE, Kind.SETTING)
"""The holes that take names: those of the first selection, those of the second, and a setting."""
POINTERS = 3
"""The holes that take numbers."""
DISTANCES = np.array([-24, -14, -8, -5, -3, -2, -1, 0, 1, 2, 3, 4, 6, 9, 15, 25])
ORDERS = 4
HEADS = 4
NEVER = -1e4


class Breadth(IntEnum):
    """What a slot may hold other than one name."""

    LEFT_OUT = 0
    EACH = 1
    SEVERAL = 2
    SAME = 3
    """As in the first selection."""
    OTHERS = 4


class Stance(IntEnum):
    ASSERTS = 0
    BEYOND = 1
    OUTSIDE = 2


class Encoded(NamedTuple):
    inputs: Inputs
    states: Reals
    anchors: Reals
    names: Reals
    shapes: Reals
    """Scores, by token and shape. The first shape is "no claim"."""
    stances: Reals
    """Scores, by token and stance. A sentence's is the log of the sum of their exponentials."""


class Network:
    xp = np

    def __init__(self, weights: Mapping[str, Reals]) -> None:
        self.weights = weights

    def encode(self, inputs: Inputs) -> Encoded:
        xp, w = self.xp, self.weights
        words = self.table("words")
        names = xp.concatenate([words[inputs.name_words].sum(axis=2), inputs.name_traits], axis=-1)
        names = self._layer("names", names)
        # A word that names something takes on what is known of it, such as being the subject of the sentence before.
        meant = inputs.matches[..., 1] @ names / inputs.matches[..., 1].sum(axis=-1)[..., None].clip(min=1)
        tokens = words[inputs.words] + w["endings"][inputs.endings]
        tokens = tokens + self._linear("traits", xp.concatenate([inputs.traits, meant], axis=-1))
        states = self._normal(self.recurrent(self.noisy(tokens)) + self._linear("shortcut", tokens))
        states = self.noisy(self._normal(states + self._mixed(self.noisy(states))))
        bags = xp.amax(words[inputs.around], axis=2).reshape(len(tokens), -1)
        context = [self._layer("around", self.noisy(bags)), self._layer("terms", inputs.terms), inputs.situation]
        whole = xp.concatenate([xp.amax(states, axis=1), *context], axis=-1)
        anchors = self._layer("anchors", states, self._linear("anchors.whole", whole)[:, None])
        stances = self._layer("stances", states, self._linear("stances.whole", whole)[:, None])
        return Encoded(
            inputs,
            states,
            anchors,
            names,
            self.noisy(anchors) @ self.table("shapes.out").T + w["shapes.bias"],
            self._linear("stances.out", self.noisy(stances)),
        )

    def fill(self, encoded: Encoded, rows: Places, anchors: Places, shapes: Places) -> tuple[Reals, Reals]:
        """For claims at these tokens of these sentences: scores for each slot's breadths and names, and for numbers."""
        xp, inputs, claims = self.xp, encoded.inputs, len(rows)
        own = xp.concatenate([encoded.states[rows, anchors], encoded.anchors[rows, anchors]], axis=-1)
        query = self.noisy(self._layer("query", own, self.table("shapes.in")[shapes]))
        attention = self._attention(encoded, query, rows, anchors)

        fits = xp.exp(self._linear("matches", inputs.matches)[..., 0]) * inputs.matches[..., 0]
        peak = xp.amax(attention, axis=-1)[:, : len(SLOTS), None]
        weights = xp.exp(attention[:, : len(SLOTS)] - peak)
        named = xp.log((weights @ fits[rows]).clip(min=1e-30)) + peak

        # What a slot has attended to, such as "without the bonus", then chooses among names that are not spelt out.
        names = encoded.names[rows]
        allowed = inputs.kinds[rows][:, None] == xp.asarray(np.array(SLOTS))[None, :, None]
        seen = (weights / weights.sum(axis=-1)[..., None]) @ self._linear("seen", encoded.states)[rows]
        known = self._linear("known", (allowed * xp.ones_like(peak)) @ names * 0.3)
        hints = (self._linear("hints", query).reshape(claims, len(SLOTS), -1) + seen + known).clip(min=0)
        unnamed, either = (self._linear(name, hints) @ names.swapaxes(1, 2) for name in ("unnamed", "either"))
        scale = self._linear("scale", query)[..., None] * inputs.in_scale[rows, anchors][:, None]
        scores = xp.logaddexp(named, unnamed) + either + scale
        breadths = self._linear("breadths", query).reshape(claims, len(SLOTS), -1) + self._linear("hints.out", hints)
        return xp.concatenate([breadths, xp.where(allowed, scores, NEVER)], axis=-1), attention[:, len(SLOTS) :]

    def _attention(self, encoded: Encoded, query: Reals, rows: Places, anchors: Places) -> Reals:
        """How well each token suits each hole: by its words, its distance, and the names or numbers in between."""
        xp, holes, (sentences, length, _) = self.xp, len(SLOTS) + POINTERS, encoded.states.shape
        keys = self._linear("keys", encoded.states).reshape(sentences, length, holes, -1)
        by_words = (keys[rows] * self._linear("seeks", query).reshape(len(rows), 1, holes, -1)).sum(axis=-1)

        offsets = xp.arange(length)[None] - anchors[:, None]
        distance = (offsets[..., None] >= xp.asarray(DISTANCES)).sum(axis=-1)
        counts = encoded.inputs.counts[:, :, [*map(int, SLOTS), *[len(Kind)] * POINTERS]]
        order = (counts[rows] - counts[rows, anchors][:, None]).clip(-ORDERS, ORDERS) + ORDERS
        claim, hole = xp.arange(len(rows))[:, None, None], xp.arange(holes)
        by_distance = self._linear("distances", query).reshape(len(rows), holes, -1)[claim, hole, distance[..., None]]
        by_order = self._linear("orders", query).reshape(len(rows), holes, -1)[claim, hole, order]
        scores: Reals = by_words + by_distance + by_order
        return scores.swapaxes(1, 2)

    def _mixed(self, states: Reals) -> Reals:
        """Self-attention, by which a figure learns of a "worst" or a "not" that stands far from it."""
        xp, (sentences, length, _) = self.xp, states.shape
        asks, keys, values = (
            self._linear(f"mix.{name}", states).reshape(sentences, length, HEADS, -1).swapaxes(1, 2)
            for name in ("asks", "keys", "values")
        )
        offsets = xp.arange(length)[None] - xp.arange(length)[:, None]
        nearness = self.weights["mix.distances"][:, (offsets[..., None] >= xp.asarray(DISTANCES)).sum(axis=-1)]
        scores = asks @ keys.swapaxes(2, 3) * keys.shape[-1] ** -0.5 + nearness
        weights = xp.exp(scores - xp.amax(scores, axis=-1)[..., None])
        mixed = (weights / weights.sum(axis=-1)[..., None]) @ values
        return self._linear("mix.out", mixed.swapaxes(1, 2).reshape(sentences, length, -1))

    def _normal(self, states: Reals) -> Reals:
        size: Reals = ((states * states).mean(axis=-1)[..., None] + 1e-5) ** 0.5
        return states * 0.6 / size

    def table(self, name: str) -> Reals:
        """A vector for each word or shape. Training builds these from smaller parts."""
        return self.weights[name]

    def recurrent(self, states: Reals) -> Reals:
        """A two-layer LSTM, run both ways. Its weights are stacked by direction, with the gates in PyTorch's order."""
        for layer in range(2):
            given, kept, bias = (self.weights[f"lstm{layer}.{name}"] for name in ("given", "kept", "bias"))
            steps = np.stack([states, states[:, ::-1]]) @ given[:, None] + bias[:, None, None]
            size = kept.shape[1]
            out = np.zeros((*steps.shape[:3], size), np.float32)
            state, cell = out[:, :, 0], out[:, :, 0]
            for step in range(steps.shape[2]):
                raw = steps[:, :, step] + state @ kept
                gates = 0.5 + 0.5 * np.tanh(0.5 * raw)
                cell = gates[..., size : 2 * size] * cell + gates[..., :size] * np.tanh(raw[..., 2 * size : 3 * size])
                state = out[:, :, step] = gates[..., 3 * size :] * np.tanh(cell)
            states = np.concatenate([out[0], out[1, :, ::-1]], axis=-1, dtype=np.float32)
        return states

    def noisy(self, values: Reals) -> Reals:
        """Dropout, in training."""
        return values

    def _linear(self, name: str, values: Reals) -> Reals:
        return values @ self.weights[name] + self.weights[f"{name}.bias"]

    def _layer(self, name: str, values: Reals, more: Reals | float = 0.0) -> Reals:
        return (self._linear(name, values) + more).clip(min=0)
