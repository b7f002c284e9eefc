"""`dataset`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, TypedDict, overload

from numpy.typing import ArrayLike

from ..batch import Positions
from ..errors import InvalidArgument
from ..rows import Recipe
from ..typing import BotLike, Progress, RulesLike, Seed
from ._layout import Layout, to_frame
from ._libraries import pa, pd
from ._memory import make_room_for_frame, require_room

if TYPE_CHECKING:
    from typing_extensions import Unpack


class RecipeOptions(TypedDict, total=False):
    seed: Seed | None
    positions: Positions | None
    rolls: ArrayLike | None
    rules: RulesLike | None
    player: BotLike
    light: BotLike
    dark: BotLike
    forced: bool
    keep_duplicates: bool
    raw: bool
    extra: bool
    categories: bool
    method: Literal["auto", "search", "sweep"]


class _Options(RecipeOptions, total=False):
    shard: tuple[int, int] | None
    threads: int | None
    progress: Progress


@overload
def dataset(games: int | None = ..., *, stream: Literal[False] = ..., **options: Unpack[_Options]) -> pd.DataFrame: ...
@overload
def dataset(games: int | None = ..., *, stream: Literal[True], **options: Unpack[_Options]) -> pa.RecordBatchReader: ...
def dataset(
    games: int | None = None,
    *,
    seed: Seed | None = None,
    positions: Positions | None = None,
    rolls: ArrayLike | None = None,
    rules: RulesLike | None = None,
    player: BotLike = "expectimax:8",
    light: BotLike = "random",
    dark: BotLike = "random",
    forced: bool = False,
    keep_duplicates: bool = False,
    raw: bool = False,
    extra: bool = False,
    categories: bool = False,
    method: Literal["auto", "search", "sweep"] = "auto",
    shard: tuple[int, int] | None = None,
    stream: bool = False,
    threads: int | None = None,
    progress: Progress = True,
) -> pd.DataFrame | pa.RecordBatchReader:
    """A row for each move that `player` values and ranks, by default as in the Expectimax Depth 8 dataset.

    `light` and `dark` play so many `games`, and before every throw each roll that leaves a choice is labelled; with
    `forced`, each roll that has a move. Or else give your own `positions`, for their `rolls` or for every roll. A
    position has rows only where it first comes up, unless you `keep_duplicates`.

    The columns are the 31 of the Kaggle file, or the 11 `raw` ones. `extra` adds eight in this package's notation, and
    `categories` makes the columns of letters categorical. The seed, players and rules are in the frame's `attrs`.

    The result is a DataFrame, or a `MemoryError` beforehand if that would not fit. With `stream` it is a
    `pyarrow.RecordBatchReader`, which makes its batches on demand in bounded memory.

    `shard=(index, count)` gives one part, and the parts end to end are the whole. The index is from 0, so `(0, 8)` is
    the program's `--shard 1/8`. No row depends on the `threads`, nor on the `method` by which expectimax finds its
    values: a search of each position, or a sweep of the whole game.

    >>> rows = ur.dataset(positions=["2d1xx2/8/2l1xx2 l 6 0 6 0"], rolls=1, extra=True)
    >>> rows.set_index("move").loc["hand-d1", ["x", "y", "utility"]].to_dict()
    {'x': 'A', 'y': 5, 'utility': -0.15874124}
    """
    recipe = Recipe(
        games,
        seed=seed,
        positions=positions,
        rolls=rolls,
        rules=rules,
        player=player,
        light=light,
        dark=dark,
        forced=forced,
        keep_duplicates=keep_duplicates,
        method=method,
    )
    if shard is not None:
        if not isinstance(shard, tuple | list) or len(shard) != 2:
            raise TypeError(f"a shard is (index, count), such as (0, 8), not {shard!r}")
        recipe = recipe.shard(*shard)
        if seed is None and positions is None and shard[1] > 1:
            raise InvalidArgument("a shard needs a seed, so that all the shards are of the same games")
    if stream:
        return make_stream(recipe, Layout(raw, extra, categories), threads, progress)
    frame = make_frame(recipe, Layout(raw, extra, categories), threads, progress)
    if shard is not None and shard[1] > 1:
        # All the shards have the same count, so `pandas.concat` keeps their `attrs`. By it a reader misses a file.
        frame.attrs["shards"] = str(shard[1])
    return frame


def no_rows(recipe: Recipe, layout: Layout) -> pa.RecordBatch:
    """The columns, with their categories, and the metadata."""
    return layout.empty(recipe.metadata(raw=layout.raw, extra=layout.extra))


def make_stream(recipe: Recipe, layout: Layout, threads: int | None, progress: Progress) -> pa.RecordBatchReader:
    schema = no_rows(recipe, layout).schema
    return pa.RecordBatchReader.from_batches(schema, _batches(recipe, layout, schema, threads, progress))


def make_frame(recipe: Recipe, layout: Layout, threads: int | None, progress: Progress) -> pd.DataFrame:
    empty = no_rows(recipe, layout)
    one_game = Recipe(1, seed=1, rules=recipe.rules, player="random", forced=True)
    require_room(recipe.estimate_rows(), next(_batches(one_game, layout, empty.schema, 1, False)))
    batches = list(_batches(recipe, layout, empty.schema, threads, progress))
    make_room_for_frame(batches)
    return to_frame(pa.Table.from_batches(batches or [empty]))


def _batches(
    recipe: Recipe, layout: Layout, schema: pa.Schema, threads: int | None, progress: Progress
) -> Iterator[pa.RecordBatch]:
    batches = recipe.batches(threads=threads, progress=progress)
    return (pa.RecordBatch.from_pydict(layout.arrays(batch), schema=schema) for batch in batches)
