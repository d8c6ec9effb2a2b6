"""Runs every benchmark, or those named, and prints a Markdown table."""

import sys
import tempfile
from pathlib import Path

from benchmarks import aggregating, compute, importing, terminal

BENCHMARKS = {
    benchmark.__name__: benchmark
    for benchmark in (
        terminal.first_frame,
        terminal.step,
        terminal.idle_and_memory,
        terminal.typing,
        terminal.memory_with_drafts,
        terminal.large_inputs,
        terminal.leaving,
        compute.labs,
        compute.permutation,
        compute.checker,
        compute.commands,
        compute.studies,
        importing.importer,
        aggregating.aggregates,
        aggregating.large_study,
    )
}

if unknown := set(sys.argv[1:]) - BENCHMARKS.keys():
    sys.exit(f"No benchmark is called {unknown.pop()}. There are: {', '.join(BENCHMARKS)}")
print("| What | scout-tui | Beside it | Ratio |\n|---|---|---|---|")
for name in sys.argv[1:] or BENCHMARKS:
    with tempfile.TemporaryDirectory() as folder:
        BENCHMARKS[name](Path(folder))
