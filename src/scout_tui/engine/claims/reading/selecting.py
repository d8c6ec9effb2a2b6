"""Phrases that state a setting, and so pick out sessions."""

from dataclasses import replace

from scout_tui.engine.claims.body import Body
from scout_tui.engine.claims.reading import picks
from scout_tui.engine.claims.reading.grammar import Grammar, Replacement, Site, everyday
from scout_tui.engine.claims.reading.picks import Pick
from scout_tui.engine.claims.reading.tokens import Token, at, built, has
from scout_tui.engine.settings import same_value

SELECTING = Grammar()
LINK = "AUX|VERB|SAME|of|at|to|on|with|COLON"


def _pick(body: Body, name: str, number: Token) -> Pick:
    value = number.value.value / (100 if number.value.unit == "%" else 1)
    return picks.with_value(body, name, int(value) if value == int(value) else value)


def _picked(site: Site, setting: Token, *numbers: Token, role: str = "") -> Token:
    found = tuple(_pick(site.body, setting.value[0], number) for number in numbers)
    return built("PICK", found, setting, *numbers, role=role)


def _upward(comparative: Token) -> bool:
    return comparative.value.sense in ("higher", "better")


def _qualifier(body: Body, setting: str) -> str | None:
    return next((other.name for other in body.settings.values() if other.qualifies == setting), None)


@SELECTING.rule("ROUND NUM of|/? NUM?")
def _round(site: Site, noun: Token, number: Token, of: Token | None, last: Token | None) -> Replacement:
    if not number.value.whole:
        return None
    pick = _pick(site.body, "round", number)
    if of and last and last.value.whole:
        return built("PICK", (pick & _pick(site.body, "rounds", last),), noun, last)
    return [built("PICK", (pick,), noun, number), of, last]


@SELECTING.rule("NUM of? NUM? ROUND")
def _rounds(site: Site, number: Token, of: Token | None, last: Token | None, noun: Token) -> Replacement:
    if bool(of) != bool(last):
        return None
    pick = _pick(site.body, "round", number)
    if last:
        pick &= _pick(site.body, "rounds", last)
    return built("PICK", (pick,), number, noun)


@SELECTING.rule("last? ROUND")
def _last_round(site: Site, last: Token | None, noun: Token) -> Replacement:
    if last:
        files = frozenset(
            index for index, file in enumerate(site.body.files) if file.round == file.last_round
        )
        return built("PICK", (Pick(files, named=frozenset({"round"})),), last, noun)
    return [] if noun.definite and not noun.written.endswith("s") else None


@SELECTING.rule("halfway POINTS|through?")
def _halfway(site: Site, word: Token, point: Token | None) -> Replacement:
    files = frozenset(
        index for index, file in enumerate(site.body.files) if 2 * (file.round or -1) == file.last_round
    )
    return built("PICK", (Pick(files, named=frozenset({"round"})),), word, point)


SELECTING.keep("WITHOUT ANY SETTING", 0, 2)


@SELECTING.rule("ALL|NO|ANY? of? two? SETTING SESSION?")
def _each_value(
    site: Site, each: Token | None, of: Token | None, two: Token | None, setting: Token, noun: Token | None
) -> Replacement:
    """ "Both ridge values", "either budget", "the two bonuses"."""
    values = picks.each_value(site.body, setting.value[0])
    counts_them = two and (two.definite or noun) and not _pick(site.body, setting.value[0], two).files
    if len(values) < 2 or not (
        counts_them
        or (
            each
            and not two
            and (noun or not (each.is_("all", "no", "none") or (each.is_("both") and site.after.is_("and"))))
        )
    ):
        return None
    negation = built("NEG", None, each) if each and each.kind == "NO" else None
    return [None if each else of, built("PICK", values, each, two, setting, noun, role="pair"), negation]


SELECTING.keep("SETTING SETTING|KNOB? value|level|setting|count?", 0)
SELECTING.keep("VERB SETTING up|down to|from", 0, 1, 3)


@SELECTING.rule("SIZED SETTING?")
def _sized(site: Site, size: Token, setting: Token | None) -> Replacement:
    """ "The small budget" picks a session where budgets differ; anywhere else the word is only colour."""
    if setting and setting.value[0] in site.body.varied and not has(site.right[:2], "NUM"):
        return built("PICK", (picks.extreme(site.body, setting.value[0], size.value),), size, setting)
    if not setting and site.after.is_("SESSION", "SEED") and len(site.body.files) > 1:
        return built("WORD", None, size)
    return [setting and replace(setting, definite=True)]


@SELECTING.rule("COND to|PIVOT|and|or COND SETTING")
def _easy_to_near_demos(site: Site, first: Token, link: Token, second: Token, setting: Token) -> Replacement:
    return (
        [first, replace(setting, start=first.end, end=first.end), link, second, setting]
        if _qualifier(site.body, setting.value[0])
        else None
    )


@SELECTING.rule("COND SETTING PIVOT|to with? COND")
def _near_demos_instead_of_easy(
    site: Site, first: Token, setting: Token, link: Token, with_: Token | None, second: Token
) -> Replacement:
    if not _qualifier(site.body, setting.value[0]) or site.after.is_("SETTING", "EPISODE", "METRIC"):
        return None
    return [first, setting, link, with_, second, replace(setting, start=second.end, end=second.end)]


@SELECTING.rule("SETTING from|in? COND EPISODE? PIVOT|to from|in? COND")
def _demos_here_instead_of_there(
    site: Site,
    setting: Token,
    link: Token | None,
    first: Token,
    noun: Token | None,
    pivot: Token,
    again: Token | None,
    second: Token,
) -> Replacement:
    name, declared = _qualifier(site.body, setting.value[0]), site.body.settings.get(setting.value[0])
    if not (name or (declared and declared.qualifies)) or site.before.is_("NUM"):
        return None
    one, other = (
        built("PICK", (picks.with_value(site.body, name or setting.value[0], where.value[0]),), where)
        for where in (first, second)
    )
    return (
        [one, pivot, other]
        if pivot.kind == "PIVOT"
        else [replace(one, role="base"), replace(other, role="agent")]
    )


@SELECTING.rule("SETTING come_from")
def _demos_come_from(site: Site, setting: Token, verb: Token) -> Replacement:
    return [setting, built("VERB", None, verb), replace(verb, kind="PREP", word="from")]


SELECTING.keep("SETTING in|for ALL ROUND", 0)


@SELECTING.rule("COND EPISODE? SETTING")
def _easy_demos(site: Site, where: Token, noun: Token | None, setting: Token) -> Replacement:
    if (name := _qualifier(site.body, setting.value[0])) is None or noun:
        return None
    counted = (
        site.before.is_("NUM", "MULTIPLY")
        or (site.before.is_("CMP") and site.before.value.form == "adjective")
        or site.after.is_("from")
    )
    return [
        replace(setting, start=where.start) if counted else None,
        built("PICK", (picks.with_value(site.body, name, where.value[0]),), where),
    ]


@SELECTING.rule(
    "SETTING ALL|COMMA? AUX? ALL|ONLY? VERB|EPISODE|SAMPLED? ONLY? from|in|at|to|=|COLON? COND EPISODE?"
)
def _demos_from(site: Site, setting: Token, *rest: Token | None) -> Replacement:
    """ "Demonstrations were drawn from the easy region", "demo region easy"."""
    body, (*_, verb, _, link, where, _) = site.body, rest
    assert where is not None
    name = setting.value[0]
    if body.settings.get(name) and body.settings[name].qualifies:
        return built("PICK", (picks.with_value(body, name, where.value[0]),), setting, where)
    drawn = (link and link.word == "from") or (
        verb and (link or where.written.lower().startswith(("near", "close")))
    )
    apposed = rest[0] is None or rest[0].kind == "ALL" or (verb and rest[2])
    if (qualifier := _qualifier(body, name)) is None or not (drawn and apposed):
        return None
    pick = built("PICK", (picks.with_value(body, qualifier, where.value[0]),), setting, where)
    return [setting if site.before.is_("NUM") else None, pick]


@SELECTING.rule(f"CMP? SETTING {LINK}|CMP|DIFF? CMP|VERB? from NUM EPISODE? up|down? to|->|→ NUM EPISODE?")
def _shifted(site: Site, before: Token | None, setting: Token, *rest: Token | None) -> Replacement:
    """ "Raising the bonus from 0 to 8". With a verb after it, the numbers must be the setting's values."""
    verb, second_verb, _, first, _, _, _, second, _ = rest
    assert first and second
    base, pick = _picked(site, setting, first, role="base"), _picked(site, setting, second)
    if (verb or second_verb) and not (base.value[0].files or pick.value[0].files):
        return None
    moved = next((word for word in (before, verb, second_verb) if word and word.kind == "CMP"), None)
    if moved and (moved.value.form != "change" or _upward(moved) != (second.value.value > first.value.value)):
        return None
    return [base, replace(pick, role="agent")]


@SELECTING.rule("SETTING OPEN? of? NUM PIVOT|and|or|/|to|->|→ NUM CLOSE?")
def _two_values(
    site: Site,
    setting: Token,
    opening: Token | None,
    of: Token | None,
    first: Token,
    link: Token,
    second: Token,
    closing: Token | None,
) -> Replacement:
    both = _picked(site, setting, first, second)
    if (site.after.is_("SETTING", "EPISODE", "METRIC") and not closing) or (
        opening and (site.before.is_("NUM") or (not both.value[0].files and not both.value[1].files))
    ):
        return None
    if not (opening and closing) and not both.value[1].files:
        return None
    if link.is_("to", "->", "→"):
        made = [_picked(site, setting, first, role="base"), _picked(site, setting, second, role="agent")]
    elif link.kind == "PIVOT" and not opening:
        made = [_picked(site, setting, first), link, _picked(site, setting, second)]
    else:
        made = [both]
    return [*made, opening if not closing else None, closing if not opening else None]


@SELECTING.rule("NUM PIVOT|and|or|to|->|→ NUM SETTING")
def _two_counts(site: Site, first: Token, link: Token, second: Token, setting: Token) -> Replacement:
    if (
        not _pick(site.body, setting.value[0], first).files
        or site.before.is_("SETTING")
        or site.after.is_("NUM")
    ):
        return None
    if link.kind == "AND":
        return _picked(site, setting, first, second)
    return [_picked(site, setting, first), link, _picked(site, setting, second)]


@SELECTING.rule("NUM SETTING")
def _counted_setting(site: Site, number: Token, setting: Token) -> Replacement:
    """ "40 demos", "the 0.8 teacher"; but in "bonus 8 rate 4" the number is the earlier setting's."""
    if setting.value[0] in site.body.settings and site.after.is_("episode") and number.value.value > 1:
        return (
            number if not _pick(site.body, setting.value[0], number).files else None
        )  # "64 teacher episodes"
    if site.before.is_("SETTING") or (
        site.before.is_("=", "of") and at(site.left, len(site.left) - 2).is_("SETTING")
    ):
        return None
    made = _picked(site, setting, number)
    if setting.alt and setting.alt.kind == "EPISODE" and not made.value[0].files:
        return [number, *everyday(setting)]
    return None if site.after.is_("NUM", "=") and not made.value[0].files else made


@SELECTING.rule(f"CMP? SETTING {LINK}|CMP|OPEN? {LINK}|CMP? {LINK}? at|to? NUM EPISODE? CLOSE?")
def _valued_setting(site: Site, before: Token | None, setting: Token, *rest: Token | None) -> Replacement:
    *links, number, _, closing = rest
    assert number is not None
    present = [link for link in links if link]
    made = _picked(site, setting, number)
    if setting.alt and setting.alt.kind == "EPISODE":
        return None
    if any(link.kind == "CMP" and link.value.form != "change" for link in present):
        return [before, replace(setting, kind="WORD"), *present, number]  # "a bonus below 8"
    if has(present, "OPEN") and (site.before.is_("NUM") or not (closing or made.value[0].files)):
        return None
    if not made.value[0].files and present and (has(present, "CMP") and not has(present, "to")):
        return None
    acts = has(present, "VERB", "CMP", "on", "with") and not has(
        present, "set", "keep", "hold", "leave", "stay", "remain", "to"
    )
    if acts and not made.value[0].files:
        return None  # "the bonus gave 0.04"
    if before and not (
        before.value.form == "change" or (before.value.form == "adjective" and before.definite)
    ):
        return [before, made, closing]
    opened = has(present, "OPEN")
    if has(present, "SAME", "keep", "hold", "stay", "remain"):
        made = replace(made, value=(replace(made.value[0], every=True),))
    return [
        replace(made, role="agent" if before else ""),
        present[0] if opened and not closing else None,
        None if opened else closing,
    ]


@SELECTING.rule("with or|and WITHOUT SETTING")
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


@SELECTING.rule("NO|WITHOUT ANY? SETTING")
def _none_of_it(site: Site, no: Token, any_: Token | None, setting: Token) -> Replacement:
    pick = built("PICK", (picks.with_value(site.body, setting.value[0], 0),), no, setting)
    return (
        [built("PREP", None, no), pick] if no.is_("without", "w/o", "absent", "in_the_absence_of") else pick
    )


@SELECTING.rule("turn|switch? SETTING AUX? turn|switch? OFF|WITHOUT|free")
def _turned_off(site: Site, turn: Token | None, setting: Token, *rest: Token | None) -> Replacement:
    if rest[-1] and rest[-1].word == "without":
        return None
    return built("PICK", (picks.with_value(site.body, setting.value[0], 0),), turn, setting, rest[-1])


@SELECTING.rule("unregularised|unregularized|unpenalised|unpenalized")
def _unregularised(site: Site, word: Token) -> Replacement:
    name = next((s.name for s in site.body.settings.values() if "regularisation" in s.words), None)
    return None if name is None else built("PICK", (picks.with_value(site.body, name, 0),), word)


@SELECTING.rule("CMP|MULTIPLY SETTING")
def _more_of_it(site: Site, more: Token, setting: Token) -> Replacement:
    name = setting.value[0]
    if more.kind == "MULTIPLY":
        values = sorted(
            {v for f in site.body.every_file if isinstance(v := site.body.setting(f, name), int | float)}
        )
        if len(values) != 2 or values[1] != values[0] * max(more.value, 1 / more.value):
            return None
        return built("PICK", (picks.extreme(site.body, name, more.value > 1),), more, setting)
    if more.value.form not in ("adjective", "change") or (
        more.value.form == "change" and site.before.is_("METRIC", "METHOD")
    ):
        return None
    return built("PICK", (picks.extreme(site.body, name, _upward(more)),), more, setting)


@SELECTING.rule("DEFAULT SETTING? SESSION|SEED|KNOB?")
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
    return built(
        "PICK", (picks.default(site.body, setting.value[0] if setting else None),), default, setting, noun
    )


@SELECTING.rule("ORDINAL SESSION|SEED?")
def _nth_session(site: Site, nth: Token, noun: Token | None) -> Replacement:
    if len(site.body.files) < 2 or not (
        noun
        or (
            nth.definite and site.after.is_("NOTHING", "COMMA", "CLOSE", "AND", "OPEN", "PREP", "AUX", "VERB")
        )
    ):
        return [] if not site.left and site.after.is_("COMMA") else None
    if noun and noun.kind == "SEED" and noun.word != "run":
        return None
    return built("PICK", (Pick(frozenset({nth.value}) & site.body.every_file),), nth, noun)


@SELECTING.rule("session NUM")
def _numbered_session(site: Site, noun: Token, number: Token) -> Replacement:
    files = frozenset({int(number.value.value) - 1}) & site.body.every_file
    return (
        built("PICK", (Pick(files),), noun, number)
        if number.value.whole and files and not site.after.is_("EPISODE")
        else None
    )


@SELECTING.rule("ALL|NO|ANY|NUM of? NUM? SESSION|KNOB")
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
    if noun.kind == "KNOB" or said != len(body.files):
        return None
    return [
        built("PICK", picks.each_file(body), each, noun, role="pair"),
        built("NEG", None, each) if each.kind == "NO" else None,
    ]


@SELECTING.rule("NUM EPISODE")
def _counter_for_setting(site: Site, number: Token, noun: Token) -> Replacement:
    """ "The 32-episode session" and "a 128-episode budget" are about the budget."""
    name = next(
        (setting.name for setting in site.body.settings.values() if setting.counter == "episodes"), None
    )
    if name is None or noun.word != "episode":
        return None
    pick = _pick(site.body, name, number)
    attributive = noun.written.lower() == "episode" and site.after.is_("SESSION", "SEED", "SETTING", "METHOD")
    selects = (
        name in site.body.varied
        and pick.files
        and site.before.is_("with", "at", "given", "ONLY", "after", "on", "to", "from", "PIVOT", "and")
    )
    return built("PICK", (pick,), number, noun) if attributive or selects else None


@SELECTING.rule("PICK SETTING|SESSION|SEED|CONDITIONS|case", repeats=True)
def _named_session(site: Site, pick: Token, noun: Token) -> Replacement:
    if noun.kind == "SETTING" and noun.value[0] not in pick.value[0].named:
        return None
    return built("PICK", pick.value, pick, noun, role=pick.role)


@SELECTING.rule("PREP|PIVOT|AND NUM")
def _elided_setting(site: Site, link: Token, number: Token) -> Replacement:
    """ "With 40 it rose", "40 demos instead of 5": a bare number that is a varied setting's value."""
    sentence = [*site.left, *site.right]
    mentioned = {
        name for token in sentence if token.kind == "PICK" for pick in token.value for name in pick.named
    }
    opens = not site.left and link.is_("with", "at")
    if number.value.unit or site.after.is_("EPISODE", "METRIC", "of", "SAMPLED", "PLUSMINUS", "DASH", "FAIL"):
        return None
    beside = has([site.before, site.after, at(site.right, 1)], "PICK") and not link.is_("of", "by")
    if not (opens or beside or link.is_("with", "at", "over", "PIVOT")):
        return None
    mentioned |= {token.value[0] for token in sentence if token.kind == "SETTING"}
    names = site.body.varied if opens else site.body.varied & mentioned
    found = [pick for name in sorted(names) if (pick := _pick(site.body, name, number)).files]
    said = {
        value for token in sentence if token.kind == "PICK" for pick in token.value for value in pick.stated
    }
    return (
        [link, built("PICK", (found[0],), number)]
        if len(found) == 1 and found[0].stated[0] not in said
        else None
    )


@SELECTING.rule("WITHOUT PRONOUN|one?")
def _without_it(site: Site, without: Token, it: Token | None) -> Replacement:
    names = {name for t in site.left if t.kind == "PICK" for name in t.value[0].named} | {
        t.value[0] for t in site.left if t.kind == "SETTING"
    }
    names = (names & site.body.varied) or (site.body.varied if it else set())
    if (
        without.word != "without"
        or len(names) != 1
        or not (it or site.after.is_("NOTHING", "COMMA", "CLOSE", "AND", "OPEN", "BUT"))
    ):
        return None
    return [
        built("PREP", None, without),
        built("PICK", (picks.with_value(site.body, min(names), 0),), without, it),
    ]


@SELECTING.rule("SETTING")
def _bare_setting(site: Site, setting: Token) -> Replacement:
    name = setting.value[0]
    if setting.alt and (setting.alt.kind == "EPISODE" or name not in site.body.varied):
        return everyday(setting)
    elsewhere = any(t.kind == "PICK" and name in t.value[0].named for t in (*site.left, *site.right))
    if elsewhere and site.before.is_("despite", "in_spite_of", "with", "at") and not site.after.is_("CMP"):
        return []  # the value is given in the same sentence
    zero = picks.with_value(site.body, name, 0).files
    present = frozenset(
        file for file in site.body.every_file - zero if site.body.setting(file, name) is not None
    )
    switched_on = site.before.is_(
        "with",
        "under",
        "at",
        "add",
        "introduce",
        "enable",
        "turn_on",
        "switch_on",
        "despite",
        "once",
        "when",
        "after",
    )
    if (switched_on or site.after.is_("SESSION", "SEED")) and (
        zero or (name not in site.body.varied and setting.definite)
    ):
        return built("PICK", (Pick(present, named=frozenset({name})),), setting)
    return None


SELECTING.keep("ONLY PICK", 1)
SELECTING.keep("SETTING|PICK alone", 0)


@SELECTING.rule("PICK COMMA? AND? with|OPEN? PICK CLOSE?", repeats=True)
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


@SELECTING.rule("PICK OPEN PICK CLOSE")
def _settings_in_brackets(
    site: Site, first: Token, opening: Token, second: Token, closing: Token
) -> Replacement:
    return _several_settings(site, first, None, None, opening, second, closing)
