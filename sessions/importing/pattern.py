"""`--pattern`: the names in a path, or in a run's name, as the user spells them out."""

import os
import re
from pathlib import Path

from engine.errors import InputError
from sessions.importing.vocabulary import ROLES, Names

WILDCARDS = {"*": "[^/]*", "**": ".*", "?": "[^/]"}


class Pattern:
    def __init__(self, text: str) -> None:
        self.text = text
        parts, seen = [], set()
        for piece in re.split(r"(\{\w*\}|\*+|\?)", text):
            role = piece[1:-1]
            if piece.startswith("{") and piece.endswith("}"):
                if role not in (*ROLES, "metric"):
                    raise InputError(f"--pattern: {piece} is not {{method}}, {{condition}}, {{seed}} or {{metric}}")
                parts.append(f"(?P={role})" if role in seen else f"(?P<{role}>[^/]+)")
                seen.add(role)
            else:
                parts.append(WILDCARDS.get(piece, re.escape(piece)))
        self._regex = re.compile(f"(?:^|/){''.join(parts)}$")

    def of_name(self, name: str) -> Names | None:
        return match.groupdict() if (match := self._regex.search(name)) else None

    def of_path(self, file: Path) -> Names | None:
        return self.of_name(Path(os.path.normpath(file.absolute())).as_posix())
