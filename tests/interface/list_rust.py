"""List the public items, methods, fields, variants and common traits that rustdoc found in the given folders."""

import re
import sys
from pathlib import Path

for crate in map(Path, sys.argv[1:]):
    for link, path in re.findall(r'<li><a href="([^"#]+\.html)">([\w:]+)</a>', (crate / "all.html").read_text()):
        item = f"{crate.name}::{path}"
        print(item)
        whole = (crate / link).read_text()
        for trait in re.findall(r' id="impl-(Clone|Copy|Default|Display|Eq|FromStr|Hash|Ord|Send|Sync)-for-', whole):
            print(f"{item} is {trait}")
        page = re.split(r'id="(?:\w+-implementations|implementors|deref-methods|aliased-type)', whole)[0]
        for member in re.findall(r' id="(?:method|tymethod|structfield|variant|associatedconstant)\.(\w+)"', page):
            print(f"{item}::{member}")
