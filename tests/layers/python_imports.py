"""Which modules of a Python package use which others, and by what names. Imports inside functions count too."""

import ast
from collections.abc import Iterator
from pathlib import Path


def is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("_")


class Package:
    def __init__(self, folder: Path) -> None:
        self.name = folder.name
        self.files = {
            ".".join(file.relative_to(folder.parent).with_suffix("").parts).removesuffix(".__init__"): file
            for file in sorted(folder.rglob("*"))
            if file.suffix in (".py", ".pyi")
        }
        self.trees = {module: ast.parse(file.read_bytes()) for module, file in self.files.items()}

    def _bindings(self, module: str, tree: ast.AST) -> Iterator[tuple[str, str]]:
        """Each name that an import under `tree` gives, with the full dotted name of what it stands for."""
        home = module.split(".") if self.files[module].stem == "__init__" else module.split(".")[:-1]
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                yield from ((alias.asname or alias.name, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                start = home[: len(home) + 1 - node.level] if node.level else []
                source = ".".join([*start, node.module] if node.module else start)
                yield from ((alias.asname or alias.name, f"{source}.{alias.name}") for alias in node.names)

    def names_used(self, module: str) -> set[str]:
        """The full names that a module imports from this package, or reaches through a module that it imported."""
        tree = self.trees[module]
        if module == self.name:
            # What the top module imports only for type checkers is loaded by the user's first use, not by it.
            eager = [
                node for node in tree.body if "TYPE_CHECKING" not in ast.unparse(getattr(node, "test", ast.Pass()))
            ]
            tree = ast.Module(eager, [])
        bindings = list(self._bindings(module, tree))
        names = {full for _, full in bindings}
        modules = {name: full for name, full in bindings if full in self.files}
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and (owner := modules.get(ast.unparse(node.value))):
                names.add(f"{owner}.{node.attr}")
            elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith(("import_module", "__import__")):
                names |= {str(text.value) for text in node.args[:1] if isinstance(text, ast.Constant)}
        return {name for name in names if name.split(".")[0] == self.name}

    def modules_behind(self, name: str) -> Iterator[str]:
        """The module that offers a full name and, if that is an `__init__` which passes it on, the one that has it."""
        if name in self.files:
            yield name
            return
        module, _, item = name.rpartition(".")
        if module in self.files:
            yield module
            origin = dict(self._bindings(module, self.trees[module])).get(item)
            if self.files[module].stem == "__init__" and origin and origin != name:
                yield from self.modules_behind(origin)

    def private_members(self, module: str) -> set[str]:
        """The private attributes and methods that a module gives to classes and objects."""
        names = set()
        for node in ast.walk(self.trees[module]):
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                names.add(node.attr)
            for member in node.body if isinstance(node, ast.ClassDef) else ():
                if isinstance(member, ast.FunctionDef):
                    names.add(member.name)
                elif isinstance(member, ast.Assign | ast.AnnAssign):
                    # The constants are those of `__slots__`.
                    names |= {part.id for part in ast.walk(member) if isinstance(part, ast.Name)}
                    names |= {str(part.value) for part in ast.walk(member) if isinstance(part, ast.Constant)}
        return set(filter(is_private, names))

    def attributes_used(self, module: str) -> Iterator[tuple[str, str]]:
        """Each object and attribute name in `object.name` or `getattr(object, "name")`."""
        for node in ast.walk(self.trees[module]):
            match node:
                case ast.Attribute(owner, name) | ast.Call(
                    ast.Name("getattr" | "hasattr" | "setattr"), [owner, ast.Constant(str(name)), *_]
                ):
                    yield ast.unparse(owner), name
