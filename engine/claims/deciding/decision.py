"""When a guess is sure enough for a verdict.

The words propose every reading. The data bear on the choice in three ways: a figure that matches shows what the other
claims of its sentence are about, and lowers the certainty that they need; and a gap with no sign is turned round to
fit a comparison that holds. Otherwise the data can only withhold a verdict.
"""

from dataclasses import replace

from engine.claims.deciding.accounting import (
    NOT_ASSERTED,
    aggregates_held,
    aggregates_in,
    in_quotes,
    is_negated,
    standing_under,
)
from engine.claims.deciding.weighing import LIKELY, OTHER_CONTEXT, Spot, Weighed
from engine.claims.document import Kind, plain
from engine.claims.findings import Verdict
from engine.claims.notation import readings as r
from engine.claims.reading.interpretation import Interpretation, Placed, numbers_in
from engine.claims.reading.model import Thresholds
from engine.claims.reading.names import Kind as NameKind
from engine.claims.reading.tokens import Token
from engine.claims.scopes import sums_up
from engine.text.phrases import capitalised

HEADLINE = 0.7
"""A heading is a claim only at this chance."""


def decided(weighed: Weighed, limits: Thresholds) -> Interpretation:
    guess, whole = weighed.guess, (0, len(weighed.text))
    is_title = weighed.context.kind is Kind.HEADING and not (guess.asserts >= HEADLINE and weighed.taken)
    if guess.asserts < limits.prose or is_title:
        return Interpretation((Placed(r.Prose(), whole),))
    if weighed.premature:
        return Interpretation(doubt=weighed.premature)
    accused = _accused(weighed, limits)
    overreaches = guess.asserts * guess.beyond.chance >= limits.overreach and not _explains_a_counter(weighed)
    overreach = [Placed(r.Beyond(""), whole)] * overreaches
    if accused or overreach:  # a claim that fails only on a doubtful reading is left out
        kept = (spot for spot in weighed.taken if spot in accused or (spot.top.is_supported and spot.holds >= LIKELY))
        return Interpretation((*(Placed(spot.top.claim, spot.span) for spot in kept), *overreach))
    return _doubt(weighed, limits) or Interpretation(tuple(Placed(spot.top.claim, spot.span) for spot in weighed.taken))


def _explains_a_counter(weighed: Weighed) -> bool:
    """Why a lab's counter grows is known from its code, so a cause that is given for that is no overreach."""
    names = weighed.guesser.names
    said = (names.all[own.name] for own in weighed.guess.named.leading())
    roles = {names.body.metrics[name.name].role for name in said if name.kind is NameKind.METRIC}
    return roles == {"cost"} and not any(spot.top.filling.shape.ranks for spot in weighed.spots)


def _accused(weighed: Weighed, limits: Thresholds) -> list[Spot]:
    failing = [spot for spot in weighed.taken if spot.top.verdict.flagged]
    if not failing or NOT_ASSERTED.search(weighed.text):
        return []
    if (
        weighed.strange_above
        or weighed.turning
        or any(spot.gives_a_figure and spot.holds >= OTHER_CONTEXT for spot in failing)
    ):
        return []  # the context is in doubt, and with it every claim
    credit = weighed.guess.asserts * (1 - weighed.guess.outside.chance)

    def is_proven(spot: Spot) -> bool:
        """Nearly every misreading of a figure fails, so there only the chance of the likeliest reading counts."""
        if spot.gives_a_figure:
            sure = credit * spot.chance * spot.top.chance >= limits.figure_accusation
            return sure and spot.holds <= limits.figure_innocence
        return credit * spot.chance * spot.fails >= limits.accusation and spot.holds <= limits.innocence

    return [spot for spot in failing if is_proven(spot) and not _is_excused(spot, weighed)]


def _is_excused(spot: Spot, weighed: Weighed) -> bool:
    claim, judge = spot.top.claim, weighed.judge
    if is_negated(claim, spot.span, weighed.text):
        return True
    if isinstance(claim, r.Used) and judge.body.main is not None:  # it may have been true before another session joined
        return judge.supports(replace(claim, everywhere=False))
    if r.statistics_in(claim) & {r.Statistic.TESTS, r.Statistic.FALSE_POSITIVE}:
        return True  # how many tests a writer ran is theirs to say
    if _may_sum_up_otherwise(spot, weighed) or _may_have_another_rival(spot, weighed):
        return True
    if isinstance(claim, r.Comparison) and isinstance(figure := claim.right, r.Number) and not figure.percent:
        found = judge.rule(claim).found
        if found and found.percent == 0.01 and figure.step == 1 < figure.value:
            return True  # a bare 18 is more likely something else than a rate of 18%
    methods = spot.top.filling.names.intersection(weighed.guesser.names.of[NameKind.METHOD])
    named = methods and methods <= {mention.name for mention in weighed.guess.named.leading()}
    return bool(weighed.strange) and not named  # the strange word may be what it is about


def _may_sum_up_otherwise(spot: Spot, weighed: Weighed) -> bool:
    """Whether the words may be about an aggregate, though the claim is about another one or about none."""
    claim, names = spot.top.claim, weighed.guesser.names
    conditions = spot.top.filling.names.intersection(names.of[NameKind.CONDITION])
    is_placed = bool(conditions) and conditions <= {own.name for own in weighed.guess.named.leading()}
    if spoken := aggregates_in(weighed.text, names):
        claims = tuple(own.top.claim for own in weighed.taken) if is_placed else (claim,)
        return aggregates_held(claims, names).isdisjoint(spoken)
    if is_placed or sums_up(claim, names.body):
        return False
    if any(aggregates_in(text, names) for text in weighed.context.introductions):
        return True
    is_open = spot.top.filling.shape.is_figure and not conditions and bool(names.body.aggregates)
    return is_open and weighed.judge.supports(r.mapped(claim, _over_conditions))


def _over_conditions(node: r.Node) -> r.Node:
    """A mean or a median, taken over conditions and not over seeds."""
    match node:
        case r.Selection():
            return r.Summary(r.Statistic.AVERAGE, node)
        case r.Summary(r.Statistic.MEDIAN, r.Summary(r.Statistic.AVERAGE, of)):
            return r.Summary(r.Statistic.TASK_MEDIAN, of)
    return node


def _may_have_another_rival(spot: Spot, weighed: Weighed) -> bool:
    """A count of wins that names no rival may be against them all, or against the one that was just spoken of."""
    filling, names = spot.top.filling, weighed.guesser.names
    methods = set(names.of[NameKind.METHOD])
    if not (filling.shape.sums_up and filling.b and len(methods) > 2):
        return False
    rivals = methods - (filling.a[0] or set())
    here, before = (
        {own.name for own in names.find(text).leading()} for text in (weighed.text, weighed.context.before[0])
    )
    return rivals.isdisjoint(here) and not rivals.isdisjoint(before)


def _doubt(weighed: Weighed, limits: Thresholds) -> Interpretation | None:
    """What stands in the way of a tick, as exactly as can be said."""
    guess = weighed.guess
    if guess.asserts < LIKELY:
        return Interpretation(doubt="Not sure that this is a claim about the results.")
    if weighed.strange:
        return _marking("{} may change the meaning.", weighed.strange)
    if weighed.strange_above:
        return Interpretation(doubt=standing_under(weighed.strange_above))
    if weighed.turning and not _is_borne_out(weighed):
        return Interpretation(doubt=f"It follows {in_quotes(weighed.turning)}, which may change what it is about.")
    if guess.beyond.chance > max(guess.outside.chance, limits.beyond):
        return Interpretation(doubt="It may claim more than such a study can show.")
    if guess.beyond.chance > limits.beyond or guess.outside.chance > limits.outside or not weighed.taken:
        return Interpretation(doubt="It may say something that the evidence does not hold.")
    if weighed.unheld:
        return _marking("Not sure what to make of {}.", weighed.unheld)
    if (spot := _weakest(weighed, limits)) is None:
        return None
    if detail := spot.top.verdict is Verdict.UNCHECKED and weighed.judge.rule(spot.top.claim).detail:
        return Interpretation(doubt=f"{capitalised(detail)}.", marks=(spot.span,))
    return Interpretation(doubt=f"Not sure how to read “{plain(weighed.text[slice(*spot.span)])}”.", marks=(spot.span,))


def _weakest(weighed: Weighed, limits: Thresholds) -> Spot | None:
    """A figure that matches bears out its own reading, and the rest of the sentence, so those need less certainty."""
    figures = [own for own in weighed.taken if own.gives_a_figure]
    unsure = [own for own in weighed.taken if not own.top.is_supported or (own not in figures and own.holds < LIKELY)]
    unsure += [own for own in figures if own.holds < limits.figure or own.form < limits.form]
    unsure += [own for own in weighed.taken if is_negated(own.top.claim, own.span, weighed.text)]
    unsure += [own for own in figures if _denies_its_metric(own, weighed)]
    unsure += [own for own in weighed.taken if _faces_itself(own, weighed)]
    risks = {spot: spot.risk for spot in weighed.spots if not spot.gives_a_figure}
    if not unsure and sum(risks.values()) > (limits.risk if _is_borne_out(weighed) else limits.bare_risk):
        return max(risks, key=lambda spot: risks[spot])
    return min(unsure, key=lambda spot: spot.holds, default=None)


def _is_borne_out(weighed: Weighed) -> bool:
    return any(own.gives_a_figure and own.top.is_telling and own.top.filling.picks for own in weighed.taken)


def _denies_its_metric(spot: Spot, weighed: Weighed) -> bool:
    """Whether a figure other than zero is of a metric that is only named after a "not": "329 were not collisions"."""
    named, claim = weighed.guess.named, spot.top.claim
    metrics = spot.top.filling.names.intersection(weighed.guesser.names.of[NameKind.METRIC])
    said = [(own.name, named.tokens[own.start]) for own in named.leading() if own.name in metrics]
    affirmed = {name for name, word in said if not is_negated(claim, (word.start, word.end), weighed.text)}
    return any(name not in affirmed for name, _ in said) and any(number.value for number in numbers_in(claim))


def _faces_itself(spot: Spot, weighed: Weighed) -> bool:
    """Whether one method is named on both sides of a comparison, which the reader then takes to be with another."""
    named, methods = weighed.guess.named, weighed.guesser.names.of[NameKind.METHOD]
    said = [(named.tokens[own.start].start < spot.span[0], own.name) for own in named.leading() if own.name in methods]
    compared = spot.top.filling.names.intersection(methods)
    return spot.top.filling.shape.ranks and len(compared) > 1 and len(set(said)) > len({name for _, name in said}) == 1


def _marking(doubt: str, tokens: list[Token]) -> Interpretation:
    return Interpretation(doubt=doubt.format(in_quotes(tokens)), marks=tuple((own.start, own.end) for own in tokens))
