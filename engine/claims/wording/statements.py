"""True sentences about the evidence, in Markdown and in the phrasebook's forms."""

from collections import defaultdict

from engine.claims.body import FAILED, Body, Cell
from engine.claims.judging.measures import Seedwise, Summed, difference, measured
from engine.claims.reading.phrasebook import Form, events, settings_of
from engine.claims.wording.english import session_words, setting_words
from engine.evidence.design import Metric
from engine.statistics import intervals
from engine.text.markup import escaped_name
from engine.text.phrases import counted, fixed, listed, places, plural, possessive

MOST_LISTED = 10
MOST_SETUPS = 24
"""With more results, unequal numbers of seeds are given as a range."""


def decimals(found: Seedwise | Summed) -> int:
    """Enough places to tell the ends of the interval from the mean, and those of a difference from zero."""
    if isinstance(found, Summed):
        ends = found.figure.firm_interval or ()
        nearest = min((abs(end - other) for end in ends for other in (0, found.value)), default=0)
        return _places_for(nearest, usual=1 if found.percent == 1 else 2)
    if found.metric.exact and found.value == int(found.value):
        return 0
    sides = (side.estimate.mean for side in (found.first, found.second) if side)
    usual, margin = 2 if found.metric.bounds else places(sides), found.estimate.margin
    finest = margin and min(margin, abs(abs(found.value) - margin) if found.second else margin)
    return _places_for(finest, usual)


def _places_for(finest: float | None, usual: int) -> int:
    return next((count for count in range(usual, usual + 2) if not finest or finest >= 10.0**-count), usual + 2)


def figure(found: Seedwise | Summed) -> str:
    """`0.91 (95% CI 0.90 to 0.92, 3 seeds)`."""
    count, support = decimals(found), []
    interval = found.figure.interval if isinstance(found, Summed) else None if found.exact else found.estimate.interval
    if interval:
        support.append("95% CI {} to {}".format(*(fixed(end, count) for end in interval)))
    if (
        isinstance(found, Seedwise)
        and not found.exact
        and len(found.first.seeds) == len((found.second or found.first).seeds)
    ):
        support.append(counted(len(found.first.seeds), "seed"))
    return fixed(found.value, count) + (f" ({', '.join(support)})" if support else "")


class Statements:
    def __init__(self, body: Body) -> None:
        self.body = body

    def worded(self, form: Form, cell: Cell, **given: str) -> str:
        fields = defaultdict(str, self._names(cell) | given)
        text = form.english.format_map(fields) + "."
        opens_with_name = form.english.startswith(("{method}", "{whose}")) and text.startswith(fields["method"])
        own_case = opens_with_name and self.body.methods[cell.method].label == cell.method
        return text if own_case else text[0].upper() + text[1:]

    def _names(self, cell: Cell) -> dict[str, str]:
        body = self.body
        where = body.conditions[cell.condition].phrase if cell.condition else ""
        unit = "step" if body.files[cell.file].round is None else "round"
        return {
            "method": escaped_name(body.methods[cell.method].label),
            "whose": possessive(escaped_name(body.methods[cell.method].label)),
            "metric": escaped_name(body.metric(cell).label),
            "where": where and f" {escaped_name(where)}",
            "when": (when := session_words(body, [cell.file])) and f" {escaped_name(when)}",
            "nouns": escaped_name(plural(body.files[cell.file].design.condition_noun)),
            "runs": f" for seed {cell.seed}" * (cell.seed is not None)
            + (f" at {unit} {cell.moment:.15g}" if cell.moment is not None else ""),
        }

    def gap(self, a: Cell, b: Cell) -> Seedwise:
        found = difference(measured(a, self.body), measured(b, self.body))
        assert isinstance(found, Seedwise)
        return found

    def level(self, cell: Cell, form: Form = Form.LEVEL) -> str:
        return self.worded(form, cell, figure=figure(measured(cell, self.body)))

    def criterion(self, cell: Cell) -> str:
        met = self.body.files[cell.file].meets_criterion(cell.key)
        return self.level(cell, Form.MET if met else Form.NOT_MET)

    def against(self, form: Form, a: Cell, b: Cell, **given: str) -> str:
        own, other = self._names(a), self._names(b)
        rival = other["whose"] if a.method != b.method else "that"
        elsewhere, otherwise = (other[field] * (other[field] != own[field]) for field in ("where", "when"))
        return self.worded(form, a, rival=rival, elsewhere=elsewhere, otherwise=otherwise, **given)

    def contrast(self, a: Cell, b: Cell) -> str:
        """The difference, as strongly as its interval allows."""
        gap = self.gap(a, b)
        if gap.exact or (interval := gap.interval) is None:
            return self.against(Form.OBSERVED, a, b, figure=figure(gap))
        if gap.second and gap.first.same_as(gap.second):
            return self.against(Form.UNCHANGED, a, b, figure=figure(measured(a, self.body)))
        if interval[0] <= 0 <= interval[1]:
            return self.against(Form.UNDETECTED, a, b, figure=figure(gap))
        if gap.value > 0:
            return self.against(Form.HIGHER, a, b, figure=figure(gap))
        return self.against(Form.LOWER, a, b, figure=figure(self.gap(b, a)))

    def bound(self, a: Cell, b: Cell) -> str:
        """For a null result, what it leaves out; else nothing."""
        gap = self.gap(a, b)
        if not gap.estimate.margin or gap.estimate.excludes_zero:
            return ""
        limit = abs(gap.value) + gap.estimate.margin + 10.0 ** -decimals(gap)
        return self.against(Form.BOUNDED, a, b, n=fixed(limit, decimals(gap)))

    def spread(self, cell: Cell) -> str:
        found = measured(cell, self.body)
        low, high = (fixed(end, decimals(found)) for end in (found.first.values.min(), found.first.values.max()))
        return self.level(cell) if low == high else self.worded(Form.RANGE, cell, n=low, m=high, figure=figure(found))

    def extreme_seed(self, cell: Cell, best: bool) -> str:
        found = measured(cell, self.body)
        if not found.metric.direction_known or found.metric.exact:
            return self.spread(cell)
        place = found.first.place(found.metric, best)
        seed = found.first.seeds[place]
        named = f" (seed {seed})" if isinstance(seed, int) and seed >= 0 and found.first.seeded else ""
        value = fixed(found.first.values[place], decimals(found))
        return self.worded(Form.BEST if best else Form.WORST, cell, figure=value, listed=named)

    def count(self, cell: Cell, wilson: bool = True) -> str:
        """`The pillar policy had 0 collisions on easy starts in 1,000 episodes`, with its Wilson bound."""
        cell = cell._replace(metric=self.body.metric(cell).counted_as or cell.metric)
        if (pooled := self.body.sample(cell).pooled) is None or cell.seed is not None:
            return self.spread(cell)
        ends = " (pooled Wilson interval {} to {})".format(*(fixed(end, 3) for end in intervals.wilson(*pooled)))
        noun = escaped_name(events(self.body.metric(cell)))
        return self.worded(Form.COUNT, cell, n=f"{pooled[0]:,}", m=f"{pooled[1]:,}", events=noun, wilson=ends * wilson)

    def failed_runs(self, cell: Cell) -> str:
        imported = self.body.files[cell.file].round is None
        cell = Cell(cell.file, cell.method, cell.condition if imported else None, FAILED.name)
        sample = self.body.sample(cell)
        seeds, runs = sample.only(sample.values == 1).seeds, len(sample.seeds)
        numbered = 0 < len(seeds) <= MOST_LISTED and all(isinstance(seed, int) for seed in seeds)
        named = f" (seed{'s' * (len(seeds) > 1)} {listed(seeds)})" if numbered else ""
        return self.worded(
            Form.FAILED, cell, n=str(len(seeds) or "none"), m=f"{runs:,}", s="s" * (runs > 1), listed=named
        )

    def costs(self, file: int, method: str) -> str:
        """Its data, and the counter that differs most between the methods."""
        evidence = self.body.files[file]

        def disparity(counter: Metric) -> float:
            used = [evidence.cost(other.name, counter.name) for other in evidence.design.methods]
            return (max(used) + 1) / (min(used) + 1)

        data, *others = evidence.design.costs
        counter = max((own for own in others if own.in_summary), key=disparity)
        first, second = (measured(Cell(file, method, None, own.name), self.body) for own in (data, counter))
        averaged = " on average" * bool(first.estimate.error or second.estimate.error)
        amounts = {"n": fixed(first.value, 0), "m": fixed(second.value, 0), "counter": counter.label}
        return self.worded(Form.COSTS, first.cells[0], averaged=averaged, **amounts)

    def setup(self, file: int) -> list[str]:
        evidence = self.body.files[file]
        cells = [Cell(file, *key) for key in evidence.measured(evidence.design.headline)]
        sizes = [len(self.body.sample(cell).seeds) for cell in cells]
        counts = [{"n": f"{size:,}", "s": "s" * (size > 1)} for size in sizes]
        if evidence.round is None:
            if len(set(sizes)) == 1 and (len(self.body.files) == 1 or self.body.peers(file)):
                return [self.worded(Form.EVERY_SEEDS, cells[0], **counts[0])]
            if len(cells) > MOST_SETUPS and (len(self.body.files) == 1 or self.body.peers(file)):
                return [self.worded(Form.SEEDS_BETWEEN, cells[0], n=f"{min(sizes):,}", m=f"{max(sizes):,}")]
            return [self.worded(Form.SEEDS, cell, **count) for cell, count in zip(cells, counts, strict=True)]
        settings = listed([setting_words(self.body, part) for part in settings_of(self.body, file)])
        study = "one session" if len(self.body.files) > 1 else "the study"
        seeds = evidence.design.setting("seeds").show(evidence.settings["seeds"]).replace(",", ", ")
        named = f" (seed{counts[0]['s']} {seeds})" if len(seeds) < 200 else ""
        alone = len(self.body.files) == 1 or len({own.design.name for own in self.body.files}) == 1
        return [
            self.worded(
                Form.SETUP, cells[0], study=study, settings=settings, n=str(evidence.round), m=str(evidence.last_round)
            ),
            self.worded(Form.EVERY_SEEDS, cells[0], listed=named, **counts[0])
            if alone
            else self.worded(Form.SEEDS, cells[0], where="", **counts[0]),
        ]

    def fixed_form(self, form: Form, **given: str) -> str:
        """A form that names no result."""
        text = form.english.format_map(given)
        return f"{text[0].upper()}{text[1:]}."
