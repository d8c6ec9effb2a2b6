"""Nothing is skipped: the figures and words of a sentence that a reading leaves unexplained."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain

from engine.claims.body import Body, Cell, is_logged
from engine.claims.notation import readings as r
from engine.claims.reading.interpretation import gives, numbers_in
from engine.claims.reading.names import Kind, Named, Names
from engine.claims.reading.tokens import COUNTING, Token
from engine.claims.scopes import sums_up
from engine.text.phrases import listed

LEVELS = (r.Number("95", True), r.Number("0.05"))
"""The level of an interval or a test is no result."""
OF_A_LEVEL = frozenset(("ci", "cis", "interval", "confid", "level", "alpha", "p", "signific", "bound", "wilson", "±"))
SECTIONS = frozenset(("tabl", "figur", "fig", "section", "chapter", "§", "v", "version"))
NUMBERING = re.compile(r"[IVX]+|[A-Za-z]")
YEAR = re.compile(r"(19|20)\d\d")
EXCLUDING = frozenset(("than", "except", "exclud", "not", "besid", "apart", "outsid", "without", "leav", "omit"))
NEGATED = re.compile(
    r"(?:\bnot|n['’]t|\bcannot|\bnever)(?= ((?:(?!and |but |at |with )[\w'’-]+ ?){0,3}))", re.IGNORECASE
)
"""A negation, and the few words that it plainly governs."""
NOT_ASSERTED = re.compile(
    r"(\bnot\b|n['’]t\b).*\b(all|both|each|every\w*|always)\b|\bet al\b|\((19|20)\d\d\)", re.IGNORECASE
)
"""A denial of "all", whose scope the notation cannot give, and a citation. Under these nothing is an accusation."""
FACTORS = frozenset(("twice", "doubl", "tripl", "halv", "half"))
RUNS = ("seed", "run", "trial")
METHODS = ("method", "agent", "algorithm", "baselin", "model", "rival", "other")
AGGREGATE_WORDS = {
    name: re.compile(pattern, re.IGNORECASE)
    for name, pattern in {
        "iqm": r"\biqms?\b|\binter[- ]?quartile mean|\btrimmed mean",
        "optimality_gap": r"\boptimality[- ]gap",
        "improvement": r"\b(probabilit|chance)\w* of (an )?improv|\bimprovement probabilit|\bPr? ?\([^()]*>",
    }.items()
}
FINAL = re.compile(r"\bfinal\b|\b(at|by|in) the end\b|\bend (results?|of (the )?(training|run))", re.IGNORECASE)


def result_figures(named: Named, body: Body) -> Iterator[Token]:
    """Its decimals and percentages, but for levels, bars, settings and the numbers of sections."""
    known = [r.Number(repr(file.criterion.bar)) for file in body.files if file.criterion]
    known += LEVELS if any(token.stem in OF_A_LEVEL for token in named.tokens) else ()
    known += [r.Number(repr(v)) for file in body.files for v in file.settings.values() if isinstance(v, float)]
    tokens = named.tokens
    for place, token in enumerate(tokens):
        if token.in_digits and token.number and (token.number.step < 1 or token.number.percent):
            numbering = tokens[place - 1].stem in SECTIONS if place else tokens[1:2] and tokens[1].text.istitle()
            if not numbering and not any(gives(token, number) for number in known):
                yield token


def unheld_figures(named: Named, reading: r.Reading, body: Body) -> list[Token]:
    names = _names_in(reading)
    figures: Iterable[Token] = (token for token in result_figures(named, body) if token.text not in names)
    if any(sums_up(claim, body) for claim in reading):
        figures = chain(figures, _tallies(named, reading, body))
    return _left_out(figures, reading)


def _left_out(figures: Iterable[Token], reading: r.Reading) -> list[Token]:
    held = [number for claim in reading for number in numbers_in(claim)]
    return [token for token in figures if not any(gives(token, number) for number in held)]


def unheld_wholes(named: Named, reading: r.Reading) -> list[Token]:
    """Whole numbers below 0 or from 100, which number no step or section. Years, seeds and names are let be."""
    names, in_names = _names_in(reading), {place for own in named.mentions for place in own.places}
    wholes = (
        token
        for place, token in enumerate(named.tokens)
        if token.in_digits and token.number and not 0 <= token.number.value < 100 and not YEAR.fullmatch(token.text)
        if place not in in_names and token.number.digits not in names and named.tokens[place - 1].stem not in RUNS
    )
    return _left_out(wholes, reading)


def _tallies(named: Named, reading: r.Reading, body: Body) -> Iterator[Token]:
    """Its whole numbers, like the 12 of "5 of 12 tasks", but for those that rightly say how large the study was."""
    parts = [part for claim in reading for own in r.selections_in(claim) for part in own.parts]
    summed = (part for claim in reading if sums_up(claim, body) for own in r.selections_in(claim) for part in own.parts)
    lists = {len(part.names) for part in summed if len(part.names) > 1 and part.names[0] in body.conditions}
    methods, seeds = len(body.methods), {count for file in body.files for count in file.seed_counts}
    sizes = dict.fromkeys(RUNS, seeds) | dict.fromkeys(METHODS, frozenset((methods, methods - 1)))
    keyed, tokens = {name for part in parts if part.key for name in part.names}, named.tokens
    in_names = {place for own in named.leading() for place in own.places}
    for place, token in enumerate(tokens):
        number = token.number
        if not number or number.percent or number.step != 1 or number.digits in keyed or place in in_names:
            continue
        before, after = (own[0].stem if own else "" for own in (tokens[:place][-1:], tokens[place + 1 :]))
        is_count = token.in_digits or (token.text.lower() in COUNTING and number.value > 1)
        of_what = next((sizes[own.stem] for own in tokens[place + 1 : place + 3] if own.stem in sizes), None)
        right = of_what if of_what and after not in ("of", "out", "/") else lists or {len(body.conditions)}
        is_part = after in ("of", "out", "/") or (
            before in ("on", "in") and not of_what and after in ("", ",", ".", "and")
        )
        if is_count and before not in SECTIONS and (is_part or number.value not in right):
            yield token


def unheld_aggregates(text: str, names: Names, reading: r.Reading) -> list[Token]:
    """The words of each aggregate that the text speaks of, and the reading does not."""
    held, spoken = aggregates_held(reading, names), aggregates_in(text, names)
    if r.Statistic.AVERAGE in held and not re.search(r"(?i)(?<!quartile )mean|averag|avg", text):
        held.clear()  # it may have been taken for the aggregate that is named
    return [token for name, words in spoken.items() if name not in held for token in words]


def aggregates_held(reading: r.Reading, names: Names) -> set[str]:
    return (_names_in(reading) & names.body.aggregates).union(*map(r.statistics_in, reading))


def _names_in(reading: r.Reading) -> set[str]:
    return {name for claim in reading for own in r.selections_in(claim) for part in own.parts for name in part.names}


def aggregates_in(text: str, names: Names) -> dict[str, list[Token]]:
    """The words for each, whether the evidence has it or not."""
    return {
        name: [own for own in names.find(text).tokens if own.is_word and found.start() <= own.start < found.end()]
        for name, pattern in AGGREGATE_WORDS.items()
        if (found := pattern.search(text)) and not any(is_logged(name, file) for file in names.body.files)
    }


def unheld_factors(named: Named, reading: r.Reading) -> list[Token]:
    """A "twice" or "in half" that makes a comparison more exact than the reading does."""
    compares = any(len(set(r.selections_in(claim))) > 1 for claim in reading)
    exact = any(isinstance(node, r.Ratio | r.Count) for claim in reading for node in r.walk(claim))
    return [token for token in named.tokens if token.stem in FACTORS and token.number and compares and not exact]


def unheld_names(named: Named, names: Names, reading: r.Reading, cells: Collection[Cell]) -> list[Token]:
    """Methods and conditions that are named in full, but are in none of the results that are spoken of."""
    held = {
        Kind.METHOD: {cell.method for cell in cells},
        Kind.CONDITION: {cell.condition for cell in cells if cell.condition},
    }
    if any(sums_up(claim, names.body) for claim in reading):  # a sum says nothing of any one condition
        held[Kind.CONDITION] = {"", *_names_in(reading)}
    said = ((own, names.all[own.name]) for own in named.leading() if own.sole and own.share == 1 and not own.loose)
    imported = names.body.files[0].round is None  # a lab's names are ordinary words too: "reward", "near", "all"
    return [
        named.tokens[own.start]
        for own, name in said
        if imported and name.name not in (held.get(name.kind) or {name.name})
    ]


def is_negated(claim: r.Claim, span: tuple[int, int], text: str) -> bool:
    """Whether the claim affirms a figure or a setting that stands just after a "not"."""
    affirms = isinstance(claim, r.Comparison) and claim.relation.is_figure and not isinstance(claim.left, r.Count)
    governed = (found.span(1) for found in NEGATED.finditer(text))
    affirms = affirms or isinstance(claim, r.Used | r.Matched)
    return affirms and any(start < span[1] and span[0] <= end for start, end in governed)


def excluding(heading: Named, names: Names) -> list[Token]:
    """The words by which a heading rules a method or a condition out, as in "Datasets other than SST"."""
    named = [own for own in heading.leading() if names.all[own.name].kind <= Kind.CONDITION]
    near = {place for own in named for place in range(max(own.start - 3, 0), own.start)}
    near -= {place for own in heading.leading() for place in range(own.start - 2, own.end) if own not in named}
    near -= {place for own in named for place in own.places}
    return [heading.tokens[place] for place in sorted(near) if heading.tokens[place].stem in EXCLUDING]


def strange_words(named: Named, harmless: Collection[str]) -> list[Token]:
    """The words that name nothing here, and that the reader has not learned to pass over."""
    in_names = {place for mention in named.mentions for place in mention.places}
    return [
        token
        for place, token in enumerate(named.tokens)
        if token.is_word and token.stem not in harmless and place not in in_names and token.number is None
        if not NUMBERING.fullmatch(token.text)
    ]


def in_quotes(words: Iterable[Token]) -> str:
    return listed(list(dict.fromkeys(f"“{word.text}”" for word in words)), 3)


def standing_under(words: Iterable[Token]) -> str:
    """The doubt that strange words in a heading or a caption cast on all below them."""
    return f"It stands under {in_quotes(words)}, which may change what it is about."
