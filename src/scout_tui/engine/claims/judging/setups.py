"""Rules on what is said of the study itself."""

from itertools import combinations

from scout_tui.engine import notices
from scout_tui.engine.claims.body import Body
from scout_tui.engine.claims.claims import Changed, Matched, Setup, Tally
from scout_tui.engine.claims.findings import Verdict
from scout_tui.engine.claims.judging.rulings import Ground, Ruling, either
from scout_tui.engine.settings import Value, same_value


def _everywhere(holds: list[bool]) -> Verdict:
    return Verdict.SUPPORTED if holds and all(holds) else Verdict.OVERCLAIMED if any(holds) else Verdict.CONTRADICTED


def rule_setup(claim: Setup, body: Body) -> Ruling:
    def has(file: int, name: str, value: Value) -> bool:
        if name == "seeds" and name not in body.files[file].settings and isinstance(value, tuple):
            return all(set(sample.seeds) == set(value) for sample in body.files[file].samples.values())
        return same_value(body.setting(file, name), value)

    files = [
        file
        for file in claim.files
        if all(name == "seeds" or body.setting(file, name) is not None for name, _ in claim.stated)
    ]
    if not files:
        return Ruling(Verdict.UNCHECKED, claim, Ground.NOT_DEFINED)
    holds = [all(has(file, *stated) for stated in claim.stated) for file in files]
    return Ruling(either(all(holds) if claim.every else any(holds)), claim)


def count_tests(body: Body) -> int:
    """One for each pair of methods in each condition and file, on the headline metric."""
    return sum(len(list(file.pairs(file.design.headline))) for file in body.files)


def rule_tally(claim: Tally, body: Body) -> Ruling:
    scope = claim.scope
    runs = {
        (cell.file, cell.key.method, cell.key.condition if body.files[cell.file].round is None else None): len(
            body.sample(cell).seeds
        )
        for cell in body.cells(scope)
    }
    count = {
        "methods": len(body.methods),
        "conditions": len(body.conditions),
        "sessions": len(body.files),
        "runs": sum(runs.values()),
        "tests": count_tests(body),
        "changed settings": len(body.varied),
    }[claim.what]
    right = claim.count == count
    # How many tests an author ran is theirs to say; the files know only how many they hold.
    verdict = Verdict.UNCHECKED if claim.what == "tests" and not right else either(right)
    return Ruling(verdict, claim, found=(count,))


def rule_changed(claim: Changed, body: Body) -> Ruling:
    varied = set(body.varied)
    if len({frozenset(sample.seeds) for file in body.files for sample in file.samples.values()}) > 1:
        varied.add("seeds")
    if not all(sample.seeded for file in body.files for sample in file.samples.values()):
        return Ruling(Verdict.UNCHECKED, claim, Ground.NOT_DEFINED)
    right = (
        claim.names.isdisjoint(varied)
        if not claim.differ
        else claim.names == varied
        if claim.only
        else claim.names <= varied
    )
    return Ruling(either(right), claim)


def rule_matched(claim: Matched, body: Body) -> Ruling:
    holds = []
    for file in claim.files:
        evidence = body.files[file]
        if not evidence.design.costs:
            return Ruling(Verdict.UNCHECKED, claim, Ground.NOT_DEFINED)
        same = all(a.supervision == b.supervision for a, b in combinations(evidence.design.methods, 2))
        holds.append((same if claim.what == "supervision" else not notices.costs_differ(evidence)) == claim.same)
    return Ruling(_everywhere(holds), claim)
