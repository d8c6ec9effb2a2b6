"""A lab's columns over seeds, to and from one record for each run."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from engine.errors import InputError
from engine.evidence.settings import seeds_of
from engine.labs.simulation import FAILED_IN, Columns, Field, Runs, Simulation
from engine.studies.session import LabSession
from sessions.schema import Count, Number

Record = dict[str, Any]
FAILURE = FAILED_IN.partition(".")[0]


def to_records(session: LabSession) -> list[Record]:
    records = []
    for method, columns in session.runs.items():
        rows: list[Record] = [{"method": method, "seed": seed, "status": "ok"} for seed in seeds_of(session.settings)]
        for name, column in columns.items():
            group, _, leaf = name.rpartition(".")
            for row, value in zip(rows, column.tolist(), strict=True):
                (row.setdefault(group, {}) if group else row)[leaf] = value
        for row in rows:
            if (failure := row.pop(FAILURE, None)) and failure["round"]:
                row |= {"status": "failed", FAILURE: failure}
        records += rows
    return records


def from_records(records: list[Record], methods: list[str], simulation: Simulation, round_: int) -> Runs:
    by_run = {(str(record.get("method")), str(record.get("seed"))): _flat(record) for record in records}
    expected = [(method, str(seed)) for method in methods for seed in simulation.seeds]
    if missing := next((run for run in expected if run not in by_run), None):
        raise InputError("the run of {} seed {} is missing".format(*missing))
    if len(records) != len(expected):
        raise InputError(f"holds {len(records):,} runs, but its settings make {len(expected):,}")
    return {
        method: _columns([by_run[method, str(seed)] for seed in simulation.seeds], simulation.fields(method, round_))
        for method in methods
    }


def _flat(record: Record) -> Record:
    flat = {}
    for name, value in record.items():
        if isinstance(value, dict):
            flat.update({f"{name}.{leaf}": inner for leaf, inner in value.items()})
        else:
            flat[name] = value
    return flat


def _columns(rows: list[Record], fields: Mapping[str, Field]) -> Columns:
    blank = {
        name: np.zeros(field.shape, field.kind).tolist()
        for name, field in fields.items()
        if name.startswith(FAILURE + ".")
    }
    names = {"method", "seed", "status", *fields}
    for row in rows:
        if row.get("status") != ("failed" if row.get(FAILED_IN) else "ok"):
            raise InputError(f'{_run(row)}: status must be "ok", or "failed" with the round of the failure')
        if row["status"] == "ok":
            row.update(blank | row)
        if row.keys() != names:
            odd = min(names ^ row.keys())
            raise InputError(f"{_run(row)}: {odd} is {'missing' if odd in names else 'not part of the format'}")
    return {name: _column(rows, name, field) for name, field in fields.items()}


def _column(rows: list[Record], name: str, field: Field) -> NDArray[Any]:
    entry: Any = Number if field.kind is float else Count
    for size in reversed(field.shape):
        entry = Annotated[list[entry], msgspec.Meta(min_length=size, max_length=size)]
    try:
        return np.array(msgspec.convert([row[name] for row in rows], list[entry]), dtype=field.kind)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$[")
        raise InputError(f"{_run(rows[int(place.partition(']')[0])])}: {name}: {cause}") from None


def _run(row: Record) -> str:
    return f"{row['method']} seed {row['seed']}"
