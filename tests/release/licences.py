"""Read `cargo metadata`, and fail unless every crate may be shipped inside an MIT-licensed program."""

import json
import re
import sys

PERMISSIVE = {"0BSD", "Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "CC0-1.0", "ISC", "MIT", "Unicode-3.0", "Zlib"}
# These write the headers and drive the fuzzers, and are in nothing that users install.
TOOLS = {"cbindgen", "libfuzzer-sys"}


def is_permissive(expression: str) -> bool:
    """Each part that AND joins must have one permissive alternative."""
    parts = re.sub(r"[()]| WITH [\w-]+", "", expression).split(" AND ")
    return all(PERMISSIVE & set(re.split(r" OR | ?/ ?", part)) for part in parts)


crates = [crate for crate in json.load(sys.stdin)["packages"] if crate["name"] not in TOOLS]
doubtful = [f"{crate['name']}: {crate['license']}" for crate in crates if not is_permissive(crate["license"] or "")]
if doubtful:
    sys.exit("FAILED: these licences need a look:\n" + "\n".join(doubtful))
print(f"all {len(crates)} crates have permissive licences")
