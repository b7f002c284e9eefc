"""A machine that lets the package down, and many threads on the same objects."""

import contextlib
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import game_royalur as ur

RULES = "pieces=2"
THREADS = 16


@pytest.fixture(scope="module")
def table():
    return ur.solve(RULES, cache=False)


def played(seed, bot):
    game = ur.Game(seed=seed, rules=RULES)
    while not game.is_over:
        game.play(bot.choose(game))
    return game


@contextlib.contextmanager
def full_disk():
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (50, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("name", ["old é.ur", "old é.json", "old é.html", "old é.table", "old é.rgu"])
def test_a_full_disk_is_named_and_leaves_the_old_file_and_nothing_else(table, name, tmp_path):
    game, path = played(1, ur.Bot("level:1")), tmp_path / name
    others = {".html": ur.review(game, table=table).save_html, ".table": table.save, ".rgu": table.save_rgu}
    save = others.get(path.suffix, game.save)
    path.write_text("old")
    with pytest.raises(OSError, match=name), full_disk():
        save(path)
    assert path.read_text() == "old" and os.listdir(tmp_path) == [name]
    save(path)
    assert path.read_bytes() != b"old"


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() == 0, reason="root may write anything")
def test_a_read_only_file_is_not_replaced(table, tmp_path):
    (path := tmp_path / "old").touch(0o444)
    for save in (ur.Game(seed=1).save, table.save):
        with pytest.raises(PermissionError):
            save(path)
    assert not path.read_bytes()


@pytest.mark.parametrize(
    "setting",
    [pytest.param({}, marks=pytest.mark.posix), {"UR_CACHE_DIR": os.path.join(__file__, "cache")}],
    ids=["no home", "a file"],
)
def test_without_a_place_for_the_cache_the_message_says_what_to_set(setting, monkeypatch):
    for name in ("UR_CACHE_DIR", "XDG_CACHE_HOME", "HOME", "LOCALAPPDATA"):
        monkeypatch.delenv(name, raising=False)
    for name, folder in setting.items():
        monkeypatch.setenv(name, folder)
    for call in (lambda: ur.solve("pieces=1"), lambda: ur.dataset(1, rules="pieces=1", player="perfect")):
        with pytest.raises(OSError, match="set UR_CACHE_DIR"):
            call()
    assert ur.solve("pieces=1", cache=False).positions


@pytest.mark.parametrize("name", ["level:3", "expectimax:4", "perfect"])
def test_threads_share_a_bot_and_a_table_from_its_first_use(table, name, tmp_path, monkeypatch):
    monkeypatch.setenv("UR_CACHE_DIR", str(tmp_path))
    bot = ur.Bot(name)

    def work(seed):
        game = played(seed, bot)
        score = ur.match(bot, "level:1", games=4, seed=seed, rules=RULES, adjust=True, table=table, progress=False)
        return game.to_record(), ur.review(game, table=table).to_html(), score

    with ThreadPoolExecutor(THREADS) as pool:
        together = list(pool.map(work, range(2 * THREADS)))
    assert together == [work(seed) for seed in range(2 * THREADS)]
