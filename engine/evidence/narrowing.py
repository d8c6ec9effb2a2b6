"""Part of a study, as evidence of its own."""

from collections.abc import Collection
from dataclasses import replace

from engine.errors import InputError
from engine.evidence.results import Evidence


def narrowed(
    evidence: Evidence, methods: Collection[str], conditions: Collection[str], metrics: Collection[str]
) -> Evidence:
    """Only the named methods, conditions and results. Where none of a kind is named, all are kept."""
    design = evidence.design

    def has(method: str, condition: str | None) -> bool:
        return (not methods or method in methods) and (not conditions or condition in (None, *conditions))

    samples = {key: sample for key, sample in evidence.samples.items() if has(key.method, key.condition)}
    present = [key for key in evidence.measured() if key in samples and (not metrics or key.metric in metrics)]
    if not present:
        raise InputError("the session has no result with all of those names")
    own_methods, own_conditions, own_metrics = map(set, zip(*present, strict=True))
    results = [metric for metric in design.results if metric.name in own_metrics]
    same_headline = results[0] == design.headline
    part = replace(
        evidence,
        design=replace(
            design,
            methods=tuple(method for method in design.methods if method.name in own_methods),
            conditions=tuple(condition for condition in design.conditions if condition.name in own_conditions),
            metrics=(*results, *(metric for metric in design.metrics if metric.role != "result")),
        ),
        samples=samples,
        failed_runs=tuple(run for run in evidence.failed_runs if has(run.method, None)),
        missing_runs=tuple(run for run in evidence.missing_runs if has(run.method, run.condition)),
        scales=evidence.scales if same_headline else {},
    )
    return part if same_headline and part.criterion_keys() else replace(part, criterion=None)
