"""Small words that change what a claim says: "which", "per round", "training", "especially", "every metric"."""

from dataclasses import replace

from scout_tui.engine.claims.reading.phrases.grammar import Grammar, Replacement, Site
from scout_tui.engine.claims.reading.picks import each_file, extreme
from scout_tui.engine.claims.reading.words.tokens import Token, built, has

QUALIFYING = Grammar()


def _unknown(token: Token) -> Token:
    return replace(token, kind="WORD")


@QUALIFYING.rule("METHOD METHODS? COMMA? which|whose|who")
def _relative_clause(site: Site, method: Token, noun: Token | None, comma: Token | None, which: Token) -> Replacement:
    """In "A beat B, which scored 0.66" the score is B's."""
    if not has(site.left, "METHOD") or (
        which.word == "which" and site.after.is_("is", "was", "SHOW", "HEDGE", "CAUSE")
    ):
        return None
    return [method, replace(which, word="which"), replace(method, start=which.start, end=which.end)]


@QUALIFYING.rule("ALL|ANY|NO? NUM? METRICS")
def _every_metric(site: Site, every: Token | None, count: Token | None, noun: Token) -> Replacement:
    if every is None and count is None:
        return []
    names = tuple(name for name, metric in site.body.metrics.items() if metric.role == "result")
    said = count.value.value if count else 2 if every and every.is_("both", "either", "neither") else len(names)
    if said != len(names) or (every and every.kind == "NO"):
        return _unknown(noun)
    return built("METRIC", names, every, count, noun, role="pair")


@QUALIFYING.rule("EVERYWHERE")
def _everywhere(site: Site, word: Token) -> Replacement:
    if site.body.conditions and not has([*site.left, *site.right], "COND"):
        return [built("PREP", None, word), built("COND", tuple(site.body.conditions), word, role="pair")]
    return built("PICK", each_file(site.body), word, role="pair")


@QUALIFYING.rule("ALL|ANY task|environment|benchmark|dataset|game")
def _all_tasks(site: Site, every: Token, noun: Token) -> Replacement:
    """A lab has one task."""
    return built("ELSEWHERE", None, every, noun) if all(file.round is not None for file in site.body.files) else None


@QUALIFYING.rule("COMMA ESPECIALLY PREP COND EPISODE|CONDITIONS?")
def _especially(site: Site, comma: Token, word: Token, link: Token, where: Token, noun: Token | None) -> Replacement:
    """ "A beat B, especially on flat" is a claim about everywhere."""
    return (
        []
        if has(site.left, "CMP", "NUM", "MEET")
        and site.after.is_("NOTHING", "STOP", "COMMA", "OPEN")
        and not site.after.is_("OPEN")
        else None
    )


QUALIFYING.keep("ESPECIALLY")


@QUALIFYING.rule("SLIGHTLY")
def _slightly(site: Site, word: Token) -> Replacement:
    of_a_gap = site.after.is_("CMP", "MEET", "FAIL") and not has(site.right[1:3], "NUM")
    return None if of_a_gap else []


@QUALIFYING.rule("low|high COND? METRIC of NUM PERCENT?")
def _a_low_rate_of(
    site: Site, size: Token, where: Token | None, metric: Token, of: Token, number: Token, percent: Token | None
) -> Replacement:
    """0.84 is not a low rate."""
    rate = site.body.metrics[metric.value[0]].bounds == (0, 1)
    belied = rate and (number.value.value / (100 if percent else 1) > 0.5) != size.value
    return [_unknown(size), where, metric, of, number, percent] if belied else None


@QUALIFYING.rule("DECLARED")
def _declared(site: Site, word: Token) -> Replacement:
    return None if has(site.right[:5], "TARGET") else []


@QUALIFYING.rule("learn|TRAIN CMP METRIC")
def _learned_faster(site: Site, verb: Token, word: Token, metric: Token) -> Replacement:
    return [_unknown(verb), word, metric] if word.span == metric.span else None


@QUALIFYING.rule("TRAIN")
def _training(site: Site, word: Token) -> Replacement:
    """Every result is from testing, so "training success" and "during training" are not in the evidence."""
    if word.written.lower() == "training":
        metric = site.after.kind == "METRIC" and site.body.metrics[site.after.value[0]].role != "cost"
        return (
            _unknown(word)
            if metric
            or site.after.is_("start", "set", "COND", "DATA")
            or (
                site.before.is_("during", "throughout", "over", "through")
                and not has(site.left[-4:], "METRIC", "EPISODE", "FAIL")
            )
            else []
        )
    verb = site.after.is_("PREP", "METHOD", "ALL", "AND", "NUM", "NOTHING") and not word.definite
    return replace(word, kind="VERB", word="train") if verb or site.before.is_("AUX") else []


@QUALIFYING.rule("train on|to|from NUM? COND? start|SETTING")
def _trained_on_starts(
    site: Site, verb: Token, link: Token, count: Token | None, where: Token | None, noun: Token
) -> Replacement:
    """Starts that were trained on are the demonstrations'."""
    if noun.kind == "SETTING" and not (noun.alt and noun.alt.kind == "EPISODE"):
        return None
    setting = next((setting.qualifies for setting in site.body.settings.values() if setting.qualifies), None)
    return [verb, link, count, where, built("SETTING", (setting,), noun) if setting else _unknown(noun)]


@QUALIFYING.rule("FAIL PER|per")
def _failures_per(site: Site, fail: Token, per: Token) -> Replacement:
    return [fail, built("WORD", None, per)] if fail.word == "fail" else None


@QUALIFYING.rule("per|/ ROUND|EPISODE|CONDITIONS|METHODS")
def _per(site: Site, per: Token, noun: Token) -> Replacement:
    """Passes are per round, starts per region and returns per episode; counters are totals."""
    recent = site.left[-5:]
    counter = any(t.kind == "METRIC" and site.body.metrics[t.value[0]].role == "cost" for t in recent)
    if noun.kind == "METHODS":
        return [replace(per, kind="PER")] if site.before.is_("SEED") else []
    harmless = {
        "ROUND": has(recent, "SETTING") and not counter and not site.before.is_("EPISODE"),
        "EPISODE": not counter,
        "CONDITIONS": site.before.is_("EPISODE", "SEED", "TESTS", "one")
        or bool(site.before.alt)
        or not has(recent, "NUM"),
    }[noun.kind]
    return [] if harmless else _unknown(noun)


@QUALIFYING.rule("PERCENT of METHOD|PRONOUN? METHODS? METRIC AUX")
def _share_of_events(
    site: Site, percent: Token, of: Token, owner: Token | None, noun: Token | None, events: Token, verb: Token
) -> Replacement:
    """ "67% of its successes were near" is no success rate."""
    return (
        [percent, of, owner, _unknown(events), verb]
        if events.written.endswith("s") and site.after.is_("PREP", "COND")
        else None
    )


@QUALIFYING.rule("PREP over|under|more|fewer|less|LIMIT than? NUM SETTING")
def _a_range_of_settings(site: Site, link: Token, word: Token, than: Token | None, *rest: Token) -> Replacement:
    return None if rest[-1].alt and word.kind != "PREP" else [link, built("WORD", None, word, than), *rest]


@QUALIFYING.rule("CMP to? VERB|TRAIN|WORD?")
def _easier_to_tune(site: Site, word: Token, to: Token | None, verb: Token | None) -> Replacement:
    """How easy or good a method is to work with is not measured."""
    to_do = to and verb and word.value.form == "adjective" and not word.word.endswith("likely")
    of_a_method = (
        word.is_("easier", "harder") and has([*site.left, *site.right], "METHOD") and not has(site.left, "COND")
    )
    return [_unknown(word), to, verb] if to_do or of_a_method else None


@QUALIFYING.rule("train on")
def _what_it_trained_on(site: Site, verb: Token, on: Token) -> Replacement:
    return _unknown(verb) if site.after.is_("COMMA", "NOTHING") else None


@QUALIFYING.rule("with SETTING help")
def _with_its_help(site: Site, with_: Token, setting: Token, help_: Token) -> Replacement:
    return [with_, setting, _unknown(help_)] if help_.written == "help" else None


@QUALIFYING.rule("EXTRA? NUM EXTRA|more|fewer|less? SETTING")
def _so_many_more(site: Site, extra: Token | None, number: Token, more: Token | None, setting: Token) -> Replacement:
    """ "35 more demonstrations" is the session with 40 where the other has 5, and never one with 35."""
    if not (word := extra or more) or not number.value.whole or setting.alt:
        return None
    values = {site.body.setting(file, setting.value[0]) for file in site.body.every_file}
    counts = sorted(value for value in values if isinstance(value, int))
    if len(counts) != 2 or counts[1] - counts[0] != number.value.value:
        return [number, built("WORD", None, word), setting]
    return built("PICK", (extreme(site.body, setting.value[0], not word.is_("fewer", "less")),), number, word, setting)


QUALIFYING.keep("EXTRA")


@QUALIFYING.rule("EXACTLY NUM? PERCENT?")
def _exactly(site: Site, word: Token, number: Token | None, percent: Token | None) -> Replacement:
    """ "Exactly 0.9" is not 0.911 rounded."""
    if number is None or (number.value.whole and number.value.value > 1 and not percent):
        return [number, percent]
    if number.value.whole and not percent:
        return replace(number, role="none" if number.value.value == 0 and site.before.is_("AUX") else "")
    finest = min(number.value.step, 0.1 if percent else 0.001)
    return [replace(number, value=replace(number.value, step=finest)), percent]


@QUALIFYING.rule("METHOD METHODS? can NEG MEET|reach|beat|get|achieve")
def _cannot(site: Site, method: Token, noun: Token | None, can: Token, not_: Token, verb: Token) -> Replacement:
    """That it did not is measured; that it cannot is not."""
    return [method, _unknown(can), not_, verb]
