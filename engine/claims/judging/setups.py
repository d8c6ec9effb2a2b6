"""Rules on what is said of the study itself."""

from engine.claims.body import Body
from engine.claims.findings import Verdict
from engine.claims.judging.rulings import Ruling, either
from engine.claims.notation import readings as r
from engine.claims.scopes import Untied, has_setting
from engine.evidence.results import Evidence
from engine.presenting import notices


def rule_used(claim: r.Used, body: Body) -> Ruling:
    """`seeds=7|19` is one list; for any other setting, each value was used somewhere."""
    wanted = [(p.key or "", (",".join(p.names),) if p.key == "seeds" else p.names) for p in claim.settings]
    held = [
        [[has_setting(body, file, key, value) for value in values] for key, values in wanted]
        for file in range(len(body.files))
    ]
    held = [file for file in held if all(None not in values for values in file)]
    if not held:
        raise Untied(f"no session has a setting called {' or '.join(key for key, _ in wanted)}")
    fitting = [file for file in held if all(map(any, file))]
    each_value = all(any(files) for values in zip(*fitting, strict=True) for files in zip(*values, strict=True))
    return Ruling(either(bool(fitting) and each_value and not (claim.everywhere and fitting != held)), claim)


def differing(body: Body) -> frozenset[str]:
    seeds = {frozenset(seed for key in file.measured() for seed in file.samples[key].seeds) for file in body.files}
    return body.varied | ({"seeds"} if len(seeds) > 1 else set())


def rule_changed(claim: r.Changed, body: Body) -> Ruling:
    names = {name.replace("-", "_") for name in claim.settings}
    if unknown := sorted(names - {*body.settings, "round", "seeds", "step", "summary"}):
        raise Untied(f"no session has a setting called {unknown[0]}")
    if len(body.files) < 2:
        raise Untied("there is only one session, so nothing can differ")
    return Ruling(either(names == differing(body) if claim.only else names <= differing(body)), claim)


def rule_matched(claim: r.Matched, body: Body, negated: bool) -> Ruling:
    files = [file for index, file in enumerate(body.files) if file.design.costs and body.main in (None, index)]
    if not files:
        raise Untied("the evidence has no counters of data or cost")
    holds = [_matched(file, claim.resource) != negated for file in files]
    return Ruling(Verdict.OVERCLAIMED if any(holds) and not all(holds) else either(all(holds)), claim)


def _matched(evidence: Evidence, resource: r.Resource) -> bool:
    if resource is r.Resource.COST:
        return not notices.costs_differ(evidence)
    first, *others = (sample for key, sample in evidence.samples.items() if key.metric == "episodes")
    alike = resource is r.Resource.EPISODES or len({method.supervision for method in evidence.design.methods}) == 1
    return alike and all(first.same_as(other) for other in others)
