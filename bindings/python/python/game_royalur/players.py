"""What a player's name says."""

from __future__ import annotations

from dataclasses import dataclass

from . import _native
from ._analysis import SCALES, Scale
from ._pickling import Versioned
from ._rules import Rules, RulesLike

__all__ = ["Description", "describe"]

_KINDS = {
    _native.UR_PLAYER_RANDOM: "random",
    _native.UR_PLAYER_BEGINNER: "beginner",
    _native.UR_PLAYER_LEVEL: "level",
    _native.UR_PLAYER_EXPECTIMAX: "expectimax",
    _native.UR_PLAYER_NETWORK: "network",
    _native.UR_PLAYER_PERFECT: "perfect",
    _native.UR_PLAYER_DEFAULT: "default",
    _native.UR_PLAYER_CUSTOM: "custom",
    _native.UR_PLAYER_SKILL: "skill",
}


@dataclass(frozen=True)
class Description(Versioned):
    """A player, as far as its name tells. What does not apply to it is None.

    `kind` is `random`, `beginner`, `level`, `skill`, `expectimax`, `network`, `perfect`, `default` or, for a model,
    `custom`; later releases may add more. `budget` is a limit on its search that the name sets, and `file` the table or
    network that it names. `scale` is what its values mean, and None if it gives none or its file or model decides.
    `needs_table` is whether it plays from a solved table and names none.
    """

    kind: str
    level: int | None
    depth: int | None
    budget: int | None
    file: str | None
    scale: Scale | None
    needs_table: bool


def describe(name: str, rules: RulesLike = "finkel") -> Description:
    """Describe a player without opening any file. The rules matter only to the `scale` of the default one.

    >>> hard = ur.players.describe("hard")
    >>> hard.kind, hard.level, hard.scale
    ('level', 4, 'score')
    """
    fields = _native.player_describe(name, Rules(rules).code)
    fields.update(kind=_KINDS[fields["kind"]], scale=SCALES[fields["scale"]])
    return Description(**fields)
