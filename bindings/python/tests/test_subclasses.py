"""A copy or a pickle of a user's subclass keeps what the subclass adds."""

import copy
import pickle
import threading
from dataclasses import dataclass, field

import pytest

import game_royalur as ur
from game_royalur import networks, schnapsen


class Game(ur.Game): ...


class Position(ur.Position): ...


class Move(ur.Move): ...


class Rules(ur.Rules): ...


class Network(networks.Network): ...


class Cards(schnapsen.Game): ...


class CardBot(schnapsen.Bot): ...


class Named(ur.Bot):
    def __init__(self, nickname, level):
        super().__init__(f"level:{level}")
        self.nickname = nickname


class Slotted(ur.Game):
    __slots__ = ("notes", "unset")


class Locked(ur.Game):
    def __init__(self, seed):
        self.lock, self.notes = threading.Lock(), ["mine"]

    def __getstate__(self):
        return {"notes": self.notes}

    def __setstate__(self, state):
        self.lock, self.notes = threading.Lock(), state["notes"]


class Counting(ur.Game):
    def __init__(self, seed):
        self.count = 0

    def play(self, move):
        self.count += 1
        return super().play(move)


@dataclass(frozen=True)
class Dated(ur.Result):
    day: str = field(kw_only=True)


def pickled(original):
    return pickle.loads(pickle.dumps(original))


each_way = pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, pickled])


@each_way
@pytest.mark.parametrize(
    "make",
    [
        lambda: Game(seed=1, moves="hand-b3"),
        lambda: Slotted(rolls=[1, 2]),
        lambda: Position(rules="blitz"),
        lambda: Move("hand-a1"),
        lambda: Rules(pieces=3),
        lambda: Named("Ann", 2),
        lambda: Named.from_model(abs),
        lambda: Network.embedded(),
        lambda: Cards(seed=1),
        lambda: CardBot("level:1", seed=2),
    ],
)
def test_attributes_are_kept(make, duplicate):
    original = make()
    original.notes = ["club night"]
    twin = duplicate(original)
    assert type(twin) is type(original) and repr(twin) == repr(original)
    assert twin.notes == ["club night"] and (twin.notes is original.notes) == (duplicate is copy.copy)
    assert getattr(twin, "__dict__", {}).keys() == getattr(original, "__dict__", {}).keys()


@each_way
def test_a_dataclass_keeps_its_own_fields(duplicate):
    assert duplicate(Dated(ur.Side.DARK, "home", day="Friday")) == Dated(ur.Side.DARK, "home", day="Friday")


@pytest.mark.parametrize("duplicate", [ur.Game.copy, copy.deepcopy, pickled])
def test_a_subclass_may_choose_its_state_and_is_not_played_again(duplicate):
    locked, counting = Locked(1), Counting(1)
    counting.play("hand-b3")
    assert duplicate(locked).notes == ["mine"] and duplicate(locked).lock is not locked.lock
    assert duplicate(counting).count == 1 and duplicate(counting) == counting


@pytest.mark.parametrize("duplicate", [copy.deepcopy, pickled])
def test_an_attribute_may_lead_back_to_its_game(duplicate):
    game = Game(seed=1)
    game.tree = {"root": game}
    twin = duplicate(game)
    assert twin.tree["root"] is twin


def test_a_schnapsen_games_own_copy_keeps_them_too():
    game = Cards(seed=1)
    game.notes = "mine"
    twin = game.copy()
    twin.play(twin.legal_moves[0])
    assert (type(twin), twin.notes) == (Cards, "mine") and game.to_record() == Cards(seed=1).to_record()
