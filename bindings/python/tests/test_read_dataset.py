"""Reading datasets."""

import bz2
import gzip
import io
import json
import lzma
import random
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from pandas.testing import assert_frame_equal

import game_royalur as ur
from game_royalur.datasets import _csv, _memory

PUBLISHED = Path(__file__).parents[4] / "shared/reference/expectimax/published.jsonl"


def made(**options):
    return ur.dataset(1, seed=3, player="expectimax:3", **options)


@pytest.fixture(params=[False, True], ids=["kaggle", "raw"])
def rows(request):
    return made(raw=request.param)


@pytest.fixture(params=[10**7, 3000], ids=["one block", "many blocks"])
def _blocks(request, monkeypatch):
    monkeypatch.setattr(_csv, "_BLOCK", request.param)


def read(content, **options):
    return ur.read_dataset(io.BytesIO(content.encode() if isinstance(content, str) else content), **options)


def zipped(**files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for suffix, text in files.items():
            archive.writestr(f"moves.{suffix}", text)
    return content.getvalue()


SAVED = {
    "plain": lambda rows: rows.to_csv(index=False),
    "index": lambda rows: rows.to_csv(),
    "index twice": lambda rows: pd.read_csv(io.StringIO(rows.to_csv())).to_csv(),
    "semicolons": lambda rows: "sep=;\r\n" + rows.to_csv(sep=";", decimal=",", lineterminator="\r\n"),
    "quoted decimal commas": lambda rows: rows.to_csv(decimal=",", quoting=1),
    "capitals": lambda rows: rows.to_csv(index=False).upper().replace("_", " "),
    "lower case": lambda rows: rows.to_csv(index=False).lower(),
    "title": lambda rows: ("Parties, été;;\n\n" + rows.to_csv(sep=";")).encode("cp1252"),
    "utf-16": lambda rows: rows.to_csv(sep="\t").encode("utf-16"),
    "bom": lambda rows: rows.to_csv(index=False, lineterminator="\r").encode("utf-8-sig"),
    "padded": lambda rows: rows.to_csv(index=False).replace(",", " , ").replace("-1.", "\N{MINUS SIGN}1."),
    "no-break spaces": lambda rows: rows.to_csv().replace(" ", "\N{NO-BREAK SPACE}"),
    "spaced quotes": lambda rows: rows.to_csv(index=False, quoting=1).replace(",", ", "),
    "empty rows": lambda rows: rows.to_csv().replace("\n", "\n" + "," * rows.shape[1] + "\n\n", 20),
    "ragged": lambda rows: rows.to_csv().replace("\n", ",,\n,\n", 20).rstrip(),
    "joined": lambda rows: rows[:50].to_csv() + rows[50:].to_csv(),
    "floats": lambda rows: rows.astype({"roll": float, "y": float, "rank": float}).to_csv(),
    "shuffled columns": lambda rows: rows[sorted(rows)].to_csv(),
    "wrong light_turn": lambda rows: rows.assign(light_turn=True).to_csv(),
    "gzip": lambda rows: gzip.compress(rows.to_csv().encode()),
    "bzip2": lambda rows: bz2.compress(rows.to_csv().encode()),
    "xz": lambda rows: lzma.compress(rows.to_csv().encode()),
    "zip": lambda rows: zipped(csv=rows.to_csv(), txt="About this"),
    "parquet": lambda rows: rows.to_parquet(index=True),
    "narrow parquet": lambda rows: rows.astype({"x": "category", "roll": "uint8", "utility": "float32"}).to_parquet(),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_saved_file_reads_like_the_rows(rows, way):
    assert_frame_equal(read(SAVED[way](rows)), made(), check_exact=True)


def test_every_kind_of_source(rows, tmp_path):
    for number, start in enumerate(range(0, len(rows), len(rows) // 12)):
        rows[start : start + len(rows) // 12].to_parquet(tmp_path / f"part-{number}.parquet")
    table = pa.Table.from_pandas(rows)
    for source in (rows, table, table.to_reader(), [rows[:9], rows[9:]], tmp_path, io.StringIO(rows.to_csv())):
        assert_frame_equal(ur.read_dataset(source, raw=True), made(raw=True))


def test_a_pattern_names_files_in_their_natural_order(tmp_path):
    rows = made()
    rows[:9].to_csv(tmp_path / "part é 9.csv")
    rows[9:].to_csv(tmp_path / "part é 10.csv")
    rows.to_csv(tmp_path / "whole.csv")
    assert_frame_equal(ur.read_dataset(tmp_path / "part*"), rows)
    with pytest.raises(ur.InvalidArgument, match="matches"):
        ur.read_dataset(tmp_path / "*.parquet")


def test_shards_do_not_pass_for_the_whole_while_one_is_unfinished(tmp_path):
    made().to_csv(tmp_path / "part-1.csv")
    for name in ("part-2.csv.partial", "part-2.csv.journal"):
        (tmp_path / name).touch()
    for source in ("", "*.csv", "part-2.csv", "part-2.csv.partial"):
        with pytest.raises(ur.BadFile, match=r"part-2\.csv is unfinished"):
            ur.read_dataset(tmp_path / source)


def test_a_folder_of_parts_marks_its_file_as_unfinished(tmp_path):
    made().to_csv(tmp_path / "part-1.csv")
    (tmp_path / "part-2.csv.partial").mkdir()
    (tmp_path / "part-2.csv.partial" / "lock").touch()
    for source in ("", "*", "*.csv", "part-2.csv", "part-2.csv.partial"):
        with pytest.raises(ur.BadFile, match=r"part-2\.csv is unfinished"):
            ur.read_dataset(tmp_path / source)


def test_a_damaged_xz_file_is_a_bad_file():
    with pytest.raises(ur.BadFile, match="damaged"):
        read(lzma.compress(made().to_csv().encode())[:30] + bytes(1000))


def test_a_source_of_unknown_size_is_refused_once_it_outgrows_the_memory(monkeypatch):
    monkeypatch.setattr(_memory, "memory_available", lambda: 2_000_000)
    with pytest.raises(MemoryError, match="stream=True"):
        ur.read_dataset([made()] * 100)


@pytest.mark.usefixtures("_blocks")
def test_other_columns_are_kept():
    rows = made(extra=True).assign(note='one "line"\nand another', weight=0.5)
    assert_frame_equal(read(rows.to_csv()), rows)
    assert_frame_equal(read(made().to_csv(), extra=True), rows.iloc[:, :-4])
    assert_frame_equal(read(made().to_csv(), stream=True).read_pandas(), made())


@pytest.mark.usefixtures("_blocks")
@pytest.mark.parametrize("closed_on", [None, 9])
@pytest.mark.parametrize("columns_after", [{}, {"weight": 1}])
def test_an_open_quote_takes_no_rows_with_it(closed_on, columns_after):
    lines = made().assign(note="@", **columns_after).to_csv(index=False).splitlines()
    notes = {4: '"tricky one', closed_on: 'just 5"'}
    with pytest.raises(ur.BadFile, match=r"line 4\b.*is a quote left open"):
        read("".join(line.replace("@", notes.get(number, "")) + "\n" for number, line in enumerate(lines, 1)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("note", ["été", "€ok", "ÀÉ" * 9, "?!…—" * 9])
def test_notes_keep_their_letters(encoding, note):
    rows = made().assign(note=note)
    assert_frame_equal(read(rows.to_csv().encode(encoding)), rows)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
@pytest.mark.parametrize("title", ["", "a", "ab"])
def test_the_encoding_is_found_wherever_the_first_megabyte_ends(encoding, title):
    rows = made().assign(note="\N{GAME DIE}" * 2000)
    assert_frame_equal(read(f"{title}\n{rows.to_csv()}".encode(encoding)), rows)


@pytest.mark.parametrize(("encoding", "note"), [("mac_roman", "leçon"), ("cp850", "für"), ("shift_jis", "、あ")])
def test_notes_in_another_code_page_cost_no_rows(encoding, note):
    rows = made()
    assert_frame_equal(read(rows.assign(note=note).to_csv().encode(encoding)).drop(columns="note"), rows)


def test_an_accent_after_the_first_megabyte_is_not_replaced():
    rows = made().assign(note="plain " * 1000)
    rows.loc[300, "note"] = "été"
    assert rows.to_csv().index("é") > 1_000_000
    assert_frame_equal(read(rows.to_csv()), rows)
    with pytest.raises(ur.BadFile, match=r"line 302: .*utf-8.*save it as UTF-8"):
        read(rows.to_csv().encode("cp1252"))


@pytest.mark.usefixtures("_blocks")
def test_ragged_rows_and_line_breaks_keep_the_order_and_the_lines():
    chance, rows = random.Random(1), made(raw=True)
    notes = [chance.choice(["", "plain", "two\nlines", 'a, "b"\n\nc']) for _ in range(len(rows))]
    header, *records = rows.assign(note=notes).to_csv(index=False, lineterminator="\r\n").split("\r\n")[:-1]
    records = [record.removesuffix(",") + chance.choice(["\n", "\n", ",,\n", "\n\n"]) for record in records]
    assert_frame_equal(read(header + "\n" + "".join(records), raw=True), rows.assign(note=notes))
    for bad in chance.sample(range(len(rows)), 10):
        before = header + "\n" + "".join(records[:bad])
        with pytest.raises(ur.BadFile) as caught:
            read(before + "?" + "".join(records[bad:]))
        assert caught.value.detail == {"line": before.count("\n") + 1, "column": "game"}


@pytest.mark.parametrize("ending", ["", ","], ids=["regular", "ragged"])
def test_a_stream_reads_only_a_little_ahead_and_leaves_the_file_open(ending, monkeypatch):
    monkeypatch.setattr(_csv, "_BLOCK", 3000)
    header, body = made().to_csv().split("\n", 1)
    file = io.BytesIO((header + "\n" + body.replace("\n", ending + "\n") * 50).encode())
    stream = ur.read_dataset(file, stream=True)
    assert sum(len(next(stream)) for _ in range(3)) > 0
    del stream
    assert file.tell() < 300_000 < len(file.getvalue())


def test_a_program_can_end_in_the_middle_of_a_stream(tmp_path):
    # Unpacking is slow, so the reading ahead is still going on.
    (tmp_path / "rows.csv.bz2").write_bytes(bz2.compress(made().to_csv().encode() * 10) * 100)
    script = "import game_royalur as ur; stream = ur.read_dataset('rows.csv.bz2', stream=True)"
    ended = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (ended.returncode, ended.stderr) == (0, "")


def test_rows_without_labels_and_labels_without_rows(rows):
    for bare in (rows.drop(columns=["utility", "rank"]), rows.assign(utility=np.nan, rank=np.nan)):
        found = read(bare.to_csv())
        assert found["utility"].isna().all() and (found["rank"] == 0).all()
    for empty in (rows[:0].to_csv(), rows[:0].to_parquet()):
        assert_frame_equal(read(empty), made()[:0])


@pytest.mark.parametrize("player", ["random", "level:1", "level:4", "expectimax:1", "perfect"])
def test_the_labels_of_every_player_come_back(player):
    rows = ur.dataset(2, seed=1, rules="pieces=2", player=player, forced=True)
    assert_frame_equal(read(rows.to_csv(), rules="pieces=2"), rows, check_exact=True)


def test_rules_come_from_the_file_or_the_caller():
    rows = made(rules="blitz")
    assert read(rows.to_parquet()).attrs == rows.attrs
    assert_frame_equal(read(rows.to_csv(), rules="blitz"), rows)
    with pytest.raises(ur.BadFile, match="pass rules="):
        read(rows.to_csv())
    with pytest.raises(ur.BadFile, match="other rules"):
        ur.read_dataset([rows, made()])


@pytest.mark.usefixtures("_blocks")
@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("game", "#NAME?"),
        ("game", ""),
        ("roll", "5"),
        ("roll", "1.5"),
        ("roll", ""),
        ("x", "Q"),
        ("x", "65"),
        ("y", "9"),
        ("utility", "-1.990.068"),
        ("utility", "inf"),
        ("utility", ""),
        ("light_score", "-1"),
        ("dark_left", "99999999999"),
        ("rank", "first"),
        ("rank", "-1"),
    ],
)
def test_a_bad_cell_is_named_by_line_and_column(rows, column, value):
    rows = rows.astype(str)
    rows.loc[200, column] = value
    with pytest.raises(ur.BadFile, match=f"line 205, column {column}: ") as caught:
        read("A title\n" + rows.to_csv().replace("\n", "\n\n", 2))
    assert caught.value.detail == {"line": 205, "column": column}
    with pytest.raises(ur.BadFile, match=f"row 201, column {column}: "):
        ur.read_dataset(rows)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda rows: "", "not a dataset"),
        (lambda rows: rows.to_csv(header=False), "no header"),
        (lambda rows: rows.drop(columns="y").to_csv(), "line 1: there is no column y"),
        (lambda rows: rows.rename(columns={"rank": "Roll"}).to_csv(), "two columns roll"),
        (lambda rows: rows.assign(B4="L").to_csv(), "line 2, column B4: expected the same piece"),
        (lambda rows: rows[:3].to_csv().rstrip()[:-4], "line 4, column B8: the row ends"),
        (lambda rows: rows[:3].to_csv().rstrip() + ",1", "line 4, column 33"),
        (lambda rows: rows[:3].to_csv() + "x" * 20_000_000, "line 5: a line has at most 1 MB"),
        (lambda rows: rows.to_parquet()[:-20], "cut short"),
        (lambda rows: gzip.compress(rows.to_csv().encode())[:-20], "cut short"),
        (lambda rows: (rows.to_csv() * 5).encode("utf-16")[:-1], "cut short"),
        (lambda rows: zipped(xml="<sheet/>"), "save a workbook as CSV"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(spoil, message):
    with pytest.raises(ur.BadFile, match=message):
        read(spoil(made()))


def test_random_damage_is_read_or_refused(rows):
    chance = random.Random(1)
    refused = 0
    for content in [rows[:5].to_csv().encode(), rows[:5].to_parquet()] * 40:
        damaged = bytearray(content)
        for _ in range(3):
            damaged[chance.randrange(len(damaged))] = chance.choice(b'\0\n",;-9LD\xff')
        try:
            assert len(read(bytes(damaged))) <= 5
        except ur.Error:
            refused += 1
    assert refused > 20


def test_a_file_too_large_for_memory_is_refused(rows, monkeypatch):
    monkeypatch.setattr(_memory, "memory_available", lambda: 10_000)
    for content in (rows.to_csv(), rows.to_parquet()):
        with pytest.raises(MemoryError, match="stream=True"):
            read(content)


@pytest.mark.skipif(not PUBLISHED.exists(), reason=f"{PUBLISHED} is absent")
def test_the_published_rows():
    published = [json.loads(line) for line in PUBLISHED.read_text().splitlines()]
    found = read(pd.DataFrame([row["raw"] for row in published]).to_csv(), extra=True)
    assert found[["position", "move"]].to_numpy().tolist() == [[row["position"], row["move"]] for row in published]
    assert found["light_turn"].tolist() == [row["position"].split()[1] == "l" for row in published]
    assert found["utility"].tolist() == [row["raw"]["utility"] for row in published]
