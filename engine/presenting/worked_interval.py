"""An interval worked out step by step, from the code that computes it."""

from engine.evidence.results import Sample
from engine.statistics import intervals
from engine.text.table import Table


def interval_working(sample: Sample) -> list[Table]:
    found, values = sample.estimate, sample.values.tolist()
    squares = [(value - found.mean) ** 2 for value in values]
    rows = [
        (str(seed), f"{value:.6g}", f"{value - found.mean:+.4g}", f"{square:.4g}")
        for seed, value, square in zip(sample.seeds, values, squares, strict=True)
    ]
    seeds = Table("The values", ("seed", "value", "value - mean", "squared"), rows)
    if found.interval is None:
        note = "One seed shows no spread, so it has no interval."
        return [Table("The value", ("seed", "value"), [rows[0][:2]], notes=[note])]
    n = found.n
    steps = {
        f"mean = {sum(values):.6g} / {n}": found.mean,
        f"spread (sd) = sqrt({sum(squares):.4g} / {n - 1})": intervals.deviation(sample.values),
        f"standard error = sd / sqrt({n})": found.error,
        f"t, for 95% with {n - 1} degrees of freedom": intervals.t_quantile(found.df),
        "margin = t x standard error": found.margin,
        "low = mean - margin": found.interval[0],
        "high = mean + margin": found.interval[1],
    }
    note = (
        f"t is {intervals.t_quantile(2):.2f} for 3 seeds, {intervals.t_quantile(9):.2f} for 10 and "
        f"{intervals.t_quantile(99):.2f} for 100: "
        "with few seeds the sd is itself a rough guess, and the interval pays for that."
    )
    return [
        Table("The steps", ("step", "result"), [(step, f"{value:.6g}") for step, value in steps.items()], notes=[note]),
        seeds,
    ]
