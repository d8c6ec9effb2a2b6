"""An example as the arrays that a network is fitted to."""

from dataclasses import dataclass

import numpy as np

from engine.claims.reading.features import Features, Inputs
from engine.claims.reading.names import Kind
from engine.claims.reading.network import POINTERS, SIDE, SLOTS, Breadth
from training.examples import Example, possible_anchors
from training.targets import Frame


@dataclass
class Sample:
    inputs: Inputs
    stances: np.ndarray
    """1, 0, or NaN where it is not known."""
    spelt_out: bool
    """Whether the label gives its claims. "Outside" alone says nothing of them."""
    is_number: np.ndarray
    """By token, as is the next."""
    in_name: np.ndarray
    shapes: np.ndarray
    """By claim, as are all that follow."""
    anchors: np.ndarray
    """The token that each was first tied to."""
    possible: np.ndarray
    """The tokens that could anchor it."""
    pointed: np.ndarray
    """For each of its numbers, the tokens that give it."""
    right: np.ndarray
    """By slot, the breadths and names that are right."""
    members: np.ndarray
    barred: np.ndarray


def sample_of(example: Example, features: Features, shapes: dict[str, int]) -> Sample:
    target, tokens, size = example.target, example.named.tokens, len(Breadth) + len(example.names.all)
    inputs, frames = features.of(example.named, example.context), target.frames
    right, members, barred = (np.zeros((len(frames), len(SLOTS), size), bool) for _ in range(3))
    possible, pointed = np.zeros((len(frames), len(tokens)), bool), np.zeros((len(frames), POINTERS, len(tokens)), bool)
    for index, frame in enumerate(frames):
        possible[index, list(possible_anchors(example, frame))] = True
        for pointer, places in enumerate(frame.candidates):
            pointed[index, pointer, list(places)] = True
        _mark(frame, example, right[index], members[index], barred[index])
    flags = (flag if example.read or flag or example.twin else np.nan for flag in (target.beyond, target.outside))
    return Sample(
        inputs,
        stances=np.array([target.asserts, *flags], np.float32),
        spelt_out=example.read and bool(frames or not target.outside),
        is_number=np.array([token.number is not None for token in tokens]),
        in_name=inputs.matches[:, inputs.kinds <= Kind.CONDITION, 1].any(axis=1),
        shapes=np.array([shapes[frame.shape] for frame in frames], int),
        anchors=np.array([frame.anchor for frame in frames], int),
        possible=possible,
        pointed=pointed,
        right=right,
        members=members,
        barred=barred,
    )


def _mark(frame: Frame, example: Example, right: np.ndarray, members: np.ndarray, barred: np.ndarray) -> None:
    picks, first_name = sum(frame.sides, ()), len(Breadth)
    barred[: len(SIDE), [Breadth.SAME, Breadth.OTHERS]] = barred[-1, :first_name] = True
    if frame.setting is not None:
        right[-1, first_name + frame.setting] = True
    for slot, pick in enumerate(picks):
        everything = frozenset(example.names.of[SLOTS[slot]])
        if len(everything) < 2:
            continue
        first = picks[slot - len(SIDE)] if slot >= len(SIDE) else None
        if first and len(first) == 1:
            barred[slot, first_name + min(first)] = True
        if slot >= len(SIDE) and pick == first:
            right[slot, Breadth.SAME] = True
        elif pick is None or pick == everything:
            right[slot, Breadth.EACH if pick else Breadth.LEFT_OUT] = True
        else:
            places = [first_name + place for place in pick]
            right[slot, Breadth.OTHERS] = bool(first) and pick == everything - first
            right[slot, places if len(pick) == 1 else Breadth.SEVERAL] = True
            members[slot, places] = len(pick) > 1
