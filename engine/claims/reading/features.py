"""A sentence in its context, as the network's inputs. Of the results, they hold only each metric's scale."""

import zlib
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.claims.body import Body
from engine.claims.document import Kind as BlockKind
from engine.claims.document import plain
from engine.claims.parts import PARTS
from engine.claims.reading.context import Context
from engine.claims.reading.names import Kind, Mention, Name, Named, Names, parts_of
from engine.claims.reading.tokens import Token, stem

Reals = NDArray[np.float32]
Places = NDArray[np.int64]

NOTHING, UNKNOWN = 0, 1
"""The first two words of every vocabulary."""
ENDINGS, TERMS = 256, 128
"""Buckets that word endings and the notation's terms are hashed into."""
BAG = 24
NAME_WORDS = 4


class Inputs(NamedTuple):
    words: Places
    """By token, as are the next three."""
    endings: Places
    traits: Reals
    counts: Places
    """How many names of each kind, and how many numbers, have begun so far."""
    around: Places
    """The words of the heading, the lead-in and the passage before."""
    terms: Reals
    """What kinds of claim the section's last reading made."""
    situation: Reals
    kinds: Places
    """By name, as are the next two."""
    name_words: Places
    name_traits: Reals
    matches: Reals
    """By token and name, as is the last."""
    in_scale: Reals


class Features:
    def __init__(self, names: Names, vocabulary: Mapping[str, int]) -> None:
        self._names, self._vocabulary, body = names, vocabulary, names.body
        self._kinds = np.array([name.kind for name in names.all])
        self._name_words = np.array([self._padded(name_stems(name, body), NAME_WORDS) for name in names.all])
        self._fixed = np.array([self._fixed_traits(place, name) for place, name in enumerate(names.all)], np.float32)
        self._scales = np.array([_scale(name, body) for name in names.all]).T
        self._bars = {file.criterion.bar for file in body.files if file.criterion}
        self._seeds = {str(seed) for file in body.files for key in file.measured() for seed in file.samples[key].seeds}

    def of(self, named: Named, context: Context) -> Inputs:
        tokens, names = named.tokens, self._names
        matches = np.zeros((len(tokens), len(names.all), 7), np.float32)
        begins = np.zeros((len(tokens), len(Kind) + 1), np.int64)
        for mention in named.mentions:
            matches[mention.start : mention.end, mention.name] = _match_traits(mention)
        for mention in named.leading():
            begins[mention.start, self._kinds[mention.name]] = 1
        begins[:, -1] = [token.number is not None for token in tokens]
        of_kind = [matches[:, self._kinds == kind][..., [1, 2, 4]].max(axis=1, initial=0) for kind in Kind]
        echoed = {token.number or token.stem for token in names.find(context.before[0]).tokens}
        own = [[*self._token_traits(token), (token.number or token.stem) in echoed] for token in tokens]
        sizes = np.array([[abs(token.number.value) if token.number else np.nan] for token in tokens])
        low, high, percent = self._scales
        in_scale = ((low <= sizes) & (sizes <= high)) | ((low <= sizes * percent) & (sizes * percent <= high))
        # A claim is no less a claim under "Question" or "Limits", though reports mostly put other things there.
        headings = (heading for heading in context.headings[-2:] if plain(heading) not in PARTS)
        around = (" ".join(headings), context.lead_in, context.before[0])
        return Inputs(
            words=np.array([self._vocabulary.get(token.stem, UNKNOWN) for token in tokens]),
            endings=np.array([_hashed(_ending(token), ENDINGS) for token in tokens]),
            traits=np.concatenate([own, begins, *of_kind], axis=1, dtype=np.float32),
            counts=begins.cumsum(axis=0),
            around=np.array([self._padded([t.stem for t in names.find(text).tokens], BAG) for text in around]),
            terms=np.isin(range(TERMS), [_hashed(term, TERMS) for term in context.topics[0].terms]).astype(np.float32),
            situation=np.array(self._situation(context), np.float32),
            kinds=self._kinds,
            name_words=self._name_words,
            name_traits=np.concatenate([self._fixed, self._history(named, context)], axis=1),
            matches=matches,
            in_scale=in_scale.astype(np.float32),
        )

    def _padded(self, stems: list[str], size: int) -> list[int]:
        words = list(dict.fromkeys(self._vocabulary.get(word, UNKNOWN) for word in stems))[:size]
        return words + [NOTHING] * (size - len(words))

    def _token_traits(self, token: Token) -> list[bool]:
        number, size = token.number, abs(token.number.value) if token.number else np.nan
        return [
            token.text[0].isupper(),
            token.text.isupper() and len(token.text) > 1,
            token.joined,
            bool(number and number.percent),
            bool(number and number.step < 1),
            token.text[0] in "+-−–" and number is not None,
            *(size == 0, 0 < size < 1, size == 1, 1 < size <= 20, 20 < size <= 100, size > 100, size == 95),
            size in self._bars or size / 100 in self._bars,
            token.text in self._seeds,
        ]

    def _situation(self, context: Context) -> list[bool]:
        of, files = self._names.of, self._names.body.files
        return [
            *(context.kind is kind for kind in (BlockKind.HEADING, BlockKind.ITEM)),
            context.opens,
            context.fresh,
            not context.before[0],
            context.lead_in.endswith(":"),
            *(len(of[Kind.SESSION]) > size for size in (1, 2)),
            len(files[0].design.methods) > 2,
            bool(of[Kind.CONDITION]),
            files[0].round is None,
            bool(self._bars),
            any(file.picked_early for file in files),
        ]

    def _history(self, named: Named, context: Context) -> Reals:
        """For each name, how it has figured in this sentence and before it."""
        texts = (*context.before, context.lead_in, context.title, *(("", "", *context.headings)[-2:]))
        passages = [named, *map(self._names.find, texts)]
        sets = [context.held, context.earlier]
        for topic in context.topics:
            sets += [topic.first, topic.last, topic.all, topic.against]
        history = np.zeros((len(self._kinds), len(sets) + len(passages) + 4), np.float32)
        for column, keys in enumerate(sets):
            history[[self._names.place[key] for key in keys if key in self._names.place], column] = 1
        for column, passage in enumerate(passages, len(sets)):
            for mention in passage.leading():
                strength = (0.5 + mention.share / 2) * (0.6 if mention.loose or not mention.sole else 1)
                history[mention.name, column] = max(history[mention.name, column], strength)
        for column, passage in ((-4, named), (-2, passages[1])):
            order = [mention.name for mention in passage.leading() if not mention.loose]
            for offset, run in enumerate((order[::-1], order)):  # the first of its kind to be named, and the last
                history[list({self._kinds[place]: place for place in run}.values()), column + offset] = 1
        rivals = [history[self._kinds == kind].max(axis=0, initial=0) for kind in Kind]
        return np.concatenate([history, np.array(rivals)[self._kinds]], axis=1)

    def _fixed_traits(self, place: int, name: Name) -> list[float]:
        body, peers = self._names.body, self._names.of[name.kind]
        metric = body.metrics[name.name] if name.kind is Kind.METRIC else None
        designs = [file.design for file in body.files]
        sizes = [len(self._names.all[peer].parts) for peer in peers]
        return [
            *(name.kind is kind for kind in Kind),
            place == peers[0],
            place == peers[-1],
            len(name.parts) == min(sizes) < max(sizes),
            any(name.name in (design.criterion_method, design.criterion_condition) for design in designs),
            any(name.name == reference.name for design in designs for reference in design.references),
            name.kind is Kind.CONDITION and body.conditions[name.name].overall,
            name.kind is Kind.SETTING and name.name in body.varied,
            *(bool(metric and metric.role == role) for role in ("result", "detail", "cost", "fact")),
            bool(metric and metric.lower_is_better),
            1 / len(peers),
            *(_session_traits(body, peers.index(place)) if name.kind is Kind.SESSION else [0.0] * 5),
        ]


def _session_traits(body: Body, file: int) -> list[float]:
    """Whether its settings are the higher ones, the lower ones, zero, the usual ones, or words."""

    def traits() -> Iterator[list[bool]]:
        for key, value in body.distinction(file).items():
            others = [body.setting(peer, key) for peer in body.peers(file)]
            numbers = [other for other in others if isinstance(other, int | float)]
            usual = key in body.settings and body.settings[key].default == value
            if isinstance(value, int | float) and numbers:
                yield [value >= max(numbers), value <= min(numbers), value == 0, usual, False]
            else:
                yield [False, False, False, usual, True]

    return [float(share) for share in np.mean(list(traits()) or [[False] * 5], axis=0)]


def _match_traits(mention: Mention) -> list[float]:
    leads = mention.best and not mention.covered
    whole = mention.share == 1 and not mention.loose
    return [
        1,
        leads * (0.5 if mention.loose else 1),
        leads and whole,
        mention.share,
        leads and mention.sole,
        mention.loose,
        len(mention.places) > 1,
    ]


def _scale(name: Name, body: Body) -> tuple[float, float, float]:
    """Generous limits on the size of a metric's figures, and what 1% is."""
    if name.kind is Kind.METRIC and name.name in body.aggregates:
        return (0.0, 1.0, 0.01) if body.is_fraction(name.name) else (0.0, 200.0, 1.0)
    samples = [
        abs(sample.values)
        for file in body.files
        for key, sample in file.samples.items()
        if name.kind is Kind.METRIC and key.metric == name.name
    ]
    if not samples:
        return np.nan, np.nan, 1.0
    low, high = min(values.min() for values in samples), max(values.max() for values in samples)
    return (0.0, 1.0, 0.01) if high <= 1 else (low / 2, high * 2, 1.0)


def _hashed(text: str, buckets: int) -> int:
    return zlib.crc32(text.encode()) % buckets


def _ending(token: Token) -> str:
    return token.text[-2:].lower() if token.is_word and len(token.text) > 3 else ""


def name_stems(name: Name, body: Body) -> list[str]:
    """What tells a reader that `latency_ms` is what "faster" is about. A session goes by its settings."""
    text = " ".join(sorted(body.varied)) if name.kind is Kind.SESSION else name.name
    return [stem(part) for part in sorted(parts_of(text)) if part.isalpha()]
