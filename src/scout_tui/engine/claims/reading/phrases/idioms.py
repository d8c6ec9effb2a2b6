"""Words whose meaning depends on their neighbours: "a single", "clear", "cost", "equal to"."""

from dataclasses import replace

from scout_tui.engine.claims.claims import Number
from scout_tui.engine.claims.reading.phrases.grammar import Grammar, Replacement, Site
from scout_tui.engine.claims.reading.words.tokens import Token, built, has
from scout_tui.engine.claims.reading.words.vocabulary import Comparative

IDIOMS = Grammar()


@IDIOMS.rule("WITHIN ALL|SESSION|METHOD|COND")
def _within_each(site: Site, word: Token, following: Token) -> Replacement:
    return [replace(word, kind="PREP", word="in"), following]


@IDIOMS.rule("METHOD OUT VERB|METRIC|WORD METHOD")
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


@IDIOMS.rule("WE CONDITIONS|SESSION")
def _we_benchmarked(site: Site, we: Token, verb: Token) -> Replacement:
    return [we, replace(verb, kind="VERB", word="evaluate")] if verb.written.endswith("ed") else None


@IDIOMS.rule("include METHOD|SETTING")
def _including_it(site: Site, verb: Token, name: Token) -> Replacement:
    return [replace(verb, kind="VERB", word="add"), name] if not site.left else None


@IDIOMS.rule("slower|faster SETTING")
def _a_slower_rate(site: Site, word: Token, setting: Token) -> Replacement:
    way = Comparative("lower" if word.word == "slower" else "higher", "adjective")
    return [replace(word, kind="CMP", value=way), setting]


@IDIOMS.rule("ORDINAL ROUND")
def _the_first_round(site: Site, nth: Token, noun: Token) -> Replacement:
    return [replace(noun, start=nth.start), built("NUM", Number(nth.value + 1), nth)] if noun.word == "round" else None


@IDIOMS.rule("when METHOD METHODS? replace METHOD")
def _replaces(site: Site, when: Token, new: Token, noun: Token | None, verb: Token, old: Token) -> Replacement:
    return [replace(when, word="with"), replace(new, role="agent"), built("PIVOT", None, verb), old]


@IDIOMS.rule("more|less SIZED")
def _more_low(site: Site, more: Token, size: Token) -> Replacement:
    way = Comparative("higher" if size.value == (more.word == "more") else "lower", "adjective")
    return built("CMP", way, more, size)


IDIOMS.keep("more better|worse", 1)
IDIOMS.keep("COMMA PLUSMINUS", 1)
IDIOMS.keep("when CONDITIONS AUX COND", 0, 3)
IDIOMS.keep("CONDITIONS on|in which", 0)
IDIOMS.keep("OUT")
IDIOMS.keep("METRIC alone", 0)
IDIOMS.keep("CMP|MULTIPLY|SIZED|SAME|ALL of SETTING", 0, 2)


@IDIOMS.rule("SINGLE SUPER")
def _single_highest(site: Site, single: Token, word: Token) -> Replacement:
    return [word, replace(single, kind="SEED", word="run", written="run")] if not has(site.right[:2], "SEED") else word


@IDIOMS.rule("most|least METRIC")
def _most_accurate(site: Site, most: Token, metric: Token) -> Replacement:
    return [built("SUPER", "highest" if most.word == "most" else "lowest", most), metric] if most.definite else None


IDIOMS.keep("COMMA include SETTING", 0, 2)


@IDIOMS.rule("limit of? NUM")
def _a_limit_of(site: Site, limit: Token, of: Token | None, number: Token) -> Replacement:
    return [replace(limit, kind="TARGET"), of, number]


@IDIOMS.rule("WITHIN NUM PERCENT? limit")
def _within_a_limit(site: Site, word: Token, number: Token, percent: Token | None, limit: Token) -> Replacement:
    return [replace(word, kind="LIMIT", value="<="), number, percent]


@IDIOMS.rule("WITHIN METRIC? TARGET")
def _inside_the_limit(site: Site, word: Token, metric: Token | None, target: Token) -> Replacement:
    return [replace(word, kind="MEET", value=True), target, metric]


@IDIOMS.rule("worth APPROX|LIMIT? NUM")
def _worth_so_much(site: Site, worth: Token, about: Token | None, number: Token) -> Replacement:
    return [replace(worth, kind="CMP", value=Comparative("better", "change")), about, number]


@IDIOMS.rule("OTHER NUM PERCENT")
def _the_other_share(site: Site, other: Token, number: Token, percent: Token) -> Replacement:
    return [number, percent]


IDIOMS.keep("WHATEVER whether", 0)


@IDIOMS.rule("SINGLE")
def _a_single(site: Site, word: Token) -> Replacement:
    if has(site.left[-4:], "NEG", "WITHOUT") or has(site.left[-3:], "never", "neither"):
        return built("ANY", None, word)
    counts = not (word.definite or site.before.is_("SUPER", "ALL", "ANY", "PRONOUN", "NO")) and not site.after.is_(
        "SUPER"
    )
    return replace(word, kind="NUM", word="", value=Number(1)) if counts else []


@IDIOMS.rule("some NUM")
def _some(site: Site, some: Token, number: Token) -> Replacement:
    return [replace(some, kind="APPROX", value=0), number]


@IDIOMS.rule("data AUX|SHOW|VERB|EXCLUDE|HEDGE")
def _the_data_show(site: Site, data: Token, verb: Token) -> Replacement:
    return (
        verb
        if not site.before.is_("SAME", "CMP", "DIFF", "of")
        and has([verb, *site.right[:2]], "SHOW", "EXCLUDE", "DETECT", "HEDGE", "CONTAIN")
        else None
    )


@IDIOMS.rule("struggle|suffer MOST")
def _struggles_most(site: Site, verb: Token, most: Token) -> Replacement:
    return [built("VERB", None, verb), built("SUPER", "worst", verb, most)]


@IDIOMS.rule("start|try|attempt")
def _at_the_start(site: Site, word: Token) -> Replacement:
    """ "Near starts" are episodes; "started at 0.25" and "at the start" are about a round that is not in the file."""
    noun = word.written.lower() in ("starts", "tries", "attempts") and not site.after.is_(
        "at", "to", "with", "from", "by"
    )
    beside = has([*site.left[-2:], *site.right[:2]], "COND") or site.before.is_(
        "NUM", "ALL", "ANY", "NO", "per", "SINGLE"
    )
    return None if noun or beside else replace(word, kind="WORD")


@IDIOMS.rule("it run")
def _it_runs(site: Site, it: Token, verb: Token) -> Replacement:
    return [it, replace(verb, kind="WORD")] if verb.written == "runs" and not site.after.is_("from") else None


@IDIOMS.rule("COST")
def _cost(site: Site, word: Token) -> Replacement:
    if site.after.is_("METHOD", "NUM", "APPROX", "LIMIT", "METRIC", "PRONOUN", "WE") and not site.before.is_(
        "SAME", "DIFF", "PREP"
    ):
        return built("CMP", Comparative("worse", "change"), word)
    return replace(word, kind="DATA", value="cost")


@IDIOMS.rule("TRIALS")
def _test_episodes(site: Site, noun: Token) -> Replacement:
    return [built("SAMPLED", None, noun), replace(noun, kind="EPISODE", word="trial")]


@IDIOMS.rule("NUM different|distinct")
def _ten_different_seeds(site: Site, number: Token, word: Token) -> Replacement:
    return number if site.after.is_("SEED", "METHODS", "CONDITIONS", "EPISODE", "SETTING") else None


@IDIOMS.rule("SAME to|at? NUM|APPROX")
def _equal_to(site: Site, word: Token, to: Token | None, number: Token) -> Replacement:
    plain = word.is_("equal", "equivalent") and (
        to or word.written.lower() in ("equals", "equalled", "equaled") or site.before.is_("SETTING")
    )
    return [built("AUX", None, word), number] if plain else None


@IDIOMS.rule("WHOLE")
def _whole(site: Site, word: Token) -> Replacement:
    """Only "its full budget" says something: that all of it was used."""
    budgeted = any(
        t.kind == "SETTING" and site.body.settings.get(t.value[0]) and site.body.settings[t.value[0]].counter
        for t in site.right[:3]
    )
    return None if budgeted else []


@IDIOMS.rule("clear")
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


@IDIOMS.rule("short_of|shy_of|fall_short_of METHOD")
def _short_of_a_method(site: Site, word: Token, method: Token) -> Replacement:
    return [replace(word, kind="CMP", value=Comparative("worse", "place")), method]


@IDIOMS.rule("VAGUE METRIC|NUM")
def _a_good_figure(site: Site, word: Token, noun: Token) -> Replacement:
    return noun if word.is_("good", "bad", "poor") and has([noun, *site.right[:3]], "NUM") else None


@IDIOMS.rule("KNOB|SETTING|SEED|METHODS|CONDITIONS which")
def _the_thing_which(site: Site, noun: Token, which: Token) -> Replacement:
    return noun


@IDIOMS.rule("ANY|SINGLE time")
def _a_single_time(site: Site, any_: Token, time: Token) -> Replacement:
    return [any_, built("EPISODE", None, time)]


IDIOMS.keep("WHATEVER which", 0)
IDIOMS.keep("than one of", 0)


@IDIOMS.rule("whether|if")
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
        if either_way
        or site.before.is_("SAME")
        or (has(site.left, "matter", "difference") and has(site.left, "NEG", "NO"))
        else None
    )
