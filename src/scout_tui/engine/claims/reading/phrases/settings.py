"""Phrases that give a setting its value: "bonus 8", "40 easy demos", "ridge from 0.1 to 5"."""

from dataclasses import replace

from scout_tui.engine.claims.reading import picks
from scout_tui.engine.claims.reading.phrases.grammar import Grammar, Replacement, Site, everyday
from scout_tui.engine.claims.reading.phrases.picking import is_upward, pick_of, picked, qualifier_of
from scout_tui.engine.claims.reading.words.tokens import Token, at, built, has

SETTINGS = Grammar()
LINK = "AUX|VERB|SAME|of|at|to|on|with|COLON"


@SETTINGS.rule("ALL|NO|ANY? of? two? SETTING SESSION?")
def _each_value(
    site: Site, each: Token | None, of: Token | None, two: Token | None, setting: Token, noun: Token | None
) -> Replacement:
    """ "Both ridge values", "either budget", "the two bonuses"."""
    values = picks.each_value(site.body, setting.value[0])
    counts_them = two and (two.definite or noun) and not pick_of(site.body, setting.value[0], two).files
    if len(values) < 2 or not (
        counts_them
        or (
            each
            and not two
            and (noun or not (each.is_("all", "no", "none") or (each.is_("both") and site.after.is_("and", "OPEN"))))
        )
    ):
        return None
    negation = built("NEG", None, each) if each and each.kind == "NO" else None
    return [None if each else of, built("PICK", values, each, two, setting, noun, role="pair"), negation]


SETTINGS.keep("SETTING SETTING|KNOB? value|level|setting|count?", 0)
SETTINGS.keep("VERB SETTING up|down to|from", 0, 1, 3)


@SETTINGS.rule("SIZED SETTING?")
def _sized(site: Site, size: Token, setting: Token | None) -> Replacement:
    """ "The small budget" picks a session where budgets differ; anywhere else the word is only colour."""
    if setting and setting.value[0] in site.body.varied and not has(site.right[:2], "NUM"):
        return built("PICK", (picks.extreme(site.body, setting.value[0], size.value),), size, setting)
    if not setting and site.after.is_("SESSION", "SEED") and len(site.body.files) > 1:
        return built("WORD", None, size)
    return [setting and replace(setting, definite=True)]


@SETTINGS.rule("COND to|PIVOT|and|or COND SETTING")
def _easy_to_near_demos(site: Site, first: Token, link: Token, second: Token, setting: Token) -> Replacement:
    return (
        [first, replace(setting, start=first.end, end=first.end), link, second, setting]
        if qualifier_of(site.body, setting.value[0])
        else None
    )


@SETTINGS.rule("COND SETTING PIVOT|to with? COND")
def _near_demos_instead_of_easy(
    site: Site, first: Token, setting: Token, link: Token, with_: Token | None, second: Token
) -> Replacement:
    if not qualifier_of(site.body, setting.value[0]) or site.after.is_("SETTING", "EPISODE", "METRIC"):
        return None
    return [first, setting, link, with_, second, replace(setting, start=second.end, end=second.end)]


@SETTINGS.rule("SETTING from|in? COND EPISODE? PIVOT|to from|in? COND")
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
    name, declared = qualifier_of(site.body, setting.value[0]), site.body.settings.get(setting.value[0])
    if not (name or (declared and declared.qualifies)) or site.before.is_("NUM"):
        return None
    one, other = (
        built("PICK", (picks.with_value(site.body, name or setting.value[0], where.value[0]),), where)
        for where in (first, second)
    )
    return [one, pivot, other] if pivot.kind == "PIVOT" else [replace(one, role="base"), replace(other, role="agent")]


@SETTINGS.rule("SETTING come_from")
def _demos_come_from(site: Site, setting: Token, verb: Token) -> Replacement:
    return [setting, built("VERB", None, verb), replace(verb, kind="PREP", word="from")]


SETTINGS.keep("SETTING in|for ALL ROUND", 0)


@SETTINGS.rule("COND EPISODE? SETTING")
def _easy_demos(site: Site, where: Token, noun: Token | None, setting: Token) -> Replacement:
    if (name := qualifier_of(site.body, setting.value[0])) is None or noun:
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


@SETTINGS.rule("SETTING ALL|COMMA? AUX? ALL|ONLY? VERB|EPISODE|SAMPLED? ONLY? from|in|at|to|=|COLON? COND EPISODE?")
def _demos_from(site: Site, setting: Token, *rest: Token | None) -> Replacement:
    """ "Demonstrations were drawn from the easy region", "demo region easy"."""
    body, (*_, verb, _, link, where, _) = site.body, rest
    assert where is not None
    name = setting.value[0]
    if body.settings.get(name) and body.settings[name].qualifies:
        return built("PICK", (picks.with_value(body, name, where.value[0]),), setting, where)
    drawn = (link and link.word == "from") or (verb and (link or where.written.lower().startswith(("near", "close"))))
    apposed = rest[0] is None or rest[0].kind == "ALL" or (verb and rest[2])
    if (qualifier := qualifier_of(body, name)) is None or not (drawn and apposed):
        return None
    pick = built("PICK", (picks.with_value(body, qualifier, where.value[0]),), setting, where)
    return [setting if site.before.is_("NUM") else None, pick]


@SETTINGS.rule(f"CMP? SETTING {LINK}|CMP|DIFF? CMP|VERB? from NUM EPISODE? up|down? to|->|→ NUM EPISODE?")
def _shifted(site: Site, before: Token | None, setting: Token, *rest: Token | None) -> Replacement:
    """ "Raising the bonus from 0 to 8". With a verb after it, the numbers must be the setting's values."""
    verb, second_verb, _, first, _, _, _, second, _ = rest
    assert first and second
    base, pick = picked(site, setting, first, role="base"), picked(site, setting, second)
    if (verb or second_verb) and not (base.value[0].files or pick.value[0].files):
        return None
    moved = next((word for word in (before, verb, second_verb) if word and word.kind == "CMP"), None)
    if moved and (moved.value.form != "change" or is_upward(moved) != (second.value.value > first.value.value)):
        return None
    return [base, replace(pick, role="agent")]


@SETTINGS.rule("SETTING OPEN? of? NUM PIVOT|and|or|/|to|->|→ NUM CLOSE?")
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
    both = picked(site, setting, first, second)
    if (site.after.is_("SETTING", "EPISODE", "METRIC") and not closing) or (
        opening and (site.before.is_("NUM") or (not both.value[0].files and not both.value[1].files))
    ):
        return None
    if not (opening and closing) and not both.value[1].files:
        return None
    if link.is_("to", "->", "→"):
        made = [picked(site, setting, first, role="base"), picked(site, setting, second, role="agent")]
    elif link.kind == "PIVOT" and not opening:
        made = [picked(site, setting, first), link, picked(site, setting, second)]
    else:
        made = [both]
    return [*made, opening if not closing else None, closing if not opening else None]


@SETTINGS.rule("NUM PIVOT|and|or|to|->|→ NUM SETTING")
def _two_counts(site: Site, first: Token, link: Token, second: Token, setting: Token) -> Replacement:
    if not pick_of(site.body, setting.value[0], first).files or site.before.is_("SETTING") or site.after.is_("NUM"):
        return None
    if link.kind == "AND":
        return picked(site, setting, first, second)
    return [picked(site, setting, first), link, picked(site, setting, second)]


@SETTINGS.rule("MULTIPLY? SETTING AUX? MULTIPLY? to NUM EPISODE?")
def _multiplied_to(site: Site, before: Token | None, setting: Token, *rest: Token | None) -> Replacement:
    """ "With the budget doubled to 144" names a session that may not have been run."""
    _, after, _, number, _ = rest
    assert number is not None
    made = picked(site, setting, number)
    return made if (before or after) and not made.value[0].files else None


@SETTINGS.rule("NUM SETTING")
def _counted_setting(site: Site, number: Token, setting: Token) -> Replacement:
    """ "40 demos", "the 0.8 teacher"; but in "bonus 8 rate 4" the number is the earlier setting's."""
    if setting.value[0] in site.body.settings and site.after.is_("episode") and number.value.value > 1:
        user = site.body.settings[setting.value[0]].only_for  # "64 teacher episodes" are the clone's alone
        if user and not all(token.value == (user,) for token in site.left[-4:] if token.kind == "METHOD"):
            return [number, replace(setting, kind="WORD")]
        return number if not pick_of(site.body, setting.value[0], number).files else None
    if site.before.is_("SETTING") or (site.before.is_("=", "of") and at(site.left, len(site.left) - 2).is_("SETTING")):
        return None
    made = picked(site, setting, number)
    if setting.alt and setting.alt.kind == "EPISODE" and site.after.is_("across") and made.value[0].files:
        return [number, replace(setting, kind="WORD")]  # a total, where the setting is per region
    if setting.alt and setting.alt.kind == "EPISODE" and not made.value[0].files:
        outcome = has(
            [*site.left, *site.right], "METRIC", "FAIL", "CI", "POOLED", "SAMPLED", "NO", "NEG", "SEEDS", "SIZE"
        )
        return [number, *everyday(setting)] if outcome or site.before.is_("of", "ALL") else made
    return None if site.after.is_("NUM", "=") and not made.value[0].files else made


@SETTINGS.rule(f"CMP? SETTING {LINK}|CMP|OPEN? {LINK}|CMP? {LINK}? at|to? NUM EPISODE? CLOSE?")
def _valued_setting(site: Site, before: Token | None, setting: Token, *rest: Token | None) -> Replacement:
    *links, number, _, closing = rest
    assert number is not None
    present = [link for link in links if link]
    made = picked(site, setting, number)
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
    if before and not (before.value.form == "change" or (before.value.form == "adjective" and before.definite)):
        return [before, made, closing]
    opened = has(present, "OPEN")
    if has(present, "SAME", "keep", "hold", "stay", "remain"):
        made = replace(made, value=(replace(made.value[0], every=True),))
    return [
        replace(made, role="agent" if before else ""),
        present[0] if opened and not closing else None,
        None if opened else closing,
    ]
