"""One run's round as arithmetic that can be redone on paper, taken from the code that trains."""

from collections.abc import Iterable

from engine.labs.choice import CHOICE, task
from engine.labs.choice.learners import BASELINE, LARGEST_LOGIT, Clone, RewardLearner, Training, Update
from engine.statistics.intervals import Floats
from engine.text.phrases import fixed, plain
from engine.text.table import Table


def explain_round(training: Training, round_: int, bonus: float) -> list[Table]:
    """Replays a one-seed `training` up to the round, and lays that round out."""
    for earlier in range(1, round_):
        training.play_round(earlier)
    before, failed_before = training.state(), int(training.failed_in[0])
    if round_ == 0 or failed_before:
        why = f"This run failed in round {failed_before}" if failed_before else "Round 0 is before any update"
        return [_tree(f"{why}. Its policy", training.logits, bonus)]

    updates = training.play_round(round_)
    after = training.state()
    attempts = int(after["attempted_updates"][0] - before["attempted_updates"][0])
    tables = [_tree(f"Policy before round {round_}", before["logits"], bonus)]
    for number, update in enumerate(updates[:attempts], start=1):
        rejected = number == attempts and bool(training.failed_in[0])
        tables.append(_update(f"Update {number} of {len(updates)}", training, update, round_, rejected))
    counters = [(c.label, f"{before[c.name][0]:,}", f"{after[c.name][0]:,}") for c in CHOICE.costs]
    return [
        *tables,
        _tree(f"Policy after round {round_}", training.logits, bonus),
        Table("Counters", ("", "before", "after"), counters),
    ]


def _tree(title: str, logits: Floats, bonus: float) -> Table:
    start, after_a, after_b = task.chance_of_b(logits)[0]
    branches = (
        f"┬ A {1 - start:.4f} ┬ A {1 - after_a:.4f}",
        f"│          └ B {after_a:.4f}",
        f"└ B {start:.4f} ┬ A {1 - after_b:.4f}",
        f"           └ B {after_b:.4f}",
    )
    columns = (task.PATHS, task.path_probabilities(logits)[0], task.ORIGINAL_RETURNS, task.shaped_returns(bonus))
    rows = [
        (branch, path, f"{chance:.4f}", plain(original), plain(shaped), "yes" if path == "BB" else "no")
        for branch, path, chance, original, shaped in zip(branches, *columns, strict=True)
    ]
    return Table(title, ("Start", "path", "probability", "return", "shaped", "success"), rows, labels=2)


def _update(title: str, training: Training, update: Update, round_: int, rejected: bool) -> Table:
    learner = training.learner
    rows = [_row("logit", update.logits[0]), _row("P(B)", task.chance_of_b(update.logits)[0])]
    if isinstance(learner, Clone):
        rows += [_row("decisions in the log", learner.visits[0], 0), _row("of them B", learner.b_choices[0], 0)]
        rule = "Sum = B choices - decisions x P(B). Every update rereads the same log: more work, but no new data."
    else:
        assert isinstance(learner, RewardLearner)
        episodes = learner.episodes(update.logits, round_)
        played = zip(task.path_taken(episodes)[0], learner.weights(episodes)[0], update.terms[0], strict=True)
        rows += [
            _row(f"{task.PATHS[path]}: weight {plain(weight + BASELINE)} - {BASELINE:g} = {plain(weight)}", terms)
            for path, weight, terms in played
        ]
        rule = "Each episode's term is weight x ((1 if B else 0) - P(B)), at the two states that it visited."
    rows += [
        _row("sum", update.terms[0].sum(axis=0)),
        _row(f"gradient = sum / {update.denominator}", update.gradient[0]),
        _row(f"proposal = logit + {plain(update.step_size)} x gradient", update.proposal[0]),
    ]
    outcome = (
        f"Rejected: a logit would pass {LARGEST_LOGIT:g}. The run keeps its policy and has failed."
        if rejected
        else f"Accepted: every logit stays within {LARGEST_LOGIT:g} of zero."
    )
    return Table(title, ("", *task.STATES), rows, notes=[rule, outcome])


def _row(label: str, values: Iterable[float], decimals: int = 4) -> tuple[str, ...]:
    return (label, *(fixed(value, decimals) for value in values))
