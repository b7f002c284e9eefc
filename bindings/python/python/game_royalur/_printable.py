"""Users' text on its way to a terminal."""

from __future__ import annotations

import re

_CONTROL = re.compile("[\\x00-\\x1f\\x7f-\\x9f]")


def printable(text: str) -> str:
    """With its control characters spelled out, so that no terminal obeys them."""
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], text)
