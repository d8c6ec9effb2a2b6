"""Intervals on a number line: the dot plot, and a claim against its evidence."""

import math
from collections import Counter

from rich.text import Text

from engine.claims.findings import Picture
from engine.evidence.design import Metric
from engine.evidence.results import Evidence, Key
from engine.presenting import notices
from engine.presenting.display import decimals_for, key_text
from engine.statistics import intervals
from engine.text.phrases import fixed, places, printable
from scout_tui.app.drawing.text import Lines, colour, line, paragraph


class Scale:
    def __init__(self, values: list[float], width: int, margin: float = 0.04) -> None:
        low, high = min(values), max(values)
        pad = (high - low) * margin or abs(low) * 0.05 or 0.5
        self.low, self.high, self.width = low - pad, high + pad, max(width, 10)

    def column(self, value: float) -> int:
        share = (min(max(value, self.low), self.high) - self.low) / (self.high - self.low)
        return round(share * (self.width - 1))

    def blank(self, bar: float | None = None) -> list[str]:
        cells = [" "] * self.width
        if bar is not None:
            cells[self.column(bar)] = "┆"
        return cells

    def interval(self, cells: list[str], ends: tuple[float, float], mean: float | None, stroke: str = "─") -> str:
        first, last = (self.column(end) for end in ends)
        cells[first : last + 1] = [cell if cell != " " else stroke for cell in cells[first : last + 1]]
        cells[first], cells[last] = "[", "]"
        if mean is not None or first == last:
            cells[self.column(ends[0] if mean is None else mean)] = "◆" if mean is not None else stroke
        return "".join(cells)

    def labels(self, values: list[float], decimals: int) -> str:
        """Each value under its place, the earlier ones first where they would collide."""
        cells = self.blank()
        for value in values:
            text = fixed(value, decimals)
            start = min(max(self.column(value) - len(text) // 2, 0), self.width - len(text))
            if not "".join(cells[max(start - 1, 0) : start + len(text) + 1]).strip():
                cells[start : start + len(text)] = text
        return "".join(cells)


def dot_plot(evidence: Evidence, metric: Metric, width: int) -> Lines:
    keys = list(evidence.measured(metric))
    bar = evidence.criterion.bar if evidence.criterion and metric == evidence.design.headline else None
    # Unbounded scores have a scale of their own in each condition.
    groups = (
        [keys]
        if metric.bounds
        else [[key for key in keys if key.condition == name] for name in evidence.design.condition_names]
    )
    indent = min(max(len(key_text(key)) for key in keys), width // 3) + 1
    lines = [part for group in groups if group for part in _dots(evidence, metric, group, bar, indent, width - indent)]
    pooled = [evidence.samples[key] for key in keys if evidence.samples[key].pooled]
    legend = "● a seed (2-9, +: several)  [─◆─] mean and 95% interval" + "  ┆ criterion" * (bar is not None)
    if pooled:
        legend += f"  [==] {notices.pooled(pooled)}"
    return paragraph(legend, width, "italic") + lines


def _dots(evidence: Evidence, metric: Metric, keys: list[Key], bar: float | None, indent: int, width: int) -> Lines:
    samples = [evidence.samples[key] for key in keys]
    ends = [float(end) for s in samples for end in (s.values.min(), s.values.max(), *(s.estimate.interval or ()))]
    scale = Scale(ends + ([] if bar is None else [bar]), width)
    methods, lines = [method.name for method in evidence.design.methods], []
    for key, sample in zip(keys, samples, strict=True):
        dots, found = scale.blank(bar), sample.estimate
        for column, count in Counter(map(scale.column, sample.values.tolist())).items():
            dots[column] = "●" if count == 1 else str(count) if count < 10 else "+"
        rows = [(printable(key_text(key))[: indent - 1], "".join(dots))]
        rows.append(("", scale.interval(scale.blank(bar), found.interval or (found.mean, found.mean), found.mean)))
        if sample.pooled:
            rows.append(("  pooled", scale.interval(scale.blank(bar), intervals.wilson(*sample.pooled), None, "=")))
        lines += [Text.assemble(label.ljust(indent), (row, colour(methods.index(key.method)))) for label, row in rows]
    marks = [*([] if bar is None else [bar]), min(ends), max(ends), (min(ends) + max(ends)) / 2]
    return [*lines, line(" " * indent + scale.labels(marks, decimals_for(evidence, metric)))]


def claim_picture(picture: Picture, width: int, style: str) -> Lines:
    """The measured interval above the range that the sentence claims."""
    bounds = [end for end in picture.claimed if math.isfinite(end)]
    scale = Scale([*picture.interval, *bounds], width - 9, margin=0.3)
    measured = scale.interval(scale.blank(), picture.interval, picture.mean)
    first, last = (scale.column(end) for end in picture.claimed)
    claimed = scale.blank()
    claimed[first : last + 1] = "═" * (last + 1 - first)
    for column, end, open_ in ((first, picture.claimed[0], "<"), (last, picture.claimed[1], ">")):
        claimed[column] = "│" if math.isfinite(end) else open_
    shown = [sum(bounds) / 2] if len(bounds) == 2 and last - first < 8 else bounds
    decimals = min(places([(scale.high - scale.low) * 2]), 6)
    return [
        Text.assemble("measured ", (measured, style)),
        line("claimed  " + "".join(claimed)),
        line(" " * 9 + scale.labels([*shown, *picture.interval], decimals)),
    ]
