"""How a picture looks."""

from __future__ import annotations

from typing import Literal, TypeAlias

from . import _native
from ._arguments import flag
from ._rules import side_number
from .errors import InvalidArgument

Scheme: TypeAlias = Literal["light", "dark", "auto"]

_SCHEMES = {"light": _native.UR_SCHEME_LIGHT, "dark": _native.UR_SCHEME_DARK, "auto": _native.UR_SCHEME_AUTO}


def styled_svg(picture: _native.Picture, seen_by: str, scheme: Scheme, named: bool) -> str:
    if scheme not in _SCHEMES:
        raise InvalidArgument(f"scheme is 'light', 'dark' or 'auto', not {scheme!r}")
    picture.set_seen_by(side_number(seen_by))
    picture.set_scheme(_SCHEMES[scheme])
    if flag(named, "named"):
        picture.add_names()
    return picture.svg()
