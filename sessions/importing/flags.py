"""Each option as a flag. The command and the app both take them from here."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, get_args

from engine.errors import InputError
from engine.evidence.settings import Real
from sessions.importing.options import Columns, Options, Repeats, Rows


@dataclass(frozen=True)
class Flag:
    name: str
    takes: str | tuple[str, ...]
    """A word for its value, or the only values that it may have. Empty for a switch."""
    help: str

    @property
    def field(self) -> str:
        return self.name.replace("-", "_")

    @property
    def is_repeated(self) -> bool:
        return isinstance(getattr(Options(), self.field), tuple)

    def parse(self, text: str) -> str | float | Path:
        if not text.strip():
            raise InputError(f"--{self.name} needs a value")
        if self.takes == "X":
            return float(str(Real(name=f"--{self.name}", default=0.0, presets=(), help="").parse(text)))
        return Path(text).expanduser() if self.takes == "FILE" else text

    def values(self, options: Options) -> tuple[Any, ...]:
        value = getattr(options, self.field)
        return value if self.is_repeated else () if value is None or value is False else (value,)

    def given(self, options: Options, *values: Any) -> Options:
        """With just these values, or with the last if it takes only one."""
        usual = getattr(Options(), self.field)
        value: Any = tuple(dict.fromkeys(values)) if self.is_repeated else (usual, *values)[-1]
        return replace(options, **{self.field: value})

    def plus(self, options: Options, value: Any) -> Options:
        return self.given(options, *self.values(options), value)

    def minus(self, options: Options, value: Any) -> Options:
        return self.given(options, *(own for own in self.values(options) if own != value))

    def typed(self, value: Any) -> str:
        text = f"{value:.15g}" if isinstance(value, float) else str(value)
        return f"--{self.name}" + f" {shlex.quote(text)}" * bool(self.takes)


FLAGS = {
    flag.name: flag
    for flag in (
        Flag("method", "COL", "The column that names the method; several are joined."),
        Flag("condition", "COL", "The column that names the task; several are joined."),
        Flag("seed", "COL", "The column that names the seed; several are joined."),
        Flag("step", "COL", "The column that holds a curve's steps."),
        Flag("metric", "COL", "A column or tag of results; the first is the headline."),
        Flag("ignore", "COL", "A column that varies and means nothing."),
        Flag("where", "COL=VALUE", "Keep only these rows."),
        Flag("pattern", "GLOB", "Names in the paths or run names, like '{method}/{condition}.csv'."),
        Flag("rows", get_args(Rows), "What rows are, with no seed or step column."),
        Flag("columns", get_args(Columns), "What the headings of a wide table are."),
        Flag("repeats", get_args(Repeats), "What to take of a run's values at one step."),
        Flag("at", "X", "The step to compare curves at, if not the last that all share."),
        Flag("summary", "last|best|mean-last:N", "Take one value from each run's own curve."),
        Flag("skip-missing", "", "Leave out runs that stopped short or have no value, on the record."),
        Flag("unpaired", "", "Runs with the same seed have nothing in common."),
        Flag("lower-is-better", "METRIC", "A metric that should be small."),
        Flag("higher-is-better", "METRIC", "A metric that should be large."),
        Flag("criterion", "X", "The bar that the headline's whole interval must clear."),
        Flag("normalise", "FILE", "A CSV of condition,low,high, for aggregates."),
        Flag("alias", "NAME=WORDS", "Another name that reports may use."),
        Flag("decimal", (".", ","), "The decimal mark, where 1,234 is ambiguous."),
        Flag("encoding", "NAME", "The files' encoding, like cp932, if it is not UTF-8."),
    )
}


def flags_of(options: Options) -> Iterator[tuple[Flag, Any]]:
    return ((flag, value) for flag in FLAGS.values() for value in flag.values(options))


def command(paths: Sequence[Path], options: Options, output: Path) -> str:
    """What does this import in a shell."""
    files = (f"./{path}" if str(path).startswith("-") else str(path) for path in paths)
    flags = (flag.typed(value) for flag, value in flags_of(options))
    return " ".join([shlex.join(["scout-tui", "import", *files, "-o", str(output)]), *flags])
