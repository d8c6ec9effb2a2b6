"""Works out what a comparison compares: two methods, two sessions, two conditions or two metrics."""

from dataclasses import dataclass, field, replace
from itertools import combinations

from scout_tui.engine.claims.claims import Subject
from scout_tui.engine.claims.reading import picks
from scout_tui.engine.claims.reading.clauses import FIGURES
from scout_tui.engine.claims.reading.frame import Frame, Names, Unreadable
from scout_tui.engine.claims.reading.picks import Pick
from scout_tui.engine.claims.reading.references import NAME_KINDS, names_in
from scout_tui.engine.claims.reading.tokens import Token, has

KINDS = ("methods", "picks", "conditions", "metrics")


@dataclass
class Split:
    """A clause's tokens, on the side of the subject or of what it is compared with."""

    left: list[Token] = field(default_factory=list)
    right: list[Token] = field(default_factory=list)
    passive: bool = False


@dataclass(frozen=True)
class Sides:
    pairs: tuple[tuple[Names, Names], ...]
    credited: frozenset[str] = frozenset()
    ordered: bool = True
    """Whether the words say which side comes first."""
    of_figures: bool = False
    """Whether the sides are the last two figures given, whichever is ahead."""

    def subjects(self, frame: Frame) -> list[Subject]:
        found = []
        for left, right in self.pairs:
            for scope in frame.scopes(left):
                shared = Names(
                    (scope.method,) if scope.method else (),
                    (scope.metric,),
                    (scope.condition,) if scope.condition else (),
                    (Pick(scope.files),),
                    left.seeds,
                )
                others = frame.scopes(right.over(shared))
                found += [Subject(scope, other, credited=self.credited) for other in others if other != scope]
        if not found:
            raise Unreadable("It compares something with itself.")
        return found


def unit_in(token: Token) -> str:
    value = token.value
    number = value if token.kind == "NUM" else value.low or value.high if token.kind == "BOUND" else None
    return number.unit if number else ""


def split(frame: Frame, word: Token | None) -> Split:
    sides, tokens = Split(), frame.original
    on_right = leading = False
    for index, token in enumerate(tokens):
        following = frame.beside(token, 1)
        if token.is_("as", "from") and following.is_("with", "in", "at", "on", "for"):
            following = frame.beside(token, 2)
        if token.is_("PIVOT", "MINUS") or (
            token.is_("to", "from", "as", "with")
            and has(tokens[:index], "SAME", "UNDETECTED", "differ", "different", "distinguishable")
            and following.is_("METHOD", "PICK", "COND")
            and (token.word != "with" or following.kind == "METHOD")
            and has(tokens[:index], following.kind)
        ):
            on_right, leading = True, word is not None and token.start < word.start
        elif token == word and token.is_("CMP", "SAME"):
            moves = token.kind == "CMP" and token.value.form == "change"
            sides.passive = (
                not moves
                and following.is_("by")
                and frame.beside(token, 2).is_("METHOD")
                and token.kind == "CMP"
            )
            named = following.is_("METHOD", "PICK", "PRONOUN", "SEEDS") or (
                following.is_("of")
                and token.kind == "CMP"
                and token.value.form in ("verb", "place")
                and frame.beside(token, 2).is_("METHOD")
            )
            takes_object = (
                named
                and "favo" not in token.word
                and (
                    (token.kind == "CMP" and token.value.form not in ("change", "adjective"))
                    or token.is_("match", "tie", "equal", "level_with")
                    or token.word.endswith("_to")
                )
            )
            on_right = sides.passive or takes_object or (on_right and not leading)
        elif token.kind == "NUM" and frame.beside(token, -1).is_("from", "to"):
            on_right = frame.beside(token, -1).word == "from"
            (sides.right if on_right else sides.left).append(token)
        elif unit_in(token) == "times" and following.is_("of", "METHOD", "PICK"):
            sides.left.append(token)
            on_right = True
        elif token.is_(*NAME_KINDS, *FIGURES):
            goes_right = (on_right and token.role != "agent") or (
                token.role == "base" and token.kind != "NUM"
            )
            (sides.right if goes_right else sides.left).append(token)
            on_right = on_right and not (leading and token.is_("METHOD", "PICK", "COND"))
    return sides


def find_sides(frame: Frame, word: Token | None, tokens: Split) -> Sides:
    left, right = names_in(frame, tokens.left), names_in(frame, tokens.right)
    frame.take_all(*NAME_KINDS, "PIVOT", "MINUS")
    frame.own = left
    topic = frame.inherited(whole_number=not frame.has_verb and word is not None and word.kind != "CMP")
    quality = word is not None and word.kind == "CMP" and word.value.sense in ("better", "worse")
    if quality and any(frame.body.metrics[name].proxy for name in topic.metrics) and not frame.has(*FIGURES):
        topic = replace(topic, metrics=())
    setting = frame.take("SETTING")
    agent = _agent(frame, word, tokens.left)
    credited = frozenset(setting.value) if setting else agent.value[0].named if agent else frozenset()

    differing = [
        kind
        for kind in KINDS
        if getattr(left, kind) and getattr(right, kind) not in ((), getattr(left, kind))
    ]
    if left.seeds and right.seeds and left.seeds != right.seeds and not differing and not right.methods:
        differing = ["seeds"]
    if not differing and (
        lone := next((kind for kind in KINDS if getattr(right, kind) and not getattr(left, kind)), None)
    ):
        differing = [lone]
        if not getattr(topic, lone) or getattr(topic, lone) == getattr(right, lone):
            left = replace(left, **{lone: _others(frame, lone, right, single=True)})
    if differing:
        shared = replace(right, **{kind: None if kind == "seeds" else () for kind in differing})
        apart = Names(**{kind: getattr(right, kind) for kind in differing})
        if left.seeds and right.seeds:
            apart = replace(
                apart, seeds=replace(right.seeds, kind="all") if right.seeds.kind == "every" else right.seeds
            )
        return Sides(((left.over(shared).over(topic), apart),), credited)

    if (
        any(
            getattr(left, kind) and getattr(left, kind) == getattr(right, kind)
            for kind in ("methods", "picks")
        )
        and not setting
    ):
        raise Unreadable("It compares something with itself.")
    left = left.over(right)
    if setting:
        return _by_setting(frame, setting, left.over(replace(topic, picks=())), credited)
    if word is None or word.kind != "CMP":
        return _undirected(frame, left, topic, tokens, agent, credited)
    return _directed(frame, word, left, topic, tokens, agent, credited)


def _agent(frame: Frame, word: Token | None, left: list[Token]) -> Token | None:
    """The setting that is said to do something: "the weaker teacher lowered...", not "with it, success fell"."""
    word = word or frame.peek(*FIGURES)
    for token in left:
        before = frame.beside(token, -1)
        if token.kind == "PICK" and len(token.value) == 1 and word is not None:
            acts = (
                token.start < word.start
                and (not before.is_("PREP") or before.is_("using", "to"))
                and not has([frame.beside(token, 1)], "METHOD", "METRIC")
            )
            if acts or (before.is_("by", "from") and token.role != "base"):
                return token
    return None


def _others(frame: Frame, kind: str, names: Names, single: bool = False) -> tuple[object, ...]:
    body = frame.body
    others: tuple[object, ...] = ()
    if kind == "methods":
        files = body.files_with(names.methods[0], body.every_file)
        others = tuple(name for name in body.methods_in(files) if name not in names.methods) or tuple(
            name for name in body.methods if name not in names.methods
        )
    elif kind == "picks":
        taken = frozenset[int]().union(*(pick.files for pick in names.picks))
        labs = {body.files[file].design.name for file in taken}
        rest = frozenset(file for file in body.every_file - taken if body.files[file].design.name in labs)
        others = (Pick(rest),) if rest else ()
    if not others or (single and len(others) > 1):
        frame.scopes(names)
        raise Unreadable("What it is compared with is not in the evidence, or is not named.")
    return others


def _by_setting(frame: Frame, setting: Token, names: Names, credited: frozenset[str]) -> Sides:
    """ "The bonus lowered...": each higher value against the lowest."""
    base, *higher = picks.each_value(frame.body, setting.value[0]) or (Pick(frozenset()),)
    if not higher or len(setting.value) > 1:
        if len(setting.value) > 1 and set(setting.value) <= frame.body.varied:
            return _against_default(frame, names, credited)
        raise Unreadable(f"The evidence has only one value of {setting.value[0].replace('_', ' ')}.", setting)
    if names.picks and len(names.picks) == 1:
        base, higher = (
            (base, [names.picks[0]])
            if setting.value[0] in names.picks[0].named
            else (base & names.picks[0], [pick & names.picks[0] for pick in higher])
        )
    return Sides(((replace(names, picks=tuple(higher)), Names(picks=(base,))),), credited)


def _against_default(frame: Frame, names: Names, credited: frozenset[str]) -> Sides:
    base = picks.default(frame.body)
    if len(frame.body.files) != 2 or len(base.files) != 1:
        raise Unreadable("A change needs two sessions to compare, and which is which must be said.")
    return Sides(
        ((replace(names, picks=(Pick(frame.body.every_file - base.files),)), Names(picks=(base,))),), credited
    )


def _against_others(frame: Frame, kind: str, names: Names, credited: frozenset[str] = frozenset()) -> Sides:
    return Sides(((names, Names(**{kind: _others(frame, kind, names)})),), credited)


def _undirected(
    frame: Frame, own: Names, topic: Names, tokens: Split, agent: Token | None, credited: frozenset[str]
) -> Sides:
    names, versus = own.over(topic), frame.topic.versus
    lists = [token for token in tokens.left if token.is_("METHOD", "PICK", "COND") and len(token.value) > 1]
    marked = [
        token
        for token in lists
        if has(
            frame.original[max(0, frame.original.index(token) - 1) : frame.original.index(token)],
            "between",
            "compare",
        )
    ]
    if agent and not marked:
        return _against_others(frame, "picks", names, credited)
    ranked = marked or sorted(lists, key=lambda token: (token.kind != "METHOD", token.kind != "PICK"))
    if ranked and not (
        len(own.picks) == 1 and not marked and frame.has("change", "unchanged", "unaffected", "effect")
    ):
        token = ranked[0]
        kind = {"METHOD": "methods", "PICK": "picks", "COND": "conditions"}[token.kind]
        if kind == "methods" or marked or len(names.methods) == 1 or len(frame.body.methods) == 1:
            pairs = tuple(
                (replace(names, **{kind: (a,)}), Names(**{kind: (b,)}))
                for a, b in combinations(token.value, 2)
            )
            return Sides(pairs, credited, ordered=kind == "methods" and token.role != "pair")
    if (
        own.picks
        and (
            own.methods or has(frame.original, "change", "unchanged", "unaffected", "effect", "shift", "move")
        )
        and len(own.picks) == 1
    ):
        return _against_others(frame, "picks", names, credited)
    if frame.topic.side_by_side and not (own.methods or own.picks or own.conditions):
        first, second = frame.topic.side_by_side
        return Sides(
            ((own.over(first), replace(second, metrics=own.metrics or second.metrics)),), ordered=False
        )
    if versus and not own.methods:
        return Sides(((names, versus),), credited, ordered=False)
    if len(frame.body.files) == 2 and (own.methods or has(frame.original, "SESSION", "change", "unchanged")):
        if len(picks.default(frame.body).files) == 1:
            return _against_default(frame, names, credited)
        return Sides(
            ((replace(names, picks=(Pick(frozenset({1})),)), Names(picks=(Pick(frozenset({0})),))),),
            ordered=False,
        )
    methods = (
        topic.methods
        if len(topic.methods) == 2
        else tuple(frame.body.methods)
        if len(frame.body.methods) == 2
        else frame.topic.mentioned
    )
    if own.methods or len(methods) != 2:
        raise Unreadable("Which two things are compared is not said.")
    return Sides(((replace(names, methods=methods[1:]), Names(methods=methods[:1])),), ordered=False)


def _directed(
    frame: Frame,
    word: Token,
    own: Names,
    topic: Names,
    tokens: Split,
    agent: Token | None,
    credited: frozenset[str],
) -> Sides:
    names, versus = own.over(topic), frame.topic.versus
    after = frame.beside(word, 1)
    if (
        frame.topic.side_by_side
        and own == Names()
        and not frame.has("PRONOUN")
        and word.value.form in ("noun", "change")
    ):
        first, second = frame.topic.side_by_side  # "0.68 against 0.91, a lead of 0.23"
        return Sides(((first, second),), ordered=False, of_figures=True)
    if agent and not (word.value.form in ("verb", "place") and own.methods):
        return _against_others(frame, "picks", names, credited)
    moved = len(own.conditions) == len(topic.conditions) == 1 and own.conditions != topic.conditions
    if (
        moved
        and not own.picks
        and not (versus and versus.methods)
        and (
            (word.value.form == "change" and own.methods in ((), topic.methods))
            or (word.value.form == "adjective" and not own.methods)
        )
    ):
        return Sides(((names, Names(conditions=topic.conditions)),))
    if word.value.form == "change":
        method = next(
            (token for token in tokens.left if token.kind == "METHOD" and len(token.value) == 1), None
        )
        acts_on = (
            method
            and method.start < word.start
            and after.is_("METRIC", "COND", "MEAN", "WE")
            and frame.beside(method, 1).kind != "METRIC"
        )
        helps = method and word.is_("help", "hurt", "buy", "pay_off") and method.start < word.start
        gained = (
            word.is_("gain", "improvement", "benefit", "increase", "reduction")
            and method
            and frame.beside(method, -1).is_("for", "from", "of", "with")
            and not own.picks
        )
        offers = (
            method
            and word.word in ("improvement", "gain", "increase", "reduction")
            and frame.beside(method, 1).is_("VERB")
            and not own.picks
            and len(frame.body.files) == 1
        )
        if (
            acts_on
            or helps
            or offers
            or (method and method.role == "agent")
            or (gained and len(frame.body.files) == 1)
        ):
            return _against_others(frame, "methods", names)
        if own.picks:
            return _against_others(frame, "picks", names, credited)
        if versus and (not own.methods or versus.picks):
            return Sides(((names, versus),), credited)
        if (
            topic.picks
            and len(frame.body.files) > 1
            and topic.picks[0].files != picks.default(frame.body).files
        ):
            return _against_others(frame, "picks", names)
        return _against_default(frame, names, credited)
    if (
        versus
        and not own.methods
        and not (own.picks and versus.picks)
        and not (own.conditions and versus.conditions)
    ):
        return Sides(((names, versus),), credited)
    placed = next(
        (token for token in tokens.left if token.is_("PICK", "COND") and token.start > word.start), None
    )
    if word.value.form == "adjective" and not word.definite and placed and not has(frame.original, "of"):
        if placed.kind == "PICK" and len(placed.value) == 1 and len(frame.body.files) > 1:
            return _against_others(frame, "picks", names)
        if placed.kind == "COND" and not own.methods:
            raise Unreadable("What it is compared with is not named.", word)
    if len(names.methods) != 1:
        pair = next((token for token in tokens.left if token.kind == "METHOD"), None)
        raise Unreadable("Which method is meant to be ahead is not clear.", pair or word)
    return _against_others(frame, "methods", names)
