"""Reads one sentence into claims. A sentence with no claims is prose."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scout_tui.engine.claims import claims as c
from scout_tui.engine.claims.body import Body
from scout_tui.engine.claims.claims import Claim, Subject
from scout_tui.engine.claims.reading.clause import read_clauses
from scout_tui.engine.claims.reading.clauses import FIGURES, Segment
from scout_tui.engine.claims.reading.frame import Frame, Names, Topic, Unreadable
from scout_tui.engine.claims.reading.lexicon import Lexicon
from scout_tui.engine.claims.reading.measuring import MEASURING
from scout_tui.engine.claims.reading.naming import NAMES, SENSES
from scout_tui.engine.claims.reading.numerals import NUMERALS
from scout_tui.engine.claims.reading.picks import Pick
from scout_tui.engine.claims.reading.qualifying import QUALIFYING
from scout_tui.engine.claims.reading.seeding import SEEDING
from scout_tui.engine.claims.reading.selecting import SELECTING
from scout_tui.engine.claims.reading.stance import STANCE, SWEEPS, asserted_parts
from scout_tui.engine.claims.reading.tokens import Token, built, has
from scout_tui.engine.claims.reading.vocabulary import QUALIFIERS

GRAMMARS = (QUALIFYING, SENSES, NUMERALS, NAMES, SEEDING, SELECTING, MEASURING, STANCE)
LONGEST = 1200
"""Characters. Reading takes more than linear time in a sentence's length, so a report's time needs this limit."""

JUDGING = (
    *FIGURES,
    "CMP",
    "SUPER",
    "SAME",
    "ALWAYS",
    "PERFECT",
    "MEET",
    "FAIL",
    "VAGUE",
    "UNDETECTED",
    "P",
    "GUARANTEE",
)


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
        tokens = self._lexicon.link(text)
        for grammar in GRAMMARS:
            tokens = grammar.apply(tokens, self.body)
        return tokens

    def read(self, text: str, topic: Topic) -> Reading:
        if len(text) > LONGEST:
            return Reading((c.Unread(f"It is longer than {LONGEST:,} characters; split it up."),), Topic())
        tokens = self.phrases(text)
        seed = topic.names.seeds
        reading = self._read(text, tokens, carried := self._carried(topic, tokens))
        may_linger = seed and seed.kind == "named" and len(seed.names) == 1 and not carried.names.seeds
        if (
            may_linger
            and not has(
                tokens, "SEEDS", "SEED", "SIZE", "MEAN", "CI", "SPAN", "P", "COND", "PICK", "TARGET", "CMP"
            )
            and reading.claims
        ):
            # After "On seed 7...", a bare figure could be that seed's or the mean.
            lingering = self._read(text, tokens, replace(carried, names=replace(carried.names, seeds=seed)))
            if (
                lingering.claims
                and lingering.claims != reading.claims
                and not any(isinstance(claim, c.Unread | c.Remark) for claim in reading.claims)
            ):
                either = c.Readings((reading.claims, lingering.claims), "all", span=reading.claims[0].span)
                return replace(reading, claims=(either,))
        return reading

    def introduced(self, text: str, outer: Topic) -> Topic:
        """The topic that a heading, a caption or a lead-in sets for everything under it."""
        tokens = self.phrases(text[:LONGEST])
        picks, seeds, statistics = (
            [token.value for token in tokens if token.kind == kind] for kind in ("PICK", "SEEDS", "STAT")
        )
        elsewhere = has(tokens, "ELSEWHERE") or any(
            token.kind == "WORD" and token.word in QUALIFIERS for token in tokens
        )
        names = replace(
            _only_names(tokens),
            picks=(Pick(frozenset()),) if elsewhere else picks[0] if len(picks) == 1 == len(picks[0]) else (),
            seeds=seeds[0]
            if len(seeds) == 1 and seeds[0].kind not in ("every", "count", "rest") and len(seeds[0].names) < 2
            else None,
        ).over(outer.names)
        alone = len(statistics) == 1 and not has(tokens, "MEAN", "SPREAD", "PLUSMINUS")
        return Topic(names=names, pinned=names, usual=statistics[0] if alone else outer.usual)

    def _read(self, text: str, tokens: list[Token], topic: Topic) -> Reading:
        if text.rstrip("\0 \"'”’)_!").endswith("?"):
            return Reading((), replace(topic, names=_only_names(tokens).over(topic.names)), tuple(tokens))
        parts, hedged_figure = asserted_parts(tokens)
        asserted = [token for part in parts for token in part]
        beyond, checkable = self._beyond(parts, topic)
        claims, after = read_clauses(checkable, topic, self.body, asserted)
        if not checkable:
            after = replace(topic, names=_only_names(tokens).over(topic.names))
        unread = [claim for claim in claims if isinstance(claim, c.Unread)]
        results = [
            claim for claim in claims if not isinstance(claim, c.Unread | c.Setup | c.Tally | c.SeedCount)
        ]
        if beyond:
            claims = [*beyond, *(claim for claim in claims if claim not in unread)]
        elif unread and not results and not self._is_about_results(asserted, topic):
            settings = [claim for claim in claims if isinstance(claim, c.Setup | c.SeedCount)]
            claims = [*settings, c.Remark()] if settings and has(asserted, "WE") else []
        elif hedged_figure and claims:
            claims.append(
                c.Unread("A figure in its hedged part is not checked; give that part its own sentence.")
            )
        return Reading(tuple(claims), after, tuple(tokens))

    def _carried(self, topic: Topic, tokens: Sequence[Token]) -> Topic:
        """What survives a full stop: seeds only for an "it", and never a cost as the metric."""
        names = topic.names
        points_back = (
            has(tokens[:3], "it")
            or has(tokens, "OTHER")
            or any(t.kind == "SEEDS" and t.value.kind == "rest" for t in tokens)
        )
        single = names.seeds and (len(names.seeds.names) == 1 or names.seeds.kind in ("worst", "best"))
        costs = any(self.body.metrics[name].role != "result" for name in names.metrics)
        names = replace(
            names,
            seeds=names.seeds if points_back and single else topic.pinned.seeds,
            metrics=topic.pinned.metrics if costs and not has(tokens[:2], "METHOD") else names.metrics,
        )
        return replace(topic, names=names, statistic="mean", total=None, figured=(), unit="")

    def _is_about_results(self, tokens: Sequence[Token], topic: Topic) -> bool:
        """Whether words that were not understood still look like a claim that a reader would want checked."""
        numbers = [token for token in tokens if token.is_(*FIGURES, "P")]
        measured = any(not (token.kind == "NUM" and token.value.whole) for token in numbers)
        written = any(token.word[:1].isdigit() or token.kind != "NUM" or not token.word for token in numbers)
        subject = has(tokens, "METHOD", "SEEDS") or (has(tokens[:3], "PRONOUN") and bool(topic.names.methods))
        subject |= any(t.kind == "METHODS" and t.definite for t in tokens) and has(tokens, "PICK", "COND")
        subject |= bool(topic.measured) and has(tokens[:1], "AUX")  # "that is on a par with..."
        if has(tokens, "CAVEAT") and not measured and not (subject and has(tokens, "TARGET")):
            return False
        if has(tokens, "UNIT") and (numbers or has(tokens, "under_a_second")):
            return True
        if subject:
            compared = has(tokens, "PIVOT") or (has(tokens, "METRIC") and has(tokens, "NEG", "NO", "ALL"))
            return (
                written
                or compared
                or has(tokens, *JUDGING[len(FIGURES) :], "faster", "slower", "quicker", "cheaper", "converge")
            )
        if has(tokens, "DIFF") and has(tokens, "NO", "NEG") and has(tokens, "METRIC", "SETTING"):
            return True
        return (measured and not has(tokens, "TEST")) or (
            has(tokens, "METRIC", "PICK", "COND")
            and (has(tokens, "CMP", "VAGUE") or written)
            and has(tokens, "was", "were", "did", "had")
            | any(t.written.endswith("ed") for t in tokens if t.is_("VERB", "CMP"))
        )

    def _beyond(self, parts: list[list[Token]], topic: Topic) -> tuple[list[Claim], list[Token]]:
        """Claims that no such study could support, and the tokens that are left to check."""
        claims: list[Claim] = []
        checkable: list[Token] = []
        everything = [token for part in parts for token in part]
        for part in parts:
            sweep = next((token for token in part if token.is_(*SWEEPS)), None)
            cause = next((token for token in part if token.kind == "CAUSE"), None)
            named = (
                has(everything, "METHOD", "SETTING", "PICK", "CMP", "will", "PROOF")
                or (has(part[:3], "PRONOUN", "METHODS") and has(part, "VIRTUE", "work", "VERB"))
                or (has(part, "VIRTUE") and has(part, "ELSEWHERE"))
            )
            if sweep and (named or (sweep.is_("solve") and sweep.written.endswith("ed"))):
                claims.append(c.Beyond("general", self._subjects(everything, topic), span=sweep.span))
                only_proof = not has(part, "VIRTUE", "ELSEWHERE")
                checkable += (
                    [token for token in part if token.kind != "PROOF"]
                    if only_proof
                    else _before_clause(part, sweep)
                )
            elif cause:
                found, rest = self._cause(part, cause, everything, topic)
                claims += found
                checkable += rest
            else:
                checkable += part
        return claims, checkable

    def _cause(
        self, part: list[Token], cause: Token, everything: list[Token], topic: Topic
    ) -> tuple[list[Claim], list[Token]]:
        index = part.index(cause)
        before, after = part[:index], part[index + 1 :]
        comma = next((place for place, token in enumerate(after) if token.kind == "COMMA"), None)
        if cause.is_("come_from") and (
            has(after[:1], "METHOD", "COND", "SEEDS", "PICK")
            or not has(before, "CMP", "DIFF", "METRIC", "FAIL")
        ):
            return [], [*before, built("VERB", None, cause), replace(cause, kind="PREP", word="from"), *after]
        effect, reason = (before, after) if cause.value == "after" else (after, before)
        if (
            cause.value == "after"
            and not has(before, "METHOD", "METRIC", "CMP", "VERB", "AUX", "DIFF")
            and comma is not None
        ):
            effect, reason = after[comma + 1 :], after[:comma]
        if cause.is_("reason", "explanation", "cause") and not has(
            before, "METHOD", "SETTING", "PICK", "WORD", "METRIC"
        ):
            effect, reason = after, after
        joined = [*before, replace(cause, kind="BUT", word=""), *after]
        performance = (
            has(effect, "CMP", "VAGUE", "FAIL", "CI", "SUPER", "SAME")
            or any(t.kind == "METRIC" and self.body.metrics[t.value[0]].role != "cost" for t in effect)
            or (has(effect, "DIFF", "METHOD") and not has(effect, "WE"))
        )
        performance |= bool(topic.measured) and all(
            token.is_("AUX", "PRONOUN", "MOST", "BUT") for token in effect
        )
        pointed_at = any(
            token.definite and token.is_("METRIC", "DIFF", "CMP", "CI", "FAIL") for token in effect
        )
        of_this_study = (
            pointed_at
            or has(everything, "METHOD", "SETTING", "PICK", "SEEDS")
            or has(effect, "COND")
            or bool(topic.names.methods)
        )
        if (
            not (performance and of_this_study)
            or (has(effect, "SAME") and has(effect, "DATA", "EPISODE"))
            or has(effect, "fair", "unfair", "DATA")
            or (has(effect, "CI") and has(reason, "SIZE", "SEED") and not has(effect, "METHOD"))
        ):
            return [], joined
        settings = [token for token in reason if token.is_("SETTING", "PICK")]
        if len(settings) == 1 and all(
            token.is_("SETTING", "PICK", "PREP", "AUX", "VERB", "BUT", "WE") for token in reason
        ):
            named = set(settings[0].value if settings[0].kind == "SETTING" else settings[0].value[0].named)
            if named and named == self.body.varied and has(effect, "CMP") and not has(effect, "PIVOT"):
                return [], [settings[0], *effect]  # the one setting that was varied: a tested cause
        if (
            cause.value == "after"
            and has(after[:1], "SETTING")
            and set(after[0].value) == self.body.varied
            and has(before, "CMP")
            and has(after[1:2], "AUX")
        ):
            return [], [*before, *after]
        return [
            c.Beyond("cause", self._subjects(everything, topic), span=cause.span)
        ], before if cause.value == "after" and has(before, *FIGURES) else []

    def _subjects(self, tokens: list[Token], topic: Topic) -> tuple[Subject, ...]:
        def values(kind: str) -> tuple[str, ...]:
            return tuple(
                dict.fromkeys(name for token in tokens if token.kind == kind for name in token.value)
            )

        names = Names(values("METHOD")[:2], values("METRIC")[:1], values("COND")[:1]).over(
            replace(topic.names, seeds=None)
        )
        try:
            return tuple(
                Subject(scope)
                for scope in Frame(Segment(tuple(tokens)), topic, self.body, tokens).scopes(names)
            )
        except Unreadable:
            return ()


def _only_names(tokens: Sequence[Token]) -> Names:
    """A sentence that asserts nothing still turns the paragraph to whatever it alone names."""

    def sole(kind: str) -> tuple[str, ...]:
        names = {name for token in tokens if token.kind == kind for name in token.value}
        return tuple(names) if len(names) == 1 else ()

    return Names(sole("METHOD"), sole("METRIC"), sole("COND"))


def _before_clause(part: list[Token], token: Token) -> list[Token]:
    """The clauses of `part` that come before the one that holds `token`."""
    index = part.index(token)
    end = max((place for place in range(index) if part[place].is_("COMMA", "COLON", "AND")), default=0)
    return part[:end] if has(part[:end], *FIGURES) and not has(part[:end], *SWEEPS) else []
