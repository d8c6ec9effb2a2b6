"""What a heading, a row's label or a caption says about the cells that it stands over."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property

from engine.claims.document import plain
from engine.claims.notation.readings import Number, Part, Relation
from engine.claims.reading.names import Kind, Named, Names
from engine.claims.reading.tokens import Token, stem, tokenised
from engine.claims.selections import session_parts
from engine.claims.tables.naming import NAMED, Parts, best_of, exactly, fits_in, numbered, parts_of
from engine.claims.tables.units import unit_in


class Role(Enum):
    """What a cell's figure is, by the words that say so. Where a label has several, the earliest here wins."""

    SIGNIFICANT = "significant sig signif significance detected excludes"
    MET = "met meets criterion passes target threshold bar clears reaches"
    BETTER = "better beats wins won winner outperforms faster"
    WORSE = "worse slower"
    P = "p pval"
    LOW = "lower low lo"
    HIGH = "upper higher high hi"
    INTERVAL = "ci interval confidence conf int margin halfwidth"
    SE = "se sem stderr stderror standarderror"
    SD = "sd std stdev stddev deviation sigma"
    RANGE = "range spread minmax"
    WORST = "worst weakest hardest"
    BEST = "best strongest easiest"
    MIN = "min minimum lowest"
    MAX = "max maximum highest"
    MEDIAN = "median mdn"
    RATIO = "ratio speedup slowdown × x"
    DIFFERENCE = (
        "difference diff gap delta gain change improvement vs minus advantage lead reduction drop relative rel "
        "increase decrease extra effect benefit uplift saving versus"
    )
    SEEDS = "seeds n runs trials repeats repetitions replicates"
    MEAN = "mean average avg overall"
    ASIDE = "±"


ROLES = {stem(word): role for role in reversed(Role) for word in role.value.split()}
BESIDE_A_FIGURE = frozenset((Role.INTERVAL, Role.SD, Role.SE, Role.RANGE, Role.SEEDS, Role.ASIDE))
RANKING = (Role.BETTER, Role.BEST, Role.WORST)
_IDLE = (
    "the of for per on in at by is who which than each all our baseline policy model method start region rate value "
    "number count total used pp percent percentage points 95% 95 status outcome completed finished conclusion verdict"
)
IDLE = frozenset(map(stem, _IDLE.split()))
COMMON = dict.fromkeys(NAMED, IDLE | ROLES.keys())
COMMON[Kind.METRIC] -= {stem(word) for word in f"{Role.DIFFERENCE.value} {Role.RATIO.value}".split()}
"""Under "Gap", a metric like `optimality_gap` is likelier than a difference."""
NOTES = re.compile(
    r"\b(note|comment|remark|link|source|code|config|checkpoint|weight|log|ref|citation|description|meaning|"
    r"purpose|role|why|unit|type|family|flag|symbol|detail)(s|erences?)?\b",
    re.IGNORECASE,
)
SILENT = re.compile(r"(high|low|small|larg)er\W+(is\W+)?better|\\?(up|down)arrow|\b(?-i:P)r?(?=\()|95 %", re.IGNORECASE)
BAR = re.compile(
    r"(?:(?P<above>[≥>]=?|above|at least|exceeds?)|(?P<below>[≤<]=?|below|under|at most)|reach\w*|meets?|target) ?"
    r"(?P<bar>-?\d*\.?\d+ ?%?)|(?P<named>\d*\.?\d+ ?%?) (?:bar|target|goal)",
    re.IGNORECASE,
)
NONE = ("no", "without", "off", "none")


@dataclass(frozen=True, eq=False)
class Label:
    named: Mapping[str, tuple[Part, ...]] = field(default_factory=dict)
    """All that it names of each kind, in order."""
    roles: tuple[Role, ...] = ()
    aside: frozenset[Role] = frozenset()
    """The roles that follow a bracket or a ±."""
    options: tuple[Parts, ...] = ()
    """What else its words could name, for the figures to settle."""
    setting: str | None = None
    """A setting that it names with no value, so that the cells give the values."""
    rest: tuple[Token, ...] = ()
    """The words and numbers that say none of this."""
    variant: bool = False
    """Whether such a word stands in place of a piece of a name, as in "Whisper-tiny" for `whisper_small`."""
    text: str = ""

    @cached_property
    def parts(self) -> Parts:
        return {key: own[0] for key, own in self.named.items() if len(own) == 1}

    @cached_property
    def unit(self) -> str | None:
        return unit_in(self.text)

    @cached_property
    def percent(self) -> bool:
        return bool(re.search(r"(?<![\d.])(?<!\d )%|\bpp\b|percent|[×x] ?100\b", self.text))

    @cached_property
    def bar(self) -> tuple[Relation | None, Number | None] | None:
        """As in "≥ 0.9?". With no relation, it is reached from whichever side is worse."""
        if not (found := BAR.search(self.text)):
            return None
        relation = Relation.AT_LEAST if found["above"] else Relation.AT_MOST if found["below"] else None
        return relation, tokenised(found["bar"] or found["named"])[0].number

    @property
    def says_something(self) -> bool:
        return bool(self.named or self.roles or self.setting)

    @property
    def is_loose(self) -> bool:
        return bool(self.rest or self.options or (self.text and not self.says_something))

    def role(self, alone: bool) -> Role | None:
        """That of a cell's first figure. In "mean ± sd" it is the mean, and the rest says what goes with it."""
        if alone and not {Role.MEAN, Role.DIFFERENCE} & {*self.roles}:
            return first_of(self.roles)
        return first_of({*self.roles} - BESIDE_A_FIGURE - (set() if alone else self.aside - {Role.MEAN, Role.MEDIAN}))

    def may_name(self, parts: Parts) -> bool:
        """What its words could be; or, if some are left over, anything that it does not name."""
        if any(own.keys() == parts.keys() for own in self.options):
            return parts in self.options
        return self.named.keys().isdisjoint(parts) and bool(self.rest or not (self.named or self.options))


def first_of(roles: Collection[Role | None]) -> Role | None:
    return next((role for role in Role if role in roles), None)


def label_of(text: str, names: Names, kinds: Sequence[Kind] = NAMED) -> Label:
    """`kinds` are those of the names that it may be, to the letter."""
    if (exact := exactly(text, names, kinds)) is not None:
        return Label({key: (part,) for key, part in parts_of(exact, names).items()})
    text = plain(text)
    found = names.find(SILENT.sub("", BAR.sub(" ", text)))
    named, used, bare = _settings(found, names)
    tokens, qualified = found.tokens, bool(named or bare)
    options, alike, variant = _take_names(found, names, named, used)
    roles = _roles(tokens, used) | ({-1: Role.MET} if BAR.search(text) else {})
    if any(len(own) == 2 for own in named.values()) and re.search(" [-−–] |−", text):
        roles[-2] = Role.DIFFERENCE
    spoken = (names.all[own.name] for own in found.leading() if own.sole and used.issuperset(own.places))
    known = IDLE | {own.stem for name in spoken for text in name.phrases for own in tokenised(text) if own.is_word}
    rest = [token for place, token in enumerate(tokens) if place not in used and (token.is_word or token.in_digits)]
    rest = [token for token in rest if known.isdisjoint((token.stem, token.text)) and not unit_in(f"({token.text})")]
    options += alike if len(alike) > 1 and len(named["metric"]) == 1 and (rest or qualified) else []
    options += (own for own in numbered(rest, names) if own.keys().isdisjoint(named))
    bracket = next((place for place, token in enumerate(tokens) if token.text in ("(", "[", "±", "+/-")), len(tokens))
    said = dict.fromkeys(roles[place] for place in sorted(roles))
    if any(token.is_word for token in rest):  # "long run"
        said.pop(Role.SEEDS, None)
    of_results = any(names.body.metrics[own.names[0]].role != "cost" for own in named.get("metric", ()))
    alone = {*roles.values()} <= {Role.SEEDS, Role.P} and named.keys() <= {"method", "metric"} and not of_results
    modified = bare and rest and (rest[0].start < bare.start or bare.stem in ("seed", "round"))  # "dropout rate"
    setting = bare.text if bare and alone and not modified and not (named and bare.stem in ("seed", "round")) else None
    aside = frozenset(role for place, role in roles.items() if place >= bracket)
    return Label(named, tuple(said), aside, tuple(options), setting, tuple(rest), variant, text)


def _take_names(
    found: Named, names: Names, named: dict[str, tuple[Part, ...]], used: set[int]
) -> tuple[list[Parts], list[Parts], bool]:
    """Adds to `named` and `used`. Gives the names that fit equally well, the other metrics that share the words of
    one that is named ("return with the bonus"), and whether a method is a variant of the one that is known."""
    options, alike, variant = list[Parts](), list[Parts](), False
    fits = list(fits_in(found, names, COMMON))
    for places, (fit, *rivals) in best_of(fits, names, used):
        name, ((key, part),) = names.all[fit.name], parts_of(fit.name, names).items()
        if rivals:
            options += (parts_of(own.name, names) for own in (fit, *rivals))
        else:
            named[key] = tuple(dict.fromkeys((*named.get(key, ()), part)))
        if name.kind is Kind.METRIC and not rivals:
            sharing = (own.name for own in fits if names.all[own.name].kind is name.kind and own.places >= places)
            alike = [parts_of(own, names) for own in dict.fromkeys((fit.name, *sharing))]
        joined = any(own.joined and own.is_word for own in found.tokens[max(places) + 1 : max(places) + 2])
        variant |= key == "method" and joined and not fit.whole and not name.name[-1].isdigit()
        used |= places
    return options, alike, variant


def _roles(tokens: tuple[Token, ...], used: set[int]) -> dict[int, Role]:
    """By place. Their tokens are added to `used`."""
    roles = {}
    words = [(place, token) for place, token in enumerate(tokens) if token.is_word or token.stem in ROLES]
    for size in (2, 1):  # "s.d." and "speed-up" are one word each
        for start in range(len(words) - size + 1):
            places, own = zip(*words[start : start + size], strict=True)
            word = "".join(token.text for token in own)
            if used.isdisjoint(places) and (role := ROLES.get(stem(word))) and not word.endswith("ing"):
                roles[places[0]] = role
                used.update(places)
    return roles


def _settings(named: Named, names: Names) -> tuple[dict[str, tuple[Part, ...]], set[int], Token | None]:
    """Settings with their values, as in "no bonus" or "40 easy demos"; their tokens; and a setting with no value, under
    its own name."""
    tokens, body = named.tokens, names.body
    parts, used, bare = list[Part](), set[int](), None
    mentions = [(own, names.all[own.name]) for own in named.leading()]
    settings = [(own, name.name) for own, name in mentions if name.kind is Kind.SETTING]
    for mention, name in settings:
        key, _, choice = name.partition("=")
        word = tokens[mention.start].text.lower()
        values = [body.setting(file, key) for file in range(len(body.files))]
        others = {own.start - 1 for own, name in mentions if own.start > mention.end and name.kind >= Kind.METRIC}
        free = [
            place
            for place, token in enumerate(tokens)
            if place not in used and not (place in others and tokens[place - 1].text in "(,")  # "(700 episodes)"
            if (token.in_digits and token.text != "95%") or (token.stem in NONE and 0 in values)
        ]
        value = min(free, key=lambda place: max(place - mention.end, mention.start - place - 0.5), default=-9)
        having = [file for file, own in enumerate(values) if own]
        if choice:  # "easy" is a condition, unless it describes the setting after it
            if any(other.start == mention.end and same_family(key, own) for other, own in settings):
                parts, used = [*parts, Part(key, (choice,))], used | set(mention.places)
        elif key in ("seeds", "round", "rounds") and word != key.removesuffix("s" * (word != key)):
            continue
        elif value == mention.end if key == "seeds" else mention.start - 3 <= value <= mention.end + 2:
            parts.append(Part(word if key == "seeds" else key, (value_of(tokens[value]),)))
            used |= {value, *mention.places}
        elif len(having) == 1 < len(body.files) and any(token.stem in ("with", "on") for token in tokens):
            parts, used = [*parts, *session_parts(body, having)], used | set(mention.places)
        elif key == "seeds":
            bare = replace(tokens[mention.start], text=word)
        elif word != "round" or len(tokens) == 1:
            bare, used = bare or replace(tokens[mention.start], text=key), used | set(mention.places)
    for mention, counter in mentions:  # "48 episodes" is no metric, and its number may pick a session
        if mention.start and tokens[mention.start - 1].in_digits and counter.name == "episodes":
            used |= set(mention.places)
    for mention, session in mentions if not parts else ():
        first = tokens[mention.start]
        if session.kind is Kind.SESSION and first.is_word and first.text.lower() not in session.values:  # its own name
            parts, used = [*parts, *names.selecting([mention.name])], used | set(mention.places)
    return {own.key or "": tuple(dict.fromkeys(p for p in parts if p.key == own.key)) for own in parts}, used, bare


def same_family(first: str, second: str) -> bool:
    """`demo_region` describes `demos`."""
    return stem(first.partition("_")[0]) == stem(second.partition("_")[0])


def value_of(token: Token) -> str:
    """A setting's value, as the notation has it."""
    if token.in_digits and token.number:
        return token.number.digits + "%" * token.number.percent
    return "0" if token.stem in NONE else token.text.lower()
