"""The platforms of a release."""

import platform
from typing import NamedTuple

THIS_SYSTEM = platform.system().lower().replace("darwin", "macos")
_THIS_PROCESSOR = platform.machine().lower().replace("amd64", "x86_64").replace("arm64", "aarch64")
THIS_PLATFORM = f"{THIS_SYSTEM}-{_THIS_PROCESSOR}"
# Even for Linux itself, since Zig can link against an older glibc than the machine has.
USES_ZIG = THIS_SYSTEM == "linux"


class Platform(NamedTuple):
    system: str
    processor: str

    @property
    def name(self) -> str:
        return f"{self.system}-{self.processor}"

    @property
    def target(self) -> str:
        """Rust's name for it."""
        windows = "pc-windows-gnu" if USES_ZIG else "pc-windows-msvc"
        systems = {"linux": "unknown-linux-gnu", "macos": "apple-darwin", "windows": windows}
        return f"{self.processor}-{systems[self.system]}"

    @property
    def can_be_built_here(self) -> bool:
        return USES_ZIG or self.system == THIS_SYSTEM


PLATFORMS = {
    it.name: it
    for it in [
        Platform("linux", "x86_64"),
        Platform("linux", "aarch64"),
        Platform("macos", "x86_64"),
        Platform("macos", "aarch64"),
        Platform("windows", "x86_64"),
    ]
}
