"""A file's bytes as text, and edited text as bytes of the same kind."""

import re
from collections import Counter, defaultdict, deque
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from engine.errors import InputError

ENCODINGS = ["utf-8", "windows-1252", "iso-8859-1"]
"""The last has a character for every byte, so nothing is ever replaced, and no installed detector is ever asked."""
LINE_END = re.compile(r"(\r\n|\r|\n)")


@dataclass(frozen=True, eq=False)
class Decoded:
    data: bytes = b""
    source: str = ""
    """With its own line ends."""
    encoding: str = "utf-8"

    @cached_property
    def text(self) -> str:
        return self.source.replace("\r\n", "\n").replace("\r", "\n")

    @property
    def is_unicode(self) -> bool:
        return self.encoding.startswith("utf")

    def edited(self, text: str) -> "Decoded":
        """Other text with this one's encoding, byte-order mark and line ends.

        A character that the encoding lacks is written as Markdown's `&#8805;`.
        """
        source = self._with_line_ends(text) if "\r" in self.source else text
        return Decoded(self._mark + self._encoded(source), source, self.encoding)

    def _encoded(self, source: str) -> bytes:
        return source.encode(self.encoding, "xmlcharrefreplace")

    @property
    def _mark(self) -> bytes:
        return self.data[: len(self.data) - len(self._encoded(self.source))]

    def _with_line_ends(self, text: str) -> str:
        """A line that was here keeps its end, and a new one takes the commonest."""
        pieces = LINE_END.split(self.source)
        usual = Counter(pieces[1::2]).most_common(1)[0][0]
        ends: defaultdict[str, deque[str]] = defaultdict(deque)
        for line, end in zip(pieces[::2], pieces[1::2], strict=False):
            ends[line].append(end)
        *lines, last = text.split("\n")
        ended = [""]
        for line in lines:
            whole = line + (ends[line].popleft() if ends[line] else usual)
            ended.append("\r" if whole == "\n" and ended[-1].endswith("\r") else whole)  # CR, LF would be one end
        return "".join(ended) + last


def decoded(data: bytes, path: Path) -> Decoded:
    source, encoding = _source_and_encoding(data)
    if "\0" in source:
        raise InputError(f"{path}: is not text (save it as CSV, TOML or Markdown in UTF-8)")
    return Decoded(data, source, encoding)


def _source_and_encoding(data: bytes) -> tuple[str, str]:
    try:
        return data.decode("utf-8-sig"), "utf-8"
    except UnicodeDecodeError:
        from bs4.dammit import UnicodeDammit  # 2 MiB, which most files never need

        read = UnicodeDammit(data, user_encodings=ENCODINGS)
        return read.unicode_markup or "", read.original_encoding or "utf-8"
