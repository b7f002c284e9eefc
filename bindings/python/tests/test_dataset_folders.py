"""Folders and patterns of dataset files: no row is lost or doubled in silence."""

import gzip
import json
import shutil

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pandas.testing import assert_frame_equal

import game_royalur as ur

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

RECIPE = {"games": 3, "seed": 1, "player": "expectimax:2", "rules": "finkel"}
READERS = [ur.read_dataset, ur.datasets.to_moves, lambda source: list(ur.datasets.read_moves(source))]


@pytest.fixture(scope="module")
def rows():
    return ur.dataset(**RECIPE)


def save_stream(path, index, count=3, **changes):
    """With the metadata that `ur dataset --shard` writes."""
    pq.write_table(ur.dataset(**RECIPE | changes, shard=(index, count), stream=True).read_all(), path)


def save_frame(path, index, count=3, **changes):
    ur.dataset(**RECIPE | changes, shard=(index, count)).to_parquet(path, index=False)


def save_shards(folder, save):
    paths = [folder / f"moves-{index}.parquet" for index in range(3)]
    for index, path in enumerate(paths):
        save(path, index)
    return paths


@pytest.mark.parametrize("save", [save_stream, save_frame])
def test_all_the_shards_are_the_whole(save, rows, tmp_path):
    save_shards(tmp_path, save)
    found = ur.read_dataset(tmp_path)
    assert_frame_equal(found, rows)
    assert found.attrs == rows.attrs


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize("lost", range(3))
@pytest.mark.parametrize("save", [save_stream, save_frame])
def test_a_missing_shard_is_named(save, lost, read, tmp_path):
    save_shards(tmp_path, save)[lost].unlink()
    name = f"{lost + 1}/3" if save is save_stream else f"moves-{lost}"
    for source in (tmp_path, tmp_path / "*.parquet"):
        with pytest.raises(ur.BadFile, match=f"lacks .*{name}.*give a list"):
            read(source)


@pytest.mark.parametrize("save", [save_stream, save_frame])
def test_some_shards_can_be_read_on_purpose(save, tmp_path):
    first, _, last = save_shards(tmp_path, save)
    assert_frame_equal(ur.read_dataset(tmp_path / "moves-[02]*"), ur.read_dataset([first, last]))
    assert len(ur.read_dataset([first, last])) == len(ur.read_dataset(first)) + len(ur.read_dataset(last))


@pytest.mark.parametrize("change", [{"seed": 2}, {"player": "level:2"}, {"forced": True}, {"games": 4}, {"count": 4}])
@pytest.mark.parametrize("save", [save_stream, save_frame])
def test_a_shard_of_another_run_is_named(save, change, tmp_path):
    save(save_shards(tmp_path, save)[0], 0, **change)
    with pytest.raises(ur.BadFile, match=r"moves-0\.parquet is not a shard of the same dataset"):
        ur.read_dataset(tmp_path)


def test_a_shard_that_is_being_made_again_is_named(tmp_path):
    paths = save_shards(tmp_path, save_stream)
    (tmp_path / "moves-1.parquet.partial").mkdir()
    (tmp_path / "moves-1.parquet.partial" / "lock").touch()
    for source in (tmp_path, tmp_path / "*.parquet"):
        with pytest.raises(ur.BadFile, match=r"moves-1\.parquet is unfinished"):
            ur.read_dataset(source)
    assert len(ur.read_dataset(paths))


def test_shards_that_were_joined_are_not_missed(rows, tmp_path):
    pd.concat([ur.dataset(**RECIPE, shard=(index, 3)) for index in range(3)]).to_parquet(tmp_path / "all.parquet")
    assert_frame_equal(ur.read_dataset(tmp_path), rows)


@pytest.mark.parametrize(
    ("names", "missing"),
    [
        (["part-1", "part-3"], "part-2"),
        (["shard_2", "shard_3"], "shard_1"),
        (["m-1-of-3", "m-2-of-3"], "m-0 or m-3"),
        (["part.0", "part.1"], None),
        (["seed-1", "seed-3"], None),
        (["part-0", "part-1000"], None),
    ],
)
def test_the_names_of_csv_shards_tell_of_a_gap(names, missing, rows, tmp_path):
    for name, part in zip(names, (rows[:9], rows[9:]), strict=True):
        part.to_csv(tmp_path / f"{name}.csv")
    if missing is None:
        assert_frame_equal(ur.read_dataset(tmp_path), rows)
    else:
        with pytest.raises(ur.BadFile, match=f"lacks the shard {missing}"):
            ur.read_dataset(tmp_path)


def test_whole_datasets_may_share_a_folder_and_keep_the_metadata_that_they_agree_on(tmp_path):
    for seed in (1, 2):
        ur.dataset(**RECIPE | {"seed": seed}).to_parquet(tmp_path / f"{seed}.parquet")
    attrs = ur.read_dataset(tmp_path).attrs
    assert "seed" not in attrs and attrs["player"] == "expectimax:2"
    ur.dataset(**RECIPE | {"player": "level:2"}).to_parquet(tmp_path / "3.parquet")
    with pytest.warns(UserWarning, match="labelled by level:2, not by expectimax:2"):
        assert "player" not in ur.read_dataset(tmp_path).attrs


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize("name", ["moves.csv", "copy.csv.gz"])
def test_the_same_rows_in_two_files_are_refused(name, read, rows, tmp_path):
    rows.to_parquet(tmp_path / "moves.parquet")
    ur.read_dataset(rows, raw=True).round(5)[::-1].to_csv(tmp_path / name)
    with pytest.raises(ur.BadFile, match="the same rows as"):
        read(tmp_path)
    assert len(ur.read_dataset(tmp_path / "*.parquet")) == len(rows)


def test_parts_beside_their_whole_are_refused(rows, tmp_path):
    for name, part in {"all": rows, "first": rows[:9], "rest": rows[9:]}.items():
        part.to_csv(tmp_path / f"{name}.csv")
    with pytest.raises(ur.BadFile, match=r"all\.csv has the same rows as the other files together"):
        ur.read_dataset(tmp_path)


def test_the_same_moves_with_other_labels_or_notes_are_read(rows, tmp_path):
    rows.assign(note="a").to_csv(tmp_path / "a.csv")
    rows.assign(note="b", utility=2 * rows["utility"]).to_csv(tmp_path / "b.csv")
    assert len(ur.read_dataset(tmp_path)) == 2 * len(rows)
    rows.assign(note="b").to_csv(tmp_path / "b.csv")
    with pytest.warns(UserWarning, match="the same rows as"):
        assert len(ur.read_dataset(tmp_path)) == 2 * len(rows)


@pytest.mark.parametrize("name", ["b.csv.zip", "b.CSV.GZ", "b.tsv.bz2", "b.pq", "b.parq", "b.parquet.gz"])
def test_every_ending_of_a_dataset_counts(name, rows, tmp_path):
    rows[:9].to_csv(tmp_path / "a.csv")
    if "sv" in name.lower():
        rows[9:].to_csv(tmp_path / name)
    else:
        (tmp_path / name).write_bytes((gzip.compress if name.endswith("gz") else bytes)(rows[9:].to_parquet()))
    assert_frame_equal(ur.read_dataset(tmp_path), rows)


@pytest.mark.parametrize("name", ["a.csv.zip", "archive.zip", "b.xlsx", "more/b.csv", "more/still/b.csv"])
def test_what_may_hold_rows_is_not_skipped_in_silence(name, rows, tmp_path):
    rows.to_csv(tmp_path / "a.csv")
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(tmp_path / "a.csv", tmp_path / name)
    with pytest.warns(UserWarning, match=f"is read without .*{name.split('/')[0]}"):
        assert_frame_equal(ur.read_dataset(tmp_path), rows)


def test_a_pattern_may_name_any_ending_and_any_depth(rows, tmp_path):
    (tmp_path / "one/two").mkdir(parents=True)
    rows[:9].to_csv(tmp_path / "one/a.txt")
    rows[9:].to_csv(tmp_path / "one/two/b.txt")
    assert_frame_equal(ur.read_dataset(tmp_path / "**/*.txt"), rows)


def in_order(rows):
    return rows.sort_values(list(rows.columns[:11]), ignore_index=True)


@pytest.mark.parametrize("keys", [["roll"], ["x", "rank"], ["fold", "roll"], ["note"]])
def test_the_folders_of_partitions_supply_their_columns(keys, rows, tmp_path):
    rows = rows.assign(fold=rows.index % 2, note=["a/b c", "d"] * (len(rows) // 2) + ["d"] * (len(rows) % 2))
    rows.to_parquet(tmp_path, partition_cols=keys)
    found = ur.read_dataset(tmp_path)
    assert_frame_equal(in_order(found)[rows.columns], in_order(rows))


def test_one_partition_and_partitions_in_csv(rows, tmp_path):
    for roll, part in rows.groupby("roll"):
        (tmp_path / f"roll={roll}").mkdir()
        part.drop(columns="roll").to_csv(tmp_path / f"roll={roll}/data.csv")
    for source in (tmp_path, tmp_path / "*", tmp_path / "*/*.csv"):
        assert_frame_equal(in_order(ur.read_dataset(source)), in_order(rows))
    for source in ("roll=2", "roll=2/data.csv"):
        assert_frame_equal(in_order(ur.read_dataset(tmp_path / source)), in_order(rows[rows["roll"] == 2]))


def test_the_rules_that_arrow_keeps_of_a_frame_are_heeded():
    rows = ur.dataset(1, seed=1, player="level:2", rules="masters")
    table = pa.Table.from_pandas(rows).replace_schema_metadata({"pandas": json.dumps({"attributes": rows.attrs})})
    assert ur.read_dataset(table).attrs == rows.attrs


def test_reading_under_other_rules_than_those_recorded_is_told(rows):
    with pytest.warns(UserWarning, match="records the rules finkel, and is read under"):
        ur.read_dataset(rows[:2], rules="masters")
    with pytest.warns(UserWarning, match="rules= is not used"):
        ur.datasets.from_moves([ur.Position()], 1, [0], rules="masters")


@pytest.mark.parametrize("names", [("train", "test"), ("part.0", "part.1")])
def test_shards_that_were_joined_and_cut_anew_are_read(names, rows, tmp_path):
    whole = pd.concat([ur.dataset(**RECIPE, shard=(index, 3)) for index in range(3)])
    for name, part in zip(names, (whole[:9], whole[9:]), strict=True):
        part.to_parquet(tmp_path / f"{name}.parquet")
    with pytest.warns(UserWarning, match="made in 3 shards"):
        assert len(ur.read_dataset(tmp_path)) == len(rows)


def test_whole_datasets_need_not_be_numbered_without_a_gap(tmp_path):
    for seed in (1, 3):
        ur.dataset(**RECIPE | {"seed": seed}).to_parquet(tmp_path / f"part-{seed}.parquet")
    assert len(ur.read_dataset(tmp_path))


def test_a_gap_in_other_numbered_names_is_told(rows, tmp_path):
    rows[:9].to_csv(tmp_path / "moves-1.csv")
    rows[9:].to_csv(tmp_path / "moves-3.csv")
    with pytest.warns(UserWarning, match="is moves-2 missing"):
        assert_frame_equal(ur.read_dataset(tmp_path), rows)


def test_what_spark_has_not_finished_is_refused(rows, tmp_path):
    rows.to_csv(tmp_path / "a.csv")
    (tmp_path / "_temporary").mkdir()
    with pytest.raises(ur.BadFile, match="unfinished"):
        ur.read_dataset(tmp_path)


@pytest.mark.parametrize("partitions", [None, ["roll"]])
def test_a_copy_is_known_in_partitions_and_without_its_ranks(partitions, rows, tmp_path):
    rows.to_csv(tmp_path / "moves.csv")
    rows.drop(columns="rank").to_parquet(tmp_path / "moves.parquet", partition_cols=partitions)
    with pytest.raises(ur.BadFile, match="the same rows as"):
        ur.read_dataset(tmp_path)


def test_words_in_a_column_that_is_taken_for_an_index_are_told_of(rows, tmp_path):
    named = rows.assign(index="first")
    named.to_csv(tmp_path / "a.csv")
    for source in (named, pa.table(named), tmp_path):
        with pytest.warns(UserWarning, match="'index' is taken for a saved index"):
            assert_frame_equal(ur.read_dataset(source), rows)


def test_pandas_chunks_are_read_and_its_tar_archive_is_named(rows, tmp_path):
    for name in ("a.csv", "a.csv.tar.gz"):
        rows.to_csv(tmp_path / name)
    with pd.read_csv(tmp_path / "a.csv", chunksize=500) as chunks:
        assert_frame_equal(ur.read_dataset(chunks), rows)
    with pytest.raises(ur.BadFile, match="tar archive"):
        ur.read_dataset(tmp_path / "a.csv.tar.gz")
