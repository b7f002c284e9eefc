"""The tools that build a release, and the environment that they run in."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

from platforms import USES_ZIG, Platform

ROOT = Path(__file__).resolve().parents[2]
TARGET_FOLDER = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
_TOOLS = TARGET_FOLDER / "release-tools"
# The newest Rust of which conda-forge has every target.
_CONDA_RUST = "1.94"
_OLDEST_MACOS = "11.0"
_FRAMEWORK = """--- !tapi-tbd
tbd-version: 4
targets: [x86_64-macos, arm64-macos]
install-name: /System/Library/Frameworks/{name}.framework/Versions/A/{name}
...
"""


def _located(program: str, env: dict[str, str] | None) -> str:
    """Windows would not look for it on the PATH that it is given."""
    return shutil.which(program, path=(env or os.environ)["PATH"]) or program


def run(program: str, *arguments: str | Path, env: dict[str, str] | None = None, cwd: Path = ROOT) -> None:
    subprocess.run([_located(program, env), *arguments], env=env, cwd=cwd, check=True)


def output_of(program: str, *arguments: str, env: dict[str, str]) -> str:
    return subprocess.check_output([_located(program, env), *arguments], env=env, cwd=ROOT, encoding="utf-8")


def programs_of(environment: Path) -> Path:
    return environment / ("Scripts" if sys.platform == "win32" else "bin")


def install_tools() -> None:
    """Puts them on the PATH."""
    requirements, installed = Path(__file__).with_name("requirements.txt"), _TOOLS / "installed"
    os.environ["PATH"] = f"{programs_of(_TOOLS)}{os.pathsep}{os.environ['PATH']}"
    if not installed.exists() or installed.read_bytes() != requirements.read_bytes():
        venv.create(_TOOLS, clear=True, with_pip=True)
        run("python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", requirements)
        shutil.copy(requirements, installed)


def environment_for(platform: Platform) -> dict[str, str]:
    """With a Rust on its PATH that has the platform's target."""
    # A builder's own flags, such as target-cpu=native, must not reach users.
    env = {name: value for name, value in os.environ.items() if not name.endswith("RUSTFLAGS")}
    env |= {"CARGO_TARGET_DIR": TARGET_FOLDER.as_posix(), "RUSTFLAGS": ""}
    if not _has_target(platform.target):
        env["PATH"] = f"{_conda_rust(platform.target) / 'bin'}{os.pathsep}{env['PATH']}"
        env["CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER"] = "cc"
    if platform.system == "macos":
        env["MACOSX_DEPLOYMENT_TARGET"] = _OLDEST_MACOS
    if platform.system == "macos" and USES_ZIG:
        flags = [f"-Lframework={_empty_frameworks()}", "-Clink-arg=-Wl,-undefined,dynamic_lookup"]
        env["CARGO_ENCODED_RUSTFLAGS"] = "\x1f".join(flags)
    return env


def _has_target(target: str) -> bool:
    folder = subprocess.check_output(["rustc", "--print", "target-libdir", "--target", target], text=True)
    if Path(folder.strip()).is_dir():
        return True
    return (
        bool(shutil.which("rustup"))
        and subprocess.run(["rustup", "target", "add", target], check=False).returncode == 0
    )


def _conda_rust(target: str) -> Path:
    prefix = TARGET_FOLDER / "conda-rust" / target
    if not (prefix / "installed").exists():
        if not shutil.which("micromamba"):
            sys.exit(f"tests/release: Rust's target {target} is missing, and neither rustup nor micromamba can add it")
        packages = [f"rust={_CONDA_RUST}", f"rust-std-{target}={_CONDA_RUST}"]
        run("micromamba", "create", "--quiet", "--yes", "--prefix", prefix, "--channel", "conda-forge", *packages)
        (prefix / "installed").touch()
    return prefix


def _empty_frameworks() -> Path:
    """Zig lacks the two frameworks that our crates name. These make macOS load them, and find their symbols then."""
    folder = TARGET_FOLDER / "frameworks"
    for name in ["CoreFoundation", "IOKit"]:
        stub = folder / f"{name}.framework/{name}.tbd"
        stub.parent.mkdir(parents=True, exist_ok=True)
        stub.write_text(_FRAMEWORK.format(name=name))
    return folder
