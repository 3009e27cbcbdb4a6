"""Soft one-to-one alignment of two segments' content nodes."""

from __future__ import annotations

import numpy as np

from sempos.metrics.base import Link
from sempos.metrics.tuned.content import Content
from sempos.metrics.tuned.lemmas import VECTOR_LENGTH

_FLOOR = 0.2
"""A cosine of this or less is no match; from here to 1, similarity runs from 0 to 1."""
_INEXACT = 0.9
"""The most that two different lemmas can get."""
_DISTANCE_COST = 0.02
"""Settles which of two equal lemmas is meant: the one nearer the same place."""
_BLOCK = 200
"""Longer segments are aligned in parallel stretches, which keeps the cost linear."""


def _greedy(candidates: list[tuple[float, int, int, float]]) -> list[Link]:
    links, rows, columns = [], set(), set()
    for _, i, j, value in sorted(candidates):
        if i not in rows and j not in columns:
            rows.add(i)
            columns.add(j)
            links.append((i, j, value))
    return links


def _align_stretch(
    hypothesis: Content, reference: Content, rows: range, columns: range
) -> list[Link]:
    height, width = len(hypothesis.nodes), len(reference.nodes)
    listed = [
        (i, j, value)
        for i in rows
        if (places := reference.places.get(hypothesis.lemmas[i]))
        for j, value in places.items()
        if j in columns
    ]
    equal = _greedy(
        [(abs(i / height - j / width), i, j, value) for i, j, value in listed if value == 1]
    )
    left = sorted(set(rows).difference([link[0] for link in equal]))
    right = sorted(set(columns).difference([link[1] for link in equal]))
    if not left or not right:
        return equal
    products = hypothesis.matrices.take(left, 1) @ reference.matrices.take(right, 1).transpose(
        0, 2, 1
    )
    best = np.maximum(products[0], products[1]).ravel()
    cells = (best > _FLOOR * VECTOR_LENGTH**2).nonzero()[0]
    similar = [link for link in listed if link[2] < 1 and link[0] in left and link[1] in right]
    similar += [
        (
            left[cell // len(right)],
            right[cell % len(right)],
            min(_INEXACT, (product / VECTOR_LENGTH**2 - _FLOOR) / (1 - _FLOOR)),
        )
        for cell, product in zip(cells.tolist(), best[cells].tolist(), strict=True)
    ]
    return equal + _greedy(
        [(_DISTANCE_COST * abs(i / height - j / width) - v, i, j, v) for i, j, v in similar]
    )


def align(hypothesis: Content, reference: Content) -> list[Link]:
    """Equal lemmas first, then greedily the most alike; in the hypothesis's order."""
    sizes = len(hypothesis.nodes), len(reference.nodes)
    stretches = 1 + max(sizes) // _BLOCK
    links = []
    for k in range(stretches):
        rows, columns = (
            range(size * k // stretches, size * (k + 1) // stretches) for size in sizes
        )
        links += _align_stretch(hypothesis, reference, rows, columns)
    return sorted(links)
