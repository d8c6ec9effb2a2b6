"""The things that a report can name, and where a passage names them: by parts, stems and abbreviations."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache
from itertools import combinations, product

from engine.claims.body import Body
from engine.claims.notation.readings import Part
from engine.claims.reading.tokens import Token, spelt_out, stem, tokenised
from engine.claims.scopes import Axis
from engine.claims.selections import name_part, session_parts
from engine.evidence.settings import OneOf, Value

Nicknames = Mapping[str, Sequence[str]]

LONGEST_NAME = 8
LINKS = frozenset(("with", "plus", "+", "the", "a", "of", "(", "/", "*", "@", "use", "=", "'s", "rank"))
"""What may stand between the parts of one name: "ResNet-18 with the augmentation"."""
SAME_PART = {"no": ("without", "wo"), "wo": ("without", "no")}
OFF, ON = frozenset(("no", "without", "off", "remov")), frozenset(("with", "on", "under", "add"))
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+")


class Kind(IntEnum):
    METHOD = 0
    CONDITION = 1
    METRIC = 2
    SESSION = 3
    SETTING = 4


@dataclass(frozen=True)
class Name:
    kind: Kind
    name: str
    """As the notation has it; for a session, its file's name."""
    phrases: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()
    values: tuple[Value, ...] = ()
    """For a session, those of the settings that set it apart."""


@dataclass(frozen=True)
class Mention:
    name: int
    """Its place among the names."""
    start: int
    end: int
    """Places among the tokens."""
    parts: frozenset[int] = frozenset()
    share: float = 1.0
    """How much of the name is there."""
    loose: bool = False
    """Whether it rests on an abbreviation."""
    best: bool = True
    """Whether no other name of its kind fits these words better."""
    sole: bool = True
    """Whether no other fits them as well."""
    covered: bool = False
    """Whether it lies inside a longer name of another kind."""

    @property
    def places(self) -> range:
        return range(self.start, self.end)

    @property
    def fit(self) -> tuple[int, bool, float]:
        return self.end - self.start, not self.loose, self.share


@dataclass(frozen=True)
class Named:
    """A passage's tokens and mentions. A number that is part of a name is no longer a number."""

    tokens: tuple[Token, ...]
    mentions: tuple[Mention, ...]

    def leading(self) -> Iterator[Mention]:
        return (mention for mention in self.mentions if mention.best and not mention.covered)


class Names:
    def __init__(self, body: Body, nicknames: Nicknames | None = None) -> None:
        self.body = body
        nicknames = nicknames or {}
        self.all = [
            replace(name, phrases=(*name.phrases, *nicknames.get(name.name, ()), *_aliases(body, name.name)))
            for name in _names(body)
        ]
        self.of = {kind: [place for place, name in enumerate(self.all) if name.kind is kind] for kind in Kind}
        self.place = {(name.kind, name.name): place for place, name in enumerate(self.all)}
        self._spellings: dict[str, list[Mention]] = {}
        self._abbreviated: dict[str, list[Mention]] = {}
        self._contracted: dict[str, list[tuple[re.Pattern[str], Mention]]] = {}
        self._initials: dict[str, list[Mention]] = {}
        for place, name in enumerate(self.all):
            self._index(place, name)
        self.find = lru_cache(512)(self._find)

    def _index(self, place: int, name: Name) -> None:
        whole = Mention(place, 0, 0, frozenset(range(len(name.parts))))
        for phrase in name.phrases:
            tokens = tokenised(re.sub(r"(?i)^the ", "", phrase))
            for key in dict.fromkeys("".join(own) for own in zip(*map(_pieces, tokens), strict=True)):
                self._spellings.setdefault(key, []).append(whole)
        for start, end in combinations(range(len(name.parts) + 1), 2):
            some = replace(whole, parts=frozenset(range(start, end)), share=(end - start) / len(name.parts))
            text = "".join(name.parts[start:end])
            for key in dict.fromkeys((text, stem(text), *SAME_PART.get(text, ()))):
                self._spellings.setdefault(key, []).append(some)
            if text.isalpha() and end - start == 1:
                self._abbreviate(text, replace(some, loose=True))
        if len(name.parts) > 1:
            first, *rest = name.parts
            for key in ("".join(part[0] for part in name.parts), first[0] + "".join(rest)):
                self._initials.setdefault(key, []).append(replace(whole, loose=True))

    def _abbreviate(self, part: str, mention: Mention) -> None:
        """A part may be short for a word (`acc`, `ppl`), and a word for a part ("Net-T" for `net_tiny`)."""
        self._abbreviated.setdefault(part, []).append(mention)
        if len(part) > 2 and set(part).isdisjoint("aeiouy"):
            self._contracted.setdefault(part[0], []).append((re.compile("".join(f"{c}.*" for c in part)), mention))
        if min(mention.parts) > 0:
            self._spellings.setdefault(part[0], []).append(mention)

    def _find(self, text: str) -> Named:
        tokens = tokenised(text)
        hits: dict[int, list[Mention]] = {}
        for hit in self._hits(tokens):
            hits.setdefault(hit.name, []).append(hit)
        mentions = self._ranked([m for own in hits.values() for m in self._joined(own, tokens)])
        mentions = [found for own in mentions for found in self._negated(own, tokens)]
        mentions = sorted([*mentions, *self._switched(mentions, tokens)], key=lambda own: (own.start, own.name))
        in_names = {
            place
            for mention in mentions
            if mention.best and not mention.loose and self.all[mention.name].kind is not Kind.SESSION
            if any(tokens[place].is_word for place in mention.places) and len(mention.places) > 1
            for place in mention.places
        }
        tokens = tuple(replace(token, number=None) if i in in_names else token for i, token in enumerate(tokens))
        kept = (m for m in mentions if self.all[m.name].kind is not Kind.SESSION or m.start not in in_names)
        return Named(tokens, tuple(kept))

    def _negated(self, mention: Mention, tokens: tuple[Token, ...]) -> list[Mention]:
        """What is "non-IID" is any name of its kind but `iid`."""
        if not mention.start or tokens[mention.start - 1].stem != "non":
            return [mention]
        others = [place for place in self.of[self.all[mention.name].kind] if place != mention.name]
        span = mention.start - 1, mention.end
        return [Mention(place, *span, loose=True, sole=len(others) == 1) for place in others if mention.best]

    def _switched(self, mentions: list[Mention], tokens: tuple[Token, ...]) -> Iterator[Mention]:
        """Where a setting is zero in some sessions, "without the bonus" names those and "with the bonus" the rest."""
        for mention in mentions:
            name = self.all[mention.name]
            values = [self.body.setting(file, name.name) for file in range(len(self.of[Kind.SESSION]))]
            around = tokens[max(0, mention.start - 2) : mention.start] + tokens[mention.end : mention.end + 2]
            if name.kind is Kind.SETTING and 0 in values and any(values) and not any(own.number for own in around):
                words = {token.stem for token in around}
                for place, value in zip(self.of[Kind.SESSION], values, strict=True):
                    if bool(words & OFF) == (value == 0) and words & (OFF | ON):
                        yield Mention(place, mention.start, mention.end, loose=True)

    def _hits(self, tokens: tuple[Token, ...]) -> Iterator[Mention]:
        pieces = [_pieces(token) for token in tokens]
        for start, token in enumerate(tokens):
            spelt = stems = initials = ""
            for end in range(start + 1, min(start + LONGEST_NAME, len(tokens)) + 1) if pieces[start][0] else ():
                last, (text, root) = tokens[end - 1], pieces[end - 1]
                if last.text in ",;:":
                    break
                spelt, stems = spelt + text, stems + root
                initials += text[0] if last.is_word and len(text) > 2 else "?"
                found = [hit for key in (spelt, stems) for hit in self._spellings.get(key, ()) if text]
                found += self._abbreviated.get(initials, ()) if 1 < len(initials) < 5 else ()
                yield from (replace(hit, start=start, end=end) for hit in found)
            word = spelt_out(token.text)
            found = [hit for size in range(3, len(word)) for hit in self._abbreviated.get(word[:size], ())]
            found += self._initials.get(word, ()) if token.text.isupper() else ()
            found += [hit for part, hit in self._contracted.get(word[0], ()) if len(word) > 5 and part.fullmatch(word)]
            yield from (replace(hit, start=start, end=start + 1) for hit in found)
            after = pieces[start + 1][0] if start + 1 < len(tokens) else ""
            for i, j in product(range(3, min(len(word), 6)), range(3, min(len(after), 6) + 1)):  # logreg
                blends = self._abbreviated.get(word[:i] + after[:j], ())
                yield from (replace(hit, start=start, end=start + 2) for hit in blends)
            for place in self.of[Kind.SESSION]:
                if any(_is_value(token, value) for value in self.all[place].values):
                    yield Mention(place, start, start + 1)

    def _joined(self, hits: list[Mention], tokens: tuple[Token, ...]) -> Iterator[Mention]:
        """One name's hits, with neighbouring parts made one mention."""
        kept: list[Mention] = []
        for hit in sorted(hits, key=lambda hit: (hit.loose, -len(hit.places), -hit.share)):
            if all(hit.end <= other.start or other.end <= hit.start for other in kept):
                kept.append(hit)
        mentions: list[Mention] = []
        size = len(self.all[hits[0].name].parts)
        for hit in sorted(kept, key=lambda hit: hit.start):
            last = mentions[-1] if mentions else None
            between = tokens[last.end : hit.start] if last else ()
            if last and size and not last.parts & hit.parts and len(between) < 3 and {t.stem for t in between} <= LINKS:
                parts = last.parts | hit.parts
                mentions[-1] = replace(
                    last, end=hit.end, parts=parts, share=len(parts) / size, loose=last.loose and hit.loose
                )
            else:
                mentions.append(hit)
        for mention in mentions:
            first = tokens[mention.start]
            slight = (
                len(first.text) == 1
                or (len(first.text) < 3 and not first.text.isupper())
                or first.in_digits
                or first.stem == "without"
            )
            if mention.share == 1 or len(mention.places) > 1 or not slight:
                yield mention

    def _ranked(self, mentions: list[Mention]) -> list[Mention]:
        at: dict[int, list[Mention]] = {}
        for mention in mentions:
            for place in mention.places:
                at.setdefault(place, []).append(mention)
        ranked = []
        for mention in sorted(mentions, key=lambda mention: (mention.start, mention.name)):
            others = [other for place in mention.places for other in at[place] if other.name != mention.name]
            rivals = [other.fit for other in others if self.all[other.name].kind is self.all[mention.name].kind]
            covered = any(
                other.share == 1 and not other.loose and set(mention.places) < set(other.places) for other in others
            )
            best, sole = all(fit <= mention.fit for fit in rivals), all(fit < mention.fit for fit in rivals)
            ranked.append(replace(mention, best=best, sole=sole, covered=covered))
        return ranked

    def selecting(self, places: Sequence[int]) -> tuple[Part, ...]:
        """The parts of a selection that pick these names, which are of one kind."""
        if not places:
            return ()
        kind, names = self.all[places[0]].kind, tuple(self.all[place].name for place in places)
        if kind is Kind.SESSION:
            return session_parts(self.body, [self.of[kind].index(place) for place in places])
        return (name_part(self.body, Axis[kind.name], names),)


def _pieces(token: Token) -> tuple[str, str]:
    """What it adds to a name as spelt, and to a name by stems. A sign adds nothing."""
    spelt = spelt_out(token.text) if any(map(str.isalnum, token.text)) else ""
    return spelt, token.stem if token.is_word else spelt


def _is_value(token: Token, value: Value) -> bool:
    if isinstance(value, str):
        return token.text.lower() == value
    return token.number is not None and token.number.value / (100 if token.number.percent else 1) == value


def parts_of(name: str) -> tuple[str, ...]:
    return tuple(spelt_out(part) for part in _PART.findall(name))[:LONGEST_NAME]


def _aliases(body: Body, name: str) -> Iterator[str]:
    return (alias for file in body.files for alias in file.aliases.get(name, ()))


def _names(body: Body) -> Iterator[Name]:
    for method in body.methods.values():
        yield Name(Kind.METHOD, method.name, (method.name, method.label, *method.words), parts_of(method.name))
    for condition in body.conditions.values():
        yield Name(Kind.CONDITION, condition.name, (condition.name, *condition.words), parts_of(condition.name))
    for metric in body.metrics.values():
        parts = parts_of(metric.name) if metric.role in ("result", "cost") else ()
        yield Name(Kind.METRIC, metric.name, (metric.name, metric.label, *metric.words), parts)
    for file in range(len(body.files)) if len(body.files) > 1 else ():
        name, apart = body.file_name(file), body.distinction(file)
        phrases: tuple[str, ...] = (
            f"session {file + 1}",
            name,
            *([name.removesuffix(".toml")] if "file" in apart else []),
        )
        if (summary := body.files[file].summary) and "summary" in apart:  # "best" alone is an everyday word
            phrases += (f"summary {summary}", *(f"{summary} {noun}" for noun in ("value", "checkpoint")))
        values = tuple(value for key, value in apart.items() if key not in ("file", "summary"))
        yield Name(Kind.SESSION, name, phrases, values=values)
    for setting in body.settings.values():
        yield Name(Kind.SETTING, setting.name, (setting.label, *setting.words))
        for choice in setting.presets if isinstance(setting, OneOf) else ():
            yield Name(Kind.SETTING, f"{setting.name}={choice}", (str(choice),))
    for name in ("seeds", "round", "rounds", "step"):
        if name not in body.settings and (name == "seeds" or body.setting(0, name) is not None):
            yield Name(Kind.SETTING, name, (name,))
