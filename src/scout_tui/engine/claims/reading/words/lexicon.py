"""Links a sentence's words to the vocabulary and to the evidence's own names."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from scout_tui.engine.claims.body import Body
from scout_tui.engine.claims.claims import FAILURE, SAMPLED_FAILURE
from scout_tui.engine.claims.reading.picks import Pick
from scout_tui.engine.claims.reading.words import fillers
from scout_tui.engine.claims.reading.words.metric_words import ABBREVIATIONS, KINDRED, OPPOSITES
from scout_tui.engine.claims.reading.words.qualifiers import MEASURABLE, OF_ANY_METRIC, QUALIFIERS
from scout_tui.engine.claims.reading.words.tokens import Token, at, forms, scan
from scout_tui.engine.claims.reading.words.vocabulary import VOCABULARY, Comparative
from scout_tui.engine.design import Metric, phrases

ARTICLES = ("the", "a", "an")
AFTER_A_NOUN = ("than", "", ".", ",", ";", "on", "in", "with", "at", "and", "but")
LONGEST_NAME = 12

Meaning = tuple[tuple[str, Any], ...]
"""The kind and value of each token that a phrase becomes."""


@dataclass
class Trie:
    branches: dict[str, "Trie"] = field(default_factory=dict)
    word: str = ""
    meaning: Meaning | None = None

    def add(self, phrase: str, *meaning: tuple[str, Any]) -> None:
        """The first meaning given to a phrase stands."""
        words = [token.word for token in scan(phrase)]
        node = self
        for word in [word for word in words[:-1] if word not in ARTICLES] + words[-1:]:
            node = node.branches.setdefault(word, Trie())
        if node.meaning is None and node is not self:
            node.word, node.meaning = "_".join(words), meaning

    def longest(self, tokens: list[Token], index: int, first: bool = True) -> tuple[int, "Trie"]:
        """Where the longest phrase from `index` ends, and its node. Exact words win over inflections."""
        best = (index if self.meaning is not None else 0, self)
        word = at(tokens, index).word
        inflects = first or word.endswith("s")  # "reaches the goal" and "real robots", but not "in this sampled"
        onward = [self.branches[form] for form in (forms(word) if inflects else (word,)) if form in self.branches]
        for node in onward:
            best = max(best, node.longest(tokens, index + 1, False), key=lambda found: found[0])
        if word in ARTICLES and not onward and at(tokens, index + 1).word not in ARTICLES:
            skipped = self.longest(tokens, index + 1, False)
            best = skipped if skipped[0] > max(best[0], index + 1) else best
        return best


@cache
def _english() -> Trie:
    trie = Trie()
    trie.add(",", ("COMMA", None))
    for kind, value, words in [*VOCABULARY, ("VERB", None, fillers.VERBS), ("FILLER", None, fillers.OTHERS)]:
        for phrase in phrases(words):
            trie.add(phrase, (kind, value))
    return trie


def _squeezed(tokens: Iterable[Token]) -> str:
    return "".join(token.word for token in tokens if token.word not in "-–")


class Lexicon:
    def __init__(self, body: Body) -> None:
        self._names = Trie()
        self._exact: dict[str, dict[str, Meaning]] = {}
        kinds = {"METHOD": list(body.methods), "COND": list(body.conditions), "METRIC": list(body.metrics)}
        for kind, named in kinds.items():
            for name in [name for name in named if name not in (FAILURE, SAMPLED_FAILURE)]:
                self._add_name(name, (kind, (name,)))
        for file in body.files:
            for name, aliases in file.aliases.items():
                kind = next(kind for kind, named in kinds.items() if name in named)
                self._add(aliases, (kind, (name,)))
        for method in body.methods.values():
            self._add([method.name, *method.words], ("METHOD", (method.name,)))
        for condition in body.conditions.values():
            self._add([condition.name, *condition.words], ("COND", (condition.name,)))
            if condition.phrase == f"on {condition.name}" and not self._distinct(condition.name):
                self._add([condition.phrase], ("PREP", None), ("COND", (condition.name,)))
        self._add_metrics([metric for metric in body.metrics.values() if metric.name not in (FAILURE, SAMPLED_FAILURE)])
        for setting in body.settings.values():
            if setting.name != "seeds":
                self._add([setting.name, *setting.words], ("SETTING", (setting.name,)))
        for kind in ("METHOD", "COND"):
            self._add_short_names(kind, kinds[kind])
        for index, file in enumerate(body.files):
            if "." in file.name:
                self._add([file.name], ("PICK", (Pick(frozenset({index})),)))
            if "step" in file.settings:
                self._add(phrases("step, frame, timestep, environment step, env step"), ("SETTING", ("step",)))
            if _kind(file.design.condition_noun) in ("WORD", "FILLER", "VERB"):
                self._add([file.design.condition_noun], ("CONDITIONS", None))
            self._add(file.design.scenery, ("FILLER", None))

    @staticmethod
    def _distinct(name: str) -> bool:
        """Whether a name could not be mistaken for a figure."""
        return any(map(str.isalpha, name))

    def _add(self, words: Iterable[str], *meaning: tuple[str, Any]) -> None:
        for phrase in words:
            if self._distinct(phrase) and phrase.lower() not in ARTICLES:
                self._names.add(phrase, *meaning)

    def _add_name(self, name: str, meaning: tuple[str, Any]) -> None:
        """So that "TD-MPC2", "tdmpc2" and "TD MPC 2" are one name."""
        if self._distinct(name):
            key = _squeezed(scan(name))
            self._exact.setdefault(key, {}).setdefault(name, (meaning,))

    def _add_metrics(self, metrics: list[Metric]) -> None:
        for metric in metrics:
            self._add([metric.name, metric.label, *metric.words], ("METRIC", (metric.name,)))
            self._add(metric.verbs, ("VERB", None), ("METRIC", (metric.name,)))
        parts = {metric.name: _parts(metric.name) for metric in metrics if metric.role == "result"}
        uses = Counter(part for words in parts.values() for part in set(words))
        for name, words in parts.items():
            meaning = ("METRIC", (name,))
            telling = [word for word in words if _tells(word)]
            self._add([" ".join(words), " ".join(word for word in words if _kind(word) != "UNIT")], meaning)
            for word in telling:
                if uses[word] == 1 and (word == telling[-1] or not metrics[0].help):
                    self._add([word, word.removesuffix("s"), *_verbs_of(word)], meaning)
                    self._add([w for w in phrases(KINDRED.get(word, "")) if not uses[w]], meaning)
            for cues, (lower, higher, lowest, highest) in OPPOSITES.items():
                if set(cues) & set(words) and sum(bool(set(cues) & set(other)) for other in parts.values()) == 1:
                    self._add(phrases(lower), ("CMP", Comparative("lower", "adjective")), meaning)
                    self._add(phrases(higher), ("CMP", Comparative("higher", "adjective")), meaning)
                    self._add([lowest], ("SUPER", "lowest"), meaning)
                    self._add([highest], ("SUPER", "highest"), meaning)

    def _add_short_names(self, kind: str, names: list[str]) -> None:
        """ "Hopper" for "Hopper-v4", where nothing else is called that."""
        short = {name: re.sub(r"[-_]v\d+$", "", name) for name in names}
        uses = Counter(short.values())
        for name, brief in short.items():
            if brief != name and uses[brief] == 1:
                self._add_name(brief, (kind, (name,)))

    def _exact_name(self, tokens: list[Token], index: int) -> tuple[int, Meaning]:
        best: tuple[int, Meaning] = (0, ())
        key = ""
        for end, token in enumerate(tokens[index : index + LONGEST_NAME], start=index + 1):
            key += "" if token.word in "-–" and end > index + 1 else token.word
            if key in self._exact and token.word not in "-–":
                spellings = self._exact[key]
                written = "".join(token.written for token in tokens[index:end])
                exactly = [meaning for name, meaning in spellings.items() if re.sub(r"[\s_-]", "", name) == written]
                if exactly or key not in ARTICLES:  # names that differ only in case must be written exactly
                    meanings = exactly[:1] or list(spellings.values())
                    best = (end, meanings[0] if len(meanings) == 1 else (("WORD", None),))
        return best

    def link(self, text: str) -> list[Token]:
        """The sentence's tokens, less its articles and fillers."""
        raw, linked = scan(text), list[Token]()
        index, definite, indefinite = 0, False, False
        while index < len(raw):
            first = raw[index]
            end, found = self._next(raw, index)
            if found is None:
                end, found = index + 1, [] if first.word in ARTICLES else [first]
            if (
                found
                and found[0].is_("figure", "table", "section", "appendix", "part", "chapter", "exercise", "POINTER")
                and at(raw, end).word[:1].isdigit()
                and (at(raw, end).word.isdigit() or not found[0].is_("figure") or first.written == "Figure")
            ):
                end, found = end + 1, []  # "Figure 2" is no figure
            if first.kind == "WORD" and found == [first] and indefinite and _colours_a_figure(first, at(raw, end)):
                found = []
            indefinite = not found and (indefinite or first.word in ("a", "an"))
            if found and _is_predicate(found[0], linked, at(raw, end)):
                found = [replace(found[0], kind="COLOUR")]
            if found and linked and _is_what_is_compared(found[0], linked[-1], at(raw, index - 1), at(raw, end)):
                found = [replace(found[0], kind="WORD")]
            found = [token for token in found if token.kind != "FILLER"]
            if found:
                linked += [replace(found[0], definite=True) if definite else found[0], *found[1:]]
            definite = not found and (definite or first.word in ("the", "this", "that", "these", "those"))
            index = end
        return linked

    def _next(self, raw: list[Token], index: int) -> tuple[int, list[Token] | None]:
        def tokens(end: int, word: str, meaning: Meaning, alt: Token | None = None) -> list[Token]:
            written = " ".join(token.written for token in raw[index:end])
            return [
                Token(kind, word, raw[index].start, raw[end - 1].end, value, alt, written) for kind, value in meaning
            ]

        name_end, meaning = self._exact_name(raw, index)
        if raw[index].word in ARTICLES and not name_end:
            letter = raw[index].written == "A" and index > 0 and at(raw, index - 1).word.isalpha()  # "chose A"
            return (index + 1, [raw[index]]) if letter else (0, None)
        phrase_end, phrase = self._names.longest(raw, index)
        if phrase_end > name_end:
            name_end, meaning = phrase_end, phrase.meaning or ()
        english_end, english = _english().longest(raw, index)
        everyday = tokens(english_end, english.word, english.meaning) if english_end and english.meaning else None
        if not name_end or english_end > name_end:
            return english_end, everyday
        return name_end, tokens(name_end, "", meaning, everyday[0] if everyday and english_end == name_end else None)


def _colours_a_figure(word: Token, following: Token) -> bool:
    """In "a gloomy 0.13" any plain adjective is only colour; "a projected 0.13" is not one."""
    plain = (
        word.written.islower() and word.word not in QUALIFIERS and not word.word.endswith(("ed", "al", "ble", "ive"))
    )
    return plain and following.kind == "NUM"


def _is_predicate(token: Token, earlier: list[Token], following: Token) -> bool:
    """ "A dismal 0.04" is a figure, but "three seeds are enough" says something that no figure backs."""
    after_copula = at(earlier, len(earlier) - 1).is_(
        "is", "are", "was", "were", "be", "look"
    ) and not token.word.endswith(("ly", "ed"))
    return (
        token.is_("FILLER", "SIZED")
        and after_copula
        and following.word in ("", ".", "!", ",", ";", "to", "for", "with", "and", "but", "(", ":")
    )


def _is_what_is_compared(token: Token, last: Token, before: Token, following: Token) -> bool:
    """In "less current than" and "wins on variability" a word that is elsewhere idle names some other metric."""
    if token.kind != "FILLER" or not token.word.isalpha() or before.word in ("this", "our", "my"):
        return False
    if token.word in MEASURABLE and (last.is_("in", "on", "for", "METHOD", "METHODS") or following.word == "of"):
        return following.word in (*AFTER_A_NOUN, "of", "was", "is")
    of_degree = last.kind == "SUPER" or (last.kind == "CMP" and last.value.form == "adjective")
    idle = token.word in OF_ANY_METRIC or token.word.endswith("ly")
    return of_degree and last.end == before.end and following.word in AFTER_A_NOUN and not idle


def _parts(name: str) -> list[str]:
    words = re.findall(r"[A-Z]?[a-z]+\d*|[A-Z]+\d*(?![a-z])|\d+", name)
    return [ABBREVIATIONS.get(word.lower(), word.lower()) for word in words]


def _kind(word: str) -> str:
    end, node = _english().longest(scan(word), 0)
    return node.meaning[0][0] if end and node.meaning else "WORD"


def _verbs_of(noun: str) -> list[str]:
    """ "Insert" for insertion, "deliver" for delivery."""
    endings = (("ation", "ate"), ("ation", "e"), ("ion", ""), ("ion", "e"), ("ery", "er"), ("ure", ""), ("al", "e"))
    return [noun.removesuffix(old) + new for old, new in endings if noun.endswith(old) and len(noun) > len(old) + 3]


def _tells(word: str) -> bool:
    """Whether a word of a metric's name is enough to name it: "fall" in fall_rate is, "rate" is not."""
    return word.isalpha() and len(word) > 2 and _kind(word) in ("WORD", "CMP", "FOREIGN", "FAIL", "DATA")


def unit_of(metric: str) -> str | None:
    """The unit that a metric's name states, as `latency_ms` does."""
    for word in _parts(metric):
        _, node = _english().longest(scan(word), 0)
        if node.meaning and node.meaning[0][0] == "UNIT":
            return str(node.meaning[0][1])
    return None
