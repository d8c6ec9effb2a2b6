"""Words with no meaning in the grammar, sorted by whether they can be passed over."""

from scout_tui.engine.design import phrases

KINDS_OF_CONDITION = frozenset(
    phrases("""
        area, arena, audio, building, category, circuit, city, class, cluster, corpus, course, crop, domain, field,
        floor, ground, images, language, layout, level, load, market, maze, mode, network, noise, profile, queue, road,
        room, route, scene, season, shift, site, soil, speech, split, stage, suite, surface, terrain, text, trace,
        traces, track, traffic, warehouse, weather, workload, world
    """)
)
"""Nouns that may follow a condition's name: "the Depot layout"."""

QUALIFIERS = frozenset(
    phrases("""
        allegedly, approached, approaches, approaching, attempts, avoids, before, began, begins, beyond, briefly,
        earlier, early, except, excluding, false, falsely, formerly, hardly, ideally, ignores, initial, initially,
        later, maximises, maximizes, minimises, minimizes, minus, mistakenly, nearing, nears, normally, occasionally,
        once, optimises, optimizes, originally, outside, partially, partly, peak, peaked, peaks, prevents, previously,
        rarely, reportedly, scarcely, seeks, seldom, sometimes, start, started, starting, supposedly, targets,
        temporarily, theoretically, till, toward, towards, tries, typically, unlike, until, untrained, untrue, wrong,
        wrongly
    """)
)
"""Unknown words that may turn a false-looking clause into a true one, so that it must not be flagged."""

OF_ANY_METRIC = frozenset(
    phrases("""
        often, frequent, common, overall, here, too, performance, performer, result, outcome, figure, number, amount,
        rate, probability, chance, frequency, fraction, proportion, percentage, choice, option, candidate, of_the_time,
        by_far, again, anyway, as_well, instead
    """)
)
"""Idle words that may follow "higher" or "best" without changing what is compared."""

MEASURABLE = frozenset(
    phrases("""
        current, size, quality, uncertainty, variability, instability, volatility, noisiness, wobble, difficulty, load,
        magnitude, work, drift, travel, charge, swing, force, response, output, behaviour, behavior, style, trend
    """)
)
"""Idle words that could also be the name of something that was not measured."""
