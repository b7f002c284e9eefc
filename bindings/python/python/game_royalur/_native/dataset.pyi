"""Datasets. A schema is a `UrSchema`, and moves are the bytes of their `UrMove`s."""

from collections.abc import Sequence
from typing import TypeAlias, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

from .._jobs import Job
from . import Player

_Words: TypeAlias = NDArray[np.uint64]
_Bytes: TypeAlias = NDArray[np.uint8]

def columns(schema: int) -> list[tuple[str, int, str]]: ...
def read(
    schema: int, rules: int, game: _Bytes, offsets: NDArray[np.int64], numbers: Sequence[NDArray[np.int32]]
) -> tuple[_Words, _Bytes]: ...

@final
class Recipe:
    @staticmethod
    def of_games(rules: int, games: int, seed: bytes) -> Recipe: ...
    @staticmethod
    def of_positions(rules: int, positions: _Words, rolls: NDArray[np.int32]) -> Recipe: ...
    def configure(self, forced_moves: bool, duplicates: bool, method: int, shard: tuple[int, int]) -> None: ...
    def rows(self, players: Sequence[Player], job: Job) -> Rows: ...

@final
class Rows:
    def next_batch(self, job: Job) -> Batch | None: ...

@final
class Batch:
    def __new__(cls, positions: _Words, moves: _Bytes) -> Self: ...
    def integers(self, schema: int, column: int) -> NDArray[np.int32]: ...
    def floats(self, schema: int, column: int) -> NDArray[np.float64]: ...
    def codes(self, schema: int, column: int) -> _Bytes: ...
    def texts(self, schema: int, column: int) -> tuple[NDArray[np.int64], _Bytes]: ...
