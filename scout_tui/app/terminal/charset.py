"""What the terminal can show, going by the locale."""

import codecs
import locale
import os
import sys

from rich.cells import cell_len

_LOOKALIKES = {
    "-": "─━╸╌┄–—−‑▁▔", "|": "┆│┃▏▕▎▊", "+": "┌┐└┘╭╮╰╯├┤┬┴┼┏┓┗┛✓", "#": "█▌▐▀▄▂▃▅▆▇▉▋▍◆■", ":": "░",
    "o": "•", "O": "●", ".": "·…", "<": "‹←≤", ">": "›→▸≥", "^": "↑▲", "v": "↓▼", "x": "✗×",
    '"': "“”", "'": "‘’", "=": "═", "~": "±≈",
}  # fmt: skip
_TO_ASCII = {ord(fancy): plain for plain, fancies in _LOOKALIKES.items() for fancy in fancies}


def terminal_encoding() -> str:
    """The encoding that the user's locale names, whether or not that locale is installed here."""
    ctype = os.environ.get("LC_CTYPE", "")
    if sys.flags.utf8_mode and "PYTHONUTF8" not in os.environ and ctype == "C.UTF-8":
        ctype = ""  # Python put it there, in place of the C locale
    name = os.environ.get("LC_ALL") or ctype or os.environ.get("LANG") or "C"
    codeset = name.partition("@")[0].rpartition(".")[2]
    try:
        return codecs.lookup("ascii" if codeset in ("C", "POSIX") else codeset).name
    except LookupError:
        return codecs.lookup(locale.getencoding()).name


def _question_marks(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "?" * cell_len(error.object[error.start : error.end]), error.end


codecs.register_error("keep-width", _question_marks)


def encode(text: str, encoding: str, ascii_art: bool) -> bytes:
    """Every character keeps its width, so that the screen keeps its shape."""
    return (text.translate(_TO_ASCII) if ascii_art else text).encode(encoding, "keep-width")
