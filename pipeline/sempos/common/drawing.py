"""Draws for Jupyter: marked words as HTML, and labelled trees as SVG with parents above."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from html import escape
from typing import NamedTuple

_LETTER, _GAP, _LEVEL, _MARGIN = 7.2, 10, 62, 12
_MARKS = {"matched": ("", "#dcecf7"), "missing": ("−", "#fcebcb"), "surplus": ("+", "#fcebcb")}


class Box(NamedTuple):
    parent: int | None
    label: str
    details: tuple[str, ...]
    is_square: bool


def marked_words(tokens: Sequence[str], statuses: Mapping[int | None, str]) -> str:
    """HTML in which signs carry the meaning, and colour only repeats it."""
    parts = []
    for i, token in enumerate(tokens):
        sign, colour = _MARKS.get(statuses.get(i, ""), ("", "none"))
        style = f"background: {colour}; color: black" if i in statuses else ""
        parts.append(f'<span style="{style}">{sign}{escape(token)}</span>')
    return "".join(parts)


def depths(parents: Sequence[int | None]) -> list[int]:
    found = []
    for parent in parents:
        found.append(0)
        while parent is not None:
            found[-1], parent = found[-1] + 1, parents[parent]
    return found


def _text(x: float, y: float, text: str, style: str) -> str:
    shown = escape("".join(c if c.isprintable() else "�" for c in text))
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{shown}</text>'


def _draw(boxes: Sequence[Box], top: float) -> tuple[list[str], float, float]:
    levels = depths([box.parent for box in boxes])
    points, x = [], float(_MARGIN)
    level_ends: dict[int, float] = {}
    for box, level in zip(boxes, levels, strict=True):
        width = _LETTER * max(map(len, (box.label, *box.details)))
        x = max(x + 2 * _GAP, level_ends.get(level, _MARGIN) + width / 2)
        level_ends[level] = x + width / 2 + _GAP
        points.append((x, top + _MARGIN + level * _LEVEL))
    edges, nodes = [], []
    halo = 'stroke="white" stroke-width="3" paint-order="stroke"'
    for box, (x, y) in zip(boxes, points, strict=True):
        if box.parent is not None:
            from_x, from_y = points[box.parent]
            edges.append(f'<path d="M{from_x:.0f} {from_y:.0f}L{x:.0f} {y:.0f}" stroke="#999"/>')
        nodes.append(
            f'<rect x="{x - 4:.0f}" y="{y - 4:.0f}" width="8" height="8" '
            f'rx="{0 if box.is_square else 4}" fill="#0072b2"/>'
        )
        nodes.append(_text(x, y + 17, box.label, f'font-weight="bold" {halo}'))
        nodes += [
            _text(x, y + 29 + 11 * i, line, f'font-size="10" fill="#555" {halo}')
            for i, line in enumerate(box.details)
        ]
    return edges + nodes, max(level_ends.values()), top + (max(levels) + 1) * _LEVEL


def draw_trees(trees: Sequence[Sequence[Box]]) -> str:
    parts: list[str] = []
    width = height = 1.0
    for boxes in filter(None, trees):
        drawn, right, height = _draw(boxes, height)
        parts, width = parts + drawn, max(width, right)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" '
        f'height="{height:.0f}" role="img" '
        'font-family="sans-serif" font-size="12" text-anchor="middle">'
        f'<rect width="100%" height="100%" fill="white"/>{"".join(parts)}</svg>'
    )
