"""An argument is obeyed, or refused by its real cause."""

import copy
import pickle

import numpy as np
import pytest

import game_royalur as ur


def test_numpys_flags_and_numbers_are_as_pythons():
    theirs = ur.Rules(safe_rosettes=np.False_, captures_grant_rolls=np.array(True), pieces=np.uint8(2))
    assert theirs == ur.Rules(safe_rosettes=False, captures_grant_rolls=True, pieces=2)
    assert ur.Game(np.int8(1), position=ur.Position()) == ur.Game(1, position=ur.Position())
    assert ur.Game(rolls=np.array([1, 2], np.uint8)) == ur.Game(rolls=[1, 2])
    options = {"games": 10, "seed": 1, "adjust": True, "first_pair": 2, "threads": 1, "progress": False}
    results = [
        ur.match("level:1", "random", rules=theirs, **{name: convert(value) for name, value in options.items()})
        for convert in (lambda value: value, lambda value: np.array(value)[()])
    ]
    assert results[0] == results[1]


def test_text_that_says_no_is_not_taken_for_true():
    with pytest.raises(TypeError, match="progress must be True or False"):
        ur.match("random", "random", 2, progress="off")
    for name, call in [
        ("adjust", lambda: ur.match("random", "random", 2, adjust="no")),
        ("forced", lambda: ur.rows.Recipe(1, forced="false")),
        ("raw", lambda: ur.rows.columns(raw="no")),
        ("final_claim", lambda: ur.schnapsen.Game(final_claim="no")),
    ]:
        with pytest.raises(TypeError, match=f"{name} must be True or False"):
            call()


def test_a_seed_that_is_overruled_is_told_of():
    with pytest.warns(UserWarning, match="name is ignored"):
        ur.schnapsen.Bot("random,seed=1", seed=2)


def test_endless_text_is_refused():
    with pytest.raises(ur.InvalidArgument, match="at most 32 MB"):
        ur.Rules("x" * (70 << 20))


@pytest.mark.posix
def test_control_characters_are_spelled_out(tmp_path):
    (tmp_path / "a\x1b[2J.ur").write_text("no game")
    with pytest.raises(ur.Error, match=r"a\\x1b\[2J"):
        ur.Game.load(tmp_path / "a\x1b[2J.ur")


@pytest.mark.parametrize(("rules", "roll"), [("masters", 0), ("dice=3", 4)])
def test_a_roll_that_the_dice_cannot_give_is_refused(rules, roll):
    game = ur.Game(rules=rules, rolls=[])
    for enter in (
        lambda: game.add_roll(roll),
        lambda: ur.Game(rules=rules, rolls=[1, roll]),
        lambda: ur.Bot("level:2").analyse(game.position, roll),
        lambda: ur.Bot("level:2").analyse(game, roll),
        lambda: ur.batch.analyse("level:2", [game.position], [roll]),
    ):
        with pytest.raises(ur.InvalidArgument, match=f"never {roll}"):
            enter()
    assert game == ur.Game(rules=rules, rolls=[])


def test_a_stored_game_with_such_a_roll_opens_and_pickles():
    game = ur.Game.from_record("[rules masters]\n[first light]\n1. l 0: -\n2. d 1: hand-d3\n")
    assert pickle.loads(pickle.dumps(game)) == copy.deepcopy(game) == game
    game = ur.Game.from_record("[rules dice=3]\n[first light]\n1. l 4: hand-a1\n")
    game.undo()
    assert ur.Bot("level:2").analyse(game).best == "hand-a1"


@pytest.mark.parametrize(("move", "code", "meant"), [("B1-B3", "no_piece", "a2-c2"), ("B4-B6", "bad_move", "d2-f2")])
def test_a_move_in_the_datasets_names_gets_a_hint(move, code, meant):
    with pytest.raises(ur.Error, match=f"the move is {meant}") as refused:
        ur.Game(position="4xx2/l7/4xx2 l 6 0 7 0", rolls=[2]).play(move)
    assert refused.value.code == code


def test_rules_are_shown_in_short_and_stored_in_full():
    rules = ur.Rules("pieces=4")
    with pytest.raises(ur.InvalidArgument) as refused:
        ur.Position(ur.Position(), rules)
    for shown in (rules, ur.Position(rules=rules), ur.Game(1, rules), refused.value):
        assert "finkel pieces=4" in repr(shown)
    assert str(rules) == "route=short dice=4 zero_rolls=0 safe_rosettes=1 pieces=4"
    assert str(rules) in ur.Game(1, rules).to_record()


def test_one_arrow_needs_no_list():
    assert ur.Position().to_svg(arrows="hand-a1") == ur.Position().to_svg(arrows=["hand-a1"])


@pytest.mark.filterwarnings("error")
def test_rules_in_the_place_of_the_seed_get_a_warning():
    with pytest.warns(UserWarning, match="rules="):
        assert ur.Game("masters") == ur.Game("masters", rules="finkel")
    ur.Game("any other text")


def test_a_record_is_not_taken_for_a_files_name():
    with pytest.raises(ur.InvalidArgument, match="from_record"):
        ur.review(ur.Game(1).to_record())
