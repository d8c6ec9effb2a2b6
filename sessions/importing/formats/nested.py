"""Nested objects and lists, from JSON or from arrays, as rows.

An object whose keys are headings is a record. Any other is keyed by names, which go into a column `key 1`, `key 2` and
so on. A list of lists is melted, with a column for each axis.
"""

import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from engine.errors import InputError
from sessions import disk
from sessions.importing import vocabulary
from sessions.importing.formats.source import blaming, read_source
from sessions.importing.loggers import logger_of
from sessions.importing.sheet import Column, Sheet

SIZE_LIMIT = 128 * disk.MIB
MOST_CELLS = 30_000_000
UNIX_TIME = 1e9
NESTING = {dict, list}
ROLE_KEYS = {key for role in (*vocabulary.ROLES, "step") for key in vocabulary.HEADINGS[role]}

Record = dict[str, Any]


def read_json(path: Path, encoding: str | None) -> Sheet:
    source = read_source(path, SIZE_LIMIT, encoding)
    with blaming(path, "JSON", ValueError, RecursionError):
        documents = list(_documents(source.utf8.decode()))
        return source.marking(sheet_of(path, documents[0] if len(documents) == 1 else documents))


def _documents(text: str) -> Iterator[Any]:
    """One, or one a line. Python's own parser takes the NaN that Python's loggers write."""
    decoder, end = json.JSONDecoder(), 0
    while (start := json.decoder.WHITESPACE.match(text, end).end()) < len(text):  # type: ignore[attr-defined]
        document, end = decoder.raw_decode(text, start)
        yield document


def sheet_of(path: Path, document: Any) -> Sheet:
    records, headings = [], dict[str, Any]()
    for record in _records(_from_a_library(document), depth=1):
        records.append(record)
        headings |= record
        if len(records) * len(headings) > MOST_CELLS:
            raise InputError(f"makes more than the limit of {MOST_CELLS:,} cells")
    columns = [
        Column.of(name, [record.get(name) for record in records], invented=name.startswith(("key ", "axis ")))
        for name in headings
    ]
    if not columns:
        raise InputError("holds no values")
    return Sheet(path, columns, np.arange(1, len(records) + 1), unit="entry")


def _from_a_library(document: Any) -> Any:
    """The ways in which pandas and TensorBoard write a table, as records."""
    match document:
        case {"schema": _, "data": list(records)}:
            return records
        case {"columns": list(header), "data": list(rows)}:
            return [dict(zip(map(str, header), row, strict=True)) for row in rows]
        case [[float(time), int(), _], *_] if time > UNIX_TIME:
            return [dict(zip(("Wall time", "Step", "Value"), row, strict=True)) for row in document]
        case dict() if _is_record(document) and all(map(_is_numbered, document.values())):
            return {name: list(column.values()) for name, column in document.items()}
        case dict() if _is_numbered(document) and all(isinstance(own, dict) for own in document.values()):
            records = list(document.values())
            return records if all(ROLE_KEYS.intersection(map(vocabulary.key_of, own)) for own in records) else document
    return document


def _is_numbered(value: Any) -> bool:
    return isinstance(value, dict) and all(key.isdigit() for key in value)


def _is_record(value: dict[str, Any]) -> bool:
    return len({isinstance(own, dict | list) for own in value.values()}) > 1 or any(
        isinstance(own, str) or _is_axis(name) or (vocabulary.is_measure(name) and not vocabulary.is_method(name))
        for name, own in islice(value.items(), 100)
    )


def _is_axis(name: str) -> bool:
    return not ROLE_KEYS.isdisjoint({vocabulary.key_of(name), vocabulary.key_of(name).removesuffix("s")})


def _rank(value: Any) -> int:
    """How deep lists of plain values go; -1 where an object is met."""
    if isinstance(value, list):
        inner = _rank(value[0]) if value else 0
        return inner if inner < 0 else inner + 1
    return -1 if isinstance(value, dict) else 0


def _records(value: Any, depth: int, name: str = "score") -> Iterator[Record]:
    if _rank(value) >= 0:
        yield from _melted({name: value}, {})
    elif isinstance(value, list):
        for item in value:
            yield from _fields(item, depth) if isinstance(item, dict) else _records(item, depth, name)
    elif _is_record(value):
        yield from _fields(value, depth)
    else:
        for key, own in value.items():
            yield from ({f"key {depth}": key} | record for record in _records(own, depth + 1, name))


def _fields(record: Record, depth: int) -> Iterator[Record]:
    """The rows of a record. Its plain values go into each."""
    if NESTING.isdisjoint(map(type, record.values())):
        yield record
        return
    ranks = {name: _rank(own) for name, own in record.items()}
    plain = {name: record[name] for name, rank in ranks.items() if rank == 0}
    arrays = {name: record[name] for name, rank in ranks.items() if rank > 0 and record[name]}
    tables = {}
    for name, own in ((name, record[name]) for name, rank in ranks.items() if rank < 0):
        if isinstance(own, dict) and (_is_record(own) or not _holds_results(name)):
            plain |= dict(_flat(own, f"{name}."))
        else:
            tables[name] = own
    if tables:
        for name, own in tables.items():
            inner = _records(own, depth, name if vocabulary.is_measure(name) else "score")
            yield from (plain | row for row in inner)
    elif any(vocabulary.is_score(name) for name in plain):  # its lists are then details of that score
        yield plain
    else:
        yield from (plain | row for row in _arrays(arrays, depth))


def _holds_results(name: str) -> bool:
    return vocabulary.is_measure(name) or _is_axis(name) or name in ("data", "runs")


def _flat(value: dict[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    for name, own in value.items():
        if isinstance(own, dict):
            yield from _flat(own, f"{prefix}{name}.")
        elif not isinstance(own, list):
            yield prefix + name, own


def _arrays(arrays: Record, depth: int) -> Iterator[Record]:
    """Lists side by side. Those like `steps` or `tasks` label the axes of the others."""
    axes = {name: own for name, own in arrays.items() if _is_axis(name) and _rank(own) == 1}
    values = {name: own for name, own in arrays.items() if name not in axes}
    if any(map(vocabulary.is_measure, values)) or len(values) < 2 or vocabulary.role_of(values) is None:
        yield from _melted(values, axes)
    else:
        for name, own in values.items():
            yield from ({f"key {depth}": name} | row for row in _melted({"score": own}, axes))


def _melted(values: Record, axes: Record) -> Iterator[Record]:
    arrays = {name: np.array(own, dtype=object) for name, own in values.items()}
    lead = next(iter(vocabulary.ranked(list(arrays), of_a_log=False)), None)
    shape = () if lead is None else arrays[lead].shape
    arrays = {name: array for name, array in arrays.items() if array.shape == shape}
    if lead and arrays[lead].size and isinstance(arrays[lead].flat[0], list):
        raise InputError("holds lists of unequal length in one list, which do not make a table")
    labels: list[Record] = [{} for _ in shape]
    for name, own in axes.items():
        fitting = [place for place, size in enumerate(shape) if size == len(own)]
        if len(fitting) > 1 and not logger_of((*axes, *values)).name:
            continue  # which axis it labels is then a question for the user
        for place in fitting[:1]:
            labels[place][name if vocabulary.key_of(name) in ROLE_KEYS else name.removesuffix("s")] = own
    if len(shape) > 1:
        labels = [own or {f"axis {place + 1}": range(1, shape[place] + 1)} for place, own in enumerate(labels)]
    for index in np.ndindex(shape):
        named = {name: own[at] for axis, at in zip(labels, index, strict=True) for name, own in axis.items()}
        yield named | {name: array[index] for name, array in arrays.items()}
