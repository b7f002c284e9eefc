"""A pytest plugin. Two of the release's test files import private modules at the top.

Where one of those is gone, this lets the file load all the same, so that only the tests that use the module fail.
"""

from game_royalur import datasets

for name in ("_csv", "_memory"):
    vars(datasets).setdefault(name, None)
