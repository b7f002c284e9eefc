"""Fail on each import that goes against the architecture. It only reads the sources, and needs no build.

python3 tests/layers [RULE...]
"""

import graphlib
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import rust_imports
from python_imports import Package, is_private

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = Package(ROOT / "bindings/python/python/game_royalur")
EXTENSION = "game_royalur._native"
CLIENTS = ["game_royalur.datasets", "game_royalur.plots", "game_royalur.training"]


def is_within(name: str, module: str) -> bool:
    return f"{name}.".startswith(f"{module}.")


def circles(imports: Iterable[tuple[str, str]]) -> Iterator[str]:
    graph: dict[str, list[str]] = {}
    for user, used in sorted(set(imports)):
        if user != used:
            graph.setdefault(user, []).append(used)
    if not graph:
        yield "no import was found, so the sources were misread"
    while True:
        try:
            graphlib.TopologicalSorter(graph).prepare()
            return
        except graphlib.CycleError as error:
            circle = error.args[1][::-1]
            yield " imports ".join(circle)
            graph[circle[-2]].remove(circle[-1])


def core_layers() -> Iterator[str]:
    """A module of ur-core imports only from its own row of the table in docs/architecture.md, and from those above."""
    table = re.search(r"^\| Modules \|.*\n.*\n((?:\|.*\n)+)", (ROOT / "docs/architecture.md").read_text("utf-8"), re.M)
    if not table:
        yield "docs/architecture.md has no table whose first heading is 'Modules'"
        return
    rows = [re.findall(r"`(\w+)`", row.split("|")[1]) for row in table[1].splitlines()]
    layers = {module: number for number, row in enumerate(rows) for module in row}

    sources = ROOT / "ur-core/src"
    modules = {file.relative_to(sources).parts[0].removesuffix(".rs") for file in sources.rglob("*.rs")} - {"lib"}
    yield from (f"the table lacks `{module}`" for module in modules - layers.keys())
    yield from (f"the table has `{module}`, which is no module" for module in layers.keys() - modules)
    for user, used, path in rust_imports.imports(sources / "lib.rs"):
        low, high = (file.relative_to(sources).parts[0].removesuffix(".rs") for file in (user, used))
        if low in layers and high in layers and layers[low] < layers[high]:
            yield f"{user.relative_to(ROOT)} uses {path}, which is in `{high}`"


def program_circles() -> Iterator[str]:
    """No files of the program import each other in a circle."""
    sources = ROOT / "ur-cli/src"
    imports = rust_imports.imports(sources / "lib.rs")
    return circles((str(user.relative_to(sources)), str(used.relative_to(sources))) for user, used, _ in imports)


def python_circles() -> Iterator[str]:
    """No modules of the Python package import each other in a circle."""
    return circles(
        (user, used)
        for user in PACKAGE.files
        if not is_within(user, EXTENSION)
        for name in PACKAGE.names_used(user)
        for used in PACKAGE.modules_behind(name)
    )


def public_names() -> Iterator[str]:
    """`datasets`, `plots` and `training` use only the public names of the rest of the Python package."""
    for client in CLIENTS:
        inside = [module for module in PACKAGE.files if is_within(module, client)]
        if not inside:
            yield f"there is no {client}"
        own = {name for module in inside for name in PACKAGE.private_members(module)}
        foreign = {name for module in PACKAGE.files if module not in inside for name in PACKAGE.private_members(module)}
        for module in inside:
            for name in PACKAGE.names_used(module):
                if not is_within(name, client) and any(map(is_private, name.split("."))):
                    yield f"{module} uses {name}"
            # Types are unknown here, so an attribute that both sides have is taken for the client's only on `self`.
            for owner, attribute in PACKAGE.attributes_used(module):
                if attribute in foreign and not (attribute in own and owner in ("self", "cls")):
                    yield f"{module} uses {owner}.{attribute}"


def extension() -> Iterator[str]:
    """Neither the extension nor its stubs import the Python package above it."""
    for file in (ROOT / "bindings/python/src").rglob("*.rs"):
        code = re.sub(r"(?m)^\s*//.*", "", file.read_text("utf-8"))
        for name in re.findall(r"\bimport\w*!?\s*\([^)]*?\b(game_royalur[\w.]*)", code):
            if not is_within(name, EXTENSION):
                yield f"{file.relative_to(ROOT)} imports {name}"
    for stub in PACKAGE.files:
        if is_within(stub, EXTENSION):
            yield from (f"{stub} imports {name}" for name in PACKAGE.names_used(stub) if not is_within(name, EXTENSION))


def main(chosen: list[str]) -> int:
    rules = {rule.__name__: rule for rule in (core_layers, program_circles, python_circles, public_names, extension)}
    if not set(chosen) <= rules.keys():
        sys.exit(f"the rules are: {' '.join(rules)}")
    status = 0
    for name in chosen or rules:
        faults = sorted(set(rules[name]()))
        print("FAILED:" if faults else "holds:", rules[name].__doc__, *(f"\n  {fault}" for fault in faults))
        status |= bool(faults)
    return status


sys.exit(main(sys.argv[1:]))
