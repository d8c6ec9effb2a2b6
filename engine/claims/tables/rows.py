"""Each row of a table as a reading."""

import re
from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import cache

from engine.claims.deciding.accounting import standing_under, strange_words
from engine.claims.document import Passage
from engine.claims.judging.judge import Judge
from engine.claims.judging.rulings import cells_of
from engine.claims.notation import readings as r
from engine.claims.reading.context import Context
from engine.claims.reading.interpretation import Interpretation, Placed
from engine.claims.reading.names import Names
from engine.claims.tables.cells import is_starred
from engine.claims.tables.conventions import Conventions, weight
from engine.claims.tables.entries import Entry, entries_of
from engine.claims.tables.labels import RANKING, Label, Role
from engine.claims.tables.layout import Layout
from engine.claims.tables.subjects import PLAIN

BOLD_IS_BEST = re.compile(r"(?=.*\bbold).*\b(best|better|top|win|highest|lowest|lead)", re.IGNORECASE)
MEASURES = re.compile(r"recall|precision|f1|auc|bleu|rouge|perplexity|loss|r?mse|mae|time|latency|memory|balanced")
"""A table that is said to hold one of these does not hold the headline metric, whatever its figures."""


class Table:
    def __init__(
        self, rows: Sequence[Passage], context: Context, names: Names, judge: Judge, harmless: Collection[str]
    ) -> None:
        self._rows, self._judge = rows[1:], judge
        captions = (*context.headings, context.lead_in)
        layout = Layout(rows, captions, names)
        entries, self._captions = list(entries_of(layout)), layout.captions
        self._conventions = Conventions(entries, layout.captions, judge)
        self._taken, self._is_borne_out = self._conventions.taken, cache(self._borne_out)
        self._bold = self._best_in_bold() if BOLD_IS_BEST.match(" ".join(captions)) else {}
        matching = [entry for entry, own in self._taken.items() if own.holds]
        plain = [entry for entry in self._taken if not self._is_loose(entry)]
        judged = [self._taken[entry].holds for entry in plain or self._taken]
        self._sound = sum(judged) * 2 >= len(judged) - 1
        self._spoken_for = {self._about(entry) for entry in plain}
        self._entries: dict[int, list[Entry]] = {}
        self._under: dict[Label, list[Entry]] = {}
        for entry in entries:
            for label in entry.labels:
                self._under.setdefault(label, []).append(entry)
            self._entries.setdefault(entry.row, []).append(entry)
        unsure = captions[: 0 if len(matching) > (1 if all(map(self._names_metric, matching)) else 4) else None]
        self._strange = [word for text in unsure for word in strange_words(names.find(text), harmless)]
        self._is_thin = len(matching) < 2
        """One figure that matches bears out no label."""

    def read(self) -> list[Interpretation]:
        """One for each row below the headings."""
        return [self._row(row, self._entries.get(index, [])) for index, row in enumerate(self._rows)]

    def _row(self, row: Passage, entries: list[Entry]) -> Interpretation:
        if not any(entry.figure or entry.setting or entry in self._taken for entry in entries):
            figures = any(char.isdigit() for entry in entries for char in entry.cell.plain)
            return Interpretation((Placed(r.Outside(row.plain[:40]) if figures else r.Prose(), (0, len(row.text))),))
        sure, every, doubt = [], [], ""
        for entry in entries:
            span = (entry.cell.start - row.start, entry.cell.end - row.start)
            for claim, trusted in self._claims(entry):
                every.append(claim)
                if trusted:
                    sure.append(Placed(claim, span, entry.heading))
                else:
                    doubt = doubt or f"Not sure what to make of “{entry.cell.plain}” under “{entry.heading}”."
        loose = [word for label in entries[0].beside.values() if not self._is_borne_out(label) for word in label.rest]
        if self._strange:
            doubt, sure = standing_under(self._strange[:1]), []
        elif loose and doubt:
            doubt = f"“{loose[0].text}” may change what the row is about."
        found = Interpretation(tuple(sure))
        if doubt and not self._judge.verdict(found.reading).flagged:
            return Interpretation(proposals=(tuple(every),), doubt=doubt)
        return found

    def _claims(self, entry: Entry) -> Iterator[tuple[r.Claim, bool]]:
        """Each with whether it is sure enough for its verdict."""
        taken, starred = self._taken.get(entry), not entry.slot and is_starred(entry.cell)
        if taken is None or (starred and taken.way.subject.less is None):
            yield r.Outside(entry.cell.plain), True  # a star on a mean could stand for anything
            return
        way, _, explained, among = taken
        says_it_all = bool(entry.own.roles) and not entry.is_number  # "better", whatever heads it
        understood = all(map(self._is_borne_out, entry.labels[says_it_all:])) and not self._is_other_measure(entry)
        understood &= not self._is_loose(entry) or self._about(entry) not in self._spoken_for
        understood &= not (self._is_thin and self._says_more(entry))
        understood &= explained > 1 or not self._conventions.is_guess(way)
        has_no_choice = entry.role is not Role.ASIDE and (among < 3 or not entry.is_number)
        usual = explained * 2 >= among or (self._sound and has_no_choice)
        usual &= entry.lead is None or all(trusted for _, trusted in self._claims(entry.lead))
        first, *other = way.subject.sides
        stars = [r.Has(r.Quality.DETECTED, r.Arithmetic(first, r.Operator.MINUS, own)) for own in other * starred]
        for claim in (*way.claims, *self._bold.get(entry, ()), *stars):
            ruling = self._judge.rule(claim)
            vague = ruling.parts and entry.role is not Role.SEEDS and entry.is_number  # which result is left open
            yield claim, understood and (not ruling.verdict.flagged or (usual and not vague))

    def _borne_out(self, label: Label) -> bool:
        """Whether its figures show that the words that were not understood leave it about what it is taken for."""
        under, tied = self._under[label], label in self._conventions.subjects.tied
        words = label.rest
        if label.variant or not (words or tied or label.options):
            return not label.variant
        if "seed" in self._conventions.subjects.tied.get(label, ()):
            return True  # its number says which, and the others like it show that they are seeds
        matching = [self._taken[entry].way for entry in under if entry in self._taken and self._taken[entry].holds]
        hinted = label.says_something or label.options or not words
        if not hinted:
            shown = sum(own for own in map(weight, matching) if own > 1)
            needed = 7 if len(matching) * 2 <= len(under) else 4 + (tied and len(self._conventions.subjects.tied) < 2)
            return shown >= needed and len(matching) * 3 >= len(under)
        needed = 4 if any(own.joined for own in words) else 2 + ("method" in label.parts and not label.roles)
        return sum(map(weight, matching)) >= needed and len(matching) * 3 >= len(under)

    def _says_more(self, entry: Entry) -> bool:
        """Whether a label has words left over, or a caption a figure or a statistic other than the mean."""
        captioned = {role for label in self._captions for role in label.roles} & {
            *RANKING,
            Role.MEDIAN,
            Role.MIN,
            Role.MAX,
        }
        numbered = any(word.joined and word.in_digits for label in self._captions for word in label.rest)
        return bool(captioned - {entry.role}) or numbered or any(label.rest for label in entry.labels)

    def _is_loose(self, entry: Entry) -> bool:
        return any(label.rest for label in entry.labels) or self._conventions.is_guess(self._taken[entry].way)

    def _about(self, entry: Entry) -> Hashable:
        """A loose label is not taken for a result that the table gives under its own name."""
        way = self._taken[entry].way
        cells = cells_of([self._judge.rule(way.claims[0])])
        return (*cells, entry.role, way.name[-1]) if cells else (entry.setting, *way.subject.parts.values())

    def _is_other_measure(self, entry: Entry) -> bool:
        words = (token.text.lower() for label in (*entry.labels, *self._captions) for token in label.rest)
        headline = (
            self._conventions.ways.metric(self._taken[entry].way.subject)
            == self._judge.body.files[0].design.headline.name
        )
        return headline and not self._names_metric(entry) and any(map(MEASURES.fullmatch, words))

    def _names_metric(self, entry: Entry) -> bool:
        return any(
            "metric" in own for label in (*entry.labels, *self._captions) for own in (label.named, *label.options)
        )

    def _best_in_bold(self) -> dict[Entry, list[r.Claim]]:
        """A bold mean is the best observed one among the table's methods, unless it only ties at the digits shown."""
        rivals: dict[frozenset[r.Part], dict[Entry, r.Quantity]] = {}
        for entry, taken in self._taken.items():
            parts = self._conventions.subjects.parts(entry)
            if entry.role in PLAIN and "method" in parts and entry.figure:
                mean = r.Summary(r.Statistic.MEAN, taken.way.subject.sides[0])
                rivals.setdefault(frozenset(parts.values()) - {parts["method"]}, {})[entry] = mean
        return {
            entry: [
                r.Comparison(mean, r.Relation.BETTER, means[other])
                for other in means
                if not other.cell.bold and other.figure != entry.figure
                if (other.row == entry.row or other.column == entry.column)
            ]
            for means in rivals.values()
            for entry, mean in means.items()
            if entry.cell.bold and not entry.slot
        }
