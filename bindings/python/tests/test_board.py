"""Rules, positions and moves."""

import random

import pytest

import game_royalur as ur

START = "4xx2/8/4xx2 l 7 0 7 0"


def test_rules_are_values():
    rules = ur.Rules("masters", pieces=3, safe_rosettes=True)
    assert (rules.route, rules.dice, rules.zero_rolls, rules.pieces, rules.route_length) == ("long", 3, 4, 3, 16)
    assert rules.safe_rosettes and not rules.captures_grant_rolls
    assert {rules, ur.Rules(str(rules)), ur.Rules()} == {rules, ur.Rules("finkel")}
    with pytest.raises(AttributeError):
        rules.pieces = 4


def test_a_position_tells_its_pieces():
    position = ur.Position("3dxx2/3l4/4xx2 d 4 2 5 1")
    assert position.pieces == {"d2": "light", "d3": "dark"}
    assert (position.side, position.hand("light"), position.home(ur.Side.DARK)) == ("dark", 4, 1)
    assert position.mirrored().text == "4xx2/3d4/3lxx2 l 5 1 4 2"
    assert position.winner is None
    assert ur.Position("4xx2/8/4xx2 d 0 7 7 0").winner is ur.Side.LIGHT
    assert "Dark to move" in str(position)


def test_positions_differ_by_their_rules():
    assert len({ur.Position(), ur.Position(START), ur.Position(START, "masters")}) == 2
    with pytest.raises(ur.InvalidArgument, match="finkel, not masters"):
        ur.Position(ur.Position(), "masters")


@pytest.mark.parametrize("rules", ["finkel", "masters", "blitz", "masters safe_rosettes=1"])
def test_every_move_knows_what_it_does_under_each_route(rules):
    choose = random.Random(1).choice
    for seed in range(10):
        game = ur.Game(seed, rules)
        while not game.is_over:
            before, roll = game.position, game.roll
            assert game.legal_moves == before.moves(roll)
            move = game.play(choose(game.legal_moves))
            places = game.rules.places(before.side)
            assert (move.side, move.roll) == (before.side, roll)
            assert (move.origin, move.target) == (places[move.from_step], places[move.to_step])
            assert move.captures == (move.target in before.pieces)
            assert before.play(str(move)).pieces == before.play(move, roll).pieces == game.position.pieces


def test_a_move_from_text_is_found_among_the_legal_ones():
    game = ur.Game(rolls=[2])
    for spelling in ("hand-c1", ur.Move("HAND-C1"), ur.Move("2: hand-c1")):
        assert spelling in game.legal_moves
        assert spelling in set(game.legal_moves)
    assert ur.Move("hand-b1") not in game.legal_moves
    assert ur.Move("hand-c1").captures is None
    assert f"{game.legal_moves[0]:>8}" == " hand-c1"


@pytest.mark.parametrize(
    ("move", "code"),
    [("a2-b2", "no_piece"), ("d2-e2", "not_your_piece"), ("hand-c1", "own_piece"), ("c2-d2", "safe_rosette")],
)
def test_an_illegal_move_names_its_obstacle(move, code):
    with pytest.raises(ur.IllegalMove) as caught:
        ur.Position("4xx2/2ld4/2l1xx2 l 5 0 6 0").play(move)
    assert (caught.value.code, caught.value.detail["from"]) == (code, move.split("-")[0])


@pytest.mark.parametrize(
    ("make", "text", "code"),
    [
        (ur.Move, "a2", "bad_move"),
        (ur.Move, "hand-a1\0", "bad_move"),
        (ur.Position, "4xx2/8", "bad_position"),
        (ur.Position, "4xx2/8/4xx2 l 6 0 7 0", "bad_position"),
        (ur.Position, START + "\0", "bad_position"),
        (ur.Rules, "pieces=8", "bad_rules"),
        (ur.Bot, "oracle", "bad_player"),
        (ur.Game.from_record, "1. e4", "bad_record"),
    ],
)
def test_malformed_text_is_not_an_illegal_move(make, text, code):
    with pytest.raises(ur.MalformedText) as caught:
        make(text)
    assert caught.value.code == code
    assert isinstance(caught.value, ValueError) and not isinstance(caught.value, ur.IllegalMove)


@pytest.mark.parametrize("make", [ur.Move, ur.Position, ur.Rules, ur.Bot, ur.Game, ur.Game.load, ur.Position().moves])
def test_a_wrong_type_is_named(make):
    with pytest.raises(TypeError, match="float"):
        make(1.5)


@pytest.mark.parametrize("roll", [-1, 5, 2**70])
def test_a_roll_is_checked(roll):
    with pytest.raises(ur.InvalidArgument, match="roll"):
        ur.Position().moves(roll)
