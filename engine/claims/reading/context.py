"""What a passage inherits from the text before it."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum

from engine.claims.document import Block, Kind, Passage
from engine.claims.notation import readings as r
from engine.claims.reading import names as n
from engine.claims.scopes import MOMENT_KEYS, RUN_KEYS, Axis, Scope, Untied, scope_of

LONGEST = 1200
"""Characters in a sentence that is still read. Context is cut to this too."""
Keys = frozenset[tuple[n.Kind, str]]


@dataclass(frozen=True)
class Topic:
    """What a reading is about, and what it says of that."""

    first: Keys = frozenset()
    last: Keys = frozenset()
    """The subjects of its first and its last claim."""
    all: Keys = frozenset()
    against: Keys = frozenset()
    """The other side of its last comparison."""
    terms: frozenset[str] = frozenset()
    """The kinds of claim and quantity in it, which "so does the other" takes up."""


@dataclass(frozen=True)
class Context:
    kind: Kind = Kind.PARAGRAPH
    opens: bool = True
    """Whether it is the first passage of its block."""
    title: str = ""
    headings: tuple[str, ...] = ()
    lead_in: str = ""
    """What introduces its list or table."""
    before: tuple[str, str] = ("", "")
    """The section's last two passages, the later one first."""
    topics: tuple[Topic, Topic] = (Topic(), Topic())
    """Those of the section's last two readings, the later one first."""
    fresh: bool = False
    """Whether the later topic is that of the passage just before."""
    held: Keys = frozenset()
    """Of each kind, the last name that the section spoke of alone."""
    earlier: Keys = frozenset()
    """The same from earlier sections."""

    @property
    def introductions(self) -> tuple[str, ...]:
        """Its headings, and a lead-in that ends in a colon."""
        return (*self.headings, self.lead_in) if self.lead_in.endswith(":") else self.headings


def selected(scope: Scope, names: n.Names) -> dict[n.Kind, frozenset[int] | None]:
    """The names that a selection picks, of each kind; None where it leaves that kind out."""
    sessions = names.of[n.Kind.SESSION]
    picked = {
        n.Kind.METHOD: {names.place[n.Kind.METHOD, cell.method] for cell in scope.cells},
        n.Kind.CONDITION: {names.place[n.Kind.CONDITION, cell.condition] for cell in scope.cells if cell.condition},
        n.Kind.METRIC: {names.place[n.Kind.METRIC, cell.metric] for cell in scope.cells},
        n.Kind.SESSION: {sessions[cell.file] for cell in scope.cells if sessions},
    }
    left_out = {kind for kind in picked if Axis[kind.name] in scope.left_out or not picked[kind]}
    if 0 < len(picked[n.Kind.SESSION]) < len(sessions) and "round" in names.body.varied:
        left_out.discard(n.Kind.SESSION)  # named by its round
    return {kind: None if kind in left_out else frozenset(places) for kind, places in picked.items()}


class Outline:
    """Follows a report from top to bottom. Each passage's topic is handed back through `said`."""

    def __init__(self) -> None:
        self._context = Context()
        self._headings: dict[int, str] = {}
        self._lead_ins: dict[int, str] = {}
        self._started = False

    def through(self, block: Block) -> Iterator[tuple[Passage, Context, str]]:
        """Each passage with its context, and a digest of its headings and of its paragraph so far or table's head."""
        if block.kind in (Kind.HEADING, Kind.RULE):
            self._start_afresh(block)
        depth = block.level + (block.kind is Kind.TABLE)
        lead_ins = {level: text for level, text in self._lead_ins.items() if level < depth}
        self._context = replace(
            self._context, kind=block.kind, opens=True, lead_in=lead_ins.get(max(lead_ins, default=0), "")
        )
        so_far = hashlib.sha256(_line(*self._context.headings, self._context.lead_in))
        for passage in block.passages:
            context, text = self._context, passage.text[:LONGEST]
            if block.kind is Kind.HEADING:
                self._enter(block.level, text)
            else:
                self._context = replace(context, opens=False, before=(text, context.before[0]), fresh=False)
                self._lead_ins = lead_ins | ({} if block.kind is Kind.TABLE else {block.level: text})
            yield passage, context, so_far.hexdigest()[:8]
            if block.kind is not Kind.TABLE or context.opens:
                so_far.update(_line(passage.source))
        self._started = True

    def _start_afresh(self, block: Block) -> None:
        self._headings = {level: text for level, text in self._headings.items() if level < block.level}
        self._lead_ins, old = {}, self._context
        kept = Context(title=old.title, headings=tuple(self._headings.values()), earlier=_over(old.earlier, old.held))
        self._context = Context() if block.kind is Kind.RULE else kept

    def _enter(self, level: int, text: str) -> None:
        if level == 1 and not self._started:
            self._context = replace(self._context, title=text)
        else:
            self._headings[level] = text
            self._context = replace(self._context, headings=tuple(self._headings.values()))

    def said(self, topic: Topic | None) -> None:
        if topic:
            kinds, old = [kind for kind, _ in topic.last], self._context
            alone = frozenset(key for key in topic.last if kinds.count(key[0]) == 1)
            self._context = replace(old, topics=(topic, old.topics[0]), fresh=True, held=_over(old.held, alone))


def topic_of(reading: r.Reading, names: n.Names) -> Topic | None:
    picks = [found for claim in reading if (found := list(_picks(claim, names)))]
    if not picks:
        return None
    against = next((own[-1] for own in reversed(picks) if len(own) > 1), Keys())
    terms = frozenset(term for claim in reading for node in r.walk(claim) for term in _terms(node))
    return Topic(picks[0][0], picks[-1][0], Keys().union(*(pick for own in picks for pick in own)), against, terms)


def _terms(node: r.Node) -> Iterator[str]:
    yield type(node).__name__
    yield from (own for own in vars(node).values() if isinstance(own, StrEnum))
    if isinstance(node, r.Selection):
        yield from (part.key for part in node.parts if part.key in (*RUN_KEYS, *MOMENT_KEYS))


def _picks(claim: r.Claim, names: n.Names) -> Iterator[Keys]:
    selections = list(r.selections_in(claim))
    if isinstance(claim, r.Used) and not claim.everywhere:  # it may name a session
        parts = tuple(part for part in claim.settings if part.key in names.body.varied)
        selections = [r.Selection(parts)] if parts else []
    for selection in selections:
        with suppress(Untied):
            picked = selected(scope_of(selection, names.body), names)
            yield frozenset((kind, names.all[place].name) for kind, own in picked.items() for place in own or ())


def _line(*texts: str) -> bytes:
    return " ".join(" ".join(texts).split()).encode(errors="replace") + b"\n"


def _over(old: Keys, new: Keys) -> Keys:
    kinds = {kind for kind, _ in new}
    return new | {key for key in old if key[0] not in kinds}
