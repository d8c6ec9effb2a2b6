"""The installed command in a real pty."""

import base64
import getpass
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from benchmarks.probe import Probe
from tests.support import SCOUT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the pty probe needs Linux")

REPORT = Path("scout-sessions/report.md")
SSHD = shutil.which("sshd", path="/usr/sbin:/usr/local/sbin")
F6, F12 = "\x1b[17~", "\x1b[24~"
PATIENCE = 10
"""Seconds for what should take under one; a busy machine must not fail a test."""


@contextmanager
def started(*flags, **env):
    with Probe([SCOUT, *flags], env=env) as app:
        app.wait_for("[Ee]qual data")
        yield app


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def main_job(app):
    app.press("nef", until="Froze round 16")
    app.press("3The clone's success was 0.91.", until="contradicted")
    app.press("\x12", until="supported")


def test_the_main_job_beside_a_users_own_engine_and_sessions():
    Path("engine.py").write_text("raise SystemExit('the wrong engine')")
    Path("sessions").mkdir()
    with started() as app:
        main_job(app)
        app.send("\x11")
        assert app.process.wait(PATIENCE) == 0
    assert "The clone's success was 0.68." in REPORT.read_text()


def test_a_burst_of_keys_acts_in_order():
    with started() as app:
        app.press("efjj\r8\ref3The clonx\x7fe's success\x1b[D\x1b[C was 0.68.", until=r"(?s)was 0\.68\..*supported")
    assert sorted(path.name for path in REPORT.parent.glob("choice*.toml")) == ["choice-bonus-8.toml", "choice.toml"]


def test_a_burst_of_keys_passes_through_the_palette_and_the_lists():
    with started() as app:
        app.press("\x10last round\rpg\x1bp", until="Round 14/16")
        app.press("g\x1b[B\r\r3Notes", until=r"(?s)Notes.*halfway")


@pytest.mark.parametrize("ending", ["closed", "stalled", "SIGTERM", "SIGHUP"])
def test_the_report_is_saved_to_the_last_key(ending):
    with started() as app:
        app.press("3", until="## Question")
        if ending == "stalled":  # nobody reads, so the pty fills up
            for size in range(60):
                app.resize(100 + size % 2 * 60, 50)
                time.sleep(0.02)
        app.send("To the last key")
        time.sleep(0.3)  # a pty drops what is unread when it closes
        app.hang_up() if ending.islower() else app.process.send_signal(getattr(signal, ending))
        app.process.wait(PATIENCE)
    assert "To the last key" in REPORT.read_text()


def test_a_hang_up_keeps_the_last_reading_and_ends_the_model():
    with started(SCOUT_TUI_READER="echo $$ > pid.part; mv pid.part pid; exec sleep 600") as app:
        app.press("ef3The clone's success was 0.68.", until="supported")
        app.press(F12, until="A model is reading")
        eventually(Path("pid").exists)
        app.press(F6, until="What does this sentence say")
        app.press("p", until="confirmed by the writer")
        app.hang_up()
        app.process.wait(PATIENCE)
    assert 'reading = "prose"' in REPORT.with_name("report.scout.toml").read_text()
    assert not Path(f"/proc/{Path('pid').read_text().strip()}").exists()


def test_after_a_kill_the_next_start_has_the_place_and_the_report():
    with started() as app:
        app.send("jjlnnn3Saved as typed")
        eventually(
            lambda: (
                REPORT.exists() and "Saved as typed" in REPORT.read_text() and REPORT.with_name(".resume.json").exists()
            )
        )
        app.process.kill()
    with started() as app:
        assert "bonus 8, round 3" in app.text
        app.press("b", until="Round 3/16")
        app.press("3", until="Saved as typed")


def test_escape_and_a_key_that_arrive_together_are_two_keys():
    with started() as app:
        app.press("3Words\x1b1n", until="Round 1/16")
        app.press("\x1b?", until="Help: ")
        app.send("\x1b3.\x1bq")
        assert app.process.wait(PATIENCE) == 0
    assert "Words.\n" in REPORT.read_text()


def test_a_stray_byte_is_harmless():
    with started() as app:
        app.press(b"\xff\xe9n", until="Round 1/16")
        app.press(b"3caf\xc3\xa9 \xff!", until="café !")


@pytest.mark.parametrize("locale", [{"LANG": "C"}, {"LC_ALL": "POSIX"}, {"LANG": "en_US.ISO-8859-1"}])
def test_a_locale_that_is_not_utf_8_gets_ascii(locale):
    with started(**locale) as app:
        main_job(app)
        app.press("\x1bOQ", until="Differences")
        assert app.output.isascii()
        assert "\\u" not in app.text


def test_braille_can_be_turned_off():
    with started("--charset", "blocks") as app:
        app.press("e", until="Round 16/16")
        assert not re.search("[\u2800-\u28ff]", app.output.decode())


@pytest.mark.parametrize(
    ("env", "forbidden"), [({"NO_COLOR": "1"}, rb"[\[;](3[0-8]|4[0-8])[;m]"), ({"TERM": "xterm"}, rb"[34]8;[25];")]
)
def test_colour_is_limited_to_what_the_terminal_wants(env, forbidden):
    with started(**env) as app:
        main_job(app)
        assert not re.search(forbidden, b"".join(re.findall(rb"\x1b\[[0-9;]*m", app.output)))


def test_resizing_to_nothing_and_back_loses_nothing():
    with started() as app:
        app.press("ef3The clone's success was 0.68.", until="supported")
        for keys in ("", "\x06"):  # the second time with a dialog open
            app.send(keys)
            for size in ((1, 1), (4, 3), (40, 10)):
                app.resize(*size)
                app.idle(0.3)
            app.wait_for("too small", timeout=PATIENCE) if "too small" not in app.text else None
            app.resize(80, 24)
            app.wait_for("Insert a figure" if keys else r"success was 0\.68\.")


def test_it_is_silent_when_idle():
    with started() as app:
        app.press("ef3The clone's success was 0.68.", until="supported")
        app.idle(1)
        assert app.idle(1.5).bytes == 0


def test_copying_uses_osc_52():
    with started() as app:
        app.press("3Copy me\x14", until="Copied")
        assert b"Copy me" in base64.b64decode(re.search(rb"\x1b\]52;c;([^\a]*)", app.output)[1])


def test_the_report_goes_to_the_users_editor_and_back():
    with started(EDITOR="sed -i s/before/after/") as app:
        app.press("3before", until="before")
        app.press("\x0f", until="Back from your editor")
        app.press("!", until="after.?!|!.?after|afte!r")


def test_ctrl_c_in_the_users_editor_ends_only_the_editor():
    with started(EDITOR="sh -c 'echo editing; exec cat >$0'") as app:
        app.press("3Precious", until="Precious")
        app.press("\x0f", until="editing")
        app.press("\x03", until="Your editor failed")
        assert "Precious" in REPORT.read_text()
        app.press("!", until="Precious!")


def test_what_the_terminal_says_is_not_typed():
    with started() as app:
        app.press(b"3one\x1b[?1;2c\x1b[M \xa0!\x1b[57358;65u\x1b]11;rgb:0/0/0\x07 two", until="one two")


def test_a_crash_saves_first():
    crash = "from scout_tui.app.report.tab import ReportTab as T; T.action_copy = lambda self: 1 / 0"
    with Probe([sys.executable, "-c", f"{crash}; from scout_tui.cli.main import main; main()"]) as app:
        app.wait_for("[Ee]qual data")
        app.send("3Last words\x14")
        app.wait_for("ZeroDivisionError")
        assert app.process.wait(PATIENCE) == 1
    assert "Last words" in REPORT.read_text()


@pytest.mark.skipif(SSHD is None, reason="no sshd is installed (Debian: openssh-server)")
def test_the_main_job_through_sshd_and_a_dropped_link(tmp_path):
    for key in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    if os.getuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)
    options = (
        "ListenAddress=127.0.0.1",
        f"AuthorizedKeysFile={tmp_path}/user.pub",
        "StrictModes=no",
        "PidFile=none",
        "PasswordAuthentication=no",
    )
    command = [SSHD, "-D", "-f", os.devnull, "-h", tmp_path / "host", "-p", str(port), "-E", tmp_path / "sshd.log"]
    with subprocess.Popen([*command, *(f"-o{option}" for option in options)]) as server:
        try:
            eventually(lambda: Path("sshd.log").exists() and "listening" in Path("sshd.log").read_text())
            Path("known").write_text(f"[127.0.0.1]:{port} {Path('host.pub').read_text()}")
            login = ["ssh", "-t", "-F", os.devnull, "-i", "user", "-oUserKnownHostsFile=known", "-p", str(port)]
            with Probe(
                [
                    *login,
                    f"{getpass.getuser()}@127.0.0.1",
                    f"cd {tmp_path} && echo $$ > pid && LANG=C.UTF-8 exec {SCOUT}",
                ]
            ) as app:
                app.wait_for("[Ee]qual data")
                main_job(app)
                app.press(" The end", until="The end")
                app.process.kill()
            remote = Path(f"/proc/{Path('pid').read_text().strip()}/cmdline")
            eventually(lambda: not remote.exists() or not remote.read_bytes())
        finally:
            server.terminate()
    assert "The end" in REPORT.read_text()
