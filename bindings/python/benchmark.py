"""Times the package beside royalur 0.0.6 and beside Rust, in one run. From the repository's root:

pip install './bindings/python[rl]' royalur==0.0.6
python bindings/python/benchmark.py
"""

import random
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import royalur
from numpy.typing import NDArray

import game_royalur as ur

ROUNDS = 5


def seconds(work: Callable[[], object]) -> float:
    """By the processor's clock, which other programs disturb least. The work must run on one thread."""
    start = time.process_time()
    work()
    return time.process_time() - start


def baseline_games(count: int) -> None:
    for _ in range(count):
        game = royalur.Game.create_finkel()
        while not game.is_finished():
            if game.is_waiting_for_roll():
                game.roll_dice()
            else:
                game.make_move(random.choice(game.find_available_moves()))


def our_games(count: int) -> None:
    for seed in range(count):
        game = ur.Game(seed=seed)
        while not game.is_over:
            game.play(random.choice(game.legal_moves))


def matched_games(count: int) -> None:
    ur.match("random", "random", count, seed=1, threads=1, progress=False)


def match_on_all_cores(count: int) -> float:
    """Games a second by the wall's clock, as a user calls it."""
    start = time.perf_counter()
    ur.match("random", "random", count, seed=1)
    return count / (time.perf_counter() - start)


def vector_steps(count: int, width: int = 4096) -> None:
    """The time includes choosing the actions: the first legal one."""
    envs = ur.rl.UrVectorEnv(width, "random")
    _, info = envs.reset(seed=1)
    for _ in range(count // width):
        *_, info = envs.step(info["action_mask"].argmax(axis=1))


def report_play() -> None:
    works = {baseline_games: 100, our_games: 5000, matched_games: 200_000, vector_steps: 4096 * 1000}
    rounds = [[count / seconds(partial(work, count)) for work, count in works.items()] for _ in range(ROUNDS)]
    baseline, driven, matched, steps = map(max, zip(*rounds, strict=True))
    shared = max(match_on_all_cores(100_000) for _ in range(ROUNDS))
    print(f"royalur 0.0.6, random games  {baseline:12,.0f} games/s")
    print(f"move by move from Python     {driven:12,.0f} games/s  {driven / baseline:6,.0f} times")
    print(f"ur.match                     {shared:12,.0f} games/s  {shared / baseline:6,.0f} times")
    print(f"ur.match, one thread         {matched:12,.0f} games/s  {matched / baseline:6,.0f} times")
    print(f"vector environment           {steps:12,.0f} steps/s")


def report_position() -> None:
    position, count = ur.Position(), 100_000
    move = position.moves(2)[0]

    def microseconds(roll: int | None) -> float:
        return (
            min(seconds(lambda: [position.play(move, roll) for _ in range(count)]) for _ in range(ROUNDS)) / count * 1e6
        )

    print(f"Position.play                {microseconds(None):12.2f} us  ({microseconds(2):.2f} with the roll)")


def report_batch(player: str, count: int) -> None:
    command = ["cargo", "run", "-q", "--release", "-p", "ur-bench", "--bin", "batch", "--", player, str(count), "1"]
    positions, rolls = ur.batch.sample(count, seed=1)
    in_rust, in_python = [], []
    for _ in range(ROUNDS):
        in_rust.append(float(subprocess.check_output(command, cwd=Path(__file__).parent)))
        start = time.perf_counter()  # the clock that the Rust program reads
        ur.batch.analyse(player, positions, rolls, threads=1, progress=False)
        in_python.append(time.perf_counter() - start)
    rust, python = min(in_rust), min(in_python)
    print(f"batch, {player:<21} {count / python:12,.0f} positions/s  {rust / python:.0%} of Rust")


def report_policy(games: int = 20_000) -> None:
    """A policy that takes no time, against itself, so that all but a count is the engine's share."""
    scores, decisions = np.random.default_rng(1).random((2048, 17)), 0

    def policy(positions: NDArray[np.uint64], rolls: NDArray[np.uint8]) -> NDArray[np.float64]:
        nonlocal decisions
        decisions += len(positions)
        return scores[: len(positions)]

    bot = ur.Bot.from_policy(policy)
    total = sum(seconds(partial(ur.match, bot, bot, games, seed=seed, progress=False)) for seed in range(ROUNDS))
    print(f"a match of a batched policy  {total / decisions * 1e6:12.2f} us a decision")


def report_import() -> None:
    code = "import time; start = time.perf_counter(); import game_royalur; print(time.perf_counter() - start)"
    least = min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(ROUNDS))
    print(f"import game_royalur          {least * 1000:12.0f} ms")


if __name__ == "__main__":
    random.seed(1)
    report_import()
    report_play()
    report_position()
    report_policy()
    for name, size in [("level:1", 300_000), ("expectimax:3", 50_000), ("expectimax:8", 150)]:
        report_batch(name, size)
