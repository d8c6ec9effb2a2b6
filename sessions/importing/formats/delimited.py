"""Delimited text. The top of the file shows its delimiter and header, and Arrow parses the rest."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from engine.errors import InputError
from sessions import disk
from sessions.importing.formats import grid
from sessions.importing.formats.source import Source, blaming, read_source
from sessions.importing.options import Options
from sessions.importing.sheet import NUMERIC, Column, Indices, Sheet

SIZE_LIMIT = 512 * disk.MIB
LONGEST_ROW = 32 * disk.MIB
QUICKEST_BLOCK = disk.MIB
"""Arrow parses a block at a time, and no row may be longer."""
DELIMITERS = "\t;,| "

csv.field_size_limit(LONGEST_ROW)


def read(path: Path, options: Options) -> Sheet:
    source = read_source(path, SIZE_LIMIT, options.encoding)
    with blaming(path, "delimited text", csv.Error, pa.ArrowInvalid):
        return grid.tidied(_sheet(path, source, options.decimal))


def _sheet(path: Path, source: Source, decimal: str | None) -> Sheet:
    lines = io.TextIOWrapper(io.BytesIO(source.utf8), encoding="utf-8")
    sample = list(islice(lines, 10 * grid.TOP_ROWS))
    delimiter = _delimiter(sample)
    if not (top := list(islice(_rows(sample, delimiter), grid.TOP_ROWS))):
        raise InputError("is empty")
    line, header = grid.header_of(top)
    if line < top[0][0] and not decimal and any("," in cells[0] for _, cells in top):
        raise InputError("has no header row; add one that names the columns, or say --decimal , for decimal commas")
    if line == len(sample):
        raise InputError("has a header but no rows")
    data = source.utf8
    if delimiter == " " or any(f'{delimiter} "' in text for text in sample):  # Arrow would keep these spaces
        data = re.sub(rb'("[^"]*")|(?:^|(?<=%b)) +' % re.escape(delimiter.encode()), rb"\1", data, flags=re.MULTILINE)
    roomy = len(data) < LONGEST_ROW // 4 or max(map(len, sample)) > QUICKEST_BLOCK // 100
    table, numbers = _parsed(data, delimiter, line, len(header), LONGEST_ROW if roomy else QUICKEST_BLOCK)
    if b'"' in data and (data.count(b'"') % 2 and "\n" in "".join(filter(None, table[-1:].to_pylist()[0].values()))):
        raise InputError(f"a quotation mark on line {numbers[-1]} is never closed")
    columns = [Column(heading, cells) for heading, cells in zip(header, table.columns, strict=True)]
    return source.marking(Sheet(path, columns, numbers, delimiter=delimiter))


def _rows(lines: list[str], delimiter: str) -> Iterator[grid.Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    return ((reader.line_num, cells) for cells in reader if grid.holds_data(cells))


def _delimiter(sample: list[str]) -> str:
    """The delimiter that splits most rows, the header among them, into the same number of cells."""
    text = "".join(sample[: 2 * grid.TOP_ROWS])

    def fit(delimiter: str) -> tuple[bool, int]:
        rows = [cells for _, cells in islice(_rows(sample, delimiter), grid.TOP_ROWS)] if delimiter in text else []
        width, count = max(Counter(map(len, rows)).items(), key=lambda pair: pair[::-1], default=(0, 0))
        headed = any(len(cells) >= width and not NUMERIC.fullmatch("".join(cells)) for cells in rows)
        splits = width > 1 and headed and (delimiter != " " or "," not in text)
        return splits, count * splits

    fits = {delimiter: fit(delimiter) for delimiter in DELIMITERS}
    best = max(fits, key=fits.__getitem__)
    return best if fits[best][0] else "\t"


def _parsed(data: bytes, delimiter: str, after: int, width: int, block: int) -> tuple[pa.Table, Indices]:
    """The rows below a line, as text, with their lines. Arrow hands back those of another width, to be evened out."""
    names, uneven = [str(place) for place in range(width)], {}

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        uneven[row.number] = row.text
        return "skip"

    table = arrow_csv.read_csv(
        pa.BufferReader(data if data.endswith(b"\n") else data + b"\n"),
        arrow_csv.ReadOptions(use_threads=False, block_size=block, skip_rows=after, column_names=names),
        arrow_csv.ParseOptions(
            delimiter=delimiter, newlines_in_values=True, ignore_empty_lines=False, invalid_row_handler=set_aside
        ),
        arrow_csv.ConvertOptions(
            check_utf8=False, column_types=dict.fromkeys(names, pa.string()), null_values=[""], strings_can_be_null=True
        ),
    )
    lines = np.arange(after + 1, after + 1 + len(table) + len(uneven), dtype=np.int32)
    if not uneven:
        return table, lines
    rows = [_evened(line, text, delimiter, width) for line, text in uneven.items()]
    evened = pa.table([Column.of("", cells).cells for cells in zip(*rows, strict=True)], names)
    order = np.concatenate([lines[~np.isin(lines, list(uneven))], list(uneven)]).argsort()
    return pa.concat_tables([table, evened]).take(order), lines


def _evened(line: int, text: str, delimiter: str, width: int) -> list[str]:
    cells = next((cells for _, cells in _rows([text], delimiter)), [])
    if "".join(cells[width:]).strip():
        raise InputError(
            f"line {line} has {len(cells)} cells under {width} headings; "
            f"a cell that holds {delimiter!r} must be in quotation marks"
        )
    if text.count('"') % 2 and "\n" in text:
        raise InputError(f"a quotation mark on line {line} is never closed")
    return (cells + [""] * width)[:width]
