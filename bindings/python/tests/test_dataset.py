"""Making datasets."""

import gc
import subprocess
import sys

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import game_royalur as ur
from game_royalur.datasets import _memory, from_moves, to_moves

RAW = "game,roll,x,y,light_turn,utility,light_score,dark_score,light_left,dark_left,rank"
CELLS = "A1,B1,C1,A2,B2,C2,A3,B3,C3,A4,B4,C4,B5,B6,A7,B7,C7,A8,B8,C8"
QUICK = {"seed": 1, "player": "expectimax:2"}


def test_the_kaggle_columns_have_the_types_of_a_parquet_file():
    rows = ur.dataset(2, **QUICK)
    assert ",".join(rows.columns) == f"{RAW},{CELLS}"
    text = pd.Series(["text"]).dtype
    expected = {name: text if name in ("game", "x") or name in CELLS else np.int32 for name in rows}
    assert rows.dtypes.to_dict() == expected | {"utility": np.float64}
    assert rows.index.equals(pd.RangeIndex(len(rows)))
    assert (rows["B4"] == rows["game"].str[13].replace("-", "E")).all()
    rows.loc[0, ["A1", "roll", "utility"]] = ["?", 9, 0.5]
    assert (rows["A1"][0], rows["B1"][0], rows["roll"][0]) == ("?", "E", 9)


def test_the_default_label_is_that_of_the_original():
    rows = ur.dataset(positions=["2d1xx2/8/2l1xx2 l 6 0 6 0"], rolls=[1], raw=True)
    assert ",".join(rows.columns) == RAW
    row = rows[rows["y"] == 4].iloc[0]
    assert (row["x"], row["light_turn"], row["utility"]) == (0, True, -0.15874124)


@pytest.mark.parametrize("rules", ["finkel", "masters pieces=3", "blitz"])
def test_rows_agree_with_the_bot(rules):
    rows = ur.dataset(1, rules=rules, extra=True, **QUICK).head(300)
    bot = ur.Bot("expectimax:2")
    for row, (position, move) in zip(rows.itertuples(), to_moves(rows), strict=True):
        assert (position, move) == (ur.Position(row.position, rules), row.move)
        assert (row.origin, row.target, row.captures) == (move.origin, move.target, move.captures)
        ranked = bot.analyse(position, row.roll)[row.rank - 1]
        assert (ranked.move, np.float32(ranked.value)) == (move, np.float32(row.utility))


def test_threads_shards_method_and_streaming_change_no_row():
    recipe = {"games": 300, "rules": "pieces=3", **QUICK}
    whole = ur.dataset(**recipe, threads=1, method="search")
    pd.testing.assert_frame_equal(ur.dataset(**recipe, threads=3, method="sweep"), whole)
    shards = [ur.dataset(**recipe, shard=(index, 3)) for index in range(3)]
    pd.testing.assert_frame_equal(pd.concat(shards, ignore_index=True), whole)
    batches = list(ur.dataset(**recipe, stream=True))
    assert len(batches) > 1
    pd.testing.assert_frame_equal(pa.Table.from_batches(batches).to_pandas(), whole)
    assert not whole.duplicated().any()


def test_each_option_has_its_effect():
    plain = ur.dataset(3, **QUICK)
    assert ur.dataset(3, keep_duplicates=True, **QUICK).duplicated().any()
    assert len(ur.dataset(3, forced=True, **QUICK)) > len(plain)
    by_light, by_dark = ur.dataset(3, light="level:2", **QUICK), ur.dataset(3, dark="level:2", **QUICK)
    assert len({len(plain), len(by_light), len(by_dark)}) == 3
    compact = ur.dataset(3, categories=True, **QUICK)
    assert compact["A1"].dtype == "category"
    pd.testing.assert_frame_equal(compact.astype(plain.dtypes), plain)


def test_perfect_labels_are_chances_of_winning():
    rows = ur.dataset(5, seed=1, rules="pieces=2", player="perfect")
    moves = to_moves(rows)
    values = ur.batch.analyse("perfect", moves.positions, moves.rolls).values
    assert (values[np.arange(len(rows)), moves.actions] == rows["utility"].astype(np.float32)).all()


def test_a_stream_keeps_its_model_alive_and_passes_on_its_exception():
    stream = ur.dataset(1, player=ur.Bot.from_model(lambda positions: np.full(len(positions), 0.5)), stream=True)
    gc.collect()
    assert 0.5 in stream.read_pandas()["utility"].tolist()
    with pytest.raises(ZeroDivisionError):
        ur.dataset(1, player=ur.Bot.from_model(lambda positions: 1 / 0), stream=True).read_all()


def test_a_drawn_seed_is_reported():
    rows = ur.dataset(1, player="level:2")
    assert rows.equals(ur.dataset(1, player="level:2", seed=rows.attrs["seed"]))


def test_a_saved_stream_records_its_recipe(tmp_path):
    pq.write_table(ur.dataset(1, rules="blitz", stream=True, **QUICK).read_all(), tmp_path / "rows")
    facts = pq.read_metadata(tmp_path / "rows").metadata
    assert (facts[b"seed"], facts[b"player"], facts[b"rules"]) == (b"1", b"expectimax:2", b"blitz")


def test_the_metadata_is_the_engines():
    stream = ur.dataset(4, raw=True, shard=(1, 2), stream=True, **QUICK)
    assert [stream.schema.metadata[key] for key in (b"form", b"extra", b"shard")] == [b"raw", b"false", b"2/2"]
    assert ur.dataset(positions=[ur.Position()] * 2).attrs["positions"] == "2"
    attrs = ur.dataset(1, seed=b"a\xff", player="random").attrs
    assert (attrs["seed"], attrs["seed_bytes"]) == (r"a\xff", "[97,255]")


def test_joined_shards_and_read_rows_have_the_metadata_of_the_whole():
    recipe = {"games": 4, "rules": "blitz", **QUICK}
    whole = ur.dataset(**recipe)
    joined = pd.concat([ur.dataset(**recipe, shard=(index, 2)) for index in range(2)])
    assert joined.attrs == whole.attrs | {"shards": "2"}
    shards = [ur.dataset(**recipe, shard=(index, 2), raw=True, stream=True) for index in range(2)]
    assert ur.read_dataset(shards).attrs == whole.attrs
    assert ur.read_dataset(ur.dataset(**recipe, extra=True)).attrs == whole.attrs | {"extra": "true"}


def test_no_rows_are_an_empty_frame_with_the_columns():
    for rows in (ur.dataset(positions=[]), ur.dataset(positions=ur.Position())):
        assert rows.empty and rows.dtypes.equals(ur.dataset(1, **QUICK).dtypes)


def test_a_frame_too_large_is_refused_before_any_work(monkeypatch):
    monkeypatch.setattr(_memory, "memory_available", lambda: 100_000_000)
    heard = []
    with pytest.raises(MemoryError, match="100 MB are free; stream=True"):
        ur.dataset(30_000, seed=1, progress=lambda *counts: heard.append(counts))
    assert not heard
    assert len(ur.dataset(2_000, rules="pieces=2", keep_duplicates=False, **QUICK)) > 0
    assert next(ur.dataset(30_000, seed=1, player="random", stream=True)).num_rows > 0


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells what is free")
def test_free_memory_is_known():
    assert 10**6 < _memory.memory_available() < 10**14


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "needs a number of games"),
        ({"games": 0}, "games must be from 1"),
        ({"games": 1, "positions": []}, "take the place of"),
        ({"games": 1, "method": "guess"}, "method is"),
        ({"positions": __file__}, "labels a file"),
        ({"games": 1, "shard": (0, 2)}, "needs a seed"),
        ({"games": 1, "seed": 1, "shard": (2, 2)}, "from 0 to 1, not 2"),
        ({"positions": [ur.Position()], "rolls": 5}, "roll must be"),
        ({"positions": [ur.Position()] * 6000 + [ur.Position(rules="blitz")] * 7}, "item 6000"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ur.InvalidArgument, match=message):
        ur.dataset(**arguments)


@pytest.mark.parametrize("rules", ["finkel", "masters"])
@pytest.mark.parametrize("raw", [False, True])
def test_rows_become_moves_and_come_back(rules, raw):
    rows = ur.dataset(2, rules=rules, raw=raw, **QUICK)
    moves, labels = to_moves(rows), {"utility": rows["utility"], "rank": rows["rank"], "raw": raw}
    objects = [move for _, move in moves]
    for named in (moves.actions, objects, map(str, objects)):
        pd.testing.assert_frame_equal(from_moves(moves.positions, moves.rolls, named, **labels), rows)


@pytest.mark.parametrize("moves", [[0, 3], [0, 99], [0, -1], ["hand-d1", "hand-a1"]])
def test_an_illegal_move_has_no_row(moves):
    with pytest.raises(ur.Error, match="item 1"):
        from_moves([ur.Position()] * 2, 1, moves)


def test_the_package_imports_without_pandas_and_says_what_to_install():
    script = "import sys; sys.modules.update(pandas=None, pyarrow=None); from game_royalur import *; dataset(1)"
    failure = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert failure.endswith("pip install 'game-royalur[data]'\n")


def test_a_kept_sweep_gives_way_to_a_frame(monkeypatch):
    ur.dataset(1, rules="pieces=2", method="sweep")
    assert ur.free_sweeps() > 0
    # There is room at first, and none once the sweep has been made.
    free = iter([10**9, 10**9])
    monkeypatch.setattr(_memory, "memory_available", lambda: next(free, 0))
    ur.dataset(1, rules="pieces=2", method="sweep")
    assert ur.free_sweeps() == 0
