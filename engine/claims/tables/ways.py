"""The claims that one figure may make about a result, the plainest first."""

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from engine.claims.body import FAILED
from engine.claims.judging.judge import Judge
from engine.claims.notation import readings as r
from engine.claims.notation.readings import Statistic as S
from engine.claims.reading.tokens import seeds_from, tokenised
from engine.claims.scopes import Untied
from engine.claims.tables.cells import Figure, in_percent
from engine.claims.tables.entries import Entry
from engine.claims.tables.labels import NONE, Label, Role, value_of
from engine.claims.tables.subjects import ON_ITS_OWN, PLAIN, Subject, Subjects, result_of
from engine.claims.tables.units import factors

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
    Role.SEEDS: (S.SEEDS, S.TRIALS),
    Role.P: (S.P, S.P_T),
    Role.ASIDE: (S.SD, S.SE, S.MARGIN, S.CI, S.RANGE),
}
RELATIONS: dict[Role | None, r.Relation] = {Role.LOW: r.Relation.BELOW, Role.HIGH: r.Relation.ABOVE}
RELATIONS |= dict.fromkeys((Role.BETTER, Role.BEST), r.Relation.BETTER)
RELATIONS |= dict.fromkeys((Role.WORSE, Role.WORST), r.Relation.WORSE)
UNSAID = (Role.DIFFERENCE, Role.RATIO, Role.ASIDE, Role.MEDIAN, Role.MIN, Role.MAX, Role.RANGE, Role.LOW, Role.HIGH)
"""What a figure may say of those beside it, under a heading that is not understood."""
NOT_RATES = (S.SEEDS, S.TRIALS, S.TOTAL, S.P, S.P_T, S.WORST_SEED, S.BEST_SEED, "ratio", "runs")
STATUS = re.compile(r"status|outcome|complete|finish|surviv", re.IGNORECASE)
HAS_FAILED = r.Part(None, (FAILED.name,))
WayName = tuple[Hashable, ...]
Claims = Iterator[tuple[Hashable, r.Claim]]


class Way(NamedTuple):
    """One way to take a figure."""

    name: WayName
    """The same for figures that are taken in the same way."""
    subject: Subject
    claims: tuple[r.Claim, ...]


class Ways:
    def __init__(self, subjects: Subjects, captions: Sequence[Label], judge: Judge) -> None:
        self._subjects, self._captions, self._judge = subjects, captions, judge
        self.percents: set[str] = set()
        """The rates that the table has been seen to show in percent."""

    def of(self, entry: Entry) -> Iterator[Way]:
        if key := entry.setting:
            yield from self._settings(entry, key)
            return
        for found in islice(self._subjects.of(entry), None if entry.is_number else 1):  # a "yes" bears out nothing
            for subject in self._scaled(entry, found):
                if (figure := entry.figure) is None:
                    claims = self._ranked(entry, subject)
                elif isinstance(figure.value, bool):
                    claims = self._answered(entry, figure.value, subject)
                else:
                    claims = self._measured(entry, figure, figure.value, subject)
                yield from (Way((subject.how, subject.guess, how), subject, (claim,)) for how, claim in claims)
        for role in UNSAID if entry.role is None and entry.above.rest and not entry.above.says_something else ():
            for way in islice(self.of(replace(entry, role=role)), 4):  # a heading like "Typical" or "Overhead"
                if way.subject.how is not None:
                    guess = (r.Part("role", (role.name,)),)
                    yield Way((role, *way.name), way.subject._replace(guess=guess), way.claims)

    def metric(self, subject: Subject) -> str:
        try:
            return self._judge.scope(next(r.selections_in(subject.sides[0]))).cells[0].metric
        except Untied:
            return ""

    def in_percent(self, entry: Entry, subject: Subject) -> bool:
        """A rate that is stored as a fraction is shown in percent if its labels say so, or its other figures do."""
        metric, figures = self.metric(subject), [own.figure for own in (entry, entry.lead) if own and own.figure]
        large = isinstance(value := figures[0].value, r.Number) and 1.5 < abs(value.value) <= 100
        shown = large or metric in self.percents or any(label.percent for label in entry.labels)
        marked = any(own.percent for own in figures[: 1 if subject.less else 2])
        return subject.factor == 1 and (marked or (shown and self._judge.body.is_fraction(metric)))

    def _settings(self, entry: Entry, key: str) -> Iterator[Way]:
        """A list of values. Seeds may come after their number, as in "5 (1 to 5)"."""
        parts, tokens = self._subjects.parts(entry), tokenised(entry.cell.text)
        session = tuple(part for part in parts.values() if part.key in self._judge.body.varied | {"file"})
        given = [token for token in tokens if token.in_digits or token.stem in NONE]
        values = [value_of(own) for own in given or tokens if own.text[0].isalnum() or own.in_digits]
        values, counts = [own for own in values if own not in ("and", "or")], []
        if key == "seeds" and given:
            if len(given) > 1 and re.match(r"\d+\W*[(:]", entry.cell.plain) and (count := given.pop(0).number):
                counts = [r.Comparison(r.Summary(S.SEEDS, r.Selection(session)), r.Relation.IS, count)]
            values = seeds_from(tokens, tokens.index(given[0]))
        if values:
            yield Way(("setting",), Subject(parts), (r.Used((r.Part(key, tuple(values)), *session)), *counts))

    def _scaled(self, entry: Entry, subject: Subject) -> Iterator[Subject]:
        """In the unit that its labels give. With none, only the figures can show that it is on another scale."""
        unit = next((label.unit for label in (*entry.labels[::-1], *self._captions) if label.unit), None)
        if entry.role not in ON_ITS_OWN and subject.how is not None:  # it has that of the figure beside it
            yield subject
            return
        known = factors(self.metric(subject), unit) if unit else []
        for place, factor in enumerate(known or [subject.factor]):
            yield subject._replace(factor=factor, how=(subject.how, place))
        scales = (100, 0.01, *(1e-3, 1e-6, 1e3) * any(label.rest for label in entry.labels))
        for factor in scales if entry.role is not Role.RATIO and not subject.guess and not known else ():
            yield subject._replace(factor=factor, guess=(r.Part("times", (str(factor),)),))

    def _reaching(self, entry: Entry, subject: Subject) -> r.Claim:
        """With no bar in its labels or the caption, the declared criterion."""
        relation, bar = next((label.bar for label in (*entry.labels, *self._captions) if label.bar), (None, None))
        return r.Comparison(subject.quantity, relation, bar) if relation and bar else r.Met(subject.quantity, bar)

    def _ranked(self, entry: Entry, subject: Subject) -> Claims:
        """A cell of words makes a claim where it says which method is better, or which condition is weakest."""
        parts, own, role = {**subject.parts, **entry.own.parts}, entry.own.parts, entry.role
        if role not in RELATIONS:
            return
        if method := own.get("method"):
            others = tuple(rival.names[0] for rival in self._subjects.rivals(entry) if rival != method)
            rest = result_of({**parts, "method": replace(method, names=others)})
            yield from [("words", r.Comparison(result_of(parts), RELATIONS[role], rest))] * bool(others)
        elif "condition" in own and role in (Role.WORST, Role.BEST):
            yield "words", r.Has(r.Quality.WEAKEST if role is Role.WORST else r.Quality.STRONGEST, result_of(parts))
        elif subject.less and entry.own.roles and not entry.own.rest:
            yield "words", r.Comparison(subject.sides[0], RELATIONS[role], subject.sides[1])

    def _answered(self, entry: Entry, yes: bool, subject: Subject) -> Claims:
        claim: r.Claim | None = None
        failures = _is_of_failures(entry)
        if subject.less and entry.role in RELATIONS:
            claim = r.Comparison(subject.sides[0], RELATIONS[entry.role], subject.sides[1])
        elif subject.less and entry.role is Role.SIGNIFICANT:
            yield "words", r.Has(r.Quality.DETECTED if yes else r.Quality.UNDETECTED, subject.quantity)
        elif "seed" in subject.parts and (failures or STATUS.search(entry.heading)):
            yield "words", _failed(subject, yes == failures)
        elif entry.above.roles or entry.lead or entry.own.roles:
            claim = self._reaching(entry, subject)
        if claim:
            yield "words", claim if yes else r.Not(claim)

    def _measured(self, entry: Entry, figure: Figure, value: r.Number | r.Span, subject: Subject) -> Claims:
        percent, counts = self.in_percent(entry, subject), list(_counts(entry, figure, subject)) * figure.is_count
        if figure.is_count and entry.role is Role.MET:
            counts = [("runs", r.Count(r.Counted.SEEDS, self._reaching(entry, subject)))]
        for how, quantity in counts or self._quantities(entry, figure, subject):
            scaled = (percent and how not in NOT_RATES) or how in ("change", "cut", "share")
            shown = in_percent(value, scaled) if scaled or subject.factor == 100 else value
            yield how, r.Comparison(quantity, figure.relation, shown)

    def _quantities(self, entry: Entry, figure: Figure, subject: Subject) -> Iterator[tuple[Hashable, r.Quantity]]:
        role, of, is_span = entry.role, subject.quantity, isinstance(figure.value, r.Span)
        if role is Role.MEDIAN and subject.over is S.TASK_MEDIAN:
            yield "mean", of
        elif role in STATISTICS or (is_span and role is not Role.MEAN):
            statistics = (own for own in STATISTICS.get(role, (S.CI, S.RANGE)) if is_span == (own in (S.CI, S.RANGE)))
            yield from ((own, r.Summary(own, subject.sides[0] if own is S.SEEDS else of)) for own in statistics)
            if role is Role.ASIDE and figure.link == "(" and not is_span:  # "161 (32.2%)"
                yield (S.TOTAL, r.Summary(S.TOTAL, of)) if figure.is_count else ("mean", of)
        elif subject.less and role in ON_ITS_OWN:
            ratio = r.Ratio(subject.sides[0], subject.sides[1])
            yield from [("gap", of)] * (role is not Role.RATIO)
            yield from [("ratio", ratio)] * (role is not Role.DIFFERENCE)
            if figure.percent or any(label.percent for label in (*entry.labels, *self._captions)):
                yield "change", replace(ratio, change=True)
                yield "cut", r.Arithmetic(r.Number("1"), r.Operator.MINUS, ratio)
                yield "share", ratio
        elif role in PLAIN and not is_span:
            out_of = figure.is_count and not entry.own.named and re.search(r"\d ?(/|of|out of) ?\d", entry.cell.plain)
            yield from [("mean", of)] * (not out_of)
            yield from [(S.TOTAL, r.Summary(S.TOTAL, of))] * figure.is_count
            if figure.is_count and subject.parts.get("metric") == r.Part(None, ("episodes",)):  # those of the test
                others = {key: part for key, part in subject.parts.items() if key != "metric"}
                yield S.TRIALS, r.Summary(S.TRIALS, result_of(others))


def _counts(entry: Entry, figure: Figure, subject: Subject) -> Iterator[tuple[Hashable, r.Quantity]]:
    """What a whole number may be that is no measure: a seed, what a count is out of, or a number of runs."""
    role, failures = entry.role, _is_of_failures(entry)
    if entry.lead and (figure.link == "/" or role is Role.SEEDS):
        end = S.BEST_SEED if entry.lead.role in (Role.BEST, Role.MAX) else S.WORST_SEED
        statistics = (end,) if figure.words == "seed" else (S.TRIALS, S.SEEDS)
        yield from ((own, r.Summary(own, subject.sides[0])) for own in statistics)
    elif role in (None, Role.SEEDS) and "seed" not in subject.parts and (failures or STATUS.search(entry.heading)):
        yield "runs", r.Count(r.Counted.SEEDS, _failed(subject, failures))
    elif role is Role.BETTER and subject.less:
        yield "runs", r.Count(r.Counted.SEEDS, r.Comparison(subject.sides[0], r.Relation.BETTER, subject.sides[1]))


def _failed(subject: Subject, failed: bool) -> r.Claim:
    return r.Comparison(result_of({**subject.parts, "metric": HAS_FAILED}), r.Relation.IS, r.Number(str(int(failed))))


def _is_of_failures(entry: Entry) -> bool:
    return any(label.parts.get("metric") == HAS_FAILED for label in entry.labels)
