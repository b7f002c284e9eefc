"""Telling models apart, which all have a name such as `custom:1`, by their answers.

Unlike a function's name or identity, those are the same in another process, and change when the model learns.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TypeAlias

from ._bot import Bot
from ._native import batch as _engine
from ._position import Position
from ._rules import Rules
from .errors import InvalidArgument

Fingerprint: TypeAlias = tuple[tuple[object, ...], tuple[float, ...]] | None
"""A model's options and some of its values; None for a bot whose name says what it is."""

_POSITIONS = 64
# Another processor or batch rounds a network's values differently, by less than this share of their range.
_TOLERANCE = 1e-3


def fingerprint(bot: Bot, rules: Rules) -> Fingerprint:
    """It has no values if the model's are noisy, or if the model knows only the positions that it has met."""
    if bot._model is None:
        return _of_network(bot, rules) if bot.name.startswith("network") and ",file=" in bot.name else None
    import numpy as np

    options = bot._model.scale, bot._model.win, bot._model.ties
    positions = _engine.sample(rules.code, b"fingerprint", 4 * _POSITIONS)[0][::4]
    try:
        first, again = (tuple(np.ravel(bot._model.model(positions.copy())).astype(float).tolist()) for _ in range(2))
    except Exception:  # The match is played, and must not be lost to this.
        return options, ()
    return options, first if _are_close(first, again) else ()


def _of_network(bot: Bot, rules: Rules) -> Fingerprint:
    """Its file may have been trained further under the same name."""
    analyses = (bot.analyse(Position(rules=rules), roll, progress=False) for roll in (1, 2, 3))
    return (), tuple(analysis[0].value or 0.0 for analysis in analyses)


def common_fingerprint(name: str, fingerprints: Iterable[Fingerprint]) -> Fingerprint:
    """That of the one model which they all come from, or else an error."""
    known = [found for found in fingerprints if found is not None]
    if not all(options == known[0][0] and _are_close(values, known[0][1]) for options, values in known):
        raise InvalidArgument(f"these results are of different models, though each is called {name}")
    return known[0] if known else None


def _are_close(first: tuple[float, ...], second: tuple[float, ...]) -> bool:
    slack = _TOLERANCE * (max(first, default=0) - min(first, default=0))
    pairs = zip(first, second, strict=False)
    return len(first) == len(second) and all(math.isclose(a, b, rel_tol=1e-6, abs_tol=slack) for a, b in pairs)
