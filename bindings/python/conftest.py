"""What the tests and the examples in docstrings and pages share."""

import os
import signal
import threading

import numpy as np
import pytest

import game_royalur as ur


def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.get_closest_marker("slow") and not os.environ.get("FULL"):
            item.add_marker(pytest.mark.skip(reason="slow: runs under tests/run --full"))
        if item.get_closest_marker("posix") and os.name != "posix":
            item.add_marker(pytest.mark.skip(reason="it needs what Windows lacks"))


@pytest.fixture(autouse=True, scope="session")
def _own_table_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("UR_CACHE_DIR", str(tmp_path_factory.mktemp("tables")))
        yield


@pytest.fixture(autouse=True)
def _examples(request, doctest_namespace):
    """Examples know `ur` and `np`, and write their files in a folder of their own."""
    if isinstance(request.node, pytest.DoctestItem):
        doctest_namespace.update(ur=ur, np=np)
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))


@pytest.fixture
def ends_at_ctrl_c():
    """Checks that a call is interrupted. The timer's thread can run only if the call releases the GIL."""

    def check(endless, after):
        previous = signal.signal(signal.SIGINT, signal.default_int_handler)
        timer = threading.Timer(after, signal.raise_signal, [signal.SIGINT])
        try:
            with pytest.raises(KeyboardInterrupt):
                timer.start()
                endless()
        finally:
            timer.cancel()
            signal.signal(signal.SIGINT, previous)

    return check
