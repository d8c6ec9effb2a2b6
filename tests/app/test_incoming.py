"""The sequences are those of xterm's ctlseqs and of kitty's keyboard protocol."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from scout_tui.app.terminal.incoming import Incoming


def heard(*chunks):
    """What is typed, with other keys as <name>, pastes as {text} and other events as [Class]."""
    incoming = Incoming("utf-8")
    messages = [message for chunk in chunks for message in incoming.feed(chunk)] + list(incoming.give_up())

    def shown(message):
        if isinstance(message, events.Key):
            return message.character if message.is_printable else f"<{message.key}>"
        return f"{{{message.text}}}" if isinstance(message, events.Paste) else f"[{type(message).__name__}]"

    return "".join(map(shown, messages))


COMMIT = "実験の結果は予想より良かった"


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        (b"\x1b[?1;2c", ""),
        (b"\x1b[>41;390;0c", ""),
        (b"\x1b[?64;1;2;6;9;15;16;17;18;21;22;28;29;52c", ""),
        (b"\x1b[0n\x1b[8;24;80t\x1b[?1u\x1b[12;40R\x1b[99~", ""),
        (b"\x1b]11;rgb:0000/0000/0000\x07\x1b]10;rgb:f/f/f\x1b\\", ""),
        (b"\x1bP>|XTerm(390)\x1b\\", ""),
        (b"\x1b[M !!\x1b[M#\xc3\xff", ""),
        (b"\x1b[57358;65u\x1b[57441;2u", ""),
        (b"\x1b[97;65;65u", "A"),
        (b"\x1b[115;69u\x1b[13;65u\x1b[27u", "<ctrl+s><enter><escape>"),
        (f"\x1b[0;;{':'.join(str(ord(letter)) for letter in COMMIT)}u".encode(), COMMIT),
        (COMMIT.encode(), COMMIT),
        (b"\x1b[A\x1bOQ\x1b[19~\x1b[1;5C\x1b[[A\x1b[Z", "<up><f2><f8><ctrl+right><f1><shift+tab>"),
        (b"\x1bb\x1b1\x1b\x1b?", "<ctrl+left><escape>1<escape><escape>?"),
        (b"\x1b[<0;3;4M\x1b[?2026;2$y", "[MouseDown][TerminalSupportsSynchronizedOutput]"),
        (b"\x1b[200~\x1b[31mred\x1b[0m\r\x1bq\x1b[201~", "{red\rq}"),
    ],
)
def test_only_what_a_person_typed_is_typed_however_it_is_split(sent, meant):
    sent = b"a" + sent + b"z"
    for cut in range(len(sent)):
        assert heard(sent[:cut], sent[cut:]) == f"a{meant}z"
    assert heard(*(bytes([byte]) for byte in sent)) == f"a{meant}z"


@pytest.mark.parametrize(
    ("sent", "meant"),
    [(b"\x1b", "<escape>"), (b"\x1bO", "<escape>O"), (b"\x1b[?1;", ""), (b"\x1b[200~cut sh", "{cut sh}")],
)
def test_what_is_never_finished(sent, meant):
    assert heard(sent) == meant


@given(st.lists(st.sampled_from([b"\x1b", b"\x1b[", b"\x1b[<", *b"; : 0 1 99 9999999 u ~ M O $ y \xff".split()])))
def test_no_bytes_crash_it_or_hold_up_later_keys(pieces):
    incoming = Incoming("utf-8")
    list(incoming.feed(b"".join(pieces)))
    list(incoming.give_up())
    assert [key.key for key in incoming.feed(b"\x11")] == ["ctrl+q"]
