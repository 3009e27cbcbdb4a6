"""Soft one-to-one alignment of two segments' content nodes."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from sempos.effective import effective_parents
from sempos.metrics.tuned.lemmas import VECTOR_LENGTH, Lemmas
from sempos.trees import Segment, TNode

FLOOR = 0.2
"""A cosine of this or less is no match; from here to 1, similarity runs from 0 to 1."""
SYNONYM = 0.8
INEXACT = 0.9
"""The most that two different lemmas can get."""
_DISTANCE_COST = 0.02
"""Settles which of two equal lemmas is meant: the one nearer the same place."""
_BLOCK = 400

Link = tuple[int, int, float]
"""A hypothesis's content node, the reference's, and their similarity."""


class Content:
    """A segment's content nodes, with what the terms need of each."""

    def __init__(self, segment: Segment, table: Lemmas) -> None:
        self.nodes: list[TNode] = []
        self.parents: list[int] = []
        """Among these nodes; -1 at the top."""
        self.is_name: list[bool] = []
        for sentence in segment.sentences:
            nodes, words = sentence.nodes, sentence.words
            kept = [i for i, node in enumerate(nodes) if node.sempos]
            place = dict(
                zip(kept, range(len(self.nodes), len(self.nodes) + len(kept)), strict=True)
            )
            above = effective_parents(nodes, content_only=True)
            own = [nodes[i] for i in kept]
            self.nodes += own
            self.parents += [place[above[i][0]] if above[i] else -1 for i in kept]
            self.is_name += [
                node.lex is not None and words[node.lex].upos == "PROPN" for node in own
            ]
        self.lemmas = [node.t_lemma.lower() for node in self.nodes]
        self.entries = list(map(table.entry, self.lemmas))
        self.weights = [entry.weight for entry in self.entries]
        self.matrices = table.matrices(self.entries)

    @cached_property
    def places(self) -> dict[str, dict[int, float]]:
        """For a lemma, the nodes that it matches outright, and how well."""
        places: dict[str, dict[int, float]] = {}
        for i, entry in enumerate(self.entries):
            for synonym in entry.synonyms:
                places.setdefault(synonym, {})[i] = SYNONYM
        for i, lemma in enumerate(self.lemmas):
            places.setdefault(lemma, {})[i] = 1.0
        return places


def align(hypothesis: Content, reference: Content) -> list[Link]:
    """Greedily, the most alike first; the links come in the hypothesis's order."""
    if not hypothesis.nodes or not reference.nodes:
        return []
    products = (hypothesis.matrices @ reference.matrices.transpose(0, 2, 1)).max(0)
    width = len(reference.nodes)
    cells = np.flatnonzero(products > FLOOR * VECTOR_LENGTH**2)
    scale = 1 / VECTOR_LENGTH**2 / (1 - FLOOR)
    similarity = {
        cell: min(INEXACT, product * scale - FLOOR / (1 - FLOOR))
        for cell, product in zip(cells.tolist(), products.take(cells).tolist(), strict=True)
    }
    for i, lemma in enumerate(hypothesis.lemmas):
        if places := reference.places.get(lemma):
            for j, value in places.items():
                similarity[i * width + j] = max(value, similarity.get(i * width + j, 0))
    height = len(hypothesis.nodes)
    ranked = sorted(
        [
            (_DISTANCE_COST * abs(cell // width / height - cell % width / width) - value, cell)
            for cell, value in similarity.items()
        ]
    )
    links, free_rows, free_columns = [], [True] * height, [True] * width
    for _, cell in ranked:
        i, j = divmod(cell, width)
        if free_rows[i] and free_columns[j]:
            free_rows[i] = free_columns[j] = False
            links.append((i, j, similarity[cell]))
    return sorted(links)
