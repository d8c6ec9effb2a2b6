"""Each kind of file as a sheet. A library that only one kind needs is loaded when that kind is met."""

from pathlib import Path

from engine.errors import InputError
from sessions.importing.formats import binary, delimited, mlflow, nested
from sessions.importing.options import Options
from sessions.importing.sheet import Sheet


def read_sheet(path: Path, options: Options) -> Sheet:
    match ".tfevents" if "tfevents" in path.name else path.suffix.lower():
        case ".json" | ".jsonl" | ".ndjson":
            sheet = nested.read_json(path, options.encoding)
        case ".npz" | ".npy":
            sheet = binary.read_arrays(path)
        case ".parquet":
            sheet = binary.read_parquet(path)
        case ".xlsx":
            sheet = binary.read_workbook(path)
        case ".tfevents":
            sheet = binary.read_events(path)
        case ".yaml" if path.name == mlflow.EXPERIMENT_FILE:
            sheet = mlflow.read(path)
        case _:
            sheet = delimited.read(path, options)
    if len(set(sheet.header)) < len(sheet.header):
        twice = next(name for name in sheet.header if sheet.header.count(name) > 1)
        raise InputError(f"{path}: two columns are headed {twice!r}; give each its own name")
    return sheet
