"""The built-in reader: the phrasebook for the program's own sentences, the networks for others, and tables."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from engine.claims.body import Body
from engine.claims.deciding.decision import decided
from engine.claims.deciding.proposing import proposals
from engine.claims.deciding.weighing import Weighed
from engine.claims.document import Passage
from engine.claims.judging.judge import Judge
from engine.claims.notation.readings import PROSE
from engine.claims.reading.context import LONGEST, Context
from engine.claims.reading.guessing import Guesser
from engine.claims.reading.interpretation import Interpretation, placed
from engine.claims.reading.main_session import turns_away
from engine.claims.reading.model import Model, trained
from engine.claims.reading.names import Names, Nicknames
from engine.claims.reading.phrasebook import Phrasebook
from engine.claims.remarks import remarks
from engine.claims.tables.rows import Table


class Reader:
    def __init__(self, judge: Judge, nicknames: Nicknames | None, model: Model | None) -> None:
        """With no `model`, the package's own is loaded when it is first needed."""
        self._judge, self._nicknames, self._model = judge, nicknames, model
        self.names, self._phrasebook = Names(judge.body, nicknames), Phrasebook(judge.body, remarks(judge.body))
        self.table = lru_cache(64)(self._table)

    @cached_property
    def _guesser(self) -> Guesser:
        return Guesser(self.names, self._model or trained())

    @cached_property
    def _main_guesser(self) -> Guesser | None:
        body = self._judge.body
        if body.main is None:
            return None
        return Guesser(Names(Body([body.files[body.main]]), self._nicknames), self._guesser.model)

    def sentence(self, passage: Passage, context: Context, proposing: bool = True) -> Interpretation:
        if reading := self._phrasebook.read(passage.plain):
            return Interpretation(placed(reading, self.names.find(passage.text).tokens))
        if len(passage.text) > LONGEST:
            return Interpretation(doubt=f"A sentence of more than {LONGEST:,} characters is not read. Split it.")
        if (weighed := self.weighed(passage.text, context)) is None:
            return Interpretation(placed(PROSE, ()))
        found = decided(weighed, self._guesser.model.lexicon.thresholds)
        return replace(found, proposals=tuple(proposals(weighed))) if proposing else found

    def weighed(self, text: str, context: Context) -> Weighed | None:
        """None for a text that is too long, or has no words."""
        if len(text) > LONGEST or not self.names.find(text).tokens:
            return None
        guesser, main = self._guesser, self._main_guesser
        if main and not turns_away(text, context, self.names, main.names):
            guesser = main
        return Weighed(guesser.guess(text, context), context, text, guesser, self._judge)

    def _table(self, rows: tuple[Passage, ...], context: Context) -> Sequence[Interpretation]:
        """One for each row below the headings."""
        return Table(rows, context, self.names, self._judge, self._guesser.model.lexicon.harmless).read()
