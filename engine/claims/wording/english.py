"""Readings in plain English."""

from contextlib import suppress
from typing import NamedTuple, assert_never

from engine.claims.body import FAILED, Body
from engine.claims.judging.counts import is_against_the_field
from engine.claims.judging.judge import Judge
from engine.claims.notation import readings as r
from engine.claims.notation.printing import written
from engine.claims.notation.readings import Statistic as S
from engine.claims.scopes import GATHERED, Axis, Scope, Untied
from engine.claims.selections import session_parts
from engine.errors import InputError
from engine.evidence.design import Metric
from engine.text.phrases import listed, plural, possessive

STATISTICS = {
    S.MEAN: "observed mean",
    S.MEDIAN: "median",
    S.SD: "standard deviation",
    S.SE: "standard error",
    S.MARGIN: "95% margin",
    S.PM: "±",
    S.MIN: "lowest value",
    S.MAX: "highest value",
    S.SPREAD: "spread over seeds",
    S.WORST: "worst value",
    S.BEST: "best value",
    S.WORST_SEED: "worst seed",
    S.BEST_SEED: "best seed",
    S.SEEDS: "number of seeds",
    S.RUNS: "number of runs",
    S.TOTAL: "episode count",
    S.TRIALS: "number of episodes tried",
    S.CI: "95% interval",
    S.RANGE: "range over seeds",
    S.WILSON: "pooled Wilson interval",
    S.LOW: "lower 95% limit",
    S.HIGH: "upper 95% limit",
    S.P: "permutation p",
    S.P_T: "t-test p",
    S.T: "t statistic",
    S.AVERAGE: "mean",
    S.TASK_MEDIAN: "median",
    S.IMPROVEMENT: "probability of improvement",
    S.TESTS: "number of tests",
    S.FALSE_POSITIVE: "chance of a false positive",
    S.ABS: "size",
}
RELATIONS = {"=": "", "~": "about ", "==": "exactly ", "<": "below ", "<=": "at most ", ">": "above "}
RELATIONS |= {">=": "at least ", "in": "within ", "better": "better than ", "worse": "worse than "}
QUALITIES = {
    r.Quality.UNDETECTED: "not detectably different from",
    r.Quality.DETECTED: "detectably different from",
    r.Quality.SAME: "the same as",
    r.Quality.ALWAYS: "always 100%",
    r.Quality.NEVER: "always zero",
    r.Quality.WEAKEST: "its weakest",
    r.Quality.STRONGEST: "its strongest",
}
EACH_METHOD = "each method's"
NULLS = (r.Quality.UNDETECTED, r.Quality.DETECTED, r.Quality.SAME)
RESOURCES = {r.Resource.DATA: "data", r.Resource.EPISODES: "number of episodes", r.Resource.COST: "cost"}


class Described(NamedTuple):
    whose: str
    what: str
    where: str
    when: str
    runs: str


def setting_words(body: Body, part: r.Part) -> str:
    """`bonus 8`, `40 demos`."""
    key, values = (part.key or "").replace("-", "_"), listed(part.names)
    if key == "rounds":
        return f"{values} rounds"
    phrase = body.settings[key].phrase if key in body.settings else ""
    return (phrase or f"{key.replace('_', ' ')} {{}}").format(values)


def session_words(body: Body, files: list[int]) -> str:
    """`with bonus 8`; empty where there is no other session to mean."""
    parts = session_parts(body, files)
    if parts and parts[0].key == "file":
        return f"in {listed([name if not name.isdigit() else f'session {name}' for name in parts[0].names])}"
    return f"with {listed([setting_words(body, part) for part in parts])}" if parts else ""


class English:
    def __init__(self, judge: Judge) -> None:
        self._judge, self._body = judge, judge.body
        self._noun = judge.body.files[judge.body.main or 0].design.condition_noun

    def reading(self, reading: r.Reading) -> str:
        clauses, last = [], None
        for claim in reading:
            clauses.append(self.claim(claim, last))
            if isinstance(claim, r.Comparison | r.Met):
                subject = claim.of if isinstance(claim, r.Met) else claim.left
                last = subject.of if isinstance(subject, r.Summary) and subject.statistic not in GATHERED else subject
        return self.sentence("; ".join(dict.fromkeys(clauses)))

    def sentence(self, text: str) -> str:
        """A name from a log keeps its case, even at the start."""
        named = any(text.startswith(name) and method.label == name for name, method in self._body.methods.items())
        return (text if named else text[:1].upper() + text[1:]) + "." * (text[-1:] not in ".?")

    def claim(self, claim: r.Claim, last: r.Quantity | None = None, negated: bool = False) -> str:
        """`last` is what "it" would mean."""
        match claim:
            case r.Comparison(r.Number() as value, r.Relation.WITHIN, ends):
                return f"{self.quantity(ends, last)} holds {self.quantity(value)}"
            case r.Comparison(r.Selection() as runs, r.Relation.IS, r.Number("0" | "1" as flag)) if self._status(runs):
                whose, _, *rest = self._described(runs)
                return _joined(whose, "run", *rest, "failed" if flag == "1" else "did not fail")
            case r.Comparison(left, relation, right):
                first = next((node for node in r.walk(left) if isinstance(node, r.Selection)), None)
                return f"{self.quantity(left, last)} is {RELATIONS[relation]}{self.quantity(right, beside=first)}"
            case r.Has(quality, r.Arithmetic(left, r.Operator.MINUS, right)):
                return f"{self.quantity(left)} is {QUALITIES[quality]} {self.quantity(right, beside=left)}"
            case r.Has(quality, of):
                return f"{self.quantity(of, last)} is {QUALITIES[quality]}" + " zero" * (quality in NULLS)
            case r.Met(of, bar):
                with suppress(Untied):
                    of = self._judge.declared(claim).of
                target = f"a bar of {written(bar)}" if bar else "the criterion"
                return f"{self.quantity(of, last)} {'does not meet' if negated else 'meets'} {target}"
            case r.Every(inner):
                return f"on every seed, {self.claim(inner, last)}"
            case r.Not(r.Met() | r.Matched() | r.Changed(only=False) as inner):
                return self.claim(inner, last, negated=True)
            case r.Not(inner):
                plain = isinstance(inner, r.Used | r.Changed | r.Every)
                return f"it is not {'so' if plain else 'shown'} that {self.claim(inner, last)}"
            case r.Used(settings, everywhere):
                which = "every session" if everywhere else "a session" if len(self._body.files) > 1 else "the study"
                return f"{which} used {listed([setting_words(self._body, part) for part in settings])}"
            case r.Changed(settings, only):
                return f"the sessions {'do not ' * negated}differ {'only ' * only}in {listed(settings)}"
            case r.Matched(resource):
                return f"the methods {'did not have' if negated else 'had'} the same {RESOURCES[resource]}"
            case r.Beyond(words):
                return "it claims more than such a study can show" + f" (“{words}”)" * bool(words)
            case r.Outside(words):
                return "it speaks of something that is not in the evidence" + f" (“{words}”)" * bool(words)
            case r.Prose():
                return "it makes no claim about results"
        assert_never(claim)

    def quantity(self, node: r.Quantity, last: r.Quantity | None = None, beside: r.Quantity | None = None) -> str:
        """What it shares with the selection `beside` is not said again."""
        if node == last and not isinstance(node, r.Number):
            return "it"
        match node:
            case r.Number():
                return written(node)
            case r.Span(low, high):
                return f"{written(low)} to {written(high)}"
            case r.Selection() if isinstance(beside, r.Selection):
                own, other = self._described(node), self._described(beside)
                whose, what, *rest = (mine * (mine != theirs) for mine, theirs in zip(own, other, strict=True))
                rest = (
                    rest
                    if whose or what or any(rest)
                    else ["when frozen" if " at " in f" {other.runs}" else "over all seeds"]
                )
                return _joined(whose or ("its" if what else "that"), what, *rest)
            case r.Selection():
                return _joined(*self._described(node))
            case r.Arithmetic(left, operator, right):
                word = {"-": "minus", "*": "times", "/": "divided by"}[operator]
                first, second = self.quantity(left, beside=beside), self.quantity(right, beside=left)
                return f"{first} {word} ({second})" if isinstance(right, r.Arithmetic) else f"{first} {word} {second}"
            case r.Summary(S.TESTS | S.FALSE_POSITIVE | S.SEEDS | S.RUNS as statistic, r.Selection(())):
                return f"the {STATISTICS[statistic]}"
            case r.Summary(S.TASKS):
                return f"the number of {plural(self._noun)}"
            case r.Summary(S.AVERAGE | S.TASK_MEDIAN as statistic, of):
                return f"the {STATISTICS[statistic]} over {plural(self._noun)} of {self._anywhere(self.quantity(of))}"
            case r.Summary(S.IMPROVEMENT, r.Arithmetic(left, r.Operator.MINUS, right)):
                ours, theirs = self._anywhere(self.quantity(left)), self.quantity(right, beside=left)
                return f"the {STATISTICS[S.IMPROVEMENT]} of {ours} over {theirs}"
            case r.Summary(statistic, of) if of in (last, beside):
                return f"its {STATISTICS[statistic]}"
            case r.Summary(statistic, of):
                return f"the {STATISTICS[statistic]} of {self.quantity(of, beside=beside)}"
            case r.Ratio(of, to, change):
                first, second = self.quantity(of), self.quantity(to, beside=of)
                return f"the change in {first} relative to {second}" if change else f"the ratio of {first} to {second}"
            case r.Count(r.Counted.CONDITIONS, claim):
                return self._anywhere(f"the number of {plural(self._noun)} in which {self._against_rivals(claim)}")
            case r.Count(what, claim):
                counted = "number of seeds on" if what is r.Counted.SEEDS else "share of runs in"
                return self._anywhere(f"the {counted} which {self.claim(claim)}")
        assert_never(node)

    def _against_rivals(self, claim: r.Claim) -> str:
        with suppress(Untied, InputError):
            if is_against_the_field(claim, {own: self._judge.scope(own) for own in r.selections_in(claim)}):
                loses = isinstance(claim, r.Comparison) and claim.relation is r.Relation.WORSE
                which = "the best" if isinstance(claim, r.Has) else "some" if loses else "every"
                return self.claim(claim).replace(EACH_METHOD, f"{which} other method's")
        return self.claim(claim)

    def _everywhere(self) -> str:
        return f" in every {self._noun}"

    def _anywhere(self, text: str) -> str:
        return text.replace(self._everywhere(), "")

    def _status(self, selection: r.Selection) -> bool:
        return any(part.names == (FAILED.name,) and part.key is None for part in selection.parts)

    def _described(self, selection: r.Selection) -> Described:
        try:
            scope: Scope = self._judge.scope(selection)
        except (Untied, InputError):
            return Described("", written(selection), "", "", "")
        body, cell = self._body, scope.cells[0]
        files, methods, conditions, metrics, seeds, moments = (
            [member for member in dict.fromkeys(own[axis] for own in scope.cells) if member is not None]
            for axis in Axis
        )
        whose = listed([possessive(body.methods[str(name)].label) for name in methods], 4)
        where = listed([body.conditions[str(name)].phrase for name in conditions], 4)
        when = session_words(body, sorted({own.file for own in scope.cells}))
        unit = "step" if body.files[cell.file].round is None else "round"
        runs = (
            f"for seed{'s' * (len(seeds) > 1)} {listed(seeds)}" if seeds else "",
            {None: "", True: "in its failed runs", False: "in its completed runs"}[cell.failed],
            f"without seed {listed(cell.without)}" if cell.without else "",
            f"at {unit} {listed([f'{moment:.15g}' for moment in moments])}" if moments else "",
        )
        return Described(
            EACH_METHOD if Axis.METHOD in scope.left_out and len(methods) > 1 else whose,
            listed([_noun(body.metrics[str(name)]) for name in metrics]),
            self._everywhere().strip() if Axis.CONDITION in scope.left_out and len(conditions) > 1 else where,
            "in every session" if Axis.SESSION in scope.left_out and len(files) > 1 else when,
            _joined(*runs),
        )


def _noun(metric: Metric) -> str:
    return f"number of {metric.label}" if metric.role == "cost" else metric.label


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts))
