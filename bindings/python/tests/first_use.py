"""What must work straight after `pip install`. The tests of installing run this in their new environments."""

import json
import pathlib
import subprocess
import sys
import sysconfig

import game_royalur as ur

folder = pathlib.Path(ur.__file__).parent
assert folder.is_relative_to(sys.prefix)
assert (folder / "py.typed").exists()
assert (folder / "_native/__init__.pyi").exists()
assert ur.batch.analyse(ur.Bot("network:1"), *ur.batch.sample(3)).values.shape == (3, 17)
assert "<svg" in ur.review(ur.Game(rules="pieces=1")).to_html()

win_rate = ur.match("level:2", "random", 100, seed=1).win_rate
assert win_rate > 0.5
for program in [[pathlib.Path(sysconfig.get_path("scripts"), "ur")], [sys.executable, "-m", "game_royalur"]]:
    said = subprocess.check_output([*program, "match", "level:2", "random", "--games=100", "--seed=1", "--json"])
    assert json.loads(said)["win_rate"] == win_rate
