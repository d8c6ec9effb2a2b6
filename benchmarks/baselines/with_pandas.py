"""The script that importing replaces: read the logs with pandas, and average each run's last value."""

import sys
from pathlib import Path

import pandas as pd

path = Path(sys.argv[1])
if path.is_dir():
    logs = {(*file.parts[-3:-1], file.stem): pd.read_csv(file) for file in path.rglob("*.csv")}
    table = pd.concat(logs, names=["method", "task", "seed"])
elif path.suffix == ".jsonl":
    table = pd.read_json(path, lines=True)
else:
    table = pd.read_parquet(path) if path.suffix == ".parquet" else pd.read_csv(path)
print(table.groupby(["method", "task", "seed"])["return"].last().groupby(["method", "task"]).mean())
