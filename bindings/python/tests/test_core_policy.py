"""What the package takes from the engine instead of working it out: players' names, errors' parts, files and faces."""

import copy
import os
import pickle

import numpy as np
import pytest

import game_royalur as ur
from game_royalur.players import Description


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("random,seed=7", Description("random", None, None, None, None, None, False)),
        ("HARD", Description("level", 4, None, None, None, "score", False)),
        ("level:4,budget=5000", Description("level", 4, None, 5000, None, "score", False)),
        ("expectimax:3", Description("expectimax", None, 3, None, None, "utility", False)),
        ("perfect", Description("perfect", None, None, None, None, "win_chance", True)),
        ("perfect,file=absent é.rgu", Description("perfect", None, None, None, "absent é.rgu", "win_chance", False)),
        ("network:2,file=absent", Description("network", None, 2, None, "absent", None, False)),
        ("custom:2", Description("custom", None, 2, None, None, None, False)),
    ],
)
def test_a_name_is_described_without_opening_its_file(name, expected):
    assert ur.players.describe(name) == expected == pickle.loads(pickle.dumps(expected))


@pytest.mark.parametrize("rules", ["finkel", "pieces=2"])
@pytest.mark.parametrize("name", ["random", "beginner", "easy", "expectimax:2", "expert"])
def test_a_description_has_the_scale_of_the_players_analysis(name, rules):
    assert ur.players.describe(name, rules).scale == ur.Bot(name).analyse(ur.Position(rules=rules), 2).scale


def test_an_unknown_player_has_no_description():
    with pytest.raises(ur.MalformedText, match="oracle"):
        ur.players.describe("oracle")


def test_an_error_has_its_reason_without_its_place():
    with pytest.raises(ur.Error) as alone:
        ur.Position.from_code(1)
    with pytest.raises(ur.Error) as in_a_batch:
        ur.batch.sides([ur.Position().code, 1])
    for error in (in_a_batch.value, pickle.loads(pickle.dumps(in_a_batch.value))):
        assert (str(error), error.reason, error.detail["index"]) == (f"item 1: {alone.value}", str(alone.value), 1)


def test_a_detail_that_is_text_stays_text_even_if_it_is_digits():
    with pytest.raises(ur.MalformedText) as caught:
        ur.Rules(pieces=8)
    assert caught.value.detail["value"] == "8"


def test_rules_without_a_network_get_the_advice_to_train_one():
    with pytest.raises(ur.Unsupported, match=r"python -m game_royalur\.training --rules .*pieces=2") as caught:
        ur.Bot("network").choose(ur.Game(seed=1, rules="pieces=2"))
    assert "python" not in caught.value.reason


@pytest.mark.posix
def test_a_file_is_replaced_through_its_link(tmp_path):
    path, link = tmp_path / "file", tmp_path / "link"
    path.write_text("old")
    link.symlink_to(path)
    ur.files.replace(link, b"new\0")
    assert link.is_symlink() and path.read_bytes() == b"new\0" and sorted(os.listdir(tmp_path)) == ["file", "link"]
    with pytest.raises(FileNotFoundError):
        ur.files.replace(tmp_path / "absent" / "file", b"")


@pytest.mark.parametrize("faces", ["0110", "01", "012", "", "01\0"])
def test_faces_must_be_those_of_the_rules_dice(faces):
    assert ur.Game(rules="masters", rolls=["000"]).roll == 4
    with pytest.raises(ur.InvalidArgument, match="faces as 3 digits"):
        ur.Game(rules="masters", rolls=[faces])


class MyMove(ur.Move):
    pass


def test_a_copied_move_keeps_its_class_and_what_it_does():
    move = MyMove(ur.Position("4xx2/2d5/l3xx2 l 6 0 6 0").moves(3)[1])
    for twin in (copy.copy(move), pickle.loads(pickle.dumps(move))):
        assert (type(twin), twin.side, twin.display, twin.to_step) == (MyMove, ur.Side.LIGHT, "3: a1-c2x", 7)
    assert move != "hand-b1" and move != 1 and ur.Move("a1-c2").side is None


def test_a_board_has_its_released_layout():
    assert np.dtype([("squares", "u1", 20), ("hand", "u1", 2), ("home", "u1", 2), ("side", "u1")]) == ur.batch.BOARD


def test_a_game_returns_what_a_move_does_there_and_not_where_it_came_from():
    harmless = ur.Position("4xx2/8/l3xx2 l 6 0 7 0").moves(3)[1]
    played = ur.Game(position="4xx2/2d5/l3xx2 l 6 0 6 0", rolls=[3]).play(harmless)
    assert played == harmless and (harmless.captures, played.captures) == (False, True)


def test_one_table_serves_a_whole_match_or_dataset(tmp_path, monkeypatch):
    path, rules = tmp_path / "two.table", "pieces=2"
    ur.solve(rules, cache=False).save(path)
    monkeypatch.setenv("UR_CACHE_DIR", str(tmp_path / "cache"))
    by_player = ur.match("perfect", f"perfect,file={path}", 10, seed=1, rules=rules, adjust=True)
    by_argument = ur.match("perfect", "perfect", 10, seed=1, rules=rules, adjust=True, table=path)
    assert by_player.wins == by_argument.wins
    assert len(ur.dataset(1, seed=1, rules=rules, player="perfect", light=f"perfect,file={path}"))
    assert not (tmp_path / "cache").exists()
