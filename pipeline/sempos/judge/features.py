"""What the head sees of each word: the network's reading, and the word's place in the trees."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from sempos.common.arrays import Array
from sempos.comparison.comparisons import Comparison
from sempos.comparison.content import QUANTITIES, TOP
from sempos.comparison.lemmas import load_lemmas
from sempos.comparison.line import Line
from sempos.judge.encoder.network import COST, ERROR, FATAL, MAJOR, REFERENCE_COST, REFERENCE_FATAL
from sempos.judge.encoder.readings import Reading

_LOGIT_SCALE = 3.0


def _of_nodes(line: Line) -> Array:
    """A row for each content node, and a last one for the words that are none."""
    content, lemmas = line.content, load_lemmas(line.language.code)
    rows = [
        (
            1,
            lemmas.entry(lemma).weight,
            lemmas.has(lemma),
            is_name,
            node.sempos == "v",
            node.sempos in QUANTITIES,
        )
        for node, lemma, is_name in zip(content.nodes, content.lemmas, content.is_name, strict=True)
    ]
    return np.array([*rows, (0, 0, 1, 0, 0, 0)], dtype=np.float32)


def _of_links(this: Line, other: Line, links: list[tuple[int, int, float]]) -> Array:
    """Rows as above: how alike a node's partner is, and whether it stands as the node does."""
    rows = np.zeros((len(this.content.nodes) + 1, 5), dtype=np.float32)
    partners = {i: j for i, j, _ in links} | {TOP: TOP}
    for i, j, similarity in links:
        node, partner = this.content.nodes[i], other.content.nodes[j]
        keeps_parent = partners.get(this.content.parents[i]) == other.content.parents[j]
        rows[i] = (
            similarity,
            similarity == 1,
            keeps_parent,
            node.functor == partner.functor,
            node.gram == partner.gram,
        )
    return rows


def _of_spelling(reading: Reading) -> Array:
    texts, others = ["", *reading.words.spellings, ""], ["", *reading.other.spellings, ""]
    words, pairs = set(others), set(pairwise(others))
    original = set(reading.source.spellings) if reading.source else set()
    rows = [
        (
            text in words,
            (before, text) in pairs,
            (text, after) in pairs,
            text in original,
            text.isalnum(),
        )
        for before, text, after in zip(texts, texts[1:], texts[2:], strict=False)
    ]
    return np.array(rows, dtype=np.float32)


def _with_context(values: Array) -> list[Array]:
    """Each word's values, its neighbours', and the line's mean."""
    padded = np.concatenate([values[:1], values, values[-1:]])
    return [values, padded[:-2], padded[2:], np.broadcast_to(values.mean(0), values.shape)]


def word_features(comparison: Comparison, reading: Reading, is_reference: bool) -> Array:
    """The first three columns are the network's own cost, error and fatal error."""
    this, other, links = comparison.translation, comparison.anchor, comparison.links
    columns = [COST, ERROR, FATAL]
    if is_reference:
        this, other, links = other, this, [(j, i, value) for i, j, value in links]
        columns = [REFERENCE_COST, ERROR, REFERENCE_FATAL]
    nodes, size = reading.words.content_nodes, len(reading.words)
    linked = _of_links(this, other, links)[nodes]
    spelling = _of_spelling(reading)
    in_other, in_source = reading.in_other, reading.in_source
    by_source = np.zeros((size, 4), dtype=np.float32)
    if in_source:
        by_source = np.column_stack(
            [in_source.unsupported / _LOGIT_SCALE + 1, 3 * in_source.likeness - 2]
        )
    logits = (
        np.column_stack([reading.outputs[:, [*columns, MAJOR]], in_other.unsupported])
        / _LOGIT_SCALE
        + 1
    )
    of_line = (
        is_reference,
        in_source is not None,
        this.language.drops_subjects,
        np.log(min(size, 150)) - 3,
        np.clip(np.log(size / len(reading.other)), -1, 1),
    )
    parts = [
        reading.outputs[:, columns],
        *_with_context(np.column_stack([logits, linked[:, 0], spelling[:, 0]])),
        3 * in_other.likeness - 2,
        by_source,
        this.prepared(_of_nodes)[nodes],
        linked[:, 1:],
        spelling[:, 1:],
        np.broadcast_to(of_line, (size, len(of_line))),
        reading.hidden,
    ]
    return np.concatenate(parts, axis=1, dtype=np.float32)
