"""Each row of a table as a reading."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from engine.claims.deciding.accounting import strange_words
from engine.claims.document import Passage
from engine.claims.judging.judge import Judge
from engine.claims.notation import readings as r
from engine.claims.reading.context import Context
from engine.claims.reading.interpretation import Interpretation, Placed
from engine.claims.reading.names import Names
from engine.claims.tables.conventions import Conventions
from engine.claims.tables.labels import Role, label_of, merged
from engine.claims.tables.layout import Entry, entries_of

BOLD_IS_BEST = re.compile(r"\bbold", re.IGNORECASE)
BORNE_OUT = 2
"""So many matching figures show what a loosely worded label means."""


class Table:
    def __init__(
        self, rows: Sequence[Passage], context: Context, names: Names, judge: Judge, harmless: Collection[str]
    ) -> None:
        self._rows, self._judge, self._harmless = rows[1:], judge, harmless
        entries, captions = list(entries_of(rows, names)), (*context.headings, context.lead_in)
        caption = merged([label_of(text, names) for text in captions])
        self._conventions = Conventions(entries, caption, judge)
        self._companions = self._conventions.companions()
        self._bold = self._best_in_bold() if BOLD_IS_BEST.search(" ".join(captions)) else {}
        self._matching = {e for e, own in self._conventions.taken.items() if self._conventions.holds(own.way.claims)}
        self._by_column = Counter(entry.column for entry in self._matching)
        self._sound = len(self._matching) * 2 >= len(self._conventions.taken) - 1
        self._entries: dict[int, list[Entry]] = {}
        for entry in entries:
            self._entries.setdefault(entry.row, []).append(entry)
        named = "metric" in caption.parts or all("metric" in entry.label.parts for entry in entries)
        unsure = captions[: 0 if named and len(self._matching) >= BORNE_OUT else None]
        self._strange = [word for text in unsure for word in strange_words(names.find(text), harmless)]

    def read(self) -> list[Interpretation]:
        """One for each row below the headings."""
        return [self._row(row, self._entries.get(index, [])) for index, row in enumerate(self._rows)]

    def _row(self, row: Passage, entries: list[Entry]) -> Interpretation:
        whole = (0, len(row.text))
        if not any(entry.figures or entry in self._conventions.taken for entry in entries):
            figures = any(char.isdigit() for entry in entries for char in entry.cell.plain)
            return Interpretation((Placed(r.Outside(row.plain[:40]) if figures else r.Prose(), whole),))
        sure, every, doubt = [], [], ""
        for entry in entries:
            span = (entry.cell.start - row.start, entry.cell.end - row.start)
            for claim, trusted in self._claims(entry):
                every.append(claim)
                if trusted:
                    sure.append(Placed(claim, span, entry.heading))
                else:
                    doubt = doubt or f"Not sure what to make of “{entry.cell.plain}” under “{entry.heading}”."
        words = entries[0].beside.rest
        if self._strange:
            doubt, sure = f"It stands under “{self._strange[0].text}”, which may change what it is about.", []
        elif words and sum(entry in self._matching for entry in entries) < BORNE_OUT:
            doubt, sure = f"“{words[0].text}” may change what the row is about.", []
        found = Interpretation(tuple(sure))
        if doubt and not self._judge.verdict(found.reading).flagged:
            return Interpretation(proposals=(tuple(every),), doubt=doubt)
        return found

    def _claims(self, entry: Entry) -> Iterator[tuple[r.Claim, bool]]:
        """Each with whether it is sure enough for its verdict."""
        taken, starred = self._conventions.taken.get(entry), bool(entry.figures and entry.figures.starred)
        if taken is None or (starred and not isinstance(taken.way.subject.quantity, r.Arithmetic)):
            yield r.Outside(entry.cell.plain), True  # a star on a mean could stand for anything
            return
        way, explained, among = taken
        words = [token for token in entry.above.rest if token.is_word or entry.role is not Role.MET]
        foreign = any(token.is_word and token.stem not in self._harmless for token in words)
        foreign &= entry.role is None and "metric" not in entry.label.parts
        guessed, matches = self._conventions.is_guess(way), self._by_column[entry.column]
        understood = not (words or guessed) or ((explained if guessed else matches) >= BORNE_OUT and not foreign)
        usual = explained * 2 >= among or (self._sound and among < 3)
        made = [(claim, True) for claim in (*way.claims, *self._bold.get(entry, ()))]
        made += [(r.Has(r.Quality.DETECTED, way.subject.quantity), True)] * starred
        made += [self._companions[entry]] if entry in self._companions else []
        for claim, conventional in made:
            ruling = self._judge.rule(claim)
            vague = ruling.parts and entry.role is not Role.SEEDS  # its labels leave it open which result is meant
            yield claim, understood and (not ruling.verdict.flagged or (usual and conventional and not vague))

    def _best_in_bold(self) -> dict[Entry, list[r.Claim]]:
        """A bold mean is the best observed one among the table's methods, unless it only ties at the digits shown."""
        rivals: dict[frozenset[r.Part], dict[Entry, r.Quantity]] = {}
        for entry, taken in self._conventions.taken.items():
            if entry.role in (None, Role.MEAN) and (method := entry.label.parts.get("method")):
                mean = r.Summary(r.Statistic.MEAN, taken.way.subject.quantity)
                rivals.setdefault(frozenset(entry.label.parts.values()) - {method}, {})[entry] = mean
        return {
            entry: [
                r.Comparison(mean, r.Relation.BETTER, means[other])
                for other in means
                if not other.cell.bold and other.figures and entry.figures and other.figures.main != entry.figures.main
                if (other.row == entry.row or other.column == entry.column)
            ]
            for means in rivals.values()
            for entry, mean in means.items()
            if entry.cell.bold
        }
