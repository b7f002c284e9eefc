"""Pickles, copies, reprs and other processes."""

import copy
import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

import game_royalur as ur

# What examples() gave in the first release. Later ones must go on reading it.
STORED = Path(__file__).parent / "data/objects-1.pickle"


def examples():
    game = ur.Game(rules="pieces=1", rolls=[4, "0111", 2], moves="hand-a1 a1-c2")
    analysis, review = ur.Bot("level:2").analyse(game), ur.review(game)
    return [
        *(ur.Side.DARK, ur.Rules("blitz"), game.position, game.legal_moves[0], game, game.turns[1]),
        *(ur.Game(seed=1, resigned="dark"), ur.Result(ur.Side.LIGHT, "home"), ur.Bot("random,seed=1")),
        *(analysis, analysis[0], ur.match("level:1", "random", 10, seed=1), ur.solve("pieces=1")),
        *(review.turns[0], review.light, review, ur.batch.analyse("level:2", [game.position], 2)),
    ]


def later_examples():
    return [ur.solve_cost("masters")]


def measurements():
    card = ur.assess("random", 4, seed=1, rules="pieces=2")
    played = ur.match("easy", "random", 2, seed=1, keep_games=True).played[0]
    standings = ur.tournament(["easy", "random"], 4, seed=1)
    return [card, card.overall, card.mistakes[0], played, standings]


def coaching():
    game = ur.Game(rules="pieces=2", rolls=[1, 1, 2], moves="hand-d1 hand-d3")
    puzzle = ur.puzzle(game)
    return [puzzle, puzzle.explanation, puzzle.explanation[0], puzzle.explanation[0].reasons[0], ur.stats([game])]


def test_every_class_has_an_example():
    classes = {value for value in map(vars(ur).get, ur.__all__) if isinstance(value, type)}
    assert {kind for kind in classes if not issubclass(kind, Exception)} <= set(
        map(type, examples() + later_examples() + measurements() + coaching())
    )


def test_stored_pickles_still_load():
    objects, envs = pickle.loads(STORED.read_bytes())
    for stored, fresh in zip(objects, examples(), strict=True):
        # A solver may differ in the last digits of a review.
        assert type(stored) is type(fresh)
        assert stored == fresh or isinstance(stored, ur.Review | ur.SideReview | ur.TurnReview)
    assert "<svg" in objects[-2].to_html() and objects[-2].turns[0].move == "hand-a1"
    fresh = ur.rl.UrVectorEnv(2)
    fresh.reset(seed=1)
    assert envs.step([0, 0])[0].tolist() == fresh.step([0, 0])[0].tolist()


def test_stored_report_cards_and_standings_still_load():
    stored, fresh = pickle.loads(STORED.with_name("measurements-1.pickle").read_bytes()), measurements()
    assert list(map(type, stored)) == list(map(type, fresh)) and stored[-2:] == fresh[-2:]
    assert stored[0].score.wins == fresh[0].score.wins and "<svg" in stored[0]._repr_html_()


def test_stored_puzzles_and_stats_still_load():
    stored, fresh = pickle.loads(STORED.with_name("coaching-1.pickle").read_bytes()), coaching()
    assert list(map(type, stored)) == list(map(type, fresh)) and stored[0].best == fresh[0].best
    assert str(stored[1]).startswith(str(fresh[0].best)) and "unfinished" in str(stored[-1])


def test_a_pickle_of_a_later_format_is_refused(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(ur.Position, "_FORMAT", 2)
        later = pickle.dumps(ur.Position())
    with pytest.raises(ur.Unsupported, match="format 2"):
        pickle.loads(later)


def test_copies_are_equal_and_reprs_paste_back():
    for original in coaching() + measurements() + later_examples() + examples():
        for twin in (copy.copy(original), copy.deepcopy(original), pickle.loads(pickle.dumps(original, 0))):
            assert twin == original
            assert original.__hash__ is None or hash(twin) == hash(original)
    for original in later_examples() + examples()[:-2]:
        assert eval(repr(original), vars(ur)) == original


def test_a_pickled_random_bot_goes_on_with_the_same_choices():
    bot, game = ur.Bot("random"), ur.Game(seed=1)
    while not game.is_over:
        assert pickle.loads(pickle.dumps(bot)).choose(game) == game.play(bot.choose(game))


def finish(game, bot):
    while not game.is_over:
        game.play(bot.choose(game))
    return game


def test_games_models_and_errors_cross_a_spawned_pool():
    game = ur.Game(seed=1, rules="pieces=2")
    game.play(game.legal_moves[0])
    bot = ur.Bot.from_model(ur.solve("pieces=2").win_chances)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(copy.copy, examples()).result() == examples()
        assert pool.submit(copy.copy, game).result() == game
        assert pool.submit(bot.choose, game).result() == bot.choose(game)
        error = pool.submit(game.play, "h2-home").exception()
    assert (type(error), error.code, error.detail["from"]) == (ur.IllegalMove, "no_piece", "h2")


def run(code):
    subprocess.run([sys.executable, "-W", "error", "-c", code], check=True, timeout=120)


@pytest.mark.posix
def test_it_survives_fork_after_a_threaded_call():
    run("""
import os, threading, game_royalur as ur
ur._jobs._SECONDS_BEFORE_A_BAR = 0
play = lambda: ur.match("level:1", "random", 2000, seed=1, threads=4)
before = play()
assert threading.active_count() == 1
if os.fork() == 0:
    os._exit(play() != before)
assert os.wait()[1] == 0
""")


def test_heavy_libraries_load_on_first_use():
    run("""
import sys, game_royalur as ur
ur.Bot("level:2").choose(ur.Game())
assert not {"numpy", "tqdm", "pandas", "gymnasium", "matplotlib"} & set(sys.modules)
sys.modules["gymnasium"] = None
try:
    ur.rl
except ImportError as error:
    assert "game-royalur[rl]" in str(error)
else:
    sys.exit("no error")
""")
