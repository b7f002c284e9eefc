"""Tables of other libraries, single rows, and files that could pass for other rows than they have."""

import io
import random

import pandas as pd
import pyarrow as pa
import pyarrow.dataset
import pytest
from pandas.testing import assert_frame_equal

import game_royalur as ur


@pytest.fixture(scope="module")
def rows():
    return ur.dataset(1, seed=3, player="expectimax:3")


class Foreign:
    """A table as Polars gives it: iterable by column, with its text as views."""

    def __init__(self, rows):
        table = pa.Table.from_pandas(rows)
        kinds = [pa.string_view() if "string" in str(kind) else kind for kind in table.schema.types]
        self._table = table.cast(pa.schema(zip(table.column_names, kinds, strict=True)))

    def __iter__(self):
        return iter(self._table.columns)

    def __arrow_c_stream__(self, requested_schema=None):
        return self._table.__arrow_c_stream__(requested_schema)


@pytest.mark.parametrize(
    "source",
    [
        Foreign,
        lambda rows: pyarrow.dataset.dataset(pa.Table.from_pandas(rows)),
        lambda rows: rows.to_dict("records"),
        lambda rows: iter(rows.to_dict("records")),
        lambda rows: rows.to_dict("list"),
        lambda rows: rows.to_dict(),
        lambda rows: rows.to_records(),
        lambda rows: rows.itertuples(),
        lambda rows: [row for _, row in rows.iterrows()],
        lambda rows: [rows.iloc[0], rows[1:]],
        lambda rows: rows.set_index(["game", "roll"]),
    ],
)
def test_rows_in_any_container(source, rows):
    rows = rows[:50].assign(note="mine", weight=0.5)
    assert_frame_equal(ur.read_dataset(source(rows)), rows)


def test_one_row_keeps_its_rules():
    rows = ur.dataset(positions=["2d1xx2/8/2l1xx2 l 4 0 4 0"], rolls=[1], rules="blitz", player="level:2")
    assert list(ur.datasets.to_moves(rows.iloc[0])) == [ur.datasets.to_moves(rows)[0]]
    assert_frame_equal(ur.read_dataset(rows.iloc[0].to_dict(), rules="blitz"), rows[:1])


def test_a_bad_row_among_dicts_is_counted(rows):
    records = rows.to_dict("records")
    del records[6]["roll"]
    with pytest.raises(ur.BadFile, match="row 7, column roll"):
        ur.read_dataset(records)


def test_cells_without_names_are_not_taken_for_files(rows):
    for source in (rows.to_numpy(), rows["game"], rows.itertuples(index=False, name=None)):
        with pytest.raises(TypeError, match="no names for their columns"):
            ur.read_dataset(source)


def test_text_in_parquet_that_is_not_utf_8_is_damage(rows):
    content = rows.to_parquet(compression=None).replace(b"L-D", b"\xff-D")
    with pytest.raises(ur.BadFile, match="damaged"):
        ur.read_dataset(io.BytesIO(content))


def test_a_series_of_names_is_still_a_list_of_files(rows, tmp_path):
    rows.to_csv(tmp_path / "moves.csv")
    assert_frame_equal(ur.read_dataset(pd.Series([str(tmp_path / "moves.csv")])), rows)


def test_an_open_quote_in_a_large_file_is_named_by_its_line(rows):
    header, *lines = rows.assign(note="").to_csv(index=False).splitlines(keepends=True)
    text = header + "".join(lines[:2]) + lines[2].rstrip() + '"tricky one\n' + "".join(lines) * 150
    assert len(text) > 10_000_000
    with pytest.raises(ur.BadFile, match=r"line 4\b.*is a quote left open"):
        ur.read_dataset(io.StringIO(text))


def test_joined_files_whose_columns_differ_in_order_are_refused(rows):
    rows = rows.assign(mine=1, yours=2)
    text = rows[:3].to_csv() + rows[3:][[*rows.columns[:-2], "yours", "mine"]].to_csv()
    with pytest.raises(ur.BadFile, match="line 5, column mine: a second header has 'yours'"):
        ur.read_dataset(io.StringIO(text))


def test_rows_that_were_sorted_above_the_header_are_no_title(rows):
    with pytest.raises(ur.BadFile, match="line 1: this row is above the header, which is on line 10"):
        ur.read_dataset(io.StringIO("\n".join(sorted(rows[:9].to_csv(index=False).splitlines()))))


def test_a_title_may_name_columns(rows):
    assert_frame_equal(ur.read_dataset(io.StringIO("# by game, roll, x, y, and so on\n" + rows.to_csv())), rows)


def test_letters_that_are_lost_are_told(rows):
    with pytest.warns(UserWarning, match="not Windows-1252"):
        ur.read_dataset(io.BytesIO(rows.assign(note="für").to_csv().encode("cp850")))


@pytest.mark.parametrize(("start", "cause"), [(b"\x28\xb5\x2f\xfd", "zstd"), (b"ARROW1", "Feather")])
def test_another_format_is_refused_by_name(start, cause):
    with pytest.raises(ur.BadFile, match=cause):
        ur.read_dataset(io.BytesIO(start + bytes(100)))


def test_a_flipped_bit_in_a_page_with_a_checksum_is_found(rows):
    content, chance = rows.to_parquet(write_page_checksum=True), random.Random(1)
    footer = int.from_bytes(content[-8:-4], "little") + 8
    for _ in range(100):
        damaged = bytearray(content)
        damaged[chance.randrange(len(content) - footer)] ^= 1 << chance.randrange(8)
        try:
            found = ur.read_dataset(io.BytesIO(damaged))
        except ur.BadFile:
            continue
        assert_frame_equal(found, rows, check_exact=True)
