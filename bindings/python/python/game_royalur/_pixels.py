"""A position as an array of pixels, for videos of an environment. It needs nothing but NumPy."""

from __future__ import annotations

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ._position import Position
from .batch import planes

_SQUARE, _MARGIN, _TRAY = 56, 16, 36
_PAPER, _WOOD, _SHELL, _INK, _RED = (253, 250, 241), (224, 198, 148), (243, 227, 189), (43, 38, 34), (181, 64, 47)
_PIECES = {"light": (255, 255, 255), "dark": (31, 58, 104)}
# Video codecs want sizes that divide by 16.
_WIDTH, _HEIGHT = 8 * _SQUARE + 2 * _MARGIN, 3 * _SQUARE + 2 * _TRAY + 2 * _MARGIN

_Pixels = NDArray[np.uint8]


def pixels(position: Position, roll: int) -> _Pixels:
    """Shape (272, 480, 3). Beside each side's row are its hand, on the left, and its pieces at home.

    The roll is shown as pips in the gap of the mover's row.
    """
    image = _empty_board().copy()
    for square, side in position.pieces.items():
        _piece(image, *_centre(ord(square[0]) - ord("a"), int(square[1]) - 1), 17, side)
    for colour, y in (("dark", _MARGIN + 14), ("light", _HEIGHT - _MARGIN - 14)):
        for index in range(position.hand(colour)):
            _piece(image, _MARGIN + 14 + 28 * index, y, 11, colour)
        for index in range(position.home(colour)):
            _piece(image, _WIDTH - _MARGIN - 14 - 28 * index, y, 11, colour)
    x, y = _centre(4.5, 0 if position.side == "light" else 2)
    for index in range(roll):
        _disc(image, x + 20 * index - 10 * (roll - 1), y, 6, _RED)
    return image


def _centre(file: float, row: int) -> tuple[int, int]:
    return round(_MARGIN + _SQUARE * (file + 0.5)), round(_MARGIN + _TRAY + _SQUARE * (2.5 - row))


@cache
def _empty_board() -> _Pixels:
    image = np.full((_HEIGHT, _WIDTH, 3), _PAPER, np.uint8)
    rosettes, squares = planes(Position())[2:4]
    half = _SQUARE // 2
    for row, file in np.argwhere(squares).tolist():
        x, y = _centre(file, row)
        image[y - half - 1 : y + half + 1, x - half - 1 : x + half + 1] = _INK
        image[y - half + 1 : y + half - 1, x - half + 1 : x + half - 1] = _SHELL if rosettes[row, file] else _WOOD
        for angle in np.arange(8 * rosettes[row, file]) * np.pi / 4:
            _disc(image, x + round(18 * np.cos(angle)), y + round(18 * np.sin(angle)), 6, _RED)
    return image


def _piece(image: _Pixels, x: int, y: int, radius: int, side: str) -> None:
    _disc(image, x, y, radius, _INK)
    _disc(image, x, y, radius - 2, _PIECES[side])


def _disc(image: _Pixels, x: int, y: int, radius: int, colour: tuple[int, int, int]) -> None:
    offsets = np.arange(-radius, radius) + 0.5
    cover = np.clip(radius - np.hypot(offsets, offsets[:, None]), 0, 1)[..., None]
    patch = image[y - radius : y + radius, x - radius : x + radius]
    patch[:] = np.rint(cover * colour + (1 - cover) * patch)
