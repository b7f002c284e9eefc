"""Telling apart models of the same name, such as `custom:1`, by their answers.

Unlike a function's name or identity, those are the same in another process, and change when the model learns.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeAlias

from ._bot import Bot
from ._models import Own
from ._native import batch as _engine
from ._position import Position
from ._rules import Rules
from .errors import InvalidArgument

if TYPE_CHECKING:
    from numpy.typing import NDArray

_Known: TypeAlias = tuple[tuple[object, ...], tuple[float, ...]]
Fingerprint: TypeAlias = _Known | None
"""A model's options and some of its values; None for a bot whose name says what it is."""

_POSITIONS = 64
# Another processor or batch rounds a network's values differently, by less than this share of their range.
_TOLERANCE = 1e-3


def fingerprint(bot: Bot, rules: Rules) -> Fingerprint:
    """It tells little or nothing if the answers are noisy, or if the model knows only the positions that it has met."""
    if bot._own is None:
        return _of_network(bot, rules) if bot.name.startswith("network") and ",file=" in bot.name else None
    # A match breaks ties by its own seed.
    options = bot._own.constructor, *(value for key, value in bot._own.options.items() if key not in ("name", "seed"))
    try:
        first, again = (tuple(_answers(bot._own, rules).astype(float).tolist()) for _ in range(2))
    except Exception:  # The match is played, and must not be lost to this.
        first, again = (), ()
    if first and not _differences(first, again):
        return options, first
    # A policy that samples its moves may seem steady in another shard.
    return (options, ()) if bot._own.constructor == "from_model" else None


def _answers(own: Own, rules: Rules) -> NDArray[Any]:
    import numpy as np

    positions, rolls = _engine.sample(rules.code, b"fingerprint", 4 * _POSITIONS)
    positions, rolls = positions[::4].copy(), rolls[::4].copy()
    if own.constructor == "from_model":
        return own.ask(positions)
    # A policy may count on having a choice.
    masks = _engine.action_masks(positions, rolls).view(np.bool_)
    choices = np.flatnonzero(masks.sum(axis=1) > 1)[::2]
    answers = own.ask(positions[choices], rolls[choices], np.zeros(len(choices), np.uint64)) if len(choices) else rolls
    legal = answers[masks[choices].ravel()] if answers.dtype.kind == "f" else answers
    return np.nan_to_num(legal, posinf=0, neginf=0)


def _of_network(bot: Bot, rules: Rules) -> Fingerprint:
    """Its file may have been trained further under the same name."""
    analyses = (bot.analyse(Position(rules=rules), roll, progress=False) for roll in (1, 2, 3))
    return (), tuple(analysis[0].value or 0.0 for analysis in analyses)


def common_fingerprint(name: str, fingerprints: Iterable[Fingerprint]) -> Fingerprint:
    """That of the one model which they all come from, or else an error."""
    known = [found for found in fingerprints if found is not None]
    if not all(_are_alike(found, known[0]) for found in known):
        raise InvalidArgument(f"these results are of different models, though each is called {name}")
    return known[0] if known else None


def _are_alike(first: _Known, second: _Known) -> bool:
    (options, values), (other_options, other_values) = first, second
    # A policy that samples its moves differs in a few answers, even if it happened to repeat itself.
    allowed = len(values) // 5 if options[:1] in (("from_function",), ("from_policy",)) else 0
    return (
        options == other_options and len(values) == len(other_values) and _differences(values, other_values) <= allowed
    )


def _differences(first: tuple[float, ...], second: tuple[float, ...]) -> int:
    slack = _TOLERANCE * (max(first, default=0) - min(first, default=0))
    return sum(not math.isclose(a, b, rel_tol=1e-6, abs_tol=slack) for a, b in zip(first, second, strict=False))
