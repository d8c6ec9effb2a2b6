"""Which of a sentence's words are asserted, and which only hedge, plan, define or deny."""

from collections.abc import Sequence
from dataclasses import replace

from scout_tui.engine.claims.reading.clauses.frame import Topic
from scout_tui.engine.claims.reading.clauses.segments import FIGURES, JOINTS, PREDICATES
from scout_tui.engine.claims.reading.phrases.grammar import Grammar, Replacement, Site
from scout_tui.engine.claims.reading.words.tokens import Token, at, built, has

STANCE = Grammar()
JUDGING = (
    "CMP", "SUPER", "SAME", "ALWAYS", "PERFECT", "MEET", "FAIL", "VAGUE", "UNDETECTED", "GUARANTEE", "PIVOT",
    "REVERSED",
    "faster", "slower", "quicker", "cheaper", "converge",
)  # fmt: skip
SWEEPS = ("PROOF", "VIRTUE", "ELSEWHERE")


@STANCE.rule("could|would")
def _could_not_detect(site: Site, could: Token) -> Replacement:
    reports = (
        site.after.is_("ONLY")
        or (site.after.is_("MEET", "reach") and any(t.word == "could" for t in site.right))
        or (site.after.is_("NEG") and site.before.is_("METHOD", "PRONOUN"))
        or (
            has(site.left[-2:], "NEG", "SEEDS")
            and has(site.left, "METHOD", "SEEDS")
            and site.after.is_("MEET", "reach", "beat", "achieve", "get")
        )
        or has(site.right[:3], "DETECT", "distinguish", "tell_apart", "EXCLUDE")
        or (site.after.is_("NEG", "be") and has(site.right[:2], "find", "reach", "MEET", "beat", "see"))
    )
    return built("AUX", None, could) if could.word == "could" and reports else None


@STANCE.rule("expected")
def _expected(site: Site, word: Token) -> Replacement:
    return None if site.after.is_("METRIC") else built("HEDGE", None, word)


@STANCE.rule(
    "NEG|NO|nothing WE|AUX|VERB|ANY|yet|enough|to|ONLY|necessarily? WE|to|ANY|AUX? "
    "SHOW|GUARANTEE|test|try|explore|examine|study|check|measure"
)
def _does_not_show(site: Site, no: Token, *rest: Token | None) -> Replacement:
    """ "This does not show..." is a limit; "the data show no difference" and "did not show a gain" are results."""
    if (has(site.right[:3], "DIFF", "DETECT") and not has(site.right[:3], "METHOD")) or has(site.right[:2], "CMP"):
        return None
    return built("HEDGE", None, no, rest[-1])


@STANCE.rule("SHOW NO|nothing")
def _says_nothing(site: Site, says: Token, nothing: Token) -> Replacement:
    return built("HEDGE", None, says, nothing) if nothing.word == "nothing" else None


@STANCE.rule("TARGET")
def _declared_criterion(site: Site, target: Token) -> Replacement:
    """A criterion that is being laid down, not one that was met."""
    verbs = ("MEET", "reach", "hit", "achieve", "attain", "FAIL")
    judged = has(site.left, *verbs, "CMP", "LIMIT", "CONTAIN", "over", "under") or has(site.right[:4], *verbs)
    judged |= (
        has(site.left, "METHOD", "PRONOUN")
        and site.before.is_("to", "at", "PRONOUN", "get_up_to", "arrive_at", "come_to")
        and not has(site.left, "WE")
    )
    defined = site.after.is_("COLON") and not has(site.right[:3], *verbs) and not judged
    later = has(site.right, *verbs) and not site.after.is_("AUX") and not has(site.left, "WE")
    return built("PLAN", None, target) if defined or not (judged or later) else None


@STANCE.rule("will")
def _will(site: Site, will: Token) -> Replacement:
    if has([*site.left, *site.right], "WE", "next", "later") or (
        site.after.is_("be") and has(site.right[1:2], "VERB", "SEED", "SAMPLED")
    ):
        return built("PLAN", None, will)
    return replace(will, kind="GUARANTEE") if has(site.left, "METHOD") else None


@STANCE.rule("next")
def _next(site: Site, word: Token) -> Replacement:
    return (
        built("PLAN", None, word)
        if site.after.is_("COLON", "SESSION", "SEED", "KNOB", "up") and not site.before.is_("consider")
        else []
    )


def asserted_parts(tokens: Sequence[Token]) -> tuple[list[list[Token]], bool]:
    """The stretches that assert something, and whether a figure was set aside with a hedge."""
    parts: list[list[Token]] = []
    hedged_figure = inherited = False
    for part in _parts(tokens):
        cue = _cue(part)
        if inherited and not part[0].is_("but", "STOP", "yet", "though", "although", "whereas"):
            cue = 0
        inherited = cue is not None
        if cue is None:
            parts.append(part)
            continue
        start = _clause_start(part, cue)
        hedged_figure |= part[cue].kind == "HEDGE" and any(t.kind == "NUM" and not t.value.whole for t in part[start:])
        kept = part[:start]
        if (
            has(kept, *PREDICATES, "DIFF", "SIZE", "P")
            and not has(kept[:1], "to")
            and not part[cue].is_("if", "unless", "whether", "count_as", "define")
        ):
            parts.append(kept)
    return parts, hedged_figure


def _parts(tokens: Sequence[Token]) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        depth = max(0, depth + token.is_("OPEN") - token.is_("CLOSE"))
        if token.is_("STOP", "BUT") and not depth and parts[-1]:
            parts.append([])
        parts[-1].append(token)
    return [part for part in parts if part]


def _cue(part: list[Token]) -> int | None:
    for index, token in enumerate(part):
        denies = token.is_("NEG", "NO", "WITHOUT", "nothing", "far_from") and has(_to_joint(part[index + 1 :]), *SWEEPS)
        if token.is_("HEDGE", "PLAN") or (denies and not has(part[:index], *SWEEPS, "CAUSE")):
            return index
    return None


def _to_joint(tokens: Sequence[Token]) -> list[Token]:
    end = next((index for index, token in enumerate(tokens) if token.is_("COMMA", "COLON", "CLOSE")), len(tokens))
    return list(tokens[:end])


def _clause_start(part: list[Token], cue: int) -> int:
    if (
        at(part, cue + 1).is_("because", "because_of", "due_to")
        and has(part[:cue], *FIGURES, "CMP")
        and has(part[:cue], "VERB", "CMP")
        and part[cue].word.endswith(("ly", "haps", "be"))
    ):
        return cue
    return max(
        (
            index
            for index, token in enumerate(part[:cue])
            if token.is_(*JOINTS, "OPEN")
            and not _inside_a_list(part, index)
            and not (token.kind == "OPEN" and has(part[index:cue], "CLOSE"))
            and not _bracketed(part, index, cue)
        ),
        default=0,
    )


def _inside_a_list(part: list[Token], index: int) -> bool:
    return at(part, index - 1).kind == at(part, index + 1).kind


def _bracketed(part: list[Token], index: int, cue: int) -> bool:
    closing = next((token for token in part[index + 1 : cue] if token.is_("OPEN", "CLOSE")), None)
    return closing is not None and closing.kind == "CLOSE"


def is_about_results(tokens: Sequence[Token], topic: Topic) -> bool:
    """Whether words that were not understood still look like a claim that a reader would want checked."""
    numbers = [token for token in tokens if token.is_(*FIGURES, "P")]
    measured = any(not (token.kind == "NUM" and token.value.whole) for token in numbers)
    in_digits = measured or any(not token.word.isalpha() for token in numbers)
    has_a_subject = (
        has(tokens, "METHOD", "SEEDS")
        or (has(tokens[:3], "PRONOUN") and bool(topic.names.methods))
        or (has(tokens[:1], "AUX") and bool(topic.measured))  # "that is on a par with..."
        or (any(token.kind == "METHODS" and token.definite for token in tokens) and has(tokens, "PICK", "COND"))
    )
    if has(tokens, "CAVEAT") and not measured and not (has_a_subject and has(tokens, "TARGET")):
        return False
    if has(tokens, "UNIT") and (numbers or has(tokens, "under_a_second", "take")):
        return True
    past = has(tokens, "was", "were", "did", "had", "came") or any(
        t.is_("VERB", "CMP") and t.written.endswith("ed") for t in tokens
    )
    if has_a_subject:
        of_a_metric = has(tokens, "METRIC") and has(tokens, "NEG", "NO", "ALL", "ONLY", "LIMIT")
        placed = has(tokens, "METHOD") and has(tokens, "ORDINAL")
        reported = placed or (past and has(tokens, "EXCLUDE", "different", "ANY"))
        return in_digits or has(tokens, *JUDGING) or of_a_metric or reported
    a_null = has(tokens, "DIFF") and has(tokens, "NO", "NEG") and has(tokens, "METRIC", "SETTING")
    a_null |= past and has(tokens, "DETECT") and has(tokens, "TALLY", "DIFF")
    an_outcome = (
        past and has(tokens, "METRIC", "PICK", "COND") and (in_digits or has(tokens, "CMP", "VAGUE", "DATA", "SAME"))
    )
    return a_null or an_outcome or has(tokens, "REVERSED") or (measured and not has(tokens, "TEST"))
