"""Users' text on its way to a terminal."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

_CONTROL = re.compile("[\\x00-\\x1f\\x7f-\\x9f]")


def printable(text: str) -> str:
    """With its control characters spelled out, so that no terminal obeys them."""
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], text)


def aligned(rows: Iterable[Sequence[str]], words: int = 1) -> str:
    """A table whose first so many columns hold words, and the rest numbers."""
    cells = [[printable(text) for text in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    layout = "  ".join(f"{{:{'<' if place < words else '>'}{width}}}" for place, width in enumerate(widths))
    return "\n".join(layout.format(*row).rstrip() for row in cells)
