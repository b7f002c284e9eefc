"""Train a network for any rule set, then play it as `network,file=PATH`.

The command is `python -m game_royalur.training`. Training needs PyTorch: pip install 'game-royalur[train]'.
"""

from __future__ import annotations

from ..support import require
from ..typing import FilePath, Progress
from ._curve import CurvePoint
from ._network import Network
from ._recipe import Recipe

__all__ = ["CurvePoint", "Network", "Recipe", "train"]


def train(
    recipe: Recipe, out: FilePath, *, stop_after: float | None = None, progress: Progress = True
) -> list[CurvePoint]:
    """Train a network, write it to `out`, and return its learning curve.

    The curve is also kept in `out` + ".csv", and a checkpoint in `out` + ".checkpoint" until the last step. A run
    that was interrupted, or that `stop_after` seconds ended, goes on from there when it is called again. A new run
    replaces no file.
    """
    require("torch", "train")
    from ._run import run

    return run(recipe, out, stop_after, progress)
