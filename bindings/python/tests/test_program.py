"""`python -m game_royalur`, where Python's own start-up could make it differ from the native program.

The Python suite also runs the program's own tests against it.
"""

import os
import signal
import subprocess
import sys

import pytest

import game_royalur as ur

UR = [sys.executable, "-m", "game_royalur"]


def test_it_is_the_program_with_its_name_and_its_statuses():
    assert subprocess.check_output([*UR, "--version"], text=True) == f"ur {ur.__version__}\n"
    refused = subprocess.run([*UR, "match", "level:1", "nobody"], capture_output=True, text=True, check=False)
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (2, "", 1)
    assert refused.stderr.startswith("ur: ")


@pytest.mark.posix
def test_ctrl_c_ends_a_command_that_has_no_handler_of_its_own():
    def as_from_a_shell():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*UR, "convert", "-", "--to", "json"], preexec_fn=as_from_a_shell, **pipes) as child:
        # More than a pipe holds, so the program is reading by the time that this returns.
        child.stdin.write(b" " * 200_000)
        child.stdin.flush()
        child.send_signal(signal.SIGINT)
        assert (child.wait(timeout=30), child.stderr.read()) == (-signal.SIGINT, b"")


@pytest.mark.posix
@pytest.mark.skipif(sys.version_info >= (3, 15), reason="Python no longer tells that it began in the C locale")
@pytest.mark.parametrize(("locale", "is_ascii"), [({}, True), ({"LANG": "C"}, True), ({"LC_CTYPE": "C.UTF-8"}, False)])
def test_the_users_locale_decides_how_the_board_is_drawn(locale, is_ascii):
    screen, terminal = os.openpty()
    env = {name: value for name, value in os.environ.items() if not name.startswith(("LC_", "LANG", "PYTHONUTF8"))}
    show = [*UR, "show", "4xx2/8/4xx2 l 7 0 7 0"]
    subprocess.run(show, stdout=terminal, env={**env, **locale, "TERM": "xterm"}, check=True)
    assert os.read(screen, 4096).isascii() == is_ascii
    os.close(screen)
    os.close(terminal)


@pytest.mark.posix
def test_a_closed_output_is_no_way_into_a_file(tmp_path):
    arguments = ["dataset", "--games", "2", "--seed", "1", "--player", "easy", "--out"]
    subprocess.run([*UR, *arguments, tmp_path / "open.csv"], check=True)
    subprocess.run(["sh", "-c", '"$@" >&- 2>&-', "sh", *UR, *arguments, tmp_path / "closed.csv"], check=True)
    assert (tmp_path / "closed.csv").read_bytes() == (tmp_path / "open.csv").read_bytes()
