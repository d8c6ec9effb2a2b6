"""Each labelled sentence in its context, with its claims tied to the tokens that make them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from engine.claims.body import Body
from engine.claims.document import Document, Kind
from engine.claims.findings import Verdict
from engine.claims.notation import readings as r
from engine.claims.notation.parsing import parse
from engine.claims.reading import names as n
from engine.claims.reading.context import Context, Outline, topic_of
from engine.claims.reading.tokens import tokenised
from training.corpus import Text
from training.targets import Frame, Target, target_of

RAREST_SHAPE = 4
ROUNDS = 8
DOUBT = 4
"""Sightings added to every word's, so that a rare word does not take the credit for a claim."""


@dataclass
class Example:
    text: Text
    names: n.Names
    named: n.Named
    context: Context
    target: Target
    read: bool
    """False where the label says only that the sentence asserts something."""
    twin: bool = False
    """Whether it is a sentence that only its context took outside the evidence, here without that context."""


@cache
def _names(evidence) -> n.Names:
    return n.Names(Body(evidence))


def examples(text: Text) -> Iterator[Example]:
    names, document = _names(text.evidence), Document(text.markdown)
    outline, lines = Outline(), {line.number: line for line in text.lines}
    blocks = list(document.blocks())
    starts = Counter(document.position(passage.start)[0] for block in blocks for passage in block.passages)
    for block in blocks:
        for passage, context, _ in outline.through(block):
            number = document.position(passage.start)[0]
            line, named = lines.get(number), names.find(passage.text)
            if line and line.reading:
                reading = parse(line.reading)
            else:
                reading = r.PROSE if (Verdict.PROSE in line.right if line else block.kind is Kind.HEADING) else None
            # A heading that makes a claim has no label, so only the short ones are known to be prose.
            known = line or (reading and len(named.tokens) < 5 and not list(named.leading()))
            if known and starts[number] == 1 and block.kind is not Kind.TABLE and named.tokens:
                target = target_of(reading, named, names) if reading else Target(asserts=True)
                if not reading and line.right == {Verdict.UNCHECKED}:
                    target.outside = True
                yield Example(text, names, named, context, target, read=reading is not None)
                if (
                    reading == (r.Outside(""),)
                    and (context.introductions or context.before[0])
                    and "traps" in text.file.name
                ):
                    yield Example(text, names, named, Context(), Target(asserts=True), read=False, twin=True)
            outline.said(topic_of(reading or r.PROSE, names))


def common_shapes(found: Sequence[Example]) -> list[str]:
    """The shapes to learn, after "no claim". A sentence with a rarer one becomes one to leave unchecked."""
    counts = Counter(frame.shape for example in found for frame in example.target.frames)
    for example in found:
        kept = [frame for frame in example.target.frames if counts[frame.shape] >= RAREST_SHAPE]
        example.target.outside |= len(kept) < len(example.target.frames)
        example.target.frames = kept
    return ["", *sorted(shape for shape, count in counts.items() if count >= RAREST_SHAPE)]


def anchor(found: Sequence[Example]) -> None:
    """Gives each claim its token: its figure if it has one, else the word that best explains it, by EM."""
    sightings = Counter(
        cue for example in found for cue in {c for i in range(len(example.named.tokens)) for c in _cues(example, i)}
    )
    affinity: dict[tuple[str, str], float] = defaultdict(lambda: 1.0)
    choices = [
        (_kind(frame), [_cues(example, place) for place in _places(example, frame)])
        for example in found
        for frame in example.target.frames
    ]
    for _ in range(ROUNDS):
        expected: dict[tuple[str, str], float] = defaultdict(float)
        for kind, places in choices:
            weights = [sum(affinity[cue, kind] for cue in cues) for cues in places]
            for cues, weight in zip(places, weights, strict=True):
                for cue in cues:
                    expected[cue, kind] += weight / sum(weights)
        affinity = defaultdict(
            lambda: 1e-9, {key: count / (sightings[key[0]] + DOUBT) + 1e-9 for key, count in expected.items()}
        )
    for example in found:
        _assign(example, affinity)


def _assign(example: Example, affinity: dict[tuple[str, str], float]) -> None:
    frames, taken, last = [], set(), -1
    for frame in sorted(example.target.frames, key=lambda frame: not frame.candidates):
        places = [place for place in _places(example, frame) if place not in taken]
        places = places or [place for place in _words(example) if place not in taken]
        if not places:
            example.target.outside = True
            continue
        scores = {place: sum(affinity[cue, _kind(frame)] for cue in _cues(example, place)) for place in places}
        last = min(
            (p for p in places if scores[p] >= max(scores.values()) / 2 ** bool(frame.candidates)),
            key=lambda p: (p < last and bool(frame.candidates), p),
        )
        taken.add(last)
        frames.append(replace(frame, anchor=last))
    example.target.frames = frames


def possible_anchors(example: Example, frame: Frame) -> Sequence[int]:
    return places if frame.anchor in (places := _places(example, frame)) else _words(example)


def _kind(frame: Frame) -> str:
    return re.sub(r"\[.*?\]|all_", "", frame.shape) + str(frame.setting is None or "")


def _places(example: Example, frame: Frame) -> Sequence[int]:
    return frame.candidates[0] if frame.candidates else _words(example)


def _words(example: Example) -> list[int]:
    """The tokens that are neither a figure nor a name."""
    kinds = (n.Kind.METHOD, n.Kind.CONDITION)
    in_names = {
        p for m in example.named.leading() if example.names.all[m.name].kind in kinds and not m.loose for p in m.places
    }
    tokens = example.named.tokens
    return [place for place, token in enumerate(tokens) if place not in in_names and not token.in_digits] or [0]


def _cues(example: Example, place: int) -> tuple[str, ...]:
    tokens = example.named.tokens
    if not tokens[place].in_digits:
        return (tokens[place].stem,)
    return f"{tokens[place - 1].stem} _", f"_ {tokens[(place + 1) % len(tokens)].stem}"


def vocabulary(found: Sequence[Example]) -> list[str]:
    """Words seen with more than one set of evidence: the others are mostly names, and are learned as unknown."""
    seen = defaultdict(set)
    for example in found:
        for text in (*example.context.headings, *(name.name.replace("_", " ") for name in example.names.all)):
            for token in example.names.find(text).tokens:
                seen[token.stem].add(example.text.evidence_name)
        for token in example.named.tokens:
            seen[token.stem].add(example.text.evidence_name)
    return ["<nothing>", "<unknown>", *sorted(word for word, sets in seen.items() if len(sets) > 1)]


def harmless(found: Sequence[Example]) -> frozenset[str]:
    words = set()
    for example in found:
        target = example.target
        if example.read and not target.outside and not target.beyond:
            passages = [example.named, *(map(example.names.find, example.context.headings) if target.frames else ())]
            for passage in passages:
                own = example.names.body.files[0].round is None
                in_names = {place for mention in passage.mentions if own for place in mention.places}
                words |= {token.stem for place, token in enumerate(passage.tokens) if place not in in_names}
    return frozenset(words)


def suspect(corpus: Sequence[Text]) -> set[str]:
    """Stems that are quoted in `beyond` or `outside` more often than they stand in a heading or a whole reading."""
    balance = Counter[str]()
    for text in corpus:
        for heading in (line for line in text.markdown.split("\n") if line.startswith("#")):
            balance.subtract({token.stem for token in tokenised(heading)})
        for line in (own for own in text.lines if own.reading):
            quoted = re.findall(r'(?:beyond|outside)\("(.*?)"\)', line.reading)
            balance.update({token.stem for token in tokenised(" ".join(quoted))})
            balance.subtract(() if quoted else {token.stem for token in tokenised(line.text)})
    return {stem for stem, count in balance.items() if count > 0}
