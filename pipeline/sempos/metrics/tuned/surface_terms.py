"""The terms that come from letters and words, with no alignment."""

from __future__ import annotations

import numpy as np

from sempos.common.arrays import Array, ratio
from sempos.comparison.comparisons import Comparisons
from sempos.comparison.fluency import broken_agreements, load_shape_model
from sempos.comparison.hashed import Units, Words, characters
from sempos.metrics.tuned.bags import precision_and_recall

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
_LETTER_ORDERS = 3
"""Letter n-grams of 2, 3 and 4."""


def _without_shouting(text: str) -> str:
    """A line in capitals keeps two of them, which cost a little against one that has none."""
    return text[:2] + text[2:].lower() if text.isupper() else text


def surface_terms(comparisons: Comparisons) -> dict[str, Array]:
    lines, hypothesis, reference = (
        comparisons.lines,
        comparisons.hypothesis_lines,
        comparisons.anchor_lines,
    )

    def overlap(units: Units) -> tuple[Array, Array]:
        return precision_and_recall(units, len(lines), hypothesis, reference)

    grams = letters = characters([_without_shouting(line.plain) for line in lines])
    overlaps = []
    for _ in range(_LETTER_ORDERS):
        grams = letters.extended(grams)
        overlaps.append(overlap(grams))
    precision, recall = np.mean(overlaps, 0)
    sizes = np.bincount(letters.owners, minlength=len(lines))
    length = sizes[hypothesis] / np.maximum(sizes[reference], 1)

    words = Words([line.segment for line in lines])
    word_counts = np.bincount(words.shapes.owners, minlength=len(lines))
    cohesion = load_shape_model(lines[0].language.code).cohesion(words.shapes, len(lines))
    broken = np.array([broken_agreements(line.segment) for line in lines])
    return {
        "missing letters": recall,
        "added letters": precision,
        "brevity": np.minimum(1, length),
        "syntax": overlap(words.relations)[0],
        "inflection": overlap(words.shapes.extended(words.shapes))[0],
        "punctuation": overlap(words.punctuation)[0],
        # The reference sets the standard, so that an odd but right sentence loses nothing.
        "fluency": np.exp(np.minimum(0, cohesion[hypothesis] - cohesion[reference]) / 2),
        "agreement": 1
        - ratio(np.maximum(0, broken[hypothesis] - broken[reference]), word_counts[hypothesis]),
        "length": length,
    }
