"""Draws marked words as HTML, and labelled trees as SVG with parents above."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from html import escape
from itertools import chain
from typing import NamedTuple

from sempos.common.glossary import CLASSES, FUNCTORS, LEMMAS

_MEANINGS = FUNCTORS | CLASSES | LEMMAS
_LETTER, _GAP, _LEVEL, _MARGIN = 7.2, 10, 78, 12
_CAPTION = 22
_Point = tuple[float, float]
_LINK, _SURE, _DOUBTFUL = "#b4451f", "#0072b2", "#b36200"
_IN_DOUBT = 0.6
_MARKS = {"matched": ("", "#dcecf7"), "missing": ("−", "#fcebcb"), "surplus": ("+", "#fcebcb")}


class Box(NamedTuple):
    parent: int | None
    label: str
    details: tuple[str, ...]
    is_square: bool
    antecedent: int | None = None
    """A box counted through all the trees of the drawing."""
    is_member: bool = False
    confidence: float | None = None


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


def _layout(boxes: Sequence[Box], top: float) -> tuple[list[_Point], float]:
    """In their order from the left, each at its depth; and the width that this takes."""
    points, x = [], float(_MARGIN)
    level_ends: dict[int, float] = {}
    for box, level in zip(boxes, depths([box.parent for box in boxes]), strict=True):
        width = _LETTER * max(map(len, (box.label, *box.details)))
        x = max(x + 2 * _GAP, level_ends.get(level, _MARGIN) + width / 2)
        level_ends[level] = x + width / 2 + _GAP
        points.append((x, top + _MARGIN + level * _LEVEL))
    return points, max(level_ends.values(), default=0)


def _node(box: Box, x: float, y: float) -> str:
    halo = 'stroke="white" stroke-width="3" paint-order="stroke"'
    is_doubtful = box.confidence is not None and box.confidence < _IN_DOUBT
    colour = _DOUBTFUL if is_doubtful else _SURE
    shape = f'rx="0" fill="white" stroke="{colour}"' if box.is_square else f'rx="4" fill="{colour}"'
    shown = [*filter(None, box.details)]
    if box.confidence is not None:
        shown.append(f"{box.confidence:.0%}{' ?' if is_doubtful else ''}")
    details = (
        _text(x, y + 29 + 11 * i, line, f'font-size="10" fill="#555" {halo}')
        for i, line in enumerate(shown)
    )
    label = _text(x, y + 17, box.label, f'font-weight="bold" {halo}')
    mark = f'<rect x="{x - 4:.0f}" y="{y - 4:.0f}" width="8" height="8" {shape}/>'
    names = (name.removesuffix("_M") for name in (box.label, *box.details))
    meanings = "; ".join(f"{name}: {_MEANINGS[name]}" for name in names if name in _MEANINGS)
    return "".join(["<g>", f"<title>{escape(meanings)}</title>", mark, label, *details, "</g>"])


def _arrow(start: _Point, end: _Point) -> str:
    """A curve that bends upwards, and its head."""
    (x, y), (to_x, to_y) = start, end
    bend_x, bend_y = (x + to_x) / 2 + 15 * (abs(x - to_x) < 30), min(y, to_y) - 22
    angle = math.atan2(to_y - bend_y, to_x - bend_x)
    tip_x, tip_y = to_x - 6 * math.cos(angle), to_y - 6 * math.sin(angle)
    barbs = (
        f"L{tip_x - 8 * math.cos(angle + turn):.0f} {tip_y - 8 * math.sin(angle + turn):.0f}"
        for turn in (0.4, -0.4)
    )
    return (
        f'<g class="coreference" stroke="{_LINK}"><path fill="none" stroke-dasharray="4 2" '
        f'd="M{x:.0f} {y:.0f}Q{bend_x:.0f} {bend_y:.0f} {tip_x:.0f} {tip_y:.0f}"/>'
        f'<path fill="{_LINK}" d="M{tip_x:.0f} {tip_y:.0f}{"".join(barbs)}Z"/></g>'
    )


def _target(head: _Point, members: Sequence[_Point]) -> tuple[_Point, str]:
    """Where an arrow ends. A coordination is drawn as one, inside an outline."""
    if not members:
        return head, ""
    left, right = min(x for x, _ in (head, *members)) - 16, max(x for x, _ in (head, *members)) + 16
    top, bottom = head[1] - 10, max(y for _, y in members) + 22
    outline = (
        f'<rect class="coordination" x="{left:.0f}" y="{top:.0f}" width="{right - left:.0f}" '
        f'height="{bottom - top:.0f}" rx="12" fill="none" stroke="{_LINK}" stroke-dasharray="4 2"/>'
    )
    return (right - 4, top + 4), outline


class Drawing(NamedTuple):
    shapes: str
    width: float
    height: float

    def svg(self) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width:.0f}" '
            f'height="{self.height:.0f}" role="img" '
            'font-family="sans-serif" font-size="12" text-anchor="middle">'
            f'<rect width="100%" height="100%" fill="white"/>{self.shapes}</svg>'
        )


def draw_trees(trees: Sequence[Sequence[Box]], captions: Sequence[str] = ()) -> Drawing:
    """One below another, each under its caption."""
    lines, points, width, height = [], list[_Point](), 1.0, float(_MARGIN)
    members: dict[int, list[_Point]] = {}
    for tree, caption in zip(trees, captions or [""] * len(trees), strict=True):
        if caption:
            lines.append(_text(_MARGIN, height + 4, caption, 'text-anchor="start"'))
            width, height = max(width, 2 * _MARGIN + _LETTER * len(caption)), height + _CAPTION

        places, right = _layout(tree, height)
        for box, (x, y) in zip(tree, places, strict=True):
            if box.parent is not None:
                from_x, from_y = places[box.parent]
                lines.append(
                    f'<path d="M{from_x:.0f} {from_y:.0f}L{x:.0f} {y:.0f}" stroke="#999"/>'
                )
        for box, place in zip(tree, places, strict=True):
            if box.is_member and box.parent is not None:
                members.setdefault(len(points) + box.parent, []).append(place)
        points, width = points + places, max(width, right)
        height = max((y + _LEVEL for _, y in places), default=height)
    placed = list(zip(chain.from_iterable(trees), points, strict=True))
    for box, at in placed:
        if box.antecedent is not None:
            end, outline = _target(points[box.antecedent], members.get(box.antecedent, []))
            lines += outline, _arrow(at, end)
    return Drawing("".join([*lines, *(_node(box, *at) for box, at in placed)]), width, height)
