"""The choice lab: a clone and a reward learner on a task of two choices."""

from typing import TYPE_CHECKING

from engine.evidence.design import Method, Metric, phrases
from engine.evidence.settings import Real, Seeds, Settings, Whole, seed_range, whole
from engine.labs.lab import TOY, Lab

if TYPE_CHECKING:
    from engine.labs.simulation import Simulation

EPISODES_PER_ROUND = 8

SETTINGS = (
    Whole(
        name="budget",
        default=128,
        presets=(32, 128),
        low=8,
        high=1024,
        step=EPISODES_PER_ROUND,
        help="Episodes (tries at the task) that each method may learn from. "
        "The clone gets them all at once, as the teacher's log; "
        "the reward learner plays 8 a round.",
        words=phrases("episode budget, data budget, training budget, interaction budget"),
        counter="episodes",
    ),
    Real(
        name="teacher",
        default=0.95,
        presets=(0.8, 0.95),
        low=0,
        high=1,
        help="How often the teacher chooses B, the right choice. The clone copies it, mistakes included.",
        words=phrases("teacher quality, teacher probability, teacher accuracy, demonstrator"),
    ),
    Real(
        name="bonus",
        default=0.0,
        presets=(0.0, 8.0),
        low=-100,
        high=100,
        help="Extra reward for each A. At 8, failing pays more than succeeding. AA then earns 18, and BB only 10.",
        words=phrases("shaping bonus, reward bonus, shaping, reward shaping, per-a bonus, bonus per a"),
    ),
    Whole(
        name="passes",
        default=4,
        presets=(1, 4),
        low=1,
        high=16,
        help="How many times a round the clone rereads the teacher's log. More training, no new data.",
        words=phrases("pass, cloning pass, passes per round, pass per round, cloning passes per round"),
    ),
    Real(
        name="rate",
        default=0.2,
        presets=(0.05, 0.2, 1.0, 4.0),
        low=0,
        high=100,
        above_low=True,
        help="The reward learner's step size. Too large a step makes the run fail.",
        words=phrases("learning rate, step size, lr, stepsize"),
    ),
    Seeds(default=(7, 19, 41), presets=((7, 19, 41), seed_range(1, 10), seed_range(1, 100)), most=10_000),
)

METHODS = (
    Method(
        "clone",
        "the clone",
        phrases(
            """cloning, cloned, cloner, bc, behaviour cloning, behavior cloning, behavioural cloning,
            behavioral cloning, behaviour clone, behavior clone, behavioural clone, behavioral clone,
            imitation, imitation learning, imitator, il, supervised learning, supervised learner,
            copying the teacher, imitating the teacher, cloning the teacher, learning from the teacher"""
        ),
        supervision="a teacher's choices",
    ),
    Method(
        "reward",
        "the reward learner",
        phrases(
            """reward learner, reward learning, learning from reward, rl, reinforce, reinforcement learning,
            reinforcement learner, policy gradient, reward-based, reward-driven, reward-trained, pg"""
        ),
        supervision="rewards",
    ),
)


def _path(name: str) -> Metric:
    return Metric(f"paths.{name}", f"probability of {name}", words=(name,), role="detail", bounds=(0, 1), computed=True)


def _counter(name: str, short: str, help_: str, words: str = "", label: str = "") -> Metric:
    shown = short in ("episodes", "updates", "decisions read")
    return Metric(
        name, label or name.replace("_", " "), help_, phrases(words), short=short, in_summary=shown, role="cost"
    )


METRICS = (
    Metric(
        "success",
        "success",
        "The probability of the path BB, computed exactly from the policy. This is the task's goal.",
        phrases("succeed, success rate, exact success, bb"),
        bounds=(0, 1),
        computed=True,
        counted_as="sampled_success",
    ),
    Metric(
        "original_return",
        "original return",
        "The expected reward without the bonus: AA 2, AB -1, BA 0, BB 10.",
        phrases("return, true return, task return, unshaped return, real return, original reward, true reward"),
        short="orig. return",
        bounds=(-1, 10),
        computed=True,
    ),
    Metric(
        "shaped_return",
        "shaped return",
        "The expected reward with the bonus. The reward learner climbs this, whether or not it succeeds.",
        phrases("shaped reward, proxy return, proxy reward, training reward, shaped score"),
        proxy=True,
        computed=True,
    ),
    Metric(
        "sampled_success",
        "sampled success",
        "Successes in 32 test episodes: what you would see if success could not be computed.",
        phrases("sampled successes, sampled evaluation success, empirical success"),
        role="detail",
        bounds=(0, 1),
    ),
    *(_path(name) for name in ("AA", "AB", "BA")),
    _counter(
        "episodes", "episodes", "Episodes collected for training, by the teacher or the learner.", "training episodes"
    ),
    _counter(
        "environment_decisions",
        "env",
        "Choices made in the task while collecting: two an episode.",
        "environment steps, environment interactions, interactions",
    ),
    _counter(
        "teacher_draws", "draws", "Choices that the teacher supplied.", "teacher decisions, teacher labels, draws"
    ),
    _counter(
        "attempted_updates",
        "updates",
        "Changes proposed to the policy.",
        "update, gradient update, gradient step, update attempt, parameter update, policy update",
    ),
    _counter("accepted_updates", "kept", "Proposed changes that were kept.", "accepted"),
    _counter(
        "fitting_decisions",
        "decisions read",
        "Decisions read by updates. Rereading old data counts, so this grows with no new episodes.",
        "decisions during fitting, decisions in fitting, decisions for fitting, decisions while fitting, "
        "decision, fitting cost, fitting work, fitting count",
        label="decisions read",
    ),
)


FACTS = (
    _path("BB"),
    *(
        Metric(f"{name}.{path}", f"{name.replace('_', ' ')} for {path}", words=(f"{path} pays",), role="fact")
        for name in ("payoff", "original_payoff")
        for path in ("AA", "AB", "BA", "BB")
    ),
)


def _simulate(settings: Settings) -> "Simulation":
    from engine.labs.choice.simulation import ChoiceSimulation

    return ChoiceSimulation(settings)


CHOICE = Lab(
    name="choice",
    summary="A clone and a reward learner on a task of two choices.",
    task_title="A or B, twice",
    task="Choose A or B, twice. Only BB succeeds. The clone copies a teacher; the reward learner repeats what pays.",
    methods=METHODS,
    metrics=METRICS,
    settings=SETTINGS,
    limits=(TOY,),
    facts=FACTS,
    rounds=lambda settings: range(whole(settings, "budget") // EPISODES_PER_ROUND + 1),
    axes=("episodes", "fitting_decisions"),
    closeups=("inspect",),
    simulate=_simulate,
)
