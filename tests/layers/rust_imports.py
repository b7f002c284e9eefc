"""Which files of a Rust crate use which others, by a `use` or by a path in the code. Unit tests are left out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

COMMENT = r"//[^\n]*|/\*.*?\*/"
LITERAL = r"""\bb?r(#*)".*?"\1|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'"""
MODULE = re.compile(r"((?:#\[[^\]]*\]\s*)*)(?:pub(?:\([^)]*\))? )?\bmod (\w+)\s*([;{])")
USE = re.compile(r"\buse ([\w:{][^;<]*);")


@dataclass
class Module:
    file: Path
    parent: "Module | None"
    code: str = ""  # without that of its children
    children: dict[str, "Module"] = field(default_factory=dict)
    uses: list[tuple[str, list[str]]] = field(default_factory=list)  # each name that it imports, and its path


def code_of(file: Path) -> str:
    return re.sub(f"{COMMENT}|{LITERAL}", " ", file.read_text(encoding="utf-8"), flags=re.S)


def end_of_block(code: str, start: int) -> int:
    """The place of the brace that closes the block whose inside begins at `start`."""
    depth = 1
    for brace in re.compile("[{}]").finditer(code, start):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return brace.start()
    raise ValueError("a block is not closed")


def imported(tree: str) -> Iterator[tuple[str, list[str]]]:
    """The names and paths in a tree such as `a::{b as c, d::{self, *}}`."""

    def flatten(group: re.Match[str]) -> str:
        return ",".join(group[1] + item.strip() for item in group[2].split(",") if item.strip())

    while "{" in tree:
        tree = re.sub(r"([\w:]*)\{([^{}]*)\}", flatten, tree)
    for item in tree.split(","):
        path, _, alias = item.strip().partition(" as ")
        segments = path.removesuffix("::self").split("::")
        yield alias or segments[-1], segments


def read(file: Path, folder: Path, code: str, parent: Module | None = None) -> Module:
    """The module with this code, whose children's files lie in `folder`."""
    module = Module(file, parent)
    while found := MODULE.search(code):
        attributes, name, opening = found.groups()
        end = end_of_block(code, found.end()) + 1 if opening == "{" else found.end()
        if not re.search(r"cfg\((all\()?test\b", attributes):
            if opening == "{":
                child_file, child_code = file, code[found.end() : end - 1]
            else:
                beside = folder / f"{name}.rs"
                child_file = beside if beside.exists() else folder / name / "mod.rs"
                child_code = code_of(child_file)
            module.children[name] = read(child_file, folder / name, child_code, module)
        code = code[: found.start()] + code[end:]
    module.uses = [one for tree in USE.findall(code) for one in imported(tree)]
    module.code = USE.sub("", code)
    return module


def look_up(module: Module, name: str, seen: frozenset[int] = frozenset()) -> tuple[Module, bool] | None:
    """Where in this crate a name that `module` can see is defined, and whether the name is that module itself."""
    if name in module.children:
        return module.children[name], True
    is_defined = re.search(rf"\b(?:const|enum|fn|static|struct|trait|type|macro_rules!) {name}\b", module.code)
    for alias, path in module.uses:
        if id(path) in seen:
            continue
        if alias == name:
            return resolve(module, path, seen | {id(path)})
        if alias == "*" and not is_defined and (found := resolve(module, [*path[:-1], name], seen | {id(path)})):
            return found
    return (module, False) if is_defined else None


def resolve(module: Module, path: list[str], seen: frozenset[int] = frozenset()) -> tuple[Module, bool] | None:
    """As `look_up`, for a path. It follows re-exports, so `crate::Game` leads to the file that defines `Game`."""
    for place, segment in enumerate(path):
        if segment == "crate":
            while module.parent:
                module = module.parent
        elif segment == "super" and module.parent:
            module = module.parent
        elif segment not in ("self", "*"):
            found = look_up(module, segment, seen)
            if not found:
                # A macro may have made it, unless it is the name of another crate or is sought through a `*`.
                return (module, False) if place > 0 and not seen else None
            module, is_module = found
            if not is_module:
                return found
    return module, True


def imports(root: Path) -> Iterator[tuple[Path, Path, str]]:
    """For the crate whose top file is `root`: each file, another that it uses, and the path by which it does."""
    waiting = [read(root, root.parent, code_of(root))]
    while waiting:
        module = waiting.pop()
        waiting += module.children.values()
        in_code = [path.split("::") for path in re.findall(r"(?<![\w:])\w+(?:::\w+)+", module.code)]
        if any(alias == "*" for alias, _ in module.uses):
            # A type or function that came in by `*` is used without a path.
            in_code += [[name] for name in re.findall(r"(?<![\w:.])(?:[A-Z]\w*|\w+(?=\())", module.code)]
        for path in [path for _, path in module.uses] + in_code:
            found = resolve(module, path)
            if found and found[0].file != module.file:
                yield module.file, found[0].file, "::".join(path)
