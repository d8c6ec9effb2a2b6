"""A file's text for a parser, and a parser's complaint for the user."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from engine.errors import InputError
from sessions import disk
from sessions.importing.sheet import Sheet
from sessions.text import decoded

OTHER_ENCODINGS = "--encoding, such as --encoding cp932 for Japanese, gbk for Chinese or cp1251 for Cyrillic"


@dataclass(frozen=True)
class Source:
    utf8: bytes
    guessed: bool = False

    def marking(self, sheet: Sheet) -> Sheet:
        if not self.guessed:
            return sheet
        note = f"Took text that is not UTF-8 for Windows-1252. If names look wrong, give {OTHER_ENCODINGS}."
        return replace(sheet, guessed_encoding=True, notes=(*sheet.notes, note))


def read_source(path: Path, limit: int, encoding: str | None) -> Source:
    data = disk.read_bytes(path, limit)
    if encoding:
        try:
            return Source(data.decode(encoding).removeprefix("\ufeff").encode())
        except (LookupError, UnicodeError) as error:
            raise InputError(f"{path}: cannot be read with --encoding {encoding}: {error}") from None
    if data.isascii() and b"\0" not in data:  # spares a large file two copies
        return Source(data)
    text = decoded(data, path)
    if not text.is_unicode and re.search("[\x80-\x9f]", text.source):
        raise InputError(f"{path}: is not UTF-8 or Windows-1252; say what it is with {OTHER_ENCODINGS}")
    return Source(text.source.encode(), guessed=not text.is_unicode)


@contextmanager
def blaming(path: Path, kind: str, *complaints: type[Exception]) -> Iterator[None]:
    """Puts the file's name before a refusal, and makes one of a library's complaint."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except complaints as error:
        raise InputError(f"{path}: is not {kind}, or is cut short: {str(error)[:200]}") from None
