"""List the constants, struct layouts and prototypes of the headers in a folder."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path


def plain(declaration):
    return " ".join(re.sub(r"\b(enum|struct) ", "", declaration).split())


def prototypes(code):
    """Without the names of parameters, which no caller sees."""
    for head, parameters in re.findall(r"^([\w ]+[ *](?:ur_\w+|\(\*Ur\w+\)))\((.*?)\);", code, re.M | re.S):
        types = (re.sub(r"(?<=[ *])\w+$", "", plain(parameter)).strip() for parameter in parameters.split(","))
        yield f"{plain(head)}({', '.join(types)})"


def measurements(code):
    """Pairs of a label and the C expression of its number."""
    for name in re.findall(r"^(?:#define| ) (?!UR_VERSION_)(UR_\w+) ", code, re.M):
        yield f"{name} =", name
    for struct, body in re.findall(r"^typedef struct (\w+) \{(.*?)\}", code, re.M | re.S):
        yield f"{struct} has size", f"sizeof({struct})"
        for field in body.split(";")[:-1]:
            name = re.search(r"(\w+)(\[\w+\])?$", field)[1]
            yield f"{struct} has {plain(field)} at", f"offsetof({struct}, {name})"


def main(folder):
    headers = sorted(folder.glob("*.h"))
    code = re.sub(r"/\*.*?\*/", "", "".join(header.read_text() for header in headers), flags=re.S)
    print(*prototypes(code), *map(plain, re.findall(r"^typedef [\w ]+(?=;)", code, re.M)), sep="\n", flush=True)
    # Their values change with each release.
    print(*re.findall(r"^#define (UR_VERSION_\w+)", code, re.M), sep="\n", flush=True)

    includes = "".join(f'#include "{header}"\n' for header in headers)
    lines = "".join(f'printf("{label} %lld\\n", (long long)({number}));\n' for label, number in measurements(code))
    with tempfile.TemporaryDirectory() as scratch:
        source = f"#include <stdio.h>\n{includes}int main(void) {{\n{lines}}}\n"
        subprocess.run(["cc", "-x", "c", "-", "-o", f"{scratch}/measure"], input=source, text=True, check=True)
        subprocess.run([f"{scratch}/measure"], check=True)


main(Path(sys.argv[1]).resolve())
