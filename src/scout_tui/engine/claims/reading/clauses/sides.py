"""Works out what a comparison compares: two methods, two sessions, two conditions or two metrics."""

from dataclasses import dataclass, replace
from itertools import combinations

from scout_tui.engine.claims.claims import Subject
from scout_tui.engine.claims.reading import picks
from scout_tui.engine.claims.reading.clauses.frame import Frame, Names, Unreadable
from scout_tui.engine.claims.reading.clauses.references import NAME_KINDS, names_in
from scout_tui.engine.claims.reading.clauses.segments import FIGURES
from scout_tui.engine.claims.reading.clauses.splitting import Split
from scout_tui.engine.claims.reading.picks import Pick
from scout_tui.engine.claims.reading.words.tokens import Token, has

KINDS = ("methods", "picks", "conditions", "metrics")
CHANGING = ("change", "unchanged", "unaffected", "effect")
GAINS = ("gain", "improvement", "benefit", "increase", "reduction")


@dataclass(frozen=True)
class Sides:
    pairs: tuple[tuple[Names, Names], ...]
    """The subject's names, and those in which the other side differs."""
    ordered: bool = True
    """Whether the words say which side comes first."""
    of_figures: bool = False
    """Whether the sides are the last two figures given, whichever is ahead."""
    credited: frozenset[str] = frozenset()

    def subjects(self, frame: Frame) -> list[Subject]:
        found = []
        for left, right in self.pairs:
            for scope in frame.scopes(left):
                method, condition = ((name,) if name else () for name in (scope.method, scope.condition))
                shared = Names(method, (scope.metric,), condition, (Pick(scope.files),), left.seeds)
                others = frame.scopes(right.over(shared))
                found += [Subject(scope, other, credited=self.credited) for other in others if other != scope]
        if not found:
            raise Unreadable("It compares something with itself.")
        return found


def _one(left: Names, right: Names, ordered: bool = True) -> Sides:
    return Sides(((left, right),), ordered)


def find_sides(frame: Frame, word: Token | None, tokens: Split) -> Sides:
    left, right = names_in(frame, tokens.left), names_in(frame, tokens.right)
    frame.take_all(*NAME_KINDS, "PIVOT", "MINUS")
    frame.own = left
    direction = word if word and word.kind == "CMP" else None
    topic = frame.inherited(whole_number=word is not None and not direction and not frame.has_verb)
    if direction and not (left.metrics or right.metrics):
        topic = _what_there_is_more_of(frame, direction, topic)
    of_quality = direction is not None and direction.value.sense in ("better", "worse")
    if of_quality and frame.metric(topic).proxy and not frame.has(*FIGURES):
        topic = topic.but(metrics=())  # "better" never means the shaped return, unless that is named
    setting, agent = frame.take("SETTING"), _agent(frame, word, tokens.left)
    credited = frozenset(setting.value if setting else agent.value[0].named if agent else ())

    sides = _as_named(frame, left, right, topic)
    if sides is None:
        own = left.over(right)
        if setting:
            sides = _by_setting(frame, setting, own.over(topic.but(picks=())))
        elif any(
            names and names == other for names, other in ((left.methods, right.methods), (left.picks, right.picks))
        ):
            raise Unreadable("It compares something with itself.")
        elif direction:
            sides = _directed(frame, direction, own, topic, tokens, agent)
        else:
            sides = _undirected(frame, own, topic, tokens, agent)
    return replace(sides, credited=credited)


def _what_there_is_more_of(frame: Frame, word: Token, topic: Names) -> Names:
    """ "Made 16 updates, more than the clone" is about updates, and "took longer" is not about success."""
    earlier = frame.topic.names
    after_a_counter = frame.metric(earlier).role == "cost"
    if after_a_counter and word.is_("more", "fewer", "less"):
        return topic.but(metrics=earlier.metrics)
    of_the_headline = frame.has(*FIGURES, "score", "earn", "get", "achieve", "reach", "win")
    of_an_amount = word.is_("more", "fewer", "less", "longer", "shorter") and not topic.metrics
    if (of_an_amount or (after_a_counter and word.is_("higher", "lower"))) and not of_the_headline:
        raise Unreadable("Name the metric that is compared.", word)
    return topic


def _agent(frame: Frame, word: Token | None, left: list[Token]) -> Token | None:
    """The setting that is said to do something: "the weaker teacher lowered...", not "with it, success fell"."""
    verb = word or frame.peek(*FIGURES)
    for token in left:
        if verb and token.kind == "PICK" and len(token.value) == 1:
            before = frame.before(token)
            is_subject = token.start < verb.start and (not before.is_("PREP") or before.is_("using", "to"))
            if (is_subject and not frame.after(token).is_("METHOD", "METRIC")) or before.is_("by", "from"):
                return token
    return None


def _as_named(frame: Frame, left: Names, right: Names, topic: Names) -> Sides | None:
    """The sides, where the clause names what it compares with. Names on one side only are shared."""
    differing = [
        kind for kind in KINDS if getattr(left, kind) and getattr(right, kind) not in ((), getattr(left, kind))
    ]
    both_seeded = left.seeds is not None and right.seeds is not None
    if not differing and not (both_seeded and left.seeds != right.seeds and not right.methods):
        lone = next((kind for kind in KINDS if getattr(right, kind) and not getattr(left, kind)), None)
        if lone is None:
            return None
        differing = [lone]
        if getattr(topic, lone) in ((), getattr(right, lone)):
            left = left.but(**{lone: _others(frame, lone, right, single=True)})
    apart = Names().but(**{kind: getattr(right, kind) for kind in differing})
    if both_seeded and right.seeds:
        apart = apart.but(seeds=replace(right.seeds, kind="all") if right.seeds.kind == "every" else right.seeds)
    return _one(left.over(right.but(**dict.fromkeys(differing, ()))).over(topic), apart)


def _others(frame: Frame, kind: str, names: Names, single: bool = False) -> tuple[object, ...]:
    """The methods or the sessions that `names` leaves out."""
    body = frame.body
    others: tuple[object, ...] = ()
    if kind == "methods":
        beside_it = body.methods_in(body.files_with(names.methods[0], body.every_file))
        rivals = [tuple(name for name in field_ if name not in names.methods) for field_ in (beside_it, body.methods)]
        others = rivals[0] or rivals[1]
    elif kind == "picks":
        taken = picks.files_of(names.picks)
        labs = {body.files[file].design.name for file in taken}
        rest = frozenset(file for file in body.every_file - taken if body.files[file].design.name in labs)
        others = (Pick(rest),) if rest else ()
    if not others or (single and len(others) > 1):
        frame.scopes(names)  # which has the better reason, if a setting was not run
        raise Unreadable("What it is compared with is not in the evidence, or is not named.")
    return others


def _against_others(frame: Frame, kind: str, names: Names) -> Sides:
    return _one(names, Names().but(**{kind: _others(frame, kind, names)}))


def _against_default(frame: Frame, names: Names) -> Sides:
    base = picks.default(frame.body)
    if len(frame.body.files) != 2 or len(base.files) != 1:
        raise Unreadable("A change needs two sessions to compare, and which is which must be said.")
    return _one(names.but(picks=(Pick(frame.body.every_file - base.files),)), Names(picks=(base,)))


def _by_setting(frame: Frame, setting: Token, names: Names) -> Sides:
    """ "The bonus lowered...": each higher value against the lowest."""
    name, *more = setting.value
    if more and set(setting.value) <= frame.body.varied:
        return _against_default(frame, names)
    if more or len(values := picks.each_value(frame.body, name)) < 2:
        raise Unreadable(f"The evidence has only one value of {name.replace('_', ' ')}.", setting)
    base, *higher = values
    if len(names.picks) == 1:
        (given,) = names.picks
        base, higher = (base, [given]) if name in given.named else (base & given, [pick & given for pick in higher])
    return _one(names.but(picks=tuple(higher)), Names(picks=(base,)))


def _undirected(frame: Frame, own: Names, topic: Names, tokens: Split, agent: Token | None) -> Sides:
    """ "The gap", "the same", "no effect"."""
    names, body, earlier = own.over(topic), frame.body, frame.topic
    lists = [token for token in tokens.left if token.is_("METHOD", "PICK", "COND") and len(token.value) > 1]
    between = [token for token in lists if frame.before(token).is_("between", "compare")]
    one_session_changes = len(own.picks) == 1 and frame.has(*CHANGING)
    if not between and (agent or one_session_changes):
        return _against_others(frame, "picks", names)
    if lists:
        listed = between[0] if between else min(lists, key=lambda token: ("METHOD", "PICK", "COND").index(token.kind))
        kind = {"METHOD": "methods", "PICK": "picks", "COND": "conditions"}[listed.kind]
        if kind == "methods" or between or 1 in (len(names.methods), len(body.methods)):
            pairs = [(names.but(**{kind: (a,)}), Names().but(**{kind: (b,)})) for a, b in combinations(listed.value, 2)]
            return Sides(tuple(pairs), ordered=kind == "methods" and listed.role != "pair")
    if len(own.picks) == 1 and (own.methods or frame.has("shift", "move")):
        return _against_others(frame, "picks", names)
    if earlier.side_by_side and not (own.methods or own.picks or own.conditions):
        first, second = earlier.side_by_side
        return _one(own.over(first), second.but(metrics=own.metrics or second.metrics), ordered=False)
    if earlier.versus and not own.methods:
        return _one(names, earlier.versus, ordered=False)
    if len(body.files) == 2 and (own.methods or frame.has("SESSION", "change", "unchanged")):
        if len(picks.default(body).files) == 1:
            return _against_default(frame, names)
        first_file, second_file = picks.each_file(body)
        return _one(names.but(picks=(second_file,)), Names(picks=(first_file,)), ordered=False)
    pair = next((two for two in (topic.methods, tuple(body.methods), earlier.mentioned) if len(two) == 2), None)
    if own.methods or pair is None:
        raise Unreadable("Which two things are compared is not said.")
    return _one(names.but(methods=pair[1:]), Names(methods=pair[:1]), ordered=False)


def _directed(frame: Frame, word: Token, own: Names, topic: Names, tokens: Split, agent: Token | None) -> Sides:
    """ "Wins", "is lower", "fell": the other side is left for the reader to supply."""
    names, versus, form = own.over(topic), frame.topic.versus, word.value.form
    if frame.topic.side_by_side and own == Names() and form in ("noun", "change") and not frame.has("PRONOUN"):
        return Sides((frame.topic.side_by_side,), ordered=False, of_figures=True)  # "..., a lead of 0.23"
    if agent and not (form in ("verb", "place") and own.methods):
        return _against_others(frame, "picks", names)
    elsewhere = len(own.conditions) == len(topic.conditions) == 1 and own.conditions != topic.conditions
    same_method = own.methods in ((), topic.methods) if form == "change" else form == "adjective" and not own.methods
    if elsewhere and same_method and not own.picks and not (versus and versus.methods):
        return _one(names, Names(conditions=topic.conditions))  # "near the pillar, it drops"
    if form == "change":
        return _change(frame, word, own, topic, tokens)
    if versus and not (own.methods or (own.picks and versus.picks) or (own.conditions and versus.conditions)):
        return _one(names, versus)
    after_a_figure = frame.topic.measured and not versus and form == "adjective" and not word.definite
    if (
        after_a_figure
        and len(own.methods) == len(topic.methods) == 1
        and own.methods != topic.methods
        and not own.picks
    ):
        return _one(names, Names(methods=topic.methods))  # "A's was 14. B's was 7 lower."
    placed = next((token for token in tokens.left if token.is_("PICK", "COND") and token.start > word.start), None)
    if placed and form == "adjective" and not word.definite and not has(frame.original, "of"):
        if placed.kind == "PICK" and len(placed.value) == 1 and len(frame.body.files) > 1:
            return _against_others(frame, "picks", names)  # "is lower with bonus 8"
        if placed.kind == "COND" and not own.methods:
            raise Unreadable("What it is compared with is not named.", word)
    if len(names.methods) != 1:
        raise Unreadable("Which method is meant to be ahead is not clear.", word)
    return _against_others(frame, "methods", names)


def _change(frame: Frame, word: Token, own: Names, topic: Names, tokens: Split) -> Sides:
    names, versus, body = own.over(topic), frame.topic.versus, frame.body
    method = next((token for token in tokens.left if token.kind == "METHOD" and len(token.value) == 1), None)
    if method and _makes_the_change(frame, method, word, in_one_session=len(body.files) == 1 and not own.picks):
        return _against_others(frame, "methods", names)
    if own.picks:
        return _against_others(frame, "picks", names)
    if versus and (versus.picks or not own.methods):
        return _one(names, versus)
    if topic.picks and len(body.files) > 1 and topic.picks[0].files != picks.default(body).files:
        return _against_others(frame, "picks", names)
    return _against_default(frame, names)


def _makes_the_change(frame: Frame, method: Token, word: Token, in_one_session: bool) -> bool:
    """ "The pillar features cut collisions" compares methods; "its collisions fell" does not."""
    has_object = frame.after(word).is_("METRIC", "COND", "MEAN", "WE") and not frame.after(method).is_("METRIC")
    acts = method.start < word.start and (has_object or word.is_("help", "hurt", "buy", "pay_off"))
    brings = frame.before(method).is_("for", "from", "of", "with") or frame.after(method).is_("VERB")
    return acts or method.role == "agent" or (in_one_session and word.is_(*GAINS) and brings)
