"""The user's own columns and layouts come back as they were."""

import io

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from pandas.testing import assert_frame_equal

import game_royalur as ur
from game_royalur.datasets import _csv, _memory

NAMES = ["target", "move", "position", "origin", "captures", "rosette"]


def made(**options):
    return ur.dataset(1, seed=3, player="expectimax:3", **options)


def as_csv(rows):
    return io.StringIO(rows.to_csv(index=False))


SOURCES = [as_csv, lambda rows: io.BytesIO(rows.to_parquet()), lambda rows: rows]


@pytest.mark.parametrize("source", SOURCES, ids=["csv", "parquet", "frame"])
@pytest.mark.parametrize("name", [*NAMES, "Target"])
def test_a_column_with_the_name_of_an_extra_one_keeps_its_values(name, source):
    rows = made()
    for values in ((rows["rank"] == 1).astype("int64"), rows["rank"] == 1, "mine"):
        mine = rows.assign(**{name: values})
        assert_frame_equal(ur.read_dataset(source(mine)), mine)
        with pytest.raises(ur.BadFile, match=f"column {name.lower()}: .*extra=True needs this name"):
            ur.read_dataset(source(mine), extra=True)


def test_other_names_that_may_be_the_users():
    mine = made(extra=True).drop(columns=["game_number", "ply"]).assign(Target=1, game_number="final", ply=0.5)
    assert_frame_equal(ur.read_dataset(as_csv(mine)), mine)


@pytest.mark.parametrize("categories", [False, True])
def test_extra_columns_with_our_values_are_ours(categories):
    rows, wanted = made(extra=True), made(extra=True, categories=categories)
    for extra in (False, True):
        assert_frame_equal(ur.read_dataset(as_csv(rows), extra=extra, categories=categories), wanted)
    numbers = rows.astype({"captures": int, "rosette": int})
    assert_frame_equal(ur.read_dataset(as_csv(numbers), extra=True, categories=categories), wanted)


@pytest.mark.parametrize(("name", "value"), [("target", "mine"), ("captures", True)])
def test_one_changed_cell_late_in_a_file_is_kept(name, value, monkeypatch):
    monkeypatch.setattr(_csv, "_BLOCK", 3000)
    rows = made(extra=True)
    rows.loc[rows.index[~rows["captures"]][200], name] = value
    found = ur.read_dataset(as_csv(rows), categories=True)
    assert found[name].tolist() == rows[name].tolist() and found.attrs["rules"] == "finkel"


@pytest.mark.parametrize("cells", [["007", "12"], ["0x10", "1"], [str(2**70), "1"], [2**64 - 1, 1], [2**60 + 1, None]])
def test_no_number_of_the_users_is_changed(cells):
    found = ur.read_dataset(as_csv(made()[:2].assign(mine=pd.Series(cells, dtype=object))))
    assert [None if cell is pd.NA else cell for cell in found["mine"].tolist()] == cells


def test_a_column_may_have_another_type_in_each_file():
    rows = made()[:3]
    parts = [rows[:1].assign(weight=1), rows[1:2].assign(weight=None), rows[2:].assign(weight=0.5)]
    wanted = rows.assign(weight=[1, np.nan, 0.5])
    assert_frame_equal(ur.read_dataset(parts), wanted)
    assert_frame_equal(ur.read_dataset([*parts[:2], as_csv(parts[2])]), wanted)
    with pytest.raises(ur.BadFile, match="column weight"):
        ur.read_dataset(parts, stream=True).read_all()
    with pytest.raises(ur.BadFile, match="only one has weight"):
        ur.read_dataset([rows, parts[0]])


def test_values_of_mixed_types_become_text_with_a_warning():
    with pytest.warns(UserWarning, match="mine is read as text"):
        found = ur.read_dataset(made()[:3].assign(mine=[1, "a", None]))["mine"]
    assert found[:2].tolist() == ["1", "a"] and pd.isna(found[2])


def test_a_slice_of_a_large_column_does_not_count_as_all_of_it(monkeypatch):
    rows = made()
    table = pa.Table.from_pandas(rows).append_column("mine", pa.array(np.zeros(10**7))[: len(rows)])
    monkeypatch.setattr(_memory, "memory_available", lambda: 10**7)
    assert len(ur.read_dataset(table)) == len(rows)


def numeric(rows):
    """The dataset authors' layout for training."""
    squares = {name: rows[name].map({"L": -1, "E": 0, "D": 1}) for name in rows.columns[11:]}
    return rows.assign(x=rows["x"].map("ABC".index), **squares)


@pytest.mark.parametrize("source", SOURCES, ids=["csv", "parquet", "frame"])
def test_the_numeric_layout(source):
    rows = made()
    for layout in (numeric(rows), numeric(rows).astype({"x": float, "A1": float}), numeric(rows).assign(x=rows["x"])):
        assert_frame_equal(ur.read_dataset(source(layout)), rows)
    with pytest.raises(ur.BadFile, match="column A4: expected the same piece"):
        ur.read_dataset(source(numeric(rows).assign(A4=1)))


def test_a_y_that_counts_otherwise_is_told():
    with pytest.raises(ur.BadFile, match="these rows fit if it counts from 1"):
        ur.read_dataset(numeric(made()).iloc[:, :11])
    with pytest.raises(ur.BadFile, match="these rows fit if it counts from 0"):
        ur.read_dataset(made().assign(y=made(raw=True)["y"]))
