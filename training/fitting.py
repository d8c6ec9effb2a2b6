"""Fits one network, with PyTorch. The network's own code does the forward pass."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from torch.optim.lr_scheduler import LambdaLR

from engine.claims.reading.features import ENDINGS, UNKNOWN, Features, Inputs
from engine.claims.reading.names import Kind
from engine.claims.reading.network import DISTANCES, HEADS, NEVER, ORDERS, POINTERS, SIDE, SLOTS, Breadth, Network
from training.examples import Example
from training.muon import Muon
from training.targets import Frame

WORD, STATE, HIDDEN, KEY, NAME = 80, 96, 160, 16, 48
DROPOUT, WORD_DROPOUT, NAME_DROPOUT = 0.15, 0.06, 0.35
SPREAD, WORD_RATE, MATRIX_RATE, WORD_DECAY = 0.15, 0.03, 5e-3, 0.02
BATCH, RATE, DECAY = 64, 4e-3, 0.05

HOLES = len(SLOTS) + POINTERS


@dataclass
class Sample:
    """An example as arrays. Claims are their first axis, from `anchors` on."""

    inputs: Inputs
    stances: np.ndarray
    """1, 0, or NaN where it is not known."""
    shapes: np.ndarray
    is_number: np.ndarray
    in_name: np.ndarray
    anchors: np.ndarray
    right: np.ndarray
    """By slot, the breadths and names that are right."""
    members: np.ndarray
    barred: np.ndarray
    pointed: np.ndarray


def sample_of(example: Example, features: Features, shapes: dict[str, int]) -> Sample:
    target, tokens, size = example.target, example.named.tokens, len(Breadth) + len(example.names.all)
    inputs = features.of(example.named, example.context)
    spelt_out = example.read and (target.frames or not target.outside)  # "outside" alone says nothing of the claims
    by_token = np.full(len(tokens), 0 if spelt_out else -100)
    right, members, barred = (np.zeros((len(target.frames), len(SLOTS), size), bool) for _ in range(3))
    pointed = np.full((len(target.frames), POINTERS), -100)
    for index, frame in enumerate(target.frames):
        by_token[frame.anchor], pointed[index, : len(frame.places)] = shapes[frame.shape], frame.places
        _mark(frame, example, right[index], members[index], barred[index])
    stances = [
        target.asserts,
        *(flag if example.read or flag or example.twin else np.nan for flag in (target.beyond, target.outside)),
    ]
    in_name = inputs.matches[:, inputs.kinds <= Kind.CONDITION, 1].any(axis=1)
    is_number = np.array([token.number is not None for token in tokens])
    anchors = np.array([frame.anchor for frame in target.frames], int)
    return Sample(
        inputs, np.array(stances, np.float32), by_token, is_number, in_name, anchors, right, members, barred, pointed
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


class Learner(Network):
    xp = torch

    def __init__(self, sample: Sample, words: int, shapes: Sequence[str]) -> None:
        inputs, both = sample.inputs, 2 * STATE
        whole = both + NAME + len(inputs.situation)
        layers = {
            "traits": (inputs.traits.shape[1], WORD),
            "around": (len(inputs.around) * WORD, NAME),
            "anchors": (both, HIDDEN),
            "anchors.whole": (whole, HIDDEN),
            "stances": (both, STATE),
            "stances.whole": (whole, STATE),
            "stances.out": (STATE, len(sample.stances)),
            "names": (WORD + inputs.name_traits.shape[1], NAME),
            "query": (both + HIDDEN, HIDDEN),
            "keys": (both, HOLES * KEY),
            "seeks": (HIDDEN, HOLES * KEY),
            "distances": (HIDDEN, HOLES * (len(DISTANCES) + 1)),
            "orders": (HIDDEN, HOLES * (2 * ORDERS + 1)),
            "matches": (inputs.matches.shape[2], 1),
            "shortcut": (WORD, both),
            **{f"mix.{name}": (both, HEADS * KEY) for name in ("asks", "keys", "values")},
            "mix.out": (HEADS * KEY, both),
            "seen": (both, NAME),
            "known": (NAME, NAME),
            "unnamed": (NAME, NAME),
            "either": (NAME, NAME),
            "scale": (HIDDEN, len(SLOTS)),
            "hints": (HIDDEN, len(SLOTS) * NAME),
            "hints.out": (NAME, len(Breadth)),
            "breadths": (HIDDEN, len(SLOTS) * len(Breadth)),
        }
        weights = {name: torch.randn(size) * (0.5 / size[0]) ** 0.5 for name, size in layers.items()}
        weights |= {f"{name}.bias": torch.zeros(size[1]) for name, size in layers.items()}
        weights["matches"] = torch.tensor([[-2.0], [2.0], [0.5], [0.5], [0.5], [-0.5], [0.0]])
        weights["stances.out.bias"] -= 4
        weights["mix.distances"] = -torch.log1p(torch.tensor([30.0, *abs(DISTANCES)])).repeat(HEADS, 1)

        # A shape's vector is the sum of its pieces', so that a rare shape learns from its relatives.
        pieces = [
            {shape, *re.findall(r"\w+[(=]|[-<>=~.]+|{\D\w*}|\w+", re.sub(r"(?<={\w)\d", "", shape))} for shape in shapes
        ]
        known = sorted(set().union(*pieces))
        self.pieces = torch.tensor([[piece in own for piece in known] for own in pieces]).float()
        weights |= {name: torch.randn(len(known), HIDDEN) * 0.03 for name in ("shapes.in", "shapes.out")}
        weights["shapes.bias"] = torch.tensor([6.0] + [0.0] * (len(shapes) - 1))
        weights |= {"words": torch.randn(words, WORD) * SPREAD, "endings": torch.randn(ENDINGS, WORD) * 0.05}
        super().__init__({name: nn.Parameter(tensor) for name, tensor in weights.items()})
        self.lstm = nn.LSTM(WORD, STATE, num_layers=2, bidirectional=True, batch_first=True, dropout=DROPOUT)

    def recurrent(self, states):
        return self.lstm(states)[0]

    def noisy(self, values):
        return values * ((torch.rand(values.shape) > DROPOUT) / (1 - DROPOUT))  # twice as quick as dropout()

    def shape_vectors(self, name):
        return self.pieces @ self.weights[name]

    def loss(self, batch: list[Sample]) -> torch.Tensor:
        inputs = Inputs(*map(_stacked, zip(*(sample.inputs for sample in batch), strict=True)))
        present = _stacked([np.ones_like(sample.inputs.kinds) for sample in batch]) > 0
        shapes, stances, is_number, in_name = (
            _stacked([getattr(sample, field) for sample in batch])
            for field in ("shapes", "stances", "is_number", "in_name")
        )
        hidden = torch.rand(in_name.shape) < torch.where(in_name, NAME_DROPOUT, WORD_DROPOUT * ~is_number)
        name_words = inputs.name_words.masked_fill((torch.rand(inputs.kinds.shape) < NAME_DROPOUT / 2)[..., None], 0)
        encoded = self.encode(
            inputs._replace(
                words=inputs.words.masked_fill(hidden, UNKNOWN),
                kinds=inputs.kinds.masked_fill(~present, -1),
                name_words=name_words,
            )
        )
        known = ~stances.isnan()
        loss = functional.cross_entropy(encoded.shapes.flatten(0, 1), shapes.flatten(), reduction="sum")
        loss += functional.binary_cross_entropy_with_logits(
            encoded.stances.logsumexp(1)[known], stances[known], reduction="sum"
        )
        claims = [(row, sample, index) for row, sample in enumerate(batch) for index in range(len(sample.anchors))]
        if not claims:
            return loss
        rows = torch.tensor([row for row, _, _ in claims])
        anchors, right, members, barred, pointed = (
            _stacked([getattr(sample, field)[index] for _, sample, index in claims])
            for field in ("anchors", "right", "members", "barred", "pointed")
        )
        slots, pointers = self.fill(encoded, rows, anchors, shapes[rows, anchors])
        slots = functional.pad(slots, (0, max(0, right.shape[-1] - slots.shape[-1])))
        right, members, barred = (
            functional.pad(mask, (0, slots.shape[-1] - mask.shape[-1])) for mask in (right, members, barred)
        )
        slots = slots.masked_fill(barred & ~right, NEVER)
        loss -= slots.log_softmax(-1).masked_fill(~right, NEVER).logsumexp(-1)[right.any(-1)].sum()
        among_names = slots[..., len(Breadth) :].log_softmax(-1).clamp(min=-30)
        loss -= (among_names * members[..., len(Breadth) :] / members.sum(-1, keepdim=True).clamp(min=1)).sum()
        pointers = pointers.masked_fill(~is_number[rows][:, None], NEVER)
        return loss + functional.cross_entropy(pointers.flatten(0, 1), pointed.flatten(), reduction="sum")

    def exported(self) -> dict[str, np.ndarray]:
        weights = {**self.weights, **{name: self.shape_vectors(name) for name in ("shapes.in", "shapes.out")}}
        for layer in range(2):
            own = [
                {
                    name: getattr(self.lstm, f"{name}_l{layer}{way}")
                    for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
                }
                for way in ("", "_reverse")
            ]
            weights[f"lstm{layer}.given"] = torch.stack([way["weight_ih"].T for way in own])
            weights[f"lstm{layer}.kept"] = torch.stack([way["weight_hh"].T for way in own])
            weights[f"lstm{layer}.bias"] = torch.stack([way["bias_ih"] + way["bias_hh"] for way in own])
        return {name: tensor.detach().numpy().astype(np.float16) for name, tensor in weights.items()}


def _stacked(arrays: Sequence[np.ndarray]) -> torch.Tensor:
    """Side by side, each padded with zeros to the largest."""
    stack = np.zeros((len(arrays), *map(max, zip(*(array.shape for array in arrays), strict=True))), arrays[0].dtype)
    for place, array in enumerate(arrays):
        stack[(place, *map(slice, array.shape))] = array
    return torch.from_numpy(stack)


def _batches(samples: Sequence[Sample], shuffler: random.Random) -> list[list[Sample]]:
    """Sentences of one length go together, so that none is padded."""
    by_length = defaultdict(list)
    for sample in shuffler.sample(samples, len(samples)):
        by_length[len(sample.shapes)].append(sample)
    batches = [own[start : start + BATCH] for own in by_length.values() for start in range(0, len(own), BATCH)]
    return shuffler.sample(batches, len(batches))


def _is_matrix(weights: torch.Tensor) -> bool:
    return weights.ndim == 2 and min(weights.shape) >= KEY


def fit(samples: Sequence[Sample], words: int, shapes: Sequence[str], epochs: int, seed: int) -> dict[str, np.ndarray]:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    learner, shuffler = Learner(samples[0], words, shapes), random.Random(seed)
    parameters = [*learner.weights.values(), *learner.lstm.parameters()]
    tables = [learner.weights[name] for name in ("words", "endings")]
    rest = [own for own in parameters if all(own is not table for table in tables)]
    groups = [{"params": tables, "lr": WORD_RATE}, {"params": [own for own in rest if not _is_matrix(own)]}]
    optimisers = [
        torch.optim.AdamW(groups, RATE, betas=(0.9, 0.98), weight_decay=WORD_DECAY, fused=True),
        Muon(filter(_is_matrix, rest), MATRIX_RATE, DECAY),
    ]
    steps = epochs * len(_batches(samples, shuffler))
    schedules = [LambdaLR(own, lambda step: min((step + 1) / 50, 1 - step / steps)) for own in optimisers]
    for epoch in range(epochs):
        total = 0.0
        for batch in _batches(samples, shuffler):
            loss = learner.loss(batch)
            (loss / BATCH).backward()
            nn.utils.clip_grad_norm_(parameters, 3.0, foreach=True)
            for optimiser, schedule in zip(optimisers, schedules, strict=True):
                optimiser.step()
                optimiser.zero_grad()
                schedule.step()
            total += loss.item()
        print(f"network {seed}, epoch {epoch + 1}: loss {total / len(samples):.3f}", flush=True)
    return learner.exported()
