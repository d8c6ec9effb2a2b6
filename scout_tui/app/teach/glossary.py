"""Plain words for the terms on the screen."""

COLUMNS = [
    ("mean", "The average over all seeds, failed runs included. This is the figure to report."),
    (
        "95% interval",
        "Where the mean over all possible seeds plausibly lies, judging by how much these seeds disagree. "
        "A claim is only as strong as its far end. An arrow marks one that reaches past what is possible.",
    ),
    ("worst, best", "The extreme seeds. Reporting the best as the result is cherry-picking: it will not repeat."),
    ("equal data", "Each method has learnt from as many episodes. Their other costs may still differ."),
    ("criterion", '"met" needs the whole interval to clear the bar. "unsettled": it straddles it, or has no width.'),
]

COMPARISONS = [
    (
        "gap",
        'One mean minus the other. If its interval holds 0 it is "unclear": none was detected, yet there may be one.',
    ),
    (
        "seed by seed",
        "With the same seeds on both sides, the interval is over seed-by-seed differences. Otherwise it is Welch's.",
    ),
    (
        "p",
        "How often shuffling the method labels gives a gap this large. Three seeds a side can be split in only "
        "20 ways, so p cannot go below 0.1: three seeds prove little.",
    ),
    ("pooled", "An interval over all episodes together. It ignores seeds, so it is too narrow where they differ."),
]

AGGREGATES = [
    (
        "IQM",
        "The interquartile mean: put the runs of all conditions in order, drop the lowest and the highest quarter, "
        "and average the rest. One odd run cannot move it far. The mean and median are of the conditions' means.",
    ),
    ("optimality gap", "How far a run falls short of the goal, on average. Passing the goal earns nothing."),
    (
        "bootstrap",
        "How these intervals are made: draw each condition's seeds again at random, many times, and see how far the "
        "figure moves. They speak of these conditions, not of others.",
    ),
    (
        "chance",
        "The probability of improvement: how often a run of one method beats a run of the other in the same "
        "condition. 0.5 is even. It does not say by how much.",
    ),
    ("W-T-L", "Conditions won, tied and lost. A tie means that no difference was detected, not that there is none."),
    (
        "profile",
        "For each score, the share of runs above it. Where two curves cross, neither method is higher throughout.",
    ),
    (
        "normalised",
        "Put on one scale, from 0 to 1, in every condition. Without that, the condition with the largest numbers would "
        "decide an average. import --normalise does it.",
    ),
]

VERDICTS = [
    ("✓ supported", "Everything that the sentence asserts was tied to the evidence, and holds."),
    (
        "! overclaimed",
        "The data do not establish it: the interval straddles it, it holds only in part, "
        "or no such study could show it.",
    ),
    ("✗ contradicted", "A figure is wrong, or the data show the opposite."),
    ("? unchecked", "The reader is not sure what it means, or the evidence does not hold it. It may be true or false."),
    ("prose", "It asserts nothing about results: a question, a plan, a hedge or a limit."),
]

MAIN_SESSION = (
    "main session",
    "The one that a sentence is about when it names none. Without one, such a sentence must hold in them all. "
    "m in Sessions sets or clears it.",
)

READINGS = [
    (
        "reading",
        "What a sentence is taken to assert. The verdict is on the reading, so if that is not what you meant, "
        "correct it with F6. Your words stay as they are.",
    ),
    (
        "proposal",
        "A reading that an unchecked sentence may have. F5 confirms the first, and F8 goes on. Its verdict is shown "
        "only afterwards: choose what you meant, not what would pass.",
    ),
    (
        "w, m",
        "After a sign: the reading was confirmed by the writer, or read by a model. It is stored beside the report, "
        "in NAME.scout.toml, and lapses if the sentence or what leads up to it changes.",
    ),
    ("nickname", "Your own word for a method, metric, condition or session. F6, then n, teaches it."),
    MAIN_SESSION,
    (
        "F12",
        "Sends the sentences, with the sessions' names and settings, to the command in $SCOUT_TUI_READER. Without "
        "one it copies that prompt, and takes a pasted reply. The model only reads; the data still judge.",
    ),
]

GLOSSARY = [
    ("policy", "What a learner has learnt: a rule for choosing what to do."),
    ("episode", "One attempt at the task, from start to end."),
    ("return", "The total reward of an episode. It measures success only as well as the rewards were designed."),
    ("interaction", "A decision made in the task itself. Only interactions bring new data."),
    ("update", "One change to the policy, worked out from data. The same data can be reread for many updates."),
    ("seed", "A number that fixes a run's randomness. Each seed is one repeat of the experiment."),
    ("checkpoint", "The policy as it was at one round. Picking the best-looking one afterwards flatters the result."),
    ("evaluation", "Measuring a policy without changing it, apart from the data that it was trained on."),
    ("interval", "The range of true values that the data leave plausible. Fewer seeds give a wider one."),
]
