"""A large game is estimated for a review, and its solve is announced."""

import pytest

import game_royalur as ur

LARGE = "masters dice=4 zero_rolls=0 pieces=5"


class StopError(Exception):
    pass


def stop(done, total):
    raise StopError


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("UR_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_review_of_a_large_game_is_an_estimate(cache):
    game = ur.Game(seed=1, rules=LARGE)
    while not game.is_over:
        game.play(game.legal_moves[0])
    assert ur.review(game).estimated
    assert not cache.exists()


@pytest.mark.parametrize(
    "call",
    [
        lambda: ur.solve(LARGE, progress=stop),
        lambda: ur.solve(LARGE, cache=False, progress=stop),
        lambda: ur.match("perfect", "perfect", 2, rules=LARGE, progress=stop),
        lambda: ur.match("random", "random", 2, rules=LARGE, adjust=True, progress=stop),
        lambda: ur.Bot("perfect").analyse(ur.Game(rules=LARGE), progress=stop),
        lambda: ur.networks.Teacher("perfect", LARGE, progress=stop),
    ],
)
def test_a_long_solve_states_its_cost_first(call, capsys):
    with pytest.raises(StopError):
        call()
    assert capsys.readouterr().err == f"{ur.solve_cost(LARGE)}\n"


def test_a_quick_solve_is_silent(capsys):
    ur.solve("pieces=2")
    assert ur.solve_cost("pieces=2").is_quick and not capsys.readouterr().err
