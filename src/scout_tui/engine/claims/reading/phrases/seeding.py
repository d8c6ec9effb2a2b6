"""Phrases about seeds: "seeds 7, 19 and 41", "two of the ten runs", "its worst seed"."""

from dataclasses import replace

from scout_tui.engine.claims.claims import EXTREMES, Number, Range, Seeds, Test
from scout_tui.engine.claims.reading.phrases.grammar import Grammar, Replacement, Site
from scout_tui.engine.claims.reading.picks import each_file, with_value
from scout_tui.engine.claims.reading.words.tokens import Token, at, built, has

SEEDING = Grammar()
MOST_NAMED = 10_000


def _whole(token: Token | None) -> bool:
    return token is not None and token.kind == "NUM" and token.value.whole


@SEEDING.rule("ALL|two SEED")
def _both_runs(site: Site, both: Token, runs: Token) -> Replacement:
    if runs.word == "run" and len(site.body.files) == 2 and (both.is_("both", "either") or both.definite):
        return built("PICK", each_file(site.body), both, runs, role="pair")
    return None


@SEEDING.rule("SEED AUX|COLON|OPEN|from? NUM")
def _named(site: Site, noun: Token, link: Token | None, number: Token) -> Replacement:
    plural = noun.written.lower().endswith("s")
    verb = noun.word == "run" and (noun.written.lower() != "run" or link)
    if not _whole(number) or verb or (link and not plural and not link.is_("=")) or not number.word[:1].isdigit():
        return None
    if noun.word == "run" and site.before.is_("ORDINAL"):
        return None
    if site.after.is_("of", "EPISODE", "METRIC", "SETTING", "SEED") and not site.after.is_("of", "METRIC") and plural:
        return None
    named = built("NAMED", (int(number.value.value),), noun, number, form="many" if plural else "")
    opened = link if link and link.kind == "OPEN" else None
    return (
        [noun, opened, named]
        if site.before.is_("NUM", "SUPER", "OTHER", "ALL", "METHOD") and (plural or opened)
        else [opened, named]
    )


@SEEDING.rule("NAMED COMMA? and|to|through|DASH? NUM|NAMED", repeats=True)
def _more_named(site: Site, named: Token, comma: Token | None, link: Token | None, number: Token) -> Replacement:
    if number.kind == "NAMED":
        return (
            built("NAMED", named.value + number.value, named, number)
            if link and link.word == "and" and not comma
            else None
        )
    if (
        not (named.form and _whole(number) and (comma or link))
        or site.after.is_("EPISODE", "SETTING")
        or (site.after.is_("of") and not has(site.right[1:2], "METHOD"))
    ):
        return None
    first, last = named.value[-1] + 1, int(number.value.value)
    if link and link.word != "and":
        more = tuple(range(first, last + 1)) if 0 <= last - first < MOST_NAMED else None
    else:
        more = (last,)
    form = "" if link and link.word == "and" else "many"
    return built("NAMED", named.value + more, named, number, form=form) if more else None


@SEEDING.rule("n =|AUX NUM SEED?")
def _n_equals(site: Site, n: Token, equals: Token, number: Token, noun: Token | None) -> Replacement:
    return built("SIZE", number.value, n, number)


@SEEDING.rule("SUPER|top of? NUM? METHOD? METRIC? SEED")
def _worst_seed(
    site: Site,
    worst: Token,
    of: Token | None,
    count: Token | None,
    method: Token | None,
    metric: Token | None,
    noun: Token,
) -> Replacement:
    if count and not of:
        return None
    seeds = Seeds("best" if worst.word == "top" else worst.value, total=int(count.value.value) if count else None)
    return [method, metric, built("SEEDS", seeds, worst, noun)]


@SEEDING.rule("SUPER")
def _and_the_best(site: Site, word: Token) -> Replacement:
    """ "Its worst seed beats the clone's best": the noun is left out the second time."""
    bare = not site.after.is_("METHODS", "CONDITIONS", "METRIC", "COND", "EPISODE", "MEAN", "of")
    earlier = any(t.kind == "SEEDS" and t.value.kind in EXTREMES for t in site.left)
    return built("SEEDS", Seeds(word.value), word) if bare and earlier else None


@SEEDING.rule("SEEDS THERE? AUX|COMMA NUM")
def _was_number(site: Site, seeds: Token, there: Token | None, verb: Token, number: Token) -> Replacement:
    """ "The worst seed was 34"."""
    known = any(
        number.value.value in sample.seeds for file in site.body.files for sample in list(file.samples.values())[:1]
    )
    if (
        seeds.value.kind in ("worst", "best")
        and verb.is_("is", "was", "COMMA")
        and _whole(number)
        and number.value.value > 1
        and known
    ):
        return [seeds, there, verb, built("SEEDS", Seeds("named", (int(number.value.value),)), number)]
    return None


@SEEDING.rule("OTHER NUM? METHOD? SEED")
def _other_seeds(site: Site, other: Token, count: Token | None, method: Token | None, noun: Token) -> Replacement:
    return [method, built("SEEDS", Seeds("rest", total=int(count.value.value) if count else None), other, noun)]


@SEEDING.rule("NUM|ALL|NO|MOST|SOME|ANY of|/|in? PRONOUN? METHOD? NUM? METHOD? COND? FAIL? SEED")
def _some_seeds(
    site: Site, amount: Token, of: Token | None, its: Token | None, owner: Token | None, total: Token | None,
    method: Token | None, condition: Token | None, failed: Token | None, noun: Token,
) -> Replacement:  # fmt: skip
    if (total and not _whole(total)) or (amount.kind == "NUM" and total and not of):
        return None
    if amount.kind == "NUM" and not (amount.value.whole or (of and amount.value.unit in ("%", "share"))):
        return None
    if (
        amount.kind == "NUM"
        and (
            (site.before.is_("SETTING", "ROUND") and not site.before.alt)
            or (has(site.left[-2:-1], "SETTING") and site.before.is_("of", "="))
        )
        and (owner or method)
    ):
        return None  # "at a rate of 5 the learner's runs..."
    if amount.kind == "NUM" and site.before.is_("SETTING", "ROUND") and not noun.written.endswith("s"):
        return None  # "the bonus 8 run"
    counts: dict[str, Test] = {
        "NO": Number(0),
        "MOST": Range(low=Number(0.5, unit="share"), strict=True),
        "SOME": Range(low=Number(1)),
        "ANY": Range(low=Number(1)),
    }
    count = amount.value if amount.kind == "NUM" else counts.get(amount.kind)
    size = int(total.value.value) if total else 2 if amount.is_("both", "neither") else None
    seeds = Seeds("every" if count is None else "count", count=count, total=size)
    bare = amount.kind == "NUM" and not of and not failed
    return [its, owner, method, condition, built("SEEDS", seeds, amount, noun, form=noun.word if bare else ""), failed]


@SEEDING.rule("SEEDS OPEN from? NUM to|DASH|until|through NUM CLOSE")
def _seeds_in_brackets(
    site: Site, seeds: Token, opening: Token, from_: Token | None, first: Token, to: Token, last: Token, closing: Token
) -> Replacement:
    if not (seeds.form and _whole(first) and _whole(last) and 0 < last.value.value - first.value.value < MOST_NAMED):
        return None
    return [
        seeds,
        opening,
        built("NAMED", tuple(range(int(first.value.value), int(last.value.value) + 1)), first, last),
        closing,
    ]


@SEEDING.rule("all|every but|APART NUM? METHOD? SEEDS?")
def _all_but(
    site: Site, all_: Token, but: Token, number: Token | None, method: Token | None, seeds: Token | None
) -> Replacement:
    left_out = seeds.value.count if seeds else number.value if number else None
    sizes = {size for file in site.body.files for size in file.seed_counts}
    if not isinstance(left_out, Number) or len(sizes) != 1 or (number and seeds):
        return None
    count = Number(sizes.pop() - left_out.value)
    return [
        method,
        built("SEEDS", Seeds("count", count=count, total=seeds.value.total if seeds else None), all_, seeds or number),
    ]


@SEEDING.rule("OTHER? NUM OTHER?")
def _three_others(site: Site, other: Token | None, number: Token, others: Token | None) -> Replacement:
    """ "Three seeds rose, and three others fell", "the other two"."""
    if (
        not (other or others)
        or not number.value.whole
        or (other and site.after.is_("METHODS", "CONDITIONS", "EPISODE", "METRIC", "SETTING"))
    ):
        return None
    return built(
        "SEEDS",
        Seeds("rest", total=int(number.value.value)) if other else Seeds("count", count=number.value),
        other,
        number,
        others,
    )


@SEEDING.rule("BUT|AND NUM VERB|FAIL")
def _while_four_did(site: Site, joint: Token, number: Token, verb: Token) -> Replacement:
    """ "Three seeds ended above 0.9, while four ended below 0.1"."""
    counting = any(token.kind == "SEEDS" and token.value.kind == "count" for token in site.left)
    if not (counting and number.word.isalpha() and _whole(number)) or has(site.left, "EPISODE"):
        return None
    return [joint, built("SEEDS", Seeds("count", count=number.value), number), verb]


@SEEDING.rule("as SIZED as NUM")
def _as_low_as(site: Site, first: Token, size: Token, second: Token, number: Token) -> Replacement:
    seeds = built("SEEDS", Seeds("highest" if size.value else "lowest"), first, second)
    return [
        None if has([*site.left, *site.right], "SEEDS", "NAMED", "DIFF", "CMP") or has(site.right, "COND") else seeds,
        number,
    ]


@SEEDING.rule("LIMIT|CMP than? SEEDS")
def _at_least_some(site: Site, limit: Token, than: Token | None, seeds: Token) -> Replacement:
    number = seeds.value.count
    if not isinstance(number, Number) or (limit.kind == "CMP" and not (than and limit.is_("more", "fewer", "less"))):
        return None
    upward = limit.value == ">=" or limit.word == "more"
    count = Range(number if upward else None, None if upward else number, strict=limit.kind == "CMP")
    return built("SEEDS", replace(seeds.value, count=count), limit, seeds)


@SEEDING.rule("NAMED")
def _named_seeds(site: Site, named: Token) -> Replacement:
    """A study's whole list of seeds picks that study, where the files differ in their seeds."""
    if (
        (len(named.value) > 1 or site.before.is_("with", "and"))
        and "seeds" in site.body.varied
        and (pick := with_value(site.body, "seeds", named.value)).files
    ):
        return built("PICK", (pick,), named)
    return built("SEEDS", Seeds("named", named.value), named)


@SEEDING.rule("SEEDS SEED? COMMA|COLON|OPEN? SEEDS|NUM COMMA|CLOSE?")
def _seed_in_apposition(
    site: Site, seeds: Token, noun: Token | None, opening: Token | None, named: Token, closing: Token | None
) -> Replacement:
    """ "The worst seed (seed 19)" and "its other two seeds, 19 and 41,"."""
    if seeds.value.kind not in ("worst", "best", "lowest", "highest", "rest") or named.kind == "NUM":
        return None
    if named.value.kind != "named" or (
        seeds.value.kind == "rest" and seeds.value.total not in (None, len(named.value.names))
    ):
        return None
    both = named.value if seeds.value.kind == "rest" else replace(seeds.value, names=named.value.names)
    reopened = opening if opening and opening.kind == "OPEN" and not (closing and closing.kind == "CLOSE") else None
    unopened = closing if closing and closing.kind == "CLOSE" and not (opening and opening.kind == "OPEN") else None
    return [built("SEEDS", both, seeds, named), reopened, unopened]


@SEEDING.rule("SEEDS COMMA|OPEN NUM and NUM COMMA|CLOSE")
def _these_two(
    site: Site, seeds: Token, opening: Token, first: Token, and_: Token, second: Token, closing: Token
) -> Replacement:
    """ "Its other two seeds, 19 and 41,"."""
    if seeds.value.kind != "rest" or not (_whole(first) and _whole(second)) or seeds.value.total not in (None, 2):
        return None
    return built("SEEDS", Seeds("named", (int(first.value.value), int(second.value.value))), seeds, second)


@SEEDING.rule("SEEDS")
def _sample_size(site: Site, seeds: Token) -> Replacement:
    """ "Over ten seeds" is how many there are; "ten seeds passed 0.9" is how many did."""
    if not seeds.form:
        return None
    before = at(site.left, len(site.left) - 2) if site.before.is_("METHOD", "PRONOUN") else site.before
    closes = site.after.is_("NOTHING", "CLOSE", "COMMA", "ALL", "STOP", "OPEN", "COLON", "per", "PER")
    introduced = site.before.is_("SAME") or before.is_(
        "over", "across", "with", "from", "of", "using", "given", "MEAN", "VERB", "run", "AUX", "SAME"
    )
    closing = next((index for index, token in enumerate(site.right) if token.is_("CLOSE")), -1)
    closes &= not (
        site.after.is_("OPEN") and at(site.right, closing + 1).is_("VERB", "CMP", "MEET", "FAIL", "METRIC", "AUX")
    )
    closes &= not (site.after.is_("COMMA") and at(site.right, 1).is_("SEEDS"))  # "one run, seed 23, failed"
    after_on = before.is_("on", "in", "for")
    all_of_them = any(seeds.value.count.value in file.seed_counts for file in site.body.files)
    if introduced or seeds.definite or (closes and not after_on) or (after_on and all_of_them):
        kind = "RUNS" if seeds.form == "run" and not site.after.is_("PER", "ALL") else "SIZE"
        return built(kind, seeds.value.count, seeds)
    return None


@SEEDING.rule("ALL|NO? of? PRONOUN? NUM?")
def _elided_seeds(
    site: Site, each: Token | None, of: Token | None, its: Token | None, total: Token | None
) -> Replacement:
    """ "On all ten", "none of them", where the sentence has been speaking of seeds."""
    if not each or not (total or its) or not has(site.left, "SEEDS", "SIZE", "SEED") or (total and not _whole(total)):
        return None
    if site.after.is_("EPISODE", "SETTING", "METRIC", "SESSION", "COND", "SAMPLED", "WORD"):
        return None
    size = int(total.value.value) if total else None
    if size and not any(size in file.seed_counts for file in site.body.files):
        return None
    seeds = Seeds("every", total=size) if each.kind == "ALL" else Seeds("count", count=Number(0), total=size)
    return built("SEEDS", seeds, each, total or its)


@SEEDING.rule("CONTAIN|count? FAIL? METHOD? SEED FAIL? CONTAIN?")
def _the_failed_run(
    site: Site,
    with_: Token | None,
    failed: Token | None,
    method: Token | None,
    noun: Token,
    that_failed: Token | None,
    counted: Token | None,
) -> Replacement:
    runs = {run for file in site.body.files for run in file.failed_runs}
    relative = that_failed and site.after.is_("AUX", "VERB")
    if (
        not runs
        or not (failed or relative)
        or (not (failed or method or noun).definite and not site.before.is_("PRONOUN", "METHOD") and not with_)
    ):
        return None
    if with_ or counted:
        return [method]  # every mean includes them
    if len(runs) > 1:
        return None
    (run,) = runs
    seeds = built("SEEDS", Seeds("named", (run.seed,)), failed, noun, that_failed)
    return (
        [method or built("METHOD", (run.method,), noun), seeds] if not method or method.value == (run.method,) else None
    )
