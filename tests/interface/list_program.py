"""List the commands, flags and JSON keys of the given `ur` program. It writes files in the current folder."""

import json
import re
import subprocess
import sys

SMALL = ["--rules", "pieces=2"]
JSON_RUNS = [
    ["analyse", "--roll", "2", "--player", "level:2"],
    ["show", "game.ur"],
    ["match", "level:1", "random", "--games", "10", "--adjust", *SMALL],
    ["match", "level:1", "random", "--games", "2", "--adjust", "--list", "--position", "4xx2/8/4xx2 d 2 0 2 0", *SMALL],
    ["tournament", "level:1", "random", "--games", "10", "--adjust", *SMALL],
    ["dataset", "--games", "1", "--player", "level:2", "--out", "rows.csv", *SMALL],
    ["solve", "--verify", *SMALL],
    ["review", "game.ur"],
    ["schnapsen", "match", "level:1", "random", "--games", "2"],
]


def ur(*arguments, typed=""):
    return subprocess.run([sys.argv[1], *arguments], input=typed, capture_output=True, text=True, check=True).stdout


def flags(*command):
    name, page = " ".join(["ur", *command]), ur(*command, "-h")
    yield name
    for flag in re.findall(r"^ {2,6}(?:-\w, )?(--[\w-]+)", page, re.M):
        yield f"{name} {flag}"
    commands = page.partition("Commands:\n")[2].partition("\n\n")[0]
    for inner in re.findall(r"^  (?!help)(\w+)", commands, re.M):
        yield from flags(*command, inner)


def keys(value, path):
    if isinstance(value, list):
        for item in value:
            yield from keys(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from keys(item, f"{path}.{key}")


print(*flags(), sep="\n")
ur("play", "--player", "level:1", "--seed", "1", "--save", "game.ur", *SMALL, typed="1\n" * 200)
for run in JSON_RUNS:
    name = " ".join(run[: 2 if run[0] == "schnapsen" else 1])
    for line in ur(*run, "--json").splitlines():
        print(*keys(json.loads(line), f"ur {name} --json "), sep="\n")
