"""From phrases to clauses: brackets become asides, lists are joined, and the rest is cut where it joins."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from scout_tui.engine.claims.reading.phrases.numerals import share_unit
from scout_tui.engine.claims.reading.words.tokens import Token, at, built, has

NAMES = ("METHOD", "COND", "METRIC", "PICK", "SEEDS", "SETTING", "GROUP", "OTHERS", "LATTER")
FIGURES = ("NUM", "BOUND", "SPAN", "NUMS")
PREDICATES = (
    *FIGURES,
    "CMP",
    "SAME",
    "UNDETECTED",
    "SUPER",
    "ALWAYS",
    "PERFECT",
    "MEET",
    "FAIL",
    "COMPLETE",
    "P",
    "CONTAIN",
    "EXCLUDE",
    "DETECT",
    "TARGET",
    "REVERSED",
)
VERBS = ("VERB", "AUX", "MEET", "SHOW")
JOINTS = ("COMMA", "AND", "BUT", "STOP", "COLON")
DEEPEST = 3


@dataclass(frozen=True)
class Segment:
    tokens: tuple[Token, ...]
    joint: tuple[Token, ...] = ()
    """What joined it to the one before."""

    @property
    def asserts(self) -> bool:
        denied_difference = has(self.tokens, "DIFF") and has(self.tokens, "NO", "NEG")
        return (
            has(self.tokens, *PREDICATES)
            or denied_difference
            or any(t.is_("differ", "different", "matter") for t in self.tokens)
        )


def clauses(tokens: Sequence[Token]) -> list[Segment]:
    pieces = [piece for segment in _cut(_join_lists(_fold(tokens))) for piece in _one_figure_each(segment)]
    gathered = _gather(pieces)
    if len(gathered) > 1 and [token.word if token.kind == "PREP" else token.kind for token in gathered[0].tokens] == [
        "at",
        "NUM",
    ]:
        first, second, *rest = gathered  # "At 0.91, the reward learner..." is about what follows
        return [replace(second, joint=()), replace(first, joint=second.joint), *rest]
    return gathered


def _fold(tokens: Sequence[Token]) -> list[Token]:
    """Hangs each bracket on the token before it; one that only names something joins the sentence."""
    stack: list[list[Token]] = [[]]

    def close() -> None:
        inside, outside = stack.pop(), stack[-1]
        only_names = all(token.is_(*NAMES, "PREP", "COMMA", "AND", "PER", "MINUS") for token in inside)
        repeats = any(token.kind == "SEEDS" for token in inside) and has(outside, "SEEDS", "SIZE")
        if (only_names and not repeats) or not outside:
            known = {(token.kind, token.value) for token in outside[-1:]}
            outside += [t for t in inside if (t.kind, t.value) not in known and (t.kind != "COMMA" or not only_names)]
        else:
            outside[-1] = replace(outside[-1], asides=(*outside[-1].asides, tuple(inside)))

    for token in tokens:
        if token.kind == "OPEN" and len(stack) <= DEEPEST:
            stack.append([])
        elif token.kind == "CLOSE" and len(stack) > 1:
            close()
        elif (
            token.kind == "SPAN"
            and token.form == "bracketed"
            and at(stack[-1], len(stack[-1]) - 1).is_("NUM", "METRIC", "POINTS")
        ):
            stack.append([token])
            close()
        elif token.kind != "CLOSE":
            stack[-1].append(token)
    while len(stack) > 1:
        close()
    return stack[0]


def _join_lists(tokens: list[Token]) -> list[Token]:
    joined: list[Token] = []
    index = 0
    while index < len(tokens):
        items, end = _list_at(tokens, index)
        if len(items) > 1 and _is_list(joined, items, tokens[end:]):
            opener = joined.pop() if joined and joined[-1].is_("both", "either", "neither") else None
            joined.append(_listed(items))
            joined += [built("NEG", None, opener)] if opener and opener.kind == "NO" else []
            index = end
        else:
            joined.append(tokens[index])
            index += 1
    return joined


def _list_at(tokens: list[Token], index: int) -> tuple[list[Token], int]:
    """The longest "a, b and c" of one kind that starts here, and where it ends."""
    first = tokens[index]
    items, end = [first], index + 1
    if not first.is_("METHOD", "COND", "METRIC", "PICK", "NUM", "SETTING"):
        return items, end
    while True:
        place = end + (first.kind == "COND" and at(tokens, end).is_("EPISODE"))
        comma = at(tokens, place).is_("COMMA")
        last = at(tokens, place + comma).is_("AND", "nor")
        place += comma + last
        place += first.kind != "NUM" and last and at(tokens, place).is_("PREP")
        item = at(tokens, place)
        repeated = first.kind != "NUM" and any(item.value == earlier.value for earlier in items)
        if not (comma or last) or item.kind != first.kind or repeated or (comma and last and len(items) == 1):
            return (items, end) if len(items) > 2 or at(tokens, end - 2).is_("/") else ([first], index + 1)
        items, end = [*items, item], place + 1
        if last and not at(tokens, place - 1).is_("/"):
            return items, end


def _is_list(before: list[Token], items: list[Token], after: list[Token]) -> bool:
    """ "A beats B and C beats D" has no list in it."""
    left, right = _since_joint(before), list(_until_joint(after))
    if at(left, len(left) - 1).is_("between", "both", "neither", "either") or has(right[:1], "ORDER"):
        return True
    if items[0].kind == "NUM":
        return not any(at(right, 0).is_(kind) and has(left, kind) for kind in ("METRIC", "EPISODE")) and not (
            at(right, 0).is_("PREP")
            and any(has(right[1:2], kind) and has(left, kind) for kind in ("METHOD", "PICK", "COND"))
        )
    if not has(left, *PREDICATES):
        return True
    return not (has(right[:3], *FIGURES) and has(left, *FIGURES) and not has(right[:1], "by")) and not (
        has(right[:2], *VERBS, "CMP") and not (has(left, "CMP") and not has(left, *VERBS) and left[-1].is_("PIVOT"))
    )


def _listed(items: list[Token]) -> Token:
    if items[0].kind == "NUM":
        numbers = tuple(replace(item, value=share_unit(item.value, items[-1].value)[0]) for item in items)
        return replace(built("NUMS", numbers, *items), asides=())
    each_its_own = any(item.asides for item in items[:-1])  # else the last one's is the whole list's
    asides = tuple(
        (replace(item, asides=()), *aside) if each_its_own else aside for item in items for aside in item.asides
    )
    return built(items[0].kind, tuple(value for item in items for value in item.value), *items, asides=asides)


def _since_joint(tokens: Sequence[Token]) -> list[Token]:
    return list(_until_joint(tokens[::-1]))[::-1]


def _until_joint(tokens: Sequence[Token]) -> Iterator[Token]:
    for token in tokens:
        if token.is_(*JOINTS):
            return
        yield token


def _cut(tokens: list[Token]) -> Iterator[Segment]:
    current: list[Token] = []
    joint: list[Token] = []
    for index, token in enumerate(tokens):
        between_adjectives = (
            has(current[-1:], "CMP")
            and at(tokens, index + 1).is_("WORD", "VAGUE", "FOREIGN")
            and token.is_("COMMA", "AND")
        )
        if between_adjectives or not token.is_(*JOINTS):
            current.append(token)
        elif current:
            yield Segment(tuple(current), tuple(joint))
            current, joint = [], [token]
        else:
            joint.append(token)
        if token.is_(*JOINTS) and token.asides:
            current += [inner for aside in token.asides for inner in aside]
    if current:
        yield Segment(tuple(current), tuple(joint))


def _one_figure_each(segment: Segment) -> Iterator[Segment]:
    """Cuts "0.68 success with a return of 6.8" and "wins with 0.91" in two."""
    tokens = segment.tokens
    if has(tokens[:1], "PIVOT") and has(tokens, *FIGURES) and not has(tokens, "CMP", "DIFF", "SAME"):
        segment = Segment(tokens[1:], (*segment.joint, tokens[0]))  # "..., compared with 0.68 for the clone"
        tokens = segment.tokens
    first = next(
        (index for index, token in enumerate(tokens) if token.is_(*FIGURES, "CMP", "MEET", "FAIL", "SUPER")),
        len(tokens),
    )
    compared = has(tokens, "CMP", "DIFF")
    for index in range(first + 1, len(tokens)):
        token, rest = tokens[index], tokens[index + 1 :]
        if token.is_("with", "on", "using", "at", "given") and has(rest[:1], "SAME"):  # "wins with the same data"
            yield Segment(tokens[:index], segment.joint)
            yield Segment(rest, (token,))
            return
        figure = next((place for place, later in enumerate(rest) if later.is_(*FIGURES)), None)
        if figure is None:
            continue
        between = rest[:figure]
        if token.is_("PIVOT"):
            cuts = not compared and not has(tokens, "times") and has(tokens[:index], *FIGURES)
        else:
            about_figure = all(
                t.is_(
                    "METRIC",
                    "MEAN",
                    "STAT",
                    "CI",
                    "of",
                    "PRONOUN",
                    "DIFF",
                    "ONLY",
                    "PVALUE",
                    "TEST",
                    "from",
                    "METHOD",
                    "AUX",
                    "SAMPLED",
                )
                for t in between
            )
            cuts = (
                token.is_("with", "at", "for", "after", "using", "VERB", "MEAN")
                and about_figure
                and not has(between, "AUX")
            )
            cuts &= not (token.is_("for", "VERB", "MEAN") and compared and not token.written.endswith("ing"))
            cuts &= not (token.is_("at") and has(tokens[:index], "DIFF") and not has(tokens[:index], *FIGURES, "CMP"))
            cuts &= not has(between, "METHOD") or token.is_("with")
        if cuts:
            yield Segment(tokens[:index], segment.joint)
            yield from _one_figure_each(Segment(rest if token.is_("PIVOT", "PREP") else tokens[index:], (token,)))
            return
    yield segment


def _gather(pieces: list[Segment]) -> list[Segment]:
    """Joins a piece that asserts nothing ("With bonus 8,") to the clause that it belongs to."""
    gathered: list[Segment] = []
    waiting: Segment | None = None
    for index, piece in enumerate(pieces):
        following = pieces[index + 1] if index + 1 < len(pieces) else None
        if waiting:
            piece, waiting = Segment((*waiting.tokens, *piece.joint[:1], *piece.tokens), waiting.joint), None
        stands_alone = has(piece.tokens, "AUX", "WE", "NEG") or (
            bool(gathered) and has(piece.tokens, "METHOD", "SEEDS") and not has(piece.tokens[:1], "PREP", "PIVOT")
        )
        leads_on = following is not None and not has(following.joint, "STOP", "BUT", "AND")
        if piece.asserts or (stands_alone and not (leads_on and not has(piece.tokens, "WE", "NEG", "AUX"))):
            if (
                (
                    has(piece.tokens[:1], "by")
                    and gathered
                    and has(gathered[-1].tokens, "CMP")
                    and not has(gathered[-1].tokens, *FIGURES)
                )
                or (
                    gathered
                    and has(gathered[-1].tokens, "CI")
                    and not has(gathered[-1].tokens, *FIGURES)
                    and has(piece.tokens[:2], "SPAN")
                )
                or (
                    has(piece.tokens[:1], "from")
                    and gathered
                    and has(gathered[-1].tokens, "CMP")
                    and not has(piece.tokens, "CMP")
                )
            ):
                gathered[-1] = replace(gathered[-1], tokens=gathered[-1].tokens + piece.tokens)
            else:
                gathered.append(piece)
        elif leads_on and not (gathered and has(piece.tokens, "ORDER")):
            waiting = piece
        elif gathered and not has(piece.joint, "STOP", "AND", "BUT"):
            gathered[-1] = replace(gathered[-1], tokens=(*gathered[-1].tokens, *piece.joint[:1], *piece.tokens))
        else:
            gathered.append(piece)
    return gathered
