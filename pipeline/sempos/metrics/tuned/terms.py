"""All that `sempos-tuned` measures, for many systems against one reference."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from sempos.metrics.base import Array, Streams, ratio
from sempos.metrics.tuned.alignment import align
from sempos.metrics.tuned.bags import precision_and_recall
from sempos.metrics.tuned.content import Content
from sempos.metrics.tuned.fluency import broken_agreements, load_shape_model
from sempos.metrics.tuned.lemmas import load_lemmas
from sempos.metrics.tuned.node_terms import CONTRADICTIONS, NODE_TERMS, contradictions, node_terms
from sempos.metrics.tuned.units import Words, characters
from sempos.trees import Segment

SURFACE_TERMS = (
    "missing letters",
    "added letters",
    "brevity",
    "syntax",
    "inflection",
    "punctuation",
    "fluency",
    "agreement",
)
TERMS = (*SURFACE_TERMS, *NODE_TERMS)
MEASURES = (*TERMS, *CONTRADICTIONS, "length")
"""The last is the hypothesis's letters over the reference's; 0 for a blank hypothesis."""
_LETTER_ORDERS = 3
"""Letter n-grams of 2, 3 and 4."""


def _surface_terms(
    segments: Sequence[Segment], systems: int, language: str
) -> tuple[list[Array], Array]:
    lines = len(segments) // (systems + 1)

    def by_stream(values: Array) -> Array:
        return values.reshape(systems + 1, lines)

    grams = letters = characters(segments)
    overlaps = []
    for _ in range(_LETTER_ORDERS):
        grams = letters.extended(grams)
        overlaps.append(precision_and_recall(grams, systems, lines))
    precision, recall = np.mean(overlaps, 0)
    sizes = by_stream(np.bincount(letters.owners, minlength=len(segments)))
    length = ratio(sizes[1:], np.maximum(sizes[0], 1))

    words = Words(segments)
    bags = words.relations, words.shapes.extended(words.shapes), words.punctuation
    cohesion = by_stream(load_shape_model(language).cohesion(words.shapes, len(segments)))
    broken = by_stream(np.array(list(map(broken_agreements, segments))))
    counts = by_stream(np.bincount(words.shapes.owners, minlength=len(segments)))
    return [
        recall,
        precision,
        np.minimum(1, length),
        *(precision_and_recall(bag, systems, lines)[0] for bag in bags),
        # The reference sets the standard, so that an odd but right sentence loses nothing.
        np.exp(np.minimum(0, cohesion[1:] - cohesion[0]) / 2),
        1 - ratio(np.maximum(0, broken[1:] - broken[0]), counts[1:]),
    ], length


def measure(systems: Streams, reference: Sequence[Segment], language: str) -> Array:
    """The `MEASURES`, of the shape (systems, lines, measures)."""
    table, rows = load_lemmas(language), []
    for line, segment in enumerate(reference):
        wanted = Content(segment, table)
        # Systems often agree on a line, and then share its segment.
        measured: dict[int, tuple[float, ...]] = {}
        for system in systems:
            if id(system[line]) not in measured:
                own = Content(system[line], table)
                links = align(own, wanted)
                measured[id(system[line])] = node_terms(own, wanted, links) + contradictions(
                    own, wanted, links
                )
            rows.append(measured[id(system[line])])
    of_nodes = np.array(rows).reshape(len(reference), len(systems), -1).transpose(1, 0, 2)
    surface, length = _surface_terms(
        [*reference, *(s for system in systems for s in system)], len(systems), language
    )
    return np.concatenate([np.stack(surface, -1), of_nodes, length[..., None]], -1)
