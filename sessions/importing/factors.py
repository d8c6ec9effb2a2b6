"""What differs between runs that would be pooled as seeds, and has no role. That is a question for the user."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto

from engine.errors import InputError
from engine.text.phrases import listed
from sessions.importing import vocabulary
from sessions.importing.naming import LEFT_OVER, RunName, group_name
from sessions.importing.options import flag
from sessions.importing.roles import is_index
from sessions.importing.sheet import Column
from sessions.importing.traces import Groups
from sessions.importing.vocabulary import HEADINGS, Names, key_of

FEW_VALUES = 20
"""Text with more than this within one run is a remark on each row, and no kind of row."""
NO_FACTOR = {key for kind in ("seed", "step", "inner", "run_name") for key in HEADINGS[kind]}


class Kind(Enum):
    WORDS = auto()
    SETTING = auto()
    NUMBERS = auto()
    """Under an unknown heading: a measure, unless its values repeat as a designed grid's do."""


@dataclass
class Factor:
    kind: Kind
    values: dict[RunName, set[str]] = field(default_factory=dict)


class Factors:
    def __init__(self) -> None:
        self._factors: dict[str, Factor] = {}

    def _add(self, name: str, kind: Kind, run: RunName, values: set[str]) -> None:
        self._factors.setdefault(name, Factor(kind)).values.setdefault(run, set()).update(values)

    def add_words(self, run: RunName, names: Names, batch: bool) -> None:
        """The name of a `batch`, a file with several seeds of its own, need not mean anything."""
        for name in LEFT_OVER[batch:]:
            if name in names:
                self._add(name, Kind.WORDS, run, {names[name]})

    def add_columns(self, groups: Groups, runs: dict[int, set[RunName]]) -> None:
        for column in groups.layout.roles.free:
            if (kind := _kind(column, groups)) is None:
                continue
            values = [{text} if text or not column.aside else set() for text in groups.firsts(column)]
            if groups.varies_within(column):
                if kind is not Kind.WORDS or groups.layout.roles.logger.name or len(column.distinct) > FEW_VALUES:
                    continue
                values = [set(column.distinct)] * len(values)
            for group, own in runs.items():
                for run in own:
                    self._add(column.heading, kind, run, values[group])

    def ask(self, method_columns: tuple[str, ...], seeded: bool) -> None:
        for name, factor in self._factors.items():
            counts: dict[tuple[str, str | None], Counter[str]] = {}
            for run, values in factor.values.items():
                counts.setdefault(run[:2], Counter()).update(sorted(values))
            mixed = {group: own for group, own in counts.items() if len(own) > 1}
            if mixed and not _is_harmless(factor, list(mixed.values()), seeded):
                group, own = next(iter(mixed.items()))
                shown = listed([repr(value[:30]) for value in own], 4)
                way_out = remedies(name, own.most_common(1)[0][0], method_columns)
                raise InputError(
                    f"{f'the {name}' if name in LEFT_OVER else repr(name)} differs within {group_name(group)} "
                    f"({shown}), so these may not be seeds of one thing; {way_out}, "
                    f"or pool them with {flag('ignore', name)}"
                )


def remedies(name: str, value: str, method_columns: tuple[str, ...]) -> str:
    if name in LEFT_OVER:
        return "say where the names are, like --pattern '{condition}.*'"
    return (
        f"tell them apart with {flag('method', *method_columns, name)} or with {flag('condition', name)}, keep some "
        f"with {flag('where', f'{name}={value}')}"
    )


def _kind(column: Column, groups: Groups) -> Kind | None:
    heading, layout = column.heading, groups.layout
    if key_of(heading) in NO_FACTOR or vocabulary.is_bookkeeping(heading) or "seed" in vocabulary.words_of(heading):
        return None
    if column.invented:
        return None if is_index(column) or layout.roles.logger.name else Kind.SETTING
    if not column.is_numeric:
        return Kind.WORDS
    if column.aside or vocabulary.is_setting(heading):
        return None if any(own.column is column for own in layout.measurements) else Kind.SETTING
    beside_a_measure = any(own.column is not column for own in layout.measurements) and not layout.headed
    return Kind.NUMBERS if beside_a_measure and not vocabulary.is_measure(heading) else None


def _is_harmless(factor: Factor, mixed: list[Counter[str]], seeded: bool) -> bool:
    if factor.kind is Kind.NUMBERS:
        return not all(len(set(own.values())) == 1 and min(own.values()) > 1 for own in mixed)
    labels = [value for values in factor.values.values() for value in values]
    is_an_id = len(set(labels)) == len(labels) == len(factor.values) and vocabulary.STATES.isdisjoint(labels)
    return factor.kind is Kind.WORDS and seeded and is_an_id
