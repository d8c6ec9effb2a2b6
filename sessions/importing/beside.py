"""A run's settings, from a file beside its log. Without them, runs of different settings could pass for seeds."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from engine.errors import InputError
from sessions import disk
from sessions.importing.vocabulary import SETTINGS_FILES

SIZE_LIMIT = disk.MIB
MOST_SETTINGS, DEEPEST = 2000, 3


def differing_settings(files: Sequence[Path]) -> dict[Path, dict[str, str]]:
    """For each folder, the settings that are not the same in all."""
    folders = {file.parent for file in files}
    found = {folder: _read(folder) for folder in folders} if len(folders) > 1 else {}
    known = [settings for settings in found.values() if settings]
    names = dict.fromkeys(name for settings in known for name in settings)
    differing = sorted(name for name in names if len({settings[name] for settings in known if name in settings}) > 1)
    return {folder: {name: settings.get(name, "") for name in differing} for folder, settings in found.items()}


def _read(folder: Path) -> dict[str, str]:
    """A file that does not parse is passed over, since nobody asked for it."""
    for path in filter(Path.is_file, (folder / name for name in SETTINGS_FILES)):
        import yaml

        with suppress(InputError, yaml.YAMLError):  # the base loader makes only strings, and reads JSON as well
            text = disk.read_text(path, SIZE_LIMIT).replace("\t", " ")
            return dict(islice(_flat(yaml.load(text, yaml.CBaseLoader), ()), MOST_SETTINGS))
    return {}


def _flat(value: object, keys: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict) and len(keys) < DEEPEST:
        for key, own in value.items():
            yield from _flat(own, (*keys, key))
    elif keys:  # Weights & Biases keeps each setting under `value`
        items = value if isinstance(value, list) else [value]
        yield ".".join(keys).removesuffix(".value"), "-".join(item for item in items[:20] if isinstance(item, str))
