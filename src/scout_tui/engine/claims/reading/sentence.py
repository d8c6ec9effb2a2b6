"""Reads one sentence into claims. A sentence with no claims is prose."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.body import Body
from scout_tui.engine.claims.claims import Claim
from scout_tui.engine.claims.reading.clauses.frame import Names, Topic
from scout_tui.engine.claims.reading.clauses.sequence import read_clauses
from scout_tui.engine.claims.reading.overreach import find_overreach
from scout_tui.engine.claims.reading.phrases import GRAMMARS
from scout_tui.engine.claims.reading.picks import Pick
from scout_tui.engine.claims.reading.stance import STANCE, asserted_parts, is_about_results
from scout_tui.engine.claims.reading.words.lexicon import Lexicon
from scout_tui.engine.claims.reading.words.qualifiers import QUALIFIERS
from scout_tui.engine.claims.reading.words.tokens import Token, has

LONGEST = 1200
"""Characters. Reading takes more than linear time in a sentence's length, so a report's time needs this limit."""
ABOUT_THE_MEAN = ("SEEDS", "SEED", "SIZE", "MEAN", "CI", "SPAN", "P", "COND", "PICK", "TARGET", "CMP")


@dataclass(frozen=True)
class Reading:
    claims: tuple[Claim, ...]
    topic: Topic
    """What the next sentence of the paragraph inherits."""
    tokens: tuple[Token, ...] = ()


class Reader:
    def __init__(self, body: Body) -> None:
        self.body, self._lexicon = body, Lexicon(body)

    def phrases(self, text: str) -> list[Token]:
        return self._joined(self._lexicon.link(text[:LONGEST]))

    def _joined(self, tokens: list[Token]) -> list[Token]:
        for grammar in (*GRAMMARS, STANCE):
            tokens = grammar.apply(tokens, self.body)
        return tokens

    def read(self, text: str, topic: Topic) -> Reading:
        if len(text) > LONGEST:
            return Reading((c.Unread(f"It is longer than {LONGEST:,} characters; split it up."),), Topic())
        words, seed = self._lexicon.link(text), topic.names.seeds
        tokens = self._joined(words)
        topic = self._carried(_widened(topic, words), tokens)
        if text.rstrip("\0 \"'”’)_!").endswith("?"):
            return _asserting_nothing(tokens, topic)
        reading = self._read(tokens, topic)

        # After "On seed 7...", a bare figure could be that seed's or the mean.
        one_seed = seed is not None and seed.kind == "named" and len(seed.names) == 1 and not topic.names.seeds
        understood = reading.claims and not any(isinstance(claim, c.Unread | c.Remark) for claim in reading.claims)
        if one_seed and understood and not has(tokens, *ABOUT_THE_MEAN):
            other = self._read(tokens, replace(topic, names=topic.names.but(seeds=seed))).claims
            if other and other != reading.claims:
                return replace(reading, claims=(c.Readings((reading.claims, other), "all", span=other[0].span),))
        return reading

    def introduced(self, text: str, outer: Topic) -> Topic:
        """The topic that a heading, a caption or a lead-in sets for everything under it."""
        tokens = self.phrases(text)
        picked, seeds, statistics = ([t.value for t in tokens if t.kind == kind] for kind in ("PICK", "SEEDS", "STAT"))
        names = _sole_names(tokens)
        if has(tokens, "ELSEWHERE") or any(token.kind == "WORD" and token.word in QUALIFIERS for token in tokens):
            names = names.but(picks=(Pick(frozenset()),))  # "before training:" is no session
        elif len(picked) == 1 == len(picked[0]):
            names = names.but(picks=picked[0])
        if len(seeds) == 1 and seeds[0].kind not in ("every", "count", "rest") and len(seeds[0].names) < 2:
            names = names.but(seeds=seeds[0])
        alone = len(statistics) == 1 and not has(tokens, "MEAN", "SPREAD", "PLUSMINUS")
        names = names.over(outer.names)
        return Topic(names=names, pinned=names, usual=statistics[0] if alone else outer.usual)

    def _read(self, tokens: list[Token], topic: Topic) -> Reading:
        parts, hedged_figure = asserted_parts(tokens)
        asserted = [token for part in parts for token in part]
        overreach, checkable = find_overreach(parts, topic, self.body)
        if not checkable:
            return replace(_asserting_nothing(tokens, topic), claims=tuple(overreach))
        claims, after = read_clauses(checkable, topic, self.body, asserted)
        understood = [claim for claim in claims if not isinstance(claim, c.Unread)]
        only_setup = all(isinstance(claim, c.Setup | c.Tally | c.SeedCount) for claim in understood)
        if overreach:
            claims = overreach + understood
        elif understood != claims and only_setup and not is_about_results(asserted, topic):
            # Prose, though "we used bonus 5 because..." is still wrong if the bonus was 8.
            settings = [claim for claim in understood if not isinstance(claim, c.Tally)]
            claims = [*settings, c.Remark()] if settings and has(asserted, "WE") else []
        elif hedged_figure and claims:
            claims.append(c.Unread("A figure in its hedged part is not checked; give that part its own sentence."))
        return Reading(tuple(claims), after, tuple(tokens))

    def _carried(self, topic: Topic, tokens: Sequence[Token]) -> Topic:
        """What survives a full stop: a seed only for an "it", and a counter only for the next method's figure."""
        names, seeds = topic.names, topic.names.seeds
        the_rest = has(tokens, "OTHER") or any(t.kind == "SEEDS" and t.value.kind == "rest" for t in tokens)
        single = seeds is not None and (len(seeds.names) == 1 or seeds.kind in ("worst", "best"))
        if not (single and (the_rest or has(tokens[:3], "it"))):
            names = names.but(seeds=topic.pinned.seeds)
        if any(self.body.metrics[name].role != "result" for name in names.metrics) and not has(tokens[:2], "METHOD"):
            names = names.but(metrics=topic.pinned.metrics)
        return replace(topic, names=names, statistic="mean", total=None, figured=(), unit="")


def _widened(topic: Topic, words: Sequence[Token]) -> Topic:
    """ "Overall", "across terrains" and "either way" leave the last sentence's condition or session behind."""
    reach = {word.value for word in words if word.kind == "WIDE"}
    across = any(first.is_("across", "over") and noun.kind == "CONDITIONS" for first, noun in pairwise(words))
    names = topic.names.but(conditions=()) if reach or across else topic.names
    return replace(topic, names=names.but(picks=()) if "sessions" in reach else names)


def _sole_names(tokens: Sequence[Token]) -> Names:
    def sole(kind: str) -> tuple[str, ...]:
        names = {name for token in tokens if token.kind == kind for name in token.value}
        return tuple(names) if len(names) == 1 else ()

    return Names(sole("METHOD"), sole("METRIC"), sole("COND"))


def _asserting_nothing(tokens: Sequence[Token], topic: Topic) -> Reading:
    """Such a sentence still turns the paragraph to whatever it alone names."""
    return Reading((), replace(topic, names=_sole_names(tokens).over(topic.names)), tuple(tokens))
