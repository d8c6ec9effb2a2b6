"""Of the ways in which a table's labels and figures may be meant, the one that explains most of the figures."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import islice
from typing import NamedTuple

from engine.claims.findings import Verdict
from engine.claims.judging.judge import Judge
from engine.claims.notation import readings as r
from engine.claims.tables.entries import Entry
from engine.claims.tables.labels import Label, Role
from engine.claims.tables.nicknames import tied
from engine.claims.tables.subjects import ON_ITS_OWN, PLAIN, Subjects
from engine.claims.tables.ways import Way, WayName, Ways

PLAINEST = 3
"""Further ways are tried only if none of so many explains most figures."""
SAMPLED = 12
"""A convention is chosen on so many of a column's figures."""


class Taken(NamedTuple):
    way: Way
    holds: bool
    explained: int
    """How many figures of its kind it explains, of how many."""
    among: int


class Conventions:
    def __init__(self, entries: Sequence[Entry], captions: Sequence[Label], judge: Judge) -> None:
        self._entries, self._judge = entries, judge
        self.subjects = Subjects(entries, captions, judge.body)
        self.ways = Ways(self.subjects, captions, judge)
        self.subjects.tie(tied(entries, self.subjects, judge))
        self.taken: dict[Entry, Taken] = {}
        self._settle_all()
        guesses = Counter(own.way.subject.guess for entry, own in self.taken.items() if own.holds and not _turn(entry))
        self.subjects.usual = next((guess for guess, count in guesses.most_common(1) if count > 1), ())
        self._settle_all()  # again, with what the whole table has shown

    def is_guess(self, way: Way) -> bool:
        return not set(way.subject.guess) <= set(self.subjects.usual)

    def _holds(self, way: Way) -> bool:
        return all(map(self._judge.supports, way.claims))

    def _settle_all(self) -> None:
        groups: dict[Hashable, list[Entry]] = {}
        for entry in sorted(self._entries, key=_turn):
            groups.setdefault(self._kind(entry), []).append(entry)
        self.taken.clear()
        self.subjects.settled.clear()
        for group in groups.values():
            self._settle(group)

    def _kind(self, entry: Entry) -> Hashable:
        """Figures of a kind share a convention: a column, a row that says what it holds, or every ± of the table."""
        if entry.lead and entry.figure and entry.role not in ON_ITS_OWN and entry.figure.link != "/":
            return (
                entry.role,
                entry.figure.link,
                isinstance(entry.figure.value, r.Span),
                entry.figure.is_answer,
                entry.figure.words,
                _turn(entry),
            )
        metric = self.subjects.parts(entry).get("metric") if entry.role in ON_ITS_OWN else None
        if entry.above.roles and entry.role is Role.DIFFERENCE and entry.figure and entry.figure.signed:
            metric = None  # a column of signed changes runs one way round
        by_row = any(
            own.roles or own.setting or "metric" in {*own.parts, *self.subjects.tied.get(own, ())}
            for own in entry.beside.values()
        )
        line = None if by_row and not entry.above.roles else entry.column
        return line, entry.slot, entry.role, metric, entry.setting, entry.lead and self._kind(entry.lead)

    def _settle(self, group: list[Entry]) -> None:
        sample = group[:SAMPLED]
        ways = [{way.name: way for way in islice(self.ways.of(entry), PLAINEST)} for entry in sample]
        if max((scores := self._scores(ways)).values(), default=0) * 2 <= len(sample):  # not just the plainest
            ways = [{way.name: way for way in self.ways.of(entry)} for entry in sample]
            scores = self._scores(ways)
        for best, explained in scores.most_common(1):
            if explained < 2 <= len(sample) and any(self.is_guess(own[best]) for own in ways if best in own):
                best, explained = next(iter(scores.items()))  # one match may be chance
            rulings = (self._judge.rule(own[best].claims[0]) for own in ways if best in own)
            among = sum(own.verdict is Verdict.SUPPORTED or (own.verdict.flagged and not own.parts) for own in rulings)
            for entry in group:
                if way := next((way for way in self.ways.of(entry) if way.name == best), None):
                    self.taken[entry] = Taken(way, self._holds(way), explained, among)
                    if explained > self.is_guess(way) or (among < 3 and not self.is_guess(way)):
                        self.subjects.settled[entry] = way.subject
                    if best[-1] == "mean" and self._holds(way) and self.ways.in_percent(entry, way.subject):
                        self.ways.percents.add(self.ways.metric(way.subject))

    def _scores(self, cells: list[dict[WayName, Way]]) -> Counter[WayName]:
        """How many figures each way explains, up to the first that explains most. A 0 would bear out any guess."""
        scores = Counter[WayName]()
        for name in dict.fromkeys(name for ways in cells for name in ways):
            holding = [ways[name] for ways in cells if name in ways and self._holds(ways[name])]
            telling = sum(weight(way) > 1 or not self.is_guess(way) for way in holding)
            scores[name] = len(holding) if telling > 1 else telling
            if scores[name] == len(cells) or (len(scores) >= PLAINEST and max(scores.values()) * 2 > len(cells)):
                break
        return scores


def weight(way: Way) -> int:
    """How much it shows that the way holds: 1 for a 0, a "yes" or a p-value, 2 for two digits, and 5 for more."""
    match way.claims[0]:
        case r.Used():
            return 3
        case r.Comparison(r.Summary(r.Statistic.P | r.Statistic.P_T)):
            return 1
        case r.Comparison(right=r.Number() as figure) | r.Comparison(right=r.Span(figure)):
            if figure.telling and figure.value != 100:
                return 5 if len(figure.digits.replace(".", "").lstrip("-0")) > 2 else 2
    return 1


def _turn(entry: Entry) -> int:
    """Means are settled first, then differences, and then the figures that speak of those."""
    turn = 0 if entry.role in PLAIN else 1 if entry.role in ON_ITS_OWN else 2
    return turn + (entry.lead is not None and _turn(entry.lead) >= turn)
