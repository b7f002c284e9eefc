"""Times the same commands in two builds of `ur`, in turn, and gives the best run of each."""

import argparse
import os
import shlex
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple


class Work(NamedTuple):
    command: str
    runs: int = 3
    # UR_SIMD for the old build and for the new.
    paths: tuple[str, str] = ("", "")


NARROW = ("portable", "sse4")
WORK = [
    Work("solve --out new.table"),
    Work("solve --verify --table kept.table", runs=1),
    Work("solve --rules masters --out new.table", runs=1),
    Work("dataset --games 10 --seed 1 --method sweep --out new.parquet"),
    Work("match expectimax:8 level:1 --games 600 --seed 1", runs=1),
    Work("match network network:1 --games 80 --seed 1"),
    Work("match network network:1 --games 24 --seed 1", paths=NARROW),
    Work("match expectimax:8 level:1 --games 6 --seed 1", paths=NARROW),
    Work("match expectimax:8 level:1 --games 12 --seed 1"),
    Work("match random random --games 1000000 --seed 1"),
]


def run(program: Path, command: str, path: str, folder: Path) -> tuple[float, float]:
    """The seconds by the clock, and the most memory in MB."""
    for file in folder.glob("new.*"):
        file.unlink()
    arguments, environment = [str(program), *shlex.split(command)], {**os.environ, "UR_SIMD": path}
    started = time.perf_counter()
    with subprocess.Popen(
        arguments, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise SystemExit(f"failed: {shlex.join(arguments)}")
    return time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs=2, type=lambda text: Path(text).resolve(), metavar="UR")
    programs = parser.parse_args().programs
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run(programs[1], "solve --out kept.table", "", folder)
        for work in WORK:
            builds = list(zip(programs, work.paths, strict=True))
            rounds = [[run(program, work.command, path, folder) for program, path in builds] for _ in range(work.runs)]
            (old, old_memory), (new, new_memory) = map(min, zip(*rounds, strict=True))
            paths = f" ({' against '.join(work.paths)})" if any(work.paths) else ""
            print(f"ur {work.command}{paths}")
            figures = f"{old:.2f} s in {old_memory:.0f} MB, now {new:.2f} s in {new_memory:.0f} MB"
            print(f"    {figures}: {old / new:.2f} times as fast", flush=True)


if __name__ == "__main__":
    main()
