"""The licences of the crates inside a binary, which must travel with it."""

import json
import re
from collections import defaultdict
from pathlib import Path

from toolchain import output_of

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)


def notices(packages: str, target: str, env: dict[str, str]) -> str:
    """Each licence text once, under the crates that have it."""

    def cargo(*arguments: str) -> str:
        return output_of("cargo", *arguments, "--locked", env=env)

    selection = [f"--package={package}" for package in packages.split()]
    tree = cargo("tree", *selection, "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    holders = defaultdict(list)
    for crate in json.loads(cargo("metadata", "--format-version=1"))["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in linked:
            folder = Path(crate["manifest_path"]).parent
            files = sorted(file for file in folder.iterdir() if file.is_file() and _LICENCE_FILE.match(file.name))
            texts = [file.read_text(encoding="utf-8").strip() for file in files]
            for text in texts or [f"The licence is published with the source: {crate['repository']}"]:
                holders[text].append(f"{crate['name']} {crate['version']} ({crate['license']})")
    parts = ["This build contains Rust's standard library (MIT OR Apache-2.0) and the crates below."]
    parts += ["\n".join(["=" * 80, *crates, "", text]) for text, crates in holders.items()]
    return "\n\n".join(parts) + "\n"
