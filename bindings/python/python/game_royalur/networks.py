"""Networks, and what a trainer of your own needs: labelled examples, and their inputs. None of this needs PyTorch.

>>> teacher, inputs = ur.networks.Teacher("perfect", "pieces=2"), ur.networks.Architecture("pieces=2")
>>> rows, buckets = inputs.features(teacher.examples(100, seed=1).positions)
>>> rows.shape, buckets.shape
((100, 11), (100,))
"""

from __future__ import annotations

import tempfile
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._analysis import scale_code
from ._arguments import FilePath, Seed, seed_bytes, whole_number
from ._arrays import Positions, flat, pack, per_position
from ._jobs import Job, Progress
from ._native import network as _engine
from ._pickling import Versioned
from ._rules import Rules, RulesLike
from ._table import fetch_table, resolver_with
from .errors import InvalidArgument, Unsupported
from .players import describe
from .rows import Batch

__all__ = ["Architecture", "Examples", "Network", "Teacher"]


class Network(Versioned):
    """A network file, as the engine evaluates it.

    >>> network = ur.networks.Network.embedded("finkel")
    >>> print(f"{network.values([ur.Position()])[0]:.2f}")
    0.52
    """

    def __init__(self, path: FilePath) -> None:
        self._native = _engine.Network.open(path)

    @classmethod
    def embedded(cls, rules: RulesLike = "finkel") -> Network:
        """The library's own network for finkel, masters or blitz."""
        return cls._of(_engine.Network.embedded(Rules(rules).code))

    @classmethod
    def from_weights(cls, weights: ArrayLike, rules: RulesLike = "finkel", *, win: float | None = None) -> Network:
        """Quantise a trainer's weights. The sigmoid of the logit runs from a loss to a win.

        The order is: for each input row, its weights and what it adds to the logit; then for each bucket, the units of
        both dense layers (each with its weights, its bias and its weight in the logit) and the logit's bias.
        """
        return cls._of(_engine.Network.from_weights(Rules(rules).code, win or 0, flat(np.asarray(weights, np.float32))))

    @classmethod
    def _of(cls, native: _engine.Network) -> Network:
        network = object.__new__(cls)
        network._native = native
        return network

    @property
    def rules(self) -> Rules:
        """The rules that it plays."""
        return Rules._from_state(self._native.info()["rules"])

    @property
    def win(self) -> float | None:
        """What a win is worth if its values are expectimax's, or None if they are win chances."""
        return self._native.info()["win"] or None

    def values(self, positions: Positions) -> NDArray[np.float32]:
        """What each position of a batch is worth to its side to move before that side rolls."""
        return per_position(self._native.evaluate, pack(positions, self.rules))

    def save(self, path: FilePath) -> None:
        """Write its file."""
        self._native.save(path)

    def _state(self) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            self.save(path := Path(folder, "network"))
            return path.read_bytes()

    @classmethod
    def _from_state(cls, state: bytes) -> Network:
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "network")).write_bytes(state)
            return cls(path)

    def __repr__(self) -> str:
        return f"<Network for {self.rules.short_form}>"


class Architecture:
    """The sizes and the inputs of the network for one rule set."""

    rules: Rules
    rows: int
    """The input rows."""
    buckets: int
    """The copies of the dense layers."""
    widths: tuple[int, ...]
    """Of the input rows, and of each dense layer."""
    weights: int
    """How many `Network.from_weights` takes."""
    utility_win: float
    """What a win is worth to a network that learns from expectimax."""

    def __init__(self, rules: RulesLike = "finkel") -> None:
        self.rules = Rules(rules)
        shape = _engine.shape(self.rules.code)
        self.rows, self.buckets, self.weights = shape["rows"], shape["buckets"], shape["weights"]
        self.widths = tuple(shape["widths"])
        self.utility_win = _engine.utility_win(self.rules.code)

    def traits(self) -> NDArray[np.uint8]:
        """For each input row, 1 or 0 for each simple fact that it shows, such as a piece on a square."""
        return _engine.traits(self.rules.code).reshape(self.rows, -1)

    def features(self, positions: Positions) -> tuple[NDArray[np.uint16], NDArray[np.uint16]]:
        """The input rows that each position sums, and its bucket. None of the positions may be won."""
        codes = pack(positions, self.rules)
        rows, buckets = _engine.features(self.rules.code, flat(codes))
        return rows.reshape(*codes.shape, _engine.UR_ACTIVE_ROWS), buckets.reshape(codes.shape)

    def __repr__(self) -> str:
        return f"Architecture({str(self.rules)!r})"


class Examples(NamedTuple):
    """Positions after a move, none of them won. Those of one decision follow each other, best first."""

    positions: NDArray[np.uint64]
    worth: NDArray[np.float32]
    """To the side that moved, from 0 (a loss) to 1 (a win)."""
    passes: NDArray[np.bool_]
    """Whether the turn passed."""
    rank: NDArray[np.uint16]
    """How many examples back the decision's best move is."""

    @classmethod
    def of_moves(
        cls,
        positions: Positions,
        rolls: ArrayLike,
        actions: ArrayLike,
        values: ArrayLike,
        *,
        scale: Literal["win_chance", "utility"],
    ) -> Examples:
        """From valued legal moves. Neighbours with the same position and roll are one decision.

        A `utility` is that of `expectimax:D`. A move that wins gives no example.
        """
        moves = Batch(positions, rolls, actions)
        values = flat(np.asarray(values, np.float32))
        if len(values) != len(moves):
            raise InvalidArgument(f"values has {len(values)} items for {len(moves)} positions")
        return cls(**_engine.examples_of_moves(moves._rows, values, scale_code(scale)))

    def take(self, which: slice | NDArray[np.intp]) -> Examples:
        """Some of them."""
        return Examples(self.positions[which], self.worth[which], self.passes[which], self.rank[which])


class Teacher:
    """Plays and labels games as `perfect`, `perfect,file=TABLE` or `expectimax:D`, with the whole game in memory."""

    KINDS = ("perfect", "expectimax")
    """The kinds of player that can teach."""
    win: float | None
    """As `Network.win`, for a network that learns from it."""

    def __init__(
        self, player: str, rules: RulesLike = "finkel", *, threads: int | None = None, progress: Progress = True
    ) -> None:
        rules, described = Rules(rules), describe(player)
        if described.kind not in self.KINDS:
            message = f"a teacher is perfect, perfect,file=TABLE or expectimax:DEPTH, not {player!r}"
            raise Unsupported(message, "unsupported")
        if described.depth is None:
            table = fetch_table(resolver_with(described.file, rules), rules.code, threads, progress)
            self._native = _engine.Teacher.perfect(table)
            self.win = None
        else:
            with Job("Labelling", " positions", threads=threads, progress=progress) as job:
                self._native = _engine.Teacher.expectimax(rules.code, described.depth, job)
            self.win = _engine.utility_win(rules.code)

    def examples(self, count: int, *, seed: Seed | None = None, uniform: float = 0, close_call: float = 0) -> Examples:
        """Draw examples, which depend on the seed alone.

        The share `uniform` comes from uniformly drawn positions, and the rest from the teacher's games. A move that is
        worth `close_call` less than the best is kept half as often as its equal; 0 keeps every move.
        """
        return Examples(**self._native.examples(seed_bytes(seed), uniform, close_call, whole_number(count, "count")))
