"""The ways in which a table's figures may be meant. The one that explains most of them is the table's convention."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from engine.claims.body import FAILED
from engine.claims.findings import Verdict
from engine.claims.judging.judge import Judge
from engine.claims.notation import readings as r
from engine.claims.notation.readings import Statistic as S
from engine.claims.reading.interpretation import numbers_in
from engine.claims.scopes import Untied
from engine.claims.tables.cells import Figures, in_percent
from engine.claims.tables.labels import Label, Role, value_of
from engine.claims.tables.layout import Entry
from engine.claims.tables.subjects import ON_ITS_OWN, Subject, Subjects

SAMPLED = 12
"""A convention is chosen on so many of a column's cells."""
STATISTICS: Mapping[Role | None, tuple[S, ...]] = {
    Role.INTERVAL: (S.CI, S.MARGIN),
    Role.SD: (S.SD,),
    Role.SE: (S.SE,),
    Role.LOW: (S.LOW,),
    Role.HIGH: (S.HIGH,),
    Role.RANGE: (S.RANGE, S.SPREAD),
    Role.WORST: (S.WORST, S.WORST_SEED, S.RANGE),
    Role.BEST: (S.BEST, S.BEST_SEED),
    Role.MIN: (S.MIN, S.RANGE),
    Role.MAX: (S.MAX,),
    Role.MEDIAN: (S.MEDIAN,),
    Role.SEEDS: (S.SEEDS,),
    Role.P: (S.P, S.P_T),
}
NOT_RATES = (S.SEEDS, S.TRIALS, S.TOTAL, S.P, S.P_T, S.WORST_SEED, S.BEST_SEED, "ratio", "runs")
SPREADS = {Role.SD: S.SD, Role.SE: S.SE, Role.INTERVAL: S.MARGIN}


class Way(NamedTuple):
    """One way to take a cell."""

    name: Hashable
    """The same for cells that are taken in the same way."""
    subject: Subject
    claims: tuple[r.Claim, ...]


class Taken(NamedTuple):
    way: Way
    explained: int
    """How many cells of its kind it explains, of how many."""
    among: int


class Conventions:
    def __init__(self, entries: Sequence[Entry], caption: Label, judge: Judge) -> None:
        self._caption, self._judge = caption, judge
        self._subjects = Subjects(entries, caption, judge.body)
        self._percents: set[str] = set()
        groups: dict[Hashable, list[Entry]] = {}
        for entry in entries:
            metric = entry.label.parts.get("metric") if entry.role in (None, Role.MEAN) else None
            groups.setdefault((entry.column, entry.role, metric, entry.label.setting), []).append(entry)
        self.taken: dict[Entry, Taken] = {}
        for _ in range(2):  # the second time with what the first has shown of the whole table
            for group in sorted(groups.values(), key=lambda own: _turn(own[0].role)):
                self._settle(group)
            guesses = Counter(way.subject.guess for way, _, _ in self.taken.values() if self.holds(way.claims))
            self._subjects.usual = next((guess for guess, count in guesses.most_common(1) if count > 1), ())

    def holds(self, claims: Sequence[r.Claim]) -> bool:
        return all(self._judge.rule(claim).verdict is Verdict.SUPPORTED for claim in claims)

    def is_guess(self, way: Way) -> bool:
        return not set(way.subject.guess) <= set(self._subjects.usual)

    def _settle(self, group: list[Entry]) -> None:
        sample = group[:SAMPLED]
        ways = {entry: {way.name: way for way in islice(self._ways(entry), 1)} for entry in group}
        if max((scores := self._scores([ways[entry] for entry in sample])).values(), default=0) * 2 <= len(sample):
            ways = {entry: {way.name: way for way in self._ways(entry)} for entry in group}  # not just the plainest
            scores = self._scores([ways[entry] for entry in sample])
        for best, explained in scores.most_common(1):
            chosen = {entry: ways[entry][best] for entry in group if best in ways[entry]}
            if explained < 2 <= len(sample) and any(map(self.is_guess, chosen.values())):  # one match may be chance
                plainest, explained = next(iter(scores.items()))
                chosen = {entry: ways[entry][plainest] for entry in group if plainest in ways[entry]}
            for entry, way in chosen.items():
                self.taken[entry], self._subjects.settled[entry] = Taken(way, explained, len(sample)), way.subject
                if entry.role in (None, Role.MEAN) and self._in_percent(entry, way.subject):
                    self._percents |= self._metrics(way.subject)

    def _scores(self, cells: list[dict[Hashable, Way]]) -> Counter[Hashable]:
        """How many cells each way explains, up to the first that explains most."""
        scores = Counter[Hashable]()
        for name in dict.fromkeys(name for ways in cells for name in ways):
            scores[name] = sum(self._explains(ways[name]) for ways in cells if name in ways)
            if scores[name] * 2 > len(cells):
                break
        return scores

    def _explains(self, way: Way) -> bool:
        """A 0 or a "yes" would bear out almost any guess."""
        telling = any(number.telling for number in numbers_in(way.claims[0]))
        return self.holds(way.claims) and (telling or not self.is_guess(way))

    def _metrics(self, subject: Subject) -> set[str]:
        try:
            selections = (node for node in r.walk(subject.quantity) if isinstance(node, r.Selection))
            return {self._judge.scope(selection).cells[0].metric for selection in selections}
        except Untied:
            return set()

    def _in_percent(self, entry: Entry, subject: Subject) -> bool:
        """A rate that is stored as a fraction is shown in percent if its labels say so, or its other figures do."""
        figures, metrics = entry.figures or Figures(), self._metrics(subject)
        large = isinstance(figures.main, r.Number) and 1.5 < abs(figures.main.value) <= 100 and not figures.out_of
        shown = entry.label.percent or large or metrics <= self._percents
        return figures.percent or (shown and any(map(self._judge.body.is_fraction, metrics)))

    def _ways(self, entry: Entry) -> Iterator[Way]:
        figures, key = entry.figures, entry.beside.setting
        if key and not (key == "seeds" and figures and isinstance(figures.main, r.Number)):
            values = tuple(value_of(own) for own in entry.cell.plain.replace("–", "-").split(", "))
            session = (part for part in entry.above.parts.values() if part.key and part.key != key)
            yield Way("setting", Subject(r.Selection()), (r.Used((r.Part(key, values), *session)),))
        elif figures:
            for subject in self._subjects.of(entry):
                for how, claims in self._claims(entry, figures, subject):
                    yield Way((subject.how, subject.guess, how), subject, claims)

    def _claims(
        self, entry: Entry, figures: Figures, subject: Subject
    ) -> Iterator[tuple[Hashable, tuple[r.Claim, ...]]]:
        of, role = subject.quantity, entry.role
        if figures.main is None:
            bar = next((token.number for token in entry.above.rest if token.in_digits), None)
            if role is Role.SIGNIFICANT:
                yield role, (r.Has(r.Quality.DETECTED if figures.answer else r.Quality.UNDETECTED, of),)
            elif role is Role.MET:
                yield role, (r.Met(of, bar) if figures.answer else r.Not(r.Met(of, bar)),)
            return
        percent = self._in_percent(entry, subject)
        for how, quantity in _quantities(entry, figures, of):
            scaled = (percent and how not in NOT_RATES) or how in ("change", "cut")
            main = in_percent(figures.main) if scaled else figures.main
            more = {
                r.Summary(S.TRIALS if how is S.TOTAL else S.SEEDS, of): figures.out_of,
                r.Summary(S.BEST_SEED if role in (Role.BEST, Role.MAX) else S.WORST_SEED, of): figures.seed,
                of: figures.share,
            }
            extra = (r.Comparison(other, r.Relation.IS, figure) for other, figure in more.items() if figure)
            yield how, (r.Comparison(quantity, figures.relation, main), *extra)

    def companions(self) -> dict[Entry, tuple[r.Claim, bool]]:
        """What each ± or bracket claims, and whether the table bears that convention out."""
        found: dict[Entry, tuple[r.Claim, bool]] = {}
        said = self._caption.roles.union(*(entry.label.roles for entry in self.taken))
        spreads = [statistic for role, statistic in SPREADS.items() if role in said] or list(SPREADS.values())
        pairs = [S.CI] if Role.INTERVAL in said else [S.RANGE] if Role.RANGE in said else [S.CI, S.RANGE]
        cells = {entry: entry.figures for entry in self.taken if entry.figures}
        for statistics, given in (
            (spreads, {entry: own.spread for entry, own in cells.items() if own.spread}),
            (pairs, {entry: own.pair for entry, own in cells.items() if own.pair}),
        ):
            ways = [{entry: self._companion(entry, own, given[entry]) for entry in given} for own in statistics]
            explained = [sum(self.holds([claim]) for claim in way.values()) for way in ways]
            borne_out = max(explained) * 2 >= len(given) or (len(ways) == 1 and len(given) < 3)
            found |= {entry: (claim, borne_out) for entry, claim in ways[explained.index(max(explained))].items()}
        return found

    def _companion(self, entry: Entry, statistic: S, figure: r.Number | r.Span) -> r.Claim:
        subject = self.taken[entry].way.subject
        figure = in_percent(figure) if self._in_percent(entry, subject) else figure
        return r.Comparison(r.Summary(statistic, subject.quantity), r.Relation.IS, figure)


def _turn(role: Role | None) -> int:
    """Means are settled first, then differences, and then the figures that speak of those."""
    return 0 if role in (None, Role.MEAN) else 1 if role in ON_ITS_OWN else 2


def _quantities(entry: Entry, figures: Figures, of: r.Quantity) -> Iterator[tuple[Hashable, r.Quantity]]:
    main, role = figures.main, entry.role
    is_count = isinstance(main, r.Number) and main.step == 1 and not figures.percent
    if (metric := entry.label.parts.get("metric")) and metric.names == (FAILED.name,):
        yield "runs", r.Count(r.Counted.SEEDS, r.Comparison(of, r.Relation.IS, r.Number("1")))
    elif role in STATISTICS or isinstance(main, r.Span):
        statistics = STATISTICS.get(role, (S.CI, S.RANGE))
        yield from (
            (own, r.Summary(own, of)) for own in statistics if isinstance(main, r.Span) == (own in (S.CI, S.RANGE))
        )
    elif isinstance(of, r.Arithmetic) and role in ON_ITS_OWN:
        ratio = r.Ratio(of.left, of.right)
        yield ("ratio", ratio) if role is Role.RATIO else ("gap", of)
        if figures.percent or entry.label.percent:
            yield "change", replace(ratio, change=True)
            yield "cut", r.Arithmetic(r.Number("1"), r.Operator.MINUS, ratio)
    elif role in ON_ITS_OWN:
        yield from [("mean", of)] * (figures.out_of is None)
        yield from [(S.TOTAL, r.Summary(S.TOTAL, of))] * is_count
        if is_count and metric and isinstance(of, r.Selection):  # "episodes" beside counts of them
            yield S.TRIALS, r.Summary(S.TRIALS, r.Selection(tuple(part for part in of.parts if part != metric)))
