"""Train a network, and write the file that the player `network,file=PATH` reads."""

from __future__ import annotations

import argparse
import ctypes
import platform
import sys
from collections.abc import Sequence

from ..errors import Error
from . import Recipe, train

_PROGRAM = "python -m game_royalur.training"
_EXAMPLE = f"example: {_PROGRAM} --rules pieces=3 --steps 1000 --out three.urnet"
_OPTIONS = (
    ("rules", str, "RULES", "a name, or fields that differ from finkel"),
    ("labels", str, "PLAYER", "perfect, perfect,file=TABLE or expectimax:D"),
    ("dataset", str, "FILE", "learn from this dataset file, and not from fresh games"),
    ("steps", int, "N", "how long to train"),
    ("batch", int, "N", "the positions in a step"),
    ("rate", float, "X", "the highest learning rate"),
    ("uniform", float, "X", "the share of uniformly drawn positions"),
    ("close_call", float, "X", "a move that loses this share of a win is shown half as often; 0 shows all alike"),
    ("seed", int, "N", "of the first weights and of the examples"),
)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=_PROGRAM, description=__doc__, epilog=_EXAMPLE)
    parser.add_argument("--out", required=True, metavar="FILE", help="the network; its learning curve is FILE.csv")
    for name, kind, placeholder, meaning in _OPTIONS:
        default = getattr(Recipe, name)
        text = meaning if default is None else f"{meaning} (default: {default})"
        parser.add_argument(f"--{name.replace('_', '-')}", type=kind, default=default, metavar=placeholder, help=text)
    parser.add_argument("--stop-after", type=float, metavar="SECONDS", help="stop early; the same command goes on")
    return parser


def _keep_freed_memory() -> None:
    """Otherwise glibc hands each step's tensors back to the system, and the next step pays for fresh pages."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_threshold = -1, -3
        ctypes.CDLL(None).mallopt(trim_threshold, 2**30)
        ctypes.CDLL(None).mallopt(mmap_threshold, 2**25)


def main(arguments: Sequence[str] | None = None) -> int:
    options = vars(_parser().parse_args(arguments))
    out, stop_after = options.pop("out"), options.pop("stop_after")
    _keep_freed_memory()
    try:
        recipe = Recipe(**options)
        last = train(recipe, out, stop_after=stop_after, progress=sys.stderr.isatty())[-1]
    except (Error, OSError, MemoryError, ModuleNotFoundError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Interrupted. The same command goes on from the last checkpoint.", file=sys.stderr)
        return 130
    print(f"{out}: step {last.step} of {recipe.steps}, regret {last.regret:.5f} and error {last.error:.3f} points")
    if last.step < recipe.steps:
        print("The same command goes on from here.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
