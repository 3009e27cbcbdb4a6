"""Soft one-to-one alignment of two segments' content nodes."""

from __future__ import annotations

from collections import defaultdict

import numpy as np

from sempos.metrics.base import Link
from sempos.metrics.tuned.content import Content
from sempos.metrics.tuned.lemmas import VECTOR_LENGTH

_FLOOR = 0.2
"""A cosine of this or less is no match; from here to 1, similarity runs from 0 to 1."""
_INEXACT = 0.9
"""The most that two different lemmas can get."""
_SYNONYM = 0.8
_DISTANCE_COST = 0.02
"""Settles which of two equally good matches is meant: the one nearer the same place."""
_BLOCK = 200
"""Beyond this many nodes, they are compared only in parallel stretches, at a linear cost."""


def _greedy(candidates: list[Link], height: int, width: int) -> list[Link]:
    links, rows, columns = [], set(), set()
    ranked = [(_DISTANCE_COST * abs(i / height - j / width) - v, i, j, v) for i, j, v in candidates]
    for _, i, j, value in sorted(ranked):
        if i not in rows and j not in columns:
            rows.add(i)
            columns.add(j)
            links.append((i, j, value))
    return links


def _equal(hypothesis: Content, reference: Content) -> list[Link]:
    places = defaultdict(list)
    for i, lemma in enumerate(hypothesis.lemmas):
        if lemma in reference.places:
            places[lemma].append(i)
    candidates: list[Link] = []
    for lemma, rows in places.items():
        columns = reference.places[lemma]
        if len(rows) * len(columns) > _BLOCK:
            candidates += [(i, j, 1.0) for i, j in zip(rows, columns, strict=False)]
        else:
            candidates += [(i, j, 1.0) for i in rows for j in columns]
    return candidates


def _similar(
    hypothesis: Content, reference: Content, rows: list[int], columns: list[int]
) -> list[Link]:
    own, wanted = hypothesis.matrices.take(rows, 1), reference.matrices.take(columns, 1)
    products = own @ wanted.transpose(0, 2, 1)
    best = np.maximum(products[0], products[1]).ravel()
    cells = (best > _FLOOR * VECTOR_LENGTH**2).nonzero()[0]
    candidates = [
        (
            rows[cell // len(columns)],
            columns[cell % len(columns)],
            min(_INEXACT, (product / VECTOR_LENGTH**2 - _FLOOR) / (1 - _FLOOR)),
        )
        for cell, product in zip(cells.tolist(), best[cells].tolist(), strict=True)
    ]
    lemmas = {hypothesis.lemmas[i] for i in rows}
    for j in columns:
        if shared := lemmas.intersection(reference.entries[j].synonyms):
            candidates += [(i, j, _SYNONYM) for i in rows if hypothesis.lemmas[i] in shared]
    return candidates


def align(hypothesis: Content, reference: Content) -> list[Link]:
    """Equal lemmas first, then greedily the most alike; in the hypothesis's order."""
    sizes = len(hypothesis.nodes), len(reference.nodes)
    links = _greedy(_equal(hypothesis, reference), *sizes)
    unlinked = [
        sorted(set(range(size)).difference([link[side] for link in links]))
        for side, size in enumerate(sizes)
    ]
    stretches = 1 + max(map(len, unlinked)) // _BLOCK
    for k in range(stretches):
        rows, columns = (
            u[len(u) * k // stretches : len(u) * (k + 1) // stretches] for u in unlinked
        )
        if rows and columns:
            links += _greedy(_similar(hypothesis, reference, rows, columns), *sizes)
    return sorted(links)
