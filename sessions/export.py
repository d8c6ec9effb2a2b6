"""Results for other programs: JSON, CSV and Markdown."""

import csv
import io
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import asdict
from itertools import product
from typing import Any

from engine.evidence.benchmark import benchmark
from engine.evidence.results import Evidence, Key
from engine.presenting import summaries
from engine.presenting.comparison import DIFFERENT_TASKS, Comparison
from engine.presenting.diff import Diff
from engine.progress import Progress, part, unwatched
from engine.statistics.aggregates import Bootstrapped
from engine.statistics.intervals import Estimate
from engine.studies.session import LabSession
from engine.text.markup import markdown_table
from engine.text.phrases import printable
from sessions.run_records import to_records
from sessions.store import Saved


def as_json(data: object) -> str:
    """JSON in plain ASCII, so that no name can steer a terminal."""
    return json.dumps(data, allow_nan=False).replace("\x7f", "\\u007f") + "\n"


def session_json(saved: Saved, progress: Progress = unwatched) -> str:
    session, evidence = saved.session, saved.evidence
    if isinstance(session, LabSession):
        runs = to_records(session)
    else:
        short = set(evidence.missing_runs)
        runs = [
            {"method": run.method, "condition": run.condition, "seed": run.seed}
            | {"status": "failed" if (run.method, run.condition, run.seed) in short else "ok", "results": run.results}
            for run in session.runs
        ]
    compared = summaries.compare(evidence, None, True, part(progress, 0, 2))
    return as_json(
        {
            "lab": evidence.design.name,
            "settings": evidence.settings,
            "round": evidence.round,
            "criterion": evidence.criterion and asdict(evidence.criterion),
            "development_selection": evidence.picked_after_looking,
            "origin": evidence.origin and asdict(evidence.origin),
            "replays": evidence.doubt is None if isinstance(session, LabSession) else None,
            "notes": [*filter(None, [evidence.doubt]), *evidence.notes],
            "metrics": [
                {"name": metric.name, "lower_is_better": metric.lower_is_better if metric.direction_known else None}
                for metric in evidence.design.results
            ],
            "missing_runs": [run._asdict() for run in evidence.missing_runs],
            "runs": runs,
            "results": _results_by_seed(evidence),
            "comparisons": list(map(_comparison, compared)),
        }
        | _over_conditions(evidence, part(progress, 1, 2))
    )


def diff_json(diff: Diff, progress: Progress = unwatched) -> str:
    tests = diff.tests(progress=progress)
    return as_json(
        {
            "settings": [{"name": name, "a": a, "b": b} for name, (a, b) in diff.settings.items()],
            "confounded": diff.confounded,
            "results": [
                key._asdict()
                | {"a": diff.a.samples[key].estimate.mean, "b": diff.b.samples[key].estimate.mean}
                | {"difference": gap.mean, **_ends(gap), "paired": gap.paired, "p": tests[key].p}
                for key, gap in diff.results.items()
            ],
            "notes": [*filter(None, [diff.a.doubt, diff.b.doubt]), *diff.cautions(), *diff.run_changes()],
        }
    )


def comparison_json(sessions: Sequence[Saved], tasks: Sequence[Comparison]) -> str:
    varied = dict.fromkeys(name for task in tasks for name in task.varied)
    files = [saved.evidence for saved in sessions]
    whole = [{"lab": file.design.name, "round": file.round, **file.settings} for file in files]
    return as_json(
        {
            "files": [str(saved.path) for saved in sessions],
            "settings": [
                {"name": name, "values": [own.get(name) for own in whole]}
                for name in (*["lab"] * (len(tasks) > 1), *varied)
            ],
            "confounded": len(tasks) > 1 or tasks[0].confounded,
            "results": [
                {"file": str(saved.path)} | result for saved in sessions for result in _results_by_seed(saved.evidence)
            ],
            "notes": [
                *filter(None, (file.doubt for file in files)),
                *[DIFFERENT_TASKS] * (len(tasks) > 1),
                *(note for task in tasks for note in task.cautions()),
            ],
        }
    )


def results_csv(saved: Saved, progress: Progress = unwatched) -> str:
    evidence = saved.evidence
    doubt = {"warning": evidence.doubt} if evidence.doubt else {}
    rows = [_result(evidence, key) | doubt for key in evidence.measured()]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(rows[0])
    writer.writerows([_inert(cell) if isinstance(cell, str) else cell for cell in row.values()] for row in rows)
    return text.getvalue()


def results_markdown(saved: Saved, progress: Progress = unwatched) -> str:
    evidence = saved.evidence
    warning = ["**This file does not replay, so its figures cannot be trusted.**\n"] if evidence.doubt else []
    return "\n".join([*warning, markdown_table(summaries.for_report(evidence, evidence.design.results))])


EXPORTS: dict[str, Callable[[Saved, Progress], str]] = {
    "json": session_json,
    "csv": results_csv,
    "md": results_markdown,
}


def _inert(cell: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    return f"'{printable(cell)}" if re.match(r"\s*[=+\-@]", cell) else printable(cell)


def _ends(found: Estimate | Bootstrapped) -> dict[str, float | None]:
    low, high = found.interval or (None, None)
    return {"low": low, "high": high}


def _result(evidence: Evidence, key: Key) -> dict[str, Any]:
    sample = evidence.samples[key]
    extremes = {"min": float(sample.values.min()), "max": float(sample.values.max())}
    return key._asdict() | {"n": sample.estimate.n, "mean": sample.estimate.mean} | _ends(sample.estimate) | extremes


def _results_by_seed(evidence: Evidence) -> list[dict[str, Any]]:
    return [
        _result(evidence, key) | {"values": evidence.samples[key].values.tolist(), "seeds": evidence.samples[key].seeds}
        for key in evidence.measured()
    ]


def _comparison(pair: summaries.Comparison) -> dict[str, Any]:
    return {
        "a": pair.a.method,
        "b": pair.b.method,
        "condition": pair.a.condition,
        "metric": pair.a.metric,
        "difference": pair.gap.mean,
        **_ends(pair.gap),
        "paired": pair.gap.paired,
        "p": pair.test and pair.test.p,
    }


def _over_conditions(evidence: Evidence, progress: Progress) -> dict[str, list[dict[str, Any]]]:
    found: dict[str, list[dict[str, Any]]] = {"benchmarks": [], "aggregates": [], "improvement": [], "wins": []}
    for index, metric in enumerate(evidence.design.results):
        if (suite := benchmark(evidence, metric)) is None:
            continue
        suite.work_out(part(progress, index, len(evidence.design.results)))
        found["benchmarks"].append(
            {"metric": metric.name, "conditions": suite.conditions, "left_out": suite.left_out}
            | {"scale": suite.scale and suite.scale.kind, "not_averaged": suite.obstacle()}
        )
        for method, statistic in product(suite.methods, suite.statistics):
            figure = suite.aggregate(method, statistic)
            named = {"method": method, "metric": metric.name, "statistic": statistic}
            found["aggregates"].append({**named, "value": figure.value, **_ends(figure)})
        for a, b in suite.pairs():
            chance, named = suite.improvement(a, b), {"a": a, "b": b, "metric": metric.name}
            found["improvement"].append({**named, "probability": chance.value, **_ends(chance)})
            by_means = suite.record(a, b, by_means=True)._asdict()
            found["wins"].append({**named, **suite.record(a, b)._asdict(), "by_means": by_means})
    return found
