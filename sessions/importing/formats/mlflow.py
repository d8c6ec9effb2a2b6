"""An experiment in MLflow's folder of runs, which has a small file for each metric and parameter."""

from collections.abc import Iterator
from pathlib import Path

from sessions import disk
from sessions.importing.formats import nested
from sessions.importing.formats.source import blaming
from sessions.importing.sheet import Sheet

EXPERIMENT_FILE = "meta.yaml"


def runs_beside(file: Path) -> list[Path]:
    return sorted(folder.parent for folder in file.parent.glob("*/metrics") if folder.is_dir())


def read(path: Path) -> Sheet:
    kept = (run for run in runs_beside(path) if "lifecycle_stage: deleted" not in _text(run / EXPERIMENT_FILE))
    records = [record for run in kept for record in _records(run)]
    with blaming(path, "an MLflow experiment"):
        return nested.sheet_of(path, records)


def _records(run: Path) -> Iterator[nested.Record]:
    names = {"run_id": run.name, "run_name": _text(run / "tags" / "mlflow.runName") or run.name}
    names |= {f"params.{name}": text for name, text in _files(run / "params")}
    for metric, text in _files(run / "metrics"):
        for line in text.splitlines():
            logged = dict(zip(("timestamp", "value", "step"), line.split(), strict=False))
            yield names | {"key": metric, "step": 0} | logged


def _files(folder: Path) -> Iterator[tuple[str, str]]:
    return ((file.relative_to(folder).as_posix(), _text(file)) for file in sorted(folder.rglob("*")) if file.is_file())


def _text(file: Path) -> str:
    return disk.read_text(file, nested.SIZE_LIMIT).strip() if file.is_file() else ""
