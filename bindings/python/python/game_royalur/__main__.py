"""`ur` and `python -m game_royalur`: the native program, in a process that Python has first put back as it found it."""

import os
import signal
import sys
from typing import NoReturn

from . import _native

_STANDARD_ERROR = 2


def _give_back_ctrl_c() -> None:
    """Python's handler would only take a note, for Python code that does not run again."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)


def _give_back_the_locale() -> None:
    """In the C locale Python sets LC_CTYPE to UTF-8 (PEP 538), for which the program would draw in Unicode."""
    # UTF-8 mode tells of that locale only where it is neither asked for nor the default.
    began_in_c = sys.flags.utf8_mode and "PYTHONUTF8" not in os.environ and sys.version_info < (3, 15)
    if began_in_c and os.environ.get("LC_CTYPE") in ("C.UTF-8", "C.utf8", "UTF-8"):
        del os.environ["LC_CTYPE"]


def _fill_closed_streams() -> None:
    """As a Rust program does when it starts, so that no file that is opened later receives the output."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= _STANDARD_ERROR:
        pass
    os.close(descriptor)


def _main() -> NoReturn:
    _give_back_ctrl_c()
    _give_back_the_locale()
    _fill_closed_streams()
    sys.exit(_native.run_program(sys.argv[1:]))


if __name__ == "__main__":
    _main()
