"""Phrases that name methods, metrics and conditions, and tell a name from the ordinary word it also is."""

from dataclasses import replace
from itertools import pairwise

from scout_tui.engine.claims.claims import Number
from scout_tui.engine.claims.reading.grammar import Grammar, Replacement, Site, everyday
from scout_tui.engine.claims.reading.picks import each_file
from scout_tui.engine.claims.reading.tokens import Token, built, has
from scout_tui.engine.claims.reading.vocabulary import KINDS_OF_CONDITION, QUALIFIERS, Comparative

SENSES, NAMES = Grammar(), Grammar()


@SENSES.rule("METHOD|COND|METRIC|SETTING")
def _ordinary_word(site: Site, name: Token) -> Replacement:
    if name.alt is None:
        return None
    before, after, word = site.before, site.after, name.alt.word
    if name.kind == "COND" and word == "all":
        listed = before.is_("COND") or (before.is_("AND", "COMMA") and has(site.left[-2:], "COND"))
        placed = before.is_("in", "on", "for", "from", "SETTING", "=") and not after.is_(
            "NUM",
            "of",
            "SEED",
            "CONDITIONS",
            "METHODS",
            "SESSION",
            "METHOD",
            "COND",
            "EPISODE",
            "SETTING",
            "METRIC",
        )
        alone = after.is_("NOTHING", "COMMA", "COLON", "CLOSE", "STOP", "AND") and not before.is_(
            "METRIC", "SEED"
        )
        region = after.is_("CONDITIONS") and not after.written.endswith("s")
        figure = after.is_("NUM") and not after.value.whole
        return (
            None
            if placed or alone or region or figure or (listed and not after.is_("NUM"))
            else everyday(name)
        )
    if name.kind == "SETTING" and name.alt.kind == "MEET":
        return (
            None
            if before.is_("NUM", "CMP", "of", "MULTIPLY", "ALL")
            or name.definite
            or (after.is_("NUM", "=") and after.value and after.value.whole)
            or after.is_("=", "to")
            else everyday(name)
        )
    if name.kind == "SETTING" and name.alt.kind == "FILLER":  # "a rate of 0.67" is no setting
        as_noun = before.is_("METRIC", "FAIL") or (
            has(site.left[-3:], "METRIC") and before.is_("at", "with") and after.is_("of")
        )
        return everyday(name) if as_noun else None
    if (
        name.kind == "METRIC"
        and name.alt.kind == "VERB"
        and site.body.metrics[name.value[0]].role == "result"
    ):  # "delivers a wait of 5" with a delivery_rate
        return everyday(name) if any(t.kind == "METRIC" for t in site.right[:3]) else None
    if name.kind == "METRIC" and name.alt.kind == "TIMES":
        return everyday(name) if before.is_("NUM") else None
    if name.kind == "METRIC" and name.alt.kind == "CMP":  # "falls" with a metric called fall_rate
        moves = after.is_("from", "to", "by", "below", "METHOD") or before.is_("METRIC")
        return everyday(name) if moves else None
    return None


@SENSES.rule("COND NUM")
def _near_a_number(site: Site, name: Token, number: Token) -> Replacement:
    if name.written.lower() == "near" and site.before.is_("AUX", "VERB") and not name.definite:
        return [replace(name, kind="APPROX", value=0), number]
    return None


@SENSES.rule("COND")
def _every_region(site: Site, name: Token) -> Replacement:
    if name.written.lower() == "all regions" and not (
        site.before.is_("AND", "COMMA") and has(site.left[-3:], "COND")
    ):
        return built("COND", tuple(site.body.conditions), name)
    return None


@SENSES.rule("METRIC")
def _episodes(site: Site, name: Token) -> Replacement:
    """An episode is a counter's unit only where a later rule finds it counted as a cost."""
    return everyday(name) if name.alt and name.alt.kind == "EPISODE" else None


@SENSES.rule("METHOD")
def _reward_as_a_metric(site: Site, name: Token) -> Replacement:
    if name.written.lower() in ("reward", "rewards") and (
        site.before.is_("CMP", "MEAN", "of", "POOLED")
        or site.after.is_("of")
        or (site.before.is_("NUM", "VERB", "METHOD", "PRONOUN") and has(site.left, "METHOD", "PRONOUN"))
    ):
        return None if site.after.is_("METHODS") else replace(name, kind="WORD")
    return None


@SENSES.rule("WITHIN ALL|SESSION|METHOD|COND")
def _within_each(site: Site, word: Token, following: Token) -> Replacement:
    return [replace(word, kind="PREP", word="in"), following]


@SENSES.rule("METHOD OUT VERB|METRIC|WORD METHOD")
def _outdoes(site: Site, first: Token, out: Token, verb: Token, second: Token) -> Replacement:
    """ "Out-scores", "out-delivers"."""
    if verb.start != out.end + 1 or verb.kind == "WORD":
        return None
    return [
        first,
        built("CMP", Comparative("better", "verb"), out, verb),
        second,
        verb if verb.kind == "METRIC" else None,
    ]


SENSES.keep("OUT")
SENSES.keep("METRIC alone", 0)
SENSES.keep("CMP|MULTIPLY|SIZED|SAME|ALL of SETTING", 0, 2)


@SENSES.rule("SINGLE SUPER")
def _single_highest(site: Site, single: Token, word: Token) -> Replacement:
    return (
        [word, replace(single, kind="SEED", word="run", written="run")]
        if not has(site.right[:2], "SEED")
        else word
    )


@SENSES.rule("most|least METRIC")
def _most_accurate(site: Site, most: Token, metric: Token) -> Replacement:
    return (
        [built("SUPER", "highest" if most.word == "most" else "lowest", most), metric]
        if most.definite
        else None
    )


@SENSES.rule("zero DIFF")
def _zero_difference(site: Site, zero: Token, word: Token) -> Replacement:
    return [replace(zero, kind="NO", word="no"), word]


@SENSES.rule("in|at|under|with|on same SESSION|CONDITIONS|SEED")
def _in_the_same_setting(site: Site, link: Token, same: Token, noun: Token) -> Replacement:
    return (
        built("THERE", None, link, noun)
        if not noun.written.endswith("s") and noun.word != "seed" and not has(site.left, "METHOD", "METHODS")
        else None
    )


SENSES.keep("COMMA include SETTING", 0, 2)


@SENSES.rule("COND? ONES")
def _easy_ones(site: Site, where: Token | None, ones: Token) -> Replacement:
    """After "near demos", "easy ones" are demos too; any other "ones" adds nothing."""
    nouns = [
        noun for name, noun in pairwise(site.left) if name.kind == "COND" and noun.is_("SETTING", "EPISODE")
    ]
    settings = [noun for noun in nouns if noun.kind == "SETTING" and not noun.alt]
    return [
        where,
        replace(settings[-1], start=ones.start, end=ones.end)
        if where
        and settings
        and (len(settings) == len(nouns) or not has(site.left[-4:], "METRIC", "NUM", "CMP"))
        else None,
    ]


@SENSES.rule("limit of? NUM")
def _a_limit_of(site: Site, limit: Token, of: Token | None, number: Token) -> Replacement:
    return [replace(limit, kind="TARGET"), of, number]


@SENSES.rule("WITHIN METRIC? TARGET")
def _inside_the_limit(site: Site, word: Token, metric: Token | None, target: Token) -> Replacement:
    return [replace(word, kind="MEET", value=True), target, metric]


@SENSES.rule("worth APPROX|LIMIT? NUM")
def _worth_so_much(site: Site, worth: Token, about: Token | None, number: Token) -> Replacement:
    return [replace(worth, kind="CMP", value=Comparative("better", "change")), about, number]


@SENSES.rule("OTHER NUM PERCENT")
def _the_other_share(site: Site, other: Token, number: Token, percent: Token) -> Replacement:
    return [number, percent]


SENSES.keep("WHATEVER whether", 0)


@SENSES.rule("SINGLE")
def _a_single(site: Site, word: Token) -> Replacement:
    if has(site.left[-4:], "NEG", "WITHOUT") or has(site.left[-3:], "never"):
        return built("ANY", None, word)
    counts = not (
        word.definite or site.before.is_("SUPER", "ALL", "ANY", "PRONOUN", "NO")
    ) and not site.after.is_("SUPER")
    return replace(word, kind="NUM", word="", value=Number(1)) if counts else []


@SENSES.rule("some NUM")
def _some(site: Site, some: Token, number: Token) -> Replacement:
    return [replace(some, kind="APPROX", value=0), number]


@SENSES.rule("data AUX|SHOW|VERB|EXCLUDE|HEDGE")
def _the_data_show(site: Site, data: Token, verb: Token) -> Replacement:
    return (
        verb
        if not site.before.is_("SAME", "CMP", "DIFF", "of")
        and has([verb, *site.right[:2]], "SHOW", "EXCLUDE", "DETECT", "HEDGE", "CONTAIN")
        else None
    )


@SENSES.rule("struggle|suffer MOST")
def _struggles_most(site: Site, verb: Token, most: Token) -> Replacement:
    return [built("VERB", None, verb), built("SUPER", "worst", verb, most)]


@SENSES.rule("ANY METHOD|WORD? problem|task|domain|environment")
def _any_problem(site: Site, any_: Token, kind: Token | None, noun: Token) -> Replacement:
    return built("ELSEWHERE", None, any_, noun)


@SENSES.rule("start|try|attempt")
def _at_the_start(site: Site, word: Token) -> Replacement:
    """ "Near starts" are episodes; "started at 0.25" and "at the start" are about a round that is not in the file."""
    noun = word.written.lower() in ("starts", "tries", "attempts") and not site.after.is_(
        "at", "to", "with", "from", "by"
    )
    beside = has([*site.left[-2:], *site.right[:2]], "COND") or site.before.is_(
        "NUM", "ALL", "ANY", "NO", "per", "SINGLE"
    )
    return None if noun or beside else replace(word, kind="WORD")


@SENSES.rule("NUM TEST? TESTS")
def _three_tests(site: Site, count: Token, test: Token | None, noun: Token) -> Replacement:
    return built("TALLY", ("tests", int(count.value.value)), count, noun)


@SENSES.rule("two|both? CI")
def _two_intervals(site: Site, two: Token | None, noun: Token) -> Replacement:
    return noun if two and has(site.right, "overlap") else None


@SENSES.rule("COST")
def _cost(site: Site, word: Token) -> Replacement:
    if site.after.is_("METHOD", "NUM", "APPROX", "LIMIT", "METRIC", "PRONOUN", "WE") and not site.before.is_(
        "SAME", "DIFF", "PREP"
    ):
        return built("CMP", Comparative("worse", "change"), word)
    return replace(word, kind="DATA", value="cost")


@SENSES.rule("TRIALS")
def _test_episodes(site: Site, noun: Token) -> Replacement:
    return [built("SAMPLED", None, noun), replace(noun, kind="EPISODE", word="trial")]


@SENSES.rule("NUM different")
def _ten_different_seeds(site: Site, number: Token, word: Token) -> Replacement:
    return number if site.after.is_("SEED", "METHODS", "CONDITIONS", "EPISODE", "SETTING") else None


@SENSES.rule("SAME to|at? NUM|APPROX")
def _equal_to(site: Site, word: Token, to: Token | None, number: Token) -> Replacement:
    plain = word.is_("equal", "equivalent") and (
        to or word.written.lower() in ("equals", "equalled", "equaled") or site.before.is_("SETTING")
    )
    return [built("AUX", None, word), number] if plain else None


@SENSES.rule("DIFF|UNDETECTED from NUM")
def _from_zero(site: Site, word: Token, from_: Token, zero: Token) -> Replacement:
    return word if zero.value.value == 0 and word.value != "effect" and not site.after.is_("to") else None


@SENSES.rule("WHOLE")
def _whole(site: Site, word: Token) -> Replacement:
    """Only "its full budget" says something: that all of it was used."""
    budgeted = any(
        t.kind == "SETTING" and site.body.settings.get(t.value[0]) and site.body.settings[t.value[0]].counter
        for t in site.right[:3]
    )
    return None if budgeted else []


@SENSES.rule("COND WORD")
def _kind_of_condition(site: Site, name: Token, noun: Token) -> Replacement:
    imported = not site.body.conditions[name.value[0]].words and site.before.is_("PREP", "METRIC")
    plain_noun = (
        noun.written.islower() and noun.word not in QUALIFIERS and not noun.word.endswith(("ed", "ing", "ly"))
    )
    return (
        name
        if noun.word in KINDS_OF_CONDITION
        or (imported and plain_noun and not site.after.is_("of", "NUM", "AUX", "METRIC"))
        else None
    )


@SENSES.rule("of|among|all NUM WORD")
def _the_three_rankers(site: Site, of: Token, count: Token, noun: Token) -> Replacement:
    field = count.value.value == len(site.body.methods) != len(site.body.conditions) or (
        of.word != "all"
        and count.definite
        and count.value.value == len(site.body.methods)
        and has(site.left, "SUPER")
    )
    return (
        [of, count, replace(noun, kind="METHODS")] if field and noun.word.endswith(("ers", "ors")) else None
    )


@SENSES.rule("clear")
def _clear(site: Site, word: Token) -> Replacement:
    """The adjective: "no clear difference", "a clear lead", "the gap is clear"."""
    if (
        word.written.lower() != "clear"
        or site.before.is_("to", "NEG", "METHOD", "SEED", "METHODS", "PRONOUN", "ALL")
        or has(site.right[:2], "TARGET", "NUM")
    ):
        return None
    if site.before.is_("NO", "ANY"):
        return built("DETECT", None, word)
    return [] if site.after.is_("DIFF", "CMP", "METRIC") else replace(word, kind="COLOUR")


@SENSES.rule("short_of|shy_of|fall_short_of METHOD")
def _short_of_a_method(site: Site, word: Token, method: Token) -> Replacement:
    return [replace(word, kind="CMP", value=Comparative("worse", "place")), method]


@SENSES.rule("VAGUE METRIC|NUM")
def _a_good_figure(site: Site, word: Token, noun: Token) -> Replacement:
    return noun if word.is_("good", "bad", "poor") and has([noun, *site.right[:3]], "NUM") else None


@SENSES.rule("KNOB|SETTING|SEED|METHODS|CONDITIONS which")
def _the_thing_which(site: Site, noun: Token, which: Token) -> Replacement:
    return noun


@SENSES.rule("ANY|SINGLE time")
def _a_single_time(site: Site, any_: Token, time: Token) -> Replacement:
    return [any_, built("EPISODE", None, time)]


SENSES.keep("WHATEVER which", 0)
SENSES.keep("than one of", 0)


@SENSES.rule("whether|if")
def _matters_whether(site: Site, word: Token) -> Replacement:
    either_way = (
        word.word == "whether"
        and has(site.right, "or")
        and (
            (not site.left and has(site.right, "COMMA"))
            or (site.before.is_("COMMA") and has(site.right[:3], "COND", "SETTING", "NUM"))
        )
    )
    return (
        built("PREP", None, word)
        if either_way or (has(site.left, "matter", "difference") and has(site.left, "NEG", "NO"))
        else None
    )


NAMES.keep("METHOD METHODS|BASELINE METHODS?", 0)
NAMES.keep("BASELINE METHOD", 1)
NAMES.keep("CONDITIONS CONDITIONS", 1)
NAMES.keep("EPISODE EPISODE|CONDITIONS", 1)
NAMES.keep("CONTAIN METHOD COMMA METHOD", 1, 2, 3)


@NAMES.rule("WHATEVER CONDITIONS|METHODS|SETTING")
def _whatever(site: Site, word: Token, noun: Token) -> Replacement:
    return [built("PREP", None, word), replace(word, kind="ALL", word="each"), noun]


NAMES.keep("each SETTING AUX on|VERB", 0, 1)


@NAMES.rule("WHATEVER of?")
def _whichever_of(site: Site, word: Token, of: Token | None) -> Replacement:
    if of is None:
        return built("PREP", None, word) if has(site.right[:4], "or") else None
    return [replace(word, kind="ALL", word="each"), of]


NAMES.keep("METHODS METHOD", 1)
NAMES.keep("COND CONDITIONS", 0)
NAMES.keep("CONDITIONS COND", 1)
NAMES.keep("METRIC score|SESSION|POOLED", 0)


@NAMES.rule("METHOD|COND|METRIC METHOD|COND|METRIC", repeats=True)
def _said_twice(site: Site, first: Token, second: Token) -> Replacement:
    same = (first.kind, first.value) == (second.kind, second.value)
    return built(first.kind, first.value, first, second) if same else None


@NAMES.rule("ALL|NO|ANY? of? NUM? METHODS|CONDITIONS")
def _all_of_them(
    site: Site, each: Token | None, of: Token | None, count: Token | None, noun: Token
) -> Replacement:
    """ "Both methods", "neither policy", "the two learners", "all three regions"."""
    body, plural = site.body, noun.written.lower().endswith("s") and noun.word != "features"
    if (count and not count.value.whole) or not (each or (count and plural) or (plural and noun.definite)):
        return None
    if of and not each and site.before.is_("NUM"):
        return None
    if noun.kind == "METHODS":
        group = built("METHOD", tuple(body.methods), each, count, noun)
    elif body.conditions and not (
        noun.word == "condition" and each and each.word == "both" and len(body.conditions) != 2
    ):
        group = built("COND", tuple(body.conditions), each, count, noun)
    else:
        group = built("PICK", each_file(body), each, count, noun)
    said = count.value.value if count else 2 if each and each.is_("both", "neither", "either") else None
    made = [
        None if each else of,
        replace(group, role="pair"),
        built("NEG", None, each) if each and each.kind == "NO" else None,
    ]
    if said is None or (said != len(group.value) and not count):
        return made if said is None else [built("GROUP", (group.kind, said), group), made[-1]]
    what = {"METHOD": "methods", "COND": "conditions", "PICK": "sessions"}[group.kind]
    if said != len(group.value) and count and count.definite:
        return [made[0], built("GROUP", (group.kind, said), group)]
    return [*made, built("TALLY", (what, int(said)), group) if count else None]


@NAMES.rule("OTHER NUM? METHODS|CONDITIONS")
def _the_others(site: Site, other: Token, count: Token | None, noun: Token) -> Replacement:
    named = site.body.methods if noun.kind == "METHODS" else site.body.conditions
    if count and count.value.value != len(named) - 1:
        return None
    return built("OTHERS", "METHOD" if noun.kind == "METHODS" else "COND", other, noun)


NAMES.keep("ALL|ANY OTHERS", 1)


@NAMES.rule("between|of|among NUM")
def _between_the_two(site: Site, between: Token, count: Token) -> Replacement:
    if (
        not (count.definite and count.word.isalpha())
        or site.before.is_("NUM", "NO", "ALL")
        or has(site.right[:2], "SESSION", "SEED", "SETTING", "EPISODE")
    ):
        return None
    if between.word != "between" and has(site.left, "CMP", "SUPER"):
        return []  # "the higher of the two"
    return [between, built("GROUP", ("METHOD", int(count.value.value)), count)]


@NAMES.rule("two AUX|VERB|SAME|DIFF|CMP")
def _the_two(site: Site, two: Token, verb: Token) -> Replacement:
    return (
        [built("GROUP", ("METHOD", 2), two), verb] if two.definite and not site.before.is_("OTHER") else None
    )


@NAMES.rule("of|among|amongst METHOD|COND|GROUP TALLY?")
def _best_of_them(site: Site, of: Token, group: Token, tally: Token | None) -> Replacement:
    """ "The better of the two methods" and "of the three, X is best" only name the field."""
    rest = [*site.left, *site.right]
    kind = "METHOD" if group.kind == "GROUP" else group.kind
    named = any(token.kind == kind and len(token.value) == 1 for token in rest)
    return (
        [tally]
        if (group.role == "pair" or group.kind == "GROUP") and named and has(rest, "CMP", "SUPER", "ONLY")
        else None
    )
