"""Supplies the words that a clause leaves out because its neighbour has them."""

from collections.abc import Sequence
from dataclasses import replace

from scout_tui.engine.claims.reading.clauses.references import NAME_KINDS
from scout_tui.engine.claims.reading.clauses.segments import FIGURES, PREDICATES, Segment
from scout_tui.engine.claims.reading.words.tokens import Token, has

TAIL = ("PREP", "PICK", "COND", "METRIC", "SEEDS", "EPISODE", "STILL")
DOING = ("did", "does", "do_so", "does_so", "did_so")


def unelided(segment: Segment, earlier: Sequence[Token]) -> Segment:
    """ "But the clone did not" and "and by 0.3 on Walker" borrow the rest from the clause before."""
    tokens = segment.tokens
    if not earlier or has(tokens, "VERB", "WE", "CMP", "DIFF") or not has(tokens, *NAME_KINDS):
        return segment
    if has(tokens, "REVERSED"):
        return _reversed(segment, earlier)
    likewise = has(segment.joint, "so") or "same" in tokens[0].word
    inverted = (has(tokens[:1], "AUX") and likewise) or (has(tokens[:1], "as", "nor") and has(tokens[1:2], "AUX"))
    bare_verb = inverted or has(tokens[-1:], "AUX", "NEG") or has(tokens[:2], "NEG", "neither") or has(tokens, *DOING)
    echoes = bare_verb and not has(tokens, *PREDICATES, "SIZE", "TALLY", "WORD", "COLOUR", "being")
    echoes |= has(segment.joint, "AND", "BUT") and all(token.is_(*TAIL) for token in tokens)  # "and on maze too"
    echoes |= has(segment.joint, "COLON") and has(earlier, "SEEDS") and [t.kind for t in tokens] == ["SEEDS"]  # namely
    new_amount = has(tokens, "by") or any(token.form == "from" for token in tokens)
    continues = new_amount and has(earlier, "CMP") and not has(tokens, "AUX")
    if not (echoes or continues):
        return segment
    replacements = {token.kind: token for token in reversed(tokens) if token.is_(*NAME_KINDS) and token.role != "base"}
    kept = []
    methods = [token for token in earlier if token.kind == "METHOD"]
    new_object = continues or not has(tokens, "AUX")  # "A beat B by 5 and C by 3", "A beat B but not C"
    subject = methods[0] if new_object and len(methods) == 2 else None
    for token in earlier:
        if token.kind in replacements and token != subject:
            kept.append(replacements.pop(token.kind))
        elif not token.is_("NEG", "NO", "ONLY") and not (continues and token.is_(*FIGURES, "by")):
            kept.append(replace(token, asides=()))
    new = [replace(t, kind="NEG", word="") if t.is_("neither") else t for t in tokens if t not in kept]
    return Segment((*kept, *new), segment.joint)


def _reversed(segment: Segment, earlier: Sequence[Token]) -> Segment:
    """ "With bonus 8 the order is reversed" is the last comparison, elsewhere, with its methods swapped."""
    methods = [token for token in earlier if token.kind == "METHOD"]
    places = [token for token in segment.tokens if token.is_("PICK", "COND", "METRIC")]
    plain = has(earlier, "CMP") and not has(earlier, "NEG", "NO", "SEEDS", "WORD")
    if not (plain and len(methods) == 2 and places):
        return segment
    swapped = {one: replace(one, value=other.value) for one, other in zip(methods, methods[::-1], strict=True)}
    dropped = (*FIGURES, "by", *(token.kind for token in places))
    kept = [replace(swapped.get(token, token), asides=()) for token in earlier if not token.is_(*dropped)]
    return replace(segment, tokens=(*kept, *(token for token in segment.tokens if token.kind != "REVERSED")))


def share_trailing_names(segments: list[Segment]) -> list[Segment]:
    """In "the clone got 0.68 and RL 0.91 with bonus 0", the last words go with both."""
    for index in range(len(segments) - 2, -1, -1):
        said = [token for segment in segments[: index + 1] for token in segment.tokens]
        shared = [replace(t, asides=()) for t in _shared(*segments[index : index + 2]) if not has(said, t.kind)]
        segments[index] = replace(segments[index], tokens=(*segments[index].tokens, *shared))
    return segments


def _shared(segment: Segment, following: Segment) -> list[Token]:
    own, theirs = segment.tokens, following.tokens
    figure = next((token for token in theirs if token.is_(*FIGURES, "SUPER", "CMP")), None)
    attached = has(following.joint, "with", "at")
    in_both = [kind for kind in ("METHOD", "METRIC") if has(own, kind) and has(theirs, kind)]
    if figure is None or not segment.asserts or not (attached or (in_both and not has(theirs, "VERB", "AUX"))):
        return []
    only_where = "METRIC" in in_both or (attached and has(own, *FIGURES))
    kinds = ("PICK", "COND") if only_where else ("PICK", "COND", "METRIC", "TOTAL", "SAMPLED")
    # "A beats B with a fall rate of 0.05" compares fall rates.
    lends_its_metric = attached and has(own, "CMP", "SUPER", "SEEDS")
    return [t for t in theirs if t.is_(*kinds) and (t.start > figure.start or (lends_its_metric and t.is_("METRIC")))]
