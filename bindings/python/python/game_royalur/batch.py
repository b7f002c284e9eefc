"""Many positions at once, in NumPy.

A batch is a `uint64` array, of any shape, of `Position.code`s, which carry their rules. Rolls broadcast against it.
An *action* is the step of the mover's route that a piece leaves (`Move.from_step`), where 0 is the hand. Sides are 0
for light and 1 for dark.

>>> positions, rolls = ur.batch.sample(1000, seed=1)
>>> ur.batch.action_masks(positions, rolls).shape
(1000, 17)
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import Seed, seed_bytes, whole_number
from ._arrays import Positions as Positions
from ._arrays import decisions, flat, pack, per_decision, per_position, rules_of
from ._bot import BotLike, as_bot, ready
from ._jobs import Job, Progress
from ._native import batch as _engine
from ._pickling import Versioned
from ._position import Position
from ._rules import Rules, RulesLike
from .players import describe

__all__ = [
    "ACTIONS",
    "BOARD",
    "ActionValues",
    "action_masks",
    "analyse",
    "from_boards",
    "observations",
    "pack",
    "passed",
    "planes",
    "play",
    "roll_out",
    "sample",
    "sides",
    "stages",
    "steps",
    "successors",
    "to_boards",
    "to_text",
    "unpack",
    "values",
    "winners",
]

_C_BOARD = np.dtype(_engine.BOARD_LAYOUT)
_C_ACTION_VALUES = np.dtype(_engine.ACTION_VALUES_LAYOUT)

ACTIONS = _engine.UR_ACTIONS
"""The number of actions: the hand, and the squares of the longest route."""

BOARD = np.dtype([(name, _C_BOARD[name]) for name in _engine.BOARD_LAYOUT["names"]])
"""A position spelled out. The squares run a1 to h1, a2 to h2, a3 to h3, and hold 0, 1 for light or 2 for dark."""


def unpack(positions: Positions) -> list[Position]:
    """The `Position`s of a batch, as a flat list."""
    codes = pack(positions).ravel()
    return [Position.from_code(code) for part in _parts(len(codes)) for code in codes[part].tolist()]


def _parts(count: int) -> Iterator[slice]:
    """NumPy does not heed Ctrl-C, so it is given a part at a time."""
    size = 1 << 18
    return (slice(start, start + size) for start in range(0, count, size))


def to_text(positions: Positions) -> NDArray[np.str_]:
    """The text of each position."""
    codes = pack(positions)
    characters = _engine.texts(flat(codes))
    return characters.view(f"U{characters.shape[1]}").reshape(codes.shape)


def to_boards(positions: Positions) -> NDArray[np.void]:
    """Each position as a record of type `BOARD`, with the fields `squares`, `hand`, `home` and `side`.

    >>> ur.batch.to_boards([ur.Position().play("hand-a1")])["hand"]
    array([[6, 7]], dtype=uint8)
    """
    codes = pack(positions)
    padded: NDArray[np.void] = _engine.to_boards(flat(codes)).view(_C_BOARD)
    boards, padded = np.empty(codes.size, BOARD), padded.ravel()
    for part in _parts(codes.size):
        boards[part] = padded[part]
    return boards.reshape(codes.shape)


def from_boards(boards: NDArray[np.void], rules: RulesLike = "finkel") -> NDArray[np.uint64]:
    """A batch from records of type `BOARD`, each checked against the rules."""
    if getattr(boards, "dtype", None) != BOARD:
        raise TypeError("boards are an array of dtype game_royalur.batch.BOARD")
    padded = np.zeros(boards.size, _C_BOARD)
    given = boards.ravel()
    for part in _parts(boards.size):
        padded[part] = given[part]
    return _engine.from_boards(Rules(rules).code, padded.view(np.uint64)).reshape(boards.shape)


def sample(
    count: int, *, seed: Seed | None = None, rules: RulesLike = "finkel"
) -> tuple[NDArray[np.uint64], NDArray[np.uint8]]:
    """Positions and their rolls, in the order in which they arise in games between random players. Each has a move."""
    return _engine.sample(Rules(rules).code, seed_bytes(seed), whole_number(count, "count"))


def sides(positions: Positions) -> NDArray[np.int8]:
    """Each position's side to move."""
    return per_position(_engine.sides, positions)


def winners(positions: Positions) -> NDArray[np.int8]:
    """Each position's side with every piece home, or -1."""
    return per_position(_engine.winners, positions)


def stages(positions: Positions) -> NDArray[np.uint8]:
    """The third of its whole way that each position's leading side is in: 0 early, 1 in the middle, and 2 late."""
    return per_position(_engine.stages, positions)


def steps(positions: Positions) -> NDArray[np.uint8]:
    """Shape (..., 2, 18): how many pieces the mover, then its opponent, has at each step of its own route.

    Step 0 is the hand, and home is one past the route's last square. The counts are unsigned bytes, so that 0 - 1 is
    255: use `.astype(int)` before you subtract.

    >>> ur.batch.steps("4xx2/8/2l1xx2 l 5 1 7 0")[0]
    array([5, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0], dtype=uint8)
    """
    return per_position(_engine.steps, positions)


def planes(positions: Positions) -> NDArray[np.float32]:
    """Shape (..., 8, 3, 8): planes of rows and files, with the mover's own row first.

    Four mark the mover's pieces, its opponent's, the rosettes and the squares that exist. Four are filled with a share
    of a side's pieces: the mover's hand, its opponent's, the mover's home and its opponent's.
    """
    return per_position(_engine.planes, positions)


def observations(positions: Positions, rolls: ArrayLike) -> NDArray[np.uint8]:
    """Shape (..., 41), as the environments observe: the `steps`, then the roll, one-hot."""
    return per_decision(_engine.observations, positions, rolls)


def action_masks(positions: Positions, rolls: ArrayLike) -> NDArray[np.bool_]:
    """Shape (..., 17): which actions are legal.

    >>> ur.batch.action_masks("4xx2/8/2l1xx2 l 6 0 7 0", 1).nonzero()
    (array([0, 2]),)
    """
    return per_decision(_engine.action_masks, positions, rolls).view(np.bool_)


def successors(positions: Positions, rolls: ArrayLike) -> NDArray[np.uint64]:
    """Shape (..., 17): the position after each legal action, and 0 for the others."""
    return per_decision(_engine.successors, positions, rolls)


def passed(positions: Positions) -> NDArray[np.uint64]:
    """Each position with the other side to move, as after a lost turn."""
    return per_position(_engine.passed, positions)


def play(positions: Positions, rolls: ArrayLike, actions: ArrayLike) -> NDArray[np.uint64]:
    """The position after each action, which must be legal. The positions must share their rules.

    A roll without a move takes -1, as `analyse` gives it. That loses the turn, or leaves a won position as it is.

    >>> ur.batch.to_text(ur.batch.play(ur.Position(), rolls=[4, 0], actions=[0, -1])).tolist()
    ['4xx2/8/l3xx2 l 6 0 7 0', '4xx2/8/4xx2 d 7 0 7 0']
    """
    codes, actions = np.broadcast_arrays(pack(positions), np.asarray(actions))
    shape, codes, rolls = decisions(codes, rolls)
    if actions.size and actions.dtype.kind not in "iu":
        raise TypeError(f"actions are integers, not {actions.dtype}")
    for action in (actions.min(initial=0), actions.max(initial=0)):
        whole_number(int(action), "an action", -1, ACTIONS - 1)
    actions = flat(np.broadcast_to(actions, shape).astype(np.int32))
    return _engine.play(rules_of(codes).code, codes, rolls, actions).reshape(shape)


@dataclass(frozen=True, eq=False)
class ActionValues(Versioned):
    """A bot's view of a batch.

    `values` has shape (..., 17): what each action is worth to the mover, and NaN if it is illegal or the bot gives
    no values. `best` is the action that the bot would take, or -1 if the turn is lost.
    """

    values: NDArray[np.float32]
    best: NDArray[np.int32]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ActionValues):
            return NotImplemented
        return np.array_equal(self.best, other.best) and np.array_equal(self.values, other.values, equal_nan=True)


def analyse(
    bot: BotLike, positions: Positions, rolls: ArrayLike, *, threads: int | None = None, progress: Progress = True
) -> ActionValues:
    """Any bot's values for every action, on all cores.

    >>> found = ur.batch.analyse("expectimax:1", ["4xx2/8/2l1xx2 l 6 0 7 0"], rolls=[2])
    >>> found.best, found.values[0, :3]
    (array([2], dtype=int32), array([nan, nan,  2.], dtype=float32))
    """
    bot = as_bot(bot)
    shape, codes, rolls = decisions(positions, rolls)
    # Finding the rule sets is a tenth of a fast bot's work, so it is left to the bots that need a table for each.
    needs_tables = bot._own is None and describe(bot.name).needs_table
    rule_sets = _engine.rules_among(codes) if needs_tables else {Rules().code}
    with Job("Analysing", " positions", threads=threads, progress=progress) as job:
        for code in rule_sets:
            ready(bot, Rules._from_state(code), job)
        rows = np.empty(shape, _C_ACTION_VALUES)
        _engine.action_values(bot._player, codes, rolls, rows.reshape(-1).view(np.uint32), job)
    return ActionValues(rows["values"], rows["best"])


def values(
    bot: BotLike, positions: Positions, *, threads: int | None = None, progress: Progress = True
) -> NDArray[np.float32]:
    """What each position is worth to its side to move, before it rolls: the mean over the rolls of the bot's best move.

    The scale is that of the bot's `analyse`, but for expectimax it is the lead in steps and not the gain. A bot that
    only ranks moves is refused; `roll_out` takes any. The positions must share their rules.

    >>> ur.batch.values("network:1", [ur.Position()]).round(2)
    array([0.52], dtype=float32)
    """
    codes = pack(positions)
    with Job("Valuing", " positions", threads=threads, progress=progress) as job:
        player = ready(bot, rules_of(codes), job) if codes.size else as_bot(bot)._player
        return _engine.values(player, flat(codes), job).reshape(codes.shape)


def roll_out(
    bot: BotLike,
    positions: Positions,
    games: int = 100,
    *,
    opponent: BotLike | None = None,
    seed: Seed | None = None,
    threads: int | None = None,
    progress: Progress = True,
) -> NDArray[np.float32]:
    """For each position, the share of so many `games` that its side to move wins, from before its roll.

    The bot plays both sides, unless there is an `opponent`. Every game has dice of its own, which follow from the seed
    and the position's place in the batch. The positions must share their rules.

    >>> ur.batch.roll_out("random", ["4xx2/8/4xx1l l 0 6 7 0"], games=1000, seed=1)
    array([1.], dtype=float32)
    """
    codes, games, seed = pack(positions), whole_number(games, "games", 1), seed_bytes(seed)
    bots = [as_bot(bot)] * 2 if opponent is None else [as_bot(bot), as_bot(opponent)]
    with Job("Rolling out", " games", threads=threads, progress=progress) as job:
        first, second = (ready(each, rules_of(codes), job) if codes.size else each._player for each in bots)
        return _engine.roll_out(first, second, flat(codes), games, seed, job).reshape(codes.shape)
