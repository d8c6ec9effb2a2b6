"""Gathers a clause's names: one method, metric, condition, session and choice of seeds, or a list of each."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from scout_tui.engine.claims.claims import Number, Seeds
from scout_tui.engine.claims.reading.clauses.frame import Frame, Names, Unreadable
from scout_tui.engine.claims.reading.picks import Pick
from scout_tui.engine.claims.reading.words.tokens import Token, has

NAME_KINDS = ("METHOD", "METRIC", "COND", "PICK", "SEEDS")


def names_in(frame: Frame, tokens: Sequence[Token]) -> Names:
    by_kind = {kind: [token for token in tokens if token.kind == kind] for kind in NAME_KINDS}
    return Names(
        _one(by_kind["METHOD"], "methods"),
        _metrics(frame, by_kind["METRIC"]),
        _one(by_kind["COND"], "conditions"),
        _picks(by_kind["PICK"]),
        _seeds(by_kind["SEEDS"]),
    )


def _one(tokens: list[Token], noun: str) -> tuple[str, ...]:
    values = {token.value for token in tokens}
    if len(values) > 1:
        raise Unreadable(f"It names several {noun}, and which goes with what is not clear.", *tokens)
    return values.pop() if values else ()


def _metrics(frame: Frame, tokens: list[Token]) -> tuple[str, ...]:
    """ "Accepted 64 updates" names one metric in two pieces."""
    for token in tokens:
        label = frame.body.metrics[token.value[0]].label.lower()
        if (
            len(tokens) == 2
            and len(token.value) == 1
            and all(t.written and t.written.lower().rstrip("s") in label for t in tokens)
        ):
            return tuple(token.value)
    return _one(tokens, "metrics")


def _picks(tokens: list[Token]) -> tuple[Pick, ...]:
    picks: tuple[Pick, ...] = tokens[0].value if tokens else ()
    for token in tokens[1:]:
        said = {name: value for pick in picks for name, value in pick.stated}
        if any(said.get(name, value) != value for pick in token.value for name, value in pick.stated):
            raise Unreadable("It names several sessions, and which goes with what is not clear.", *tokens)
        if len(picks) * len(token.value) > 100:
            raise Unreadable("It names too many settings at once.", *tokens)
        picks = tuple(one & other for one, other in product(picks, token.value))
    return picks


def _seeds(tokens: list[Token]) -> Seeds | None:
    found: list[Seeds] = sorted(dict.fromkeys(token.value for token in tokens), key=lambda seeds: seeds.kind == "named")
    if len(found) == 2 and found[1].kind == "named" and not found[0].names:
        if found[0].kind in ("worst", "best", "lowest", "highest", "count"):
            return replace(found[0], names=found[1].names)
        if found[0].kind == "every" and found[0].total == len(found[1].names):
            return found[1]
    if len(found) > 1:
        raise Unreadable("It speaks of several sets of seeds at once.", *tokens)
    return found[0] if found else None


def resolve_pointers(frame: Frame) -> None:
    """Turns "the latter", "the other method", "both" and "the two" into the names that they point to."""
    body, topic = frame.body, frame.topic
    resolved = []
    for token in frame.tokens:
        if token.kind == "LATTER" and len(topic.mentioned) == 2:
            token = replace(token, kind="METHOD", value=(topic.mentioned[token.value],))
        elif token.is_("it") and (beaten := _object_of_comparison(frame, token)):
            token = replace(token, kind="METHOD", word="", value=(beaten,))
        elif token.kind == "OTHERS":
            kind, named = token.value, body.methods if token.value == "METHOD" else body.conditions
            here = [name for other in frame.tokens if other.kind == kind for name in other.value]
            known = here or (topic.names.methods if kind == "METHOD" else topic.names.conditions)
            rest = tuple(
                name for name in named if name not in known and not (kind == "COND" and body.conditions[name].overall)
            )
            token = replace(token, kind=kind, value=rest) if known and rest else token
        elif token.kind == "GROUP" and token.value == ("METHOD", 2):
            pair = tuple(body.methods) if len(body.methods) == 2 else topic.mentioned
            token = replace(token, kind="METHOD", value=pair, role="pair") if len(pair) == 2 else token
        elif token.kind == "SEEDS" and token.value.kind == "rest":
            earlier = topic.names.seeds
            token = replace(token, value=_the_rest(frame, token, earlier))
        resolved.append(token)
    frame.tokens = _bare_quantifier(frame, resolved)
    frame.original = tuple(frame.tokens)


def _object_of_comparison(frame: Frame, it: Token) -> str | None:
    """The method that "it" is in "...but lost to it": the one in the last comparison that is not the subject now."""
    word, topic = frame.before(it), frame.topic
    if not (word.is_("PIVOT") or (word.kind == "CMP" and word.value.form != "change")) or has(frame.sentence, "TARGET"):
        return None
    subject = [name for token in frame.original if token.kind == "METHOD" for name in token.value]
    recent = {*topic.names.methods, *(topic.versus.methods if topic.versus else ())}
    others = recent - set(subject or topic.names.methods)
    if len(others) != 1 and frame.after(it).is_("PREP") and has([frame.beside(it, 2)], *NAME_KINDS):
        raise Unreadable("What “it” stands for is not clear.", it)
    return others.pop() if len(others) == 1 else None


def _the_rest(frame: Frame, token: Token, earlier: Seeds | None) -> Seeds:
    if earlier and earlier.names:
        return Seeds("rest", earlier.names, total=token.value.total)
    sizes = {size for file in frame.body.files for size in file.seed_counts}
    if earlier and isinstance(earlier.count, Number) and len(sizes) == 1:  # "two passed, and the other three..."
        left = token.value.total or sizes.pop() - earlier.count.value
        return Seeds("count", count=Number(left), total=int(left + earlier.count.value))
    raise Unreadable("Which seeds are the others is not clear.", token)


def _bare_quantifier(frame: Frame, tokens: list[Token]) -> list[Token]:
    """ "Both reach 0.5" and "neither did", with no noun, are about the methods; "in both" is about the sessions."""
    word = next((token for token in tokens if token.is_("both", "neither", "either", "they")), None)
    if word is None:
        return tokens
    index, body = tokens.index(word), frame.body
    before = tokens[:index]
    if any(
        token.is_("METHOD", "COND", "PICK", "SEEDS", "SETTING", "METRIC")
        and len(getattr(token.value, "names", token.value)) > 1
        for token in before[-2:] + tokens[index + 1 : index + 3]
    ):
        return tokens
    if before and before[-1].is_("in", "on", "for") and word.word != "they":
        if len(body.files) == 2:
            group = replace(word, kind="PICK", word="", value=tuple(Pick(frozenset({file})) for file in range(2)))
        elif len(body.conditions) == 2:
            group = replace(word, kind="COND", word="", value=tuple(body.conditions))
        else:
            raise Unreadable("What “both” covers is not clear.", word)
    else:
        pair = tuple(body.methods) if len(body.methods) == 2 else frame.topic.mentioned
        if word.word == "they" and (
            frame.topic.names.seeds or len(frame.topic.names.methods) > 1 or any(t.kind == "METHOD" for t in before)
        ):
            return tokens
        if len(pair) != 2 or (frame.topic.names.seeds and frame.topic.names.seeds.names):
            return tokens
        group = replace(word, kind="METHOD", word="", value=pair, role="pair")
    negation = [replace(word, kind="NEG", word="")] if word.word == "neither" else []
    return [*before, group, *negation, *tokens[index + 1 :]]
