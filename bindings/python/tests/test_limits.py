"""Calls whose input is large end in MemoryError, or at a signal, and never take the interpreter with them."""

import signal
import subprocess
import sys
import time

import numpy as np
import pytest

import game_royalur as ur

PRELUDE = """
import itertools, os, resource, sys
import numpy as np
import game_royalur as ur
from game_royalur import _native

def outcome(call, megabytes):
    if (child := os.fork()) == 0:
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + (megabytes << 20), resource.RLIM_INFINITY))
        try:
            call()
        except MemoryError:
            os._exit(100)
        os._exit(0)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])

N = 400_000
positions, rolls = ur.batch.sample(N, seed=1)
actions = ur.batch.action_masks(positions, rolls).argmax(axis=1)
network, inputs = ur.networks.Network.embedded(), ur.networks.Architecture()
teacher = ur.networks.Teacher("expectimax:1", "pieces=2", threads=1)
job = ur._jobs.Job("", threads=1, progress=False)

def environment():
    games = _native.Environment(ur.Rules().code, -1, (b"seed",) * 30_000)
    games.reset(ur.Bot("level:1")._player, job)
    games.restore(games.state())
"""

CALLS = [
    "ur.batch.to_text(positions)",
    "ur.batch.pack(itertools.repeat(ur.Position(), N))",
    "ur.batch.planes(positions)",
    "ur.batch.analyse('level:1', positions, rolls, threads=1)",
    "network.values(positions)",
    "inputs.features(positions)",
    "teacher.examples(N, seed=1, uniform=0.5)",
    "ur.networks.Examples.of_moves(positions, rolls, actions, np.full(N, 0.5), scale='win_chance')",
    "environment()",
    "ur.Bot('expectimax:14').analyse('2ddxx2/l1d1l1d1/1ll1xx2 l 3 0 3 0', 1)",
    "ur.Bot('network:9').analyse('2ddxx2/l1d1l1d1/1ll1xx2 l 3 0 3 0', 1)",
]

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it limits the address space")


def run(script):
    done = subprocess.run([sys.executable, "-c", PRELUDE + script], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout, done.stderr


@on_linux
def test_no_limit_on_memory_ends_it_in_the_longest_game(tmp_path):
    turns = "".join(f"{ply}. {'dl'[ply % 2]} 0: -\n" for ply in range(1, 14_991))
    (tmp_path / "long.ur").write_text("[rules finkel]\n[first light]\n" + turns)
    ur.Game.load(tmp_path / "long.ur").save(tmp_path / "long.json")
    (tmp_path / "objects.json").write_text('{"states": [' + ",".join(['{"a":1}'] * 140_000) + "]}")
    (tmp_path / "blank.ur").write_text("[rules finkel]\n[first light]\n" + "\n" * 4_000_000)
    printed, errors = run(f"""
import contextlib
os.chdir({str(tmp_path)!r})
game = ur.Game.load("long.ur")
def load(name):
    with contextlib.suppress(ur.Error):
        ur.Game.load(name)
loads = [f"load({{name!r}})" for name in os.listdir()]
for call in ["ur.review(game).to_json()", "ur.review(game).to_html()", "game.to_json()", *loads]:
    outcomes = {{outcome(lambda: eval(call), megabytes) for megabytes in (4, 8, 16, 24, 40, 64, 100, 400)}}
    if 0 not in outcomes or not outcomes <= {{0, 100}}:
        print(call, outcomes)
""")
    assert (printed, errors) == ("", "")


@on_linux
def test_no_limit_on_memory_ends_the_interpreter():
    printed, errors = run(f"""
for call in {CALLS!r}:
    outcomes = {{outcome(lambda: eval(call), megabytes) for megabytes in (1, 2, 3, 5, 8, 12, 17, 23)}}
    if not outcomes <= {{0, 100}}:
        print(call, outcomes)
many = np.full(50_000_000, positions[0])
print(outcome(lambda: ur.batch.to_text(many), 1500))
""")
    assert printed == "100\n", errors


@on_linux
def test_a_cached_table_that_cannot_be_mapped_is_not_solved_again(tmp_path, monkeypatch):
    monkeypatch.setenv("UR_CACHE_DIR", str(tmp_path))
    printed, _ = run("""
ur.solve("pieces=4", threads=1, progress=False)
def load():
    try:
        ur.solve("pieces=4", threads=1, progress=lambda done, total: print("solving", flush=True))
    except MemoryError as error:
        print(error, flush=True)
outcome(load, 2)
""")
    assert "opening this table needs" in printed and str(tmp_path) in printed and "solving" not in printed


class Alarm(Exception):
    pass


SAMPLER = "sampler:3,samples=1000000,depth=6,budget=1000000000"
START = np.uint64(ur.Position().code)


@pytest.mark.parametrize(
    "long_call",
    [
        lambda: ur.networks.Network.embedded().values(np.full(30_000_000, START)),
        lambda: ur.batch.sample(50_000_000, seed=1),
        lambda: ur.batch.to_text(np.full(10_000_000, START)),
        lambda: ur.schnapsen.Bot(SAMPLER).choose(ur.schnapsen.Game("sixtysix", seed=1)),
    ],
)
@pytest.mark.posix
def test_a_signal_ends_a_call_that_takes_no_job(long_call):
    def ring(*_):
        raise Alarm

    # Both the timer and the bound count this process's own time, so a busy machine changes nothing.
    previous = signal.signal(signal.SIGPROF, ring)
    started = time.process_time()
    try:
        with pytest.raises(Alarm):
            signal.setitimer(signal.ITIMER_PROF, 0.3)
            long_call()
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, previous)
    assert time.process_time() - started < 1.3
