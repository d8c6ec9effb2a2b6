"""Parquet, Excel workbooks, NumPy's arrays and TensorBoard's event files."""

import io
import struct
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from engine.errors import InputError
from engine.text.phrases import listed
from sessions import disk
from sessions.importing.formats import grid, nested
from sessions.importing.formats.delimited import SIZE_LIMIT
from sessions.importing.formats.source import blaming
from sessions.importing.sheet import Column, Sheet

RECORD_HEAD = struct.Struct("<QI")
"""An event's length and that length's checksum. The event and its own checksum follow."""
TENSOR_TYPES = {1: "<f4", 2: "<f8", 3: "<i4", 9: "<i8"}


def read_parquet(path: Path) -> Sheet:
    from pyarrow import parquet

    data = disk.read_bytes(path, SIZE_LIMIT)
    with blaming(path, "Parquet", pa.ArrowException, OSError):
        file = parquet.ParquetFile(pa.BufferReader(data))
        _check_cells(file.metadata.num_rows * file.metadata.num_columns)
        table = file.read().flatten()
        columns = [
            Column(name, cells if _is_number(cells.type) else cells.cast(pa.string()), name.startswith("__index"))
            for name, cells in zip(table.column_names, table.columns, strict=True)
            if not pa.types.is_nested(cells.type) and not pa.types.is_binary(cells.type)
        ]
        return Sheet(path, columns, np.arange(1, len(table) + 1), unit="row")


def _is_number(kind: pa.DataType) -> bool:
    return bool(pa.types.is_integer(kind) or kind in (pa.float32(), pa.float64()))


def _check_cells(count: int) -> None:
    if count > nested.MOST_CELLS:
        raise InputError(f"holds more than the limit of {nested.MOST_CELLS:,} cells")


def _check_unpacked(data: bytes) -> None:
    if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > nested.SIZE_LIMIT:
        raise InputError(f"unpacks to more than the limit of {nested.SIZE_LIMIT // disk.MIB} MiB")


def read_arrays(path: Path) -> Sheet:
    data = disk.read_bytes(path, nested.SIZE_LIMIT)
    complaints = (ValueError, EOFError, MemoryError, zipfile.BadZipFile, zlib.error)
    with blaming(path, "plain arrays (pickled objects are never loaded)", *complaints):
        loaded = np.load(io.BytesIO(data), allow_pickle=False)
        if isinstance(loaded, np.ndarray):
            loaded = {"score": loaded}
        else:
            _check_unpacked(data)
        arrays = {
            "score" if name == "arr_0" and len(loaded) == 1 else name: np.asarray(loaded[name]) for name in loaded
        }
        _check_cells(sum(array.size for array in arrays.values()))
        decoded = {name: array.astype(str) if array.dtype.kind == "S" else array for name, array in arrays.items()}
        return nested.sheet_of(path, {name: array.tolist() for name, array in decoded.items()})


def read_workbook(path: Path) -> Sheet:
    """The pages that hold numbers. Where there are several, their names are a column, `sheet`."""
    from python_calamine import CalamineError, CalamineWorkbook

    data = disk.read_bytes(path, nested.SIZE_LIMIT)
    with blaming(path, "an Excel workbook", CalamineError, zipfile.BadZipFile):
        _check_unpacked(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        pages: dict[str, list[list[str]]] = {}
        for name in book.sheet_names:
            page = book.get_sheet_by_name(name, load_merged_cells=True)
            rows = page.to_python(skip_empty_area=False)
            for (top, left), (bottom, _) in page.merged_cell_ranges:
                for row in rows[top + 1 : bottom + 1]:  # a name that is merged downwards holds for each row
                    row[left : left + 1] = [
                        cell if isinstance(cell, str) else "" for cell in rows[top][left : left + 1]
                    ]
            if any(isinstance(cell, float | int) for row in rows[: grid.TOP_ROWS] for cell in row) or not pages:
                pages[name] = [[_typed(cell) for cell in row] for row in rows]
        sheets = {name: sheet for name, rows in pages.items() if (sheet := _page(path, rows))}
        if not sheets:
            raise InputError("holds no table of numbers")
        return _stacked(sheets)


def _typed(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _page(path: Path, rows: list[list[str]]) -> Sheet | None:
    top = [(line, cells) for line, cells in enumerate(rows, 1) if grid.holds_data(cells)][: grid.TOP_ROWS]
    if len(top) < 2:
        return None
    line, header = grid.header_of(top)
    columns = [Column.of(name, [row[place] for row in rows[line:]]) for place, name in enumerate(header)]
    sheet = grid.tidied(Sheet(path, columns, np.arange(line + 1, len(rows) + 1), unit="row"))
    return sheet if any(column.is_numeric for column in sheet.columns) else None


def _stacked(sheets: dict[str, Sheet]) -> Sheet:
    """The longest page, with those that have the same headings."""
    lead = max(sheets.values(), key=lambda sheet: sheet.lines.size)
    alike = {name: sheet for name, sheet in sheets.items() if set(sheet.header) == set(lead.header)}
    if others := [name for name in sheets if name not in alike]:
        lead = lead.noting(f"read the sheet {listed(list(alike))}, and not {listed(others)}, which has other headings.")
    if len(alike) == 1:
        return lead
    parts = {name: [own.columns[own.header.index(name)].cells for own in alike.values()] for name in lead.header}
    columns = [replace(column, cells=pa.chunked_array(parts[column.heading])) for column in lead.columns]
    names = Column.of("sheet", [name for name, sheet in alike.items() for _ in sheet.lines], invented=True)
    return replace(lead, columns=[names, *columns], lines=np.concatenate([sheet.lines for sheet in alike.values()]))


def read_events(path: Path) -> Sheet:
    from google.protobuf.message import DecodeError

    data = disk.read_bytes(path, SIZE_LIMIT)
    with blaming(path, "a TensorBoard event file", DecodeError, ValueError):
        scalars = list(_scalars(data))
    tags, steps, values = zip(*scalars, strict=True) if scalars else ((), (), ())
    columns = [
        Column.of("tag", tags),
        Column("step", pa.chunked_array([steps], pa.int64())),
        Column("value", pa.chunked_array([values], pa.float64())),
    ]
    return Sheet(path, columns, np.arange(1, len(scalars) + 1), unit="scalar")


def _scalars(data: bytes) -> Iterator[tuple[str, int, float]]:
    """A run that was killed leaves half an event at the end, which is passed over."""
    from tensorboardX.proto.event_pb2 import Event

    start = RECORD_HEAD.size
    while start <= len(data) and (end := start + RECORD_HEAD.unpack_from(data, start - RECORD_HEAD.size)[0]) <= len(
        data
    ):
        event = Event.FromString(data[start:end])
        for value in event.summary.value:
            if value.HasField("simple_value"):
                yield value.tag, event.step, value.simple_value
            elif (tensor := value.tensor).dtype in TENSOR_TYPES and not tensor.tensor_shape.dim:
                packed = np.frombuffer(tensor.tensor_content, TENSOR_TYPES[tensor.dtype]).tolist()
                for number in [*packed, *tensor.float_val, *tensor.double_val, *tensor.int_val, *tensor.int64_val]:
                    yield value.tag, event.step, number
        start = end + 4 + RECORD_HEAD.size
