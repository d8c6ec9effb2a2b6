"""The terminal's bytes as Textual's events.

Textual types out any escape sequence that it does not know, so it is given only whole ones that it does.
"""

import codecs
import re
import sys
from collections.abc import Iterator

from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._xterm_parser import XTermParser
from textual.message import Message

ESCAPE_SECONDS, SEQUENCE_SECONDS, PASTE_SECONDS = 0.1, 1.0, 5.0
PASTE_START, PASTE_END = b"\x1b[200~", b"\x1b[201~"

SEQUENCE = re.compile(
    rb"""\x1b(?:
        \[M[\s\S]{3}                                    # an X10 mouse report, whose bytes are not text
      | \[\[[A-E] | \[\d+\$(?!y)                        # keys of the Linux console and of rxvt
      | \[(?!M|\[)[0-?]*[ -/]*[@-~] | O\d*[@-~]         # CSI and SS3
      | (?:\]\d|P[>!01]|_G)[^\a\x1b]*(?:\a|\x1b\\)      # replies that are strings
      | [bf\x7f]                                        # Alt with these moves or deletes by a word
    )""",
    re.VERBOSE,
)
UNFINISHED = re.compile(rb"\x1b(?:\[M[\s\S]{0,2}|\[\[|\[[0-?]*[ -/]*|O\d*|[]P_]|(?:\]\d|P[>!01]|_G)[^\a\x1b]*\x1b?)?\Z")
UNDERSTOOD = re.compile(
    r"""\x1b\[(?:
        [IO] | (?:1;\d{1,3})?[A-FHPQS] | [12]?\d(?:;\d{1,3})?~     # focus and keys
      | <\d{1,3}(?:;-?\d{1,6}){2}[Mm] | \?\d{1,6};\d\$y | 48(?:;\d{1,5}){4}t  # the mouse, a mode, the window's size
    )""",
    re.VERBOSE,
)
KITTY_KEY = re.compile(r"\x1b\[(\d{1,6})[\d:]*(?:;(\d{0,3})[\d:]*)?(?:;([\d:]+))?u")
KITTY_SPECIAL_KEYS, KITTY_KEYPAD = range(57344, 63744), range(57399, 57428)
LOCKS = 64 | 128
"""Caps Lock and Num Lock, among a kitty key's modifiers."""


class Incoming:
    def __init__(self, encoding: str) -> None:
        self._decode = codecs.getincrementaldecoder("utf-8" if encoding == "ascii" else encoding)("ignore").decode
        self._parser = XTermParser()
        self._held = bytearray()

    @property
    def patience(self) -> float | None:
        """How long a silence means that what is held will not be completed."""
        if self._held.startswith(PASTE_START):
            return PASTE_SECONDS
        return None if not self._held else ESCAPE_SECONDS if len(self._held) <= 2 else SEQUENCE_SECONDS

    def feed(self, data: bytes) -> Iterator[Message]:
        held = self._held
        searched = max(len(held) - len(PASTE_END), 0)
        held += data
        while held:
            if held.startswith(PASTE_START):
                if (end := held.find(PASTE_END, searched)) < 0:
                    return
                yield self._paste(self._take(end + len(PASTE_END)))
            elif (escape := held.find(b"\x1b")) != 0:
                yield from self._typed(self._decode(self._take(escape if escape > 0 else len(held))))
            elif UNFINISHED.match(held):
                return
            elif sequence := SEQUENCE.match(held):
                yield from self._sequence(self._take(sequence.end()).decode("latin-1"))
            else:  # a slow link delivers Esc and the next key together, which Textual reads as Alt
                self._take(1)
                yield events.Key("escape", "\x1b")
            searched = 0

    def give_up(self) -> Iterator[Message]:
        """A paste without its end is still a paste, and Esc with at most a key is that. The rest is noise."""
        held = self._take(len(self._held))
        if held.startswith(PASTE_START):
            yield self._paste(held)
        elif 0 < len(held) <= 2:
            yield events.Key("escape", "\x1b")
            yield from self.feed(held[1:])

    def _take(self, size: int) -> bytes:
        taken = bytes(self._held[:size])
        del self._held[:size]
        return taken

    def _paste(self, data: bytes) -> Message:
        """Without its brackets, and without the colours of text copied from a log."""
        return events.Paste(self._decode(re.sub(rb"\x1b(\[[0-?]*[ -/]*[@-~])?|\0", b"", data)))

    def _typed(self, text: str) -> Iterator[Message]:
        if text:  # to the parser, no text is the end of input
            yield from self._parser.feed(text)

    def _sequence(self, sequence: str) -> Iterator[Message]:
        if key := KITTY_KEY.fullmatch(sequence):
            yield from self._typed(_plain_key(int(key[1]), int(key[2] or 1), key[3]))
        elif sequence in ANSI_SEQUENCES_KEYS or UNDERSTOOD.fullmatch(sequence):
            yield from self._typed(sequence)


def _plain_key(code: int, modifiers: int, text: str | None) -> str:
    """A key of the kitty protocol as its text, as a short sequence, or as nothing if it is Caps Lock or the like."""
    if text:
        points = (int(point[:8]) for point in text.split(":") if point)
        return "".join(chr(point) for point in points if 32 <= point <= sys.maxunicode)
    if code in KITTY_SPECIAL_KEYS and code not in KITTY_KEYPAD:
        return ""
    held = max(modifiers - 1, 0) & ~LOCKS
    return f"\x1b[{code};{held + 1}u" if held else f"\x1b[{code}u"
