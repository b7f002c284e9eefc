"""Datasets. A schema is a `UrSchema`, and arrays are flat and contiguous."""

from collections.abc import Mapping
from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from . import Player, _Job

_Words: TypeAlias = NDArray[np.uint64]
_Bytes: TypeAlias = NDArray[np.uint8]
_Moves: TypeAlias = tuple[_Words, _Bytes, _Bytes]

ROW_FIELDS: list[str]
UR_COLUMN_BOOLEAN: int
UR_COLUMN_CATEGORY: int
UR_COLUMN_FLOAT: int
UR_COLUMN_INTEGER: int
UR_COLUMN_TEXT: int
UR_DATASET_SIZE_MAX: int
UR_METHOD_AUTO: int
UR_METHOD_SEARCH: int
UR_METHOD_SWEEP: int
UR_MOVES_MAX: int
UR_NONE: int
UR_SCHEMA_EXTRA: int
UR_SCHEMA_KAGGLE: int
UR_SCHEMA_RAW: int

def schema_columns(schema: int) -> list[dict[str, Any]]: ...
def memory_available() -> int: ...
def read(
    schema: int, rules: int, game: _Bytes, offsets: NDArray[np.int64], numbers: Mapping[str, NDArray[np.int32]]
) -> _Moves: ...

@final
class Recipe:
    @staticmethod
    def of_games(rules: int, games: int, seed: bytes) -> Recipe: ...
    @staticmethod
    def of_positions(rules: int, positions: _Words, rolls: NDArray[np.int32]) -> Recipe: ...
    def set_players(self, labeller: Player, light: Player, dark: Player) -> None: ...
    def set_options(self, *, forced: bool, keep_duplicates: bool, method: int) -> None: ...
    def set_shard(self, index: int, count: int) -> None: ...
    def metadata(self, schema: int) -> list[tuple[str, str]]: ...
    def rows(self, job: _Job) -> Rows: ...

@final
class Rows:
    def next_batch(self, job: _Job) -> Batch | None: ...

@final
class Batch:
    @staticmethod
    def of_actions(rules: int, positions: _Words, rolls: _Bytes, actions: _Bytes) -> Batch: ...
    @staticmethod
    def of_texts(positions: _Words, rolls: _Bytes, texts: list[str]) -> Batch: ...
    def length(self) -> int: ...
    def moves(self) -> _Moves: ...
    def integers(self, schema: int, column: int) -> NDArray[np.int32]: ...
    def floats(self, schema: int, column: int) -> NDArray[np.float64]: ...
    def codes(self, schema: int, column: int) -> _Bytes: ...
    def texts(self, schema: int, column: int) -> tuple[NDArray[np.int64], _Bytes]: ...
