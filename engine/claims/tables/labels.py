"""What a heading, a row's label or a caption says about the cells that it stands over."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum

from engine.claims.document import plain
from engine.claims.notation.readings import Part
from engine.claims.reading.names import Kind, Mention, Named, Names
from engine.claims.reading.tokens import Token, stem
from engine.claims.selections import session_parts
from engine.text.phrases import printable


class Role(Enum):
    """What a cell's figure is, by the words that say so. Where a label has several, the earliest here wins."""

    SIGNIFICANT = "significant sig significance detected"
    MET = "met meets criterion passes"
    P = "p"
    LOW = "lower low"
    HIGH = "upper high"
    INTERVAL = "ci interval confidence"
    SE = "se sem stderr standarderror"
    SD = "sd std stdev stddev deviation sigma"
    RANGE = "range"
    WORST = "worst"
    BEST = "best"
    MIN = "min minimum lowest"
    MAX = "max maximum highest"
    MEDIAN = "median"
    RATIO = "ratio speedup"
    DIFFERENCE = "difference diff gap delta gain change improvement vs minus advantage lead reduction drop relative"
    SEEDS = "seeds n runs"
    MEAN = "mean average avg"


ROLES = {stem(word): role for role in reversed(Role) for word in role.value.split()}
BESIDE_A_FIGURE = frozenset((Role.INTERVAL, Role.SD, Role.SE, Role.RANGE, Role.SEEDS))
IDLE = frozenset(
    ("the", "our", "baselin", "polici", "model", "start", "region", "rate", "valu", "pp", "percent", "95%", "95")
)
NONE = ("no", "without", "off", "none")
NAMED = (Kind.METHOD, Kind.CONDITION, Kind.METRIC)


@dataclass(frozen=True)
class Label:
    parts: Mapping[str, Part] = field(default_factory=dict)
    """What it selects, by `method`, `condition`, `metric` or the name of a setting."""
    methods: tuple[Part, ...] = ()
    """Every method that it names, in order."""
    roles: frozenset[Role] = frozenset()
    setting: str | None = None
    """A setting that it names with no value, so that the cells give the values."""
    rest: tuple[Token, ...] = ()
    """The words and numbers that say none of this."""
    percent: bool = False

    @property
    def role(self) -> Role | None:
        """In "mean ± sd" the figure is the mean, and the rest says what goes with it."""
        leading = self.roles - BESIDE_A_FIGURE if self.roles & {Role.MEAN, Role.DIFFERENCE} else self.roles
        return next((role for role in Role if role in leading), None)


def merged(labels: Sequence[Label]) -> Label:
    """Where two say different things, the later one holds."""
    return Label(
        {key: part for label in labels for key, part in label.parts.items()},
        next((label.methods for label in reversed(labels) if label.methods), ()),
        frozenset[Role]().union(*(label.roles for label in labels)),
        next((label.setting for label in labels if label.setting), None),
        tuple(token for label in labels for token in label.rest),
        any(label.percent for label in labels),
    )


def label_of(text: str, names: Names, kinds: Sequence[Kind] = NAMED) -> Label:
    """`kinds` are those of the names that it may be, to the letter."""
    if (exact := exactly(text, names, kinds)) is not None:
        kind, part = names.all[exact].kind, names.selecting([exact])
        return Label({kind.name.lower(): part[0]}, part * (kind is Kind.METHOD))
    named = names.find(text)
    parts, used, bare = _settings(named, names)
    methods: tuple[Part, ...] = ()
    for kind in NAMED:
        mentions = [own for own in _mentions(named, names, kind) if used.isdisjoint(own.places)]
        found = tuple(dict.fromkeys(names.selecting([own.name])[0] for own in mentions))
        used |= {place for own in mentions for place in own.places}
        methods = found if kind is Kind.METHOD else methods
        parts |= {kind.name.lower(): found[0]} if len(found) == 1 else {}
    roles, words = set[Role](), [(place, token) for place, token in enumerate(named.tokens) if token.is_word]
    for size in (2, 1):  # "s.d." and "speed-up" are one word each
        for start in range(len(words) - size + 1):
            places, tokens = zip(*words[start : start + size], strict=True)
            if used.isdisjoint(places) and (role := ROLES.get(stem("".join(token.text for token in tokens)))):
                roles, used = roles | {role}, used | set(places)
    rest = [token for place, token in enumerate(named.tokens) if place not in used]
    if len(methods) == 2 and any(token.text in "-−–" for token in rest):
        roles.add(Role.DIFFERENCE)
    said = tuple(token for token in rest if token.is_word or token.in_digits)
    said = tuple(token for token in said if not {token.stem, token.text} & IDLE)
    roles -= {Role.SEEDS} if any(token.is_word and token.stem != "number" for token in said) else set()  # "long run"
    percent = any(token.text in ("%", "pp", "percent") for token in rest)
    setting = None if parts or roles - {Role.SEEDS} else bare
    return Label(parts, methods, frozenset(roles), setting, said, percent)


def exactly(text: str, names: Names, kinds: Sequence[Kind]) -> int | None:
    """The name that the text is, to the letter."""
    shown = plain(text)
    for place in (place for kind in kinds for place in names.of[kind]):
        name = names.all[place]
        if shown in (plain(printable(phrase)) for phrase in name.phrases[: 2 if name.kind is Kind.METRIC else 1]):
            return place
    return None


def _mentions(named: Named, names: Names, kind: Kind) -> Iterator[Mention]:
    """Those that leave no doubt. A piece of a name is none where tables use it anyway, like "mean" in `ep_rew_mean`."""
    own = [mention for mention in named.leading() if names.all[mention.name].kind is kind]
    for mention in own:
        words = [named.tokens[place] for place in mention.places]
        tied = [other for other in own if other.places == mention.places]
        literal = [other for other in tied if names.all[other.name].name == words[0].text.lower()]
        clear = mention.sole or (kind is Kind.METRIC and mention.share == 1 and mention is (literal or tied)[0])
        if clear and (mention.share == 1 or any(word.stem not in ROLES for word in words)):
            yield mention


def _settings(named: Named, names: Names) -> tuple[dict[str, Part], set[int], str | None]:
    """Settings with their values, as in "no bonus" or "40 easy demos"; their tokens; and a setting with no value."""
    tokens, body = named.tokens, names.body
    parts, used, bare = list[Part](), set[int](), None
    mentions = [(own, names.all[own.name]) for own in named.leading()]
    settings = [(own, name.name) for own, name in mentions if name.kind is Kind.SETTING]
    for mention, name in settings:
        key, _, choice = name.partition("=")
        word = tokens[mention.start].text.lower()
        free = [
            p for p, t in enumerate(tokens) if p not in used and ((t.in_digits and t.text != "95%") or t.stem in NONE)
        ]
        value = min(free, key=lambda place: abs(place - mention.end + 0.4), default=None)
        having = [file for file in range(len(body.files)) if body.setting(file, key)]
        if choice:  # "easy" is a condition, unless it describes the setting after it
            if any(other.start == mention.end and _same_family(key, own) for other, own in settings):
                parts, used = [*parts, Part(key, (choice,))], used | set(mention.places)
        elif key in ("seeds", "round", "rounds") and word != key.removesuffix("s" * (word != key)):
            continue
        elif value is not None and (value == mention.end if key == "seeds" else abs(value - mention.start) <= 3):
            parts.append(Part(word if key == "seeds" else key, (value_of(tokens[value].text),)))
            used |= {value, *mention.places}
        elif len(having) == 1 < len(body.files) and any(token.stem in ("with", "on") for token in tokens):
            parts, used = [*parts, *session_parts(body, having)], used | set(mention.places)
        elif key == "seeds":
            bare = word
        else:
            bare, used = key, used | set(mention.places)
    for mention, session in mentions if not parts else ():
        first = tokens[mention.start]
        if session.kind is Kind.SESSION and first.is_word and first.text.lower() not in session.values:  # its own name
            parts, used = [*parts, *names.selecting([mention.name])], used | set(mention.places)
    return {part.key or "": part for part in parts}, used, bare


def _same_family(first: str, second: str) -> bool:
    """`demo_region` describes `demos`."""
    return stem(first.partition("_")[0]) == stem(second.partition("_")[0])


def value_of(text: str) -> str:
    return "0" if text.lower() in NONE else text.replace(",", "").replace("−", "-").lower()
