"""Games and their files."""

import contextlib
import copy
import io
import json
import os
import random
from pathlib import Path

import numpy as np
import pytest

import game_royalur as ur

REFERENCE = Path(__file__).parents[4] / "shared/reference/royalur-java"


def played(moves, **arguments):
    game = ur.Game(**arguments)
    while moves and game.legal_moves:
        game.play(game.legal_moves[-1])
        moves -= 1
    return game


def test_seeds_are_bytes_text_or_integers():
    assert ur.Game(seed=12) == ur.Game(seed="12") == ur.Game(seed=b"12") == ur.Game(seed=np.int64(12)) != ur.Game(13)
    assert ur.Game(seed="é").seed == "é".encode()
    assert ur.Game(seed=b"\0\xff").seed == b"\0\xff"
    for seed in (b"", b"x" * 70_000):
        with pytest.raises(ur.InvalidArgument, match="seed"):
            ur.Game(seed=seed)


def test_a_drawn_seed_is_reported():
    game = played(30)
    assert played(30, seed=game.seed) == game
    assert ur.Game().seed != game.seed


def test_who_starts():
    assert {ur.Game(seed).start.side for seed in range(20)} == {"light", "dark"}
    assert {ur.Game(seed, first="dark").start.side for seed in range(20)} == {"dark"}
    assert ur.Game(position="4xx2/8/4xx2 d 7 0 7 0", rolls=[1]).side == "dark"
    with pytest.raises(ur.InvalidArgument, match="white"):
        ur.Game(first="white")


def test_a_refusal_changes_nothing():
    game = played(5, seed=1)
    before = game.copy()
    for move, kind in [("h2-home", ur.IllegalMove), ("nonsense", ur.MalformedText), (None, TypeError)]:
        with pytest.raises(kind):
            game.play(move)
    assert game == before


def test_given_rolls_run_out_and_can_be_added_and_withdrawn():
    game = ur.Game(rolls=[0, "0110"])
    assert (game.side, game.roll, game.faces, str(game.turns[0])) == ("dark", 2, "0110", "0: -")
    game.play("hand-c3")
    assert (game.roll, game.legal_moves, game.is_over) == (None, (), False)
    with pytest.raises(ur.IllegalMove) as caught:
        ur.Bot("random").choose(game)
    assert caught.value.code == "no_roll"
    game.add_roll("1000")
    assert (game.roll, game.faces) == (1, "1000")
    assert game.withdraw_roll() and not game.withdraw_roll()
    for bad in ({"rolls": ["2"]}, {"rolls": [5]}, {"rolls": [1], "seed": 1}):
        with pytest.raises(ur.InvalidArgument):
            ur.Game(**bad)


def test_resigning_and_undoing():
    game = played(4, seed=1)
    game.resign("dark")
    assert (game.result, game.side, game.roll) == (ur.Result(ur.Side.LIGHT, "resign"), None, None)
    assert "Light has won by resignation" in str(game)
    assert game.undo() and game == played(4, seed=1)
    assert game.undo() and game == played(3, seed=1)


@pytest.mark.parametrize("duplicate", [ur.Game.copy, copy.copy, copy.deepcopy])
def test_a_copy_is_independent(duplicate):
    game = played(4, seed=1)
    twin = duplicate(game)
    twin.play(twin.legal_moves[-1])
    assert (game, twin) == (played(4, seed=1), played(5, seed=1))
    with pytest.raises(TypeError):
        hash(game)


@pytest.mark.parametrize("moves", [0, 7, 1000])
@pytest.mark.parametrize(
    "arguments",
    [
        {"seed": b"\xff"},
        {"seed": 1, "first": "light", "rules": "blitz"},
        {"seed": 1, "position": "4xx2/3d4/4xx2 d 2 0 1 0", "rules": "pieces=2"},
        {"rolls": [0, "0111", 4, 1] * 5, "first": "dark"},
    ],
)
def test_repr_pastes_back(arguments, moves):
    game = played(moves, **arguments)
    again = eval(repr(game), vars(ur))
    assert (again.to_record(), again.turns, again.roll) == (game.to_record(), game.turns, game.roll)


def test_paths_and_open_files(tmp_path):
    game, path = played(20, seed=1), tmp_path / "partie é.txt"
    game.save(path)
    assert ur.Game.load(path) == ur.Game.load(str(path)) == game
    for file in (io.StringIO(), io.BytesIO()):
        game.save(file)
        file.seek(0)
        assert ur.Game.load(file) == game
    assert ur.Game.load(io.BytesIO(game.to_record().replace("\n", "\r\n").encode("utf-16"))) == game


def test_json_keeps_the_moves(tmp_path):
    game = played(1000, seed=1)
    game.save(tmp_path / "game.json", format="json")
    again = ur.Game.load(tmp_path / "game.json")
    assert ([turn.move for turn in again.turns], again.result) == ([turn.move for turn in game.turns], game.result)
    assert json.loads(game.to_json()) == json.loads((tmp_path / "game.json").read_text())
    assert [path.name for path in tmp_path.iterdir()] == ["game.json"]


@pytest.mark.skipif(not REFERENCE.is_dir(), reason="../shared/reference is absent")
def test_a_game_from_royalur_net_loads():
    assert ur.Game.load(REFERENCE / "masters-resigned.json").result.how == "resign"


def test_file_errors_are_pythons_own(tmp_path):
    missing = tmp_path / "no" / "game"
    game = ur.Game()
    for call in (ur.Game.load, game.save, lambda path: game.save(path, format="json"), ur.Table):
        with pytest.raises(FileNotFoundError) as caught:
            call(missing)
        assert str(missing.parent) in caught.value.filename
    with pytest.raises(ur.InvalidArgument) as caught:
        ur.Game.load(io.BytesIO(b" " * (17 << 20)))
    assert caught.value.code == "too_large"


def test_legal_moves_and_is_over_follow_every_change():
    chance, game = random.Random(1), ur.Game(rules="pieces=1", rolls=[])
    changes = [ur.Game.undo, ur.Game.withdraw_roll, ur.Game.resign, lambda game: game.play("a1-h1")]
    changes += [
        lambda game: game.add_roll(chance.randrange(5)),
        lambda game: game.play(*game.legal_moves[:1] or [""]),
    ] * 2
    endings = set()
    for _ in range(2000):
        with contextlib.suppress(ur.Error):
            chance.choice(changes)(game)
        for seen in (game, game.copy()):
            assert seen.is_over == (game.result is not None)
            assert seen.legal_moves == game.position.moves(game.roll or 0)
        endings.add(game.result and game.result.how)
    assert endings == {None, "home", "resign"}


@pytest.mark.parametrize("name", ["is_over", "legal_moves", "roll"])
def test_a_games_state_cannot_be_assigned(name):
    with pytest.raises(AttributeError):
        setattr(ur.Game(), name, ())


@pytest.mark.posix
def test_a_json_path_gets_json_and_keeps_its_permissions(tmp_path):
    game, path = ur.Game(seed=1), tmp_path / "game.JSON"
    path.touch(0o600)
    game.save(path)
    assert (path.read_text(), path.stat().st_mode & 0o777) == (game.to_json(), 0o600)
    game.save(path, format="record")
    assert path.read_text() == game.to_record()
    with pytest.raises(TypeError, match="path or an open file"):
        game.save(3)


@pytest.mark.posix
def test_saving_to_a_pipe_writes_into_it(tmp_path):
    game, pipe = ur.Game(seed=1), tmp_path / "pipe"
    os.mkfifo(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        game.save(pipe, format="json")
        assert reader.read() == game.to_json().encode()
    assert pipe.is_fifo()
