"""Builds what a release offers for each platform: a wheel, and an archive of the program and the C library.

Linux builds for every platform, with Zig as the linker. macOS and Windows build for themselves.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from building import VERSION, build_archive, build_sdist, build_wheel
from platforms import PLATFORMS, THIS_PLATFORM
from toolchain import ROOT, install_tools
from trying import try_archive, try_wheel


def main() -> None:
    possible = [name for name, platform in PLATFORMS.items() if platform.can_be_built_here]
    parser = argparse.ArgumentParser(prog="python3 tests/release", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(possible)} and sdist; else all")
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="the folder to write to; else dist")
    parser.add_argument("--try", action="store_true", dest="tries", help="also install and use this platform's files")
    parser.add_argument("--tag", help="stop unless this names the version in Cargo.toml, as v0.2.0 does 0.2.0")
    options = parser.parse_args()
    if options.tag not in (None, f"v{VERSION}"):
        parser.error(f"the tag is {options.tag}, but Cargo.toml has the version {VERSION}")
    parts = options.parts or [*possible, "sdist"]
    for part in parts:
        if part not in [*possible, "sdist"]:
            parser.error(f"{part} cannot be built here; there are: {', '.join(possible)} and sdist")
    if options.tries and THIS_PLATFORM not in parts:
        parser.error(f"--try needs this platform, {THIS_PLATFORM}, among the parts")
    for program in ["cargo", "sh", *["cmake"] * options.tries]:
        if not shutil.which(program):
            parser.error(f"{program} is not on the PATH")

    options.out.mkdir(parents=True, exist_ok=True)
    install_tools()
    for part in parts:
        # A file reaches the folder only once it has passed its checks.
        with tempfile.TemporaryDirectory() as name:
            scratch = Path(name)
            if part == "sdist":
                files = [build_sdist(scratch)]
            else:
                files = [build_wheel(PLATFORMS[part], scratch), build_archive(PLATFORMS[part], scratch)]
            if options.tries and part == THIS_PLATFORM:
                try_wheel(files[0])
                try_archive(files[1])
            for file in files:
                print(f"Wrote {shutil.move(file, options.out / file.name)}", flush=True)


try:
    main()
except (OSError, subprocess.CalledProcessError) as error:
    sys.exit(f"tests/release: {error}")
except KeyboardInterrupt:
    sys.exit(130)
