"""One clause being read: its tokens, each to be used once, and the topic that it inherits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from scout_tui.engine.claims.body import Body
from scout_tui.engine.claims.claims import Claim, Scope, Seeds, Statistic, Subject
from scout_tui.engine.claims.reading.clauses.segments import VERBS, Segment
from scout_tui.engine.claims.reading.picks import Pick
from scout_tui.engine.claims.reading.words.tokens import Token, at, has, span_of
from scout_tui.engine.design import Metric

MOST_CLAIMS = 400


class Unreadable(Exception):
    """A clause cannot be tied to the evidence, for this reason and at these tokens."""

    def __init__(self, why: str, *tokens: Token) -> None:
        self.why, self.tokens = why, tokens


@dataclass(frozen=True)
class Names:
    """What some words name. Several names of one kind are each meant."""

    methods: tuple[str, ...] = ()
    metrics: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    picks: tuple[Pick, ...] = ()
    seeds: Seeds | None = None

    def but(self, **changes: Any) -> "Names":
        return replace(self, **changes)

    def over(self, other: "Names") -> "Names":
        """These names, with the gaps filled from `other`."""
        return Names(
            self.methods or other.methods,
            self.metrics or other.metrics,
            self.conditions or other.conditions,
            self.picks or other.picks,
            self.seeds or other.seeds,
        )


Options = tuple[tuple[Subject, ...], ...]
"""The things that some words could be about, the likeliest first."""


@dataclass(frozen=True)
class Topic:
    """What earlier words have settled, for later ones to lean on."""

    names: Names = Names()
    versus: Names | None = None
    """The other side of the last comparison."""
    contrast: tuple[Subject, ...] = ()
    measured: Options = ()
    """What an interval that follows would be of."""
    figured: Options = ()
    """What a bare figure that follows would be of."""
    statistic: Statistic = "mean"
    total: int | None = None
    unit: str = ""
    """Of the last figure, for an interval that leaves it out."""
    side_by_side: tuple[Names, Names] | None = None
    """What the last two figures were of, where they differ in one name."""
    pinned: Names = Names()
    """What a heading or a lead-in named, which lasts from sentence to sentence; likewise the statistic."""
    usual: Statistic = "mean"
    lost: bool = False
    """Whether the last subject was not understood, so that nothing may lean on it."""
    predicate: tuple[Token, ...] = ()
    """The last clause, for "but the clone did not"."""
    mentioned: tuple[str, ...] = ()
    """The last two methods named, for "the former" and "the latter"."""


class Frame:
    def __init__(self, segment: Segment, topic: Topic, body: Body, sentence: Sequence[Token]) -> None:
        self.body, self.topic, self.sentence = body, topic, sentence
        self.joint = segment.joint
        self.original = segment.tokens
        self.tokens = list(segment.tokens)
        self.span = span_of(segment.tokens)
        self.has_verb = has(self.tokens, *VERBS)
        self.claims: list[Claim] = []
        self.own = Names()
        """The names in this clause; for a comparison, those of its first side."""
        self.asides: dict[int, Topic] = {}
        """The topic for what is in brackets after a token, by where that token starts."""
        self.settled = False
        """Whether a claim about results has been made."""

    def has(self, *names: str) -> bool:
        return has(self.tokens, *names)

    def peek(self, *names: str) -> Token | None:
        return next((token for token in self.tokens if token.is_(*names)), None)

    def take(self, *names: str) -> Token | None:
        if token := self.peek(*names):
            self.tokens.remove(token)
        return token

    def take_all(self, *names: str) -> list[Token]:
        taken = [token for token in self.tokens if token.is_(*names)]
        self.tokens = [token for token in self.tokens if not token.is_(*names)]
        return taken

    def beside(self, token: Token, step: int) -> Token:
        """The token that stood `step` places after this one; nothing, for an item of a list."""
        if token not in self.original:
            return at((), 0)
        return at(self.original, self.original.index(token) + step)

    def before(self, token: Token) -> Token:
        return self.beside(token, -1)

    def after(self, token: Token) -> Token:
        return self.beside(token, 1)

    def swap(self, old: Token, new: Token) -> None:
        """Reads one token as another from here on."""
        self.tokens = [new if token == old else token for token in self.tokens]
        self.original = tuple(new if token == old else token for token in self.original)

    def drop(self, *tokens: Token | None) -> None:
        self.tokens = [token for token in self.tokens if token not in tokens]

    def metric(self, names: Names) -> Metric:
        """The first metric named, or else the headline."""
        return self.body.metrics[names.metrics[0]] if names.metrics else self.body.files[0].design.headline

    def levels(self, names: Names) -> list[Subject]:
        """The results that the names stand for."""
        return [Subject(scope) for scope in self.scopes(names)]

    def negated(self) -> bool:
        """Uses up the clause's negation."""
        negations = self.take_all("NEG", "NO")
        if len(negations) > 1:
            raise Unreadable("It has more than one negation.", *negations)
        return bool(negations)

    def claim(self, *claims: Claim, marked: Iterable[Token | None] = ()) -> None:
        tokens = [token for token in marked if token]
        self.claims += [replace(claim, span=span_of(tokens) if tokens else self.span) for claim in claims]
        self.settled = True

    def inherited(self, whole_number: bool = False) -> Names:
        """The topic's names, less those that do not carry into a clause like this one."""
        names = self.topic.names
        if self.topic.lost and not self.own.methods:
            raise Unreadable("It names no method, and what it refers back to was not understood.")
        if not whole_number and any(self.body.metrics[name].role == "cost" for name in names.metrics):
            names = replace(names, metrics=())
        if self.has("MEAN") or (
            self.own.methods
            and self.has_verb
            and names.seeds
            and names.seeds.kind != "named"
            and names.seeds != self.topic.pinned.seeds
        ):
            names = replace(names, seeds=None)
        return names

    def scopes(self, names: Names) -> list[Scope]:
        """One scope for each combination of the names."""
        body = self.body
        picks = names.picks or (Pick(body.every_file),)
        if absent := next((pick for pick in picks if not pick.files), None):
            said = " and ".join(f"{name.replace('_', ' ')} {value}" for name, value in absent.stated)
            marks = [token for token in self.original if token.kind == "PICK"]
            raise Unreadable(f"No session in the evidence has {said or 'that setting'}.", *marks)
        choices = (picks, names.methods or (None,), names.conditions or (None,), names.metrics or (None,))
        if len(choices[0]) * len(choices[1]) * len(choices[2]) * len(choices[3]) > MOST_CLAIMS:
            raise Unreadable("It covers too many results at once.")
        scopes = []
        for pick, method, condition, metric in product(*choices):
            files = body.files_with(method, pick.files)
            if files or len(picks) == 1:
                headline = body.files[min(files or pick.files)].design.headline.name
                scopes.append(Scope(method, metric or headline, condition, files, names.seeds))
        return scopes

    def settle(self, names: Names, subjects: Sequence[Subject], **changes: Any) -> None:
        """Makes what this clause spoke of the topic for what follows."""
        about = (tuple(subjects),) if subjects else ()
        fresh: dict[str, Any] = {
            "names": names,
            "measured": about,
            "figured": about,
            "statistic": "mean",
            "total": None,
            "unit": "",
            "lost": False,
        }
        self.topic = replace(self.topic, **{**fresh, **changes})
