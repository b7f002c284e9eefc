"""Installs this platform's files outside the checkout, and uses them as their users would."""

import os
import shutil
import tempfile
import venv
from pathlib import Path

from toolchain import ROOT, output_of, programs_of, run

_MATCH = ["match", "level:2", "network:1", "--games", "20", "--seed", "1", "--json"]


def _has_rust(folder: str) -> bool:
    return any(shutil.which(program, path=folder) for program in ["cargo", "rustc"])


def _without_rust(first: Path, home: Path) -> dict[str, str]:
    folders = [folder for folder in os.get_exec_path() if not _has_rust(folder)]
    env = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "LD_LIBRARY_PATH")}
    return env | {"PATH": os.pathsep.join([str(first), *folders]), "UR_CACHE_DIR": str(home / "cache")}


def try_wheel(wheel: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        venv.create(home / "venv", with_pip=True)
        programs = programs_of(home / "venv")
        env = _without_rust(programs, home)
        pip = ["python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--only-binary=:all:"]
        run(*pip, wheel, env=env, cwd=home)
        run("python", ROOT / "bindings/python/tests/first_use.py", env=env, cwd=home)
        run("python", "-m", "doctest", ROOT / "README.md", env=env, cwd=home)


def try_archive(archive: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        shutil.unpack_archive(archive, home / "my libraries")
        (prefix,) = (home / "my libraries").iterdir()
        env = _without_rust(prefix / "bin", home)
        run("ur", *_MATCH, env=env, cwd=home)
        # CMake may lie beside Rust.
        env["PATH"] = os.environ["PATH"]
        run("cmake", "-S", ROOT / "tests/c/cmake", "-B", home / "build", f"-DCMAKE_PREFIX_PATH={prefix}", env=env)
        run("cmake", "--build", home / "build", "--config", "Release", env=env)
        run(
            "ctest", "--build-config", "Release", "--output-on-failure", "--no-tests=error", env=env, cwd=home / "build"
        )
        if os.name == "posix" and shutil.which("pkg-config"):
            env["PKG_CONFIG_PATH"] = str(prefix / "lib/pkgconfig")
            for folder, file in [("includedir", "royalur.h"), ("libdir", "libroyalur.a")]:
                asked = output_of("pkg-config", f"--variable={folder}", "royalur", env=env)
                if not Path(asked.strip().replace("\\ ", " "), file).is_file():
                    raise OSError(f"the unpacked royalur.pc has {folder}={asked.strip()}")
