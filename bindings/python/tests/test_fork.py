"""What is made before a fork, and then used in each worker."""

import subprocess
import sys

import pytest

WORKERS = """
import multiprocessing, sys
import game_royalur as ur

bot = ur.Bot(sys.argv[1])
bot.choose(ur.Game(seed=1))

def playout(_):
    game = ur.Game(seed=5)
    while not game.is_over:
        game.play(bot.choose(game))
    return game.to_record(), ur.match(bot, "level:1", 200, seed=1).wins, ur.Game().seed, ur.schnapsen.Game().seed

with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
    found = pool.map(playout, range(4), 1)
print(*(len(set(part)) for part in zip(*found, playout(0))))
"""


@pytest.mark.posix
@pytest.mark.parametrize(("player", "games"), [("random", 5), ("beginner", 5), ("random,seed=1", 1)])
def test_workers_play_different_games_unless_a_seed_fixes_them(player, games):
    printed = subprocess.check_output([sys.executable, "-c", WORKERS, player], text=True)
    assert printed == f"{games} 1 5 5\n"


DURING_A_SWEEP = """
import os, signal, threading
import game_royalur as ur

recipe = ur.rows.Recipe(1, seed=1, rules="pieces=3", method="sweep")
begun, forked = threading.Event(), threading.Event()
pause = lambda done, total: (begun.set(), forked.wait())
maker = threading.Thread(target=lambda: recipe.batches(threads=1, progress=pause))
maker.start()
begun.wait()
if os.fork() == 0:
    signal.alarm(60)
    recipe.batches(progress=False)
    os._exit(ur.free_sweeps() == 0)
forked.set()
maker.join()
assert os.wait()[1] == 0 and ur.free_sweeps() > 0
"""


@pytest.mark.posix
def test_a_child_does_not_wait_for_the_sweep_of_a_thread_that_it_lacks():
    subprocess.run([sys.executable, "-c", DURING_A_SWEEP], check=True)
