"""Fits one network, with PyTorch. The network's own code does the forward pass."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch
from scipy.optimize import linear_sum_assignment
from torch import nn
from torch.nn import functional
from torch.optim.lr_scheduler import LambdaLR

from engine.claims.reading.features import ENDINGS, UNKNOWN, Inputs
from engine.claims.reading.network import DISTANCES, HEADS, NEVER, ORDERS, POINTERS, SLOTS, Breadth, Encoded, Network
from training.muon import Muon
from training.samples import Sample

WORD, STATE, HIDDEN, KEY, NAME, TERM = 80, 96, 160, 16, 64, 24
DROPOUT, WORD_DROPOUT, NAME_DROPOUT = 0.15, 0.06, 0.35
SPREAD, WORD_RATE, MATRIX_RATE, WORD_DECAY = 0.03, 0.01, 5e-3, 0.02
BATCH, STEP, RATE, DECAY = 48, 110, 4e-3, 0.05
"""Sentences in a pass, and the fewest in a step."""
TETHERED = 0.15
"""The share of training in which each claim keeps to the token that it was first tied to."""

HOLES = len(SLOTS) + POINTERS


class Learner(Network):
    xp = torch

    def __init__(self, sample: Sample, meanings: np.ndarray, shapes: Sequence[str]) -> None:
        inputs, both = sample.inputs, 2 * STATE
        whole = both + NAME + TERM + len(inputs.situation)
        layers = {
            "traits": (inputs.traits.shape[1] + NAME, WORD),
            "terms": (len(inputs.terms), TERM),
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
        weights |= {"words": torch.randn(len(meanings), WORD) * SPREAD, "endings": torch.randn(ENDINGS, WORD) * 0.05}
        weights["meanings"], self.meanings = torch.eye(meanings.shape[1], WORD) * 0.3, torch.from_numpy(meanings)
        super().__init__({name: nn.Parameter(tensor) for name, tensor in weights.items()})
        self.lstm = nn.LSTM(WORD, STATE, num_layers=2, bidirectional=True, batch_first=True, dropout=DROPOUT)

    def recurrent(self, states):
        return self.lstm(states)[0]

    def noisy(self, values):
        return values * ((torch.rand(values.shape) > DROPOUT) / (1 - DROPOUT))  # twice as quick as dropout()

    def table(self, name):
        if name == "words":
            return self.weights[name] + self.meanings @ self.weights["meanings"]
        return self.pieces @ self.weights[name]

    def loss(self, batch: list[Sample], tethered: bool) -> torch.Tensor:
        encoded = self.encode(self._with_words_hidden(batch))
        stances = _stacked([sample.stances for sample in batch])
        known = ~stances.isnan()
        loss = functional.binary_cross_entropy_with_logits(
            encoded.stances.logsumexp(1)[known], stances[known], reduction="sum"
        )
        scores = encoded.shapes.detach().numpy()
        anchors = [own.anchors if tethered else _best_anchors(own, scores[row]) for row, own in enumerate(batch)]
        shapes = np.full(scores.shape[:2], -100)
        for row, sample in enumerate(batch):
            shapes[row] *= not sample.spelt_out
            shapes[row, anchors[row]] = sample.shapes
        loss += functional.cross_entropy(encoded.shapes.flatten(0, 1), torch.tensor(shapes.ravel()), reduction="sum")
        return loss + self._filling_loss(batch, encoded, torch.from_numpy(np.concatenate(anchors)))

    def _with_words_hidden(self, batch: list[Sample]) -> Inputs:
        """Names above all, so that the network learns from where they stand, as if they had been renamed."""
        inputs = Inputs(*map(_stacked, zip(*(sample.inputs for sample in batch), strict=True)))
        present = _stacked([np.ones_like(sample.inputs.kinds) for sample in batch]) > 0
        is_number, in_name = _stacked([own.is_number for own in batch]), _stacked([own.in_name for own in batch])
        hidden = torch.rand(in_name.shape) < torch.where(in_name, NAME_DROPOUT, WORD_DROPOUT * ~is_number)
        return inputs._replace(
            words=inputs.words.masked_fill(hidden, UNKNOWN),
            kinds=inputs.kinds.masked_fill(~present, -1),
            name_words=inputs.name_words.masked_fill((torch.rand(present.shape) < NAME_DROPOUT / 2)[..., None], 0),
        )

    def _filling_loss(self, batch: list[Sample], encoded: Encoded, anchors: torch.Tensor) -> torch.Tensor | int:
        claims = [(row, sample, index) for row, sample in enumerate(batch) for index in range(len(sample.shapes))]
        if not claims:
            return 0
        rows = torch.tensor([row for row, _, _ in claims])
        shapes, right, members, barred, pointed = (
            _stacked([getattr(sample, field)[index] for _, sample, index in claims])
            for field in ("shapes", "right", "members", "barred", "pointed")
        )
        slots, pointers = self.fill(encoded, rows, anchors, shapes)
        right, members, barred = (
            functional.pad(mask, (0, slots.shape[-1] - mask.shape[-1])) for mask in (right, members, barred)
        )
        slots = slots.masked_fill(barred & ~right, NEVER)
        among_names = slots[..., len(Breadth) :].log_softmax(-1).clamp(min=-30)
        several = (among_names * members[..., len(Breadth) :] / members.sum(-1, keepdim=True).clamp(min=1)).sum()
        pointers = pointers.masked_fill(~_stacked([sample.is_number for _, sample, _ in claims])[:, None], NEVER)
        return _surprise(slots, right) + _surprise(pointers, pointed) - several

    def exported(self) -> dict[str, np.ndarray]:
        weights = {**self.weights, **{name: self.table(name) for name in ("words", "shapes.in", "shapes.out")}}
        del weights["meanings"]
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


def _surprise(scores: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
    """Minus the log of the chance of any right answer, wherever there is one."""
    return -scores.log_softmax(-1).masked_fill(~right, NEVER).logsumexp(-1)[right.any(-1)].sum()


def _best_anchors(sample: Sample, scores: np.ndarray) -> np.ndarray:
    """No label says which token makes a claim, so each takes the one that the network likes best. Ties go in order."""
    liking = (scores[:, sample.shapes] - scores[:, :1]).T
    in_order = 1e-3 * np.outer(range(len(liking)), range(len(scores)))
    return linear_sum_assignment(np.where(sample.possible, liking + in_order, NEVER), maximize=True)[1]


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
        by_length[len(sample.is_number)].append(sample)
    batches = [own[start : start + BATCH] for own in by_length.values() for start in range(0, len(own), BATCH)]
    return shuffler.sample(batches, len(batches))


def _steps(samples: Sequence[Sample], shuffler: random.Random) -> list[list[list[Sample]]]:
    steps: list[list[list[Sample]]] = [[]]
    for batch in _batches(samples, shuffler):
        if sum(map(len, steps[-1])) >= STEP:
            steps.append([])
        steps[-1].append(batch)
    return steps


def _is_matrix(weights: torch.Tensor) -> bool:
    return weights.ndim == 2 and min(weights.shape) >= KEY


def fit(
    samples: Sequence[Sample], meanings: np.ndarray, shapes: Sequence[str], epochs: int, seed: int
) -> dict[str, np.ndarray]:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    learner, shuffler = Learner(samples[0], meanings, shapes), random.Random(seed)
    parameters = [*learner.weights.values(), *learner.lstm.parameters()]
    tables = [learner.weights[name] for name in ("words", "endings")]
    rest = [own for own in parameters if all(own is not table for table in tables)]
    groups = [{"params": tables, "lr": WORD_RATE}, {"params": [own for own in rest if not _is_matrix(own)]}]
    optimisers = [
        torch.optim.AdamW(groups, RATE, betas=(0.9, 0.98), weight_decay=WORD_DECAY, fused=True),
        Muon(filter(_is_matrix, rest), MATRIX_RATE, DECAY),
    ]
    plan = [_steps(samples, shuffler) for _ in range(epochs)]
    steps = sum(map(len, plan))
    schedules = [LambdaLR(own, lambda step: min((step + 1) / 50, 1 - step / steps)) for own in optimisers]
    for epoch, own_steps in enumerate(plan):
        total = 0.0
        for batches in own_steps:
            for batch in batches:
                loss = learner.loss(batch, tethered=schedules[0].last_epoch < TETHERED * steps)
                (loss / STEP).backward()
                total += loss.item()
            nn.utils.clip_grad_norm_(parameters, 3.0, foreach=True)
            for optimiser, schedule in zip(optimisers, schedules, strict=True):
                optimiser.step()
                optimiser.zero_grad()
                schedule.step()
        print(f"network {seed}, epoch {epoch + 1}: loss {total / len(samples):.3f}", flush=True)
    return learner.exported()
