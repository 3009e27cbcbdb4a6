"""All that `sempos-tuned` measures."""

from __future__ import annotations

import numpy as np

from sempos.common.arrays import Array
from sempos.comparison.comparisons import Comparisons
from sempos.metrics.tuned.node_terms import NODE_TERMS, node_terms
from sempos.metrics.tuned.surface_terms import SURFACE_TERMS, surface_terms

TERMS = (*SURFACE_TERMS, *NODE_TERMS)
"""Each runs from 0 to 1, and is 1 for a segment against itself."""
MEASURES = (*TERMS, "length")
"""The last is the hypothesis's letters over the reference's; 0 for a blank hypothesis."""


def measure(comparisons: Comparisons) -> Array:
    """Of the shape (comparisons, measures)."""
    by_name = surface_terms(comparisons) | node_terms(comparisons)
    return np.stack([by_name[name] for name in MEASURES], -1)
