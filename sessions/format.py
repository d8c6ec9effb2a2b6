"""Sessions to and from TOML text. The same session always gives the same bytes."""

from dataclasses import asdict
from typing import Any

import msgspec
import tomli
import tomli_w

from engine.errors import InputError
from engine.evidence.curve_summary import CurveSummary
from engine.evidence.design import Criterion
from engine.evidence.results import MissingRun, Origin
from engine.evidence.settings import Settings
from engine.labs import LABS
from engine.labs.lab import CRITERION, Lab
from engine.studies.session import ImportedRun, ImportedSession, LabSession, Session
from engine.text.phrases import listed
from sessions import old_notes, schema
from sessions.run_records import from_records, to_records
from sessions.schema import FORMAT


def dumps(session: Session) -> str:
    file = _lab_file(session) if isinstance(session, LabSession) else _imported_file(session)
    return tomli_w.dumps(msgspec.to_builtins(file), indent=2)


def loads(text: str) -> Session:
    if not text.strip():
        raise InputError("is empty")
    try:
        document = tomli.loads(text, parse_float=_float)
    except (ValueError, RecursionError) as error:
        raise InputError(f"is not valid TOML, or is cut short: {error}") from None
    _check_header(document)
    try:
        if document["lab"] == "imported":
            session: Session = _imported(msgspec.convert(document, schema.ImportedFile))
        else:
            session = _lab_session(msgspec.convert(document, schema.LabFile))
    except msgspec.ValidationError as error:
        raise InputError(str(error).replace("`$.", "`")) from None
    session.evidence.design.check_aliases(session.aliases)
    return session


def _float(text: str) -> float:
    """A Python call, so that the compiled parser lets the app's thread run while it reads a large file."""
    return float(text)


def _check_header(document: dict[str, Any]) -> None:
    version, lab = document.get("format"), document.get("lab")
    if type(version) is int and version > FORMAT:
        raise InputError(f"has format {version}, newer than this scout-tui reads ({FORMAT}); upgrade scout-tui")
    if version is None or lab is None:
        raise InputError("is not a scout-tui session: it has no `format` and `lab`")
    if type(version) is not int or version < 1:
        raise InputError(f"format must be a whole number from 1 to {FORMAT}, not {version!r}")
    if lab not in (known := [*LABS, "imported"]):
        raise InputError(f"lab must be {listed(known, last='or')}, not {lab!r}")
    if document.get("end") != {"complete": True}:
        raise InputError("is cut short: its closing [end] section is missing")


def stored_settings(lab: Lab, settings: Settings) -> dict[str, int | float | str | list[int]]:
    """Seeds are stored as they are typed, like "1-10", unless that would make a long line."""
    stored: dict[str, int | float | str | list[int]] = {}
    for setting in lab.settings:
        value = settings[setting.name]
        if isinstance(value, tuple):
            typed = setting.show(value)
            stored[setting.name] = typed if len(typed) <= 70 else list(value)
        else:
            stored[setting.name] = value
    return stored


def read_settings(lab: Lab, stored: dict[str, int | float | str | list[int]]) -> Settings:
    if odd := sorted(stored.keys() ^ lab.defaults.keys()):
        raise InputError(f"settings: {odd[0]} is {'not a setting of this lab' if odd[0] in stored else 'missing'}")
    settings = {}
    for setting in lab.settings:
        value = stored[setting.name]
        if isinstance(setting.default, int | float) and not isinstance(value, int | float):
            raise InputError(f"settings: {setting.name} must be a number, not {value!r}")
        settings[setting.name] = setting.parse(",".join(map(str, value)) if isinstance(value, list) else str(value))
    return settings


def _lab_file(session: LabSession) -> schema.LabFile:
    return schema.LabFile(
        format=1,
        lab=session.lab.name,
        round=session.round,
        round_selection="development" if session.evidence.picked_early else "planned",
        settings=stored_settings(session.lab, session.settings),
        criterion=schema.CriterionSection(**asdict(session.criterion)),
        origin=schema.OriginSection(**asdict(session.origin)) if session.origin else None,
        aliases=dict(session.aliases) or None,
        runs=to_records(session),
        end=schema.End(complete=True),
    )


def _lab_session(file: schema.LabFile) -> LabSession:
    lab = LABS[file.lab]
    settings = read_settings(lab, file.settings)
    lab.check_round(settings, file.round)
    CRITERION.parse(str(file.criterion.bar))
    runs = from_records(file.runs, [method.name for method in lab.methods], lab.simulate(settings), file.round)
    criterion = Criterion(file.criterion.bar, file.criterion.declared_before_run)
    origin = Origin(file.origin.file, file.origin.fingerprint, file.origin.attempt) if file.origin else None
    session = LabSession(lab, settings, file.round, criterion, runs, origin, file.aliases or {})
    if session.evidence.picked_early != (file.round_selection == "development"):
        raise InputError(f"round_selection cannot be {file.round_selection!r} for round {file.round}")
    return session


def _imported_file(session: ImportedSession) -> schema.ImportedFile:
    return schema.ImportedFile(
        format=3 if session.summary or session.scales else 2 if session.higher_is_better or session.missing_runs else 1,
        lab="imported",
        metrics=session.metrics,
        lower_is_better=session.lower_is_better,
        higher_is_better=session.higher_is_better,
        missing_runs=tuple(schema.MissingSection(**run._asdict()) for run in session.missing_runs),
        seeded=session.seeded,
        run_count=len(session.runs),
        condition_name=session.condition_name,
        step_name=session.step_name,
        step=session.step,
        summary=str(session.summary) if session.summary else None,
        scales=dict(session.scales) or None,
        notes=session.notes,
        criterion=schema.CriterionSection(**asdict(session.criterion)) if session.criterion else None,
        aliases=dict(session.aliases) or None,
        runs=[
            schema.RunSection(
                method=run.method,
                condition=run.condition,
                seed=run.seed,
                results=dict(run.results),
                steps=run.steps,
                curves=dict(run.curves) or None,
            )
            for run in session.runs
        ],
        end=schema.End(complete=True),
    )


def _imported(file: schema.ImportedFile) -> ImportedSession:
    _check_directions(file)
    _check_imported_runs(file)
    _check_scales(file)
    missing = tuple(MissingRun(run.method, run.condition, run.seed) for run in file.missing_runs)
    return ImportedSession(
        runs=tuple(
            ImportedRun(run.method, run.condition, run.seed, run.results, run.steps, run.curves or {})
            for run in file.runs
        ),
        metrics=file.metrics,
        lower_is_better=file.lower_is_better,
        higher_is_better=file.higher_is_better,
        missing_runs=missing or (old_notes.missing_runs(file) if file.format == 1 else ()),
        seeded=file.seeded,
        condition_name=file.condition_name,
        step_name=file.step_name,
        step=file.step,
        summary=None if file.summary is None else CurveSummary.parse(file.summary),
        scales=file.scales or {},
        criterion=Criterion(file.criterion.bar, file.criterion.declared_before_run) if file.criterion else None,
        notes=file.notes,
        aliases=file.aliases or {},
    )


def _check_directions(file: schema.ImportedFile) -> None:
    for key, names in (("lower_is_better", file.lower_is_better), ("higher_is_better", file.higher_is_better)):
        if stray := set(names) - set(file.metrics):
            raise InputError(f"{key} names {min(stray)!r}, which is not among the metrics")
    if both := set(file.lower_is_better) & set(file.higher_is_better):
        raise InputError(f"lower_is_better and higher_is_better both name {min(both)!r}")


def _check_scales(file: schema.ImportedFile) -> None:
    if not file.scales:
        return
    if odd := {str(run.condition) for run in file.runs} ^ file.scales.keys():
        raise InputError(f"scales must hold each condition and no other, unlike {min(odd)!r}")
    if flat := [name for name, (low, high) in file.scales.items() if low == high]:
        raise InputError(f"scales: {flat[0]!r} has the same value for 0 and for 1")


def _check_imported_runs(file: schema.ImportedFile) -> None:
    if len(file.runs) != file.run_count:
        raise InputError(f"holds {len(file.runs):,} runs, but {file.run_count:,} were imported")
    seen, steps, metrics = set(), dict[object, tuple[float, ...]](), set(file.metrics)
    for run in file.runs:
        name = f"{run.method} seed {run.seed}"
        if (identity := (run.method, run.condition, str(run.seed))) in seen:
            raise InputError(f"{name} is there twice")
        seen.add(identity)
        if run.results.keys() != metrics:
            raise InputError(f"{name}: results must hold {listed(file.metrics)}")
        if (run.condition is None) != (file.runs[0].condition is None):
            raise InputError(f"{name}: either every run has a condition or none has")
        shared = steps.setdefault(identity[:2], run.steps)
        if run.steps != shared or any(len(curve) != len(shared) for curve in (run.curves or {}).values()):
            raise InputError(f"{name}: its curve does not have the same steps as the method's other runs")
