"""Builds the files of a release, and checks them as far as that can be done without running them."""

import re
import shutil
from pathlib import Path

from notices import notices
from platforms import USES_ZIG, Platform
from toolchain import ROOT, TARGET_FOLDER, environment_for, run

_PACKAGE = ROOT / "bindings/python"
VERSION = re.findall(r'^version = "(.+)"', (ROOT / "Cargo.toml").read_text(encoding="utf-8"), re.MULTILINE)[0]
_MANYLINUX, _GLIBC = "manylinux2014", "2.17"


def build_sdist(out: Path) -> Path:
    run("maturin", "sdist", "--out", out, cwd=_PACKAGE)
    (sdist,) = out.glob("game_royalur-*.tar.gz")
    run("twine", "check", "--strict", sdist)
    return sdist


def build_wheel(platform: Platform, out: Path) -> Path:
    env, is_linux = environment_for(platform), platform.system == "linux"
    options = ["--target", platform.target, *["--zig"] * USES_ZIG, "--compatibility", "pypi", *[_MANYLINUX] * is_linux]
    # maturin packs a file of this name among the licences.
    notice = _PACKAGE / "NOTICES"
    try:
        notice.write_text(notices("ur-python", platform.target, env), encoding="utf-8")
        run("maturin", "build", "--release", "--locked", "--out", out, *options, env=env, cwd=_PACKAGE)
    finally:
        notice.unlink(missing_ok=True)
    (wheel,) = out.glob("*.whl")
    run("twine", "check", "--strict", wheel)
    run("abi3audit", "--strict", "--summary", wheel)
    if is_linux:
        run("auditwheel", "show", wheel)
    return wheel


def build_archive(platform: Platform, out: Path) -> Path:
    env, prefix = environment_for(platform), out / f"royalur-{VERSION}-{platform.name}"
    cargo = "cargo-zigbuild" if USES_ZIG else "cargo"
    target = platform.target + f".{_GLIBC}" * (platform.system == "linux")

    settings = {
        "CARGO": cargo,
        "RUST_TARGET": target,
        "PREFIX": prefix.as_posix(),
        "LIBDIR": "",
        "DESTDIR": "",
        "SMALL": "",
    }
    run("sh", "ur-ffi/install/run", "install", env=env | settings)
    # The archive may be unpacked anywhere.
    package = prefix / "lib/pkgconfig/royalur.pc"
    package.write_bytes(re.sub(rb"^prefix=.*", b"prefix=${pcfiledir}/../..", package.read_bytes()))

    run(cargo, "rustc", "--release", "--locked", "--package", "ur-cli", "--bin", "ur", "--target", target, env=env)
    (prefix / "bin").mkdir(exist_ok=True)
    program = "ur.exe" if platform.system == "windows" else "ur"
    shutil.copy(TARGET_FOLDER / platform.target / "release" / program, prefix / "bin")

    for name in ["LICENSE", "README.md"]:
        shutil.copy(ROOT / name, prefix)
    shutil.copytree(ROOT / "docs", prefix / "docs")
    (prefix / "NOTICES").write_text(notices("ur-cli ur-ffi", platform.target, env), encoding="utf-8")
    form = "zip" if platform.system == "windows" else "gztar"
    return Path(shutil.make_archive(str(prefix), form, out, prefix.name, owner="root", group="root"))
