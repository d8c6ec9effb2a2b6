"""Phrases that pick out sessions in other words: "without the bonus", "the default run", "both files"."""

from dataclasses import replace

from scout_tui.engine.claims.reading import picks
from scout_tui.engine.claims.reading.phrases.grammar import Grammar, Replacement, Site, everyday
from scout_tui.engine.claims.reading.phrases.picking import is_upward, pick_of
from scout_tui.engine.claims.reading.picks import Pick
from scout_tui.engine.claims.reading.words.tokens import Token, at, built, has
from scout_tui.engine.settings import same_value

SESSIONS = Grammar()


@SESSIONS.rule("with or|and WITHOUT SETTING")
def _with_or_without(site: Site, with_: Token, or_: Token, without: Token, setting: Token) -> Replacement:
    each = picks.each_value(site.body, setting.value[0])
    zero = picks.with_value(site.body, setting.value[0], 0)
    return [
        with_,
        built(
            "PICK",
            each if len(each) > 1 and zero.files else (Pick(frozenset(), named=zero.named),),
            with_,
            setting,
            role="pair",
        ),
    ]


@SESSIONS.rule("NO|WITHOUT ANY? SETTING")
def _none_of_it(site: Site, no: Token, any_: Token | None, setting: Token) -> Replacement:
    pick = built("PICK", (picks.with_value(site.body, setting.value[0], 0),), no, setting)
    return [built("PREP", None, no), pick] if no.is_("without", "w/o", "absent", "in_the_absence_of") else pick


@SESSIONS.rule("turn|switch? SETTING AUX? turn|switch? OFF|WITHOUT|free")
def _turned_off(site: Site, turn: Token | None, setting: Token, *rest: Token | None) -> Replacement:
    if rest[-1] and rest[-1].word == "without":
        return None
    return built("PICK", (picks.with_value(site.body, setting.value[0], 0),), turn, setting, rest[-1])


@SESSIONS.rule("unregularised|unregularized|unpenalised|unpenalized")
def _unregularised(site: Site, word: Token) -> Replacement:
    name = next((s.name for s in site.body.settings.values() if "regularisation" in s.words), None)
    return None if name is None else built("PICK", (picks.with_value(site.body, name, 0),), word)


@SESSIONS.rule("CMP|MULTIPLY SETTING")
def _more_of_it(site: Site, more: Token, setting: Token) -> Replacement:
    name = setting.value[0]
    if more.kind == "MULTIPLY":
        values = sorted({v for f in site.body.every_file if isinstance(v := site.body.setting(f, name), int | float)})
        if len(values) != 2 or values[1] != values[0] * max(more.value, 1 / more.value):
            return None
        return built("PICK", (picks.extreme(site.body, name, more.value > 1),), more, setting)
    if more.value.form not in ("adjective", "change") or (
        more.value.form == "change" and site.before.is_("METRIC", "METHOD")
    ):
        return None
    return built("PICK", (picks.extreme(site.body, name, is_upward(more)),), more, setting)


@SESSIONS.rule("DEFAULT SETTING? SESSION|SEED|KNOB?")
def _defaults(site: Site, default: Token, setting: Token | None, noun: Token | None) -> Replacement:
    if site.after.is_("PICK") and not (setting or noun):
        named = site.after.value[0].stated
        return (
            []
            if all(
                same_value(site.body.settings[name].default, value)
                for name, value in named
                if name in site.body.settings
            )
            else None
        )
    return built("PICK", (picks.default(site.body, setting.value[0] if setting else None),), default, setting, noun)


@SESSIONS.rule("ORDINAL SESSION|SEED?")
def _nth_session(site: Site, nth: Token, noun: Token | None) -> Replacement:
    if len(site.body.files) < 2 or not (
        noun or (nth.definite and site.after.is_("NOTHING", "COMMA", "CLOSE", "AND", "OPEN", "PREP", "AUX", "VERB"))
    ):
        return [] if not site.left and site.after.is_("COMMA") else None
    if noun and noun.kind == "SEED" and noun.word != "run":
        return None
    return built("PICK", (Pick(frozenset({nth.value}) & site.body.every_file),), nth, noun)


@SESSIONS.rule("session NUM")
def _numbered_session(site: Site, noun: Token, number: Token) -> Replacement:
    files = frozenset({int(number.value.value) - 1}) & site.body.every_file
    return (
        built("PICK", (Pick(files),), noun, number)
        if number.value.whole and files and not site.after.is_("EPISODE")
        else None
    )


@SESSIONS.rule("ALL|NO|ANY|NUM of? NUM? SESSION|KNOB")
def _each_session(site: Site, each: Token, of: Token | None, count: Token | None, noun: Token) -> Replacement:
    body = site.body
    if each.is_("each", "every") and noun.is_("session", "file") and len(body.files) == 1:
        return []
    if each.kind == "NUM" and (
        noun.is_("KNOB", "setting")
        and (site.after.is_("DIFF", "AUX", "vary") or has(site.left[-2:], "differ", "change", "vary"))
    ):
        return built("TALLY", ("changed settings", int(each.value.value)), each, noun)
    number = count or (each if each.kind == "NUM" else None)
    said = number.value.value if number else 2 if each.is_("both", "either", "neither") else len(body.files)
    if each.kind == "NUM" and each.value.value != said:
        return built("WORD", None, each, noun)  # "two of the three sessions" does not say which
    if noun.kind == "KNOB" or said != len(body.files):
        return None
    return [
        built("PICK", picks.each_file(body), each, noun, role="pair"),
        built("NEG", None, each) if each.kind == "NO" else None,
    ]


@SESSIONS.rule("NUM EPISODE")
def _counter_for_setting(site: Site, number: Token, noun: Token) -> Replacement:
    """ "The 32-episode session" and "a 128-episode budget" are about the budget."""
    name = next((setting.name for setting in site.body.settings.values() if setting.counter == "episodes"), None)
    if name is None or noun.word != "episode":
        return None
    pick = pick_of(site.body, name, number)
    attributive = noun.written.lower() == "episode" and site.after.is_("SESSION", "SEED", "SETTING", "METHOD")
    selects = (
        name in site.body.varied
        and pick.files
        and site.before.is_("with", "at", "given", "ONLY", "after", "on", "to", "from", "PIVOT", "and")
    )
    finished = all(site.body.files[file].round == site.body.files[file].last_round for file in pick.files)
    at_the_end = site.before.is_("after") and pick.files and finished and has(site.right, "METRIC")
    return built("PICK", (pick,), number, noun) if attributive or selects or at_the_end else None


@SESSIONS.rule("PICK SETTING|SESSION|SEED|CONDITIONS|case", repeats=True)
def _named_session(site: Site, pick: Token, noun: Token) -> Replacement:
    if noun.kind == "SETTING" and noun.value[0] not in pick.value[0].named:
        return None
    return built("PICK", pick.value, pick, noun, role=pick.role)


@SESSIONS.rule("PREP|PIVOT|AND NUM")
def _elided_setting(site: Site, link: Token, number: Token) -> Replacement:
    """ "With 40 it rose", "40 demos instead of 5": a bare number that is a varied setting's value."""
    sentence = [*site.left, *site.right]
    mentioned = {name for token in sentence if token.kind == "PICK" for pick in token.value for name in pick.named}
    opens = not site.left and link.is_("with", "at")
    if number.value.unit or site.after.is_("EPISODE", "METRIC", "of", "SAMPLED", "PLUSMINUS", "DASH", "FAIL"):
        return None
    beside = has([site.before, site.after, at(site.right, 1)], "PICK") and not link.is_("of", "by")
    if not (opens or beside or link.is_("with", "at", "over", "PIVOT")):
        return None
    mentioned |= {token.value[0] for token in sentence if token.kind == "SETTING"}
    names = site.body.varied if opens else site.body.varied & mentioned
    found = [pick for name in sorted(names) if (pick := pick_of(site.body, name, number)).files]
    said = {value for token in sentence if token.kind == "PICK" for pick in token.value for value in pick.stated}
    return [link, built("PICK", (found[0],), number)] if len(found) == 1 and found[0].stated[0] not in said else None


@SESSIONS.rule("WITHOUT PRONOUN|one?")
def _without_it(site: Site, without: Token, it: Token | None) -> Replacement:
    names = {name for t in site.left if t.kind == "PICK" for name in t.value[0].named} | {
        t.value[0] for t in site.left if t.kind == "SETTING"
    }
    names = (names & site.body.varied) or set(site.body.varied if it else ())
    if (
        without.word != "without"
        or len(names) != 1
        or not (it or site.after.is_("NOTHING", "COMMA", "CLOSE", "AND", "OPEN", "BUT"))
    ):
        return None
    return [built("PREP", None, without), built("PICK", (picks.with_value(site.body, min(names), 0),), without, it)]


@SESSIONS.rule("with it")
def _with_it(site: Site, with_: Token, it: Token) -> Replacement:
    """After "without the bonus", "with it" is the other session."""
    body = site.body
    if site.before.is_("SAME", "CMP", "compare") or not body.varied:
        return None
    name, *more = body.varied
    zero = picks.with_value(body, name, 0).files
    if more or not zero:
        return [with_, built("WORD", None, it)]
    return [with_, built("PICK", (Pick(body.every_file - zero, named=frozenset({name})),), it)]


@SESSIONS.rule("in METHOD SETTING")
def _a_methods_own_setting(site: Site, in_: Token, method: Token, setting: Token) -> Replacement:
    declared = site.body.settings.get(setting.value[0])
    return [in_, setting] if declared and (declared.only_for,) == method.value else None


@SESSIONS.rule("at|under|with same SETTING")
def _at_the_same_setting(site: Site, at_: Token, same: Token, setting: Token) -> Replacement:
    opens = not site.left and site.after.is_("COMMA") and setting.value[0] in site.body.varied
    return built("THERE", None, at_, setting) if opens else None


@SESSIONS.rule("at|under SETTING")
def _at_that_setting(site: Site, at_: Token, setting: Token) -> Replacement:
    """ "At that rate" is wherever the paragraph already is."""
    name = setting.value[0]
    pointed_at = setting.definite and name in site.body.varied and not picks.with_value(site.body, name, 0).files
    return built("THERE", None, at_, setting) if pointed_at and site.after.is_("VERB", "AUX", "COMMA") else None


@SESSIONS.rule("SETTING")
def _bare_setting(site: Site, setting: Token) -> Replacement:
    name = setting.value[0]
    if setting.alt and (setting.alt.kind == "EPISODE" or name not in site.body.varied):
        return everyday(setting)
    elsewhere = any(t.kind == "PICK" and name in t.value[0].named for t in (*site.left, *site.right))
    if elsewhere and site.before.is_("despite", "in_spite_of", "with", "at") and not site.after.is_("CMP"):
        return []  # the value is given in the same sentence
    zero = picks.with_value(site.body, name, 0).files
    present = frozenset(file for file in site.body.every_file - zero if site.body.setting(file, name) is not None)
    switched_on = site.before.is_(
        "with", "under", "at", "add", "introduce", "enable", "turn_on", "switch_on", "despite", "once", "when", "after"
    )
    if (switched_on or site.after.is_("SESSION", "SEED")) and (
        zero or (name not in site.body.varied and setting.definite)
    ):
        return built("PICK", (Pick(present, named=frozenset({name})),), setting)
    return None


@SESSIONS.rule("PICK AND CMP")
def _or_more(site: Site, pick: Token, or_: Token, more: Token) -> Replacement:
    """ "A bonus of 3 or more" covers values that were never run."""
    open_ended = more.value.form in ("adjective", "place") and site.after.is_("NOTHING", "COMMA", "CLOSE", "STOP")
    return [pick, built("WORD", None, or_, more)] if open_ended else None


@SESSIONS.rule("PICK over? in|for ALL ROUND")
def _in_each_round(site: Site, pick: Token, *rest: Token | None) -> Replacement:
    return None if has([*site.left, *site.right], "METRIC", "CMP", "NUM", "TARGET", "FAIL", "SUPER", "SAME") else pick


@SESSIONS.rule("METHOD|PRONOUN need|require|take? PICK to VERB|CMP|MEET")
def _needed(site: Site, who: Token, verb: Token | None, pick: Token, to: Token, aim: Token) -> Replacement:
    """That a setting was enough is measured; that it was needed is not."""
    return [who, built("WORD", None, verb or to), pick, to, aim]


SESSIONS.keep("train on|with PICK ONLY", 0, 1, 2)
SESSIONS.keep("COLOUR between PICK TALLY? COLON", 0, 3, 4)


@SESSIONS.rule("COMMA include SIZE|PICK")
def _including_a_setting(site: Site, comma: Token, word: Token, setting: Token) -> Replacement:
    """What sessions are said to share, they must all have."""
    if not has(site.left, "SAME"):
        return None
    of_all = tuple(replace(pick, every=True) for pick in setting.value) if setting.kind == "PICK" else setting.value
    return [comma, replace(setting, value=of_all)]


SESSIONS.keep("ONLY PICK", 1)
SESSIONS.keep("SETTING|PICK alone", 0)


@SESSIONS.rule("PICK COMMA? AND? with|OPEN? PICK CLOSE?", repeats=True)
def _several_settings(
    site: Site,
    first: Token,
    comma: Token | None,
    and_: Token | None,
    with_: Token | None,
    second: Token,
    closing: Token | None,
) -> Replacement:
    """Different settings narrow one another; the same one twice is a list."""
    a, b = first.value[0], second.value[0]
    clash = {name for name, _ in a.stated} & {name for name, _ in b.stated}
    if (
        clash
        or (first.role != second.role and "base" in (first.role, second.role))
        or (and_ and not (a.named and b.named))
    ):
        return None
    if (
        (len(first.value) > 1 and len(second.value) > 1)
        or (comma and and_ and with_)
        or (not a.stated and not b.stated and a.named == b.named)
    ):
        return None
    joined = tuple(one & other for one in first.value for other in second.value)
    opened = with_ if with_ and with_.kind == "OPEN" else None
    if opened and not closing:
        return None
    return [built("PICK", joined, first, second, role=first.role or second.role), None if opened else closing]


@SESSIONS.rule("PICK OPEN PICK CLOSE")
def _settings_in_brackets(site: Site, first: Token, opening: Token, second: Token, closing: Token) -> Replacement:
    return _several_settings(site, first, None, None, opening, second, closing)
