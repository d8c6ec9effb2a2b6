"""True statements about the evidence, in English that the checker reads back as supported."""

from scout_tui.engine import stats
from scout_tui.engine.claims.body import Body, Cell, Measure
from scout_tui.engine.claims.claims import FAILURE, SAMPLED_FAILURE
from scout_tui.engine.design import Metric
from scout_tui.engine.evidence import Key
from scout_tui.engine.stats import Estimate
from scout_tui.engine.wording import counted, fixed, listed, p_value, places, plain


class Statements:
    """Each method gives a clause with no capital and no full stop, for `sentence` to join."""

    def __init__(self, body: Body) -> None:
        self.body = body

    def session(self, file: int) -> str:
        """ "with bonus 8"; empty where there is only one session to mean."""
        body, evidence = self.body, self.body.files[file]
        peers = [
            other
            for other in body.every_file - {file}
            if set(body.methods_in(frozenset({other}))) & {m.name for m in evidence.design.methods}
        ]
        if not peers:
            return ""
        names = [setting for setting in evidence.design.settings if setting.name in body.varied]
        if not names or any(not body.changed(file, other) & {setting.name for setting in names} for other in peers):
            return f"in session {file + 1}"
        said = [setting.say(evidence.settings[setting.name]) for setting in names]
        return (
            f"with {listed(said)}"
            if len(listed(said)) < 60 and "seeds" not in body.varied
            else f"in session {file + 1}"
        )

    def method(self, cell: Cell) -> str:
        return self.body.files[cell.file].design.method(cell.key.method).label

    def where(self, cell: Cell) -> str:
        name = cell.key.condition
        return self.body.files[cell.file].design.condition(name).phrase if name else ""

    def result(self, cell: Cell) -> str:
        """ "the clone's success on near starts with bonus 8"."""
        return _joined(
            f"{self.method(cell)}'s {self.body.metric(cell).label}", self.where(cell), self.session(cell.file)
        )

    def name(self, measure: Measure) -> str:
        if measure.b is None:
            return self.result(measure.a)
        first, second, shared = self._sides(measure)
        return _joined(f"the difference in {self.body.metric(measure.a).label}", shared, f"({first} minus {second})")

    def _sides(self, measure: Measure) -> tuple[str, str, str]:
        """What tells each side apart, and what they share."""
        parts = [
            (self.method(cell), self.body.metric(cell).label, self.where(cell), self.session(cell.file))
            for cell in measure.cells
        ]
        apart = [a != b for a, b in zip(*parts, strict=True)]
        first, second = (
            _joined(*(part for part, differs in zip(side, apart, strict=True) if differs)) for side in parts
        )
        method, _, where, session = (part if not differs else "" for part, differs in zip(parts[0], apart, strict=True))
        return first, second, _joined(method and f"for {method}", where, session)

    def decimals(self, measure: Measure) -> int:
        """Enough places to tell the ends of the interval from the mean."""
        found = self.body.estimate(measure)
        if self.body.metric(measure.a).role == "cost":
            return 0
        usual = (
            2
            if self.body.metric(measure.a).bounds
            else places(self.body.sample(cell).estimate.mean for cell in measure.cells)
        )
        close = (
            found.margin
            and min(found.margin, abs(abs(found.mean) - found.margin) if measure.b else found.margin) < 10.0**-usual
        )
        return usual + bool(close)

    def figure(self, measure: Measure, found: Estimate | None = None, decimals: int | None = None) -> str:
        """ "0.91 (95% CI 0.90 to 0.92, 3 seeds)"."""
        found = found or self.body.estimate(measure)
        decimals = self.decimals(measure) if decimals is None else decimals
        return f"{fixed(found.mean, decimals)} ({self._support(measure, found, decimals)})"

    def _support(self, measure: Measure, found: Estimate, decimals: int) -> str:
        sizes = {len(self.body.sample(cell).seeds) for cell in measure.cells}
        parts = [] if len(sizes) > 1 else [counted(found.n, "seed")]
        if found.interval and self.body.metric(measure.a).role != "cost":
            parts.insert(0, "95% CI {} to {}".format(*(fixed(end, decimals) for end in found.interval)))
        return ", ".join(parts) or "no interval"

    def level(self, cell: Cell) -> str:
        if self.body.metric(cell).role == "cost":
            return self.cost(cell)
        return f"{self.result(cell)} was {self.figure(Measure(cell))}"

    def cost(self, cell: Cell) -> str:
        sample = self.body.sample(cell)
        amount = f"{fixed(sample.estimate.mean, 0)} {self.body.metric(cell).label}"
        return _joined(
            self.method(cell), "used", amount, "on average" if sample.estimate.error else "", self.session(cell.file)
        )

    def costs(self, file: int, method: str) -> str:
        """Its data, and the counters that differ most between the methods."""
        evidence = self.body.files[file]
        design = evidence.design

        def disparity(counter: Metric) -> float:
            used = [evidence.cost(other.name, counter.name) for other in design.methods]
            return (max(used) + 1) / (min(used) + 1)

        counters = dict.fromkeys([design.costs[0], *sorted(design.costs, key=disparity)[-2:]])
        cells = [Cell(file, Key(method, None, counter.name)) for counter in counters]
        amounts = [f"{fixed(self.body.sample(cell).estimate.mean, 0)} {self.body.metric(cell).label}" for cell in cells]
        varies = any(self.body.sample(cell).estimate.error for cell in cells)
        session = self.session(file)
        return _joined(
            session and f"{session},", self.method(cells[0]), "on average" if varies else "", "used", listed(amounts)
        )

    def contrast(self, measure: Measure, tested: bool = False) -> str:
        """The difference, as strongly as its interval allows."""
        assert measure.b is not None
        found = self.body.estimate(measure)
        if (
            found.interval is None
            or self.body.metric(measure.a).role == "cost"
            or measure.a.key.metric != measure.b.key.metric
        ):
            return f"{self.level(measure.a)}; {self.level(measure.b)}"
        first, second, shared = self._sides(measure)
        label, decimals = self.body.metric(measure.a).label, self.decimals(measure)
        p = f", permutation {p_value(self.body.permutation(measure).p)}" if tested else ""
        same_method = measure.a.key.method == measure.b.key.method
        if not (found.mean or found.error) and found.paired and same_method:
            return f"{self.result(measure.a)} was the same as {second}, at {self.figure(Measure(measure.a))}"
        method = self.method(measure.a)
        its_result = _joined(f"{method}'s {label}", shared.removeprefix(f"for {method}").strip())
        if not found.excludes_zero:
            signed = fixed(found.mean, decimals, signed=True)
            aside = f"(difference {signed}, {self._support(measure, found, decimals)}{p})"
            if same_method:
                return f"{its_result} was not detectably different {first} than {second} {aside}"
            return _joined(f"no difference in {label} was detected between {first} and {second}", shared, aside)
        way, gap = ("higher", found) if found.mean > 0 else ("lower", -found)
        amount = f"by {fixed(gap.mean, decimals)} ({self._support(measure, gap, decimals)}{p})"
        if same_method:
            return f"{its_result} was {way} {first} than {second}, {amount}"
        return _joined(shared and f"{shared},", f"{first} had a {way} {label} than {second},", amount)

    def about(self, measure: Measure) -> str:
        return self.contrast(measure) if measure.b else self.level(measure.a)

    def count(self, cell: Cell, wilson: bool = True) -> str:
        """ "the pillar policy had 0 collisions in 1,000 episodes", with its Wilson bound."""
        counted_cell = self.body.counted(cell)
        if counted_cell is None or (pooled := self.body.sample(counted_cell).pooled) is None:
            return self.spread(cell)
        noun = (
            "failures"
            if cell.key.metric in (FAILURE, SAMPLED_FAILURE)
            else f"{cell.key.metric.removeprefix('sampled_')}s".replace("sss", "sses")
        )
        episodes = (
            "sampled episodes"
            if self.body.metric(counted_cell).role == "detail" and counted_cell.key.metric != FAILURE
            else "episodes"
        )
        ends = "{} to {}".format(*(fixed(end, 3) for end in stats.wilson(*pooled)))
        support = f"(pooled Wilson interval {ends}, {counted(len(self.body.sample(cell).seeds), 'seed')})"
        return _joined(
            self.method(cell),
            f"had {pooled[0]:,} {noun} in {pooled[1]:,} {episodes}",
            self.where(cell),
            self.session(cell.file),
            support if wilson else "",
        )

    def spread(self, cell: Cell) -> str:
        values, decimals = self.body.sample(cell).values, self.decimals(Measure(cell))
        if values.min() == values.max():
            return self.level(cell)
        ends = f"{fixed(values.min(), decimals)} to {fixed(values.max(), decimals)}"
        return f"{self.result(cell)} ranged from {ends} across seeds, with a mean of {self.figure(Measure(cell))}"

    def extreme_seed(self, cell: Cell, best: bool) -> str:
        sample, metric = self.body.sample(cell), self.body.metric(cell)
        place = sample.place(metric, best)
        value = fixed(sample.values[place], self.decimals(Measure(cell)))
        seed = f" (seed {sample.seeds[place]})" if isinstance(sample.seeds[place], int) and sample.seeded else ""
        return _joined(
            f"{self.method(cell)}'s {'best' if best else 'worst'} seed{seed} had a {metric.label} of {value}",
            self.where(cell),
            self.session(cell.file),
        )

    def weakest(self, cell: Cell, adjective: str = "weakest") -> str:
        noun = self.body.files[cell.file].design.condition_noun
        return _joined(
            f"{self.method(cell)}'s {adjective} {noun}",
            self.session(cell.file),
            f"was {cell.key.condition}, with a {self.body.metric(cell).label} of {self.figure(Measure(cell))}",
        )

    def failed_runs(self, file: int, method: str) -> str:
        evidence = self.body.files[file]
        seeds = [run.seed for run in evidence.failed_runs if run.method == method]
        named = f"(seed{'s' * (len(seeds) > 1)} {listed(seeds)})" if 0 < len(seeds) <= 10 else ""
        runs = f"{evidence.design.method(method).label}'s {counted(evidence.seed_counts[0], 'run')}"
        return _joined(f"{len(seeds) or 'none'} of {runs} failed", self.session(file), named)

    def setup(self, file: int) -> str:
        evidence = self.body.files[file]
        said = [
            setting.say(evidence.settings[setting.name])
            for setting in evidence.design.settings
            if setting.name != "seeds"
        ]
        subject = f"session {file + 1}" if len(self.body.files) > 1 else "the study"
        if not said:
            sizes = {
                cell.key.method: len(self.body.sample(cell).seeds)
                for key in evidence.measured()
                if (cell := Cell(file, key))
            }
            if len(evidence.seed_counts) == 1:
                return f"{subject} used {counted(evidence.seed_counts[0], 'seed')}"
            keys = list(evidence.measured(evidence.design.headline))[: max(len(sizes), 6)]
            return "; ".join(
                _joined(
                    f"{key.method} used {counted(len(evidence.samples[key].seeds), 'seed')}",
                    self.where(Cell(file, key)),
                    self.session(file),
                )
                for key in keys
            )
        seeds = evidence.design.setting("seeds").show(evidence.settings["seeds"]).replace(",", ", ")
        named = f" (seed{'s' * (evidence.seed_counts[0] > 1)} {seeds})" if len(seeds) < 200 else ""
        return (
            f"{subject} used {listed(said)}, with {counted(evidence.seed_counts[0], 'seed')}{named}, "
            f"and was frozen at round {plain(evidence.round or 0)} of {evidence.last_round}"
        )

    def sentence(self, *clauses: str) -> str:
        text = "; ".join(dict.fromkeys(clauses))
        named = any(
            text.startswith(method.label) and method.label == method.name for method in self.body.methods.values()
        )
        return (text if named else text[:1].upper() + text[1:]) + "."


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts))
