"""A session's results in little room, with some of them picked out."""

from collections.abc import Collection
from functools import lru_cache

from rich.text import Text

from engine.evidence.results import Evidence, Key
from engine.presenting.display import cost_text, has_own_scales
from engine.text.phrases import capitalised
from engine.text.table import Table
from scout_tui.app.drawing import text
from scout_tui.app.drawing.dots import results_plot
from scout_tui.app.drawing.text import Lines
from scout_tui.layout import table_lines
from sessions.store import Saved

POINTER = "▸"
MOST_METRICS = 8


@lru_cache(maxsize=8)
def digest(saved: Saved, size: tuple[int, int], picked: frozenset[Key] = frozenset(), judged: bool = False) -> Lines:
    """As many metrics as fit whole, in their own order; what is picked gets its room first.

    `judged` adds whether the criterion is met.
    """
    evidence, (width, left) = saved.evidence, size
    design, wanted = evidence.design, {key.metric for key in picked}
    names = list(dict.fromkeys(metric.name for metric in (design.headline, *design.results)))
    costs = [counter.name for counter in design.costs if counter.in_summary or counter.name in wanted]
    names += sorted(costs, key=lambda name: name not in wanted)[:1]
    blocks: dict[str, Lines] = {}
    for name in sorted(names, key=lambda name: name not in wanted)[:MOST_METRICS]:
        if name in costs:
            block = _costs(evidence, costs, picked, width)
        else:
            block = _plot(evidence, name, picked, (width, size[1]), judged)
        if len(block) <= left or not blocks:
            blocks[name], left = block, left - len(block) - 1
    return text.sections(blocks[name] for name in names if name in blocks)


def _plot(evidence: Evidence, name: str, picked: Collection[Key], size: tuple[int, int], judged: bool) -> Lines:
    metric, (width, height) = evidence.design.metric(name), size
    every = list(evidence.measured(metric))
    own_scales = has_own_scales(evidence, metric)
    lead = {key.condition for key in picked} or {evidence.design.criterion_condition}
    methods = len(evidence.design.methods)
    # The title and column heads take two rows. So does the axis, unless each condition has one of its own.
    rows_left = height - 2 - (max((height - 2) // (methods + 1), 1) if own_scales else 2)
    most = rows_left // methods * methods if rows_left > methods else max(rows_left, 1)
    kept = set(sorted(every, key=lambda key: (key.condition not in lead, key not in picked))[:most])
    keys = [key for key in every if key in kept]
    plot = results_plot(evidence, keys, width - 2, judged=judged)
    lines, drawn = [], iter(plot.rows)
    for key, after in zip(keys, [*keys[1:], None], strict=False):
        lines.append(_pointed(next(drawn), key in picked))
        if own_scales and (after is None or after.condition != key.condition):
            lines.append(_pointed(next(drawn)))
    title = capitalised(metric.label) + f" ({len(keys)} of {len(every)} results)" * (len(keys) < len(every))
    return [text.line(title, "bold"), *map(_pointed, plot.head), *lines, *map(_pointed, plot.axis)]


def _costs(evidence: Evidence, counters: list[str], picked: Collection[Key], width: int) -> Lines:
    design = evidence.design
    methods = [method.name for method in design.methods]
    heads = [(own := design.metric(name)).short or own.label for name in counters]
    rows = [[method, *(cost_text(evidence, method, name) for name in counters)] for method in methods]
    head, *lines = table_lines(Table("", ["", *heads], rows), width - 2)
    used = {key.method for key in picked if key.metric in counters}
    return [
        text.line("Cost", "bold"),
        _pointed(text.line(head, text.FAINT)),
        *(_pointed(text.line(line), method in used) for line, method in zip(lines, methods, strict=True)),
    ]


def _pointed(line: Text, picked: bool = False) -> Text:
    pointed = Text.assemble(f"{POINTER} " if picked else "  ", line)
    pointed.stylize("bold" * picked)
    return pointed
