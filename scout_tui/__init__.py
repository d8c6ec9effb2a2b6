"""A terminal lab for evaluating learning algorithms fairly."""

import sys
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path


class _OwnPackages:
    """Finds `engine` and `sessions` beside this package, whatever a user's PYTHONPATH holds under those names."""

    @staticmethod
    def find_spec(name: str, *_: object) -> ModuleSpec | None:
        beside = str(Path(__file__).parent.parent)
        return PathFinder.find_spec(name, [beside]) if name in ("engine", "sessions") else None


sys.meta_path.insert(0, _OwnPackages)
