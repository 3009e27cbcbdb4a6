"""The terms that come from aligned t-nodes."""

from __future__ import annotations

import numpy as np

from sempos.common.arrays import Array, numbered, ratio, starts_of
from sempos.comparison.comparisons import Comparisons
from sempos.comparison.content import TOP

NODE_TERMS = (
    "missing content",
    "added content",
    "gist",
    "parents",
    "functors",
    "order",
    "missing verbs",
    "missing names",
)
_GIST_LEVELS = 16
"""Whole weights keep the sum of the vectors exact."""
_COUNTS_FOR_ORDER = 0.3
_UNLINKED = -2


def _share(part: Array, whole: Array) -> Array:
    return np.minimum(1.0, ratio(part, whole, 1.0))


def _gist(comparisons: Comparisons) -> Array:
    """The cosine of the two sides' summed meanings, each weighted by its rarity."""
    nodes = comparisons.nodes
    weighted = np.round(_GIST_LEVELS * nodes.table.weights)[:, None] * nodes.table.meanings
    sums, has_nodes = np.zeros((len(nodes.sizes), weighted.shape[1])), nodes.sizes > 0
    if has_nodes.any():
        sums[has_nodes] = np.add.reduceat(weighted[nodes.lemmas], starts_of(nodes.sizes)[has_nodes])
    in_hypothesis, in_reference = comparisons.hypothesis_lines, comparisons.anchor_lines
    squares = (sums * sums).sum(1)
    lengths = np.sqrt(squares[in_hypothesis] * squares[in_reference])
    cosines = np.maximum(
        0.0, _share(np.einsum("ij,ij->i", sums[in_hypothesis], sums[in_reference]), lengths)
    )
    for number in np.flatnonzero(lengths == 0).tolist():
        hypothesis, reference, _ = comparisons.sides[number]
        cosines[number] = hypothesis.content.lemmas == reference.content.lemmas
    return np.asarray(cosines)


def _order(comparisons: Comparisons) -> Array:
    """How often a link stands before the next but one in the reference too."""
    hypotheses, links = comparisons.hypotheses, comparisons.links
    in_hypothesis, in_reference, _ = links.select(links.similarity > _COUNTS_FOR_ORDER)
    in_one_line = (
        hypotheses.comparisons[in_hypothesis[:-2]] == hypotheses.comparisons[in_hypothesis[2:]]
    )
    in_order = in_one_line & (in_reference[:-2] < in_reference[2:])
    return _share(
        hypotheses.total(in_order, in_hypothesis[:-2]),
        hypotheses.total(in_one_line, in_hypothesis[:-2]),
    )


def keeps_parent(comparisons: Comparisons) -> Array:
    """For each link, whether its nodes' parents are linked too, or both are at the top."""
    in_hypothesis, in_reference, _ = comparisons.links
    partners = np.full(len(comparisons.hypotheses.nodes) + 1, _UNLINKED)
    partners[in_hypothesis], partners[TOP] = in_reference, TOP
    parents = (
        comparisons.hypotheses.parents[in_hypothesis],
        comparisons.anchors.parents[in_reference],
    )
    return np.asarray(partners[parents[0]] == parents[1])


def node_terms(comparisons: Comparisons) -> dict[str, Array]:
    nodes, h, r = comparisons.nodes, comparisons.hypotheses, comparisons.anchors
    in_hypothesis, in_reference, similarity = comparisons.links
    weights = nodes.table.weights
    functors = numbered(node.functor for node in nodes.all)
    keeps_functor = functors[h.nodes[in_hypothesis]] == functors[r.nodes[in_reference]]
    is_verb = np.array([node.sempos == "v" for node in nodes.all], dtype=bool)
    is_name = nodes.is_name[r.nodes]
    # People forgive a near miss more than its cosine says.
    credit = np.sqrt(similarity)

    def linked(values: Array) -> Array:
        return h.total(values, in_hypothesis)

    recalled, precise = (
        linked(credit * weights[r.lemmas[in_reference]]),
        linked(credit * weights[h.lemmas[in_hypothesis]]),
    )
    return {
        "missing content": _share(recalled, r.total(weights[r.lemmas])),
        "added content": _share(precise, h.total(weights[h.lemmas])),
        "gist": _gist(comparisons),
        "parents": _share(linked(similarity * keeps_parent(comparisons)), h.sizes),
        "functors": _share(linked(similarity * keeps_functor), r.sizes),
        "order": _order(comparisons),
        "missing verbs": _share(h.total(is_verb[h.nodes]), r.total(is_verb[r.nodes])),
        "missing names": _share(linked(similarity * is_name[in_reference]), r.total(is_name)),
    }
