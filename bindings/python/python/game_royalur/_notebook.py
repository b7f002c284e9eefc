"""HTML for notebooks. It has no ids or style sheets, so outputs cannot interfere, and takes the theme's colours."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from html import escape

_BOARD = "flex:0 1 auto;min-width:0"
_CELL = "padding:.3em .8em;border-bottom:1px solid #8886;color:inherit;font-variant-numeric:tabular-nums"
_BUTTON = "color:inherit;background:#8882;border:1px solid #888;border-radius:4px;padding:.2em .8em;cursor:pointer"

# Handlers find their own output from `this`, and work wherever the HTML is put, which a <script> does not.
_SHOW_FRAME = (
    "const box = this.closest('.ur-game'), replay = box.replay ??= JSON.parse(box.dataset.replay);"
    "const [label, tags] = replay.frames[this.value];"
    "box.querySelector('.ur-board').innerHTML = tags.map(tag => replay.tags[tag]).join('');"
    "box.querySelector('.ur-label').textContent = label"
)
_SLIDE = "const slider = this.parentNode.querySelector('input'); slider.stepUp({}); slider.oninput()"


def table(caption: str, rows: Iterable[tuple[str, ...]], words: int = 1) -> str:
    """A table whose first row is its head. Its first so many columns hold words, and the rest numbers."""
    lines = []
    for number, row in enumerate(rows):
        tag = "td" if number else "th"
        alignments = ["left"] * words + ["right"] * (len(row) - words)
        cells = (
            f'<{tag} style="{_CELL};text-align:{alignment}">{escape(text)}</{tag}>'
            for text, alignment in zip(row, alignments, strict=True)
        )
        lines.append(f'<tr style="background:none">{"".join(cells)}</tr>')
    return (
        '<table style="border-collapse:collapse;color:inherit;margin:0">'
        f'<caption style="caption-side:top;text-align:left;color:inherit;padding:.3em .8em">{escape(caption)}</caption>'
        f"{''.join(lines)}</table>"
    )


def paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def heading(text: str) -> str:
    return f'<p style="font-size:1.15em;font-weight:bold">{escape(text)}</p>'


def figure(svg: str, caption: str) -> str:
    return f'<div style="flex:0 1 26em;min-width:0;max-width:32em">{svg}{paragraph(caption)}</div>'


def side_by_side(parts: Iterable[str]) -> str:
    return f'<div style="display:flex;flex-wrap:wrap;gap:.5em 2em;align-items:flex-start">{"".join(parts)}</div>'


def board_beside(svg: str, html: str) -> str:
    return (
        '<div class="ur-analysis" style="display:flex;flex-wrap:wrap;gap:1em;align-items:flex-start">'
        f'<div style="{_BOARD}">{svg}</div>{html}</div>'
    )


def replay(frames: list[tuple[str, str]]) -> str:
    """The last of some boards, each a label and its SVG, with controls that go back through the others."""
    label, board = frames[-1]
    controls = (
        _button("Previous turn", "&#9664;&#xFE0E;", -1)
        + f'<input type="range" aria-label="Turn" min="0" max="{len(frames) - 1}" value="{len(frames) - 1}"'
        + f' style="flex:1;min-width:0" oninput="{escape(_SHOW_FRAME)}">'
        + _button("Next turn", "&#9654;&#xFE0E;", 1)
    )
    return (
        f'<div class="ur-game" style="width:fit-content;max-width:100%" data-replay="{escape(_packed(frames))}">'
        f'<div class="ur-board">{board}</div>'
        f'<div style="display:flex;gap:.5em;align-items:center;margin:.4em 0">{controls}</div>'
        f'<div class="ur-label" aria-live="polite">{escape(label)}</div></div>'
    )


def _button(title: str, symbol: str, turns: int) -> str:
    handler = escape(_SLIDE.format(turns))
    return f'<button type="button" aria-label="{title}" style="{_BUTTON}" onclick="{handler}">{symbol}</button>'


def _packed(frames: list[tuple[str, str]]) -> str:
    """The frames as JSON in which each tag is spelled once, since the pictures are mostly alike."""
    numbers: dict[str, int] = {}
    packed = [
        (label, [numbers.setdefault(tag, len(numbers)) for tag in re.split("(?=<)", svg)]) for label, svg in frames
    ]
    return json.dumps({"tags": list(numbers), "frames": packed}, separators=(",", ":"))
