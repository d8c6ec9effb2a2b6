"""Importing, against a pandas script that only reads and groups."""

import json
import subprocess

import numpy as np
import pyarrow as pa
from pyarrow import csv, parquet

from benchmarks.support import BASELINES, SCOUT, process, row

METHODS, TASKS = 4, 5


def curves(rows, seeds=10):
    """A long table, with as many steps as make up `rows`."""
    run, step = np.divmod(np.arange(rows), rows // (METHODS * TASKS * seeds))
    return pa.table(
        {
            "method": np.char.add("algo", (run % METHODS).astype(str)),
            "task": np.char.add("task", (run // METHODS % TASKS).astype(str)),
            "seed": run // (METHODS * TASKS),
            "step": step,
            "return": np.random.default_rng(rows).normal(step, 50).round(3),
        }
    )


def write_csv(table, path):
    with path.open("wb") as file:
        file.write(",".join(table.column_names).encode() + b"\n")
        csv.write_csv(table, file, csv.WriteOptions(include_header=False, quoting_style="none"))


def inputs(folder):
    for rows in (200, 2_000_000):
        write_csv(curves(rows), folder / f"{rows}.csv")
        yield f"{rows:,} rows of CSV", folder / f"{rows}.csv"
    parquet.write_table(curves(2_000_000), folder / "curves.parquet")
    yield "2,000,000 rows of Parquet", folder / "curves.parquet"
    (folder / "curves.jsonl").write_text("".join(f"{json.dumps(own)}\n" for own in curves(200_000).to_pylist()))
    yield "200,000 JSON lines", folder / "curves.jsonl"
    table, steps = curves(500_000, seeds=50), 500
    for start in range(0, len(table), steps):
        file = folder / "logs/{method}/{task}/seed{seed}.csv".format(**table[start : start + 1].to_pylist()[0])
        file.parent.mkdir(parents=True, exist_ok=True)
        write_csv(table[start : start + steps].select(["step", "return"]), file)
    yield "1,000 files of 500 rows", folder / "logs"


def importer(folder):
    """Whole processes, taking turns."""
    python = folder / "pandas/bin/python"
    subprocess.run(["uv", "venv", "--quiet", folder / "pandas"], check=True)
    subprocess.run(["uv", "pip", "install", "--quiet", "--python", python, "pandas", "pyarrow"], check=True)
    for what, path in inputs(folder):
        commands = (
            (SCOUT, "import", path, "-o", folder / "mine.toml", "--force"),
            (python, BASELINES / "with_pandas.py", path),
        )
        ours, theirs = np.median([[process(*command)[0] for command in commands] for _ in range(21)], axis=0)
        row(f"Importing {what}", f"{ours:.2f} s", f"pandas: {theirs:.2f} s", f"{ours / theirs:.2f}x")
