"""The exceptions. A failure to read or write is Python's own `OSError`, and a lack of memory its `MemoryError`."""

from __future__ import annotations

import os
from collections.abc import Mapping

from . import _native
from ._printable import printable

__all__ = ["BadFile", "Error", "IllegalMove", "InvalidArgument", "MalformedText", "Unsupported"]


class Error(Exception):
    """Anything that the engine refuses.

    `code` is a fixed name for programs to match on, and `detail` holds the particulars. `reason` is the message
    without its place, such as a file or a line, and without any advice.

    >>> try:
    ...     ur.Game(rolls=[2]).play("hand-a1")
    ... except ur.Error as error:
    ...     print(error.code, error.detail)
    wrong_distance {'from': 'hand', 'to': 'a1', 'roll': 2}
    """

    code: str
    detail: dict[str, str | int]
    reason: str

    def __init__(self, message: str, code: str = "bad_argument", detail: Mapping[str, str | int] | None = None) -> None:
        super().__init__(printable(message))
        self.code = code
        self.detail = dict(detail or {})
        self.reason = message


class IllegalMove(Error, ValueError):
    """A well-formed move that cannot be played now."""


class MalformedText(Error, ValueError):
    """What was given is not a move, position, record, rule set or player."""


class InvalidArgument(Error, ValueError):
    """A value is outside what the call accepts, or beyond a limit."""


class BadFile(Error, ValueError):
    """A file is damaged, or of another kind."""


class Unsupported(Error, ValueError):
    """A table, network or player does not serve these rules or this request."""


# Any other code refuses a move.
_CLASSES: dict[str, type[Error]] = {
    **dict.fromkeys(["bad_move", "bad_record", "bad_utf8", "bad_position", "bad_rules", "bad_player"], MalformedText),
    **dict.fromkeys(["bad_argument", "too_large", "bad_model"], InvalidArgument),
    **dict.fromkeys(["cancelled", "internal"], Error),
    "bad_file": BadFile,
    "unsupported": Unsupported,
}


def _exception(*, code: str, message: str, reason: str, advice: str | None, detail: dict[str, str | int]) -> Exception:
    """The exception for a failed call into the engine."""
    if code == "out_of_memory":
        return MemoryError(message)
    if code == "io":
        errno = detail.get("errno")
        if not isinstance(errno, int):
            return OSError(message)
        return OSError(errno, os.strerror(errno) + (f"; {advice}" if advice else ""), detail.get("path"))
    if detail.get("why") == "no_network":
        command = f'python -m game_royalur.training --rules "{detail["rules"]}" --out my.urnet'
        message = f"{reason}; train one with `{command}` and play it as network,file=my.urnet"
    error = _CLASSES.get(code, IllegalMove)(message, code, detail)
    error.reason = reason
    return error


_native.set_exception_maker(_exception)
