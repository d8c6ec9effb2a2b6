"""What a flagged sentence could say instead. The checker keeps the first that it then supports."""

from collections.abc import Iterator, Sequence

from engine.claims.body import FAILED, Cell
from engine.claims.findings import Span
from engine.claims.judging.measures import Ends
from engine.claims.judging.rulings import Ground, Ruling
from engine.claims.notation import readings as r
from engine.claims.reading.phrasebook import Form
from engine.claims.reading.tokens import Token
from engine.claims.scopes import sums_up
from engine.claims.wording.overview import Overview
from engine.claims.wording.reasons import as_written, given_figure

COUNTS = (r.Statistic.TOTAL, r.Statistic.TRIALS, r.Statistic.WILSON, r.Quality.ALWAYS, r.Quality.NEVER)
SPREADS = (r.Statistic.RANGE, r.Statistic.MIN, r.Statistic.MAX, r.Statistic.SPREAD)


def corrected(source: str, tokens: Sequence[Token], wrong: Sequence[tuple[Ruling, Span]]) -> str | None:
    """The sentence with each wrong figure replaced in place; None if something else is wrong too."""
    changes: dict[Token, str] = {}
    for ruling, (start, end) in wrong:
        given, found = given_figure(ruling.claim), ruling.found
        if ruling.ground is Ground.ONLY_OBSERVED:
            return None  # the ties that this leaves out must be said too
        if given is None or found is None or isinstance(given, r.Span) != isinstance(found, Ends):
            return None
        numbers = (given.low, given.high) if isinstance(given, r.Span) else (given,)
        values = (found.low, found.high) if isinstance(found, Ends) else (found.value,)
        for number, value in zip(numbers, values, strict=True):
            free = (token for token in tokens if start <= token.start < end and token not in changes)
            token = next((own for own in free if own.number and abs(own.number.value) == abs(number.value)), None)
            if token is None or token.number is None or not (token.in_digits or number.step == 1):
                return None
            flipped = token.number.value * number.value < 0  # "fell by 35%" is a change of -35%
            text = as_written(-value if flipped else value, number, found.percent)
            text = text if "," in token.text or len(token.text) < 4 else text.replace(",", "")
            changes[token] = "+" * (token.text[0] == "+" and value > 0) + text + "%" * token.number.percent
    for token in sorted(changes, key=lambda token: -token.start):
        source = source[: token.start] + changes[token] + source[token.end :]
    return source


def restatements(ruling: Ruling, about: Sequence[Cell], overview: Overview) -> Iterator[str]:
    """True sentences on the same subject. `about` stands in where the claim has no result of its own."""
    say, claim = overview.say, ruling.claim.claim if isinstance(ruling.claim, r.Not) else ruling.claim
    cells = list(dict.fromkeys(ruling.found.cells if ruling.found else about))
    if isinstance(claim, r.Used | r.Changed):
        seeds = isinstance(claim, r.Used) and claim.settings[0].key == "seeds"
        for file in [say.body.main] if say.body.main is not None else range(len(say.body.files)):
            yield say.setup(file)[-1 if seeds else 0]
    if isinstance(claim, r.Matched):
        yield say.fixed_form(Form.UNMATCHED)
        yield from (
            say.costs(f, own.design.methods[0].name) for f, own in enumerate(say.body.files) if own.design.costs
        )
    if not cells:
        return
    if sums_up(claim, say.body) or any(map(say.body.is_aggregate, cells)):
        yield from overview.on(claim, cells)
        if not (cells := [cell for cell in cells[:1] if not say.body.is_aggregate(cell)]):
            return
    first = cells[0]._replace(failed=None, without=())
    words = {getattr(node, "statistic", None) or getattr(node, "quality", None) for node in r.walk(claim)}
    if first.metric == FAILED.name:
        yield say.failed_runs(first)
    if r.Statistic.SEEDS in words:
        yield from say.setup(first.file)[-1:]
    if words.intersection(COUNTS):
        yield say.count(first)
    for best, names in ((False, ("worst", "worst_seed")), (True, ("best", "best_seed"))):
        if words.intersection(names) and len(cells) == 1:
            yield say.extreme_seed(first, best)
    if isinstance(claim, r.Has) and claim.quality in (r.Quality.WEAKEST, r.Quality.STRONGEST):
        yield say.level(first, Form[claim.quality.name])
    if isinstance(claim, r.Met) and first.key in say.body.files[first.file].samples:
        yield say.criterion(first)
    if len(cells) > 1 and first[3:] == cells[1][3:]:
        yield say.contrast(first, cells[1])
    if words.intersection(SPREADS) or any(isinstance(node, r.Every | r.Count) for node in r.walk(claim)):
        yield say.spread(first)
    yield say.level(first)
