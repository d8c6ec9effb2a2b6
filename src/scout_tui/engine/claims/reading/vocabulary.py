"""The words that carry meaning, by kind. A word in its base form also matches its inflections.

Articles are ignored inside a phrase. Words that change no claim are in `fillers`;
any word in neither list leaves its clause unchecked.
"""

from typing import Any, Literal, NamedTuple

from scout_tui.engine.claims.claims import Number


class Comparative(NamedTuple):
    sense: Literal["better", "worse", "higher", "lower"]
    form: Literal["adjective", "place", "verb", "noun", "change"]


_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"

VOCABULARY: list[tuple[str, Any, str]] = [
    # Numbers
    *(("NUM", Number(value), word) for value, word in enumerate(_SMALL.split())),
    *(("NUM", Number(20 + 10 * index), word) for index, word in enumerate(_TENS.split())),
    ("NUM", Number(2, unit="times"), "twice"),
    ("NUM", Number(12), "dozen"),
    *(("SCALE", size, words) for size, words in ((100, "hundred"), (1000, "thousand, k"), (10**6, "million"))),
    *(("PART", size, word) for size, word in ((2, "half"), (3, "third"), (4, "quarter"), (5, "fifth"), (10, "tenth"))),
    ("PERCENT", None, "%, percent, per cent, pct"),
    ("POINTS", None, "point, percentage point, percent point, % point, pp, pts, pt, p.p"),
    ("TIMES", None, "times, x, ×, fold"),
    ("APPROX", 0, """about, around, roughly, approximately, approx, ~, ≈, circa, ca, nearly, almost, close to,
        something like, somewhere around, on the order of, in the region of, more or less, practically,
        essentially, basically, virtually, effectively, pretty much"""),
    ("APPROX", 1, "just over, a little over, a bit over, slightly over, a shade over, a touch over"),
    ("APPROX", -1, "just under, a little under, a bit under, slightly under, just shy of, a shade under"),
    ("PLUSMINUS", None, "±, +/-, +/−, +-, pm, plus or minus, plus/minus, give or take"),
    ("DASH", None, "-, –, −, --, .., ..., ‑, …"),
    # Bounds and targets
    ("LIMIT", ">=", """at least, ≥, >=, geq, ge, ⩾, no less than, not less than, no fewer than, no lower than,
        a minimum of, by minimum, upwards of, upward of, at or above, at minimum, greater than or equal to"""),
    ("LIMIT", "<=", """at most, ≤, <=, leq, le, ⩽, no more than, not more than, no higher than, no greater than,
        at or below, no larger than, no bigger than, less than or equal to"""),
    ("WITHIN", None, "within"),
    ("TARGET", None, """target, criterion, bar, threshold, requirement, cutoff, cut-off, success criterion,
        pass mark, success target, success threshold, success bar, acceptance criterion"""),
    ("MEET", True, "meet, clear, satisfy, pass, fulfil, fulfill, cross, live up to"),
    ("MEET", False, "miss, fall short of, fall short, short of, come up short of, undershoot, come short of, shy of, stop short of"),
    # Comparisons
    ("CMP", Comparative("better", "adjective"), """better, stronger, superior, superior to, more effective,
        preferable, preferable to"""),
    ("CMP", Comparative("worse", "adjective"), "worse, weaker, poorer, sloppier, noisier, inferior, inferior to, less effective, harder, less well"),
    ("CMP", Comparative("better", "adjective"), "easier"),
    ("CMP", Comparative("higher", "adjective"), "higher, more, greater, larger, bigger, longer, heavier, more likely"),
    ("CMP", Comparative("lower", "adjective"), "lower, less, fewer, smaller, shorter, rarer, lighter, less likely"),
    ("CMP", Comparative("better", "place"), "ahead, ahead of, on top, first place, come first, finish first, rank first, in front, in front of, winner, clear of, in the lead"),
    ("CMP", Comparative("worse", "place"), "behind, loser, last place, come last, finish last, rank last, come in last, dead last"),
    ("CMP", Comparative("higher", "place"), "above, >, in excess of, north of"),
    ("CMP", Comparative("lower", "place"), "below, <, beneath, south of"),
    ("CMP", Comparative("better", "verb"), """beat, outperform, out-perform, outscore, surpass, outdo, overtake, win,
        win against, win over, win out, dominate, edge out, outstrip, outclass, trounce, crush, defeat, improve on,
        improve upon, outpace, outrank, bests, bested, prevail, outshine, in favour of, in favor of, favour, favor, out-earn, eclipse, outmatch, outrun, outgun, outplay,
        outsucceed, thrash, overshadow, leapfrog, pip, triumph, triumph over, outearn, outdistance"""),
    ("CMP", Comparative("worse", "verb"), """trail, lag, lag behind, trail behind, fall behind, lose to, lose out to,
        lose against, underperform, under-perform"""),
    ("CMP", Comparative("higher", "verb"), "exceed, top, outnumber"),
    ("CMP", Comparative("lower", "verb"), "undercut"),
    ("CMP", Comparative("better", "noun"), "lead, advantage, edge, superiority, upper hand"),
    ("CMP", Comparative("worse", "noun"), "deficit, disadvantage, shortfall"),
    ("CMP", Comparative("better", "change"), """improve, improvement, help, benefit, gain, buy, enhance, pay off,
        uplift, get better"""),
    ("CMP", Comparative("worse", "change"), """hurt, harm, damage, degrade, degradation, worsen, deteriorate, suffer,
        lose, loss, impair, get worse, ruin, wreck, cripple, undermine, sacrifice, give up, forfeit, shed, penalise, penalize, destroy, backfire, regress, harmful, detrimental"""),
    ("CMP", Comparative("higher", "change"), """rise, raise, increase, grow, climb, jump, go up, boost, lift, soar,
        up, push up, shoot up, inflate, surge, drive up, leap, balloon, rocket, skyrocket, swell, elevate, spike"""),
    ("CMP", Comparative("lower", "change"), """fall, drop, decrease, decline, reduce, reduction, cut, lowers, lowered,
        lowering, shrink, sink, collapse, plummet, plunge, go down, down, dip, slip, tumble, slash, tank, bring down,
        drag down, drive down, diminish, slide, crater, trim, depress, shave, knock down, pull down, push down, erode, dwindle,
        nosedive, dive, lessen, curb, suppress"""),
    ("MULTIPLY", 2.0, "double"),
    ("MULTIPLY", 3.0, "triple, treble"),
    ("MULTIPLY", 4.0, "quadruple"),
    ("MULTIPLY", 0.5, "halve, cut in half"),
    ("SUPER", "best", "best, most good, most successful, strongest, easiest, luckiest, best-performing, top-performing, best performer"),
    ("SUPER", "worst", """worst, most bad, weakest, hardest, poorest, unluckiest, worst-performing, most difficult, toughest,
        weak spot, weak point, most challenging, worst performer"""),
    ("SUPER", "highest", "highest, largest, greatest, biggest, longest, maximum, max, highest-scoring"),
    ("SUPER", "lowest", "lowest, smallest, fewest, shortest, minimum, min, least, lowest-scoring"),
    ("PIVOT", None, """than, vs, versus, v, against, compared to, compared with, relative to, instead of, rather than,
        as opposed to, in comparison to, in comparison with, respect to, as against, in place of"""),
    ("DIFF", "gap", "gap, difference, margin, diff, delta, δ, contrast, comparison, compare, separation, apart, separate"),
    ("DIFF", "differ", "differ, different, differently, distinguishable, distinguish, tell apart"),
    ("DIFF", "effect", "change, effect, affect, impact, influence, matter, shift, alter, depend on, depend, sensitive to, budge"),
    ("MINUS", None, "minus"),
    ("RATIO", None, "ratio, factor"),
    ("SAME", None, """same, equal, equally, equivalent, stay put, neck and neck, dead heat, even with, unmoved, invariant, equivalently, identical, identically, unchanged, unaffected,
        on par, on a par, tie, tied, interchangeable, match, just as, constant, irrelevant, untouched, level with,
        alike, fixed, insensitive to, independent of, share, equally well, equally good"""),
    ("UNDETECTED", None, """indistinguishable, insignificant, non-significant, nonsignificant, inconclusive,
        within noise, within the noise, undetectable, too close to call"""),
    ("DETECT", None, """detect, detectable, detectably, significant, significantly, significance, measurable,
        measurably, evidence, discernible, resolve, establish"""),
    ("UNLIKELY", None, "unlikely, implausible, improbable"),
    ("EXCLUDE", None, "exclude, rule out, inconsistent with, incompatible with"),
    ("CONTAIN", None, """contain, include, straddle, cover, cross, span, overlap, compatible with, consistent with,
        plausible"""),
    ("OBSERVED", None, """numerically, nominally, observed mean, sample mean, in this sample, in our sample, in these runs,
        point estimate, observed average, on paper, at face value, raw mean, descriptively"""),
    ("RELATIVE", None, "relative, in relative terms"),
    # Statistics
    ("MEAN", None, "mean, average, on average, avg, expected"),
    ("STAT", "median", "median"),
    ("STAT", "sd", "sd, s.d, standard deviation, std, stdev, std dev, σ, sample standard deviation, sample sd"),
    ("STAT", "se", "se, s.e, sem, standard error, standard error of the mean"),
    ("STAT", "margin", "half-width, margin of error"),
    ("STAT", "width", "width, wide"),
    ("STAT", "low", "lower bound, lower confidence limit, lower confidence bound, lower end, lower limit, lower edge, bottom end, low end"),
    ("STAT", "high", "upper bound, upper confidence limit, upper confidence bound, upper end, upper limit, upper edge, top end, high end"),
    ("CI", "t", """ci, cis, c.i, interval, confidence interval, t-interval, t-ci, confidence, confident, error bar,
        student-t interval, welch interval, ci95, confidence bounds, confidence limits"""),
    ("CI", "wilson", """wilson, wilson interval, wilson ci, wilson score interval, wilson confidence interval,
        wilson bound"""),
    ("CI", "range", "range, vary, spread, min-max, min–max, min to max"),
    ("POOLED", None, "pool, in total, total, altogether, all told"),
    ("PVALUE", None, "p, p-value, pvalue, p-val"),
    ("TEST", "permutation", "permutation, permutation test, randomisation test, randomization test"),
    ("TEST", "t-test", "t-test, ttest, student t-test"),
    ("TEST", "paired t-test", "paired t-test, paired t"),
    ("TEST", "welch", "welch t-test, welch test, unpaired t-test"),
    # What is counted
    ("SEED", None, "seed, random seed, training seed, run, training run, replicate, repetition"),
    ("EPISODE", None, """episode, start, trial, rollout, attempt, try, tries, case, hidden start, test start,
        held-out start, evaluation start, starting position, start position, starting point, start state,
        initial position, amount of data, amount of experience, amount of training data"""),
    ("SAMPLED", None, "sampled, sampled evaluation, sampled test, sampling"),
    ("TRIALS", None, "test episode, evaluation episode, eval episode, evaluation rollout, test rollout, test trial"),
    ("METHODS", None, """method, learner, policy, algorithm, approach, model, agent, feature set, features, controller,
        variant, technique, system, optimizer, optimiser, architecture, planner, classifier, strategy, version"""),
    ("CONDITIONS", None, "condition, region, environment, env, task, benchmark, dataset, data set, game, scenario, zone, map"),
    ("SESSION", None, """session, file, configuration, config, experiment, study, setup, set-up, setting, value, level,
        count, arm, regime"""),
    ("KNOB", None, "parameter, hyperparameter, thing, variable, knob, factors"),
    ("ORDINAL", 0, "first, 1st"),
    ("ORDINAL", 1, "second, 2nd"),
    ("DEFAULT", None, "default"),
    ("ROUND", None, "round"),
    ("DATA", "data", "data, training data, information, experience"),
    ("DATA", "supervision", "supervision"),
    ("VERB", None, "move, attempted"),
    ("FILLER", None, "on the compute side, in terms of cost, in terms of compute, as well"),
    ("DATA", "cost", "compute, computation, resources, footing, effort, playing field"),
    ("COST", None, "cost"),
    ("WHOLE", None, "whole, entire, full"),
    ("SIZED", True, "large, big, high, strong, heavy, huge, massive"),
    ("SIZED", False, "small, low, weak, light, tiny, sloppy"),
    ("TESTS", None, "tests, comparisons, statistical tests, hypothesis tests, significance tests"),
    ("SINGLE", None, "single, single one"),
    ("OUT", None, "out"),
    ("COLOUR", None, "flip, reverse, reversal, invert, turn around, turn the tables, tables turn, swap places"),
    ("BASELINE", None, "baseline"),
    ("APART", None, "apart from, except for, except, other than, aside from, save for"),
    ("WHATEVER", None, "whether or not, regardless of, irrespective of, whatever, no matter, no matter what, no matter which"),
    ("EVERYWHERE", None, "everywhere, across the board"),
    ("POINTER", None, "fig, tab, eq, equation"),
    ("FAIL", None, """fail, failure, unsuccessful, get it wrong, wrong, make a mistake, mistake, miss the goal, go wrong,
        diverge, blow up, abort, rejected update, rejection, reject, break down"""),
    ("COMPLETE", None, "complete, run to completion, make it through, make it to the end, get through training, finish normally, finish training, ok, survive, finish cleanly"),
    ("MODE", None, "failure mode, mode of failure, way of failing, kind of failure, cause of failure, type of failure"),
    ("MOST", None, "most, majority, majority of, mostly, mainly, main, dominant, predominantly, most common, usually"),
    ("ALL", None, "all, every, each, both, either, every single, each one, every one, whichever, every one of, each and every"),
    ("SOME", None, "some"),
    ("ANY", None, "any"),
    ("NO", None, "no, none, neither, not a single, not one, not any"),
    ("NEG", None, "not, fail to, unable to, nor, nowhere near, no longer, yet to"),
    ("WITHOUT", None, "without, remove, removal of, disable, turn off, switch off, absent, in the absence of, w/o, omit"),
    ("OFF", None, "off"),
    ("ONLY", None, "only, sole, solely, alone, nothing but"),
    ("OTHER", None, "other, remaining, rest, else, others, otherwise"),
    ("OTHERS", "METHOD", "rival, competitor, counterpart, opponent, competition, alternative"),
    ("ORDER", None, "respectively, resp, in that order, in order"),
    ("PER", None, "per seed, per run, per-seed, apiece"),
    # Sweeping words
    ("ALWAYS", True, """always, every time, invariably, without fail, all the time, every single time, unfailingly,
        without exception"""),
    ("ALWAYS", False, "never, not ever"),
    ("PERFECT", None, "perfect, perfectly, flawless, flawlessly, infallible, foolproof, faultless"),
    ("GUARANTEE", None, "guarantee, certain to, sure to, bound to, ensure, assure"),
    ("PROOF", None, """prove, proof, conclusively, definitively, beyond doubt, beyond any doubt, undeniably,
        once and for all, unquestionably, definitely, irrefutably"""),
    ("VIRTUE", None, """solve, robust, robustly, robustness, master, optimal, state of the art, inherently,
        fundamentally, universally, intrinsically, generalise, generalize, immune, safe, safely, reliable,
        production-ready, ready, understand, trustworthy, bulletproof, dependable, by nature, transfer, carry over,
        method of choice, sample-efficient, data-efficient, scalable"""),
    ("ELSEWHERE", None, """in general, generally, real robot, physical robot, real world, real hardware, hardware,
        production, deploy, deployment, in practice, other task, any task, every task, other environment,
        any environment, other domain, any domain, other problem, any problem, harder task, larger task,
        larger problem, harder problem, bigger problem, complex task, unseen, new task, new environment,
        other benchmark, other dataset, any dataset, real system, real life, as a rule, any obstacle, other obstacle,
        anywhere else, elsewhere, at scale, in the wild, at large, real task, real problem, real application, problems, domains, applications,
        paradigm, sequential decision, decision making, robotics, other game, any game, any setting"""),
    ("CAUSE", "after", """because, because of, due to, caused by, come from, stem from, owing to, thanks to,
        result from, as a result of, is the result of, was the result of, explained by, attributable to, driven by, since, on account of,
        down to the, arise from, consequence of, attribute to, owe"""),
    ("CAUSE", "before", """cause, explain, reason, is why, responsible for, account for, to blame, culprit,
        explanation"""),
    # Words that make a sentence assert nothing
    ("HEDGE", None, """may, might, could, would, should, perhaps, maybe, possibly, possible, probably, likely,
        presumably, suspect, hypothesis, hypothesise, hypothesize, guess, expect, speculate, conjecture, believe, think,
        seem, appear to, suggest, hint, if, unless, whether, wonder, assume, suppose, plausibly, conceivably,
        potentially, hunch, predict, prediction, hope, apparently, arguably, unclear, unknown, untested, unsure,
        remain to be, open question, expectation, speculation, intuition, tempting, must, in principle, in theory"""),
    ("PLAN", None, """plan, todo, to-do, future work, next step, follow-up, intend, want, aim, we will, i will,
        will be run, will be tested, going to, need to, next time, goal is, goal was, goal of, purpose, objective is,
        objective was, question, ask, investigate, set out to, decide, declare in advance, define, count as,
        recommend, propose, worth, let us, note to self, future, rerun with, re-run with, would like, is needed, are needed"""),
    ("CAVEAT", None, "limit, limitation, caveat, toy, caution, too few, small sample, preliminary, grain of salt, few seeds, few runs"),
    ("SHOW", None, """show, demonstrate, indicate, confirm, reveal, say, tell, conclude, claim, imply, know, support,
        conclusion"""),
    # Things that no session holds
    ("FOREIGN", None, """time, memory, wall-clock, runtime, run time, faster, slower, quicker, cheaper, speed, laptop,
        gpu, cpu, energy, latency, ram, fastest, slowest, variance, entropy, converge, convergence"""),
    ("UNIT", "ms", "ms, millisecond, msec"),
    ("UNIT", "s", "s, sec, seconds, under a second"),
    ("UNIT", "min", "minute, mins"),
    ("UNIT", "h", "h, hour, hr, hrs"),
    *(("UNIT", unit, unit) for unit in ("mb", "gb", "kb", "kwh", "wh", "kj", "cm", "mm", "km", "kg", "db", "day")),
    ("UNIT", "m", "m, metre, meter"),
    ("UNIT", "j", "j, joule"),
    ("UNIT", "w", "w, watt"),
    ("UNIT", "usd", "usd, dollar"),
    ("VAGUE", None, """good, bad, badly, poor, poorly, fair, unfair, struggle, similar, similarly,
        comparable, stable, unstable, noisy, consistent, fine, unreliable, excel, useless, work well, do well"""),
    # Structure
    ("COMMA", None, ","),
    ("STOP", None, ";"),
    ("COLON", None, ":, —, ---, i.e, that is to say, namely"),
    ("OPEN", None, "(, ["),
    ("CLOSE", None, "), ]"),
    ("AND", None, "and, &, +, as well as, plus, along with, /, or"),
    ("BUT", None, """but, while, whilst, whereas, yet, although, though, even though, so, therefore, thus, hence,
        which, meaning, meanwhile, this means, that means, which means, followed by, despite, in spite of"""),
    ("PRONOUN", None, "it, its, they, their, them, itself"),
    ("LATTER", 1, "latter"),
    ("LATTER", 0, "former"),
    ("THERE", None, "there"),
    ("WE", None, "we, i"),
    ("AUX", None, """is, are, was, were, be, been, being, am, do, does, did, done, doing, has, have, had, having, can, =,
        do so, does so, did so, doing so, do it"""),
    ("PREP", None, """of, in, on, at, for, with, to, from, by, as, over, under, across, between, among, amongst, after,
        when, once, where, per, into, via, through, upon, given, using, during, regarding, throughout, ->, →, =>, @"""),
]  # fmt: skip

ABBREVIATIONS = {
    "acc": "accuracy", "rew": "reward", "ret": "return", "val": "validation", "err": "error", "ep": "episode",
    "eval": "evaluation", "len": "length", "ppl": "perplexity", "avg": "average", "dist": "distance",
}  # fmt: skip
"""For the words of an imported metric's name."""

KINDRED = {
    "success": "succeed, successful, successfully, reach the goal, get to the goal, make it to the goal, arrive at the goal, "
    "arrive to the goal, find the goal, get the task right, complete the task, correct path, right path, winning path, successful path, optimal path, "
    "best path, get home, goal-reaching, get it done",
    "accuracy": "accurate",
    "collision": "collide, crash",
    "violation": "violate",
    "completion": "complete",
    "energy": "energy use, energy consumption, energy usage",
    "reward": "return",
    "return": "reward",
}
"""Other ways to speak of a metric that has this word in its name."""

OPPOSITES = {
    ("time", "latency", "ms", "seconds", "runtime", "duration"): (
        "faster, quicker",
        "slower",
        "fastest",
        "slowest",
    ),
    ("cost", "usd", "price"): ("cheaper", "more expensive, costlier", "cheapest", "most expensive"),
}
"""Words for lower, higher, lowest and highest on a metric that has one of these words in its name."""

KINDS_OF_CONDITION = frozenset(
    """layout terrain track course circuit maze level stage site room floor building city route road surface weather noise
    audio speech text images corpus split suite domain workload traffic load network market cluster queue trace traces
    scene world arena field area ground mode profile category class language soil crop season shift warehouse""".split()
)
"""Nouns that may follow a condition's name: "the Depot layout"."""

QUALIFIERS = frozenset(
    """initially originally previously formerly before early earlier later untrained initial start starting started began
    begins peak peaked peaks once sometimes occasionally rarely seldom hardly scarcely partly partially temporarily briefly
    supposedly allegedly reportedly wrongly falsely mistakenly false wrong untrue ideally theoretically typically normally
    until till unlike outside beyond except excluding minus toward towards approaches approached approaching nears nearing
    optimises optimizes maximises maximizes minimises minimizes targets seeks tries attempts ignores avoids prevents""".split()
)
"""Unknown words that may turn a false-looking clause into a true one, so that it must not be flagged."""
