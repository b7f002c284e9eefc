"""The exceptions. A failure to read or write is Python's own `OSError`, and a lack of memory its `MemoryError`."""

from __future__ import annotations

import os
from collections.abc import Mapping

__all__ = ["BadFile", "Error", "IllegalMove", "InvalidArgument", "MalformedText", "Unsupported"]


class Error(Exception):
    """Anything that the engine refuses.

    `code` is a fixed name for programs to match on, and `detail` holds the particulars.

    >>> try:
    ...     ur.Game(rolls=[2]).play("hand-a1")
    ... except ur.Error as error:
    ...     print(error.code, error.detail)
    wrong_distance {'from': 'hand', 'to': 'a1', 'roll': 2}
    """

    code: str
    detail: dict[str, str | int]

    def __init__(self, message: str, code: str = "bad_argument", detail: Mapping[str, str | int] | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.detail = dict(detail or {})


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


# The statuses of royalur.h.
_IO, _OUT_OF_MEMORY = 29, 31
_KINDS: dict[int, tuple[type[Error], str]] = {
    3: (MalformedText, "bad_move"),
    10: (MalformedText, "bad_record"),
    21: (InvalidArgument, "bad_argument"),
    22: (MalformedText, "bad_utf8"),
    24: (MalformedText, "bad_position"),
    25: (MalformedText, "bad_rules"),
    26: (MalformedText, "bad_player"),
    27: (BadFile, "bad_file"),
    28: (Unsupported, "unsupported"),
    30: (InvalidArgument, "too_large"),
    32: (Error, "cancelled"),
    33: (InvalidArgument, "bad_model"),
}
_NUMERIC_DETAILS = ("roll", "ply", "line", "index", "code")


def _from_status(status: int, refusal: str | None, message: str, details: list[tuple[str, str]]) -> Exception:
    """The exception for a failed C call. The extension calls this."""
    texts = dict(details)
    if status == _IO:
        if "errno" not in texts:
            return OSError(message)
        errno = int(texts["errno"])
        # The engine may say what to do, after the system's own words.
        advice = message.partition(f"(os error {errno})")[2]
        return OSError(errno, os.strerror(errno) + advice, texts.get("path"))
    if status == _OUT_OF_MEMORY:
        return MemoryError(message)
    kind, code = _KINDS.get(status, (IllegalMove, refusal) if refusal else (Error, "internal"))
    detail = {name: int(text) if name in _NUMERIC_DETAILS and text.isdecimal() else text for name, text in details}
    return kind(message, code, detail)
